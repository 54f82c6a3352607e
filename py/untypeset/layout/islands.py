"""Pictures and pull quotes that stand astride a gutter, with both columns narrowing round them."""

from collections.abc import Sequence

from untypeset.geometry import Boxed
from untypeset.layout.regions import Float
from untypeset.page import Line

# In ems.
NARROWEST_FLANK = 5.0  # what is left of a column beside an island
SAME_EDGE = 0.6
MOST = 40  # items examined on a page


def find_islands(lines: Sequence[Line], floats: Sequence[Float], em: float) -> list[Line | Float]:
    text = [line for line in lines if abs(line.style.size - em) < 0.08 * em]
    if len(text) < 20:
        return []
    left = min(line.x0 for line in text) + NARROWEST_FLANK * em
    right = max(line.x1 for line in text) - NARROWEST_FLANK * em
    displayed = [line for line in lines if abs(line.style.size - em) >= 0.08 * em]
    suspects: list[Line | Float] = [*floats, *displayed]
    inner = [item for item in suspects if left < item.x0 and item.x1 < right]
    return [item for item in inner[:MOST] if _is_island(item, text, em)]


def _is_island(item: Boxed, text: list[Line], em: float) -> bool:
    level = [
        line
        for line in text
        if line.top < item.bottom
        and line.bottom > item.top
        and line.x1 - line.x0 > NARROWEST_FLANK * em
    ]
    before = max((ln for ln in level if ln.x1 < item.x0), key=lambda ln: ln.x1, default=None)
    after = min((ln for ln in level if ln.x0 > item.x1), key=lambda ln: ln.x0, default=None)
    if before is None or after is None:
        return False
    # Elsewhere the same two columns run on to their full width, and face each other.
    ends = sorted(ln.x1 for ln in text if abs(ln.x0 - before.x0) < SAME_EDGE * em)
    starts = sorted(ln.x0 for ln in text if abs(ln.x1 - after.x1) < SAME_EDGE * em)
    ends = [end for end in ends if end < item.x1]
    starts = [start for start in starts if start > item.x0]
    if len(ends) < 3 or len(starts) < 3:
        return False
    end, start = ends[-3], starts[2]
    return before.x1 + em < end < start < after.x0 - em and start - end < 4 * em
