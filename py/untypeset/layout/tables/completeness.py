"""Where a drawn grid is not the table's: it frames the caption too, or leaves rules out."""

from bisect import bisect_right
from collections import Counter
from itertools import pairwise

from untypeset.captions import caption_kind, is_source_line
from untypeset.layout.tables.grid import Grid, Slot
from untypeset.layout.tables.pieces import levels, rough_text
from untypeset.layout.tables.values import CURRENCIES, is_number, number_wraps
from untypeset.page import Line

HEADING = 1.35  # times the size of the text
COMMON = 0.4  # of the rows or columns: more than the odd cell with two entries
FEW_BANDS = 4  # two levels of header, the body and a total
APART = 1.5  # ems; more than justification stretches a space
FRESH_LINES = 0.3  # of the later lines of the cells start afresh, where rules are left out
PADDING = 1.5  # ems, on both sides of a cell together
ROW_GAP = 0.45  # ems; the lines of one cell stand closer


def peel_captions(grid: Grid, em: float) -> None:
    """Leave out a heading or caption at the top, and notes at the bottom."""
    rows = [True] * grid.rows
    top = [slot for slot in grid.filled if slot.row == 0]
    if 0 < len(top) < 3 < grid.columns and all(s.lines[0].style.size > HEADING * em for s in top):
        rows[0] = any(slot.rowspan > 1 for slot in top)
    for slot in grid.slots:
        if slot.colspan == grid.columns and slot.lines:
            texts = [rough_text(level[0]) for level in levels(slot.lines)]
            if slot.row == 0 and caption_kind(texts[0]):
                rows[: slot.rowspan] = [False] * slot.rowspan
            elif slot.row + slot.rowspan == grid.rows and any(map(is_source_line, texts)):
                rows[slot.row :] = [False] * slot.rowspan
    if not all(rows):
        grid.keep(rows, [True] * grid.columns)


def hides_cells(grid: Grid, order: dict[int, int]) -> bool:
    """Whether its boxes hold several rows or columns each."""
    crowded = [(slot, levels(slot.lines)) for slot in grid.slots if len(slot.lines) > 1]

    abreast = sum([len(row) > 1 and _holds_cells(row) for _, rows in crowded for row in rows])
    return (
        abreast >= max(2, COMMON * grid.rows)
        or (grid.rows <= FEW_BANDS and _returns(crowded, order) > max(1, grid.rows - 1))
        or _hides_rows(grid, crowded)
    )


def _hides_rows(grid: Grid, crowded: list[tuple[Slot, list[list[Line]]]]) -> bool:
    """Whether entries often start afresh at one height in several boxes."""
    starts: Counter[tuple[int, int]] = Counter()
    extra_lines: Counter[int] = Counter()
    for slot, rows in crowded:
        extra_lines[slot.row] = max(extra_lines[slot.row], len(rows) - 1)
        width = grid.xs[slot.column + slot.colspan] - grid.xs[slot.column]
        for above, below in pairwise(rows):
            if _starts_afresh(above, below, width):
                starts[slot.row, round(2 * below[0].baseline / (below[0].style.size or 1.0))] += 1
    hidden = sum(
        [
            count >= max(2, COMMON * grid.columns)
            for (row, _), count in starts.items()
            if row or grid.rows == 1
        ]
    )
    return hidden >= max(1, 0.5 * grid.rows, FRESH_LINES * sum(extra_lines.values()))


def _holds_cells(row: list[Line]) -> bool:
    texts = [text for line in row if len(text := rough_text(line)) > 1 or text.isdigit()]
    return len(texts) > 1 and any(map(is_number, texts[1:]))


def _starts_afresh(above: list[Line], below: list[Line], width: float) -> bool:
    head, tail = rough_text(above[-1]), rough_text(below[0])
    if is_number(head) and is_number(tail):
        return not number_wraps(head, tail) and (tail[0] not in "([" or head[0] in "([")
    word = below[0].runs[0]
    room = width - (above[-1].x1 - above[0].x0) - PADDING * word.style.size
    return room > (word.x1 - word.x0 if word.text.isascii() else word.style.size)


def split_slots(grid: Grid, faint: bool) -> None:
    """Part entries that share a box only because a piece of rule is left out, or `faint`."""
    slots = []
    for slot in grid.slots:
        if len(slot.lines) < 2 or slot.rowspan == 1 == slot.colspan:
            slots.append(slot)
        else:
            slots += [
                cell for row in _split_tall(slot, grid, faint) for cell in _split_wide(row, grid)
            ]
    grid.slots = slots


def _split_tall(slot: Slot, grid: Grid, faint: bool) -> list[Slot]:
    rows: dict[int, list[Line]] = {}
    end = slot.row + slot.rowspan
    for line in sorted(slot.lines, key=lambda line: line.top):
        row = bisect_right(grid.ys, (line.top + line.bottom) / 2, slot.row + 1, end) - 1
        rows.setdefault(row, []).append(line)
    if len(rows) < max(2, slot.rowspan - 1):
        return [slot]
    for above, below in pairwise(rows.values()):
        head, tail = rough_text(above[-1]), rough_text(below[0])
        figures = is_number(head) and is_number(tail) and not number_wraps(head, tail)
        apart = below[0].top - above[-1].bottom > ROW_GAP * above[-1].style.size
        if not (figures or (faint and apart and len(tail) > 1 and not tail[0].islower())):
            return [slot]
    return [
        Slot(row, slot.column, 1, slot.colspan, rows.get(row, [])) for row in range(slot.row, end)
    ]


def _split_wide(slot: Slot, grid: Grid) -> list[Slot]:
    end = slot.column + slot.colspan
    lines = sorted(slot.lines, key=lambda line: line.x0)
    parts = [Slot(slot.row, slot.column, slot.rowspan, slot.colspan, lines[:1])]
    for line in lines[1:]:
        last = parts[-1]
        before = max(last.lines, key=lambda other: other.x1)
        free = [i for i in range(last.column + 1, end) if before.x1 <= grid.xs[i] <= line.x0]
        if free and _are_entries(before, line):
            cut = free[len(free) // 2]
            last.colspan = cut - last.column
            parts.append(Slot(slot.row, cut, slot.rowspan, end - cut, [line]))
        elif line.x0 > before.x1 + APART * line.style.size:
            return [slot]  # blanks to fill in, not cells
        else:
            last.lines.append(line)
    return parts


def _are_entries(a: Line, b: Line) -> bool:
    left, right = rough_text(a), rough_text(b)
    if is_number(right):
        return left not in CURRENCIES
    return b.x0 - a.x1 > APART * a.style.size and min(len(left), len(right)) > 1


def _returns(crowded: list[tuple[Slot, list[list[Line]]]], order: dict[int, int]) -> int:
    """How often the drawing goes back to the first box of a row for a fresh entry."""
    drawn = sorted(
        (order[id(line)], slot.row, slot.column, line.runs[0].text[0].islower())
        for slot, _ in crowded
        for line in slot.lines
        if id(line) in order
    )
    return sum([a[1] == b[1] and b[2] == 0 < a[2] and not b[3] for a, b in pairwise(drawn)])
