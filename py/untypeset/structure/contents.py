"""Recognise a printed table of contents: titles that lead to page numbers."""

import re
from itertools import pairwise
from typing import NamedTuple

from untypeset.document import Item, List, Paragraph, Span
from untypeset.layout.regions import TextLine
from untypeset.structure.cues import INDENT
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.joining import merge_spans
from untypeset.structure.numbering import read_number

FEWEST_ENTRIES = 3
DEEPEST = 8
MOST_BETWEEN = 3  # lines without a number inside the table: wrapped titles and part names

# Matched against the reversed line, so that a long leader is read once.
_ENDING = re.compile(
    r"[)）]?\s?(?P<label>\d{1,4}(?:[-–]\w{1,2})?|[ivxlc]{1,7}|[IVXLC]{1,7})\s?[(（]?"
    r"(?P<leader>[\s.·…⋯‥．・_\-–—]+)"
)


class Entry(NamedTuple):
    lines: list[TextLine]
    title: str
    label: str  # the printed page number; empty for a part name that has none
    level: int = 1


def _ending(line: TextLine) -> tuple[str, int] | None:
    """The page number that the line leads to, and where its title ends."""
    match = _ENDING.match(line.text[::-1])
    if not match:
        return None
    leader = match["leader"]
    dots = len("".join(leader.split())) + 2 * (leader.count("…") + leader.count("⋯"))
    end = len(line.text) - match.end()
    if dots < 3 and ("\t" not in leader or line.text.count("\t", 0, end) > 1):
        return None
    title = line.text[:end]
    return (match["label"][::-1], end) if dots >= 3 or any(map(str.isalpha, title)) else None


def find_contents(flow: Flow, context: Context) -> tuple[Flow, list[list[Entry]]]:
    """The flow with each printed table of contents as a list, and the tables' entries."""
    result: Flow = []
    tables: list[list[Entry]] = []
    done = 0
    for first, last in _stretches(flow):
        lines = [
            ln for item in flow[first : last + 1] if isinstance(item, Passage) for ln in item.lines
        ]
        entries = _entries(lines, context)
        if _is_contents(entries):
            entries = _with_levels(entries)
            result += [*flow[done:first], _as_list(entries, context)]
            tables.append(entries)
            done = last + 1
    return result + flow[done:], tables


def _stretches(flow: Flow) -> list[tuple[int, int]]:
    """The first and last index of each run of passages that mostly end in page numbers."""
    stretches: list[tuple[int, int]] = []
    between = MOST_BETWEEN + 1
    for index, item in enumerate(flow):
        if not isinstance(item, Passage):
            between = MOST_BETWEEN + 1
        elif _ending(item.lines[-1]) and (
            len(item.lines) <= 4
            or 3 * sum(bool(_ending(ln)) for ln in item.lines) > len(item.lines)
        ):
            first = stretches.pop()[0] if between <= MOST_BETWEEN else index
            stretches.append((first, index))
            between = 0
        elif between <= MOST_BETWEEN:
            # A larger line is the title of the next table, such as a list of figures.
            last = flow[stretches[-1][1]]
            larger = isinstance(last, Passage) and item.style.size > 1.25 * last.style.size
            between += MOST_BETWEEN + 1 if larger else len(item.lines)
    return stretches


def _entries(lines: list[TextLine], context: Context) -> list[Entry]:
    entries = []
    pending: list[TextLine] = []
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        pending.append(line)
        ending = _ending(line)
        if not ending and following and _wraps(line, following):
            continue
        title = "".join(span.text for span in context.spans(pending))
        if ending and (match := _ENDING.match(title[::-1])):
            title = title[: len(title) - match.end()]
        entries.append(Entry(pending, title, ending[0] if ending else ""))
        pending = []
    return entries


def _wraps(line: TextLine, following: TextLine) -> bool:
    em = line.style.size
    return (
        line.column == following.column
        and line.style.bold == following.style.bold
        and following.baseline - line.baseline < 2.2 * em
        and following.indent > line.indent - em
        and (following.x1 - line.x1 < following.lead + 6 * em or following.text[0].islower())
    )


def _is_contents(entries: list[Entry]) -> bool:
    numbers = [int(entry.label) for entry in entries if entry.label.isdecimal()]
    rising = sum(a <= b for a, b in pairwise(numbers))
    labelled = sum(bool(entry.label) for entry in entries)
    return labelled >= FEWEST_ENTRIES and rising >= 0.8 * (len(numbers) - 1)


def _with_levels(entries: list[Entry]) -> list[Entry]:
    """An entry lies under the last one that its number extends, or is further out or bolder."""
    margins: dict[int, float] = {}
    for entry in entries:
        line = entry.lines[0]
        margins[line.column] = max(margins.get(line.column, 0.0), entry.lines[-1].x1)
    # Columns and facing pages shift, so indents are measured from where the page numbers end.
    starts = [entry.lines[0].x0 - margins[entry.lines[0].column] for entry in entries]
    levelled: list[Entry] = []
    parents: list[int] = []
    for index, entry in enumerate(entries):
        while parents and not _is_under(
            entry, entries[parents[-1]], starts[index] - starts[parents[-1]]
        ):
            parents.pop()
        del parents[DEEPEST - 1 :]
        parents.append(index)
        levelled.append(entry._replace(level=len(parents)))
    return levelled


def _is_under(entry: Entry, other: Entry, shift: float) -> bool:
    style, outer = entry.lines[0].style, other.lines[0].style
    own, theirs = read_number(entry.title), read_number(other.title)
    if own and theirs:
        a, b = own.readings[0], theirs.readings[0]
        if b.encloses(a):
            return True
        if a.scheme == b.scheme and abs(shift) < 1.5 * style.size:
            return False  # numbers may be set flush right
    if abs(shift) > INDENT * style.size:
        return shift > 0
    if own and theirs and "A" not in (a.scheme, b.scheme) and a.scheme != "appendix":
        return a.rank > b.rank
    return style.size < 0.93 * outer.size or style.bold < outer.bold


def _as_list(entries: list[Entry], context: Context) -> List:
    open_lists = [List([], places=context.places([ln for entry in entries for ln in entry.lines]))]
    for entry in entries:
        del open_lists[entry.level :]
        if entry.level > len(open_lists):
            child = List([])
            open_lists[-1].items[-1].blocks.append(child)
            open_lists.append(child)
        link = next((span.link for ln in entry.lines for span in ln.spans if span.link), "")
        spans = merge_spans([Span(entry.title, link=link), Span(f" {entry.label}".rstrip())])
        paragraph = Paragraph(spans, places=context.places(entry.lines))
        open_lists[-1].items.append(Item("", [paragraph]))
    return open_lists[0]
