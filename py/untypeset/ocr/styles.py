"""From noisy measures of each line to the few sizes and weights that a page really has."""

from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate
from operator import attrgetter

import numpy as np

from untypeset.ocr.reading import DOUBTFUL
from untypeset.ocr.words import TextLine, Word

# As shares of the size: the error in measuring a long line, and what few characters add to it.
STEADY_ERROR = 0.05
SPARSE_ERROR = 0.12
# So few characters take the size of the text beside them, within so many ems, if it is this close.
FEW = 3
LEANING_REACH = 4
LEANING_ERROR = 0.4
# Bold strokes are at least this much wider than those of the page's body text.
BOLD_STROKE = 1.22
# A few words are less evidence than a whole line.
BOLD_LEAD_STROKE = 1.3
# Blur and ink spread add the same to any stroke, so its width grows as this power of the size.
STROKE_GROWTH = 0.7
# The body's stroke is taken below the median, which bold lines would raise.
REGULAR_PERCENTILE = 40


def steady_sizes(lines: list[TextLine]) -> None:
    """Move each line to the commonest size that its measure allows."""
    _size_by_small_letters(lines)
    sizes = np.log([line.em for line in lines])
    weights = np.array([line.evidence + 0.1 for line in lines])
    errors = STEADY_ERROR + SPARSE_ERROR / (weights + 0.9)
    left = np.ones(len(lines), bool)
    while left.any():
        own, weight = sizes[left], weights[left]
        support = np.maximum(0, 1 - np.abs(own[:, None] - own) / STEADY_ERROR) * weight
        size = np.average(own, weights=support[support.sum(axis=1).argmax()])
        taken = left & (np.abs(sizes - size) <= errors)
        for index in np.flatnonzero(taken):
            lines[index].em = float(np.exp(size))
        left &= ~taken
    for line, beside in _leaning(lines):
        if abs(np.log(line.em / beside.em)) < LEANING_ERROR:
            line.em, line.baseline = beside.em, beside.baseline


def _leaning(lines: list[TextLine]) -> Iterator[tuple[TextLine, TextLine]]:
    """Each number or short label, with the nearest longer line that shares its baseline."""
    strong = sorted((line for line in lines if line.evidence > FEW), key=attrgetter("baseline"))
    baselines = [line.baseline for line in strong]
    for line in lines:
        if line.evidence <= FEW:
            first, last = (
                bisect(baselines, line.baseline + side * line.em / 5) for side in (-1, 1)
            )
            gaps = {_gap(line, strong[index]): index for index in range(first, last)}
            if gaps and min(gaps) < LEANING_REACH * line.em:
                yield line, strong[gaps[min(gaps)]]


def _gap(a: TextLine, b: TextLine) -> float:
    if a.turn != b.turn:
        return np.inf
    return max(a.words[0].x0 - b.words[-1].x1, b.words[0].x0 - a.words[-1].x1)


def _size_by_small_letters(lines: list[TextLine]) -> None:
    """Tall letters are few and differ in height. Small ones are steadier, once scaled."""
    if known := [line for line in lines if line.x_height]:
        scales = [line.em / line.x_height for line in known]
        scale = float(np.median(np.repeat(scales, [line.evidence for line in known])))
        for line in known:
            line.em = line.x_height * scale


def mark_bold(lines: list[TextLine]) -> None:
    """Mark whole lines, and the first words of lines, whose strokes are wide for their size."""
    for chinese in (False, True):
        alike = [line for line in lines if line.chinese == chinese]
        if not alike:
            continue
        counts = [len(line.text) for line in alike]
        body_em = _body_em(alike)
        scales = [(line.em / body_em) ** STROKE_GROWTH for line in alike]
        widths = [_width(line.words) / scale for line, scale in zip(alike, scales, strict=True)]
        body = float(np.percentile(np.repeat(widths, counts), REGULAR_PERCENTILE))
        for line, scale in zip(alike, scales, strict=True):
            for word in line.words[: _bold_words(line.words, body * scale)]:
                word.bold = True
    # Figures are too few strokes to judge, and follow their text.
    for line, beside in _leaning(lines):
        for word in line.words:
            word.bold = beside.words[0].bold


def subdue_doubtful(lines: list[TextLine]) -> None:
    """Take the size and weight from lines that read poorly, so that none becomes a heading.

    Large print is easy to read. What isn't is a logo, handwriting or a slanted label.
    """
    if sure := [line for line in lines if line.confidence > DOUBTFUL]:
        body_em = _body_em(sure)
        for line in lines:
            if line.confidence <= DOUBTFUL and line.em > body_em:
                line.em = body_em
                for word in line.words:
                    word.bold = False


def _body_em(lines: list[TextLine]) -> float:
    return float(np.median(np.repeat([x.em for x in lines], [len(x.text) for x in lines])))


def _bold_words(words: list[Word], regular: float) -> int:
    """How many of the line's first words are bold."""
    if len(words[0].text) == len(words) == 1:  # one character is too few strokes to judge
        return 0
    gains = list(accumulate(word.ink - BOLD_STROKE * regular * word.strokes for word in words))
    count = max(range(len(words)), key=gains.__getitem__) + 1
    lead, rest = words[:count], words[count:]
    if (
        rest
        and sum(character.isalpha() for word in lead for character in word.text) > 1
        and _width(lead) > BOLD_LEAD_STROKE * max(regular, _width(rest))
    ):
        return count
    return len(words) if gains[-1] > 0 else 0


def _width(words: list[Word]) -> float:
    return sum(word.ink for word in words) / (sum(word.strokes for word in words) or 1)
