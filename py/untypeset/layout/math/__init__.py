"""Find the formulas of a page, and rebuild them as LaTeX from where their glyphs stand."""

from dataclasses import dataclass

from untypeset.geometry import Box, enclose
from untypeset.layout.math.fonts import role_of, suggests_formula
from untypeset.layout.math.measures import NUDGE
from untypeset.layout.regions import Float
from untypeset.layout.text import LineReader
from untypeset.page import Line, Page

MOST_LINES = 2500  # a page with more fragments than this is a plot or a map
LONGEST_BAR = 1.2  # of the width of a cell's text: any longer rule is a border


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

    box = enclose(lines).grown(NUDGE * lines[0].style.size)
    rules = [r for r in page.rules if box.holds(r) and r.x1 - r.x0 < LONGEST_BAR * box.width]
    runs = [run for line in lines for run in line.runs]
    cell = Page(page.number, page.width, page.height, runs, rules, notices=page.notices)
    return read_formulas(cell, lines, seeds, displays=False)[1]


def _seeds(lines: list[Line]) -> list[Line]:
    """The lines with a sign of mathematics."""
    seeds = []
    plain = None  # the latest style that is for text alone
    for line in lines if len(lines) <= MOST_LINES else ():
        for run in line.runs:
            if run.style is plain:
                continue
            if not (role := role_of(run.style.font)):
                plain = run.style
            elif suggests_formula(run, role) and line.upright:
                seeds.append(line)
                break
    return seeds
