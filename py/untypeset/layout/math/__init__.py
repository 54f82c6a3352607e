"""Find the formulas of a page, and rebuild them as LaTeX from where their glyphs stand."""

from dataclasses import dataclass

from untypeset.geometry import Box
from untypeset.layout.math.fonts import Role, role_of, suggests_formula
from untypeset.layout.regions import Float
from untypeset.layout.text import LineReader
from untypeset.page import Line, Page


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
    fonts = {font for font in {run.style.font for run in page.runs} if role_of(font) > Role.TEXT}
    seeds = [
        line
        for line in (lines if fonts else ())
        if line.upright and any(r.style.font in fonts and suggests_formula(r) for r in line.runs)
    ]
    if not seeds:
        return found, lines
    from untypeset.layout.math.reading import read_formulas

    equations, lines = read_formulas(page, lines, seeds)
    regions = [
        FormulaRegion(e.margin, *e.box[1:], page.number, e.box, e.latex, e.text, e.number)
        for e in equations
    ]
    return [*found, *regions], lines
