"""Document -> Markdown: CommonMark with GitHub's tables, footnotes, strike-through and math."""

import math
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from untypeset.document import (
    Block,
    Document,
    Figure,
    Footnote,
    Formula,
    Heading,
    Image,
    Notice,
    PageInfo,
    Paragraph,
    Span,
    Table,
    TableStyle,
    walk,
)
from untypeset.output import inline
from untypeset.output.blocks import LIST_BREAK, BlockWriter, first_page, would_renumber
from untypeset.output.links import Targets, anchors, title_of
from untypeset.output.notices import name_pages

NOTE_LABEL = re.compile(r"[^\W_]+(?:-[^\W_]+)*")  # what every renderer takes as it is


class Stretch(NamedTuple):
    """The lines that a top-level block fills: from 0, and up to but not including `end`."""

    start: int
    end: int
    block: Block


class Markdown(NamedTuple):
    text: str
    stretches: list[Stretch]
    targets: Targets


def write_markdown(document: Document, **choices: Any) -> str:
    """The choices are those of `map_markdown`."""
    return map_markdown(document, **choices).text


def map_markdown(
    document: Document,
    *,
    tables: TableStyle = "auto",
    page_markers: bool = False,
    toc: bool = False,
    image_folder: str = "",
) -> Markdown:
    """The Markdown, and where each top-level block stands in it."""
    targets = Targets({"": document.blocks}, document.pages)
    return write_file(
        "",
        document.blocks,
        targets,
        pages=document.pages if page_markers else [],
        contents=contents_list(document.blocks, targets, "") if toc else "",
        tables=tables,
        image_folder=image_folder,
    )


def write_file(
    name: str,
    blocks: list[Block],
    targets: Targets,
    *,
    pages: list[PageInfo],
    contents: str,
    tables: TableStyle,
    image_folder: str,
) -> Markdown:
    """One Markdown file, with markers for the given pages, and the contents below its title."""
    resolve = partial(targets.resolve, from_file=name)
    writer = BlockWriter(tables, image_folder, resolve, _note_labels(blocks), deque(pages))
    parts: list[tuple[str, Block | None]] = []
    previous = None
    for block in blocks if pages else _merge_notices(blocks):
        if pages:
            parts += [(marker, None) for marker in writer.page_markers(first_page(block))]
        if text := writer.write(block):
            if previous and would_renumber(previous, block):
                parts.append((LIST_BREAK, None))
            parts.append((text, block))
            previous = block
    parts += [(marker, None) for marker in writer.page_markers(math.inf)]
    if contents:
        first = next((index for index, (_, block) in enumerate(parts) if block), 0)
        parts.insert(first + 1 if _is_title(parts[first][1]) else 0, (contents, None))

    stretches = []
    line = 0
    for text, source in parts:
        end = line + text.count("\n") + 1
        if source:
            stretches.append(Stretch(line, end, source))
        line = end + 1
    return Markdown("\n".join([text + "\n" for text, _ in parts]), stretches, targets)


def _merge_notices(blocks: list[Block]) -> Iterator[Block]:
    """One marker for each stretch of pages that are missing for the same reason."""
    for cause, group in groupby(blocks, lambda b: isinstance(b, Notice) and b.page and b.cause):
        if not cause:
            yield from group
            continue
        run = list(group)
        pages = {block.page for block in run if isinstance(block, Notice) and block.page}
        if isinstance(first := run[0], Notice) and len(pages) > 1:
            yield replace(first, cause=f"{cause} Likewise on {name_pages(pages - {min(pages)})}.")
        else:
            yield from run


def contents_list(blocks: list[Block], targets: Targets, from_file: str) -> str:
    """A nested list of links to the headings."""
    lines = []
    levels: list[int] = []
    for block in blocks:
        if isinstance(block, Heading) and not block.is_title and title_of(block):
            levels = [*[level for level in levels if level < block.level], block.level]
            link = targets.address(block, from_file)
            spans = [
                Span(span.text.replace("\n", " "), math=span.math, link=link)
                for span in block.spans
                if not span.note
            ]
            lines.append(f"{'  ' * (len(levels) - 1)}- {inline.paragraph(spans)}")
    return "\n".join(lines)


def images_of(document: Document) -> list[Image]:
    """The pictures that the Markdown links to."""
    return [b.image for b in walk(document.blocks) if isinstance(b, Figure | Formula) and b.image]


def note_references(blocks: Iterable[Block]) -> Iterator[str]:
    """The labels of the footnotes that the text refers to."""
    for block in walk(blocks):
        if isinstance(block, (Heading, Paragraph)):
            yield from [span.note for span in block.spans if span.note]
        elif isinstance(block, Figure):
            yield from [span.note for span in block.caption if span.note]
        elif isinstance(block, Table):
            yield from [span.note for cell in block.cells for span in cell.spans if span.note]


def _note_labels(blocks: list[Block]) -> dict[str, str]:
    """A label that Markdown can carry, for each footnote that has a reference."""
    labels = [block.label for block in walk(blocks) if isinstance(block, Footnote)]
    referred = set(note_references(blocks)) if labels else ()
    labels = [label for label in labels if label in referred]
    usable = [
        label if NOTE_LABEL.fullmatch(label) and label.isascii() else "note" for label in labels
    ]
    return dict(zip(labels, anchors(usable), strict=True))


def _is_title(block: Block | None) -> bool:
    return isinstance(block, Heading) and block.is_title
