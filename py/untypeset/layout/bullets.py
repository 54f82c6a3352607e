"""Bullets that are drawn as small shapes or pictures, as browsers print them."""

from bisect import bisect_left

from untypeset.geometry import Box, Boxed
from untypeset.page import Line, Page, Run, Shape

# In ems of the line beside it.
SIZE = (0.18, 0.6)
DOT = 0.42
PICTURE_SIZE = 1.1
REACH = 2.0
NESTING = 4.0  # the bullets of one list stand this close across the page
ROUND = 0.75  # its shorter side over its longer
MOST = 300  # small marks on a page; more make a chart
HIGHEST = 0.65  # ems above the baseline; a higher mark belongs to the line above
CLOSEST = 0.15  # ems; a mark that touches the text is part of it


def add_drawn_bullets(page: Page, lines: list[Line], em: float) -> None:
    """Start each line that stands just after such a mark with a bullet character."""
    marks = [
        *_dots([*page.shapes, *page.fills, *page.rules], SIZE[1], em),
        *_dots([*page.pictures], PICTURE_SIZE, em),
    ]
    if not 0 < len(marks) <= MOST:
        return
    rows = sorted((line for line in lines if line.upright), key=lambda line: line.baseline)
    baselines = [line.baseline for line in rows]
    found: dict[int, tuple[Boxed, Line]] = {}
    for mark, most in marks:
        middle = (mark.top + mark.bottom) / 2
        level = rows[bisect_left(baselines, middle) : bisect_left(baselines, middle + 2 * em)]
        level = [line for line in level if line.baseline - middle < HIGHEST * line.style.size]
        line = min((ln for ln in level if ln.x1 > mark.x0 - em), key=lambda ln: ln.x0, default=None)
        if line and _leads(mark, line, most):
            found[id(line)] = mark, line
    for mark, line in found.values():
        if _is_plain_dot(mark, page, em) or any(
            other is not mark and abs(other.x0 - mark.x0) < NESTING * em
            for other, _ in found.values()
        ):
            first = line.runs[0]
            first.spaced = True
            style = first.style._replace(math=False, mono=False)
            line.runs.insert(
                0, Run("•", mark.x0, line.top, mark.x1, line.bottom, line.baseline, style)
            )
            line.x0 = mark.x0


def _dots(drawn: list[Boxed], most: float, em: float) -> list[tuple[Boxed, float]]:
    """The small marks that are about as high as wide, each with the size that it may have."""
    largest = 2 * most * em  # it may lead a line of larger type
    return [
        (mark, most)
        for mark in drawn
        if 0 < (width := mark.x1 - mark.x0) < largest
        and ROUND * width < mark.bottom - mark.top < width / ROUND
    ]


def _is_plain_dot(mark: Boxed, page: Page, em: float) -> bool:
    """Any other mark needs a second one like it, since alone it may be part of an icon."""
    if not (isinstance(mark, Shape) and mark.filled and mark.x1 - mark.x0 < DOT * em):
        return False
    around = Box(*mark[:4]).grown(em / 2)
    return sum(map(around.holds, page.shapes)) == 1


def _leads(mark: Boxed, line: Line, most: float) -> bool:
    size = line.style.size
    return (
        SIZE[0] * size < mark.x1 - mark.x0 < most * size
        and CLOSEST * size < line.x0 - mark.x1 < REACH * size
        and (line.runs[0].text[0].isalnum() or len(line.runs[0].text) > 1)
    )
