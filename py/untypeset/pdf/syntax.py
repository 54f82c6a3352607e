"""The syntax of PDF objects, tokenised by one regular expression."""

import re
from collections.abc import Callable
from typing import Any

from untypeset.limits import NESTING, OBJECT_BYTES
from untypeset.pdf.objects import Dictionary, Fetch, Ref

REGULAR = r"[^\s\0/\[\]()<>{}%]"

_NAME, _REF, _NUMBER, _INTEGERS, _REFS, _OPEN, _CLOSE, _STRING, _HEX, _WORD = range(1, 11)
_TOKEN = re.compile(
    rf"""[\s\0]*+(?:
        /({REGULAR}*+)
      | (\d{{1,10}}+)\s++\d++\s++R(?![A-Za-z])
      | ([-+.\d]++)
      | \[\s*+((?>(?:\d{{1,15}}+(?!\d)\s*+){{0,1000}}))\]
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
# Bytes. Only a path comes near, and the rest of a coastline adds nothing to our idea of it.
LONGEST_OPERANDS = 1_000_000
# Bytes. A string that runs on for longer was never closed.
_LONGEST_STRING = 1_000_000
_CONSTANTS = {b"true": True, b"false": False}
_ENDINGS = {b"endobj", b"stream", b"endstream", b"obj", b"startxref"}


def _nothing(number: int) -> None:
    return None


def parse(
    data: bytes,
    start: int = 0,
    fetch: Fetch = _nothing,
    decrypt: Callable[[bytes], bytes] | None = None,
) -> tuple[Any, int]:
    """The object that begins at `start`, and where it ends. Whatever is left open is closed."""
    items: list[Any] = []
    outer: list[tuple[list[Any], bool]] = []
    value: Any
    match = _TOKEN.match
    end, limit = start, start + OBJECT_BYTES.most + 1
    while token := match(data, end, limit):
        kind, end = token.lastindex, token.end()
        if kind == _NAME:
            value = token[1].decode("latin-1")
            if "#" in value:
                value = unescape_name(value)
        elif kind == _REF:
            value = Ref(int(token[2]), fetch)
        elif kind == _NUMBER:
            value = token[3]
            value = int(value) if value.isdigit() and len(value) < 19 else _signed(value)
        elif kind == _INTEGERS:
            value = list(map(int, token[4].split()))
        elif kind == _REFS:
            value = [Ref(int(number), fetch) for number in token[5].split()[::3]]
        elif kind == _OPEN:
            outer.append((items, token[6] == b"<<"))
            if len(outer) > NESTING.most:
                NESTING.check(len(outer))
            items = []
            continue
        elif kind == _CLOSE and outer:
            parent, keyed = outer.pop()
            value = _pair_up(items) if keyed else items
            items = parent
        elif kind in (_STRING, _HEX):
            if kind == _HEX:
                value = unhex(token[9])
            elif token[8] == b"(":  # it holds escapes or parentheses
                end = string_end(data, end, NESTING.most)
                value = unescape(data[token.end() : end - 1])
            else:
                value = token[8][1:-1]
            if decrypt:
                value = decrypt(value)
        elif kind == _WORD:
            if token[10] in _ENDINGS:
                end = token.start()
                break
            value = _CONSTANTS.get(token[10])
        else:
            continue
        if not outer:
            return value, end
        items.append(value)
    OBJECT_BYTES.check(end - start)
    value = None
    for parent, keyed in reversed(outer):
        value = _pair_up(items) if keyed else items
        items = [*parent, value]
    return value, end


_PARENTHESIS = re.compile(rb"\\.|(\()|(\))", re.DOTALL)


def string_end(data: bytes, start: int, deepest: int) -> int:
    """Just past the parenthesis that closes the string whose text begins at `start`."""
    depth = 1
    for found in _PARENTHESIS.finditer(data, start, start + _LONGEST_STRING):
        if found.lastindex:
            depth += 1 if found.lastindex == 1 else -1
            if not depth:
                return found.end()
            if depth > deepest:
                break
    raise ValueError("a string is never closed")


def _pair_up(items: list[Any]) -> Dictionary:
    pairs = Dictionary()
    rest = iter(items)
    for key in rest:
        if type(key) is str:  # after a doubled value, take up again at the next name
            pairs[key] = next(rest, None)
    return pairs


def _signed(word: bytes) -> float:
    try:
        number = float(word) if len(word) < 19 else to_number(word.decode())
    except ValueError:
        number = to_number(word.decode())
    return number if b"." in word else int(number)


_LEADING_NUMBER = re.compile(r"([-+]?)[-+]*(\d{1,15}(?:\.\d*)?|\.\d+)")


def to_number(word: str) -> float:
    """A number read as viewers read it: "--5" is -5, "1.5.2" is 1.5 and "-" is 0."""
    found = _LEADING_NUMBER.match(word)
    return float(found[1] + found[2]) if found else 0.0


def read_numbers(operands: str) -> list[float]:
    words = operands[-LONGEST_OPERANDS:].split()
    try:
        return [*map(float, words)]
    except ValueError:
        return [*map(to_number, words)]


_NAME_ESCAPE = re.compile(r"#([0-9A-Fa-f]{2})")


def unescape_name(name: str) -> str:
    return _NAME_ESCAPE.sub(lambda found: chr(int(found[1], 16)), name)


_ESCAPE = re.compile(rb"\\([0-7]{1,3}|\r\n|.)", re.DOTALL)
_ESCAPES = {
    **{b"%0*o" % (size, code): bytes([code & 255]) for code in range(512) for size in (1, 2, 3)},
    b"n": b"\n",
    b"r": b"\r",
    b"t": b"\t",
    b"b": b"\b",
    b"f": b"\f",
    b"\n": b"",
    b"\r": b"",
    b"\r\n": b"",
}


def unescape(body: bytes) -> bytes:
    """The bytes of a literal string, given without its parentheses."""
    if b"\\" not in body:
        return body
    parts = _ESCAPE.split(body)
    escapes = parts[1::2]
    parts[1::2] = map(_ESCAPES.get, escapes, escapes)
    return b"".join(parts)


_NOT_HEX = bytes(set(range(256)) - set(b"0123456789abcdefABCDEF"))


def unhex(body: bytes) -> bytes:
    """The bytes of a hexadecimal string, given without its brackets."""
    digits = body.translate(None, _NOT_HEX).decode()
    return bytes.fromhex(digits + "0" if len(digits) % 2 else digits)
