"""Affine transformations, in PDF's order: (a, b, c, d, e, f)."""

from collections.abc import Sequence

from untypeset.geometry import Box

Matrix = tuple[float, float, float, float, float, float]
Bounds = tuple[float, float, float, float]
IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)


def multiply(first: Sequence[float], then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = then
    return (
        a * g + b * i,
        a * h + b * j,
        c * g + d * i,
        c * h + d * j,
        e * g + f * i + k,
        e * h + f * j + m,
    )


def transform_box(corners: Sequence[float], matrix: Matrix) -> Box:
    """The bounds of a rectangle, given by two opposite corners, once transformed."""
    x0, y0, x1, y1 = corners
    a, b, c, d, e, f = matrix
    ax0, ax1, cy0, cy1 = a * x0, a * x1, c * y0, c * y1
    bx0, bx1, dy0, dy1 = b * x0, b * x1, d * y0, d * y1
    if ax0 > ax1:
        ax0, ax1 = ax1, ax0
    if cy0 > cy1:
        cy0, cy1 = cy1, cy0
    if bx0 > bx1:
        bx0, bx1 = bx1, bx0
    if dy0 > dy1:
        dy0, dy1 = dy1, dy0
    return Box(ax0 + cy0 + e, bx0 + dy0 + f, ax1 + cy1 + e, bx1 + dy1 + f)


def intersect(box: Bounds, clip: Bounds) -> Bounds:
    """What two boxes share. Where they share nothing, its sides are crossed."""
    x0, top, x1, bottom = box
    left, upper, right, lower = clip
    return (
        x0 if x0 > left else left,
        top if top > upper else upper,
        x1 if x1 < right else right,
        bottom if bottom < lower else lower,
    )
