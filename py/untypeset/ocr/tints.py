"""Finding areas of flat colour: shaded cells, panels, and the bars and slices of charts."""

from typing import NamedTuple

import numpy as np

from untypeset.geometry import Box
from untypeset.ocr.raster import Array, bounds, pooled, stretches, window

# In pixels: the side of the cells whose grey is compared. Averaging them quiets the paper's grain.
CELL = 4
# In grey levels: the step at the edge of the palest tint. Uneven light changes more slowly.
EDGE = 6
TINT = 12
# In line heights: anything narrower is the stroke of a letter or a rule.
NARROWEST = 0.5
# An area with this share under text is only that text, blurred.
ALL_TEXT = 0.85
# A rectangle's area spans its box in at least this share of its rows.
SQUARE_ROWS = 0.85


class Tint(NamedTuple):
    box: Box
    grey: int
    rectangular: bool


def find_tints(image: Array, text: list[Box], line_height: float) -> list[Tint]:
    greys = pooled(image.astype(np.int16), np.add, CELL, CELL) // CELL**2
    if min(greys.shape) < 3:
        return []
    painted = np.zeros(greys.shape, bool)
    for box in text:  # painted over with the paper that shows along its top and bottom
        if (pixels := image[window(box)]).size:
            greys[window(box, CELL)] = np.median(pixels[[0, -1]])
            painted[window(box, CELL)] = True
    flat = np.ones(greys.shape, bool)
    flat[1:] &= np.abs(np.diff(greys, axis=0)) < EDGE
    flat[:, 1:] &= np.abs(np.diff(greys, axis=1)) < EDGE
    for x0, top, x1, bottom in text:  # text that fills a row must not cut its shading in two
        inset = (bottom - top) / 3
        flat[window(Box(x0 - CELL, top + inset, x1 + 2 * CELL, bottom - inset), CELL)] = True
    paper = np.median(greys)
    found = stretches(flat)
    boxes = bounds(found)
    sides = (boxes[:, 2:4] - boxes[:, :2]).min(axis=1)
    # What reaches the edge of the image is the paper, or what it lay on.
    inside = (boxes[:, :2] > 0).all(axis=1) & (boxes[:, 2:4] < greys.shape[::-1]).all(axis=1)
    tints = []
    for index in np.flatnonzero(inside & (sides * CELL >= NARROWEST * line_height)):
        x0, top, x1, bottom, _ = boxes[index].tolist()
        row, start, end, _ = (values[found.blob == index] for values in found)
        grey = int(np.median(greys[row, (start + end) // 2]))
        if abs(grey - paper) >= TINT and painted[top:bottom, x0:x1].mean() < ALL_TEXT:
            spanning = np.intersect1d(row[start <= x0 + 1], row[end >= x1 - 1])
            box = Box(
                (x0 - 1.5) * CELL, (top - 1.5) * CELL, (x1 + 0.5) * CELL, (bottom + 0.5) * CELL
            )
            tints.append(Tint(box, grey, len(spanning) >= SQUARE_ROWS * (bottom - top)))
    return tints
