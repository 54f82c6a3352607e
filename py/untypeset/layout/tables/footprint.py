"""The columns of a table that is still growing, and which text would fit them."""

from untypeset.geometry import by_x
from untypeset.layout.tables.columns import MOST_COLUMNS, Extent
from untypeset.layout.tables.pieces import TextRow
from untypeset.layout.tables.sheet import PROSE_WIDTH
from untypeset.layout.tables.values import is_marker, is_unit_line

# In ems of white between two text rows.
GROUP_GAP = 1.0  # under a heading that spans columns
BOLD_GROUP_GAP = 1.6
WRAP_GAP = 0.65  # within a cell; twice as much between its paragraphs
TOUCHING = 0.1
BOLD_WRAP_GAP = 0.4  # between the lines of a heading

OVERHANG = 2.5  # ems; a line that sticks out further belongs to the text around the table
TITLE_WIDTH = 0.6  # of the table's; a longer line on its own is prose
NOTE_SIZE = 0.9  # of the table's type; notes are smaller
FIGURES = 1 / 3  # of the entries, in a table of figures


class Footprint:
    def __init__(self, x0: float, x1: float, size: float, columns: list[Extent]) -> None:
        self.x0, self.x1, self.size, self.columns = x0, x1, size, columns
        self._figures = self._entries = 0

    @property
    def numeric(self) -> bool:
        return self._figures > max(1, FIGURES * self._entries)

    def cover(self, row: TextRow) -> None:
        self._figures += sum([piece.numeric for piece in row[1:]])
        self._entries += len(row)
        columns = self.columns
        for piece in row:
            touched = self.touched(piece.x0, piece.x1)
            if not touched and len(columns) <= MOST_COLUMNS:
                columns.append(Extent(piece.x0, piece.x1))
                columns.sort(key=by_x)
            elif len(touched) == 1:
                column = columns[touched[0]]
                if piece.x0 < column.x0:
                    column.x0 = piece.x0
                if piece.x1 > column.x1:
                    column.x1 = piece.x1

    def touched(self, x0: float, x1: float) -> list[int]:
        return [i for i, column in enumerate(self.columns) if column.x0 < x1 and column.x1 > x0]

    def is_past_labels(self, row: TextRow) -> bool:
        return row[0].x0 > self.columns[0].x1

    def sticks_out(self, row: TextRow) -> bool:
        reach = OVERHANG * self.size
        return row[0].x0 < self.x0 - reach or row[-1].x1 > self.x1 + reach

    def fits(self, row: TextRow) -> bool:
        """Headings and figures may cross gutters; text that starts among the labels may not."""
        if row[-1].x0 < self.columns[0].x1:
            return False
        touched = [self.touched(piece.x0, piece.x1) for piece in row]
        crossing = [columns[0] for columns in touched if len(columns) > 1]
        if len(row) == 2 and crossing:
            if is_marker(row[0].text):
                return False
            if 0 in crossing:  # a long label, with one figure
                return len(self.columns) > 3 and row[-1].numeric and len(touched[-1]) == 1
        if all(touched) and touched[0][0] == touched[-1][0]:
            return False
        return 0 not in crossing or 2 * len(crossing) <= len(row)

    def is_numbered_title(self, row: TextRow) -> bool:
        return len(row) > 1 and row[0].x0 < self.x0 - self.size and bool(is_marker(row[0].text))

    def may_stand_alone(self, row: TextRow, others: list[TextRow]) -> bool:
        """The rest of a wrapped cell, a heading over columns, or the title of a section.
        `others` are the lone rows next to it."""
        x0, x1, last = row[0].x0, row[-1].x1, row[-1].text[-1]
        longest = TITLE_WIDTH * (self.x1 - self.x0)
        touched = self.touched(x0, x1)
        if touched == [0] and last in ".。":
            end = max([other[-1].x1 for other in [row, *others] if other])
            if end > max(self.x0 + longest, self.columns[0].x1 + OVERHANG * self.size):
                return False  # a paragraph that stops short of the figures
        if len(touched) < 2:
            return x0 > self.x0 - 2 * OVERHANG * self.size
        if self.sticks_out(row) or (others and x1 - x0 > max(longest, 2 * PROSE_WIDTH * self.size)):
            return False
        return touched[0] > 0 or (x1 - x0 < longest and last not in ".。:：")

    def trails(self, row: TextRow, gap: float) -> bool:
        """Whether a lone line under the last row is the end of a cell, or a total."""
        piece = row[0]
        touched = self.touched(piece.x0, row[-1].x1)
        if len(touched) != 1:
            return False
        column = touched[0]
        if gap < -TOUCHING or (piece.numeric and column and gap < 2 * WRAP_GAP):
            return True
        flush = abs(self.columns[column].x0 - piece.x0) < OVERHANG * piece.size
        reach = 2 if flush and column and not self.numeric else 1 + flush / 2
        wraps = gap < WRAP_GAP * reach and piece.size > NOTE_SIZE * self.size
        return wraps and (column > 0 or piece.text[0].islower())

    def leads(self, row: TextRow, gap: float, reads_on: bool) -> bool:
        """Whether a lone line over the first row is the start of a cell, or heads some columns."""
        piece = row[0]
        if piece.text[-1] in ":：" or is_unit_line(piece.text):
            return False
        bold = piece.line.style.bold
        wraps = reads_on or gap < (BOLD_WRAP_GAP if bold else TOUCHING)
        if wraps and len(self.touched(piece.x0, row[-1].x1)) == 1:
            return True
        is_title = abs(piece.x0 + piece.x1 - self.x0 - self.x1) <= 2 * self.size
        near = gap < (BOLD_GROUP_GAP if bold else GROUP_GAP)
        return near and self.is_past_labels(row) and not is_title
