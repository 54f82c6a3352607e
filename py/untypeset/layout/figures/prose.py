"""Sort the text round a figure into paragraphs, captions and loose lines, which may be labels."""

import re
from collections import Counter
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from untypeset.captions import is_source_line, read_label
from untypeset.geometry import Box, enclose
from untypeset.layout.figures.nearby import Index
from untypeset.page import Line
from untypeset.scripts import UNSPACED, ends_sentence

# All in ems.
PROSE_WIDTH = 9.0  # the narrowest columns
LONG_LINE = 20.0  # labels are shorter than this
CLOSE_PITCH = 1.65  # up to this, a line may be the next of the same paragraph
WIDEST_PITCH = 2.6  # double spacing
SMALL_PRINT = 0.86  # legends are set below this size, paragraphs rarely
USUAL_SIZE = 10.0  # in points, for a page with no prose

Role = Literal["prose", "heading", "caption", "table-caption", "source", "panel"]

_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\W\d_]{{2,}}")
_PANEL = re.compile(r"[(（]?[a-h][)）]\s*\S.{5}")
_SECTION = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})+\.?\s|[一二三四五六七八九十]+、)\s*[^\W\d]")
_by_top = attrgetter("top")
_by_x = attrgetter("x0")


@dataclass(slots=True, eq=False)
class Text:
    """Lines that belong together, and are no label."""

    x0: float
    top: float
    x1: float
    bottom: float
    lines: list[Line]
    role: Role

    @property
    def size(self) -> float:
        return self.lines[0].style.size


def make_text(lines: list[Line], role: Role) -> Text:
    return Text(*enclose(lines), lines, role)


def wording(line: Line, most_runs: int | None = None) -> str:
    """Roughly what the line says, for a fraction of the cost of reading it."""
    space, end = 0.12 * line.style.size, line.x1
    parts = []
    for run in line.runs[:most_runs]:
        parts.append(" " + run.text if run.x0 - end > space else run.text)
        end = run.x1
    return "".join(parts)


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def may_start_caption(line: Line) -> bool:
    label = read_label(wording(line, 4))
    return label is not None and label.kind != "table"


class Survey:
    """The text of one page. What is in no `Text` is loose."""

    def __init__(self, lines: list[Line], page_height: float) -> None:
        self.lines = Index(lines, page_height)
        self.texts: list[Text] = []
        self._bound: set[int] = set()
        upright = sorted([line for line in lines if line.upright], key=_by_top)
        self._wordings = {id(line): wording(line) for line in upright}
        self._wordy = {id(line) for line in upright if self._is_wordy(line)}
        widths: Counter[float] = Counter()
        for line in upright:
            if id(line) in self._wordy:
                widths[line.style.size] += int(line.x1 - line.x0)
        self.em = max(widths, key=widths.__getitem__, default=0.0) or USUAL_SIZE
        for read in (self._read_caption, self._read_paragraph):
            for line in upright:
                if self.is_loose(line) and (text := read(line)):
                    self._bind(text)
        margins = {round(text.x0 / self.em) for text in self.texts if text.role == "prose"}
        for line in upright:
            if self.is_loose(line) and self._is_heading(line, margins):
                self._bind(make_text([line], "heading"))

    def is_loose(self, line: Line) -> bool:
        return id(line) not in self._bound

    def release(self, text: Text) -> None:
        """The text turns out to be inside a drawing."""
        self._bound.difference_update(map(id, text.lines))
        self.texts.remove(text)

    def is_prominent(self, line: Line) -> bool:
        """Whether it is set like a heading, and says more than a panel's letter or a number."""
        size = line.style.size / self.em
        return (size > 1.12 or (line.style.bold and size > 0.97)) and (
            line.upright and line.x1 - line.x0 > 2 * line.style.size
        ) and count_words(self._wordings[id(line)]) > 0

    def _bind(self, text: Text) -> None:
        self.texts.append(text)
        self._bound.update(map(id, text.lines))

    def _is_wordy(self, line: Line) -> bool:
        if line.x1 - line.x0 < PROSE_WIDTH * line.style.size:
            return False
        text = self._wordings[id(line)]
        return count_words(text) >= max(3, len(text) / 14)

    def _is_heading(self, line: Line, margins: set[int]) -> bool:
        if line.style.size < 0.95 * self.em:
            return False
        if _SECTION.match(self._wordings[id(line)]):
            return True
        return round(line.x0 / self.em) in margins and self.is_prominent(line)

    def _read_paragraph(self, first: Line) -> Text | None:
        if id(first) not in self._wordy:
            return None
        size = first.style.size
        lines = [first]
        while id(lines[-1]) in self._wordy and (row := self._row_below(lines[-1], WIDEST_PITCH)):
            last, line = lines[-1], row[0]
            far = line.baseline - last.baseline > CLOSE_PITCH * size
            if (
                abs(line.style.size - size) > 0.06 * size
                or abs(line.x0 - last.x0) > 3 * size
                or (far and id(line) not in self._wordy and line.x0 > last.x0 + 0.3 * size)
            ):
                break
            lines.append(line)
        text = make_text(lines, "prose")
        long = text.x1 - text.x0 > LONG_LINE * size
        closed = ends_sentence(self._wordings[id(lines[-1])])
        if size < SMALL_PRINT * self.em:
            return text if long and (closed or len(lines) > 2) else None
        if closed or len(lines) > 2 or (long and len(lines) > 1):
            return text
        return text if text.x1 - text.x0 > 1.5 * LONG_LINE * size else None

    def _read_caption(self, first: Line) -> Text | None:
        role = self._role_of(first)
        if role is None or self._continues_paragraph(first):
            return None
        rows = [self._first_row(first)]
        while row := self._next_row(rows, role):
            rows.append(row)
        return make_text([line for row in rows for line in row], role)

    def _role_of(self, line: Line) -> Role | None:
        text = self._wordings[id(line)]
        if label := read_label(text):
            if label.sure or (line.runs[0].style.bold and not line.runs[-1].style.bold):
                return "table-caption" if label.kind == "table" else "caption"
        elif is_source_line(text):
            return "source"
        elif _PANEL.match(text) and line.x1 - line.x0 > 5 * line.style.size:
            return "panel"
        return None

    def _continues_paragraph(self, line: Line) -> bool:
        """A sentence can wrap just before "Figure 3." """
        size = line.style.size
        above = Box(line.x0, line.top - 0.9 * size, line.x0 + 3 * size, line.top - 0.1 * size)
        return any(
            id(other) in self._wordy
            and other.style == line.runs[0].style
            and other.x1 > line.x1 - size
            and other.x1 - other.x0 > 0.8 * LONG_LINE * size
            and self.is_loose(other)
            and not ends_sentence(self._wordings[id(other)])
            for other in self.lines.touching(above)
        )

    def _first_row(self, first: Line) -> list[Line]:
        """A caption's number can stand well apart from its words."""
        size = first.style.size
        text = self._wordings[id(first)]
        label = read_label(text)
        reach = 4.0 if label and len(text) - label.end < 3 else 0.0
        below = self._row_below(first, CLOSE_PITCH)
        end = max([first.x1 + reach * size] + [line.x1 for line in below[:1]])
        beside = Box(first.x1, first.top + 0.3 * size, end, first.bottom - 0.3 * size)
        row = [first]
        for line in sorted(self.lines.touching(beside), key=_by_x):
            if line is not first and line.upright and self.is_loose(line):
                if line.x0 - row[-1].x1 > 4 * size or self._role_of(line) not in (None, "panel"):
                    break
                row.append(line)
        return row

    def _row_below(self, above: Line | Text, pitch: float) -> list[Line]:
        size = above.size if isinstance(above, Text) else above.style.size
        window = Box(above.x0, above.bottom, above.x1, above.bottom + (pitch - 1) * size)
        lines = [
            line
            for line in self.lines.touching(window)
            if line.upright and line.top > above.bottom - 0.4 * size and self.is_loose(line)
        ]
        top = min([line.top for line in lines], default=0.0)
        return sorted([line for line in lines if line.top < top + 0.6 * size], key=_by_x)

    def _next_row(self, rows: list[list[Line]], role: Role) -> list[Line]:
        """The row that carries on a caption or a note."""
        whole = make_text([line for row in (rows[0], rows[-1]) for line in row], role)
        last = max(rows[-1], key=lambda line: line.x1 - line.x0)
        row = self._row_below(whole, WIDEST_PITCH)
        if not row:
            return []
        line = max(row, key=lambda line: line.x1 - line.x0)
        size, pitch = last.style.size, line.baseline - last.baseline
        before, after = self._wordings[id(rows[-1][-1])], self._wordings[id(row[0])]
        if own := self._role_of(row[0]):
            translated = before.isascii() != after.isascii() and len(rows) <= 2
            if own == role == "caption" and translated:
                return row
            if own != "panel" or role == "panel":
                if pitch > CLOSE_PITCH * size or ends_sentence(before) or own == "source":
                    return []
                if own == role and (len(rows) == 1 or role == "panel"):
                    return []
        label = read_label(before)
        if len(rows) == 1 and label and len(before) - label.end < 3:
            return row if pitch < 2 * size and len(row) == 1 and count_words(after) else []
        if abs(line.style.size - size) > 0.12 * size or not count_words(after) + len(row) % 2:
            return []
        if len(rows) > 1 and pitch > last.baseline - rows[-2][0].baseline + 0.3 * size:
            return []
        start, end = row[0].x0, row[-1].x1
        centred = abs(start + end - rows[-1][0].x0 - rows[-1][-1].x1) < 1.5 * size
        shift = (start - whole.x0) / size
        if not (centred or -3 < shift < (8 if len(rows) == 1 else 0.5) or (
            abs(start - rows[-1][0].x0) < 0.5 * size or abs(end - whole.x1) < 0.3 * size
        )):
            return []
        lead = min(row[0].runs[0].x1 - start, 8 * size if after.isascii() else size)
        width = rows[-1][-1].x1 - rows[-1][0].x0
        room = max(whole.x1, end) - rows[-1][-1].x1
        full = room < lead + 2 * size or (centred and width > 0.7 * (end - start))
        alike = line.style.font == last.style.font or line.style == rows[-1][-1].runs[-1].style
        if pitch > CLOSE_PITCH * size:
            unfinished = not ends_sentence(before) or len(rows) > 1
            return row if full and alike and unfinished and len(row) == 1 and (
                width > 0.8 * LONG_LINE * size
            ) else []
        if full:
            return row if alike or after[0].islower() or width > LONG_LINE * size else []
        return row if size < 0.95 * self.em and line.style.size < 0.95 * self.em and (
            id(line) in self._wordy
        ) else []
