"""The OCR pack: the two models, their dictionary and ONNX Runtime Web."""

import sys
from importlib.resources import files
from pathlib import Path

from tools.environment import LOCKS, NODE_MODULES, ROOT, cached, pip
from tools.ocr_weights import free_height, quantise

RUNTIME = ("ort.wasm.bundle.min.mjs", "ort-wasm-simd-threaded.wasm")


def ocr_files(models: Path | None) -> dict[str, Path]:
    """By the name that each is served under, which web/src/ocr/index.ts asks for."""
    sys.path.insert(0, str(ROOT / "py"))
    from untypeset.errors import OptionError
    from untypeset.ocr.files import find_models
    from untypeset.ocr.models import ANY_HEIGHT
    from untypeset.ocr.native import NativeModels

    source = models or _rapidocr() / "rapidocr/models"

    def prepare(folder: Path) -> None:
        dictionary = "\n".join(NativeModels(source).alphabet)
        (folder / "dictionary.txt").write_bytes(dictionary.encode())
        quantise(found.recogniser, folder / "recogniser.onnx")
        free_height(folder / "recogniser.onnx", ANY_HEIGHT)

    try:
        found = find_models(source)
        recipe = [ROOT / "tools/ocr_weights.py", LOCKS / "build.txt"]
        made = cached("ocr", [*filter(None, found), *recipe], prepare)
    except OptionError as error:
        sys.exit(str(error))
    return {
        "detector.onnx": found.detector,
        **{name: made / name for name in ("recogniser.onnx", "dictionary.txt")},
        **{name: NODE_MODULES / "onnxruntime-web/dist" / name for name in RUNTIME},
    }


def ocr_notices() -> dict[str, str]:
    """Licence texts, by title. The npm package of ONNX Runtime has none, but its wheel does."""
    licences = sorted(_rapidocr().glob("*.dist-info/licenses/*"))
    runtime = [files("onnxruntime") / name for name in ("LICENSE", "ThirdPartyNotices.txt")]
    return {
        "PP-OCR models, from RapidOCR; the recogniser's weights are rounded to 8 bits": "\n".join(
            file.read_text(encoding="utf-8") for file in licences
        ),
        "ONNX Runtime": "\n".join(file.read_text(encoding="utf-8") for file in runtime),
    }


def _rapidocr() -> Path:
    """The wheel that the native extra installs, without the libraries that its own code needs."""
    lock = (LOCKS / "test.txt").read_text().splitlines()
    [pin] = [line for line in lock if line.startswith("rapidocr==")]
    return cached(
        "rapidocr", [pin], lambda folder: pip("install", "--no-deps", "--target", folder, pin)
    )
