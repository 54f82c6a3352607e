"""Nested lists, from the markers that start passages and how far each is indented."""

from dataclasses import dataclass

from untypeset.document import Block, Item, List, Paragraph
from untypeset.layout.regions import TextLine
from untypeset.structure.cues import INDENT, UNDER
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.joining import drop_start
from untypeset.structure.listings import is_listing
from untypeset.structure.markers import CHECKBOXES, Marker, read_marker

LOOK_AROUND = 30  # markers within which a number must find its neighbour to start an item
BULLET_REACH = 6  # passages between two dashes of one list; any two dashes look alike
# In ems.
SAME_LEVEL = 0.8  # numbers of one list are aligned at either end
WIDEST_HANG = 2.0  # the later paragraphs of an item may start before a wider marker's text
OTHER_COLUMN = 4.0  # a shift this large, across a break, says nothing about depth


def confirmed_markers(flow: Flow, context: Context) -> dict[int, Marker]:
    """By index in the flow. "A. Smith" and "- see" look like items until they stand alone."""
    found = [
        (index, marker)
        for index, item in enumerate(flow)
        if isinstance(item, Passage)
        and not item.level
        and (marker := read_marker(item.lines[0].text))
        and not is_listing(item, context)
        and not _is_choice(item.lines[0].text, marker)
    ]
    confirmed = {}
    for rank, (index, marker) in enumerate(found):
        reach = BULLET_REACH if marker.is_bullet else len(flow)
        before = found[max(0, rank - LOOK_AROUND) : rank]
        after = found[rank + 1 : rank + LOOK_AROUND]
        if (
            marker.is_sure
            or _is_set_as_item(flow[index], marker)
            or any(marker.follows(other) and index - at <= reach for at, other in reversed(before))
            or any(other.follows(marker) and at - index <= reach for at, other in after)
        ):
            confirmed[index] = marker
    return confirmed


def _is_choice(text: str, marker: Marker) -> bool:
    """Tick boxes in a row are one answer: "□ Yes ☑ No"."""
    rest = text[marker.length :]
    return marker.text in CHECKBOXES and any(box in rest for box in CHECKBOXES + "√")


def _is_set_as_item(item: object, marker: Marker) -> bool:
    """By its tag, or as a dash that stands out in the margin of its text."""
    assert isinstance(item, Passage)
    first, *others = item.lines
    if first.tag and any(node.role == "LI" for node in first.tag.path):
        return True
    hangs = bool(others) and abs(others[0].x0 - first.hang) < UNDER * first.style.size
    is_dash = marker.text in "-–—" and not first.first_style.mono
    return is_dash and (hangs or "\t" in first.text[: marker.length])


@dataclass(slots=True)
class _Level:
    block: List
    marker: Marker  # of its latest item
    line: TextLine  # the first of that item
    hangs: bool  # the item's text is set in from its marker


class OpenLists:
    """The lists that the next passage may belong to, outermost first."""

    def __init__(self, blocks: list[Block], context: Context) -> None:
        self._blocks = blocks
        self._context = context
        self._levels: list[_Level] = []

    def __bool__(self) -> bool:
        return bool(self._levels)

    def close(self) -> None:
        self._levels.clear()

    def add(self, block: Block) -> None:
        """Put the block in the innermost open item, or else in the document."""
        if self._levels:
            self._levels[-1].block.items[-1].blocks.append(block)
            self._levels[0].block.places += block.places
        else:
            self._blocks.append(block)

    def goes_on(self, passage: Passage, marker: Marker | None) -> bool:
        """Whether the passage belongs to any open list."""
        if marker:
            return self._sibling_depth(passage.lines[0], marker) is not None
        return any(_is_under(passage, level) for level in self._levels)

    def close_for(self, passage: Passage) -> None:
        """Close the lists whose item this unmarked passage is not part of."""
        while self._levels and not _is_under(passage, self._levels[-1]):
            self._levels.pop()

    def add_item(self, passage: Passage, marker: Marker) -> None:
        line = passage.lines[0]
        depth = self._sibling_depth(line, marker)
        if depth is None:
            self._close_before_new_list(line, marker)
            block = List([])
            self.add(block)
        else:
            block = self._levels[depth].block
            del self._levels[depth:]
        hangs = len(passage.lines) == 1 or _shift(passage.lines[1], line) > INDENT
        self._levels.append(_Level(block, marker, line, hangs))
        printed = "" if marker.is_bullet and marker.text not in CHECKBOXES else marker.text
        block.items.append(Item(printed, []))
        length = len(" ".join(line.text[: marker.length].split()))
        spans = drop_start(self._context.spans(passage.lines), length)
        self.add(Paragraph(spans, places=self._context.places(passage.lines)))

    def _sibling_depth(self, line: TextLine, marker: Marker) -> int | None:
        """The open list that an item continues."""
        moved = None
        for depth, level in reversed(list(enumerate(self._levels))):
            shift = abs(_shift(line, level.line))
            if marker.follows(level.marker):
                if shift < SAME_LEVEL or not marker.is_bullet:
                    return depth
                if moved is None and line.column != level.line.column and shift > OTHER_COLUMN:
                    moved = depth
            elif shift < SAME_LEVEL and marker.resembles(level.marker) and not marker.is_first:
                return depth
        return moved

    def _close_before_new_list(self, line: TextLine, marker: Marker) -> None:
        """Leave open only the item that the new list is part of."""
        levels = self._levels
        while levels and _shift(line, levels[-1].line) < -INDENT:
            if not levels[-1].hangs and len(levels) == 1:
                break  # its first line was indented like a paragraph's
            levels.pop()
        # Without an indent, only another kind of number shows a finer level.
        if not levels:
            return
        outer, above = levels[-1].marker, levels[-1].line
        alike = marker.resembles(outer) or outer.is_bullet
        # Bullets and numbers differ in width, so compare where their texts start.
        beside = marker.is_bullet and abs(line.hang - above.hang) < INDENT * line.style.size
        if (alike and _shift(line, above) < INDENT) or (beside and above.text[-1] not in ":："):
            levels.pop()


def _shift(line: TextLine, reference: TextLine) -> float:
    """How far one line starts to the right of another, in ems."""
    absolute = reference.x1 - line.x1 if line.rtl else line.x0 - reference.x0
    relative = line.indent - reference.indent
    # A column made only of list items hides their indent; a facing page shifts everything.
    return min(absolute, relative, key=abs) / (reference.style.size or 1.0)


def _is_under(passage: Passage, level: _Level) -> bool:
    """A further paragraph of an item is set under the item's text, all its lines alike."""
    item = level.line
    text_starts = (item.hang - item.x0) / (item.style.size or 1.0)
    least = max(INDENT, min(text_starts, WIDEST_HANG) - SAME_LEVEL)
    return level.hangs and all(
        least < _shift(line, item) < text_starts + OTHER_COLUMN for line in passage.lines[:2]
    )
