"""The text of a code listing, with its indentation and blank lines."""

import re
from itertools import pairwise

from untypeset.layout.regions import TextLine
from untypeset.structure.cues import is_code
from untypeset.structure.flow import Context, Passage

_ADDRESS = re.compile(r"\S+@\S+|https?://\S+")  # often set in a fixed pitch

# In characters.
DEEPEST_PART = 25  # a greater shift is that of another column
ON_GRID = 0.15  # an indent is this near a whole number
WIDEST = 200  # more than any page holds


def is_listing(passage: Passage, context: Context) -> bool:
    if context.body.mono or not all(map(is_code, passage.lines)):
        return False
    return not _ADDRESS.fullmatch(passage.text)


def listing_text(lines: list[TextLine]) -> str:
    plain = [line for line in lines if line.text.isascii() and "\t" not in line.text] or lines
    advances = sorted((line.x1 - line.x0) / len(line.text) for line in plain)
    advance = advances[len(advances) // 2] or 1.0
    steps = [b.baseline - a.baseline for a, b in pairwise(lines) if a.column == b.column]
    pitch = max(min(steps, default=0.0), lines[0].style.size, 1.0)
    margins = _margins(lines, advance)
    rows = []
    for above, line in zip([None, *lines], lines, strict=False):
        if above and above.column == line.column:
            rows += [""] * (round((line.baseline - above.baseline) / pitch) - 1)
        indent = min(WIDEST, round((line.x0 - margins[line.column]) / advance))
        rows.append(" " * indent + line.text.replace("\t", "    "))
    return "\n".join(rows)


def _margins(lines: list[TextLine], advance: float) -> dict[int, float]:
    """Where the listing's first character position is, in each column that it runs through."""
    margins: dict[int, float] = {}
    for line in lines:
        margins[line.column] = min(line.x0, margins.get(line.column, line.x0))
    first = margins[lines[0].column]
    for column, margin in margins.items():
        # A part that is indented throughout keeps the margin, which is whole characters away.
        offset = (margin - first) / advance
        if 0 < offset < DEEPEST_PART and abs(offset - round(offset)) < ON_GRID:
            margins[column] = first
    return margins
