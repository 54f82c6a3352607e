"""The text that goes with a figure and stays visible: subtitles, panel captions and sources."""

from untypeset.geometry import Box, by_top, x_overlap
from untypeset.layout.figures.draft import Draft
from untypeset.layout.figures.nearby import cluster, gap, is_stacked
from untypeset.layout.figures.texts import (
    ALIGNED,
    BODY,
    Sheet,
    Text,
    count_words,
    has_full_stop,
    make_text,
)

# All in ems.
SOURCE_REACH = 3.0  # from a figure to its source, or from one note to the next
NOTES_DEPTH = 15.0  # any that start lower stay in the running text
LEADING = 0.45  # the most white between the lines of one label

LONGEST_SUBTITLE = 4  # lines
SHORTEST_SENTENCE = 12  # words; anything shorter is a label with a full stop


def take_notes(drafts: list[Draft], sheet: Sheet) -> None:
    """As part of its figure, a note can't end up inside a sentence of the running text."""
    texts = sorted([text for text in sheet.texts if is_note(text, sheet.em)], key=by_top)
    for draft in drafts:
        x0, top, x1, bottom = draft.whole
        near = Box(x0, top, x1, bottom + NOTES_DEPTH * sheet.em)
        for text in [text for text in texts if gap(text, near) < 0]:
            if _is_within(text, draft) or (text.role == "source" and _follows(text, draft, sheet)):
                draft.notes.append(text)
                texts.remove(text)
        _reveal_sentences(draft, sheet)


def is_note(text: Text, em: float) -> bool:
    """Whether it could be a figure's subtitle, source or panel caption."""
    if text.role not in ("prose", "heading"):
        return text.role in ("panel", "source")
    style = text.lines[0].style
    set_apart = style.bold or style.size < BODY * em
    return len(text.lines) <= (LONGEST_SUBTITLE if set_apart else 1)


def _reveal_sentences(draft: Draft, sheet: Sheet) -> None:
    """Labels go unseen in the Markdown, so the sentences of an infographic become notes."""
    stopped = {id(line) for line in draft.labels if has_full_stop(sheet.wording(line))}
    if not stopped:
        return
    revealed: set[int] = set()
    for block in cluster([line for line in draft.labels if line.upright], LEADING * sheet.em):
        words = sum(count_words(sheet.wording(line)) for line in block.members)
        if words >= SHORTEST_SENTENCE and not stopped.isdisjoint(map(id, block.members)):
            draft.notes.append(make_text(block.members, "prose"))
            revealed.update(map(id, block.members))
    draft.labels = [line for line in draft.labels if id(line) not in revealed]


def _is_within(text: Text, draft: Draft) -> bool:
    """Whether a note stands among the panels, or between them and their caption."""
    return (
        draft.caption is not None
        and draft.whole.holds(text)
        and x_overlap(text, draft.box) > (text.x1 - text.x0) / 2
        and text.lines[0] not in draft.caption_rest
    )


def _follows(source: Text, draft: Draft, sheet: Sheet) -> bool:
    whole, slack = draft.whole, ALIGNED * sheet.em
    between = Box(whole.x0, whole.bottom + slack, whole.x1, source.top - slack)
    return (
        -sheet.em < source.top - whole.bottom < SOURCE_REACH * sheet.em
        and is_stacked(source, whole)
        and (between.height <= 0 or not sheet.lines.touching(between))
    )
