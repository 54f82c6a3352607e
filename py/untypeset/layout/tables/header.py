"""The head of a table without a drawn grid: where it ends, and what spans what."""

from itertools import pairwise, takewhile

from untypeset.layout.tables.columns import Extent
from untypeset.layout.tables.edges import Edge, Edges, between
from untypeset.layout.tables.grid import Slot
from untypeset.layout.tables.pieces import Piece, TextRow, is_bold
from untypeset.layout.tables.rows import rules_between
from untypeset.layout.tables.values import SHORT_FIGURE, counts_up, is_amount

MOST_LINES = 18  # in a header, counting staggered ones
MOST_SPANNED = 12  # columns on either side of a heading
MOST_LEVEL_LINES = 4  # between two rules of a header; more are rows of the body
RULED_SHARE = 0.75  # of the columns: a rule under fewer only groups them
# In ems.
ALIGNED = 0.3  # the lines of one heading
WIDEST_LEADING = 1.4
CROWDED = 0.5  # the heading of one column keeps further from the next
CENTRED = 1.3  # a heading over columns, whose true borders are unknown


def header_length(rows: list[TextRow], columns: list[Extent], across: list[Edge]) -> int:
    """How many text rows the header has, or 0 if neither rules nor figures show it."""
    head = rows[: MOST_LINES + 1]
    ruled = [
        index
        for index, (above, below) in enumerate(pairwise(head), 1)
        if _crosses_table(rules_between(above, below, across), columns)
        and any(piece.last for row in head[:index] for piece in row)
    ]
    data = next((index for index, row in enumerate(head) if _is_data(row)), None)
    if data is not None and ruled and ruled[0] > data:
        if 2 * ruled[0] <= len(rows) and _is_headed_by_numbers(head, ruled, data):
            return ruled[0]
        ruled = []
    if not ruled:
        return _in_bold(head, data) or _before_figures(head, data or 0)
    return _down_to_last_level(head, columns, ruled, data)


def _is_headed_by_numbers(head: list[TextRow], ruled: list[int], data: int) -> bool:
    """Columns may be headed by numbers, but a rule may also just follow a row of data."""
    first = ruled[0]
    return (
        first <= data + 2
        and (first + 1 not in ruled or not head[data][0].numeric)
        and sum([_is_data(row) and row[0].first == 0 for row in head[:first]]) < 2
        and not _is_like(head[data], head[first])
    )


def _down_to_last_level(
    head: list[TextRow], columns: list[Extent], ruled: list[int], data: int | None
) -> int:
    """`ruled` are the text rows with a rule above them, and `data` the first with figures."""
    length = ruled[0]
    for following in ruled[1:]:
        level = head[length:following]
        if data is not None and following > data:
            break
        labelled = [any(row[0].first == 0 for row in part) for part in (head[:length], level)]
        if not (
            _is_lower_level(head[:length], level, columns)
            or (data and not all(labelled) and _names_columns(level))
            or (data and not any(labelled))
        ):
            break
        length = following
    if data is not None and length < data:
        unlabelled = [*takewhile(lambda row: row[0].first > 0, head[length:data])]
        if any(len(row) > 1 for row in unlabelled) and length == max(i for i in ruled if i <= data):
            length += len(unlabelled)
    return length


def _names_columns(level: list[TextRow]) -> bool:
    """Rather than ending in the title of a section. One heading may hang lower than the rest."""
    return len(level[-1]) > 1 or (level[-1][0].first > 0 and any(len(row) > 1 for row in level))


def _in_bold(head: list[TextRow], data: int | None) -> int:
    bold = [*takewhile(is_bold, head[:data])]
    while bold and len(bold[-1]) == 1 and bold[-1][0].first == 0:
        bold.pop()  # the title of a section
    if len(bold) == len(head) or (
        data and any(len(row) >= len(head[data]) - 1 > 1 for row in head[len(bold) : data])
    ):
        return 0
    return len(bold) if any(len(row) > 1 for row in bold) else 0


def _before_figures(head: list[TextRow], data: int) -> int:
    figures = [piece.first for piece in head[data] if piece.numeric and piece.first]
    while data and (len(head[data - 1]) == 1 and head[data - 1][0].first == 0):
        data -= 1  # the title of a section, or the start of a label
    labels = sum([row[0].first == 0 for row in head[:data] if len(row) > 1])
    if labels == data == 2 and _are_records(*head[:3]):
        return 0
    reach = max([row[-1].last for row in head[:data]], default=0)
    return data if data and labels <= 2 and figures[0] <= reach else 0


def _are_records(first: TextRow, second: TextRow, third: TextRow) -> bool:
    """Full rows at one wide pitch: the lines of a heading would stand closer."""
    pitch, size = second[0].bottom - first[0].bottom, first[0].size
    return (
        len(first) == len(second) == len(third)
        and pitch > WIDEST_LEADING * size
        and abs(third[0].bottom - second[0].bottom - pitch) < ALIGNED * size
        and not second[0].text[0].islower()
    )


def _is_like(row: TextRow, other: TextRow) -> bool:
    """Whether their figures are written alike, and in the same type."""

    def form(piece: Piece) -> tuple[bool, bool, bool]:
        return piece.line.style.bold, "." in piece.text, piece.text.isdigit()

    return form(row[-1]) == form(other[-1]) and row[0].first == other[0].first


def _crosses_table(rules: list[Edge], columns: list[Extent]) -> bool:
    """The column of labels often has no rule."""
    crossed = [any(r.start < column.centre < r.end for r in rules) for column in columns[1:]]
    return sum(crossed) >= RULED_SHARE * len(crossed) and bool(rules)


def _is_data(row: TextRow) -> bool:
    values = [piece for piece in row if piece.first]
    if counts_up([piece.text for piece in values]):
        return False
    amounts = sum([is_amount(piece.text) for piece in values if piece.numeric])
    plain = any(p.numeric and is_amount(p.text) and len(p.text) > SHORT_FIGURE for p in values[-1:])
    return amounts > 0 and (
        2 * amounts > len(values) or plain or (row[0].first == 0 and amounts > 1)
    )


def _is_lower_level(above: list[TextRow], level: list[TextRow], columns: list[Extent]) -> bool:
    """Whether the rows name columns that those above only group."""
    pieces = [piece for row in level for piece in row]
    if len(level) > MOST_LEVEL_LINES or all(piece.first == 0 for piece in pieces):
        return False
    named = {piece.first for row in above for piece in row if piece.first == piece.last}
    return any(piece.first and piece.first not in named for piece in pieces) and (
        len(named) < len(columns) - 1 or 0 not in named or all(piece.first for piece in pieces)
    )


def header_slots(rows: list[TextRow], columns: list[Extent], edges: Edges) -> list[Slot]:
    """The header's cells, each on the level below the cell that spans it."""
    for index, row in enumerate(rows[:-1]):
        grouped = any(
            piece.first < piece.last < len(columns) - 1 for above in rows[:index] for piece in above
        )
        _widen(row, rows[index + 1 :], columns, edges, 0 if grouped else _period(rows[-1]))
    slots: list[Slot] = []
    lowest: list[tuple[Slot, Piece] | None] = [None] * len(columns)
    for piece in [piece for row in rows for piece in row]:
        covered = range(piece.first, piece.last + 1)
        over = [entry for column in covered if (entry := lowest[column])]
        if over and _same_cell(*over[0], piece, edges.across):
            slot = over[0][0]
        else:
            level = max([other.row + 1 for other, _ in over], default=0)
            slot = Slot(level, piece.first, 1, len(covered))
            slots.append(slot)
        slot.lines.append(piece.line)
        lowest[piece.first : piece.last + 1] = [(slot, piece)] * len(covered)
    depth = max([slot.row for slot in slots]) + 1
    for slot in slots:
        own = lowest[slot.column : slot.column + slot.colspan]
        if all(entry and entry[0] is slot for entry in own):
            slot.rowspan = depth - slot.row
    return slots


def _same_cell(slot: Slot, above: Piece, piece: Piece, across: list[Edge]) -> bool:
    if (above.first, above.last) != (piece.first, piece.last):
        return False
    centre = (piece.x0 + piece.x1) / 2
    return not any(
        rule.drawn and rule.start < centre < rule.end
        for rule in rules_between([above], [piece], across)
    )


def _widen(
    row: TextRow, below: list[TextRow], columns: list[Extent], edges: Edges, period: int
) -> None:
    """Give each heading of a group of columns all of them."""
    for index, piece in enumerate(row):
        if piece.first == 0 == piece.last:
            continue
        low = row[index - 1].last + 1 if index else min(1, piece.first)
        high = row[index + 1].first - 1 if index + 1 < len(row) else len(columns) - 1
        if low == high:
            continue
        drawn = _drawn_extent(piece, row, below, edges)
        if drawn and len(row) == 1 and abs(drawn.centre - (piece.x0 + piece.x1) / 2) < piece.size:
            low = 0  # a title over the labels too, if its rule covers them
        inside = [
            i for i in range(low, high + 1) if drawn and drawn.x0 < columns[i].centre < drawn.x1
        ]
        if inside:
            first, last = inside[0], inside[-1]
        elif period > 1 and len(row) > 1 and (span := _repeat(piece, row, below[-1], period)):
            first, last = span
        else:
            first, last = _centred(piece, below, columns, low, high)
        if low <= first <= piece.last and piece.first <= last <= high:
            piece.first, piece.last = first, last


def _drawn_extent(piece: Piece, row: TextRow, below: list[TextRow], edges: Edges) -> Extent | None:
    """Between the rules on its two sides, or else along the rule that it alone has under it."""
    centre = (piece.x0 + piece.x1) / 2
    beside = [edge for edge in edges.down if edge.start < piece.middle < edge.end]
    walls = [edge.at for edge in beside if edge.drawn]
    if not walls and len(beside) > 2:  # each heading has a patch of colour
        walls = [edge.at for edge in beside]
    if len(walls) > 2 or (len(walls) == 2 and len(row) > 1):
        left = max([x for x in walls if x < centre], default=float("-inf"))
        right = min([x for x in walls if x > centre], default=float("inf"))
        if sum([left < (other.x0 + other.x1) / 2 < right for other in row]) == 1:
            return Extent(left, right)
    for rule in between(edges.across, piece.middle, below[-1][0].middle):
        if rule.start < centre < rule.end and rule.drawn:
            over = [other for other in row if rule.start < (other.x0 + other.x1) / 2 < rule.end]
            between_them = [
                other
                for lower in below
                for other in lower
                if other.middle < rule.at and rule.start < (other.x0 + other.x1) / 2 < rule.end
            ]
            stacked = all(other.x0 < piece.x1 and other.x1 > piece.x0 for other in between_them)
            wider = rule.end - rule.start > piece.x1 - piece.x0 + piece.size
            own = len(over) == 1 and stacked and wider and len(between_them) < 3
            return Extent(rule.start, rule.end) if own else None
    return None


def _period(row: TextRow) -> int:
    """After how many columns the lowest headings repeat; 0 if they don't."""
    texts = [piece.text for piece in row]
    for index, text in enumerate(texts):
        if text in texts[index + 1 :]:
            period = texts.index(text, index + 1) - index
            if texts[index : index + period] == texts[index + period : index + 2 * period]:
                return period
    return 0


def _repeat(piece: Piece, row: TextRow, lowest: TextRow, period: int) -> tuple[int, int] | None:
    texts = [other.text for other in lowest]
    start = next(
        i for i in range(len(texts)) if texts[i : i + period] == texts[i + period :][:period]
    )
    for index in range(start, len(lowest) - period + 1, period):
        first, last = lowest[index].first, lowest[index + period - 1].last
        if texts[index : index + period] == texts[start : start + period] and [
            other for other in row if other.first <= last and other.last >= first
        ] == [piece]:
            return (first, last) if first <= piece.first and piece.last <= last else None
    return None


def _centred(
    piece: Piece, below: list[TextRow], columns: list[Extent], low: int, high: int
) -> tuple[int, int]:
    """The widest run of free columns that it is centred over, unless it tops a wrapped heading."""
    own = piece.first, piece.last
    lower = [p for row in below for p in row if p.first <= piece.last and p.last >= piece.first]
    crowds = piece.last < high and columns[piece.last + 1].x0 - piece.x1 < CROWDED * piece.size
    if not lower or (
        own == (lower[0].first, lower[0].last) and _aligned(piece, lower[0]) and not crowds
    ):
        return own
    errors = [
        (_eccentricity(piece, columns, first, last), first, last)
        for first in range(max(low, piece.first - MOST_SPANNED), piece.first + 1)
        for last in range(piece.last, min(high, piece.last + MOST_SPANNED) + 1)
    ]
    best = min(errors, default=(0.0, *own))[0]
    close = [
        (last - first, first, last) for error, first, last in errors if error < best + CENTRED / 2
    ]
    return max(close)[1:] if close and best < 2 * CENTRED else own


def _aligned(a: Piece, b: Piece) -> bool:
    offsets = a.x0 - b.x0, a.x1 - b.x1, (a.x0 + a.x1 - b.x0 - b.x1) / 2
    return min(map(abs, offsets)) < ALIGNED * a.size


def _eccentricity(piece: Piece, columns: list[Extent], first: int, last: int) -> float:
    """In ems. It may be centred over the text, or over cells whose text is flush right."""
    starts = [columns[first].x0]
    if last > first:
        starts.append(columns[first].x1 - (columns[last].x1 - columns[first].x1) / (last - first))
    return min([abs(x + columns[last].x1 - piece.x0 - piece.x1) for x in starts]) / 2 / piece.size
