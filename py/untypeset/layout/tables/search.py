"""The ways in which a table shows itself, from the surest to the faintest."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice, pairwise

from untypeset.geometry import Box, enclose
from untypeset.layout.tables.aligned import infer_grid
from untypeset.layout.tables.bands import find_frames
from untypeset.layout.tables.completeness import hides_cells, peel_captions, split_slots
from untypeset.layout.tables.edges import Edges
from untypeset.layout.tables.grid import Grid
from untypeset.layout.tables.growth import grow
from untypeset.layout.tables.lattice import make_lattice
from untypeset.layout.tables.lookalikes import is_symbol, lists_pages
from untypeset.layout.tables.pieces import CHECKBOXES, rough_text
from untypeset.layout.tables.ruled import fill_grid
from untypeset.layout.tables.sheet import Sheet, Strip
from untypeset.layout.tables.values import is_amount
from untypeset.layout.tables.verdict import is_aligned_table, is_ruled_table
from untypeset.page import ARTIFACT, Line

MOST_TRIES = 3  # text within more frames than this lies in a drawing
OUTGROWN = 1.5  # times its text: a small grid with this much under it boxes only a header
PATCHED = 0.7  # of the cells have a patch of their own, where colour alone draws the grid
# In ems.
MARKER = 1.4  # no bullet or item number is wider
STRETCHED_SPACE = 1.5  # justified prose has none wider

Found = tuple[Grid, list[Line]]  # with the lines of the page that went into it


def find_grids(sheet: Sheet) -> Iterator[Found]:
    for search in (_ruled, _shaded, _tagged, _framed, _unruled):
        for grid, lines in search(sheet):
            sheet.taken.update(map(id, lines))
            yield grid, lines


def _ruled(sheet: Sheet) -> Iterator[Found]:
    # All claim their lines first, so that none grows into its neighbour.
    claims = []
    for mesh in sheet.meshes:
        grid = _drawn_grid(sheet, mesh) if _has_walls(mesh) else None
        # In a faint scan, one boxed row is just what is left of a larger grid.
        if grid and not (grid.rows == 1 and sheet.page.recognised):
            lines = sheet.lines_in(grid.box)
            sheet.taken.update(map(id, lines))
            claims.append((grid, lines))
    for grid, lines in claims:
        sheet.taken.difference_update(map(id, lines))
        if completed := _completed(sheet, grid, lines):
            yield completed
        else:
            split_slots(grid, sheet.page.recognised)
            yield grid, lines


def _completed(sheet: Sheet, grid: Grid, lines: list[Line]) -> Found | None:
    """A larger or finer grid, if the rules box only the header or the figures, or are few."""
    frame = sheet.widened(grid.box)
    grid.doubtful = hides_cells(grid, sheet.order)
    coarse = frame != grid.box or grid.columns == 1 or grid.doubtful
    if not coarse and grid.rows > 3 and not sheet.page.recognised:
        return None
    whole = grow(sheet, sheet.lines_in(frame), frame)
    if sheet.page.recognised:
        outgrown = len(whole) > len(lines)
    else:  # what stands above a whole grid is rather its title, or the page's header
        outgrown = sum([line.bottom > frame.top for line in whole]) > OUTGROWN * len(lines)
    inferred = _infer(sheet, whole, frame) if coarse or outgrown else None
    if not inferred:
        return None
    grid.doubtful = False
    return (inferred, whole) if len(inferred.filled) > len(grid.filled) else None


def _shaded(sheet: Sheet) -> Iterator[Found]:
    """Tables in which every cell is a patch of colour."""
    for mesh in sheet.meshes:
        if len(mesh.down) > 2 and not _has_walls(mesh) and (grid := _drawn_grid(sheet, mesh)):
            lines = sheet.lines_in(grid.box)
            if (
                grid.rows > 1
                and len(grid.slots) > PATCHED * grid.rows * grid.columns
                and not hides_cells(grid, sheet.order)
                and sheet.widened(grid.box) == grid.box
                and len(grow(sheet, lines, grid.box)) == len(lines)
            ):
                yield grid, lines


def _has_walls(mesh: Edges) -> bool:
    return any(edge.drawn for edge in mesh.down)


def _tagged(sheet: Sheet) -> Iterator[Found]:
    tables: dict[int, list[Line]] = {}
    stated = [role for tag in sheet.page.tags.values() for role, _ in tag.path if role == "Table"]
    for line in sheet.lines_in(sheet.page.box) if stated else []:
        if key := sheet.cutter.place(line.runs[0]).table:
            tables.setdefault(key, []).append(line)
    for lines in tables.values():
        frame = enclose(lines)
        if len(sheet.lines_in(frame)) > len(lines):
            continue
        lines += _repeated_header(sheet, lines, frame)
        if grid := _infer(sheet, lines, frame):
            yield grid, lines


def _repeated_header(sheet: Sheet, lines: list[Line], frame: Box) -> list[Line]:
    """On a later page, it is marked as no part of the content."""
    above = sheet.lines_at(0, frame.top)
    if not [x for x in above if x.runs[0].mcid == ARTIFACT and id(x) not in sheet.furniture]:
        return []
    whole = grow(sheet, lines, frame)
    return [line for line in whole if line.runs[0].mcid == ARTIFACT and line.top < frame.top]


def _drawn_grid(sheet: Sheet, mesh: Edges) -> Grid | None:
    grid = make_lattice(mesh, sheet.em)
    if not grid or not (lines := sheet.lines_in(grid.box)):
        return None
    severed = fill_grid(grid, lines, sheet.em)
    if severed and (4 * severed > len(lines) or not _has_walls(mesh)):
        return None  # highlighted words, or a drawing
    peel_captions(grid, sheet.em)
    return grid if is_ruled_table(grid, sheet) else None


def _framed(sheet: Sheet) -> Iterator[Found]:
    tries: Counter[int] = Counter()
    for frame in find_frames(sheet):
        lines = sheet.lines_in(frame)
        # Rules under the figures alone say little about where a table starts and ends.
        if lines and tries[id(lines[0])] < MOST_TRIES and sheet.widened(frame) == frame:
            lines = grow(sheet, lines, frame)
            tries.update(map(id, lines))
            if grid := _infer(sheet, lines, frame):
                yield grid, lines


def _unruled(sheet: Sheet) -> Iterator[Found]:
    seeds = [strip for level in sheet.strips for strip in level if len(strip) > 1]
    if len(list(islice(filter(_may_be_row, seeds), 2))) < 2:
        return
    tried = sheet.furniture | sheet.taken
    for seed in sorted(seeds, key=len, reverse=True):
        if not (tried.isdisjoint(map(id, seed)) and _may_be_row(seed)):
            continue
        lines = grow(sheet, seed, None)
        tried.update(map(id, lines))
        if len(lines) < len(seed) + 2:
            continue
        blocks = _blocks_abreast(lines, sheet)
        if parts := [(grid, block) for block in blocks if (grid := _infer(sheet, block, None))]:
            yield from parts
        elif grid := _infer(sheet, lines, None):
            yield grid, lines


def _blocks_abreast(lines: list[Line], sheet: Sheet) -> list[list[Line]]:
    """An address or a table is drawn before the table beside it, which has labels of its own."""
    if not sheet.order:
        return []
    drawn = sorted(lines, key=lambda line: sheet.order[id(line)])
    ends = accumulate([line.x1 for line in drawn], max)
    starts = [*accumulate([line.x0 for line in reversed(drawn)], min)][::-1]
    for count, (end, start) in enumerate(zip(ends, starts[1:], strict=False), 1):
        if count < 2 or start < end:
            continue
        right = drawn[count:]
        first_end = min([line.x1 for line in right])
        labels = [line for line in right if line.x0 < first_end]
        by_row = any(a is not b for a, b in zip(labels, right, strict=False))
        if by_row and not any(is_amount(rough_text(line)) for line in labels):
            return [drawn[:count], right]
    return []


def _may_be_row(strip: Strip) -> bool:
    """Not a list item, a formula, or a line of prose with stretched spaces."""
    first, last = strip[0], strip[-1]
    em = first.style.size
    if (
        len(strip) == 2
        and not last.runs[0].text[0].isdigit()
        and (first.x1 - first.x0 < MARKER * em or first.runs[0].text[0] in CHECKBOXES)
    ):
        return False
    if 2 * sum([_is_formula(line) for line in strip]) >= len(strip):
        return False
    return any(
        b.x0 - a.x1 > STRETCHED_SPACE * em or not b.runs[0].text[0].islower()
        for a, b in pairwise(strip)
    )


def _is_formula(line: Line) -> bool:
    return any(map(is_symbol, line.runs[:4]))


def _infer(sheet: Sheet, lines: list[Line], frame: Box | None) -> Grid | None:
    if lists_pages(lines):
        return None
    grid = infer_grid(sheet.cutter.rows(lines), frame, sheet.edges, not sheet.page.recognised)
    return grid if grid and is_aligned_table(grid, sheet, frame is not None) else None
