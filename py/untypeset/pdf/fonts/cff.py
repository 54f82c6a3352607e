"""The built-in encoding of a Compact Font Format program (Adobe Technical Note 5176)."""

import struct
from itertools import pairwise

from untypeset.pdf.fonts.encodings import STANDARD_NAMES

_CHARSET, _ENCODING, _CHARSTRINGS = 15, 16, 17


def read_encoding(font: bytes) -> dict[int, str]:
    """Glyph names by code. Empty where the font uses a predefined encoding."""
    _, at = _index(font, font[2])
    dictionaries, at = _index(font, at)
    top = _operands(dictionaries[0])
    if top.get(_ENCODING, 0) < 2:
        return {}
    strings = [*STANDARD_NAMES, *[s.decode("latin-1") for s in _index(font, at)[0]]]
    (count,) = struct.unpack_from(">H", font, top[_CHARSTRINGS])
    names = _charset(font, top.get(_CHARSET, 0), count - 1)
    at = top[_ENCODING]
    form, size = font[at : at + 2]
    end = at + 2 + size * (2 if form & 1 else 1)
    codes = list(font[at + 2 : end])
    if form & 1:
        ranges = zip(codes[::2], codes[1::2], strict=True)
        codes = [code for first, more in ranges for code in range(first, first + more + 1)]
    entries = list(zip(codes, names, strict=False))
    if form & 0x80:
        entries += struct.iter_unpack(">BH", font[end + 1 : end + 1 + 3 * font[end]])
    return {code: strings[name] for code, name in entries}


def _index(font: bytes, at: int) -> tuple[list[bytes], int]:
    count, size = struct.unpack_from(">HB", font, at)
    if not count:
        return [], at + 2
    data = at + 3 + (count + 1) * size
    ends = [data - 1 + int.from_bytes(font[i : i + size]) for i in range(at + 3, data, size)]
    if ends != sorted(ends):
        raise ValueError("offsets out of order")
    return [font[start:end] for start, end in pairwise(ends)], ends[-1]


def _operands(dictionary: bytes) -> dict[int, int]:
    """The last integer before each one-byte operator."""
    found = {}
    value = at = 0
    while at < len(dictionary):
        first = dictionary[at]
        at += 1
        if first == 12:
            at += 1
        elif first <= 21:
            found[first] = value
        elif first in (28, 29):
            size = 2 if first == 28 else 4
            value = int.from_bytes(dictionary[at : at + size])
            at += size
        elif first == 30:  # a real number, ended by the nibble 15
            while dictionary[at] & 15 != 15:
                at += 1
            at += 1
        elif first <= 246:
            value = first - 139
        else:  # negative from 251 on, which no offset is
            value = (first - 247) * 256 + dictionary[at] + 108
            at += 1
    return found


def _charset(font: bytes, at: int, count: int) -> list[int]:
    """The string numbers of the glyphs after .notdef."""
    if at < 3:
        return list(range(1, count + 1))
    if not font[at]:
        return list(struct.unpack_from(f">{count}H", font, at + 1))
    entry = struct.Struct(">HB" if font[at] == 1 else ">HH")
    names: list[int] = []
    at += 1
    while len(names) < count:
        first, more = entry.unpack_from(font, at)
        names += range(first, first + more + 1)
        at += entry.size
    return names
