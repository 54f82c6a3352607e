"""What OCR asks of a host: to run two PP-OCR models. Awaitable, because the browser's is."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from untypeset.ocr.raster import Array

# The name of the height of a recogniser's input, once the build has made it take any.
ANY_HEIGHT = "any_height"


class Models(Protocol):
    @property
    def alphabet(self) -> Sequence[str]:
        """The recogniser's dictionary. Its classes are a blank, these, and a space."""

    @property
    def height(self) -> int | str:
        """What the recogniser states for the height of its input."""

    async def detect(self, tensor: Array) -> Array:
        """For each pixel, the chance that it lies in the core of a line of text."""

    async def read(self, tensor: Array) -> tuple[Array, Array]:
        """For each step along a line, the likeliest class and its chance."""


def as_tensor(grey: Array) -> Array:
    """A grey image as both models take it: a batch of one, in three channels, from -1 to 1."""
    tensor = np.empty((1, 3, *grey.shape), np.float32)
    tensor[:] = grey.astype(np.float32) / 127.5 - 1
    return tensor
