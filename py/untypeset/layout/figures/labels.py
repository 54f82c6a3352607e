"""Which text belongs to a figure. When in doubt it stays in the running text."""

from untypeset.geometry import Box, enclose, x_overlap, y_overlap
from untypeset.layout.figures.draft import Draft, Walls
from untypeset.layout.figures.evidence import LONGEST_LABEL, is_drawn, is_number
from untypeset.layout.figures.texts import (
    PROMINENT,
    Sheet,
    count_words,
    has_full_stop,
    make_text,
)
from untypeset.page import Line

# All in ems.
LABEL_REACH = 1.6  # from the plot to its ticks, and from those to the axis title
WIDEST_LABEL = 26.0  # a legend in one line
OVERHANG = 2.0  # a tick or an axis title may reach this far past the side of its plot
INSET = 3.0  # a label in the type of the text starts further in than any paragraph
SAME_SIZE = 0.04  # labels that were scaled with their figure seldom come this near the text's

UNDER = 0.8  # of its width: a label above or below a figure keeps within its sides
LONGEST_NAME = 3  # words, over a column of panels
STRAY_LABELS = 2  # a picture with no more text on it than this carries its own labels
MOST_RINGS = 4  # ticks, a second row of ticks, the axis title, the legend


def take_labels(draft: Draft, sheet: Sheet, walls: Walls) -> None:
    """Bind the loose lines in the figure, between it and its caption, and round its edge."""

    def take(lines: list[Line]) -> None:
        sheet.bind(lines)
        draft.labels += lines
        draft.box = enclose([draft.box, *lines])

    def take_inner() -> None:
        take(list(filter(draft.box.holds, sheet.loose_in(draft.box))))

    take_inner()
    # Pictures usually carry their own labels; one with text on it has its labels set round it.
    drawn = is_drawn(draft.ink) or len(draft.labels) > STRAY_LABELS
    box, caption = draft.box, draft.caption
    if caption and y_overlap(caption, box) < 0:
        between = Box(box.x0, min(box.bottom, caption.bottom), box.x1, max(box.top, caption.top))
        for line in sheet.loose_in(between):
            if _is_subtitle(line, draft, drawn, sheet):
                sheet.bind([line])
                draft.notes.append(make_text([line], "panel"))
            elif not walls.block(draft.box, line):
                take([line])
    for _ in range(MOST_RINGS):
        count = len(draft.labels)
        for line in sheet.loose_in(draft.box.grown(LABEL_REACH * sheet.em)):
            if _is_outer_label(line, draft, drawn, sheet) and not walls.block(draft.box, line):
                take([line])
        take_inner()
        if len(draft.labels) == count:
            break


def _is_subtitle(line: Line, draft: Draft, drawn: bool, sheet: Sheet) -> bool:
    assert draft.caption
    words = count_words(sheet.wording(line)) if line.upright else 0
    under_caption = line.top < draft.box.top and abs(line.x0 - draft.caption.x0) < line.style.size
    return words > (0 if under_caption or not drawn else LONGEST_LABEL)


def _is_outer_label(line: Line, draft: Draft, drawn: bool, sheet: Sheet) -> bool:
    text, size, box = sheet.wording(line), line.style.size, draft.box
    if not line.upright:
        return drawn or draft.caption is not None
    if has_full_stop(text) and count_words(text) > 1:
        return False  # the end of a note in the margin
    if draft.caption and len(draft.ink) > 1 and _heads_panels(line, draft.box, sheet):
        return True
    if not drawn:  # the letter of a panel
        return draft.caption is not None and len(text.strip("(（）).")) == 1 and text.isascii()
    if sheet.is_prominent(line) or line.x1 - line.x0 > WIDEST_LABEL * size:
        return False
    like_body = abs(size - sheet.em) < SAME_SIZE * sheet.em and not is_number(text)
    if y_overlap(line, box) > 0:
        return not like_body or not sheet.is_wordy(line)
    if x_overlap(line, box.grown(OVERHANG * size)) < UNDER * (line.x1 - line.x0):
        return False
    return not like_body or (line.x0 > box.x0 + INSET * size and count_words(text) < LONGEST_LABEL)


def _heads_panels(line: Line, box: Box, sheet: Sheet) -> bool:
    """Whether it is one of the short names over the columns, or beside the rows, of a grid."""
    if (
        line.style.size > PROMINENT * sheet.em
        or not 0 < count_words(sheet.wording(line)) <= LONGEST_NAME
    ):
        return False
    if y_overlap(line, box) > 0:
        return True
    row = sheet.lines.touching(Box(box.x0, line.top + 1, box.x1, line.bottom - 1))
    return (
        len(row) > 1
        and all(box.x0 - sheet.em < x.x0 and x.x1 < box.x1 + sheet.em for x in row)
        and not any(map(sheet.is_wordy, row))
    )
