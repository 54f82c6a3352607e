"""What two neighbouring lines say about whether one text runs through both."""

import re

from untypeset.layout.regions import TextLine
from untypeset.scripts import ends_sentence, has_caseless, is_unspaced
from untypeset.structure.joining import HYPHENS
from untypeset.structure.markers import read_marker

# All in ems.
INDENT = 0.45  # the least shift that is meant
SAME_SIZE = 0.07
SAME_SCANNED_SIZE = 0.2

# No sentence or title ends on one of these.
_OPEN_ENDING = re.compile("the|an?|of|to|in|on|at|by|for|from|with|and|or|as|that|is|are|was|were")
_ADDRESS = re.compile(r"https?://|www\.|[\w.]+@|[a-z]+\.(?:com|org)/")
_PARAGRAPH_ROLE = re.compile(r"P|H\d?|Title|LI|TOCI|T[DH]|Caption|BlockQuote|BibEntry|(?:FE)?Note")


def is_full(line: TextLine, following: TextLine) -> bool:
    """Whether the line could have ended for lack of room."""
    em = line.style.size
    unspaced = is_unspaced(following.text) or is_unspaced(line.text[-1])
    if line.justified and following.lead < 8 * em and ends_sentence(line.text):
        return line.room < (1.2 if unspaced else 0.7) * em
    # A Chinese character goes down with the punctuation after it.
    return line.room < following.lead + (1.2 if unspaced else 0.8) * em


def runs_on(line: TextLine, following: TextLine) -> bool:
    """Whether the wording alone shows a sentence going on from one line to the next."""
    if ends_sentence(line.text):
        return False
    start = following.text[0]
    if line.text[-1] in HYPHENS and line.text[-2:-1].isalpha():
        return True
    if _OPEN_ENDING.fullmatch(line.text, line.text.rfind(" ") + 1):
        return read_marker(following.text) is None
    if start.islower():
        return read_marker(following.text) is None and not _ADDRESS.match(following.text)
    return start in "，。、；）" or line.text[-1] in "、（“《"


def fills_and_runs_on(line: TextLine, following: TextLine) -> bool:
    """As `runs_on`, for scripts without case too: a long line stops mid-sentence at the edge."""
    if not is_full(line, following):
        return False
    if runs_on(line, following):
        return True
    return (
        not ends_sentence(line.text)
        and line.text[-1] not in ";；"
        and line.x1 - line.x0 > 12 * line.style.size
        and (
            line.justified
            or line.text[-1] == ","
            or has_caseless(line.text[-8:] + following.text[0]) is not None
        )
        and not is_row(line)
        and read_marker(following.text) is None
    )


def is_row(line: TextLine) -> bool:
    """Whether the line is set out with tab stops, beyond one after its number or bullet."""
    tab = line.text.rfind("\t", 8)
    if tab < 0 or len(line.text[tab:].encode()) > 30:
        return False  # a gap early in a long line is where a picture or a formula stood
    # Justification can stretch spaces as far.
    return line.text[-1].isdigit() or not (line.justified and line.room < line.style.size)


def same_size(a: TextLine, b: TextLine, scanned: bool) -> bool:
    em = a.style.size
    difference = abs(em - b.style.size)
    if difference <= (SAME_SCANNED_SIZE if scanned else SAME_SIZE) * em:
        return True
    # Latin or code inside a line is often set a little smaller, and may fill most of it.
    return difference < 0.2 * em and not {em, a.first_style.size, a.last_style.size}.isdisjoint(
        (b.style.size, b.first_style.size, b.last_style.size)
    )


def changes_face(a: TextLine, b: TextLine) -> bool:
    """Whether one line is wholly in a weight, colour or face that the other doesn't meet."""
    upper, lower = a.style, b.style
    end, start = a.last_style, b.first_style
    if {upper, end} & {lower, start}:
        return False
    if upper.bold != lower.bold and end.bold != start.bold:
        return True
    if upper.color != lower.color and end.color != start.color:
        return not (a.spans[-1].link or b.spans[0].link)
    if upper.italic != lower.italic and end.italic != start.italic:
        return not is_full(a, b)
    return (
        upper.font != lower.font
        and a.first_style == end
        and (a.text[0] > "\u3000" and b.text[0] > "\u3000")
        and not fills_and_runs_on(a, b)
    )


def is_code(line: TextLine) -> bool:
    """Set in a fixed pitch, but for any words that the fixed-pitch font lacks."""
    if len(line.spans) == 1:
        return line.spans[0].code
    return (
        line.first_style.mono
        and all(
            span.code or not span.text.strip() or not span.text.strip().isascii()
            for span in line.spans
        )
        and (line.style.mono or "//" in line.text or "#" in line.text)
    )


def same_element(a: TextLine, b: TextLine) -> bool | None:
    """Whether the file's tags put two lines in one paragraph; None where they don't say."""
    if a.tag is None or b.tag is None:
        return None
    keys = [
        next(
            (node.key for node in reversed(tag.path) if _PARAGRAPH_ROLE.fullmatch(node.role)), None
        )
        for tag in (a.tag, b.tag)
    ]
    if keys[0] != keys[1]:
        return False if a.column == b.column else None  # Word starts a new one on each page
    return True if keys[0] is not None else None


def is_centred_with(a: TextLine, b: TextLine) -> bool:
    em = a.style.size
    return abs(a.x0 + a.x1 - b.x0 - b.x1) < 0.8 * em and abs(a.x0 - b.x0) > INDENT * em
