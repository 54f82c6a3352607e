"""What we need from a TrueType or OpenType font: its character map and its weight."""

import struct
from collections.abc import Iterator
from itertools import islice

# Platform and encoding, best first: full Unicode, the basic plane, then symbol fonts.
_CHARACTER_MAPS = [(3, 10), (0, 4), (3, 1), (0, 3), (0, 1), (0, 0), (3, 0)]
# More than the largest fonts have.
_MOST_ENTRIES = 200_000


def read_table(font: bytes, wanted: bytes) -> bytes:
    (count,) = struct.unpack_from(">H", font, 4)
    for tag, _, start, length in struct.iter_unpack(">4sIII", font[12 : 12 + 16 * count]):
        if tag == wanted:
            return font[start : start + length]
    raise KeyError(wanted)


def is_bold(font: bytes) -> bool:
    (style,) = struct.unpack_from(">H", read_table(font, b"head"), 44)
    return bool(style & 1)


def read_characters(font: bytes) -> dict[int, int]:
    """The code point of each glyph. Of several, the lowest."""
    table = read_table(font, b"cmap")
    (count,) = struct.unpack_from(">H", table, 2)
    starts = {(p, e): at for p, e, at in struct.iter_unpack(">HHI", table[4 : 4 + 8 * count])}
    best = [starts[kind] for kind in _CHARACTER_MAPS if kind in starts][0]  # noqa: RUF015
    entries = islice(_entries(table[best:]), _MOST_ENTRIES)
    return {glyph: code for code, glyph in reversed(list(entries)) if glyph}


def _entries(table: bytes) -> Iterator[tuple[int, int]]:
    form, _, _, first, count = struct.unpack_from(">5H", table)
    if form == 6:
        yield from enumerate(struct.unpack_from(f">{count}H", table, 10), first)
    elif form == 12:
        (count,) = struct.unpack_from(">I", table, 12)
        for low, high, glyph in struct.iter_unpack(">III", table[16 : 16 + 12 * count]):
            yield from ((code, glyph + code - low) for code in range(low, min(high + 1, 0x110000)))
    elif form == 4:
        size = first  # of each of the four parallel arrays, in bytes
        starts = (14, 16 + size, 16 + 2 * size, 16 + 3 * size)
        arrays = [struct.unpack_from(f">{size // 2}H", table, start) for start in starts]
        for index, (high, low, delta, offset) in enumerate(zip(*arrays, strict=True)):
            for code in range(low, min(high + 1, 0xFFFF)):
                at = starts[3] + 2 * index + offset + 2 * (code - low)
                glyph = int.from_bytes(table[at : at + 2]) if offset else code
                yield code, glyph and (glyph + delta) & 0xFFFF
