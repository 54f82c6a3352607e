"""Lines -> pieces: stretches of text that surely lie within one cell, gathered in text rows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from operator import attrgetter

from untypeset.geometry import by_x
from untypeset.layout.lines import make_line
from untypeset.layout.tables.edges import Edge, between
from untypeset.layout.tables.ruled import cut_line
from untypeset.layout.tables.values import CURRENCIES, is_blank_mark, is_number
from untypeset.page import Line, Page, Run
from untypeset.scripts import is_unspaced

# All in ems.
CELL_GAP = 0.55  # wider than a space, so perhaps between cells
MONO_CELL_GAP = 0.8
NUMBER_GAP = 0.2  # two numbers are two cells even one space apart
SPREAD = 2.1  # a Chinese name of two characters is spread to the width of three or four
SAME_ROW = 0.35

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
    order: int  # in drawing
    numeric: bool  # a number, or a mark that stands for one
    tagged_row: int = 0  # the key of its row in the structure tree
    first: int = 0  # the columns that it covers
    last: int = 0
    uncapitalised: bool = False  # unlike the entries of its column, so it is the rest of one

    @property
    def size(self) -> float:
        return self.line.style.size or 1.0

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


TextRow = list[Piece]  # on one baseline, from the left

_by_bottom = attrgetter("bottom")


class Cutter:
    """Cuts the lines of one page into pieces, each line once."""

    def __init__(self, page: Page, lines: list[Line], walls: list[Edge]) -> None:
        self._tags = page.tags
        self._walls = walls
        self._pieces: dict[int, list[Piece]] = {}
        self.order = {id(line): index for index, line in enumerate(lines)}

    def rows(self, lines: Iterable[Line]) -> list[TextRow]:
        rows = [self.row(level) for level in levels(lines)]
        return [row for row in rows if row]

    def row(self, lines: list[Line]) -> TextRow:
        pieces = [piece for line in lines for piece in self._cut(line)]
        return _attach_signs(sorted(pieces, key=by_x))

    def tagged(self, run: Run, role: str) -> int:
        """The key of the innermost element of that role around the run, or 0."""
        if tag := self._tags.get(run.mcid):
            for element in reversed(tag.path):
                if element.role == role:
                    return element.key + 1
        return 0

    def _cut(self, line: Line) -> list[Piece]:
        pieces = self._pieces.get(id(line))
        if pieces is None:
            near = between(self._walls, line.x0, line.x1) if self._walls else []
            walls = [e.at for e in near if e.drawn and e.start < line.baseline - 1 < e.end]
            pieces = self._pieces[id(line)] = [
                make_piece(part, self.order[id(line)], self.tagged(part.runs[0], "TR"))
                for whole in (cut_line(line, walls) if walls else [line])
                for part in self._split(whole)
            ]
        return pieces

    def _split(self, line: Line) -> list[Line]:
        runs = without_leaders(line.runs)
        if runs is line.runs and len(runs) == 1:
            return [line]
        groups = [[run] for run in runs[:1]]
        for run in runs[1:]:
            before = groups[-1][-1]
            if _may_part(before, run) or (run.mcid != before.mcid and self._parts(before, run)):
                groups.append([run])
            else:
                groups[-1].append(run)
        if len(groups) == 1 and runs is line.runs:
            return [line]
        return [make_line(group) for group in groups]

    def _parts(self, a: Run, b: Run) -> bool:
        return any(self.tagged(a, role) != self.tagged(b, role) for role in ("TD", "TH"))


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


def make_piece(line: Line, order: int, tagged_row: int) -> Piece:
    text = rough_text(line)
    numeric = bool(is_number(text) or is_blank_mark(text))
    piece = Piece(line, text, line.x0, line.top, line.x1, line.bottom, order, numeric, tagged_row)
    if angle := line.runs[0].angle:  # a turned heading counts where its foot is
        piece.top = line.bottom - piece.size
        if angle > 270:
            piece.x1 = line.x0 + 1.5 * piece.size
    return piece


def rough_text(line: Line) -> str:
    """Quicker than reading it, and without its footnote marks."""
    runs = line.runs
    text, end, em = runs[0].text, runs[0].x1, line.style.size
    for run in runs[1:]:
        if run.style.size > 0.8 * em:
            text += " " + run.text if run.x0 - end > 0.14 * em else run.text
        end = run.x1
    return text


def without_leaders(runs: list[Run]) -> list[Run]:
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
            end = max(run.x1 - len(match[0]) * 0.28 * run.style.size, run.x0 + 1)
            end = min(end, run.x0 + match.start() * run.style.size)
            kept.append(replace(run, text=text[: match.start()], x1=end))
            changed = True
        elif text[0] in ".…" and (match := _LEADER_START.match(text)):
            start = run.x1 - (len(text) - match.end()) * 0.55 * run.style.size
            kept.append(replace(run, text=text[match.end() :], x0=max(run.x0, start)))
            changed = True
        else:
            kept.append(run)
    return kept if changed else runs


def _may_part(a: Run, b: Run) -> bool:
    gap = (b.x0 - a.x1) / (max(a.style.size, b.style.size) or 1.0)
    if gap < NUMBER_GAP:
        return False
    if gap > (MONO_CELL_GAP if a.style.mono else CELL_GAP):
        return True
    return (
        a.text[-1] in "0123456789%)"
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
            (before.text in _LEADS and (piece.numeric or gap < 2.5) and piece.text not in _LEADS)
            or (before.text[-1] in "±=" and gap < 1.5)
            or (piece.text in _TRAILS and before.numeric and gap < 1)
            or (
                before.text[0] in CHECKBOXES and piece.text[0] in CHECKBOXES and len(piece.text) > 1
            )
            or (gap < SPREAD and _is_spread(before) and _is_spread(piece))
        ):
            line = make_line(before.line.runs + piece.line.runs)
            row[-1] = make_piece(line, before.order, before.tagged_row)
        else:
            row.append(piece)
    return row


def _is_spread(piece: Piece) -> bool:
    runs = piece.line.runs
    return bool(is_unspaced(piece.text)) and len(runs[0].text) == 1 == len(runs[-1].text)
