"""Printed page numbers, alone or inside a running header."""

import re
from typing import NamedTuple
from unicodedata import normalize

from untypeset.captions import read_label
from untypeset.layout.regions import TextLine
from untypeset.structure.markers import chinese_value, roman_value
from untypeset.structure.numbering import read_number

_DASH = r"[-–—·•|\[\]()\s]*"
_ALONE = re.compile(
    rf"{_DASH}(?:(?i:page|p\.|seite|página|pg\.?)\s*|第\s*)?"
    r"(?:[A-Z]{1,2}[-–])?(\d{1,4}|[ivxlc]{1,7}|[IVXLC]{1,7})\s*页?"
    rf"(?:\s*(?:/|of|von|de|sur|,?\s*共)\s*\d{{1,4}}\s*页?)?(?:\s*\|\s*P ?a ?g ?e)?{_DASH}"
)
_CHINESE = "〇一二三四五六七八九"
_AT_THE_START = re.compile(r"(\d{1,4}|[ivx]{1,5})(?:\t|\s+[|/•·]\s)")
_AT_THE_END = re.compile(
    rf"(?:\t|\s[|/•·]\s+|(?i:page) )(\d{{1,4}}|[ivx]{{1,5}}|[{_CHINESE}十]{{1,4}})$"
)
_ANY = re.compile(r"\d(?<![\d.].)\d{0,3}(?!\d|\.\d)")
_WORD_AND_NUMBER = re.compile(r"[^\W\d]+ ?\d+")
_LONGEST = 30  # characters, with the words round the number: "Page 123 of 456"
_END_LENGTH = 10  # of a line's end that holds the number and what sets it off


class Folio(NamedTuple):
    """A number that could be the page's."""

    printed: str
    offset: int  # from the physical page; the same on neighbouring pages, if it is one
    setting: str  # "alone", "apart" at an end of its line, or "within" it


def is_page_number(line: TextLine) -> bool:
    return len(line.text) < _LONGEST and _ALONE.fullmatch(normalize("NFKC", line.text)) is not None


def folios(line: TextLine) -> list[Folio]:
    text = normalize("NFKC", line.text)
    if len(text) < _LONGEST and (match := _ALONE.fullmatch(text)):
        found = [(match[1], "alone")]
    else:
        start = _AT_THE_START.match(text)
        end = _AT_THE_END.search(text, max(start.end() if start else 0, len(text) - _END_LENGTH))
        found = [(match[1], "apart") for match in (start, end) if match]
        numbers = _ANY.findall(text)
        if len(numbers) == 1 and _names_a_part(text, line.style.bold):
            numbers = []
        found += [(number, "within") for number in numbers[:1] + numbers[1:][-2:]]
    return [Folio(printed, _value(printed) - line.page, setting) for printed, setting in found]


def _names_a_part(text: str, bold: bool) -> bool:
    """Schedules, exhibits or days of one page each count up just as the pages do."""
    if bold and _WORD_AND_NUMBER.fullmatch(text):
        return True
    number = read_number(text)
    return bool(number and number.readings[0].is_named) or read_label(text) is not None


def _value(printed: str) -> int:
    if printed.isdecimal():
        return int(printed)
    if printed.isascii():
        return roman_value(printed)
    if "十" in printed:
        return chinese_value(printed)
    return int("".join(str(_CHINESE.index(digit)) for digit in printed))
