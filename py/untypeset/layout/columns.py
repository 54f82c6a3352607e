"""Reading order: cut the page at its best gutter, into above, left, right and below, and repeat.

Geometry proposes a gutter. The drawing order, which follows the reading order in most files,
settles what geometry can't: whether two stacks of short lines are columns or rows, and whether a
gap across both columns ends them.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from untypeset.geometry import by_top
from untypeset.layout.islands import find_islands
from untypeset.layout.regions import Float
from untypeset.layout.sides import (
    EDGE_TOLERANCE,
    PROSE_WIDTH,
    Item,
    Piece,
    are_columns,
    drawn_by_rows,
)
from untypeset.page import Line, Rule

# All in ems.
BAND_GAP = 0.9  # white across both columns must be this tall to end them
SURE_BAND_GAP = 3.5  # without a drawing order to go by, only this much does

EDGES_TRIED = 12  # the most used left edges; keeps a page of scattered labels linear
MOST_PIECES = 2000  # twice a newspaper page; a larger page is read in slices, in linear time
MAX_DEPTH = 60  # far more cuts than any real page nests
CLEARLY = 0.3  # ems by which a heading stands nearer to what it heads


@dataclass(slots=True)
class _Cut:
    left: list[Piece]
    right: list[Piece]

    def strength(self) -> float:
        return min(sum([int(p.bottom - p.top) for p in side]) for side in (self.left, self.right))


def find_columns(
    lines: Sequence[Line], floats: Sequence[Float], rules: Sequence[Rule], em: float, rtl: bool
) -> list[list[Item]]:
    """The page's items in stacks that are each read from top to bottom, in reading order."""
    pieces = [Piece(ln.x0, ln.top, ln.x1, ln.bottom, rank, ln) for rank, ln in enumerate(lines)]
    pieces += [Piece(f.x0, f.top, f.x1, f.bottom, -1, f) for f in floats]
    if islands := find_islands(lines, floats, em):
        apart = set(map(id, islands))
        pieces = [piece for piece in pieces if id(piece.item) not in apart]
    if rtl:
        for piece in pieces:
            piece.x0, piece.x1 = -piece.x1, -piece.x0
        rules = [rule._replace(x0=-rule.x1, x1=-rule.x0) for rule in rules]
    pieces.sort(key=by_top)
    long_rules = [rule for rule in rules if rule.x1 - rule.x0 > 2 * PROSE_WIDTH * em]
    stacks = [
        [piece.item for piece in stack]
        for start in range(0, len(pieces), MOST_PIECES)
        for stack in _stacks(pieces[start : start + MOST_PIECES], long_rules, em, 0)
    ]
    return [*stacks, islands] if islands else stacks


def _stacks(pieces: list[Piece], rules: list[Rule], em: float, depth: int) -> Iterator[list[Piece]]:
    if not pieces:
        return
    cuts = [*_cuts(pieces, rules, em)] if depth < MAX_DEPTH else []
    if not cuts:
        yield pieces
        return
    cut = max(cuts, key=_Cut.strength)
    taken = {id(piece) for piece in cut.left + cut.right}
    start = max(cut.left[0].top, cut.right[0].top)
    rest = [piece for piece in pieces if id(piece) not in taken]
    above = [piece for piece in rest if piece.top <= start]
    for part in (above, cut.left, cut.right, rest[len(above) :]):
        yield from _stacks(part, rules, em, depth + 1)


def _cuts(pieces: list[Piece], rules: list[Rule], em: float) -> Iterator[_Cut]:
    for edge in _left_edges(pieces, em):
        x = edge - EDGE_TOLERANCE * em
        crossing = [piece for piece in pieces if piece.x0 < x < piece.x1]
        tops = [*[piece.top for piece in crossing], inf]
        for section in _sections(pieces, crossing, rules, x):
            end = section[-1].bottom
            below = tops[bisect_right(tops, end)] - end
            for band in _bands(section, x, em, below / em):
                cut = _Cut([p for p in band if p.x1 <= x], [p for p in band if p.x1 > x])
                if cut.left and cut.right and are_columns(cut.left, cut.right, x, em):
                    yield cut


def _left_edges(pieces: list[Piece], em: float) -> list[float]:
    """Where a right-hand column could start, the most used places first."""
    beside = _starts_beside_others(pieces)
    if not beside:
        return []
    first_end = min([piece.x1 for piece in pieces])
    weights: dict[float, float] = {}
    possible = set()
    edge, tolerance = -inf, EDGE_TOLERANCE * em
    for x0, height in sorted([(p.x0, p.bottom - p.top) for p in pieces if p.x0 > first_end]):
        if x0 - edge > tolerance:
            edge = x0
            weights[edge] = 0.0
        weights[edge] += height
        if x0 in beside:
            possible.add(edge)
    ranked = [x for x in sorted(weights, key=weights.__getitem__, reverse=True) if x in possible]
    return ranked if len(pieces) < 3 * EDGES_TRIED else ranked[:EDGES_TRIED]


def _starts_beside_others(pieces: list[Piece]) -> set[float]:
    """Indents and centred lines have nothing to their left, and need not be tried."""
    starts: set[float] = set()
    lowest = pieces[0]
    for before, piece in pairwise(pieces):
        if piece.top < lowest.bottom:
            starts.update((piece.x0, before.x0, lowest.x0))
        if piece.bottom > lowest.bottom:
            lowest = piece
    return starts


def _sections(
    pieces: list[Piece], crossing: list[Piece], rules: list[Rule], x: float
) -> list[list[Piece]]:
    """The stretches down the page in which nothing crosses x and something stands on each side."""
    walls = [(piece.top, piece.bottom) for piece in crossing]
    walls += [(rule.top, rule.bottom) for rule in rules if rule.x0 < x < rule.x1]
    walls.sort()
    tops = [top for top, _ in walls]
    sections: defaultdict[int, list[Piece]] = defaultdict(list)
    with_left: set[int] = set()
    with_right: set[int] = set()
    for piece in pieces:
        on_left = piece.x1 <= x
        if on_left or piece.x0 >= x:
            middle = (piece.top + piece.bottom) / 2
            index = bisect_right(tops, middle)
            if not index or middle > walls[index - 1][1]:
                sections[index].append(piece)
                (with_left if on_left else with_right).add(index)
    two_sided = with_left & with_right
    return [section for index, section in sections.items() if index in two_sided]


def _bands(section: list[Piece], x: float, em: float, white_below: float) -> Iterator[list[Piece]]:
    """Split a section where its columns end and others, or full-width text, begin."""
    by_sides = None
    start, bottom = 0, section[0].bottom
    for index, piece in enumerate(section):
        gap = (piece.top - bottom) / em
        if piece.bottom > bottom:
            bottom = piece.bottom
        if gap < BAND_GAP:
            continue
        if by_sides is None:
            by_sides = not drawn_by_rows([p for p in section if p.rank >= 0], x)
        upper, lower = section[start:index], section[index:]
        leads_on = white_below < gap - CLEARLY or (white_below < SURE_BAND_GAP and _is_bold(piece))
        if _ends_band(upper, lower, x, gap, by_sides, leads_on):
            yield upper
            start = index
    yield section[start:]


def _is_bold(piece: Piece) -> bool:
    return isinstance(piece.item, Line) and piece.item.style.bold


def _ends_band(
    upper: list[Piece], lower: list[Piece], x: float, gap: float, by_sides: bool, leads_on: bool
) -> bool:
    right_above = [p.rank for p in upper if p.x1 > x]
    left_below = [p.rank for p in lower if p.x1 <= x]
    if not right_above or not left_below:
        return False  # cutting here would not change the order
    if leads_on and len(left_below) == len(lower) <= 2:
        return True  # the heading of the full-width text that follows
    drawn_below = [rank for rank in left_below if rank >= 0]
    if by_sides and drawn_below and max(right_above) >= 0:
        if max(piece.rank for piece in upper) < min(drawn_below):
            return True
        if len(right_above) > 2:
            return False
    return gap > SURE_BAND_GAP
