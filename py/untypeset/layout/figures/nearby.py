"""Find and group neighbouring boxes without comparing every pair."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from untypeset.geometry import Box, Boxed, by_top, x_overlap, y_overlap

T = TypeVar("T", bound=Boxed)

BANDS = 64  # down the page; about one for each line of text
MOST_SWEEPS = 4  # each can only merge what the last one grew, and real pages settle in two


def gap(a: Boxed, b: Boxed) -> float:
    """The white between two items; negative where they overlap."""
    return -min(x_overlap(a, b), y_overlap(a, b))


def area(item: Boxed) -> float:
    return (item.x1 - item.x0) * (item.bottom - item.top)


class Index(Generic[T]):
    """The items of one page, by their height on it."""

    def __init__(self, items: Iterable[T], page_height: float) -> None:
        self._scale = BANDS / max(page_height, 1.0)
        self._bands: list[list[T]] = [[] for _ in range(BANDS)]
        for item in items:
            self.add(item)

    def add(self, item: T) -> None:
        for band in self._bands_of(item):
            band.append(item)

    def remove(self, item: T) -> None:
        for band in self._bands_of(item):
            band[:] = [other for other in band if other is not item]

    def touching(self, box: Boxed) -> list[T]:
        x0, top, x1, bottom = box.x0, box.top, box.x1, box.bottom
        found = {
            id(item): item
            for band in self._bands_of(box)
            for item in band
            if item.x0 < x1 and item.x1 > x0 and item.top < bottom and item.bottom > top
        }
        return list(found.values())

    def _bands_of(self, box: Boxed) -> list[list[T]]:
        first, last = int(box.top * self._scale), int(box.bottom * self._scale)
        return self._bands[min(max(first, 0), BANDS - 1) : max(last, 0) + 1]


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
    groups = [Cluster(item.x0, item.top, item.x1, item.bottom, [item]) for item in items]
    for _ in range(MOST_SWEEPS):
        count = len(groups)
        groups = _sweep(groups, reach)
        if len(groups) == count:
            break
    return sorted(groups, key=by_top)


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
    a.x0, a.top = min(a.x0, b.x0), min(a.top, b.top)
    a.x1, a.bottom = max(a.x1, b.x1), max(a.bottom, b.bottom)
    return a
