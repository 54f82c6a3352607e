"""Names, numbers and strings, as objects and content streams both spell them."""

import re

SPACE = r"[\s\0]"
REGULAR = r"[^\s\0/\[\]()<>{}%]"

# Bytes. Only a path comes near, and the rest of a coastline adds nothing to our idea of it.
LONGEST_OPERANDS = 1_000_000
# Bytes. A string that runs on for longer was never closed.
_LONGEST_STRING = 1_000_000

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
        return [*map(to_number, operands[-LONGEST_OPERANDS:].replace("\0", " ").split())]


_NAME_ESCAPE = re.compile(r"#([0-9A-Fa-f]{2})")


def unescape_name(name: str) -> str:
    if "#" not in name:
        return name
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
