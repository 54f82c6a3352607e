"""Make each heading one passage: join its pieces, and part it from the text that it runs into."""

import re
from collections import Counter
from dataclasses import replace

from untypeset.document import Span, plain_text
from untypeset.layout.regions import TextLine
from untypeset.structure.cues import INDENT
from untypeset.structure.flow import Flow, Passage
from untypeset.structure.headings.looks import Looks, prominence
from untypeset.structure.headings.wording import ends_clause, is_never_heading, length
from untypeset.structure.joining import drop_start
from untypeset.structure.markers import read_marker
from untypeset.structure.numbering import read_number

# All in ems.
TITLE_PITCH = 1.75  # lines of one title are no further apart
NUMBER_REACH = 4.5  # from "Chapter 1" down to its title

LONGEST_RUN_IN = 90  # letters
FEWEST_RUN_INS = 3  # fewer are emphasis

_STATUS = re.compile(r"(?:[(（][^()（）]{2,16}[)）])?")  # "Annex A (informative)"
_OPEN_END = re.compile(r"(?i: (?:and|or|of|for|the|in|to|on|with|&))$")
_LEAD_END = re.compile(r"\.\s+(?=[A-Z(“\"\d])|[。：]|:\s|\t")


def join_pieces(flow: Flow, looks: Looks) -> Flow:
    joined: Flow = []
    for item in flow:
        last = joined[-1] if joined else None
        if (
            isinstance(item, Passage)
            and isinstance(last, Passage)
            and len(last.lines) + len(item.lines) <= 4
            and last.lines[-1].page == item.lines[0].page
            and (_is_number_of(last, item, looks) or _wraps_into(last, item, looks))
        ):
            joined[-1] = Passage(last.lines + item.lines)
        else:
            joined.append(item)
    return joined


def _is_number_of(upper: Passage, lower: Passage, looks: Looks) -> bool:
    a, b = upper.lines[-1], lower.lines[0]
    if len(upper.lines) > 2 or len(a.text) > 30:
        return False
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
        centred = abs(a.x0 + a.x1 - b.x0 - b.x1) < em
        marked = centred or look.capitals or prominence(look, looks.body) >= 1
        return marked and look.size > 0.72 * a.style.size
    # A term under its number, in a list of definitions, is no larger than the text.
    beside = b.top < a.bottom and 0 < b.x0 - a.x1 < 4 * em
    return (
        prominence(look, looks.body) >= 1
        and a.style.size > 0.8 * look.size
        and (beside or look.size > 1.13 * looks.body.size)
    )


def _has_number(line: TextLine) -> bool:
    number = read_number(line.text)
    return number is not None and number.readings[0].scheme != "A"


def _wraps_into(upper: Passage, lower: Passage, looks: Looks) -> bool:
    """Titles are broken for sense and balance, so that their lines needn't be full."""
    a, b = upper.lines[-1], lower.lines[0]
    em = a.style.size
    if abs(b.style.size - em) > 0.05 * em or not 0 < b.baseline - a.baseline < 2.2 * em:
        return False
    if a.style.bold != b.style.bold or a.style.color != b.style.color or ends_clause(a.text):
        return False
    large = em > 1.25 * looks.body.size
    capitals = a.text.isupper() and b.text.isupper() and a.style == b.style
    if not (large or a.style.bold or capitals) or read_marker(b.text) or _has_number(b):
        return False
    centred = abs(a.x0 + a.x1 - b.x0 - b.x1) < em and abs(a.x0 - b.x0) > 0.3 * em
    aligned = min(abs(a.x0 - b.x0), abs(a.hang - b.x0), abs(a.x1 - b.x1)) < 0.5 * em
    if a.room < b.lead + em and a.x1 - a.x0 > 14 * em and "\t" not in b.text:
        return a.style.italic == b.style.italic and b.x0 < a.x1
    close = b.baseline - a.baseline < (TITLE_PITCH if centred else 1.45) * em
    if not close or not (centred or aligned) or a.text.isupper() != b.text.isupper():
        return False
    return large or (capitals and a.text[-1] == ":") or _OPEN_END.search(a.text) is not None


def part_stuck(flow: Flow) -> Flow:
    """A numbered heading that fills its line looks like the start of the paragraph below."""
    result: Flow = []
    for item in flow:
        if isinstance(item, Passage) and (count := _stuck_lines(item.lines)):
            result += [Passage(item.lines[:count]), Passage(item.lines[count:])]
        else:
            result.append(item)
    return result


def _stuck_lines(lines: list[TextLine]) -> int:
    number = read_number(lines[0].text) if len(lines) > 1 else None
    for count in range(1, min(3, len(lines))) if number else ():
        above, line = lines[count - 1 : count + 1]
        if ends_clause(above.text) or line.text[0].islower():
            continue
        inner = read_number(line.text)
        if number and inner and number.readings[0].encloses(inner.readings[0]):
            return count
        step = INDENT * line.style.size
        starts_paragraph = len(lines) > count + 1 and line.x0 > lines[count + 1].x0 + step
        if starts_paragraph and line.x0 < lines[0].x0 + step:
            return count
    return 0


def part_run_ins(flow: Flow, looks: Looks) -> tuple[Flow, set[int]]:
    """The flow with run-in headings as passages of their own, and the ids of those."""
    leads = {
        id(item): lead
        for item in flow
        if isinstance(item, Passage) and (lead := _lead(item, looks))
    }
    counts = Counter(kind for _, kind in leads.values())
    result: Flow = []
    parted: set[int] = set()
    for item in flow:
        end, kind = leads.get(id(item), (0, None))
        if isinstance(item, Passage) and counts[kind] >= FEWEST_RUN_INS:
            heading, rest = part(item, end)
            parted.add(id(heading))
            result += [heading, rest]
        else:
            result.append(item)
    return result, parted


def _lead(passage: Passage, looks: Looks) -> tuple[int, object] | None:
    """Where the opening words in a heading's style end, and what they share with their like."""
    line = passage.lines[0]
    text = passage.lines[1].style if len(passage.lines) > 1 else line.last_style
    if line.first_style == text or line.first_style.mono or line.spans[0].link:
        return None
    own, plain = looks.of_style(line.first_style), looks.of_style(text)
    if plain.size != looks.body.size or own.size < 0.85 * plain.size or plain.bold:
        return None
    number = read_number(line.text)
    if (number and not number.readings[0].is_dotted) or (not number and read_marker(line.text)):
        return None
    if prominence(own, plain) < (0.5 if number else 1) and not (
        own.face and line.first_style.size != text.size
    ):
        return None
    end = lead_end(line, number.length if number else 0)
    words = line.text[number.length if number else 0 : end].strip()
    if not words or length(words) > LONGEST_RUN_IN or is_never_heading(line.text[: end + 2]):
        return None
    if length(passage.text) < end + LONGEST_RUN_IN or words[0].islower():
        return None
    # A colon makes it a label, as in "Note:" or a list of terms.
    if not number and words[-1] not in ".。":
        return None
    return end, (own, bool(number))


def lead_end(line: TextLine, start: int) -> int:
    """Where the line's opening style ends, if a new sentence starts there; otherwise 0."""
    first, offset = line.spans[0], 0
    if not (first.bold or first.italic):
        stop = _LEAD_END.search(line.text, start)  # spans don't show a change of face or colour
        return stop.end() if stop and line.first_style != line.last_style else 0
    for span in line.spans:
        if span.text.strip() and not (span.bold if first.bold else span.italic):
            stop = _LEAD_END.search(line.text, max(start, offset - 2))
            if stop and stop.start() <= offset:
                return stop.end()
            return offset if start and not span.text.lstrip()[0].islower() else 0
        offset += len(span.text)
    return 0


def part(passage: Passage, end: int) -> tuple[Passage, Passage]:
    """Cut a passage within its first line. The heading loses the stop that set it off."""
    line = passage.lines[0]
    head: list[Span] = []
    left = len(line.text[:end].rstrip().rstrip(".。:："))
    for span in line.spans:
        if left > 0:
            head.append(span._replace(text=span.text[:left]))
        left -= len(span.text)
    style = line.first_style
    x1 = line.x0 + (line.x1 - line.x0) * end / len(line.text)
    first = replace(line, spans=head, text=plain_text(head), x1=x1, style=style, last_style=style)
    rest = passage.lines[1:]
    if tail := drop_start(line.spans, end):
        plain = line.last_style
        rest.insert(
            0, replace(line, spans=tail, text=plain_text(tail), style=plain, first_style=plain)
        )
    return Passage([first]), Passage(rest)
