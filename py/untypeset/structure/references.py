"""The marks in a page's text that may refer to footnotes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from untypeset.document import Span
from untypeset.layout.regions import PageLayout, TextLine
from untypeset.scripts import HAN

SYMBOL = r"[*∗†‡§¶]{1,3}|[①-⑳]"
RAISED_MARK = re.compile(rf"[\[(（]?(\d{{1,3}}|{SYMBOL}|[ivx]{{2,4}}|[a-z])[\])）.]?")
_RAISED_MARKS = re.compile(rf"(?:{RAISED_MARK.pattern}(?:[, ]+|(?=[*∗†‡§¶])|$))+")
# Fonts with superior figures draw a mark at full size on the baseline, straight after a word.
_LEVEL_MARK = re.compile(
    rf"(?:(?<=[a-z]{{2}})|(?<=[a-z)][.,;:!?”’\")])|(?<=[.,][”’\"])|(?<=[{HAN}。，；”]))"
    rf"(\d{{1,3}}(?=[\s,;)，。；]|\.(?!\d)|$)|{SYMBOL})|(?<=\S)([⁰¹²³⁴-⁹]+)"
)
_MARK_START = re.compile(r"[\d*∗†‡§¶①-⑳⁰¹²³⁴-⁹](?<=[^\s\d].)")  # far quicker to search for
_UNIT_OR_VARIABLE = re.compile(r"\b(?:[A-Za-z]|[kcm]m|ft|10)$")
_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹∗", "0123456789*")


class Reference(NamedTuple):
    line: TextLine
    start: int  # in the line's text
    end: int
    likelihood: int  # 2 for a raised mark, 1 for a level one, 0 for what may be an exponent


References = dict[str, list[Reference]]


def plain_mark(printed: str) -> str:
    return printed.translate(_PLAIN)


def find_references(page: PageLayout) -> References:
    found: References = {}
    for line in page.all_lines():
        for mark, reference in _in_line(line):
            found.setdefault(plain_mark(mark), []).append(reference)
    return found


def _in_line(line: TextLine) -> Iterator[tuple[str, Reference]]:
    offset = 0
    for span in line.spans:
        if span.script == "super":
            if offset and _RAISED_MARKS.fullmatch(span.text):
                power = _UNIT_OR_VARIABLE.search(line.text, max(0, offset - 4), offset)
                for match in RAISED_MARK.finditer(span.text):
                    start, end = match.span()
                    yield match[1], Reference(line, offset + start, offset + end, 0 if power else 2)
        elif not (span.math or span.code or span.script):
            start, end = offset, offset + len(span.text)
            while sign := _MARK_START.search(line.text, start, end):
                level = _LEVEL_MARK.match(line.text, sign.start())
                start = (level or sign).end()
                if level and start <= end:
                    yield level[0], Reference(line, *level.span(), 1)
        offset += len(span.text)


def refer(reference: Reference, label: str) -> bool:
    """Make the mark a reference to the labelled note, unless it refers to one already."""
    line, start, end, _ = reference
    for index, span in enumerate(line.spans):
        if start < len(span.text):
            if span.note:
                return False
            parts = [
                span._replace(text=span.text[:start]),
                Span(span.text[start:end], note=label),
                span._replace(text=span.text[end:]),
            ]
            line.spans[index : index + 1] = [part for part in parts if part.text]
            return True
        start, end = start - len(span.text), end - len(span.text)
    return False
