"""A figure as it grows from one drawing, and what stops it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from untypeset.geometry import Box, Boxed, enclose, x_overlap, y_overlap
from untypeset.layout.figures.ink import Drawing, Ink, in_margin
from untypeset.layout.figures.nearby import Index, area, gap
from untypeset.layout.figures.texts import Text
from untypeset.page import Line, Page, Rule

ROW_STRETCH = 2.5  # panels in a row are spread to fill the line
MOST_DRAWINGS = 150  # the largest on a page; any others are specks among them
PANEL_HEIGHT = 0.25  # of its figure's, at least
LEVEL = 0.8  # of a panel's height, at least, lies beside the rest of its row
STEPS = (1 / 6, 1 / 2, 1)  # of the reach: short first, so that a panel joins the nearer figure


@dataclass(slots=True, eq=False)
class Draft:
    box: Box
    ink: list[Ink]
    caption: Text | None = None
    caption_rest: list[Line] = field(default_factory=list)  # in a second column
    labels: list[Line] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)

    @property
    def whole(self) -> Box:
        return enclose([self.box, *filter(None, [self.caption]), *self.caption_rest, *self.notes])


class Walls:
    """What a figure cannot reach across: paragraphs, captions, tables and other figures."""

    def __init__(self, texts: Sequence[Text], tables: Sequence[Box], page: Page) -> None:
        lines = [line for text in texts if text.role != "panel" for line in text.lines]
        self._lines = Index(lines)
        self._boxes = [*tables]
        self._page = page

    def add(self, box: Box) -> None:
        self._boxes.append(box)

    def within(self, box: Box) -> list[Boxed]:
        """Those that it does more than graze."""
        box = box.grown(-1)
        return [*self._lines.touching(box), *[wall for wall in self._boxes if gap(wall, box) < 0]]

    def block(self, box: Box, addition: Boxed) -> bool:
        """Whether taking in the addition would run the box into one more, or into the header."""
        height = addition.bottom - addition.top
        close = gap(box, addition) < height and box.x0 < addition.x0 < addition.x1 < box.x1
        if in_margin(addition, self._page) and y_overlap(box, addition) < 0 and not close:
            return True
        return len(self.within(enclose([box, addition]))) > len(self.within(box))


def largest(drawings: list[Drawing]) -> list[Drawing]:
    return sorted(drawings, key=area, reverse=True)[:MOST_DRAWINGS]


def gather_panels(drafts: list[Draft], drawings: list[Drawing], walls: Walls, reach: float) -> None:
    """Add the drawings within reach to the figures that they are closest to."""
    rest = [d for d in drawings if len(d.members) != 1 or not isinstance(d.members[0], Rule)]
    for step in STEPS:
        count = -1
        while count != len(rest):
            count = len(rest)
            rest = [d for d in rest if not _join_nearest(d, drafts, walls, step * reach)]


def _in_row(drawing: Drawing, draft: Draft) -> bool:
    """Whether it is beside a captioned figure, and of a panel's height or over the same caption."""
    shared = y_overlap(draft.box, drawing)
    return draft.caption is not None and (
        shared > max(LEVEL * drawing.box.height, PANEL_HEIGHT * draft.box.height)
        or x_overlap(draft.caption, drawing) > 0 < shared
    )


def _join_nearest(drawing: Drawing, drafts: list[Draft], walls: Walls, reach: float) -> bool:
    for draft in sorted(drafts, key=lambda draft: gap(draft.box, drawing)):
        if gap(draft.box, drawing) > (ROW_STRETCH * reach if _in_row(drawing, draft) else reach):
            continue
        box = enclose([draft.box, drawing])
        if not walls.block(draft.box, drawing) and not any(
            other is not draft and gap(other.box, box) < 0 for other in drafts
        ):
            draft.box = box
            draft.ink += drawing.members
            return True
    return False
