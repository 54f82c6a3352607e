"""Colours as 0xRRGGBB: close enough to tell ink from paper and one style from another."""

import zlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from untypeset.pdf.objects import Stream, as_dictionary, resolve

Space = Callable[[Sequence[float]], int]

WHITE = 0xFFFFFF
# Stands for a pattern or a gradient: neither black nor white, and unlike any plain grey.
PATTERNED = 0x808182


def device_color(parts: Sequence[float]) -> int:
    """Grey, RGB or CMYK, by the number of components."""
    levels = [0.0 if part < 0 else part if part < 1 else 1.0 for part in parts]
    if len(levels) == 4:
        levels = [(1 - ink) * (1 - levels[3]) for ink in levels[:3]]
    elif len(levels) == 1:
        levels *= 3
    elif len(levels) != 3:
        return 0
    red, green, blue = [round(level * 255) for level in levels]
    return red << 16 | green << 8 | blue


def faded(color: int, alpha: float) -> int:
    """The colour as it looks on white paper."""
    if alpha >= 1:
        return color
    return device_color([1 - alpha * (1 - (color >> shift & 255) / 255) for shift in (16, 8, 0)])


def read_space(description: Any) -> Space:
    description = resolve(description)
    family, *details = (
        map(resolve, description) if type(description) is list and description else [description]
    )
    if family == "Pattern":
        return lambda parts: PATTERNED
    if family == "Lab":
        return lambda parts: device_color([parts[0] / 100])
    if family == "Indexed" and len(details) == 3 and type(details[1]) is int:
        table = details[2].read() if type(details[2]) is Stream else details[2]
        size = len(table) // (details[1] + 1)
        return partial(_indexed, read_space(details[0]), table, size)
    if family in ("Separation", "DeviceN") and len(details) >= 3:
        function = as_dictionary(details[2])
        none, full = function.numbers("C0"), function.numbers("C1")
        if none and len(none) == len(full):
            return partial(_tint, read_space(details[1]), none, full)
        return partial(_unknown_tint, details[0] if family == "DeviceN" else details[:1])
    return device_color


def _indexed(base: Space, table: bytes, size: int, parts: Sequence[float]) -> int:
    start = int(parts[0]) * size
    return base([level / 255 for level in table[start : start + size]])


def _unknown_tint(inks: list[Any], parts: Sequence[float]) -> int:
    """A dark colour made up from the strongest ink's name, so that two inks never look the same."""
    name = str(resolve(inks[parts.index(max(parts))]))
    ink = 0 if name in ("Black", "All") else zlib.crc32(name.encode()) & 0x3C3C3C | 0x404040
    return faded(ink, max(parts))


def _tint(base: Space, none: list[float], full: list[float], parts: Sequence[float]) -> int:
    return base([low + parts[0] * (high - low) for low, high in zip(none, full, strict=True)])
