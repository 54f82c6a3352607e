"""The models on ONNX Runtime, outside the browser."""

import os
from collections.abc import Coroutine
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from untypeset.errors import OptionError
from untypeset.ocr.files import find_models
from untypeset.ocr.raster import Array

T = TypeVar("T")

ERRORS_ONLY = 3


class NativeModels:
    def __init__(self, folder: Path | None) -> None:
        files = find_models(folder)
        self._detector = _session(files.detector)
        self._recogniser = _session(files.recogniser)
        self.height: int | str = self._recogniser.get_inputs()[0].shape[2]
        dictionary = self._recogniser.get_modelmeta().custom_metadata_map.get("character", "")
        if not dictionary and files.dictionary:
            dictionary = files.dictionary.read_text("utf-8-sig", "replace")
        self.alphabet: list[str] = dictionary.removesuffix("\n").split("\n")
        if len(self.alphabet) + 2 != self._recogniser.get_outputs()[0].shape[-1]:
            raise OptionError(
                "ocr-models",
                f"{files.recogniser} has no dictionary that fits it. "
                "Put its own beside it, named *dict*.txt.",
            )

    async def detect(self, tensor: Array) -> Array:
        chances: Array = _run(self._detector, tensor)[0]
        return chances

    async def read(self, tensor: Array) -> tuple[Array, Array]:
        chances = _run(self._recogniser, tensor)
        return chances.argmax(axis=1), chances.max(axis=1)


def load_models(folder: Path | None) -> NativeModels:
    """Loaded once in each process: a forked copy would have lost its threads."""
    return _loaded(folder, os.getpid())


@cache
def _loaded(folder: Path | None, _process: int) -> NativeModels:
    return NativeModels(folder)


def complete(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine that never really waits. Unlike `asyncio.run`, this works inside a loop."""
    try:
        work.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    raise RuntimeError("Native inference does not wait.")


def _session(path: Path) -> Any:
    # ONNX Runtime reports its use to Microsoft unless told not to before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for Windows builds that ignore the variable
    settings = onnxruntime.SessionOptions()
    settings.log_severity_level = ERRORS_ONLY
    # Idle threads would otherwise spin on the cores that other pages need.
    settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(path, settings, ["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors have no base class of their own
        raise OptionError("ocr-models", f"{path} is not a usable ONNX model: {error}") from error


def _run(session: Any, tensor: Array) -> Array:
    output: Array = session.run(None, {session.get_inputs()[0].name: tensor})[0][0]
    return output
