"""The steps of OCR in order. They are the same in every host; only `Models` differs."""

import re
from contextlib import closing
from dataclasses import replace

from untypeset.document import Notice
from untypeset.errors import InputError
from untypeset.ocr.assemble import assemble
from untypeset.ocr.bands import Band, join_overlapping
from untypeset.ocr.leftovers import find_leftovers
from untypeset.ocr.lines import read_band, read_whole
from untypeset.ocr.marks import complete_bands
from untypeset.ocr.models import Models
from untypeset.ocr.reading import DOUBTFUL, SURE, LineReader
from untypeset.ocr.rules import find_rules, split_at_rules
from untypeset.ocr.scan import Scan, scan_page
from untypeset.ocr.spelling import tidy
from untypeset.ocr.styles import mark_bold, steady_sizes, subdue_doubtful
from untypeset.ocr.words import TextLine, Word
from untypeset.page import Page
from untypeset.pdf.render import Renderer

# In line heights: a band no longer than this holds one character.
LONE = 0.95
# A notice is due when this share of the page's lines, by length, is doubtful.
DOUBTFUL_SHARE = 0.05

# What may stand alone. Dirt reads as other punctuation.
MEANINGFUL = re.compile(r"[^\W_]|[*%+=×<>$€£¥§†√✓■□●○◆▲]")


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
    bands = list(split_at_rules(join_overlapping(scan.bands), rules))
    # The detector's box for a lone character is poor, so those are found again by their ink.
    lone = [band for band in bands if band.length <= LONE * height]
    bands = [band for band in bands if band.length > LONE * height]
    leftovers = find_leftovers(image, bands, rules, height)
    bands, guesses, signs = complete_bands(bands, lone, leftovers.marks, height)

    reader = LineReader(models)
    read = [await read_band(image, band, height, reader) for band in bands]
    lines = [line for found in read for line in found]
    guessed = [await read_whole(image, band, reader) for band in guesses]
    lines += [line for found in guessed for line in found if _is_print(line)]
    tidy(lines)
    steady_sizes(lines)
    mark_bold(lines)
    subdue_doubtful(lines)
    for text, box, beside in signs:
        for line in read[beside][:1]:
            lines.append(replace(line, words=[Word(text, box.x0, box.x1, spaced=True)]))

    page = assemble(number, scan, lines, rules, leftovers)
    outcomes = zip(bands, read, strict=True)
    if _doubtful([(band, found) for band, found in outcomes if not leftovers.pictured(band.box)]):
        cause = "Some of this page was hard to recognise, so words may be wrong or missing."
        remedy = "Check it against the original, or scan it again more sharply."
        page.notices.append(Notice("ocr-doubtful", number, cause, remedy))
    return page


def _is_print(line: TextLine) -> bool:
    """Whether ink that the detector passed over is text after all. Lone figures read unsurely."""
    if line.confidence > SURE:
        return MEANINGFUL.search(line.text) is not None
    return line.text in "0123456789O"


def _doubtful(read: list[tuple[Band, list[TextLine]]]) -> bool:
    clear = sum(band.length for band, lines in read if any(x.confidence > DOUBTFUL for x in lines))
    return clear < (1 - DOUBTFUL_SHARE) * sum(band.length for band, _ in read)
