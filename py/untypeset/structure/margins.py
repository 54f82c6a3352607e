"""Measure each line against its column: how far it is indented, and how much room it leaves."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import count, pairwise
from math import inf
from operator import attrgetter

from untypeset.geometry import Box, enclose, y_overlap
from untypeset.layout.regions import PageLayout, TextLine
from untypeset.scripts import is_hangul, is_unspaced
from untypeset.structure.cues import is_finished

# All in ems.
FLUSH = 0.3  # justified lines end this close together, hanging punctuation aside
SCANNED_FLUSH = 0.6
NARROWEST_MEASURE = 8.0  # shorter lines end together only by chance
UNSEEN_ROOM = 8.0  # supposed beside a narrow stack of lines of which none is seen to wrap
USUAL_MEASURE = 20.0  # a stack so wide is a column in its own right
BLOCK_PITCH = 2.7  # double spacing; lines further apart are not set as one text
SAME_SIZE = 0.1  # a line in another size starts another block
EXTRA_PITCH = 0.4  # more than this over the pitch so far starts another block
EXACTLY = 0.1  # lines beside a picture end this close together
NEARLY_FULL = 5.0  # a line that ends this near a justified edge would have been stretched to it

SYMMETRY = 0.85  # of the width that equal margins would leave: the right one may be wider
EVEN_SHARE = 0.7  # of the nearly full lines end together in a justified text

# How far short of their column's box the lines wrap, and whether they are justified.
Edge = tuple[float, bool]

_room = attrgetter("room")


def measure_lines(pages: list[PageLayout]) -> None:
    numbers = count(1)
    for page in pages:
        columns = [[item for item in c if isinstance(item, TextLine)] for c in page.columns]
        columns = [lines for lines in columns if lines]
        boxes = [enclose(lines) for lines in columns]
        for lines, box in zip(columns, boxes, strict=True):
            number = next(numbers)
            rtl = 2 * sum([line.rtl for line in lines]) > len(lines)
            x0, _, x1, _ = box
            for line in lines:
                line.column = number
                left, right = line.x0 - x0, x1 - line.x1
                line.indent, line.room = (right, left) if rtl else (left, right)
            flush = SCANNED_FLUSH if page.recognised else FLUSH
            edge = _wrap_edge(lines, flush) or (
                box.width - _available_width(box, boxes, page, lines[0].style.size),
                False,
            )
            _measure_room(lines, edge, flush)


def _available_width(box: Box, boxes: list[Box], page: PageLayout, em: float) -> float:
    """How wide lines could have run, for a column whose own lines don't show it."""
    if any(other is not box and y_overlap(box, other) > 0 for other in boxes):
        return box.width + min(UNSEEN_ROOM * em, max(0.0, USUAL_MEASURE * em - box.width))
    text = enclose(boxes)
    return max(box.width, text.x1 - box.x0, SYMMETRY * (page.width - text.x0 - box.x0))


def _measure_room(lines: list[TextLine], column_edge: Edge, flush: float) -> None:
    """Each line's room is up to its column's box so far, and then up to where its block wraps."""
    column_short, column_justified = column_edge
    all_mono = all(line.style.mono for line in lines)
    for block in _blocks(lines):
        style = block[0].style
        # The lines of a listing among prose end where their author ended them.
        listing = style.mono and block[-1].style.mono and not all_mono
        own = len(lines) > len(block) > 1 and not listing and _wrap_edge(block, flush)
        short, justified = own or column_edge
        if short < column_short + style.size and len(block) < 4:
            justified = column_justified
        for line in block:
            line.room -= short
            line.justified = justified
        if len(block) > 1 and not listing:
            _narrow_beside_pictures(block)


def _narrow_beside_pictures(block: list[TextLine]) -> None:
    """A few lines that end together short of the edge have a measure of their own."""
    pairs = [
        (a, b) for a, b in pairwise(block) if a.room > a.style.size and _end_together(a, b, EXACTLY)
    ]
    for a, b in pairs:
        # Two Chinese lines of equal length are no rarity.
        if not is_finished(a) and (len(pairs) > 1 or b.text[0].islower()):
            a.room = b.room = 0.0


def _blocks(lines: list[TextLine]) -> Iterator[list[TextLine]]:
    block = [lines[0]]
    usual = inf
    for above, line in pairwise(lines):
        em = above.style.size
        pitch = line.baseline - above.baseline
        if (
            pitch > usual + EXTRA_PITCH * em
            or pitch > BLOCK_PITCH * em
            or abs(line.style.size - em) > SAME_SIZE * em
        ):
            yield block
            block, usual = [line], inf
        else:
            block.append(line)
            usual = pitch
    yield block


def _end_together(a: TextLine, b: TextLine, tolerance: float) -> bool:
    em = a.style.size
    return (
        abs(a.room - b.room) < tolerance * em
        and a.x1 - a.x0 > NARROWEST_MEASURE * em
        and "\t" not in a.text[-12:]
    )


def _wrap_edge(lines: list[TextLine], flush: float) -> Edge | None:
    """None unless one of the lines is seen to wrap."""
    ranked = sorted(lines, key=_room)
    em = ranked[0].style.size
    running: list[float] = []
    # An overfull line or two may stick out of a justified text.
    for longest, second in pairwise(ranked[: 2 + len(lines) // 5]):
        if _end_together(longest, second, flush):
            running = running or [a.room for a in lines[:-1] if not is_finished(a)]
            gaps = sorted([abs(room - second.room) for room in running])
            even = bisect_left(gaps, flush * em)
            if even >= max(2, EVEN_SHARE * bisect_left(gaps, NEARLY_FULL * em)):
                return second.room, even >= 3
    short = ranked[0].room
    for a, b in pairwise(lines):
        stops_short = a.room - short < b.lead + em and not is_finished(a)
        runs_on = b.text[0].islower() and b.first_style.mono <= a.style.mono
        if stops_short and (runs_on or _breaks_chinese(a, b)):
            return short, False
    return None


def _breaks_chinese(a: TextLine, b: TextLine) -> bool:
    """With no capitals to go by: a long line, or a shorter one that is part of a sentence."""
    if not (is_unspaced(a.text[-1]) or is_unspaced(a.text) or is_hangul(a.text[-1])):
        return False
    if a.text[-1] == "；":
        return False
    width = (a.x1 - a.x0) / a.style.size
    punctuated = any(mark in a.text + b.text for mark in "，。；")
    return width > 2 * NARROWEST_MEASURE or (width > NARROWEST_MEASURE and punctuated)
