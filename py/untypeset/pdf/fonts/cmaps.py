"""CMaps that a file embeds: from character codes to Unicode, or to CIDs."""

import re
from bisect import bisect_right

from untypeset.pdf.fonts.glyph_names import text_of_glyph
from untypeset.pdf.syntax import unhex

# A section runs to the next "end". Searching for its "n" alone is quicker.
_SECTION = re.compile(
    rb"begin(bfchar|bfrange|cidchar|cidrange|codespacerange)([^n]*+(?:(?!(?<=[^/A-Za-z]e)nd)n[^n]*+)*+)"
)
_COMMENT = re.compile(rb"%[^\r\n]*+")
_PARENT = re.compile(rb"/([\w-]++)\s++usecmap")
# Bytes. One that lists all 65,536 glyphs of a font takes a quarter of this.
_LONGEST_CMAP = 4_000_000
# Ranges may overlap, but never many deep.
_MOST_OVERLAPS = 8
# Nearly every target is one character, which needs no decoding from UTF-16.
_ONE_UNIT, _SURROGATES = re.compile(rb"<[0-9A-Fa-f]{4}>"), 0xD800
_ITEM = re.compile(rb"<[^<>]*+>|\[[^\[\]]*+\]|\d{1,9}|/[\w.]++")


class CMap:
    """Entries are kept as the file spells them, and decoded only for the codes that are drawn."""

    def __init__(self, data: bytes) -> None:
        self._singles: dict[int, bytes] = {}
        self._ranges: list[tuple[int, int, bytes]] = []
        self.codespaces: list[tuple[bytes, bytes]] = []
        parent = b"usecmap" in data and _PARENT.search(data)
        self.parent = parent[1].decode() if parent else ""
        for kind, body in _SECTION.findall(_COMMENT.sub(b"", data[:_LONGEST_CMAP])):
            items = _ITEM.findall(body)
            if kind == b"codespacerange":
                self.codespaces += zip(
                    map(unhex, items[::2]), map(unhex, items[1::2]), strict=False
                )
            elif kind.endswith(b"char"):
                self._singles.update(zip(map(_code, items[::2]), items[1::2], strict=False))
            else:
                lows, highs = map(_code, items[::3]), map(_code, items[1::3])
                self._ranges += zip(lows, highs, items[2::3], strict=False)
        self._ranges.sort()

    def __bool__(self) -> bool:
        return bool(self._singles or self._ranges)

    def _find(self, code: int) -> tuple[bytes, int] | None:
        """The target of the entry that covers the code, and how far into that entry it is."""
        if code in self._singles:
            return self._singles[code], 0
        if not self._ranges:
            return None
        after = bisect_right(self._ranges, (code + 1,))
        for index in range(after - 1, -1, -1)[:_MOST_OVERLAPS]:
            low, high, target = self._ranges[index]
            if code <= high:
                return target, code - low
        return None

    def cid(self, code: int) -> int | None:
        found = self._find(code)
        return int(found[0]) + found[1] if found and found[0].isdigit() else None

    def text(self, code: int) -> str | None:
        if not (found := self._find(code)):
            return None
        target, offset = found
        if _ONE_UNIT.fullmatch(target) and (unit := int(target[1:5], 16) + offset) < _SURROGATES:
            return chr(unit)
        if target.startswith(b"/"):
            return text_of_glyph(target[1:].decode())
        if target.isdigit():
            return chr(min(int(target) + offset, 0x10FFFF))
        if target.startswith(b"["):
            targets = target.split(b"<", offset + 2)
            if offset + 1 >= len(targets):
                return None
            target, offset = targets[offset + 1], 0
        units = unhex(target)
        if offset or len(units) == 1:
            size = max(len(units), 2)
            units = ((int.from_bytes(units) + offset) % 256**size).to_bytes(size)
        return units.decode("utf-16-be", "replace")


def _code(item: bytes) -> int:
    try:
        return int(item[1:-1], 16)
    except ValueError:
        return int.from_bytes(unhex(item))
