"""The other forms in which a user can take a document away."""

from untypeset.browser.pages import documents
from untypeset.browser.result import Values
from untypeset.document import (
    Cell,
    Span,
    Table,
    TocEntry,
)
from untypeset.output.json import write_json
from untypeset.output.markdown import map_markdown
from untypeset.output.split import chapters, split_markdown
from untypeset.output.tables import write_tsv
from untypeset.output.toc import Format, write_toc
from untypeset.structure.headings import nest


def as_json(key: int) -> str:
    return write_json(documents[key].document.to_dict())


def as_chapters(key: int, image_folder: str) -> list[Values]:
    built = documents[key]
    document = built.illustrated or built.document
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


def _tree(entries: list[Values]) -> list[TocEntry]:
    return nest(TocEntry(**entry) for entry in entries if entry["title"].strip())
