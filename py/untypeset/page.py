"""What is drawn on a page, whether it was read from a PDF or recognised in pixels."""

from dataclasses import dataclass, field
from typing import NamedTuple

from untypeset.document import Notice
from untypeset.geometry import Box

# A run's box is its em square, whatever its font declares, so that boxes compare across fonts.
ASCENT = 0.8
DESCENT = 0.2

# Values of `mcid` for content outside the structure tree.
UNMARKED = -1
ARTIFACT = -2


class Style(NamedTuple):
    font: str  # without its subset prefix
    size: float  # the em as it appears on the page, rounded to a tenth of a point
    bold: bool = False
    italic: bool = False
    mono: bool = False  # a fixed-pitch Latin face; CJK faces don't count
    color: int = 0  # 0xRRGGBB
    math: bool = False  # set by layout on a run that stands for a whole formula, in LaTeX


@dataclass(slots=True)
class Run:
    """A word or part of one: glyphs of one style on one baseline, with no space or gap inside.

    The text is in visual order, left to right, in right-to-left scripts too.
    """

    text: str
    x0: float
    top: float
    x1: float
    bottom: float
    baseline: float  # its y; its x where the run is vertical or its angle is 90 or 270
    style: Style
    spaced: bool = False  # the file draws a space character just before it
    mcid: int = UNMARKED
    angle: int = 0  # degrees clockwise from left-to-right: 270 reads up the page
    vertical: bool = False  # upright glyphs written downwards


@dataclass(slots=True)
class Line:
    """Neighbouring runs on one baseline, with their scripts, left to right. A wide gap ends it."""

    runs: list[Run]
    x0: float
    top: float
    x1: float
    bottom: float
    baseline: float
    style: Style  # that of most of its characters

    @property
    def upright(self) -> bool:
        """Any other line is a single run that holds all of its words."""
        return not (self.runs[0].angle or self.runs[0].vertical)


class Rule(NamedTuple):
    """A horizontal or vertical stroke, or a filled box thin enough to look like one."""

    x0: float
    top: float
    x1: float
    bottom: float
    color: int = 0

    @property
    def horizontal(self) -> bool:
        return self.x1 - self.x0 >= self.bottom - self.top


class Fill(NamedTuple):
    """A filled upright rectangle: cell shading, a panel, a bar in a chart."""

    x0: float
    top: float
    x1: float
    bottom: float
    color: int = 0


class Shape(NamedTuple):
    """The bounds of any other painted path or shading: curves, slanted lines, polygons."""

    x0: float
    top: float
    x1: float
    bottom: float
    filled: bool = False
    segments: int = 1


class Picture(NamedTuple):
    """The visible part of a raster image."""

    x0: float
    top: float
    x1: float
    bottom: float
    key: str = ""  # equal wherever the file draws the same image
    mcid: int = UNMARKED


class Link(NamedTuple):
    x0: float
    top: float
    x1: float
    bottom: float
    target: str  # a URI as the file gives it, or "#page=N&y=Y" for a place in the document


class Element(NamedTuple):
    """A node of the structure tree."""

    role: str  # a standard type, after the role map: "P", "H2", "LI", "TD"
    key: int  # equal for the same node, on any page


class Tag(NamedTuple):
    """What the structure tree says about one piece of marked content."""

    path: tuple[Element, ...]  # from the root down
    order: int  # its rank in the tree's reading order, within the page
    alt: str = ""


@dataclass(slots=True)
class Page:
    """One page, turned so that most of its text is upright. Runs are in drawing order."""

    number: int  # physical, from 1
    width: float
    height: float
    runs: list[Run] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    fills: list[Fill] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    tags: dict[int, Tag] = field(default_factory=dict)  # by mcid
    notices: list[Notice] = field(default_factory=list)
    turn: int = 0  # degrees clockwise that it was turned from how a viewer shows it
    needs_ocr: bool = False  # a scan, a garbled text layer, or text drawn as outlines
    recognised: bool = False  # its text comes from OCR, so sizes are estimates and fonts unknown

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)


class Bookmark(NamedTuple):
    title: str
    level: int  # from 1
    page: int | None
    top: float | None = None  # on the page as a viewer shows it


@dataclass(slots=True)
class FileInfo:
    """What a file states about itself as a whole."""

    page_count: int
    title: str = ""
    producer: str = ""
    bookmarks: list[Bookmark] = field(default_factory=list)
    labels: dict[int, str] = field(default_factory=dict)  # printed page labels, by page number
    notices: list[Notice] = field(default_factory=list)
