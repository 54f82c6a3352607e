"""The outermost rows of a page, which may be furniture."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from untypeset.layout.regions import PageLayout, TextLine
from untypeset.structure.furniture.folios import Folio, folios

MARGIN = 0.2  # of the page's height; wide book margins put the header this far in
MOST_ROWS = 4

_VARYING = re.compile(r"[\d\W_]+")


@dataclass(slots=True)
class Row:
    """Lines at one height near the top or bottom of a page."""

    page: PageLayout
    lines: list[TextLine]
    edge: str  # "header" or "footer"
    depth: float  # from that edge
    white: float  # between it and whatever is next towards the middle, in ems
    size: float
    folios: list[Folio]
    repeats: bool = False  # a page nearby has the same words or the next number here


def wording(line: TextLine) -> str:
    """What stays the same from page to page."""
    return _VARYING.sub("", line.text).lower()


def outer_rows(page: PageLayout, edge: str) -> Iterator[Row]:
    """From the edge inwards."""
    height = page.height
    items = [
        (item.top, item.bottom, item)
        if edge == "header"
        else (height - item.bottom, height - item.top, item)
        for column in page.columns
        for item in column
        if not isinstance(item, TextLine) or item.upright
    ]
    items.sort(key=lambda entry: entry[0])
    # A small picture in the margin is a logo, and the rows may stand round it.
    items = [e for e in items if isinstance(e[2], TextLine) or e[1] > MARGIN * height]
    index = 0
    for _ in range(MOST_ROWS):
        lines: list[TextLine] = []
        middle = depth = 0.0
        while index < len(items):
            near, far, item = items[index]
            if not isinstance(item, TextLine) or (lines and near > middle):
                break
            middle, depth = middle if lines else (near + far) / 2, max(depth, far)
            lines.append(item)
            index += 1
        if not lines or depth > MARGIN * height:
            return
        size = max(line.style.size for line in lines) or 1.0
        white = items[index][0] - depth if index < len(items) else height
        numbers = [folio for line in lines for folio in folios(line)]
        yield Row(page, lines, edge, depth, white / size, size, numbers)
