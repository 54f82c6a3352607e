"""Symbols and small formulas that stand in a line of text as pictures, and so can't be read."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from untypeset.document import Notice
from untypeset.geometry import Box, Boxed, enclose
from untypeset.page import Line, Page

# In ems.
HEIGHT = (0.35, 2.2)  # from a small letter to a fraction
SNUG = 0.9  # it stands as close to the words on each side as a word would
MARGIN = 0.08  # of the page's height
MOST_LINKS = 50
MOST = 2000  # marks on a page; more make a drawing


def note_inline_pictures(page: Page, rows: list[Line], em: float) -> None:
    drawn: list[Boxed] = [*page.pictures, *(shape for shape in page.shapes if shape.filled)]
    marks = [m for m in drawn if HEIGHT[0] * em < m.bottom - m.top < HEIGHT[1] * em]
    if page.recognised or not 0 < len(marks) <= MOST:
        return
    # Logos stand in running headers, and icons are links.
    marks = [m for m in marks if MARGIN * page.height < m.top < (1 - MARGIN) * page.height]
    linked = [Box(*link[:4]) for link in page.links[:MOST_LINKS]]
    marks = [mark for mark in marks if not any(box.holds(mark) for box in linked)]
    marks.sort(key=lambda mark: mark.top + mark.bottom)
    middles = [(mark.top + mark.bottom) / 2 for mark in marks]
    if any(
        _has_filled_gap(row, level)
        for row in rows
        if (level := marks[bisect_left(middles, row.top) : bisect_right(middles, row.bottom)])
    ):
        cause = "Symbols or formulas inside lines of text are pictures, and were left out."
        remedy = "Compare the text with the page."
        page.notices.append(Notice("inline-pictures", page.number, cause, remedy))


def _has_filled_gap(row: Line, marks: list[Boxed]) -> bool:
    snug = SNUG * row.style.size
    for before, after in pairwise(row.runs):
        if after.x0 - before.x1 < snug / 2:
            continue
        inside = [mark for mark in marks if before.x1 - 1 < mark.x0 and mark.x1 < after.x0 + 1]
        if inside:
            box = enclose(inside)
            if box.x0 - before.x1 < snug and after.x0 - box.x1 < snug:
                return True
    return False
