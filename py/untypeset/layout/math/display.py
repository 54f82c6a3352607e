"""Which rows are equations, set apart from the text."""

import re
from bisect import bisect_left

from untypeset.geometry import Box, Boxed, by_top, by_x, enclose, x_overlap, y_overlap
from untypeset.layout.math.atoms import on_baseline
from untypeset.layout.math.equations import Equation, join_bracketed, join_equations
from untypeset.layout.math.inline import holds_any
from untypeset.layout.math.measures import SLANT, SMALLER
from untypeset.layout.math.numbers import Numbers, cut_number
from untypeset.layout.math.rows import Row
from untypeset.layout.math.stretches import has_formula
from untypeset.layout.math.symbols import Kind
from untypeset.layout.math.terms import Term
from untypeset.layout.math.tokens import FIRST_IDEOGRAPH
from untypeset.page import ASCENT, DESCENT, Line

# All in ems.
INDENT = 0.6  # an equation is set in from the text by more than this
HANG = 3  # and the next line of a paragraph or an item by less than this
TEXT_PITCH = 1.9  # lines further apart than this have had space put between them
TALL = 1.9  # more than a line of text has room for
SHORTEST = 2.0  # a lone symbol is a label
LINE_OF_TEXT = 15  # a row this long shows where the margin is, however few words it has
NUMBER_DROP = 1.6  # a number that has no room beside its equation goes on the next line
WORD_SPACE = 0.3  # a usual one
LEVEL = 0.5  # two things that share this much height are in one row
OTHER_ROW = 0.7  # and two whose tops differ by this much are not
GUTTER = 0.9  # text that is level with a row, and nearer than this, is of the same line
SURROUNDINGS = 6  # the lines that show whether a row is set in lie this near above and below
SHORT_FALL = 2  # the last line of a paragraph may end this far before the equation starts
CLAIM = 2  # from an equation to the baseline of a row that may reach into it
# How far beside and above an equation a row may be, and still be part of it.
TEXT_REACH, SYMBOL_REACH, SCRIPT_REACH = (0.3, -0.2), (0.8, 0.2), (0.8, 0.4)

LONGEST_MARKER = 4  # terms, as in "(iv)"
COMPANY = 3  # this many lines before an equation show where its column starts

# Shares of a row's width that are words.
FEW_WORDS = 0.15  # with no more, a row needs only a slight indent to be an equation
PROSE = 0.4  # with more, it shows where the running text is
MOST_WORDS, MOST_WORDS_NUMBERED = 0.6, 0.75  # with more, it is a sentence wherever it stands

_ITEM = re.compile(r"\(?(?:\d{1,3}|[a-z]|[ivx]+)[.)]|•")


def find_equations(
    rows: list[Row], lines: dict[int, Line], numbers: Numbers, strokes: list[Boxed]
) -> tuple[list[Equation], list[Row]]:
    """And the other rows. The `lines` have no mathematics, and the `strokes` no explanation."""
    equations, rest, prose = _sort_rows(rows, lines, numbers)
    if not equations:
        return [], rest
    equations = join_bracketed(equations, strokes)
    for equation in equations:
        rest = _claim_rows(equation, rest)
        box, size = equation.box, equation.size
        if not equation.number:  # it may be centred on several rows, or pushed below them
            own = [row.base for row in equation.rows]
            others = [row for row in rows if row.base not in own]
            index = numbers.beside(box, box.top, box.bottom + NUMBER_DROP * size, others, prose)
            equation.number = numbers.take(index)
        around = box.grown(size / 2)
        equation.sure &= not holds_any(around, strokes, size)
    text: dict[int, Boxed] = {at: ln for at, ln in lines.items() if at not in numbers.indexes}
    text |= {row.base.line: _line_box(row) for row in rest}
    indexes = sorted(text)
    boxes = [*text.values(), *[equation.box for equation in equations]]
    for equation in equations:
        at = bisect_left(indexes, equation.rows[0].base.line)
        before = [text[index] for index in indexes[max(0, at - COMPANY) : at]]
        equation.margin = _margin(equation, before, boxes)
    return equations, rest


def _sort_rows(
    rows: list[Row], lines: dict[int, Line], numbers: Numbers
) -> tuple[list[Equation], list[Row], list[Boxed]]:
    """The equations, the other rows, and where the running text is."""
    shares = {row: _word_share(row) for row in rows}
    prose: list[Boxed] = [ln for ln in lines.values() if ln.x1 - ln.x0 > HANG * ln.style.size]
    prose += [_line_box(row) for row in rows if shares[row] > PROSE]
    equations, rest = [], []
    for row in rows:
        may_be = shares[row] <= MOST_WORDS_NUMBERED
        if may_be and (equation := _as_equation(row, shares[row], rows, numbers, prose)):
            equations.append(equation)
            continue
        rest.append(row)
        if shares[row] <= PROSE and row.x1 - row.x0 > LINE_OF_TEXT * row.size:
            prose.append(_line_box(row))
    return join_equations(equations), rest, prose


def _margin(equation: Equation, before: list[Boxed], others: list[Boxed]) -> float:
    """Where its column starts. Centred among short lines, it would pass for a column of its own."""
    box = equation.box
    x0, high, _, low = box
    least = LEVEL * equation.size
    left = [other for other in others if other.bottom > high and other.top < low and other.x0 < x0]
    limit = max([other.x1 for other in left if y_overlap(other, box) > least], default=0.0)
    margin, top = box.x0, box.bottom
    for line in reversed(before):
        if line.top > top or line.x0 < limit:
            break  # that was another column
        margin, top = min(margin, line.x0), line.bottom
    return margin


def _word_share(row: Row) -> float:
    width, least = 0.0, SMALLER * row.size
    for atom in row.atoms:
        is_word = atom.kind is Kind.WORD and (len(atom.text) > 1 or atom.text > FIRST_IDEOGRAPH)
        if is_word and atom.size >= least:
            width += atom.x1 - atom.x0 + WORD_SPACE * atom.size
    return width / ((row.x1 - row.x0) or 1.0)


def _line_box(row: Row) -> Box:
    return Box(row.x0, row.baseline - ASCENT * row.size, row.x1, row.baseline + DESCENT * row.size)


def _as_equation(
    row: Row, share: float, rows: list[Row], numbers: Numbers, prose: list[Boxed]
) -> Equation | None:
    bare, number = cut_number(row)
    terms = bare.terms
    continues = terms[0].base.kind is Kind.RELATION and len(terms) > 1
    if not (continues or has_formula(terms) or _is_arithmetic(terms)):
        return None
    if not number:
        if _opens_item(terms):
            return None
        high, low = row.baseline - row.size / 2, row.baseline + row.size / 2
        number = numbers.take(numbers.beside(row, high, low, rows, prose))
    is_label = row.x1 - row.x0 < SHORTEST * row.size and not continues
    if number or (not is_label and _stands_apart(row, share, prose)):
        return Equation([bare], Box(bare.x0, bare.top, bare.x1, bare.bottom), number)
    return None


def _is_arithmetic(terms: list[Term]) -> bool:
    kinds = {term.base.kind for term in terms if term.base.role or term.base.kind is Kind.WORD}
    return Kind.WORD not in kinds and kinds >= {Kind.RELATION, Kind.BINARY}


def _stands_apart(row: Row, share: float, prose: list[Boxed]) -> bool:
    """`share` is how much of the row is words."""
    if share > MOST_WORDS:
        return False
    size, own = row.size, _line_box(row)
    top, reach = own.top, SURROUNDINGS * size
    high, low = top - reach, top + reach
    around = []
    for box in [box for box in prose if high < box.top < low and box != own]:
        shift = abs(box.top - top)
        if shift < LEVEL * size and x_overlap(box, own) > -GUTTER * size:
            return False
        if shift > OTHER_ROW * size and box.x0 < row.x1 and box.x1 > row.x0 - SHORT_FALL * size:
            around.append(box)
    if share == 0 and row.bottom - row.top > TALL * size:
        return True
    last = max([box for box in around if box.top < top], key=by_top, default=None)
    if last and top - last.top < TEXT_PITCH * size and row.x0 - last.x0 < HANG * size:
        return False  # the paragraph runs on
    indent = row.x0 - min([box.x0 for box in around or prose], default=row.x0 if share else 0.0)
    return indent >= INDENT * size if share < FEW_WORDS else indent > HANG * size


def _opens_item(terms: list[Term]) -> bool:
    for at in range(1, min(LONGEST_MARKER + 1, len(terms))):
        if terms[at].gap > SLANT:
            marker = [term.base for term in terms[:at]]
            return (
                _ITEM.fullmatch("".join([atom.text for atom in marker])) is not None
                and not any(atom.kind is Kind.LETTER for atom in marker)
                and terms[at].base.kind is not Kind.RELATION
            )
    return False


def _claim_rows(equation: Equation, rows: list[Row]) -> list[Row]:
    """Those that the equation has no claim on."""
    reach = CLAIM * equation.size
    high, low = equation.box.top - reach, equation.box.bottom + reach
    return [row for row in rows if not (high < row.baseline < low and _claim(equation, row))]


def _claim(equation: Equation, row: Row) -> bool:
    """Take in a row that reaches into the equation. With no place in it, it casts doubt on it."""
    box, size = equation.box, equation.size
    # Words come close to an equation without being part of it; symbols don't.
    if row.size <= SMALLER * size:
        beside, above = SYMBOL_REACH if _word_share(row) else SCRIPT_REACH
    else:
        beside, above = TEXT_REACH if _word_share(row) else SYMBOL_REACH
    if (
        row.x1 - row.x0 > box.width + size
        or -x_overlap(row, box) > beside * size
        or -y_overlap(row, box) > above * size
    ):
        return False
    level = [own for own in equation.rows if on_baseline(row.base, own.base)]
    if level and x_overlap(level[0], row) < 0:  # a remark beside one of its lines
        whole = level[0].with_atoms(sorted(level[0].atoms + row.atoms, key=by_x))
        equation.rows[equation.rows.index(level[0])] = whole
    else:
        equation.sure = False
        equation.rows.append(row)
    equation.box = enclose([box, row])
    return True
