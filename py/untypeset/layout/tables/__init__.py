"""Find the tables of a page."""

from dataclasses import replace

from untypeset.layout.lines import make_line
from untypeset.layout.regions import Float
from untypeset.layout.tables.reading import read_grid
from untypeset.layout.tables.search import find_grids
from untypeset.layout.tables.sheet import Sheet
from untypeset.layout.text import LineReader
from untypeset.page import Line, Page
from untypeset.turning import turn_page

FEWEST_SIDEWAYS_CELLS = 9
MOST_STRAY_LINES = 1  # more upright text there, and the turned lines are only its headings


def find_tables(
    page: Page, lines: list[Line], reader: LineReader, found: list[Float]
) -> tuple[list[Float], list[Line]]:
    """All the floats known so far, and the lines outside them, still in drawing order."""
    if len([line for line in lines if line.runs[0].angle]) >= FEWEST_SIDEWAYS_CELLS:
        for angle in (90, 270):
            found, lines = _find_sideways(page, lines, angle, found)
    if len(lines) < 2:
        return found, lines
    sheet = Sheet(page, lines)
    tables = [read_grid(grid, page, reader) for grid, _ in find_grids(sheet)]
    if not tables:
        return found, lines
    return [*found, *tables], [line for line in lines if id(line) not in sheet.taken]


def _find_sideways(
    page: Page, lines: list[Line], angle: int, found: list[Float]
) -> tuple[list[Float], list[Line]]:
    """Search a turned copy of the page. Cells keep its coordinates, but the table doesn't."""
    sideways = [line for line in lines if line.runs[0].angle == angle]
    if len(sideways) < FEWEST_SIDEWAYS_CELLS:
        return found, lines
    turned = replace(
        page,
        runs=[replace(line.runs[0]) for line in sideways],
        rules=list(page.rules),
        fills=list(page.fills),
        shapes=list(page.shapes),
        pictures=list(page.pictures),
        links=list(page.links),
    )
    turn_page(turned, 360 - angle)
    copies = [make_line([run]) for run in turned.runs]
    originals = {id(copy): id(line) for copy, line in zip(copies, sideways, strict=True)}
    for grid, used in find_grids(Sheet(turned, copies)):
        box = grid.box.turned(angle, turned.width, turned.height)
        if sum([line.upright and box.holds(line) for line in lines]) <= MOST_STRAY_LINES:
            table = read_grid(grid, turned, LineReader(turned))
            table.x0, table.top, table.x1, table.bottom = box
            found = [*found, table]
            taken = {originals[id(line)] for line in used}
            lines = [line for line in lines if id(line) not in taken]
    return found, lines
