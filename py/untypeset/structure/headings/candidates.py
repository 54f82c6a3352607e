"""Each passage with what is known about it: its look, its number and its neighbours."""

import re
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
from untypeset.structure.listings import is_listing
from untypeset.structure.markers import read_marker
from untypeset.structure.numbering import Number, Reading, read_number

MOST_LINES = 4
LONGEST = 220  # letters
LONGEST_NUMBERED = 330
FEW_LETTERS = 5  # after "Chapter 1", so few are not judged as words
SET_IN = 2.5  # ems; further than a first line is indented
CENTRED = 1.5  # ems by which the white on the two sides may differ
MID_PAGE = 0.25  # of the page's width: no margin is so wide

_is_annex = re.compile(r"(?i:exhibit) [A-Z]\b").match  # of a contract; charts have numbers


@dataclass(slots=True, eq=False)
class Candidate:
    passage: Passage
    index: int  # in the flow
    line: TextLine  # its first
    page: int
    stops: bool  # it ends as a sentence or a list item does
    text: str  # only its start, where it is too long for a heading
    look: Look
    prose: bool
    possible: bool  # short, and worded as a heading could be
    key: str  # its letters, without its number
    numbers: Number | None
    centred: bool = False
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
    def is_bulleted(self) -> bool:
        marker = read_marker(self.text)
        return marker is not None and marker.is_bullet


def describe(flow: Flow, looks: Looks, context: Context) -> list[Candidate]:
    found: list[Candidate] = []
    before = None
    for index, item in enumerate(flow):
        if not isinstance(item, Passage):
            before = None
            continue
        candidate = _describe(item, index, looks)
        if candidate.possible and len(item.lines) > 2 and is_listing(item, context):
            candidate.possible = False
        if candidate.possible:
            candidate.centred = _is_centred(candidate.line, context.pages[candidate.page].width)
        if before:
            before.after, candidate.before = candidate, before
        found.append(before := candidate)
    if before:
        before.last = True
    return found


def _describe(passage: Passage, index: int, looks: Looks) -> Candidate:
    lines = passage.lines
    line = lines[0]
    text = passage.text if len(lines) <= MOST_LINES else line.text
    number = read_number(text)
    stops, prose = ends_clause(lines[-1].text), is_prose(passage)
    short = len(lines) <= MOST_LINES and length(text) <= (LONGEST_NUMBERED if number else LONGEST)
    look = (
        looks.of(passage) if short else looks.of_style(text_style(passage), not text[-1].isascii())
    )
    possible, key = False, ""
    if short and (number or not stops or look != looks.body):  # or else it is a plain sentence
        words = text[number.length :] if number else text
        possible = _is_possible(text, words, number)
        key = letters(without_continued(words)) or letters(text)
    return Candidate(
        passage, index, line, line.page, stops, text, look, prose, possible, key, number
    )


def _is_possible(text: str, words: str, number: Number | None) -> bool:
    """The words are the text without its number. "Chapter 1" and "一、序" need no more."""
    brief = number and (
        (number.readings[0].is_named and length(words) < FEW_LETTERS)
        or (len(words) == 1 and has_unspaced(words))
    )
    worded = bool(brief) or not is_never_heading(words)
    return worded and words.count("\t") < 2 and not (read_label(text) and not _is_annex(text))


def _is_centred(line: TextLine, page_width: float) -> bool:
    """In its column or on its page, with room on both sides."""
    em = line.style.size
    if line.indent > SET_IN * em and abs(line.indent - line.room) < CENTRED * em:
        return True
    return abs(line.x0 + line.x1 - page_width) < CENTRED * em and (
        line.indent > SET_IN * em or line.x0 > MID_PAGE * page_width
    )


def white_between(upper: Candidate | None, lower: Candidate | None) -> float | None:
    """In points; None where the two are not one above the other."""
    if upper is None or lower is None:
        return None
    a, b = upper.passage.lines[-1], lower.line
    return b.top - a.bottom if a.page == b.page and b.top > a.top else None
