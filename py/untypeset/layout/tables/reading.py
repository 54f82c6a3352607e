"""A finished grid -> the float that carries its text."""

from untypeset.layout.lines import join_rows
from untypeset.layout.math import with_formulas
from untypeset.layout.math.fonts import role_of
from untypeset.layout.regions import TextLine
from untypeset.layout.tables.edges import PAPER
from untypeset.layout.tables.grid import Grid, TableRegion, TextCell, by_position
from untypeset.layout.tables.values import SHORT_FIGURE, counts_up, is_amount, is_number
from untypeset.layout.text import LineReader
from untypeset.page import Line, Page

# In ems.
SHORT_HEADING = 8.0  # with two plain columns, a longer first row is a key and its value
ALIGNED = 0.6  # a line this near to the middle or the edge of its cell is set there

SAMPLE_ROWS = 4  # under the first row, they show how the body is set
LONGEST_NAME = 8  # characters; a longer label beside a small number is the field of a form


def read_grid(grid: Grid, page: Page, reader: LineReader) -> TableRegion:
    # Most tables have no formula, and one look at them all is quicker than one at each cell.
    fonts = {run.style.font for slot in grid.slots for line in slot.lines for run in line.runs}
    mathematical = any(map(role_of, fonts))
    cells = []
    for slot in sorted(grid.slots, key=by_position):
        lines = with_formulas(slot.lines, page) if mathematical and slot.lines else slot.lines
        read = [reader.read(line) for line in (_in_order(lines) if len(lines) > 1 else lines)]
        cells.append(TextCell(slot.row, slot.column, slot.rowspan, slot.colspan, read))
    _measure_room(cells, grid)
    header = grid.header_rows if grid.header_rows is not None else _header_rows(cells, grid, page)
    return TableRegion(
        *grid.box, page.number, grid.xs, grid.ys, cells, grid.ruled, header, grid.doubtful
    )


def _in_order(lines: list[Line]) -> list[Line]:
    if angle := lines[0].runs[0].angle:
        return sorted(lines, key=lambda line: line.x0, reverse=angle == 90)
    return join_rows(lines)


def _measure_room(cells: list[TextCell], grid: Grid) -> None:
    """How much more each line could have held."""
    xs = grid.xs
    filled = [cell for cell in cells if cell.lines]
    margins = [
        min(cell.lines[0].x0 - xs[cell.column], xs[cell.column + cell.colspan] - cell.lines[0].x1)
        for cell in filled
    ]
    padding = sorted(margins)[len(margins) // 4]
    columns: dict[tuple[int, int], list[TextCell]] = {}
    for cell in filled:
        columns.setdefault((cell.column, cell.colspan), []).append(cell)
    for (column, span), own in columns.items():
        left, right = xs[column] + padding, xs[column + span] - padding
        width = max([line.x1 - line.x0 for cell in own for line in cell.lines])
        if grid.ruled:
            width = max(width, right - left)
        for cell in own:
            last = cell.lines[-1]
            # Without rules, a column is as wide as it needs.
            spare = 0.0 if grid.ruled else last.style.size
            from_left = grid.ruled and _is_set_left(last, left, right, column)
            for line in cell.lines:
                line.room = width - (line.x1 - line.x0) + spare
                if from_left:  # it may be indented
                    line.room = min(line.room, right - line.x1)


def _is_set_left(line: TextLine, left: float, right: float, column: int) -> bool:
    slack = ALIGNED * line.style.size
    return abs(line.x0 + line.x1 - left - right) >= slack and not (
        column and right - line.x1 < slack
    )


def _header_rows(cells: list[TextCell], grid: Grid, page: Page) -> int:
    rows: list[list[TextCell]] = [[] for _ in range(grid.rows)]
    for cell in cells:
        rows[cell.row].append(cell)
    start = 1 if len(rows[0]) == 1 and grid.rows > 2 and len(rows[1]) > 1 else 0  # a title
    heights = {cell.rowspan for cell in rows[start]}
    grouped = any(cell.colspan > 1 for cell in rows[start])
    if (len(heights) > 1 and not grouped and max(heights) > 2) or not _is_header(
        rows[start], rows[start + 1 :], grid, page
    ):
        return 0
    depth = start + 1
    while depth < grid.rows:
        reach = max([cell.row + cell.rowspan for row in rows[:depth] for cell in row])
        if reach == depth and not _subdivides(rows[depth - 1], rows[depth]):
            break
        if _has_figures(rows[depth]):
            return depth if reach == depth else 0
        depth += 1
    return depth


def _has_figures(row: list[TextCell]) -> bool:
    filled = [cell for cell in row if cell.lines and cell.column]
    figures = [cell.text for cell in filled if is_amount(cell.text)]
    return any(len(text) > SHORT_FIGURE for text in figures) or 2 * len(figures) > len(filled)


def _subdivides(above: list[TextCell], row: list[TextCell]) -> bool:
    starts = {cell.column for cell in row if cell.lines}
    return not _has_figures(row) and any(
        cell.column and cell.lines and cell.column + 1 in starts
        for cell in above
        if cell.colspan > 1
    )


def _is_header(row: list[TextCell], body: list[list[TextCell]], grid: Grid, page: Page) -> bool:
    filled = [cell for cell in row if cell.lines]
    if not filled or row[0].text.endswith((":", "：")):
        return False
    below = [cell for cells in body[:SAMPLE_ROWS] for cell in cells[1:] if cell.lines]
    last = filled[-1]
    if last.text.isdigit() and len(last.text) < SHORT_FIGURE and len(filled[0].text) > LONGEST_NAME:
        return False  # the fields of a form
    if last.lines[0].style.bold and not all(cell.lines[0].style.bold for cell in below):
        return True
    if _is_shaded(last, page) and not all(_is_shaded(cell, page) for cell in below[-1:]):
        return not _has_figures(row)
    if _has_figures(row):
        return counts_up([cell.text for cell in filled[1:]]) and not row[0].text.isdigit()
    if len(row) == 2 and last.text.endswith("。"):
        return False  # a key and its value
    if body and body[0] and is_number(row[0].text) and is_number(body[0][0].text):
        return False  # the first of a run of times, dates or numbers
    if len(row) > 2 or any(map(_has_figures, body[: SAMPLE_ROWS - 1])):
        return len(filled) > 1 or len(row) < 3
    return all(
        cell.lines[0].x1 - cell.lines[0].x0 < SHORT_HEADING * cell.lines[0].style.size
        and len(cell.lines) == 1
        and not any(map(str.isdigit, cell.text))
        for cell in filled
    ) and (not _is_shaded(row[0], page) or _is_shaded(last, page))


def _is_shaded(cell: TextCell, page: Page) -> bool:
    return bool(cell.lines) and any(
        fill.color != PAPER
        and fill.top < cell.lines[0].baseline < fill.bottom < fill.top + page.height / 2
        and fill.x0 < cell.lines[0].x0 + 1 < fill.x1
        for fill in page.fills
    )
