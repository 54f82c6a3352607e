"""Reading a band, which may be level, run down the page, or hold several short lines."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from untypeset.geometry import Box
from untypeset.ocr.bands import Band, Strip, band_around, cut
from untypeset.ocr.ink import REACH
from untypeset.ocr.raster import Array, ink_of, spans, window
from untypeset.ocr.reading import SURE, LineReader, Reading
from untypeset.ocr.upright import turned
from untypeset.ocr.words import TextLine, text_line

# A line read with less confidence is a stain or part of a picture.
NOISE = 0.55
# In the page's line heights: a band this tall has room for two lines, and no line is so thin.
TWO_LINES = 1.5
THINNEST = 0.3
# The rows of a column of figures are this much further apart than tall; letters stand closer.
ROW_PITCH = 1.4
# In heights, from the middle of one character to the next: a gutter. A column has so many.
GUTTER = 1.6
COLUMN = 8


async def read_band(
    image: Array, band: Band, line_height: float, reader: LineReader
) -> list[TextLine]:
    whole = await read_whole(image, band, reader)
    rows = []
    if band.vertical and not any(line.chinese for line in whole):
        rows = _rows(image, band, line_height)
        if not _is_column_of_figures(rows):
            rows = []
    elif band.height > TWO_LINES * line_height and not (whole and whole[0].confidence > SURE):
        rows = _rows(image, band, line_height)
    read = [await read_whole(image, band_around(row), reader) for row in rows]
    if sum(lines[0].confidence for lines in read if lines) > SURE * len(rows):
        return [line for lines in read for line in lines]
    return whole


async def read_whole(image: Array, band: Band, reader: LineReader) -> list[TextLine]:
    """The band as one row of text. One that runs down the page is tried both ways round."""
    best, lines = NOISE, []
    for turn in (270, 90) if band.vertical else (0,):
        view, level = turned(image, turn), band.turned(turn, image)
        reading = await reader.read(cut(view, level).pixels)
        if reading.confidence > best:
            best = reading.confidence
            parts = _columns(cut(view, level, REACH), reading, band.height)
            lines = [text_line(strip, part, turn) for strip, part in parts]
        if best > SURE:
            break
    return lines


def _columns(strip: Strip, reading: Reading, height: float) -> Iterator[tuple[Strip, Reading]]:
    """The row cut at any gutter that it ran across, as each side has a style of its own."""
    shown = [index for index, character in enumerate(reading.text) if not character.isspace()]
    cuts = [(0, 0)]
    for before, after in pairwise(shown):
        left, right = reading.places[[before, after]]
        if right - left > GUTTER * height and cuts[-1][0] + COLUMN <= after <= shown[-1] - COLUMN:
            cuts.append((after, round((left + right) / 2)))
    for (first, x0), (last, x1) in pairwise([*cuts, (len(reading.text), strip.pixels.shape[1])]):
        part = reading._replace(
            text=reading.text[first:last], places=reading.places[first:last] - x0
        )
        yield Strip(strip.pixels[:, x0:x1], strip.x + x0, strip.y), part


def _is_column_of_figures(rows: list[Box]) -> bool:
    """Whether the rows stand upright and well apart, unlike the letters of a label on its side."""
    if 2 * sum(row.height > row.width for row in rows) <= len(rows):
        return False
    return rows[-1].top - rows[0].top > ROW_PITCH * sum(row.height for row in rows[1:])


def _rows(image: Array, band: Band, line_height: float) -> list[Box]:
    """The rows of ink in the band, if there are several."""
    down, across = window(band.box)
    ink = ink_of(image[down, across])
    rows = []
    for top, bottom in np.transpose(spans(ink.max(axis=1, initial=False))).tolist():
        if bottom - top > THINNEST * line_height:
            x = across.start + np.flatnonzero(ink[top:bottom].max(axis=0))
            rows.append(Box(int(x[0]), down.start + top, int(x[-1]) + 1, down.start + bottom))
    return rows if len(rows) > 1 else []
