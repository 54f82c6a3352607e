"""Displayed rows -> equations, of one line or of several that are aligned."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from untypeset.geometry import Box, enclose, x_overlap, y_overlap
from untypeset.layout.math.arrays import environment
from untypeset.layout.math.atoms import as_runs, leaves
from untypeset.layout.math.latex import find_terms, write_terms
from untypeset.layout.math.rows import Row
from untypeset.layout.math.symbols import OPERATORS, UNSURE, Kind
from untypeset.layout.words import SPACE

# All in ems.
ROW_GAP = 1.3  # between the ink of two lines of one equation, at most
LEAST_PITCH = 0.9  # a numerator is raised by less
ALIGNED = 0.1  # rounding moves aligned relations by less


@dataclass(eq=False)
class Equation:
    rows: list[Row]
    box: Box
    number: str = ""
    sure: bool = True
    margin: float = 0.0  # the x where its column starts

    @property
    def size(self) -> float:
        return max([row.size for row in self.rows])

    @cached_property
    def latex(self) -> str:
        """Empty where any of it is in doubt."""
        if not self.sure or self.rows[-1].atoms[-1].text == "=":  # the rest of it was not found
            return ""
        if len(self.rows) == 1:
            latex = write_terms(find_terms(self.rows[0].atoms))
        else:
            x = _alignment(self.rows) or _hanging_point(self.rows)
            latex = environment("aligned", [_write_aligned(row, x) for row in self.rows], "\n")
        return "" if UNSURE in latex else latex

    @property
    def text(self) -> str:
        """Its characters, as they were drawn."""
        atoms = leaves(atom for row in self.rows for atom in row.atoms)
        runs = as_runs(sorted(atoms, key=lambda atom: atom.order))
        size = self.size
        return runs[0].text + "".join(
            " " * (abs(b.x0 - a.x1) > SPACE * size or abs(b.baseline - a.baseline) > 0.6 * size)
            + b.text
            for a, b in pairwise(runs)
        )


def join_equations(equations: list[Equation]) -> list[Equation]:
    """The rows of one equation as one. The equations come from the top of the page."""
    joined: list[Equation] = []
    for equation in equations:
        for host in joined[:-9:-1]:
            if _continues(host, equation):
                host.sure &= equation.sure and not _are_entangled(host, equation)
                host.rows += equation.rows
                host.box = enclose([host.box, equation.box])
                host.number = host.number or equation.number
                break
        else:
            joined.append(equation)
    return joined


def _are_entangled(upper: Equation, lower: Equation) -> bool:
    """Too close to be two lines: they are parts of something that was not understood."""
    pitch = lower.rows[0].baseline - upper.rows[-1].baseline
    return pitch < LEAST_PITCH * lower.size or y_overlap(upper.box, lower.box) > 0.5 * lower.size


def _continues(upper: Equation, lower: Equation) -> bool:
    size = lower.size
    gap = -y_overlap(upper.box, lower.box)
    if gap > ROW_GAP * size or x_overlap(upper.box, lower.box) < -size:
        return False
    if upper.number and lower.number:
        return False
    if _are_entangled(upper, lower):
        return True
    a, b = upper.rows[-1], lower.rows[0]
    if b.atoms[0].kind is Kind.RELATION or a.atoms[-1].kind in OPERATORS:
        return True
    if b.atoms[0].kind is Kind.BINARY and b.x0 > upper.box.x0 + size:
        return True
    return not upper.number and _alignment([a, b]) is not None


def _alignment(rows: list[Row]) -> float | None:
    """The first x at which two of the rows have a relation."""
    places = [[atom.x0 for atom in row.atoms if atom.kind is Kind.RELATION] for row in rows]
    slack = ALIGNED * rows[0].size
    shared = [x for a, b in pairwise(places) for x in a if any(abs(x - y) < slack for y in b)]
    return min(shared, default=None)


def _hanging_point(rows: list[Row]) -> float | None:
    """The first relation of the first row, if the others start to the right of it."""
    x = next((atom.x0 for atom in rows[0].atoms if atom.kind is Kind.RELATION), None)
    return x if x and all(row.x0 > x for row in rows[1:]) else None


def _write_aligned(row: Row, x: float | None) -> str:
    terms = find_terms(row.atoms)
    cut = 0 if x is None else sum([term.base.x0 < x - ALIGNED * row.size for term in terms])
    left, right = terms[:cut], terms[cut:]
    return f"{write_terms(left) if left else ''} &{write_terms(right) if right else ''}".strip()
