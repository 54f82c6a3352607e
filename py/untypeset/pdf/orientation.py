"""Puts runs on the page, and finds the turn that sets most of its text upright."""

import math
from collections import Counter

from untypeset.geometry import Box
from untypeset.page import Run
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
        if not (run.angle or run.vertical):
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
