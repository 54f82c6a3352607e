"""What layout makes of a page: columns of lines, tables, figures and formulas, in reading order."""

from dataclasses import dataclass, field, fields
from operator import attrgetter

from untypeset.document import Image, Notice, Place, Removed, Span
from untypeset.geometry import Box, Boxed
from untypeset.page import Rule, Style, Tag


@dataclass(slots=True)
class Region:
    x0: float
    top: float
    x1: float
    bottom: float
    page: int

    @property
    def box(self) -> Box:
        return Box(self.x0, self.top, self.x1, self.bottom)


@dataclass(slots=True)
class TextLine(Region):
    """One row of a column or cell, read into words. A tab stands for a wide gap."""

    baseline: float
    spans: list[Span]
    text: str  # of all the spans
    style: Style  # that of most of its characters
    first_style: Style
    last_style: Style
    lead: float  # the width of its first word, which the line above had no room for
    hang: float  # where its second word starts: the text of a list item, after the marker
    tag: Tag | None = None
    artifact: bool = False  # the file marks it as no part of the content
    upright: bool = True  # false for what stands outside the columns: turned, or behind the text
    rtl: bool = False
    # Structure fills these in, once the furniture is gone.
    column: int = 0  # unique in the document
    indent: float = 0.0  # from the edge of its column where lines start
    room: float = 0.0  # left at its end, up to where its neighbours wrap
    justified: bool = False  # it stands among lines that are stretched to one edge
    hard_break: bool = False  # the author ended it here, though its paragraph goes on

    def __reduce__(self) -> tuple[type["TextLine"], tuple[object, ...]]:
        # Workers pass each other thousands of lines, and the default pickles every field's name.
        return TextLine, _line_fields(self)


_line_fields = attrgetter(*(each.name for each in fields(TextLine)))


@dataclass(slots=True)
class Float(Region):
    """A region that stands in the text as a whole."""

    image: Image | None = field(default=None, kw_only=True)

    def text_lines(self) -> list[TextLine]:
        """Its cells or caption, whose words and footnote marks count with the rest."""
        return []


@dataclass(slots=True)
class PageLayout:
    number: int
    width: float
    height: float
    turn: int = 0  # degrees clockwise from how a viewer shows the page
    upright_turn: int = 0  # the same, but for the quarter turn that vertical writing is given
    columns: list[list[TextLine | Float]] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)  # horizontal ones outside the floats
    notices: list[Notice] = field(default_factory=list)
    removed: list[Removed] = field(default_factory=list)
    characters: int = 0  # how much text it has in all
    needs_ocr: bool = False
    recognised: bool = False

    def lines(self) -> list[TextLine]:
        return [item for column in self.columns for item in column if isinstance(item, TextLine)]

    def all_lines(self) -> list[TextLine]:
        """With those inside the floats."""
        floats = [item for column in self.columns for item in column if isinstance(item, Float)]
        return self.lines() + [line for region in floats for line in region.text_lines()]

    def place(self, item: Boxed) -> Place:
        box = Box(item.x0, item.top, item.x1, item.bottom)
        return Place(self.number, box.turned(-self.turn, self.width, self.height))
