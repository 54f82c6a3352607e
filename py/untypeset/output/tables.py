"""Table -> a pipe table, an HTML table, or tab-separated values."""

import re
from collections.abc import Iterable, Sequence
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
    merged = len(table.cells) < table.rows * table.columns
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
        grid[cell.row][cell.column] = cell
        if cell.rowspan > 1 or cell.colspan > 1:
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
    rows.insert(1, ["---"] * table.columns)
    return "\n".join([f"| {' | '.join(row)} |" for row in _padded(rows)])


def _padded(rows: list[list[str]]) -> Iterable[Sequence[str]]:
    """The rows, the second of which is the rule, with their columns lined up if they fit."""
    columns, total = [], 0
    for column in zip(*rows, strict=True):
        widths = list(map(len if "".join(column).isascii() else _width, column))
        widest = max(widths)
        total += widest + len(" | ")
        if total >= PADDED_WIDTH:
            return rows
        columns.append([t + " " * (widest - w) for t, w in zip(column, widths, strict=True)])
        columns[-1][1] = "-" * widest
    return zip(*columns, strict=True)


def _joined_header(levels: list[Cell]) -> list[Span]:
    spans: list[Span] = []
    for row, cell in enumerate(levels):
        if cell.row == row and plain_text(cell.spans).strip():
            spans += [Span(" / " if spans else ""), *inline.without_uniform_bold(cell.spans)]
    return spans


def _pipe_cell(spans: list[Span]) -> str:
    return inline.phrase(spans, "<br>").replace("|", "\\|") if spans else ""


def _width(text: str) -> int:
    """In the columns of a fixed-pitch editor."""
    if text.isascii():
        return len(text)
    kinds = list(map(east_asian_width, text))
    return len(text) + kinds.count("W") + kinds.count("F")


def _html_table(table: Table) -> str:
    rows = [""] * table.rows
    for cell in table.cells:
        rows[cell.row] += _html_cell(cell, cell.row < table.header_rows)
    return "\n".join(["<table>", *[f"<tr>{row}</tr>" for row in rows], "</table>"])


def _html_cell(cell: Cell, in_header: bool) -> str:
    tag = "th" if in_header else "td"
    spans = inline.without_uniform_bold(cell.spans) if in_header else cell.spans
    attributes = f' rowspan="{cell.rowspan}"' if cell.rowspan > 1 else ""
    attributes += f' colspan="{cell.colspan}"' if cell.colspan > 1 else ""
    if [span for span in spans if span.math or span.note]:
        content = f"\n\n{inline.paragraph(spans)}\n\n"  # blank lines switch back to Markdown
    else:
        content = inline.html(spans) if spans else ""
    return f"<{tag}{attributes}>{content}</{tag}>"
