"""The document as one sequence, between layout's lines and the finished blocks."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from untypeset.document import Block, Notice, Place, Span
from untypeset.geometry import enclose
from untypeset.layout.regions import Float, PageLayout, Region, TextLine
from untypeset.options import Options
from untypeset.page import FileInfo, Style
from untypeset.structure.joining import Vocabulary, join_lines

_column_of = attrgetter("page", "column")


@dataclass(slots=True)
class Passage:
    """Lines that are one paragraph, heading, list item or listing."""

    lines: list[TextLine]
    level: int = 0  # from 1, where it is a heading
    is_title: bool = False

    @property
    def style(self) -> Style:
        """That of its longest line among the first few."""
        longest = self.lines[0]
        for line in self.lines[1:4]:
            if line.x1 - line.x0 > longest.x1 - longest.x0:
                longest = line
        return longest.style

    @property
    def text(self) -> str:
        """Roughly joined, for tests on the wording."""
        lines = self.lines
        return lines[0].text if len(lines) == 1 else " ".join([line.text for line in lines])


# A Block in the flow is finished, and passes through.
Flow = list[Passage | Float | Block]


@dataclass(slots=True)
class Context:
    """What the passes know about the whole document."""

    pages: dict[int, PageLayout]
    info: FileInfo
    options: Options
    body: Style  # of the running text
    vocabulary: Vocabulary
    labels: dict[int, str]  # printed page numbers, by physical page
    notices: list[Notice]

    def spans(self, lines: list[TextLine]) -> list[Span]:
        """Wrapped lines as one text."""
        return join_lines(lines, self.vocabulary)

    def place(self, region: Region) -> Place:
        return self.pages[region.page].place(region)

    def places(self, lines: list[TextLine]) -> list[Place]:
        if len(lines) == 1:
            return [self.place(lines[0])]
        return [
            self.pages[page].place(enclose(group))
            for (page, _), group in groupby(lines, _column_of)
        ]
