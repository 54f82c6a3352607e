"""The steps of OCR in order. They are the same in every host; only `Models` differs."""

from contextlib import closing
from dataclasses import replace

from untypeset.document import Notice
from untypeset.errors import InputError
from untypeset.ocr.assemble import assemble
from untypeset.ocr.bands import Band, cut
from untypeset.ocr.ink import REACH
from untypeset.ocr.leftovers import find_leftovers
from untypeset.ocr.marks import complete_bands
from untypeset.ocr.models import Models
from untypeset.ocr.raster import Array
from untypeset.ocr.reading import SURE, read_line
from untypeset.ocr.rules import find_rules, split_at_rules
from untypeset.ocr.scan import Scan, scan_page
from untypeset.ocr.spelling import tidy
from untypeset.ocr.styles import mark_bold, steady_sizes
from untypeset.ocr.upright import turned
from untypeset.ocr.words import TextLine, Word, text_line
from untypeset.page import Page
from untypeset.pdf.render import Renderer

# A line read with less confidence is a stain or part of a picture.
NOISE = 0.55
# A notice is due when this share of the page's lines, by length, was read with less confidence.
DOUBTFUL = 0.8
DOUBTFUL_SHARE = 0.05


async def recognise(data: bytes, password: str, original: Page, models: Models) -> Page:
    """Read a page of a PDF again, from its pixels."""
    try:
        with closing(Renderer(data, password)) as renderer:
            scan = await scan_page(renderer, original.number, models)
    except InputError:
        cause = "This page could not be drawn, so OCR did not read it."
        remedy = "Save a copy from a PDF viewer and convert that."
        notice = Notice("ocr-not-drawn", original.number, cause, remedy)
        return replace(original, notices=[*original.notices, notice])
    page = await _read_scan(scan, original.number, models)
    if original.runs and not page.runs and not original.needs_ocr:
        return original
    page.notices += [notice for notice in original.notices if notice.kind == "damaged-page"]
    if page.turn == original.turn:
        page.links = original.links
    return page


async def _read_scan(scan: Scan, number: int, models: Models) -> Page:
    image, height = scan.image, scan.line_height
    rules = find_rules(image, scan.bands, height)
    bands = list(split_at_rules(scan.bands, rules))
    leftovers = find_leftovers(image, bands, rules, height)
    bands, guesses, signs = complete_bands(bands, leftovers.marks, height)

    read = [await _read(image, band, NOISE, models) for band in bands]
    guessed = [await _read(image, band, SURE, models) for band in guesses]
    lines = [line for line in read if line]
    lines += [line for line in guessed if line and any(map(str.isalnum, line.text))]
    tidy(lines)
    steady_sizes(lines)
    mark_bold(lines)
    for text, box, beside in signs:
        if line := read[beside]:
            lines.append(replace(line, words=[Word(text, box.x0, box.x1, spaced=True)]))

    page = assemble(number, scan, lines, rules, leftovers)
    if _doubtful(
        [pair for pair in zip(bands, read, strict=True) if not leftovers.pictured(pair[0].box)]
    ):
        cause = "Some of this page was hard to recognise, so words may be wrong or missing."
        remedy = "Check it against the original, or scan it again more sharply."
        page.notices.append(Notice("ocr-doubtful", number, cause, remedy))
    return page


async def _read(image: Array, band: Band, least: float, models: Models) -> TextLine | None:
    """The band's text, given confidence enough. One down the page is tried both ways round."""
    best = None
    for turn in (270, 90) if band.vertical else (0,):
        view, level = turned(image, turn), band.turned(turn, image)
        reading = await read_line(cut(view, level).pixels, models)
        if reading.confidence > (best.confidence if best else least):
            best = text_line(cut(view, level, REACH), reading, turn)
        if reading.confidence > SURE:
            break
    return best


def _doubtful(read: list[tuple[Band, TextLine | None]]) -> bool:
    doubtful = sum(band.length for band, line in read if not line or line.confidence < DOUBTFUL)
    return doubtful > DOUBTFUL_SHARE * sum(band.length for band, _ in read)
