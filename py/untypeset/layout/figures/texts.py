"""A rough and cheap view of a page's text: what its lines say, and which follows which."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from untypeset.geometry import Box, Boxed, by_top, by_x, enclose
from untypeset.layout.figures.nearby import Index, area
from untypeset.page import Line
from untypeset.scripts import UNSPACED

# All in ems.
PROSE_WIDTH = 9.0  # the narrowest columns
LONG_LINE = 20.0  # labels are shorter than this
CLOSE_PITCH = 1.65  # up to this, a line may well be the next of the same paragraph
WIDEST_PITCH = 2.6  # double spacing
PROMINENT = 1.12  # headings are larger than this, or bold

USUAL_SIZE = 10.0  # points, for a page with no prose
SMALLEST_SIZE = 8.0  # points; a page with only smaller prose is showing its footnotes

# A panel is the caption of one part of a figure: "(a) Front view".
Role = Literal["prose", "heading", "caption", "table-caption", "source", "panel"]

_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\W\d_]{{2,}}")


@dataclass(slots=True, eq=False)
class Text:
    """Lines that belong together, and are no label."""

    x0: float
    top: float
    x1: float
    bottom: float
    lines: list[Line]
    role: Role


def make_text(lines: list[Line], role: Role) -> Text:
    return Text(*enclose(lines), lines, role)


def wording(line: Line, most_runs: int | None = None) -> str:
    """Roughly what the line says, for a fraction of the cost of reading it."""
    space, end = 0.12 * line.style.size, line.x1
    parts = []
    for run in line.runs[:most_runs]:
        parts.append(" " + run.text if run.x0 - end > space else run.text)
        end = run.x1
    return "".join(parts)


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


class Sheet:
    """The lines of one page. A line is loose, and could be a label, until something binds it."""

    def __init__(self, lines: list[Line], page_height: float) -> None:
        self.lines = Index(lines, page_height)
        self.upright = sorted([line for line in lines if line.upright], key=by_top)
        self.texts: list[Text] = []
        self._bound: set[int] = set()
        self._wordings = {id(line): wording(line) for line in lines}
        wordy = [line for line in self.upright if _is_wordy(line, self.wording(line))]
        self._wordy = set(map(id, wordy))
        areas: Counter[float] = Counter()
        for line in wordy:
            areas[line.style.size] += int(area(line))
        self.em = max(max(areas, key=areas.__getitem__, default=USUAL_SIZE), SMALLEST_SIZE)

    def wording(self, line: Line) -> str:
        return self._wordings[id(line)]

    def is_wordy(self, line: Line) -> bool:
        return id(line) in self._wordy

    def is_loose(self, line: Line) -> bool:
        return id(line) not in self._bound

    def is_prominent(self, line: Line) -> bool:
        """Whether it is set like a heading, and says more than a panel's letter or a number."""
        size = line.style.size / self.em
        return (
            (size > PROMINENT or (line.style.bold and size > 0.97))
            and line.x1 - line.x0 > 1.9 * line.style.size
            and count_words(self.wording(line)) > 0
        )

    def bind(self, lines: list[Line]) -> None:
        self._bound.update(map(id, lines))

    def release(self, lines: list[Line]) -> None:
        self._bound.difference_update(map(id, lines))

    def loose_in(self, box: Boxed) -> list[Line]:
        return [line for line in self.lines.touching(box) if id(line) not in self._bound]

    def row_below(self, above: Boxed, size: float, pitch: float) -> list[Line]:
        """The loose lines of the next row, if it comes within the pitch, left to right."""
        window = Box(above.x0, above.bottom - 1, above.x1, above.bottom + (pitch - 1) * size)
        lines = [
            line
            for line in self.loose_in(window)
            if line.upright and line.top > above.bottom - 0.4 * size
        ]
        top = min([line.top for line in lines], default=0.0)
        return sorted([line for line in lines if line.top < top + 0.6 * size], key=by_x)


def _is_wordy(line: Line, text: str) -> bool:
    wide = line.x1 - line.x0 >= PROSE_WIDTH * line.style.size
    return wide and count_words(text) >= max(3, len(text) / 14)
