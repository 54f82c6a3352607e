"""What a grid holds, counted for the tests on it."""

from untypeset.layout.tables.grid import Grid, Slot, by_position
from untypeset.layout.tables.pieces import rough_text
from untypeset.layout.tables.values import is_value, is_year

FULL = 0.85  # of the cells
NUMERIC = 0.4  # of the entries beside the labels: a table of figures has some words too


class Content:
    def __init__(self, grid: Grid) -> None:
        self.filled = sorted(grid.filled, key=by_position)
        self.rows: list[list[Slot]] = [[] for _ in range(grid.rows)]
        self.columns: list[list[str]] = [[] for _ in range(grid.columns)]
        self.numbers = self.values = covered = 0
        depth = grid.header_rows or 0
        for slot in self.filled:
            text = rough_text(slot.lines[0])
            self.rows[slot.row].append(slot)
            self.columns[slot.column].append(text)
            covered += slot.rowspan * slot.colspan
            if slot.column and slot.row >= depth:
                self.values += 1
                self.numbers += bool(is_value(text)) and not is_year(text)
        self.records = sum([len(row) > 1 for row in self.rows])
        self.density = covered / (grid.rows * grid.columns)
        self.numeric = self.numbers >= max(2, NUMERIC * self.values)
        self.body = [slot for slot in self.filled if slot.row >= depth]
        self.lines = [line for slot in self.filled for line in slot.lines]
