"""Decide which candidates are headings, a class of like ones at a time."""

from collections import defaultdict

from untypeset.structure.flow import Context
from untypeset.structure.headings.candidates import Candidate
from untypeset.structure.headings.fitness import (
    SHORT,
    fits,
    is_set_off,
    is_spaced,
    leads_to_prose,
    opens_prose,
)
from untypeset.structure.headings.looks import Look, is_larger, prominence
from untypeset.structure.headings.numbered import choose_numbered
from untypeset.structure.headings.slides import choose_slide_titles, is_deck
from untypeset.structure.headings.wording import is_standard, length

FEWEST_SET_OFF = 3  # fewer are so by chance


def choose(candidates: list[Candidate], body: Look, context: Context) -> None:
    classes: defaultdict[Look, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        classes[candidate.look].append(candidate)
    for look, members in classes.items():
        _choose_by_look(members, prominence(look, body), body)
    choose_numbered(candidates, body)
    _choose_stated(candidates, body)
    if is_deck(body, context):
        choose_slide_titles(candidates, body, context)


def _choose_by_look(members: list[Candidate], strength: float, body: Look) -> None:
    if strength < 0.4:
        _choose_by_place([m for m in members if m.possible and not m.stops], body)
        return
    fitting = [member for member in members if fits(member, strength, body)]
    # A look that mostly sets sentences, labels or list items is emphasis.
    counted = [member for member in members if member.possible or member.prose]
    share = len(fitting) / max(1, len(counted))
    opening = [member for member in fitting if is_spaced(member) and opens_prose(member)]
    if strength >= 1:
        accepted = [m for m in fitting if share > 0.3 or (is_spaced(m) and leads_to_prose(m))]
    elif share > 0.4 and len(opening) > max(strength <= 0.5, 0.4 * len(fitting)):
        accepted = [member for member in fitting if is_spaced(member)]
    else:
        accepted = []
    for member in accepted:
        member.chosen = True
    for member in fitting:
        dotted = member.number and member.number.is_dotted and strength >= 1
        member.chosen |= bool(dotted) or is_standard(member.key)


def _choose_by_place(members: list[Candidate], body: Look) -> None:
    """In the type of the text, as on a typewriter, only the white round a line can mark it."""
    set_off = [member for member in members if is_set_off(member, body)]
    for member in set_off:
        member.chosen |= member.centred or len(set_off) >= FEWEST_SET_OFF
    for member in members:
        if is_standard(member.key) and not member.numbers and member.look.size > 0.76 * body.size:
            member.chosen |= not member.text[0].islower() and opens_prose(member)


def _choose_stated(candidates: list[Candidate], body: Look) -> None:
    """Authors give heading styles to whole paragraphs and captions too."""
    for candidate in candidates:
        if candidate.source == "tags":
            sentence = candidate.stops and length(candidate.text) > SHORT
            sentence = sentence and not is_larger(candidate.look, body)
            plain = prominence(candidate.look, body) < 0.5 and (candidate.stops or candidate.prose)
            if not candidate.possible or sentence or plain:
                candidate.source = ""
        candidate.chosen |= bool(candidate.source)
