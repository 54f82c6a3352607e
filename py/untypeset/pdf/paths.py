"""Painted paths, sorted into rules, fills and other shapes."""

import math
import re
from functools import lru_cache

from untypeset.geometry import Box
from untypeset.page import Fill, Page, Rule, Shape
from untypeset.pdf.color import PATTERNED, faded
from untypeset.pdf.matrix import Bounds, Matrix, intersect, transform_box
from untypeset.pdf.state import Canvas, State
from untypeset.pdf.syntax import read_numbers

# In points, since a path has no font. A thicker box reads as a band, not as a line.
RULE_THICKNESS = 3.0
# In points. A stroke that is wider can be the ground for a label, even if it is only a dot.
_WIDE_PEN = 2 * RULE_THICKNESS
# In points: how far the two ends of a rule may be out of level.
_LEVEL = 0.5
# A rounded box has this many curves at most: two for each corner.
_MOST_CORNER_CURVES = 8
# Corners take no more than this share of a rounded box's outline.
_CORNER_SHARE = 0.3

_STEP = re.compile(r"([^a-z]*)([a-z]+)")
_NO_LETTERS = str.maketrans("mlcvyhre", " " * 8)

# A subpath's points on the page, whether each is reached by a straight line, and if it is closed.
Outline = tuple[list[float], list[float], list[bool], bool]


@lru_cache(256)
def clip_of(path: str, matrix: Matrix) -> tuple[Bounds, bool]:
    """A clipping path's bounds on the page, and whether it fills them."""
    if box := _upright_rectangle(path, matrix):
        return box, True
    outlines = _outlines(path, matrix)
    is_box = len(outlines) == 1 and all(outlines[0][2]) and _level_sides(outlines[0], True)[1]
    return _bounds(outlines), is_box


def _upright_rectangle(path: str, matrix: Matrix) -> Bounds | None:
    """The commonest path by far is a single `re`."""
    a, b, c, d, e, f = matrix
    if b or c or not path.endswith("re") or len(words := path.split(None, 5)) != 5:
        return None
    try:
        x, y, width, height = float(words[0]), float(words[1]), float(words[2]), float(words[3])
    except ValueError:
        return None
    x0, y0, x1, y1 = a * x + e, d * y + f, a * (x + width) + e, d * (y + height) + f
    if x0 > x1:
        x0, x1 = x1, x0
    return (x0, y0, x1, y1) if y0 < y1 else (x0, y1, x1, y0)


def _bounds(outlines: list[Outline]) -> Bounds:
    xs = [x for outline in outlines for x in outline[0]]
    ys = [y for outline in outlines for y in outline[1]]
    return min(xs), min(ys), max(xs), max(ys)


def _curve_bounds(path: str, matrix: Matrix) -> Bounds:
    """The bounds of a path without rectangles, control points included."""
    numbers = read_numbers(path.translate(_NO_LETTERS))
    xs, ys = numbers[::2], numbers[1::2]
    if matrix[1] or matrix[2]:
        return _bounds([(*_place(numbers, matrix), [], False)])
    return transform_box((min(xs), min(ys), max(xs), max(ys)), matrix)


def _place(numbers: list[float], matrix: Matrix) -> tuple[list[float], list[float]]:
    a, b, c, d, e, f = matrix
    if not b and not c:
        return [a * x + e for x in numbers[::2]], [d * y + f for y in numbers[1::2]]
    points = list(zip(numbers[::2], numbers[1::2], strict=False))
    return [a * x + c * y + e for x, y in points], [b * x + d * y + f for x, y in points]


def _corners(rectangle: list[float], matrix: Matrix) -> tuple[list[float], list[float]]:
    x, y, width, height = rectangle
    return _place([x, y, x + width, y, x + width, y + height, x, y + height], matrix)


def _outlines(path: str, matrix: Matrix) -> list[Outline]:
    outlines: list[Outline] = []
    points: list[float] = []
    straight: list[bool] = []
    for operands, step in [*_STEP.findall(path), ("", "m")]:
        if step in ("m", "re", "h"):
            if len(points) > 2:
                outlines.append((*_place(points, matrix), straight, step == "h"))
            points, straight = points[:2] if step == "h" else [], [True] * (step == "h")
        numbers = read_numbers(operands)
        if step == "re":
            outlines.append((*_corners(numbers[-4:], matrix), [True] * 4, True))
        elif len(numbers) % 2 == 0:
            points += numbers
            straight += [step in "ml"] * (len(numbers) // 2)
    return outlines


def paint(canvas: Canvas, path: str, state: State, filled: bool, stroked: bool) -> None:
    """Add to the page what filling or stroking the path shows."""
    page = canvas.page
    filled = filled and state.fill_alpha > 0
    stroked = stroked and state.stroke_alpha > 0
    if not (filled or stroked):
        return
    if stroked and state.line_width * abs(state.matrix[0] or state.matrix[1]) > _WIDE_PEN:
        _add_wide_stroke(canvas, path, state)
    if not stroked and (rectangle := _upright_rectangle(path, state.matrix)):
        _add_box(canvas, rectangle, state, alone=True)
        return
    curves = path.count("c") + path.count("v") + path.count("y")
    if curves and (curves > _MOST_CORNER_CURVES or "l" not in path) and "re" not in path:
        _add_shape(page, _curve_bounds(path, state.matrix), state, filled, curves + path.count("l"))
        return
    others: list[Outline] = []
    boxes: list[Bounds] = []
    for outline in _outlines(path, state.matrix):
        xs, ys, _, closed = outline
        sides, boxlike = _level_sides(outline, closed or filled)
        if filled and boxlike:
            boxes.append((min(xs), min(ys), max(xs), max(ys)))
        if stroked and sides is not None:
            _add_strokes(page, sides, state)
        if sides is None or (filled and not boxlike and len(xs) > 2):
            others.append(outline)
    for box in _without_hole(boxes):
        _add_box(canvas, box, state, alone=len(boxes) == 1 and not others)
    if others:
        segments = sum([(len(o[2]) + 2 * o[2].count(True)) // 3 - 1 + o[3] for o in others])
        _add_shape(page, _bounds(others), state, filled, segments)


def _level_sides(outline: Outline, closed: bool) -> tuple[list[Bounds] | None, bool]:
    """The sides of an outline of level and upright lines, and whether it is a plain box.

    Rounded corners count as square. Any other outline has None for its sides.
    """
    xs, ys, straight, _ = outline
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    sides = []
    length = 0.0
    on_bounds = True
    for end in range(not closed, len(xs)):
        if not straight[end]:
            continue
        x0, y0, x1, y1 = xs[end - 1], ys[end - 1], xs[end], ys[end]
        across, down = abs(x1 - x0), abs(y1 - y0)
        if across > _LEVEL and down > _LEVEL:
            # Browsers and Word mitre the ends of the thin boxes that they draw for borders.
            thin = closed and len(xs) <= 7 and _is_thin(right - left, bottom - top)
            return ([(left, top, right, bottom)], True) if thin else (None, False)
        if across or down:
            sides.append((min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)))
            length += across + down
            inset = min(y0 - top, bottom - y0) if across > down else min(x0 - left, right - x0)
            on_bounds = on_bounds and inset <= _LEVEL
    if all(straight):
        return sides, on_bounds and len(sides) > 2
    if on_bounds and length > (1 - _CORNER_SHARE) * 2 * (right - left + bottom - top):
        across_sides = [(left, y, right, y) for y in (top, bottom)]
        return [*across_sides, *[(x, top, x, bottom) for x in (left, right)]], True
    return None, False


def _is_thin(width: float, height: float) -> bool:
    return min(width, height) <= RULE_THICKNESS and max(width, height) > 4 * RULE_THICKNESS


def _without_hole(boxes: list[Bounds]) -> list[Bounds]:
    """One box just inside another, in the same path, cuts a hole: what is left is a frame."""
    if len(boxes) != 2:
        return boxes
    outer, inner = sorted(boxes, key=lambda box: box[0] - box[2] + box[1] - box[3])
    if inner == outer or intersect(inner, outer) != inner:
        return boxes
    left, top, right, bottom = outer
    sides = [
        (left, top, right, inner[1]),
        (left, inner[3], right, bottom),
        (left, top, inner[0], bottom),
        (inner[2], top, right, bottom),
    ]
    return [side for side in sides if side[0] < side[2] and side[1] < side[3]]


def _add_box(canvas: Canvas, box: Bounds, state: State, alone: bool) -> None:
    page = canvas.page
    x0, top, x1, bottom = intersect(box, state.clip)
    if x0 > x1 or top > bottom:
        return
    color = faded(state.fill, state.fill_alpha)
    if x1 - x0 <= RULE_THICKNESS or bottom - top <= RULE_THICKNESS:
        page.rules.append(Rule(x0, top, x1, bottom, color))
    else:
        page.fills.append(Fill(x0, top, x1, bottom, color))
        # Other outlines in its path may cut holes in it, and a pattern may have gaps.
        if alone and state.opaque and color != PATTERNED:
            canvas.covers.append((len(page.runs), (x0, top, x1, bottom)))


def _add_strokes(page: Page, sides: list[Bounds], state: State) -> None:
    a, b, c, d, _, _ = state.matrix
    half_high = state.line_width * math.hypot(b, d) / 2
    half_wide = state.line_width * math.hypot(a, c) / 2
    color = faded(state.stroke, state.stroke_alpha)
    for x0, top, x1, bottom in sides:
        if x1 - x0 >= bottom - top:
            box, half = (x0, top - half_high, x1, bottom + half_high), half_high
        else:
            box, half = (x0 - half_wide, top, x1 + half_wide, bottom), half_wide
        x0, top, x1, bottom = intersect(box, state.clip)
        if x0 > x1 or top > bottom:
            continue
        if 2 * half > _WIDE_PEN:
            page.fills.append(Fill(x0, top, x1, bottom, color))
        else:
            page.rules.append(Rule(x0, top, x1, bottom, color))


def _add_wide_stroke(canvas: Canvas, path: str, state: State) -> None:
    if outlines := _outlines(path, state.matrix):
        half = state.line_width * math.hypot(*state.matrix[:2]) / 2
        box = Box(*_bounds(outlines)).grown(half)
        canvas.wide_strokes.append(Shape(*intersect(box, state.clip)))


def _add_shape(page: Page, box: Bounds, state: State, filled: bool, segments: int) -> None:
    x0, top, x1, bottom = intersect(box, state.clip)
    if x0 <= x1 and top <= bottom:
        page.shapes.append(Shape(x0, top, x1, bottom, filled, segments))
