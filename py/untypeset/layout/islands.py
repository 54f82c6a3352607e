"""Pictures and pull quotes that stand astride a gutter, with both columns narrowing round them."""

from collections.abc import Sequence

from untypeset.geometry import Boxed, by_top, enclose
from untypeset.layout.regions import Float
from untypeset.page import Line

# In ems.
NARROWEST_FLANK = 5.0  # what is left of a column beside an island
SAME_EDGE = 0.6
CAPTION_GAP = 1.5
WIDEST_GUTTER = 4.0

SAME_SIZE = 0.08  # of the text's size
FEWEST_LINES = 20  # in two columns that run round something
MOST = 40  # items examined on a page


def find_islands(lines: Sequence[Line], floats: Sequence[Float], em: float) -> list[Line | Float]:
    smallest, largest = (1 - SAME_SIZE) * em, (1 + SAME_SIZE) * em
    text: list[Line] = []
    suspects: list[Line | Float] = [*floats]
    for line in lines:
        (text if smallest < line.style.size < largest else suspects).append(line)
    if len(text) < FEWEST_LINES or not suspects:
        return []
    flank = NARROWEST_FLANK * em
    left = min([line.x0 for line in text]) + flank
    right = max([line.x1 for line in text]) - flank
    inner = [item for item in suspects if left < item.x0 and item.x1 < right]
    islands = [item for item in inner[:MOST] if _is_island(item, text, em)]
    if not islands:
        return []
    # The short lines of a caption or a quotation don't reach across the gutter themselves.
    found: list[Line | Float] = []
    for item in sorted(inner[:MOST], key=by_top):
        if any(item is island for island in islands) or _hangs_from(item, found, em):
            found.append(item)
    return found


def _hangs_from(item: Boxed, found: list[Line | Float], em: float) -> bool:
    if not found:
        return False
    box = enclose(found)
    return box.x0 <= item.x0 and item.x1 <= box.x1 and item.top - box.bottom < CAPTION_GAP * em


def _is_island(item: Boxed, text: list[Line], em: float) -> bool:
    top, bottom, flank = item.top, item.bottom, NARROWEST_FLANK * em
    level = [ln for ln in text if ln.top < bottom and ln.bottom > top and ln.x1 - ln.x0 > flank]
    if len(level) < 2:
        return False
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
    return before.x1 + em < end < start < after.x0 - em and start - end < WIDEST_GUTTER * em
