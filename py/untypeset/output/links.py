"""Where links lead: headings' anchors, and which addresses are safe to keep."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple
from unicodedata import category

from untypeset.captions import read_label
from untypeset.document import Block, Heading, List, PageInfo, Quote, walk
from untypeset.geometry import Box
from untypeset.output.escape import one_line

EXTERNAL = re.compile("https?://|mailto:", re.IGNORECASE)
INTERNAL = re.compile(r"#page=(\d{1,9})(?:&y=(-?\d+(?:\.\d+)?))?(?:&x=(\d{1,9}))?")
DOUBTFUL = re.compile("[^-_ 0-9a-z]+")  # in a slug; the rest always stays
AIM = 16  # points: producers aim at a heading's baseline, or up to a line above it
WORDIEST = 3  # times a title's length: in longer wording, the title is there by chance


class Start(NamedTuple):
    top: float
    title: str  # its letters, if the block is a heading
    block: Block


class Targets:
    """Finds the heading that a place in the PDF stands for, in one Markdown file or several."""

    def __init__(self, files: dict[str, list[Block]], pages: list[PageInfo]) -> None:
        self._turned = {page.number: page for page in pages if page.turn}
        self._files = files

    @cached_property
    def _anchors(self) -> dict[int, tuple[str, str]]:
        """The file and anchor of each heading, by its id."""
        found = {}
        for name, blocks in self._files.items():
            headings = [block for block in walk(blocks) if isinstance(block, Heading)]
            for heading, anchor in zip(headings, anchors(map(title_of, headings)), strict=True):
                found[id(heading)] = name, anchor
        return found

    @cached_property
    def _starts(self) -> dict[int, list[Start]]:
        """By page, on those that have a heading for a link to lead to."""
        blocks = [block for blocks in self._files.values() for block in walk(blocks)]
        found: dict[int, list[Start]] = {
            page: [] for block in blocks if isinstance(block, Heading) for page, _ in block.places
        }
        for block in blocks:
            if not isinstance(block, (List, Quote)):
                title = _letters(title_of(block)) if isinstance(block, Heading) else ""
                for page, box in block.places:
                    if page in found:
                        found[page].append(Start(self._top(page, box), title, block))
        return found

    def _top(self, number: int, box: Box) -> float:
        """How far down the page a box is, with the page's text upright."""
        page = self._turned.get(number)
        return box.turned(page.turn, page.width, page.height).top if page else box.top

    def anchor(self, heading: Block) -> str:
        return self._anchors[id(heading)][1]

    def address(self, heading: Block, from_file: str) -> str:
        name, anchor = self._anchors[id(heading)]
        return f"{'' if name == from_file else name}#{anchor}" if anchor else ""

    def resolve(self, link: str, text: str, from_file: str) -> str:
        """The address to write for a link, or nothing if it should be plain text."""
        if EXTERNAL.match(link):
            return link
        match = INTERNAL.match(link)
        starts = self._starts.get(int(match[1])) if match else None
        if not match or not starts:
            return ""
        # Many producers aim at the top of the page, so the wording is the better evidence.
        wording = _letters(text)
        named = [start for start in starts if start.title and _names(wording, start.title)]
        y = float(match[2] or 0)
        if match[3]:
            y = self._top(int(match[1]), Box(float(match[3]), y, float(match[3]), y))
        top, _, block = min(named or starts, key=lambda start: abs(start.top - y))
        if not isinstance(block, Heading):
            return ""
        # A place has no x, so a heading at its height may only be in the next column.
        aimed = abs(top - y) <= AIM and not read_label(text.strip())
        if named or (aimed and _words(text) & _words(title_of(block))):
            return self.address(block, from_file)
        return ""


def title_of(heading: Heading) -> str:
    return one_line("".join([span.text for span in heading.spans if not span.note]))


def slug(title: str) -> str:
    """The anchor that GitHub gives a heading."""
    return DOUBTFUL.sub(_in_slug, title.lower()).replace(" ", "-")


def _in_slug(match: re.Match[str]) -> str:
    if match[0].isalpha():
        return match[0]
    return "".join([c for c in match[0] if category(c)[0] in "LM" or c.isdecimal()])


def anchors(titles: Iterable[str]) -> list[str]:
    """Slugs for the headings of one file, with repeats numbered as GitHub numbers them."""
    repeats: dict[str, int] = {}
    for title in titles:
        anchor = base = slug(title)
        while anchor in repeats:
            repeats[base] += 1
            anchor = f"{base}-{repeats[base]}"
        repeats[anchor] = 0
    return list(repeats)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))


def _words(text: str) -> set[str]:
    """Words, and numbers such as 3.2."""
    return set(re.findall(r"[^\W\d]+|\d+(?:\.\d+)*", text.casefold()))


def _names(wording: str, title: str) -> bool:
    """A reference may add to a title: "Chapter 3, “Timed ingredients”, on page 21"."""
    return title in wording and len(wording) <= len(title) * WORDIEST
