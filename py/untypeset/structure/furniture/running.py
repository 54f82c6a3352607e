"""Running headers and footers.

Repetition is the evidence: the same words, or a counter, at the same height on pages nearby. Once
a height is known to hold furniture, what stands there apart from the text is furniture too, which
catches headers that change with each section.
"""

import re
from collections import Counter

from untypeset.page import Style
from untypeset.scripts import ends_sentence
from untypeset.structure.furniture.folios import Folio, is_page_number
from untypeset.structure.furniture.rows import Row, wording

NEARBY = (-2, -1, 1, 2)  # pages; left and right pages have different headers
DRIFT = 3  # points by which the same header moves between pages
SCANNED_DRIFT = 16
APART = 0.75  # ems of white between furniture and the text
OUTER_MARGIN = 0.15  # of the page's height: where furniture must be, if nothing repeats
TITLE_SIZE = 1.25  # of the body size: slides repeat their titles, and those stay
FEW_PAGES = 4  # too few to show repetition

_ROW_OF_FIGURES = re.compile(r"\t[\d.,%()-]+\t")  # the last of a table, alone on its page


class Evidence:
    def __init__(self, rows: list[Row], page_count: int, body: Style) -> None:
        self._page_count = page_count
        self._body = body
        self._rows: dict[tuple[int, str], list[Row]] = {}
        for row in rows:
            self._rows.setdefault((row.page.number, row.edge), []).append(row)
        self._neighbours = {id(row): self._find_neighbours(row) for row in rows}
        self._wordings = {id(line): wording(line) for row in rows for line in row.lines}
        self._texts = Counter(line.text for row in rows for line in row.lines)
        self._occupied: Counter[tuple[str, int]] = Counter()
        self._proven: Counter[tuple[str, int]] = Counter()
        self._proven_sizes: set[tuple[str, int, int]] = set()
        for row in rows:
            row.repeats = self._repeats(row)
            self._occupied[row.edge, round(row.depth)] += 1
            if row.repeats:
                self._proven[row.edge, round(row.depth)] += 1
                self._proven_sizes.add((row.edge, round(row.depth), round(row.size)))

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

    def _find_neighbours(self, row: Row) -> list[Row]:
        drift = _drift(row)
        return [
            other
            for step in NEARBY
            for other in self._rows.get((row.page.number + step, row.edge), ())
            if abs(other.depth - row.depth) <= drift
        ]

    def _counts_pages(self, row: Row, folio: Folio) -> bool:
        return any(
            folio[1:] == theirs[1:]
            for other in self._neighbours[id(row)]
            for theirs in other.folios
        )

    def _repeats(self, row: Row) -> bool:
        neighbours = [line for other in self._neighbours[id(row)] for line in other.lines]
        if not neighbours:
            return False
        counters = {folio.setting for folio in row.folios if self._counts_pages(row, folio)}
        large = row.size > TITLE_SIZE * self._body.size
        if "alone" in counters or ("apart" in counters and not large):
            return True
        # "Table 3" recurs at one place too, but with a number of its own.
        loosely = not large if row.page.recognised else bool(counters) and self._is_small(row)
        same = {self._wordings[id(line)] if loosely else line.text for line in neighbours}
        balance = 0
        for line in row.lines:
            found = (self._wordings[id(line)] if loosely else line.text) in same
            balance += len(line.text) if found else -len(line.text)
        return balance > 0

    def _is_small(self, row: Row) -> bool:
        return row.size <= 1.1 * self._body.size

    def _count(self, counts: Counter[tuple[str, int]], row: Row) -> int:
        return sum(counts.get((row.edge, depth), 0) for depth in _depths(row))

    def _runs(self, row: Row, outermost: bool) -> bool:
        proven = self._count(self._proven, row)
        if proven < 2:
            return False
        # The first line of the text is at one height on every page too, and repeats by chance.
        share = proven / self._count(self._occupied, row)
        if row.size > TITLE_SIZE * self._body.size and not is_page_number(row.lines[0]):
            return self._texts[row.lines[0].text] > max(2, 0.8 * self._page_count)
        if row.repeats:
            steady = sum(other.repeats for other in self._neighbours[id(row)]) >= 3
            return share >= 0.5 or (steady and row.white > APART)
        alike = row.page.recognised or any(
            (row.edge, depth, round(row.size)) in self._proven_sizes for depth in _depths(row)
        )
        prose = any(ends_sentence(line.text) for line in row.lines) and not row.folios
        known = outermost and proven >= max(3, self._page_count / 4) and share >= 0.7
        return known and alike and row.white > APART and not prose

    def _looks_like_furniture(self, row: Row, outermost: bool) -> bool:
        """Without repetition: a bare page number, or what the file marks as no part of the text."""
        if row.depth > OUTER_MARGIN * row.page.height or row.size > 1.5 * self._body.size:
            return False
        if len(row.lines) <= 2 and all(map(is_page_number, row.lines)):
            return outermost or row.white > APART
        if not self._is_small(row) or row.white < APART:
            return False
        if all(line.artifact for line in row.lines):
            return bool(self._count(self._proven, row)) or self._page_count < FEW_PAGES
        # A footnote starts with a number and a gap as well.
        note = row.edge == "footer" and any(ends_sentence(line.text) for line in row.lines)
        numbered = any(folio.setting != "within" for folio in row.folios)
        figures = any(_ROW_OF_FIGURES.search(line.text) for line in row.lines)
        return outermost and numbered and not (note or figures) and self._page_count < FEW_PAGES

    def _stands_apart(self, row: Row) -> bool:
        if row.white > APART or (
            row.repeats and 2 * self._count(self._proven, row) > self._page_count
        ):
            return True
        return row.white > 0.2 and all(map(is_page_number, row.lines))


def _drift(row: Row) -> int:
    return SCANNED_DRIFT if row.page.recognised else DRIFT


def _depths(row: Row) -> range:
    return range(round(row.depth) - _drift(row), round(row.depth) + _drift(row) + 1)
