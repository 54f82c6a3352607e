"""Rules and shading -> the straight edges that a reader sees, each in one piece."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from math import inf
from operator import itemgetter
from typing import NamedTuple

from untypeset.geometry import Box
from untypeset.page import Fill, Page

# All in ems.
LEVEL = 0.14  # pieces of one rule are this level; a double rule's halves may be
SCANNED_LEVEL = 0.4
DASH_GAP = 0.36  # dashes and cell-by-cell pieces leave less; rules under column groups leave more
SCANNED_GAP = 1.5  # a faint rule breaks up
SHORTEST = 0.75  # a side of a cell is longer, a tick or a corner piece shorter
SEAM = 0.06  # fills of one colour this close look like one

PAPER = 0xFFFFFF
MOST_FILLS = 4000  # beyond this the page is a drawing


class Edge(NamedTuple):
    at: float  # y if horizontal, x if vertical
    start: float
    end: float
    drawn: bool = True  # a rule, not just the side of a shaded area


_Scrap = tuple[float, float, float, bool]  # an Edge that is quicker to make, for the many pieces

_position, _start = itemgetter(0), itemgetter(1)


class Edges(NamedTuple):
    """Each list is sorted by position."""

    across: list[Edge]
    down: list[Edge]

    def within(self, box: Box) -> "Edges":
        x0, top, x1, bottom = box
        return Edges(
            [e for e in between(self.across, top, bottom) if e.start < x1 and e.end > x0],
            [e for e in between(self.down, x0, x1) if e.start < bottom and e.end > top],
        )


def between(edges: list[Edge], low: float, high: float) -> list[Edge]:
    return edges[bisect_left(edges, low, key=_position) : bisect_right(edges, high, key=_position)]


def find_edges(page: Page, em: float) -> Edges:
    across: list[_Scrap] = []
    down: list[_Scrap] = []
    for x0, top, x1, bottom, _ in page.rules:
        width, height = x1 - x0, bottom - top
        # A square dot may belong to a rule in either direction.
        if width + width > height:
            across.append(((top + bottom) / 2, x0, x1, True))
        if height + height > width:
            down.append(((x0 + x1) / 2, top, bottom, True))
    if len(page.fills) <= MOST_FILLS:
        for x0, top, x1, bottom, _ in _shaded_areas(page.fills, SEAM * em):
            across += (top, x0, x1, False), (bottom, x0, x1, False)
            down += (x0, top, bottom, False), (x1, top, bottom, False)
    level = (SCANNED_LEVEL if page.recognised else LEVEL) * em
    gap = (SCANNED_GAP if page.recognised else DASH_GAP) * em
    shortest = SHORTEST * em
    # In a scan, the stems of letters may join two rules.
    shortest_wall = SCANNED_GAP * em if page.recognised else shortest
    return Edges(
        _join(across, level, gap, shortest), _join(down, level, min(gap, shortest), shortest_wall)
    )


def _join(scraps: list[_Scrap], level: float, gap: float, shortest: float) -> list[Edge]:
    joined = []
    for group in _levels(sorted(scraps), level):
        group.sort(key=_start)
        at, start, end, drawn = group[0]
        for next_at, next_start, next_end, next_drawn in group:
            if next_start > end + gap:
                joined.append((at, start, end, drawn))
                at, start, end, drawn = next_at, next_start, next_end, next_drawn
            elif next_end > end:
                end = next_end
            drawn = drawn or next_drawn
        joined.append((at, start, end, drawn))
    return [Edge(*edge) for edge in sorted(joined) if edge[2] - edge[1] >= shortest]


def _levels(scraps: list[_Scrap], level: float) -> list[list[_Scrap]]:
    groups: list[list[_Scrap]] = []
    first = last = -inf
    for scrap in scraps:
        at = scrap[0]
        if at != last and (at - last > level or at - first > 2 * level):
            groups.append([scrap])
            first = at
        else:
            groups[-1].append(scrap)
        last = at
    return groups


def _shaded_areas(fills: Iterable[Fill], seam: float) -> list[Fill]:
    """Word shades a cell, then each line in it again, and others shade a row cell by cell."""
    areas: list[Fill] = []
    for fill in fills:
        if fill.color == PAPER:
            continue
        for index in range(len(areas) - 1, max(-1, len(areas) - 5), -1):
            if areas[index].color == fill.color and (whole := _union(areas[index], fill, seam)):
                del areas[index]
                fill = whole
        areas.append(fill)
    return areas


def _union(a: Fill, b: Fill, seam: float) -> Fill | None:
    """The two as one, if one holds the other or they are strips of one cell."""
    x0, top = min(a.x0, b.x0), min(a.top, b.top)
    x1, bottom = max(a.x1, b.x1), max(a.bottom, b.bottom)
    spare_x = x1 - x0 - (a.x1 - a.x0), x1 - x0 - (b.x1 - b.x0)
    spare_y = bottom - top - (a.bottom - a.top), bottom - top - (b.bottom - b.top)
    holds = max(spare_x[0], spare_y[0]) <= seam or max(spare_x[1], spare_y[1]) <= seam
    stacked = max(spare_x) <= seam and spare_y[0] <= b.bottom - b.top + seam
    abreast = max(spare_y) <= seam and spare_x[0] <= b.x1 - b.x0 + seam
    return Fill(x0, top, x1, bottom, a.color) if holds or stacked or abreast else None
