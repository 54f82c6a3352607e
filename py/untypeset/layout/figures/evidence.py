"""Whether a drawing with text in it is a figure, or a setting for text that must stay visible."""

import re
from collections import Counter

from untypeset.geometry import enclose
from untypeset.layout.figures.draft import Draft
from untypeset.layout.figures.ink import Ink, has_bars
from untypeset.layout.figures.nearby import area
from untypeset.layout.figures.texts import PROMINENT, Sheet, count_words
from untypeset.page import Line, Picture, Shape

# Shares of a drawing's area that its text covers.
AIRY = 0.12  # tables and listings cover more
DENSE = 0.25  # charts and diagrams cover less

PLOT = 2.0  # ems: a shape this wide and high is a curve or a slice, not an icon or an arrowhead
LONGEST_LABEL = 8  # words

is_number = re.compile(r"[\W\d]*\d[\W\d]*\w{0,2}").fullmatch


def is_drawn(ink: list[Ink]) -> bool:
    """Whether it is more than pictures, which carry their own labels, and their frames."""
    pictured = sum([int(area(item)) for item in ink if isinstance(item, Picture)])
    shapes = sum(isinstance(item, Shape) for item in ink)
    return shapes >= 4 or pictured < 0.5 * enclose(ink).area


def is_set_text(draft: Draft, sheet: Sheet) -> bool:
    """Whether it is a table, a listing or a box of text, whatever its caption calls it."""
    if _has_plot(draft.ink, sheet.em):
        return False
    cover = _cover(draft)
    if not any(isinstance(item, Shape | Picture) for item in draft.ink):
        return cover > AIRY or _is_grid(draft.labels)
    return cover > AIRY / 2 and _is_grid(draft.labels) and _numeric(draft.labels, sheet) > 0.5


def is_chart_or_diagram(draft: Draft, sheet: Sheet) -> bool:
    """Whether, with no caption to vouch for it, its text is surely labels."""
    labels, em = draft.labels, sheet.em
    cover = _cover(draft)
    if (
        not labels
        or cover > DENSE
        or (cover > AIRY and _is_grid(labels) and _numeric(labels, sheet) > 0.5)
    ):
        return False
    if any(count_words(sheet.wording(line)) > 2 * LONGEST_LABEL for line in labels):
        return False
    plotted = _has_plot(draft.ink, em)
    if plotted and _numeric(labels, sheet) >= max(0.4, 3 / len(labels)):
        return True
    if any(
        line.style.size > PROMINENT * em or count_words(sheet.wording(line)) > LONGEST_LABEL
        for line in labels
    ):
        return False
    # A diagram has arrows or slanted links. Boxes of words alone are a slide or a form.
    links = sum(isinstance(item, Shape) and item.segments <= 4 for item in draft.ink)
    return links >= 3 and is_drawn(draft.ink)


def _cover(draft: Draft) -> float:
    return sum([int(area(line)) for line in draft.labels]) / max(draft.box.area, 1.0)


def _numeric(lines: list[Line], sheet: Sheet) -> float:
    return sum(is_number(sheet.wording(line)) is not None for line in lines) / len(lines)


def _has_plot(ink: list[Ink], em: float) -> bool:
    return has_bars(ink) or any(
        isinstance(item, Shape | Picture)
        and min(item.x1 - item.x0, item.bottom - item.top) > PLOT * em
        for item in ink
    )


def _is_grid(lines: list[Line]) -> bool:
    """Whether most of the lines stand in rows of three or more."""
    rows = Counter(round(line.baseline) for line in lines if line.upright)
    full = [count for count in rows.values() if count >= 3]
    return len(full) >= 3 and sum(full) > 0.7 * len(lines)
