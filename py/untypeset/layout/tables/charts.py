"""Grid lines and aligned labels that belong to a chart or diagram."""

import re
from collections import defaultdict
from itertools import pairwise
from typing import TypeVar

from untypeset.geometry import Box, x_overlap, y_overlap
from untypeset.layout.tables.content import FULL, Content
from untypeset.layout.tables.edges import PAPER
from untypeset.layout.tables.grid import Grid
from untypeset.layout.tables.sheet import Sheet
from untypeset.layout.tables.values import is_year
from untypeset.page import Fill, Page, Picture, Shape

DENSE_TEXT = 0.3  # of the area: labels cover far less of a drawing
FRAME = 0.95  # of the grid's width and height
BACKGROUND = 0.6  # of the page: a larger picture is the paper
ICON = 2.0  # ems
LEGEND_HEIGHT = 6.0  # ems; the legend of a chart is dense too, but small
LEGEND_LINES = 12
FEWEST_TICKS = 4
WALLS_A_COLUMN = 1.5  # a table has one, or now and then a double rule

_Mark = TypeVar("_Mark", Shape, Fill)
_is_decimal = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]+)?").fullmatch


def is_drawing(grid: Grid, sheet: Sheet) -> bool:
    """Whether curves, pictures or the bars of a chart lie there."""
    page, em, box = sheet.page, sheet.em, grid.box
    walls = {round(edge.at / em) for edge in sheet.edges.within(box).down if edge.drawn}
    if len(walls) > WALLS_A_COLUMN * grid.columns + 2:
        return True  # each label has a box of its own
    drawn = (
        _has_curves(_touching(page.shapes, box), box, em)
        or _has_bars(_touching(page.fills, box._replace(top=box.top - em, bottom=box.bottom + em)))
        or (not page.recognised and any(_lies_under(p, box, page) for p in page.pictures))
    )
    return drawn and not _is_dense(grid, em)


def _touching(marks: list[_Mark], box: Box) -> list[_Mark]:
    x0, top, x1, bottom = box
    return [m for m in marks if m.top <= bottom and m.bottom >= top and m.x0 <= x1 and m.x1 >= x0]


def _is_dense(grid: Grid, em: float) -> bool:
    lines = [line for slot in grid.slots for line in slot.lines]
    inked = sum([int((line.x1 - line.x0) * line.style.size) for line in lines])
    is_large = grid.box.height > LEGEND_HEIGHT * em and len(lines) > LEGEND_LINES
    return is_large and inked > DENSE_TEXT * grid.box.area


def _has_curves(shapes: list[Shape], box: Box, em: float) -> bool:
    """One curve is enough, or two slanted lines, or six small marks. A frame doesn't count."""
    marks = 0
    for shape in shapes:
        width, height = shape.x1 - shape.x0, shape.bottom - shape.top
        if not (width > FRAME * box.width and height > FRAME * box.height):
            marks += 1 if max(width, height) < ICON * em else 3 if shape.segments < 2 else 6
    return marks >= 6


def _lies_under(picture: Picture, box: Box, page: Page) -> bool:
    return (
        x_overlap(picture, box) > box.width / 2
        and y_overlap(picture, box) > box.height / 2
        and Box(*picture[:4]).area < BACKGROUND * page.box.area
    )


def _has_bars(fills: list[Fill]) -> bool:
    """Boxes of one thickness that rise from one line to different heights."""
    lengths: defaultdict[tuple[str, int, int], set[int]] = defaultdict(set)
    for fill in fills:
        width, height = round(fill.x1 - fill.x0), round(fill.bottom - fill.top)
        if fill.color != PAPER:
            lengths["up", round(fill.bottom), width].add(height)
            lengths["down", round(fill.top), width].add(height)
            lengths["right", round(fill.x0), height].add(width)
    return any(len(found) > 3 for found in lengths.values())


def has_axis(content: Content) -> bool:
    """Whether a column holds round numbers that fall in equal steps."""
    if len(content.columns) > 2 and content.density > FULL:
        return False  # a chart has nothing but its two axes in line
    columns: defaultdict[int, list[str]] = defaultdict(list)
    for slot in content.filled:
        columns[slot.column] += [line.runs[0].text for line in slot.lines]
    return any(_is_axis(texts) for texts in columns.values() if len(texts) >= FEWEST_TICKS)


def _is_axis(texts: list[str]) -> bool:
    digits = [text.rstrip("%").replace(",", "") for text in texts if text[-1] in "0123456789%"]
    values = [float(text) for text in digits if _is_decimal(text)]
    steps = {round(a - b, 6) for a, b in pairwise(values)}
    evenly = len(steps) == 1 and min(steps) > 0
    return evenly and len(values) >= FEWEST_TICKS and not is_year(texts[-1])
