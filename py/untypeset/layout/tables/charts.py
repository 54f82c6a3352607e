"""Grid lines and aligned labels that belong to a chart or diagram."""

import re
from collections import defaultdict
from itertools import pairwise

from untypeset.geometry import x_overlap, y_overlap
from untypeset.layout.tables.content import Content
from untypeset.layout.tables.edges import PAPER
from untypeset.layout.tables.grid import Grid
from untypeset.layout.tables.sheet import Sheet
from untypeset.layout.tables.values import is_year
from untypeset.page import Fill

DENSE_TEXT = 0.3  # of the area: labels cover far less of a drawing
_is_decimal = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]+)?").fullmatch


def is_drawing(grid: Grid, sheet: Sheet) -> bool:
    """Whether curves, pictures or the bars of a chart lie there."""
    page, em, box = sheet.page, sheet.em, grid.box
    walls = {round(edge.at / em) for edge in sheet.edges.within(box).down if edge.drawn}
    if len(walls) > 1.5 * grid.columns + 2:
        return True  # each label has a box of its own
    inked = sum([int((x.x1 - x.x0) * x.style.size) for slot in grid.slots for x in slot.lines])
    if inked > DENSE_TEXT * box.area and box.height > 6 * em:
        return False
    marks = 0
    for shape in page.shapes:
        if x_overlap(shape, box) >= 0 and y_overlap(shape, box) >= 0:
            width, height = shape.x1 - shape.x0, shape.bottom - shape.top
            if not (width > 0.95 * box.width and height > 0.95 * box.height):
                marks += 1 if max(width, height) < 2 * em else 3 if shape.segments < 2 else 6
    if marks > 5:
        return True
    if not page.recognised and any(
        x_overlap(p, box) > 0.5 * box.width
        and y_overlap(p, box) > 0.5 * box.height
        and (p.x1 - p.x0) * (p.bottom - p.top) < 0.6 * page.width * page.height
        for p in page.pictures
    ):
        return True
    return _has_bars([f for f in page.fills if x_overlap(f, box) > 0 and y_overlap(f, box) > -em])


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


def is_axis(content: Content, column: int) -> bool:
    """Round numbers that fall in equal steps."""
    texts = [
        x.runs[0].text for row in content.rows for s in row if s.column == column for x in s.lines
    ]
    digits = [text.rstrip("%").replace(",", "") for text in texts]
    values = [float(text) for text in digits if _is_decimal(text)]
    steps = {round(a - b, 6) for a, b in pairwise(values)}
    return len(values) > 3 and len(steps) == 1 and min(steps) > 0 and not is_year(texts[-1])
