"""What a grid holds, counted for the tests on it."""

from untypeset.layout.tables.grid import Grid, Slot
from untypeset.layout.tables.pieces import rough_text
from untypeset.layout.tables.values import is_amount, is_blank_mark


class Content:
    def __init__(self, grid: Grid) -> None:
        self.filled = grid.filled
        self.rows: list[list[Slot]] = [[] for _ in range(grid.rows)]
        self.columns: list[list[str]] = [[] for _ in range(grid.columns)]
        self.numbers = self.values = 0
        for slot in sorted(self.filled, key=lambda slot: (slot.row, slot.column)):
            text = rough_text(slot.lines[0])
            self.rows[slot.row].append(slot)
            self.columns[slot.column].append(text)
            if slot.column and slot.row >= (grid.header_rows or 0):
                self.values += 1
                self.numbers += is_amount(text) or bool(is_blank_mark(text))
        self.records = sum([len(row) > 1 for row in self.rows])
        self.density = sum([s.rowspan * s.colspan for s in self.filled]) / (
            grid.rows * grid.columns
        )
        self.numeric = self.numbers >= max(2, 0.4 * self.values)
        self.body = [slot for slot in self.filled if slot.row >= (grid.header_rows or 0)]
        self.lines = [line for slot in self.filled for line in slot.lines]
