"""Rules and shading -> the straight edges that a reader sees, each in one piece."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from operator import attrgetter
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


_position = attrgetter("at")


class Edges(NamedTuple):
    """Each list is sorted by position."""

    across: list[Edge]
    down: list[Edge]

    def within(self, box: Box) -> "Edges":
        return Edges(
            [e for e in between(self.across, box.top, box.bottom) if meets(e, box.x0, box.x1)],
            [e for e in between(self.down, box.x0, box.x1) if meets(e, box.top, box.bottom)],
        )


def between(edges: list[Edge], low: float, high: float) -> list[Edge]:
    return edges[bisect_left(edges, low, key=_position) : bisect_right(edges, high, key=_position)]


def meets(edge: Edge, start: float, end: float) -> bool:
    return edge.start < end and edge.end > start


def find_edges(page: Page, em: float) -> Edges:
    across: list[Edge] = []
    down: list[Edge] = []
    for x0, top, x1, bottom, _ in page.rules:
        # A square dot may belong to a rule in either direction.
        if 2 * (x1 - x0) > bottom - top:
            across.append(Edge((top + bottom) / 2, x0, x1))
        if 2 * (bottom - top) > x1 - x0:
            down.append(Edge((x0 + x1) / 2, top, bottom))
    if len(page.fills) <= MOST_FILLS:
        for area in _shaded_areas(page.fills, SEAM * em):
            across += [Edge(y, area.x0, area.x1, False) for y in (area.top, area.bottom)]
            down += [Edge(x, area.top, area.bottom, False) for x in (area.x0, area.x1)]
    level = (SCANNED_LEVEL if page.recognised else LEVEL) * em
    gap = (SCANNED_GAP if page.recognised else DASH_GAP) * em
    walls = _join(down, level, min(gap, SHORTEST * em), em)
    if page.recognised:  # the stems of letters may join two rules
        walls = [edge for edge in walls if edge.end - edge.start > SCANNED_GAP * em]
    return Edges(_join(across, level, gap, em), walls)


def _join(pieces: list[Edge], level: float, gap: float, em: float) -> list[Edge]:
    edges = []
    for group in _levels(sorted(pieces), level):
        group.sort(key=attrgetter("start"))
        at, start, end, drawn = group[0]
        for piece in group:
            if piece.start > end + gap:
                edges.append(Edge(at, start, end, drawn))
                at, start, end, drawn = piece
            elif piece.end > end:
                end = piece.end
            drawn = drawn or piece.drawn
        edges.append(Edge(at, start, end, drawn))
    return sorted([edge for edge in edges if edge.end - edge.start >= SHORTEST * em])


def _levels(pieces: list[Edge], level: float) -> Iterator[list[Edge]]:
    first = 0
    for index in range(1, len(pieces)):
        at = pieces[index].at
        if at - pieces[index - 1].at > level or at - pieces[first].at > 2 * level:
            yield pieces[first:index]
            first = index
    if pieces:
        yield pieces[first:]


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
