"""Reading order: cut the page at its best gutter, into above, left, right and below, and repeat.

Geometry proposes a gutter. The drawing order, which follows the reading order in most files,
settles what geometry can't: whether two stacks of short lines are columns or rows, and whether a
gap across both columns ends them.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import inf
from operator import attrgetter

from untypeset.geometry import by_top, enclose
from untypeset.layout.islands import find_islands
from untypeset.layout.regions import Float
from untypeset.page import Line, Rule

Item = Line | Float

# All in ems.
PROSE_WIDTH = 9.0  # a column of running text is at least this wide
LABEL_WIDTH = 3.5  # bullets, clause numbers and page numbers stand in strips narrower than this
EDGE_TOLERANCE = 0.35  # lines of one column start this close together, in scans too
BAND_GAP = 0.9  # white across both columns must be this tall to end them
SURE_BAND_GAP = 3.5  # without a drawing order to go by, only this much does
STRETCHED_SPACE = 2.0  # justification seldom opens a wider gap in a line
PARTY_GAP = 3.0  # between blocks to sign
LEVEL = 0.3  # lines of one row end this close in height
SAME_LINE = 0.05  # and the parts of one line this close
RAISED_LABEL = 0.9  # the number of a footnote stands higher

LARGEST_LABEL = 1.5  # times its own height: on a title page, the usual size is no guide
FULL = 0.8  # of the measure: a line of prose is this long
MOST, SOME = 0.8, 0.2  # shares of the lines on one side
MOST_FIELDS = 16  # rows of a block to sign
EDGES_TRIED = 12  # the most used left edges; keeps a page of scattered labels linear
MOST_PIECES = 2000  # twice a newspaper page; a larger page is read in slices, in linear time
MAX_DEPTH = 60  # far more cuts than any real page nests


@dataclass(slots=True)
class _Piece:
    x0: float
    top: float
    x1: float
    bottom: float
    rank: int  # in the drawing order; -1 for a float
    item: Item


@dataclass(slots=True)
class _Cut:
    left: list[_Piece]
    right: list[_Piece]

    def strength(self) -> float:
        return min(sum([int(p.bottom - p.top) for p in side]) for side in (self.left, self.right))


def find_columns(
    lines: Sequence[Line], floats: Sequence[Float], rules: Sequence[Rule], em: float, rtl: bool
) -> list[list[Item]]:
    """The page's items in stacks that are each read from top to bottom, in reading order."""
    pieces = [_Piece(ln.x0, ln.top, ln.x1, ln.bottom, rank, ln) for rank, ln in enumerate(lines)]
    pieces += [_Piece(f.x0, f.top, f.x1, f.bottom, -1, f) for f in floats]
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


def _stacks(
    pieces: list[_Piece], rules: list[Rule], em: float, depth: int
) -> Iterator[list[_Piece]]:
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


def _cuts(pieces: list[_Piece], rules: list[Rule], em: float) -> Iterator[_Cut]:
    for edge in _left_edges(pieces, em):
        x = edge - EDGE_TOLERANCE * em
        crossing = [piece for piece in pieces if piece.x0 < x < piece.x1]
        tops = [*[piece.top for piece in crossing], inf]
        for section in _sections(pieces, crossing, rules, x):
            end = section[-1].bottom
            below = tops[bisect_right(tops, end)] - end
            for band in _bands(section, x, em, below / em):
                cut = _Cut([p for p in band if p.x1 <= x], [p for p in band if p.x1 > x])
                if cut.left and cut.right and _are_columns(cut, x, em):
                    yield cut


def _left_edges(pieces: list[_Piece], em: float) -> list[float]:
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


def _starts_beside_others(pieces: list[_Piece]) -> set[float]:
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
    pieces: list[_Piece], crossing: list[_Piece], rules: list[Rule], x: float
) -> list[list[_Piece]]:
    """The stretches down the page in which nothing crosses x and something stands on each side."""
    walls = [(piece.top, piece.bottom) for piece in crossing]
    walls += [(rule.top, rule.bottom) for rule in rules if rule.x0 < x < rule.x1]
    walls.sort()
    tops = [top for top, _ in walls]
    sections: defaultdict[int, list[_Piece]] = defaultdict(list)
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


def _bands(
    section: list[_Piece], x: float, em: float, white_below: float
) -> Iterator[list[_Piece]]:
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
            by_sides = not _drawn_by_rows([p for p in section if p.rank >= 0], x)
        upper, lower = section[start:index], section[index:]
        leads_on = white_below < gap - 0.3 or (white_below < SURE_BAND_GAP and _is_bold(piece))
        if _ends_band(upper, lower, x, gap, by_sides, leads_on):
            yield upper
            start = index
    yield section[start:]


def _is_bold(piece: _Piece) -> bool:
    return isinstance(piece.item, Line) and piece.item.style.bold


def _ends_band(
    upper: list[_Piece], lower: list[_Piece], x: float, gap: float, by_sides: bool, leads_on: bool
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


def _drawn_by_rows(pieces: list[_Piece], x: float) -> bool:
    """Whether the file crosses x on its way down the page, as for a table, a listing or a scan."""
    drawn = sorted(pieces, key=attrgetter("rank"))
    steps = [(a, b) for a, b in pairwise(drawn) if (a.x1 <= x) != (b.x1 <= x)]
    crossings = sum([b.bottom > a.top for a, b in steps if a.x1 <= x])
    if all(b.bottom > a.top for a, b in pairwise(drawn)):
        # A tag at the right end of a row may be drawn just before the row.
        return crossings > 0 or (len(drawn) > 2 and any(_is_level(a, b) for a, b in steps))
    sides = [p for p in pieces if p.x1 <= x], [p for p in pieces if p.x1 > x]
    return 3 * crossings > min(map(_row_count, sides))


def _is_level(a: _Piece, b: _Piece) -> bool:
    return abs(a.bottom - b.bottom) < SAME_LINE * (b.bottom - b.top)


def _row_count(side: list[_Piece]) -> int:
    return len({round(piece.bottom) for piece in side})


def _are_columns(cut: _Cut, x: float, em: float) -> bool:
    facing = _facing(cut.left, cut.right), _facing(cut.right, cut.left)
    if not all(facing):
        return False  # one ends before the other starts
    left, right = ([p for p in side if p.rank >= 0] for side in (cut.left, cut.right))
    if not left or not right:
        return True
    if _is_labels(facing[0], cut.right, em) or _is_labels(cut.right, cut.left, em):
        return False
    if _is_rest_of_row(cut, em):
        return False
    if not _drawn_by_rows(left + right, x):
        return len(cut.left) + len(cut.right) > 2 and not _are_values(right, left, em)
    if _are_parties(*facing, em):
        return True
    # Geometry alone must show prose, beside more prose or beside something out of step with it.
    return any(
        _is_prose(side, em)
        and _share_rows(other, side, RAISED_LABEL, share=SOME)
        and (_is_prose(other, em) or not _share_rows(_facing(other, side), side))
        for side, other in ((left, right), (right, left))
    )


def _facing(side: list[_Piece], other: list[_Piece]) -> list[_Piece]:
    """Without what stands above or below all of the other side."""
    top, bottom = other[0].top, max([piece.bottom for piece in other])
    return [piece for piece in side if piece.bottom > top and piece.top < bottom]


def _are_parties(left: list[_Piece], right: list[_Piece], em: float) -> bool:
    """Blocks to sign: most rows start alike on both sides, with "Name:", or 甲方 and 乙方."""
    rows = max(_row_count(left), _row_count(right))
    if not 1 < rows <= MOST_FIELDS or _gutter(left, right) < PARTY_GAP * em:
        return False
    pairs = [(_stem(a.item), _stem(b.item)) for a, b in product(left, right) if _is_level(a, b)]
    return 2 * len({a for a, b in pairs if a and a == b}) >= rows


def _gutter(left: list[_Piece], right: list[_Piece]) -> float:
    return enclose(right).x0 - enclose(left).x1


def _stem(item: Item) -> str:
    """A few letters after the first."""
    if isinstance(item, Float) or item.style.mono:
        return ""
    name = "".join([run.text for run in item.runs[:4]]).replace("：", ":").partition(":")[0]
    return "".join(filter(str.isalpha, name))[1:4]


def _is_labels(side: list[_Piece], other: list[_Piece], em: float) -> bool:
    narrow = enclose(side).width < LABEL_WIDTH * min(
        em, LARGEST_LABEL * (side[0].bottom - side[0].top)
    )
    return narrow and _share_rows(side, other, RAISED_LABEL)


def _are_values(right: list[_Piece], left: list[_Piece], em: float) -> bool:
    """Short lines set flush right, each level with its name, even if drawn after all the names."""
    end = max(piece.x1 for piece in right)
    return (
        all(end - piece.x1 < 0.6 * em for piece in right)
        and len({round(piece.x0 / em) for piece in right}) > 2
        and _share_rows(right, left)
        and not _is_prose(right, em)
    )


def _is_rest_of_row(cut: _Cut, em: float) -> bool:
    """Whether one side is a single row that only continues a row of the other."""
    left, right = cut.left, cut.right
    if _gutter(left, right) > STRETCHED_SPACE * em:
        return False
    if _row_count(left) == 1:
        return _share_rows(left, right[:1])
    if _row_count(right) == 1 and _share_rows(right, left):
        return not (_is_prose(left, em) and _share_rows(right, left[:1]))  # a column's last line
    return False


def _share_rows(
    side: list[_Piece], other: list[_Piece], leeway: float = LEVEL, share: float = MOST
) -> bool:
    """Whether that share of one side's lines is level with a line of the other."""
    bottoms = sorted(piece.bottom for piece in other)
    level = 0
    for piece in side:
        slack = leeway * (piece.bottom - piece.top)
        index = bisect_right(bottoms, piece.bottom - slack)
        level += index < len(bottoms) and bottoms[index] < piece.bottom + slack
    return level >= share * len(side)


def _is_prose(side: list[_Piece], em: float) -> bool:
    """Whether several lines fill one measure, or are justified to a narrower one."""
    measure = sorted([piece.x1 - piece.x0 for piece in side], reverse=True)[len(side) // 5]
    if measure <= PROSE_WIDTH * em:
        return False
    slack = EDGE_TOLERANCE * em
    filled = sum(
        [
            b.x1 - b.x0 > FULL * measure
            or (
                b.x1 - b.x0 > FULL * PROSE_WIDTH * em
                and abs(a.x0 - b.x0) + abs(a.x1 - b.x1) < slack
            )
            for a, b in pairwise([side[-1], *side])
        ]
    )
    return filled >= max(3, 2 * SOME * len(side))
