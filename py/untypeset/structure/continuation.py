"""Rejoin the paragraphs that a column, a page, a float or a sidebar has cut in two."""

from itertools import islice

from untypeset.captions import caption_kind, is_source_line
from untypeset.document import Formula, Notice
from untypeset.layout.regions import TextLine
from untypeset.scripts import ends_sentence, is_unspaced
from untypeset.structure.cues import (
    HANGING_MARK,
    INDENT,
    Seam,
    is_code,
    is_row,
    same_element,
    same_size,
)
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.markers import read_marker, starts_with_clause_number

LOOK_BACK = 40  # items; a page of floats and their notes may stand in between
PAGES_APART = 3
SMALL_PRINT = 0.95  # of the body size
BODY_SIZE = 0.1  # the share by which running text may differ from it
INDENTED_SHARE = 0.4  # of the paragraphs; those after a heading or a display are set flush
RUNNING_ROOM = 0.3  # of its width: a line whose wording runs on may stop this short
OTHER_MEASURE = 0.35  # a column wider or narrower by this share is a sidebar

# In ems.
SAME_MEASURE = 2.0
NARROWEST = 8.0  # a shorter line is a label
DEEPEST_INDENT = 6.0  # a greater shift is made by a picture
FLUSH = 0.2  # a justified line ends this close to the edge


def join_continuations(flow: Flow, context: Context) -> Flow:
    indents = _indents_paragraphs(flow, context)
    captions = {id(item) for item in flow if isinstance(item, Passage) and _is_caption(item)}
    joined: Flow = []
    for item in flow:
        if (
            isinstance(item, Passage)
            and not (item.level or id(item) in captions)
            and (start := _find_start(item, joined, captions, indents, context))
        ):
            start.lines += item.lines
        else:
            joined.append(item)
    return joined


def _is_caption(passage: Passage) -> bool:
    text = passage.lines[0].text
    return bool(caption_kind(text)) or is_source_line(text)


def _indents_paragraphs(flow: Flow, context: Context) -> bool:
    """Whether a paragraph of the running text shows its start by an indent."""
    em = context.body.size
    votes = [
        item.lines[0].indent - item.lines[1].indent > INDENT * item.lines[1].style.size
        for item in flow
        if isinstance(item, Passage)
        and len(item.lines) > 2
        and abs(item.lines[1].style.size - em) < BODY_SIZE * em
        and not read_marker(item.lines[0].text)
    ]
    return sum(votes) > INDENTED_SHARE * len(votes)


def _find_start(
    rest: Passage, before: Flow, captions: set[int], indents: bool, context: Context
) -> Passage | None:
    """The earlier passage that this one is the rest of."""
    b = rest.lines[0]
    if not b.upright:
        return None
    scanned = context.pages[b.page].recognised
    passed_text = passed_float = False
    for item in islice(reversed(before), LOOK_BACK):
        if not isinstance(item, Passage):
            if isinstance(item, (Notice, Formula)):
                return None  # unlike a table or a figure, these stand at their place in a sentence
            passed_float = True
            continue
        a = item.lines[-1]
        beside = a.column == b.column
        if (item.level and beside) or (b.page - a.page > 1 and not _in_reach(a, b, context)):
            return None
        if id(item) in captions and not (item is before[-1] and _runs_across(a, b)):
            passed_float = True
        elif passed_text and not beside and not _may_be_full(a, b):
            continue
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


def _may_be_full(a: TextLine, b: TextLine) -> bool:
    return a.room < b.lead + HANGING_MARK * a.style.size


def _in_reach(a: TextLine, b: TextLine, context: Context) -> bool:
    """Whether the pages are near, with none between them left out of the conversion."""
    between = range(a.page + 1, b.page)
    return len(between) < PAGES_APART and all(number in context.pages for number in between)


def _alike(a: TextLine, b: TextLine, scanned: bool) -> bool:
    if not (a.upright and same_size(a, b, scanned)):
        return False
    return scanned or a.style == b.style or (seam := Seam(a, b)).runs_on or not seam.changes_face()


def _is_stamp_above(item: Passage, b: TextLine) -> bool:
    """A lone line in another font, over a page that starts in mid-sentence."""
    a = item.lines[0]
    return (
        len(item.lines) == 1 and a.page == b.page and a.top < b.top and a.style.font != b.style.font
    )


def _runs_across(a: TextLine, b: TextLine) -> bool:
    return a.page == b.page and Seam(a, b).runs_on


def _surely_continues(start: Passage, rest: Passage) -> bool:
    a, b = start.lines[-1], rest.lines[0]
    seam = Seam(a, b)
    if same_element(a, b) and seam.full:
        return True
    if is_code(a) or not seam.wraps or _is_indented(start, rest):
        return False
    return seam.runs_on or (
        len(start.lines) > 1
        and a.style.font == b.style.font
        and (len(rest.lines) > 1 or ends_sentence(b.text))
        and abs(_measure(a) - _measure(b)) < SAME_MEASURE * a.style.size
    )


def _measure(line: TextLine) -> float:
    return line.x1 - line.x0 + line.room


def _continues(start: Passage, rest: Passage, indents: bool, context: Context) -> bool:
    a, b = start.lines[-1], rest.lines[0]
    if is_code(b) and is_code(start.lines[0]) and not context.body.mono:
        return a.page != b.page or b.top < a.top
    seam = Seam(a, b)
    if same_element(a, b) and (seam.full or seam.runs_on):
        return True
    if seam.runs_on:
        return seam.full or a.room < RUNNING_ROOM * (a.x1 - a.x0)
    if not seam.full or _is_indented(start, rest) or is_row(a):
        return False
    em = a.style.size
    if len(start.lines) == 1 and a.indent > a.x1 - a.x0:
        return False  # aligned right
    if starts_with_clause_number(b.text):
        return False
    if a.x1 - a.x0 < NARROWEST * em or (
        abs(_measure(a) - _measure(b)) > OTHER_MEASURE * _measure(a) > 0
        and (len(rest.lines) > 1 and seam.finished)
    ):
        return False
    marker, own = seam.marker, read_marker(start.lines[0].text)
    if marker and (own or marker.is_bullet or seam.finished or a.text[-1] in ";；"):
        return False
    if not seam.finished:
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
    return indents or (a.justified and a.room < FLUSH * em and not is_unspaced(a.text[-1]))


def _is_indented(start: Passage, rest: Passage) -> bool:
    """Whether the first line of the rest is set like a first line."""
    a, b = start.lines[-1], rest.lines[0]
    least = INDENT * b.style.size
    if len(rest.lines) > 1:
        return least < abs(b.indent - rest.lines[1].indent) < DEEPEST_INDENT * b.style.size
    if len(start.lines) == 1 and read_marker(a.text):
        return False
    return b.indent - a.indent > least and b.indent > least
