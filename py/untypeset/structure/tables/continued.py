"""A table that goes on in the next column or on the next page."""

import re
from bisect import bisect_left
from itertools import pairwise

from untypeset.captions import caption_kind
from untypeset.layout.tables.grid import TableRegion, TextCell
from untypeset.layout.tables.values import is_amount, is_number, is_unit_line, starts_entry
from untypeset.scripts import ends_sentence
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.tables.cells import is_full, splits_token

SAME_BORDER = 0.012  # of the table's width
LOOSE_BORDER = 0.09  # borders that aren't drawn move with the text beside them
HIGHEST_END = 0.5  # of the page's height: a table that ends above this had room to go on
COLUMN_END = 0.8  # above this, two tables with one header are side by side on purpose

_says_continued = re.compile(
    r"(?i:\bcont(?:inued|inues|['’]?d|\.)(?:\W*$| (?:on|from|overleaf)))"
    r"|[(（]续[)）]|^[(（]?(?:续上?表|接上[页表])"
).search


class Chain:
    """The parts of one table, as one grid."""

    def __init__(self, first: TableRegion) -> None:
        self.parts = [first]
        self.found = first  # the last part that was a table on its own page
        self.xs = first.xs
        self.cells = first.cells
        self.rows = len(first.ys) - 1
        self.header_rows = first.header_rows
        self.head = _row_texts(first.cells, max(1, first.header_rows) + 2)
        self.bottom = _ending_at(first.cells, self.rows)


def is_interlude(item: object) -> bool:
    """What may be printed between two parts of a table."""
    if not isinstance(item, Passage) or len(item.lines) > 3:
        return False
    text = item.text
    if _says_continued(text):
        return len(text) < 40 or caption_kind(text) is not None
    return len(text) < 40 and is_unit_line(text) is not None


def continue_table(chain: Chain, part: TableRegion, between: Flow, context: Context) -> bool:
    """Add the part to the chain if it belongs there."""
    last = chain.parts[-1]
    beside = part.page == last.page and part.x0 >= last.x1 - 1 and part.top < last.bottom
    if part.page != last.page + 1 and not beside:
        return False
    announced = any(isinstance(item, Passage) and _says_continued(item.text) for item in between)
    repeated = _repeated_rows(chain, part)
    if between and not (repeated or announced):
        return False
    if not (announced or repeated) and (
        last.bottom < HIGHEST_END * context.pages[last.page].height or _has_own_header(chain, part)
    ):
        return False
    if beside and not announced and last.bottom < COLUMN_END * context.pages[last.page].height:
        return False
    if not _share_columns(chain, part, bool(repeated)):
        return False
    append_part(chain, part, repeated)
    chain.found = part
    return True


def _row_texts(cells: list[TextCell], count: int) -> list[str]:
    texts = [""] * count
    for cell in cells:
        if cell.row >= count:
            break
        texts[cell.row] += "".join(cell.text.split())
    return texts


def _ending_at(cells: list[TextCell], rows: int) -> list[TextCell]:
    return sorted([c for c in cells if c.row + c.rowspan == rows], key=lambda cell: cell.column)


def _repeated_rows(chain: Chain, part: TableRegion) -> int:
    texts = _row_texts(part.cells, len(chain.head))
    same = 0
    while same < len(texts) and texts[same] and texts[same] == chain.head[same]:
        same += 1
    same = min(same, max(chain.header_rows, part.header_rows))  # data may repeat as well
    straddles = any(cell.row < same < cell.row + cell.rowspan for cell in part.cells)
    return 0 if straddles or same < chain.header_rows else same


def _has_own_header(chain: Chain, part: TableRegion) -> bool:
    head = [cell for cell in part.cells if cell.row < part.header_rows and cell.lines]
    if len(head) < 2 or chain.rows == chain.header_rows:
        return False
    if part.ruled and _is_split_row(chain.bottom, [cell for cell in part.cells if cell.row == 0]):
        return False
    if all(cell.lines[0].style.bold for cell in head):
        return not all(cell.lines[0].style.bold for cell in chain.bottom if cell.lines)
    figures = {cell.column for cell in chain.bottom if cell.column and is_amount(cell.text)}
    worded = [cell for cell in head if cell.column in figures and len(cell.text) > 3]
    return len(worded) == len(figures) > 1 and not any(is_amount(cell.text) for cell in head)


def _share_columns(chain: Chain, part: TableRegion, repeated: bool) -> bool:
    """If they do, put both on one set of borders."""
    last = chain.parts[-1]
    width = chain.xs[-1] - chain.xs[0]
    ruled = last.ruled and part.ruled
    slack = (SAME_BORDER if ruled else LOOSE_BORDER) * width
    shift = chain.xs[-1] - part.xs[-1]  # margins are mirrored, and columns lie side by side
    xs = [x + shift for x in part.xs]
    if len(xs) == len(chain.xs) and (
        repeated or all(abs(a - b) < 2 * slack for a, b in zip(xs[1:], chain.xs[1:], strict=True))
    ):
        return repeated or abs(xs[0] - chain.xs[0]) < 2 * slack
    if abs(xs[0] - chain.xs[0]) > slack:
        return False
    new = [x for x in xs if abs(chain.xs[_nearest(chain.xs, x)] - x) > slack]
    if new and not (ruled and _meet(chain, xs, part, slack)):
        return False
    borders = sorted(chain.xs + new)
    moves = [_nearest(borders, x) for x in xs]
    if any(a == b for a, b in pairwise(moves)) or (not ruled and 2 * len(xs) <= len(borders)):
        return False
    _move(part.cells, moves)
    if new:
        _move(chain.cells, [borders.index(x) for x in chain.xs])
    chain.xs = borders
    return True


def _meet(chain: Chain, xs: list[float], part: TableRegion, slack: float) -> bool:
    """Whether the rows at the break have the same rules, or one of them has none."""
    above = [chain.xs[cell.column] for cell in chain.bottom]
    below = [xs[cell.column] for cell in part.cells if cell.row == 0]
    if len(above) == 1 or len(below) == 1:
        return True
    return len(above) == len(below) and all(
        abs(a - b) < slack for a, b in zip(above, below, strict=True)
    )


def _nearest(borders: list[float], x: float) -> int:
    index = min(bisect_left(borders, x), len(borders) - 1)
    return index - (index > 0 and x - borders[index - 1] < borders[index] - x)


def _move(cells: list[TextCell], moves: list[int]) -> None:
    for cell in cells:
        start, end = moves[cell.column], moves[cell.column + cell.colspan]
        cell.column, cell.colspan = start, end - start


def append_part(chain: Chain, part: TableRegion, repeated: int) -> None:
    chain.parts.append(part)
    cells = [cell for cell in part.cells if cell.row >= repeated]
    if not cells:
        return
    top = [cell for cell in cells if cell.row == repeated]
    split = _is_split_row(chain.bottom, top)
    above = {(cell.column, cell.colspan): cell for cell in chain.bottom}
    offset = chain.rows - repeated - split
    absorbed = set()
    for cell in top:
        upper = above.get((cell.column, cell.colspan))
        if not upper:
            continue
        if split or (upper.row >= chain.header_rows and _spans_on(upper, cell, len(top))):
            upper.lines = upper.lines + cell.lines
            upper.rowspan += cell.rowspan - split
            absorbed.add(id(cell))
    cells = [cell for cell in cells if id(cell) not in absorbed]
    for cell in cells:
        cell.row += offset
    chain.cells += cells
    for cell in chain.bottom:  # the break may fall within the header
        if cell.row < chain.header_rows:
            chain.header_rows = max(chain.header_rows, cell.row + cell.rowspan)
    chain.rows = offset + len(part.ys) - 1
    chain.bottom = _ending_at(chain.bottom + cells, chain.rows)


def _spans_on(upper: TextCell, cell: TextCell, neighbours: int) -> bool:
    """Whether a merged cell is cut by the break: its text is printed on one side."""
    if upper.rowspan == 1 == cell.rowspan or neighbours == 1 or is_amount(upper.text):
        return False
    return bool(upper.lines) != bool(cell.lines) and (not cell.lines or upper.rowspan > 1)


def _is_split_row(above: list[TextCell], below: list[TextCell]) -> bool:
    if [(c.column, c.colspan) for c in above] != [(c.column, c.colspan) for c in below]:
        return False
    pairs = [(a, b) for a, b in zip(above, below, strict=True) if a.lines and b.lines]
    if not pairs:
        # All of the text may have fallen on one side.
        return not any(c.lines for c in above) or not any(c.lines for c in below)
    broken_number = False
    wrapped = 0
    for upper, lower in pairs:
        before, line = upper.lines[-1], lower.lines[0]
        if is_number(upper.text) and is_number(line.text):
            if not splits_token(upper.text.replace(" ", ""), before, line):
                return False
            broken_number = True
        elif line.text[0].islower() and not upper.text[0].islower():
            wrapped += 1
        elif is_full(before, line) and not starts_entry(line.text) and before.text[-1] not in ":：":
            wrapped += len(upper.text) > 3 and not (line.text[0].isupper() and lower.column == 0)
        elif not (ends_sentence(before.text) or len(upper.lines) > 1):
            return False
    if broken_number:
        return True
    unlabelled = bool(above[0].lines) and not below[0].lines and above[0].rowspan == 1
    if unlabelled and len(pairs) == 1:
        return True
    lopsided = any(bool(a.lines) != bool(b.lines) for a, b in zip(above, below, strict=True))
    reads_on = any(b.text[0].islower() and not a.text[0].islower() for a, b in pairs)
    return wrapped > 0 and (unlabelled or (wrapped == len(pairs) and (lopsided or reads_on)))
