"""The document's line spacing, and where a gap is more than that."""

from collections import Counter
from collections.abc import Iterable

from untypeset.layout.regions import TextLine
from untypeset.structure.cues import UNDER, Seam

# In ems.
EXTRA_LEADING = 0.2  # more than this over the usual pitch is space between paragraphs
SCANNED_EXTRA_LEADING = 0.4
USUAL_PITCH = 1.35  # for a size of which the document has no wrapped lines
PARAGRAPH_INDENT = 3.0  # at most


class Pitches:
    def __init__(self, seams: Iterable[Seam], body_size: float) -> None:
        seen = Counter(
            (seam.a.style.size, round((seam.b.baseline - seam.a.baseline) * 2))
            for seam in seams
            if seam.wraps and seam.a.style.size == seam.b.style.size
        )
        self._by_size = {size: halves / 2 for (size, halves), _ in reversed(seen.most_common())}
        self._ratio = max(USUAL_PITCH, self._by_size.get(body_size, 0.0) / (body_size or 1.0))

    def usual(self, line: TextLine) -> float:
        return self._by_size.get(line.style.size) or line.style.size * self._ratio

    def is_spaced(
        self, lines: list[TextLine], seam: Seam, below: Seam | None, scanned: bool
    ) -> bool:
        """Whether there is more white at the seam than inside a paragraph here."""
        a, b = seam.a, seam.b
        em = a.style.size
        pitch = b.baseline - a.baseline - (SCANNED_EXTRA_LEADING if scanned else EXTRA_LEADING) * em
        if len(lines) > 1:
            return pitch > a.baseline - lines[-2].baseline and (
                len(lines) == 2 or pitch > lines[-2].baseline - lines[-3].baseline
            )
        if below and below.wraps and below.b.style.size == b.style.size:
            return pitch > below.b.baseline - b.baseline
        # Two lines alone may be spaced more widely than the rest of the document.
        wraps = seam.wraps and abs(b.indent - a.indent) < PARAGRAPH_INDENT * em
        if wraps and (seam.runs_on or (b.indent <= a.indent + UNDER * em and a.room < em)):
            return False
        return pitch > self.usual(a)
