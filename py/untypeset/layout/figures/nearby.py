"""Find and group neighbouring boxes without comparing every pair."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Generic, TypeVar

from untypeset.geometry import Box, Boxed, by_top, x_overlap, y_overlap

T = TypeVar("T", bound=Boxed)

LOW = 16.0  # points: most lines of text are lower, so a search need look no further up
MOST_SWEEPS = 4  # each can only merge what the last one grew, and real pages settle in two


def gap(a: Boxed, b: Boxed) -> float:
    """The white between two items; negative where they overlap."""
    return -min(x_overlap(a, b), y_overlap(a, b))


def is_stacked(a: Boxed, b: Boxed) -> bool:
    """Whether most of the narrower one's width is shared with the other."""
    return 2 * x_overlap(a, b) > min(a.x1 - a.x0, b.x1 - b.x0)


def area(item: Boxed) -> float:
    return (item.x1 - item.x0) * (item.bottom - item.top)


class Index(Generic[T]):
    """The items of one page, by their height on it."""

    def __init__(self, items: Sequence[T]) -> None:
        self._high = [item for item in items if item.bottom - item.top > LOW]
        self._low = sorted([item for item in items if item.bottom - item.top <= LOW], key=by_top)
        self._tops = [item.top for item in self._low]

    def touching(self, box: Boxed) -> list[T]:
        return self.between(box.x0, box.top, box.x1, box.bottom)

    def between(self, x0: float, top: float, x1: float, bottom: float) -> list[T]:
        low = self._low[bisect_left(self._tops, top - LOW) : bisect_left(self._tops, bottom)]
        return [
            item
            for item in low + self._high
            if item.bottom > top and item.x0 < x1 and item.x1 > x0 and item.top < bottom
        ]


@dataclass(slots=True, eq=False)
class Cluster(Generic[T]):
    x0: float
    top: float
    x1: float
    bottom: float
    members: list[T]

    @property
    def box(self) -> Box:
        return Box(self.x0, self.top, self.x1, self.bottom)


def cluster(items: Iterable[T], reach: float) -> list[Cluster[T]]:
    """Groups whose boxes are more than `reach` apart, from the top."""
    groups = _chain(items, reach)
    for _ in range(MOST_SWEEPS if len(groups) > 1 else 0):
        count = len(groups)
        groups = _sweep(groups, reach)
        if len(groups) == count:
            break
    return sorted(groups, key=by_top)


def _chain(items: Iterable[T], reach: float) -> list[Cluster[T]]:
    """Most items lie on what was drawn just before them, which spares the sweep its work."""
    groups: list[Cluster[T]] = []
    x0 = top = x1 = bottom = inf  # the latest group, and the reach around it
    for item in items:
        if item.x1 < x0 or item.x0 > x1 or item.bottom < top or item.top > bottom:
            group = Cluster(item.x0, item.top, item.x1, item.bottom, [item])
            groups.append(group)
        else:
            group.members.append(item)
            if not _stretch(group, item):
                continue
        x0, top, x1, bottom = (
            group.x0 - reach,
            group.top - reach,
            group.x1 + reach,
            group.bottom + reach,
        )
    return groups


def _stretch(group: Cluster[T], item: Boxed) -> bool:
    """Make its box hold the item. Whether it had to grow."""
    grew = False
    if item.x0 < group.x0:
        group.x0, grew = item.x0, True
    if item.top < group.top:
        group.top, grew = item.top, True
    if item.x1 > group.x1:
        group.x1, grew = item.x1, True
    if item.bottom > group.bottom:
        group.bottom, grew = item.bottom, True
    return grew


def _sweep(groups: list[Cluster[T]], reach: float) -> list[Cluster[T]]:
    """Go down the page. The groups still open never overlap sideways, so they stay in order."""
    closed: list[Cluster[T]] = []
    row: list[Cluster[T]] = []
    lefts: list[float] = []
    rights: list[float] = []
    for group in sorted(groups, key=by_top):
        first, last = bisect_left(rights, group.x0 - reach), bisect_right(lefts, group.x1 + reach)
        limit = group.top - reach
        for other in row[first:last]:
            if other.bottom < limit:
                closed.append(other)
            else:
                group = _merge(group, other)
        row[first:last], lefts[first:last], rights[first:last] = [group], [group.x0], [group.x1]
    return closed + row


def _merge(a: Cluster[T], b: Cluster[T]) -> Cluster[T]:
    if len(a.members) < len(b.members):
        a, b = b, a
    a.members += b.members
    _stretch(a, b)
    return a
