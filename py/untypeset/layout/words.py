"""Where the spaces go between the runs of a line."""

import re
from itertools import pairwise

from untypeset.page import Run
from untypeset.scripts import is_unspaced

# All in ems.
SPACE = 0.135  # tight justification squeezes a space to about 0.15; kerning stays below this
DRAWN_SPACE = 0.02  # a space character that takes no room is not one
IDEOGRAPHIC_SPACE = 0.45  # typesetters put up to a third of an em between Chinese and Latin
AFTER_NUMBER = 0.28  # a heading's number stands off by more than a Latin word's quarter em
WIDE_GAP = 1.4  # more than a stretched space: a tab stop
MONO_ADVANCE = 0.6
ONE_SPACE = 1.4 * MONO_ADVANCE

_CLAUSE = re.compile("[，。；]")
_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})*")


def separators(runs: list[Run]) -> list[str]:
    """What stands before each run: nothing, spaces, or a tab for a wide gap."""
    tracking = _letter_spacing(runs)
    found = [""]
    before = runs[0]
    end = before.x1
    for run in runs[1:]:
        style = run.style
        em = style.size if style.size > before.style.size else before.style.size
        gap = (run.x0 - end) / (em or 1.0)
        ideographic = not (before.text.isascii() and run.text.isascii()) and (
            is_unspaced(before.text[-1]) or is_unspaced(run.text)
        )
        if ideographic:
            found.append(_ideographic_separator(before, run, gap, opening=before is runs[0]))
        elif gap < SPACE + tracking and not (run.spaced and gap > DRAWN_SPACE):
            found.append("")
        elif gap < ONE_SPACE:
            found.append(" ")
        elif style.mono and before.style.mono:
            advance = (run.x1 - run.x0) / len(run.text) or MONO_ADVANCE * em or 1.0
            found.append(" " * max(1, min(200, round((run.x0 - end) / advance))))
        else:
            found.append("\t" if gap > WIDE_GAP + tracking else " ")
        if run.x1 > end:
            end = run.x1
        before = run
    return found


def _ideographic_separator(before: Run, run: Run, gap: float, opening: bool) -> str:
    """`opening` says that `before` starts the line, and may be a heading's number."""
    both = is_unspaced(before.text[-1]) and is_unspaced(run.text[0])
    if both and len(before.text) == 1 == len(run.text) and gap < 4:
        return ""  # characters spread out to fill a width
    if gap > WIDE_GAP:
        return "\t"
    if both and not (before.text[-1].isalpha() and run.text[0].isalpha()):
        return ""  # full-width punctuation carries its own space
    if (
        both
        and gap < 1
        and not (opening or run.style.bold)
        and _CLAUSE.search(before.text + run.text)
    ):
        return ""  # left inside a sentence by an editor's line break
    if opening and gap > AFTER_NUMBER and _NUMBER.fullmatch(before.text):
        return " "
    if before.text[-1] in ".,:;!?" and gap > SPACE:
        return " "
    least = IDEOGRAPHIC_SPACE + (0.25 if before.style.mono or run.style.mono else 0.0)
    return " " if gap > least or (run.spaced and gap > SPACE) else ""


def _letter_spacing(runs: list[Run]) -> float:
    """The gap between letters, in ems, where a line is spaced out letter by letter."""
    if len(runs) < 4 or len(runs[1].text) > 2 or len(runs[2].text) > 2:
        return 0.0
    gaps = sorted(
        (b.x0 - a.x1) / (a.style.size or 1.0)
        for a, b in pairwise(runs)
        if len(a.text) <= 2 >= len(b.text)
        and not b.spaced
        and a.style is b.style
        and (a.text + b.text).isalpha()
    )
    if len(gaps) < max(3, 0.5 * len(runs)):
        return 0.0
    typical = gaps[len(gaps) // 2]
    return typical if 0 < typical < 0.6 else 0.0
