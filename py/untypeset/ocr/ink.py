"""Measuring a line's ink: where its baseline lies, how large its type is and how heavy."""

import re
from typing import NamedTuple

import numpy as np

from untypeset.ocr.bands import Strip
from untypeset.ocr.raster import Array, stretches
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
MIDDLE_TO_BASELINE = 0.3  # in ems
# Thin strokes never get fully dark.
INKED = 0.4
# Fewer small letters do not show their height.
SOME_LETTERS = 6
# In strip heights: no letter has a level stroke this long, so it is an underline or a rule.
RULED = 1.3
# Likewise, none has an upright stroke this long.
UPRIGHT_RULE = 0.95
# In ems, to either side of a letter's place. An ascender may be at its edge; the others are
# looked for narrowly, or a taller or deeper neighbour would be measured.
TALL_REACH = 0.35
SMALL_REACH = 0.12
FOOT_REACH = 0.15

TALL = re.compile("[A-Z0-9bdfhkl]")
SMALL = re.compile("[acegm-su-z]")
STANDING = re.compile("[A-IK-PR-Z0-9a-eik-or-x]")


class Measures(NamedTuple):
    baseline: float  # in the strip's pixels
    em: float
    evidence: int  # how many characters showed the size
    x_height: float = 0  # known if the line is mostly small letters


def darkness(strip: Strip) -> Array:
    """How inked each pixel is, from 0 to 1, without rules or the tips of neighbouring lines."""
    pixels = strip.pixels.astype(np.float32)
    height = len(pixels)
    middle = pixels[height // 4 : -(height // 4)]
    paper = np.median(pixels[height // 8 : height - height // 8, ::2])
    dark, light = np.percentile(middle, [1, 99])
    ink = dark if paper - dark >= light - paper else light
    inked: Array = np.clip((pixels - paper) / (ink - paper or 1), 0, 1)
    inked[:, (inked > INKED).mean(axis=0) > UPRIGHT_RULE] = 0
    ruled = stretches(inked > INKED, min(round(RULED * height), inked.shape[1]))
    for row, start, end, _ in zip(*ruled, strict=True):
        inked[max(0, row - 1) : row + 2, start:end] = 0
    cover = (inked > INKED).mean(axis=1)
    above = height * 3 // 10 - np.argmin(cover[height * 3 // 10 :: -1])
    below = height * 7 // 10 + np.argmin(cover[height * 7 // 10 :])
    inked[:above] = inked[below + 1 :] = 0
    return inked


def measure(inked: Array, reading: Reading) -> Measures:
    guess = len(inked) / REACH * BAND_TO_EM
    found = None
    if (inked > INKED).any() and any(map(str.isalnum, reading.text)):
        found = (_ideographs if reading.chinese else _letters)(inked, reading, guess)
    if found and found.em > guess / 3:
        return found
    return Measures(len(inked) / 2 + MIDDLE_TO_BASELINE * guess, guess, 0)


def _ideographs(inked: Array, reading: Reading, guess: float) -> Measures | None:
    tops, bottoms = _extents(inked, reading, IDEOGRAPH, guess / 2)
    if not len(tops):
        return None
    # Some ideographs are flat, so the taller ones speak for the line.
    top, bottom = float(np.percentile(tops, 35)), float(np.percentile(bottoms, 65))
    em = (bottom - top) / IDEOGRAPH_HEIGHT
    return Measures(bottom - IDEOGRAPH_DEPTH * em, em, len(tops))


def _letters(inked: Array, reading: Reading, guess: float) -> Measures | None:
    # A letter's place is rough, and a neighbour's ink can only make it seem to reach further.
    tall, _ = _extents(inked, reading, TALL, TALL_REACH * guess)
    small, _ = _extents(inked, reading, SMALL, SMALL_REACH * guess)
    _, feet = _extents(inked, reading, STANDING, FOOT_REACH * guess)
    if not len(feet) or not len(tall) + len(small):
        return None
    baseline = float(np.percentile(feet, 45))
    x_height = baseline - float(np.percentile(small, 65)) if len(small) else 0
    em = (baseline - np.percentile(tall, 30)) / CAPITAL_HEIGHT if len(tall) else x_height / X_HEIGHT
    if len(small) < SOME_LETTERS:
        return Measures(baseline, float(em), len(tall))
    return Measures(baseline, float(em), len(small), x_height)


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
    begins: Array = first + 0.5 - (columns[first, index] - INKED) / (columns[first, index] - before)
    return begins


def stroke(inked: Array) -> tuple[float, float]:
    """The area of some ink and the length of its strokes, whose ratio is their width."""
    down, along = np.diff(inked, axis=0)[:, 1:], np.diff(inked, axis=1)[1:]
    return float(inked.sum()), float(np.hypot(down, along).sum()) / 2
