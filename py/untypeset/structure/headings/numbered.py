"""Tell numbered headings from clauses and list items, a sequence at a time."""

from untypeset.structure.headings.candidates import Candidate
from untypeset.structure.headings.fitness import (
    SHORT,
    is_mixed,
    opens_prose,
)
from untypeset.structure.headings.looks import CLEAR, ITALIC, TINY, Look, prominence
from untypeset.structure.headings.sequences import sequence_from
from untypeset.structure.headings.wording import length

SECTION_LENGTH = 4  # passages, with its heading; the items of a list average fewer
TITLED_SHARE = 0.25  # in a standard, titled sections alternate with numbered clauses
FILLED_SHARE = 0.6  # of the sections in a sequence have something under their titles
CAPITALISED_SHARE = 0.8  # of the longer words, in a title that is written as one
HANG = (0.5, 4.0)  # ems by which a list item's text is set in from its number


def choose_numbered(candidates: list[Candidate], body: Look) -> None:
    for candidate in candidates:
        if candidate.number and not candidate.previous:
            _choose_by_sequence(sequence_from(candidate), body)
    for candidate in candidates:
        # A numbered title is a heading if the number directly below extends its own.
        own, inner = candidate.number, candidate.after and candidate.after.number
        if own and inner and own.encloses(inner) and _is_numbered_title(candidate, body):
            candidate.chosen = True


def _choose_by_sequence(members: list[Candidate], body: Look) -> None:
    titles = [member for member in members if _is_numbered_title(member, body)]
    if 2 * sum(member.chosen for member in members) > len(members):
        # The rest are headings too, though the author forgot their style or wrote a sentence.
        titles += [
            member
            for member in members
            if member.possible and prominence(member.look, body) >= CLEAR and _has_content(member)
        ]
    elif not _numbers_sections(members, titles, body):
        return
    for member in titles:
        member.chosen = True


def _numbers_sections(members: list[Candidate], titles: list[Candidate], body: Look) -> bool:
    """Whether a sequence that no look marks is one of sections, and not a list."""
    first = members[0].number
    assert first
    filled = sum(map(_has_content, titles))
    if first.is_dotted or first.is_named:
        runs = len(members) > 1 or first.path[-1] == 1
        return runs and 2 * filled >= len(titles) >= TITLED_SHARE * len(members)
    if len(members) < 2 or filled <= FILLED_SHARE * len(members):
        return False
    return (
        prominence(members[0].look, body) >= ITALIC
        or 2 * sum(map(_opens_section, titles)) >= len(members)
        or members[-1].index - members[0].index > SECTION_LENGTH * (len(members) - 1)
    )


def _is_numbered_title(candidate: Candidate, body: Look) -> bool:
    assert candidate.numbers
    words = candidate.text[candidate.numbers.length :]
    styled = prominence(candidate.look, body) >= ITALIC
    return (
        candidate.possible
        and not candidate.stops
        and candidate.look.size > TINY * body.size
        and (styled or length(words) <= SHORT or _is_title_case(words))
        and not words[:1].islower()
        and "\t" not in words
        and not is_mixed(candidate, body)
        and (styled or not any(mark in words for mark in ":：。；"))
    )


def _has_content(candidate: Candidate) -> bool:
    """An item of a list is followed at once by the next."""
    return candidate.after is None or candidate.after is not candidate.next


def _is_title_case(text: str) -> bool:
    initials = [word[0].isupper() for word in text.split() if len(word) > 4]
    return sum(initials) > CAPITALISED_SHARE * len(initials)


def _opens_section(candidate: Candidate) -> bool:
    """Whether a subsection follows, or prose that isn't set under it as a list item's is."""
    own, other = candidate.number, candidate.after
    if not own or not other:
        return False
    if other.number and (own.encloses(other.number) or other.number.path == (1,)):
        return own.encloses(other.number) or own.scheme in ("一、", "一()", "I.", "A.")
    margin = other.passage.lines[-1].x0
    hangs = HANG[0] * other.look.size < margin - candidate.line.x0 < HANG[1] * other.look.size
    return opens_prose(candidate) and not hangs
