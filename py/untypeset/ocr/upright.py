"""Putting a page right: turning it by quarters, then levelling it."""

import math

import numpy as np

from untypeset.ocr.bands import Band, cut
from untypeset.ocr.models import Models
from untypeset.ocr.raster import Array, sampled
from untypeset.ocr.reading import SQUEEZE, SURE, Reading, read_squeezed

# A few lines, cut to so many heights, show which way up a page is.
PROBES = 4
PROBE_LENGTH = 8
# Turning needs clearly better evidence than leaving the page as it is.
TURN_MARGIN = 0.1
# In radians. Less moves the end of a line by under three pixels.
LEAST_SKEW = 0.0015
# Rows rotated at a time, which bounds the memory for their coordinates.
ROWS = 32


def turned(image: Array, degrees: int) -> Array:
    return np.rot90(image, -degrees // 90)


async def find_turn(image: Array, bands: list[Band], models: Models) -> int:
    """The clockwise turn after which the page reads best."""
    lines = [band for band in bands if band.length > 2 * band.height]
    sideways = 2 * sum(b.length for b in lines if b.vertical) > sum(b.length for b in lines)
    lines = sorted((b for b in lines if b.vertical == sideways), key=lambda b: -b.length)
    if not lines:
        return 0
    probes = [
        band._replace(length=min(band.length, PROBE_LENGTH * band.height))
        for band in lines[: len(lines) // 2 + 1 : max(1, len(lines) // 2 // PROBES)][:PROBES]
    ]
    turn = 270 if sideways else 0
    strips = [cut(turned(image, turn), band.turned(turn, image)).pixels for band in probes]
    readings = await _read_all(strips, models)
    if (confidence := _confidence(readings)) < SURE:
        flipped = await _read_all([strip[::-1, ::-1] for strip in strips], models)
        if _confidence(flipped) > confidence + TURN_MARGIN:
            return (turn + 180) % 360
    if sideways and readings[0].chinese and await _lying(strips[0], readings[0], models):
        return 0
    return turn


async def _read_all(strips: list[Array], models: Models) -> list[Reading]:
    return [(await read_squeezed(strip, SQUEEZE, models))[0] for strip in strips]


def _confidence(readings: list[Reading]) -> float:
    return float(np.mean([reading.confidence for reading in readings]))


async def _lying(strip: Array, reading: Reading, models: Models) -> bool:
    """Whether this is vertical writing, which the recogniser reads as well on its side.

    If it is, it reads the same with each character stood up. If not, that makes it illegible.
    """
    side = len(strip)
    padded = np.pad(strip, ((0, 0), (side // 2, side)), mode="edge")
    stood = np.hstack([turned(padded[:, x : x + side], 90) for x in reading.places.astype(int)])
    [again] = await _read_all([stood], models)
    return 2 * sum(character in again.text for character in reading.text) > len(reading.text)


def find_skew(bands: list[Band]) -> float:
    """The clockwise tilt of the page's lines, in radians."""
    lines = [band for band in bands if band.long]
    if not lines:
        return 0
    slopes = np.repeat([b.slope for b in lines], [round(b.length / b.height) for b in lines])
    skew = math.atan(np.median(slopes))
    return skew if abs(skew) >= LEAST_SKEW else 0


def levelled(image: Array, bands: list[Band], skew: float) -> tuple[Array, list[Band]]:
    """The image and its lines, rotated about the middle. It grows if a line would leave it."""
    cos, sin = math.cos(skew), math.sin(skew)
    middle_y, middle_x = len(image) / 2, image.shape[1] / 2
    centred = [
        band._replace(
            x=(band.x - middle_x) * cos + (band.y - middle_y) * sin,
            y=(band.y - middle_y) * cos - (band.x - middle_x) * sin,
            length=band.length / cos,
            height=band.height * cos,
            slope=math.tan(math.atan(band.slope) - skew) if band.long else 0,
        )
        for band in bands
    ]
    half_width = max(middle_x, *(max(-band.box.x0, band.box.x1) for band in centred))
    half_height = max(middle_y, *(max(-band.box.top, band.box.bottom) for band in centred))
    x = np.arange(0.5 - half_width, half_width, dtype=np.float32)
    ys = np.arange(0.5 - half_height, half_height, dtype=np.float32)[:, None]
    source = np.ascontiguousarray(image)
    level = np.empty((len(ys), len(x)), np.uint8)
    for top in range(0, len(ys), ROWS):
        y = ys[top : top + ROWS]
        level[top : top + ROWS] = sampled(
            source, x * cos + (middle_x - y * sin), x * sin + (middle_y + y * cos)
        )
    return level, [b._replace(x=b.x + half_width, y=b.y + half_height) for b in centred]
