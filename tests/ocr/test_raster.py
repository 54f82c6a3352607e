import numpy as np
import pytest

from untypeset.ocr.raster import bounds, resized, sampled, stretches


def flooded(mask):
    """The blobs of a mask, found the slow way."""
    left = {(x, y) for y, x in np.argwhere(mask).tolist()}
    while left:
        blob = [left.pop()]
        for x, y in blob:
            around = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} & left
            left -= around
            blob += around
        xs, ys = zip(*blob, strict=True)
        yield [min(xs), min(ys), max(xs) + 1, max(ys) + 1, len(blob)]


@pytest.mark.parametrize("density", [0, 0.2, 0.55, 0.7, 1])
def test_blobs_are_those_of_a_flood_fill(density):
    mask = np.random.default_rng(1).random((40, 50)) < density
    assert sorted(bounds(stretches(mask)).tolist()) == sorted(flooded(mask))


def test_shrinking_keeps_a_hairline():
    image = np.zeros((64, 64), np.uint8)
    image[:, 17] = 240
    assert resized(image, 8, 8).sum(axis=1) == pytest.approx([30] * 8)


def test_sampling_interpolates_between_the_middles_of_pixels():
    image = np.array([[0, 100], [100, 200]], np.uint8)
    places = np.array([-5, 0.5, 1.0])
    assert sampled(image, places, places) == pytest.approx([0, 0, 100])
