"""The stages of `pipeline.convert`, for the page to drive, so that it can spread them over workers.

A conversion goes by a key: its file is open while pages are read, and its document stays after.
"""

import asyncio
import pickle
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, TypeVar, cast

from untypeset.browser.result import Values, describe
from untypeset.document import (
    Document,
    Figure,
    Formula,
)
from untypeset.errors import UntypesetError
from untypeset.layout.regions import PageLayout
from untypeset.limits import FILE_BYTES
from untypeset.options import Options
from untypeset.pdf import PdfFile
from untypeset.pipeline import lay_out_page
from untypeset.structure import build_document

T = TypeVar("T")


@dataclass
class Opened:
    data: bytes
    file: PdfFile
    options: Options
    numbers: list[int]
    layouts: dict[int, PageLayout] = field(default_factory=dict)


@dataclass
class Built:
    document: Document
    style: Values  # keywords of `Document.markdown`
    illustrated: Document | None = None  # a copy, so that the Markdown and JSON keep their markers
    drawing: Iterator[Figure | Formula] | None = None
    picture: bytes = b""  # the one drawn last


_opened: dict[int, Opened] = {}
documents: dict[int, Built] = {}


def check_size(size: int) -> None:
    """Before the file is read: one far past the limit would not fit in memory."""
    FILE_BYTES.check(size)


def open_file(key: int, data: bytes, password: str, pages: str) -> list[int]:
    options = Options(pages=pages or None, password=password)
    file = PdfFile(data, password)
    _opened[key] = Opened(data, file, options, options.page_numbers(file.page_count))
    return _opened[key].numbers


def close_file(key: int) -> None:
    _opened.pop(key, None)


def read(key: int, numbers: list[int]) -> None:
    _keep(key, _lay_out(key, numbers))


def read_for_lead(key: int, numbers: list[int]) -> bytes:
    return pickle.dumps(_lay_out(key, numbers))


def accept(key: int, layouts: bytes) -> None:
    """Take what another worker of this page has read, unless the conversion has since failed."""
    if key in _opened:
        _keep(key, pickle.loads(layouts))


def pages_for_ocr(key: int) -> list[int]:
    return sorted(n for n, layout in _opened[key].layouts.items() if layout.needs_ocr)


async def recognise(key: int, number: int, inference: Any) -> bytes:
    from untypeset.ocr.web import recognise_page

    opened = _opened[key]
    page = opened.file.page(number)
    reading = asyncio.create_task(
        recognise_page(opened.data, opened.options.password, page, inference)
    )
    await asyncio.wait([reading])  # a fault is raised by `result`, where it costs only this page
    return pickle.dumps([lay_out_page(lambda _: reading.result(), number)])


def build_first(key: int, count: int, style: Values) -> Values | None:
    """The first pages as a document of their own, to look at while the rest are read."""
    opened = _opened[key]
    numbers = takewhile(opened.layouts.__contains__, opened.numbers[:count])
    layouts = copy([opened.layouts[number] for number in numbers])  # building uses them up
    try:
        return describe(build_document(layouts, opened.file.info(), opened.options), style)
    except UntypesetError:
        return None


def build(key: int, style: Values) -> Values:
    opened = _opened[key]
    layouts = [opened.layouts[number] for number in opened.numbers]
    documents[key] = Built(build_document(layouts, opened.file.info(), opened.options), style)
    return describe(documents[key].document, style)


def forget(key: int) -> None:
    documents.pop(key, None)


def wrap_photo(jpeg: bytes) -> bytes:
    from untypeset.ocr.photo import jpeg_to_pdf

    return jpeg_to_pdf(jpeg)


def copy(value: T) -> T:
    return cast(T, pickle.loads(pickle.dumps(value)))  # several times as fast as deepcopy


def _lay_out(key: int, numbers: list[int]) -> list[PageLayout]:
    return [lay_out_page(_opened[key].file.page, number) for number in numbers]


def _keep(key: int, layouts: list[PageLayout]) -> None:
    _opened[key].layouts.update({layout.number: layout for layout in layouts})
