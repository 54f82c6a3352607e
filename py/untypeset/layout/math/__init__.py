"""Find the formulas of a page."""

from untypeset.layout.regions import Float
from untypeset.layout.text import LineReader
from untypeset.page import Line, Page


def find_formulas(
    page: Page, lines: list[Line], reader: LineReader, found: list[Float]
) -> tuple[list[Float], list[Line]]:
    """All the floats known so far, and the lines outside them, still in drawing order."""
    return found, lines
