"""Decide which passages are headings, and their levels."""

from collections.abc import Iterable

from untypeset.document import Block, Heading, TocEntry, plain_text
from untypeset.structure.contents import Entry
from untypeset.structure.flow import Context, Flow, Passage


def mark_headings(flow: Flow, printed: list[list[Entry]], context: Context) -> Flow:
    large = [
        item
        for item in flow
        if isinstance(item, Passage)
        and len(item.lines) <= 3
        and item.style.size > context.body.size + context.options.threshold
    ]
    sizes = sorted({passage.style.size for passage in large}, reverse=True)
    for passage in large:
        passage.level = sizes.index(passage.style.size) + 1
    return flow


def outline(blocks: list[Block], context: Context) -> list[TocEntry]:
    """The headings below the title, as a tree."""
    return nest(
        TocEntry(
            " ".join(plain_text(span for span in block.spans if not span.note).split()),
            block.level,
            block.places[0].page,
            context.labels.get(block.places[0].page, ""),
            top=block.places[0].box.top,
        )
        for block in blocks
        if isinstance(block, Heading) and not block.is_title
    )


def nest(entries: Iterable[TocEntry]) -> list[TocEntry]:
    """Put each entry under the last one of a lower level, and make its level its depth."""
    roots: list[TocEntry] = []
    parents: list[tuple[int, TocEntry]] = []
    for entry in entries:
        while parents and parents[-1][0] >= entry.level:
            parents.pop()
        (parents[-1][1].children if parents else roots).append(entry)
        parents.append((entry.level, entry))
        entry.level = len(parents)
    return roots
