"""Tell numbered headings from clauses and list items, a sequence at a time."""

from untypeset.structure.headings.candidates import Candidate
from untypeset.structure.headings.fitness import (
    SHORT,
    interrupts,
    is_mixed,
    opens_prose,
)
from untypeset.structure.headings.looks import Look, prominence
from untypeset.structure.headings.sequences import sequence_from
from untypeset.structure.headings.wording import length

SECTION_LENGTH = 3  # passages; the items of a list average fewer


def _choose_by_sequence(members: list[Candidate], body: Look) -> None:
    """Numbers that run in sequence mark headings where most are titles with text under them."""
    first = members[0].number
    assert first
    titles = [member for member in members if _is_numbered_title(member, body)]
    opening = [member for member in titles if _has_content(member)]
    if 2 * sum(member.chosen for member in members) > len(members):
        for member in members:
            member.chosen |= member in titles or (
                member.possible and prominence(member.look, body) >= 1 and _has_content(member)
            )
        return
    if first.is_dotted or first.is_named:
        certain = len(members) > 1 or first.path[-1] == 1
        accepted = certain and (2 * len(opening) >= len(titles)) and 4 * len(titles) >= len(members)
    else:
        styled = prominence(members[0].look, body) >= 0.5
        with_prose = sum(_opens_section(member) for member in titles)
        spread = (members[-1].index - members[0].index) / max(1, len(members) - 1)
        accepted = (
            len(members) > 1
            and len(opening) > 0.6 * len(members)
            and (styled or 2 * with_prose >= len(members) or spread > SECTION_LENGTH + 1)
        )
    for member in titles if accepted else ():
        member.chosen = True


def _is_numbered_title(candidate: Candidate, body: Look) -> bool:
    assert candidate.numbers
    words = candidate.text[candidate.numbers.length :]
    styled = prominence(candidate.look, body) >= 0.5
    return (
        candidate.possible
        and not candidate.stops
        and candidate.look.size > 0.76 * body.size
        and (styled or length(words) <= SHORT or _is_title_case(words))
        and not words[:1].islower()
        and "\t" not in words
        and not is_mixed(candidate, body)
        and (styled or not any(mark in words for mark in ":：。；"))
        and not interrupts(candidate)
    )


def _has_content(candidate: Candidate) -> bool:
    """An item of a list is followed at once by the next."""
    return candidate.after is None or candidate.after is not candidate.next


def _is_title_case(text: str) -> bool:
    initials = [word[0].isupper() for word in text.split() if len(word) > 4]
    return sum(initials) > 0.8 * len(initials)


def _opens_section(candidate: Candidate) -> bool:
    """Whether a subsection follows, or prose that isn't set under it as a list item's is."""
    own, other = candidate.number, candidate.after
    if not own or not other:
        return False
    if other.number and (own.encloses(other.number) or other.number.path == (1,)):
        return own.encloses(other.number) or own.scheme[0] in "一IA"
    margin = other.passage.lines[-1].x0
    hangs = 0.5 * other.look.size < margin - candidate.line.x0 < 4 * other.look.size
    return opens_prose(candidate) and not hangs


def choose_numbered(candidates: list[Candidate], body: Look) -> None:
    for candidate in candidates:
        if candidate.number and not candidate.previous:
            _choose_by_sequence(sequence_from(candidate), body)
    for candidate in candidates:
        # A numbered title is a heading if the number directly below extends its own.
        own, inner = candidate.number, candidate.after and candidate.after.number
        if own and inner and own.encloses(inner) and _is_numbered_title(candidate, body):
            candidate.chosen = True
