"""Turn the formulas of the pages into blocks."""

import re
from itertools import pairwise

from untypeset.document import Formula, Notice, plain_text
from untypeset.layout.math import FormulaRegion
from untypeset.layout.math.symbols import is_unfinished
from untypeset.layout.regions import TextLine
from untypeset.structure.flow import Context, Flow, Passage

PAGES_NAMED = 12

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?(?![0-9]|[,.][0-9])")


def finish_formulas(flow: Flow, context: Context) -> Flow:
    unread = [item.page for item in flow if isinstance(item, FormulaRegion) and not item.latex]
    if unread:
        context.notices.append(_notice(unread))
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


def _notice(unread: list[int]) -> Notice:
    """One for the whole file, given the page of each equation."""
    first, *others = sorted(set(unread))
    cause = "An equation" if len(unread) == 1 else f"{len(unread)} equations"
    if others:
        more = len(others) - PAGES_NAMED
        cause += f" here and on page{'s' * (len(others) > 1)} "
        cause += ", ".join(map(str, others[:PAGES_NAMED])) + (f" and {more} more" * (more > 0))
    return Notice(
        "formula",
        first,
        f"{cause} could not be rebuilt as LaTeX, so only the characters are given.",
        "Compare with the page, or convert with images to get a picture of each.",
    )
