"""Which text belongs to a figure. When in doubt it stays in the running text."""

import re

from untypeset.geometry import Box, enclose, x_overlap, y_overlap
from untypeset.layout.figures.ink import Ink, has_bars
from untypeset.layout.figures.nearby import area, gap
from untypeset.layout.figures.pairing import Draft, Walls
from untypeset.layout.figures.prose import LONG_LINE, Survey, count_words, make_text, wording
from untypeset.page import Line, Picture, Shape

# All in ems.
LABEL_REACH = 1.6  # from the plot to its ticks, and from those to the axis title
SOURCE_REACH = 3.0
MOST_RINGS = 4  # ticks, a second row of ticks, the axis title, the legend
DENSE = 0.22  # of its area: text covers more of a table or a slide, and less of a chart

_NUMBER = re.compile(r"[\W\d]*\d[\W\d]*\w{0,2}")


def is_drawn(ink: list[Ink]) -> bool:
    """Whether it is more than pictures, which carry their own labels, and their frames."""
    pictured = sum([int(area(item)) for item in ink if isinstance(item, Picture)])
    shapes = sum(isinstance(item, Shape) for item in ink)
    return shapes >= 4 or pictured < 0.5 * enclose(ink).area


def take_labels(draft: Draft, survey: Survey, walls: Walls, taken: set[int]) -> None:
    """Take the loose lines in the figure, between it and its caption, and round its edge."""
    em = survey.em
    drawn = is_drawn(draft.ink)

    def free(box: Box) -> list[Line]:
        lines = survey.lines.touching(box)
        return [line for line in lines if survey.is_loose(line) and id(line) not in taken]

    def take(line: Line) -> None:
        taken.add(id(line))
        draft.labels.append(line)
        draft.box = enclose([draft.box, line])

    if draft.caption and y_overlap(draft.caption, draft.box) < 0:
        top, bottom = min(draft.box.bottom, draft.caption.bottom), max(draft.box.top, draft.caption.top)
        for line in free(Box(draft.box.x0, top, draft.box.x1, bottom)):
            if _is_subtitle(line, draft, drawn):
                taken.add(id(line))
                draft.notes.append(make_text([line], "panel"))
            elif not walls.block(draft.box, line):
                take(line)
    for _ in range(MOST_RINGS):
        count = len(draft.labels)
        box = draft.box
        for line in free(box.grown(LABEL_REACH * em)):
            if box.holds(line) or (
                _is_outer_label(line, draft, drawn, survey) and not walls.block(draft.box, line)
            ):
                take(line)
        if len(draft.labels) == count:
            break


def _is_subtitle(line: Line, draft: Draft, drawn: bool) -> bool:
    words = count_words(wording(line))
    if not line.upright or draft.caption is None:
        return False
    return words > (7 if drawn else 2) or (
        words > 0 and line.top < draft.box.top and abs(line.x0 - draft.caption.x0) < line.style.size
    )


def _is_outer_label(line: Line, draft: Draft, drawn: bool, survey: Survey) -> bool:
    text = wording(line)
    size, box = line.style.size, draft.box
    if not drawn:
        return draft.caption is not None and (len(text) <= 3 or not line.upright) and (
            line.style.size != survey.em or text[0] in "(（" or text.isalpha()
        )
    if not line.upright:
        return True
    if survey.is_prominent(line) or line.x1 - line.x0 > 1.3 * LONG_LINE * size:
        return False
    if line.top > box.bottom or line.bottom < box.top:
        if x_overlap(line, box.grown(2 * size)) < 0.8 * (line.x1 - line.x0):
            return False
        # In the size of the text, only a number or a centred title is surely a label.
        if abs(size - survey.em) < 0.04 * survey.em and not _NUMBER.fullmatch(text):
            return line.x0 > box.x0 + 3 * size and count_words(text) < 7
    return True


def take_notes(draft: Draft, survey: Survey, taken: set[int]) -> None:
    """Take the captions of panels, and the source below, so that they can't part from it."""
    for text in sorted(survey.texts, key=lambda text: text.top):
        if id(text.lines[0]) in taken or text.role in ("caption", "table-caption"):
            continue
        whole = enclose([draft.box, *draft.notes, *filter(None, [draft.caption])])
        follows = (
            text.role == "source"
            and text.top > whole.top
            and x_overlap(text, whole) > 0
            and gap(text, whole) < SOURCE_REACH * survey.em
        )
        inside = whole.holds(text) and (text.role == "panel" or len(text.lines) == 1) and (
            x_overlap(text, draft.box) > 0.5 * (text.x1 - text.x0)
        )
        if follows or inside:
            draft.notes.append(text)
            taken.update(map(id, text.lines))


def is_chart_or_diagram(ink: list[Ink], box: Box, lines: list[Line], survey: Survey) -> bool:
    """Whether a drawing with no caption is sure enough to have the lines in it as its labels."""
    if sum([int(area(line)) for line in lines]) > DENSE * box.area:
        return False
    texts = [wording(line) for line in lines]
    numbers = sum(_NUMBER.fullmatch(text) is not None for text in texts)
    shapes = [item for item in ink if isinstance(item, Shape)]
    em = survey.em
    plotted = any(min(s.x1 - s.x0, s.bottom - s.top) > 2 * em for s in shapes) or has_bars(ink)
    if plotted and numbers >= max(3, len(lines) / 3):
        return True
    if any(line.style.size > 1.12 * em or count_words(text) > 6 for line, text in zip(lines, texts, strict=True)):
        return False
    return len(shapes) >= 3 and (plotted or sum(s.segments <= 4 for s in shapes) >= 2)
