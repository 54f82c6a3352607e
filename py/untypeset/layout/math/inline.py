"""Put one run of LaTeX in the place of each formula in a line of text."""

from bisect import bisect_left

from untypeset.geometry import Box, Boxed, by_x, enclose, x_overlap
from untypeset.layout.math.atoms import SMALLER, Atom, as_runs, leaves
from untypeset.layout.math.latex import find_terms, gap_between, write_terms
from untypeset.layout.math.rows import Row
from untypeset.layout.math.stretches import find_stretches
from untypeset.layout.math.symbols import UNSURE, Kind
from untypeset.page import ASCENT, DESCENT, Run

# All in ems.
STRAY_WIDTH = 4  # a row of small type shorter than this may be a lost script
SLANT = 0.3  # the room left after a slanted letter, which is no space

_CLOSE_UP = frozenset(".,;:)]-")
_PLAIN = (Kind.WORD, Kind.NUMBER, Kind.STOP)


def write_inline(
    rows: list[Row], strokes: list[Boxed], em: float, lone_letters: bool
) -> tuple[dict[Row, list[Run]], int]:
    """The runs of each row that has formulas, and the number of formulas that stay text."""
    strays = [row for row in rows if row.x1 - row.x0 < STRAY_WIDTH * em and row.size < SMALLER * em]
    loose = [row for row in rows if row.atoms[0].kind in (Kind.ACCENT, Kind.ROOT)]
    doubts = sorted([*strokes, *strays, *loose], key=_middle)
    written = {}
    unread = 0
    for row in rows:
        if all(atom.kind in _PLAIN and not atom.run.style.bold for atom in row.atoms):
            continue
        if row.size < SMALLER * em and row in strays and any(_hangs_off(row, r) for r in rows):
            continue
        first = bisect_left(doubts, row.top - em, key=_middle)
        near = doubts[first : bisect_left(doubts, row.bottom + em, key=_middle)]
        runs, missed = _write_row(row, [doubt for doubt in near if doubt is not row], lone_letters)
        unread += missed
        if runs:
            written[row] = runs
    return written, unread


def _write_row(row: Row, doubts: list[Boxed], lone_letters: bool) -> tuple[list[Run], int]:
    """A formula stays text if one of the doubts, which found no place, lies in it."""
    formulas = []
    taken: set[Atom] = set()
    terms = find_terms(row.atoms)
    stretches = list(find_stretches(terms, lone_letters))
    for stretch in stretches:
        atoms = [atom for term in stretch for atom in term.atoms]
        latex, box = write_terms(stretch), enclose(atoms).grown(0.15 * row.size)
        if UNSURE in latex or any(lies_in(box, doubt, row.size) for doubt in doubts):
            continue
        taken.update(atoms)
        formulas.append(_as_run(latex, atoms, row))
        for after in terms[terms.index(stretch[-1]) + 1 :][:1]:
            slack = SLANT * (2 if after.base.kind is Kind.STOP else 1)
            if after.base.text in _CLOSE_UP and gap_between(stretch[-1], after) < slack:
                formulas[-1].x1 = after.base.x0
    text = as_runs([atom for atom in row.atoms if atom not in taken]) if formulas else []
    return sorted(formulas + text, key=by_x), len(stretches) - len(formulas)


def lies_in(box: Box, item: Boxed, slack: float) -> bool:
    """Whether the item belongs to the box, and is not a longer one that passes through it."""
    excess = max(item.x1 - item.x0 - box.width, item.bottom - item.top - box.height)
    return box.holds(item) and excess < slack


def _middle(item: Boxed) -> float:
    return (item.top + item.bottom) / 2


def _hangs_off(stray: Row, row: Row) -> bool:
    """Whether it looks like a script or a limit that has lost its base."""
    return (
        abs(stray.baseline - row.baseline) < 0.8 * row.size
        and stray.size < SMALLER * row.size
        and x_overlap(stray, row) > -1.5 * row.size
    )


def _as_run(latex: str, atoms: list[Atom], row: Row) -> Run:
    first, box, size = next(leaves(atoms)), enclose(atoms), row.size
    return Run(
        latex, box.x0, row.baseline - ASCENT * size, box.x1, row.baseline + DESCENT * size,
        row.baseline, first.run.style._replace(size=size, bold=False, italic=False, math=True),
        first.run.spaced and first.x0 == first.run.x0, first.run.mcid,
    )  # fmt: skip
