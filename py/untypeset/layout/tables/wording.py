"""Whether one piece reads as the rest of the piece above it."""

import re
from collections import Counter

from untypeset.layout.tables.columns import Extent
from untypeset.layout.tables.pieces import Piece, TextRow
from untypeset.layout.tables.values import number_wraps, starts_entry
from untypeset.scripts import has_unspaced, is_unspaced

# In ems.
NARROWEST_WRAP = 3.0  # a shorter entry that fills its column is just one word
NARROWEST_LABEL = 6.0  # the longest of some short labels fills the column without wrapping
HANGING = 0.3
IDEOGRAPH = 1.5  # ems; a character, and the stop that may not start a line
SPACE = 0.3  # ems
SMALLER = 0.9  # of the size of a label: a note on it
FIRST_INDENT = 2.5  # ems; Chinese indents a first line by two

_OPEN_END = re.compile(
    r"(?:[,，、&/(（]|\w-|\b(?:and|or|of|to|for|in|on|the|by|from|with|at|per|a))$"
).search


def mark_uncapitalised(rows: list[TextRow]) -> None:
    pieces = [piece for row in rows for piece in row if not piece.numeric]
    capitals = Counter([p.first for p in pieces if p.text[0].isalnum() and not p.text[0].islower()])
    every = Counter([piece.first for piece in pieces])
    for piece in pieces:
        usual = 8 * capitals[piece.first] >= every[piece.first]
        word = piece.line.runs[0].text
        piece.uncapitalised = usual and word[0].islower() and word.islower() and len(piece.text) > 1


def reads_on(a: Piece, b: Piece) -> bool:
    if a.numeric:
        return False
    aside = b.text[0] in "(（" and not starts_entry(b.text)
    aside = aside or (b.text[0] in "/、，" and bool(is_unspaced(a.text[-1])))
    return aside or b.uncapitalised or ends_open(a)


def ends_open(piece: Piece) -> bool:
    return len(piece.text) > 1 and bool(_OPEN_END(piece.text[-6:]))


def is_full(a: Piece, b: Piece, columns: list[Extent]) -> bool:
    """Whether the first word of b had no room after a."""
    column = columns[a.first]
    run = b.line.runs[0]
    word = IDEOGRAPH * b.size if has_unspaced(run.text) else run.x1 - run.x0 + SPACE * b.size
    indent = max(0.0, min(a.x0, b.x0) - column.x0) if b.x0 > a.x0 - 1 else 0.0
    if abs(a.x0 + a.x1 - b.x0 - b.x1) < 1 < abs(a.x0 - b.x0):
        indent = 0.0
    return indent + a.x1 - a.x0 + word > column.x1 - column.x0


def may_wrap(a: Piece, b: Piece, columns: list[Extent]) -> bool:
    if a.numeric and b.numeric:
        return number_wraps(a.text, b.text)
    return reads_on(a, b) or (is_full(a, b, columns) and a.x1 - a.x0 > NARROWEST_WRAP * a.size)


def hangs(a: Piece, b: Piece) -> bool:
    return b.x0 > a.x0 + HANGING * a.size


def label_wraps(a: Piece, b: Piece, columns: list[Extent]) -> bool:
    """For a label, which might instead be the title of a section."""
    if a.text[-1] in ":：" or a.line.style.bold != b.line.style.bold:
        return False
    if reads_on(a, b) or b.size < SMALLER * a.size:
        return True
    if (
        a.text[-1] == "—"
        or not is_full(a, b, columns)
        or starts_entry(b.text)
        or a.x1 - a.x0 < NARROWEST_LABEL * a.size
    ):
        return False
    if is_unspaced(a.text[-1]) or is_unspaced(b.text):
        return b.text[-1] not in ":：" and b.x0 > a.x0 - FIRST_INDENT * a.size
    return b.text[0].islower() or (hangs(a, b) and b.text[-1] != ":")
