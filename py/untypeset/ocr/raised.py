"""Finding superscripts, which the recogniser reads as ordinary figures: 2022¹⁵ is not 202215."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from untypeset.ocr.ink import INKED, Measures
from untypeset.ocr.raster import Array, spans

# In ems. A superscript's foot is this far above the baseline, or more.
LEAST_RISE = 0.2
# Quotation marks and hyphens are raised too, but are not this tall.
LEAST_HEIGHT = 0.3
# The usual width of a raised figure, and how far from its ink the recogniser may place it.
FIGURE_WIDTH = 0.33
SLACK = 0.2

LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
MARK = re.compile(r"\[\d[\d,，–~-]*\]|\d+(?:[,–-]\d+)*")


class Raised(NamedTuple):
    first: int  # the index of its first character
    last: int  # past its last
    x0: float
    x1: float


def find_raised(text: str, places: Array, inked: Array, line: Measures) -> Iterator[Raised]:
    marks = [found.span() for found in MARK.finditer(text.translate(LOWERED))]
    if not marks or not line.evidence:
        return
    em, mask = line.em, inked > INKED
    starts, ends = spans(mask.max(axis=0))
    low = mask[max(0, round(line.baseline - LEAST_RISE * em)) :].any(axis=0)
    high = np.add.reduceat(low, starts, dtype=int) == 0
    for first_piece, last_piece in zip(*spans(high), strict=True):
        x0, x1 = int(starts[first_piece]), int(ends[last_piece - 1])
        ending = [span for span in marks if x0 < places[span[1] - 1] < x1 + SLACK * em]
        if not ending or mask[:, x0:x1].any(axis=1).sum() < LEAST_HEIGHT * em:
            continue
        first, last = ending[0]
        figures = max(last_piece - first_piece, round((x1 - x0) / (FIGURE_WIDTH * em)))
        if places[first] < x0 - 2 * SLACK * em:  # the mark follows a number
            first = max(first + 1, last - figures)
        followed = last < len(text) and text[last].isalpha() and places[last] < x1  # as in 21st
        if first < last and figures <= last - first + 2 and not followed:
            yield Raised(first, last, x0, x1)
