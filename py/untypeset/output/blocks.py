"""Blocks -> Markdown."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter

from untypeset.captions import read_label
from untypeset.document import (
    Block,
    Code,
    Figure,
    Footnote,
    Formula,
    Heading,
    Image,
    Item,
    List,
    Notice,
    PageInfo,
    Paragraph,
    Quote,
    Span,
    Table,
    TableStyle,
    plain_text,
)
from untypeset.output import inline
from untypeset.output.escape import (
    comment,
    escape,
    escape_brackets,
    escape_math,
    escape_url,
    fence_for,
    one_line,
    printable,
)
from untypeset.output.tables import write_table

DEEPEST_HEADING = 6
NUMBER = re.compile(r"(0|[1-9][0-9]{0,8})([.)])")  # the only markers that Markdown has
NARROW = str.maketrans("、．）", "..)")  # how Chinese writes those
FULL_WIDTH_ENDS = tuple("、）】〕．。：，")  # these carry their own space
# These mean something else in a URL. Surrogates stand for the bytes of a name that is not UTF-8.
NOT_IN_PATH = re.compile("[%#?:\x00-\x1f\udc80-\udcff]")
# Renderers count on from a list's first number, so a jump in the numbers needs a new list.
LIST_BREAK = "<!-- -->"


@dataclass(slots=True)
class BlockWriter:
    tables: TableStyle
    image_folder: str
    resolve: Callable[[str, str], str]  # a link's target and its text -> the address to write
    notes: dict[str, str]  # the footnotes that have both a text and a reference -> their labels
    unmarked_pages: deque[PageInfo]  # those whose marker is still to be written

    def page_markers(self, up_to: float) -> list[str]:
        markers = []
        while self.unmarked_pages and self.unmarked_pages[0].number <= up_to:
            number, label, *_ = self.unmarked_pages.popleft()
            printed = f", printed {label}" if label not in ("", str(number)) else ""
            markers.append(comment(f"page {number}{printed}"))
        return markers

    def write(self, block: Block) -> str:
        match block:
            case Paragraph():
                return self._paragraph(block.spans)
            case Heading():
                return self._heading(block)
            case Quote():
                text = self._sequence(block.blocks)
                return text and "\n".join([f"> {s}" if s else ">" for s in text.split("\n")])
            case List():
                return self._list(block)
            case Table():
                return self._table(block)
            case Code():
                code = printable(block.text).strip("\n")
                fence = fence_for(code, 3)
                return f"{fence}\n{code}\n{fence}"
            case Figure():
                return self._figure(block)
            case Formula():
                return self._formula(block)
            case Footnote():
                return self._footnote(block)
            case Notice():
                return "> " + inline.paragraph([Span(f"⚠ {one_line(str(block))}")])

    def _sequence(self, blocks: Iterable[Block], tight: bool = False) -> str:
        text = ""
        previous = None
        for block in blocks:
            if written := self.write(block):
                # Only a bullet or the number 1 may start a list right below a paragraph.
                close = tight and isinstance(block, List) and written.startswith(("- ", "1. "))
                if previous:
                    text += "\n" if close and isinstance(previous, Paragraph) else "\n\n"
                    text += f"{LIST_BREAK}\n\n" if would_renumber(previous, block) else ""
                text += written
                previous = block
        return text

    def _linked(self, spans: list[Span]) -> list[Span]:
        """The spans with their links and footnote labels as they are to be written."""
        if not _refer(spans):
            return spans
        result = []
        for link, group in groupby(spans, attrgetter("link")):
            run = list(group)
            address = link and self.resolve(link, plain_text(run))
            for span in run:
                if span.note in self.notes:
                    result.append(span._replace(note=self.notes[span.note]))
                elif span.note:
                    result.append(span._replace(note="", link="", script="super"))
                else:
                    result.append(span if address == link else span._replace(link=address))
        return result

    def _paragraph(self, spans: list[Span]) -> str:
        return inline.paragraph(self._linked(spans))

    def _heading(self, heading: Heading) -> str:
        # Renderers embolden a heading, and its link back to the contents page is of no use.
        spans = [
            span._replace(bold=False, link="" if span.link.startswith("#") else span.link)
            for span in heading.spans
        ]
        text = inline.phrase(self._linked(spans))
        if text.endswith("#"):  # would be read as a closing sequence
            text = re.sub(r"(?<![^ ])#+$", r"\\\g<0>", text)
        return text and f"{'#' * min(heading.level, DEEPEST_HEADING)} {text}"

    def _table(self, table: Table) -> str:
        cells = [
            replace(cell, spans=self._linked(cell.spans)) if _refer(cell.spans) else cell
            for cell in table.cells
        ]
        return write_table(replace(table, cells=cells), self.tables)

    def _list(self, block: List) -> str:
        tight = all(isinstance(inner, List) for item in block.items for inner in item.blocks[1:])
        entries: list[str] = []
        previous = None
        for item in block.items:
            markers = self.page_markers(first_page(item.blocks[0])) if item.blocks else []
            if previous is None:
                entries += markers
            else:  # inside the item before, where they don't end the list
                margin = " " * (len(_marker(previous)) + 1)
                entries[-1] += "".join([f"\n{margin}{marker}" for marker in markers])
                entries += [LIST_BREAK] if _jumps(previous, item) else []
            entries.append(self._item(item, tight))
            previous = item
        return ("\n" if tight else "\n\n").join(entries)

    def _item(self, item: Item, tight: bool) -> str:
        marker, blocks = _marker(item), item.blocks
        if item.marker and marker == "-":  # kept as text after a bullet
            label = Span(item.marker + ("" if item.marker.endswith(FULL_WIDTH_ENDS) else " "))
            if blocks and isinstance(blocks[0], Paragraph):
                blocks = [Paragraph([label, *blocks[0].spans]), *blocks[1:]]
            else:
                blocks = [Paragraph([label]), *blocks]
        text = self._sequence(blocks, tight)
        return f"{marker} {_hang(text, len(marker) + 1)}" if text else marker

    def _figure(self, figure: Figure) -> str:
        labels = "; ".join(figure.labels)
        description = " — ".join(filter(None, [figure.alt, labels]))
        if figure.image:
            caption = plain_text(figure.caption)  # shown below, so its label is enough here
            label = read_label(caption)
            alt = description or (caption[: label.end] if label else caption) or "Figure"
            mark = self._image(figure.image, alt)
        else:
            mark = comment(f"figure: {description}" if description else "figure")
        return "\n\n".join(filter(None, [mark, self._paragraph(figure.caption)]))

    def _formula(self, formula: Formula) -> str:
        if formula.latex:
            lines = filter(None, map(str.strip, printable(formula.latex).split("\n")))
            number = re.sub(r"[\\{}^~]", "", one_line(formula.number))
            tag = " \\tag{" + re.sub("[#$%&_]", r"\\\g<0>", number) + "}" if number else ""
            return "$$\n" + escape_math("\n".join(lines) + tag) + "\n$$"
        number = f" ({formula.number})" if formula.number else ""
        if formula.image:
            image = self._image(formula.image, formula.text or "Formula")
            return f"{image} {escape(one_line(number))}".rstrip()
        return inline.paragraph([Span(formula.text + number)])

    def _footnote(self, note: Footnote) -> str:
        if note.label in self.notes:
            return f"[^{self.notes[note.label]}]: {_hang(self._paragraph(note.spans), 4)}".rstrip()
        # Renderers drop a definition that nothing refers to.
        return self._paragraph([Span(note.label, script="super"), Span(" "), *note.spans])

    def _image(self, image: Image, alt: str) -> str:
        path = f"{self.image_folder}/{image.name}" if self.image_folder else image.name
        path = NOT_IN_PATH.sub(lambda match: f"%{ord(match[0]) & 0xFF:02X}", path)
        return f"![{escape_brackets(escape(one_line(alt)))}]({escape_url(path)})"


def _refer(spans: list[Span]) -> bool:
    """Whether any is a link or a footnote's mark."""
    for span in spans:  # noqa: SIM110 - a generator for each table cell costs more than its text
        if span.link or span.note:
            return True
    return False


def first_page(block: Block) -> int:
    return block.places[0].page if block.places else 0


def would_renumber(before: Block, after: Block) -> bool:
    """Whether a renderer would join two lists and so change the numbers of the second."""
    return (
        isinstance(before, List)
        and isinstance(after, List)
        and _jumps(before.items[-1], after.items[0])
    )


def _jumps(before: Item, after: Item) -> bool:
    a, b = NUMBER.fullmatch(_marker(before)), NUMBER.fullmatch(_marker(after))
    return bool(a and b and a[2] == b[2] and int(b[1]) != int(a[1]) + 1)


def _marker(item: Item) -> str:
    marker = item.marker.translate(NARROW)
    return marker if NUMBER.fullmatch(marker) else "-"


def _hang(text: str, indent: int) -> str:
    """Indent every line but the first."""
    return re.sub("\n(?=.)", "\n" + " " * indent, text) if "\n" in text else text
