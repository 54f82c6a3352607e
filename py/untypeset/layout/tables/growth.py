"""Find how far a table reaches, by adding the rows above and below that fit its columns."""

from bisect import bisect_left
from collections.abc import Iterator

from untypeset.captions import caption_kind, is_source_line
from untypeset.geometry import Box, enclose, x_overlap
from untypeset.layout.tables.columns import Extent
from untypeset.layout.tables.edges import between
from untypeset.layout.tables.pieces import Piece, TextRow, rough_text
from untypeset.layout.tables.sheet import PROSE_WIDTH, Sheet, is_prose
from untypeset.layout.tables.values import is_amount, is_marker, is_unit_line, is_year
from untypeset.page import Line

# In ems.
WIDEST_GAP = 2.6  # of white between two rows; a blank line and some padding
WRAP_GAP = 0.65  # of white between two lines of a cell
OVERHANG = 2.5  # a line that sticks out further belongs to the text around the table

MOST_LONE_ROWS = 14  # one cell may run on for this many lines


def grow(sheet: Sheet, lines: list[Line], frame: Box | None) -> list[Line]:
    """The given lines and those that continue them. `frame` is what their rules cover."""
    table = _Table(sheet, lines, frame)
    if len(table.columns) < 2:
        return lines
    table.extend(downwards=True)
    table.extend(downwards=False)
    box = enclose(table.lines)
    inside = [line for line in sheet.lines_at(box.top, box.bottom) if box.holds(line)]
    return lines if any(id(line) in sheet.taken for line in inside) else inside


def is_caption(line: Line) -> bool:
    return caption_kind(rough_text(line)) is not None


def _is_sentence(lines: list[Line], row: TextRow) -> bool:
    return len(lines) == 1 and is_prose(lines[0]) and not any(piece.numeric for piece in row)


class _Table:
    def __init__(self, sheet: Sheet, lines: list[Line], frame: Box | None) -> None:
        self._sheet = sheet
        self._frame = frame
        self.lines = list(lines)
        self._box = enclose([*lines, frame] if frame else lines)
        self._size = sorted([line.style.size for line in lines])[len(lines) // 2]
        self.columns: list[Extent] = []
        self._amounts = self._covered = 0
        if frame:
            for row in sorted(sheet.cutter.rows(lines), key=len, reverse=True)[:8]:
                self._cover(row)
        else:
            self.columns = [Extent(line.x0, line.x1) for line in lines]
            self._cover(sheet.cutter.row(lines))

    def extend(self, downwards: bool) -> None:
        text = enclose(self.lines)
        edge = text.bottom if downwards else text.top
        waiting: list[tuple[list[Line], TextRow, float]] = []
        closed = self._is_closed(edge, downwards)
        last = edge
        for lines in self._levels(edge, downwards):
            box = enclose(lines)
            gap = (box.top - edge if downwards else edge - box.bottom) / self._size
            row = self._sheet.cutter.row(lines)
            wide = downwards and not waiting and self._is_data(row) and self._is_numeric()
            if gap > WIDEST_GAP * (1.6 if wide else 1) or self._ends_at(lines, row, downwards):
                break
            edge = max(edge, box.bottom) if downwards else min(edge, box.top)
            if not row:
                waiting.append((lines, row, gap))
            elif len(row) > 1 and not _is_sentence(lines, row) and self._fits(row, downwards):
                titles = sum([not lone or not lone[0].text[0].islower() for _, lone, _ in waiting])
                if closed and (titles > 1 + downwards or gap > 0.75 * WIDEST_GAP):
                    break
                if self._starts_another(row, max([gap, *[g for _, _, g in waiting]]), downwards):
                    break
                for passed, _, _ in waiting:
                    self.lines += passed
                self._add(lines, row)
                waiting, closed = [], False
                last = edge
            elif len(waiting) < MOST_LONE_ROWS and self._may_stand_alone(row, bool(waiting)):
                waiting.append((lines, row, gap))
            else:
                break
        for lines, row, gap in waiting:
            if not self._hangs_on(row, gap, downwards) or self._is_closed(last, downwards):
                break
            self.lines += lines
            last = lines[0].bottom if downwards else lines[0].top

    def _is_closed(self, y: float, downwards: bool) -> bool:
        """Whether a rule runs along the table just beyond that height."""
        inside, beyond = 0.3 * self._size, 1.2 * self._size
        low, high = (y - inside, y + beyond) if downwards else (y - beyond, y + inside)
        box = self._box
        return any(
            min(edge.end, box.x1) - max(edge.start, box.x0) > 0.85 * box.width
            for edge in between(self._sheet.edges.across, low, high)
        )

    def _levels(self, edge: float, downwards: bool) -> Iterator[list[Line]]:
        sheet = self._sheet
        own = set(map(id, self.lines))
        start = bisect_left(sheet.heights, edge if downwards else edge + self._size)
        for index in range(start, len(sheet.strips)) if downwards else range(start - 1, -1, -1):
            x0, x1 = self._box.x0, self._box.x1
            lines = [
                line
                for strip in sheet.strips[index]
                if strip[0].x0 < x1 and strip[-1].x1 > x0
                for line in strip
                if id(line) not in own and (not self._frame or (line.x0 < x1 and line.x1 > x0))
            ]
            if lines:
                yield lines

    def _ends_at(self, lines: list[Line], row: TextRow, downwards: bool) -> bool:
        if any(
            id(line) in self._sheet.taken or id(line) in self._sheet.furniture for line in lines
        ):
            return True
        if not row:
            return False
        if is_caption(lines[0]) or is_source_line(row[0].text):
            return True
        larger = min([piece.size for piece in row]) > self._sheet.heading_ratio * self._size
        return larger and (downwards or len(row) == 1)

    def _starts_another(self, row: TextRow, white: float, downwards: bool) -> bool:
        """After some white, words below figures are the head of the next table."""
        if white < 1.1 or not self._is_numeric():
            return False
        if not downwards:
            return self._is_data(row) and self._has_head()
        values = [piece for piece in row if piece.x0 > self.columns[0].x1]
        return len(values) > 1 and not any(
            piece.numeric and not is_year(piece.text) for piece in values
        )

    def _is_numeric(self) -> bool:
        return self._amounts > 1 and 3 * self._amounts > self._covered

    def _is_data(self, row: TextRow) -> bool:
        return any(piece.numeric and is_amount(piece.text) for piece in row[1:])

    def _has_head(self) -> bool:
        top = min([line.bottom for line in self.lines])
        row = self._sheet.cutter.row([x for x in self.lines if x.bottom < top + 0.3 * self._size])
        return len(row) > 1 and not self._is_data(row) and self._is_numeric()

    def _touched(self, x0: float, x1: float) -> list[int]:
        return [i for i, column in enumerate(self.columns) if column.x0 < x1 and column.x1 > x0]

    def _fits(self, row: TextRow, downwards: bool) -> bool:
        touched = [self._touched(piece.x0, piece.x1) for piece in row]
        crossing = [columns for columns in touched if len(columns) > 1]
        if row[-1].x0 < self.columns[0].x1 or (
            len(row) == 2 and is_marker(row[0].text) and crossing
        ):
            return False
        if any(columns[0] == 0 for columns in crossing) and len(row) < 3:
            return len(self.columns) > 3 and row[-1].numeric and len(touched[-1]) == 1
        if len({columns[0] for columns in touched if columns}) < 2 and all(touched):
            return False
        reach = OVERHANG * self._size
        if self._frame and (row[0].x0 < self._box.x0 - reach or row[-1].x1 > self._box.x1 + reach):
            return False
        return 2 * len(crossing) <= len(row) or not any(columns[0] == 0 for columns in crossing)

    def _may_stand_alone(self, row: TextRow, follows_another: bool) -> bool:
        """The rest of a wrapped cell, a heading over columns, or the title of a section."""
        x0, x1 = row[0].x0, row[-1].x1
        reach = OVERHANG * self._size
        touched = self._touched(x0, x1)
        if len(row) > 1 and is_marker(row[0].text) and x0 < self._box.x0 - self._size:
            return False  # a numbered heading
        if len(touched) < 2:
            return x0 > self._box.x0 - 2 * reach
        if x0 < self._box.x0 - reach or x1 > self._box.x1 + reach:
            return False
        if follows_another and x1 - x0 > max(0.6 * self._box.width, 2 * PROSE_WIDTH * self._size):
            return False
        return touched[0] > 0 or (
            x1 - x0 < 0.6 * self._box.width and row[-1].text[-1] not in ".。:："
        )

    def _hangs_on(self, row: TextRow, gap: float, downwards: bool) -> bool:
        """Whether a lone line at the very top or bottom is still part of the table."""
        if not row:
            return True
        piece = row[0]
        touched = self._touched(piece.x0, row[-1].x1)
        if not downwards and piece.text[-1] in ":：":
            return False
        if len(touched) == 1 and (
            gap < -0.1
            or (
                not downwards
                and (gap < 0.3 * piece.line.style.bold + 0.1 or self._is_continued(piece))
            )
        ):
            return True
        if downwards:
            if len(touched) != 1:
                return False
            column = touched[0]
            flush = abs(self.columns[column].x0 - piece.x0) < OVERHANG * piece.size
            reach = 2 if flush and column and not self._is_numeric() else 1 + flush / 2
            wraps = gap < WRAP_GAP * reach and piece.size > 0.9 * self._size
            return (wraps and (column > 0 or piece.text[0].islower())) or (
                piece.numeric and gap < 1.2 and column > 0
            )
        return (
            gap < (1.6 if piece.line.style.bold else 1.0)
            and piece.x0 > self.columns[0].x1
            and not is_unit_line(piece.text)
            and (abs(piece.x0 + piece.x1 - self._box.x0 - self._box.x1) > 2 * self._size)
        )

    def _is_continued(self, piece: Piece) -> bool:
        """Whether the line right under it goes on in mid-sentence."""
        below = self._sheet.lines_at(piece.bottom, piece.bottom + piece.size)
        return any(
            x_overlap(line, piece) > 0
            and line.runs[0].text[0].islower()
            and line.style == piece.line.style
            for line in below
        )

    def _add(self, lines: list[Line], row: TextRow) -> None:
        self.lines += lines
        self._box = enclose([self._box, *lines])
        self._cover(row)

    def _cover(self, row: TextRow) -> None:
        self._amounts += sum([piece.numeric for piece in row[1:]])
        self._covered += len(row)
        columns = self.columns
        for piece in row:
            touched = self._touched(piece.x0, piece.x1)
            if not touched:
                columns.append(Extent(piece.x0, piece.x1))
                columns.sort()
            elif len(touched) == 1:
                x0, x1 = columns[touched[0]]
                columns[touched[0]] = Extent(min(x0, piece.x0), max(x1, piece.x1))
