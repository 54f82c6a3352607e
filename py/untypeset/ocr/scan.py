"""A page as an upright, level image, with the places of its lines."""

import math
from typing import NamedTuple

import numpy as np

from untypeset.ocr.bands import Band, find_bands
from untypeset.ocr.models import Models
from untypeset.ocr.raster import Array
from untypeset.ocr.size import largest_scale
from untypeset.ocr.upright import find_skew, find_turn, levelled, turned
from untypeset.pdf.render import Renderer

# A scan's size in points says little, so pages are drawn in so many pixels: A4 at 200 dpi.
PAGE_PIXELS = 4_000_000
# Posters and plans get at least so many pixels a point, or their small print would go unseen.
LEAST_SCALE = 1.4
# In pixels: below the first line height the detector merges lines; the second is safe.
SMALL_PRINT = 24
CLEAR_PRINT = 30
# Fewer small lines than this are labels, and not worth drawing the page again.
MANY_LINES = 20
# In radians. The detector's lines are too loose to read on a page tilted further.
STEEP = 0.06


class Scan(NamedTuple):
    image: Array  # grey
    bands: list[Band]
    scale: float  # pixels a point
    turn: int = 0

    @property
    def line_height(self) -> float:
        """That of the page's ordinary lines."""
        heights = [band.height for band in self.bands]
        lengths = [math.ceil(band.length / band.height) for band in self.bands]
        return float(np.median(np.repeat(heights, lengths))) if heights else CLEAR_PRINT


async def scan_page(renderer: Renderer, number: int, models: Models) -> Scan:
    width, height = renderer.size(number)
    most = largest_scale(width, height)

    async def drawn(scale: float) -> Scan:
        pixels = renderer.render(number, scale, grey=True)
        image = np.frombuffer(pixels.data, np.uint8).reshape(pixels.height, pixels.width)
        return Scan(image, await find_bands(image, models), scale)

    scan = await drawn(min(most, max(LEAST_SCALE, math.sqrt(PAGE_PIXELS / (width * height)))))
    if len(scan.bands) > MANY_LINES and scan.line_height < SMALL_PRINT and scan.scale < most:
        scan = await drawn(min(most, scan.scale * CLEAR_PRINT / scan.line_height))

    turn = await find_turn(scan.image, scan.bands, models)
    image, bands = turned(scan.image, turn), [band.turned(turn, scan.image) for band in scan.bands]
    if skew := find_skew(image, bands):
        image, bands = levelled(image, bands, skew)
    if turn or abs(skew) > STEEP:
        bands = await find_bands(image, models)
    return Scan(image, bands, scan.scale, turn)
