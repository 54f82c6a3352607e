"""Decide which candidates are headings, a class of like ones at a time."""

from collections import defaultdict

from untypeset.scripts import ends_sentence
from untypeset.structure.cues import is_code
from untypeset.structure.flow import Context
from untypeset.structure.headings.candidates import Candidate, is_centred, white_between
from untypeset.structure.headings.looks import Look, is_larger, prominence
from untypeset.structure.headings.sequences import sequence_from
from untypeset.structure.headings.slides import choose_slide_titles, is_deck
from untypeset.structure.headings.wording import is_standard, length

# In letters.
SHORT = 70  # for a heading that only its number or a faint look marks
LONG = 150  # for one that is no larger than the text

REACH = 6  # passages from a heading to the text under it
SECTION_LENGTH = 3  # passages; the items of a list average fewer


def choose(candidates: list[Candidate], body: Look, context: Context) -> None:
    classes: defaultdict[Look, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        classes[candidate.look].append(candidate)
    for look, members in classes.items():
        _choose_by_look(members, prominence(look, body), body, context)
    for candidate in candidates:
        if candidate.number and not candidate.previous:
            _choose_by_sequence(sequence_from(candidate), body)
    _choose_stated(candidates, body)
    _choose_parents(candidates, body)
    if is_deck(body, context):
        choose_slide_titles(candidates, body, context)


def _choose_by_look(
    members: list[Candidate], strength: float, body: Look, context: Context
) -> None:
    if strength < 0.4:
        for member in members:
            if member.possible and _is_set_off(member, body, context):
                member.chosen = True
        return
    fitting = [member for member in members if _fits(member, strength, body)]
    # A look that mostly sets sentences, labels or list items is emphasis.
    counted = [member for member in members if member.possible or member.prose]
    share = len(fitting) / max(1, len(counted))
    opening = [member for member in fitting if _is_spaced(member) and _opens_prose(member)]
    if strength >= 1:
        accepted = fitting if share > 0.3 else opening
    elif share > 0.4 and len(opening) > max(strength <= 0.5, 0.4 * len(fitting)):
        accepted = [member for member in fitting if _is_spaced(member)]
    else:
        accepted = []
    for member in accepted:
        member.chosen = True
    for member in fitting:
        dotted = member.number and member.number.is_dotted and strength >= 1
        member.chosen |= bool(dotted) or is_standard(member.key)


def _fits(candidate: Candidate, strength: float, body: Look) -> bool:
    """Whether this one member of a class is worded and placed as a heading."""
    text = candidate.text
    larger = is_larger(candidate.look, body)
    if not candidate.possible or not candidate.line.upright or _is_mixed(candidate, body):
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
    if candidate.look.size < 0.86 * body.size and not (
        candidate.numbers or _opens_prose(candidate)
    ):
        return is_standard(candidate.key)
    if not larger and any(line.hard_break for line in candidate.passage.lines[1:-1]):
        return False
    wordy = length(text) > (LONG if strength >= 1 else SHORT) or "\t" in text
    if wordy and not (larger or candidate.numbers or text[-1] in "?？"):
        return False
    if text[-1] in ":：" and not larger and (strength < 1 or length(text) > SHORT * 0.7):
        return bool(candidate.numbers)
    return _heads_text(candidate, body) and not _interrupts(candidate)


def _is_mixed(candidate: Candidate, body: Look) -> bool:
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
        differs = bool(candidate.number) != bool(other.number) or is_larger(look, body)
        return is_standard(candidate.key) or (differs and _opens_prose(other))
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
        and (white_between(candidate, after) or 0.0) < 0.4 * after.look.size
    )


def _opens_prose(candidate: Candidate) -> bool:
    other = candidate.after
    return other is not None and (
        other.prose or (length(other.text) > SHORT / 2 and ends_sentence(other.passage.text))
    )


def _is_spaced(candidate: Candidate) -> bool:
    """Whether it stands clear of the text above, and no nearer to it than to the text below."""
    above = white_between(candidate.before, candidate)
    below = white_between(candidate, candidate.after)
    em = candidate.look.size
    return above is None or (above > 0.45 * em and above > (below or 0.0) - 0.2 * em)


def _is_set_off(candidate: Candidate, body: Look, context: Context) -> bool:
    """Whether a line in the type of the text is a heading by its place alone."""
    if (
        candidate.stops
        or len(candidate.passage.lines) > 1
        or candidate.look.size < 0.76 * body.size
    ):
        return False
    if is_standard(candidate.key) and not candidate.numbers:
        return not candidate.text[0].islower() and _opens_prose(candidate)
    above = white_between(candidate.before, candidate)
    return (
        candidate.look.size >= body.size
        and length(candidate.text) < SHORT
        and (above or 0.0) > body.size
        and candidate.text[-1].isalpha()
        and candidate.before is not None
        and ends_sentence(candidate.before.passage.lines[-1].text)
        and candidate.after is not None
        and candidate.after.prose
        and _is_spaced(candidate)
        and is_centred(candidate, context.pages[candidate.page].width)
    )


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
        and not _is_mixed(candidate, body)
        and (styled or not any(mark in words for mark in ":：。；"))
        and not _interrupts(candidate)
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
    return _opens_prose(candidate) and not hangs


def _choose_parents(candidates: list[Candidate], body: Look) -> None:
    """A numbered title is a heading if the number directly below extends its own."""
    for candidate in candidates:
        own, inner = candidate.number, candidate.after and candidate.after.number
        if own and inner and own.encloses(inner) and _is_numbered_title(candidate, body):
            candidate.chosen = True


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
