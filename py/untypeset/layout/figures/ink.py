"""Group what is painted on a page into drawings, apart from the frames and shading of its text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, islice

from untypeset.geometry import Box, Boxed, y_overlap
from untypeset.layout.figures.nearby import Cluster, Index, cluster, gap, is_stacked
from untypeset.layout.figures.texts import Sheet, Text
from untypeset.page import Fill, Line, Page, Picture, Rule, Shape

Ink = Picture | Shape | Fill | Rule
Drawing = Cluster[Ink]
ART = (Picture, Shape)  # what text and tables have no use for

# All in ems.
TOUCHING = 0.5  # strokes and tiles this close are one drawing
CAPTION_REACH = 9.0  # room for ticks, an axis title and a legend
SEPARATOR_LENGTH = 10.0  # a rule that parts two texts is as long as a narrow column
CORNER = 1.5  # the sides and rounded corners of a frame are thinner than this

WHITE = 0xFFFFFF
SEAM = 1.0  # points by which the strips of one picture are out of true
MARGIN = 0.1  # of the page's height: where running headers and their logos stand
BACKDROP = 0.8  # of the page's area
PICTURE_EDGE = 0.15  # of its height: often blank, so that authors let text overlap it
MOST_LAYERS = 5  # page tint, panel, frame, and shading inside it
LONGEST_STEP = 8  # lines in one box of a flow chart
WIDEST_STEP = 0.7  # of its chart's width; lines that are wider are a paragraph in a frame
HEADER_RULE = 0.6  # of the page's width, at least
FEWEST_BARS = 3  # any two boxes differ in length
BAR_PITCH = 1.2  # of their thickness, at least: shaded cells have no white between them


def in_margin(item: Boxed, page: Page) -> bool:
    return item.bottom < MARGIN * page.height or item.top > (1 - MARGIN) * page.height


def bleeds(item: Boxed, page: Page) -> bool:
    """Whether it runs off the paper, as bands and corner ornaments do."""
    return min(item.x0, item.top, page.width - item.x1, page.height - item.bottom) < 1


def visible_ink(page: Page, tables: Sequence[Box]) -> list[Ink]:
    """All but the paper, and the rules and shading of tables."""
    ink: list[Ink] = [item for item in page.fills if item.color != WHITE]
    ink += [item for item in page.rules if item.color != WHITE]
    ink += page.shapes
    for table in tables:
        ink = list(filterfalse(table.holds, ink))
    largest = BACKDROP * page.width * page.height
    ink = [item for item in ink if (item.x1 - item.x0) * (item.bottom - item.top) < largest]
    return [*ink, *_join_strips(page.pictures)]


def _join_strips(pictures: list[Picture]) -> list[Picture]:
    """Printer drivers cut a picture into strips, which must be judged as one."""
    joined: list[Picture] = []
    for strip in pictures:
        last = joined[-1] if joined else None
        if (
            last
            and abs(last.x0 - strip.x0) + abs(last.x1 - strip.x1) < SEAM
            and abs(y_overlap(last, strip)) < SEAM
        ):
            top, bottom = min(last.top, strip.top), max(last.bottom, strip.bottom)
            joined[-1] = last._replace(top=top, bottom=bottom)
        else:
            joined.append(strip)
    return joined


def has_many(ink: Iterable[Ink], kinds: tuple[type, ...], count: int) -> bool:
    """Whether there are at least so many of those kinds. A plot may have many thousands."""
    found = (item for item in ink if type(item) in kinds)
    return next(islice(found, count - 1, None), None) is not None


def has_bars(ink: Sequence[Ink]) -> bool:
    """Whether boxes of one thickness rise from one base to several lengths, with white between."""
    ends: defaultdict[tuple[bool, int, int], dict[int, float]] = defaultdict(dict)
    fills = [item for item in ink if type(item) is Fill]
    for x0, top, x1, bottom, _ in fills if len(fills) >= FEWEST_BARS else ():
        ends[False, round(bottom), round(x1 - x0)][round(top)] = x0
        ends[True, round(x0), round(bottom - top)][round(x1)] = top
    return any(
        len(starts) >= FEWEST_BARS
        and max(starts.values()) - min(starts.values()) > BAR_PITCH * thickness * (len(starts) - 1)
        for (_, _, thickness), starts in ends.items()
    )


def find_drawings(ink: list[Ink], sheet: Sheet, page: Page) -> list[Drawing]:
    texts = Index(sheet.texts)
    long = SEPARATOR_LENGTH * sheet.em
    ink = [
        _trimmed(item, texts) if type(item) is Picture else item
        for item in ink
        if item.x1 - item.x0 < long or not _is_separator(item, texts, sheet.em, page)
    ]
    drawings = list(_peel(ink, sheet, texts, 0))
    sheet.texts = [text for text in sheet.texts if not sheet.is_loose(text.lines[0])]
    return drawings


def _is_separator(item: Ink, texts: Index[Text], em: float, page: Page) -> bool:
    """A long rule under a header or a caption would tie together the figures that it passes."""
    if isinstance(item, Picture):
        return False
    thin = item.bottom - item.top < TOUCHING * em
    if in_margin(item, page) and (thin or bleeds(item, page)):
        return item.x1 - item.x0 > HEADER_RULE * page.width
    return thin and bool(texts.touching(Box(item.x0, item.top - em, item.x1, item.bottom + em)))


def _trimmed(picture: Picture, texts: Index[Text]) -> Picture:
    """Less any strip at its top or bottom that text overlaps."""
    edge = PICTURE_EDGE * (picture.bottom - picture.top)
    top, bottom = picture.top, picture.bottom
    for text in texts.touching(picture):
        if any(_covers(picture, line) for line in text.lines):
            if text.bottom < picture.top + edge:
                top = max(top, text.bottom)
            elif text.top > picture.bottom - edge:
                bottom = min(bottom, text.top)
    return picture._replace(top=top, bottom=bottom)


def _peel(ink: list[Ink], sheet: Sheet, texts: Index[Text], layer: int) -> Iterator[Drawing]:
    """Strip whatever lies behind or round text, until only drawings are left."""
    for drawing in cluster(ink, TOUCHING * sheet.em):
        held = [
            text
            for text in texts.touching(drawing)
            if not sheet.is_loose(text.lines[0]) and any(_covers(drawing, x) for x in text.lines)
        ]
        # The frame round a figure and its caption comes off first, to show what is inside.
        framed = [text for text in held if text.role in ("caption", "table-caption", "source")]
        if held and not framed and _are_labels(held, drawing, sheet):
            sheet.release([line for text in held for line in text.lines])
            held = []
        if not held:
            yield drawing
        elif layer <= MOST_LAYERS:
            lines = Index([line for text in framed or held for line in text.lines])
            rest = [
                item
                for item in drawing.members
                if not [line for line in lines.touching(item) if _covers(item, line)]
            ]
            if layer == MOST_LAYERS - 1:
                rest = [item for item in rest if isinstance(item, Picture)]
            elif len(rest) == len(drawing.members):
                rest = [item for item in rest if not _is_frame(item, drawing, sheet.em)]
            yield from _peel(rest, sheet, texts, layer + 1)


def _covers(item: Boxed, line: Line) -> bool:
    return item.top < (line.top + line.bottom) / 2 < item.bottom and is_stacked(item, line)


def _are_labels(held: list[Text], drawing: Drawing, sheet: Sheet) -> bool:
    """The legends of a captioned chart and the steps of a flow chart can read like prose."""
    em, box = sheet.em, drawing.box
    return (
        all(
            len(text.lines) <= (1 if text.x1 - text.x0 > WIDEST_STEP * box.width else LONGEST_STEP)
            and box.holds(text)
            for text in held
        )
        and any(t.role == "caption" and gap(t, box) < CAPTION_REACH * em / 2 for t in sheet.texts)
        and (has_many(drawing.members, ART, 2) or has_bars(drawing.members))
    )


def _is_frame(item: Ink, drawing: Drawing, em: float) -> bool:
    if isinstance(item, Picture):
        return False
    sideways = min(item.x0 - drawing.x0, drawing.x1 - item.x1) < TOUCHING * em
    lengthways = min(item.top - drawing.top, drawing.bottom - item.bottom) < TOUCHING * em
    return (sideways and item.x1 - item.x0 < CORNER * em) or (
        lengthways and item.bottom - item.top < CORNER * em
    )
