"""Tables between horizontal rules, or made of shaded bands, of one width."""

from collections.abc import Iterator
from enum import Enum
from itertools import pairwise

from untypeset.captions import is_source_line
from untypeset.geometry import Box
from untypeset.layout.tables.edges import Edge
from untypeset.layout.tables.growth import is_caption
from untypeset.layout.tables.pieces import levels, rough_text
from untypeset.layout.tables.sheet import PAGE_TOP, Sheet, is_prose

# In ems.
NARROWEST = 6.0
SAME_END = 1.0
TALLEST_BLANK = 3.5  # more white than this between two rules parts two tables

WIDE = 0.72  # of the rules' length: a line this long leaves no room for another column
FULL = 0.88  # and one this long is running text
MOST_STACKS = 200


class _Band(Enum):
    CELLS = 1
    LONE = 2  # nothing side by side: a section's title, a row with one entry, or just a gap
    FOREIGN = 3


def find_frames(sheet: Sheet) -> Iterator[Box]:
    """Each stretch of rules with nothing but rows between them. The widest come first."""
    for stack in _stacks(sheet.edges.across, sheet.em):
        x0, x1 = min([edge.start for edge in stack]), max([edge.end for edge in stack])
        top = bottom = None
        for above, below in pairwise(stack):
            band = Box(x0, above.at, x1, below.at)
            kind = _classify(sheet, band)
            if kind is _Band.CELLS:
                top, bottom = band.top if top is None else top, band.bottom
            elif kind is _Band.LONE and top is None and _opens_table(sheet, band):
                top = band.top
            elif kind is _Band.FOREIGN:
                if top is not None and bottom is not None:
                    yield Box(x0, top, x1, bottom)
                top = bottom = None
        if top is not None and bottom is not None:
            yield Box(x0, top, x1, bottom)


def _stacks(across: list[Edge], em: float) -> list[list[Edge]]:
    stacks: list[list[Edge]] = []
    slack = SAME_END * em
    for edge in across:
        if edge.end - edge.start < NARROWEST * em:
            continue
        for stack in stacks:
            if abs(stack[-1].start - edge.start) < slack and abs(stack[-1].end - edge.end) < slack:
                stack.append(edge)
                break
        else:
            if len(stacks) < MOST_STACKS:
                stacks.append([edge])
    return sorted([s for s in stacks if len(s) > 1], key=lambda s: s[0].start - s[0].end)


def _opens_table(sheet: Sheet, band: Box) -> bool:
    lines = sheet.lines_in(band)
    if lines and all(x.runs[0].text[0].islower() and x.x1 - x.x0 < band.width / 2 for x in lines):
        return band.top < PAGE_TOP * sheet.page.height  # the rest of a row from the page before
    return (
        bool(lines)
        and all(line.x0 > band.x0 + 0.2 * band.width for line in lines)
        and band.height < 3 * sheet.em
    )


def _classify(sheet: Sheet, band: Box) -> _Band:
    em = sheet.em
    lines = [x for x in sheet.lines_at(band.top, band.bottom) if x.x0 < band.x1 and x.x1 > band.x0]
    if not lines:
        return _Band.LONE if band.height < TALLEST_BLANK * em else _Band.FOREIGN
    if any(
        line.x0 < band.x0 - 1.5 * em
        or (line.x1 > band.x1 + 1.5 * em and line.upright)
        or id(line) in sheet.taken
        for line in lines
    ):
        return _Band.FOREIGN
    rows = levels(lines)
    lone = [row[0] for row in rows if len(row) == 1]
    wide = [
        x
        for x in lone
        if x.x1 - x.x0 > WIDE * band.width and x.x0 < band.x0 + 2.5 * em and is_prose(x)
    ]
    if (
        len(wide) == 1
        and len(rows) > len(lone) + 1
        and (wide[0].style.bold or wide[0].style.italic)
    ):
        wide = []  # the title of a section
    if any(line.x1 - line.x0 > FULL * band.width for line in wide) and len(rows) > 1:
        return _Band.FOREIGN
    if len(wide) > 1 + len(rows) // 10 or any(is_caption(row[0]) for row in rows if len(row) < 3):
        return _Band.FOREIGN
    if any(is_source_line(rough_text(line)) for line in lone if line.x0 < band.x0 + 2 * em):
        return _Band.FOREIGN
    heights = [band.top, *[y for row in rows for y in (row[0].top, row[0].bottom)], band.bottom]
    if (
        max([b - a for a, b in zip(heights[::2], heights[1::2], strict=True)])
        > 2 * TALLEST_BLANK * em
    ):
        return _Band.FOREIGN
    sizes = sorted([line.style.size for line in lines])
    if any(
        line.style.size > sheet.heading_ratio * max(em, sizes[len(sizes) // 2]) for line in lone
    ):
        return _Band.FOREIGN
    if wide and (wide[0] is rows[0][0] or wide[0] is rows[-1][0]) and len(rows) > 1:
        return _Band.FOREIGN
    abreast = len(lone) < len(rows) or any(
        b.top < a.bottom and (a.x1 < b.x0 or b.x1 < a.x0) for a, b in pairwise(lone)
    )
    if abreast or (len(rows) < 3 and any(len(sheet.cutter.row(row)) > 2 for row in rows)):
        return _Band.CELLS
    padding = max(rows[0][0].top - band.top, band.bottom - rows[-1][0].bottom)
    return _Band.LONE if len(rows) < 4 and padding < 1.5 * em else _Band.FOREIGN
