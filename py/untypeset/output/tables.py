"""Table -> a pipe table, an HTML table, or tab-separated values."""

import re
from unicodedata import east_asian_width

from untypeset.document import Cell, Span, Table, TableStyle, plain_text
from untypeset.output import inline
from untypeset.output.escape import one_line

# Padding lines columns up in the source, which only helps while a row fits an editor's line.
PADDED_WIDTH = 120
# A spreadsheet runs a cell that starts like this, unless it is a number; a quote starts quoting.
ACTIVE_CELL = re.compile(r"""(?![-+]?[\d.,]*%?$)[-+=@＝＋－＠"]""")


def write_table(table: Table, style: TableStyle) -> str:
    if not table.cells:
        return ""
    merged = any(cell.rowspan > 1 or cell.colspan > 1 for cell in table.cells)
    if style == "html" or (style == "auto" and (merged or table.header_rows > 1)):
        return _html_table(table)
    return _pipe_table(table)


def write_tsv(table: Table) -> str:
    """The table for pasting into a spreadsheet, where no cell may run as a formula."""
    rows = [[""] * table.columns for _ in range(table.rows)]
    for cell in table.cells:
        text = one_line("".join(map(_unstyled, cell.spans)))
        rows[cell.row][cell.column] = "'" + text if ACTIVE_CELL.match(text) else text
    return "".join(["\t".join(row) + "\n" for row in rows])


def _unstyled(span: Span) -> str:
    """Raised digits must not join the number before them."""
    if span.note:
        return f" [{span.text}]"
    return f"^{span.text}" if span.script == "super" else span.text


def _grid(table: Table) -> list[list[Cell]]:
    """The cell that covers each position."""
    grid = [[Cell(0, 0, [])] * table.columns for _ in range(table.rows)]
    for cell in table.cells:
        for row in grid[cell.row : cell.row + cell.rowspan]:
            row[cell.column : cell.column + cell.colspan] = [cell] * cell.colspan
    return grid


def _pipe_table(table: Table) -> str:
    """Merged values are repeated, so that each row stands alone.

    A pipe table must have a header, so one without gets an empty one.
    """
    grid = _grid(table)
    header = [
        _pipe_cell(_joined_header([row[column] for row in grid[: table.header_rows]]))
        for column in range(table.columns)
    ]
    rows = [header]
    for row in grid[table.header_rows :]:
        if row[0].colspan == table.columns:  # a section's title, not a value of each column
            rows.append([_pipe_cell(row[0].spans), *[""] * (table.columns - 1)])
        else:
            rows.append([_pipe_cell(cell.spans) for cell in row])
    widths = [max(3, *map(_width, column)) for column in zip(*rows, strict=True)]
    rule = ["---"] * table.columns
    if sum(widths) + 3 * table.columns < PADDED_WIDTH:
        rule = ["-" * width for width in widths]
        rows = [
            [text + " " * (width - _width(text)) for text, width in zip(row, widths, strict=True)]
            for row in rows
        ]
    return "\n".join([f"| {' | '.join(row)} |" for row in [rows[0], rule, *rows[1:]]])


def _joined_header(levels: list[Cell]) -> list[Span]:
    spans: list[Span] = []
    for row, cell in enumerate(levels):
        if cell.row == row and plain_text(cell.spans).strip():
            spans += [Span(" / " if spans else ""), *inline.without_uniform_bold(cell.spans)]
    return spans


def _pipe_cell(spans: list[Span]) -> str:
    return inline.phrase(spans, "<br>").replace("|", "\\|")


def _width(text: str) -> int:
    """In the columns of a fixed-pitch editor."""
    if text.isascii():
        return len(text)
    return len(text) + sum([east_asian_width(character) in "WF" for character in text])


def _html_table(table: Table) -> str:
    rows = [""] * table.rows
    for cell in table.cells:
        rows[cell.row] += _html_cell(cell, cell.row < table.header_rows)
    return "\n".join(["<table>", *[f"<tr>{row}</tr>" for row in rows], "</table>"])


def _html_cell(cell: Cell, in_header: bool) -> str:
    tag = "th" if in_header else "td"
    spans = inline.without_uniform_bold(cell.spans) if in_header else cell.spans
    sizes = (("rowspan", cell.rowspan), ("colspan", cell.colspan))
    attributes = "".join([f' {name}="{size}"' for name, size in sizes if size > 1])
    if any(span.math or span.note for span in spans):
        content = f"\n\n{inline.paragraph(spans)}\n\n"  # blank lines switch back to Markdown
    else:
        content = inline.html(spans)
    return f"<{tag}{attributes}>{content}</{tag}>"
