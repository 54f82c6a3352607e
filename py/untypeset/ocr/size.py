"""The limit on a page's pixels, which bounds time and memory. Larger pages are shrunk to it."""

import math

MOST_PIXELS = 16_000_000
LONGEST_SIDE = 30_000


def largest_scale(width: float, height: float) -> float:
    return min(math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / max(width, height))
