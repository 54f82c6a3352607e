"""The grid of a table that draws only some of its rules, or none."""

from itertools import pairwise
from math import inf
from operator import attrgetter

from untypeset.geometry import Box, enclose
from untypeset.layout.tables.columns import Extent, find_columns, join_cellmates, narrowed
from untypeset.layout.tables.edges import Edge, Edges
from untypeset.layout.tables.grid import Grid, Slot
from untypeset.layout.tables.header import header_length, header_slots
from untypeset.layout.tables.pieces import Piece, TextRow, join_pieces
from untypeset.layout.tables.rows import group_rows, rules_between
from untypeset.layout.tables.values import is_marker, is_one_number

TITLE_GAP = 2.5  # ems after its number
OFF_CENTRE = 1.2  # ems by which the white above and below a centred label may differ
WIDEST_LEADING = 1.7  # ems between the lines of one label

_first_column = attrgetter("first")


def infer_grid(rows: list[TextRow], frame: Box | None, edges: Edges, ordered: bool) -> Grid | None:
    """`frame` is what the table's rules cover."""
    if not rows:
        return None
    text = enclose([piece for row in rows for piece in row])
    box = enclose([text, frame]) if frame else text
    edges = edges.within(box.grown(1))
    rows = _with_numbered_titles(rows)
    columns = find_columns(rows, [edge for edge in edges.down if edge.drawn])
    if len(columns) < 2:
        return None
    rows = [join_cellmates(row) for row in rows]
    length = header_length(rows, columns, edges.across)
    slots = (
        header_slots(rows[:length], narrowed(columns, rows[length - 1 :]), edges) if length else []
    )
    depth = max([slot.row + slot.rowspan for slot in slots], default=0)
    groups, guessed = group_rows(rows[length:], columns, edges.across, ordered)
    body = [_row_slots(group, index) for index, group in enumerate(groups, depth)]
    _span_rows(body, groups, columns, edges.across)
    slots += [slot for row in body for slot in row.values()]

    xs = [box.x0, *[(a.x1 + b.x0) / 2 for a, b in pairwise(columns)], box.x1]
    bands = [rows[:length], *groups] if length else groups
    ys = [(a[-1][0].bottom + b[0][0].top) / 2 for a, b in pairwise(bands)]
    levels = [box.top + (ys[0] - box.top) * level / depth for level in range(1, depth)]
    grid = Grid(xs, [box.top, *levels, *ys, box.bottom], slots, header_rows=depth or None)
    grid.fill_holes()
    grid.doubtful = (
        guessed
        or _has_unheaded_column(slots, depth, len(columns))
        or any(_holds_two_figures(slot) for row in body for slot in row.values())
    )
    return grid


def _with_numbered_titles(rows: list[TextRow]) -> list[TextRow]:
    """The number of a section may hang to the left of all the labels, and is no column."""
    left = min([row[0].x0 for row in rows if len(row) > 2], default=-inf)
    return [
        [join_pieces(*row)] if len(row) == 2 and row[0].x1 < left and _is_title(*row) else row
        for row in rows
    ]


def _is_title(number: Piece, title: Piece) -> bool:
    near = title.x0 - number.x1 < TITLE_GAP * title.size
    return near and not title.numeric and bool(is_marker(number.text))


def _row_slots(group: list[TextRow], index: int) -> dict[int, Slot]:
    slots: dict[int, Slot] = {}
    slot = None
    for piece in sorted([piece for row in group for piece in row], key=_first_column):
        if slot is None or piece.first >= slot.column + slot.colspan:
            slot = slots[piece.first] = Slot(index, piece.first)
        if piece.last >= slot.column + slot.colspan:
            slot.colspan = piece.last + 1 - slot.column
        slot.lines.append(piece.line)
    return slots


def _span_rows(
    body: list[dict[int, Slot]],
    groups: list[list[TextRow]],
    columns: list[Extent],
    across: list[Edge],
) -> None:
    """A label alone between two rules of its column covers all the rows between them."""
    rules = [rules_between(a[-1], b[0], across) for a, b in pairwise(groups)]
    for column, extent in enumerate(columns[:-1]):
        x = extent.centre
        stops = [i for i, found in enumerate(rules, 1) for r in found if r.start < x < r.end]
        for start, end in pairwise([0, *stops, len(body)]):
            if end - start < 2:
                continue
            rows = body[start:end]
            slots = [row[column] for row in rows if column in row]
            passed = all(rules[start : end - 1])  # by rules that stop short of this column
            if len(slots) == 1:
                spans = passed or _is_centred(slots[0], groups[start:end])
            else:
                spans = passed and bool(slots) and _is_one_text(slots)
            if spans and all(_is_free(row, column) for row in rows):
                lines = [line for slot in slots for line in slot.lines]
                first = slots[0].row - next(i for i, row in enumerate(rows) if column in row)
                for row in rows:
                    row.pop(column, None)
                rows[0][column] = Slot(first, column, len(rows), 1, lines)


def _is_free(row: dict[int, Slot], column: int) -> bool:
    """Whether nothing spans the column, and the row has something to its right."""
    return any(other > column for other in row) and not any(
        slot.colspan > 1 and slot.column <= column < slot.column + slot.colspan
        for slot in row.values()
    )


def _is_centred(slot: Slot, groups: list[list[TextRow]]) -> bool:
    text = enclose(slot.lines)
    top, bottom = groups[0][0][0].top, groups[-1][-1][0].bottom
    return abs(text.top + text.bottom - top - bottom) < OFF_CENTRE * slot.lines[0].style.size


def _is_one_text(slots: list[Slot]) -> bool:
    """Whether the lines keep one pitch, regardless of the rows beside them."""
    lines = [line for slot in slots for line in slot.lines]
    reads_on = slots[-1].lines[0].runs[0].text[0].islower() and lines[0].runs[0].text[0].isupper()
    return (reads_on or len(lines) > len(slots)) and all(
        b.baseline - a.baseline < WIDEST_LEADING * a.style.size for a, b in pairwise(lines)
    )


def _has_unheaded_column(slots: list[Slot], depth: int, columns: int) -> bool:
    """A sign of a column that was cut in two, or of a heading that should span more."""
    headed = {
        column
        for slot in slots
        if slot.row < depth and slot.lines
        for column in range(slot.column, slot.column + slot.colspan)
    }
    return bool(headed) and not headed >= set(range(min(headed), columns))


def _holds_two_figures(slot: Slot) -> bool:
    """A sign of a row or column that was missed."""
    words = [run.text for line in slot.lines for run in line.runs]
    return len(words) > 1 and all(map(_is_long_figure, words))


def _is_long_figure(word: str) -> bool:
    return ("." in word or "," in word) and word[0] not in "(（" and is_one_number(word)
