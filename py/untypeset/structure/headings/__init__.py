"""Decide which passages are headings, and their levels."""

from untypeset.document import Block, TocEntry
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
    return []
