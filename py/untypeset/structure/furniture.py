"""Take out running headers and footers, page numbers, watermarks and stamps.

Repetition is the evidence: the same words, or a counter, at the same place on other pages. Once a
place is known to hold furniture, whatever stands there apart from the text is furniture too, which
catches the headers that change with the chapter.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from untypeset.document import Removed
from untypeset.layout.regions import PageLayout, TextLine
from untypeset.page import Style
from untypeset.structure.markers import roman_value

MARGIN = 0.2  # of the page's height; wide book margins put the header this far in
OUTER_MARGIN = 0.1  # where a lone page's header must be, with nothing to compare it with
MOST_ROWS = 4
DRIFT = 4.0  # points by which the same header moves between pages
SCANNED_DRIFT = 14.0
APART = 0.75  # ems of white between furniture and the text

_NUMBER = r"(\d{1,4}|[ivxlc]{1,7}|[IVXLC]{1,7})"
_PAGE_NUMBER = re.compile(
    rf"[-–—·•|\[(（\s]*(?:(?i:page|p\.|seite|página|pg\.?)\s*|第\s*)?{_NUMBER}\s*页?"
    r"(?:\s*(?:/|of|von|de|sur|[,，]?\s*共)\s*\d{1,4}\s*页?)?(?:\s*\|\s*P ?a ?g ?e)?[-–—·•|\])）\s]*"
)
_NUMBER_AT_END = re.compile(r"^\d{1,4}(?:\t|\s+[|/•·]\s)|(?:\t|\s[|/•·]\s+|(?i:page) )\d{1,4}$")
_VARYING = re.compile(r"[\d\W_]+")


@dataclass(slots=True)
class _Row:
    """Lines at one height near the top or bottom of a page."""

    page: PageLayout
    lines: list[TextLine]
    edge: str  # "header" or "footer"
    depth: float  # from that edge
    white: float  # between it and whatever is next towards the middle, in ems

    @property
    def size(self) -> float:
        return max(line.style.size for line in self.lines)


def remove_furniture(pages: list[PageLayout], body: Style) -> dict[int, str]:
    """Move furniture to each page's `removed`. Returns the printed page numbers."""
    edges = [list(_rows(page, edge)) for page in pages for edge in ("header", "footer")]
    evidence = _Evidence([row for rows in edges for row in rows], len(pages), body)
    kinds: dict[int, str] = {}
    labels: dict[int, str] = {}
    for rows in edges:
        for row in evidence.furniture(rows):
            for line in row.lines:
                numbered = _PAGE_NUMBER.fullmatch(line.text)
                kinds[id(line)] = "page-number" if numbered else row.edge
                if label := evidence.label(line):
                    labels[row.page.number] = label
    kinds |= _overlays(pages, body)
    for page in pages:
        for line in page.lines():
            if kind := kinds.get(id(line)):
                page.removed.append(Removed(kind, " ".join(line.text.split()), page.place(line)))
        page.columns = [[item for item in c if id(item) not in kinds] for c in page.columns]
    return labels


def _rows(page: PageLayout, edge: str) -> Iterator[_Row]:
    """The outermost rows, from the edge inwards."""
    items = [
        ((item.top, item.bottom) if edge == "header" else (-item.bottom, -item.top), item)
        for column in page.columns
        for item in column
        if not isinstance(item, TextLine) or item.upright
    ]
    items.sort(key=lambda pair: pair[0][0])
    origin = 0.0 if edge == "header" else page.height
    index = 0
    for _ in range(MOST_ROWS):
        lines: list[TextLine] = []
        near = far = 0.0
        while index < len(items):
            (start, end), item = items[index]
            if lines and start > (near + far) / 2:
                break
            index += 1
            if isinstance(item, TextLine):
                near, far = (near, max(far, end)) if lines else (start, end)
                lines.append(item)
            elif end + origin > MARGIN * page.height and not lines:
                return  # a table or figure of the text, not a logo
        if not lines or far + origin > MARGIN * page.height:
            return
        white = items[index][0][0] - far if index < len(items) else page.height
        yield _Row(page, lines, edge, far + origin, white / (far - near or 1.0))


def _wording(line: TextLine) -> str:
    return "#" if _PAGE_NUMBER.fullmatch(line.text) else _VARYING.sub("", line.text).lower()


def _counters(line: TextLine) -> list[tuple[str, int]]:
    """Each number in the line that could be the page's, with its offset from the physical page."""
    if match := _PAGE_NUMBER.fullmatch(line.text):
        value = int(match[1]) if match[1].isdigit() else roman_value(match[1])
        return [(match[1], value - line.page)]
    numbers = re.findall(r"(?<![\d.])\d{1,4}(?!\d|\.\d)", line.text)
    return [(number, int(number) - line.page) for number in numbers[:1] + numbers[1:][-2:]]


class _Evidence:
    def __init__(self, rows: list[_Row], page_count: int, body: Style) -> None:
        self._page_count = page_count
        self._body = body
        self._wordings: defaultdict[tuple[str, str], Counter[int]] = defaultdict(Counter)
        self._texts: Counter[tuple[str, str]] = Counter()
        self._offsets: defaultdict[int, set[int]] = defaultdict(set)
        for row in rows:
            for wording in {_wording(line) for line in row.lines}:
                self._wordings[row.edge, wording][round(row.depth)] += 1
            for line in row.lines:
                self._texts[row.edge, line.text] += 1
                for _, offset in _counters(line):
                    self._offsets[offset].add(line.page)
        self._proven: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._occupied: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._repeating = {id(row) for row in rows if self._repeats(row)}
        for row in rows:
            self._occupied[row.edge][round(row.depth)] += 1
            self._proven[row.edge][round(row.depth)] += id(row) in self._repeating

    def furniture(self, rows: list[_Row]) -> list[_Row]:
        """Which of one edge's rows go. At most one row that stays may lie outside them."""
        found: list[_Row] = []
        for index, row in enumerate(rows):
            if self._is_furniture(row, outermost=index == 0):
                found.append(row)
            elif index > len(found):
                break
        while found and not self._stands_apart(found[-1]):
            found.pop()
        return found

    def label(self, line: TextLine) -> str:
        for printed, offset in _counters(line):
            if self._counts_pages(line, offset) or _PAGE_NUMBER.fullmatch(line.text):
                return printed
        return ""

    def _counts_pages(self, line: TextLine, offset: int) -> bool:
        nearby = sum(line.page + step in self._offsets[offset] for step in (-2, -1, 1, 2))
        return nearby >= min(2, max(1, self._page_count - 2))

    def _near(self, depths: Counter[int], row: _Row) -> int:
        drift = round(SCANNED_DRIFT if row.page.recognised else DRIFT)
        depth = round(row.depth)
        return sum(depths.get(depth + step, 0) for step in range(-drift, drift + 1))

    def _repeats(self, row: _Row) -> bool:
        repeated = other = 0.0
        for line in row.lines:
            times = self._near(self._wordings[row.edge, _wording(line)], row)
            counts = any(self._counts_pages(line, offset) for _, offset in _counters(line))
            numbered = _NUMBER_AT_END.search(line.text) and row.size < 1.3 * self._body.size
            if counts and (numbered or _wording(line) == "#"):
                return True
            # "Chapter 2" and "Table 3" recur at one place too, but with numbers of their own.
            steady = counts or self._texts[row.edge, line.text] > 1 or row.page.recognised
            if line.style.size > 1.25 * self._body.size:
                steady = steady and times > max(2, 0.6 * self._page_count)
            if times > 1 and steady:
                repeated += line.x1 - line.x0
            else:
                other += line.x1 - line.x0
        return repeated > other

    def _is_furniture(self, row: _Row, outermost: bool) -> bool:
        proven = self._near(self._proven[row.edge], row)
        # The first line of the text is at one height on every page too, and repeats by chance.
        known_place = proven >= 2 and 2 * proven >= self._near(self._occupied[row.edge], row)
        if id(row) in self._repeating and known_place:
            return True
        small = row.size <= 1.1 * self._body.size
        if known_place and proven >= 3 and small and row.white > APART:
            return True
        if (
            all(line.artifact for line in row.lines)
            and row.page.lines()[len(row.page.lines()) // 2].tag
        ):
            return small and row.depth < 1.3 * OUTER_MARGIN * row.page.height
        if row.white < APART or row.depth > 1.5 * OUTER_MARGIN * row.page.height:
            return False
        if all(_PAGE_NUMBER.fullmatch(line.text) for line in row.lines):
            return row.size < 1.5 * self._body.size and len(row.lines) <= 2
        return (
            outermost
            and self._page_count < 4
            and small
            and any(
                _NUMBER_AT_END.search(line.text) or _PAGE_NUMBER.fullmatch(line.text)
                for line in row.lines
            )
        )

    def _stands_apart(self, row: _Row) -> bool:
        proven = self._near(self._proven[row.edge], row)
        return row.white > APART or (id(row) in self._repeating and 2 * proven > self._page_count)


def _overlays(pages: list[PageLayout], body: Style) -> dict[int, str]:
    """Turned text: stamps up the side of the page, and watermarks across it."""
    kinds = {}
    turned = [(page, line) for page in pages for line in page.lines() if not line.upright]
    times = Counter(wording for _, wording in {(p.number, _wording(ln)) for p, ln in turned})
    for page, line in turned:
        slanted = min(line.x1 - line.x0, line.bottom - line.top) > 2 * line.style.size
        in_margin = min(line.x1, page.width - line.x0) < OUTER_MARGIN * page.width
        repeated = times[_wording(line)] > max(1, len(pages) // 3)
        if slanted and (repeated or line.style.size > 2 * body.size):
            kinds[id(line)] = "watermark"
        elif in_margin and (repeated or not page.turn):
            kinds[id(line)] = "stamp"
    return kinds
