"""The paragraphs and headings of a page, which bound its figures."""

import re

from untypeset.layout.figures.texts import (
    ALIGNED,
    BODY,
    CLOSE_PITCH,
    LONG_LINE,
    WIDEST_PITCH,
    Sheet,
    Text,
    make_text,
)
from untypeset.page import Line
from untypeset.scripts import ends_sentence

# All in ems.
SMALL_PRINT = 0.86  # legends are set below this size, paragraphs rarely
DEEPEST_INDENT = 3.0  # of a first line, or of the lines that hang from it
SAME_SIZE = 0.06  # the lines of one paragraph differ by less
LONE_LINE = 30.0  # a line with no full stop and no neighbour is prose only if it is this long

FEWEST_LINES = 3  # so many wordy lines are a paragraph, however they end

_SECTION = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})+\.?\s|[一二三四五六七八九十]+、)\s*[^\W\d]")


def bind_prose(sheet: Sheet) -> None:
    for line in sheet.upright:
        if sheet.is_wordy(line) and sheet.is_loose(line):
            text = _read_paragraph(line, sheet)
            if _is_prose(text, sheet):
                sheet.texts.append(text)
                sheet.bind(text.lines)
    margins = {
        round(text.x0 / sheet.em)
        for text in sheet.texts
        if text.role == "prose" and len(text.lines) > 1
    }
    for line in sheet.upright:
        if sheet.is_loose(line) and line.style.size > BODY * sheet.em:
            at_margin = round(line.x0 / sheet.em) in margins
            if (at_margin and sheet.is_prominent(line)) or _SECTION.match(sheet.wording(line)):
                sheet.texts.append(make_text([line], "heading"))
                sheet.bind([line])


def _read_paragraph(first: Line, sheet: Sheet) -> Text:
    size = first.style.size
    lines, row = [first], [first]
    while True:
        last = row[0]
        row = sheet.row_below(last.x0, max(first.x1, row[-1].x1), last.bottom, size, WIDEST_PITCH)
        if not row or abs(row[0].x0 - last.x0) > DEEPEST_INDENT * size:
            break
        # Justifying a narrow column can leave its words as far apart as labels.
        stretched = abs(row[-1].x1 - first.x1) < ALIGNED * size
        row = row if stretched else row[:1]
        full = sheet.is_wordy(row[0]) or (stretched and row[0].style == last.style)
        far = row[0].baseline - last.baseline > CLOSE_PITCH * size
        if abs(row[0].style.size - size) > SAME_SIZE * size or (
            far and not sheet.is_wordy(row[0]) and row[0].x0 > last.x0 + ALIGNED * size
        ):
            break
        lines += row
        if not full:
            break
    return make_text(lines, "prose")


def _is_prose(text: Text, sheet: Sheet) -> bool:
    size, count = text.lines[0].style.size, len(text.lines)
    width = (text.x1 - text.x0) / size
    sentences = count >= FEWEST_LINES or ends_sentence(sheet.wording(text.lines[-1]))
    if size < SMALL_PRINT * sheet.em:
        return sentences and width > LONG_LINE
    return sentences or width > (LONG_LINE if count > 1 else LONE_LINE)
