"""The few operations on arrays of pixels that OCR needs."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untypeset.geometry import Box

Array = NDArray[Any]


class Stretches(NamedTuple):
    """The unbroken horizontal stretches of a mask, row by row, and the blob that each is in."""

    row: Array
    start: Array
    end: Array  # past the last pixel
    blob: Array  # numbered from 0


def window(box: Box, cell: int = 1) -> tuple[slice, slice]:
    """The index of a box's pixels, or of its cells in a pooled image."""
    x0, top, x1, bottom = (max(0, round(edge / cell)) for edge in box)
    return slice(top, bottom), slice(x0, x1)


def ink_of(pixels: Array) -> Array:
    """The mask of what stands out, darker or lighter, from the paper that most pixels show."""
    if not pixels.size:
        return pixels > 0
    contrast = np.abs(pixels - np.median(pixels))
    ink: Array = contrast > contrast.max() / 2
    return ink


def spans(mask: Array) -> tuple[Array, Array]:
    """Where each unbroken stretch of a one-dimensional mask starts and ends."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return edges[::2], edges[1::2]


def stretches(mask: Array, shortest: int = 1) -> Stretches:
    """Label the blobs of a mask. Pixels that share a side are connected."""
    pitch = mask.shape[1] + 1
    starts, ends = spans(np.pad(mask, ((0, 0), (0, 1))).ravel())
    kept = ends - starts >= shortest
    starts, ends = starts[kept], ends[kept]
    first_above = np.searchsorted(ends, starts - pitch, side="right")
    counts = np.searchsorted(starts, ends - pitch) - first_above
    lower = np.repeat(np.arange(len(starts)), counts)
    upper = np.arange(len(lower)) + np.repeat(first_above - np.cumsum(counts) + counts, counts)
    root = np.arange(len(starts))
    while not np.array_equal(a := root[lower], b := root[upper]):
        np.minimum.at(root, np.maximum(a, b), np.minimum(a, b))
        while not np.array_equal(root, root[root]):
            root = root[root]
    blob = np.unique(root, return_inverse=True)[1]
    return Stretches(starts // pitch, starts % pitch, ends % pitch, blob)


def bounds(found: Stretches) -> Array:
    """A row for each blob: x0, top, x1, bottom and the count of its pixels."""
    row, start, end, blob = found
    boxes = np.zeros((5, blob.max(initial=-1) + 1), np.intp)
    boxes[:2] = np.iinfo(np.intp).max
    np.minimum.at(boxes[0], blob, start)
    np.minimum.at(boxes[1], blob, row)
    np.maximum.at(boxes[2], blob, end)
    np.maximum.at(boxes[3], blob, row + 1)
    np.add.at(boxes[4], blob, end - start)
    return boxes.T


def pooled(image: Array, combine: np.ufunc, height: int, width: int) -> Array:
    """Each cell of the given size combined into one value. Part cells at the edges are dropped."""
    for size in (height, width):
        end = len(image) // size * size
        cells = image[:end:size]
        for offset in range(1, size):
            cells = combine(cells, image[offset:end:size])
        image = cells.T
    return image


def sampled(image: Array, x: Array, y: Array) -> Array:
    """The image's values at fractional places. Outside it, its edge carries on."""
    height, width = image.shape
    x, y = np.clip(x - 0.5, 0, width - 1.01), np.clip(y - 0.5, 0, height - 1.01)
    left, top = np.floor(x), np.floor(y)
    x, y = x - left, y - top
    at = top.astype(np.intp) * width + left.astype(np.intp)
    flat = image.ravel()
    above = flat.take(at) * (1 - x) + flat[1:].take(at) * x
    below = flat[width:].take(at) * (1 - x) + flat[width + 1 :].take(at) * x
    values: Array = above + (below - above) * y
    return values


def resized(image: Array, height: int, width: int) -> Array:
    """The image at another size, by linear interpolation after averaging what it would skip."""
    for size in (height, width):
        if (factor := len(image) // size) > 1:
            image = pooled(image.astype(np.float32), np.add, factor, 1) / factor
        at = np.clip((np.arange(size) + 0.5) * len(image) / size - 0.5, 0, len(image) - 1)
        before = at.astype(np.intp)
        after = np.minimum(before + 1, len(image) - 1)
        part = (at - before).astype(np.float32)[:, None]
        image = (image[before] * (1 - part) + image[after] * part).T
    return image
