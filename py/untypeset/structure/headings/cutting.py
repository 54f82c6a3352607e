"""Make each heading one passage: join its pieces, and part it from the text that it runs into."""

import re
from itertools import pairwise

from untypeset.layout.regions import TextLine
from untypeset.scripts import ends_sentence
from untypeset.structure.cues import INDENT, is_centred_with, same_size
from untypeset.structure.flow import Flow, Passage
from untypeset.structure.headings.candidates import MOST_LINES
from untypeset.structure.headings.looks import CLEAR, Looks, is_larger, prominence
from untypeset.structure.headings.wording import ends_clause, is_never_heading, length
from untypeset.structure.markers import read_marker
from untypeset.structure.numbering import read_number

# All in ems.
TITLE_PITCH = 1.45  # lines of one title are no further apart,
WRAP_PITCH = 2.2  # unless the first is full,
CENTRED_PITCH = 2.6  # or they are centred, as on a title page
CENTRED_INDENT = 3.0
NARROWEST_WRAP = 14.0  # a shorter line is full only because its column is a label
NUMBER_REACH = 4.5  # from "Chapter 1" to its title

LONGEST_NUMBER = 30  # letters
SMALLEST_TITLE = 0.72  # of its number's size, and the other way round
LARGE_TITLE = 1.25  # times the text's size: two such lines in a row are not two headings
SHORT_LINE = 0.6  # of the widest in its paragraph: such a line did not wrap

_STATUS = re.compile(r"(?:[(（][^()（）]{2,16}[)）])?")  # "Annex A (informative)"
_OPEN_END = re.compile(r"(?i: (?:and|or|of|for|the|in|to|on|with|&))$")


def join_pieces(flow: Flow, looks: Looks) -> Flow:
    joined: Flow = []
    for item in flow:
        last = joined[-1] if joined else None
        if (
            isinstance(item, Passage)
            and isinstance(last, Passage)
            and len(last.lines) + len(item.lines) <= MOST_LINES
            and last.lines[-1].page == item.lines[0].page
            and (_is_number_of(last, item, looks) or _wraps_into(last, item, looks))
        ):
            joined[-1] = Passage(last.lines + item.lines)
        else:
            joined.append(item)
    return joined


def _is_number_of(upper: Passage, lower: Passage, looks: Looks) -> bool:
    a, b = upper.lines[-1], lower.lines[0]
    if len(upper.lines) > 2 or length(a.text) > LONGEST_NUMBER:
        return False
    # The word and its number may have a line each.
    spread = read_number(text := f"{upper.text} {lower.text}")
    if spread and spread.length == len(text) and spread.readings[0].is_named:
        return abs(b.top - a.top) < NUMBER_REACH * b.style.size
    number = read_number(upper.text)
    if not number or not _STATUS.fullmatch(upper.text, number.length):
        return False
    em = max(a.style.size, b.style.size)
    if not -em < b.top - a.top < NUMBER_REACH * em or ends_clause(lower.lines[-1].text):
        return False
    named = number.readings[0].is_named
    status = named and _STATUS.fullmatch(b.text)
    if not status and (is_never_heading(lower.text) or _has_number(b)):
        return False
    look = looks.of(lower)
    if named:
        marked = _share_middle(a, b) or look.capitals or prominence(look, looks.body) >= CLEAR
        return marked and look.size > SMALLEST_TITLE * a.style.size
    # A term under its number, in a list of definitions, is no larger than the text.
    beside = b.top < a.bottom and 0 < b.x0 - a.x1 < NUMBER_REACH * em
    return (
        prominence(look, looks.body) >= CLEAR
        and a.style.size > SMALLEST_TITLE * look.size
        and (beside or is_larger(look, looks.body))
    )


def _share_middle(a: TextLine, b: TextLine) -> bool:
    return abs(a.x0 + a.x1 - b.x0 - b.x1) < max(a.style.size, b.style.size)


def _has_number(line: TextLine) -> bool:
    number = read_number(line.text)
    return number is not None and number.readings[0].scheme != "A"


def _wraps_into(upper: Passage, lower: Passage, looks: Looks) -> bool:
    """Titles are broken for sense and balance, so that their lines needn't be full."""
    a, b = upper.lines[-1], lower.lines[0]
    em = a.style.size
    pitch = b.baseline - a.baseline
    if not same_size(a, b, scanned=False) or not 0 < pitch < CENTRED_PITCH * em:
        return False
    if a.style.bold != b.style.bold or a.style.color != b.style.color or ends_clause(a.text):
        return False
    large = em > LARGE_TITLE * looks.body.size
    capitals = a.text.isupper() and b.text.isupper() and a.style == b.style
    if not (large or a.style.bold or capitals) or read_marker(b.text) or _has_number(b):
        return False
    centred = _share_middle(a, b) and (is_centred_with(a, b) or a.indent > CENTRED_INDENT * em)
    aligned = min(abs(a.x0 - b.x0), abs(a.hang - b.x0), abs(a.x1 - b.x1)) < INDENT * em
    if a.room < b.lead + em and a.x1 - a.x0 > NARROWEST_WRAP * em and "\t" not in b.text:
        return a.style.italic == b.style.italic and b.x0 < a.x1 and pitch < WRAP_PITCH * em
    close = centred or pitch < TITLE_PITCH * em
    if not close or not (centred or aligned) or a.text.isupper() != b.text.isupper():
        return False
    return large or (capitals and a.text[-1] == ":") or _OPEN_END.search(a.text) is not None


def part_stuck(flow: Flow) -> Flow:
    """Free the numbered headings that were taken for lines of a paragraph."""
    result: Flow = []
    for item in flow:
        if isinstance(item, Passage) and len(item.lines) > 1 and (cuts := _cuts(item.lines)):
            result += [Passage(item.lines[a:b]) for a, b in pairwise([0, *cuts, len(item.lines)])]
        else:
            result.append(item)
    return result


def _cuts(lines: list[TextLine]) -> list[int]:
    """Some authors end lines, and not paragraphs, round a heading."""
    cuts = {0, _stuck_lines(lines)}
    widest = max([line.x1 - line.x0 for line in lines])
    for index, line in enumerate(lines):
        short = line.x1 - line.x0 < SHORT_LINE * widest
        if not (short or line.hard_break) or widest < NARROWEST_WRAP * line.style.size:
            continue
        above = lines[index - 1]
        starts = index in cuts or above.hard_break or ends_sentence(above.text)
        if starts and not ends_clause(line.text) and _has_number(line):
            wraps = index + 1 < len(lines) and lines[index + 1].text[0].islower()
            cuts |= set() if wraps else {index, index + 1}
    return sorted(cuts - {0, len(lines)})


def _stuck_lines(lines: list[TextLine]) -> int:
    """A heading that fills its line looks like the start of what is below it."""
    number = read_number(lines[0].text)
    for count in range(1, min(MOST_LINES + 1, len(lines))) if number else ():
        above, line = lines[count - 1 : count + 1]
        if ends_clause(above.text):
            break
        inner = read_number(line.text)
        if number and inner and number.readings[0].encloses(inner.readings[0]):
            return count
        step = INDENT * line.style.size
        starts_paragraph = len(lines) > count + 1 and line.x0 > lines[count + 1].x0 + step
        if starts_paragraph and line.x0 < lines[0].x0 - step and not line.text[0].islower():
            return count
    return 0
