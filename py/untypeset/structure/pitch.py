"""The document's line spacing, and where a gap is more than that."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from untypeset.layout.regions import PageLayout, TextLine
from untypeset.structure.cues import fills_and_runs_on, runs_on

# In ems.
EXTRA_LEADING = 0.2  # more than this over the usual pitch is space between paragraphs
SCANNED_EXTRA_LEADING = 0.4
USUAL_PITCH = 1.35  # for a size of which the document has no wrapped lines


class Pitches:
    def __init__(self, pages: Iterable[PageLayout], body_size: float) -> None:
        seen: dict[float, Counter[float]] = {}
        for page in pages:
            for a, b in pairwise(page.lines()):
                size = a.style.size
                if a.column == b.column and size == b.style.size and fills_and_runs_on(a, b):
                    if size not in seen:
                        seen[size] = Counter()
                    seen[size][round((b.baseline - a.baseline) * 2) / 2] += 1
        self._by_size = {size: counts.most_common(1)[0][0] for size, counts in seen.items()}
        self._ratio = max(USUAL_PITCH, self._by_size.get(body_size, 0.0) / (body_size or 1.0))

    def usual(self, line: TextLine) -> float:
        return self._by_size.get(line.style.size) or line.style.size * self._ratio

    def is_spaced(
        self, lines: list[TextLine], b: TextLine, c: TextLine | None, scanned: bool
    ) -> bool:
        """Whether there is more white between the lines and b than inside a paragraph here."""
        a = lines[-1]
        em = a.style.size
        pitch = b.baseline - a.baseline - (SCANNED_EXTRA_LEADING if scanned else EXTRA_LEADING) * em
        if len(lines) > 1:
            return all(pitch > y.baseline - x.baseline for x, y in pairwise(lines[-3:]))
        if c is not None and c.style.size == b.style.size and fills_and_runs_on(b, c):
            return pitch > c.baseline - b.baseline
        # Two lines alone may be spaced more widely than the rest of the document.
        wraps = fills_and_runs_on(a, b) and abs(b.indent - a.indent) < 3 * em
        if wraps and (runs_on(a, b) or (b.indent <= a.indent + 0.2 * em and a.room < em)):
            return False
        return pitch > self.usual(a)
