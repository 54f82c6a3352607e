"""Turn the figures of the pages into blocks, less the artwork that the pages repeat."""

from collections import defaultdict

from untypeset.document import Figure, Paragraph
from untypeset.layout.figures.region import FigureRegion
from untypeset.structure.flow import Context, Flow, Passage

GRID = 8.0  # points; a logo is at the same place to within this
OFTEN = 4  # pages: a picture shown this often is an ornament, wherever it stands


def finish_figures(flow: Flow, context: Context) -> Flow:
    repeated = _repeated([item for item in flow if isinstance(item, FigureRegion)])
    finished: Flow = []
    for item in flow:
        if not isinstance(item, FigureRegion):
            finished.append(item)
        elif id(item) in repeated:
            finished += [Passage([line]) for line in item.labels]
            finished += [Passage(note) for note in item.notes]
        else:
            finished.append(_make_figure(item, context))
            finished += [
                Paragraph(context.spans(note), places=context.places(note)) for note in item.notes
            ]
    return finished


def _repeated(figures: list[FigureRegion]) -> set[int]:
    """Logos, backgrounds and ornaments."""
    copies: defaultdict[tuple[object, ...], list[FigureRegion]] = defaultdict(list)
    for figure in figures:
        if not figure.caption:
            size = round(figure.picture.width), round(figure.picture.height)
            copies[figure.key, size, *[line.text for line in figure.labels]].append(figure)
    found: set[int] = set()
    for group in copies.values():
        pages = {figure.page for figure in group}
        heights = {round(figure.picture.top / GRID) for figure in group}
        if len(pages) >= OFTEN or len(pages) > len(heights):
            found.update(map(id, group))
    return found


def _make_figure(region: FigureRegion, context: Context) -> Figure:
    """Its first place is the picture's; the caption's follows."""
    return Figure(
        context.spans(region.caption) if region.caption else [],
        [" ".join(line.text.split()) for line in region.labels],
        region.alt,
        places=[context.pages[region.page].place(region.picture), *context.places(region.caption)],
    )
