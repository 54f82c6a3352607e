"""Decides which text a page has, and says so where it has content that is not text."""

import math
import re
from collections import Counter, defaultdict

from untypeset.document import Notice
from untypeset.geometry import Box, enclose
from untypeset.page import ARTIFACT, Page, Run
from untypeset.pdf.fonts.characters import UNKNOWN
from untypeset.pdf.orientation import box_on_page
from untypeset.pdf.state import Canvas
from untypeset.pdf.visibility import MOST_COMPARISONS

_USE_OCR = "Convert with OCR to read it."

# Shares of the page that pictures cover: a scan pasted within margins, and a whole sheet.
_PASTED_SCAN, _WHOLE_SHEET = 0.4, 0.85
# Characters. A download stamp, a header and a page number come to less.
_STAMP_LENGTH = 300
# Characters. Fewer under a picture are a header that it happens to cover.
_SHORTEST_LAYER = 20
# The share of a picture that text takes, where the picture is of that text.
_LETTERED_SHARE = 0.2
# The share of the page's width or height, on each side, in which stamps and headers stand.
_MARGIN = 0.1
# In points. Stamps and headers are smaller.
_TITLE_SIZE = 20
_CAPTION = re.compile(r"(?i)(?:fig(?:ure)?|plate|map|photo|chart|exhibit|图|圖|図)\W{0,2}[\dIVX]")

# Characters. Fewer unknown ones are stray symbols, and keep their places in the text.
_GARBLED_LENGTH = 40
# The shares of unknown glyphs above which the rest of a font's text is not believed either.
_UNKNOWN_IN_SHORT, _UNKNOWN_IN_LONG, _UNKNOWN_AMID_CAPITALS = 0.5, 0.25, 0.1
# A subset font with no map shows its glyphs as the first codes, in order of first use.
_FIRST_CODES = '!"#$%&'
_SUSPECT = re.compile(f'{UNKNOWN}|[!#$&]["#$%&]')
# The share of a page's text that is worth recognising the whole page for.
_WORTH_OCR = 0.2

# In points, the heights of letters; and the segments in a letter's outline, least and usual.
_LETTER_HEIGHTS = (2, 40)
_FEWEST_SEGMENTS, _USUAL_SEGMENTS = 10, 22
# Letters in a row, and on a page, before outlines count as text and not as a logo or a drawing.
_ROW_LETTERS, _PAGE_LETTERS = 4, 40


def _length(runs: list[Run]) -> int:
    return sum([len(run.text) for run in runs])


def _picture_share(page: Page) -> float:
    if not page.pictures:
        return 0.0
    total = math.fsum([(p.x1 - p.x0) * (p.bottom - p.top) for p in page.pictures])
    return min(total, enclose(page.pictures).area) / page.box.area


def adopt_ocr_layer(canvas: Canvas) -> None:
    """Unseen text counts where the same words show as pixels or outlines."""
    page, layer = canvas.page, canvas.invisible
    if not layer:
        return
    unseen, seen = _length(layer), _length(page.runs)
    is_main = max(seen, _SHORTEST_LAYER) < unseen and (seen <= _STAMP_LENGTH or 4 * seen < unseen)
    if canvas.bilevel_area >= _WHOLE_SHEET * page.box.area or (
        is_main and (_lies_on_pictures(layer, page) or _outlined_letters(page) > seen)
    ):
        shown = set(range(len(layer)))
        page.recognised = True
    else:
        shown = _lettering(layer, page)
    page.runs += [layer[index] for index in sorted(shown)]
    canvas.invisible = [run for index, run in enumerate(layer) if index not in shown]


def _lettering(runs: list[Run], page: Page) -> set[int]:
    """The runs that fill a picture or an outline: how Office exports text with effects."""
    outlines = [s for s in page.shapes if s.filled and s.segments >= _FEWEST_SEGMENTS]
    drawings = [Box(*drawing[:4]) for drawing in (*page.pictures, *outlines)]
    if len(drawings) * len(runs) > MOST_COMPARISONS:
        return set()
    boxes = list(map(box_on_page, runs))
    shown = set()
    for drawing in drawings:
        inside = [index for index, box in enumerate(boxes) if drawing.holds(box)]
        if math.fsum([boxes[index].area for index in inside]) >= _LETTERED_SHARE * drawing.area:
            shown.update(inside)
    return shown


def _lies_on_pictures(runs: list[Run], page: Page) -> bool:
    if not page.pictures:
        return False
    area = enclose(page.pictures)
    return 2 * sum([area.holds(box_on_page(run)) for run in runs]) > len(runs)


def drop_garbage(page: Page) -> None:
    """Leave out the text of fonts whose glyphs cannot be told, and own up to stray ones."""
    if not _SUSPECT.search("".join([run.text for run in page.runs])):
        return
    texts = defaultdict(list)
    for run in page.runs:
        texts[run.style.font].append(run.text)
    garbled = {font for font, words in texts.items() if _is_garbage("".join(words))}
    total = _length(page.runs)
    kept = [run for run in page.runs if run.style.font not in garbled]
    lost = total - _length(kept)
    is_much = lost >= _WORTH_OCR * total
    if lost >= _GARBLED_LENGTH or 2 * lost > total:
        page.runs = kept
        page.needs_ocr = is_much
        part = "The text" if 2 * lost > total else "Some text"
        cause = f"{part} of this page is in fonts that do not say which characters they draw."
        remedy = _USE_OCR if is_much else "Copy it from the page by hand."
        page.notices.append(Notice("garbled", page.number, cause, remedy, missing=True))
    if not page.needs_ocr and (strays := sum([run.text.count(UNKNOWN) for run in page.runs])):
        cause = f"The fonts give no meaning for {_characters(strays)} on this page."
        remedy = f"Look for {UNKNOWN} in the text, and compare it with the page."
        page.notices.append(Notice("unknown-characters", page.number, cause, remedy))


def _is_garbage(text: str) -> bool:
    unknown = text.count(UNKNOWN) / len(text)
    if len(text) < _GARBLED_LENGTH:
        return unknown > _UNKNOWN_IN_SHORT
    counts = [text.count(code) for code in _FIRST_CODES]
    if all(counts) and sum(counts) > len(text) / 4:
        return True
    # Glyph indexes taken for ASCII: spaces and digits become control codes, and letters capitals.
    capitals = sum(["A" <= character <= "]" for character in text])
    return unknown > (_UNKNOWN_AMID_CAPITALS if capitals > len(text) / 2 else _UNKNOWN_IN_LONG)


def _characters(count: int) -> str:
    return f"{count:,} character{'s' * (count != 1)}"


def note_hidden(page: Page, hidden: list[Run]) -> None:
    if hidden:
        cause = f"Left out {_characters(_length(hidden))} that cannot be seen on the page."
        remedy = "Nothing needs doing, unless you want the hidden text: a PDF editor can show it."
        page.notices.append(Notice("hidden-text", page.number, cause, remedy))


def note_unread(canvas: Canvas) -> None:
    """Mark a page whose words are pixels or outlines."""
    page = canvas.page
    if page.recognised or page.needs_ocr or len(page.runs) > _STAMP_LENGTH + len(canvas.annotated):
        return
    added = set(map(id, canvas.annotated))  # a scanned form is a scan, however much is typed on it
    if _is_scan(page, [run for run in page.runs if id(run) not in added], canvas.bilevel_area):
        page.needs_ocr = True
        cause = "This page is a scan or a picture, with no text of its own."
        page.notices.append(Notice("scan", page.number, cause, _USE_OCR, missing=True))
    elif _outlined_letters(page) > max(_PAGE_LETTERS, _length(page.runs) // 2):
        page.needs_ocr = True
        cause = "Text on this page is drawn as shapes, not as characters."
        page.notices.append(Notice("outlined-text", page.number, cause, _USE_OCR, missing=True))
    elif _may_be_signed_scan(page):
        cause = "A picture fills this page, and any words in the picture were not read."
        remedy = "If it is a scan, convert with OCR of every page."
        page.notices.append(Notice("picture-page", page.number, cause, remedy))


def _may_be_signed_scan(page: Page) -> bool:
    """A scan with a signature or a watermark typed on it looks like a cover with its title."""
    is_slide = page.width > page.height
    is_filled = not is_slide and _picture_share(page) >= _WHOLE_SHEET
    return is_filled and _length(page.runs) <= _STAMP_LENGTH


def _is_scan(page: Page, runs: list[Run], bilevel_area: float) -> bool:
    share = _picture_share(page)
    if share < _PASTED_SCAN or _length(runs) > _STAMP_LENGTH:
        return False
    if bilevel_area >= _WHOLE_SHEET * page.box.area:
        return True  # only a scanner makes a whole sheet in pure black and white
    if _CAPTION.search("".join([run.text for run in runs])):
        return False
    if share < _WHOLE_SHEET and any(run.style.size >= _TITLE_SIZE for run in runs if not run.angle):
        return False  # a slide, with its title above a screenshot
    across, down = _MARGIN * page.width, _MARGIN * page.height
    body = Box(across, down, page.width - across, page.height - down)
    return not any(run.mcid != ARTIFACT and run.angle % 90 == 0 and body.holds(run) for run in runs)


def _outlined_letters(page: Page) -> int:
    """About how many letters are drawn as filled shapes that stand in rows."""
    rows: Counter[int] = Counter()
    outlines = defaultdict(set)
    for shape in page.shapes:
        height = shape.bottom - shape.top
        is_letter_high = _LETTER_HEIGHTS[0] < height < _LETTER_HEIGHTS[1]
        if shape.filled and shape.segments >= _FEWEST_SEGMENTS and is_letter_high:
            letters = min(
                shape.segments // _USUAL_SEGMENTS, int(2 * (shape.x1 - shape.x0) / height)
            )
            row = round(shape.bottom / 2)
            rows[row] += max(letters, 1)
            outlines[row].add(shape.segments)
    # A chart's markers stand in rows too, but are all one shape.
    return sum(
        count
        for row, count in rows.items()
        if count >= _ROW_LETTERS
        and (len(outlines[row]) > 3 or max(outlines[row]) > _ROW_LETTERS * _USUAL_SEGMENTS)
    )
