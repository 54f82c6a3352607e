"""A page's text and edges, indexed for the search for tables."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import pairwise

from untypeset.geometry import Box
from untypeset.layout.tables.edges import find_edges
from untypeset.layout.tables.lattice import find_meshes
from untypeset.layout.tables.pieces import SAME_ROW, Cutter, levels, median_size, rough_text
from untypeset.layout.tables.values import is_amount, is_value, is_year
from untypeset.page import Line, Page

PROSE_WIDTH = 13.0  # ems; newspaper columns are about this narrow
HEADING = 1.15  # type this much larger than a table's is no part of it
SCANNED_HEADING = 1.6  # recognised sizes are rough
SLANTED_HEADING = 1.3
MARGIN = 0.075  # of the page's height
PAGE_TOP = 0.2  # of its height: a continued table starts above this
NEAR_IN_ORDER = 16  # lines drawn between two cells of a row: those of a long wrapped cell
MID_PAGE = 0.06  # of the page's width: its gutter lies this near the middle
SET_OFF = 1.5  # ems of white set a line with a page number off from the text

Strip = list[Line]  # on one baseline, with no gutter of the page between them


class Sheet:
    def __init__(self, page: Page, lines: list[Line]) -> None:
        self.page = page
        self.em = median_size(lines)
        self.edges = find_edges(page, self.em)
        self.meshes = find_meshes(self.edges, self.em)
        self.cutter = Cutter(page, lines, self.edges.down)
        self.order = {} if page.recognised else self.cutter.order  # of drawing, by id
        self.heading_ratio = SCANNED_HEADING if page.recognised else HEADING
        self.taken: set[int] = set()  # by id
        self._lines = lines

        by_level = levels([line for line in lines if line.upright])
        self.heights = [level[0].bottom for level in by_level]
        self.strips = [self._strips(level) if len(level) > 1 else [level] for level in by_level]
        self._levels = by_level

    @cached_property
    def furniture(self) -> set[int]:
        return {id(line) for level in _furniture(self._levels, self.page) for line in level}

    @cached_property
    def _by_height(self) -> tuple[list[Line], list[float]]:
        # Slanted text of ordinary size heads a narrow column; larger, it is a watermark.
        largest = SLANTED_HEADING * self.em
        lines = [x for x in self._lines if not x.runs[0].angle % 90 or x.style.size < largest]
        lines.sort(key=lambda line: line.top + line.bottom)
        return lines, [(line.top + line.bottom) / 2 for line in lines]

    def lines_at(self, top: float, bottom: float) -> list[Line]:
        lines, middles = self._by_height
        return lines[bisect_left(middles, top) : bisect_right(middles, bottom)]

    def lines_in(self, box: Box) -> list[Line]:
        """Those that no table has yet."""
        x0, x1, taken = 2 * box.x0, 2 * box.x1, self.taken
        level = self.lines_at(box.top, box.bottom)
        return [line for line in level if x0 <= line.x0 + line.x1 <= x1 and id(line) not in taken]

    def widened(self, box: Box) -> Box:
        """The box with the labels to the left of its rows, or the figures to their right, if most
        rows have them."""
        rows = worded = 0  # headings over figures have no label beside them
        starts, ends = [], []
        first, last = bisect_left(self.heights, box.top), bisect_right(self.heights, box.bottom)
        strips = [strip for level in self.strips[first:last] for strip in level]
        if not [strip for strip in strips if strip[0].x0 < box.x0 or strip[-1].x1 > box.x1]:
            return box
        for strip in strips:
            left = [line for line in strip if line.x0 + line.x1 < 2 * box.x0]
            right = [line for line in strip if line.x0 + line.x1 > 2 * box.x1]
            if len(left) + len(right) == len(strip):
                continue
            rows += 1
            entry = rough_text(strip[len(left)])
            if any(map(str.isalpha, entry)) and not is_value(entry):
                worded += 1
            elif left and id(left[0]) not in self.taken:
                starts.append(left[0].x0)
            if right and id(right[0]) not in self.taken and is_amount(rough_text(right[0])):
                ends.append(right[-1].x1)
        figures = rows - worded
        labelled = len(starts) >= max(1, figures / 2, rows / 4) or len(starts) == figures > 0
        return box._replace(
            x0=min(starts) if labelled else box.x0,
            x1=max(ends) if len(ends) >= max(1, rows / 2) else box.x1,
        )

    def _strips(self, level: list[Line]) -> list[Strip]:
        order = self.cutter.order
        if len(level) == 2 and is_prose(level[0]) and is_prose(level[1]):
            return [level[:1], level[1:]]
        far = [abs(a - b) > NEAR_IN_ORDER for a, b in pairwise([order[id(x)] for x in level])]
        wide = [is_prose(line) for line in level]
        if True not in far and True not in wide:
            return [level]
        # A table of figures that is drawn column by column has all of its cells far apart.
        by_column = all(far) and any(map(_ends_in_figure, level[1:]))
        strips = [[level[0]]]
        for index, (a, b) in enumerate(pairwise(level)):
            prose = wide[index] + wide[index + 1]
            apart = far[index] and (prose or not by_column)
            if apart or (prose == 2 and len(level) <= 3) or (prose and self._is_gutter(a, b)):
                strips.append([b])
            else:
                strips[-1].append(b)
        return strips

    def _is_gutter(self, a: Line, b: Line) -> bool:
        """Recognised text has no order of drawing to go by."""
        if not self.page.recognised:
            return False
        middle, slack = self.page.width / 2, MID_PAGE * self.page.width
        return (is_prose(a) and abs(a.x1 - middle) < slack and b.x0 > middle - slack) or (
            is_prose(b) and abs(b.x0 - middle) < slack
        )


def is_prose(line: Line) -> bool:
    if line.x1 - line.x0 < PROSE_WIDTH * line.style.size:
        return False
    runs = line.runs
    return not (runs[-1].text[0] in "0123456789." and runs[len(runs) // 2].text[0] in "0123456789.")


def _ends_in_figure(line: Line) -> bool:
    return len(line.runs) < 4 and line.runs[-1].text.rstrip("%)*")[-1:] in "0123456789-–—"


def _furniture(rows: list[list[Line]], page: Page) -> list[list[Line]]:
    """The first and last rows of a page, if they look like its header and footer."""
    if len(rows) < 2:
        return []
    inner = next((i for i, row in enumerate(rows) if row[0].bottom > MARGIN * page.height), 0) or 1
    head = [line for row in rows[:inner] for line in row]
    ends = (
        (head, rows[inner][0].top - head[-1].bottom, head[-1].bottom, rows[inner - 1 : inner + 2]),
        (rows[-1], rows[-1][0].top - rows[-2][0].bottom, page.height - rows[-1][0].top, rows[-3:]),
    )
    found = []
    for row, white, depth, near in ends:
        numbered = len(row) < 3 and any(map(_is_page_number, row))
        limit = (
            PAGE_TOP if numbered and white > SET_OFF * row[0].style.size else MARGIN
        ) * page.height
        if white > row[0].style.size and depth < limit and len(row) < 4 and not _in_step(near):
            found.append(row)
    return found


def _is_page_number(line: Line) -> bool:
    return line.runs[0].text.isdigit() and not is_year(rough_text(line))


def _in_step(rows: list[list[Line]]) -> bool:
    """Whether three rows of several entries are evenly spaced, as only those of a table are."""
    if len(rows) < 3 or min(map(len, rows)) < 2:
        return False
    a, b, c = (row[0].bottom for row in rows)
    return abs((c - b) - (b - a)) < SAME_ROW * rows[0][0].style.size
