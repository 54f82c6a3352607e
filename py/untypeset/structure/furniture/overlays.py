"""Stamps and thumb tabs up the side of the page, and watermarks across it."""

from collections import Counter

from untypeset.geometry import enclose
from untypeset.layout.regions import PageLayout, TextLine
from untypeset.page import Style
from untypeset.structure.furniture.rows import wording

SIDE_MARGIN = 0.1  # of the page's width
NEAR = 0.2  # of the page's height: the text that a stamp stands beside is no further up or down
WATERMARK_SIZE = 2.0  # of the body size


def find_overlays(pages: list[PageLayout], body: Style) -> dict[int, str]:
    """The kind of each such line, by its id."""
    suspects = [
        (page, line, wording(line))
        for page in pages
        for line in page.lines()
        if not line.upright or _in_side_margin(line, page)
    ]
    times = Counter(words for _, words in {(page.number, words) for page, _, words in suspects})
    kinds = {}
    for page, line, words in suspects:
        repeated = times[words] > max(1, len(pages) // 3) and len(words) > 1
        slanted = min(line.x1 - line.x0, line.bottom - line.top) > 2 * line.style.size
        large = line.style.size > WATERMARK_SIZE * body.size
        if not _in_side_margin(line, page):
            if (slanted and (repeated or large)) or (repeated and large):
                kinds[id(line)] = "watermark"
        elif (
            repeated or (not line.upright and page.turn == page.upright_turn)
        ) and _beside_the_text(line, page):
            kinds[id(line)] = "stamp"
    return kinds


def _in_side_margin(line: TextLine, page: PageLayout) -> bool:
    margin = SIDE_MARGIN * page.width
    return line.x1 < margin or page.width - line.x0 < margin


def _beside_the_text(line: TextLine, page: PageLayout) -> bool:
    inner = [
        item
        for column in page.columns
        for item in column
        if not (isinstance(item, TextLine) and _in_side_margin(item, page))
        and item.top < line.bottom + NEAR * page.height
        and item.bottom > line.top - NEAR * page.height
    ]
    if not inner:
        return False
    text = enclose(inner)
    return line.x1 < text.x0 or line.x0 > text.x1
