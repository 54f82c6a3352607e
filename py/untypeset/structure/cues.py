"""What two neighbouring lines say about whether one text runs through both."""

import re

from untypeset.layout.regions import TextLine
from untypeset.page import Tag
from untypeset.scripts import ends_sentence, has_caseless, is_unspaced
from untypeset.structure.joining import HYPHENS
from untypeset.structure.markers import read_marker

# All in ems.
INDENT = 0.45  # the least shift that is meant
UNDER = 0.15  # a hanging line starts this exactly under the text of its item
SAME_SIZE = 0.07  # sizes are rounded, and fonts scaled to match
SAME_SCANNED_SIZE = 0.2  # recognised sizes are estimates
INLINE_SIZE = 0.2  # Latin or code inside a line may be this much smaller, and fill most of it
SPACE = 0.8  # what a word needs beyond its own width, with some doubt about that
HANGING_MARK = 1.2  # a Chinese character goes down with the punctuation after it
JUSTIFIED_ROOM = 0.7  # a justified line with more room is the last of its paragraph,
LONGEST_WORD = 8.0  # unless something longer than a word follows, which no stretching makes up for
LONG_LINE = 12.0  # a shorter one may fill its column and still be a label
CENTRES_APART = 0.4  # a trailing space or mark shifts a centred line

MARKER_LENGTH = 8  # characters; a tab so early in a line follows its number or bullet
LAST_CELL = 30  # bytes; a gap earlier in a line is where a picture or a formula stood

# No sentence or title ends on one of these.
_OPEN_ENDINGS = {
    *("the", "a", "an", "of", "to", "in", "on", "at", "by", "for", "from", "with"),
    *("and", "or", "as", "that", "is", "are", "was", "were"),
}
_LATIN_WORD = re.compile("[A-Za-z]{2}")
_COMMENT_SIGNS = ("#", "//", "/*")
_ADDRESS = re.compile(r"https?://|www\.|[\w.]+@|[a-z]+\.(?:com|org)/")
_PARAGRAPH_ROLES = {
    *("P", "H", "Title", "LI", "TOCI", "TD", "TH", "Caption", "BlockQuote", "BibEntry"),
    *("Note", "FENote", *(f"H{level}" for level in range(1, 10))),
}


class Seam:
    """Where line a ends and line b starts."""

    __slots__ = ("a", "b", "finished", "full", "marker", "runs_on", "wraps")

    def __init__(self, a: TextLine, b: TextLine) -> None:
        self.a, self.b = a, b
        self.finished = is_finished(a)
        self.marker = read_marker(b.text)
        self.full = self._is_full()
        self.runs_on = not self.finished and self._runs_on()
        # Both its place and its wording show a sentence going on.
        self.wraps = self.full and not self.finished and (self.runs_on or self._stops_at_edge())

    def _is_full(self) -> bool:
        """Whether a could have ended for lack of room."""
        a, b = self.a, self.b
        em = a.style.size
        if a.room < JUSTIFIED_ROOM * em:
            return True
        unspaced = is_unspaced(b.text) or is_unspaced(a.text[-1])
        if a.justified and self.finished and b.lead < LONGEST_WORD * em:
            return bool(unspaced) and a.room < HANGING_MARK * em
        return a.room < b.lead + (HANGING_MARK if unspaced else SPACE) * em

    def _runs_on(self) -> bool:
        """Whether the wording alone shows a sentence going on."""
        upper, lower = self.a.text, self.b.text
        end, start = upper[-1], lower[0]
        if end in HYPHENS and upper[-2:-1].isalpha():
            return True
        is_open = upper[upper.rfind(" ") + 1 :] in _OPEN_ENDINGS
        if self.b.first_style.mono > self.a.style.mono and is_code(self.b):
            # Sentences lead up to listings too, and code starts with a small letter anywhere.
            return is_open and self.full and not self._is_displayed()
        if is_open:
            return not self.marker
        if start.islower():
            return not (self.marker or _ADDRESS.match(lower))
        return start in "，。、；）" or end in "、（“《"

    def _is_displayed(self) -> bool:
        a, b = self.a, self.b
        em = a.style.size
        set_in = b.indent > a.indent + INDENT * em and not read_marker(a.text)
        return set_in or a.room > LONGEST_WORD * em

    def _stops_at_edge(self) -> bool:
        """With no small letter to go by: a long line stops mid-sentence."""
        a = self.a
        end = a.text[-1]
        if end in ";；" or self.marker or a.x1 - a.x0 <= LONG_LINE * a.style.size or is_row(a):
            return False
        return a.justified or end == "," or has_caseless(a.text[-8:] + self.b.text[0]) is not None

    def changes_face(self) -> bool:
        """Whether one line is wholly in a weight, colour or face that the other doesn't meet."""
        a, b = self.a, self.b
        upper, lower = a.style, b.style
        end, start = a.last_style, b.first_style
        if upper in (lower, start) or end in (lower, start):
            return False
        if upper.bold != lower.bold and end.bold != start.bold:
            return True
        if upper.color != lower.color and end.color != start.color:
            return not (a.spans[-1].link or b.spans[0].link)
        if upper.italic != lower.italic and end.italic != start.italic:
            return not self.full
        chinese = a.text[0] > "\u3000" and b.text[0] > "\u3000"
        return chinese and upper.font != lower.font and a.first_style == end and not self.wraps


def is_finished(line: TextLine) -> bool:
    """Whether it ends a sentence, but for any footnote's mark or citation."""
    if len(line.spans) > 1 and ((last := line.spans[-1]).script == "super" or last.note):
        return ends_sentence(line.text.removesuffix(last.text).rstrip())
    return ends_sentence(line.text)


def is_row(line: TextLine) -> bool:
    """Whether the line is set out with tab stops, beyond one after its number or bullet."""
    tab = line.text.rfind("\t", MARKER_LENGTH)
    if tab < 0 or len(line.text[tab:].encode()) > LAST_CELL:
        return False
    # Justification can stretch spaces as far.
    return line.text[-1].isdigit() or not (line.justified and line.room < line.style.size)


def same_size(a: TextLine, b: TextLine, scanned: bool) -> bool:
    em = a.style.size
    if em == b.style.size:
        return True
    difference = abs(em - b.style.size)
    if difference <= (SAME_SCANNED_SIZE if scanned else SAME_SIZE) * em:
        return True
    if difference >= INLINE_SIZE * em:
        return False
    if a.style.mono != b.style.mono and _has_words(a if a.style.mono else b):
        return True
    sizes = {em, a.first_style.size, a.last_style.size}
    return not sizes.isdisjoint((b.style.size, b.first_style.size, b.last_style.size))


def _has_words(line: TextLine) -> bool:
    """Whether a line that is mostly code is part of a sentence."""
    return any(not span.code and _LATIN_WORD.search(span.text) for span in line.spans)


def is_code(line: TextLine) -> bool:
    """Set in a fixed pitch, but for a comment and any words that the fixed-pitch font lacks."""
    if len(line.spans) == 1:
        return line.spans[0].code
    if not line.first_style.mono:
        return False
    code = ""
    for span in line.spans:
        if span.code:
            code = span.text
        elif not _is_lacking(span.text):
            return code.rstrip().endswith(_COMMENT_SIGNS) and not code.endswith("://")
    return line.style.mono or "//" in line.text or "#" in line.text


def _is_lacking(text: str) -> bool:
    if text.isascii():
        return text.isspace()
    return bool(has_caseless(text)) or not _LATIN_WORD.search(text)


def same_element(a: TextLine, b: TextLine) -> bool | None:
    """Whether the file's tags put two lines in one paragraph; None where they don't say."""
    if a.tag is None or b.tag is None:
        return None
    key = _paragraph_key(a.tag)
    if key != _paragraph_key(b.tag):
        return False if a.column == b.column else None  # Word starts a new one on each page
    return True if key is not None else None


def _paragraph_key(tag: Tag) -> int | None:
    for role, key in reversed(tag.path):
        if role in _PARAGRAPH_ROLES:
            return key
    return None


def is_centred_with(a: TextLine, b: TextLine) -> bool:
    em = a.style.size
    return (
        abs(a.x0 + a.x1 - b.x0 - b.x1) < 2 * CENTRES_APART * em and abs(a.x0 - b.x0) > INDENT * em
    )
