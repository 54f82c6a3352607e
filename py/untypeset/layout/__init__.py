"""One Page -> its regions in reading order."""

from dataclasses import replace

from untypeset.document import Removed
from untypeset.layout.backdrop import split_backdrop
from untypeset.layout.bidi import reads_right_to_left
from untypeset.layout.bullets import add_drawn_bullets
from untypeset.layout.columns import find_columns
from untypeset.layout.direction import straighten
from untypeset.layout.drop_caps import attach_drop_caps
from untypeset.layout.figures import find_figures
from untypeset.layout.inline_pictures import note_inline_pictures
from untypeset.layout.line_numbers import take_line_numbers
from untypeset.layout.lines import find_lines, join_rows, typical_size
from untypeset.layout.math import find_formulas
from untypeset.layout.regions import Float, PageLayout, TextLine
from untypeset.layout.sides import Item
from untypeset.layout.tables import find_tables
from untypeset.layout.text import LineReader
from untypeset.page import Line, Page
from untypeset.scripts import has_right_to_left

SHORTEST_RULE = 2.0  # ems; a shorter one parts nothing


def lay_out(page: Page) -> PageLayout:
    """Uses up the page: it changes it as it goes."""
    upright_turn = page.turn
    straighten(page)
    layout = PageLayout(page.number, page.width, page.height, page.turn, upright_turn)
    reader = LineReader(page)
    lines = find_lines(page.runs)
    em = typical_size(lines)
    backdrop, lines = split_backdrop(attach_drop_caps(lines, em), em)
    numbers, lines = take_line_numbers(lines)
    layout.removed = [Removed("line-number", run.text, layout.place(run)) for run in numbers]
    floats: list[Float] = []
    for find in (find_tables, find_figures, find_formulas):
        floats, lines = find(page, lines, reader, floats)

    add_drawn_bullets(page, lines, em)
    layout.rules = [rule for rule in page.rules if rule.x1 - rule.x0 > SHORTEST_RULE * em]
    for region in floats:
        box = region.box.grown(em / 4)
        layout.rules = [rule for rule in layout.rules if not box.holds(rule)]
    upright = _in_stated_order([line for line in lines if line.upright], page)
    stacks = find_columns(upright, floats, layout.rules, em, _is_right_to_left(upright))
    rows = [join_rows([item for item in stack if isinstance(item, Line)]) for stack in stacks]
    note_inline_pictures(page, [row for column in rows for row in column], em)
    layout.columns = [_read_column(*column, reader) for column in zip(stacks, rows, strict=True)]
    turned = [line for line in lines if not line.upright]
    layout.columns += [[replace(reader.read(line), upright=False)] for line in turned + backdrop]
    layout.notices = page.notices
    layout.characters = len("".join([run.text for run in page.runs]))
    layout.needs_ocr, layout.recognised = page.needs_ocr, page.recognised
    return layout


def _in_stated_order(lines: list[Line], page: Page) -> list[Line]:
    """Tagged lines in the order of the structure tree, and the rest as drawn. Columns check it."""
    tags = [page.tags.get(line.runs[-1].mcid) for line in lines] if page.tags else []
    stated = sorted((tag.order, index) for index, tag in enumerate(tags) if tag)
    if not stated:
        return lines
    indices = (index for _, index in stated)
    return [lines[next(indices)] if tag else line for line, tag in zip(lines, tags, strict=True)]


def _is_right_to_left(lines: list[Line]) -> bool:
    sample = "".join([line.runs[0].text + line.runs[-1].text for line in lines])
    return bool(has_right_to_left(sample)) and reads_right_to_left(sample)


def _read_column(stack: list[Item], rows: list[Line], reader: LineReader) -> list[TextLine | Float]:
    column: list[TextLine | Float] = [reader.read(row) for row in rows]
    if floats := [item for item in stack if isinstance(item, Float)]:
        column = sorted([*column, *floats], key=lambda item: item.top)
    return column
