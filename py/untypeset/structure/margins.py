"""Measure each line against its column: how far it is indented, and how much room it leaves."""

from collections.abc import Iterator
from itertools import count, pairwise

from untypeset.geometry import Box, enclose, y_overlap
from untypeset.layout.regions import PageLayout, TextLine
from untypeset.scripts import ends_sentence, is_hangul, is_unspaced

# All in ems.
FLUSH = 0.3  # justified lines end this close together, hanging punctuation aside
SCANNED_FLUSH = 0.6
NARROWEST_MEASURE = 8.0  # shorter lines end together only by chance
UNSEEN_ROOM = 8.0  # supposed beside a narrow stack of lines of which none is seen to wrap
BLOCK_PITCH = 2.7  # double spacing; lines further apart are not set as one text


def measure_lines(pages: list[PageLayout]) -> None:
    numbers = count(1)
    for page in pages:
        columns = [[item for item in c if isinstance(item, TextLine)] for c in page.columns]
        columns = [lines for lines in columns if lines]
        boxes = [enclose(lines) for lines in columns]
        for lines, box in zip(columns, boxes, strict=True):
            number = next(numbers)
            rtl = 2 * sum(line.rtl for line in lines) > len(lines)
            for line in lines:
                line.column = number
                line.indent = box.x1 - line.x1 if rtl else line.x0 - box.x0
            available = _available_width(box, boxes, page, lines[0].style.size)
            _measure_room(lines, available, page.recognised)


def _available_width(box: Box, boxes: list[Box], page: PageLayout, em: float) -> float:
    """How wide lines could have run, for a column whose own lines don't show it."""
    if any(other is not box and y_overlap(box, other) > 0 for other in boxes):
        return box.width + min(UNSEEN_ROOM * em, max(0.0, 2.5 * NARROWEST_MEASURE * em - box.width))
    text = enclose(boxes)
    return max(box.width, text.x1 - box.x0, 0.85 * (page.width - text.x0 - box.x0))


def _end(line: TextLine) -> float:
    return line.indent + line.x1 - line.x0


def _measure_room(lines: list[TextLine], available: float, scanned: bool) -> None:
    flush = SCANNED_FLUSH if scanned else FLUSH
    column_edge, column_justified = _wrap_edge(lines, flush) or (available, False)
    all_mono = all(line.style.mono for line in lines)
    for block in _blocks(lines):
        # The lines of a listing among prose end where their author ended them.
        listing = block[0].style.mono and not all_mono
        own = None if listing else _wrap_edge(block, flush)
        edge, justified = own or (column_edge, column_justified)
        if edge > column_edge - block[0].style.size and len(block) < 4:
            justified = column_justified
        for line in block:
            line.room, line.justified = edge - _end(line), justified
        _narrow_beside_pictures(block)


def _narrow_beside_pictures(block: list[TextLine]) -> None:
    """A few lines that end together short of the edge have a measure of their own."""
    pairs = [
        (a, b) for a, b in pairwise(block) if a.room > a.style.size and _end_together(a, b, 0.1)
    ]
    for a, b in pairs:
        # Two Chinese lines of equal length are no rarity.
        if not ends_sentence(a.text) and (len(pairs) > 1 or b.text[0].islower()):
            a.room = b.room = 0.0


def _blocks(lines: list[TextLine]) -> Iterator[list[TextLine]]:
    block = [lines[0]]
    for above, line in pairwise(lines):
        em = above.style.size
        pitch = line.baseline - above.baseline
        widens = len(block) > 1 and pitch > above.baseline - block[-2].baseline + 0.4 * em
        if widens or pitch > BLOCK_PITCH * em or abs(line.style.size - em) > 0.1 * em:
            yield block
            block = []
        block.append(line)
    yield block


def _end_together(a: TextLine, b: TextLine, tolerance: float) -> bool:
    em = a.style.size
    return (
        abs(_end(a) - _end(b)) < tolerance * em
        and a.x1 - a.x0 > NARROWEST_MEASURE * em
        and "\t" not in a.text[-12:]
    )


def _wrap_edge(lines: list[TextLine], flush: float) -> tuple[float, bool] | None:
    """Where the lines wrap and whether they are justified, if any of them is seen to wrap."""
    if len(lines) < 2:
        return None
    ranked = sorted(lines, key=_end, reverse=True)
    em = ranked[0].style.size
    running = [a for a in lines[:-1] if not ends_sentence(a.text)]
    # An overfull line or two may stick out of a justified text.
    for longest, second in pairwise(ranked[: 2 + len(lines) // 5]):
        if _end_together(longest, second, flush):
            edge = _end(second)
            near = [gap for a in running if (gap := abs(edge - _end(a))) < 5 * em]
            even = sum(gap < flush * em for gap in near)
            if even >= max(2, 0.7 * len(near)):
                return edge, even >= 3
    edge = _end(ranked[0])
    for a, b in pairwise(lines):
        stops_short = edge - _end(a) < b.lead + em and not ends_sentence(a.text)
        if stops_short and (b.text[0].islower() or _breaks_chinese(a, b)):
            return edge, False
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
