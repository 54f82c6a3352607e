"""The atoms of a page, found by position, as structures take the place of their parts."""

from bisect import bisect_left, bisect_right, insort
from operator import attrgetter

from untypeset.geometry import by_top
from untypeset.layout.math.atoms import Atom
from untypeset.page import Page, Rule, Shape

THICKEST_BAR = 0.12  # ems
MOST_SHAPES = 2000  # among more than this, radical signs are not searched for

_by_baseline = attrgetter("baseline")


class Sheet:
    def __init__(self, atoms: list[Atom], page: Page, em: float) -> None:
        self.em = em  # of the text that the formulas stand in
        self.rules = page.rules
        self.bars = sorted(
            (
                r
                for r in page.rules
                if r.bottom - r.top <= THICKEST_BAR * em and r.x1 - r.x0 > 0.2 * em
            ),
            key=by_top,
        )
        self.shapes = page.shapes if len(page.shapes) < MOST_SHAPES else []
        self.explained: set[Rule | Shape] = set()  # those that are part of a formula
        self._sorted = sorted(atoms, key=_by_baseline)
        self._drawn = {atom.order: atom for atom in atoms}
        self._count = len(atoms)

    def __contains__(self, atom: Atom) -> bool:
        return self._drawn.get(atom.order) is atom

    def atoms(self) -> list[Atom]:
        """In drawing order."""
        return [self._drawn[order] for order in sorted(self._drawn)]

    def after(self, atom: Atom) -> Atom | None:
        """The next one drawn."""
        for order in range(atom.order + 1, self._count):
            if order in self._drawn:
                return self._drawn[order]
        return None

    def drawn_around(self, atom: Atom, count: int) -> list[Atom]:
        drawn, orders = self._drawn, range(atom.order - count, atom.order + count + 1)
        return [drawn[order] for order in orders if order in drawn]

    def touching(self, x0: float, high: float, x1: float, low: float) -> list[Atom]:
        """Those that reach between two xs, with their baselines between two ys."""
        first = bisect_left(self._sorted, high, key=_by_baseline)
        last = bisect_right(self._sorted, low, key=_by_baseline)
        return [atom for atom in self._sorted[first:last] if atom.x1 >= x0 and atom.x0 <= x1]

    def within(self, x0: float, high: float, x1: float, low: float) -> list[Atom]:
        return [atom for atom in self.touching(x0, high, x1, low) if x0 <= atom.middle <= x1]

    def bars_between(self, high: float, low: float) -> list[Rule]:
        first = bisect_left(self.bars, high, key=by_top)
        return self.bars[first : bisect_right(self.bars, low, key=by_top)]

    def has_bar_at(self, atom: Atom) -> bool:
        """Whether it seems to be part of a fraction."""
        bars = self.bars_between(atom.baseline - 1.2 * atom.size, atom.baseline + 0.7 * atom.size)
        return any(bar.x0 <= atom.middle <= bar.x1 for bar in bars)

    def put(self, whole: Atom) -> None:
        """Put an atom in the place of its parts."""
        for part in whole.parts:
            del self._drawn[part.order]
            first = bisect_left(self._sorted, part.baseline, key=_by_baseline)
            del self._sorted[self._sorted.index(part, first)]
        self._drawn[whole.order] = whole
        insort(self._sorted, whole, key=_by_baseline)
