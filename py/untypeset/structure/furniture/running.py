"""Running headers and footers.

Repetition is the evidence: the same words, or a counter, at the same height on pages nearby. Once
a height is known to hold furniture, what stands there apart from the text is furniture too, which
catches headers that change with each section.
"""

import re
from bisect import bisect_left
from collections import Counter
from operator import attrgetter

from untypeset.page import Style
from untypeset.scripts import ends_sentence
from untypeset.structure.furniture.folios import Folio, is_page_number
from untypeset.structure.furniture.rows import Row, wording

NEARBY = (-2, -1, 1, 2)  # pages; left and right pages have different headers
DRIFT = 3  # points by which the same header moves between pages
SCANNED_DRIFT = 16
APART = 0.75  # ems of white between furniture and the text
NUMBER_APART = 0.2  # a bare page number needs less
OUTER_MARGIN = 0.15  # of the page's height: where furniture must be, if nothing repeats
FEW_PAGES = 4  # too few to show repetition
ABOVE_TEXT = 0.065  # of the page's height; the text of a numbered page starts lower

# Of the body size.
TEXT_SIZE = 1.15  # furniture is seldom larger
TITLE_SIZE = 1.25  # slides repeat their titles, and those stay
NUMBER_SIZE = 1.5  # a larger number is a chapter's

# Shares of the rows at one height that repeat.
RUNNING_SHARE = 0.5  # with fewer, they are first lines of the text that agree by chance
RESERVED_SHARE = 0.7  # with more, the height is kept for furniture, whatever it says
TITLE_SHARE = 0.8  # of the pages: large words on so many are the document's name

_text = attrgetter("text")
_ROW_OF_FIGURES = re.compile(r"\t[\d.,%()-]+\t")  # the last of a table, alone on its page


class _Heights:
    """Counts the rows that stand at a row's height."""

    def __init__(self, rows: list[Row]) -> None:
        self._depths = {
            edge: sorted([round(row.depth) for row in rows if row.edge == edge])
            for edge in ("header", "footer")
        }

    def at(self, row: Row) -> int:
        depths, near = self._depths[row.edge], _depths(row)
        return bisect_left(depths, near.stop) - bisect_left(depths, near.start)


class Evidence:
    def __init__(self, rows: list[Row], page_count: int, body: Style) -> None:
        self._page_count = page_count
        self._body = body
        self._neighbours = _find_neighbours(rows)
        for row in rows:
            row.repeats = self._repeats(row)
        proven = [row for row in rows if row.repeats]
        self._texts = Counter([line.text for row in rows for line in row.lines])
        self._numbered = {
            row.page.number
            for row in rows
            for folio in row.folios
            if folio.setting == "alone" and folio.printed != "1"
        }
        self._occupied, self._proven = _Heights(rows), _Heights(proven)
        self._proven_sizes = {(row.edge, round(row.depth), round(row.size)) for row in proven}

    def furniture(self, rows: list[Row]) -> list[Row]:
        """Which of one edge's rows go. At most one row that stays may lie outside them."""
        found: list[Row] = []
        for index, row in enumerate(rows):
            if self._runs(row, index == 0) or self._looks_like_furniture(row, outermost=index == 0):
                found.append(row)
            elif index > len(found):
                break
        while found and not self._stands_apart(found[-1]):
            found.pop()
        return found

    def label(self, row: Row) -> str:
        """The printed page number in a row of furniture."""
        for folio in row.folios:
            lone = folio.setting == "apart" and self._page_count < FEW_PAGES
            if folio.setting == "alone" or lone or self._counts_pages(row, folio):
                return folio.printed
        return ""

    def _counts_pages(self, row: Row, folio: Folio) -> bool:
        return folio[1:] in [f[1:] for other in self._neighbours[row] for f in other.folios]

    def _repeats(self, row: Row) -> bool:
        if not self._neighbours[row]:
            return False
        counters = [folio.setting for folio in row.folios if self._counts_pages(row, folio)]
        large = row.size > TITLE_SIZE * self._body.size
        if "alone" in counters or ("apart" in counters and not large):
            return True
        # "Table 3" recurs at one place too, but with a number of its own.
        loosely = not large if row.page.recognised else bool(counters) and self._is_small(row)
        words = wording if loosely else _text
        same = {words(line) for other in self._neighbours[row] for line in other.lines}
        return sum([len(ln.text) if words(ln) in same else -len(ln.text) for ln in row.lines]) > 0

    def _is_small(self, row: Row) -> bool:
        return row.size <= TEXT_SIZE * self._body.size

    def _runs(self, row: Row, outermost: bool) -> bool:
        proven = self._proven.at(row)
        if proven < 2:
            return False
        # The first line of the text is at one height on every page too, and repeats by chance.
        share = proven / self._occupied.at(row)
        if row.size > TITLE_SIZE * self._body.size and not is_page_number(row.lines[0]):
            return self._texts[row.lines[0].text] > max(2, TITLE_SHARE * self._page_count)
        if row.repeats:
            steady = sum(other.repeats for other in self._neighbours[row]) >= 3
            return share >= RUNNING_SHARE or (steady and row.white > APART)
        alike = row.page.recognised or any(
            (row.edge, depth, round(row.size)) in self._proven_sizes for depth in _depths(row)
        )
        prose = any(ends_sentence(line.text) for line in row.lines) and not row.folios
        known = outermost and proven >= max(3, self._page_count / 4) and share >= RESERVED_SHARE
        return known and alike and row.white > APART and not prose

    def _looks_like_furniture(self, row: Row, outermost: bool) -> bool:
        """Without repetition: a bare page number, or what the file marks as no part of the text."""
        if row.depth > OUTER_MARGIN * row.page.height or row.size > NUMBER_SIZE * self._body.size:
            return False
        if len(row.lines) <= 2 and all(map(is_page_number, row.lines)):
            return outermost or row.white > APART
        if self._heads_excerpt(row):
            return True
        if not self._is_small(row) or row.white < APART:
            return False
        if all(line.artifact for line in row.lines):
            return bool(self._proven.at(row)) or self._page_count < FEW_PAGES
        # A footnote starts with a number and a gap as well.
        note = row.edge == "footer" and any(ends_sentence(line.text) for line in row.lines)
        numbered = any(folio.setting != "within" for folio in row.folios)
        figures = any(_ROW_OF_FIGURES.search(line.text) for line in row.lines)
        return outermost and numbered and not (note or figures) and self._page_count < FEW_PAGES

    def _heads_excerpt(self, row: Row) -> bool:
        """Small print at the very top of a page or two out of a longer, numbered document."""
        return (
            self._page_count < FEW_PAGES
            and row.page.number in self._numbered
            and row.edge == "header"
            and row.depth < ABOVE_TEXT * row.page.height
            and row.size < self._body.size
        )

    def _stands_apart(self, row: Row) -> bool:
        if row.white > APART or (row.white > NUMBER_APART and all(map(is_page_number, row.lines))):
            return True
        # Letters or forms in a batch open with the same line, which their text goes on from.
        steady = row.repeats and 2 * self._proven.at(row) > self._page_count
        return steady and (
            not row.like_inner or any(self._counts_pages(row, f) for f in row.folios)
        )


def _find_neighbours(rows: list[Row]) -> dict[Row, list[Row]]:
    """For each row, those at its height on the pages nearby."""
    neighbours = {}
    edges: dict[tuple[int, str], list[Row]] = {}
    for row in rows:
        edges.setdefault((row.page.number, row.edge), []).append(row)
    for (number, edge), own in edges.items():
        others = [other for step in NEARBY for other in edges.get((number + step, edge), ())]
        for row in own:
            least, most = row.depth - _drift(row), row.depth + _drift(row)
            neighbours[row] = [other for other in others if least <= other.depth <= most]
    return neighbours


def _drift(row: Row) -> int:
    return SCANNED_DRIFT if row.page.recognised else DRIFT


def _depths(row: Row) -> range:
    depth, drift = round(row.depth), _drift(row)
    return range(depth - drift, depth + drift + 1)
