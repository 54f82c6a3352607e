"""The bullets and numbers that start list items."""

import re
from functools import lru_cache
from typing import NamedTuple

BULLETS = "•‣⁃∙·※→⇒█■-◿★☆☐-☒☞♦♣♠♥⚫✓-❧➔-➾⬛⬤⮚"  # as a character class
AMBIGUOUS = frozenset([*"-–—−*+o·→⇒", "——"])  # these occur in prose too
CHECKBOXES = "☑☐☒□✓✔✗✘"
_CHINESE_DIGITS = "一二三四五六七八九"
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_NUMERAL_LETTERS = f"ivxIVX{_CHINESE_DIGITS}十"
_CIRCLED_ONES = ((0x2460, 20), (0x2474, 20), (0x2488, 20), (0x2776, 10), (0x2780, 10), (0x3220, 10))

_MARKER = re.compile(
    rf"""(?P<bullet>[{BULLETS}])\s*
    |(?P<dash>[-–—−*+]|o(?=\s+[^a-z]|\t))\s+
    |(?P<dashes>——)\s*
    |(?P<circled>[①-⒛❶-➉㈠-㈩])[.、]?\s*
    |(?P<open>[(（\[])?\ ?
     (?P<number>\d{{1,3}}|[ivx]{{2,5}}|[IVX]{{2,5}}|[A-Za-z]|[{_CHINESE_DIGITS}十]{{1,3}})\ ?
     (?P<close>[.)\]](?=\s|[^\x00-\u2fff])|[）、]|．(?!\d)|(?<=[a-z\d])[.)](?=[A-Z][a-z]))\s*""",
    re.VERBOSE,
)

starts_with_clause_number = re.compile(
    r"(?:[A-Z]|\d{1,2})(?:\.\d{1,2})+\.?\s+(?:[A-Z][a-z]|[^\x00-\u2fff]{2})|第\S{1,6}[章节条款]\s"
).match


class Marker(NamedTuple):
    text: str  # as printed
    length: int  # with the space after it
    # Each way to read it, as (kind, value): "i." is the ninth letter or the first numeral.
    readings: tuple[tuple[str, int], ...]

    @property
    def is_bullet(self) -> bool:
        return self.readings[0][1] == 0

    @property
    def is_sure(self) -> bool:
        """Whether it marks an item wherever it starts a line."""
        return self.is_bullet and self.text not in AMBIGUOUS

    @property
    def is_first(self) -> bool:
        return any(value == 1 for _, value in self.readings)

    def follows(self, other: "Marker") -> bool:
        if self.is_bullet:
            return self.readings == other.readings
        return any((kind, value - 1) in other.readings for kind, value in self.readings)

    def resembles(self, other: "Marker") -> bool:
        return any(a == b for a, _ in self.readings for b, _ in other.readings)


def starts_with_word(text: str) -> bool:
    """As most lines do, which spares them the patterns for markers and numbers."""
    return text[1:2] not in _NUMERAL_LETTERS and text[:2].isalpha()


def read_marker(text: str) -> Marker | None:
    match = None if starts_with_word(text) else _MARKER.match(text)
    if not match or match.end() == len(text):
        return None
    return _marker(match[0], *match.group("circled", "open", "number", "close"))


@lru_cache(maxsize=1024)
def _marker(
    opening: str, circled: str | None, left: str | None, number: str | None, right: str
) -> Marker | None:
    printed, length = opening.strip(), len(opening)
    if circled:
        code = ord(circled)
        one = next(one for one, count in _CIRCLED_ONES if one <= code < one + count)
        return Marker(printed, length, ((chr(one), code - one + 1),))
    if not number:
        return Marker(printed, length, (("☐" if printed in CHECKBOXES else printed, 0),))
    frame = ((left or "") + right).translate(str.maketrans("（）．", "()."))
    if frame not in ("()", "[]", ")", ".", "、"):
        return None
    readings = tuple((kind + frame, value) for kind, value in _values(number) if value)
    return Marker(printed.replace(" ", ""), length, readings) if readings else None


def _values(number: str) -> list[tuple[str, int]]:
    if number.isdigit():
        return [("1", int(number))]
    if not number.isascii():
        return [("一", chinese_value(number))]
    values = []
    if len(number) == 1:
        values.append(("a" if number.islower() else "A", ord(number.lower()) - ord("a") + 1))
    if not number.lower().strip("ivx"):
        values.append(("i" if number.islower() else "I", roman_value(number)))
    return values


def roman_value(numeral: str) -> int:
    digits = [_ROMAN[letter] for letter in numeral.lower()]
    following = [*digits[1:], 0]
    return sum(-a if a < b else a for a, b in zip(digits, following, strict=True))


def chinese_value(numeral: str) -> int:
    total = digit = 0
    for character in numeral:
        if unit := {"十": 10, "百": 100, "千": 1000}.get(character):
            total, digit = total + (digit or 1) * unit, 0
        else:
            digit = _CHINESE_DIGITS.find(character) + 1
    return total + digit
