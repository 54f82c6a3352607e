"""Displayed rows -> equations, of one line or of several that are aligned."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import inf

from untypeset.geometry import Box, Boxed, enclose, x_overlap, y_overlap
from untypeset.layout import words
from untypeset.layout.math.arrays import environment
from untypeset.layout.math.atoms import by_order, leaves
from untypeset.layout.math.latex import write_terms
from untypeset.layout.math.measures import NUDGE
from untypeset.layout.math.rows import Row
from untypeset.layout.math.symbols import OPERATORS, UNSURE, Kind
from untypeset.layout.math.tall import WHOLE_DELIMITERS
from untypeset.page import Shape

# All in ems.
ROW_GAP = 1.3  # between the ink of two lines of one equation, at most
LEAST_PITCH = 0.9  # a numerator is raised by less
ENTANGLED = 0.5  # the ink of two lines overlaps by less
LOWEST_BRACKET = 2  # one that holds two rows
BRACKET_REACH = 2  # a short cell is centred in a wide column
STACKED = 0.6  # baselines further apart than this are no base and its script

LOOK_BACK = 8  # equations: those of other columns come between the lines of one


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
            latex = write_terms(self.rows[0].terms)
        else:
            x = _alignment(self.rows) or _hanging_point(self.rows)
            latex = environment("aligned", [_write_aligned(row, x) for row in self.rows], "\n")
        return "" if UNSURE in latex else latex

    @property
    def text(self) -> str:
        """Its characters, in the order in which they are most likely read."""
        atoms = [atom for row in self.rows for atom in leaves(row.atoms)]
        orders = [term.base.order for term in self.rows[0].terms if term.base.text]
        if orders == sorted(orders):  # and not font by font, as MathType draws
            atoms.sort(key=by_order)
        space, stacked = words.SPACE * self.size, STACKED * self.size
        parts = [atoms[0].text]
        for a, b in pairwise(atoms):
            apart = abs(b.x0 - a.x1) > space or abs(b.baseline - a.baseline) > stacked
            parts.append(" " + b.text if apart else b.text)
        return " ".join("".join(parts).translate(WHOLE_DELIMITERS).split())


def join_equations(equations: list[Equation]) -> list[Equation]:
    """The rows of one equation as one. The equations come from the top of the page."""
    joined: list[Equation] = []
    for equation in equations:
        for host in reversed(joined[-LOOK_BACK:]):
            if _continues(host, equation):
                host.sure &= not _are_entangled(host, equation)
                _absorb(host, equation)
                break
        else:
            joined.append(equation)
    return joined


def join_bracketed(equations: list[Equation], strokes: list[Boxed]) -> list[Equation]:
    """The rows beside a tall outline are a matrix, whose brackets can't be read."""
    for shape in [stroke for stroke in strokes if isinstance(stroke, Shape)]:
        if beside := [equation for equation in equations if _is_bracket_of(shape, equation)]:
            host, *others = beside
            for other in others:
                _absorb(host, other)
            host.sure, host.box = False, enclose([host.box, shape])
            equations = [equation for equation in equations if equation not in others]
    return equations


def _is_bracket_of(shape: Shape, equation: Equation) -> bool:
    if y_overlap(shape, equation.box) <= 0:
        return False
    size = equation.size
    is_bracket = shape.x1 - shape.x0 < size and shape.bottom - shape.top > LOWEST_BRACKET * size
    return is_bracket and x_overlap(shape, equation.box) > -BRACKET_REACH * size


def _absorb(host: Equation, other: Equation) -> None:
    host.sure &= other.sure
    host.rows += other.rows
    host.box = enclose([host.box, other.box])
    host.number = host.number or other.number


def _are_entangled(upper: Equation, lower: Equation) -> bool:
    """Too close to be two lines: they are parts of something that was not understood."""
    pitch = lower.rows[0].baseline - upper.rows[-1].baseline
    return (
        pitch < LEAST_PITCH * lower.size or y_overlap(upper.box, lower.box) > ENTANGLED * lower.size
    )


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
    slack = NUDGE * rows[0].size
    shared = [x for a, b in pairwise(places) for x in a if any(abs(x - y) < slack for y in b)]
    return min(shared, default=None)


def _hanging_point(rows: list[Row]) -> float | None:
    """The first relation of the first row, if the others start to the right of it."""
    x = next((atom.x0 for atom in rows[0].atoms if atom.kind is Kind.RELATION), None)
    return x if x and all(row.x0 > x for row in rows[1:]) else None


def _write_aligned(row: Row, x: float | None) -> str:
    terms = row.terms
    edge = -inf if x is None else x - NUDGE * row.size
    cut = len([term for term in terms if term.base.x0 < edge])
    left, right = terms[:cut], terms[cut:]
    return f"{write_terms(left) if left else ''} &{write_terms(right) if right else ''}".strip()
