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
WIDEST_SPREAD = 4.0  # two Chinese characters may fill the width of a label of six
WIDEST_TRACKING = 0.6  # letters further apart are each a word
CODE_PADDING = 0.25  # browsers set inline code in a padded box
MONO_ADVANCE = 0.6
ONE_SPACE = 1.4 * MONO_ADVANCE

MOST_SPACES = 200  # no listing is wider

_CLAUSE = re.compile("[，。；]")
_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})*")


def spaced_words(runs: list[Run]) -> list[str]:
    """For each run, what stands before it (nothing, spaces, or a tab for a wide gap), then its
    text."""
    before = runs[0]
    parts = ["", before.text]
    if len(runs) == 1:
        return parts
    tracking = _letter_spacing(runs)
    narrowest = SPACE + tracking
    style, end = before.style, before.x1
    size = style.size or 1.0
    after_ascii = before.text.isascii()
    for run in runs[1:]:
        em, text = size, run.text
        if run.style is not style:
            style = run.style
            size = style.size or 1.0
            if size > em:
                em = size
        gap = (run.x0 - end) / em
        is_ascii = text.isascii()
        if not (is_ascii and after_ascii) and (is_unspaced(text) or is_unspaced(before.text[-1])):
            parts.append(_ideographic_separator(before, run, gap, before is runs[0]))
        elif gap < narrowest and not (run.spaced and gap > DRAWN_SPACE):
            parts.append("")
        elif gap < ONE_SPACE:
            parts.append(" ")
        elif style.mono and before.style.mono:
            advance = (run.x1 - run.x0) / len(text) or MONO_ADVANCE * em
            parts.append(" " * max(1, min(MOST_SPACES, round((run.x0 - end) / advance))))
        else:
            parts.append("\t" if gap > WIDE_GAP + tracking else " ")
        parts.append(text)
        if run.x1 > end:
            end = run.x1
        before, after_ascii = run, is_ascii
    return parts


def _ideographic_separator(before: Run, run: Run, gap: float, opening: bool) -> str:
    """`opening` says that `before` starts the line, and may be a heading's number."""
    if gap <= SPACE:
        return ""
    both = is_unspaced(before.text[-1]) and is_unspaced(run.text[0])
    if both and len(before.text) == 1 == len(run.text) and gap < WIDEST_SPREAD:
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
    if before.text[-1] in ".,:;!?":
        return " "
    least = IDEOGRAPHIC_SPACE + (CODE_PADDING if before.style.mono or run.style.mono else 0.0)
    return " " if gap > least or run.spaced else ""


def _letter_spacing(runs: list[Run]) -> float:
    """The gap between letters, in ems, where a line is spaced out letter by letter."""
    if len(runs) < 4 or len(runs[1].text) > 2 or len(runs[2].text) > 2:
        return 0.0
    gaps = sorted(
        (b.x0 - a.x1) / (a.style.size or 1.0)
        for a, b in pairwise(runs)
        if len(a.text) <= 2 >= len(b.text)
        and not b.spaced
        and a.style == b.style
        and (a.text + b.text).isalpha()
    )
    if len(gaps) < max(3, 0.5 * len(runs)):
        return 0.0
    typical = gaps[len(gaps) // 2]
    return typical if 0 < typical < WIDEST_TRACKING else 0.0
