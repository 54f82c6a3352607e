"""Find the tables of a page: drawn grids first, then rules alone, then alignment alone."""

from collections.abc import Iterator

from untypeset.geometry import Box
from untypeset.layout.regions import Float
from untypeset.layout.tables.aligned import infer_grid
from untypeset.layout.tables.bands import find_frames
from untypeset.layout.tables.completeness import hides_cells, peel_captions, split_wide_slots
from untypeset.layout.tables.edges import Edges
from untypeset.layout.tables.grid import Grid
from untypeset.layout.tables.growth import grow
from untypeset.layout.tables.lattice import find_meshes, make_lattice
from untypeset.layout.tables.reading import read_grid
from untypeset.layout.tables.ruled import fill_grid
from untypeset.layout.tables.sheet import Sheet, Strip
from untypeset.layout.tables.verdict import is_aligned_table, is_ruled_table
from untypeset.layout.text import LineReader
from untypeset.page import Line, Page

Found = tuple[Grid, list[Line]]  # with the lines of the page that went into it


def find_tables(
    page: Page, lines: list[Line], reader: LineReader, found: list[Float]
) -> tuple[list[Float], list[Line]]:
    """All the floats known so far, and the lines outside them, still in drawing order."""
    if len(lines) < 2:
        return found, lines
    sheet = Sheet(page, lines)
    tables: list[Float] = []
    for search in (_ruled, _framed, _unruled):
        for grid, used in search(sheet):
            sheet.taken.update(map(id, used))
            tables.append(read_grid(grid, page, reader))
    return found + tables, [line for line in lines if id(line) not in sheet.taken]


def _ruled(sheet: Sheet) -> Iterator[Found]:
    # All claim their lines first, so that none grows into its neighbour.
    claims = []
    for mesh in find_meshes(sheet.edges, sheet.em):
        if grid := _drawn_grid(sheet, mesh):
            lines = sheet.lines_in(grid.box)
            sheet.taken.update(map(id, lines))
            claims.append((grid, lines, any(edge.drawn for edge in mesh.down)))
    for grid, lines, drawn in claims:
        sheet.taken.difference_update(map(id, lines))
        # Sometimes only the header is boxed or shaded.
        whole = grow(sheet, lines, grid.box) if grid.rows < 4 or not drawn else lines
        partial = len(whole) > len(lines) * (1.5 if drawn else 1) or hides_cells(grid)
        if partial and (inferred := _infer(sheet, whole, grid.box)):
            yield inferred, whole
        elif drawn or grid.rows > 1:
            split_wide_slots(grid)
            yield grid, lines


def _drawn_grid(sheet: Sheet, mesh: Edges) -> Grid | None:
    grid = make_lattice(mesh, sheet.em)
    if not grid or not (lines := sheet.lines_in(grid.box)):
        return None
    severed = fill_grid(grid, lines, sheet.em)
    if severed and (4 * severed > len(lines) or not any(edge.drawn for edge in mesh.down)):
        return None  # highlighted words, or a drawing
    peel_captions(grid)
    return grid if is_ruled_table(grid, sheet) else None


def _framed(sheet: Sheet) -> Iterator[Found]:
    for frame in find_frames(sheet):
        if lines := sheet.lines_in(frame):
            lines = grow(sheet, lines, frame)
            if grid := _infer(sheet, lines, frame):
                yield grid, lines


def _unruled(sheet: Sheet) -> Iterator[Found]:
    seeds = [strip for level in sheet.strips for strip in level if _may_be_row(strip)]
    tried: set[int] = set()
    for seed in sorted(seeds, key=len, reverse=True) if len(seeds) > 1 else []:
        if any(id(line) in tried or id(line) in sheet.taken for line in seed):
            continue
        lines = grow(sheet, seed, None)
        tried.update(map(id, lines))
        if len(lines) > len(seed) + 1 and (grid := _infer(sheet, lines, None)):
            yield grid, lines


def _may_be_row(strip: Strip) -> bool:
    """Not a bullet and its text."""
    if len(strip) != 2:
        return len(strip) > 2
    marker, text = strip
    return (
        marker.x1 - marker.x0 > 1.4 * marker.style.size or text.x1 - text.x0 < 5 * text.style.size
    )


def _infer(sheet: Sheet, lines: list[Line], frame: Box | None) -> Grid | None:
    grid = infer_grid(sheet.cutter.rows(lines), frame, sheet.edges, not sheet.page.recognised)
    return grid if grid and is_aligned_table(grid, sheet, frame is not None) else None
