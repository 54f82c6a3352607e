"""Finding the lines of text in an image, and cutting them out."""

import math
from typing import NamedTuple

import numpy as np

from untypeset.geometry import Box, enclose, x_overlap
from untypeset.ocr.models import Models, as_tensor
from untypeset.ocr.raster import Array, resized, stretches

# The detector finds lines as well in this share of the pixels that the recogniser needs.
DETECTOR_SHARE = 0.18
# The detector's sides must be multiples of its stride.
STRIDE = 32
# PP-OCR's own thresholds: for a pixel of a line's core, and for the core as a whole.
CORE_CHANCE = 0.3
LINE_CHANCE = 0.5
# The detector marks a line's core, which is about this many times thinner than the line.
CORE_TO_LINE = 2.5
# A band is about this many times taller than its ink.
BAND_TO_INK = 1.5
# Punctuation is often outside the core, so the ends get this many times the margin of the sides.
END_MARGIN = 1.2
# Shorter lines, in heights, owe their slope to the shapes of their letters.
SLOPE_LENGTH = 5
# In heights: a line that drops less from end to end is level, within the detector's error.
LEAST_DROP = 0.14
# In heights: how far the detector's boxes for one line may be off from each other.
SAME_LEVEL = 0.25
# A core this many times taller than wide is no single character, so it runs down the page.
UPRIGHT_ASPECT = 2.5
# On a tilted page its box is wider, so there it is measured against the width of its rows.
LEANING_ASPECT = 8
# In lengths: a thicker core is a narrow character, such as 1, whose line is no taller for that.
THICKEST = 1.5


class Band(NamedTuple):
    """A line of text, in pixels."""

    x: float  # of its middle
    y: float
    length: float
    height: float  # across the line: a little over an em
    slope: float = 0  # clockwise
    vertical: bool = False

    @property
    def box(self) -> Box:
        """Its place, were it level."""
        width, height = (self.length, self.height)[:: -1 if self.vertical else 1]
        return Box(self.x - width / 2, self.y - height / 2, self.x + width / 2, self.y + height / 2)

    @property
    def long(self) -> bool:
        return self.length >= SLOPE_LENGTH * self.height

    def turned(self, degrees: int, image: Array) -> "Band":
        """Where it lands when its image is turned clockwise."""
        x, y, _, _ = Box(self.x, self.y, self.x, self.y).turned(degrees, *image.shape[::-1])
        return self._replace(x=x, y=y, vertical=self.vertical != bool(degrees % 180))


class Strip(NamedTuple):
    """A level copy of a band's pixels, and the place of its top left corner."""

    pixels: Array
    x: int
    y: int


async def find_bands(image: Array, models: Models) -> list[Band]:
    shrink = math.sqrt(DETECTOR_SHARE)
    height, width = (max(1, round(side * shrink / STRIDE)) * STRIDE for side in image.shape)
    chances = await models.detect(as_tensor(resized(image, height, width)))
    row, start, end, blob = stretches(chances > CORE_CHANCE)
    sums = np.pad(chances.cumsum(axis=1), ((0, 0), (1, 0)))
    chance = np.bincount(blob, sums[row, end] - sums[row, start]) / np.bincount(blob, end - start)
    x_scale, y_scale = image.shape[1] / width, image.shape[0] / height
    return [
        _band(start[own] * x_scale, end[own] * x_scale, (row[own] + 0.5) * y_scale, y_scale)
        for own in (blob == index for index in np.flatnonzero(chance >= LINE_CHANCE))
    ]


def _band(starts: Array, ends: Array, y: Array, row_height: float) -> Band:
    """The line around one core, from the core's moments."""
    widths, x = ends - starts, (starts + ends) / 2
    dx, dy = x - np.average(x, weights=widths), y - np.average(y, weights=widths)
    xx, yy, xy = (dx * dx + widths**2 / 12) @ widths, dy * dy @ widths, dx * dy @ widths
    width, height = ends.max() - starts.min(), np.ptp(y) + row_height
    vertical = bool(
        height > UPRIGHT_ASPECT * width or (yy > xx and height > LEANING_ASPECT * widths.mean())
    )
    slope = -xy / yy if vertical else xy / xx
    extent = float(height if vertical else width)
    core = min(float(widths.sum()) * row_height / extent, THICKEST * extent)
    middle_x = np.average(x, weights=widths) if vertical else starts.min() + width / 2
    middle_y = (y.min() + y.max()) / 2 if vertical else np.average(y, weights=widths)
    middle = float(middle_x), float(middle_y)
    margin = (CORE_TO_LINE - 1) * core
    band = Band(*middle, extent + END_MARGIN * margin, core + margin, float(slope), vertical)
    if band.long:
        return band
    margin *= extent / (extent + core)  # the detector thins a short line less
    return Band(*middle, extent + END_MARGIN * margin, core + margin, 0, vertical)


def join_overlapping(bands: list[Band]) -> list[Band]:
    """Pieces of one line that overlap, made one, or a character would be read in both."""
    joined: list[Band] = []
    for band in sorted((b for b in bands if not b.vertical), key=lambda band: band.box.x0):
        for index, left in enumerate(joined):
            height = min(band.height, left.height)
            if (
                abs(band.y - left.y) < SAME_LEVEL * height
                and max(band.height, left.height) < (1 + 2 * SAME_LEVEL) * height
                and x_overlap(band.box, left.box) > SAME_LEVEL * height
            ):
                shorter, longer = sorted((left, band), key=lambda piece: piece.length)
                joined[index] = stretched(longer, shorter.box)
                break
        else:
            joined.append(band)
    return sorted(joined + [band for band in bands if band.vertical], key=lambda band: band.y)


def stretched(band: Band, box: Box) -> Band:
    """A level band made long enough to take in a box."""
    x0, _, x1, _ = enclose([band.box, box])
    x = (x0 + x1) / 2
    return band._replace(x=x, y=band.y + (x - band.x) * band.slope, length=x1 - x0)


def band_around(ink: Box) -> Band:
    """A band with the margins that the detector would have left."""
    x, y = (ink.x0 + ink.x1) / 2, (ink.top + ink.bottom) / 2
    return Band(x, y, ink.width + ink.height, BAND_TO_INK * ink.height)


def cut(image: Array, band: Band, reach: float = 1) -> Strip:
    """The pixels of a horizontal band, `reach` times as high. Shearing levels a sloping one."""
    x0 = min(max(0, round(band.x - band.length / 2)), image.shape[1] - 2)
    x1 = max(min(image.shape[1], round(band.x + band.length / 2)), x0 + 2)
    height = max(4, round(band.height * reach))
    top = round(band.y - height / 2)
    slope = band.slope if abs(band.slope) * band.length > LEAST_DROP * band.height else 0
    drops = np.rint((np.arange(x0, x1) - band.x) * slope).astype(np.intp)
    rows = np.clip(np.arange(top, top + height)[:, None] + drops, 0, len(image) - 1)
    return Strip(np.take_along_axis(image[:, x0:x1], rows, axis=0), x0, top)
