"""The atoms of a page, found by position, as structures take the place of their parts."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from untypeset.geometry import by_top
from untypeset.layout.math.atoms import Atom, by_baseline
from untypeset.page import Page, Rule, Shape

# All in ems.
THICKEST_BAR = 0.12  # anything thicker is a border or a block
SHORTEST_BAR = 0.2  # that of a fraction in a script is longer
BAR_ABOVE, BAR_BELOW = 1.2, 0.7  # from the baseline of a denominator, and of a numerator

MOST_SHAPES = 2000  # among more than this, radical signs are not searched for


class Sheet:
    def __init__(self, atoms: list[Atom], page: Page, em: float) -> None:
        """The atoms are in drawing order."""
        self.em = em  # of the text that the formulas stand in
        self.rules = page.rules
        self.bars = sorted(
            [
                rule
                for rule in page.rules
                if rule.bottom - rule.top <= THICKEST_BAR * em
                and rule.x1 - rule.x0 > SHORTEST_BAR * em
            ],
            key=by_top,
        )
        self._bar_tops = [bar.top for bar in self.bars]
        self.shapes = page.shapes if len(page.shapes) < MOST_SHAPES else []
        self.explained: set[Rule | Shape] = set()  # those that are part of a formula
        self._drawn: list[Atom | None] = [*atoms]  # with a hole for each that was folded away
        self._sorted = sorted(atoms, key=by_baseline)
        self._baselines = [atom.baseline for atom in self._sorted]

    def __contains__(self, atom: Atom) -> bool:
        return self._drawn[atom.order] is atom

    def atoms(self) -> Iterator[Atom]:
        """In drawing order. Any that is folded away before its turn is passed over."""
        return filter(None, self._drawn)

    def after(self, atom: Atom) -> Atom | None:
        """The next one drawn."""
        drawn, order = self._drawn, atom.order + 1
        while order < len(drawn):
            if found := drawn[order]:
                return found
            order += 1
        return None

    def drawn_around(self, atom: Atom, count: int) -> Iterator[Atom]:
        first = atom.order - count if atom.order > count else 0
        return filter(None, self._drawn[first : atom.order + count + 1])

    def touching(self, x0: float, high: float, x1: float, low: float) -> list[Atom]:
        """Those that reach between two xs, with their baselines between two ys."""
        ys = self._baselines
        band = self._sorted[bisect_left(ys, high) : bisect_right(ys, low)]
        return [atom for atom in band if atom.x1 >= x0 and atom.x0 <= x1]

    def within(self, x0: float, high: float, x1: float, low: float) -> list[Atom]:
        return [atom for atom in self.touching(x0, high, x1, low) if x0 <= atom.middle <= x1]

    def bars_between(self, high: float, low: float) -> list[Rule]:
        return self.bars[bisect_left(self._bar_tops, high) : bisect_right(self._bar_tops, low)]

    def has_bar_at(self, atom: Atom) -> bool:
        """Whether it seems to be part of a fraction."""
        x, y, size = atom.middle, atom.baseline, atom.size
        bars = self.bars_between(y - BAR_ABOVE * size, y + BAR_BELOW * size)
        return bool([bar for bar in bars if bar.x0 <= x <= bar.x1])

    def put(self, whole: Atom) -> None:
        """Put an atom in the place of its parts."""
        drawn, ys = self._drawn, self._baselines
        for part in whole.parts:
            if replaced := drawn[part.order]:
                drawn[part.order] = None
                at = self._sorted.index(replaced, bisect_left(ys, replaced.baseline))
                del self._sorted[at], ys[at]
        drawn[whole.order] = whole
        at = bisect_right(ys, whole.baseline)
        self._sorted.insert(at, whole)
        ys.insert(at, whole.baseline)
