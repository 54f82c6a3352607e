"""The numbers that stand beside displayed equations."""

import re
from collections.abc import Iterable

from untypeset.geometry import Box, Boxed, x_overlap, y_overlap
from untypeset.layout.math.latex import find_terms, gap_between
from untypeset.layout.math.rows import Row
from untypeset.page import Line

NUMBER_GAP = 0.9  # ems between an equation and its number, at least

_NUMBER = re.compile(
    r"[….]*[(（]((?:[A-Z]{1,2}[.-]?)?\d{1,3}(?:[.\-–]\d{1,3}){0,3}[a-z]?[′'*]?|[*∗†]+)[)）]"
)


class Numbers:
    """Those that are lines of their own, by the index of the line."""

    def __init__(self, lines: list[Line]) -> None:
        self._free = {
            index: (line, match[1])
            for index, line in enumerate(lines)
            if len(line.runs) < 6
            and line.upright
            and (match := _NUMBER.fullmatch("".join([run.text for run in line.runs])))
        }
        self.indexes = set(self._free)
        self.taken: set[int] = set()

    def beside(
        self, box: Boxed, high: float, low: float, others: Iterable[Boxed], prose: list[Box]
    ) -> int | None:
        """The nearest with its baseline between two ys, and none of the others in between."""
        found = []
        for index, (line, _) in self._free.items():
            if not high < line.baseline < low:
                continue
            size, is_left = line.style.size, line.x0 < box.x0
            x0, x1 = (line.x1, box.x0) if is_left else (box.x1, line.x0)
            between = Box(x0 + 1, line.top + 0.3 * size, x1 - 1, line.bottom - 0.3 * size)
            if any(x_overlap(between, other) > 0 < y_overlap(between, other) for other in others):
                continue
            # On the left it opens this column, or else it ends the one before.
            if not is_left or any(abs(p.x0 - line.x0) < size and p.x1 > box.x0 for p in prose):
                found.append((is_left, x1 - x0, index))
        return min(found)[2] if found else None

    def take(self, index: int | None) -> str:
        if index is None:
            return ""
        self.taken.add(index)
        return self._free.pop(index)[1]


def cut_number(row: Row) -> str:
    """Remove a number from either end of a row."""
    if row.atoms[0].text not in "(（" and row.atoms[-1].text not in ")）":
        return ""
    terms = find_terms(row.atoms)
    cuts = [at for at in range(1, len(terms)) if gap_between(terms[at - 1], terms[at]) > NUMBER_GAP]
    for part in (terms[cuts[-1] :], terms[: cuts[0]]) if cuts else ():
        atoms = [atom for term in part for atom in term.atoms]
        if match := _NUMBER.fullmatch("".join([atom.text for atom in atoms])):
            row.atoms = [atom for atom in row.atoms if atom not in atoms]
            row.x0, row.x1 = row.atoms[0].x0, max([atom.x1 for atom in row.atoms])
            return match[1]
    return ""
