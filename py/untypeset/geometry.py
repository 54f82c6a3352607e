"""Rectangles. All coordinates are points from the top left of the page, with y growing down."""

from collections.abc import Iterable
from math import inf
from operator import attrgetter
from typing import NamedTuple, Protocol

by_x = attrgetter("x0")
by_top = attrgetter("top")


class Boxed(Protocol):
    """Anything that occupies a rectangle."""

    @property
    def x0(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def x1(self) -> float: ...
    @property
    def bottom(self) -> float: ...


class Box(NamedTuple):
    x0: float
    top: float
    x1: float
    bottom: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    def grown(self, margin: float) -> "Box":
        return Box(self.x0 - margin, self.top - margin, self.x1 + margin, self.bottom + margin)

    def holds(self, item: Boxed) -> bool:
        """Whether the middle of the item lies inside."""
        return (
            self.top <= (item.top + item.bottom) / 2 <= self.bottom
            and self.x0 <= (item.x0 + item.x1) / 2 <= self.x1
        )

    def turned(self, degrees: int, width: float, height: float) -> "Box":
        """Where the box lands when its page, of the given size, is turned clockwise."""
        x0, top, x1, bottom = self
        match degrees % 360:
            case 90:
                return Box(height - bottom, x0, height - top, x1)
            case 180:
                return Box(width - x1, height - bottom, width - x0, height - top)
            case 270:
                return Box(top, width - x1, bottom, width - x0)
        return self


def enclose(items: Iterable[Boxed]) -> Box:
    """The smallest box around one or more items."""
    x0 = top = inf
    x1 = bottom = -inf
    for item in items:  # in Pyodide, this loop takes half as long as `min` and `max`
        if item.x0 < x0:
            x0 = item.x0
        if item.top < top:
            top = item.top
        if item.x1 > x1:
            x1 = item.x1
        if item.bottom > bottom:
            bottom = item.bottom
    if x0 == inf:
        raise ValueError("nothing to enclose")
    return Box(x0, top, x1, bottom)


def x_overlap(a: Boxed, b: Boxed) -> float:
    """The width that two items share; when negative, the gap between them."""
    return (a.x1 if a.x1 < b.x1 else b.x1) - (a.x0 if a.x0 > b.x0 else b.x0)


def y_overlap(a: Boxed, b: Boxed) -> float:
    """The height that two items share; when negative, the gap between them."""
    return (a.bottom if a.bottom < b.bottom else b.bottom) - (a.top if a.top > b.top else b.top)
