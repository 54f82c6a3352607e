"""Take out running headers and footers, page numbers, watermarks and stamps."""

from untypeset.document import Removed
from untypeset.layout.regions import PageLayout, TextLine
from untypeset.page import Style
from untypeset.structure.furniture.folios import is_page_number
from untypeset.structure.furniture.overlays import find_overlays
from untypeset.structure.furniture.rows import outer_rows
from untypeset.structure.furniture.running import Evidence


def remove_furniture(pages: list[PageLayout], body: Style) -> dict[int, str]:
    """Move furniture to each page's `removed`. Returns the printed page numbers."""
    edges = [rows for page in pages for rows in outer_rows(page)]
    evidence = Evidence([row for rows in edges for row in rows], len(pages), body)
    kinds = find_overlays(pages, body)
    labels: dict[int, str] = {}
    for rows in edges:
        for row in evidence.furniture(rows):
            for line in row.lines:
                kinds[id(line)] = "page-number" if is_page_number(line) else row.edge
            if label := evidence.label(row):
                labels[row.page.number] = label
    for page in pages:
        for column in page.columns:
            if not kinds.keys().isdisjoint(map(id, column)):
                page.removed += [
                    Removed(kinds[id(line)], " ".join(line.text.split()), page.place(line))
                    for line in column
                    if id(line) in kinds and isinstance(line, TextLine)
                ]
                column[:] = [item for item in column if id(item) not in kinds]
    return labels
