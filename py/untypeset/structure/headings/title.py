"""Find the document's title, and clear the authors, dates and mastheads round it."""

from untypeset.structure.flow import Context
from untypeset.structure.headings.candidates import Candidate
from untypeset.structure.headings.looks import Look, is_larger, prominence
from untypeset.structure.headings.wording import is_standard, length, letters

TITLE_PAGES = 2  # a picture or a blank may come first
INNER_TITLE_PAGES = 4  # the title comes again within so many pages of the cover
COVER_LINES = 25  # a cover has fewer lines,
COVER_PROSE = 5  # and fewer of them in prose
PROSE_ABOVE = 3  # lines; with more above it, a heading is inside the text


def settle_front(candidates: list[Candidate], body: Look, context: Context) -> Candidate | None:
    """The title, if there is one."""
    if not candidates or candidates[0].page > TITLE_PAGES or 1 not in context.pages:
        return None
    first_page = [c for c in candidates if c.page == candidates[0].page]
    title = _find_title(first_page, candidates, body, context)
    if title:
        _clear_front(title, first_page, candidates, context)
        _clear_subtitle(title, candidates)
        title.chosen = True
    return title


def _find_title(
    first_page: list[Candidate], candidates: list[Candidate], body: Look, context: Context
) -> Candidate | None:
    options: list[Candidate] = []
    prose = sentences = 0
    for candidate in first_page:
        sentences += candidate.stops
        prose += len(candidate.passage.lines) * (candidate.prose and candidate.look == body)
        if prose > PROSE_ABOVE and candidate.look.size < 1.5 * body.size:
            continue
        leads = is_larger(candidate.look, body) or not sentences
        marked = leads and prominence(candidate.look, body) >= 1
        marked = marked and (not candidate.stops or candidate.look.size > 1.5 * body.size)
        if marked and candidate.possible and candidate.line.upright:
            options.append(candidate)
    if not options:
        return None
    stated = letters(context.info.title)
    largest = max(option.look.size for option in options)

    def merit(option: Candidate) -> float:
        # A masthead or a logo may be larger than the title, but is a word or two.
        named = len(stated) > 8 and letters(option.text) == stated
        return option.look.size / largest + 0.4 * named + 0.3 * min(length(option.text), 20) / 20

    title = max(options, key=merit)
    if is_standard(title.key) or title.previous or title.next:
        return None
    if title.number and not _is_initial(title):
        return None
    rivals = [
        c
        for c in candidates
        if c.chosen and c.key != title.key and c.look.size >= title.look.size
        and (c.page > title.page or (c.index > title.index + 1 and c.look == title.look))
    ]  # fmt: skip
    if not rivals or (title.centred and not any(rival.centred for rival in rivals[:3])):
        return title
    cover = _is_cover(first_page, context)
    if twin := next((rival for rival in rivals if rival.look == title.look), None):
        apart = twin.page > title.page and title.line.top > twin.line.top + title.look.size
        return title if cover and apart else None
    return title if cover or title is options[0] else None


def _clear_subtitle(title: Candidate, candidates: list[Candidate]) -> None:
    """As a heading, it would hold the whole document."""
    second = title.after
    if second and second.chosen and not (second.source or second.next or is_standard(second.key)):
        others = [c.look.size for c in candidates if c.chosen and c not in (title, second)]
        second.chosen = len(others) < 3 or second.look.size <= max(others)


def _is_cover(first_page: list[Candidate], context: Context) -> bool:
    lines = sum(len(candidate.passage.lines) for candidate in first_page)
    prose = sum(len(c.passage.lines) for c in first_page if c.prose)
    listed = any(candidate.is_bulleted for candidate in first_page)
    return len(context.pages) > 2 and lines < COVER_LINES and prose < COVER_PROSE and not listed


def _clear_front(
    title: Candidate, first_page: list[Candidate], candidates: list[Candidate], context: Context
) -> None:
    """Above the first prose, a heading must show by its like further on that it is one."""
    cover = _is_cover(first_page, context)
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
            flush = not candidate.centred and (opens or len(context.pages) == 1)
            keep = flush or (candidate.look, candidate.centred) in later
        candidate.chosen = keep and candidate.index > title.index and not byline
    for candidate in candidates:
        if candidate.key == title.key and 0 < candidate.page - title.page <= INNER_TITLE_PAGES:
            candidate.chosen = bool(candidate.source)


def _is_initial(candidate: Candidate) -> bool:
    """Whether what reads as its number may be an author's initial, or the word "A"."""
    return candidate.number is not None and candidate.number.scheme in ("A", "A.")
