"""Rejoin the paragraphs that a column, a page, a float or a sidebar has cut in two.

Throughout, `a` is the last line of the `start`, and `b` the first line of the `rest`.
"""

from itertools import islice

from untypeset.captions import caption_kind, is_source_line
from untypeset.document import Formula, Notice
from untypeset.layout.regions import TextLine
from untypeset.scripts import is_unspaced
from untypeset.structure.cues import INDENT, Seam, is_finished, is_row, same_element, same_size
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.listings import is_listing
from untypeset.structure.markers import read_marker, starts_with_clause_number

LOOK_BACK = 40  # items; a page of floats and their notes may stand in between
BOX_PASSAGES = 6  # with more above it in its column, a passage is well into the text
PAGES_APART = 3  # two full pages of floats may stand in between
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
    search = _Search(flow, context)
    joined: Flow = []
    for item in flow:
        if isinstance(item, Passage) and (start := search.start_of(item, joined)):
            start.lines += item.lines
        else:
            joined.append(item)
    return joined


class _Search:
    def __init__(self, flow: Flow, context: Context) -> None:
        passages = [item for item in flow if isinstance(item, Passage)]
        self._context = context
        self._indents = _indents_paragraphs(passages, context.body.size)
        self._captions = {id(passage) for passage in passages if _is_caption(passage)}
        self._listings = {id(passage) for passage in passages if is_listing(passage, context)}

    def start_of(self, rest: Passage, before: Flow) -> Passage | None:
        """The earlier passage that this one is the rest of."""
        b = rest.lines[0]
        if rest.level or not b.upright or id(rest) in self._captions:
            return None
        passed_text, passed_float = 0, False
        ended = None  # the last line of like text that doesn't run on to b
        for item in islice(reversed(before), LOOK_BACK):
            if not isinstance(item, Passage):
                if isinstance(item, (Notice, Formula)):
                    return None  # unlike a float, these stand at their place in the sentence
                passed_float = True
                continue
            a = item.lines[-1]
            beside = a.column == b.column
            if beside and (item.level or passed_text > BOX_PASSAGES):
                return None
            if b.page - a.page > 1 and not self._in_reach(a, b, ended):
                return None
            if ended and a.column == ended.column:
                continue
            if id(item) in self._captions and not (item is before[-1] and _runs_across(a, b)):
                passed_float = True
            elif not self._alike(item, rest):
                passed_text += not self._is_aside(item)
            elif beside and not passed_float:
                return None  # already judged, as neighbours
            elif self._continues(item, rest, passed_text > 0 or beside, passed_float):
                return item
            elif beside and len(item.lines) > 1:
                return None
            else:
                passed_text += 1
                ended = a if len(item.lines) > 1 else ended
        return None

    def _in_reach(self, a: TextLine, b: TextLine, ended: TextLine | None) -> bool:
        """A paragraph may leap pages of floats, but none of text or left out of the conversion."""
        between = range(a.page + 1, b.page)
        if len(between) >= PAGES_APART or (ended and ended.page in between):
            return False
        return all(number in self._context.pages for number in between)

    def _alike(self, start: Passage, rest: Passage) -> bool:
        a, b = start.lines[-1], rest.lines[0]
        listing = id(rest) in self._listings
        if start.level or listing != (id(start) in self._listings):
            return False
        if not a.upright or _is_stamp_above(start, b):
            return False
        if a.style == b.style:
            return True
        scanned = self._context.pages[b.page].recognised
        return same_size(a, b, scanned) and (
            scanned or listing or (seam := Seam(a, b)).runs_on or not seam.changes_face()
        )

    def _is_aside(self, passage: Passage) -> bool:
        """Small print may stand in between without saying anything about the text round it."""
        if passage.level or id(passage) in self._listings:
            return False
        line = passage.lines[-1]
        return line.style.size < SMALL_PRINT * self._context.body.size or not line.upright

    def _continues(self, start: Passage, rest: Passage, far: bool, past_float: bool) -> bool:
        a, b = start.lines[-1], rest.lines[0]
        if id(rest) in self._listings:
            return not far and (a.page != b.page or b.top < a.top)
        seam = Seam(a, b)
        if same_element(a, b) and (seam.full or (seam.runs_on and not far)):
            return True
        if far:
            return _surely_continues(start, rest, seam)
        if seam.runs_on:
            return seam.full or a.room < RUNNING_ROOM * (a.x1 - a.x0) or _is_next_line(a, b)
        if not seam.full or _is_label(start) or _starts_anew(start, rest, seam):
            return False
        if seam.finished:
            return _goes_on_after_stop(start, rest, self._indents and not past_float)
        return len(start.lines) > 1 or a.room < a.style.size or _is_prose(rest)


def _indents_paragraphs(passages: list[Passage], em: float) -> bool:
    """Whether a paragraph of the running text shows its start by an indent."""
    votes = [
        lines[0].indent - lines[1].indent > INDENT * lines[1].style.size
        for passage in passages
        if len(lines := passage.lines) > 2
        and abs(lines[1].style.size - em) < BODY_SIZE * em
        and not read_marker(lines[0].text)
    ]
    return sum(votes) > INDENTED_SHARE * len(votes)


def _is_caption(passage: Passage) -> bool:
    text = passage.lines[0].text
    return bool(caption_kind(text)) or is_source_line(text)


def _runs_across(a: TextLine, b: TextLine) -> bool:
    """A caption may go on in the next column."""
    return a.page == b.page and Seam(a, b).runs_on


def _is_stamp_above(item: Passage, b: TextLine) -> bool:
    """A lone line in another font, over a page that starts in mid-sentence."""
    a = item.lines[0]
    other_font = a.style.font != b.style.font and not (a.style.mono or b.style.mono)
    return other_font and len(item.lines) == 1 and a.page == b.page and a.top < b.top


def _is_next_line(a: TextLine, b: TextLine) -> bool:
    """Where the text narrows beside a picture, it is cut into columns one above the other."""
    em = a.style.size
    return a.page == b.page and 0 < b.top - a.bottom < em and abs(a.x0 - b.x0) < INDENT * em


def _surely_continues(start: Passage, rest: Passage, seam: Seam) -> bool:
    a, b = seam.a, seam.b
    if not seam.wraps or _is_indented(start, rest):
        return False
    return seam.runs_on or (
        len(start.lines) > 1
        and a.style.font == b.style.font
        and _is_prose(rest)
        and abs(_measure(a) - _measure(b)) < SAME_MEASURE * a.style.size
    )


def _goes_on_after_stop(start: Passage, rest: Passage, indents: bool) -> bool:
    """A sentence ends at the edge, so only the setting can show whether its paragraph does."""
    a, b = start.lines[-1], rest.lines[0]
    em = a.style.size
    if b.text[0].islower() and not b.first_style.mono:
        return True  # after an abbreviation or a colon
    if a.text[-1] in ":：" or b.first_style.bold > a.last_style.bold or not _is_prose(rest):
        return False
    if len(rest.lines) > 1 and abs(_measure(a) - _measure(b)) > OTHER_MEASURE * _measure(a):
        return False
    if len(start.lines) > 1 and start.lines[1].indent > start.lines[0].indent + INDENT * em:
        return b.indent > INDENT * em  # it hangs too
    # A last line fills the measure exactly only now and then.
    return indents or (a.justified and a.room < FLUSH * em and not is_unspaced(a.text[-1]))


def _is_label(start: Passage) -> bool:
    """Whether its last line reaches the edge for some other reason than being full."""
    a = start.lines[-1]
    width = a.x1 - a.x0
    aligned_right = len(start.lines) == 1 and a.indent > width
    return aligned_right or width < NARROWEST * a.style.size or is_row(a)


def _starts_anew(start: Passage, rest: Passage, seam: Seam) -> bool:
    """Whether the rest opens as a paragraph, a clause or an item does."""
    if _is_indented(start, rest) or starts_with_clause_number(seam.b.text):
        return True
    return seam.marker is not None and (
        seam.marker.is_bullet
        or seam.finished
        or seam.a.text[-1] in ";；"
        or read_marker(start.lines[0].text) is not None
    )


def _is_prose(rest: Passage) -> bool:
    return len(rest.lines) > 1 or is_finished(rest.lines[0])


def _measure(line: TextLine) -> float:
    return line.x1 - line.x0 + line.room


def _is_indented(start: Passage, rest: Passage) -> bool:
    """Whether the first line of the rest is set like a first line."""
    a, b = start.lines[-1], rest.lines[0]
    least = INDENT * b.style.size
    if len(rest.lines) > 1:
        return least < abs(b.indent - rest.lines[1].indent) < DEEPEST_INDENT * b.style.size
    if len(start.lines) == 1 and read_marker(a.text):
        return False
    return b.indent - a.indent > least and b.indent > least
