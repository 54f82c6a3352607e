"""Runs -> Lines. A line stops at any gap that could be a gutter; columns rejoin what they share."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from operator import attrgetter

from untypeset.geometry import by_x
from untypeset.layout.words import WIDEST_SPREAD
from untypeset.page import Line, Run, Style
from untypeset.scripts import is_unspaced

# All in ems.
WORD_GAP_LIMIT = 0.85  # the narrowest gutters are a little wider than this
STRANGER_GAP_LIMIT = 0.5  # pieces drawn apart must be closer: they may be an overfull column
SCRIPT_SHIFT = 0.52  # scripts stay within this of the baseline; the next line never does
HIGH_SCRIPT_SHIFT = 0.72  # browsers hang a small raised mark from the top of the line
SAME_BASELINE = 0.25  # fonts mixed in a line are often nudged against each other
OVERPRINT = 0.6  # squeezed punctuation and accents step back by up to this
TOUCHING = 0.4  # a script stands this close to its base

# Ratios of size or width.
SMALLER = 0.9  # type below this may be a script
SMALLEST_SCRIPT = 0.45
FULL_SIZE = 0.82  # of the largest type in a line: not a script
NOTABLE = 0.25  # of the commonest style's width: more than the odd large sign
DROP_CAP_RATIO = 1.9  # a letter this much larger than its neighbours spans two of their lines

MOST_IN_ROW = 80  # lines compared with one mark; more than the widest table has cells
DEFAULT_SIZE = 10.0  # points, for a page with no text
HIGH_MARK = 0.85  # of the size of the text, at most
NEXT_LINE = 0.8  # ems; an initial drops at least to the next line
MARK_RISE = 1.5  # in its own ems, at most

_by_baseline = attrgetter("baseline")


def find_lines(runs: Sequence[Run]) -> list[Line]:
    """The lines that the runs form, in drawing order."""
    chains = _chain(runs)
    if len(chains) < 2:
        return chains
    upright = [line for line in chains if line.upright]
    upright.sort(key=_by_baseline)
    _join_neighbours(upright)
    _adopt_scripts([line for line in upright if line.runs])
    return [line for line in chains if line.runs]


def make_line(runs: list[Run]) -> Line:
    main = runs[0]
    style, x0, x1 = main.style, main.x0, main.x1
    mixed = False
    for run in runs:
        if run.style is not style:
            mixed = True
        if run.x0 < x0:
            x0 = run.x0
        if run.x1 > x1:
            x1 = run.x1
    if mixed:
        style = _main_style(runs)
        for main in runs:
            if main.style == style:
                break
    return Line(runs, x0, main.top, x1, main.bottom, main.baseline, style)


def _main_style(runs: list[Run]) -> Style:
    """The style that covers most, passing over formulas, and scripts that outweigh their base."""
    widths: dict[Style, float] = {}
    style, width = runs[0].style, 0.0
    for run in runs:
        if run.style is not style:
            widths[style] = width
            style = run.style
            width = widths.get(style, 0.0)
        width = width + run.x1 - run.x0
    widths[style] = width
    ranked = sorted(widths, key=widths.__getitem__, reverse=True)
    notable, largest = NOTABLE * widths[ranked[0]], 0.0
    for style in ranked:
        if style.size > largest and widths[style] >= notable:
            largest = style.size
    texts = [style for style in ranked if not style.math] or ranked
    for style in texts:
        if style.size >= FULL_SIZE * largest:
            return style
    return texts[0]


def _chain(runs: Sequence[Run]) -> list[Line]:
    """Follow the drawing order for as long as it moves along one line."""
    lines: list[Line] = []
    chain: list[Run] = []
    style = None  # of the first of the chain's largest runs
    baseline = size = end = least = most = 0.0
    for run in runs:
        if run.angle or run.vertical:
            lines.append(make_line([run]))
            continue
        if run.style is style and run.baseline == baseline:  # most runs
            follows = least <= run.x0 - end <= most
        else:
            follows = style is not None and _follows(chain, run, baseline, size, run.x0 - end)
        if follows:
            chain.append(run)
            if run.x1 > end:
                end = run.x1
            if run.style is style or run.style.size <= size:
                continue
        else:
            if len(chain) == 1 and _is_spread_name(chain[0], run):
                run = replace(run, text=chain[0].text + run.text, x0=chain[0].x0)
            elif chain:
                lines.append(make_line(chain))
            chain, end = [run], run.x1
        style, baseline, size = run.style, run.baseline, run.style.size
        least, most = -OVERPRINT * size, WORD_GAP_LIMIT * size
    if chain:
        lines.append(make_line(chain))
    return lines


def _follows(chain: list[Run], run: Run, baseline: float, size: float, gap: float) -> bool:
    own = run.style.size
    em = own if own > size else size
    shift = abs(run.baseline - baseline)
    return (
        gap <= WORD_GAP_LIMIT * em
        # Stacked scripts and fractions step back under what was just drawn.
        and (gap >= -OVERPRINT * em or (own < SMALLER * size and run.x0 > chain[0].x0))
        and (shift <= SCRIPT_SHIFT * em or _is_high_mark(run, baseline, size, gap))
        and (own == size or not _is_drop_cap(chain, own, shift))
    )


def _is_spread_name(first: Run, run: Run) -> bool:
    """The name of a field, such as "甲　　方：", may be spread to the width of the others."""
    return (
        len(first.text) == 1
        and run.text[1:2] in ("：", ":")
        and first.baseline == run.baseline
        and 0 < run.x0 - first.x1 < WIDEST_SPREAD * run.style.size
        and bool(is_unspaced(first.text) and is_unspaced(run.text))
    )


def _is_high_mark(run: Run, baseline: float, em: float, gap: float) -> bool:
    return (
        0 < baseline - run.baseline < HIGH_SCRIPT_SHIFT * em
        and run.style.size < HIGH_MARK * em
        and abs(gap) < TOUCHING * em
    )


def _is_drop_cap(chain: list[Run], next_size: float, shift: float) -> bool:
    """Whether the chain and the next run are an initial and a word, in either order."""
    size = chain[0].style.size
    if next_size > DROP_CAP_RATIO * size:
        return shift > NEXT_LINE * size
    return (
        len(chain) == 1
        and size > DROP_CAP_RATIO * next_size
        and (shift > SAME_BASELINE * next_size or len(chain[0].text) == 1)
    )


def _absorb(host: Line, guest: Line) -> None:
    """Move the guest's runs into the host, which keeps its place in the drawing order."""
    if guest.x0 >= host.runs[-1].x0:
        host.runs += guest.runs
    else:
        host.runs = sorted(host.runs + guest.runs, key=by_x)
    guest.runs = []
    host.x0, host.x1 = min(host.x0, guest.x0), max(host.x1, guest.x1)


def _restyle(line: Line) -> None:
    whole = make_line(line.runs)
    line.top, line.bottom = whole.top, whole.bottom
    line.baseline, line.style = whole.baseline, whole.style


def _join_neighbours(lines: list[Line]) -> None:
    """Join pieces of one line that were drawn at different times. The lines are in rising order."""
    start, baseline = 0, lines[0].baseline if lines else 0.0
    for index, line in enumerate(lines):
        if line.baseline - baseline > SAME_BASELINE * line.style.size:
            if index > start + 1:
                _join_touching(lines[start:index])
            start, baseline = index, line.baseline
    if len(lines) > start + 1:
        _join_touching(lines[start:])


def _join_touching(row: list[Line]) -> None:
    row.sort(key=by_x)
    host = row[0]
    grown: dict[int, Line] = {}
    for line in row[1:]:
        small, large = host.style.size, line.style.size
        if large < small:
            small, large = large, small
        if (
            line.x0 - host.x1 <= STRANGER_GAP_LIMIT * small
            and large <= DROP_CAP_RATIO * small
            and not _collide(host, line)
        ):
            _absorb(host, line)
            grown[id(host)] = host
        else:
            host = line
    for line in grown.values():
        _restyle(line)


def _collide(a: Line, b: Line) -> bool:
    """Whether two texts are printed over each other, and would shuffle if joined."""
    slack = OVERPRINT * a.style.size
    if b.x0 >= a.x1 - slack:
        return False
    first = b.runs[0]
    return any(
        min(run.x1, first.x1) - max(run.x0, first.x0) > slack for run in a.runs[-MOST_IN_ROW:]
    )


def _adopt_scripts(lines: list[Line]) -> None:
    """Give raised and lowered marks that were drawn on their own to the line that they touch."""
    small = SMALLER * max([line.style.size for line in lines], default=0.0)
    marks = [line for line in lines if len(line.runs) <= 3 and line.style.size < small]
    if not marks:
        return
    lines.sort(key=_by_baseline)
    baselines = [line.baseline for line in lines]
    for mark in marks:
        size = mark.style.size
        if not 0 < len(mark.runs) <= 3 or mark.x1 - mark.x0 > 5 * size:
            continue
        first = bisect_left(baselines, mark.baseline - size)
        last = bisect_left(baselines, mark.baseline + MARK_RISE * size)
        for host in lines[first : min(last, first + MOST_IN_ROW)]:
            em = host.style.size
            if size >= em or not (SMALLEST_SCRIPT * em < size < SMALLER * em and host.runs):
                continue
            gap = max(mark.x0 - host.x1, host.x0 - mark.x1)
            if gap < TOUCHING * em and (
                abs(host.baseline - mark.baseline) <= SCRIPT_SHIFT * em
                or _is_high_mark(mark.runs[0], host.baseline, em, gap)
            ):
                _absorb(host, mark)
                break


def join_rows(lines: Sequence[Line]) -> list[Line]:
    """One line for each row of a column or cell, from the top, however wide the gaps in it."""
    rows: list[list[Line]] = []
    bottom = -inf
    for line in sorted(lines, key=lambda line: line.top + line.bottom):
        if line.top <= bottom and _shares_row(rows[-1], line):
            rows[-1].append(line)
        else:
            rows.append([line])
            bottom = line.bottom
    return [row[0] if len(row) == 1 else _join_row(row) for row in rows]


def _join_row(row: list[Line]) -> Line:
    row.sort(key=by_x)
    line = make_line([run for part in row for run in part.runs])
    line.x0 = row[0].x0
    return line


def _shares_row(row: list[Line], line: Line) -> bool:
    first = row[0]
    shared = min(first.bottom, line.bottom) - max(first.top, line.top)
    if shared < 0.5 * min(first.bottom - first.top, line.bottom - line.top):
        return False
    if not (line.upright and first.upright):
        return False
    # Text above other text is another row, even beside a symbol tall enough to reach both.
    return not any(
        min(other.x1, line.x1) - max(other.x0, line.x0) > 2 * line.style.size
        and abs(other.baseline - line.baseline) > SCRIPT_SHIFT * line.style.size
        for other in row[-8:]
    )


def typical_size(lines: Sequence[Line]) -> float:
    """The size that most of the text is set in."""
    widths: dict[float, float] = {}
    for line in lines:
        size = line.style.size
        widths[size] = widths.get(size, 0.0) + line.x1 - line.x0
    return max(widths, key=widths.__getitem__, default=0.0) or DEFAULT_SIZE
