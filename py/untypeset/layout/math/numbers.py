"""The numbers that stand beside displayed equations."""

import re
from collections.abc import Iterable

from untypeset.geometry import Box, Boxed, x_overlap, y_overlap
from untypeset.layout.math.fonts import Role
from untypeset.layout.math.rows import Row
from untypeset.layout.math.symbols import Kind
from untypeset.layout.math.terms import Term, atoms_of
from untypeset.page import Line

# All in ems.
NUMBER_GAP = 0.9  # between an equation and its number, at least
SQUEEZED_GAP = 0.45  # or this, after the punctuation that ends the equation
GRAZE = 0.3  # the rows above and below may reach this far into the number's row

MOST_RUNS = 5  # in a number: its brackets, a letter, a stop and its digits

_NUMBER = re.compile(
    r"[….]*[(（]((?:[A-Z]{1,2}[.-]?)?\d{1,3}(?:[.\-–]\d{1,3}){0,3}[a-z]?[′'*]?|[*∗†]+)[)）]"
)


class Numbers:
    """Those that are lines of their own, by the index of the line."""

    def __init__(self, lines: list[Line]) -> None:
        self._free = {
            index: (line, match[1])
            for index, line in enumerate(lines)
            if line.runs[-1].text.endswith((")", "）"))
            and len(line.runs) <= MOST_RUNS
            and line.upright
            and (match := _NUMBER.fullmatch("".join([run.text for run in line.runs])))
        }
        self.indexes = set(self._free)
        self.taken: set[int] = set()

    def beside(
        self, box: Boxed, high: float, low: float, others: Iterable[Boxed], prose: list[Boxed]
    ) -> int | None:
        """The nearest with its baseline between two ys, and none of the others in between."""
        found = []
        for index, (line, _) in self._free.items():
            if not high < line.baseline < low:
                continue
            size, is_left = line.style.size, line.x0 < box.x0
            x0, x1 = (line.x1, box.x0) if is_left else (box.x1, line.x0)
            between = Box(x0 + 1, line.top + GRAZE * size, x1 - 1, line.bottom - GRAZE * size)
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


def cut_number(row: Row) -> tuple[Row, str]:
    """The row without any number at either end of it, and that number."""
    if row.atoms[0].text not in "(（" and row.atoms[-1].text not in ")）":
        return row, ""
    terms = row.terms
    cuts = [at for at, term in enumerate(terms) if at and _is_set_off(term, terms[at - 1])]
    for part in (terms[cuts[-1] :], terms[: cuts[0]]) if cuts else ():
        atoms = atoms_of(part)
        if match := _NUMBER.fullmatch("".join([atom.text for atom in atoms])):
            return row.with_atoms([atom for atom in row.atoms if atom not in atoms]), match[1]
    return row, ""


def _is_set_off(term: Term, before: Term) -> bool:
    ends = before.base.kind is Kind.STOP and before.base.role is Role.MATH
    return term.gap > (SQUEEZED_GAP if ends else NUMBER_GAP)
