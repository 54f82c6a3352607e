"""Find the figures of a page, each with its labels and its caption."""

from untypeset.geometry import Box, enclose
from untypeset.layout.figures.ink import Ink, find_drawings, has_bars, in_margin, visible_ink
from untypeset.layout.figures.labels import take_labels, take_notes
from untypeset.layout.figures.nearby import area
from untypeset.layout.figures.pairing import Draft, Walls, pair_captions
from untypeset.layout.figures.prose import Survey, Text, may_start_caption
from untypeset.layout.figures.region import FigureRegion
from untypeset.layout.figures.uncaptioned import find_uncaptioned
from untypeset.layout.lines import join_rows
from untypeset.layout.regions import Float, TextLine
from untypeset.layout.text import LineReader
from untypeset.page import Line, Page, Picture, Shape

SPECK = 300.0  # square points: a bullet or an icon
FEWEST_STROKES = 6  # a drawing of boxes and rules alone has more than a frame


def find_figures(
    page: Page, lines: list[Line], reader: LineReader, found: list[Float]
) -> tuple[list[Float], list[Line]]:
    """All the floats known so far, and the lines outside them, still in drawing order."""
    if not (page.pictures or page.shapes) and len(page.fills) + len(page.rules) < FEWEST_STROKES:
        return found, lines
    tables = [region.box for region in found]
    ink = visible_ink(page, [table.grown(2) for table in tables])
    if not _may_hold_figure(page, ink, lines):
        return found, lines

    survey = Survey(lines, page.height)
    drawings = find_drawings(ink, survey, page)
    walls = Walls(survey.texts, tables, page.height)
    drafts, rest = pair_captions(survey.texts, drawings, walls, survey.em)
    taken: set[int] = set()
    for draft in drafts:
        take_labels(draft, survey, walls, taken)
        walls.add(draft.box)
    drafts += find_uncaptioned(rest, drafts, survey, walls, taken, page)
    for draft in drafts:
        take_notes(draft, survey, taken)
        taken.update(map(id, draft.caption.lines if draft.caption else []))
    figures = [_read(draft, page, reader) for draft in drafts]
    return [*found, *figures], [line for line in lines if id(line) not in taken]


def _may_hold_figure(page: Page, ink: list[Ink], lines: list[Line]) -> bool:
    art = [item for item in ink if isinstance(item, Picture | Shape) and not in_margin(item, page)]
    if len(art) >= 3 or any(area(item) > SPECK for item in art):
        return True
    return len(ink) >= FEWEST_STROKES and (has_bars(ink) or any(map(may_start_caption, lines)))


def _read(draft: Draft, page: Page, reader: LineReader) -> FigureRegion:
    def rows(text: Text) -> list[TextLine]:
        return [reader.read(row) for row in join_rows(text.lines)]

    pictures = [item for item in draft.ink if isinstance(item, Picture)]
    tags = [page.tags.get(picture.mcid) for picture in pictures]
    labels = sorted(draft.labels, key=lambda line: (round(line.top), line.x0))
    x0, top, x1, bottom = draft.box
    picture = Box(max(x0, 0), max(top, 0), min(x1, page.width), min(bottom, page.height))
    return FigureRegion(
        *enclose([picture, *draft.notes, *filter(None, [draft.caption])]),
        page.number,
        picture,
        labels=[reader.read(line) for line in labels],
        caption=rows(draft.caption) if draft.caption else [],
        notes=[rows(note) for note in draft.notes],
        alt=" ".join(dict.fromkeys(tag.alt for tag in tags if tag and tag.alt)),
        key=" ".join([str(len(draft.ink)), *sorted({picture.key for picture in pictures})]),
    )
