"""Turn the formulas of the pages into blocks."""

import re
from itertools import pairwise

from untypeset.document import Formula, plain_text
from untypeset.layout.math import FormulaRegion
from untypeset.layout.math.notice import unread_notice
from untypeset.layout.math.symbols import is_unfinished
from untypeset.layout.regions import TextLine
from untypeset.structure.flow import Context, Flow, Passage

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?(?![0-9]|[,.][0-9])")


def finish_formulas(flow: Flow, context: Context) -> Flow:
    # Layout gives a notice for each formula; one for the whole file is enough.
    if unread := [notice.page or 0 for notice in context.notices if notice.kind == "formula"]:
        others = [notice for notice in context.notices if notice.kind != "formula"]
        context.notices[:] = [*others, unread_notice(unread)]
    finished: Flow = []
    for item in flow:
        if isinstance(item, FormulaRegion):
            place = context.pages[item.page].place(item.ink)
            finished.append(Formula(item.latex, item.text, item.number, places=[place]))
            continue
        if isinstance(item, Passage):
            for line, after in pairwise(item.lines):
                if line.spans[-1].math:
                    _mend(line, after)
        finished.append(item)
    return finished


def _mend(line: TextLine, after: TextLine) -> None:
    """A formula wraps after an operator. Carry its start over to the next line."""
    start, rest = line.spans[-1], after.spans[0]
    if not (plain_text(line.spans[:-1]).strip() and is_unfinished(start.text)):
        return
    if rest.math:
        after.spans[0] = rest._replace(text=f"{start.text} {rest.text}")
    elif number := _NUMBER.match(rest.text):
        remainder = rest._replace(text=rest.text[number.end() :])
        whole = start._replace(text=f"{start.text} {number[0]}")
        after.spans[:1] = [whole, remainder] if remainder.text else [whole]
    else:
        return
    *kept, last = line.spans[:-1]
    line.spans = [*kept, last._replace(text=last.text.rstrip())] if last.text.strip() else kept
    line.text, after.text = plain_text(line.spans), plain_text(after.spans)
