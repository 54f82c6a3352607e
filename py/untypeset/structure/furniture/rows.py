"""The outermost rows of a page, which may be furniture."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter

from untypeset.geometry import by_top
from untypeset.layout.regions import PageLayout, Region, TextLine
from untypeset.structure.furniture.folios import Folio, folios

MARGIN = 0.2  # of the page's height; wide book margins put the header this far in
MOST_ROWS = 4

_VARYING = re.compile(r"[\d\W_]+")


@dataclass(slots=True, eq=False)
class Row:
    """Lines at one height near the top or bottom of a page."""

    page: PageLayout
    lines: list[TextLine]
    edge: str  # "header" or "footer"
    depth: float  # from that edge
    white: float  # between it and whatever is next towards the middle, in ems
    like_inner: bool  # that is a line in the same style
    size: float
    folios: list[Folio]
    repeats: bool = False  # a page nearby has the same words or the next number here


def wording(line: TextLine) -> str:
    """What stays the same from page to page."""
    return _VARYING.sub("", line.text).lower()


def outer_rows(page: PageLayout) -> tuple[list[Row], list[Row]]:
    """Those at the top and those at the bottom, each from its edge inwards."""
    items = [
        item
        for column in page.columns
        for item in column
        if not isinstance(item, TextLine) or item.upright
    ]
    height = page.height
    down = ((item.top, item.bottom, item) for item in sorted(items, key=by_top))
    up = (
        (height - item.bottom, height - item.top, item)
        for item in sorted(items, key=attrgetter("bottom"), reverse=True)
    )
    return list(_rows(page, "header", down)), list(_rows(page, "footer", up))


def _rows(
    page: PageLayout, edge: str, items: Iterator[tuple[float, float, Region]]
) -> Iterator[Row]:
    """Each item comes with the depths of its near and far sides."""
    margin = MARGIN * page.height
    lines: list[TextLine] = []
    middle = depth = 0.0
    count = 0
    for near, far, item in items:
        if not isinstance(item, TextLine) and far <= margin:
            continue  # a small picture in the margin is a logo, and the rows may stand round it
        if lines and (near > middle or not isinstance(item, TextLine)):
            yield _row(page, lines, edge, depth, near - depth, item)
            lines, count = [], count + 1
        if not isinstance(item, TextLine) or far > margin or count == MOST_ROWS:
            return
        middle, depth = (middle, max(depth, far)) if lines else ((near + far) / 2, far)
        lines.append(item)
    if lines:
        yield _row(page, lines, edge, depth, page.height, None)


def _row(
    page: PageLayout,
    lines: list[TextLine],
    edge: str,
    depth: float,
    white: float,
    inner: Region | None,
) -> Row:
    size = max([line.style.size for line in lines]) or 1.0
    numbers = [folio for line in lines for folio in folios(line)]
    alike = isinstance(inner, TextLine) and inner.style == lines[0].style
    return Row(page, lines, edge, depth, white / size, alike, size, numbers)
