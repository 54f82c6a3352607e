"""The steps of OCR in order. They are the same in every host; only `Models` differs."""

import math
import re
from contextlib import closing
from dataclasses import replace

import numpy as np

from untypeset.document import Notice
from untypeset.geometry import Box
from untypeset.ocr.bands import Band, cut, find_bands
from untypeset.ocr.ink import REACH
from untypeset.ocr.leftovers import find_leftovers
from untypeset.ocr.marks import complete_bands
from untypeset.ocr.models import Models
from untypeset.ocr.raster import Array
from untypeset.ocr.reading import SURE, read_line
from untypeset.ocr.rules import find_rules, split_at_rules
from untypeset.ocr.spelling import tidy
from untypeset.ocr.styles import mark_bold, steady_sizes
from untypeset.ocr.upright import find_skew, find_turn, levelled, turned
from untypeset.ocr.words import TextLine, Word, text_line
from untypeset.page import ASCENT, DESCENT, Page, Picture, Rule, Run, Style
from untypeset.pdf.render import Renderer

# A scan's size in points says little, so every page is drawn in so many pixels: A4 at 200 dpi.
PAGE_PIXELS = 4_000_000
# Pages of very small print are drawn again, larger, but never past this.
MOST_PIXELS = 16_000_000
# The detector needs far fewer pixels than the recogniser.
DETECTOR_SHARE = 0.18
# In pixels: below this line height the detector merges lines; it is safe at the second.
SMALL_PRINT = 24
CLEAR_PRINT = 30
# In radians. The detector's lines are too loose to read on a page tilted further.
STEEP = 0.06
# A line read with less confidence is a stain or part of a picture.
NOISE = 0.55
# A notice is due when this share of the page's lines, by length, was read with less confidence.
DOUBTFUL = 0.8
DOUBTFUL_SHARE = 0.05

WORDY = re.compile(r"[^\W_]")


async def recognise(data: bytes, password: str, original: Page, models: Models) -> Page:
    """Read a page of a PDF again, from its pixels."""
    number = original.number
    with closing(Renderer(data, password)) as renderer:
        image, bands, scale = await _draw(renderer, number, PAGE_PIXELS, models)
        if len(bands) > 20 and (height := _line_height(bands)) < SMALL_PRINT:
            pixels = min(MOST_PIXELS, PAGE_PIXELS * (CLEAR_PRINT / height) ** 2)
            image, bands, scale = await _draw(renderer, number, pixels, models)

    turn = await find_turn(image, bands, models)
    image, bands = turned(image, turn), [band.turned(turn, image) for band in bands]
    if skew := find_skew(bands):
        image, bands = levelled(image, bands, skew)
    if turn or abs(skew) > STEEP:
        bands = await find_bands(image, image.size * DETECTOR_SHARE, models)

    height = _line_height(bands)
    rules = find_rules(image, bands, height)
    bands = list(split_at_rules(bands, rules))
    pictures, marks = find_leftovers(image, bands, rules, height)
    bands, guesses, signs = complete_bands(bands, marks, height)
    read = [(band, await _read(image, band, models)) for band in bands]
    guessed = [await _read(image, band, models) for band in guesses]
    lines = [line for _, line in read if line]
    lines += [
        line for line in guessed if line and line.confidence > SURE and WORDY.search(line.text)
    ]
    tidy(lines)
    steady_sizes(lines)
    mark_bold(lines)
    for text, box, beside in signs:
        if line := read[beside][1]:
            lines.append(replace(line, words=[Word(text, box.x0, box.x1, spaced=True)]))

    def placed(box: Box) -> Box:
        return Box(*(edge / scale for edge in box))

    page = Page(number, image.shape[1] / scale, len(image) / scale, turn=turn, recognised=True)
    page.runs = [run for line in lines for run in _runs(line, page, scale)]
    page.rules = [Rule(*placed(r)) for r in rules if not any(p.holds(r) for p in pictures)]
    page.pictures = [Picture(*placed(box), f"{number}:{n}") for n, box in enumerate(pictures)]
    outside = [pair for pair in read if not any(p.holds(pair[0].box) for p in pictures)]
    page.notices = _doubts(number, outside)
    return page


async def _draw(
    renderer: Renderer, number: int, pixels: float, models: Models
) -> tuple[Array, list[Band], float]:
    """The page in grey, its lines, and its pixels per point."""
    scale = math.sqrt(pixels / math.prod(renderer.size(number)))
    width, height, _, data = renderer.render(number, scale, grey=True)
    image = np.frombuffer(data, np.uint8).reshape(height, width)
    return image, await find_bands(image, pixels * DETECTOR_SHARE, models), scale


def _line_height(bands: list[Band]) -> float:
    """The height of the page's ordinary lines."""
    counts = [math.ceil(band.length / band.height) for band in bands]
    return float(np.median(np.repeat([b.height for b in bands], counts))) if bands else CLEAR_PRINT


async def _read(image: Array, band: Band, models: Models) -> TextLine | None:
    """Read a band; one that runs down the page, whichever way round it reads better."""
    best = None
    for turn in (270, 90) if band.vertical else (0,):
        view, level = turned(image, turn), band.turned(turn, image)
        reading = await read_line(cut(view, level).pixels, models)
        if reading.confidence > (best.confidence if best else NOISE):
            best = text_line(cut(view, level, REACH), reading, turn)
        if reading.confidence > SURE:
            break
    return best


def _runs(line: TextLine, page: Page, scale: float) -> list[Run]:
    em, baseline = line.em / scale, line.baseline / scale
    top, bottom = baseline - ASCENT * em, baseline + DESCENT * em
    angle = -line.turn % 360
    vertical = angle == 90 and not line.text.isascii()
    if angle:
        baseline = Box(0, baseline, 0, baseline).turned(angle, page.height, page.width).x0
    return [
        Run(
            word.text,
            *Box(word.x0 / scale, top, word.x1 / scale, bottom).turned(
                angle, page.height, page.width
            ),
            baseline,
            Style("", round(em, 1), word.bold),
            word.spaced,
            angle=0 if vertical else angle,
            vertical=vertical,
        )
        for word in line.words
    ]


def _doubts(number: int, read: list[tuple[Band, TextLine | None]]) -> list[Notice]:
    doubtful = sum(band.length for band, line in read if not line or line.confidence < DOUBTFUL)
    if doubtful <= DOUBTFUL_SHARE * sum(band.length for band, _ in read):
        return []
    return [
        Notice(
            "ocr-doubtful",
            number,
            "Some of this page was hard to recognise, so words may be wrong or missing.",
            "Check it against the original, or scan it again more sharply.",
        )
    ]
