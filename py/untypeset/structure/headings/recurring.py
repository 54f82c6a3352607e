"""Rule out what looks like a heading but recurs: running heads and labels."""

from collections import Counter

from untypeset.structure.flow import Context
from untypeset.structure.headings.candidates import Candidate
from untypeset.structure.headings.looks import Look, is_larger
from untypeset.structure.headings.slides import is_deck
from untypeset.structure.headings.wording import is_admonition, without_continued

FEWEST_LABELS = 3
ECHO_SIZE = 0.7  # of a title's size: its words again, so small, are the page's header
MARGIN = 0.06  # of the page's height; the text doesn't reach so far out


def rule_out_recurring(candidates: list[Candidate], body: Look, context: Context) -> None:
    short = [candidate for candidate in candidates if candidate.possible]
    labels = Counter(_label(c) for c in short if c.text[-1] in ":：" or is_admonition(c.key))
    largest = {(c.page, c.key): c.look.size for c in sorted(short, key=lambda c: c.look.size)}
    running = set() if is_deck(body, context) else _running(candidates)
    for candidate in short:
        kept = is_larger(candidate.look, body) and not is_admonition(candidate.key)
        label = labels[_label(candidate)] >= FEWEST_LABELS and not (kept or candidate.numbers)
        echo = candidate.look.size < ECHO_SIZE * largest[candidate.page, candidate.key]
        if not candidate.source and (
            label or echo or candidate.index in running or _is_in_margin(candidate, body, context)
        ):
            candidate.possible, candidate.numbers = False, None


def _label(candidate: Candidate) -> str:
    """A manual's notes and warnings count as one label."""
    return "note" if is_admonition(candidate.key) else candidate.key


def _running(candidates: list[Candidate]) -> set[int]:
    """The indices of headings said again, as "(continued)" or at the top of the next page."""
    found = set()
    latest: dict[object, int] = {}
    page, at_top = 0, True
    for candidate in candidates:
        at_top = at_top or candidate.page != page
        page = candidate.page
        if candidate.possible:
            key = (candidate.key, candidate.numbers and candidate.numbers.readings)
            continued = without_continued(candidate.text) != candidate.text
            if (continued and page > candidates[0].page) or (
                at_top and latest.get(key) == page - 1
            ):
                found.add(candidate.index)
            if at_top or candidate.numbers:
                latest[key] = page
        at_top = at_top and candidate.possible and not candidate.stops
    return found


def _is_in_margin(candidate: Candidate, body: Look, context: Context) -> bool:
    """Whether it is furniture that had no other page to repeat on."""
    line, page = candidate.line, context.pages[candidate.page]
    if page.recognised or (candidate.numbers and candidate.numbers.readings[0].is_dotted):
        return False  # scans are often cropped to the text
    marked = is_larger(candidate.look, body) or candidate.look.bold
    if line.top < MARGIN * page.height:
        return not marked or ("\t" in line.text and not candidate.numbers)
    return line.top > (1 - MARGIN) * page.height
