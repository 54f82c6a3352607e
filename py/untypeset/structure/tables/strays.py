"""The last rows of a table without rules, which alone on their page were too few to be found."""

from dataclasses import replace

from untypeset.document import Span, plain_text
from untypeset.geometry import enclose
from untypeset.layout.regions import TextLine
from untypeset.layout.tables.grid import TableRegion, TextCell
from untypeset.layout.tables.values import is_amount, is_marker
from untypeset.structure.flow import Context, Passage
from untypeset.structure.tables.continued import COLUMN_END, Chain


def stray_rows(chain: Chain, item: object, context: Context) -> TableRegion | None:
    """The passage as a part of the table, if it follows a page break and each line is a row."""
    if not isinstance(item, Passage):
        return None
    last, lines = chain.found, item.lines
    if last.ruled or not all(_is_row(line, chain) for line in lines):
        return None
    page = lines[0].page
    # The lines may come as several passages, so it is the last part found as a table that counts.
    if page != last.page + 1 or last.bottom < COLUMN_END * context.pages[last.page].height:
        return None
    cells = [
        TextCell(row, column, 1, 1, [replace(line, spans=spans, text=plain_text(spans))])
        for row, line in enumerate(lines)
        for column, spans in enumerate(_between_tabs(line.spans))
    ]
    box = enclose(lines)
    ys = [*[line.top for line in lines], box.bottom]
    return TableRegion(*box, page, chain.xs, ys, cells, ruled=False, header_rows=0, doubtful=False)


def _is_row(line: TextLine, chain: Chain) -> bool:
    """Whether it has an entry for each column, like the one above in kind and in type."""
    texts = line.text.split("\t")
    if not len(texts) == len(chain.bottom) == len(chain.xs) - 1 or not all(texts):
        return False
    pairs = [(text, cell) for text, cell in zip(texts, chain.bottom, strict=True) if cell.lines]
    if not pairs or any(is_amount(text) != is_amount(cell.text) for text, cell in pairs):
        return False
    style = pairs[-1][1].lines[-1].last_style
    if any(map(is_amount, texts[1:])):
        return line.last_style.size == style.size  # a total may be bold
    return line.last_style == style and not is_marker(texts[0])


def _between_tabs(spans: list[Span]) -> list[list[Span]]:
    cells: list[list[Span]] = [[]]
    for span in spans:
        for index, text in enumerate(span.text.split("\t")):
            if index:
                cells.append([])
            if text:
                cells[-1].append(span._replace(text=text))
    return cells
