"""Which text belongs to a figure. When in doubt it stays in the running text."""

from untypeset.geometry import Box, enclose, x_overlap, y_overlap
from untypeset.layout.figures.draft import Draft, Walls
from untypeset.layout.figures.evidence import LONGEST_LABEL, is_drawn, is_number
from untypeset.layout.figures.nearby import cluster
from untypeset.layout.figures.texts import LONG_LINE, Sheet, Text, by_top, count_words, make_text
from untypeset.page import Line

# All in ems.
LABEL_REACH = 1.6  # from the plot to its ticks, and from those to the axis title
SOURCE_REACH = 3.0
LEADING = 0.45  # the most white between the lines of one label

LONGEST_SUBTITLE = 4  # lines
SHORTEST_SENTENCE = 12  # words; anything shorter is a label with a full stop
MOST_RINGS = 4  # ticks, a second row of ticks, the axis title, the legend


def take_labels(draft: Draft, sheet: Sheet, walls: Walls) -> None:
    """Bind the loose lines in the figure, between it and its caption, and round its edge."""

    def take(line: Line) -> None:
        sheet.bind([line])
        draft.labels.append(line)
        if not _is_inside(line, draft.box):
            draft.box = enclose([draft.box, line])

    def take_inner() -> None:
        for line in sheet.loose_in(box := draft.box):
            if box.holds(line):
                take(line)

    take_inner()
    # Pictures usually carry their own labels; one with text on it has its labels set round it.
    drawn = is_drawn(draft.ink) or len(draft.labels) > 2
    box, caption = draft.box, draft.caption
    if caption and y_overlap(caption, box) < 0:
        between = Box(box.x0, min(box.bottom, caption.bottom), box.x1, max(box.top, caption.top))
        for line in sheet.loose_in(between):
            if _is_subtitle(line, draft, drawn, sheet):
                sheet.bind([line])
                draft.notes.append(make_text([line], "panel"))
            elif not walls.block(draft.box, line):
                take(line)
    for _ in range(MOST_RINGS):
        count = len(draft.labels)
        for line in sheet.loose_in(draft.box.grown(LABEL_REACH * sheet.em)):
            if _is_outer_label(line, draft, drawn, sheet) and not walls.block(draft.box, line):
                take(line)
        take_inner()
        if len(draft.labels) == count:
            break


def _is_inside(line: Line, box: Box) -> bool:
    return (
        box.x0 <= line.x0 and line.x1 <= box.x1 and box.top <= line.top <= line.bottom <= box.bottom
    )


def _is_subtitle(line: Line, draft: Draft, drawn: bool, sheet: Sheet) -> bool:
    assert draft.caption
    words = count_words(sheet.wording(line)) if line.upright else 0
    under_caption = line.top < draft.box.top and abs(line.x0 - draft.caption.x0) < line.style.size
    return words > (0 if under_caption or not drawn else LONGEST_LABEL)


def _is_outer_label(line: Line, draft: Draft, drawn: bool, sheet: Sheet) -> bool:
    text, size, box = sheet.wording(line), line.style.size, draft.box
    if not line.upright:
        return drawn or draft.caption is not None
    if not drawn:  # the letter of a panel
        return draft.caption is not None and len(text.strip("(（）).")) == 1 and text.isascii()
    if sheet.is_prominent(line) or line.x1 - line.x0 > 1.3 * LONG_LINE * size:
        return False
    like_body = abs(size - sheet.em) < 0.04 * sheet.em and not is_number(text)
    if y_overlap(line, box) > 0:
        return not like_body or not sheet.is_wordy(line)
    if x_overlap(line, box.grown(2 * size)) < 0.8 * (line.x1 - line.x0):
        return False
    return not like_body or (line.x0 > box.x0 + 3 * size and count_words(text) < LONGEST_LABEL)


def take_notes(drafts: list[Draft], sheet: Sheet) -> None:
    """Take the captions of panels, and the source below, so that they can't part from a figure."""
    for text in sorted(sheet.texts, key=by_top):
        for draft in drafts:
            if _is_within(text, draft, sheet.em) or (
                text.role == "source" and _follows(text, draft, sheet)
            ):
                draft.notes.append(text)
                break
    for draft in drafts:
        _reveal_sentences(draft, sheet)


def is_note(text: Text, em: float) -> bool:
    """Whether it could be a figure's subtitle, source or panel caption."""
    if text.role not in ("prose", "heading"):
        return text.role in ("panel", "source")
    style = text.lines[0].style
    set_apart = style.bold or style.size < 0.96 * em
    return len(text.lines) <= (LONGEST_SUBTITLE if set_apart else 1)


def _reveal_sentences(draft: Draft, sheet: Sheet) -> None:
    """Labels go unseen in the Markdown, so the sentences of an infographic become notes."""

    def has_full_stop(line: Line) -> bool:
        return sheet.wording(line).endswith((".", "。"))

    if not any(map(has_full_stop, draft.labels)):
        return
    revealed: set[int] = set()
    for block in cluster([line for line in draft.labels if line.upright], LEADING * sheet.em):
        words = sum(count_words(sheet.wording(line)) for line in block.members)
        if words >= SHORTEST_SENTENCE and any(map(has_full_stop, block.members)):
            draft.notes.append(make_text(block.members, "prose"))
            revealed.update(map(id, block.members))
    draft.labels = [line for line in draft.labels if id(line) not in revealed]


def _is_within(text: Text, draft: Draft, em: float) -> bool:
    """Whether it is a short text among the panels, or between them and their caption."""
    return (
        is_note(text, em)
        and draft.caption is not None
        and draft.whole.holds(text)
        and x_overlap(text, draft.box) > 0.5 * (text.x1 - text.x0)
        and text.lines[0] not in draft.caption_rest
    )


def _follows(source: Text, draft: Draft, sheet: Sheet) -> bool:
    whole, slack = draft.whole, 0.3 * sheet.em
    between = Box(whole.x0, whole.bottom + slack, whole.x1, source.top - slack)
    return (
        -sheet.em < source.top - whole.bottom < SOURCE_REACH * sheet.em
        and x_overlap(source, whole) > 0.5 * min(source.x1 - source.x0, whole.width)
        and (between.height <= 0 or not sheet.lines.touching(between))
    )
