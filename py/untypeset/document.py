"""What a document means: its blocks in reading order, free of how they were typeset."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from untypeset.geometry import Box

TableStyle = Literal["auto", "pipe", "html"]


class Span(NamedTuple):
    """A stretch of text in one manner. A newline in it is a line break that the author meant."""

    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    strike: bool = False
    script: Literal["", "super", "sub"] = ""
    math: bool = False  # the text is LaTeX
    link: str = ""  # http, https or mailto; "#page=N&y=Y" for a place in the document
    note: str = ""  # the label of the footnote that this mark refers to


def plain_text(spans: Iterable[Span]) -> str:
    return "".join([span.text for span in spans])


class Place(NamedTuple):
    """Where part of a block stands, on the page as a viewer shows it."""

    page: int
    box: Box


@dataclass(slots=True, kw_only=True)
class Placed:
    places: list[Place] = field(default_factory=list)  # one for each column or page it runs over


@dataclass(slots=True)
class Heading(Placed):
    spans: list[Span]
    level: int  # from 1; may pass 6
    is_title: bool = False


@dataclass(slots=True)
class Paragraph(Placed):
    spans: list[Span]


@dataclass(slots=True)
class Quote(Placed):
    blocks: list["Block"]


@dataclass(slots=True)
class Item:
    marker: str  # as printed: "3.", "(a)", "①", "☑"; empty for a plain bullet
    blocks: list["Block"]


@dataclass(slots=True)
class List(Placed):
    items: list[Item]


@dataclass(slots=True)
class Cell:
    row: int
    column: int
    spans: list[Span]
    rowspan: int = 1
    colspan: int = 1


@dataclass(slots=True)
class Table(Placed):
    """Cells in row order that tile the grid exactly. Its caption and notes are paragraphs."""

    cells: list[Cell]
    rows: int
    columns: int
    header_rows: int = 1  # 0 where the first row is data


@dataclass(slots=True)
class Code(Placed):
    text: str


@dataclass(slots=True)
class Image:
    name: str  # a safe file name, unique in the document
    data: bytes = field(repr=False)


@dataclass(slots=True)
class Figure(Placed):
    caption: list[Span] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  # the text drawn inside it
    alt: str = ""  # the author's description
    image: Image | None = None


@dataclass(slots=True)
class Formula(Placed):
    latex: str  # empty where it could not be rebuilt with confidence
    text: str  # its characters as drawn
    number: str = ""  # without its parentheses
    image: Image | None = None


@dataclass(slots=True)
class Footnote(Placed):
    label: str  # unique in the document
    spans: list[Span]


@dataclass(slots=True)
class Notice(Placed):
    """Something that the user should know. Among the blocks, it marks content that is missing."""

    kind: str  # a stable name, such as "scan" or "hidden-text"
    page: int | None
    cause: str  # a sentence
    remedy: str  # a sentence
    missing: bool = False  # content is absent at this place, so the Markdown shows a marker

    def __str__(self) -> str:
        where = f"Page {self.page}: " if self.page else ""
        return f"{where}{self.cause} {self.remedy}"


Block = Heading | Paragraph | Quote | List | Table | Code | Figure | Formula | Footnote | Notice


def walk(blocks: Iterable[Block]) -> list[Block]:
    """Each block, followed by the blocks inside it."""
    found = []
    for block in blocks:
        found.append(block)
        if type(block) is Quote:
            found += walk(block.blocks)
        elif type(block) is List:
            found += walk([inner for item in block.items for inner in item.blocks])
    return found


class Removed(NamedTuple):
    """Page furniture that was left out of the text."""

    kind: str  # "header", "footer", "page-number", "line-number", "watermark" or "stamp"
    text: str
    place: Place


class PageInfo(NamedTuple):
    number: int  # physical, from 1
    label: str  # as printed; empty where unknown
    width: float
    height: float
    turn: int = 0  # degrees clockwise that set a sideways page upright


@dataclass(slots=True)
class TocEntry:
    title: str
    level: int
    page: int
    label: str = ""
    children: list["TocEntry"] = field(default_factory=list)
    top: float | None = None  # where on the page the heading stands


@dataclass(slots=True)
class Document:
    blocks: list[Block]
    pages: list[PageInfo] = field(default_factory=list)  # those converted
    notices: list[Notice] = field(default_factory=list)
    removed: list[Removed] = field(default_factory=list)
    toc: list[TocEntry] = field(default_factory=list)
    title: str = ""
    producer: str = ""

    def markdown(
        self,
        *,
        tables: TableStyle = "auto",
        page_markers: bool = False,
        toc: bool = False,
        image_folder: str = "",
    ) -> str:
        from untypeset.output.markdown import write_markdown

        return write_markdown(
            self, tables=tables, page_markers=page_markers, toc=toc, image_folder=image_folder
        )

    def to_dict(self) -> dict[str, Any]:
        from untypeset.output.json import describe

        return describe(self)
