"""Reading one line with the recogniser."""

import re
from typing import NamedTuple

import numpy as np

from untypeset.ocr.models import ANY_HEIGHT, Models, as_tensor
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
# Where the recogniser takes them, lines of this height are a third quicker. Clean print reads as
# well that way, so a line is read again in full only if some character is less sure than this.
LOW_LINE = 32
CLEAN = 0.8
# In rows of pixels: the work that low lines may waste, beyond what they save, before a page stops.
LOW_CREDIT = 3 * LOW_LINE
# Clean print reads with more confidence than the first; below the second, words are often wrong.
SURE = 0.9
DOUBTFUL = 0.8

REPEATED_DIGIT = re.compile(r"(\d)\1+")
HAN = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"  # with the kana
IDEOGRAPH = re.compile(f"[{HAN}]")


class Reading(NamedTuple):
    text: str
    places: Array  # of each character, in pixels from the strip's left edge
    confidence: float  # the mean chance of its characters
    weakest: float  # the least

    @property
    def chinese(self) -> bool:
        return IDEOGRAPH.search(self.text) is not None


class LineReader:
    """Reads the lines of one page, each as small as will do, since time goes with pixels."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self._credit = LOW_CREDIT if models.height == ANY_HEIGHT else 0

    async def read(self, pixels: Array) -> Reading:
        short = pixels.shape[1] < SHORT_LINE * pixels.shape[0]
        squeeze = 1 if short else SQUEEZE
        low = self._credit > 0 and not short
        rows = LOW_LINE if low else LINE_HEIGHT
        reading, steps = await read_squeezed(pixels, squeeze, self._models, rows)
        if _crowded(reading, steps):
            reading, _ = await read_squeezed(pixels, squeeze / SQUEEZE, self._models)
        elif low and reading.weakest < CLEAN:
            self._credit -= LOW_LINE
            reading, _ = await read_squeezed(pixels, squeeze, self._models)
        elif low:
            self._credit += LINE_HEIGHT - LOW_LINE
        return reading


async def read_squeezed(
    pixels: Array, squeeze: float, models: Models, rows: int = LINE_HEIGHT
) -> tuple[Reading, Array]:
    """The reading at a share of the strip's width, and the step of each character."""
    height, width = pixels.shape
    count = int(np.clip(round(width / height * LINE_HEIGHT * squeeze / STEP), *STEP_COUNTS))
    classes, chances = await models.read(as_tensor(resized(pixels, rows, count * STEP)))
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
    places = (steps + 0.5) * width / len(classes)
    sure = np.maximum.reduceat(chances, firsts)[shown][[not c.isspace() for c in text]]
    if not len(sure):
        return Reading(text, places, 0, 0), steps
    return Reading(text, places, float(sure.mean()), float(sure.min())), steps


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
