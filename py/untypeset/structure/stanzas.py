"""Verse, addresses and signature blocks: short lines that belong together and keep their breaks."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from untypeset.layout.regions import TextLine
from untypeset.structure.cues import INDENT, is_code, same_element
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.markers import read_marker, starts_with_clause_number

# In ems.
CLOSE = 1.75  # lines further apart are paragraphs of their own
SET_OFF = 0.35  # a stanza has this much more white round it than inside
NEAR_SIZE = 0.15  # a name may be a little larger than the address under it
TIGHTEST = 0.8  # closer lines are parts of one row
VERSE_INDENT = 4.0  # verse indents some lines, by up to this
SOLID = 1.3  # lines so close belong together, even if tagged apart


def join_stanzas(flow: Flow, context: Context) -> Flow:
    joined: Flow = []
    for short, group in groupby(flow, key=lambda item: _is_short_line(item, context)):
        if not short:
            joined += group
            continue
        lines = [item.lines[0] for item in group if isinstance(item, Passage)]
        for stanza in _stanzas(lines):
            # One sentence a line is how short paragraphs look, too.
            if 3 * sum(line.text[-1] in ".。" for line in stanza) > 2 * len(stanza):
                joined += [Passage([line]) for line in stanza]
                continue
            for line in stanza[:-1]:
                line.hard_break = True
            joined.append(Passage(stanza))
    return joined


def _is_short_line(item: object, context: Context) -> bool:
    if not isinstance(item, Passage) or item.level or len(item.lines) > 1:
        return False
    line = item.lines[0]
    return not (
        read_marker(line.text)
        or starts_with_clause_number(line.text)
        or (is_code(line) and not context.body.mono)
    )


def _stanzas(lines: list[TextLine]) -> Iterator[list[TextLine]]:
    stanza = [lines[0]]
    for a, b in pairwise(lines):
        em = a.style.size
        pitch = b.baseline - a.baseline
        aligned = min(abs(a.x0 - b.x0), abs(a.x1 - b.x1), abs(a.x0 + a.x1 - b.x0 - b.x1) / 2)
        if (
            a.column != b.column
            or abs(b.style.size - em) > NEAR_SIZE * em
            or not TIGHTEST * em < pitch < CLOSE * em
            or (len(stanza) > 1 and pitch > a.baseline - stanza[-2].baseline + SET_OFF * em)
            or (aligned > INDENT * em and abs(a.x0 - b.x0) > VERSE_INDENT * em)
            or (same_element(a, b) is False and pitch > SOLID * em)
        ):
            yield stanza
            stanza = []
        stanza.append(b)
    yield stanza
