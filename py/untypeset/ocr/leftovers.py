"""What is on the page besides lines of text and rules: pictures, and marks too small to detect."""

from typing import NamedTuple

import numpy as np

from untypeset.geometry import Box
from untypeset.ocr.bands import Band
from untypeset.ocr.raster import Array, blobs, pooled
from untypeset.ocr.rules import window

# In pixels: the side of the cells that the page is searched in.
CELL = 4
# In grey levels: a cell with more range than this holds an edge or texture, not plain paper.
TEXTURE = 28
# The rest is in line heights. Anything smaller than this is an ornament, not a picture.
SMALLEST_PICTURE = 3
# A frame or the edge of a panel fills less of its box than this; a drawing fills more.
PICTURE_FILL = 0.2
# What has more of its box under text is the background of that text.
PICTURE_TEXT = 0.15


class Leftovers(NamedTuple):
    pictures: list[Box]
    marks: list[Box]  # about the size of a character, with nothing else near


def find_leftovers(image: Array, bands: list[Band], rules: list[Box], height: float) -> Leftovers:
    darkest, lightest = (pooled(image, pick, CELL, CELL) for pick in (np.minimum, np.maximum))
    # Looking into the next cells too catches an edge that falls between two.
    busy = _spread(lightest, np.maximum) - _spread(darkest, np.minimum) > TEXTURE
    text = np.zeros_like(busy)
    for band in bands:
        text[_cells(band.box.grown(CELL + abs(band.slope) * band.length / 2))] = True
    busy &= ~text
    for rule in rules:
        busy[_cells(rule.grown(2 * CELL))] = False
    pictures, small = [], []
    for *edges, area in blobs(_spread(busy, np.logical_or)).tolist():
        box = Box(*(edge * CELL for edge in edges))
        if min(box.width, box.height) >= SMALLEST_PICTURE * height:
            if area * CELL**2 > PICTURE_FILL * box.area and text[_cells(box)].mean() < PICTURE_TEXT:
                pictures.append(box)
        elif box.height < 1.5 * height + 2 * CELL and box.width < 3 * height:
            small.append(box)
    return Leftovers(pictures, [box for box in small if not any(p.holds(box) for p in pictures)])


def _spread(cells: Array, combine: np.ufunc) -> Array:
    """Each cell combined with those to its right and below."""
    padded = np.pad(cells, (0, 1), mode="edge")
    across = combine(padded[:, :-1], padded[:, 1:])
    spread: Array = combine(across[:-1], across[1:])
    return spread


def _cells(box: Box) -> tuple[slice, slice]:
    return window(Box(*(edge / CELL for edge in box)))
