"""Whether a grid is a table."""

import re
from itertools import pairwise

from untypeset.captions import Kind, caption_kind
from untypeset.geometry import Box, x_overlap
from untypeset.layout.tables.charts import has_axis, is_drawing
from untypeset.layout.tables.content import FULL, Content
from untypeset.layout.tables.grid import Grid
from untypeset.layout.tables.lookalikes import (
    fills_columns,
    is_contents,
    is_drawn_by_column,
    is_justified,
    is_list,
    is_listing,
    is_mathematics,
    is_running_text,
)
from untypeset.layout.tables.pieces import rough_text
from untypeset.layout.tables.sheet import PAGE_TOP, Sheet, is_prose
from untypeset.layout.tables.values import field_name, is_marker, is_number
from untypeset.page import Line

# Shares of the cells.
MOSTLY_FULL = 0.7
HALF_FULL = 0.6
SPARSE_WORDS = 0.5
SPARSE = 0.35  # statements of changes are this empty; tables of words are not
FEWEST_UNMERGED = 0.25  # with fewer, the rules are those of a drawing
MOST_SPANNING = 0.2  # more entries across the gutters mean that they aren't gutters

FEWEST_RECORDS = 1 / 3  # of the rows have two entries or more; the others are titles
LONG_RULE = 0.4  # of the table's width: it parts rows, and doesn't just underline a total
HEAD_RULE = 0.6  # of the width of the columns after the labels
ALIGNED_COLUMNS = 0.7  # of them: the entries of one may be of any length and placing
PAGE_BOX = 0.6  # of the page's height

MOST_LINES = 75  # only a newspaper's column has more
MOST_EQUATIONS = 5  # rows; a longer run of formulas under a header of words is a table
FEWEST_PAIRS = 4  # of a key and its value, with nothing else to show a table

# In ems.
ALIGNED = 0.3
KEY_WIDTH = 12.0
KEY_GAP = 1.5  # a tab after a term in a list leaves less
CAPTION_ABOVE = 4.5  # three lines and some white
CAPTION_BELOW = 3.15

_has_word = re.compile(r"[A-Za-z][a-z]{3}|[A-Z]{3}|[\u3400-\u9fff]").search


def is_ruled_table(grid: Grid, sheet: Sheet) -> bool:
    filled = grid.filled
    if grid.columns == 1:  # a ruled list, rather than framed paragraphs or listings
        return len(filled) == grid.rows > 3 and all(
            len(slot.lines) == 1 and not slot.lines[0].style.mono for slot in filled
        )
    if not filled or _is_box(grid, sheet):
        return False
    density = len(filled) / len(grid.slots)
    unmerged = len(grid.slots) / (grid.rows * grid.columns)
    if density > MOSTLY_FULL and unmerged > HALF_FULL and len(filled) > 8 and grid.rows > 2:
        return True
    if unmerged > FULL and min(grid.rows, grid.columns) > 2 and _is_form(grid):
        return True
    if is_drawing(grid, sheet) or _caption_beside(grid.box, sheet) == "figure":
        return False
    if unmerged > FULL and grid.columns > 2 and any(is_prose(slot.lines[0]) for slot in filled):
        return True  # the rest of a long row from the page before
    if grid.rows > 1 and len({slot.column for slot in filled}) < 2:
        return False
    return unmerged > FEWEST_UNMERGED and (density > HALF_FULL or _is_form(grid))


def _is_box(grid: Grid, sheet: Sheet) -> bool:
    """Around a caption, or around the columns of the page."""
    filled = grid.filled
    longest = max([len(slot.lines) for slot in filled])
    if len(filled) > 4:
        return longest > MOST_LINES
    return (
        longest > MOST_LINES / 3
        and grid.columns < 3
        and grid.box.height > PAGE_BOX * sheet.page.height
    ) or bool(caption_kind(rough_text(filled[0].lines[0])))


def _is_form(grid: Grid) -> bool:
    """A table to fill in has at least its headings, along the top or down the side."""
    head = [slot for slot in grid.slots if slot.row == 0]
    side = [slot for slot in grid.slots if slot.column == 0]
    return any(
        2 * sum([not is_number(rough_text(s.lines[0])) for s in slots if s.lines]) > len(slots) > 1
        for slots in (head, side)
    )


def is_aligned_table(grid: Grid, sheet: Sheet, framed: bool) -> bool:
    """`framed`: rules, shading or tags mark it off as a whole."""
    content = Content(grid)
    if content.records < 2:  # perhaps the last row of the table on the page before
        return framed and content.numbers > 1 and grid.ys[-1] < PAGE_TOP * sheet.page.height
    if is_running_text(content, sheet):
        return False
    caption = _caption_beside(grid.box, sheet)
    if caption == "table" and _fits_caption(content, sheet, framed):
        return True
    headed = _is_headed(grid, content, sheet)
    # The quicker tests come first.
    return (
        _is_regular(grid, content, sheet, framed, headed)
        and not _is_other_text(content, sheet, framed, headed)
        and not _is_chart(grid, content, sheet, framed, caption)
    )


def _fits_caption(content: Content, sheet: Sheet, framed: bool) -> bool:
    is_grid = framed or (content.records > 2 and not is_justified(content))
    return is_grid and not is_listing(content, sheet)


def _is_regular(grid: Grid, content: Content, sheet: Sheet, framed: bool, headed: bool) -> bool:
    """The less is drawn, the more regular the text must be."""
    if content.density < (SPARSE if content.numeric else SPARSE_WORDS):
        return False
    if framed and (content.numeric or _is_set_off(grid, content, sheet, headed)):
        return True
    if _spanning(content) > MOST_SPANNING or content.records < FEWEST_RECORDS * grid.rows:
        return False
    if content.numeric:
        convinces = _convinces_with_figures(grid, content, headed)
    else:
        convinces = _convinces_with_words(grid, content, sheet, headed)
    return convinces and _is_aligned(grid, content)


def _is_chart(
    grid: Grid, content: Content, sheet: Sheet, framed: bool, caption: Kind | None
) -> bool:
    if framed and content.density > FULL and content.records > 3:
        return not content.numeric and is_drawing(grid, sheet)
    return caption == "figure" or is_drawing(grid, sheet) or has_axis(content)


def _is_other_text(content: Content, sheet: Sheet, framed: bool, headed: bool) -> bool:
    head = [slot.lines[0] for slot in content.rows[0]]
    worded = headed and any(_has_word(rough_text(line)) and not line.style.mono for line in head)
    return (
        is_contents(content)
        or (not (framed and headed) and is_list(content))
        or (not (framed and worded) and is_listing(content, sheet))
        or (
            not (worded and (framed or content.records > MOST_EQUATIONS))
            and is_mathematics(content)
        )
        or is_justified(content)
    )


def _spanning(content: Content) -> float:
    return sum([slot.colspan > 1 for slot in content.body]) / (len(content.body) or 1)


def _is_set_off(grid: Grid, content: Content, sheet: Sheet, headed: bool) -> bool:
    """Two rules of one width may just be those of the page's header and footer."""
    if content.records <= FEWEST_RECORDS * grid.rows or _spanning(content) > 2 * MOST_SPANNING:
        return False
    em = sheet.em
    inner = sheet.edges.within(
        Box(grid.xs[0] + 2 * em, grid.ys[1] - em, grid.xs[-1] - 2 * em, grid.ys[-2] + em)
    )
    rules = sum([rule.end - rule.start > LONG_RULE * grid.box.width for rule in inner.across])
    if 3 * rules >= content.records:
        return True
    return (
        headed or rules > 0 or any(wall.drawn for wall in inner.down)
    ) and not is_drawn_by_column(content, sheet)


def _convinces_with_figures(grid: Grid, content: Content, headed: bool) -> bool:
    labels = sum([len(text) > 1 and not is_number(text) for text in content.columns[0]])
    if content.density < HALF_FULL and not (headed and labels > 1) and 2 * labels < grid.rows:
        return False
    if content.records > 2:
        return headed or labels > 1 or content.density > FULL
    return grid.columns > 2 and (
        headed or bool(labels and grid.header_rows) or (labels > 1 and content.numbers > 3)
    )


def _convinces_with_words(grid: Grid, content: Content, sheet: Sheet, headed: bool) -> bool:
    if is_drawn_by_column(content, sheet) or fills_columns(grid, content):
        return False
    cutter = sheet.cutter
    denied = sheet.page.tags and not any(cutter.place(x.runs[0]).table for x in content.lines)
    if headed and not denied:
        return content.density > HALF_FULL and (content.records > 2 or grid.columns > 2)
    if content.density <= FULL:
        return False
    if grid.columns > 2:
        return content.records > 3 or len(content.filled) == 3 * grid.columns
    return not denied and _are_keys_and_values(content)


def _are_keys_and_values(content: Content) -> bool:
    """Short entries well apart, or terms that wrap and would be shuffled if read as text."""
    pairs = [row for row in content.rows if len(row) == 2]
    if len(pairs) < FEWEST_PAIRS or len(content.rows[0]) < 2 or _has_fields(content.columns[1]):
        return False
    keys = [line for key, _ in pairs for line in key.lines]
    if 2 * sum([line.x1 - line.x0 > KEY_WIDTH * line.style.size for line in keys]) > len(keys):
        return False  # running text beside a note
    if any(len(key.lines) > 1 < len(value.lines) for key, value in pairs):
        return True
    short = [(key.lines[0], value.lines[0]) for key, value in pairs if len(value.lines) == 1]
    apart = sum([value.x0 - key.x1 > KEY_GAP * key.style.size for key, value in short])
    return apart >= MOSTLY_FULL * len(pairs)


def _has_fields(texts: list[str]) -> bool:
    """Two parties sign side by side."""
    return 2 * sum([bool(field_name(text)) for text in texts]) > len(texts)


def _caption_beside(box: Box, sheet: Sheet) -> Kind | None:
    near = sheet.lines_at(box.top - CAPTION_ABOVE * sheet.em, box.top)
    near += sheet.lines_at(box.bottom, box.bottom + CAPTION_BELOW * sheet.em)
    kinds = {caption_kind(rough_text(line)) for line in near if x_overlap(line, box) > -sheet.em}
    return "table" if "table" in kinds else "figure" if "figure" in kinds else None


def _is_headed(grid: Grid, content: Content, sheet: Sheet) -> bool:
    """Whether a rule, shading or bold type sets its first row off."""
    depth = grid.header_rows or 1
    head = [slot for row in content.rows[:depth] for slot in row]
    body = [slot for row in content.rows[depth:] for slot in row]
    if len(head) < max(2, grid.columns // 2) or not body:
        return False
    first = rough_text(head[0].lines[0])
    if is_marker(first) and any(map(str.isdigit, first)):
        return False
    if all(slot.lines[0].style.bold for slot in head):
        return 2 * sum([slot.lines[0].style.bold for slot in body if slot.column]) < content.values
    top = max([line.top for slot in head for line in slot.lines])
    bottom = min([line.bottom for slot in body for line in slot.lines])
    rules = sheet.edges.within(Box(grid.xs[0], top, grid.xs[-1], bottom)).across
    length = sum([int(rule.end - rule.start) for rule in rules])
    return length > HEAD_RULE * (grid.xs[-1] - grid.xs[1])


def _is_aligned(grid: Grid, content: Content) -> bool:
    """Whether the entries of most columns share an edge or a centre."""
    columns: list[list[Line]] = [[] for _ in range(grid.columns)]
    for slot in content.filled:
        if slot.colspan == 1:
            columns[slot.column].append(slot.lines[0])
    slack = ALIGNED * content.lines[0].style.size
    return sum([_line_up(lines, slack) for lines in columns]) >= ALIGNED_COLUMNS * grid.columns


def _line_up(lines: list[Line], slack: float) -> bool:
    for weight in (0.0, 1.0, 0.5):  # flush left, flush right, centred
        xs = sorted([line.x0 + weight * (line.x1 - line.x0) for line in lines])
        if 2 * sum([b - a < slack for a, b in pairwise(xs)]) >= len(lines) - 1:
            return True
    return False
