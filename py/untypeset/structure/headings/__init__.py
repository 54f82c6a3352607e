"""Decide which passages are headings, and their levels."""

from collections.abc import Iterable

from untypeset.document import Block, Heading, TocEntry, plain_text
from untypeset.structure.contents import Entry
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.headings.candidates import describe
from untypeset.structure.headings.choice import choose
from untypeset.structure.headings.cutting import join_pieces, part_stuck
from untypeset.structure.headings.levels import assign_levels
from untypeset.structure.headings.looks import Looks
from untypeset.structure.headings.recurring import rule_out_recurring
from untypeset.structure.headings.run_ins import part_numbered, part_unnumbered
from untypeset.structure.headings.sequences import link_sequences
from untypeset.structure.headings.stated import find_stated
from untypeset.structure.headings.title import settle_front


def mark_headings(flow: Flow, printed: list[list[Entry]], context: Context) -> Flow:
    looks = Looks([item for item in flow if isinstance(item, Passage)], context)
    flow = join_pieces(part_stuck(flow), looks)
    flow, stated = find_stated(flow, printed, context)
    flow, run_ins = part_numbered(flow, looks)
    candidates = describe(flow, looks, context)
    for candidate in candidates:
        candidate.source, candidate.stated_level = stated.get(id(candidate.passage), ("", 0))
        candidate.chosen = id(candidate.passage) in run_ins
    rule_out_recurring(candidates, looks.body, context)
    link_sequences(candidates)
    choose(candidates, looks.body, context)
    title = settle_front(candidates, looks.body, context)
    chosen = [candidate for candidate in candidates if candidate.chosen]
    for line in [line for candidate in chosen for line in candidate.passage.lines]:
        line.hard_break = False
    if title:
        title.passage.level, title.passage.is_title = 1, True
        chosen.remove(title)
    assign_levels(chosen, 2 if title else 1)
    # As cycles they would keep all the lines alive, and freeing a chain overflows Pyodide's stack.
    for candidate in candidates:
        candidate.before = candidate.after = candidate.previous = candidate.next = None
    return part_unnumbered(flow, looks)


def outline(blocks: list[Block], context: Context) -> list[TocEntry]:
    """The headings as a tree. The title is no entry, unless there is no other."""
    headings = [block for block in blocks if isinstance(block, Heading)]
    return nest(
        TocEntry(
            " ".join(plain_text(span for span in block.spans if not span.note).split()),
            block.level,
            block.places[0].page,
            context.labels.get(block.places[0].page, ""),
            top=block.places[0].box.top,
        )
        for block in headings
        if not block.is_title or len(headings) == 1
    )


def nest(entries: Iterable[TocEntry]) -> list[TocEntry]:
    """Put each entry under the last one of a lower level, and make its level its depth."""
    roots: list[TocEntry] = []
    parents: list[tuple[int, TocEntry]] = []
    for entry in entries:
        while parents and parents[-1][0] >= entry.level:
            parents.pop()
        (parents[-1][1].children if parents else roots).append(entry)
        parents.append((entry.level, entry))
        entry.level = len(parents)
    return roots
