"""Take out running headers and footers, page numbers, watermarks and stamps."""

from untypeset.document import Removed
from untypeset.layout.regions import PageLayout
from untypeset.page import Style
from untypeset.structure.furniture.folios import is_page_number
from untypeset.structure.furniture.overlays import find_overlays
from untypeset.structure.furniture.rows import outer_rows
from untypeset.structure.furniture.running import Evidence


def remove_furniture(pages: list[PageLayout], body: Style) -> dict[int, str]:
    """Move furniture to each page's `removed`. Returns the printed page numbers."""
    edges = [list(outer_rows(page, edge)) for page in pages for edge in ("header", "footer")]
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
        for line in page.lines():
            if kind := kinds.get(id(line)):
                page.removed.append(Removed(kind, " ".join(line.text.split()), page.place(line)))
        page.columns = [[item for item in c if id(item) not in kinds] for c in page.columns]
    return labels
