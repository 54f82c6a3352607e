"""Whether what stands on the two sides of a gutter is two columns, or the parts of some rows."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise, product
from operator import attrgetter

from untypeset.geometry import enclose
from untypeset.layout.regions import Float
from untypeset.page import Line

Item = Line | Float

# In ems.
PROSE_WIDTH = 9.0  # a column of running text is at least this wide
LABEL_WIDTH = 3.5  # bullets, clause numbers and page numbers stand in strips narrower than this
EDGE_TOLERANCE = 0.35  # lines of one column start this close together, in scans too
PARTY_GAP = 3.0  # between blocks to sign
LEVEL = 0.3  # lines of one row end this close in height
SAME_LINE = 0.05  # and the parts of one line this close
RAISED_LABEL = 0.9  # the number of a footnote stands higher

LARGEST_LABEL = 1.5  # times its own height: on a title page, the usual size is no guide
FULL = 0.8  # of the measure: a line of prose is this long
MOST, FILLED, SOME = 0.8, 0.4, 0.2  # shares of the lines on one side
ENOUGH_PROSE = 10  # full lines make a column, whatever else stands in it
MOST_FIELDS = 24  # lines of a block to sign


@dataclass(slots=True)
class Piece:
    x0: float
    top: float
    x1: float
    bottom: float
    rank: int  # in the drawing order; -1 for a float
    item: Item


def drawn_by_rows(pieces: list[Piece], x: float) -> bool:
    """Whether the file crosses x on its way down the page, as for a table, a listing or a scan."""
    drawn = sorted(pieces, key=attrgetter("rank"))
    steps = [(a, b) for a, b in pairwise(drawn) if (a.x1 <= x) != (b.x1 <= x)]
    crossings = sum([b.bottom > a.top for a, b in steps if a.x1 <= x])
    if all(b.bottom > a.top for a, b in pairwise(drawn)):
        # A tag at the right end of a row may be drawn just before the row.
        return crossings > 0 or (len(drawn) > 2 and any(_is_level(a, b) for a, b in steps))
    sides = [p for p in pieces if p.x1 <= x], [p for p in pieces if p.x1 > x]
    return 3 * crossings > min(map(_row_count, sides))


def _is_level(a: Piece, b: Piece) -> bool:
    return abs(a.bottom - b.bottom) < SAME_LINE * (b.bottom - b.top)


def _row_count(side: list[Piece]) -> int:
    return len({round(piece.bottom) for piece in side})


def are_columns(all_left: list[Piece], all_right: list[Piece], x: float, em: float) -> bool:
    facing = _facing(all_left, all_right), _facing(all_right, all_left)
    if not all(facing):
        return False  # one ends before the other starts
    left, right = ([p for p in side if p.rank >= 0] for side in (all_left, all_right))
    if not left or not right:
        return True  # a float beside anything
    if _is_labels(facing[0], all_right, em) or _is_labels(all_right, all_left, em):
        return False
    if not drawn_by_rows(left + right, x):
        return len(all_left) + len(all_right) > 2
    if _are_parties(*facing, em):
        return True
    # Geometry alone must show prose, beside more prose or beside something out of step with it.
    return any(
        _is_prose(side, em)
        and _share_rows(other, side, RAISED_LABEL, share=SOME)
        and (_is_prose(other, em) or not _share_rows(_facing(other, side), side))
        for side, other in ((left, right), (right, left))
    )


def _facing(side: list[Piece], other: list[Piece]) -> list[Piece]:
    """Without what stands above or below all of the other side."""
    top, bottom = other[0].top, max([piece.bottom for piece in other])
    return [piece for piece in side if piece.bottom > top and piece.top < bottom]


def _are_parties(left: list[Piece], right: list[Piece], em: float) -> bool:
    """Blocks to sign: most rows start alike on both sides, with "Name:", or 甲方 and 乙方."""
    if max(len(left), len(right)) > MOST_FIELDS:
        return False
    rows = max(_row_count(left), _row_count(right))
    if rows < 2 or enclose(right).x0 - enclose(left).x1 < PARTY_GAP * em:
        return False
    pairs = [(_stem(a.item), _stem(b.item)) for a, b in product(left, right) if _is_level(a, b)]
    return 2 * len({a for a, b in pairs if a and a == b}) >= rows


def _stem(item: Item) -> str:
    """A few letters after the first."""
    if isinstance(item, Float) or item.style.mono:
        return ""
    name = "".join([run.text for run in item.runs[:4]]).replace("：", ":").partition(":")[0]
    return "".join(filter(str.isalpha, name))[1:4]


def _is_labels(side: list[Piece], other: list[Piece], em: float) -> bool:
    size = min(em, LARGEST_LABEL * (side[0].bottom - side[0].top))
    return enclose(side).width < LABEL_WIDTH * size and _share_rows(side, other, RAISED_LABEL)


def _share_rows(
    side: list[Piece], other: list[Piece], leeway: float = LEVEL, share: float = MOST
) -> bool:
    """Whether that share of one side's lines is level with a line of the other."""
    bottoms = sorted(piece.bottom for piece in other)
    level = 0
    for piece in side:
        slack = leeway * (piece.bottom - piece.top)
        index = bisect_right(bottoms, piece.bottom - slack)
        level += index < len(bottoms) and bottoms[index] < piece.bottom + slack
    return level >= share * len(side)


def _is_prose(side: list[Piece], em: float) -> bool:
    """Whether several lines fill one measure, or are justified to a narrower one."""
    measure = sorted([piece.x1 - piece.x0 for piece in side], reverse=True)[len(side) // 5]
    if measure <= PROSE_WIDTH * em:
        return False
    filled = 0
    for above, piece in pairwise([side[-1], *side]):
        width = piece.x1 - piece.x0
        flush = abs(above.x0 - piece.x0) + abs(above.x1 - piece.x1) < EDGE_TOLERANCE * em
        filled += width > FULL * (PROSE_WIDTH * em if flush else measure)
    return filled >= max(3, min(FILLED * len(side), ENOUGH_PROSE))
