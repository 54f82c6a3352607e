"""A rough and cheap view of a page's text: what its lines say, and which follows which."""

import re
from dataclasses import dataclass
from typing import Literal

from untypeset.geometry import Boxed, by_top, by_x, enclose
from untypeset.layout.figures.nearby import Index, area
from untypeset.page import Line
from untypeset.scripts import UNSPACED

# All in ems.
PROSE_WIDTH = 9.0  # the narrowest columns
LONG_LINE = 20.0  # labels are shorter than this
CLOSE_PITCH = 1.65  # up to this, a line may well be the next of the same paragraph
WIDEST_PITCH = 2.6  # double spacing
PROMINENT = 1.12  # headings are larger than this, or bold
BODY = 0.96  # anything smaller is set apart from the running text
SHORTEST_HEADING = 1.9  # the letter of a panel is shorter
WORD_SPACE = 0.12  # any wider gap parts two words
ALIGNED = 0.3  # two edges that are meant to line up differ by less
OVERLAP = 0.4  # the most by which a row reaches up into the one above
SAME_ROW = 0.6  # the tops of the lines in one row differ by less

FEWEST_WORDS = 3  # in a line of prose
LONGEST_WORD = 14  # characters to the word, on average; numbers and symbols make it more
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
    space, end = WORD_SPACE * line.style.size, line.x1
    parts = []
    for run in line.runs[:most_runs]:
        parts.append(" " + run.text if run.x0 - end > space else run.text)
        end = run.x1
    return "".join(parts)


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def has_full_stop(text: str) -> bool:
    return text.endswith((".", "。"))


class Sheet:
    """The lines of one page. A line is loose, and could be a label, until something binds it."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = Index(lines)
        self.upright = sorted([line for line in lines if line.upright], key=by_top)
        self.texts: list[Text] = []
        self._bound: set[int] = set()
        self._wordings = {id(line): wording(line) for line in lines}
        wordy = [line for line in self.upright if _is_wordy(line, self.wording(line))]
        self._wordy = set(map(id, wordy))
        areas: dict[float, int] = {}
        for line in wordy:
            areas[line.style.size] = areas.get(line.style.size, 0) + int(area(line))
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
            (size > PROMINENT or (line.style.bold and size > BODY))
            and line.x1 - line.x0 > SHORTEST_HEADING * line.style.size
            and count_words(self.wording(line)) > 0
        )

    def bind(self, lines: list[Line]) -> None:
        self._bound.update(map(id, lines))

    def release(self, lines: list[Line]) -> None:
        self._bound.difference_update(map(id, lines))

    def loose_in(self, box: Boxed) -> list[Line]:
        return [line for line in self.lines.touching(box) if id(line) not in self._bound]

    def row_below(self, x0: float, x1: float, y: float, size: float, pitch: float) -> list[Line]:
        """The loose lines of the next row under a y, if within the pitch, from the left."""
        highest = y - OVERLAP * size
        lines = [
            line
            for line in self.lines.between(x0, y - 1, x1, y + (pitch - 1) * size)
            if line.top > highest and id(line) not in self._bound and line.upright
        ]
        if len(lines) < 2:
            return lines
        lowest = min([line.top for line in lines]) + SAME_ROW * size
        return sorted([line for line in lines if line.top < lowest], key=by_x)


def _is_wordy(line: Line, text: str) -> bool:
    wide = line.x1 - line.x0 >= PROSE_WIDTH * line.style.size
    return wide and count_words(text) >= max(FEWEST_WORDS, len(text) / LONGEST_WORD)
