"""Give each caption its drawings: all the panels between it and the next text."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from untypeset.geometry import Box, Boxed, enclose, x_overlap, y_overlap
from untypeset.layout.figures.ink import CAPTION_REACH, Drawing, Ink
from untypeset.layout.figures.nearby import Index, area, gap
from untypeset.layout.figures.prose import Text
from untypeset.page import Line, Rule

# All in ems.
PANEL_GAP = 7.0  # room for the ticks, axis title and heading between two panels
SMALLEST = 2.0  # a figure is at least this wide and high
MOST_DRAWINGS = 150  # the largest ones; any others lie among them


@dataclass(slots=True, eq=False)
class Draft:
    """A figure as it grows."""

    box: Box
    ink: list[Ink]
    caption: Text | None = None
    labels: list[Line] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)

    def take(self, drawing: Drawing) -> None:
        self.box = enclose([self.box, drawing])
        self.ink += drawing.members


class Walls:
    """What a figure cannot reach across: paragraphs, captions, tables and other figures."""

    def __init__(self, texts: Sequence[Text], tables: Sequence[Box], height: float) -> None:
        self._index: Index[Boxed] = Index(tables, height)
        for text in texts:
            if text.role != "panel":
                for line in text.lines:
                    self._index.add(line)

    def add(self, box: Box) -> None:
        self._index.add(box)

    def within(self, box: Box) -> list[Boxed]:
        return self._index.touching(box.grown(-1))

    def block(self, box: Box, addition: Boxed) -> bool:
        """Whether the box would run into one more of them by taking in the addition."""
        return len(self.within(enclose([box, addition]))) > len(self.within(box))


def pair_captions(
    texts: list[Text], drawings: list[Drawing], walls: Walls, em: float
) -> tuple[list[Draft], list[Drawing]]:
    """The captioned figures, and the drawings that are left."""
    captions = [text for text in texts if text.role == "caption"]
    if not captions:
        return [], drawings
    passable = {id(line) for text in texts if _is_passable(text) for line in text.lines}
    large = [d for d in drawings if min(d.x1 - d.x0, d.bottom - d.top) > 0.8 * SMALLEST * em]
    large = sorted(large, key=area, reverse=True)[:MOST_DRAWINGS]
    above, below, beside = (
        _nearest(captions, large, walls, passable, side, em) for side in ("above", "below", "beside")
    )
    # A page sets all its captions on one side, and where both fit, on the nearer.
    sides = sorted((above, below), key=lambda pairs: (-len(pairs), _spread(pairs, pairs is below)))
    drafts: list[Draft] = []
    taken: set[int] = set()
    for caption, drawing in [pair for side in (*sides, beside) for pair in side]:
        if id(caption) not in taken and id(drawing) not in taken:
            taken |= {id(caption), id(drawing)}
            drafts.append(Draft(drawing.box, list(drawing.members), caption))
    rest = [drawing for drawing in drawings if id(drawing) not in taken]
    return drafts, gather_panels(drafts, rest, walls, PANEL_GAP * em)


def _is_passable(text: Text) -> bool:
    """A subtitle or a source may stand between a caption and its figure."""
    return text.role == "source" or (text.role != "caption" and len(text.lines) == 1 and (
        text.role != "table-caption"
    ))


def _spread(pairs: list[tuple[Text, Drawing]], unusual: bool) -> int:
    return sum(int(max(0, gap(*pair)) * (2 if unusual else 1)) for pair in pairs)


def _nearest(
    captions: list[Text],
    drawings: list[Drawing],
    walls: Walls,
    passable: set[int],
    side: str,
    em: float,
) -> list[tuple[Text, Drawing]]:
    """For each caption, the closest drawing in sight on that side."""
    pairs = []
    for caption in captions:
        own = {id(line) for line in caption.lines} | passable
        facing = [d for d in drawings if gap(caption, d) < 1.5 * CAPTION_REACH * em]
        for drawing in sorted(facing, key=lambda d: gap(caption, d)):
            between = _between(caption, drawing, side, em)
            if between and all(id(wall) in own for wall in walls.within(between)):
                pairs.append((caption, drawing))
                break
    return sorted(pairs, key=lambda pair: (x_overlap(*pair) < 0, gap(*pair)))


def _between(caption: Text, drawing: Drawing, side: str, em: float) -> Box | None:
    """The space that separates them, if the drawing is on that side."""
    x0, top, x1, bottom = enclose([caption, drawing])
    if side == "beside":
        if y_overlap(caption, drawing) < -em or x_overlap(caption, drawing) > em:
            return None
        return Box(min(caption.x1, drawing.x1), caption.top, max(caption.x0, drawing.x0), caption.bottom)
    if x_overlap(caption, drawing) > 0:
        x0, x1 = max(caption.x0, drawing.x0), min(caption.x1, drawing.x1)
    if side == "above" and drawing.bottom < caption.top + em:
        return Box(x0, drawing.bottom, x1, caption.bottom)
    if side == "below" and drawing.top > caption.bottom - em:
        return Box(x0, caption.top, x1, drawing.top)
    return None


def gather_panels(
    drafts: list[Draft], drawings: list[Drawing], walls: Walls, reach: float
) -> list[Drawing]:
    """Add the drawings to the figures that they are closest to. Returns those out of reach."""
    ranked = sorted(drawings, key=area, reverse=True)
    rest = ranked[:MOST_DRAWINGS]
    # Short steps first, so that a panel goes to the nearer of two figures.
    for step in (reach / 6, reach / 2, reach):
        count = -1
        while count != len(rest):
            count = len(rest)
            rest = [d for d in rest if not _join_nearest(d, drafts, walls, step)]
    rest += ranked[MOST_DRAWINGS:]
    return [d for d in rest if not any(draft.box.holds(d) for draft in drafts)]


def _join_nearest(drawing: Drawing, drafts: list[Draft], walls: Walls, reach: float) -> bool:
    if len(drawing.members) == 1 and isinstance(drawing.members[0], Rule):
        return False
    for draft in sorted(drafts, key=lambda draft: gap(draft.box, drawing)):
        caption = draft.caption
        # Panels in a row can be far apart, and their caption spans them.
        spanned = caption and x_overlap(caption, drawing) > 0 < y_overlap(draft.box, drawing)
        if gap(draft.box, drawing) > (3 * reach if spanned else reach):
            continue
        whole = enclose([draft.box, drawing])
        if not walls.block(draft.box, drawing) and not any(
            other is not draft and gap(other.box, whole) < 0 for other in drafts
        ):
            draft.take(drawing)
            return True
    return False
