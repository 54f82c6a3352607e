"""Text that doesn't run left to right across the page: vertical writing and turned labels."""

from dataclasses import replace
from typing import TypeVar

from untypeset.geometry import Box, enclose
from untypeset.layout.lines import find_lines
from untypeset.layout.words import separators
from untypeset.page import DESCENT, Fill, Link, Page, Picture, Rule, Run, Shape

Drawn = TypeVar("Drawn", Rule, Fill, Shape, Picture, Link)


def straighten(page: Page) -> Page:
    """Turn a page of vertical writing so that it reads like any other, and gather each line that
    still runs another way into one run."""
    if not any(run.angle or run.vertical for run in page.runs):
        return page
    if 2 * _length([run for run in page.runs if _heading(run) == 90]) > _length(page.runs):
        page = turned(page, 270)
    headings: dict[int, list[Run]] = {}
    for run in page.runs:
        headings.setdefault(_heading(run), []).append(run)
    runs = headings.pop(0, [])
    for heading, group in headings.items():
        runs += _gather(group, heading, page)
    return replace(page, runs=runs)


def _length(runs: list[Run]) -> int:
    return sum(len(run.text) for run in runs)


def _heading(run: Run) -> int:
    """The direction in which the run is read."""
    return (run.angle + 90 * run.vertical) % 360


def turned(page: Page, degrees: int) -> Page:
    def turn(items: list[Drawn]) -> list[Drawn]:
        boxes = (Box(*item[:4]).turned(degrees, page.width, page.height) for item in items)
        return [item._make((*box, *item[4:])) for item, box in zip(items, boxes, strict=True)]

    _, _, width, height = page.box.turned(degrees, page.width, page.height)
    return replace(
        page,
        width=width,
        height=height,
        turn=(page.turn + degrees) % 360,
        runs=[_turned_run(run, degrees, page) for run in page.runs],
        rules=turn(page.rules),
        fills=turn(page.fills),
        shapes=turn(page.shapes),
        pictures=turn(page.pictures),
        links=turn(page.links),
    )


def _turned_run(run: Run, degrees: int, page: Page) -> Run:
    box = Box(run.x0, run.top, run.x1, run.bottom).turned(degrees, page.width, page.height)
    angle = (_heading(run) + degrees) % 360
    baseline = box.x0 if angle % 180 else box.bottom - DESCENT * run.style.size
    return Run(run.text, *box, baseline, run.style, run.spaced, run.mcid, angle)


def _gather(runs: list[Run], heading: int, page: Page) -> list[Run]:
    if heading % 90:
        return _gather_slanted(runs)
    level = [_turned_run(run, -heading, page) for run in runs]
    originals = {id(copy): run for copy, run in zip(level, runs, strict=True)}
    gathered = []
    for line in find_lines(level):
        words = zip(separators(line.runs), line.runs, strict=True)
        text = "".join(gap + run.text for gap, run in words)
        gathered.append(_as_one([originals[id(run)] for run in line.runs], text))
    return gathered


def _gather_slanted(runs: list[Run]) -> list[Run]:
    """Slanted boxes say little about baselines, so follow the drawing order while they touch."""
    groups = [[runs[0]]]
    for run in runs[1:]:
        last = groups[-1][-1]
        gap = max(run.x0 - last.x1, last.x0 - run.x1, run.top - last.bottom, last.top - run.bottom)
        if gap < 0.5 * run.style.size:
            groups[-1].append(run)
        else:
            groups.append([run])
    return [
        _as_one(group, "".join(" " * run.spaced + run.text for run in group).strip())
        for group in groups
    ]


def _as_one(runs: list[Run], text: str) -> Run:
    x0, top, x1, bottom = enclose(runs)
    return replace(runs[0], text=text, x0=x0, top=top, x1=x1, bottom=bottom)
