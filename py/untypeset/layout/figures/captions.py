"""Where the captions and notes of a page start, and which lines carry them on."""

import re

from untypeset.captions import is_source_line, is_translation, read_label
from untypeset.geometry import Box, by_x, enclose
from untypeset.layout.figures.texts import (
    ALIGNED,
    BODY,
    CLOSE_PITCH,
    LONG_LINE,
    WIDEST_PITCH,
    Role,
    Sheet,
    count_words,
    make_text,
    wording,
)
from untypeset.page import Line
from untypeset.scripts import ends_sentence

Row = list[Line]

# All in ems.
WIDEST_GAP = 4.0  # between a caption's number and its words, or between justified words
DEEPEST_HANG = 8.0  # later lines may start under the words, after the number
SAME_SIZE = 0.12  # the two languages of a caption often differ a little
FULL_LINE = 16.0  # a line that wraps is longer, even in a narrow column
INDENT = 3.0  # of a first line, at most
RAGGED = 2.0  # a full line may leave this much more room than the next word needs
CENTRED = 0.75  # the middles of two centred lines differ by less
TITLE_PITCH = 2.0  # from a label on a line of its own to its words
LINE_ABOVE = 0.9  # the line before, in the same paragraph, comes this near
TIGHT_ABOVE = 0.6  # and this near in a block that is centred beside a label

LABEL_RUNS = 4  # enough for "Supplementary Figure S 1"
LABEL_STOP = 2  # characters that may follow a label that has no words: ".", " :"
BALANCED = 0.2  # of its width: centred lines are broken to within this of each other

_PANEL = re.compile(r"[(（]?[a-h][)）]\s*\S.{3}")


def may_start_caption(line: Line) -> bool:
    label = read_label(wording(line, LABEL_RUNS))
    return label is not None and label.kind != "table"


def bind_captions(sheet: Sheet) -> None:
    for line in sheet.upright:
        if not sheet.is_loose(line):
            continue
        role = _role_of(line, sheet)
        if role and not _continues_paragraph(line, sheet):
            rows = [_first_row(line, sheet)]
            while row := _next_row(rows, role, sheet):
                rows.append(row)
            text = make_text([line for row in rows for line in row], role)
            sheet.texts.append(text)
            sheet.bind(text.lines)


def _role_of(line: Line, sheet: Sheet) -> Role | None:
    text = sheet.wording(line)
    if text in ("Figure", "Fig.", "FIGURE", "FIG."):  # justified apart from its number
        text = " ".join(map(sheet.wording, [line, *_beside(line, WIDEST_GAP, sheet)]))
    if label := read_label(text):
        if label.sure or (line.runs[0].style.bold and not line.runs[-1].style.bold):
            return "table-caption" if label.kind == "table" else "caption"
    elif is_source_line(text):
        return "source"
    elif _PANEL.match(text):
        return "panel"
    return None


def _continues_paragraph(line: Line, sheet: Sheet) -> bool:
    """A sentence can wrap just before it mentions a figure."""
    size = line.style.size
    return any(
        sheet.is_wordy(other)
        and other.style == line.runs[0].style
        and other.x1 > max(line.x1 - size, other.x0 + FULL_LINE * size)
        and not ends_sentence(sheet.wording(other))
        for other in _above(line, line.x0 + INDENT * size, LINE_ABOVE, sheet)
    )


def _above(line: Line, x1: float, reach: float, sheet: Sheet) -> list[Line]:
    strip = Box(line.x0, line.top - reach * line.style.size, x1, line.top - 1)
    return sheet.loose_in(strip)


def _is_bare_label(text: str) -> bool:
    label = read_label(text)
    return label is not None and len(text) - label.end <= LABEL_STOP


def _beside(line: Line, reach: float, sheet: Sheet) -> Row:
    size = line.style.size
    strip = Box(
        line.x1, line.top + ALIGNED * size, line.x1 + reach * size, line.bottom - ALIGNED * size
    )
    found = [other for other in sheet.loose_in(strip) if other.upright and other is not line]
    return sorted(found, key=by_x)


def _first_row(first: Line, sheet: Sheet) -> Row:
    size = first.style.size
    reach = WIDEST_GAP if _is_bare_label(sheet.wording(first)) else 0.0
    for below in sheet.row_below(first.x0, first.x1, first.bottom, size, CLOSE_PITCH)[:1]:
        reach = max(reach, (below.x1 - first.x1) / size)
    row = [first]
    for line in _beside(first, reach, sheet):
        if line.x0 - row[-1].x1 > WIDEST_GAP * size or _role_of(line, sheet) not in (None, "panel"):
            break
        if _continues_block(line, first, sheet):
            break
        row.append(line)
    return row


def _continues_block(line: Line, label: Line, sheet: Sheet) -> bool:
    """Whether the line is in the middle of some text that is centred beside the label."""
    slack = ALIGNED * line.style.size
    return any(
        other.style == line.style and other.x0 > label.x1 and abs(other.x0 - line.x0) < slack
        for other in _above(line, line.x1, TIGHT_ABOVE, sheet)
    )


def _widest(row: Row) -> Line:
    return row[0] if len(row) == 1 else max(row, key=lambda line: line.x1 - line.x0)


def _next_row(rows: list[Row], role: Role, sheet: Sheet) -> Row:
    last = _widest(rows[-1])
    size = last.style.size
    whole = enclose(rows[0] + rows[-1])
    row = sheet.row_below(whole.x0, whole.x1, whole.bottom, size, WIDEST_PITCH)
    if not row:
        return []
    pitch = (_widest(row).baseline - last.baseline) / size
    before, after = sheet.wording(rows[-1][-1]), sheet.wording(row[0])
    own = _role_of(row[0], sheet)
    if own == role == "caption" and is_translation(sheet.wording(rows[0][0]), after):
        return row
    if own == "source" or (own and own == role) or (own and pitch > CLOSE_PITCH):
        return []
    if len(rows) == 1 and _is_bare_label(before):
        return row if pitch < TITLE_PITCH and len(row) == 1 and count_words(after) else []
    if len(rows) > 1 and pitch > (last.baseline - _widest(rows[-2]).baseline) / size + ALIGNED:
        return []
    return row if _is_aligned(rows, row) and _wraps(rows, row, pitch, sheet) else []


def _is_centred(above: Row, row: Row) -> bool:
    return (
        abs(row[0].x0 + row[-1].x1 - above[0].x0 - above[-1].x1) / 2 < CENTRED * row[0].style.size
    )


def _is_aligned(rows: list[Row], row: Row) -> bool:
    size = row[0].style.size
    shift = (row[0].x0 - rows[-1][0].x0) / size
    return (
        -INDENT < shift < (DEEPEST_HANG if len(rows) == 1 else ALIGNED)
        or _is_centred(rows[-1], row)
        or abs(row[-1].x1 - rows[-1][-1].x1) < ALIGNED * size
    )


def _wraps(rows: list[Row], row: Row, pitch: float, sheet: Sheet) -> bool:
    """Whether the row is there because the last one ran out of room."""
    above, last, line = rows[-1], _widest(rows[-1]), _widest(row)
    size = last.style.size
    after = sheet.wording(row[0])
    if abs(line.style.size - size) > SAME_SIZE * size or (len(row) > 2 and not count_words(after)):
        return False
    width = (above[-1].x1 - above[0].x0) / size
    room = (max(rows[0][-1].x1, row[-1].x1) - above[-1].x1) / size
    first_word = (row[0].runs[0].x1 - row[0].x0) / size if after.isascii() else 1.0
    full = room < first_word + RAGGED or (_is_centred(above, row) and room < BALANCED * width)
    alike = line.style.font in (last.style.font, above[-1].runs[-1].style.font)
    unfinished = not ends_sentence(sheet.wording(above[-1]))
    if unfinished and alike and after[0].islower() and (full or pitch <= CLOSE_PITCH):
        return True
    if pitch > CLOSE_PITCH:
        wide = width > FULL_LINE and len(row) == 1
        return full and alike and wide and (unfinished or len(rows) > 1)
    if full:
        return alike or after[0].islower() or width > LONG_LINE
    return size < BODY * sheet.em and sheet.is_wordy(line)  # a legend under a short title


def second_column(caption: list[Line], figure: Box, sheet: Sheet) -> list[Line]:
    """The rest of a caption that is set in two columns under a wide figure."""
    left, first = enclose(caption), _widest(caption)
    size = first.style.size
    pitch = CLOSE_PITCH * size
    if left.height < pitch or left.top < figure.top or figure.x1 - left.x1 < left.width / 2:
        return []
    for text in sheet.texts:
        if (
            text.role == "prose"
            and 0 < text.x0 - left.x1 < WIDEST_GAP * size
            and abs(text.top - left.top) < ALIGNED * size
            and text.bottom < left.bottom + pitch
            and text.lines[0].style.size == size
        ):
            return text.lines
    return []
