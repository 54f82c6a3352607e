"""Text that doesn't run left to right across the page: vertical writing and turned labels."""

from dataclasses import replace

from untypeset.geometry import enclose
from untypeset.layout.lines import find_lines
from untypeset.layout.vertical import gather_stacks
from untypeset.layout.words import spaced_words
from untypeset.page import DESCENT, Page, Run
from untypeset.turning import turn_page, turn_run

_HORIZONTAL_FORMS = str.maketrans(
    "︐︑︒︓︔︕︖︗︘︙︰︱︵︶︷︸︹︺︻︼︽︾︿﹀﹁﹂﹃﹄﹇﹈",
    "，、。：；！？〖〗…‥—（）｛｝〔〕【】《》〈〉「」『』［］",
)

WORD_GAP = 0.5  # ems between the boxes of two slanted words


def straighten(page: Page) -> None:
    """Turn a page of vertical writing so that it reads like any other, and gather each line that
    still runs another way into one run."""
    page.runs = gather_stacks(page.runs)
    turned = [run for run in page.runs if run.angle or run.vertical]
    if not turned:
        return
    downwards = [run for run in turned if _heading(run) == 90]
    if downwards and 2 * _length(downwards) > _length(page.runs):
        turn_page(page, 270)
        page.turn = (page.turn + 270) % 360
    headings: dict[int, list[Run]] = {}
    for run in page.runs:
        headings.setdefault(_heading(run), []).append(run)
    page.runs = [_as_horizontal(run) if run.vertical else run for run in headings.pop(0, [])]
    for heading, group in headings.items():
        page.runs += _gather(group, heading)


def _length(runs: list[Run]) -> int:
    return sum([len(run.text) for run in runs])


def _heading(run: Run) -> int:
    """The direction in which the run is read."""
    return (run.angle + 90 * run.vertical) % 360


def _as_horizontal(run: Run) -> Run:
    baseline = run.bottom - DESCENT * run.style.size
    text = run.text.translate(_HORIZONTAL_FORMS)
    return replace(run, text=text, angle=0, vertical=False, baseline=baseline)


def _gather(runs: list[Run], heading: int) -> list[Run]:
    if heading % 90:
        return _gather_slanted(runs)
    level = [replace(run) for run in runs]
    for run in level:
        turn_run(run, -heading % 360, 0.0, 0.0)
    level = [_as_horizontal(run) for run in level]
    originals = {id(copy): run for copy, run in zip(level, runs, strict=True)}
    gathered = []
    for line in find_lines(level):
        text = "".join(spaced_words(line.runs))
        gathered.append(_as_one([originals[id(run)] for run in line.runs], text))
    return gathered


def _gather_slanted(runs: list[Run]) -> list[Run]:
    """Slanted boxes say little about baselines, so follow the drawing order while they touch."""
    groups = [[runs[0]]]
    for run in runs[1:]:
        last = groups[-1][-1]
        gap = max(run.x0 - last.x1, last.x0 - run.x1, run.top - last.bottom, last.top - run.bottom)
        if gap < WORD_GAP * run.style.size:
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
