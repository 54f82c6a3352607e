"""The models in the browser, where web/src/ocr runs them on ONNX Runtime Web."""

from typing import Any

import numpy as np

from untypeset.ocr.raster import Array
from untypeset.ocr.recognise import recognise
from untypeset.page import Page


class WebModels:
    def __init__(self, inference: Any) -> None:
        self._inference = inference
        self.height: int | str = inference.height
        self.alphabet: list[str] = inference.dictionary.split("\n")

    async def detect(self, tensor: Array) -> Array:
        chances = await self._inference.detect(tensor)
        return _array(chances).reshape(tensor.shape[2:])

    async def read(self, tensor: Array) -> tuple[Array, Array]:
        classes, chances = _array(await self._inference.read(tensor)).reshape(2, -1)
        return classes.astype(np.intp), chances


def _array(floats: Any) -> Array:
    return np.frombuffer(floats.to_bytes(), np.float32)


async def recognise_page(data: bytes, password: str, page: Page, inference: Any) -> Page:
    return await recognise(data, password, page, WebModels(inference))
