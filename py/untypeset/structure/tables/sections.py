"""Several tables in one frame, as in a form or a filing."""

from bisect import bisect_left
from itertools import groupby, pairwise
from operator import attrgetter

from untypeset.document import Cell, Table, plain_text
from untypeset.scripts import ends_sentence

FEWEST_ROWS = 3  # a title, a header and an entry


def split_sections(table: Table) -> list[Table]:
    """Cut the table above each full-width row under which other columns begin.

    On one grid, nearly all of their cells would span slivers.
    """
    rows = {row: list(cells) for row, cells in groupby(table.cells, attrgetter("row"))}
    wide = {row for row, cells in rows.items() if cells[0].colspan == table.columns > 2}
    titles = sorted(
        row
        for row in wide
        if row and row + 1 not in wide and not ends_sentence(plain_text(rows[row][0].spans))
    )
    cuts = [0]
    above: set[int] = set()
    for start, end in pairwise([0, *titles, table.rows]):
        own = _borders(rows, start, min(end, start + FEWEST_ROWS))
        if end - start >= FEWEST_ROWS and above - own and own - above:
            cuts.append(start)
        above = _borders(rows, start, end) or above
    if len(cuts) == 1:
        return [table]
    return [_section(table, rows, start, end) for start, end in pairwise([*cuts, table.rows])]


def _borders(rows: dict[int, list[Cell]], start: int, end: int) -> set[int]:
    return {cell.column for row in range(start, end) for cell in rows.get(row, []) if cell.column}


def _section(table: Table, rows: dict[int, list[Cell]], start: int, end: int) -> Table:
    borders = [0, *sorted(_borders(rows, start, end)), table.columns]
    cells = []
    for cell in [cell for row in range(start, end) for cell in rows.get(row, [])]:
        first = bisect_left(borders, cell.column)
        last = bisect_left(borders, cell.column + cell.colspan)
        cells.append(Cell(cell.row - start, first, cell.spans, cell.rowspan, last - first))
    header = min(table.header_rows, end)
    if start:
        header = 1 + max([cell.rowspan for cell in rows.get(start + 1, [])], default=0)
    return Table(cells, end - start, len(borders) - 1, header, places=table.places)
