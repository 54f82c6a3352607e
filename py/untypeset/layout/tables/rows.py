"""Text rows -> table rows: which lines start a row, and which only wrap.

The evidence, from the strongest: rules, tags, figures above figures, the order of drawing,
spacing, and last the wording.
"""

from enum import Enum
from itertools import accumulate, pairwise

from untypeset.layout.tables.columns import ABREAST, Extent
from untypeset.layout.tables.edges import Edge, between
from untypeset.layout.tables.pieces import Piece, TextRow
from untypeset.layout.tables.values import number_wraps
from untypeset.layout.tables.wording import (
    ends_open,
    hangs,
    is_full,
    label_wraps,
    mark_uncapitalised,
    may_wrap,
    reads_on,
)

LOOSER = 1.13  # times the pitch of wrapped lines: rows have padding
WIDEST_PITCH = 2.1  # in ems: no cell's lines are further apart
LOOSEST_WRAP = 1.25 * WIDEST_PITCH  # unless the wording shows that they run on
PARAGRAPH_PITCH = 1.5 * WIDEST_PITCH  # between the paragraphs of one cell
UNDERLINE_SPILL = 0.4  # in ems, past the ends of its words
UNDERLINE_DEPTH = 0.15  # in ems, below their box
MOST_LABEL_LINES = 8  # with more, the table was drawn column by column
USUAL_PITCH = 1.2  # in ems
PADDED = 0.8  # of the rows that surely start one stand loose, in a padded table


class Break(Enum):
    NONE = 0
    LIKELY = 1
    SURE = 2
    RULED = 3


def rules_between(above: TextRow, below: TextRow, across: list[Edge]) -> list[Edge]:
    """Leaving out those that only underline or highlight words."""
    if not across:
        return []
    return [
        edge
        for edge in between(across, above[0].middle, below[0].middle)
        if not _underlines(edge, above) and (edge.drawn or not _underlines(edge, below))
    ]


def _underlines(edge: Edge, row: TextRow) -> bool:
    at, start, end, _ = edge
    for piece in row:
        slack = UNDERLINE_SPILL * piece.size
        if end < piece.x1 + slack and start > piece.x0 - slack:
            return at < piece.bottom + UNDERLINE_DEPTH * piece.size
    return False


def group_rows(
    rows: list[TextRow], columns: list[Extent], across: list[Edge], ordered: bool
) -> tuple[list[list[TextRow]], bool]:
    """The rows, and whether some are a guess. `ordered`: the order of drawing is the author's."""
    ruled = [False, *[bool(rules_between(a, b, across)) for a, b in pairwise(rows)]]
    mark_uncapitalised(rows)
    judge = _Judge(rows, columns, ruled, ordered)
    breaks = judge.breaks()
    if all_ruled := _rules_part_every_row(rows, breaks):
        breaks = [Break.NONE if kind is Break.LIKELY else kind for kind in breaks]
    groups: list[list[TextRow]] = []
    for row, kind in zip(rows, breaks, strict=True):
        if kind is Break.NONE:
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups, judge.guessed and not all_ruled


def _rules_part_every_row(rows: list[TextRow], breaks: list[Break]) -> bool:
    rules = breaks.count(Break.RULED)
    likely = sum(
        [kind is Break.LIKELY and row[0].first == 0 for row, kind in zip(rows, breaks, strict=True)]
    )
    return rules >= 2 and rules >= likely + 3 * breaks[1:].count(Break.SURE)


class _Judge:
    def __init__(
        self, rows: list[TextRow], columns: list[Extent], ruled: list[bool], ordered: bool
    ) -> None:
        self._rows, self._columns, self._ruled = rows, columns, ruled
        self.guessed = False  # only the length of a line said whether a label wraps
        self._hanging = -1  # the last text row that surely went on with a label
        self._pitches = _pitches(rows)
        stacked = [False, *[_figures_stack(_by_column(a), b) for a, b in pairwise(rows)]]
        spaced = [p for p, r in zip(self._pitches, ruled, strict=True) if p > ABREAST and not r]
        self._tight = min(spaced, default=USUAL_PITCH)
        self._woven, self._returns = _drawing_order(rows)
        woven_starts = sum([w for w, s in zip(self._woven, stacked, strict=True) if s])
        if not (
            ordered
            and any(self._woven)
            and 2 * woven_starts <= sum(stacked)
            and _labels_in_one_row(rows, self._woven)
            <= (MOST_LABEL_LINES if any(self._returns) else 2)
        ):  # drawn line by line, or column by column
            self._woven = self._returns = [False] * len(rows)
        free = [i for i in range(1, len(rows)) if not ruled[i] and len(rows[i]) > 1]
        starts = [i for i in free if stacked[i] or self._starts_afresh(rows[i - 1], rows[i])]
        # Where rows are padded, lines that aren't belong together.
        self._padded = any(map(self._is_loose, free)) and (
            sum(map(self._is_loose, starts)) >= PADDED * len(starts)
        )
        tags = [row[0].tagged_row for row in rows]
        self._tagged = all(tags) and len(set(tags)) > 1

    def breaks(self) -> list[Break]:
        breaks = [Break.SURE]
        cells = _by_column(self._rows[0])
        for index, row in enumerate(self._rows[1:], 1):
            breaks.append(self._break_before(index, cells))
            cells = cells | _by_column(row) if breaks[-1] is Break.NONE else _by_column(row)
        return breaks

    def _is_loose(self, index: int) -> bool:
        pitch = self._pitches[index]
        return self._ruled[index] or pitch > min(LOOSER * self._tight, WIDEST_PITCH)

    def _break_before(self, index: int, cells: dict[int, Piece]) -> Break:
        """`cells` has the last line of each cell in the row so far."""
        above, row = self._rows[index - 1], self._rows[index]
        if self._ruled[index]:
            return Break.RULED
        if _figures_stack(cells, row):
            return Break.SURE
        if self._tagged:
            known = {piece.tagged_row for piece in cells.values()}
            return Break.NONE if all(p.tagged_row in known for p in row) else Break.SURE
        pairs = [(cells[piece.first], piece) for piece in row if piece.first in cells]
        if self._returns[index] and not (pairs and all(b.uncapitalised for _, b in pairs)):
            return Break.LIKELY
        if not pairs and row[0].middle - above[0].middle < ABREAST * row[0].size:
            return Break.NONE
        if any(a.last != b.last for a, b in pairs) and not self._woven[index]:
            wraps = len(row) == 1 == len(cells) and label_wraps(*pairs[0], self._columns)
            return Break.NONE if wraps and not self._is_loose(index) else Break.LIKELY
        fresh = len(pairs) > 1 and not (
            all(b.uncapitalised for _, b in pairs) or any(ends_open(a) for a, _ in pairs)
        )
        if self._woven[index] and not (fresh and self._is_loose(index) and self._padded):
            return Break.NONE
        return Break.NONE if self._carries_on(index, cells, pairs) else Break.LIKELY

    def _carries_on(
        self, index: int, cells: dict[int, Piece], pairs: list[tuple[Piece, Piece]]
    ) -> bool:
        row = self._rows[index]
        labelled = row[0].first == 0
        if not pairs:
            # Figures may stand a line below their label.
            return not labelled and max(cells) < row[0].first and not self._is_loose(index)
        if len(row) == 1 and not labelled and not row[0].numeric and not pairs[0][0].numeric:
            return self._pitches[index] < PARAGRAPH_PITCH and not self._leads_to_label(index)
        if self._is_loose(index):
            return (
                self._pitches[index] < LOOSEST_WRAP
                and not self._padded
                and all(
                    reads_on(a, b) and (is_full(a, b, self._columns) or not labelled)
                    for a, b in pairs
                )
            )
        if self._padded:
            return not (labelled and len(cells) == 1 and pairs[0][0].text[-1] in ":：")

        if not labelled:
            return all(may_wrap(a, b, self._columns) or b.text[0] in "([（" for a, b in pairs)
        if len(pairs) == 1:
            return self._label_goes_on(index, *pairs[0], complete=len(cells) > 1)
        return all(may_wrap(a, b, self._columns) for a, b in pairs) and (
            2 * sum([reads_on(a, b) for a, b in pairs]) >= len(pairs)
        )

    def _label_goes_on(self, index: int, above: Piece, piece: Piece, complete: bool) -> bool:
        """`complete`: the row so far has its values."""
        if not label_wraps(above, piece, self._columns):
            return False
        if reads_on(above, piece) or hangs(above, piece):
            self._hanging = index
            return True
        if complete and index + 1 < len(self._rows):
            below = self._rows[index + 1][0]
            if (
                below.first == 0
                and hangs(piece, below)
                and label_wraps(piece, below, self._columns)
            ):
                return False  # it is the first line of the next label
        if self._hanging == index - 1:
            self._hanging = index
        else:
            self.guessed = True
        return True

    def _leads_to_label(self, index: int) -> bool:
        """Whether the row tops a cell whose label stands lower, rather than a new paragraph."""
        if not self._is_loose(index):
            return False
        for later in range(index + 1, min(index + MOST_LABEL_LINES, len(self._rows))):
            above, row = self._rows[later - 1], self._rows[later]
            if self._is_loose(later) and row[0].middle - above[0].middle > ABREAST * row[0].size:
                return False
            if row[0].first == 0:
                return True
        return False

    def _starts_afresh(self, above: TextRow, row: TextRow) -> bool:
        cells = _by_column(above)
        pairs = [(cells[piece.first], piece) for piece in row if piece.first in cells]
        return (
            len(pairs) > 1
            and row[0].first == 0
            and not any(reads_on(a, b) for a, b in pairs)
            and not all(may_wrap(a, b, self._columns) for a, b in pairs)
        )


def _by_column(row: TextRow) -> dict[int, Piece]:
    return {piece.first: piece for piece in row}


def _figures_stack(cells: dict[int, Piece], row: TextRow) -> bool:
    """Whether the row has figures under figures, which no wrapping explains."""
    labelled = row[0].first == 0 and 0 in cells
    stacked = 0
    for piece in row:
        above = cells.get(piece.first)
        if above and above.numeric and piece.numeric:
            aside = piece.text[0] in "([" and above.text[0] not in "([" and not labelled
            open_ended = above.text[-1] in "±,/" or (above.text[-1] in "-–" and len(above.text) > 3)
            stacked += not (aside or open_ended or number_wraps(above.text, piece.text))
    return stacked > 1 or (stacked == 1 and labelled and len(row) > 1)


def _pitches(rows: list[TextRow]) -> list[float]:
    """For each row, how far its pieces are at least below others of their column, in ems."""
    pitches = [0.0]
    last = _by_column(rows[0])
    for above, row in pairwise(rows):
        step = (row[0].bottom - above[0].bottom) / max(row[0].size, above[0].size)
        if step < ABREAST:  # staggered, as cells that are centred in height are
            steps = [(p.bottom - last[p.first].bottom) / p.size for p in row if p.first in last]
            step = min(steps, default=step)
        pitches.append(step)
        last |= _by_column(row)
    return pitches


def _drawing_order(rows: list[TextRow]) -> tuple[list[bool], list[bool]]:
    """Most programs draw a table cell by cell. So, for each row: whether something from it on is
    drawn before something above it, as only within a table row; and whether instead the drawing
    returns to the left there, as only between table rows."""
    places = [[(piece.order, piece.first) for piece in row] for row in rows]
    latest = list(accumulate(map(max, places), max))
    earliest = list(accumulate(map(min, reversed(places)), min))[::-1]
    steps = list(zip(latest, earliest[1:], strict=False))
    return (
        [False, *[a[0] > b[0] for a, b in steps]],
        [False, *[a[0] < b[0] and a[1] > b[1] for a, b in steps]],
    )


def _labels_in_one_row(rows: list[TextRow], woven: list[bool]) -> int:
    """The most lines that a cell of the first column would have, going by the drawing order."""
    most = count = 0
    for row, joined in zip(rows, woven, strict=True):
        count = count * joined + (row[0].first == 0)
        most = max(most, count)
    return most
