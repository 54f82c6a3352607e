"""From noisy measures of each line to the few sizes and weights that a page really has."""

from itertools import accumulate

import numpy as np

from untypeset.ocr.reading import IDEOGRAPH
from untypeset.ocr.words import TextLine, Word

# As shares of the size: the error in measuring a long line, and what few characters add to it.
STEADY_ERROR = 0.05
SPARSE_ERROR = 0.12
# Bold strokes are at least this much wider than those of the page's body text.
BOLD_STROKE = 1.22
# A few words are less evidence than a whole line.
BOLD_LEAD_STROKE = 1.3


def steady_sizes(lines: list[TextLine]) -> None:
    """Move each line to the commonest size that its measure allows."""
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


def mark_bold(lines: list[TextLine]) -> None:
    """Mark whole lines, and the first words of lines, whose strokes are wide for their size."""
    for chinese in (False, True):
        alike = [line for line in lines if bool(IDEOGRAPH.search(line.text)) == chinese]
        if not alike:
            continue
        counts = [len(line.text) for line in alike]
        body_em = np.median(np.repeat([line.em for line in alike], counts))
        # Blur and ink spread add the same to any stroke, so width grows slower than size.
        scales = [float(line.em / body_em) ** 0.7 for line in alike]
        widths = [_width(line.words) / scale for line, scale in zip(alike, scales, strict=True)]
        body = float(np.percentile(np.repeat(widths, counts), 40))
        for line, scale in zip(alike, scales, strict=True):
            for word in line.words[: _bold_words(line.words, body * scale)]:
                word.bold = True


def _bold_words(words: list[Word], regular: float) -> int:
    """How many of the line's first words are bold."""
    gains = list(accumulate(word.ink - BOLD_STROKE * regular * word.strokes for word in words))
    count = max(range(len(words)), key=gains.__getitem__) + 1
    lead, rest = words[:count], words[count:]
    if (
        rest
        and sum(len(word.text) for word in lead) > 2
        and _width(lead) > BOLD_LEAD_STROKE * max(regular, _width(rest))
    ):
        return count
    return len(words) if gains[-1] > 0 else 0


def _width(words: list[Word]) -> float:
    return sum(word.ink for word in words) / (sum(word.strokes for word in words) or 1)
