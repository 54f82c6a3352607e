"""Recognise a printed table of contents: titles that lead to page numbers."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from untypeset.document import Item, List, Paragraph, Span
from untypeset.layout.regions import TextLine
from untypeset.structure.cues import INDENT, SAME_SIZE
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.numbering import read_number

FEWEST_ENTRIES = 3
DEEPEST = 8
IN_ORDER = 0.75  # of the steps from entry to entry; numbering may start again, or be misread
LEADER_DOTS = 3
LONG_LEADER = 8  # dots; fewer may be an ellipsis
WRAP_PITCH = 2.2  # ems
NUMBER_ROOM = 6.0  # ems kept free of wrapped titles, for the page numbers
NUMBER_SHIFT = 1.5  # ems by which numbers that are set flush right start apart
PART_INDENT = 3.0  # ems; a line that is set in further is the table's own title
TITLE_STEP = 1.25  # times the size of the entries
MOST_BETWEEN = 3  # lines without a number inside the table: wrapped titles and part names

# Matched against the reversed line, so that a long leader is read once.
_ENDING = re.compile(
    r"(?P<close>[)）])?\s?"
    r"(?P<label>\d{1,4}(?:[-–]\w{1,3})?(?: ,\d{1,4})*|[ivxl]{1,7}|[IVX]{1,7})\s?[(（]?"
    r"(?P<leader>[\s.·⋅∙•…⋯‥．・_\-–—]+)"
)
_WORD = re.compile(r"[^\W\d_]{2}")


class Entry(NamedTuple):
    lines: list[TextLine]
    title: str
    label: str  # the printed page number; empty for a part name that has none
    dotted: bool  # a long leader of dots leads to it, and it is no equation's number
    level: int = 1


class _Ending(NamedTuple):
    label: str
    dotted: bool


def _ending(line: TextLine) -> _Ending | None:
    """The page number that the line leads to."""
    match = _ENDING.match(line.text[::-1])
    if not match:
        return None
    leader = match["leader"]
    if (leader[0] in "-–" and leader[0] * 2 != leader[:2]) or leader.startswith(".\t"):
        return None  # a minus sign or a decimal point
    dots = len("".join(leader.split())) + 2 * (leader.count("…") + leader.count("⋯"))
    title = line.text[: len(line.text) - match.end()]
    # Without dots, a number in brackets is an equation's and one of several is a table's.
    spaced = "\t" in leader and not match["close"] and title.count("\t") <= 1
    # A title that nearly fills its line leaves room for only a dot or two.
    crowded = dots and " ." in leader[::-1] and line.room < line.style.size
    if dots >= LEADER_DOTS or ((spaced or crowded) and _WORD.search(title)):
        return _Ending(match["label"][::-1], dots >= LONG_LEADER and not match["close"])
    return None


def find_contents(flow: Flow, context: Context) -> tuple[Flow, list[list[Entry]]]:
    """The flow with each printed table of contents as a list, and the tables' entries."""
    result: Flow = []
    tables: list[list[Entry]] = []
    done = 0
    for first, last in _stretches(flow):
        entries = _entries(flow[first : last + 1], context)
        if first > done and _heads_entries(flow[first - 1], entries):
            first -= 1
            entries = _entries(flow[first : last + 1], context)
        labelled = [entry for entry in entries if entry.label]
        pages = [int(entry.label) for entry in labelled if entry.label.isdecimal()]
        in_page_order = len(labelled) >= FEWEST_ENTRIES and _rises(pages)
        # An index or a price list has leaders too, and is a list but names no headings.
        led = bool(labelled) and all(entry.dotted for entry in labelled[:FEWEST_ENTRIES])
        if in_page_order or (led and 2 * len(labelled) > len(entries)):
            entries = _with_levels(entries)
            result += [*flow[done:first], _as_list(entries, context)]
            done = last + 1
            if in_page_order and not (led and _is_alphabetical(labelled)):
                tables.append(entries)
    return result + flow[done:], tables


def _heads_entries(item: object, entries: list[Entry]) -> bool:
    """Whether what stands before the first page number is a part name, or a title's first line."""
    if not isinstance(item, Passage) or len(item.lines) > 1:
        return False
    line, first = item.lines[0], entries[0].lines[0]
    return (
        line.page == first.page
        and line.x0 < first.x0 + PART_INDENT * line.style.size
        and (
            any(
                not entry.label and entry.lines[0].first_style == line.first_style
                for entry in entries
            )
            or (line.first_style == first.first_style and _wraps(line, first))
        )
    )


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
            larger = (
                isinstance(last, Passage)
                and item.style.size > TITLE_STEP * max(line.first_style.size for line in last.lines)
                and not read_number(item.text)
            )
            between += MOST_BETWEEN + 1 if larger else len(item.lines)
    return stretches


def _entries(items: Flow, context: Context) -> list[Entry]:
    lines = [line for item in items if isinstance(item, Passage) for line in item.lines]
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
        entries.append(Entry(pending, title, *(ending or ("", False))))
        pending = []
    return entries


def _wraps(line: TextLine, following: TextLine) -> bool:
    em = line.style.size
    return (
        line.page == following.page
        and line.first_style.bold == following.first_style.bold
        and not _continues_numbering(line, following)
        and 0 < following.baseline - line.baseline < WRAP_PITCH * em
        and following.x0 > line.x0 - em
        and (
            following.x1 - line.x1 < following.lead + NUMBER_ROOM * em
            or following.text[0].islower()
        )
    )


def _continues_numbering(line: TextLine, following: TextLine) -> bool:
    a, b = read_number(line.text), read_number(following.text)
    return bool(a and b and b.readings[0].scheme != "A")


def _rises(values: Sequence[Any]) -> bool:
    return sum(a <= b for a, b in pairwise(values)) >= IN_ORDER * (len(values) - 1)


def _is_alphabetical(entries: list[Entry]) -> bool:
    initials = [entry.title[0].lower() for entry in entries if entry.title[:1].isalpha()]
    numbered = sum(read_number(entry.title) is not None for entry in entries)
    return 2 * numbered < len(initials) > max(FEWEST_ENTRIES, len(entries) / 2) and _rises(initials)


def _with_levels(entries: list[Entry]) -> list[Entry]:
    """An entry lies under the last one that its number extends, or is further out or bolder."""
    starts = _starts(entries)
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


def _starts(entries: list[Entry]) -> list[float]:
    """Columns and facing pages shift, so each entry is measured from where the page numbers end."""
    columns = [[entries[0]]]
    for above, entry in pairwise(entries):
        a, b = above.lines[0], entry.lines[0]
        if b.page != a.page or b.top < a.top:
            columns.append([])
        columns[-1].append(entry)
    edges = [max(entry.lines[-1].x1 for entry in column) for column in columns]
    return [e.lines[0].x0 - x for column, x in zip(columns, edges, strict=True) for e in column]


def _is_under(entry: Entry, other: Entry, shift: float) -> bool:
    style, outer = entry.lines[0].first_style, other.lines[0].first_style
    own, theirs = read_number(entry.title), read_number(other.title)
    if own and theirs:
        a, b = own.readings[0], theirs.readings[0]
        if b.encloses(a):
            return True
        if a.scheme == b.scheme and abs(shift) < NUMBER_SHIFT * style.size:
            return False
    if abs(shift) > INDENT * style.size:
        return shift > 0
    if own and theirs and "A" not in (a.scheme, b.scheme) and a.scheme != "appendix":
        return a.rank > b.rank
    return style.size < (1 - SAME_SIZE) * outer.size or style.bold < outer.bold


def _as_list(entries: list[Entry], context: Context) -> List:
    open_lists = [List([], places=context.places([ln for entry in entries for ln in entry.lines]))]
    for entry in entries:
        del open_lists[entry.level :]
        if entry.level > len(open_lists):
            child = List([])
            open_lists[-1].items[-1].blocks.append(child)
            open_lists.append(child)
        link = next((span.link for ln in entry.lines for span in ln.spans if span.link), "")
        label = f" {entry.label}".rstrip()
        parts = [Span(entry.title, link=link), Span(label)] if link else [Span(entry.title + label)]
        spans = [span for span in parts if span.text]
        paragraph = Paragraph(spans, places=context.places(entry.lines))
        open_lists[-1].items.append(Item("", [paragraph]))
    return open_lists[0]
