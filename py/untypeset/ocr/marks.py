"""What the detector misses: the ends of lines, bullets, dashes, and lone figures in tables."""

from heapq import nlargest
from typing import NamedTuple

from untypeset.geometry import Box, enclose, x_overlap, y_overlap
from untypeset.ocr.bands import Band, band_around, stretched
from untypeset.ocr.leftovers import BAND_END, Mark

# Distances are in line heights. A mark this near to a line's end is part of that line.
SAME_LINE = 0.45
# A bullet stands no further than this before its text.
BULLET_REACH = 3
# The height of a bullet, and of a figure or letter.
BULLET_SIZE = (0.17, 0.6)
LEAST_LETTER = 0.4
# A dash is at most this thick, and between these lengths.
DASH_THICKNESS = 0.15
DASH_LENGTH = (0.14, 1.2)
# A shorter dash is a hyphen.
HYPHEN = 0.33
# Anything flat and longer than this is a leader or a dashed rule.
LEADER = 2.2
# A solid bar this tall, and this many times taller than wide, is no letter.
BAR_HEIGHT = 0.75
BAR_ASPECT = 5
# The next row of a table is no further off.
ROW_REACH = 3
# This share of a figure's height is level with the other text of its row.
ON_ROW = 0.9
# The ratio of a mark's sides: a bullet has less than the first, and a dash more than the second.
ROUND = 4 / 3
DASH_ASPECT = 1.5
# A disc fills this much of its box, less some roughness.
SOLID = 0.68
# A page with more marks is dirty, and its smaller ones mean nothing.
MOST_MARKS = 1000


class Sign(NamedTuple):
    """A character known by its shape alone."""

    text: str
    box: Box
    beside: int  # the index of a band on its line


class Completed(NamedTuple):
    bands: list[Band]  # the same, in order, some of them longer
    guesses: list[Band]  # may be text
    signs: list[Sign]


def complete_bands(
    bands: list[Band], lone: list[Band], marks: list[Mark], height: float
) -> Completed:
    """`lone` is where the detector saw a single character."""
    bands, boxes = list(bands), [band.box for band in bands]
    loose: list[Box] = []
    signs = []
    for box, fill in sorted(nlargest(MOST_MARKS, marks, key=lambda mark: mark.box.area)):
        if _is_stroke(box, fill, height):
            continue
        middle = (box.top + box.bottom) / 2
        level = [
            index
            for index, band in enumerate(bands)
            if not band.vertical and abs(middle - band.y) < band.height / 2
        ]
        nearest = max(level, key=lambda index: x_overlap(box, boxes[index]), default=None)
        if nearest is not None:
            band, line = bands[nearest], boxes[nearest]
            gap = -x_overlap(box, line) / band.height
            centred = abs(middle - band.y) < band.height / 4
            bullet = _is_bullet(box, fill, band.height) and box.x1 < line.x0 and gap < BULLET_REACH
            if centred and bullet:
                signs.append(Sign("•", box, nearest))
                continue
            if gap < SAME_LINE:
                longer = stretched(band, box.grown(BAND_END * band.height))
                if not any(_intrudes(longer.box, line, boxes[i]) for i in level if i != nearest):
                    bands[nearest], boxes[nearest] = longer, longer.box
                continue
            if centred and _is_dash(box, min(band.height, height)):
                signs.append(Sign("–" if box.width > HYPHEN * height else "-", box, nearest))
                continue
        if not any(x_overlap(box, line) > 0 and y_overlap(box, line) > -1 for line in boxes):
            loose.append(box)
    words = [box for box in _words(loose, height) if box.height > LEAST_LETTER * height]
    guesses = [
        band_around(box)
        for box in words
        if box.width > height
        or any(band.box.holds(box) for band in lone)
        or _in_table(box, boxes, words, height)
    ]
    return Completed(bands, guesses, signs)


def _is_stroke(box: Box, fill: float, height: float) -> bool:
    """Whether it is a leader, a dashed rule, or a piece of an upright one."""
    flat = box.height < LEAST_LETTER * height and box.width > LEADER * height
    return flat or (fill > SOLID and box.height > max(BAR_HEIGHT * height, BAR_ASPECT * box.width))


def _intrudes(longer: Box, line: Box, neighbour: Box) -> bool:
    """Whether a line, made longer, would read a neighbour's characters a second time."""
    return x_overlap(longer, neighbour) > max(0, x_overlap(line, neighbour))


def _in_table(box: Box, lines: list[Box], words: list[Box], height: float) -> bool:
    """Whether it has text on its row and in its column. A speck can look much like a 1."""
    column = box._replace(top=box.top - ROW_REACH * height, bottom=box.bottom + ROW_REACH * height)
    return any(y_overlap(box, line) > ON_ROW * box.height for line in lines) and any(
        other != box and x_overlap(column, other) > 0 and y_overlap(column, other) > 0
        for other in (*lines, *words)
    )


def _is_bullet(box: Box, fill: float, height: float) -> bool:
    least, most = BULLET_SIZE
    is_round = 1 / ROUND < box.width / box.height < ROUND
    return least < box.height / height < most and is_round and fill > SOLID


def _is_dash(box: Box, height: float) -> bool:
    least, most = DASH_LENGTH
    return (
        box.height < min(DASH_THICKNESS * height, box.width / DASH_ASPECT)
        and least < box.width / height < most
    )


def _words(boxes: list[Box], height: float) -> list[Box]:
    """Neighbours on a line joined, given boxes in order from the left."""
    words: list[Box] = []
    for box in boxes:
        for index, word in enumerate(words):
            if y_overlap(box, word) > 0 and box.x0 - word.x1 < SAME_LINE * height:
                words[index] = enclose([word, box])
                break
        else:
            words.append(box)
    return words
