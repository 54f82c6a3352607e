"""Group what is painted on a page into drawings, apart from the frames and shading of its text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from untypeset.geometry import Box, Boxed, x_overlap, y_overlap
from untypeset.layout.figures.nearby import Cluster, Index, area, cluster, gap
from untypeset.layout.figures.prose import Survey, Text
from untypeset.page import Fill, Page, Picture, Rule, Shape

Ink = Picture | Shape | Fill | Rule
Drawing = Cluster[Ink]

# All in ems.
TOUCHING = 0.5  # strokes and tiles this close are one drawing
CAPTION_REACH = 6.0  # pictures often carry white margins of their own
LINE_HEIGHT = 2.2  # anything lower that shares a row with text is part of that row

WHITE = 0xFFFFFF
MARGIN = 0.1  # of the page's height: where running headers and their logos stand
BACKDROP = 0.8  # of the page's area
MOST_LAYERS = 4  # page tint, panel, frame, and shading inside it


def in_margin(item: Boxed, page: Page) -> bool:
    return item.bottom < MARGIN * page.height or item.top > (1 - MARGIN) * page.height


def visible_ink(page: Page, tables: Sequence[Box]) -> list[Ink]:
    """All but the paper, and the rules and shading of tables."""
    ink: list[Ink] = [*page.shapes]
    ink += [item for item in page.fills if item.color != WHITE]
    ink += [item for item in page.rules if item.color != WHITE]
    for table in tables:
        ink = [item for item in ink if not table.holds(item)]
    largest = BACKDROP * page.width * page.height
    return [item for item in ink if area(item) < largest] + [*page.pictures]


def has_bars(ink: Sequence[Ink]) -> bool:
    """Whether boxes of one thickness rise from one base to several lengths, with white between."""
    ends: defaultdict[tuple[int, int, int], dict[int, Fill]] = defaultdict(dict)
    for bar in ink:
        if isinstance(bar, Fill):
            ends[0, round(bar.bottom), round(bar.x1 - bar.x0)][round(bar.top)] = bar
            ends[1, round(bar.x0), round(bar.bottom - bar.top)][round(bar.x1)] = bar
    for (lying, _, thickness), bars in ends.items():
        if len(bars) >= 3:
            starts = sorted([bar.top if lying else bar.x0 for bar in bars.values()])
            if starts[-1] - starts[0] > 1.2 * thickness * (len(starts) - 1):
                return True
    return False


def find_drawings(ink: list[Ink], survey: Survey, page: Page) -> list[Drawing]:
    texts = Index(survey.texts, page.height)
    ink = [item for item in ink if not _is_separator(item, texts, survey.em, page)]
    return list(_peel(ink, survey, texts, 0))


def _is_separator(item: Ink, texts: Index[Text], em: float, page: Page) -> bool:
    """A long rule under a header or a caption would tie together the figures that it passes."""
    if item.x1 - item.x0 < 10 * em or item.bottom - item.top > 0.5 * em:
        return False
    near = Box(item.x0, item.top - em, item.x1, item.bottom + em)
    return not isinstance(item, Picture) and (in_margin(item, page) or bool(texts.touching(near)))


def _peel(ink: list[Ink], survey: Survey, texts: Index[Text], layer: int) -> Iterator[Drawing]:
    """Strip whatever lies behind or round text, until only drawings are left."""
    em = survey.em
    for drawing in cluster(ink, TOUCHING * em):
        held = [
            text
            for text in texts.touching(drawing)
            if not survey.is_loose(text.lines[0]) and _covers(drawing, text)
        ]
        if held:
            for text in _labels_among(held, drawing, survey):
                survey.release(text)
                held.remove(text)
        if not held:
            yield drawing
        elif layer < MOST_LAYERS:
            yield from _peel(_without_setting(drawing, held, em), survey, texts, layer + 1)
        else:
            pictures = [item for item in drawing.members if isinstance(item, Picture)]
            yield from cluster([p for p in pictures if not _is_behind(p, held)], TOUCHING * em)


def _covers(item: Boxed, text: Text) -> bool:
    return any(
        x_overlap(item, line) > 0.5 * min(line.x1 - line.x0, item.x1 - item.x0)
        and item.top < (line.top + line.bottom) / 2 < item.bottom
        for line in text.lines
    )


def _is_behind(item: Ink, held: list[Text]) -> bool:
    covered = [text for text in held if gap(item, text) < 0 and _covers(item, text)]
    return bool(covered)


def _labels_among(held: list[Text], drawing: Drawing, survey: Survey) -> list[Text]:
    """The legends of a captioned chart and the steps of a flow chart can read like prose."""
    em = survey.em
    box = drawing.box
    shapes = sum(isinstance(item, Shape | Picture) for item in drawing.members)
    inner = [text for text in held if text.role in ("prose", "heading", "panel")]
    if (
        not (shapes >= 2 or has_bars(drawing.members))
        or any(t.x1 - t.x0 > 0.7 * box.width and len(t.lines) > 1 for t in inner)
        or any(len(text.lines) > 8 or not box.grown(em).holds(text) for text in inner)
        or any(text.role == "caption" for text in held)
        or not any(t.role == "caption" and gap(t, box) < CAPTION_REACH * em for t in survey.texts)
    ):
        return []
    return inner


def _without_setting(drawing: Drawing, held: list[Text], em: float) -> list[Ink]:
    """Less the backdrops of the text, or failing those, the frame."""
    rest = [item for item in drawing.members if not _is_behind(item, held)]
    if len(rest) < len(drawing.members):
        return rest
    inside = drawing.box.grown(-TOUCHING * em)
    return [item for item in rest if isinstance(item, Picture) or not _is_edge(item, inside, em)]


def _is_edge(item: Ink, inside: Box, em: float) -> bool:
    """Whether it is a side or a corner of a frame."""
    if item.x1 - item.x0 < 1.5 * em and (item.x0 < inside.x0 or item.x1 > inside.x1):
        return True
    low = item.bottom - item.top < 1.5 * em
    return (low and (item.top < inside.top or item.bottom > inside.bottom)) or (
        y_overlap(item, inside) <= 0
    )
