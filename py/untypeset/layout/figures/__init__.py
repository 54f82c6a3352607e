"""Find the figures of a page, each with its labels and its caption."""

from untypeset.geometry import Box, by_top
from untypeset.layout.figures.captioned import find_captioned
from untypeset.layout.figures.captions import bind_captions, may_start_caption
from untypeset.layout.figures.draft import Draft, Walls
from untypeset.layout.figures.ink import ART, Ink, find_drawings, has_bars, in_margin, visible_ink
from untypeset.layout.figures.nearby import area
from untypeset.layout.figures.notes import take_notes
from untypeset.layout.figures.prose import bind_prose
from untypeset.layout.figures.region import FigureRegion
from untypeset.layout.figures.texts import Sheet
from untypeset.layout.figures.uncaptioned import find_uncaptioned
from untypeset.layout.lines import join_rows
from untypeset.layout.math import with_formulas
from untypeset.layout.regions import Float, TextLine
from untypeset.layout.text import LineReader
from untypeset.page import Line, Page, Picture

SPECK = 300.0  # square points: a bullet or an icon
WATERMARK_SIZE = 16.0  # points; slanted tick labels are smaller
FEWEST_STROKES = 4  # three bars on an axis
FEWEST_SPECKS = 3  # so many may be parts of one drawing
THIN = 2.0  # points: underlines, separators and the bars of fractions draw nothing by themselves
BORDER = 2.0  # points by which the rules of a table reach past its box


def find_figures(
    page: Page, lines: list[Line], reader: LineReader, found: list[Float]
) -> tuple[list[Float], list[Line]]:
    """All the floats known so far, and the lines outside them, still in drawing order."""
    if not (page.pictures or page.shapes) and len(page.fills) + len(page.rules) < FEWEST_STROKES:
        return found, lines
    tables = [region.box for region in found]
    ink = visible_ink(page, [table.grown(BORDER) for table in tables])
    if not _may_hold_figure(page, ink, lines):
        return found, lines

    sheet = Sheet([line for line in lines if not _is_watermark(line)])
    bind_captions(sheet)
    bind_prose(sheet)
    drawings = find_drawings(ink, sheet, page)
    walls = Walls(sheet.texts, tables, page)
    drafts = find_captioned(drawings, sheet, walls, tables)
    drafts += find_uncaptioned(drawings, drafts, sheet, walls, page)
    take_notes(drafts, sheet)
    taken = {id(line) for draft in drafts for line in _lines_of(draft)}
    figures = [_read(draft, page, reader) for draft in drafts]
    return [*found, *figures], [line for line in lines if id(line) not in taken]


def _may_hold_figure(page: Page, ink: list[Ink], lines: list[Line]) -> bool:
    art = (item for item in ink if type(item) in ART and not in_margin(item, page))
    if any(count >= FEWEST_SPECKS or area(item) > SPECK for count, item in enumerate(art, 1)):
        return True
    if len(ink) < FEWEST_STROKES or all(item.bottom - item.top < THIN for item in ink):
        return False
    return has_bars(ink) or any(map(may_start_caption, lines))


def _is_watermark(line: Line) -> bool:
    return line.runs[0].angle % 90 != 0 and line.style.size > WATERMARK_SIZE


def _lines_of(draft: Draft) -> list[Line]:
    texts = [*draft.notes, *filter(None, [draft.caption])]
    return draft.labels + draft.caption_rest + [line for text in texts for line in text.lines]


def _read(draft: Draft, page: Page, reader: LineReader) -> FigureRegion:
    def rows(lines: list[Line]) -> list[TextLine]:
        return [reader.read(row) for row in join_rows(with_formulas(lines, page))]

    pictures = [item for item in draft.ink if isinstance(item, Picture)]
    marks = [p.mcid for p in pictures] + [line.runs[0].mcid for line in draft.labels]
    tags = map(page.tags.get, marks)
    x0, top, x1, bottom = draft.box
    return FigureRegion(
        *draft.whole,
        page.number,
        Box(max(x0, 0), max(top, 0), min(x1, page.width), min(bottom, page.height)),
        labels=[reader.read(x) for x in sorted(draft.labels, key=lambda x: (round(x.top), x.x0))],
        caption=rows(draft.caption.lines) + rows(draft.caption_rest) if draft.caption else [],
        notes=[rows(note.lines) for note in sorted(draft.notes, key=by_top)],
        alt=" ".join(dict.fromkeys(tag.alt for tag in tags if tag and tag.alt)),
        key=" ".join([str(len(draft.ink)), *sorted({picture.key for picture in pictures})]),
    )
