"""The lines of a cell: which only wrap, even within a number, and which the author ended."""

import re
from dataclasses import replace
from itertools import pairwise

from untypeset.layout.regions import TextLine
from untypeset.layout.tables.values import is_number, is_one_number, number_wraps
from untypeset.scripts import ends_sentence
from untypeset.structure.markers import read_marker

# In ems.
FULL = 0.7  # no room for another character
SHORT = 2.0  # room to spare, after the next line's first word

_DIGITS = re.compile(r"\d+")
_is_field = re.compile(r"[^\W\d]{2,8}：").match
_is_code = re.compile(r"(?=.*\d)[\w./,\-]+", re.ASCII).fullmatch


def mend_lines(lines: list[TextLine], in_header: bool) -> list[TextLine]:
    """Ready to be joined like the lines of a paragraph."""
    if len(lines) < 2:
        return lines
    mended = lines[:1]
    for before, line in pairwise(lines):
        head = mended[-1]
        if splits_token(head.text, before, line):
            mended[-1] = replace(line, spans=head.spans + line.spans, text=head.text + line.text)
        else:
            head.hard_break = not in_header and _is_ended(before, line)
            mended.append(line)
    return mended


def splits_token(head: str, before: TextLine, line: TextLine) -> bool:
    """Whether a number or a code was broken because it is wider than its column."""
    if number_wraps(head, line.text):
        return True
    if before.room > FULL * before.style.size:
        return False
    if is_number(head) and is_number(line.text):
        whole = is_one_number(head + line.text)
        return len(line.text) < len(head) > 5 and (whole or "/" in head)
    return bool(len(head) > 5 and _is_code(head) and _is_code(line.text)) and (
        len(line.text) < len(before.text)
    )


def is_full(before: TextLine, line: TextLine) -> bool:
    """Whether the next line's first word had no room."""
    return before.room < line.lead + FULL * line.style.size


def _is_ended(before: TextLine, line: TextLine) -> bool:
    if is_number(before.text) and is_number(line.text):
        return line.text[0] not in "([（" and before.text[-1] not in "±-–"
    if _are_alike(before.text, line.text):
        return True
    marker = read_marker(line.text)
    if marker and (marker.is_bullet or ends_sentence(before.text) or before.text[-1] in ";；"):
        return True
    short = before.room > line.lead + SHORT * line.style.size
    return short and not line.text[0].islower() and line.text[0] not in "(（"


def _are_alike(above: str, below: str) -> bool:
    """Dates one under another, or fields that each start with their name."""
    form = _DIGITS.sub("0", below)
    return (form.count("0") > 1 and _DIGITS.sub("0", above).endswith(form)) or bool(
        _is_field(above) and _is_field(below)
    )
