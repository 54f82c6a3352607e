"""Turn the tables of the pages into blocks."""

import re
from collections import defaultdict
from operator import attrgetter

from untypeset.document import Cell, Notice, Removed, Table
from untypeset.layout.tables.grid import TableRegion
from untypeset.layout.tables.values import is_amount
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.furniture.rows import MARGIN
from untypeset.structure.tables.cells import mend_lines
from untypeset.structure.tables.continued import Chain, append_part, continue_table, is_interlude
from untypeset.structure.tables.sections import split_sections
from untypeset.structure.tables.strays import stray_rows

RUNNING_SHARE = 0.4  # of the pages: odd and even ones may have different headers
MOST_INTERLUDES = 4  # "continued" notes, the caption again and a line of units

_DIGITS = re.compile(r"\d+")


def finish_tables(flow: Flow, context: Context) -> Flow:
    regions = [item for item in flow if isinstance(item, TableRegion)]
    if not regions:
        return flow
    running = _remove_running(regions, context)
    finished: Flow = []
    chain = None
    waiting: Flow = []  # what stands after the open table, and goes if the table goes on
    for item in flow:
        if isinstance(item, TableRegion):
            if id(item) in running:
                continue
            if chain and continue_table(chain, item, waiting, context):
                _remove_interludes(waiting, context)
            else:
                finished += _close(chain, context) + waiting
                chain = Chain(item)
            waiting = []
        elif chain and len(waiting) < MOST_INTERLUDES and is_interlude(item):
            waiting.append(item)
        elif chain and not waiting and (rows := stray_rows(chain, item, context)):
            append_part(chain, rows, 0)
        else:
            if chain:
                finished += _close(chain, context) + waiting
                chain, waiting = None, []
            finished.append(item)
    return finished + _close(chain, context) + waiting


def _remove_running(regions: list[TableRegion], context: Context) -> set[int]:
    """Manuals and contracts draw their running header as a table. Returns the ids."""
    alike: defaultdict[tuple[str, str], list[TableRegion]] = defaultdict(list)
    for region in regions:
        height = context.pages[region.page].height
        if region.bottom < MARGIN * height or region.top > (1 - MARGIN) * height:
            texts = [cell.text for cell in region.cells]
            if sum(map(is_amount, texts)) < 3:
                kind = "header" if region.bottom < height / 2 else "footer"
                alike[kind, _DIGITS.sub("", "".join(texts))].append(region)
    running = set()
    for (kind, _), group in alike.items():
        if len({region.page for region in group}) >= max(2, RUNNING_SHARE * len(context.pages)):
            for region in group:
                text = " ".join(" ".join([cell.text for cell in region.cells]).split())
                context.pages[region.page].removed.append(
                    Removed(kind, text, context.place(region))
                )
                running.add(id(region))
    return running


def _remove_interludes(interludes: Flow, context: Context) -> None:
    for item in interludes:
        if isinstance(item, Passage):
            line = item.lines[0]
            context.pages[line.page].removed.append(
                Removed("header", item.text, context.place(line))
            )


def _close(chain: Chain | None, context: Context) -> Flow:
    if not chain:
        return []
    filled = [cell for cell in chain.cells if cell.lines]
    if chain.rows == 1 and len(filled) < 3 and not any(is_amount(c.text) for c in filled[1:]):
        return [Passage(cell.lines) for cell in filled]  # a boxed title, or a note with its label
    context.notices += [
        Notice(
            "doubtful-table",
            part.page,
            "The rows or columns of a table had to be guessed.",
            "Compare the table with the page.",
            places=[context.place(part)],
        )
        for part in chain.parts
        if part.doubtful
    ]
    return [*split_sections(_block(chain, context))]


def _block(chain: Chain, context: Context) -> Table:
    cells = [
        Cell(
            cell.row,
            cell.column,
            context.spans(mend_lines(cell.lines, cell.row < chain.header_rows))
            if cell.lines
            else [],
            cell.rowspan,
            cell.colspan,
        )
        for cell in chain.cells
    ]
    columns = len(chain.xs) - 1
    if 2 * sum([cell.lines[0].rtl for cell in chain.cells if cell.lines]) > sum(
        [any(map(str.isalpha, cell.text[:8])) and len(cell.text) > 1 for cell in chain.cells]
    ):
        for cell in cells:  # its first column is the one on the right
            cell.column = columns - cell.column - cell.colspan
        cells.sort(key=attrgetter("row", "column"))
    places = [context.place(part) for part in chain.parts]
    return Table(cells, chain.rows, columns, chain.header_rows, places=places)
