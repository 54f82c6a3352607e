"""With no caption to vouch for it, a drawing must show by itself that it is a figure."""

from collections.abc import Iterator

from untypeset.geometry import Box, Boxed, enclose
from untypeset.layout.figures.draft import Draft, Walls, gather_panels, largest
from untypeset.layout.figures.evidence import is_chart_or_diagram, is_drawn
from untypeset.layout.figures.ink import BACKDROP, TOUCHING, Drawing, Ink, bleeds, in_margin
from untypeset.layout.figures.labels import take_labels
from untypeset.layout.figures.nearby import area, cluster
from untypeset.layout.figures.texts import Sheet
from untypeset.page import Line, Page, Picture, Shape

# All in ems.
ICON = 4.5  # a picture that fits in this square is an ornament
LINE_HEIGHT = 2.2  # anything lower that shares a row with text is part of that row
LEGEND_REACH = 2.5  # from a chart to the keys of its legend
WORD_GAP = 2.0  # between the parts of a formula or a heading that is drawn as outlines

MASTHEAD = 0.16  # of the page's height: a small picture this near the top or bottom is a logo
INTRICATE = 30  # segments: more than a ribbon, a swoosh or a speech bubble has
OVERPRINTED = 0.03  # of its area: a picture with more text on it is that text's background


def find_uncaptioned(
    drawings: list[Drawing], captioned: list[Draft], sheet: Sheet, walls: Walls, page: Page
) -> list[Draft]:
    def unclaimed(candidates: list[Drawing]) -> list[Drawing]:
        for draft in (*captioned, *drafts):
            candidates = [drawing for drawing in candidates if not draft.box.holds(drawing)]
        return candidates

    drafts: list[Draft] = []
    drawings = unclaimed(drawings)
    ranked = largest(drawings)
    for drawing in ranked:
        if unclaimed([drawing]) and (draft := _as_chart(drawing, ranked, sheet, walls, page)):
            drafts.append(draft)
            walls.add(draft.box)
    drawings = unclaimed(drawings)
    outlines = [d for d in drawings if is_drawn(d.members) and not _lines_on(d, sheet)]
    if not page.needs_ocr:  # or else its outlines are its text
        drafts += _artwork(outlines, sheet, walls, page)
    pictures = [x for d in unclaimed(drawings) for x in d.members if isinstance(x, Picture)]
    return drafts + list(_pictures(pictures, sheet, page))


def _as_chart(
    drawing: Drawing, others: list[Drawing], sheet: Sheet, walls: Walls, page: Page
) -> Draft | None:
    if bleeds(drawing, page) or not _stands_alone(drawing, sheet, page):
        return None
    draft = Draft(drawing.box, [*drawing.members])
    if is_drawn(drawing.members):
        largest_part = area(drawing) / 2  # a larger neighbour is a chart of its own
        parts = [other for other in others if area(other) < largest_part]
        gather_panels([draft], parts, walls, LEGEND_REACH * sheet.em)
    take_labels(draft, sheet, walls)
    if is_chart_or_diagram(draft, sheet):
        return draft
    sheet.release(draft.labels)
    return None


def _artwork(drawings: list[Drawing], sheet: Sheet, walls: Walls, page: Page) -> Iterator[Draft]:
    """Drawings with no text of their own: illustrations, and formulas drawn as outlines."""
    for group in cluster(drawings, WORD_GAP * sheet.em):
        whole = not walls.within(group.box) and not _lines_on(group, sheet)
        for parts in [group.members] if whole else [[part] for part in group.members]:
            box = enclose(parts)
            ink = [item for part in parts for item in part.members]
            segments = sum([item.segments for item in ink if isinstance(item, Shape)])
            if segments > INTRICATE and not bleeds(box, page) and _stands_alone(box, sheet, page):
                yield Draft(box, ink)


def _pictures(pictures: list[Picture], sheet: Sheet, page: Page) -> Iterator[Draft]:
    """Each picture or set of tiles, unless it is a background. Text on it stays text."""
    bare: list[Ink] = [p for p in pictures if not _is_background(p, sheet, page)]
    for group in cluster(bare, TOUCHING * sheet.em):
        if _stands_alone(group, sheet, page) and not _is_background(group, sheet, page):
            yield Draft(group.box, group.members)


def _is_background(item: Boxed, sheet: Sheet, page: Page) -> bool:
    lines = _lines_on(item, sheet)
    if lines and (area(item) > BACKDROP * page.box.area or bleeds(item, page)):
        return True
    return sum([int(area(line)) for line in lines]) > OVERPRINTED * area(item)


def _lines_on(item: Boxed, sheet: Sheet) -> list[Line]:
    box = Box(item.x0, item.top, item.x1, item.bottom)
    return [line for line in sheet.lines.touching(box) if box.holds(line)]


def _stands_alone(item: Boxed, sheet: Sheet, page: Page) -> bool:
    """Whether it is neither an icon, a rule, a logo in the margin nor part of a line of text."""
    em = sheet.em
    width, height = item.x1 - item.x0, item.bottom - item.top
    if max(width, height) < ICON * em or min(width, height) < em or in_margin(item, page):
        return False
    if min(item.bottom, page.height - item.top) < MASTHEAD * page.height and page.number == 1:
        return False
    upright_bar = width < LINE_HEIGHT * em < height
    return not upright_bar and not _is_inline(item, sheet)


def _is_inline(item: Boxed, sheet: Sheet) -> bool:
    height, reach = item.bottom - item.top, WORD_GAP * sheet.em
    row = Box(item.x0 - reach, item.top + height / 3, item.x1 + reach, item.bottom - height / 3)
    return height <= LINE_HEIGHT * sheet.em and bool(sheet.lines.touching(row))
