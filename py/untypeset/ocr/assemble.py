"""From what was found in pixels to the model of a page, in points."""

from collections.abc import Iterator

from untypeset.geometry import Box
from untypeset.ocr.leftovers import Leftovers
from untypeset.ocr.scan import Scan
from untypeset.ocr.tints import find_tints
from untypeset.ocr.words import TextLine
from untypeset.page import ASCENT, DESCENT, Fill, Page, Picture, Rule, Run, Shape, Style
from untypeset.turning import turn_run

# In ems of its line: the usual size and rise of a superscript.
SCRIPT_SIZE = 0.65
SCRIPT_RISE = 0.35


def assemble(
    number: int, scan: Scan, lines: list[TextLine], rules: list[Box], leftovers: Leftovers
) -> Page:
    def in_points(box: Box) -> Box:
        return Box(*(edge / scan.scale for edge in box))

    rows, columns = scan.image.shape
    page = Page(number, columns / scan.scale, rows / scan.scale, turn=scan.turn, recognised=True)
    page.runs = [run for line in lines for run in _runs(line, page, scan.scale)]
    page.rules = [Rule(*in_points(box)) for box in rules if not leftovers.pictured(box)]
    page.shapes = [Shape(*in_points(b)) for b in leftovers.drawings if not leftovers.pictured(b)]
    page.pictures = [
        Picture(*in_points(box), key=f"{number}:{index}")
        for index, box in enumerate(leftovers.pictures)
    ]
    text = [Box(r.x0, r.top, r.x1, r.bottom) for r in page.runs]
    text = [Box(*(edge * scan.scale for edge in box)) for box in text]
    for box, grey, rectangular in find_tints(scan.image, text, scan.line_height):
        if leftovers.pictured(box):
            continue
        if rectangular:
            page.fills.append(Fill(*in_points(box), color=grey * 0x010101))
        else:
            page.shapes.append(Shape(*in_points(box), filled=True))
    return page


def _runs(line: TextLine, page: Page, scale: float) -> Iterator[Run]:
    angle = -line.turn % 360
    for word in line.words:
        em, baseline = line.em / scale, line.baseline / scale
        if word.raised:
            em, baseline = SCRIPT_SIZE * em, baseline - SCRIPT_RISE * em
        box = Box(word.x0 / scale, baseline - ASCENT * em, word.x1 / scale, baseline + DESCENT * em)
        run = Run(word.text, *box, baseline, Style("", round(em, 1), word.bold), word.spaced)
        if angle:
            turn_run(run, angle, page.height, page.width)
        # Vertical writing was read on its side, but its characters stand upright.
        if angle == 90 and line.chinese:
            run.angle, run.vertical, run.baseline = 0, True, (run.x0 + run.x1) / 2
        yield run
