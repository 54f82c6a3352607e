"""Whether a file's bookmarks are an outline of it."""

import re
from collections import Counter

from untypeset.page import Bookmark, FileInfo
from untypeset.structure.headings.wording import is_caption

LONGEST_TITLE = 250  # characters; longer ones are paragraphs that were styled as headings
MOST_JUNK = 0.5  # with more than this share, the rest is there by chance too
PAGES_PER_BOOKMARK = 100  # sparser bookmarks mark the files that were merged

# What scanners, slide exports, merging tools and hidden anchors leave behind.
_JUNK = re.compile(
    r".*\.(?:pdf|docx?|xlsx?|pptx?|jpe?g|png|tiff?|html?|indd|pdg)"
    r"|(?:page|p|slide|sheet|scan|image|img|folie|diapositive|bookmark|untitled|blank page"
    r"|幻灯片|页面|空白页面?|书签|第)?[\W\d_]*页?|(?:OLE_LINK|_Toc|_Ref|_Hlk|_GoBack|bookmark)\w*",
    re.IGNORECASE,
)
_SLIDE_NUMBER = re.compile(r"^(?:Slide|幻灯片) \d+: ")


def usable_bookmarks(info: FileInfo) -> list[Bookmark]:
    """Those that name a heading on a page, or none if the whole is no outline."""
    tidy = [
        mark._replace(title=_SLIDE_NUMBER.sub("", " ".join(mark.title.split())))
        for mark in info.bookmarks
    ]
    named = [mark for mark in _with_pages(tidy) if not is_caption(mark.title)]
    good = [m for m in named if len(m.title) <= LONGEST_TITLE and not _JUNK.fullmatch(m.title)]
    if len(good) < max(2, MOST_JUNK * len(named), info.page_count / PAGES_PER_BOOKMARK):
        return []
    one_title = len(Counter(mark.title for mark in good)) == 1
    one_page = len({mark.page for mark in good}) == 1 and info.page_count > 3
    return [] if one_title or one_page else good


def _with_pages(marks: list[Bookmark]) -> list[Bookmark]:
    """A bookmark that only groups others starts where they do. One that leads nowhere goes."""
    placed: list[Bookmark] = []
    for mark in reversed(marks):
        if mark.page:
            placed.append(mark)
        elif placed and placed[-1].level > mark.level:
            placed.append(mark._replace(page=placed[-1].page, top=placed[-1].top))
    return placed[::-1]
