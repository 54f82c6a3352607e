"""Turn the tables of the pages into blocks."""

from untypeset.document import Cell, Table
from untypeset.layout.tables.grid import TableRegion
from untypeset.structure.flow import Context, Flow


def finish_tables(flow: Flow, context: Context) -> Flow:
    return [_block(item, context) if isinstance(item, TableRegion) else item for item in flow]


def _block(region: TableRegion, context: Context) -> Table:
    cells = [
        Cell(c.row, c.column, context.spans(c.lines), c.rowspan, c.colspan) for c in region.cells
    ]
    header = max([cell.rowspan for cell in cells if cell.row == 0])
    rows, columns = len(region.ys) - 1, len(region.xs) - 1
    return Table(cells, rows, columns, header, places=[context.place(region)])
