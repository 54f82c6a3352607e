"""Decide which candidates are headings, a class of like ones at a time."""

from collections import defaultdict

from untypeset.structure.flow import Context
from untypeset.structure.headings.candidates import Candidate
from untypeset.structure.headings.fitness import (
    SHORT,
    fits,
    is_set_off,
    is_sibling,
    is_spaced,
    leads_to_prose,
    opens_prose,
)
from untypeset.structure.headings.looks import (
    CLEAR,
    FAINT,
    ITALIC,
    STRONG,
    TINY,
    Look,
    is_larger,
    prominence,
)
from untypeset.structure.headings.numbered import choose_numbered
from untypeset.structure.headings.slides import choose_slide_titles, is_deck
from untypeset.structure.headings.wording import is_standard, length

HEADING_SHARE = 0.4  # a look with fewer headings among its passages is emphasis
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
    if strength < FAINT:
        _choose_by_place([m for m in members if m.possible and not m.stops], body)
        return
    fitting = [member for member in members if fits(member, strength, body)]
    if strength > STRONG:
        edges, known = {round(member.line.x0) for member in fitting}, set(fitting)
        fitting += [m for m in members if m not in known and is_sibling(m, edges, strength, body)]
    is_emphasis = len(fitting) <= HEADING_SHARE * sum(
        (m.possible or m.prose) and not m.is_bulleted for m in members
    )
    if strength >= CLEAR:
        accepted = [m for m in fitting if not is_emphasis or (is_spaced(m) and leads_to_prose(m))]
    else:
        opening = sum(is_spaced(member) and opens_prose(member) for member in fitting)
        # Italics or a face mark a single line for many reasons.
        steady = opening > max(strength <= ITALIC, HEADING_SHARE * len(fitting))
        accepted = [m for m in fitting if steady and not is_emphasis and is_spaced(m)]
    for member in [*accepted, *(member for member in fitting if is_standard(member.key))]:
        member.chosen = True


def _choose_by_place(members: list[Candidate], body: Look) -> None:
    """In the type of the text, as on a typewriter, only the white round a line can mark it."""
    set_off = [member for member in members if is_set_off(member, body)]
    for member in set_off:
        member.chosen |= member.centred or len(set_off) >= FEWEST_SET_OFF
    for member in members:
        if is_standard(member.key) and not member.numbers and member.look.size > TINY * body.size:
            member.chosen |= not member.text[0].islower() and opens_prose(member)


def _choose_stated(candidates: list[Candidate], body: Look) -> None:
    """Authors give heading styles to whole paragraphs and captions too."""
    for candidate in candidates:
        if candidate.source == "tags":
            sentence = candidate.stops and length(candidate.text) > SHORT
            sentence = sentence and not is_larger(candidate.look, body)
            plain = prominence(candidate.look, body) < ITALIC and (
                candidate.stops or candidate.prose
            )
            if not candidate.possible or sentence or plain:
                candidate.source = ""
        candidate.chosen |= bool(candidate.source)
