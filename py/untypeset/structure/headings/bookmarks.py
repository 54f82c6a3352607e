"""Whether a file's bookmarks are an outline of it."""

import re

from untypeset.page import Bookmark, FileInfo
from untypeset.structure.headings.wording import is_caption
from untypeset.structure.numbering import read_number

LONGEST_TITLE = 250  # characters; longer ones are paragraphs that were styled as headings
MOST_JUNK = 0.5  # with more than this share, the rest is there by chance too
MANY_PAGES = 20  # so many sections are not each one page long
PAGES_PER_BOOKMARK = 100  # sparser bookmarks mark the files that were merged

# What scanners, slide exports, merging tools and hidden anchors leave behind.
_JUNK = re.compile(
    r".*\.(?:pdf|docx?|xlsx?|pptx?|jpe?g|png|tiff?|html?|indd|pdg)"
    r"|(?:page|p|slide|sheet|scan|image|img|folie|diapositive|bookmark|untitled|blank page"
    r"|幻灯片|页面|空白页面?|书签|第)?[\W\d_]*页?|(?:OLE_LINK|_Toc|_Ref|_Hlk|_GoBack|bookmark)\w*",
    re.IGNORECASE,
)
_CAPTIONS = re.compile("figures|tables|illustrations|[图表]+|插图|表格", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")
_SLIDE_NUMBER = re.compile(r"^(?:Slide|幻灯片) \d+: ")


def usable_bookmarks(info: FileInfo) -> list[Bookmark]:
    """Those that name a heading on a page, or none if the whole is no outline."""
    tidy = [
        mark._replace(title=_SLIDE_NUMBER.sub("", " ".join(mark.title.split())))
        for mark in info.bookmarks
    ]
    named = _without_captions(_with_pages(tidy))
    good = [m for m in named if len(m.title) <= LONGEST_TITLE and not _JUNK.fullmatch(m.title)]
    if len(good) < max(2, MOST_JUNK * len(named), info.page_count / PAGES_PER_BOOKMARK):
        return []
    pages = {mark.page for mark in good}
    slides = any(_SLIDE_NUMBER.match(mark.title) for mark in info.bookmarks)
    flat = len({mark.level for mark in good}) == 1
    one_per_page = flat and len(good) == len(pages) == info.page_count >= MANY_PAGES and not slides
    on_one_page = len(pages) == 1 and info.page_count > 3
    return [] if one_per_page or on_one_page or _only_count(good) else good


def _only_count(marks: list[Bookmark]) -> bool:
    """Whether the titles differ only in a counter, and it doesn't count chapters."""
    number = read_number(marks[0].title)
    if number and number.readings[0].is_named:
        return False
    return len({_DIGITS.sub("", mark.title) for mark in marks}) == 1 and len(marks) > 3


def _without_captions(marks: list[Bookmark]) -> list[Bookmark]:
    """Figures and tables go, and so does a bookmark that only lists them."""
    return [
        mark
        for mark, following in zip(marks, [*marks[1:], None], strict=False)
        if not is_caption(mark.title)
        and not (following and is_caption(following.title) and _CAPTIONS.fullmatch(mark.title))
    ]


def _with_pages(marks: list[Bookmark]) -> list[Bookmark]:
    """A bookmark that only groups others starts where they do. One that leads nowhere goes."""
    placed: list[Bookmark] = []
    for mark in reversed(marks):
        if mark.page:
            placed.append(mark)
        elif placed and placed[-1].level > mark.level:
            placed.append(mark._replace(page=placed[-1].page, top=placed[-1].top))
    return placed[::-1]
