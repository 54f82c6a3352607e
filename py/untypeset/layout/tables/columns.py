"""Text rows -> columns, from the white that runs down between them."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise

from untypeset.layout.lines import make_line
from untypeset.layout.tables.edges import Edge
from untypeset.layout.tables.pieces import Piece, TextRow, join_pieces, make_piece

CROSSING_SHARE = 0.5  # of the entries beside it: spanning cells may cross a gutter, most may not
MOST_COLUMNS = 80  # no page has room for more; they are the labels of a map
HEADING_LINES = 2  # a column of no more may be just the heading of its neighbour
# In ems.
ABREAST = 0.8  # pieces nearer in height than this stand side by side
FLUSH = 0.15  # also the narrowest space
HAIR = 0.01  # points; pieces that only touch leave a gutter
WIDE_GUTTER = 0.8  # ems; one row is enough to show it
STANDS_OUT = 1.3  # times the other spaces of its line
PLAIN_SPACE = 0.33  # ems


@dataclass(slots=True)
class Extent:
    x0: float
    x1: float

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2


def find_columns(rows: list[TextRow], walls: list[Edge]) -> list[Extent]:
    """What the text of each column covers. Sets each piece's columns, cutting some in two."""
    voters = _with_neighbours(rows)
    if not voters:
        return []
    gutters = _gutters(voters)
    if len(gutters) >= MOST_COLUMNS:
        return []
    _assign(voters, gutters)
    separating = _separating(gutters, voters, walls)
    if not separating:
        return []
    pieces = [piece for row in rows for piece in row]
    if len(pieces) > len(voters) or len(separating) < len(gutters):
        _assign(pieces, separating)
    crossed = [row for row in rows if row[1:] and [p for p in row if p.first != p.last]]
    columns = _extents(voters, separating) if crossed else []
    for row in crossed:
        row[:] = [part for piece in row for part in _cut(piece, columns, len(row))]
        _assign(row, separating)
    return _extents([piece for row in rows for piece in row], separating)


def _with_neighbours(rows: list[TextRow]) -> list[Piece]:
    """A line on its own may be a title across the table, so it has no say."""
    voters = []
    for index, row in enumerate(rows):
        piece = row[0]
        if len(row) > 1 or any(
            other is not row and _abreast(other[0], piece)
            for other in rows[max(0, index - 1) : index + 2]
        ):
            voters += row
    return voters


def _abreast(a: Piece, b: Piece) -> bool:
    return abs(a.middle - b.middle) < ABREAST * a.size


def _gutters(pieces: list[Piece]) -> list[Extent]:
    """The deep valleys in the count of pieces over each x."""
    steps = sorted([(piece.x0 + HAIR, 1) for piece in pieces] + [(p.x1 - HAIR, -1) for p in pieces])
    gutters = []
    depth = peak = floor = 0
    valley = None
    for (x, step), (following, _) in pairwise(steps):
        depth += step
        rim = peak if peak < depth else depth
        if (
            valley
            and depth > floor
            and floor <= CROSSING_SHARE * rim
            and (not floor or rim > floor + 1 or _width(valley) > ABREAST * pieces[0].size)
        ):
            gutters.append(valley)
            valley, peak = None, depth
        elif depth >= peak:
            valley, peak = None, depth
        elif not valley or depth < floor or (depth == floor and following - x > _width(valley)):
            valley, floor = Extent(x, following), depth
    return gutters


def _width(extent: Extent) -> float:
    return extent.x1 - extent.x0


def _assign(pieces: list[Piece], gutters: list[Extent]) -> None:
    starts, ends = [gutter.x0 for gutter in gutters], [gutter.x1 for gutter in gutters]
    for piece in pieces:
        first, last = (
            bisect_right(starts, piece.x0 + 2 * HAIR),
            bisect_left(ends, piece.x1 - 2 * HAIR),
        )
        if first > last:  # it stands within a gutter
            first = last = last + (piece.x0 + piece.x1 > 2 * gutters[last].centre)
        piece.first, piece.last = first, last


def _separating(gutters: list[Extent], pieces: list[Piece], walls: list[Edge]) -> list[Extent]:
    """A gutter needs text on both sides at one height: a heading may be centred over figures
    that are flush right, and miss them."""
    heights: list[list[Piece]] = [[] for _ in range(len(gutters) + 1)]
    for piece in pieces:
        if piece.first == piece.last:
            heights[piece.first].append(piece)
    kept: list[Extent] = []
    left = heights[0]
    for index, (gutter, right) in enumerate(zip(gutters, heights[1:], strict=True)):
        walled = any(gutter.x0 - 1 <= wall.at <= gutter.x1 + 1 for wall in walls)
        following = gutters[index + 1] if index + 1 < len(gutters) else None
        if (
            not walled
            and len(walls) > 2
            and 0 < 3 * min(len(left), len(right)) <= max(len(left), len(right))
            and min(len(left), len(right)) < 3
        ):
            left = left + right  # a stretched space in a ruled column
        elif left and right and (walled or _stand_apart(left, right, gutter)):
            kept.append(gutter)
            left = right
        elif (
            left
            and following
            and right
            and (len(left) > HEADING_LINES or len(left) >= len(right))
            # The labels need no heading, so one that is clear of them is that of the figures.
            and (_width(following) < _width(gutter) or (not kept and len(right) <= HEADING_LINES))
            and not _stand_apart(right, heights[index + 2], following)
        ):
            kept.append(gutter)  # it belongs rather to the column on its other side
            left = right
        else:
            left = left + right
    return kept


def _stand_apart(left: list[Piece], right: list[Piece], gutter: Extent) -> bool:
    middles = sorted([piece.middle for piece in right])
    pairs = 0
    for piece in left:
        reach = ABREAST * piece.size
        pairs += bisect_left(middles, piece.middle - reach) < bisect_left(
            middles, piece.middle + reach
        )
        if pairs > 1 or (pairs and _width(gutter) > WIDE_GUTTER * piece.size):
            return True
    return False


def _extents(pieces: list[Piece], gutters: list[Extent]) -> list[Extent]:
    starts = [min([piece.x0 for piece in pieces]), *[gutter.x1 for gutter in gutters]]
    ends = [*[gutter.x0 for gutter in gutters], max([piece.x1 for piece in pieces])]
    return narrowed(list(map(Extent, starts, ends)), [pieces])


def narrowed(columns: list[Extent], rows: list[TextRow]) -> list[Extent]:
    """What those rows cover of each column, if anything."""
    members: list[list[Piece]] = [[] for _ in columns]
    for row in rows:
        for piece in row:
            if piece.first == piece.last:
                members[piece.first].append(piece)
    return [
        Extent(min([p.x0 for p in own]), max([p.x1 for p in own])) if own else column
        for own, column in zip(members, columns, strict=True)
    ]


def _cut(piece: Piece, columns: list[Extent], abreast: int) -> list[Piece]:
    """Cells that nearly touch: part them at a space in the gutter, given some other sign."""
    if piece.first == piece.last:
        return [piece]
    left, right = columns[piece.first], columns[piece.first + 1]
    runs, slack = piece.line.runs, FLUSH * piece.size
    gaps = [b.x0 - a.x1 for a, b in pairwise(runs)]
    for index, (a, b) in enumerate(pairwise(runs), 1):
        gap = gaps[index - 1]
        if gap < slack or a.x1 > right.x0 + slack or b.x0 < left.x1 - slack:
            continue
        flush = abs(b.x0 - right.x0) < slack or abs(a.x1 - left.x1) < slack
        one_short = flush and abreast >= len(columns) - 2 and not b.text[0].islower()
        widest = (
            len(gaps) > 1 and gap > STANDS_OUT * sorted(gaps)[-2] and gap > PLAIN_SPACE * piece.size
        )
        if piece.numeric or one_short or widest:
            head = make_piece(make_line(runs[:index]), piece.order, piece.tagged_row)
            tail = make_piece(make_line(runs[index:]), piece.order, piece.tagged_row)
            tail.first, tail.last = piece.first + 1, piece.last
            return [head, *_cut(tail, columns, abreast + 1)]
    return [piece]


def join_cellmates(row: TextRow) -> TextRow:
    """One piece for each cell."""
    joined = row[:1]
    for piece in row[1:]:
        before = joined[-1]
        if piece.first > before.last:
            joined.append(piece)
        elif piece.last > before.last and piece.x0 - before.x1 > piece.size:
            piece.first = before.last + 1
            joined.append(piece)
        elif before.first < piece.first and piece.x0 - before.x1 > piece.size:
            before.last = piece.first - 1
            joined.append(piece)
        else:
            whole = joined[-1] = join_pieces(before, piece)
            whole.first, whole.last = before.first, max(before.last, piece.last)
    return joined
