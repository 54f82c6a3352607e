"""Rows stacked between tall delimiters: matrices, cases and binomial coefficients."""

from bisect import bisect_right

from untypeset.geometry import by_x
from untypeset.layout.math.atoms import Atom, combine
from untypeset.layout.math.fonts import Role
from untypeset.layout.math.latex import write_atoms
from untypeset.layout.math.measures import AXIS, HAIR, NUDGE, SMALLER
from untypeset.layout.math.rows import Row, find_rows
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.symbols import UNSURE, Kind

# All in ems.
COLUMN_GAP = 0.46  # wider than the space around a relation
SMALL_COLUMN_GAP = 0.3  # in small type, relations have none
RAISED = 0.3  # the first row of a stack stands at least this far above the baseline
BINOMIAL_PITCH = 1.3  # the rows of a matrix are closer
WIDEST = 45  # a line's length
FIRST_CELL = (3, 6)  # the furthest that it starts from the delimiter, to the right and up
BALANCED = 0.6  # the middle of a stack is this near to the axis, whatever its rows hold
PAIRED = 0.2  # the tops of two delimiters of a pair differ by less
CONDITION_GAP = 13  # from a short case to its condition, beside a long one

_CLOSERS = {"(": ")", "[": "]", r"\{": r"\}", "|": "|", r"\|": r"\|"}
_MATRICES = {"(": "pmatrix", "[": "bmatrix", r"\{": "Bmatrix", "|": "vmatrix", r"\|": "Vmatrix"}


def half_height(sheet: Sheet, fence: Atom) -> float:
    """How far an opening delimiter reaches from its axis; nothing, if it is of the usual size."""
    if fence.latex not in _CLOSERS:
        return 0.0
    if fence.tall:
        return (fence.bottom - fence.top) / 2
    # The height of an OpenType variant is not stated, but it covers the row that is drawn next.
    first = sheet.after(fence) if fence.role is Role.MATH else None
    if (
        first
        and -NUDGE * fence.size < first.x0 - fence.x1 < FIRST_CELL[0] * fence.size
        and RAISED * fence.size < abs(fence.baseline - first.baseline) < FIRST_CELL[1] * fence.size
        and (fence.kind is Kind.OPEN or first.size >= SMALLER * fence.size)
    ):
        return max(fence.axis - first.top, first.bottom - fence.axis) + NUDGE * fence.size
    return 0.0


def find_closer(sheet: Sheet, fence: Atom) -> Atom | None:
    size, depth = fence.size, 0
    beside = sheet.within(
        fence.x1,
        fence.baseline - NUDGE * size,
        fence.x1 + WIDEST * size,
        fence.baseline + NUDGE * size,
    )
    for atom in sorted(beside, key=by_x):
        if abs(atom.top - fence.top) > PAIRED * size or atom is fence:
            continue
        if atom.latex == _CLOSERS[fence.latex]:
            if not depth:
                return atom
            depth -= 1
        elif atom.latex == fence.latex:
            depth += 1
    return None


def attach_array(sheet: Sheet, fence: Atom, closer: Atom | None, reach: float) -> None:
    high, low = fence.axis - reach, fence.axis + reach + AXIS * fence.size
    if closer and closer in sheet:
        inside = sheet.within(fence.x1, high, closer.x0, low)
        inside = [atom for atom in inside if atom is not fence and atom is not closer]
    elif fence.latex == r"\{":
        inside, closer = _drawn_after(sheet, fence, high, low), None
    else:
        return
    rows = find_rows(inside, sheet.em)
    if len(rows) < 2:
        return
    # Rows that are not balanced about the axis are something else, which was not understood.
    balanced = abs((rows[0].top + rows[-1].bottom) / 2 - fence.axis) < BALANCED * fence.size
    if not balanced and not fence.tall:
        return
    grid = _cells(rows, sheet.em)
    name = _MATRICES[fence.latex] if closer else "cases" if len(grid[0]) <= 2 else "matrix"
    if (
        name == "pmatrix"
        and len(grid) == 2
        and len(grid[0]) == 1
        and _is_binomial(rows, fence.size)
    ):
        latex = rf"\binom{{{grid[0][0]}}}{{{grid[1][0]}}}"
    else:
        latex = environment(name, [" & ".join(cells) for cells in grid], " ")
    if name == "matrix":
        latex = rf"\left\{{{latex}\right."
    parts = [fence, *(atom for row in rows for atom in row.atoms), *([closer] if closer else [])]
    sheet.put(
        combine(fence, parts, latex if balanced and _is_regular(grid, name) else UNSURE, Kind.GROUP)
    )


def _is_regular(grid: list[list[str]], name: str) -> bool:
    """A wide gap within a cell is a column that was missed, and every case has a value."""
    if name == "cases":
        return all(cells[0] for cells in grid)
    return not any(r"\quad" in cell for cells in grid for cell in cells)


def environment(name: str, rows: list[str], separator: str) -> str:
    # After a line break, a bracket or a star would be read as its argument.
    rows = ["{}" + row if row.startswith(("[", "*")) else row for row in rows]
    body = rf" \\{separator}".join(rows)
    return rf"\begin{{{name}}}{separator}{body}{separator}\end{{{name}}}"


def _drawn_after(sheet: Sheet, fence: Atom, high: float, low: float) -> list[Atom]:
    inside, end = [], fence.x1
    count = 0  # what follows the cases, such as a full stop, stands on the axis beyond all of them
    atom = sheet.after(fence)
    while atom and high < atom.baseline < low and atom.middle > fence.x1:
        if atom.x0 > min(end + CONDITION_GAP * fence.size, fence.x1 + WIDEST * fence.size):
            break
        inside.append(atom)
        on_axis = abs(atom.baseline - fence.baseline) <= RAISED * fence.size
        if not on_axis or end - atom.x0 > HAIR * fence.size:
            count = len(inside)
        end = max(end, atom.x1)
        atom = sheet.after(atom)
    return inside[:count]


def _is_binomial(rows: list[Row], size: float) -> bool:
    """Its parts are set like a fraction's: further apart than a matrix's rows, or smaller."""
    pitch = (rows[1].baseline - rows[0].baseline) / rows[0].size
    return pitch > BINOMIAL_PITCH or rows[0].size < SMALLER * size


def _cells(rows: list[Row], em: float) -> list[list[str]]:
    """Columns are parted where a gap runs through all the rows."""
    atoms = sorted((atom for row in rows for atom in row.atoms), key=by_x)
    starts, end = [], atoms[0].x1
    size = max([row.size for row in rows])
    least = (SMALL_COLUMN_GAP if size < SMALLER * em else COLUMN_GAP) * size
    for atom in atoms:
        if atom.x0 - end > least:
            starts.append(atom.x0)
        end = max(end, atom.x1)
    grid = []
    for row in rows:
        cells: list[list[Atom]] = [[] for _ in range(len(starts) + 1)]
        for atom in row.atoms:
            cells[bisect_right(starts, atom.x0)].append(atom)
        grid.append([write_atoms(cell) if cell else "" for cell in cells])
    return grid
