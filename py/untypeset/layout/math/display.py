"""Which rows are equations, set apart from the text."""

import re
from bisect import bisect_left
from dataclasses import replace
from operator import itemgetter

from untypeset.geometry import Box, Boxed, by_x, enclose, x_overlap, y_overlap
from untypeset.layout.math.atoms import SMALLER
from untypeset.layout.math.equations import Equation, join_equations
from untypeset.layout.math.inline import lies_in
from untypeset.layout.math.latex import Term, find_terms, gap_between
from untypeset.layout.math.numbers import Numbers, cut_number
from untypeset.layout.math.rows import Row, on_baseline
from untypeset.layout.math.stretches import find_stretches
from untypeset.layout.math.symbols import Kind
from untypeset.page import ASCENT, DESCENT, Line

# All in ems.
INDENT = 0.6  # an equation is set in from the text by more than this
HANG = 3  # and the next line of a paragraph or an item by less than this
TEXT_PITCH = 1.9  # lines further apart than this have had space put between them
TALL = 1.9  # more than a line of text has room for
SHORTEST = 2.0  # a lone symbol is a label
LINE_OF_TEXT = 15  # a row this long shows where the margin is, however few words it has
NUMBER_DROP = 1.6  # a number that has no room beside its equation goes on the next line

COMPANY = 3  # this many lines before an equation show where its column starts

# Shares of a row's width that are words.
FEW_WORDS, PROSE, MOST_WORDS, MOST_WORDS_NUMBERED = 0.15, 0.4, 0.6, 0.75

_ITEM = re.compile(r"\(?(?:\d{1,3}|[a-z]|[ivx]+)[.)]|•")


def find_equations(
    rows: list[Row], lines: dict[int, Line], numbers: Numbers, strokes: list[Boxed]
) -> tuple[list[Equation], list[Row]]:
    """And the other rows. The `lines` have no mathematics, and the `strokes` no explanation."""
    equations, rest, prose = _sort_rows(rows, lines, numbers)
    for equation in equations:
        rest = [row for row in rest if not _claim(equation, row)]
        box, size = equation.box, equation.size
        if not equation.number:  # it may be centred on several rows, or pushed below them
            others = [row for row in rows if row not in equation.rows]
            index = numbers.beside(box, box.top, box.bottom + NUMBER_DROP * size, others, prose)
            equation.number = numbers.take(index)
        equation.sure &= not any(lies_in(box.grown(size / 2), mark, size) for mark in strokes)
    text = {at: enclose([line]) for at, line in lines.items() if at not in numbers.indexes}
    text |= {row.base.line: _line_box(row) for row in rest}
    drawn = sorted(text.items())
    boxes = [*text.values(), *(equation.box for equation in equations)]
    for equation in equations:
        at = bisect_left(drawn, equation.rows[0].base.line, key=itemgetter(0))
        before = [box for _, box in drawn[max(0, at - COMPANY) : at]]
        equation.margin = _margin(equation, before, boxes)
    return equations, rest


def _sort_rows(
    rows: list[Row], lines: dict[int, Line], numbers: Numbers
) -> tuple[list[Equation], list[Row], list[Box]]:
    """The equations, the other rows, and where the running text is."""
    shares = {row: _word_share(row) for row in rows}
    prose = [enclose([ln]) for ln in lines.values() if ln.x1 - ln.x0 > HANG * ln.style.size]
    prose += [_line_box(row) for row in rows if shares[row] > PROSE]
    equations, rest = [], []
    for row in rows:
        may_be = shares[row] <= MOST_WORDS_NUMBERED
        if may_be and (equation := _as_equation(row, rows, numbers, prose)):
            equations.append(equation)
            continue
        rest.append(row)
        if shares[row] <= PROSE and row.x1 - row.x0 > LINE_OF_TEXT * row.size:
            prose.append(_line_box(row))
    return join_equations(equations), rest, prose


def _margin(equation: Equation, before: list[Box], others: list[Box]) -> float:
    """Where its column starts. Centred among short lines, it would pass for a column of its own."""
    box = equation.box
    level = [other for other in others if y_overlap(other, box) > 0.5 * equation.size]
    limit = max([other.x1 for other in level if other.x0 < box.x0], default=0.0)
    margin, top = box.x0, box.bottom
    for line in reversed(before):
        if line.top > top or line.x0 < limit:
            break  # that was another column
        margin, top = min(margin, line.x0), line.bottom
    return margin


def _word_share(row: Row) -> float:
    width = 0.0
    for atom in row.atoms:
        is_word = atom.kind is Kind.WORD and (len(atom.text) > 1 or atom.text > "\u2e80")
        if is_word and atom.size >= SMALLER * row.size:
            width += atom.x1 - atom.x0 + 0.3 * atom.size
    return width / ((row.x1 - row.x0) or 1.0)


def _line_box(row: Row) -> Box:
    return Box(row.x0, row.baseline - ASCENT * row.size, row.x1, row.baseline + DESCENT * row.size)


def _as_equation(row: Row, rows: list[Row], numbers: Numbers, prose: list[Box]) -> Equation | None:
    bare = replace(row)
    number = cut_number(bare)
    terms = find_terms(bare.atoms)
    continues = terms[0].base.kind is Kind.RELATION and len(terms) > 1
    if not (continues or any(find_stretches(terms, lone_letters=False)) or _is_arithmetic(terms)):
        return None
    high, low = row.baseline - row.size / 2, row.baseline + row.size / 2
    if not number and not _opens_item(terms):
        number = numbers.take(numbers.beside(row, high, low, rows, prose))
    if not number and (
        (row.x1 - row.x0 < SHORTEST * row.size and not continues)
        or _opens_item(terms)
        or not _stands_apart(row, prose)
    ):
        return None
    row.atoms, row.x0, row.x1 = bare.atoms, bare.x0, bare.x1
    return Equation([row], enclose([row]), number)


def _is_arithmetic(terms: list[Term]) -> bool:
    kinds = {term.base.kind for term in terms if term.base.role or term.base.kind is Kind.WORD}
    return Kind.WORD not in kinds and kinds >= {Kind.RELATION, Kind.BINARY}


def _stands_apart(row: Row, prose: list[Box]) -> bool:
    size, own, share = row.size, _line_box(row), _word_share(row)
    near = [box for box in prose if abs(box.top - own.top) < 6 * size and box != own]
    if share > MOST_WORDS or any(
        abs(box.top - own.top) < 0.5 * size and x_overlap(box, own) > -0.9 * size for box in near
    ):
        return False
    near = [box for box in near if box.x0 < row.x1 and abs(box.top - own.top) > 0.7 * size]
    margin = min([box.x0 for box in prose], default=row.x0 if share else 0.0)
    left = min([box.x0 for box in near if box.x1 > row.x0 - 2 * size], default=margin)
    above = [box for box in near if box.top < own.top and box.x1 > row.x0 - 2 * size]
    last = max(above, key=lambda box: box.top, default=None)
    runs_on = last and own.top - last.top < TEXT_PITCH * size and row.x0 - last.x0 < HANG * size
    if share == 0 and row.bottom - row.top > TALL * size:
        return True
    if runs_on or row.x0 - left < INDENT * size:
        return False
    return share < FEW_WORDS or row.x0 - left > HANG * size


def _opens_item(terms: list[Term]) -> bool:
    for at in range(1, min(5, len(terms))):
        if gap_between(terms[at - 1], terms[at]) > 0.3:
            marker = [term.base for term in terms[:at]]
            return (
                _ITEM.fullmatch("".join([atom.text for atom in marker])) is not None
                and not any(atom.kind is Kind.LETTER for atom in marker)
                and terms[at].base.kind is not Kind.RELATION
            )
    return False


def _claim(equation: Equation, row: Row) -> bool:
    """Take in a row that reaches into the equation. With no place in it, it casts doubt on it."""
    box, size = equation.box, equation.size
    if not -2 * size < row.baseline - box.top < box.height + 2 * size:
        return False
    # Words come close to an equation without being part of it; symbols don't.
    is_text = row.size > SMALLER * size and _word_share(row) > 0
    beside, above = (0.3, -0.2) if is_text else (0.8, 0.2)
    if (
        row.x1 - row.x0 > box.width + size
        or -x_overlap(row, box) > beside * size
        or -y_overlap(row, box) > above * size
    ):
        return False
    level = [own for own in equation.rows if on_baseline(row.base, own.base)]
    if level and x_overlap(level[0], row) < 0:  # a remark beside one of its lines
        level[0].atoms = sorted(level[0].atoms + row.atoms, key=by_x)
    else:
        equation.sure = False
        equation.rows.append(row)
    equation.box = enclose([box, row])
    return True
