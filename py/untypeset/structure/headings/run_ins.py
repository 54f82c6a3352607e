"""Headings that share a line with the text under them."""

import re
from collections import Counter
from dataclasses import replace

from untypeset.document import Span, plain_text
from untypeset.layout.regions import TextLine
from untypeset.structure.flow import Flow, Passage
from untypeset.structure.headings.looks import (
    CLEAR,
    ITALIC,
    SMALLER,
    Look,
    Looks,
    prominence,
    text_style,
)
from untypeset.structure.headings.wording import is_never_heading, length
from untypeset.structure.joining import drop_start
from untypeset.structure.markers import read_marker
from untypeset.structure.numbering import read_number

LONGEST = 70  # letters; a longer lead-in is a sentence in bold
FEWEST = 3  # fewer of one look are emphasis

_LEAD_END = re.compile(r"\.\s+(?=[A-Z(“\"\d])|[。：]|:\s|\t")


def part_numbered(flow: Flow, looks: Looks) -> tuple[Flow, set[int]]:
    """The flow with each "3.1.2 Title." as a passage of its own, and the ids of those."""
    result: Flow = []
    parted: set[int] = set()
    for item in flow:
        if isinstance(item, Passage) and _changes_style(item):
            number = read_number(item.lines[0].text)
            if number and number.readings[0].is_dotted:
                end = _lead(item, number.length, ITALIC, looks)
                if end:
                    heading, item = part(item, end)
                    parted.add(id(heading))
                    result.append(heading)
        result.append(item)
    return result, parted


def part_unnumbered(flow: Flow, looks: Looks) -> Flow:
    """Lead-ins are the subheadings of a document that has no others. Elsewhere they stay bold."""
    levels = Counter(p.level for p in flow if isinstance(p, Passage) and p.level and not p.is_title)
    if not levels or levels.total() - levels[min(levels)] > 1:
        return flow
    leads: dict[int, tuple[int, Look]] = {}
    for index, item in enumerate(flow):
        if isinstance(item, Passage) and not item.level and _changes_style(item):
            line = item.lines[0]
            end = 0 if read_marker(line.text) else _lead(item, 0, CLEAR, looks)
            # A colon makes it a label, as in "Note:" or a list of terms.
            if line.text[:end].rstrip().endswith("."):
                leads[index] = end, looks.of_style(line.first_style)
    counts = Counter(look for _, look in leads.values())
    result: Flow = []
    level = 0
    for index, item in enumerate(flow):
        if isinstance(item, Passage):
            level = item.level if item.level and not item.is_title else level
            if level and index in leads and counts[leads[index][1]] >= FEWEST:
                heading, item = part(item, leads[index][0])
                heading.level = level + 1
                result.append(heading)
        result.append(item)
    return result


def _changes_style(passage: Passage) -> bool:
    line = passage.lines[0]
    return line.first_style != text_style(passage) and not line.first_style.mono


def _lead(passage: Passage, start: int, least: float, looks: Looks) -> int:
    """Where the opening words end, if they stand out by that much and text follows; or else 0."""
    line, text = passage.lines[0], text_style(passage)
    own, plain = looks.of_style(line.first_style), looks.of_style(text)
    if plain.size != looks.body.size or own.size < SMALLER * plain.size or line.spans[0].link:
        return 0
    own_type = own.face and line.first_style.size != text.size
    end = lead_end(line, start) if own_type or prominence(own, plain) >= least else 0
    words = line.text[start:end].strip()
    if not 0 < length(words) <= LONGEST or words[0].islower():
        return 0
    has_text = length(passage.text) > end + LONGEST
    return end if has_text and not is_never_heading(line.text[start : end + 2]) else 0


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
