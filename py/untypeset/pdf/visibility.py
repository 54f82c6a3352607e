"""Finds the text that nobody can see: covered up, in the colour behind it, or too small."""

from bisect import bisect_left
from collections import defaultdict

from untypeset.geometry import Box
from untypeset.page import Fill, Page, Picture, Rule, Run, Shape
from untypeset.pdf.color import WHITE
from untypeset.pdf.matrix import Bounds
from untypeset.pdf.orientation import box_on_page
from untypeset.pdf.state import Canvas

Backdrop = Fill | Rule | Shape | Picture

# In points: the height of the strips by which a page's drawings are indexed.
_STRIP = 24
# Comparisons of runs with drawings. Past this many a page is a map, and its text counts as seen.
MOST_COMPARISONS = 300_000
# As a share of the page's width, up to that of a sheet in points: type of 0.6 points is a speck.
_SMALLEST_TYPE, _SHEET_WIDTH = 0.001, 600
# Colours whose channels differ only in these bits look the same.
_SHADE_BITS = 0x030303


def set_aside_unseen(canvas: Canvas) -> None:
    runs = canvas.page.runs
    concealed = _covered(runs, canvas.covers) | _camouflaged(canvas) | _microscopic(canvas.page)
    # Some OCR programs draw their text in ink, and the scan over it.
    invisible = _covered(runs, canvas.picture_covers) - concealed
    if unseen := concealed | invisible:
        canvas.concealed += [runs[index] for index in sorted(concealed)]
        canvas.invisible += [runs[index] for index in sorted(invisible)]
        canvas.page.runs = [run for index, run in enumerate(runs) if index not in unseen]


def _covered(runs: list[Run], covers: list[tuple[int, Bounds]]) -> set[int]:
    """The indexes of the runs that lie under covers."""
    covers = [cover for cover in covers if cover[0]]
    if not covers:
        return set()
    boxes: list[Box | Run] = [box_on_page(run) if run.angle else run for run in runs]
    middles = [(box.top + box.bottom) / 2 for box in boxes]
    order = sorted(range(len(runs)), key=middles.__getitem__)
    middles.sort()
    covered = set()
    allowance = MOST_COMPARISONS
    for count, (left, top, right, bottom) in covers:
        level = order[bisect_left(middles, top) : bisect_left(middles, bottom)]
        if (allowance := allowance - len(level)) < 0:
            break
        for index in level:
            if index < count and (box := boxes[index]).x0 < right and left < box.x1:
                # Letters leave a margin within their em squares.
                inset = runs[index].style.size / 4
                is_across = left <= box.x0 + inset and box.x1 - inset <= right
                if is_across and top <= box.top + inset and box.bottom - inset <= bottom:
                    covered.add(index)
    return covered


def _microscopic(page: Page) -> set[int]:
    legible = _SMALLEST_TYPE * min(page.width, page.height, _SHEET_WIDTH)
    tiny = {index for index, run in enumerate(page.runs) if run.style.size < legible}
    # Where most of a page is that small, it is meant to be enlarged.
    return tiny if 2 * len(tiny) < len(page.runs) else set()


def _camouflaged(canvas: Canvas) -> set[int]:
    page = canvas.page
    solid = {box for _, box in canvas.covers}
    grounds = {WHITE, *[fill.color | _SHADE_BITS for fill in page.fills if fill[:4] in solid]}
    suspects = [i for i, run in enumerate(page.runs) if run.style.color | _SHADE_BITS in grounds]
    if not suspects:
        return set()
    strips: dict[int, list[Backdrop]] = defaultdict(list)
    drawings: list[Backdrop] = [*page.fills, *page.rules, *page.shapes, *page.pictures]
    drawings += canvas.wide_strokes
    drawings += [Shape(*box_on_page(run)) for run in page.runs if _is_ground(run)]
    allowance = MOST_COMPARISONS
    for drawing in drawings:
        rows = range(int(drawing.top // _STRIP), int(drawing.bottom // _STRIP) + 1)
        if (allowance := allowance - (rows.stop - rows.start)) < 0:
            return set()
        for row in rows:
            strips[row].append(drawing)
    camouflaged = set()
    for index in suspects:
        run = page.runs[index]
        x0, top, x1, bottom = box_on_page(run)
        y = (top + bottom) / 2
        near = strips[int(y // _STRIP)]
        if (allowance := allowance - len(near)) < 0:
            break
        behind = [d for d in near if d.x0 < x1 and x0 < d.x1 and d.top <= y <= d.bottom]
        if _shows_nothing(run.style.color | _SHADE_BITS, behind, solid, x0, x1):
            camouflaged.add(index)
    return camouflaged


def _is_ground(run: Run) -> bool:
    """Whether it is a solid glyph, on which a white number or letter may be set."""
    return run.text[0] in "•●⬤■█◆▲▼★" and run.style.color != WHITE


def _shows_nothing(
    ink: int, behind: list[Backdrop], solid: set[Bounds], x0: float, x1: float
) -> bool:
    fills = [drawing for drawing in behind if type(drawing) is Fill]
    if len(fills) < len(behind):
        return False
    if all(fill.color | _SHADE_BITS == WHITE for fill in fills):
        return ink == WHITE
    uppermost = fills[-1]
    spans = uppermost.x0 <= x0 + 1 and x1 - 1 <= uppermost.x1
    return spans and uppermost[:4] in solid and uppermost.color | _SHADE_BITS == ink
