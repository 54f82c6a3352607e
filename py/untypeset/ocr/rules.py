"""Finding ruled lines in pixels."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from untypeset.geometry import Box
from untypeset.ocr.bands import Band
from untypeset.ocr.raster import Array, bounds, pooled, stretches, window

# In pixels. A rule is darker than what lies this far to either side of it.
SIDE = 4
# No rule that crosses another is thicker.
CROSSING = 6
# In grey levels: a hairline is faint, while paper grain and JPEG noise are fainter.
CONTRAST = 24
# Rules are traced in steps of so many pixels, which is quicker and forgives a speck.
STRIDE = 4
# A rule on a levelled page slopes less than this.
STEEPEST = 0.02
# What has this share of its length inside lines of text is the strokes of their letters.
IN_TEXT = 0.7
# The rest is in line heights. The side of a one-line cell is the shortest rule that matters.
SHORTEST = 0.9
# A crossing rule or worn ink breaks a rule for no more than this.
LONGEST_BREAK = 0.6
# A rule that meets no other is at least this long; shorter ones are dashes and bits of pictures.
SHORTEST_ALONE = 3


def find_rules(image: Array, bands: list[Band], line_height: float) -> list[Box]:
    text = np.zeros(image.shape, bool)
    for band in bands:
        core = band.box.grown(-band.height / 10)
        text[window(core)] = True
    across = _level_rules(image, text, line_height)
    down = _level_rules(image.T, text.T, line_height)[:, [1, 0, 3, 2]]
    reach = LONGEST_BREAK * line_height
    meet = (
        (across[:, None, :2] - reach < down[:, 2:]) & (down[:, :2] < across[:, None, 2:] + reach)
    ).all(axis=2)
    long = SHORTEST_ALONE * line_height
    across_long, down_long = across[:, 2] - across[:, 0] > long, down[:, 3] - down[:, 1] > long
    kept = [
        *across[across_long | (meet & down_long).any(axis=1)],
        *down[down_long | (meet.T & across_long).any(axis=1)],
    ]
    return [Box(*rule.tolist()) for rule in kept]


def _level_rules(image: Array, text: Array, line_height: float) -> Array:
    """A row of x0, top, x1 and bottom for each horizontal rule."""
    padded = np.pad(image, ((SIDE, SIDE), (0, 0)), mode="edge")
    beside = np.minimum(padded[: -2 * SIDE], padded[2 * SIDE :])
    # Where another rule crosses, look just past it.
    beside[:, :-CROSSING] = np.maximum(beside[:, :-CROSSING], beside[:, CROSSING:])
    ridge = np.maximum(beside, CONTRAST) - CONTRAST > image
    # Thickened, a rule that wanders by a pixel is still one stretch.
    ridge[1:] |= ridge[:-1]
    traced = pooled(ridge, np.logical_and, 1, STRIDE)
    found = bounds(stretches(traced, max(2, round(SHORTEST * line_height / STRIDE))))
    pieces = []
    for x0, top, x1, bottom, area in found.tolist():
        y, thickness = (top + bottom - 1) / 2, max(1, area / (x1 - x0) - 1)
        piece = Box(x0 * STRIDE, y - thickness / 2, x1 * STRIDE, y + thickness / 2)
        straight = bottom - top < 2 * SIDE + piece.width * STEEPEST
        if straight and text[int(y), piece.x0 : piece.x1].mean() < IN_TEXT:
            pieces.append(piece)
    return np.array(_joined(pieces, LONGEST_BREAK * line_height)).reshape(-1, 4)


def _joined(pieces: list[Box], longest_break: float) -> list[Box]:
    rules: list[Box] = []
    ends: dict[int, int] = {}  # by row, the rule that last ended there
    for piece in sorted(pieces):
        row = round(piece.top)
        near = (ends[y] for y in range(row - SIDE, row + SIDE + 1) if y in ends)
        index = next((i for i in near if piece.x0 - rules[i].x1 < longest_break), len(rules))
        if index == len(rules):
            rules.append(piece)
        else:
            longer = max(rules[index], piece, key=lambda box: box.width)
            rules[index] = longer._replace(x0=rules[index].x0, x1=max(rules[index].x1, piece.x1))
        ends[row] = index
    return rules


def split_at_rules(bands: list[Band], rules: list[Box]) -> Iterator[Band]:
    """The bands, cut wherever the detector ran on across the side of a cell."""
    uprights = sorted(rule for rule in rules if rule.height > rule.width)
    for band in bands:
        x0, top, x1, bottom = band.box
        walls = [
            rule
            for rule in uprights
            if rule.top < top + SIDE and bottom - SIDE < rule.bottom and x0 < rule.x0 < x1
        ]
        if band.vertical or not walls:
            yield band
            continue
        for left, right in pairwise([Box(0, 0, x0 - 2, 0), *walls, Box(x1 + 2, 0, 0, 0)]):
            if (length := right.x0 - left.x1 - 4) > band.height / 2:
                x = (left.x1 + right.x0) / 2
                yield band._replace(x=x, y=band.y + (x - band.x) * band.slope, length=length)
