"""Turn the figures of the pages into blocks, less the artwork that the pages repeat."""

from collections import Counter, defaultdict

from untypeset.captions import is_translation
from untypeset.document import Figure, Notice, Paragraph
from untypeset.layout.figures.region import FigureRegion
from untypeset.structure.flow import Context, Flow, Passage

GRID = 8.0  # points; a logo is at the same place to within this
SMALL = 0.04  # of the page's area: the most that a logo or an icon takes
OFTEN = 4  # pages: more than an author would show the same picture on
COVERED = 3  # pages of text, at least, after a cover; before fewer, it may be a signed letter
WHOLE = 0.5  # of the page's area: a scan takes more
COVERS = 2  # front and back
PLATES = 0.25  # of the pages, at most; with more pictures than that, the file is a scan


def finish_figures(flow: Flow, context: Context) -> Flow:
    figures = [item for item in flow if isinstance(item, FigureRegion)]
    dropped = _repeated(figures, context) | _scans(figures, context)
    finished: Flow = []
    for item in _without_cover_marker(flow, context):
        if not isinstance(item, FigureRegion):
            finished.append(item)
        elif id(item) in dropped:
            finished += [Passage([line]) for line in item.labels]
            finished += [Passage(note) for note in item.notes]
        else:
            finished += _make_blocks(item, context)
    return finished


def _without_cover_marker(flow: Flow, context: Context) -> Flow:
    """A picture that opens a file of text is its cover: a figure, which needs no marker."""
    match flow[:2]:
        case [Notice(kind="scan", page=1) as notice, FigureRegion(page=1)]:
            following = [context.pages.get(number) for number in range(2, 2 + COVERED)]
            if all(page and not page.needs_ocr for page in following):
                notice.missing = False
                return flow[1:]
    return flow


def _share(figure: FigureRegion, context: Context) -> float:
    page = context.pages[figure.page]
    return figure.picture.area / (page.width * page.height)


def _repeated(figures: list[FigureRegion], context: Context) -> set[int]:
    """Logos, backgrounds and ornaments; but a manual may well show one screenshot twice."""
    copies: defaultdict[tuple[object, ...], list[FigureRegion]] = defaultdict(list)
    for figure in figures:
        if not figure.caption:
            size = round(figure.picture.width), round(figure.picture.height)
            copies[figure.key, size, *[line.text for line in figure.labels]].append(figure)
    found: set[int] = set()
    for group in copies.values():
        tops = {figure.page: round(figure.picture.top / GRID) for figure in group}
        in_place = max(Counter(tops.values()).values())
        if _share(group[0], context) < SMALL:
            repeats = in_place > 1 or len(tops) >= OFTEN
        else:
            repeats = in_place >= max(2, min(OFTEN, len(context.pages) - 1))
        if repeats:
            found.update(map(id, group))
    return found


def _scans(figures: list[FigureRegion], context: Context) -> set[int]:
    """A cover or a plate is a picture to show. A run of scanned pages is text to recognise."""
    sheets = [f for f in figures if context.pages[f.page].needs_ocr and _share(f, context) > WHOLE]
    return set(map(id, sheets)) if len(sheets) > max(COVERS, PLATES * len(context.pages)) else set()


def _make_blocks(region: FigureRegion, context: Context) -> list[Figure | Paragraph]:
    """The figure, whose first place is its picture's, and then its notes."""
    rows = region.caption
    end = next((n for n, row in enumerate(rows) if is_translation(rows[0].text, row.text)), None)
    caption, notes = rows[:end], [rows[end:], *region.notes] if end else region.notes
    figure = Figure(
        context.spans(caption) if caption else [],
        [" ".join(line.text.split()) for line in region.labels],
        region.alt,
        places=[context.pages[region.page].place(region.picture), *context.places(caption)],
    )
    return [figure, *[Paragraph(context.spans(n), places=context.places(n)) for n in notes]]
