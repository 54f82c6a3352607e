"""Cutting a line into words, each with the box of its ink."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from untypeset.ocr.bands import Strip
from untypeset.ocr.ink import INKED, darkness, measure, stroke
from untypeset.ocr.raised import LOWERED, find_raised
from untypeset.ocr.raster import Array, spans
from untypeset.ocr.reading import IDEOGRAPH, Reading

# In ems. A gap this wide parts two words even if the recogniser read no space there.
WIDE_GAP = 0.55
# The recogniser places a character no further than this from its ink.
SLACK = 0.3
# The blank that type leaves on either side of a word's ink.
BEARING = 0.04

# Full-width punctuation takes an em, but inks only one side of it.
CLOSERS = "，。、；：？！）】》」』〉〕．"
OPENERS = "（【《「『〈〔"
PUNCTUATION_BLANK = 0.6
WIDE = re.compile("[\u3000-\u9fff\uf900-\ufaff\uff00-\uff60]")


@dataclass(slots=True)
class Word:
    text: str
    x0: float
    x1: float
    spaced: bool
    ink: float = 0  # its area
    strokes: float = 0  # their length
    bold: bool = False
    raised: bool = False


@dataclass(slots=True)
class TextLine:
    """A line that has been read, in the pixels of the page turned by `turn`, where it is level."""

    words: list[Word]
    baseline: float
    em: float
    evidence: int  # how many characters showed the size
    x_height: float  # 0 where unknown
    confidence: float
    turn: int = 0

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words)

    @property
    def chinese(self) -> bool:
        return IDEOGRAPH.search(self.text) is not None


class Break(NamedTuple):
    start: float
    end: float
    spaced: bool


def text_line(strip: Strip, reading: Reading, turn: int) -> TextLine:
    inked = darkness(strip)
    baseline, em, evidence, x_height = measures = measure(inked, reading)
    shown = [index for index, character in enumerate(reading.text) if not character.isspace()]
    text, places = "".join(reading.text[index] for index in shown), reading.places[shown]
    starts, ends = _pieces(inked, text, places, em)
    spaces = [
        i for i in range(1, len(text)) if shown[i] > shown[i - 1] + 1 and _is_word_space(text, i)
    ]
    breaks = {
        0: Break(0, starts[0], True),
        **_breaks(text, places, spaces, ends[:-1], starts[1:], em),
        len(text): Break(ends[-1], 0, False),
    }
    scripts = list(find_raised(text, places, inked, measures))
    for first, last, x0, x1 in scripts:
        breaks.setdefault(first, Break(x0, x0, False))
        breaks.setdefault(last, Break(x1, x1, False))
    words = []
    for (first, before), (last, after) in pairwise(sorted(breaks.items())):
        x0, x1 = float(before.end), float(max(after.start, before.end + 1))
        word = Word(text[first:last], strip.x + x0, strip.x + x1, before.spaced)
        word.ink, word.strokes = stroke(inked[:, max(0, int(x0) - 1) : int(x1) + 1])
        if any(script.first <= first < script.last for script in scripts):
            word.text, word.raised = word.text.translate(LOWERED), True
        words.append(word)
    _widen(words, em)
    return TextLine(words, strip.y + baseline, em, evidence, x_height, reading.confidence, turn)


def _pieces(inked: Array, text: str, places: Array, em: float) -> tuple[Array, Array]:
    """Where each stretch of the line's own ink starts and ends."""
    columns: Array = inked.max(axis=0) > INKED
    slack = max(1, round(SLACK * em))
    for character, x in zip(text, places.astype(int).tolist(), strict=True):
        around = columns[max(0, x - slack) : x + slack]
        if character == "一" or not around.any():
            around[:] = True  # too thin or faint to show
    starts, ends = spans(columns)
    # Ink well beyond the first and last characters belongs to something else.
    reach = slack * (2 if IDEOGRAPH.search(text) else 1.3)
    own = (ends > places[0] - reach) & (starts < places[-1] + reach)
    return starts[own], ends[own]


def _is_word_space(text: str, index: int) -> bool:
    """Beside Chinese, the recogniser's spaces are chance, except after a line's leading number."""
    return not WIDE.search(text, index - 1, index + 1) or not WIDE.search(text, 0, index)


def _breaks(
    text: str, places: Array, spaces: list[int], starts: Array, ends: Array, em: float
) -> dict[int, Break]:
    """By the index of the character after it, each gap in the ink that ends a word."""
    if len(text) < 2:
        return {}
    between = (places[:-1] + places[1:]) / 2
    widths = ends - starts
    free = np.ones(len(starts), bool)
    breaks = {}
    clauses = [index for index in range(1, len(text)) if text[index - 1] in CLOSERS]
    for index in sorted({*spaces, *clauses}):
        x = between[index - 1]
        near = free & (starts < x + SLACK * em) & (ends > x - SLACK * em)
        spaced = index in spaces
        if near.any():
            gap = np.argmax(widths * near)
            free[gap] = False
            breaks[index] = Break(starts[gap], ends[gap], spaced)
        else:
            breaks[index] = Break(x, x, spaced)
    for gap in np.flatnonzero(free & (widths > WIDE_GAP * em)):
        index = int(np.abs(between - (starts[gap] + ends[gap]) / 2).argmin()) + 1
        if index not in breaks or breaks[index].end - breaks[index].start < widths[gap]:
            spaced = index in breaks and breaks[index].spaced
            breaks[index] = Break(starts[gap], ends[gap], spaced)
    return breaks


def _widen(words: list[Word], em: float) -> None:
    """Give each word the blank that belongs to its first and last characters."""
    chinese = any(IDEOGRAPH.search(word.text) for word in words)
    openers, closers = (OPENERS + "“‘", CLOSERS + "”’") if chinese else ("", "")
    for word in words:
        word.x0 -= em * (PUNCTUATION_BLANK if word.text[0] in openers else BEARING)
        word.x1 += em * (PUNCTUATION_BLANK if word.text[-1] in closers else BEARING)
    for left, right in pairwise(words):
        if left.x1 > right.x0:
            left.x1 = right.x0 = min(max((left.x1 + right.x0) / 2, left.x0), right.x1)
