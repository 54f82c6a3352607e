"""Whether a drawing with text in it is a figure, or a setting for text that must stay visible."""

import re
from collections import Counter

from untypeset.geometry import Box, enclose
from untypeset.layout.figures.draft import Draft
from untypeset.layout.figures.ink import ART, Ink, has_bars, has_many
from untypeset.layout.figures.nearby import area
from untypeset.layout.figures.texts import PROMINENT, Sheet, count_words
from untypeset.page import Line, Picture, Shape

# Shares of a drawing's area that its text covers.
AIRY = 0.12  # tables and listings cover more
DENSE = 0.25  # charts and diagrams cover less

PLOT = 2.0  # ems: a shape this wide and high is a curve or a slice, not an icon or an arrowhead
LONGEST_LABEL = 8  # words; a chart's title or legend may have twice as many
FEW = 8  # names in the boxes of a block diagram; more could be a table
NUMERIC = 0.4  # of a chart's labels, at least, are its ticks and values
FEWEST_TICKS = 3  # two numbers are no scale
FEWEST_SHAPES = 4  # fewer are a picture's frame, or an arrow drawn on it
PICTURED = 0.5  # of a drawing's area: where pictures take less, it is drawn round them
LINK_SEGMENTS = 4  # a line, an elbow or an arrowhead has no more
MARKER = 1.5  # ems: a bullet or a tick box is smaller, and this near to its text
GRIDDED = 0.7  # of a table's lines, at least, stand in full rows
SMALLEST_GRID = 3  # rows and columns; a diagram may have one more column of boxes

is_number = re.compile(r"[\W\d]*\d[\W\d]*\w{0,2}").fullmatch


def is_drawn(ink: list[Ink]) -> bool:
    """Whether it is more than pictures, which carry their own labels, and their frames."""
    if has_many(ink, (Shape,), FEWEST_SHAPES):
        return True
    pictured = sum([int(area(item)) for item in ink if isinstance(item, Picture)])
    return pictured < PICTURED * enclose(ink).area


def is_set_text(draft: Draft, sheet: Sheet) -> bool:
    """Whether it is a table, a listing or a box of text, whatever its caption calls it."""
    labels = draft.labels
    if _has_plot(draft, sheet.em):  # which may be the picture behind a table
        return (
            not is_drawn(draft.ink) and _cover(draft) > AIRY and _is_table_of_numbers(labels, sheet)
        )
    if has_many(draft.ink, ART, 1):
        return _cover(draft) > AIRY / 2 and _is_table_of_numbers(labels, sheet)
    few_names = len(labels) <= FEW and not any(x.style.mono or sheet.is_wordy(x) for x in labels)
    return _is_grid(labels) or (_cover(draft) > AIRY and not few_names)


def is_chart_or_diagram(draft: Draft, sheet: Sheet) -> bool:
    """Whether, with no caption to vouch for it, its text is surely labels."""
    labels, cover = draft.labels, _cover(draft)
    if not labels or cover > DENSE:
        return False
    if _is_table_of_numbers(labels, sheet) and (cover > AIRY or not is_drawn(draft.ink)):
        return False
    longest = max(count_words(sheet.wording(line)) for line in labels)
    numbers = _count_numbers(labels, sheet)
    if numbers >= max(FEWEST_TICKS, NUMERIC * len(labels)) and _has_plot(draft, sheet.em):
        return longest <= 2 * LONGEST_LABEL
    if longest > LONGEST_LABEL or any(line.style.size > PROMINENT * sheet.em for line in labels):
        return False
    # A diagram has arrows or slanted links. Boxes of words alone are a slide or a form.
    links = (item for item in draft.ink if isinstance(item, Shape) and _is_link(item, draft, sheet))
    return (
        has_many(links, ART, 2) and is_drawn(draft.ink) and not _is_grid(labels, SMALLEST_GRID + 1)
    )


def _is_link(shape: Shape, draft: Draft, sheet: Sheet) -> bool:
    """Whether a simple shape is neither the corner of a frame nor a bullet or a tick box."""
    em, box = sheet.em, draft.box
    if shape.segments > LINK_SEGMENTS:
        return False
    at_side = min(shape.x0 - box.x0, box.x1 - shape.x1) < em
    if at_side and min(shape.top - box.top, box.bottom - shape.bottom) < em:
        return False
    small = max(shape.x1 - shape.x0, shape.bottom - shape.top) < MARKER * em
    after = Box(shape.x1, shape.top, shape.x1 + MARKER * em, shape.bottom)
    return not (small and sheet.lines.touching(after))


def _cover(draft: Draft) -> float:
    return sum([int(area(line)) for line in draft.labels]) / max(draft.box.area, 1.0)


def _count_numbers(lines: list[Line], sheet: Sheet) -> int:
    return sum(is_number(sheet.wording(line)) is not None for line in lines)


def _has_plot(draft: Draft, em: float) -> bool:
    """Whether it has bars, a curve, a slice or a picture, or more marks than a table has cells."""
    least = PLOT * em
    return (
        has_many((x for x in draft.ink if x.x1 - x.x0 > least < x.bottom - x.top), ART, 1)
        or len({round(item.top) for item in draft.ink}) > 2 * (len(draft.labels) + FEW)
        or has_bars(draft.ink)
    )


def _is_table_of_numbers(lines: list[Line], sheet: Sheet) -> bool:
    return _is_grid(lines) and 2 * _count_numbers(lines, sheet) > len(lines)


def _is_grid(lines: list[Line], columns: int = SMALLEST_GRID) -> bool:
    """Whether most of the lines stand in several rows of that many."""
    rows = Counter(round(line.baseline) for line in lines if line.upright)
    full = [count for count in rows.values() if count >= columns]
    return len(full) >= SMALLEST_GRID and sum(full) > GRIDDED * len(lines)
