"""What is on the page besides rules and the lines that were detected: pictures and small marks."""

from typing import NamedTuple

import numpy as np

from untypeset.geometry import Box
from untypeset.ocr.bands import Band
from untypeset.ocr.raster import Array, bounds, pooled, stretches, window

# In pixels: the side of the cells that the page is searched in.
CELL = 4
# In grey levels: a cell with more range than this holds an edge or texture, not plain paper.
TEXTURE = 28
# Print stands out further than this from its paper; what shows through from the back doesn't.
PRINT = 80
# A frame or the edge of a panel fills less of its box than this; a picture fills more.
PICTURE_FILL = 0.2
# Sparse ink around more of the page than this is the edge of the sheet.
DRAWING_SHARE = 0.5
# What has more of its box under text is the background of that text.
PICTURE_TEXT = 0.15
# Anything more times longer than wide is a border, or the shadow of a binding.
PICTURE_ASPECT = 10
# The rest is in line heights. Anything smaller than this is an ornament, not a picture.
SMALLEST_PICTURE = 3
# A mark is no smaller than a full stop, and no taller than a line with its brackets.
SMALLEST_MARK = 0.12
TALLEST_MARK = 1.3
# A band's ends are blank for this far, unless they cut through a character.
BAND_END = 0.15


class Mark(NamedTuple):
    box: Box
    fill: float  # the share of the box that is ink


class Leftovers(NamedTuple):
    pictures: list[Box]
    drawings: list[Box]  # sparse: curves, arrows, the outlines of tints
    marks: list[Mark]

    def pictured(self, box: Box) -> bool:
        return any(picture.holds(box) for picture in self.pictures)


def find_leftovers(image: Array, bands: list[Band], rules: list[Box], height: float) -> Leftovers:
    if min(image.shape) < CELL:
        return Leftovers([], [], [])
    darkest, lightest = (pooled(image, pick, CELL, CELL) for pick in (np.minimum, np.maximum))
    # Looking into the next cells too catches an edge that falls between two.
    busy = _spread(lightest, np.maximum) - _spread(darkest, np.minimum) > TEXTURE
    text = np.zeros_like(busy)
    for band in bands:
        across, along = CELL + abs(band.slope) * band.length / 2, -BAND_END * band.height
        grown = band._replace(length=band.length + 2 * along, height=band.height + 2 * across)
        text[window(grown.box, CELL)] = True
    busy &= ~text
    for rule in rules:
        busy[window(rule.grown(1.5 * CELL), CELL)] = False

    pictures, drawings, small = [], [], []
    for *edges, area in bounds(stretches(_spread(busy, np.logical_or))).tolist():
        box = Box(*((edge + 1) * CELL for edge in edges))
        short, long = sorted((box.width, box.height))
        if short < SMALLEST_PICTURE * height:
            small.append(box)
        elif long < PICTURE_ASPECT * short and text[window(box, CELL)].mean() < PICTURE_TEXT:
            if area * CELL**2 > PICTURE_FILL * box.area:
                pictures.append(box)
            elif box.area < DRAWING_SHARE * image.size:
                drawings.append(box)
    found = Leftovers(pictures, drawings, [])
    marks = (_mark(image, box, height) for box in small if not found.pictured(box))
    return found._replace(marks=[mark for mark in marks if mark])


def _mark(image: Array, around: Box, height: float) -> Mark | None:
    """The ink in a box, if it could be print."""
    pixels = image[window(around)].astype(np.int16)
    if not pixels.size or (contrast := np.ptp(pixels)) < PRINT:
        return None
    paper = np.median([*pixels[0], *pixels[-1]])
    rows, columns = np.nonzero(np.abs(pixels - paper) > contrast / 2)
    if not len(rows):
        return None
    x, y = around.x0 + columns, around.top + rows
    box = Box(int(x.min()), int(y.min()), int(x.max()) + 1, int(y.max()) + 1)
    if max(box.width, box.height) < SMALLEST_MARK * height or box.height > TALLEST_MARK * height:
        return None
    return Mark(box, len(rows) / box.area)


def _spread(cells: Array, combine: np.ufunc) -> Array:
    """Each cell combined with those to its right and below."""
    padded = np.pad(cells, (0, 1), mode="edge")
    across = combine(padded[:, :-1], padded[:, 1:])
    spread: Array = combine(across[:-1], across[1:])
    return spread
