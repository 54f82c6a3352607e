"""Reading one line with the recogniser."""

import re
from typing import NamedTuple

import numpy as np

from untypeset.ocr.models import Models, as_tensor
from untypeset.ocr.raster import Array, resized

# The recogniser takes lines of one height, and gives one class for each step along them.
LINE_HEIGHT = 48
STEP = 8
# The fewest that it can take, and the most: memory grows with their square.
STEP_COUNTS = (4, 1500)
# Time goes with width, and print squeezed to this share of its width reads no worse.
SQUEEZE = 0.75
# Lines of fewer heights are labels and numbers, with no context to lean on: they keep their width.
SHORT_LINE = 5
# With fewer steps a character, the recogniser has no room for all of them.
STEPS_PER_CHARACTER = 1.45
# Clean print reads with more confidence than this.
SURE = 0.9

REPEATED_DIGIT = re.compile(r"(\d)\1+")
HAN = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"  # with the kana
IDEOGRAPH = re.compile(f"[{HAN}]")


class Reading(NamedTuple):
    text: str
    places: Array  # of each character, in pixels from the strip's left edge
    confidence: float  # the mean chance of its characters

    @property
    def chinese(self) -> bool:
        return IDEOGRAPH.search(self.text) is not None


async def read_line(pixels: Array, models: Models) -> Reading:
    """Read a strip narrow, which is quick, and again wider if it was short of room."""
    short = pixels.shape[1] < SHORT_LINE * pixels.shape[0]
    reading, steps = await read_squeezed(pixels, 1 if short else SQUEEZE, models)
    if _crowded(reading, steps):
        reading, _ = await read_squeezed(pixels, 1 / SQUEEZE if short else 1, models)
    return reading


async def read_squeezed(pixels: Array, squeeze: float, models: Models) -> tuple[Reading, Array]:
    """The reading at a share of the strip's width, and the step of each character."""
    height, width = pixels.shape
    count = int(np.clip(round(width / height * LINE_HEIGHT * squeeze / STEP), *STEP_COUNTS))
    classes, chances = await models.read(as_tensor(resized(pixels, LINE_HEIGHT, count * STEP)))
    # A character holds for one step or several; class 0 is the blank between characters.
    firsts = np.flatnonzero(np.diff(classes, prepend=-1))
    lasts = np.append(firsts[1:], len(classes)) - 1
    shown = classes[firsts] > 0
    alphabet = models.alphabet
    text = "".join(
        alphabet[index - 1][:1] or " " if index <= len(alphabet) else " "
        for index in classes[firsts[shown]].tolist()
    )
    steps = (firsts + lasts)[shown] / 2
    confidence = float(np.maximum.reduceat(chances, firsts)[shown].mean()) if text.strip() else 0
    return Reading(text, (steps + 0.5) * width / len(classes), confidence), steps


def _crowded(reading: Reading, steps: Array) -> bool:
    if len(steps) < 2:
        return False
    room = (steps[-1] - steps[0]) / (len(steps) - 1)
    if room < STEPS_PER_CHARACTER:
        return True
    # Equal neighbours need a blank step between them, or 1000 becomes 100 with full confidence.
    for repeat in REPEATED_DIGIT.finditer(reading.text):
        first, last = max(0, repeat.start() - 1), min(len(steps) - 1, repeat.end())
        if steps[last] - steps[first] < last - first + len(repeat[0]):
            return True
    return False
