"""Whether one passage is worded and placed as a heading is."""

from untypeset.scripts import ends_sentence
from untypeset.structure.cues import is_code
from untypeset.structure.headings.candidates import Candidate, white_between
from untypeset.structure.headings.looks import Look, is_larger, prominence
from untypeset.structure.headings.wording import is_standard, length

SHORT = 70  # letters, for a heading that only its number or a faint look marks
LONG = 150  # for one that is no larger than the text
REACH = 6  # passages from a heading to the text under it


def fits(candidate: Candidate, strength: float, body: Look) -> bool:
    """Whether this one member of a class is worded and placed as a heading."""
    text = candidate.text
    larger = is_larger(candidate.look, body)
    if not candidate.possible or not candidate.line.upright or is_mixed(candidate, body):
        return False
    if candidate.is_bulleted and not (candidate.look.size > body.size and strength > 1.5):
        return False
    if candidate.stops and not (
        text[-1] == "." and length(text) < SHORT and (candidate.numbers or strength > 1.5)
    ):
        return False
    name = " " not in text and candidate.look.size >= body.size  # of a command, say
    if text[0].islower() and not (larger or name or candidate.numbers):
        return False
    if not larger and is_code(candidate.line) and strength < 1.5:
        return False
    if candidate.look.size < 0.86 * body.size and not (candidate.numbers or opens_prose(candidate)):
        return is_standard(candidate.key)
    if not larger and any(line.hard_break for line in candidate.passage.lines[1:-1]):
        return False
    wordy = length(text) > (LONG if strength >= 1 else SHORT) or "\t" in text
    if wordy and not (larger or candidate.numbers or text[-1] in "?？"):
        return False
    if text[-1] in ":：" and not larger and (strength < 1 or length(text) > SHORT * 0.7):
        return bool(candidate.numbers)
    return _heads_text(candidate, body) and not interrupts(candidate)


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
        return not candidate.last or look.size > 1.3 * body.size
    if other.look == look and other.possible and not other.stops and other.page == candidate.page:
        if candidate.number and other.number and other is not candidate.next:
            return True
        differs = bool(candidate.number) != bool(other.number) or candidate.centred > other.centred
        differs = differs or is_larger(look, body)
        return is_standard(candidate.key) or (differs and leads_to_prose(other))
    if other.prose:
        return prominence(look, other.look) > 0 or other.look.size < look.size
    if candidate.numbers or look.size > 1.3 * body.size:
        return True
    # The labels of a chart or a form lead only to more labels.
    for _ in range(REACH):
        if other is None:
            return True
        if other.stops or other.prose or other.is_bulleted or other.numbers:
            return True
        if other.look == body and length(other.text) > SHORT / 4:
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


def interrupts(candidate: Candidate) -> bool:
    """Whether a sentence runs into it or on from it."""
    after = candidate.after
    return (
        after is not None
        and after.text[0].islower()
        and after.prose
        and not is_code(after.line)
        and not candidate.numbers
        and candidate.look.size <= after.look.size
        and (white_between(candidate, after) or 0.0) < 0.4 * after.look.size
    )


def opens_prose(candidate: Candidate) -> bool:
    other = candidate.after
    return other is not None and (
        other.prose or (length(other.text) > SHORT / 2 and ends_sentence(other.passage.text))
    )


def is_spaced(candidate: Candidate) -> bool:
    """Whether it stands clear of the text above, and no nearer to it than to the text below."""
    above = white_between(candidate.before, candidate)
    below = white_between(candidate, candidate.after)
    em, before = candidate.look.size, candidate.before
    if before and before.possible and before.look.bold > candidate.look.bold and not before.stops:
        return True  # directly under a higher heading
    return above is None or (above > 0.45 * em and above > (below or 0.0) - 0.2 * em)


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
    if above is None or below is None or above < 0.8 * body.size or after.text[0].islower():
        return False
    return above > below + (-0.2 if candidate.centred else 0.3) * body.size
