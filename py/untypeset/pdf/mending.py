"""Mends runs that are drawn in pieces or more than once. Runs are in their own frames here."""

import re
import unicodedata
from dataclasses import replace

from untypeset.page import Run, Style
from untypeset.pdf.color import PATTERNED, WHITE
from untypeset.pdf.fonts.characters import UNKNOWN, plain

# In ems. Kerning stays below this gap, and the thinnest space is above it.
WORD_GAP = 0.12
# In ems. Kerning pulls a glyph back by less than this; an accent or an overprint by more.
OVERLAP = 0.25
# In ems. Rounding moves a baseline by less than this, and a script by more.
SAME_BASELINE = 0.05
# In ems. A second impression is closer than this to the first, and no letter is as narrow.
OVERPRINT = 0.1
# In ems. A shadow, which has another colour and another baseline, falls no farther than this.
_SHADOW = 0.25
# No more like glyphs than this fit side by side within twice that.
_CELL_RUNS = 4

_MARKS = (
    "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
)
_ACCENTS = dict(zip("`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛", _MARKS, strict=True)) | {"\u0337": "\u0337"}
_HAS_ACCENT = re.compile(f"[{''.join(_ACCENTS)}\u0300-\u036f\u3099\u309a]")
_DOTTED = {"ı": "i", "ȷ": "j"}
_STROKED = {"L\u0337": "Ł", "l\u0337": "ł"}  # Unicode does not compose these


def join(runs: list[Run], run: Run) -> None:
    """Append the run, as part of the last one where it carries straight on from it."""
    last = runs[-1] if runs else None
    if (
        last
        and not run.spaced
        and (last.style, last.mcid, last.angle) == (run.style, run.mcid, run.angle)
        and abs(last.baseline - run.baseline) < SAME_BASELINE * run.style.size
        and -OVERLAP < (run.x0 - last.x1) / run.style.size < WORD_GAP
    ):
        last.text += run.text
        last.x1 = run.x1
    else:
        runs.append(run)


def respell(drawn: list[Run], actual: str) -> list[Run]:
    """The runs with the text that the file says they stand for, where that is believable."""
    words = [word for word in map(plain, actual.replace("\xad", "").split()) if word]
    seen, stated = "".join([run.text for run in drawn]), "".join(words)
    # Text set in capitals is read in capitals, however it was typed.
    if not drawn or not stated or UNKNOWN in stated or seen in (stated, stated.upper()):
        return drawn
    first = drawn[0]
    if UNKNOWN not in seen and any(abs(r.baseline - first.baseline) > r.style.size for r in drawn):
        return drawn  # the lines as drawn are worth more than a wording with no positions
    x = min([run.x0 for run in drawn])
    step = (max([run.x1 for run in drawn]) - x) / (len(stated) + len(words) - 1)
    runs: list[Run] = []
    for word in words:
        end = x + step * len(word)
        runs.append(replace(first, text=word, x0=x, x1=end, spaced=first.spaced or bool(runs)))
        x = end + step
    return runs


def compose_accents(runs: list[Run]) -> list[Run]:
    """Accents drawn apart from their letters, as TeX draws them, become part of those letters."""
    if not _HAS_ACCENT.search("".join([run.text for run in runs])):
        return runs
    mended: list[Run] = []
    carry_on = False
    for run in runs:
        if mended and (mended[-1].text[-1] in _ACCENTS or run.text[0] in _ACCENTS):
            composed = _compose(mended, run)
        else:
            composed = False
            if not run.text.isascii():
                run.text = unicodedata.normalize("NFC", run.text)
        if not composed and carry_on:
            join(mended, run)
        elif not composed:
            mended.append(run)
        carry_on = composed
    return mended


def _compose(runs: list[Run], run: Run) -> bool:
    """Take in the run, if it overlaps the last one as a letter and its accent do."""
    last = runs[-1]
    overlap = (last.x1 - run.x0) / run.style.size
    is_near = abs(last.baseline - run.baseline) < run.style.size / 2
    # In another font it is a mathematical accent.
    if not (is_near and WORD_GAP < overlap < 1 and last.style.font == run.style.font):
        return False
    accent_first = last.text[-1] in _ACCENTS
    accent, letter = (last.text[-1], run.text[0]) if accent_first else (run.text[0], last.text[-1])
    composed = unicodedata.normalize("NFC", _DOTTED.get(letter, letter) + _ACCENTS[accent])
    composed = _STROKED.get(composed, composed)
    if len(composed) > 1 or not letter.isalpha():
        return False
    if last.text == accent:
        runs.pop()
        run.text, run.spaced = composed + run.text[1:], last.spaced
        join(runs, run)
    else:
        last.text = last.text[:-1] + composed + run.text[1:]
        last.x1 = run.x1 if accent_first else max(last.x1, run.x1)
    return True


def drop_overprints(runs: list[Run]) -> list[Run]:
    """Of text that is drawn again in the same place, keep one impression."""
    latest: dict[str, Run] = {}
    for run in runs:
        earlier = latest.get(run.text)
        if (
            earlier
            and abs(earlier.baseline - run.baseline) < run.style.size
            and _coincide(earlier, run)
        ):
            break
        latest[run.text] = run
    else:
        return runs
    kept = []
    cells: dict[tuple[str, int, int], list[Run]] = {}
    for run in runs:
        reach = 2 * _SHADOW * run.style.size
        column, row = run.x0 / reach, run.baseline / reach
        near = [(run.text, int(column + i), int(row + j)) for i in (-0.5, 0.5) for j in (-0.5, 0.5)]
        first = next(
            (r for k in near for r in cells.get(k, ())[-_CELL_RUNS:] if _coincide(r, run)), None
        )
        if first:
            moved = (first.x0, first.baseline) != (run.x0, run.baseline)
            first.style = overprinted(first.style, run.style, moved)
        else:
            cells.setdefault((run.text, int(column), int(row)), []).append(run)
            kept.append(run)
    return kept


def overprinted(below: Style, above: Style, moved: bool) -> Style:
    """A second impression, slightly moved, is fake bold; in another colour it is a shadow."""
    is_bold = above.bold or below.bold or (moved and above.color == below.color)
    # Embossed letters are white, and show by their shadows.
    is_embossed = moved and above.color == WHITE != below.color
    return above._replace(bold=is_bold, color=PATTERNED if is_embossed else above.color)


def _coincide(a: Run, b: Run) -> bool:
    may_be_shadow = a.style.color != b.style.color and a.baseline != b.baseline
    reach = (_SHADOW if may_be_shadow else OVERPRINT) * b.style.size
    return (
        abs(a.baseline - b.baseline) < reach
        and abs(a.x0 - b.x0) < reach
        and (a.angle, a.style.size) == (b.angle, b.style.size)
    )
