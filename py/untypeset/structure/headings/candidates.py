"""Each passage with what is known about it: its look, its number and its neighbours."""

from dataclasses import dataclass

from untypeset.captions import read_label
from untypeset.layout.regions import TextLine
from untypeset.scripts import has_unspaced
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.headings.looks import Look, Looks, is_prose, text_style
from untypeset.structure.headings.wording import (
    ends_clause,
    is_never_heading,
    length,
    letters,
    without_continued,
)
from untypeset.structure.markers import read_marker
from untypeset.structure.numbering import Number, Reading, read_number

MOST_LINES = 4
LONGEST = 220  # letters
LONGEST_NUMBERED = 330
SET_IN = 2.5  # ems; further than a first line is indented
CENTRED = 1.5  # ems by which the white on the two sides may differ


@dataclass(slots=True, eq=False)
class Candidate:
    passage: Passage
    index: int  # in the flow
    text: str  # only its start, where it is too long for a heading
    look: Look
    prose: bool
    possible: bool  # short, and worded as a heading could be
    numbers: Number | None = None
    centred: bool = False
    key: str = ""  # its letters, without its number
    before: "Candidate | None" = None  # None beside a table, a figure or an end
    after: "Candidate | None" = None
    last: bool = False  # nothing follows it in the document
    # The number as its sequence reads it, and its neighbours there.
    number: Reading | None = None
    previous: "Candidate | None" = None
    next: "Candidate | None" = None
    source: str = ""  # what names it as a heading: "bookmarks", "tags", "contents" or "slides"
    stated_level: int = 0
    chosen: bool = False

    @property
    def line(self) -> TextLine:
        return self.passage.lines[0]

    @property
    def page(self) -> int:
        return self.passage.lines[0].page

    @property
    def stops(self) -> bool:
        return ends_clause(self.passage.lines[-1].text)

    @property
    def is_bulleted(self) -> bool:
        marker = read_marker(self.text)
        return marker is not None and marker.is_bullet


def describe(flow: Flow, looks: Looks, context: Context) -> list[Candidate]:
    found: list[Candidate] = []
    for index, item in enumerate(flow):
        if isinstance(item, Passage):
            candidate = _describe(item, index, looks)
            width = context.pages[candidate.page].width
            candidate.centred = candidate.possible and _is_centred(candidate.line, width)
            if found and found[-1].index == index - 1:
                found[-1].after, candidate.before = candidate, found[-1]
            candidate.last = index == len(flow) - 1
            found.append(candidate)
    return found


def _describe(passage: Passage, index: int, looks: Looks) -> Candidate:
    text = passage.text if len(passage.lines) <= MOST_LINES else passage.lines[0].text
    number = read_number(text)
    short = len(passage.lines) <= MOST_LINES and length(text) <= (
        LONGEST_NUMBERED if number else LONGEST
    )
    if not short:
        look = looks.of_style(text_style(passage), not text[-1].isascii())
        return Candidate(passage, index, text, look, is_prose(passage), False, number)
    words = text[number.length :] if number else text
    named = number is not None and number.readings[0].is_named and length(words) < 5
    one_word = number is not None and len(words) == 1 and bool(has_unspaced(words))
    possible = (named or one_word or not is_never_heading(words)) and words.count("\t") < 2
    possible = possible and read_label(text) is None
    key = letters(without_continued(words)) or letters(text)
    return Candidate(
        passage, index, text, looks.of(passage), is_prose(passage), possible, number, key=key
    )


def _is_centred(line: TextLine, page_width: float) -> bool:
    """In its column or on its page, with room on both sides."""
    em = line.style.size
    if line.indent > SET_IN * em and abs(line.indent - line.room) < CENTRED * em:
        return True
    return abs(line.x0 + line.x1 - page_width) < CENTRED * em and (
        line.indent > SET_IN * em or line.x0 > 0.25 * page_width
    )


def white_between(upper: Candidate | None, lower: Candidate | None) -> float | None:
    """In points; None where the two are not one above the other."""
    if upper is None or lower is None:
        return None
    a, b = upper.passage.lines[-1], lower.line
    return b.top - a.bottom if a.page == b.page and b.top > a.top else None
