"""Where links lead: headings' anchors, and which addresses are safe to keep."""

import re
from collections import defaultdict
from collections.abc import Iterable
from unicodedata import category

from untypeset.document import Block, Heading, List, Quote, plain_text, walk
from untypeset.output.escape import one_line

EXTERNAL = re.compile("https?://|mailto:", re.IGNORECASE)
INTERNAL = re.compile(r"#page=(\d{1,9})(?:&y=(-?\d+(?:\.\d+)?))?")


class Targets:
    """Finds the heading that a place in the PDF stands for, in one Markdown file or several."""

    def __init__(self, files: dict[str, list[Block]]) -> None:
        self._anchors: dict[int, tuple[str, str]] = {}
        self._starts: dict[int, list[tuple[float, Block]]] = defaultdict(list)
        for name, blocks in files.items():
            headings = [block for block in walk(blocks) if isinstance(block, Heading)]
            for heading, anchor in zip(headings, anchors(map(title_of, headings)), strict=True):
                self._anchors[id(heading)] = name, anchor
            for block in walk(blocks):
                if not isinstance(block, List | Quote):
                    for page, box in block.places:
                        self._starts[page].append((box.top, block))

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
        named = [
            (top, block)
            for top, block in starts
            if isinstance(block, Heading) and _names(wording, _letters(title_of(block)))
        ]
        y = float(match[2] or 0)
        _, nearest = min(named or starts, key=lambda start: abs(start[0] - y))
        return self.address(nearest, from_file) if isinstance(nearest, Heading) else ""


def title_of(heading: Heading) -> str:
    return one_line(plain_text(span for span in heading.spans if not span.note))


def slug(title: str) -> str:
    """The anchor that GitHub gives a heading."""
    kept = [c for c in title.lower() if c in " -_" or category(c)[0] in "LM" or c.isdecimal()]
    return "".join(kept).replace(" ", "-")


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


def _names(wording: str, title: str) -> bool:
    return bool(title) and wording.endswith(title)
