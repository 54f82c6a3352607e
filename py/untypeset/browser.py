"""The calls that the site's workers make. web/src/engine/types.ts has the shapes of the answers.

The page drives the stages of `pipeline.convert` itself, so that it can spread pages over workers.
A conversion goes by a number: its file is open while pages are read, and its document stays after.
"""

import json
import pickle
import sys
import traceback
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from untypeset.document import (
    Block,
    Cell,
    Document,
    Heading,
    List,
    Place,
    Span,
    Table,
    TocEntry,
    walk,
)
from untypeset.errors import UntypesetError
from untypeset.layout.regions import PageLayout
from untypeset.options import Options
from untypeset.output.json import write_json
from untypeset.output.links import anchors, title_of
from untypeset.output.markdown import Markdown, map_markdown
from untypeset.output.split import chapters, split_markdown
from untypeset.output.tables import write_tsv
from untypeset.output.toc import Format, flatten, write_toc
from untypeset.pdf import PdfFile
from untypeset.pipeline import lay_out_page
from untypeset.source import read_source
from untypeset.structure import build_document
from untypeset.structure.headings import nest

Values = dict[str, Any]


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


_opened: dict[int, Opened] = {}
_built: dict[int, Built] = {}


def call(name: str, *arguments: Any) -> str | bytes:
    """Bytes cross as they are, in both directions, and every other value as JSON."""
    values = [json.loads(each) if isinstance(each, str) else each.to_bytes() for each in arguments]
    answer = globals()[name](*values)
    return answer if isinstance(answer, bytes) else json.dumps(answer)


def last_error() -> tuple[str, str]:
    """The kind and message of what the last call raised. A fault's own words may quote the file."""
    error = sys.last_value
    if isinstance(error, UntypesetError):
        return error.kind, error.message
    if isinstance(error, MemoryError):
        return "memory", ""
    frames = traceback.extract_tb(sys.last_traceback)[-3:]
    return "internal", " at ".join(
        [type(error).__name__, *[f"{frame.filename}:{frame.lineno}" for frame in frames[::-1]]]
    )


def open_file(key: int, data: bytes, password: str, pages: str) -> list[int]:
    options = Options(pages=pages or None, password=password)
    file = PdfFile(read_source(data), password)
    _opened[key] = Opened(data, file, options, options.page_numbers(file.page_count))
    return _opened[key].numbers


def close_file(key: int) -> None:
    _opened.pop(key, None)


def read(key: int, numbers: list[int]) -> None:
    _keep(key, _lay_out(key, numbers))


def read_for_lead(key: int, numbers: list[int]) -> bytes:
    return pickle.dumps(_lay_out(key, numbers))


def accept(key: int, layouts: bytes) -> None:
    """Take what another worker of this page has read."""
    _keep(key, pickle.loads(layouts))


def pages_for_ocr(key: int) -> list[int]:
    return sorted(n for n, layout in _opened[key].layouts.items() if layout.needs_ocr)


async def recognise(key: int, number: int, inference: Any) -> bytes:
    from untypeset.ocr.web import recognise_page

    opened = _opened[key]
    page = opened.file.page(number)
    page = await recognise_page(opened.data, opened.options.password, page, inference)
    return pickle.dumps([lay_out_page(lambda _: page, number)])


def build_first(key: int, count: int, style: Values) -> Values | None:
    """The first pages as a document of their own, to look at while the rest are read."""
    opened = _opened[key]
    numbers = takewhile(opened.layouts.__contains__, opened.numbers[:count])
    layouts = _copy([opened.layouts[number] for number in numbers])  # building uses them up
    try:
        return describe(build_document(layouts, opened.file.info(), opened.options), style)
    except UntypesetError:
        return None


def build(key: int, style: Values) -> Values:
    opened = _opened[key]
    layouts = [opened.layouts[number] for number in opened.numbers]
    _built[key] = Built(build_document(layouts, opened.file.info(), opened.options), style)
    return describe(_built[key].document, style)


def forget(key: int) -> None:
    _built.pop(key, None)


def as_json(key: int) -> str:
    return write_json(_built[key].document.to_dict())


def as_chapters(key: int, image_folder: str) -> list[Values]:
    built = _built[key]
    document = built.document
    lines = {
        id(block): start for start, _, block in map_markdown(document, **built.style).stretches
    }
    groups = chapters(document, 1, front=built.style["toc"])
    return [
        {"name": name, "text": text, "line": lines.get(id(next(iter(groups[name]), None)), 0)}
        for name, text in split_markdown(document, 1, **built.style, image_folder=image_folder)
    ]


def write_outline(entries: list[Values], format: Format) -> str:
    return write_toc(_tree(entries), format)


def with_bookmarks(data: bytes, password: str, entries: list[Values]) -> bytes:
    from untypeset.output.bookmarks import add_bookmarks

    return add_bookmarks(data, _tree(entries), password)


def write_cells(cells: list[tuple[int, int, str]]) -> str:
    filled = [Cell(row, column, [Span(text)]) for row, column, text in cells]
    rows = max([cell.row + 1 for cell in filled], default=0)
    columns = max([cell.column + 1 for cell in filled], default=0)
    return write_tsv(Table(filled, rows, columns))


def wrap_photo(jpeg: bytes) -> bytes:
    from untypeset.ocr.photo import jpeg_to_pdf

    return jpeg_to_pdf(jpeg)


def describe(document: Document, style: Values) -> Values:
    markdown = map_markdown(document, **style)
    return {
        "markdown": markdown.text,
        "marks": _marks(document, markdown),
        "notices": [
            {"kind": n.kind, "page": n.page, "cause": n.cause, "remedy": n.remedy}
            | {"places": _places(n.places)}
            for n in document.notices
        ],
        "outline": [
            {"title": e.title, "level": e.level, "page": e.page, "label": e.label, "top": e.top}
            for e in flatten(document.toc)
        ],
        "pages": [page._asdict() for page in document.pages],
        "producer": document.producer,
        "pictures": 0,
        "needsFont": False,
    }


def _marks(document: Document, markdown: Markdown) -> list[Values]:
    headings = [block for block in walk(document.blocks) if isinstance(block, Heading)]
    names = dict(zip(map(id, headings), anchors(map(title_of, headings)), strict=True))
    lines = markdown.text.split("\n")
    marks: list[Values] = []

    def mark(start: int, end: int, blocks: list[Block]) -> None:
        places = _places([place for block in blocks for place in block.places])
        marks.append({"line": start, "end": end, "places": places})

    for start, end, block in markdown.stretches:
        # A list may run for pages, so each item has a mark: its first line is not indented.
        items = block.items if isinstance(block, List) else []
        starts = [number for number in range(start, end) if lines[number][:1].strip()]
        if len(items) == len(starts):
            for item, first, after in zip(items, starts, [*starts[1:], end], strict=False):
                mark(first, after, item.blocks)
        else:
            mark(start, end, [block])
        if id(block) in names:
            marks[-1]["anchor"] = names[id(block)]
    return marks


def _places(places: list[Place]) -> list[list[int]]:
    return [[page, *map(round, box)] for page, box in places]


def _lay_out(key: int, numbers: list[int]) -> list[PageLayout]:
    return [lay_out_page(_opened[key].file.page, number) for number in numbers]


def _keep(key: int, layouts: list[PageLayout]) -> None:
    _opened[key].layouts.update({layout.number: layout for layout in layouts})


def _tree(entries: list[Values]) -> list[TocEntry]:
    return nest(TocEntry(**entry) for entry in entries if entry["title"].strip())


def _copy(value: Any) -> Any:
    return pickle.loads(pickle.dumps(value))  # several times as fast as deepcopy
