"""Measuring a line's ink: where its baseline lies, how large its type is and how heavy."""

import re
from typing import NamedTuple

import numpy as np

from untypeset.ocr.bands import Strip
from untypeset.ocr.raster import Array
from untypeset.ocr.reading import IDEOGRAPH, Reading

# Strips are measured this many times higher than their band, which may clip tall letters.
REACH = 1.4
# Heights of ink in ems, as most text faces have them.
IDEOGRAPH_HEIGHT = 0.92
IDEOGRAPH_DEPTH = 0.11  # below the baseline
CAPITAL_HEIGHT = 0.7
X_HEIGHT = 0.48
# Where no letter shows the size: the em as a share of the band's height.
BAND_TO_EM = 0.85
# Thin strokes never get fully dark.
INKED = 0.4

TALL = re.compile("[A-Z0-9bdfhkl]")
SMALL = re.compile("[acemnorsuvwxz]")
HANGING = re.compile(r"[gjpqyQ,;()\[\]/]")


class Measures(NamedTuple):
    baseline: float  # in the strip's pixels
    em: float
    evidence: int  # how many characters showed the size


def darkness(strip: Strip) -> Array:
    """How inked each pixel is, from 0 to 1, without rules or the tips of neighbouring lines."""
    pixels = strip.pixels.astype(np.float32)
    height, width = pixels.shape
    middle = pixels[height // 4 : -(height // 4)]
    paper = np.median(pixels[height // 8 : height - height // 8, ::2])
    dark, light = np.percentile(middle, [1, 99])
    ink = dark if paper - dark >= light - paper else light
    inked: Array = np.clip((pixels - paper) / (ink - paper or 1), 0, 1)
    cover = (inked > INKED).mean(axis=1)
    above = height * 3 // 10 - np.argmin(cover[height * 3 // 10 :: -1])
    below = height * 7 // 10 + np.argmin(cover[height * 7 // 10 :])
    inked[:above] = inked[below + 1 :] = 0
    if width > 2 * height:
        inked[cover > 0.9] = 0
    return inked


def measure(inked: Array, reading: Reading) -> Measures:
    guess = len(inked) / REACH * BAND_TO_EM
    text = reading.text
    if reading.chinese:
        tops, bottoms = _extents(inked, reading, IDEOGRAPH, guess / 2)
        # Some ideographs are flat, so the taller ones speak for the line.
        if len(tops):
            top, bottom = np.percentile(tops, 35), np.percentile(bottoms, 65)
            if (em := float(bottom - top) / IDEOGRAPH_HEIGHT) > guess / 2:
                return Measures(float(bottom) - IDEOGRAPH_DEPTH * em, em, len(tops))
    elif any(map(str.isalnum, text)):
        columns = inked[:, inked.max(axis=0) > INKED]
        feet = len(inked) - _first_ink(columns[::-1])
        # Most columns of ink end on the baseline; arches and bars end above it, tails below.
        share = 40 if 3 * len(HANGING.findall(text)) > len(text) else 62
        for letters, height, weight in ((TALL, CAPITAL_HEIGHT, 1), (SMALL, X_HEIGHT, 0)):
            tops, _ = _extents(inked, reading, letters, guess / 4)
            if len(tops) and len(feet):
                baseline = float(np.percentile(feet, share))
                top = np.percentile(tops, 35 if weight else 65)
                if (em := (baseline - float(top)) / height) > guess / 2:
                    return Measures(baseline, em, weight * len(tops))
    return Measures(len(inked) / 2 + 0.3 * guess, guess, 0)


def _extents(
    inked: Array, reading: Reading, letters: re.Pattern[str], reach: float
) -> tuple[Array, Array]:
    """The top and bottom of the ink around each of the given letters."""
    places = reading.places[[found.start() for found in letters.finditer(reading.text)]]
    around = np.rint(places[:, None] + np.arange(-reach, reach)).astype(np.intp)
    profiles = inked[:, np.clip(around, 0, inked.shape[1] - 1)].max(axis=2)
    profiles = profiles[:, profiles.max(axis=0) > INKED]
    return _first_ink(profiles), len(inked) - _first_ink(profiles[::-1])


def _first_ink(columns: Array) -> Array:
    """How far down each column its ink begins, to a fraction of a pixel."""
    first, index = (columns > INKED).argmax(axis=0), np.arange(columns.shape[1])
    before = np.where(first > 0, columns[first - 1, index], 0)
    begins: Array = first + 1 - columns[first, index] - before
    return begins


def stroke(inked: Array) -> tuple[float, float]:
    """The area of some ink and the length of its strokes, whose ratio is their width."""
    down, along = np.diff(inked, axis=0)[:, 1:], np.diff(inked, axis=1)[1:]
    return float(inked.sum()), float(np.hypot(down, along).sum()) / 2
