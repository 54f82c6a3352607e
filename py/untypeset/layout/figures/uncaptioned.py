"""With no caption to vouch for it, a drawing must show by itself that it is a figure."""

from untypeset.geometry import Box, Boxed
from untypeset.layout.figures.ink import (
    BACKDROP,
    LINE_HEIGHT,
    TOUCHING,
    Drawing,
    has_bars,
    in_margin,
)
from untypeset.layout.figures.labels import is_chart_or_diagram, is_drawn, take_labels
from untypeset.layout.figures.nearby import area, cluster, gap
from untypeset.layout.figures.pairing import MOST_DRAWINGS, Draft, Walls, gather_panels
from untypeset.layout.figures.prose import Survey
from untypeset.page import Line, Page, Picture, Shape

# All in ems.
ICON = 4.0  # a picture that fits in this square is an ornament
LEGEND_REACH = 2.5
INTRICATE = 30  # segments: more than a ribbon, a swoosh or a speech bubble has


def find_uncaptioned(
    drawings: list[Drawing],
    captioned: list[Draft],
    survey: Survey,
    walls: Walls,
    taken: set[int],
    page: Page,
) -> list[Draft]:
    em = survey.em
    drafts: list[Draft] = []
    drawings = sorted(drawings, key=area, reverse=True)
    parts = [d for d in drawings if not is_drawn(d.members) is True and not in_margin(d, page)]
    for drawing in drawings[:MOST_DRAWINGS]:
        if not _stands_alone(drawing, survey, page) or any(
            draft.box.holds(drawing) for draft in (*captioned, *drafts)
        ):
            continue
        lines = _lines_in(drawing.box, survey, taken)
        if is_drawn(drawing.members) and not page.needs_ocr and _is_artwork(drawing):
            draft = Draft(drawing.box, list(drawing.members))
            near = [d for d in parts if d is not drawing and area(d) < 0.5 * area(drawing)]
            gather_panels([draft], near, walls, LEGEND_REACH * em)
            trial = set(taken)
            take_labels(draft, survey, walls, trial)
            if is_chart_or_diagram(draft.ink, draft.box, draft.labels, survey):
                taken |= trial
                drafts.append(draft)
                walls.add(draft.box)
                continue
            if not lines and _is_intricate(drawing):
                drafts.append(Draft(drawing.box, drawing.members))
                continue
        drafts += _bare_pictures(drawing, survey, taken, page)
    return drafts


def _lines_in(box: Box, survey: Survey, taken: set[int]) -> list[Line]:
    lines = survey.lines.touching(box)
    return [line for line in lines if box.holds(line) and id(line) not in taken]


def _stands_alone(item: Boxed, survey: Survey, page: Page) -> bool:
    """Whether it is neither an icon, a rule, a logo in the margin nor part of a line of text."""
    em = survey.em
    width, height = item.x1 - item.x0, item.bottom - item.top
    if max(width, height) < ICON * em or min(width, height) < em or in_margin(item, page):
        return False
    if height > LINE_HEIGHT * em:
        return width > LINE_HEIGHT * em
    row = Box(item.x0 - 2 * em, item.top + height / 3, item.x1 + 2 * em, item.bottom - height / 3)
    return not survey.lines.touching(row)


def _is_artwork(drawing: Drawing) -> bool:
    return any(isinstance(item, Shape) for item in drawing.members) or has_bars(drawing.members)


def _is_intricate(drawing: Drawing) -> bool:
    return sum(item.segments for item in drawing.members if isinstance(item, Shape)) > INTRICATE


def _bare_pictures(drawing: Drawing, survey: Survey, taken: set[int], page: Page) -> list[Draft]:
    """The pictures that no text is printed on."""
    pictures = [
        item
        for item in drawing.members
        if isinstance(item, Picture) and not _lines_in(Box(*item[:4]), survey, taken)
    ]
    return [
        Draft(group.box, [*group.members])
        for group in cluster(pictures, TOUCHING * survey.em)
        if _stands_alone(group, survey, page) and not _lines_in(group.box, survey, taken)
    ]
