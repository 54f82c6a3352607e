"""Find the document's title, and clear the authors, dates and mastheads round it."""

from itertools import takewhile

from untypeset.structure.flow import Context
from untypeset.structure.headings.candidates import Candidate
from untypeset.structure.headings.looks import CLEAR, Look, is_larger, prominence
from untypeset.structure.headings.wording import is_standard, length, letters

TITLE_PAGES = 2  # a picture or a blank may come first
INNER_TITLE_PAGES = 4  # the title comes again within so many pages of the cover
COVER_LINES = 25  # a cover has fewer lines,
COVER_PROSE = 5  # and fewer of them in sentences
COVER_CELLS = 75  # counting those of its tables
TITLE_SIZE = 1.5  # times the text's; such a line is a title wherever it stands on the first page
TITLE_LENGTH = 20  # letters
# What makes up for a smaller size, as shares of the largest.
LENGTH_BONUS = 0.3
STATED_BONUS = 0.4  # the file's properties give it as the title, or an inner page repeats it
PROSE_ABOVE = 3  # lines; with more above it, a heading is inside the text


def settle_front(candidates: list[Candidate], body: Look, context: Context) -> Candidate | None:
    """The title, if there is one."""
    if not candidates or candidates[0].page > TITLE_PAGES or 1 not in context.pages:
        return None
    first_page = [c for c in candidates if c.page == candidates[0].page]
    title = _find_title(first_page, _inner_titles(candidates, body), body, context)
    cover = _is_cover(first_page, context)
    if not title or not _stands_alone(title, candidates, cover):
        return None
    _clear_front(title, first_page, candidates, cover, len(context.pages) == 1)
    _clear_subtitle(title, candidates)
    for candidate in candidates:
        if candidate.key == title.key and 0 < candidate.page - title.page <= INNER_TITLE_PAGES:
            candidate.chosen = bool(candidate.source)
    title.chosen = True
    return title


def _inner_titles(candidates: list[Candidate], body: Look) -> set[str]:
    """The keys of what stands out on the pages after the first."""
    first = candidates[0].page
    near = takewhile(lambda candidate: candidate.page <= first + INNER_TITLE_PAGES, candidates)
    return {c.key for c in near if c.page > first and is_larger(c.look, body)}


def _find_title(
    first_page: list[Candidate], inner: set[str], body: Look, context: Context
) -> Candidate | None:
    options: list[Candidate] = []
    prose = sentences = 0
    for candidate in first_page:
        sentences += candidate.stops
        prose += len(candidate.passage.lines) * (candidate.prose and candidate.look == body)
        if not (candidate.possible and candidate.line.upright):
            continue
        opens = prose <= PROSE_ABOVE and not candidate.stops
        marked = is_larger(candidate.look, body) or (
            not sentences and (candidate.chosen or candidate.centred)
        )
        if candidate.look.size > TITLE_SIZE * body.size or (
            opens and marked and prominence(candidate.look, body) >= CLEAR
        ):
            options.append(candidate)
    if not options:
        return None
    stated = letters(context.info.title)
    largest = max(option.look.size for option in options) or 1.0

    def merit(option: Candidate) -> float:
        # A masthead or a logo may be larger than the title, but is a word or two.
        fullness = min(length(option.text) / TITLE_LENGTH, 1.0)
        named = letters(option.text) == stated or option.key in inner
        return option.look.size / largest + LENGTH_BONUS * fullness + STATED_BONUS * named

    title = max(options, key=merit)
    numbered = title.previous or title.next or (title.number and not _is_initial(title))
    return None if numbered or is_standard(title.key) else title


def _stands_alone(title: Candidate, candidates: list[Candidate], cover: bool) -> bool:
    """Whether it is the document's title, and not just the first of its chapters."""
    rivals = [
        other
        for other in candidates
        if other.chosen and other.key != title.key and other.index > title.index + 1
        if other.look == title.look
        or (other.page > title.page and other.look.size >= title.look.size)
    ]
    if not rivals or (title.centred and not any(rival.centred for rival in rivals[:3])):
        return True
    if twins := [rival for rival in rivals if rival.look == title.look]:
        # A cover may borrow the look of the chapters, but not their place or their numbers.
        lower = title.line.top > twins[0].line.top + title.look.size
        return cover and twins[0].page > title.page and (lower or any(t.next for t in twins))
    return cover or title is candidates[0]


def _clear_subtitle(title: Candidate, candidates: list[Candidate]) -> None:
    """As a heading, it would hold the whole document."""
    second = title.after
    if second and second.chosen and not (second.source or second.next or is_standard(second.key)):
        others = [c.look.size for c in candidates if c.chosen and c not in (title, second)]
        second.chosen = len(others) < 3 or second.look.size <= max(others)


def _is_cover(first_page: list[Candidate], context: Context) -> bool:
    lines = sum(len(candidate.passage.lines) for candidate in first_page)
    prose = sum(len(c.passage.lines) for c in first_page if c.prose or c.stops)
    listed = any(candidate.is_bulleted for candidate in first_page)
    full = lines >= COVER_LINES or len(context.pages[first_page[0].page].all_lines()) > COVER_CELLS
    return len(context.pages) > 2 and prose < COVER_PROSE and not (full or listed)


def _clear_front(
    title: Candidate,
    first_page: list[Candidate],
    candidates: list[Candidate],
    cover: bool,
    one_page: bool,
) -> None:
    """Above the first prose, a heading must show by its like further on that it is one."""
    prose = next((c for c in first_page if c.prose and c.index > title.index), None)
    front = [
        c for c in first_page if not prose or c.index < prose.index or c.line.top < prose.line.top
    ]
    cleared = {c.index for c in front}
    later = {(c.look, c.centred) for c in candidates if c.chosen and c.index not in cleared}
    for candidate in front:
        if not candidate.chosen:
            continue
        numbered = candidate.next or (not cover and candidate.number and not _is_initial(candidate))
        stated = candidate.source == "bookmarks" or (candidate.source and not cover)
        if numbered or stated or is_standard(candidate.key):
            continue
        byline = any(span.script for span in candidate.line.spans) or "," in candidate.text
        byline = byline or _is_initial(candidate)
        after = candidate.after
        opens = after is None or after.prose or after.stops or after.is_bulleted
        if cover:
            keep = after is not None and opens and (candidate.look, candidate.centred) in later
        else:
            flush = not candidate.centred and (opens or one_page)
            keep = flush or (candidate.look, candidate.centred) in later
        candidate.chosen = keep and candidate.index > title.index and not byline


def _is_initial(candidate: Candidate) -> bool:
    """Whether what reads as its number may be an author's initial, or the word "A"."""
    number = candidate.number
    return number is not None and number.scheme in ("A", "A.") and not candidate.previous
