"""Atoms -> rows: what stands on one baseline, with its scripts."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from untypeset.geometry import by_x, enclose
from untypeset.layout.lines import SCRIPT_SHIFT, STRANGER_GAP_LIMIT
from untypeset.layout.math.atoms import Atom, by_baseline, leaves, on_baseline
from untypeset.layout.math.measures import HAIR, SMALLER
from untypeset.layout.math.symbols import GROWING, Kind
from untypeset.layout.math.terms import Term, find_terms

# All in ems.
SCRIPT_GAP = 0.5  # between a script and what comes before it
TUCK = 0.2  # kerning brings a script this far over its base, or away from it
TALL_REACH = 2.2  # from the baseline to the scripts of a symbol whose height is unknown
WIDEST_SPACE = 3.2  # a formula goes on after a \qquad, if it is drawn without a break
WIDEST_ALIGNMENT = 14  # and so it does from one column of aligned equations to the next
SMALLEST_TYPE = 0.62  # scripts this small have scripts of their own size

SHUFFLE = 12  # places in the drawing order by which a browser puts off scripts and fractions
LONGEST_MARK = 4  # atoms in a footnote mark or a prescript
FEW_ROWS = 3  # so few are all tried, sooner than looked up
LOOK_BACK = 5  # atoms among which a script finds the one that it goes on from

# How badly an atom fits a row. On its baseline it does better than any, however wide the gap.
_BY_THE_EM, _SCRIPT, _INNER_SCRIPT, _LAST_RESORT = 0.001, 0.1, 0.3, 1.0
_BAND = 12  # points; rows are looked up by bands of this height


@dataclass(slots=True, eq=False)
class Row:
    atoms: list[Atom]  # left to right
    base: Atom  # the last that is no script
    latest: Atom  # the one drawn last
    x0: float
    top: float
    x1: float
    bottom: float
    baseline: float
    size: float
    _terms: list[Term] | None = None

    @property
    def terms(self) -> list[Term]:
        if self._terms is None:
            self._terms = find_terms(self.atoms)
        return self._terms

    def with_atoms(self, atoms: list[Atom]) -> "Row":
        return Row(atoms, self.base, self.latest, *enclose(atoms), self.baseline, self.size)


def find_rows(atoms: Iterable[Atom], em: float, bounded: bool = True) -> list[Row]:
    """From the top. Unless the atoms are `bounded` to one formula, a gutter ends a row."""
    rows: list[Row] = []
    bands: defaultdict[int, list[Row]] = defaultdict(list)
    placed: dict[int, Row] = {}  # by the order of each atom
    reach = TALL_REACH * em
    for atom in sorted(atoms, key=by_x):
        row = placed.get(atom.order - 1) or placed.get(atom.follows)
        if row is None or not _goes_on(atom, row):
            near = rows if len(rows) <= FEW_ROWS else _rows_near(atom, bands, reach)
            row = _best_row(atom, near, em, bounded)
        if row:
            _append(row, atom)
        else:
            box = atom.x0, atom.top, atom.x1, atom.bottom
            row = Row([atom], atom, atom, *box, atom.baseline, atom.size)
            rows.append(row)
            bands[int(atom.baseline // _BAND)].append(row)
        placed[atom.order] = row
        if atom.parts:
            placed[atom.parts[-1].order] = row
        if atom.bottom - atom.top > reach:  # its scripts may be far from the baseline
            for y in (atom.top, atom.bottom):
                if row not in (band := bands[int(y // _BAND)]):
                    band.append(row)
    return sorted(rows, key=by_baseline) if len(rows) > 1 else rows


def _goes_on(atom: Atom, row: Row) -> bool:
    """The usual case: drawn right after the row's last atom, and touching it or a space away."""
    base = row.base
    if atom.x0 - row.x1 > SCRIPT_GAP * base.size:
        return False
    if atom.baseline == base.baseline:
        return True
    shift = abs(atom.baseline - base.baseline) / base.size
    if atom.size == base.size:
        return shift < HAIR
    return atom.follows == base.order and atom.x0 > base.x0 and shift < SCRIPT_SHIFT


def _rows_near(atom: Atom, bands: dict[int, list[Row]], reach: float) -> list[Row]:
    near: list[Row] = []
    for at in range(
        int((atom.baseline - reach) // _BAND), int((atom.baseline + reach) // _BAND) + 1
    ):
        if at in bands:
            near += bands[at]
    return near


def _best_row(atom: Atom, rows: list[Row], em: float, bounded: bool) -> Row | None:
    best, least = None, inf
    for row in rows:
        if (misfit := _misfit(atom, row, em, bounded)) < least:
            best, least = row, misfit
    return best


def _append(row: Row, atom: Atom) -> None:
    row.atoms.append(atom)
    if atom.x1 > row.x1:
        row.x1 = atom.x1
    if atom.top < row.top:
        row.top = atom.top
    if atom.bottom > row.bottom:
        row.bottom = atom.bottom
    if atom.order > row.latest.order:
        row.latest = atom
    if atom.size == row.size and atom.baseline == row.baseline:
        row.base = atom
    elif atom.size >= SMALLER * row.size and (
        atom.size * SMALLER > row.size
        or atom.baseline == row.baseline
        or on_baseline(atom, row.base)
        # The row began with a mark that is only a little smaller.
        or (len(row.atoms) == 2 and atom.size > row.size and atom.baseline > row.baseline)
    ):
        row.base, row.size = atom, atom.size
        if not atom.tall:
            row.baseline = atom.baseline


def _misfit(atom: Atom, row: Row, em: float, bounded: bool) -> float:
    """How badly the atom continues the row: least on its baseline, and infinite if it can't."""
    base, size = row.base, row.size
    gap = (atom.x0 - row.x1) / size
    same_line = atom.line == base.line and not (atom.parts or base.parts)
    is_prose = atom.kind is Kind.WORD or base.kind is Kind.WORD
    if not bounded and gap > (WIDEST_SPACE if is_prose else WIDEST_ALIGNMENT):
        return inf
    if on_baseline(atom, base):
        near = bounded or same_line or gap <= STRANGER_GAP_LIMIT or _is_next(atom, row, is_prose)
        return abs(gap) * _BY_THE_EM if near else inf
    if gap > SCRIPT_GAP and not same_line:
        return inf
    shift = abs(atom.baseline - row.baseline)
    if atom.size * SMALLER > size:  # the row began with a footnote mark or a prescript
        fits = shift <= SCRIPT_SHIFT * atom.size and len(row.atoms) <= LONGEST_MARK
        return _LAST_RESORT if fits and (gap > -TUCK or same_line) else inf
    if atom.size >= SMALLER * size and size > SMALLEST_TYPE * em:
        return _LAST_RESORT if same_line and shift <= SCRIPT_SHIFT * size and gap > -TUCK else inf
    return (
        _misfit_as_script(atom, row, gap, shift / size)
        if atom.middle > base.middle + HAIR * size
        else inf
    )


def _misfit_as_script(atom: Atom, row: Row, gap: float, shift: float) -> float:
    base = row.base
    if atom.top < base.bottom and atom.bottom > base.top:
        return _SCRIPT + min(shift, SCRIPT_SHIFT)
    if base.kind in GROWING and atom.follows == base.order and shift < TALL_REACH and gap < TUCK:
        return _SCRIPT
    for script in reversed(row.atoms[-LOOK_BACK:]):
        if script is base:
            break
        if atom.size >= SMALLER * script.size:
            if on_baseline(atom, script):
                return _SCRIPT
        elif atom.top < script.bottom and atom.bottom > script.top:
            return _INNER_SCRIPT
    return inf


def _is_next(atom: Atom, row: Row, is_prose: bool) -> bool:
    """Whether it is drawn so soon after the row that a wide gap between them is no gutter."""
    if not is_prose and abs(atom.order - row.base.order) < SHUFFLE:
        return True
    return 0 < atom.order - max([leaf.order for leaf in leaves([row.latest])]) <= 2
