"""Find the tables of a page."""

from untypeset.layout.lines import join_rows
from untypeset.layout.regions import Float
from untypeset.layout.tables.edges import find_edges
from untypeset.layout.tables.grid import Grid, TableRegion, TextCell
from untypeset.layout.tables.lattice import find_meshes, make_lattice
from untypeset.layout.tables.ruled import fill_grid
from untypeset.layout.text import LineReader
from untypeset.page import Line, Page


def find_tables(
    page: Page, lines: list[Line], reader: LineReader, found: list[Float]
) -> tuple[list[Float], list[Line]]:
    """All the floats known so far, and the lines outside them, still in drawing order."""
    if len(lines) < 2:
        return found, lines
    em = sorted([line.style.size for line in lines])[len(lines) // 2] or 1.0
    found = list(found)
    for mesh in find_meshes(find_edges(page, em), em):
        if grid := make_lattice(mesh, em):
            box = grid.box
            fill_grid(grid, [x for x in lines if box.holds(x) and not x.runs[0].angle % 90], em)
            filled = [slot for slot in grid.slots if slot.lines]
            if (
                len({slot.column for slot in filled}) > 1
                and len(filled) > max(2, 0.15 * len(grid.slots))
                and sum([box.holds(shape) for shape in page.shapes]) < 3
            ):
                lines = [x for x in lines if not box.holds(x) or x.runs[0].angle % 90]
                found.append(_read(grid, page, reader))
    return found, lines


def _read(grid: Grid, page: Page, reader: LineReader) -> TableRegion:
    cells = [
        TextCell(s.row, s.column, s.rowspan, s.colspan, [*map(reader.read, join_rows(s.lines))])
        for s in sorted(grid.slots, key=lambda slot: (slot.row, slot.column))
    ]
    return TableRegion(
        *grid.box, page.number, grid.xs, grid.ys, cells, grid.ruled, grid.header_rows, grid.doubtful
    )
