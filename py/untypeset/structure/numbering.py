"""The numbers of chapters and sections: "2.1", "Appendix B", "第三章", "（一）"."""

import re
from functools import lru_cache
from typing import NamedTuple

from untypeset.structure.markers import chinese_value, read_marker, roman_value, starts_with_word

_CHINESE = "一二三四五六七八九十百千零〇"
_SPELLED = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen"
    "|sixteen|seventeen|eighteen|nineteen|twenty"
)
_DIVISIONS = {
    "part": "part|book|volume|title|partie|teil|parte|[编編篇卷部]|部分|편",
    "chapter": "chapter|chapitre|kapitel|cap[ií]tulo|unit|module|lesson|[章回讲课]|장",
    "appendix": "appendix|annexe?|exhibit|attachment|schedule|anhang|附[录錄件]?|付録|부록",
    "section": "section|[节節]|절",
    "article": "article|clause|item|note|§|[条條]|조",
}
_DIVISION = re.compile(
    "|".join(f"(?P<{name}>{words})" for name, words in _DIVISIONS.items()), re.IGNORECASE
)
_DIVISION_START = re.compile(r"[第제附付부]|[A-Za-zí]{4,10}+\s*+(?:[^a-z]|(?:" + _SPELLED + "))")
_END = r"(?:\s*[.:：、．—–-](?!\d))?\s*"
_NAMED = re.compile(
    rf"[第제]\s*(?P<value>\d{{1,3}}|[{_CHINESE}]{{1,7}})\s*(?P<word>部\s?分|\w){_END}"
)
_WORD_FIRST = re.compile(
    r"(?P<word>[A-Za-zí]{4,10}(?=[\s\d])|§|附\s*[录錄件]?|付録|부록)\s*"
    rf"(?P<value>\d{{1,3}}(?!\.?\d)|[IVXL]{{1,6}}|[A-Z]|(?i:{_SPELLED})|[{_CHINESE}]{{1,3}})"
    rf"(?:(?<=\d)[A-C](?=\.))?(?![A-Za-z]|\.\d){_END}"
)
_DOTTED = re.compile(
    r"(?:(?i:section|§)\s?)?(?P<head>\d{1,2}|[A-Z](?=[.．]\s?\d)|[A-Z]\d{1,2}(?=[.\s:]))"
    r"(?P<tail>(?:\s?[.．]\s?\d{1,2}(?!\d)){0,6})"
    r"(?:[.．、:]?(?:\s+|$)|[.．、]?(?=[^\x00-\u2fff]|[A-Z][A-Za-z])|\s?[-–]\s)"
)
_BARE_LETTER = re.compile(r"([A-Z]|[IVX]{2,4})\s+(?=[A-Z][A-Za-z-])")
_LETTERS = 100  # added to the value of a letter that heads a dotted number
# A quantity or a date, which starts with digits too.
_MEASURE = re.compile(r"[%％]|[年月]\s?\d|[a-z]{1,12}\b")

# From the outside in, where nothing else tells.
_CUSTOM = (
    *("part", "chapter", "appendix", "section", "I.", "一、", "一.", "article", "一()", "一)"),
    *("1", "A.", "1.", "1、", "1.1", "1.1.1", "1.1.1.1", "1()", "1)", "a.", "a()", "a)", "i."),
)


class Reading(NamedTuple):
    scheme: str  # equal for the numbers of one sequence: "chapter", "1.1", "一、"
    path: tuple[int, ...]  # (3, 2) for 3.2

    @property
    def rank(self) -> int:
        return _CUSTOM.index(self.scheme) if self.scheme in _CUSTOM else len(_CUSTOM)

    @property
    def is_named(self) -> bool:
        return self.scheme in _DIVISIONS

    @property
    def is_dotted(self) -> bool:
        return len(self.path) > 1

    def before(self, steps: int = 1) -> "Reading":
        return Reading(self.scheme, (*self.path[:-1], self.path[-1] - steps))

    def encloses(self, other: "Reading") -> bool:
        """Whether the other number extends this one, as 3.2.1 does 3.2 and "Chapter 3"."""
        if len(other.path) <= len(self.path):
            return False
        if self.scheme in ("A.", "A") or (self.scheme == "appendix" and other.path[0] > _LETTERS):
            return other.path[0] % _LETTERS == self.path[0]
        return other.path[: len(self.path)] == self.path and self.scheme[-1] != ")"


class Number(NamedTuple):
    length: int  # in the text, with the space after it
    readings: tuple[Reading, ...]  # "I." is the first numeral or the ninth letter


def read_number(text: str) -> Number | None:
    if starts_with_word(text) and not _DIVISION_START.match(text):
        return None
    named = _NAMED.match(text) or _WORD_FIRST.match(text)
    if named and (division := _DIVISION.fullmatch("".join(named["word"].split()))):
        scheme = division.lastgroup or ""
        return Number(named.end(), tuple(Reading(scheme, (n,)) for n in _values(named["value"])))
    dotted = _DOTTED.match(text)
    if not (dotted and dotted["tail"]):
        marker = read_marker(text + " x")  # a number may have a line to itself
        if marker and not marker.is_bullet:
            readings = tuple([Reading(kind, (value,)) for kind, value in marker.readings])
            return Number(min(marker.length, len(text)), readings)
    if dotted and (dotted["tail"] or not _MEASURE.match(text, dotted.end())):
        return Number(dotted.end(), _dotted_readings(dotted["head"], dotted["tail"]))
    if bare := _BARE_LETTER.match(text):
        return Number(bare.end(), (Reading("A", (_values(bare[1])[-1],)),))
    return None


@lru_cache(maxsize=1024)
def _dotted_readings(head: str, tail: str) -> tuple[Reading]:
    first = _LETTERS + _values(head)[-1] if head.isalpha() else int(head[head[0].isalpha() :])
    path = (first, *map(int, re.findall(r"\d+", tail)))
    if len(path) == 2 and path[1] == 0:
        path = path[:1]  # "2.0" heads 2.1
    return (Reading(".".join("1" * len(path)), path),)


def _values(number: str) -> list[int]:
    if number.isdecimal():
        return [int(number)]
    if not number.isascii():
        return [chinese_value(number)]
    if number.lower() in (words := _SPELLED.split("|")):
        return [words.index(number.lower()) + 1]
    roman = [roman_value(number)] if not number.strip("IVXL") else []
    return roman + ([ord(number) - 64] if len(number) == 1 else [])
