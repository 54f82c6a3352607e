"""Pixels to `Page`. Optional: nothing heavy is imported until a page is recognised."""

from collections.abc import Callable
from importlib.util import find_spec

from untypeset.errors import OptionError
from untypeset.options import Options
from untypeset.page import Page

IMAGE_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")


def is_image(data: bytes) -> bool:
    return data.startswith(IMAGE_SIGNATURES)


def image_to_pdf(data: bytes) -> bytes:
    """A PNG or JPEG file as a one-page scan."""
    _require("PIL", "pypdfium2")
    from untypeset.ocr.photo import image_to_jpeg, jpeg_to_pdf

    return jpeg_to_pdf(image_to_jpeg(data))


def recogniser(data: bytes, options: Options) -> Callable[[Page], Page]:
    """A function that recognises those pages of a PDF that the options ask for."""
    if not (options.ocr or options.ocr_all):
        return lambda page: page
    require(options)

    def recognised(page: Page) -> Page:
        if not (page.needs_ocr or options.ocr_all):
            return page
        from untypeset.ocr.native import complete, load_models
        from untypeset.ocr.recognise import recognise

        models = load_models(options.ocr_models)
        return complete(recognise(data, options.password, page, models))

    return recognised


def require(options: Options) -> None:
    """Raise unless all that recognition needs is there."""
    _require("numpy", "onnxruntime", "pypdfium2", *([] if options.ocr_models else ["rapidocr"]))
    from untypeset.ocr.files import find_models

    find_models(options.ocr_models)


def _require(*modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise OptionError(
            "ocr-missing",
            'Reading scans and pictures needs the ocr extra: run pip install ".[ocr]" '
            "in untypeset's source folder.",
        )
