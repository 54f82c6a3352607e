"""Give each caption its figure: all the panels between it and the next text."""

from math import fsum
from operator import attrgetter
from typing import NamedTuple

from untypeset.geometry import Box, Boxed, enclose, x_overlap, y_overlap
from untypeset.layout.figures.captions import second_column
from untypeset.layout.figures.draft import Draft, Walls, gather_panels, largest
from untypeset.layout.figures.evidence import is_set_text
from untypeset.layout.figures.ink import CAPTION_REACH, Drawing
from untypeset.layout.figures.labels import take_labels
from untypeset.layout.figures.nearby import gap
from untypeset.layout.figures.notes import is_note
from untypeset.layout.figures.texts import Sheet, Text

# All in ems.
PANEL_GAP = 7.0  # room for the ticks, axis title and heading between two panels
PANEL_CAPTION_GAP = 4.5  # room for the ticks and axis title
ASKEW = 3.0  # added to the distance of a drawing that is off to one side
SIDEWAYS = 0.25  # and so is this share of how far off it is
MOST_ASKEW = 7.0  # however far to the side, it can still be the figure of a caption just under it
SMALLEST = 1.6  # a figure is at least this wide and high
NOTE_GAP = 3.0  # a source that stands between a figure and its caption is this close to both


class _Pair(NamedTuple):
    caption: Text
    drawing: Drawing
    distance: float  # in ems


_by_distance = attrgetter("distance")


def find_captioned(
    drawings: list[Drawing], sheet: Sheet, walls: Walls, tables: list[Box]
) -> list[Draft]:
    em = sheet.em
    captions = [text for text in sheet.texts if text.role == "caption"]
    if not captions:
        return []
    drawings = _with_panel_captions(largest(drawings), sheet)
    # A table competes for the caption like a drawing: an "exhibit" may be either.
    rivals = [d for d in drawings if min(d.x1 - d.x0, d.bottom - d.top) > SMALLEST * em]
    rivals += [Drawing(*table, []) for table in tables]
    above, below, beside = _nearest(captions, rivals, sheet, walls)
    drafts: list[Draft] = []
    used: set[int] = set()
    # A page sets all its captions on one side.
    for pairs in (*sorted((above, below), key=_misfit), beside):
        for caption, drawing, _ in pairs:
            if id(caption) not in used and id(drawing) not in used:
                used |= {id(caption), id(drawing)}
                if drawing.members:
                    drafts.append(Draft(drawing.box, [*drawing.members], caption))
    panels = [d for d in drawings if id(d) not in used]
    gather_panels(drafts, panels, walls, PANEL_GAP * em)
    return [draft for draft in drafts if _complete(draft, sheet, walls)]


def _with_panel_captions(drawings: list[Drawing], sheet: Sheet) -> list[Drawing]:
    """Each panel reaches down over its own caption, which may be long."""
    reach = PANEL_CAPTION_GAP * sheet.em
    below = {
        id(drawing): text
        for text in sheet.texts
        if text.role == "panel"
        for drawing in drawings
        if 0 < text.top - drawing.bottom < reach
        and x_overlap(text, drawing) > (text.x1 - text.x0) / 2
    }
    if len(set(map(id, below.values()))) < 2:  # one alone is the start of a list
        return drawings
    return [
        Drawing(*enclose([d, below[id(d)]]), d.members) if id(d) in below else d for d in drawings
    ]


def _complete(draft: Draft, sheet: Sheet, walls: Walls) -> bool:
    take_labels(draft, sheet, walls)
    walls.add(draft.box)
    if is_set_text(draft, sheet):
        sheet.release(draft.labels + [line for note in draft.notes for line in note.lines])
        return False
    assert draft.caption
    draft.caption_rest = second_column(draft.caption.lines, draft.box, sheet)
    return True


def _misfit(pairs: list[_Pair]) -> float:
    """Lower for the side that pairs more drawings, and more closely."""
    distances = {id(pair.drawing): pair.distance for pair in reversed(pairs)}
    return fsum([distance - 2 * CAPTION_REACH for distance in distances.values()])


def _nearest(
    captions: list[Text], drawings: list[Drawing], sheet: Sheet, walls: Walls
) -> list[list[_Pair]]:
    """Above, below and beside each caption, the closest drawing in sight; closest pairs first."""
    em = sheet.em
    found: list[list[_Pair]] = [[], [], []]
    for caption in captions:
        near = [_Pair(caption, d, _distance(caption, d, em)) for d in drawings]
        near = sorted([pair for pair in near if pair.distance < CAPTION_REACH], key=_by_distance)
        texts = sheet.texts if near else []
        passable = {id(x) for t in texts if _may_pass(caption, t, em) for x in t.lines}
        for side, pairs in zip((_above, _below, _beside), found, strict=True):
            for pair in near:
                between = side(caption, pair.drawing, em)
                if between and passable.issuperset(map(id, walls.within(between))):
                    pairs.append(pair)
                    break
    return [sorted(pairs, key=_by_distance) for pairs in found]


def _distance(caption: Text, drawing: Drawing, em: float) -> float:
    """In ems. A short caption at the margin can be far to the left of a centred picture."""
    across, down = -x_overlap(caption, drawing) / em, -y_overlap(caption, drawing) / em
    if across <= 0 or down <= 0:
        return max(across, down, 0.0)
    return down + min(ASKEW + SIDEWAYS * across, MOST_ASKEW)


def _may_pass(caption: Text, text: Text, em: float) -> bool:
    """A subtitle or a source may stand between a caption and its figure."""
    return text is caption or (is_note(text, em) and gap(caption, text) < NOTE_GAP * em)


def _shared_span(caption: Text, item: Boxed) -> tuple[float, float]:
    if x_overlap(caption, item) > 0:
        return max(caption.x0, item.x0), min(caption.x1, item.x1)
    both = enclose([caption, item])
    return both.x0, both.x1


# The space between a caption and something on one side of it; None if it is on another.


def _above(caption: Text, item: Boxed, em: float) -> Box | None:
    x0, x1 = _shared_span(caption, item)
    return Box(x0, item.bottom, x1, caption.bottom) if item.bottom < caption.top + em else None


def _below(caption: Text, item: Boxed, em: float) -> Box | None:
    x0, x1 = _shared_span(caption, item)
    return Box(x0, caption.top, x1, item.top) if item.top > caption.bottom - em else None


def _beside(caption: Text, item: Boxed, em: float) -> Box | None:
    if y_overlap(caption, item) < -em or x_overlap(caption, item) > em:
        return None
    return Box(min(caption.x1, item.x1), caption.top, max(caption.x0, item.x0), caption.bottom)
