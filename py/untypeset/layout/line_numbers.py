"""Numbers that count the lines of a manuscript, a bill or a listing."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from untypeset.layout.lines import make_line
from untypeset.page import Line, Run
from untypeset.scripts import ends_sentence

FEWEST_IN_MARGIN = 8  # lines counted; a shorter run of numbers is more likely a list
STEPS = (1, 5, 10)
NEAR = 0.5  # ems; numbers of one strip, or lines of one row, are this near
FLUSH = 0.15  # ems; the same baseline, or the same right edge
MOST_BESIDE = 2.5  # lines to a number; a table has more cells
ALONE = 0.8  # of the numbers stand clear of their text
CROSSING = 0.1  # of the lines may reach into their strip
WRAPPED = 0.2  # of the lines run on into the next, in prose


def take_line_numbers(lines: list[Line]) -> tuple[list[Run], list[Line]]:
    """The line numbers, and the lines without them."""
    numbered = [
        line
        for line in lines
        if len(text := line.runs[0].text) < 6 and text.isdecimal() and line.upright
    ]
    counts = [s for s in _series(numbered) if len(s) > 1 or s[0].runs[0].text == "1"]
    if not counts:
        return [], lines
    rows = _Rows(lines)
    taken = {
        id(line): line
        for series in counts
        if _counts_listing(series, rows) or _counts_prose(series, rows)
        for line in series
    }
    if not taken:
        return [], lines
    rest = [
        make_line(line.runs[1:]) if id(line) in taken else line
        for line in lines
        if id(line) not in taken or len(line.runs) > 1
    ]
    return [line.runs[0] for line in taken.values()], rest


class _Rows:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = sorted(lines, key=lambda line: line.baseline)
        self._baselines = [line.baseline for line in self._lines]

    def between(self, first: Line, last: Line) -> list[Line]:
        slack = NEAR * first.style.size
        start = bisect_left(self._baselines, first.baseline - slack)
        return self._lines[start : bisect_left(self._baselines, last.baseline + slack)]

    def after(self, line: Line) -> Run | None:
        """The first word to the right of the line's number."""
        if len(line.runs) > 1:
            return line.runs[1]
        beside = [other.runs[0] for other in self.between(line, line) if other.x0 > line.x1]
        return min(beside, key=lambda run: run.x0, default=None)


def _series(numbered: list[Line]) -> Iterator[list[Line]]:
    """Numbers, one below another, that go up in equal steps."""
    strips: list[list[Line]] = []
    for line in sorted(numbered, key=lambda line: line.x0):
        if strips and line.x0 < strips[-1][0].runs[0].x1 + NEAR * line.style.size:
            strips[-1].append(line)
        else:
            strips.append([line])
    for strip in strips:
        strip.sort(key=lambda line: line.baseline)
        series, step = [strip[0]], 0
        for above, line in pairwise(strip):
            rise = int(line.runs[0].text) - int(above.runs[0].text)
            if rise in STEPS and step in (0, rise):
                series.append(line)
                step = rise
            else:
                yield series
                series, step = [line], 0
        yield series


def _counts_listing(series: list[Line], rows: _Rows) -> bool:
    number = series[0].runs[0]
    if int(series[-1].runs[0].text) - int(number.text) != len(series) - 1:
        return False
    code = [run for line in series if (run := rows.after(line))]
    return (
        bool(code)
        and min(run.x0 for run in code) - number.x1 < 3 * number.style.size
        and all(run.style.mono and run.style != number.style for run in code)
        and all(abs(run.baseline - number.baseline) < FLUSH * run.style.size for run in code[:1])
        # In a table, more cells would follow.
        and len(rows.between(series[0], series[-1])) <= MOST_BESIDE * len(series)
    )


def _counts_prose(series: list[Line], rows: _Rows) -> bool:
    """The numbers stand alone in their strip, and sentences run on from one line to the next."""
    counted = int(series[-1].runs[0].text) - int(series[0].runs[0].text) + 1
    if counted < FEWEST_IN_MARGIN or len(series) < 3:
        return False
    own = {id(line) for line in series if len(line.runs) == 1}
    if len(own) < ALONE * len(series):
        return False
    text = [line for line in rows.between(series[0], series[-1]) if id(line) not in own]
    x = series[-1].x1 - 1
    if (
        len(text) > MOST_BESIDE * counted
        or sum(line.x0 < x < line.x1 for line in text) > CROSSING * counted
    ):
        return False
    wrapped = sum(
        a.x1 - a.x0 > 15 * a.style.size
        and not ends_sentence(a.runs[-1].text)
        and (b.runs[0].text[0].islower() or abs(a.x1 - b.x1) < FLUSH * a.style.size)
        for a, b in pairwise(text)
    )
    return wrapped >= WRAPPED * min(len(text), counted) > 0
