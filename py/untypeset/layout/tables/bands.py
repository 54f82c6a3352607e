"""Tables between horizontal rules, or made of shaded bands, of one width."""

from collections.abc import Iterator
from enum import Enum
from itertools import pairwise

from untypeset.captions import is_source_line
from untypeset.geometry import Box
from untypeset.layout.tables.edges import Edge, between
from untypeset.layout.tables.growth import is_caption
from untypeset.layout.tables.pieces import levels, rough_text
from untypeset.layout.tables.sheet import PAGE_TOP, Sheet, is_prose
from untypeset.layout.tables.values import is_marker
from untypeset.page import Line

# In ems.
NARROWEST = 6.0
SAME_END = 1.0
OVERHANG = 1.5
INDENT = 2.5
PADDING = 1.5  # between a rule and a section's title
BLANK = 0.9  # white that sets a paragraph off
TALLEST_BLANK = 3.5  # more white than this between two rules parts two tables

WIDE = 0.72  # of the rules' length: a line this long leaves no room for another column
FULL = 0.88  # and one this long is running text
MOST_STACKS = 200
LABELS = 0.2  # of the rules' length, at least, is the column of labels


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
        and all(line.x0 > band.x0 + LABELS * band.width for line in lines)
        and band.height < 3 * sheet.em
    )


def _classify(sheet: Sheet, band: Box) -> _Band:
    em = sheet.em
    lines = [x for x in sheet.lines_at(band.top, band.bottom) if x.x0 < band.x1 and x.x1 > band.x0]
    if not lines:
        parts = band.height >= TALLEST_BLANK * em or _parts_boxes(sheet, band)
        return _Band.FOREIGN if parts else _Band.LONE
    room = band.grown(OVERHANG * em)
    if any(
        line.x0 < room.x0 or (line.x1 > room.x1 and line.upright) or id(line) in sheet.taken
        for line in lines
    ):
        return _Band.FOREIGN
    rows = levels(lines)
    heights = [
        band.top,
        *[y for row in rows for y in (min([x.top for x in row]), row[0].bottom)],
        band.bottom,
    ]
    whites = [(b - a) / em for a, b in zip(heights[::2], heights[1::2], strict=True)]
    if max(whites) > TALLEST_BLANK or _holds_other_text(sheet, band, rows, whites):
        return _Band.FOREIGN
    abreast = any(len(row) > 1 for row in rows) or any(
        b.top < a.bottom and (a.x1 < b.x0 or b.x1 < a.x0) for [a], [b] in pairwise(rows)
    )
    if abreast or (len(rows) < 3 and any(len(sheet.cutter.row(row)) > 2 for row in rows)):
        return _Band.CELLS
    return _Band.LONE if len(rows) < 4 and max(whites[0], whites[-1]) < PADDING else _Band.FOREIGN


def _parts_boxes(sheet: Sheet, band: Box) -> bool:
    """Whether one side rule ends above the empty band, and another starts below it."""
    slack = SAME_END * sheet.em / 2
    sides = [e for e in between(sheet.edges.down, band.x0 - slack, band.x0 + slack) if e.drawn]
    return (
        band.height > BLANK * sheet.em
        and any(abs(side.end - band.top) < slack for side in sides)
        and any(abs(side.start - band.bottom) < slack for side in sides)
    )


def _holds_other_text(sheet: Sheet, band: Box, rows: list[list[Line]], whites: list[float]) -> bool:
    """A caption, a note, a heading or prose."""
    if any(is_caption(row[0]) for row in rows if len(row) < 3):
        return True
    lone = [
        (index, row[-1])
        for index, row in enumerate(rows)
        if len(row) == 1 or (len(row) == 2 and _is_numbered(*row))
    ]
    sizes = sorted([line.style.size for row in rows if len(row) > 2 for line in row]) or [0.0]
    largest = sheet.heading_ratio * max(sheet.em, sizes[len(sizes) // 2])
    if any(line.style.size > largest and min(whites[i : i + 2]) > 0 for i, line in lone):
        return True
    left = [(i, line) for i, line in lone if rows[i][0].x0 < band.x0 + INDENT * sheet.em]
    if any(is_source_line(rough_text(line)) for _, line in left):
        return True
    apart = [index for index, _ in left if whites[index] > BLANK and len(rows[index]) == 1]
    filled = [index for index, row in enumerate(rows) if len(row) > 1] or [0]
    if len(apart) > len(filled) or sum([not filled[0] < i < filled[-1] for i in apart]) > 2:
        return True
    long = [(i, line) for i, line in left if is_prose(line) and len(rows[i]) == 1]
    if len(rows) == 1:
        return any(line.runs[-1].text[-1] in "。.：" and whites[0] > BLANK / 2 for _, line in long)
    if len(rows) == 2 and long and len(rows[1]) > 1 and rows[0][0].x1 < rows[1][1].x0:
        return False  # a long label, whose figures stand beside its last line
    wide = [(i, line) for i, line in long if line.x1 - line.x0 > WIDE * band.width]
    if len(wide) == 1 and len(rows) > len(lone) + 1:
        style = wide[0][1].style
        if style.bold or style.italic:
            return False  # the title of a section
    return len(wide) > 1 + len(rows) // 10 or any(
        index in (0, len(rows) - 1) or line.x1 - line.x0 > FULL * band.width for index, line in wide
    )


def _is_numbered(number: Line, text: Line) -> bool:
    return text.x0 - number.x1 < INDENT * text.style.size and bool(is_marker(rough_text(number)))
