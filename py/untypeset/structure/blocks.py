"""Passages -> blocks: headings, paragraphs, listings, quotations and lists."""

from dataclasses import replace

from untypeset.captions import caption_kind
from untypeset.document import Block, Code, Figure, Formula, Heading, Paragraph, Quote, Span
from untypeset.layout.regions import Float, TextLine
from untypeset.scripts import ends_sentence, is_unspaced
from untypeset.structure.cues import INDENT
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.joining import drop_start
from untypeset.structure.listings import is_listing, listing_text
from untypeset.structure.lists import OpenLists, confirmed_markers
from untypeset.structure.markers import read_marker
from untypeset.structure.numbering import read_number

QUOTE_INDENT = (1.4, 8.0)  # ems by which a quotation is set in
QUOTE_SIZE = (0.8, 1.05)  # of the size of the text
FIRST_INDENT = 2.5  # ems by which its first line may differ from the rest
RIGHT_INSET = 0.6  # of its inset on the left, at least


def make_blocks(flow: Flow, context: Context) -> list[Block]:
    markers = confirmed_markers(flow, context)
    blocks: list[Block] = []
    lists = OpenLists(blocks, context)
    shown: list[Block] = []  # inside an item, if its list goes on after them
    for index, item in enumerate(flow):
        assert not isinstance(item, Float), "every kind of float has a pass that finishes it"
        if lists and isinstance(item, Figure | Formula):
            shown.append(item)
            continue
        marker = markers.get(index)
        is_text = isinstance(item, Passage) and not item.level
        if not is_text or (shown and isinstance(item, Passage) and not lists.goes_on(item, marker)):
            lists.close()
        while shown:
            lists.add(shown.pop(0))
        if not isinstance(item, Passage):
            blocks.append(item)
        elif marker:
            lists.add_item(item, marker)
        else:
            lists.close_for(item)
            block = _as_block(item, context)
            if not lists and index and _is_quotation(item, flow[index - 1], blocks[-1], context):
                _add_to_quote(block, blocks)
            else:
                lists.add(block)
    return blocks + shown


def _as_block(passage: Passage, context: Context) -> Block:
    lines, places = passage.lines, context.places(passage.lines)
    if passage.level:
        return Heading(
            _heading_spans(lines, context), passage.level, passage.is_title, places=places
        )
    if is_listing(passage, context):
        return Code(listing_text(lines), places=places)
    return Paragraph(context.spans(lines), places=places)


def _heading_spans(lines: list[TextLine], context: Context) -> list[Span]:
    first = lines[0]
    number = len(lines) > 1 and is_unspaced(lines[1].text) and read_number(first.text)
    if number and number.length == len(first.text):
        # Chinese lines join without a space, but a number needs one.
        spaced = [*first.spans, first.spans[-1]._replace(text=" ")]
        lines = [replace(first, spans=spaced), *lines[1:]]
    spans = context.spans(lines)
    marker = read_marker(first.text)
    return drop_start(spans, len(marker.text)) if marker and marker.is_sure else spans


def _add_to_quote(block: Block, blocks: list[Block]) -> None:
    if isinstance(quote := blocks[-1], Quote):
        quote.blocks.append(block)
        quote.places += block.places
    else:
        blocks.append(Quote([block], places=list(block.places)))


def _is_quotation(passage: Passage, before: object, last: Block, context: Context) -> bool:
    """Several lines set in from the running text on both sides, or set in after a colon."""
    lines = passage.lines
    em = context.body.size
    if len(lines) < 2 or not isinstance(before, Passage) or before.level or passage.level:
        return False
    first, second, above = lines[0], lines[1], before.lines[-1]
    if (
        above.column != first.column
        or not QUOTE_SIZE[0] * em < passage.style.size < QUOTE_SIZE[1] * em
        or abs(first.indent - second.indent) > FIRST_INDENT * em
        or any(line.hard_break for line in lines)
        or passage.style.mono
        or caption_kind(first.text)
    ):
        return False
    inset = min(first.indent, second.indent) - above.indent
    if isinstance(last, Quote):
        return abs(inset) < INDENT * em and len(before.lines) > 1
    if not QUOTE_INDENT[0] * em < inset < QUOTE_INDENT[1] * em:
        return False
    if above.text[-1] in ":：" and ends_sentence(lines[-1].text):
        return True
    end = max(line.x1 for line in lines if line.column == above.column)
    return (
        len(lines) > 2 and len(before.lines) > 1 and before.lines[-2].x1 - end > RIGHT_INSET * inset
    )
