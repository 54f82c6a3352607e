"""Turn a page, with all that is drawn on it, by quarter turns."""

from typing import Any

from untypeset.geometry import Box
from untypeset.page import Page, Run


def turn_page(page: Page, degrees: int) -> None:
    """Clockwise and in place. The caller keeps `page.turn` true."""
    if not degrees:
        return
    width, height = page.width, page.height
    drawn: list[list[Any]] = [page.rules, page.fills, page.shapes, page.pictures, page.links]
    for items in drawn:
        items[:] = [
            item._make((*Box(*item[:4]).turned(degrees, width, height), *item[4:]))
            for item in items
        ]
    for run in page.runs:
        turn_run(run, degrees, width, height)
    if degrees != 180:
        page.width, page.height = height, width


def turn_run(run: Run, degrees: int, width: float, height: float) -> None:
    x, y = (run.x0 + run.x1) / 2, (run.top + run.bottom) / 2
    x, y = (run.baseline, y) if _runs_along_y(run) else (x, run.baseline)
    x, y, _, _ = Box(x, y, x, y).turned(degrees, width, height)
    box = Box(run.x0, run.top, run.x1, run.bottom).turned(degrees, width, height)
    run.x0, run.top, run.x1, run.bottom = box
    run.angle = (run.angle + degrees) % 360
    run.baseline = x if _runs_along_y(run) else y


def _runs_along_y(run: Run) -> bool:
    return (run.angle in (90, 270)) != run.vertical
