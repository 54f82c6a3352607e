"""Find how far a table reaches, by adding the rows above and below that fit its columns."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from untypeset.captions import caption_kind, is_source_line
from untypeset.geometry import Box, by_x, enclose, x_overlap
from untypeset.layout.tables.columns import MOST_COLUMNS, Extent
from untypeset.layout.tables.edges import between
from untypeset.layout.tables.pieces import SAME_ROW, Piece, TextRow, rough_text
from untypeset.layout.tables.sheet import PROSE_WIDTH, Sheet, is_prose
from untypeset.layout.tables.values import is_amount, is_marker, is_unit_line, is_year
from untypeset.page import Line

# In ems of white between two text rows.
WIDEST_GAP = 2.6  # a blank line and some padding
TOTAL_GAP = 5.2  # two blank lines or a padded empty row, as above a total or under a header
CLOSED_GAP = 2.0  # beyond a rule that seems to end the table
HEAD_GAP = 1.1  # above the header of another table
GROUP_GAP = 1.0  # under a heading that spans columns; a bold one may stand further off
WRAP_GAP = 0.65  # within a cell; twice as much between its paragraphs
TOUCHING = 0.1
DOUBLE_RULE = 0.6  # its halves are closer
RULE_REACH = (0.3, 1.2)  # into the last row, and beyond it

OVERHANG = 2.5  # ems; a line that sticks out further belongs to the text around the table
TITLE_WIDTH = 0.6  # of the table's; a longer line on its own is prose
CLOSING_RULE = 0.85  # of the table's width; a shorter rule stands over a total
MOST_LONE_ROWS = 14  # one cell may run on for this many lines
SAMPLE_ROWS = 8  # the fullest few show the columns well enough


@dataclass(slots=True)
class _Level:
    """The text at one height beside the table."""

    lines: list[Line]
    row: TextRow  # empty if it is only dots or dashes
    gap: float  # in ems, from the level before it


def grow(sheet: Sheet, lines: list[Line], frame: Box | None) -> list[Line]:
    """The given lines and those that continue them. `frame` is what their rules cover."""
    if not lines or (not frame and len(lines) > MOST_COLUMNS):
        return lines
    text = enclose(lines)
    table = _Table(sheet, lines, text, frame)
    if not 2 <= len(table.columns) <= MOST_COLUMNS:
        return lines
    table.extend(text.bottom, downwards=True)
    table.extend(text.top, downwards=False)
    x0, top, x1, bottom = enclose(table.lines) if len(table.lines) > len(lines) else text
    inside = [line for line in sheet.lines_at(top, bottom) if x0 <= (line.x0 + line.x1) / 2 <= x1]
    return inside if sheet.taken.isdisjoint(map(id, inside)) else lines


def is_caption(line: Line) -> bool:
    return caption_kind(rough_text(line)) is not None


def _is_sentence(lines: list[Line], row: TextRow) -> bool:
    return len(lines) == 1 and is_prose(lines[0]) and not any(piece.numeric for piece in row)


def _is_data(row: TextRow) -> bool:
    return any(piece.numeric and is_amount(piece.text) for piece in row[1:])


def _is_bold(row: TextRow) -> bool:
    return all(piece.line.style.bold for piece in row)


class _Table:
    def __init__(self, sheet: Sheet, lines: list[Line], text: Box, frame: Box | None) -> None:
        self._sheet = sheet
        self._frame = frame
        self.lines = list(lines)
        self._x0 = min(text.x0, frame.x0) if frame else text.x0
        self._x1 = max(text.x1, frame.x1) if frame else text.x1
        self._size = sorted([line.style.size for line in lines])[len(lines) // 2] or 1.0
        self.columns: list[Extent] = []
        self._amounts = self._covered = 0
        if frame:
            for row in sorted(sheet.cutter.rows(lines), key=len, reverse=True)[:SAMPLE_ROWS]:
                self._cover(row)
        else:
            self.columns = [Extent(line.x0, line.x1) for line in lines]
            self._cover(sheet.cutter.row(lines))

    def extend(self, edge: float, downwards: bool) -> None:
        """From that height on. Lone lines wait until a row beyond them fits."""
        closed = self._is_closed(edge, downwards)
        waiting: list[_Level] = []
        parted = False  # by much white or a numbered title, as only the sections of a statement are
        for level in self._levels(edge, downwards):
            lines, row, gap = level.lines, level.row, level.gap
            if self._ends_at(lines, row, downwards):
                break
            parted = parted or gap > WIDEST_GAP
            if len(row) > 1 and not _is_sentence(lines, row) and self._fits(row):
                titles = sum([not (x.row and x.row[0].text[0].islower()) for x in waiting])
                if closed and (titles > 1 + downwards or self._stands_clear(level, edge)):
                    break
                if parted and not self._may_stand_off(row, downwards):
                    break
                if self._starts_another(row, max([x.gap for x in [*waiting, level]]), downwards):
                    break
                self.lines += [line for passed in waiting for line in passed.lines]
                self._add(lines, row)
                waiting, closed, parted = [], False, False
                edge = lines[0].bottom if downwards else lines[0].top
                continue
            parted = parted or self._is_numbered_title(row)
            if (parted and not self._is_numeric()) or (
                row and not (len(waiting) < MOST_LONE_ROWS and self._may_stand_alone(row, waiting))
            ):
                break
            waiting.append(level)
        belongs = self._trails if downwards else self._leads
        for level in waiting:
            if (level.row and not belongs(level.row, level.gap)) or self._is_closed(
                edge, downwards
            ):
                break
            self.lines += level.lines
            edge = level.lines[0].bottom if downwards else level.lines[0].top

    def _may_stand_off(self, row: TextRow, downwards: bool) -> bool:
        """In a statement, the header, a total or a section may stand apart from the body."""
        if not self._is_numeric():
            return False
        if downwards:
            return _is_data(row)
        heads = row[0].x0 > self.columns[0].x1 or len(row) >= len(self.columns) > 2
        return heads and not _is_data(row) and not self._has_head()

    def _is_closed(self, y: float, downwards: bool) -> bool:
        """Whether a rule runs along the table just beyond that height."""
        inside, beyond = RULE_REACH[0] * self._size, RULE_REACH[1] * self._size
        low, high = (y - inside, y + beyond) if downwards else (y - beyond, y + inside)
        return bool(self._long_rules(low, high))

    def _stands_clear(self, level: _Level, edge: float) -> bool:
        """Whether a row beyond a closing rule is far off, or has a rule of its own."""
        ys = self._long_rules(*sorted((edge, level.row[0].middle)))
        own_rule = level.gap > HEAD_GAP and bool(ys) and ys[-1] - ys[0] > DOUBLE_RULE * self._size
        return own_rule or level.gap > CLOSED_GAP

    def _long_rules(self, top: float, bottom: float) -> list[float]:
        x0, x1 = self._x0, self._x1
        return [
            rule.at
            for rule in between(self._sheet.edges.across, top, bottom)
            if min(rule.end, x1) - max(rule.start, x0) > CLOSING_RULE * (x1 - x0)
        ]

    def _levels(self, edge: float, downwards: bool) -> Iterator[_Level]:
        """Up to a wide white, another table, or the page's header or footer."""
        sheet = self._sheet
        own = set(map(id, self.lines))
        start = bisect_left(sheet.heights, edge if downwards else edge + self._size)
        for index in range(start, len(sheet.strips)) if downwards else range(start - 1, -1, -1):
            x0, x1 = self._x0, self._x1
            lines = [
                line
                for strip in sheet.strips[index]
                if strip[0].x0 < x1 and strip[-1].x1 > x0
                for line in strip
                if id(line) not in own and (not self._frame or (line.x0 < x1 and line.x1 > x0))
            ]
            if not lines:
                if abs(sheet.heights[index] - edge) > 2 * TOTAL_GAP * self._size:
                    return
                continue
            top, bottom = lines[0].top, lines[0].bottom
            for line in lines:
                if id(line) in sheet.taken or id(line) in sheet.furniture:
                    return
                if line.top < top:
                    top = line.top
                if line.bottom > bottom:
                    bottom = line.bottom
            gap = (top - edge if downwards else edge - bottom) / self._size
            if gap > TOTAL_GAP:
                return
            yield _Level(lines, sheet.cutter.row(lines), gap)
            edge = max(edge, bottom) if downwards else min(edge, top)

    def _ends_at(self, lines: list[Line], row: TextRow, downwards: bool) -> bool:
        """At a caption, a note or a heading."""
        if not row:
            return False
        if is_caption(lines[0]) or is_source_line(row[0].text):
            return True
        largest = self._sheet.heading_ratio * self._size
        larger = row[0].size > largest and all(piece.size > largest for piece in row)
        return larger and (downwards or len(row) == 1)

    def _starts_another(self, row: TextRow, white: float, downwards: bool) -> bool:
        """After some white, words below figures, or bold ones below plain, head the next table."""
        if white < HEAD_GAP:
            return False
        if not downwards:
            top = self._top_row()
            if _is_bold(top) and len(top) == len(self.columns) and not _is_data(top):
                return _is_data(row) or (row[0].x0 < self.columns[0].x1 and not _is_bold(row))
            return self._is_numeric() and _is_data(row) and self._has_head()
        if not self._is_numeric():
            return _is_bold(row) and not self._frame and not self.lines[-1].style.bold
        values = [piece for piece in row if piece.x0 > self.columns[0].x1]
        return len(values) > 1 and not any(
            piece.numeric and not is_year(piece.text) for piece in values
        )

    def _is_numeric(self) -> bool:
        return self._amounts > 1 and 3 * self._amounts > self._covered

    def _top_row(self) -> TextRow:
        top = min([line.bottom for line in self.lines]) + SAME_ROW * self._size
        return self._sheet.cutter.row([line for line in self.lines if line.bottom < top])

    def _has_head(self) -> bool:
        row = self._top_row()
        return len(row) > 1 and not _is_data(row)

    def _touched(self, x0: float, x1: float) -> list[int]:
        return [i for i, column in enumerate(self.columns) if column.x0 < x1 and column.x1 > x0]

    def _fits(self, row: TextRow) -> bool:
        """Headings and figures may cross gutters; text that starts among the labels may not."""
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
        if self._frame and (row[0].x0 < self._x0 - reach or row[-1].x1 > self._x1 + reach):
            return False
        return 2 * len(crossing) <= len(row) or not any(columns[0] == 0 for columns in crossing)

    def _is_numbered_title(self, row: TextRow) -> bool:
        return len(row) > 1 and row[0].x0 < self._x0 - self._size and bool(is_marker(row[0].text))

    def _may_stand_alone(self, row: TextRow, waiting: list[_Level]) -> bool:
        """The rest of a wrapped cell, a heading over columns, or the title of a section."""
        x0, x1 = row[0].x0, row[-1].x1
        reach = OVERHANG * self._size
        touched = self._touched(x0, x1)
        if touched == [0] and row[-1].text[-1] in ".。" and self._is_paragraph(row, waiting):
            return False  # a paragraph that stops short of the figures
        if len(touched) < 2:
            return x0 > self._x0 - 2 * reach
        if x0 < self._x0 - reach or x1 > self._x1 + reach:
            return False
        if waiting and x1 - x0 > max(
            TITLE_WIDTH * (self._x1 - self._x0), 2 * PROSE_WIDTH * self._size
        ):
            return False
        return touched[0] > 0 or (
            x1 - x0 < TITLE_WIDTH * (self._x1 - self._x0) and row[-1].text[-1] not in ".。:："
        )

    def _is_paragraph(self, row: TextRow, waiting: list[_Level]) -> bool:
        end = max([x[-1].x1 for x in [row, *[level.row for level in waiting]] if x])
        overhangs = end > self.columns[0].x1 + OVERHANG * self._size
        return overhangs and end - self._x0 > TITLE_WIDTH * (self._x1 - self._x0)

    def _trails(self, row: TextRow, gap: float) -> bool:
        """Whether a lone line under the last row is the end of a cell, or a total."""
        piece = row[0]
        touched = self._touched(piece.x0, row[-1].x1)
        if len(touched) != 1:
            return False
        column = touched[0]
        if gap < -TOUCHING or (piece.numeric and column and gap < 2 * WRAP_GAP):
            return True
        flush = abs(self.columns[column].x0 - piece.x0) < OVERHANG * piece.size
        reach = 2 if flush and column and not self._is_numeric() else 1 + flush / 2
        wraps = gap < WRAP_GAP * reach and piece.size > 0.9 * self._size  # notes are smaller
        return wraps and (column > 0 or piece.text[0].islower())

    def _leads(self, row: TextRow, gap: float) -> bool:
        """Whether a lone line over the first row is the start of a cell, or heads some columns."""
        piece = row[0]
        if piece.text[-1] in ":：" or is_unit_line(piece.text):
            return False
        bold = piece.line.style.bold
        if len(self._touched(piece.x0, row[-1].x1)) == 1 and (
            gap < TOUCHING * (4 if bold else 1) or self._is_continued(piece)
        ):
            return True
        is_title = abs(piece.x0 + piece.x1 - self._x0 - self._x1) <= 2 * self._size
        return (
            gap < GROUP_GAP * (1.6 if bold else 1)
            and piece.x0 > self.columns[0].x1
            and not is_title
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
        self._x0 = min(self._x0, lines[0].x0)
        self._x1 = max(self._x1, *[line.x1 for line in lines])
        self._cover(row)

    def _cover(self, row: TextRow) -> None:
        self._amounts += sum([piece.numeric for piece in row[1:]])
        self._covered += len(row)
        columns = self.columns
        for piece in row:
            touched = self._touched(piece.x0, piece.x1)
            if not touched and len(columns) <= MOST_COLUMNS:
                columns.append(Extent(piece.x0, piece.x1))
                columns.sort(key=by_x)
            elif len(touched) == 1:
                column = columns[touched[0]]
                if piece.x0 < column.x0:
                    column.x0 = piece.x0
                if piece.x1 > column.x1:
                    column.x1 = piece.x1
