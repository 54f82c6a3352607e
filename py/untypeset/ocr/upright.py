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
# A page is on its side when this share of its text is. Charts have many labels on theirs.
SIDEWAYS = 0.7
# Turning needs clearly better evidence than leaving the page as it is.
TURN_MARGIN = 0.1
# In pixels: the width of the slices that slopes are tried on.
SLICE = 64
# The slopes tried lie this many steps to either side of the detector's, which may be that far out.
SLOPE_STEPS = 12
SLOPE_STEP = 0.001
# In radians. Less moves the end of a line by under three pixels.
LEAST_SKEW = 0.0015
# Rows rotated at a time, which bounds the memory for their coordinates.
ROWS = 32


def turned(image: Array, degrees: int) -> Array:
    return np.rot90(image, -degrees // 90)


async def find_turn(image: Array, bands: list[Band], models: Models) -> int:
    """The clockwise turn after which the page reads best."""
    lines = [band for band in bands if band.length > 2 * band.height]
    down = sum(band.length for band in lines if band.vertical)
    sideways = down > SIDEWAYS * sum(band.length for band in lines)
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


def find_skew(image: Array, bands: list[Band]) -> float:
    """The clockwise tilt of the page, in radians: roughly from its lines, then from its pixels."""
    lines = [band for band in bands if band.long and not band.vertical]
    if not lines or min(image.shape) < SLICE:
        return 0
    lengths = [round(band.length / band.height) for band in lines]
    rough = np.median(np.repeat([band.slope for band in lines], lengths))
    # At the true slope, the edges of letters and rules line up across upright slices of the page.
    count = image.shape[1] // SLICE
    slices = image[:, : count * SLICE].reshape(len(image), count, SLICE).sum(axis=2, dtype=np.int32)
    edges = np.diff(slices, axis=0).T.astype(np.float64)

    def sharpness(slope: float) -> float:
        moved = (
            np.roll(edge, round(slope * SLICE * (count / 2 - index)))
            for index, edge in enumerate(edges)
        )
        return float(np.square(sum(moved)).sum())

    slopes = (round(rough / SLOPE_STEP) + np.arange(-SLOPE_STEPS, SLOPE_STEPS + 1)) * SLOPE_STEP
    skew = math.atan(max(slopes, key=sharpness))
    return skew if abs(skew) > LEAST_SKEW else 0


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
