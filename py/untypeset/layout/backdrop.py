"""Large pale words printed behind the text, such as DRAFT, which must not cut its columns."""

from untypeset.page import Line

LARGE = 2.5  # times the size of the text
CROSSED = 2  # lines printed over it; a title may touch one
MOST = 20  # large lines examined on a page
ABOVE_CAPITALS = 0.1  # ems of its box that its letters leave empty


def split_backdrop(lines: list[Line], em: float) -> tuple[list[Line], list[Line]]:
    """The lines that lie behind others, and the rest."""
    large = [line for line in lines if line.style.size > LARGE * em and line.upright][:MOST]
    behind = [line for line in large if _crossings(line, lines) >= CROSSED]
    if not behind:
        return [], lines
    taken = set(map(id, behind))
    return behind, [line for line in lines if id(line) not in taken]


def _crossings(large: Line, lines: list[Line]) -> int:
    size = large.style.size
    return sum(
        large.top + ABOVE_CAPITALS * size < line.baseline < large.baseline
        and min(large.x1, line.x1) - max(large.x0, line.x0) > size
        and line.style.size < size / 2
        for line in lines
    )
