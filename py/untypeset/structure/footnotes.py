"""Take the notes from the foot of each column, and tie each to the mark that refers to it."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from untypeset.document import Block, Footnote, Paragraph
from untypeset.geometry import x_overlap
from untypeset.layout.regions import PageLayout, TextLine
from untypeset.scripts import ends_sentence
from untypeset.structure.flow import Context
from untypeset.structure.joining import drop_start
from untypeset.structure.references import (
    RAISED_MARK,
    SYMBOL,
    Reference,
    References,
    find_references,
    plain_mark,
    refer,
)

SMALLER = 0.96  # of the size of the text above
SAME_SIZE = 0.3  # points; other small print under a rule is only a little smaller
HIGHEST_START = 0.25  # of the page's height: notes with no separator never start above this
MOST_LINES = 150  # more than any column has
NOTE_GAP = 2.6  # ems of pitch; text this far below a note is not part of it
LARGER = 1.08  # of the size of the notes: such a line is text
FOOTER = 0.9  # of the page's height: what stands lower may be a footer that was kept
RULE_ABOVE = 3.0  # ems from a separator down to the first note,
RULE_ASIDE = 4.0  # and from its start across to the note's
CLEARANCE = 0.1  # ems; a rule nearer to the line above underlines it
REFERRED_SHARE = 0.5  # of notes without a separator have a mark in the text

_LEVEL_OPENING = re.compile(
    rf"\[?(\d{{1,3}})(?:[\].)]?\s+|[\])]|(?=[^\W\d]))|({SYMBOL}|[⁰¹²³⁴-⁹]+)\s*"
)


@dataclass(slots=True)
class Note:
    lines: list[TextLine]
    mark: str = ""
    label: str = ""  # empty while nothing is known to refer to it


def take_footnotes(context: Context) -> list[Note]:
    notes: list[Note] = []
    uses: Counter[str] = Counter()
    for page in context.pages.values():
        references: References | None = None
        for column in page.columns:
            open_note = notes[-1] if notes and page.number - notes[-1].lines[-1].page < 2 else None
            lines = [item for item in column if isinstance(item, TextLine)]
            foot, ruled = _small_print(lines, page, context.body.size)
            if not (foot and ((ruled and open_note) or any(_opening_mark(x)[0] for x in foot))):
                continue
            if references is None:
                references = find_references(page)
            found = _read_notes(foot, ruled, references, open_note, page)
            taken = {id(line) for note in found for line in note.lines}
            column[:] = [item for item in column if id(item) not in taken]
            for note in found:
                if open_note and note is found[0] and not note.mark:
                    open_note.lines += note.lines
                    continue
                notes.append(note)
                candidates = [r for r in references.get(note.mark, []) if id(r.line) not in taken]
                _tie(note, candidates, uses)
    return notes


def place_footnotes(text: list[Block], notes: list[Note], context: Context) -> list[Block]:
    """Each note as a block after the text of its page, with no paragraph or list cut for it."""
    waiting = [_as_block(note, context) for note in reversed(notes)]
    merged: list[Block] = []
    for block in text:
        while waiting and block.places and waiting[-1].places[0].page < block.places[0].page:
            merged.append(waiting.pop())
        merged.append(block)
    return merged + waiting[::-1]


def _as_block(note: Note, context: Context) -> Block:
    spans, places = context.spans(note.lines), context.places(note.lines)
    if not note.label:
        return Paragraph(spans, places=places)
    first = note.lines[0]
    printed = first.text[: _opening_mark(first)[1]]
    return Footnote(note.label, drop_start(spans, len(printed.strip())), places=places)


def _small_print(
    lines: list[TextLine], page: PageLayout, body_size: float
) -> tuple[list[TextLine], bool]:
    """The lines at the foot of a column that are set apart, and whether a rule sets them apart."""
    if not lines or not lines[-1].upright:
        return [], False
    lines = lines[-MOST_LINES:]
    size = lines[-1].style.size
    small = size < SMALLER * body_size
    if not (small or page.rules or any(line.style.size > size for line in lines)):
        return [], False
    start = len(lines) - 1
    while (
        start and lines[start - 1].style.size < LARGER * size and not _is_ruled(start, lines, page)
    ):
        start -= 1
    ruled = _is_ruled(start, lines, page)
    # On a page that is mostly notes, theirs is the commonest size.
    small = small or (
        start > 2 and size < SMALLER * min(x.style.size for x in lines[start - 3 : start])
    )
    if not (small or (ruled and start)) or not _is_lowest(lines[-1], page):
        return [], False
    return lines[start:], ruled


def _is_lowest(line: TextLine, page: PageLayout) -> bool:
    """Whether nothing larger stands below it."""
    return not any(
        line.bottom < item.top < FOOTER * page.height
        and x_overlap(item, line) > 0
        and (not isinstance(item, TextLine) or item.style.size > LARGER * line.style.size)
        for column in page.columns
        for item in column[:1] + column[-1:]
    )


def _is_ruled(index: int, lines: list[TextLine], page: PageLayout) -> bool:
    """Whether a separator is drawn just above the line."""
    line = lines[index]
    em = line.style.size
    ceiling = max(
        line.top - RULE_ABOVE * em, lines[index - 1].bottom + CLEARANCE * em if index else 0.0
    )
    return any(
        ceiling < rule.top < line.top + CLEARANCE * em and abs(rule.x0 - line.x0) < RULE_ASIDE * em
        for rule in page.rules
    )


def _read_notes(
    foot: list[TextLine],
    ruled: bool,
    references: References,
    open_note: Note | None,
    page: PageLayout,
) -> list[Note]:
    """The notes in the small print. The first has no mark if it continues the open one."""
    own = {id(line) for line in foot}
    likelihoods = {
        mark: max((r.likelihood for r in found if id(r.line) not in own), default=-1)
        for mark, found in references.items()
    }
    referred = {mark for mark, likelihood in likelihoods.items() if likelihood >= 0}
    first = next((i for i, line in enumerate(foot) if _opens_note(line, referred)), len(foot))
    if first and ruled and open_note and _continues(open_note, foot[0], first < len(foot)):
        return _split(foot, referred)
    if first == len(foot) or (foot[first].top < HIGHEST_START * page.height and not ruled):
        return []
    notes = _split(foot[first:], referred)
    # A list of references can end a page that cites a few of them.
    support = sum(note.mark in referred for note in notes) / sum(bool(n.mark) for n in notes)
    return notes if support >= REFERRED_SHARE or (ruled and first == 0) else []


def _continues(note: Note, line: TextLine, more_notes: bool) -> bool:
    """Whether unmarked text under a separator is the rest of the previous column's last note."""
    last = note.lines[-1]
    unfinished = not ends_sentence(last.text) or last.room < line.lead + last.style.size
    alike = abs(last.style.size - line.style.size) < SAME_SIZE
    return bool(note.mark) and alike and (unfinished or more_notes)


def _opening_mark(line: TextLine) -> tuple[str, int]:
    """The mark that a line starts with, and its length."""
    first = line.spans[0]
    if first.script == "super" and (match := RAISED_MARK.fullmatch(first.text.strip())):
        return plain_mark(match[1]), len(first.text)
    if match := _LEVEL_OPENING.match(line.text):
        return plain_mark(match[1] or match[2]), match.end()
    return "", 0


def _opens_note(line: TextLine, referred: set[str]) -> bool:
    mark, _ = _opening_mark(line)
    # A numbered heading under a rule looks much like a note.
    return bool(mark) and (
        line.spans[0].script == "super" or (mark in referred and not line.style.bold)
    )


def _split(lines: list[TextLine], referred: set[str]) -> list[Note]:
    first = lines[0]
    notes = [Note([first], _opening_mark(first)[0] if _opens_note(first, referred) else "")]
    for above, line in pairwise(lines):
        mark, last = _opening_mark(line)[0], notes[-1].mark
        if mark.isdecimal() and last.isdecimal() and line.spans[0].script != "super":
            opens = int(mark) == int(last) + 1  # or a wrapped line starts with a number
        else:
            opens = _opens_note(line, referred)
        if opens or line.baseline - above.baseline > NOTE_GAP * line.style.size:
            notes.append(Note([line], mark if opens else ""))
        else:
            notes[-1].lines.append(line)
    return notes


def _tie(note: Note, candidates: list[Reference], uses: Counter[str]) -> None:
    """Label the note and its marks. Numbers may start again on each page, and labels may not."""
    best = max((reference.likelihood for reference in candidates), default=0)
    chosen = [reference for reference in candidates if reference.likelihood == best]
    base = note.mark if note.mark.isalnum() and note.mark.isascii() else "note"
    label = f"{base}-{uses[base] + 1}" if uses[base] or base == "note" else base
    for reference in chosen if best == 2 else chosen[:1]:
        if refer(reference, label):
            note.label = label
    uses[base] += bool(note.label)
