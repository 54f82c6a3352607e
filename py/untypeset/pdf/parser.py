"""From the source of a PDF object to its value."""

import re
from collections.abc import Callable
from typing import Any

from untypeset.limits import NESTING, OBJECT_BYTES
from untypeset.pdf.objects import UNCLOSED, Dictionary, Fetch, Ref
from untypeset.pdf.syntax import (
    REGULAR,
    SPACE,
    string_end,
    to_number,
    unescape,
    unescape_name,
    unhex,
)

_NAME, _REF, _NUMBER, _NUMBERS, _REFS, _OPEN, _CLOSE, _STRING, _HEX, _WORD = range(1, 11)
# An array of numbers alone, or of references alone, is one token.
_TOKEN = re.compile(
    rf"""{SPACE}*+(?:
        /({REGULAR}*+)
      | (\d{{1,10}}+){SPACE}++\d++{SPACE}++R(?![A-Za-z])
      | ([-+.\d]++)
      | \[([-.\d\s]{{0,100000}}+)\]
      | \[\s*+((?>(?:\d{{1,10}}+\s++0\s++R\s*+){{1,10000}}))\]
      | (<<|\[)
      | (>>|\])
      | (\((?:[^()\\]*+\))?)
      | <([^<>]*+)>?
      | ({REGULAR}++)
      | %[^\r\n]*+ | .
    )""".encode(),
    re.VERBOSE | re.DOTALL,
)
_CONSTANTS = {b"true": True, b"false": False}
_ENDINGS = {b"endobj", b"stream", b"endstream", b"obj", b"startxref"}
# Characters. A longer number may be too large to calculate with.
_LONGEST_NUMBER = 18


def _bracketed(depth: int) -> str:
    """The pattern for a string, or for an array or dictionary that is at most this deep."""
    strings = r"\((?>(?:[^()\\]++|\\.)*)\)|<(?!<)[^<>]*+>"
    return rf"{strings}|(?:<<|\[){_inside(depth - 1)}(?:>>|\])" if depth else strings


def _inside(depth: int) -> str:
    return rf"{_UNBRACKETED}(?>(?:(?:{_bracketed(depth)}){_UNBRACKETED})*)"


# Regular expressions cannot count, but few dictionaries are deeper than this.
_PLAIN_DEPTH = 4
# Bytes. Seeking the end of a dictionary that was never closed must not take long.
_LONGEST_PLAIN = 4000
_UNBRACKETED = r"[^\[\]<>()%]*+"
_PLAIN = re.compile(rf"{SPACE}*+<<({_inside(_PLAIN_DEPTH)})>>".encode(), re.DOTALL)
_ENTRY = re.compile(
    rf"/{REGULAR}*+{SPACE}*+(?:{_bracketed(_PLAIN_DEPTH)}|/?[^/\[(<]*+)".encode(), re.DOTALL
)
# With the value, where that is a count or a reference, as it is in most entries that are new.
_KEY = re.compile(rf"/({REGULAR}*+)(?: (\d{{1,10}}+)( 0 R)?\s*+\Z)?".encode())
# Long entries seldom repeat, and these many short ones take a few megabytes.
_LONGEST_KEPT, _MOST_KEPT = 250, 10_000


class Parser(dict[bytes, tuple[str, Any]]):
    """Most entries of a file's dictionaries repeat, so it keeps each under its source.

    Values are therefore shared between objects, and must not be changed.
    """

    def __init__(
        self, fetch: Fetch = lambda number: None, decrypt: Callable[[bytes], bytes] | None = None
    ) -> None:
        self._fetch = fetch
        self._decrypt = decrypt

    def __missing__(self, source: bytes) -> tuple[str, Any]:
        key = _KEY.match(source)
        assert key
        name, number, is_reference = key.groups()
        if number:
            value = Ref(int(number), self._fetch) if is_reference else int(number)
        else:
            read = self.parse if source.endswith(b">>") else self._read_tokens
            value = read(source, key.end())[0]
        entry = unescape_name(name.decode("latin-1")), value
        if len(source) <= _LONGEST_KEPT:
            if len(self) >= _MOST_KEPT:
                self.clear()
            self[source] = entry
        return entry

    def parse(self, data: bytes, start: int = 0) -> tuple[Any, int]:
        """The object that begins at `start`, and where it ends. Whatever is left open is closed."""
        plain = _PLAIN.match(data, start, start + _LONGEST_PLAIN)
        if plain and b"obj" not in (body := plain[1]):
            return Dictionary(map(self.__getitem__, _ENTRY.findall(body))), plain.end()
        return self._read_tokens(data, start)

    def _read_tokens(self, data: bytes, start: int) -> tuple[Any, int]:
        items: list[Any] = []
        outer: list[tuple[list[Any], bool]] = []
        value: Any
        end, limit = start, start + OBJECT_BYTES.most + 1
        while token := _TOKEN.match(data, end, limit):
            kind, end = token.lastindex, token.end()
            if kind == _NAME:
                value = unescape_name(token[_NAME].decode("latin-1"))
            elif kind == _REF:
                value = Ref(int(token[_REF]), self._fetch)
            elif kind == _NUMBER:
                value = _number(token[_NUMBER])
            elif kind == _NUMBERS:
                value = _numbers(token[_NUMBERS])
            elif kind == _REFS:
                value = [Ref(int(number), self._fetch) for number in token[_REFS].split()[::3]]
            elif kind == _OPEN:
                outer.append((items, token[_OPEN] == b"<<"))
                NESTING.check(len(outer))
                items = []
                continue
            elif kind == _CLOSE and outer:
                parent, keyed = outer.pop()
                value = _pair_up(items) if keyed else items
                items = parent
            elif kind in (_STRING, _HEX):
                if kind == _HEX:
                    value = unhex(token[_HEX])
                elif token[_STRING] == b"(":  # it holds escapes or parentheses
                    end = string_end(data, end, NESTING.most)
                    value = unescape(data[token.end() : end - 1])
                else:
                    value = token[_STRING][1:-1]
                if self._decrypt:
                    value = self._decrypt(value)
            elif kind == _WORD:
                if token[_WORD] in _ENDINGS:
                    end = token.start()
                    break
                value = _CONSTANTS.get(token[_WORD])
            else:
                continue
            if not outer:
                return value, end
            items.append(value)
        else:
            OBJECT_BYTES.check(len(data) - start)
        value = None
        for parent, keyed in reversed(outer):
            value = Dictionary(_pair_up(items) | {UNCLOSED: True}) if keyed else items
            items = [*parent, value]
        return value, end


# For operands in a content stream, which refer to no object and are not encrypted.
parse = Parser().parse


def _pair_up(items: list[Any]) -> Dictionary:
    pairs = Dictionary()
    rest = iter(items)
    for key in rest:
        if type(key) is str:  # after a doubled value, take up again at the next name
            pairs[key] = next(rest, None)
    return pairs


def _number(word: bytes) -> float:
    convert = float if b"." in word else int
    if len(word) <= _LONGEST_NUMBER:
        try:
            return convert(word)
        except ValueError:
            pass
    return convert(to_number(word.decode()))


def _numbers(source: bytes) -> list[float]:
    """If one has a fraction, all may come as floats."""
    words = source.split()
    if words and max(map(len, words)) <= _LONGEST_NUMBER:
        try:
            return [*map(float if b"." in source else int, words)]
        except ValueError:
            pass
    return [*map(_number, words)]
