"""Tables drawn by hand, and what conversion makes of them."""

from handmade import HEIGHT, make_pdf, text
from untypeset import convert
from untypeset.document import Table, plain_text, walk

SIZE = 10
PITCH = 12


def across(y, x0=70, x1=470):
    return f"{x0} {HEIGHT - y} m {x1} {HEIGHT - y} l S\n"


def down(x, top, bottom):
    return f"{x} {HEIGHT - top} m {x} {HEIGHT - bottom} l S\n"


def shade(x0, top, x1, bottom, grey=0.8):
    return f"q {grey} g {x0} {HEIGHT - bottom} {x1 - x0} {bottom - top} re f Q\n"


def lines(rows, xs, y=200, pitch=PITCH, bold=0):
    """Rows of text, drawn line by line. The first `bold` of them are bold."""
    return "".join(
        text(words, x, y + index * pitch, SIZE, "F2" if index < bold else "F1")
        for index, row in enumerate(rows)
        for words, x in zip(row, xs, strict=False)
        if words
    )


def ruled(rows, xs, top=200):
    """A full grid, drawn cell by cell. A newline wraps a cell."""
    content, y = across(top, xs[0], xs[-1]), top
    for row in rows:
        for cell, x in zip(row, xs, strict=False):
            content += lines([[line] for line in cell.split("\n")], [x + 4], y + 12)
        y += 6 + PITCH * max(cell.count("\n") + 1 for cell in row)
        content += across(y, xs[0], xs[-1])
    return content + "".join(down(x, top, y) for x in xs)


def document(*pages):
    return convert(make_pdf(*pages))


def tables(converted):
    return [block for block in walk(converted.blocks) if isinstance(block, Table)]


def texts(table):
    """The cells that start in each row."""
    return [
        [plain_text(cell.spans) for cell in table.cells if cell.row == row]
        for row in range(table.rows)
    ]


def grids(*pages):
    return [texts(table) for table in tables(document(*pages))]
