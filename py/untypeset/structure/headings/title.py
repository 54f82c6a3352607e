"""Find the document's title, and clear the authors, dates and mastheads round it."""

from collections import Counter

from untypeset.structure.flow import Context
from untypeset.structure.headings.candidates import Candidate, is_centred
from untypeset.structure.headings.looks import Look, prominence
from untypeset.structure.headings.wording import is_standard, length, letters

TITLE_PAGES = 2  # a picture or a blank may come first
PROSE_ABOVE = 14  # lines; with more above it, a heading is inside the text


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
    prose = 0
    for candidate in first_page:
        prose += len(candidate.passage.lines) * (candidate.prose and candidate.look == body)
        if prose > PROSE_ABOVE and candidate.look.size < 1.5 * body.size:
            continue
        if candidate.possible and candidate.line.upright and prominence(candidate.look, body) >= 1:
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
    if title.number and title.number.scheme != "A":
        return None
    rivals = [
        c
        for c in candidates
        if c.chosen and c.key != title.key and c.look.size >= title.look.size
        and (c.page > title.page or (c.index > title.index and c.look == title.look))
    ]  # fmt: skip
    if not rivals or _is_cover(first_page, context):
        return title
    width = context.pages[title.page].width
    alone = is_centred(title, width) and not any(is_centred(c, width) for c in rivals[:3])
    return (
        title
        if alone or (all(c.look != title.look for c in rivals) and title is options[0])
        else None
    )


def _clear_subtitle(title: Candidate, candidates: list[Candidate]) -> None:
    """As a heading, it would hold the whole document."""
    second = title.after
    if second and second.chosen and not (second.source or second.next or is_standard(second.key)):
        others = [c.look.size for c in candidates if c.chosen and c not in (title, second)]
        second.chosen = len(others) < 3 or second.look.size <= max(others)


def _is_cover(first_page: list[Candidate], context: Context) -> bool:
    lines = sum(len(candidate.passage.lines) for candidate in first_page)
    prose = sum(len(c.passage.lines) for c in first_page if c.prose)
    return len(context.pages) > 2 and lines < 25 and prose < 5


def _clear_front(
    title: Candidate, first_page: list[Candidate], candidates: list[Candidate], context: Context
) -> None:
    """Above the first prose, a heading must show by its like further on that it is one."""
    cover = _is_cover(first_page, context)
    start = next((c.index for c in first_page if c.prose and c.index > title.index), None)
    end = first_page[-1].index + 1 if cover or start is None else start
    width = context.pages[title.page].width
    later = Counter(
        (c.look, is_centred(c, width)) for c in candidates if c.chosen and c.index >= end
    )
    front = [c for c in first_page if c.index < end and c.chosen]
    for candidate in front:
        numbered = candidate.number and (candidate.next or candidate.number.scheme != "A")
        if candidate.source == "bookmarks" or is_standard(candidate.key):
            continue
        if not cover and (numbered or candidate.source):
            continue
        centred = is_centred(candidate, width)
        byline = any(span.script for span in candidate.line.spans) or "," in candidate.text
        opens = not centred and (candidate.index == end - 1 or len(context.pages) == 1)
        candidate.chosen = (
            not cover
            and candidate.index > title.index
            and not byline
            and (later[candidate.look, centred] > 0 or opens)
        )
    for candidate in candidates:
        if candidate.key == title.key and 0 < candidate.page - title.page <= 4:
            candidate.chosen = bool(candidate.source)  # again, on the inner title page
