"""Whether one passage is worded and placed as a heading is."""

from untypeset.scripts import ends_sentence
from untypeset.structure.cues import is_code
from untypeset.structure.headings.candidates import Candidate, white_between
from untypeset.structure.headings.looks import (
    CLEAR,
    DISPLAY,
    SHORTEST_TEXT,
    STRONG,
    Look,
    is_larger,
    prominence,
)
from untypeset.structure.headings.wording import is_standard, length

SHORT = 70  # letters, for a heading that only its number or a faint look marks
LONG = 150  # for one that is no larger than the text
LONGEST_LABEL = 50  # before a colon; a longer line introduces a list
SHORTEST_SENTENCE = 35
LONGEST_LOGO = 3  # Latin letters

# In ems of white.
CLEAR_OF_TEXT = 0.45  # more than there is between the lines of a paragraph
BLANK_LINE = 0.8
UNEVEN = 0.25  # by which the white above and below a line must differ to be seen to
REACH = 6  # passages from a heading to the text under it


def fits(candidate: Candidate, strength: float, body: Look) -> bool:
    """Whether one member of a class that stands out by that much can be a heading."""
    return (
        candidate.possible
        and candidate.line.upright
        and _is_worded(candidate, strength, body)
        and not is_mixed(candidate, body)
        and _heads_text(candidate, body)
        and not _interrupts(candidate)
    )


def is_sibling(candidate: Candidate, edges: set[int], strength: float, body: Look) -> bool:
    """Whether it starts where fitting headings of its class do, and has smaller text under it.
    The sections of a CV or a data sheet hold only short lines, as the labels of a chart do."""
    after = candidate.after
    return (
        candidate.possible
        and round(candidate.line.x0) in edges
        and after is not None
        and is_larger(candidate.look, after.look)
        and _is_worded(candidate, strength, body)
        and not is_mixed(candidate, body)
    )


def _is_worded(candidate: Candidate, strength: float, body: Look) -> bool:
    """The less a line stands out, the more it must read like a title."""
    text, size = candidate.text, candidate.look.size
    if candidate.is_bulleted and not (size > body.size and strength > STRONG):
        return False
    if candidate.stops:
        titled = candidate.numbers or strength > STRONG
        if not (titled and text[-1] == "." and length(text) < SHORT):
            return False
    if candidate.look.guessed and not candidate.numbers and _is_lettering(text):
        return False
    if is_larger(candidate.look, body):
        return True
    if is_code(candidate.line) and not _names_code(candidate, strength, body):
        return False
    if candidate.numbers:
        return True
    name = " " not in text and size >= body.size  # of a command, say
    if text[0].islower() and not name:
        return False
    if text[-1] in ":：":
        return strength >= CLEAR and length(text) <= LONGEST_LABEL
    longest = LONG if strength >= CLEAR else SHORT
    return text[-1] in "?？" or (length(text) <= longest and "\t" not in text)


def _names_code(candidate: Candidate, strength: float, body: Look) -> bool:
    """As against a line of a listing, which is highlighted in parts and no larger than the text."""
    marked = strength >= STRONG or (candidate.look.bold and candidate.look.size > body.size)
    return marked and candidate.line.first_style == candidate.passage.lines[-1].last_style


def _is_lettering(text: str) -> bool:
    """What recognition makes of a chart, a logo or a letterhead."""
    return "\t" in text or text[0].islower() or (text.isascii() and len(text) <= LONGEST_LOGO)


def is_mixed(candidate: Candidate, body: Look) -> bool:
    """A label with its value, or a sentence with much emphasis."""
    look, lines = candidate.look, candidate.passage.lines
    if look.size > body.size:
        return lines[-1].last_style.size <= body.size and not (
            lines[-1].spans[-1].script or look.capitals or lines[-1].last_style.bold
        )
    style = candidate.passage.style
    plain = "".join(
        span.text
        for line in lines
        for span in line.spans
        if not (span.script or span.code or span.math)
        and (span.bold < style.bold or (not style.bold and span.italic < style.italic))
    )
    allowed = candidate.numbers.length if candidate.numbers else 0
    return sum(map(str.isalpha, plain)) > allowed + 1


def _heads_text(candidate: Candidate, body: Look) -> bool:
    """Whether something less prominent follows, at once or after the headings below it."""
    look, other = candidate.look, candidate.after
    if _ends_list(candidate):
        return False
    if other is None:
        return not candidate.last or look.size > DISPLAY * body.size
    if other.text.startswith("By:"):
        return False  # a party to a contract, over the line for its signature
    if other.look == look and other.possible and not other.stops and other.page == candidate.page:
        if candidate.number and other.number and other is not candidate.next:
            return True
        differs = bool(candidate.number) != bool(other.number) or candidate.centred > other.centred
        differs = differs or is_larger(look, body)
        return is_standard(candidate.key) or (differs and leads_to_prose(other))
    if other.prose:
        return prominence(look, other.look) > 0 or other.look.size < look.size
    if candidate.numbers or look.size > DISPLAY * body.size:
        return True
    # The labels of a chart or a form lead only to more labels.
    for _ in range(REACH):
        if other is None:
            return True
        if other.stops or other.prose or other.is_bulleted or other.numbers:
            return True
        if other.look == body and length(other.text) > SHORTEST_TEXT:
            return True
        if other.last:
            break
        other = other.after
    return False


def leads_to_prose(candidate: Candidate) -> bool:
    """At once, or past a subheading."""
    after = candidate.after
    return opens_prose(candidate) or bool(
        after and after.look != candidate.look and opens_prose(after)
    )


def _ends_list(candidate: Candidate) -> bool:
    """Whether it is the last of several numbered lines with nothing between them."""
    previous = candidate.previous
    return (
        previous is not None
        and previous is candidate.before
        and previous.previous is not None
        and previous.previous is previous.before
    )


def _interrupts(candidate: Candidate) -> bool:
    """Whether a sentence runs into it or on from it."""
    after = candidate.after
    return (
        after is not None
        and after.text[0].islower()
        and after.prose
        and not is_code(after.line)
        and not candidate.numbers
        and candidate.look.size <= after.look.size
        and (white_between(candidate, after) or 0.0) < CLEAR_OF_TEXT * after.look.size
    )


def opens_prose(candidate: Candidate) -> bool:
    other = candidate.after
    return other is not None and (
        other.prose
        or (length(other.text) > SHORTEST_SENTENCE and ends_sentence(other.passage.text))
    )


def is_spaced(candidate: Candidate) -> bool:
    """Whether it stands clear of the text above, and no nearer to it than to the text below."""
    above = white_between(candidate.before, candidate)
    below = white_between(candidate, candidate.after)
    em, before = candidate.look.size, candidate.before
    if before and before.possible and before.look.bold > candidate.look.bold and not before.stops:
        return True  # directly under a higher heading
    return above is None or (above > CLEAR_OF_TEXT * em and above > (below or 0.0) - UNEVEN * em)


def is_set_off(candidate: Candidate, body: Look) -> bool:
    """Whether a line in the type of the text stands as a heading does: nearer to what it opens."""
    before, after, text = candidate.before, candidate.after, candidate.text
    if len(candidate.passage.lines) > 1 or candidate.look.size < body.size or candidate.numbers:
        return False
    if length(text) >= SHORT or text[0].islower() or not text[-1].isalnum() or "\t" in text:
        return False
    if not (before and after and after.prose and ends_sentence(before.passage.lines[-1].text)):
        return False
    above, below = white_between(before, candidate), white_between(candidate, after)
    if above is None or below is None or above < BLANK_LINE * body.size or after.text[0].islower():
        return False
    return above > below + (-UNEVEN if candidate.centred else UNEVEN) * body.size
