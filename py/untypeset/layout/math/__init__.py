"""Find the formulas of a page, and rebuild them as LaTeX from where their glyphs stand."""

from dataclasses import dataclass, replace

from untypeset.geometry import Box, enclose
from untypeset.layout.math.fonts import role_of, suggests_formula
from untypeset.layout.regions import Float
from untypeset.layout.text import LineReader
from untypeset.page import Line, Page

MOST_LINES = 2500  # a page with more fragments than this is a plot or a map


@dataclass(slots=True)
class FormulaRegion(Float):
    """A displayed equation, with the space between it and the start of its column."""

    ink: Box
    latex: str  # empty where it could not be rebuilt with confidence
    text: str
    number: str


def find_formulas(
    page: Page, lines: list[Line], reader: LineReader, found: list[Float]
) -> tuple[list[Float], list[Line]]:
    """All the floats known so far, and the lines outside them, still in drawing order."""
    if not (seeds := _seeds(lines)):
        return found, lines
    from untypeset.layout.math.reading import read_formulas

    equations, lines = read_formulas(page, lines, seeds, displays=True)
    regions = [
        FormulaRegion(e.margin, *e.box[1:], page.number, e.box, e.latex, e.text, e.number)
        for e in equations
    ]
    return [*found, *regions], lines


def with_formulas(lines: list[Line], page: Page) -> list[Line]:
    """The lines of a table's cell or a caption, with one run for each formula in them."""
    if not (seeds := _seeds(lines)):
        return lines
    from untypeset.layout.math.reading import read_formulas

    box = enclose(lines).grown(0.1 * lines[0].style.size)
    rules = [rule for rule in page.rules if box.holds(rule) and rule.x1 - rule.x0 < 1.2 * box.width]
    cell = replace(page, runs=[run for line in lines for run in line.runs], rules=rules, shapes=[])
    return read_formulas(cell, lines, seeds, displays=False)[1]


def _seeds(lines: list[Line]) -> list[Line]:
    """The lines with a sign of mathematics."""
    fonts = set(filter(role_of, {run.style.font for line in lines for run in line.runs}))
    if len(lines) > MOST_LINES:
        return []
    return [
        line
        for line in (lines if fonts else ())
        if line.upright and any(r.style.font in fonts and suggests_formula(r) for r in line.runs)
    ]
