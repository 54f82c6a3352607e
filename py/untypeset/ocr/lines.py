"""Reading a band, which may be level, run down the page, or hold several short lines."""

import numpy as np

from untypeset.geometry import Box
from untypeset.ocr.bands import Band, band_around, cut
from untypeset.ocr.ink import REACH
from untypeset.ocr.models import Models
from untypeset.ocr.raster import Array, ink_of, spans, window
from untypeset.ocr.reading import IDEOGRAPH, SURE, read_line
from untypeset.ocr.upright import turned
from untypeset.ocr.words import TextLine, text_line

# A line read with less confidence is a stain or part of a picture.
NOISE = 0.55
# In the page's line heights: a band this tall has room for two lines, and no line is so thin.
TWO_LINES = 1.5
THINNEST = 0.3
# The rows of a column of figures are this much further apart than tall; letters stand closer.
ROW_PITCH = 1.4


async def read_band(image: Array, band: Band, line_height: float, models: Models) -> list[TextLine]:
    whole = await read_whole(image, band, models)
    rows = []
    if band.vertical and not (whole and IDEOGRAPH.search(whole.text)):
        rows = _rows(image, band, line_height)
        if rows and np.ptp([r.top for r in rows]) < ROW_PITCH * sum(r.height for r in rows[1:]):
            rows = []
    elif band.height > TWO_LINES * line_height and not (whole and whole.confidence > SURE):
        rows = _rows(image, band, line_height)
    read = [await read_whole(image, band_around(row), models) for row in rows]
    lines = [line for line in read if line]
    if lines and sum(line.confidence for line in lines) > SURE * len(rows):
        return lines
    return [whole] if whole else []


async def read_whole(image: Array, band: Band, models: Models) -> TextLine | None:
    """The band as one line. One that runs down the page is tried both ways round."""
    best = None
    for turn in (270, 90) if band.vertical else (0,):
        view, level = turned(image, turn), band.turned(turn, image)
        reading = await read_line(cut(view, level).pixels, models)
        if reading.confidence > (best.confidence if best else NOISE):
            best = text_line(cut(view, level, REACH), reading, turn)
        if reading.confidence > SURE:
            break
    return best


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
