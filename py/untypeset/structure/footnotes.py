"""Take the notes from the foot of each column, and tie each to the mark that refers to it."""

import re
from dataclasses import dataclass
from itertools import pairwise

from untypeset.document import Block, Footnote, Paragraph, Span, plain_text
from untypeset.geometry import x_overlap
from untypeset.layout.regions import PageLayout, TextLine
from untypeset.scripts import ends_sentence
from untypeset.structure.flow import Context
from untypeset.structure.joining import drop_start

SMALLER = 0.96  # of the size of the text above
LOWEST_START = 0.25  # of the page's height: notes never start above this

_MARK = r"\d{1,3}|[*∗†‡§¶]{1,3}|[①-⑳]|[a-z]|[ivx]{2,4}"
_RAISED_MARK = re.compile(rf"\s*[\[(（]?({_MARK})[\])）.]?\s*")
_LEVEL_MARK = re.compile(r"\[?(\d{1,3})(?:[\].)]?\s+|[\])]|(?=[^\W\d]))|([*∗†‡§¶]{1,3}|[①-⑳])\s*")


@dataclass(slots=True)
class Note:
    lines: list[TextLine]
    mark: str = ""
    label: str = ""  # empty while nothing is known to refer to it


def take_footnotes(context: Context) -> list[Note]:
    notes: list[Note] = []
    labels: dict[str, int] = {}
    for page in context.pages.values():
        marks = _marks(page)
        for column in page.columns:
            lines = [item for item in column if isinstance(item, TextLine)]
            open_note = notes[-1] if notes and _is_open(notes[-1], page) else None
            foot = _foot(lines, page, marks, open_note, context)
            if not foot:
                continue
            taken = {id(line) for line in foot}
            column[:] = [item for item in column if id(item) not in taken]
            for note in _split(foot, marks):
                if open_note and not note.mark:
                    open_note.lines += note.lines
                    continue
                notes.append(note)
                _tie(note, [m for m in marks.get(note.mark, []) if id(m[0]) not in taken], labels)
    return notes


def place_footnotes(text: list[Block], notes: list[Note], context: Context) -> list[Block]:
    """Each note as a block after the text of its page, with no paragraph or list cut for it."""
    blocks: list[Block] = []
    for note in notes:
        spans, places = context.spans(note.lines), context.places(note.lines)
        if note.label:
            _, length = _opening_mark(note.lines[0])
            spans = drop_start(spans, len(plain_text(note.lines[0].spans)[:length].strip()))
            blocks.append(Footnote(note.label, spans, places=places))
        else:
            blocks.append(Paragraph(spans, places=places))
    merged: list[Block] = []
    index = 0
    for item in text:
        places = item.places
        while places and index < len(notes) and notes[index].lines[0].page < places[0].page:
            merged.append(blocks[index])
            index += 1
        merged.append(item)
    return merged + blocks[index:]


Marks = dict[str, list[tuple[TextLine, int]]]


def _marks(page: PageLayout) -> Marks:
    """The raised marks in the page's text, as (line, index of span)."""
    marks: Marks = {}
    for line in page.lines():
        if len(line.spans) > 1 and any(span.script for span in line.spans):
            line.spans = [part for span in line.spans for part in _single_marks(span)]
        for index, span in enumerate(line.spans):
            if index and span.script == "super" and (match := _RAISED_MARK.fullmatch(span.text)):
                marks.setdefault(match[1].replace("∗", "*"), []).append((line, index))
    return marks


def _single_marks(span: Span) -> list[Span]:
    """One raised span may refer to several notes: "2,3"."""
    if span.script != "super" or not re.fullmatch(r"\d+(?:[, ]+\d+)+", span.text):
        return [span]
    return [span._replace(text=part) for part in re.split(r"([, ]+)", span.text)]


def _opening_mark(line: TextLine) -> tuple[str, int]:
    """The mark that a line starts with, and its length."""
    first = line.spans[0]
    if first.script == "super" and (match := _RAISED_MARK.fullmatch(first.text)):
        return match[1].replace("∗", "*"), len(first.text)
    if match := _LEVEL_MARK.match(line.text):
        return (match[1] or match[2]).replace("∗", "*"), match.end()
    return "", 0


def _opens_note(line: TextLine, marks: Marks) -> bool:
    mark, _ = _opening_mark(line)
    if not mark:
        return False
    return line.spans[0].script == "super" or any(
        other.baseline < line.baseline or other.column != line.column
        for other, _ in marks.get(mark, [])
    )


def _is_open(note: Note, page: PageLayout) -> bool:
    last = note.lines[-1]
    return (
        page.number - last.page <= 1
        and bool(note.mark)
        and (not ends_sentence(last.text) or last.room < last.style.size)
    )


def _foot(
    lines: list[TextLine], page: PageLayout, marks: Marks, open_note: Note | None, context: Context
) -> list[TextLine]:
    """The lines at the end of a column that are notes."""
    if not lines or not lines[-1].upright or not _is_lowest(lines[-1], page):
        return []
    size = lines[-1].style.size
    start = len(lines) - 1
    while start and lines[start - 1].style.size < 1.08 * size and not _is_ruled(start, lines, page):
        start -= 1
    ruled = _is_ruled(start, lines, page)
    small = size < SMALLER * max(context.body.size, lines[start - 1].style.size if ruled else 0)
    first = next((i for i in range(start, len(lines)) if _opens_note(lines[i], marks)), None)
    if ruled and open_note and first != start and open_note.lines[-1].style.size == size and small:
        return lines[start:]
    if first is None or not (small or (ruled and first == start)):
        return []
    if lines[first].top < LOWEST_START * page.height:
        return []
    referred = any(_opening_mark(line)[0] in marks for line in lines[first:])
    return lines[first:] if referred or (ruled and first == start) else []


def _is_lowest(line: TextLine, page: PageLayout) -> bool:
    """Whether nothing larger stands below it."""
    return not any(
        item.top > line.bottom
        and x_overlap(item, line) > 0
        and (not isinstance(item, TextLine) or item.style.size > 1.1 * line.style.size)
        and item.top < 0.9 * page.height
        for column in page.columns
        for item in column[:1] + column[-1:]
    )


def _is_ruled(index: int, lines: list[TextLine], page: PageLayout) -> bool:
    """Whether a separator is drawn just above the line."""
    line = lines[index]
    em = line.style.size
    ceiling = max(line.top - 3 * em, lines[index - 1].bottom + 0.1 * em if index else 0.0)
    return any(
        ceiling < rule.top < line.top + 0.1 * em and abs(rule.x0 - line.x0) < 4 * em
        for rule in page.rules
    )


def _split(lines: list[TextLine], marks: Marks) -> list[Note]:
    notes = [Note([lines[0]], _opening_mark(lines[0])[0] if _opens_note(lines[0], marks) else "")]
    for above, line in pairwise(lines):
        mark, last = _opening_mark(line)[0], notes[-1].mark
        in_turn = mark.isdecimal() and last.isdecimal() and int(mark) == int(last) + 1
        leaps = mark.isdecimal() and last.isdecimal() and line.spans[0].script != "super"
        if in_turn or (_opens_note(line, marks) and not leaps):
            notes.append(Note([line], mark))
        elif line.baseline - above.baseline > 2.6 * line.style.size:
            notes.append(Note([line]))
        else:
            notes[-1].lines.append(line)
    return notes


def _tie(note: Note, references: list[tuple[TextLine, int]], labels: dict[str, int]) -> None:
    references = [(line, index) for line, index in references if not line.spans[index].note]
    if not references:
        return
    # An exponent looks the same, but follows a number or a short unit.
    likely = [(ln, i) for ln, i in references if not _is_power(plain_text(ln.spans[:i]))]
    base = note.mark if note.mark.isalnum() and note.mark.isascii() else "n"
    labels[base] = labels.get(base, 0) + 1
    note.label = base if labels[base] == 1 and base != "n" else f"{base}-{labels[base]}"
    for line, index in likely or references[:1]:
        line.spans[index] = Span(line.spans[index].text, note=note.label)


def _is_power(before: str) -> bool:
    return re.search(r"(?:\b(?:[A-Za-z]|[kcm]m|ft|10))$", before) is not None
