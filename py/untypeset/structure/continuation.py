"""Rejoin the paragraphs that a column, a page, a float or a sidebar has cut in two."""

from collections import Counter

from untypeset.captions import caption_kind, is_source_line
from untypeset.document import Formula, Notice
from untypeset.layout.regions import TextLine
from untypeset.scripts import ends_sentence, is_unspaced
from untypeset.structure.cues import (
    INDENT,
    changes_face,
    fills_and_runs_on,
    is_code,
    is_full,
    is_row,
    runs_on,
    same_element,
    same_size,
)
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.markers import read_marker, starts_with_clause_number

LOOK_BACK = 40  # items; a page of floats and their notes may stand in between
PAGES_APART = 3
SMALL_PRINT = 0.95  # of the body size


def join_continuations(flow: Flow, context: Context) -> Flow:
    indents = _indents_paragraphs(flow, context)
    joined: Flow = []
    for item in flow:
        if isinstance(item, Passage) and not item.level:
            start = _find_start(item, joined, context, indents)
            if start is not None:
                start.lines += item.lines
                continue
        joined.append(item)
    return joined


def _indents_paragraphs(flow: Flow, context: Context) -> bool:
    """Whether a paragraph of the running text shows its start by an indent."""
    votes: Counter[bool] = Counter()
    for item in flow:
        if (
            isinstance(item, Passage)
            and len(item.lines) > 2
            and not read_marker(item.lines[0].text)
        ):
            first, second = item.lines[:2]
            if abs(second.style.size - context.body.size) < 0.1 * context.body.size:
                votes[first.indent - second.indent > INDENT * second.style.size] += 1
    return 3 * votes[True] > votes[False] * 2


def _find_start(rest: Passage, before: Flow, context: Context, indents: bool) -> Passage | None:
    """The earlier passage that this one is the rest of."""
    b = rest.lines[0]
    if not b.upright or _is_caption(b):
        return None
    scanned = context.pages[b.page].recognised
    passed_text = passed_float = False
    for item in before[: -LOOK_BACK - 1 : -1]:
        if isinstance(item, Notice | Formula):
            return None  # unlike a table or a figure, these stand at their place in the sentence
        if not isinstance(item, Passage):
            passed_float = True
            continue
        a = item.lines[-1]
        beside = a.column == b.column
        if not _in_reach(a, b, context) or (item.level and beside):
            return None
        if _is_caption(item.lines[0]) and not (item is before[-1] and _runs_across(a, b)):
            passed_float = True
        elif item.level or not _alike(a, b, scanned) or _is_stamp_above(item, b):
            # Small print may stand in between without saying anything about this passage.
            small = a.style.size < SMALL_PRINT * context.body.size or not a.upright
            passed_text = passed_text or item.level > 0 or not small
        elif beside and not passed_float:
            return None  # already judged, as neighbours
        elif (
            _surely_continues(item, rest)
            if passed_text or beside
            else _continues(item, rest, indents and not passed_float, context)
        ):
            return item
        elif beside and len(item.lines) > 1:
            return None
        else:
            passed_text = True
    return None


def _in_reach(a: TextLine, b: TextLine, context: Context) -> bool:
    """Whether the pages are near, with none between them left out of the conversion."""
    between = range(a.page + 1, b.page)
    return len(between) < PAGES_APART and all(number in context.pages for number in between)


def _alike(a: TextLine, b: TextLine, scanned: bool) -> bool:
    if not (a.upright and same_size(a, b, scanned)):
        return False
    return scanned or not changes_face(a, b) or runs_on(a, b)


def _is_stamp_above(item: Passage, b: TextLine) -> bool:
    """A lone line in another font, over a page that starts in mid-sentence."""
    a = item.lines[0]
    return (
        len(item.lines) == 1 and a.page == b.page and a.top < b.top and a.style.font != b.style.font
    )


def _runs_across(a: TextLine, b: TextLine) -> bool:
    return a.page == b.page and runs_on(a, b)


def _is_caption(line: TextLine) -> bool:
    return bool(caption_kind(line.text)) or is_source_line(line.text)


def _surely_continues(start: Passage, rest: Passage) -> bool:
    a, b = start.lines[-1], rest.lines[0]
    if same_element(a, b) and is_full(a, b):
        return True
    if is_code(a) or not fills_and_runs_on(a, b) or _is_indented(start, rest):
        return False
    return runs_on(a, b) or (
        len(start.lines) > 1
        and a.style.font == b.style.font
        and (len(rest.lines) > 1 or ends_sentence(b.text))
        and abs(_measure(a) - _measure(b)) < 2 * a.style.size
    )


def _measure(line: TextLine) -> float:
    return line.x1 - line.x0 + line.room


def _continues(start: Passage, rest: Passage, indents: bool, context: Context) -> bool:
    a, b = start.lines[-1], rest.lines[0]
    if is_code(b) and is_code(start.lines[0]) and not context.body.mono:
        return a.page != b.page or b.top < a.top
    if same_element(a, b) and (is_full(a, b) or runs_on(a, b)):
        return True
    if runs_on(a, b):
        return is_full(a, b) or a.room < 0.3 * (a.x1 - a.x0)
    if not is_full(a, b) or _is_indented(start, rest) or is_row(a):
        return False
    em = a.style.size
    if len(start.lines) == 1 and a.indent > a.x1 - a.x0:
        return False  # aligned right
    if starts_with_clause_number(b.text):
        return False
    if a.x1 - a.x0 < 8 * em or (
        abs(_measure(a) - _measure(b)) > 0.35 * _measure(a) > 0
        and (len(rest.lines) > 1 and ends_sentence(a.text))
    ):
        return False
    marker, own = read_marker(b.text), read_marker(start.lines[0].text)
    if marker and (own or marker.is_bullet or ends_sentence(a.text) or a.text[-1] in ";；"):
        return False
    if not ends_sentence(a.text):
        return len(start.lines) > 1 or a.room < em or len(rest.lines) > 1 or ends_sentence(b.text)
    if a.text[-1] in ":：" or b.first_style.bold > a.last_style.bold:
        return False
    if len(rest.lines) == 1 and not ends_sentence(b.text):
        return False
    first = start.lines[0]
    hangs = len(start.lines) > 1 and start.lines[1].indent > first.indent + INDENT * em
    if hangs:
        return b.indent > INDENT * em
    # A last line fills the measure exactly only now and then.
    return indents or (a.justified and a.room < 0.2 * em and not is_unspaced(a.text[-1]))


def _is_indented(start: Passage, rest: Passage) -> bool:
    """Whether the first line of the rest is set like a first line."""
    a, b = start.lines[-1], rest.lines[0]
    least = INDENT * b.style.size
    if len(rest.lines) > 1:
        return least < abs(b.indent - rest.lines[1].indent) < 6 * b.style.size
    if len(start.lines) == 1 and read_marker(a.text):
        return False
    return b.indent - a.indent > least and b.indent > least
