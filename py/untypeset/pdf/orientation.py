"""Puts runs on the page, and turns the page so that most of its text is upright."""

import math
from collections import Counter
from typing import Any

from untypeset.geometry import Box
from untypeset.page import Page, Run
from untypeset.pdf.matrix import transform_box


def _direction(angle: int) -> tuple[float, float]:
    # Rounded, so that quarter turns are exact and every host's libm agrees.
    return round(math.cos(math.radians(angle)), 9), round(math.sin(math.radians(angle)), 9)


def box_on_page(run: Run) -> Box:
    """The bounds of a run that is still in its own frame."""
    box = Box(run.x0, run.top, run.x1, run.bottom)
    if not run.angle:
        return box
    cos, sin = _direction(run.angle)
    return transform_box(box, (cos, sin, -sin, cos, 0, 0))


def place_runs(runs: list[Run]) -> None:
    """Move runs from their own frames, in which text runs along x, onto the page."""
    for run in runs:
        if run.x1 < run.x0:  # its glyphs have negative widths
            run.x0, run.x1 = run.x1, run.x0
        if not run.angle:
            continue
        cos, sin = _direction(run.angle)
        along, across = (run.x0 + run.x1) / 2, run.baseline
        run.x0, run.top, run.x1, run.bottom = box_on_page(run)
        run.baseline = along * sin + across * cos if cos else -across * sin
        if run.vertical:
            run.angle = (run.angle - 90) % 360


def upright_turn(runs: list[Run], rotation: int) -> int:
    """The clockwise turn that sets most text upright. The viewer's own wins a tie."""
    if not rotation and not any(run.angle for run in runs):
        return 0
    amounts: Counter[int] = Counter()
    for run in runs:
        amounts[-run.angle % 360] += len(run.text)
    return max((rotation, 0, 90, 180, 270), key=amounts.__getitem__)


def turn_page(page: Page, degrees: int) -> None:
    if not degrees:
        return
    width, height = page.width, page.height

    drawings: list[list[Any]] = [page.rules, page.fills, page.shapes, page.pictures, page.links]
    for items in drawings:
        items[:] = [
            item._make((*Box(*item[:4]).turned(degrees, width, height), *item[4:]))
            for item in items
        ]
    for run in page.runs:
        x, y = (run.x0 + run.x1) / 2, (run.top + run.bottom) / 2
        x, y = (run.baseline, y) if _runs_along_y(run) else (x, run.baseline)
        x, y, _, _ = Box(x, y, x, y).turned(degrees, width, height)
        box = Box(run.x0, run.top, run.x1, run.bottom).turned(degrees, width, height)
        run.x0, run.top, run.x1, run.bottom = box
        run.angle = (run.angle + degrees) % 360
        run.baseline = x if _runs_along_y(run) else y
    if degrees != 180:
        page.width, page.height = height, width


def _runs_along_y(run: Run) -> bool:
    return (run.angle in (90, 270)) != run.vertical
