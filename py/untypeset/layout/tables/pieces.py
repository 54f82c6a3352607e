"""Lines -> pieces: stretches of text that surely lie within one cell, gathered in text rows."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from operator import attrgetter

from untypeset.geometry import by_x
from untypeset.layout.lines import make_line
from untypeset.layout.tables.edges import Edge
from untypeset.layout.tables.ruled import cut_line
from untypeset.layout.tables.values import CURRENCIES, is_number, is_value
from untypeset.layout.text import LETTER_WIDTH
from untypeset.page import Line, Page, Run
from untypeset.scripts import is_unspaced

# All in ems.
CELL_GAP = 0.55  # wider than a space, so perhaps between cells
MONO_CELL_GAP = 0.8
NUMBER_GAP = 0.2  # two numbers are two cells even one space apart
SPREAD = 2.1  # a Chinese name of two characters is spread to the width of three or four
SAME_ROW = 0.35
SPACE = 0.14
MARK = 0.8  # smaller type in a line is the mark of a note
FOOT = 1.5  # ems that the foot of a slanted heading takes
DOT_WIDTH = 0.28  # ems
AFTER_BULLET = 2.5  # ems; only a figure may stand further from its sign
AFTER_OPERATOR = 1.5  # ems

BULLETS = "•◦▪■●○◆►▶➢➣➤❖‣·"
CHECKBOXES = "□☐☑☒√"

_may_have_leader = re.compile(r"[.·_-]{4}|……").search
_is_leader = re.compile(r"[.·…_]{4,}|…{2,}|-{5,}").fullmatch
_LEADER_END = re.compile(r"(?<=[^.…])[.…]{4,}$")
_LEADER_START = re.compile(r"[.…]{4,}")
_is_thousands = re.compile(r"[-−–(]?\d{1,3} \d{3}(?:[.,]\d{1,2})?\)?").fullmatch
_LEADS = frozenset([*CURRENCIES, *BULLETS, *"±=<>(", "US$", "HK$", "RMB", "R$", "C$", "A$"])
_TRAILS = frozenset(["%", ")", ")%", "%)", "±", "=", "*", "**", "***"])


@dataclass(slots=True, eq=False)
class Piece:
    line: Line
    text: str
    x0: float
    top: float
    x1: float
    bottom: float
    middle: float  # in height
    size: float
    order: int  # in drawing
    numeric: bool  # a number, or a mark that stands for one
    tagged_row: int = 0  # the key of its row in the structure tree
    first: int = 0  # the columns that it covers
    last: int = 0
    uncapitalised: bool = False  # unlike the entries of its column, so it is the rest of one


TextRow = list[Piece]  # on one baseline, from the left

_by_bottom = attrgetter("bottom")


@dataclass(slots=True)
class TagPlace:
    """The keys of the innermost elements around a run in the structure tree, or 0."""

    table: int
    row: int
    cell: tuple[int, int]  # of data, of a header


class Cutter:
    """Cuts the lines of one page into pieces, each line once."""

    def __init__(self, page: Page, lines: list[Line], walls: list[Edge]) -> None:
        self._tags = page.tags
        self._walls = [wall for wall in walls if wall.drawn]
        self._wall_xs = [wall.at for wall in self._walls]
        self._pieces: dict[int, list[Piece]] = {}
        self._places: dict[int, TagPlace] = {}
        self.order = {id(line): index for index, line in enumerate(lines)}

    def rows(self, lines: Iterable[Line]) -> list[TextRow]:
        return [row for level in levels(lines) if (row := self.row(level))]

    def row(self, lines: list[Line]) -> TextRow:
        pieces: list[Piece] = []
        for line in lines:
            pieces += self._pieces.get(id(line)) or self._cut(line)
        if len(pieces) < 2:
            return pieces
        pieces.sort(key=by_x)
        return _attach_signs(pieces)

    def place(self, run: Run) -> TagPlace:
        place = self._places.get(run.mcid)
        if not place:
            tag = self._tags.get(run.mcid)
            keys = {role: key + 1 for role, key in tag.path} if tag else {}
            cell = keys.get("TD", 0), keys.get("TH", 0)
            place = self._places[run.mcid] = TagPlace(keys.get("Table", 0), keys.get("TR", 0), cell)
        return place

    def _cut(self, line: Line) -> list[Piece]:
        parts = self._split_at_walls(line) if self._walls else self._split(line)
        order = self.order[id(line)]
        pieces = self._pieces[id(line)] = [
            make_piece(part, order, self.place(part.runs[0]).row if self._tags else 0)
            for part in parts
        ]
        return pieces

    def _split_at_walls(self, line: Line) -> list[Line]:
        xs, y = self._wall_xs, line.baseline - 1
        near = self._walls[bisect_left(xs, line.x0) : bisect_right(xs, line.x1)]
        walls = [wall.at for wall in near if wall.start < y < wall.end]
        wholes = cut_line(line, walls) if walls else [line]
        return [part for whole in wholes for part in self._split(whole)]

    def _split(self, line: Line) -> list[Line]:
        runs = _without_leaders(line.runs)
        if not runs:
            return []
        parts = []
        start, before = 0, runs[0]
        for index in range(1, len(runs)):
            run = runs[index]
            if _may_part(before, run) or (
                run.mcid != before.mcid and self.place(before).cell != self.place(run).cell
            ):
                parts.append(make_line(runs[start:index]))
                start = index
            before = run
        parts.append(line if not start and runs is line.runs else make_line(runs[start:]))
        return parts


def levels(lines: Iterable[Line]) -> list[list[Line]]:
    """The lines that stand at one height, from the top, each level from the left."""
    found: list[list[Line]] = []
    limit = float("-inf")
    for line in sorted(lines, key=_by_bottom):
        if line.bottom > limit:
            found.append([line])
            limit = line.bottom + SAME_ROW * line.style.size
        else:
            found[-1].append(line)
    for level in found:
        if len(level) > 1:
            level.sort(key=by_x)
    return found


def median_size(lines: list[Line]) -> float:
    return sorted([line.style.size for line in lines])[len(lines) // 2] or 1.0


def is_bold(row: TextRow) -> bool:
    return all(piece.line.style.bold for piece in row)


def make_piece(line: Line, order: int, tagged_row: int) -> Piece:
    text, size = rough_text(line), line.style.size or 1.0
    x0, top, x1, bottom = line.x0, line.top, line.x1, line.bottom
    if angle := line.runs[0].angle:  # a turned heading counts where its foot is
        top = bottom - size
        if angle > 270:
            x1 = x0 + FOOT * size
    middle, numeric = (top + bottom) / 2, is_value(text) is not None
    return Piece(line, text, x0, top, x1, bottom, middle, size, order, numeric, tagged_row)


def join_pieces(a: Piece, b: Piece) -> Piece:
    return make_piece(make_line(a.line.runs + b.line.runs), a.order, a.tagged_row)


def rough_text(line: Line) -> str:
    """Quicker than reading it, and without its footnote marks."""
    runs = line.runs
    if len(runs) == 1:
        return runs[0].text
    own = line.style
    space = SPACE * own.size
    parts, end = [runs[0].text], runs[0].x1
    for run in runs[1:]:
        if run.style is own or run.style.size > MARK * own.size:
            if run.x0 - end > space:
                parts.append(" ")
            parts.append(run.text)
        end = run.x1
    return "".join(parts)


def _without_leaders(runs: list[Run]) -> list[Run]:
    """The same list if there are none."""
    if not _may_have_leader("".join([run.text for run in runs])):
        return runs
    dots = [run.text[-1] in ".·…" and not run.text.strip(".·…") for run in runs]
    spaced_out = sum(dots) > 3
    kept = []
    changed = False
    for run, dot in zip(runs, dots, strict=True):
        text = run.text
        if (dot and spaced_out) or (len(text) > 1 and _is_leader(text)):
            changed = True
        elif text[-1] in ".…" and (match := _LEADER_END.search(text)):
            end = max(run.x1 - len(match[0]) * DOT_WIDTH * run.style.size, run.x0 + 1)
            end = min(end, run.x0 + match.start() * run.style.size)
            kept.append(replace(run, text=text[: match.start()], x1=end))
            changed = True
        elif text[0] in ".…" and (match := _LEADER_START.match(text)):
            start = run.x1 - (len(text) - match.end()) * LETTER_WIDTH * run.style.size
            kept.append(replace(run, text=text[match.end() :], x0=max(run.x0, start)))
            changed = True
        else:
            kept.append(run)
    return kept if changed else runs


def _may_part(a: Run, b: Run) -> bool:
    style = a.style
    em = style.size if b.style is style else max(style.size, b.style.size)
    gap = (b.x0 - a.x1) / (em or 1.0)
    if gap > CELL_GAP and (gap > MONO_CELL_GAP or not style.mono):
        return True
    return (
        a.text[-1] in "0123456789%)"
        and gap >= NUMBER_GAP
        and b.text[0] in "0123456789$-−"
        and bool(is_number(a.text) and is_number(b.text))
        and not _is_thousands(f"{a.text} {b.text}")
    )


def _attach_signs(pieces: list[Piece]) -> TextRow:
    """Currency signs, bullets and the like stand apart from their text, but in its cell."""
    row = pieces[:1]
    for piece in pieces[1:]:
        before = row[-1]
        gap = (piece.x0 - before.x1) / piece.size
        if (
            (
                before.text in _LEADS
                and (piece.numeric or gap < AFTER_BULLET)
                and piece.text not in _LEADS
            )
            or (before.text[-1] in "±=" and gap < AFTER_OPERATOR)
            or (piece.text in _TRAILS and before.numeric and gap < 1)
            or (
                before.text[0] in CHECKBOXES and piece.text[0] in CHECKBOXES and len(piece.text) > 1
            )
            or (gap < SPREAD and _is_spread(before) and _is_spread(piece))
        ):
            row[-1] = join_pieces(before, piece)
        else:
            row.append(piece)
    return row


def _is_spread(piece: Piece) -> bool:
    runs = piece.line.runs
    return bool(is_unspaced(piece.text)) and len(runs[0].text) == 1 == len(runs[-1].text)
