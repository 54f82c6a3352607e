"""Whether a grid is a table, rather than a chart, list, contents page, listing or formula."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from untypeset.captions import Kind, caption_kind
from untypeset.geometry import Box, x_overlap, y_overlap
from untypeset.layout.math.fonts import Role, role_of
from untypeset.layout.tables.edges import between
from untypeset.layout.tables.grid import Grid, Slot
from untypeset.layout.tables.pieces import levels, rough_text
from untypeset.layout.tables.sheet import Sheet, is_prose
from untypeset.layout.tables.values import is_blank_mark, is_marker, is_number, is_year
from untypeset.page import Fill, Line

DENSE_TEXT = 0.3  # of the area: labels cover far less of a drawing

_is_decimal = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]+)?").fullmatch
_led_page = re.compile(r"(?:\.\.|…)([0-9]{1,4})$").search
_has_word = re.compile(r"[A-Za-z][a-z]{3}|[A-Z]{3}|[\u3400-\u9fff]").search
_is_step = re.compile(r"\d{1,2}:(?: |$)").match  # of an algorithm
_is_page = re.compile(r"[(（]?(?:\d{1,4}(?:[-–]\d{1,4})?|[ivxlIVX]{1,6})[)）]?").fullmatch
_is_equation_number = re.compile(r"[(（][A-Z]?[\d.\-]+[a-z]?[)）]").fullmatch
_has_relation = re.compile(r"[=≤≥≡≈∈→⇒∑∫⎛⎜⎝⎧⎨⎩⎡⎢⎣]").search


class _Content:
    """What a grid holds."""

    def __init__(self, grid: Grid) -> None:
        self.filled = grid.filled
        self.rows: list[list[Slot]] = [[] for _ in range(grid.rows)]
        self.columns: list[list[str]] = [[] for _ in range(grid.columns)]
        self.numbers = self.values = 0
        for slot in sorted(self.filled, key=lambda slot: (slot.row, slot.column)):
            text = rough_text(slot.lines[0])
            self.rows[slot.row].append(slot)
            self.columns[slot.column].append(text)
            if slot.column and slot.row >= (grid.header_rows or 0):
                self.values += 1
                self.numbers += bool(is_number(text) or is_blank_mark(text))
        self.records = sum([len(row) > 1 for row in self.rows])
        self.density = sum([s.rowspan * s.colspan for s in self.filled]) / (
            grid.rows * grid.columns
        )
        self.lines = [line for slot in self.filled for line in slot.lines]


def is_ruled_table(grid: Grid, sheet: Sheet) -> bool:
    filled = grid.filled
    if grid.columns == 1:  # a ruled list, rather than framed paragraphs or listings
        return (
            len(filled) == grid.rows > 3
            and all(len(slot.lines) == 1 for slot in filled)
            and not any(slot.lines[0].style.mono for slot in filled)
        )
    if len({slot.column for slot in filled}) < 1 + (grid.rows > 1):
        return False
    tall = max([len(slot.lines) for slot in filled])
    if tall > 25 and len(filled) < 5 and grid.box.height > 0.6 * sheet.page.height:
        return False  # the page is laid out with boxes
    if len(filled) < 4 and caption_kind(rough_text(filled[0].lines[0])):
        return False
    density = len(filled) / len(grid.slots)
    regular = len(grid.slots) / (grid.rows * grid.columns)
    if density > 0.7 and regular > 0.6 and len(filled) > 8 and grid.rows > 2:
        return True
    if _is_drawing(grid, sheet) or _caption_beside(grid.box, sheet) == "figure":
        return False
    if density > 0.6 and regular > 0.25:
        return True
    # A form to fill in has at least its headings.
    head = [slot for slot in grid.slots if slot.row == 0]
    side = [slot for slot in grid.slots if slot.column == 0]
    return regular > 0.3 and any(
        len(slots) > 1
        and 2 * sum([bool(s.lines) and not is_number(rough_text(s.lines[0])) for s in slots])
        > len(slots)
        for slots in (head, side)
    )


def is_aligned_table(grid: Grid, sheet: Sheet, framed: bool) -> bool:
    """`framed`: rules, shading or tags mark it off as a whole."""
    content = _Content(grid)
    box = grid.box
    if content.records < 2:  # perhaps the last row of the table on the page before
        return framed and content.numbers > 1 and box.bottom < 0.2 * sheet.page.height
    if _is_running_text(content, sheet):
        return False
    caption = _caption_beside(box, sheet)
    captioned = caption == "table"
    numeric = content.numbers >= max(2, 0.4 * content.values)
    solid = framed and content.density > 0.85 and content.records > 3
    if not (captioned or (solid and numeric)) and _is_drawing(grid, sheet):
        return False
    if (caption == "figure" and not solid) or (not numeric and _is_justified(content)):
        return False
    if captioned and (framed or content.records > 2):
        return True
    if content.density < 0.35 or _is_contents(content) or _is_listing(content, numeric):
        return False
    headed = _is_headed(grid, content, sheet)
    if _is_list(content) and not (framed and headed):
        return False
    worded = headed and any(_has_word(rough_text(s.lines[0])) for s in content.rows[0])
    if not (worded and content.records > (1 if framed else 5)) and _is_mathematics(content):
        return False
    if not solid and any(_is_axis(content, column) for column in range(grid.columns)):
        return False
    if framed and (
        numeric
        or (
            3 * content.records > grid.rows
            and (
                _has_inner_rules(grid, content, sheet)
                or (headed and not _is_drawn_by_column(content, sheet))
            )
        )
    ):
        return True
    return _is_regular(grid, content, sheet, headed, numeric)


def _is_regular(grid: Grid, content: _Content, sheet: Sheet, headed: bool, numeric: bool) -> bool:
    """With nothing drawn around it, a table must convince by its shape."""
    body = [slot for slot in content.filled if slot.row >= (grid.header_rows or 0)]
    spanning = sum([slot.colspan > 1 for slot in body])
    if (
        3 * content.records < grid.rows
        or spanning > 0.2 * len(body)
        or not _is_aligned(grid, content)
    ):
        return False
    if numeric:
        labelled = sum([len(text) > 1 and not is_number(text) for text in content.columns[0]])
        if content.density < 0.6 and not (headed and labelled > 1) and 2 * labelled < grid.rows:
            return False
        return (
            content.records > 2
            or (headed and grid.columns > 2)
            or (content.numbers > 3 and labelled > 0)
        )
    if (
        content.density < 0.65
        or _fills_columns(grid, content)
        or _is_drawn_by_column(content, sheet)
    ):
        return False
    if sheet.page.tags and not any(sheet.cutter.tagged(x.runs[0], "Table") for x in content.lines):
        return grid.columns > 2 and content.records > 3 and content.density > 0.9
    if headed:
        return content.records > 2 or grid.columns > 2
    return grid.columns > 2 and content.records > 3 and content.density > 0.8


def _caption_beside(box: Box, sheet: Sheet) -> Kind | None:
    reach = 4.5 * sheet.em
    near = sheet.lines_at(box.top - reach, box.top) + sheet.lines_at(
        box.bottom, box.bottom + reach / 2
    )
    kinds = {caption_kind(rough_text(line)) for line in near if x_overlap(line, box) > -sheet.em}
    return "table" if "table" in kinds else "figure" if "figure" in kinds else None


def _is_justified(content: _Content) -> bool:
    """Narrow justified text has wide spaces, but all those of a line are equal."""
    stretched = split = 0
    for level in levels(content.lines):
        runs = [run for line in level for run in line.runs]
        em = level[0].style.size
        gaps = sorted([gap for a, b in pairwise(runs) if (gap := b.x0 - a.x1) > 0.12 * em])
        if gaps and gaps[-1] > 0.5 * em:
            split += 1
            stretched += len(gaps) > 1 and gaps[-1] < 1.2 * gaps[len(gaps) // 3] + 0.1 * em
    gutters = [
        b.lines[0].x0 - a.lines[0].x1 > 0.8 * a.lines[0].style.size
        for row in content.rows
        for a, b in pairwise(row)
    ]
    return (stretched > 1 and stretched >= 0.4 * split) or 2 * sum(gutters) < len(gutters)


def _is_headed(grid: Grid, content: _Content, sheet: Sheet) -> bool:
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
    return sum([int(rule.end - rule.start) for rule in rules]) > 0.6 * (grid.xs[-1] - grid.xs[1])


def _is_running_text(content: _Content, sheet: Sheet) -> bool:
    """Columns of the page, which are drawn one after the other."""
    if max([len(slot.lines) for slot in content.filled]) > 40:
        return True
    prose = Counter(slot.column for slot in content.filled for line in slot.lines if is_prose(line))
    if 3 * prose.total() < len(content.lines):
        return False
    if sheet.page.recognised:
        return sum([4 * count > prose.total() for count in prose.values()]) > 1
    return _is_drawn_by_column(content, sheet)


def _is_drawn_by_column(content: _Content, sheet: Sheet) -> bool:
    order = sheet.cutter.order
    drawn = sorted(
        (order[id(line)], slot.column)
        for slot in content.filled
        for line in slot.lines
        if id(line) in order
    )
    returns = Counter(gutter for a, b in pairwise(drawn) for gutter in range(b[1], a[1]))
    return any(
        returns[gutter] < 0.25 * (content.records - 1) for gutter in range(len(content.columns) - 1)
    )


def _is_list(content: _Content) -> bool:
    first = content.columns[0]
    markers = sum([bool(is_marker(text)) for text in first])
    others = [column for column in content.columns[1:] if 3 * len(column) > len(first)]
    if len(content.columns) == 3 and len(others) == 2:  # two levels of markers
        others = [
            c
            for c in others
            if sum([bool(is_marker(t)) and not t.isdigit() for t in c]) < 0.7 * len(c)
        ]
    return (
        markers >= 0.6 * len(first) and len(others) < 2 and content.numbers < 0.7 * content.values
    )


def lists_pages(lines: list[Line]) -> bool:
    """Whether dots lead to rising page numbers, as on a contents page."""
    if not any(
        ".." in run.text or run.text == "." or "…" in run.text for x in lines for run in x.runs
    ):
        return False
    rows = ["".join([run.text for line in level for run in line.runs]) for level in levels(lines)]
    pages = [int(match[1]) for row in rows if (match := _led_page(row[-12:]))]
    return len(pages) > max(1, len(rows) // 2) and _mostly_rise(pages)


def _mostly_rise(numbers: list[int]) -> bool:
    return sum([a <= b for a, b in pairwise(numbers)]) >= 0.85 * (len(numbers) - 1)


def _is_contents(content: _Content) -> bool:
    last = content.columns[-1]
    pages = [text for text in last if _is_page(text)]
    if len(content.columns) > 4 or len(pages) < max(2, 0.75 * len(last)):
        return False
    if sum([bool(is_number(text)) for text in content.columns[-2]]) > 0.5 * len(last):
        return False
    numbers = [
        int(text) for page in pages if (text := page.strip("()（）").partition("-")[0]).isdecimal()
    ]
    return _mostly_rise(numbers) and (len(set(numbers)) > 3 or len(pages) == len(last))


def _is_listing(content: _Content, numeric: bool) -> bool:
    widths = [(line.style.mono, int(line.x1 - line.x0)) for line in content.lines]
    mono = sum([width for mono, width in widths if mono]) / max(1, sum([w for _, w in widths]))
    if sum([bool(_is_step(text)) for text in content.columns[0]]) > 2:
        return True
    numbered = sum(map(str.isdigit, content.columns[0])) > 1 and len(content.columns) == 2
    return mono > (0.3 if numbered else 0.75) and not (numeric and content.density > 0.8)


def _is_mathematics(content: _Content) -> bool:
    last = content.columns[-1]
    if (
        last
        and all(map(_is_equation_number, last))
        and content.numbers < 0.7 * content.values + 2
        and len(content.columns) < 4
    ):
        return True
    if any(len(column) > 1 and set(column) <= {",", "=", "+"} for column in content.columns[1:-1]):
        return True
    runs = [run for line in content.lines for run in line.runs]
    fonts = {font for font in {run.style.font for run in runs} if role_of(font) is Role.MATH}
    symbols = sum([run.style.font in fonts for run in runs])
    relations = sum([bool(_has_relation(run.text)) for run in runs])
    return symbols > (0.2 if relations else 0.4) * len(runs) or relations >= 0.7 * len(content.rows)


def _is_aligned(grid: Grid, content: _Content) -> bool:
    """Whether the entries of most columns share an edge or a centre."""
    aligned = 0
    for column in range(grid.columns):
        cells = [s.lines for s in content.filled if s.column == column and s.colspan == 1]
        slack = 0.3 * content.lines[0].style.size
        best = 0
        for weight in (0.0, 0.5, 1.0):
            xs = sorted([lines[0].x0 + weight * (lines[0].x1 - lines[0].x0) for lines in cells])
            best = max(best, sum([b - a < slack for a, b in pairwise(xs)]))
        aligned += best >= max(1, 0.5 * (len(cells) - 1))
    return aligned >= 0.7 * grid.columns


def _is_drawing(grid: Grid, sheet: Sheet) -> bool:
    """Whether curves, pictures or the bars of a chart lie there."""
    page, em, box = sheet.page, sheet.em, grid.box
    walls = {round(edge.at / em) for edge in sheet.edges.within(box).down if edge.drawn}
    if len(walls) > 1.5 * grid.columns + 2:
        return True  # each label has a box of its own
    inked = sum([int((x.x1 - x.x0) * x.style.size) for slot in grid.slots for x in slot.lines])
    if inked > DENSE_TEXT * box.area and box.height > 6 * em:
        return False
    marks = 0
    for shape in page.shapes:
        if x_overlap(shape, box) >= 0 and y_overlap(shape, box) >= 0:
            width, height = shape.x1 - shape.x0, shape.bottom - shape.top
            if not (width > 0.95 * box.width and height > 0.95 * box.height):
                marks += 1 if max(width, height) < 2 * em else 3 if shape.segments < 2 else 6
    if marks > 5:
        return True
    if not page.recognised and any(
        x_overlap(p, box) > 0.5 * box.width
        and y_overlap(p, box) > 0.5 * box.height
        and (p.x1 - p.x0) * (p.bottom - p.top) < 0.6 * page.width * page.height
        for p in page.pictures
    ):
        return True
    return _has_bars([f for f in page.fills if x_overlap(f, box) > 0 and y_overlap(f, box) > -em])


def _has_bars(fills: list[Fill]) -> bool:
    """Boxes of one thickness that rise from one line to different heights."""
    lengths: defaultdict[tuple[str, int, int], set[int]] = defaultdict(set)
    for fill in fills:
        width, height = round(fill.x1 - fill.x0), round(fill.bottom - fill.top)
        if fill.color != 0xFFFFFF:
            lengths["up", round(fill.bottom), width].add(height)
            lengths["down", round(fill.top), width].add(height)
            lengths["right", round(fill.x0), height].add(width)
    return any(len(found) > 3 for found in lengths.values())


def _has_inner_rules(grid: Grid, content: _Content, sheet: Sheet) -> bool:
    inner = sheet.edges.within(
        grid.box._replace(top=grid.ys[1] - sheet.em, bottom=grid.ys[-2] + sheet.em)
    )
    walls = between(inner.down, grid.xs[0] + 2 * sheet.em, grid.xs[-1] - 2 * sheet.em)
    return any(rule.end - rule.start > 0.5 * grid.box.width for rule in inner.across) or (
        any(wall.drawn for wall in walls) and not _is_drawn_by_column(content, sheet)
    )


def _fills_columns(grid: Grid, content: _Content) -> bool:
    """Most lines of running text reach across their column, however narrow it is."""
    full = 0
    for column in range(grid.columns):
        lines = [line for slot in content.filled if slot.column == column for line in slot.lines]
        widths = sorted([(line.x1 - line.x0) / (line.style.size or 1.0) for line in lines])
        if widths and (widest := widths[len(widths) * 3 // 4]) > 7:
            full += sum([width > 0.92 * widest for width in widths])
    return full > 0.55 * len(content.lines)


def _is_axis(content: _Content, column: int) -> bool:
    """Round numbers that fall in equal steps."""
    texts = [
        x.runs[0].text for row in content.rows for s in row if s.column == column for x in s.lines
    ]
    digits = [text.rstrip("%").replace(",", "") for text in texts]
    values = [float(text) for text in digits if _is_decimal(text)]
    steps = {round(a - b, 6) for a, b in pairwise(values)}
    return len(values) > 3 and len(steps) == 1 and min(steps) > 0 and not is_year(texts[-1])
