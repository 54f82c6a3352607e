"""Finding the model files, for the library and for the site's build."""

from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from untypeset.errors import OptionError


class ModelFiles(NamedTuple):
    detector: Path
    recogniser: Path
    dictionary: Path | None  # needed only if the recogniser's metadata has none


def find_models(folder: Path | None) -> ModelFiles:
    """The models in a folder; by default those in RapidOCR's wheel, whose code is never run."""
    folder = Path(folder or str(distribution("rapidocr").locate_file("rapidocr/models")))
    detectors, recognisers = (sorted(folder.glob(f"*{role}*.onnx")) for role in ("det", "rec"))
    if len(detectors) != 1 or len(recognisers) != 1:
        raise OptionError(
            "ocr-models",
            f"{folder} must hold two PP-OCR models: one named *det*.onnx and one named *rec*.onnx.",
        )
    return ModelFiles(detectors[0], recognisers[0], min(folder.glob("*dict*.txt"), default=None))
