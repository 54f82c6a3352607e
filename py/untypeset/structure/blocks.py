"""Passages -> blocks: headings, paragraphs, listings, quotations and nested lists."""

import re
from dataclasses import dataclass

from untypeset.document import Block, Code, Heading, Item, List, Paragraph, Quote
from untypeset.layout.regions import Float, TextLine
from untypeset.scripts import ends_sentence
from untypeset.structure.cues import INDENT, is_code
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.joining import drop_start
from untypeset.structure.listings import listing_text
from untypeset.structure.markers import CHECKBOXES, Marker, read_marker

LOOK_AROUND = 30  # markers within which a number must find its neighbour to start an item
BULLET_REACH = 6  # passages between two dashes of one list; any two dashes look alike
QUOTE_INDENT = 1.4  # ems

_ADDRESS_ALONE = re.compile(r"\S+@\S+|https?://\S+")  # often set in a fixed pitch


@dataclass(slots=True)
class _OpenList:
    block: List
    marker: Marker
    line: TextLine  # the first of its latest item
    hangs: bool  # its items' text is set in from their markers


def make_blocks(flow: Flow, context: Context) -> list[Block]:
    markers = _confirmed_markers(flow, context)
    blocks: list[Block] = []
    stack: list[_OpenList] = []
    for index, item in enumerate(flow):
        assert not isinstance(item, Float), "every kind of float has a pass that finishes it"
        if not isinstance(item, Passage):
            stack.clear()
            blocks.append(item)
        elif item.level:
            stack.clear()
            spans, places = context.spans(item.lines), context.places(item.lines)
            blocks.append(Heading(spans, item.level, item.is_title, places=places))
        elif marker := markers.get(index):
            _add_item(item, marker, stack, blocks, context)
        else:
            while stack and not _belongs_to_item(item, stack[-1]):
                stack.pop()
            block = _plain_block(item, context)
            if stack:
                stack[-1].block.items[-1].blocks.append(block)
                stack[0].block.places += block.places
            elif isinstance(block, Paragraph) and _is_quotation(item, flow, index, context):
                if not (blocks and isinstance(blocks[-1], Quote)):
                    blocks.append(Quote([]))
                quote = blocks[-1]
                assert isinstance(quote, Quote)
                quote.blocks.append(block)
                quote.places += block.places
            else:
                blocks.append(block)
    return blocks


def _is_listing(passage: Passage, context: Context) -> bool:
    return not context.body.mono and all(map(is_code, passage.lines))


def _plain_block(passage: Passage, context: Context) -> Block:
    places = context.places(passage.lines)
    if _is_listing(passage, context) and not _ADDRESS_ALONE.fullmatch(passage.text):
        return Code(listing_text(passage.lines), places=places)
    return Paragraph(context.spans(passage.lines), places=places)


def _confirmed_markers(flow: Flow, context: Context) -> dict[int, Marker]:
    """By index in the flow. "A. Smith" and "- see" look like items until they stand alone."""
    found = [
        (index, marker)
        for index, item in enumerate(flow)
        if isinstance(item, Passage)
        and not item.level
        and (marker := read_marker(item.lines[0].text))
        and not _is_listing(item, context)
    ]
    confirmed = {}
    for rank, (index, marker) in enumerate(found):
        reach = BULLET_REACH if marker.is_bullet else len(flow)
        before = found[max(0, rank - LOOK_AROUND) : rank]
        after = found[rank + 1 : rank + LOOK_AROUND]
        if (
            marker.is_sure
            or any(marker.follows(other) and index - at <= reach for at, other in reversed(before))
            or any(other.follows(marker) and at - index <= reach for at, other in after)
        ):
            confirmed[index] = marker
    return confirmed


def _shift(line: TextLine, reference: TextLine) -> float:
    """How far one line starts to the right of another, in ems."""
    absolute = line.x0 - reference.x0
    relative = line.indent - reference.indent
    # A column made only of list items hides their indent; a facing page shifts everything.
    return min(absolute, relative, key=abs) / (reference.style.size or 1.0)


def _add_item(
    passage: Passage, marker: Marker, stack: list[_OpenList], blocks: list[Block], context: Context
) -> None:
    line = passage.lines[0]
    depth = _sibling_depth(line, marker, stack)
    places = context.places(passage.lines)
    if depth is None:
        while (
            stack and _shift(line, stack[-1].line) < -INDENT and (stack[-1].hangs or len(stack) > 1)
        ):
            stack.pop()
        level = bool(stack) and _shift(line, stack[-1].line) < INDENT
        if level and (marker.resembles(stack[-1].marker) or stack[-1].marker.is_bullet):
            stack.pop()
        block = List([])
        (stack[-1].block.items[-1].blocks if stack else blocks).append(block)
    else:
        block = stack[depth].block
        del stack[depth:]
    hangs = len(passage.lines) == 1 or _shift(passage.lines[1], line) > INDENT
    stack.append(_OpenList(block, marker, line, hangs))
    spans = context.spans(passage.lines)
    spans = drop_start(spans, len(" ".join(line.text[: marker.length].split())))
    printed = "" if marker.is_bullet and marker.text not in CHECKBOXES else marker.text
    block.items.append(Item(printed, [Paragraph(spans, places=places)]))
    stack[0].block.places += places


def _sibling_depth(line: TextLine, marker: Marker, stack: list[_OpenList]) -> int | None:
    """The open list that an item continues."""
    for depth in reversed(range(len(stack))):
        other = stack[depth]
        shift = abs(_shift(line, other.line))
        if marker.is_bullet and other.marker.is_bullet:
            moved = line.column != other.line.column and shift > 4
            if marker.follows(other.marker) and (shift < 0.8 or moved):
                return depth
        elif marker.follows(other.marker) or (
            marker.resembles(other.marker) and shift < 1 and not marker.is_first
        ):
            return depth
    return None


def _belongs_to_item(passage: Passage, open_list: _OpenList) -> bool:
    """A further paragraph of an item is set under the item's text, all its lines alike."""
    item = open_list.line
    text_starts = (item.hang - item.x0) / (item.style.size or 1.0)
    return open_list.hangs and all(
        max(INDENT, min(text_starts, 2) - 0.7) < _shift(line, item) < text_starts + 4
        for line in passage.lines[:2]
    )


def _is_quotation(passage: Passage, flow: Flow, index: int, context: Context) -> bool:
    """Several lines set in from the running text on both sides, or set in after a colon."""
    lines = passage.lines
    em = context.body.size
    if any(line.hard_break for line in lines) or passage.style.mono:
        return False
    if len(lines) < 2 or not index or not 0.8 * em < passage.style.size < 1.05 * em:
        return False
    before = flow[index - 1]
    if (
        not isinstance(before, Passage)
        or before.level
        or before.lines[-1].column != lines[0].column
    ):
        return False
    above, second = before.lines[-1], lines[1]
    if abs(lines[0].indent - second.indent) > 2.5 * em or len(before.lines) < 2:
        return False
    inset = min(lines[0].indent, second.indent) - above.indent
    narrower = before.lines[-2].x1 - max(line.x1 for line in lines if line.column == above.column)
    return QUOTE_INDENT * em < inset < 8 * em and (
        (narrower > 0.6 * inset and len(lines) > 2)
        or (above.text[-1] in ":：" and ends_sentence(lines[-1].text))
    )
