"""Put a page's text into a drawn grid."""

from bisect import bisect_right
from itertools import pairwise

from untypeset.layout.lines import make_line
from untypeset.layout.tables.grid import Grid, Slot
from untypeset.layout.text import split_run
from untypeset.page import Line, Run

# In ems.
SPILL = 0.35  # text may stick this far out of its cell
ROW_PADDING = 1.0  # an empty row lower than this only spaces the others out
COLUMN_PADDING = 1.3


def fill_grid(grid: Grid, lines: list[Line], em: float) -> int:
    """Returns how many lines ran through a border with no more than a space there."""
    xs, ys = grid.xs, grid.ys
    owners: list[list[Slot]] = [[grid.slots[0]] * grid.columns for _ in ys[1:]]
    for slot in grid.slots:
        for row in owners[slot.row : slot.row + slot.rowspan]:
            row[slot.column : slot.column + slot.colspan] = [slot] * slot.colspan
    inner_xs, inner_ys = xs[1:-1], ys[1:-1]
    spill = SPILL * em
    severed = 0
    for line in lines:
        row = owners[bisect_right(inner_ys, (line.top + line.bottom) / 2)]
        slot = row[bisect_right(inner_xs, (line.x0 + line.x1) / 2)]
        if line.x0 > xs[slot.column] - spill and line.x1 < xs[slot.column + slot.colspan] + spill:
            slot.lines.append(line)
            continue
        walls = [xs[index] for index in range(1, len(row)) if row[index] is not row[index - 1]]
        parts = cut_line(line, walls)
        severed += any(
            b.x0 - a.x1 < em / 2 and b.runs[0].text[0].islower() for a, b in pairwise(parts)
        )
        for part in parts:
            row[bisect_right(inner_xs, (part.x0 + part.x1) / 2)].lines.append(part)
    _drop_padding(grid, em)
    return severed


def cut_line(line: Line, walls: list[float]) -> list[Line]:
    """The parts of a line between walls. A word that overflows its cell stays whole."""
    spill = SPILL * line.style.size
    parts: dict[int, list[Run]] = {}
    for run in line.runs:
        pieces = [run]
        if not (run.text.isascii() and run.text.isalpha()):
            for wall in walls:
                if pieces[-1].x0 + spill < wall < run.x1 - spill:
                    pieces[-1:] = split_run(pieces[-1], wall)
        for piece in pieces:
            parts.setdefault(bisect_right(walls, (piece.x0 + piece.x1) / 2), []).append(piece)
    return [make_line(runs) for runs in parts.values()]


def _drop_padding(grid: Grid, em: float) -> None:
    filled = grid.filled
    rows = _needed(
        grid.ys,
        [(slot.row, slot.rowspan) for slot in filled],
        [(slot.row, slot.rowspan) for slot in grid.slots],
        ROW_PADDING * em,
    )
    columns = _needed(
        grid.xs,
        [(slot.column, slot.colspan) for slot in filled],
        [(slot.column, slot.colspan) for slot in grid.slots],
        COLUMN_PADDING * em,
    )
    if not (all(rows) and all(columns)):
        grid.keep(rows, columns)


def _needed(
    borders: list[float],
    filled: list[tuple[int, int]],
    every: list[tuple[int, int]],
    padding: float,
) -> list[bool]:
    """Which rows, or columns, to keep, given the start and span of the cells along them."""
    starts = {start for start, _ in every}
    needed = [
        index in starts and borders[index + 1] - borders[index] >= padding
        for index in range(len(borders) - 1)
    ]
    for start, span in sorted(set(filled), key=lambda extent: extent[::-1]):
        if not any(needed[start : start + span]):
            needed[start] = True
    return needed
