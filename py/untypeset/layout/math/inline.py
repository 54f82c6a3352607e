"""Put one run of LaTeX in the place of each formula in a line of text."""

from bisect import bisect_left
from functools import lru_cache

from untypeset.geometry import Box, Boxed, by_x, enclose, x_overlap
from untypeset.layout.math.atoms import Atom, as_runs
from untypeset.layout.math.latex import write_terms
from untypeset.layout.math.measures import SLANT, SMALLER
from untypeset.layout.math.rows import Row
from untypeset.layout.math.stretches import find_stretches
from untypeset.layout.math.symbols import UNSURE, Kind
from untypeset.layout.math.terms import Term, atoms_of
from untypeset.page import ASCENT, DESCENT, Run, Style

# All in ems.
STRAY_WIDTH = 4  # a row of small type shorter than this may be a lost script
STRAY_RISE = 0.8  # if its baseline is this near to that of a larger row
STRAY_GAP = 1.5  # and it is this near to that row's ends
HALO = 0.15  # around a formula: whatever lies in it must be part of the formula

_CLOSE_UP = frozenset(".,;:)]-")
_PLAIN = (Kind.WORD, Kind.NUMBER, Kind.STOP)


def write_inline(
    rows: list[Row], strokes: list[Boxed], em: float, lone_letters: bool
) -> tuple[dict[Row, list[Run]], int]:
    """The runs of each row that has formulas, and the number of formulas that stay text."""
    strays = [row for row in rows if row.x1 - row.x0 < STRAY_WIDTH * em and row.size < SMALLER * em]
    loose = [row for row in rows if row.atoms[0].kind in (Kind.ACCENT, Kind.ROOT)]
    doubts = sorted([*strokes, *strays, *loose], key=_middle)
    heights = [_middle(doubt) for doubt in doubts]
    written = {}
    unread = 0
    for row in rows:
        if _is_plain(row):
            continue
        if row.size < SMALLER * em and row in strays and any(_hangs_off(row, r) for r in rows):
            continue
        near = doubts[bisect_left(heights, row.top - em) : bisect_left(heights, row.bottom + em)]
        runs, missed = _write_row(row, [doubt for doubt in near if doubt is not row], lone_letters)
        unread += missed
        if runs:
            written[row] = runs
    return written, unread


def _is_plain(row: Row) -> bool:
    return not [atom for atom in row.atoms if atom.kind not in _PLAIN or atom.run.style.bold]


def _write_row(row: Row, doubts: list[Boxed], lone_letters: bool) -> tuple[list[Run], int]:
    """A formula stays text if one of the doubts, which found no place, lies in it."""
    terms = row.terms
    formulas: list[Run] = []
    text: list[Term] = []
    done = missed = 0
    for start, end in find_stretches(terms, lone_letters):
        atoms = atoms_of(terms[start:end])
        latex, box = write_terms(terms[start:end]), enclose(atoms)
        if UNSURE in latex or (doubts and holds_any(box.grown(HALO * row.size), doubts, row.size)):
            missed += 1
            continue
        x1 = terms[end].base.x0 if end < len(terms) and _closes_up(terms[end]) else box.x1
        formulas.append(_as_run(latex, atoms[0], box.x0, x1, row))
        text += terms[done:start]
        done = end
    if not formulas:
        return [], missed
    return sorted(formulas + as_runs(atoms_of(text + terms[done:])), key=by_x), missed


def _closes_up(term: Term) -> bool:
    """Whether it is punctuation that only a letter's slant parts from the formula before it."""
    slack = SLANT * (2 if term.base.kind is Kind.STOP else 1)
    return term.base.text in _CLOSE_UP and term.gap < slack


def holds_any(box: Box, items: list[Boxed], slack: float) -> bool:
    """Whether some item belongs to the box, and is not a longer one that passes through it."""
    return any(
        max(item.x1 - item.x0 - box.width, item.bottom - item.top - box.height) < slack
        for item in filter(box.holds, items)
    )


def _middle(item: Boxed) -> float:
    return (item.top + item.bottom) / 2


def _hangs_off(stray: Row, row: Row) -> bool:
    """Whether it looks like a script or a limit that has lost its base."""
    return (
        abs(stray.baseline - row.baseline) < STRAY_RISE * row.size
        and stray.size < SMALLER * row.size
        and x_overlap(stray, row) > -STRAY_GAP * row.size
    )


def _as_run(latex: str, first: Atom, x0: float, x1: float, row: Row) -> Run:
    first = first.parts[0] if first.parts else first
    run, size, baseline = first.run, row.size, row.baseline
    return Run(
        latex, x0, baseline - ASCENT * size, x1, baseline + DESCENT * size, baseline,
        _math_style(run.style, size), run.spaced and first.x0 == run.x0, run.mcid,
    )  # fmt: skip


@lru_cache(256)
def _math_style(style: Style, size: float) -> Style:
    return style._replace(size=size, bold=False, italic=False, math=True)
