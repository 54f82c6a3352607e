"""Atoms -> rows: what stands on one baseline, with its scripts."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from operator import attrgetter

from untypeset.geometry import by_x
from untypeset.layout.lines import SCRIPT_SHIFT, STRANGER_GAP_LIMIT
from untypeset.layout.math.atoms import SMALLER, Atom, leaves
from untypeset.layout.math.symbols import FENCES, Kind

# All in ems.
SAME_BASELINE = 0.17  # a superscript is raised by more, though a subscript may be lowered by less
TALL_BASELINE = 0.35  # that of a tall symbol is worked out from its pieces
SCRIPT_GAP = 0.5  # between a script and what comes before it
TALL_REACH = 2.2  # from the baseline to the scripts of a symbol whose height is unknown
WIDEST_SPACE = 3.2  # a formula goes on after a \qquad, if it is drawn without a break
WIDEST_ALIGNMENT = 14  # and so it does from one column of aligned equations to the next
SMALLEST_TYPE = 0.62  # scripts this small have scripts of their own size

SHUFFLE = 12  # places in the drawing order
_BAND = 12  # points; rows are looked up by bands of this height


@dataclass(slots=True, eq=False)
class Row:
    atoms: list[Atom]  # left to right
    base: Atom  # the last that is no script
    x0: float
    x1: float
    baseline: float
    size: float
    latest: Atom  # the one drawn last

    @property
    def top(self) -> float:
        return min([atom.top for atom in self.atoms])

    @property
    def bottom(self) -> float:
        return max([atom.bottom for atom in self.atoms])


def on_baseline(atom: Atom, base: Atom) -> bool:
    slack = TALL_BASELINE if atom.tall or base.tall else SAME_BASELINE
    if atom.size < SMALLER * base.size:
        slack /= 4 if atom.baseline > base.baseline else 2
    return abs(atom.baseline - base.baseline) <= slack * base.size


def find_rows(atoms: Iterable[Atom], em: float, bounded: bool = True) -> list[Row]:
    """From the top. Unless the atoms are `bounded` to one formula, a gutter ends a row."""
    rows: list[Row] = []
    bands: dict[int, list[Row]] = {}
    placed: dict[int, Row] = {}
    for atom in sorted(atoms, key=by_x):
        row = placed.get(atom.order - 1) or placed.get(atom.follows)
        if row is None or not _goes_on(atom, row):
            band, reach = int(atom.baseline // _BAND), int(TALL_REACH * em // _BAND) + 1
            near = [
                row for at in range(band - reach, band + reach + 1) for row in bands.get(at, ())
            ]
            row, nearest = None, inf
            for other in near:
                if (distance := _distance(atom, other, em, bounded)) < nearest:
                    row, nearest = other, distance
        if row is None:
            row = Row([], atom, atom.x0, atom.x1, atom.baseline, atom.size, atom)
            rows.append(row)
            bands.setdefault(int(atom.baseline // _BAND), []).append(row)
        if atom.bottom - atom.top > TALL_REACH * em:  # its scripts may be far from the baseline
            for y in (atom.top, atom.bottom):
                bands.setdefault(int(y // _BAND), []).append(row)
        _append(row, atom)
        placed[atom.order] = row
    return sorted(rows, key=attrgetter("baseline"))


def _goes_on(atom: Atom, row: Row) -> bool:
    """The usual case: drawn right after the row's last atom, and touching it or a space away."""
    base = row.base
    if atom.x0 - row.x1 > SCRIPT_GAP * base.size:
        return False
    if atom.baseline == base.baseline:
        return True
    shift = abs(atom.baseline - base.baseline)
    return atom.follows == base.order and atom.x0 > base.x0 and shift < SCRIPT_SHIFT * base.size


def _append(row: Row, atom: Atom) -> None:
    row.atoms.append(atom)
    if atom.x1 > row.x1:
        row.x1 = atom.x1
    if atom.order > row.latest.order:
        row.latest = atom
    after_mark = len(row.atoms) == 2 and atom.size > row.size and atom.baseline > row.baseline
    if (
        after_mark
        or atom.size * SMALLER > row.size
        or (
            atom.size >= SMALLER * row.size
            and (atom.baseline == row.baseline or on_baseline(atom, row.base))
        )
    ):
        row.base, row.size = atom, atom.size
        if not atom.tall:
            row.baseline = atom.baseline


def _distance(atom: Atom, row: Row, em: float, bounded: bool) -> float:
    """How badly the atom continues the row: least on its baseline, and infinite if it can't."""
    base, size = row.base, row.size
    gap = (atom.x0 - row.x1) / size
    is_prose = Kind.WORD in (atom.kind, base.kind)
    if gap > (WIDEST_SPACE if is_prose else WIDEST_ALIGNMENT) and not bounded:
        return inf
    shift = abs(atom.baseline - row.baseline) / size
    same_line = atom.line == base.line and not (atom.parts or base.parts)
    if on_baseline(atom, base):
        near = bounded or same_line or gap <= STRANGER_GAP_LIMIT or _follows(atom, row.latest)
        # A browser draws the scripts and fractions of a formula after the rest.
        near = near or (not is_prose and abs(atom.order - base.order) < SHUFFLE)
        return abs(gap) / 1000 if near else inf
    if atom.size * SMALLER > size:  # the row began with a footnote mark or a prescript
        fits = shift * size <= SCRIPT_SHIFT * atom.size and len(row.atoms) < 5
        return 1.0 if fits and (-0.2 < gap < SCRIPT_GAP or same_line) else inf
    if atom.size >= SMALLER * size and size > SMALLEST_TYPE * em:
        return 1.0 if same_line and shift <= SCRIPT_SHIFT and gap > -0.2 else inf
    if (gap > SCRIPT_GAP and not same_line) or atom.middle < base.x0:
        return inf
    if atom.top < base.bottom and atom.bottom > base.top:
        return 0.1 + min(shift, SCRIPT_SHIFT)
    may_be_tall = base.kind in FENCES or base.kind is Kind.LARGE
    if may_be_tall and atom.follows == base.order and shift < TALL_REACH and gap < 0.2:
        return 0.1
    for script in row.atoms[:-6:-1]:
        if script is base:
            break
        if on_baseline(atom, script) and atom.size >= SMALLER * script.size:
            return 0.1
        if (
            atom.size < SMALLER * script.size
            and atom.top < script.bottom > script.top < atom.bottom
        ):
            return 0.3
    return inf


def _follows(atom: Atom, before: Atom) -> bool:
    return 0 < atom.order - max([leaf.order for leaf in leaves([before])]) <= 2
