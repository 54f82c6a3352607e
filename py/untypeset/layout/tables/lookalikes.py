"""Aligned text that is no table: prose, lists, contents pages, listings and formulas."""

import re
from collections import Counter
from itertools import pairwise

from untypeset.layout.math.fonts import Role, role_of
from untypeset.layout.tables.content import Content
from untypeset.layout.tables.grid import Grid
from untypeset.layout.tables.pieces import BULLETS, levels, median_size
from untypeset.layout.tables.sheet import Sheet, is_prose
from untypeset.layout.tables.values import is_marker, is_number
from untypeset.page import Line, Run

# Shares.
RISING = 0.85  # of the page numbers in a contents list: front matter starts again
PAGED = 0.75  # of its entries: a part may have no page
MARKED = 0.6  # of the lines that start a list's items: some have lost their marker
MOST = 0.7  # of a column or a text, to say what the whole is
NUMBERED_CODE = 0.3  # of the text, where line numbers already suggest a listing
TYPED_DENSITY = 0.8  # of the cells: a typewritten table is full, a program's output ragged
SYMBOLS = 0.4  # of the words of a formula; half as many if it also has a relation
RETURNS = 0.25  # of the rows: drawn row by row, the text goes back to the left after each
STRETCHED = 0.4  # of the lines with a wide gap, in justified text
FULL_LINE = 0.92  # of its column's width
FULL_LINES = 0.55  # of the lines of running text
# In ems.
SPACE = 0.12  # a narrower gap is kerning
WIDE_SPACE = 0.5
WIDEST_SPACE = 4.0  # cells of one word each may be evenly spaced too, but further apart
EVEN_SPACES = 1.2  # times the usual space of a justified line, at most
NARROWEST_GUTTER = 0.8
NARROWEST_LOWER_CASE_GUTTER = 1.5  # cells that start in lower case are likelier to be words
NARROWEST_TEXT = 7.0  # no column of running text is narrower
TALL_SYMBOL = 1.1

MOST_CONTENTS_COLUMNS = 4  # number, title, author and page
MOST_CELL_LINES = 40  # with more, it is a column of the page

_led_page = re.compile(r"(?:\.\.|…)([0-9]{1,4})$").search
_is_comment = re.compile(r"#+|//+|/\*+").fullmatch
_is_step = re.compile(r"\d{1,2}:(?: |$)").match  # of an algorithm
_is_page = re.compile(r"[(（]?(?:\d{1,4}(?:[-–]\d{1,4})?|[ivxlIVX]{1,6})[)）]?").fullmatch
_is_equation_number = re.compile(r"[(（][A-Z]?[\d.\-]+[a-z]?[)）]").fullmatch
_has_relation = re.compile(r"[=≤≥≡≈∈→⇒∑∫⎛⎜⎝⎧⎨⎩⎡⎢⎣]").search


def lists_pages(lines: list[Line]) -> bool:
    """Whether dots lead to rising page numbers, as on a contents page."""
    text = "".join([run.text for line in lines for run in line.runs])
    if ".." not in text and "…" not in text:
        return False
    rows = ["".join([run.text for line in level for run in line.runs]) for level in levels(lines)]
    pages = [int(match[1]) for row in rows if (match := _led_page(row[-12:]))]
    return len(pages) > max(1, len(rows) // 2) and _mostly_rise(pages)


def _mostly_rise(numbers: list[int]) -> bool:
    return sum([a <= b for a, b in pairwise(numbers)]) >= RISING * (len(numbers) - 1)


def is_contents(content: Content) -> bool:
    last = content.columns[-1]
    pages = [text for text in last if _is_page(text)]
    if len(content.columns) > MOST_CONTENTS_COLUMNS or len(pages) < max(2, PAGED * len(last)):
        return False
    if sum([bool(is_number(text)) for text in content.columns[-2]]) > 0.5 * len(last):
        return False
    numbers = [
        int(text) for page in pages if (text := page.strip("()（）").partition("-")[0]).isdecimal()
    ]
    return _mostly_rise(numbers) and (len(set(numbers)) > 3 or len(pages) == len(last))


def is_list(content: Content) -> bool:
    first = content.columns[0]
    if len(content.columns) == 2 and set(content.columns[1]) <= set(BULLETS):
        return True  # written from the right
    markers = sum([bool(is_marker(text)) for text in first])
    others = [column for column in content.columns[1:] if 3 * len(column) > len(first)]
    if len(content.columns) == 3 and len(others) == 2:  # two levels of markers
        others = [
            c
            for c in others
            if sum([bool(is_marker(t)) and not t.isdigit() for t in c]) < MOST * len(c)
        ]
    return (
        markers >= MARKED * len(first)
        and len(others) < 2
        and content.numbers < MOST * content.values
    )


def is_listing(content: Content, sheet: Sheet) -> bool:
    """A program or what it prints. Only a typewritten page has its tables in fixed pitch."""
    if sum([bool(_is_step(text)) for text in content.columns[0]]) > 2:
        return True
    if sum([text.startswith(("/*", "//")) for text in content.columns[0]]) > MOST * len(
        content.rows
    ):
        return True
    total = sum([int(line.x1 - line.x0) for line in content.lines])
    code = sum(
        [int(x.x1 - x.x0) for x in content.lines if x.style.mono or _is_comment(x.runs[0].text)]
    )
    numbered = sum(map(str.isdigit, content.columns[0])) > 1 and len(content.columns) == 2
    if code <= (NUMBERED_CODE if numbered else MOST) * total:
        return False
    typewritten = all(x.style.mono or len(x.runs) < 2 for x in sheet.lines_at(0, sheet.page.height))
    return not (typewritten and content.numeric and content.density > TYPED_DENSITY)


def is_mathematics(content: Content) -> bool:
    last = content.columns[-1]
    if (
        last
        and all(map(_is_equation_number, last))
        and content.numbers < MOST * content.values + 2
        and len(content.columns) < 4
    ):
        return True
    if any(len(column) > 1 and set(column) <= {",", "=", "+"} for column in content.columns[1:-1]):
        return True
    runs = [run for line in content.lines for run in line.runs]
    em = median_size(content.lines)
    if any(_is_tall_symbol(run, em) for run in runs):
        return True
    symbols = sum(map(is_symbol, runs))
    relations = sum([bool(_has_relation(run.text)) for run in runs])
    share = SYMBOLS / 2 if relations else SYMBOLS
    return symbols > share * len(runs) or relations >= MOST * len(content.rows)


def _is_tall_symbol(run: Run, em: float) -> bool:
    """A large bracket or operator, which is stretched or just set in larger type."""
    size, height = run.style.size, run.bottom - run.top
    return (height > TALL_SYMBOL * size or size > 2 * em) and bool(role_of(run.style.font))


def is_symbol(run: Run) -> bool:
    """TeX also takes the point and the signs of a plain figure from its fonts for mathematics."""
    return role_of(run.style.font) is Role.MATH and run.text not in ".×−±"


def is_running_text(content: Content, sheet: Sheet) -> bool:
    """Columns of the page, which are drawn one after the other."""
    if max([len(slot.lines) for slot in content.filled]) > MOST_CELL_LINES:
        return True
    prose = Counter(slot.column for slot in content.filled for line in slot.lines if is_prose(line))
    if 3 * prose.total() < len(content.lines):
        return False
    if sheet.page.recognised:
        return sum([4 * count > prose.total() for count in prose.values()]) > 1
    return is_drawn_by_column(content, sheet)


def is_drawn_by_column(content: Content, sheet: Sheet) -> bool:
    order = sheet.cutter.order
    drawn = sorted(
        (order[id(line)], slot.column)
        for slot in content.filled
        for line in slot.lines
        if id(line) in order
    )
    returns = Counter(gutter for a, b in pairwise(drawn) for gutter in range(b[1], a[1]))
    return any(
        returns[gutter] < RETURNS * (content.records - 1)
        for gutter in range(len(content.columns) - 1)
    )


def is_justified(content: Content) -> bool:
    """Narrow justified text has wide spaces, but all those of a line are equal."""
    if content.numeric:
        return False
    stretched = split = 0
    for level in levels(content.lines):
        runs = [run for line in level for run in line.runs]
        em = level[0].style.size
        gaps = sorted([gap for a, b in pairwise(runs) if (gap := b.x0 - a.x1) > SPACE * em])
        if gaps and gaps[-1] > WIDE_SPACE * em:
            split += 1
            even = EVEN_SPACES * gaps[len(gaps) // 3] + SPACE * em
            stretched += len(gaps) > 1 and gaps[-1] < min(even, WIDEST_SPACE * em)
    gutters = [
        (b.lines[0].x0 - a.lines[0].x1) / (a.lines[0].style.size or 1.0)
        for row in content.rows
        for a, b in pairwise(row)
    ]
    small = sum([slot.lines[0].runs[0].text[0].islower() for slot in content.filled])
    lower_case = 3 * small > 2 * len(content.filled)
    narrowest = NARROWEST_LOWER_CASE_GUTTER if lower_case else NARROWEST_GUTTER
    tight = sum([gutter < narrowest for gutter in gutters])
    return (stretched > 1 and stretched >= STRETCHED * split) or 2 * tight > len(gutters)


def fills_columns(grid: Grid, content: Content) -> bool:
    """Most lines of running text reach across their column, however narrow it is."""
    full = 0
    for column in range(grid.columns):
        lines = [line for slot in content.filled if slot.column == column for line in slot.lines]
        widths = sorted([(line.x1 - line.x0) / (line.style.size or 1.0) for line in lines])
        if widths and (widest := widths[len(widths) * 3 // 4]) > NARROWEST_TEXT:
            full += sum([width > FULL_LINE * widest for width in widths])
    return full > FULL_LINES * len(content.lines)
