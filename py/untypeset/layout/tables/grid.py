"""A table's grid while it is being worked out, and the float that it becomes."""

from dataclasses import dataclass, field
from itertools import accumulate
from operator import attrgetter

from untypeset.geometry import Box
from untypeset.layout.regions import Float, TextLine
from untypeset.page import Line

by_position = attrgetter("row", "column")


@dataclass(slots=True)
class Slot:
    """A rectangle of the grid, with the text that stands in it."""

    row: int
    column: int
    rowspan: int = 1
    colspan: int = 1
    lines: list[Line] = field(default_factory=list)


@dataclass(slots=True)
class Grid:
    xs: list[float]  # the borders of its columns
    ys: list[float]
    slots: list[Slot]  # they tile it
    ruled: bool = False  # its columns are drawn
    header_rows: int | None = None  # None until something shows it
    doubtful: bool = False

    @property
    def box(self) -> Box:
        return Box(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])

    @property
    def rows(self) -> int:
        return len(self.ys) - 1

    @property
    def columns(self) -> int:
        return len(self.xs) - 1

    @property
    def filled(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.lines]

    def fill_holes(self) -> None:
        """Add an empty slot wherever there is none."""
        columns = self.columns
        covered = [False] * (self.rows * columns)
        for slot in self.slots:
            start = slot.row * columns + slot.column
            if slot.rowspan == 1 == slot.colspan:
                covered[start] = True
                continue
            for at in range(start, start + slot.rowspan * columns, columns):
                covered[at : at + slot.colspan] = [True] * slot.colspan
        self.slots += [Slot(*divmod(at, columns)) for at, done in enumerate(covered) if not done]

    def keep(self, rows: list[bool], columns: list[bool]) -> None:
        """Drop the other rows and columns, with the slots that lie wholly in them."""
        row_at, column_at = [0, *accumulate(rows)], [0, *accumulate(columns)]
        for slot in self.slots:
            slot.rowspan = row_at[slot.row + slot.rowspan] - row_at[slot.row]
            slot.colspan = column_at[slot.column + slot.colspan] - column_at[slot.column]
            slot.row, slot.column = row_at[slot.row], column_at[slot.column]
        self.slots = [slot for slot in self.slots if slot.rowspan and slot.colspan]
        self.xs, self.ys = _kept_borders(self.xs, columns), _kept_borders(self.ys, rows)


def _kept_borders(borders: list[float], kept: list[bool]) -> list[float]:
    indices = [index for index, keep in enumerate(kept) if keep]
    return [borders[index] for index in indices] + [borders[indices[-1] + 1 if indices else 0]]


@dataclass(slots=True)
class TextCell:
    row: int
    column: int
    rowspan: int
    colspan: int
    lines: list[TextLine]

    @property
    def text(self) -> str:
        """Roughly joined, for tests on the wording."""
        return " ".join([line.text for line in self.lines])


@dataclass(slots=True)
class TableRegion(Float):
    """A table, or as much of it as stands in one column of one page."""

    xs: list[float]
    ys: list[float]
    cells: list[TextCell]  # in row order; they tile the grid
    ruled: bool
    header_rows: int
    doubtful: bool

    def text_lines(self) -> list[TextLine]:
        return [line for cell in self.cells for line in cell.lines]
