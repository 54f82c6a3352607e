"""In a deck, each slide has one title, known by its place however it is set."""

import re
from itertools import groupby
from operator import attrgetter

from untypeset.structure.flow import Context
from untypeset.structure.headings.candidates import Candidate
from untypeset.structure.headings.looks import ITALIC, Look, prominence

ROWS = 45  # a slide is at most this many ems high; a landscape page of text is 50 or more
WIDE = 1.2  # 4:3 and wider
WIDE_SHARE = 0.8  # of the pages; a report turns fewer for its tables
TITLE_ZONE = 0.25  # of the slide's height
DIVIDER_PASSAGES = 3  # a slide that only opens a section has its title anywhere

_PRESENTER = re.compile("PowerPoint|Keynote|Impress|演示")


def is_deck(body: Look, context: Context) -> bool:
    pages = context.pages.values()
    wide = [page for page in pages if page.width > WIDE * page.height]
    return len(wide) > WIDE_SHARE * len(pages) and (
        wide[0].height < ROWS * body.size or _PRESENTER.search(context.info.producer) is not None
    )


def choose_slide_titles(candidates: list[Candidate], body: Look, context: Context) -> None:
    for page, group in groupby(candidates, key=attrgetter("page")):
        slide = list(group)
        for candidate in slide:
            after = candidate.after
            opens = after is not None and (after.is_bulleted or after.stops or after.prose)
            candidate.chosen &= bool(candidate.source) or (opens and not candidate.is_bulleted)
        if any(candidate.source in ("bookmarks", "tags") for candidate in slide):
            continue
        reach = context.pages[page].height * (TITLE_ZONE if len(slide) > DIVIDER_PASSAGES else 1)
        options = [
            candidate
            for candidate in slide
            if candidate.possible
            and candidate.line.top < reach
            and not candidate.is_bulleted
            and prominence(candidate.look, body) > ITALIC
        ]
        if options:
            title = max(options, key=lambda c: (c.look.size, -c.line.top))
            for candidate in slide:  # what stands above the title is a tab or a kicker
                candidate.chosen &= candidate.line.top > title.line.top
            title.chosen, title.source, title.stated_level = True, "slides", 0
