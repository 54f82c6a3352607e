"""Find how far a table reaches, by adding the rows above and below that fit its columns."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from untypeset.captions import caption_kind, is_source_line
from untypeset.geometry import Box, enclose, x_overlap
from untypeset.layout.tables.columns import MOST_COLUMNS, Extent
from untypeset.layout.tables.edges import between
from untypeset.layout.tables.footprint import Footprint
from untypeset.layout.tables.pieces import (
    SAME_ROW,
    Piece,
    TextRow,
    is_bold,
    median_size,
    rough_text,
)
from untypeset.layout.tables.sheet import Sheet, is_prose
from untypeset.layout.tables.values import is_amount, is_year
from untypeset.page import Line

# In ems of white between two text rows.
WIDEST_GAP = 2.6  # a blank line and some padding
TOTAL_GAP = 5.2  # two blank lines or a padded empty row, as above a total or under a header
CLOSED_GAP = 2.0  # beyond a rule that seems to end the table
HEAD_GAP = 1.1  # above the header of another table
DOUBLE_RULE = 0.6  # its halves are closer
RULE_REACH = (0.3, 1.2)  # into the last row, and beyond it

CLOSING_RULE = 0.85  # of the table's width; a shorter rule stands over a total
MOST_LONE_ROWS = 14  # one cell may run on for this many lines
SAMPLE_ROWS = 8  # the fullest few show the columns well enough


@dataclass(slots=True)
class _Level:
    """The text at one height beside the table."""

    lines: list[Line]
    row: TextRow  # empty if it is only dots or dashes
    gap: float  # in ems, from the level before it

    def edge(self, downwards: bool) -> float:
        return self.lines[0].bottom if downwards else self.lines[0].top


def grow(sheet: Sheet, lines: list[Line], frame: Box | None) -> list[Line]:
    """The given lines and those that continue them. `frame` is what their rules cover."""
    if not lines or (not frame and len(lines) > MOST_COLUMNS):
        return lines
    text = enclose(lines)
    shape = _footprint(sheet, lines, text, frame)
    if not 2 <= len(shape.columns) <= MOST_COLUMNS:
        return lines
    table = _Table(sheet, lines, shape, framed=frame is not None)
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


def _is_head(row: TextRow) -> bool:
    return len(row) > 1 and not _is_data(row)


def _footprint(sheet: Sheet, lines: list[Line], text: Box, frame: Box | None) -> Footprint:
    """Without a frame, the lines are one row."""
    size = median_size(lines)
    if frame:
        shape = Footprint(min(text.x0, frame.x0), max(text.x1, frame.x1), size, [])
        rows = sorted(sheet.cutter.rows(lines), key=len, reverse=True)[:SAMPLE_ROWS]
    else:
        shape = Footprint(text.x0, text.x1, size, [Extent(line.x0, line.x1) for line in lines])
        rows = [sheet.cutter.row(lines)]
    for row in rows:
        shape.cover(row)
    return shape


class _Table:
    def __init__(self, sheet: Sheet, lines: list[Line], shape: Footprint, framed: bool) -> None:
        self._sheet, self._shape, self._framed = sheet, shape, framed
        self._size = shape.size
        self.lines = list(lines)

    def extend(self, edge: float, downwards: bool) -> None:
        """From that height on. Lone lines wait until a row beyond them fits."""
        shape = self._shape
        closed = self._is_closed(edge, downwards)
        waiting: list[_Level] = []
        parted = False  # by much white or a numbered title, as only the sections of a statement are
        for level in self._levels(edge, downwards):
            row = level.row
            if self._ends_at(level, downwards):
                break
            parted = parted or level.gap > WIDEST_GAP
            if self._is_row(level):
                if (
                    (closed and self._is_beyond(level, waiting, edge, downwards))
                    or (parted and not self._may_stand_off(row, downwards))
                    or self._starts_another(level, waiting, downwards)
                ):
                    break
                self._add(level, waiting)
                waiting, closed, parted = [], False, False
                edge = level.edge(downwards)
                continue
            parted = parted or shape.is_numbered_title(row)
            if (parted and not shape.numeric) or (row and not self._may_wait(row, waiting)):
                break
            waiting.append(level)
        for level in waiting:
            if not self._belongs(level, downwards) or self._is_closed(edge, downwards):
                break
            self.lines += level.lines
            edge = level.edge(downwards)

    def _is_row(self, level: _Level) -> bool:
        row = level.row
        if len(row) < 2 or _is_sentence(level.lines, row):
            return False
        return self._shape.fits(row) and not (self._framed and self._shape.sticks_out(row))

    def _may_wait(self, row: TextRow, waiting: list[_Level]) -> bool:
        others = [level.row for level in waiting]
        return len(others) < MOST_LONE_ROWS and self._shape.may_stand_alone(row, others)

    def _belongs(self, level: _Level, downwards: bool) -> bool:
        """For a lone line that no row follows."""
        if not level.row:
            return True
        if downwards:
            return self._shape.trails(level.row, level.gap)
        return self._shape.leads(level.row, level.gap, self._is_continued(level.row[0]))

    def _add(self, level: _Level, waiting: list[_Level]) -> None:
        for passed in (*waiting, level):
            self.lines += passed.lines
        shape = self._shape
        shape.x0 = min(shape.x0, level.lines[0].x0)
        shape.x1 = max(shape.x1, *[line.x1 for line in level.lines])
        shape.cover(level.row)

    def _may_stand_off(self, row: TextRow, downwards: bool) -> bool:
        """In a statement, the header, a total or a section may stand apart from the body."""
        shape = self._shape
        if not shape.numeric:
            return False
        if downwards:
            return _is_data(row)
        heads = shape.is_past_labels(row) or len(row) >= len(shape.columns) > 2
        return heads and not _is_data(row) and not _is_head(self._top_row())

    def _is_closed(self, y: float, downwards: bool) -> bool:
        """Whether a rule runs along the table just beyond that height."""
        inside, beyond = RULE_REACH[0] * self._size, RULE_REACH[1] * self._size
        low, high = (y - inside, y + beyond) if downwards else (y - beyond, y + inside)
        return bool(self._long_rules(low, high))

    def _is_beyond(self, level: _Level, waiting: list[_Level], edge: float, down: bool) -> bool:
        """Whether a row past a closing rule is far off, or has titles or a rule of its own."""
        titles = sum([not (x.row and x.row[0].text[0].islower()) for x in waiting])
        ys = self._long_rules(*sorted((edge, level.row[0].middle)))
        own_rule = level.gap > HEAD_GAP and bool(ys) and ys[-1] - ys[0] > DOUBLE_RULE * self._size
        return own_rule or titles > 1 + down or level.gap > CLOSED_GAP

    def _long_rules(self, top: float, bottom: float) -> list[float]:
        x0, x1 = self._shape.x0, self._shape.x1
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
            x0, x1 = self._shape.x0, self._shape.x1
            lines = [
                line
                for strip in sheet.strips[index]
                if strip[0].x0 < x1 and strip[-1].x1 > x0
                for line in strip
                if id(line) not in own and (not self._framed or (line.x0 < x1 and line.x1 > x0))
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

    def _ends_at(self, level: _Level, downwards: bool) -> bool:
        """At a caption, a note or a heading."""
        row = level.row
        if not row:
            return False
        if is_caption(level.lines[0]) or is_source_line(row[0].text):
            return True
        largest = self._sheet.heading_ratio * self._size
        larger = row[0].size > largest and all(piece.size > largest for piece in row)
        return larger and (downwards or len(row) == 1)

    def _starts_another(self, level: _Level, waiting: list[_Level], downwards: bool) -> bool:
        """After some white, words below figures, or bold ones below plain, head the next table."""
        if level.gap < HEAD_GAP and not [x for x in waiting if x.gap >= HEAD_GAP]:
            return False
        row, shape = level.row, self._shape
        if not downwards:
            top = self._top_row()
            if is_bold(top) and len(top) == len(shape.columns) and _is_head(top):
                return _is_data(row) or not (shape.is_past_labels(row) or is_bold(row))
            return shape.numeric and _is_data(row) and _is_head(top)
        if not shape.numeric:
            return is_bold(row) and not self._framed and not self.lines[-1].style.bold
        values = [piece for piece in row if piece.x0 > shape.columns[0].x1]
        return len(values) > 1 and not any(p.numeric and not is_year(p.text) for p in values)

    def _top_row(self) -> TextRow:
        top = min([line.bottom for line in self.lines]) + SAME_ROW * self._size
        return self._sheet.cutter.row([line for line in self.lines if line.bottom < top])

    def _is_continued(self, piece: Piece) -> bool:
        """Whether the line right under it goes on in mid-sentence."""
        below = self._sheet.lines_at(piece.bottom, piece.bottom + piece.size)
        return any(
            x_overlap(line, piece) > 0
            and line.runs[0].text[0].islower()
            and line.style == piece.line.style
            for line in below
        )
