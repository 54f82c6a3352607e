"""Type 0 fonts: codes of one to four bytes select CIDs, through a CMap."""

import re
import struct
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

from untypeset.pdf.fonts import cambria_math
from untypeset.pdf.fonts.cmaps import CMap
from untypeset.pdf.fonts.decoding import Decoder
from untypeset.pdf.fonts.face import font_name, read_face
from untypeset.pdf.fonts.font import Font, Segment
from untypeset.pdf.fonts.predefined import collection_text, look_up, predefined_cmap, split_codes
from untypeset.pdf.fonts.programs import Program
from untypeset.pdf.objects import Dictionary, as_dictionary, as_numbers, is_number

_COLLECTIONS = {
    "GB1": re.compile("GB"),
    "CNS1": re.compile("CNS|B5"),
    "Korea1": re.compile("KS(?!J)"),
    "Japan1": re.compile("JIS|RKSJ|^EUC|^[HV]$"),
}
_UNICODE_FORMS = {"UCS2": "utf-16-be", "UTF16": "utf-16-be", "UTF8": "utf-8", "UTF32": "utf-32-be"}
# Windows' core fonts all begin with the same glyphs: ASCII, with the space at index 3.
_CORE_FONT = re.compile(r"Arial|Times ?New|Courier ?New|Verdana|Tahoma|Georgia|Symbol|Wingdings")
_CORE_ASCII = range(3, 98)
_CID_COUNT = 0x10000
# Adobe's own CMaps have a handful.
_MOST_CODESPACES = 100


class CompositeFont:
    def __init__(self, spec: Dictionary) -> None:
        self._spec = spec
        self._inner = as_dictionary([*spec.several("DescendantFonts"), None][0])
        self._descriptor = self._inner.child("FontDescriptor")
        self._program = Program(self._descriptor)
        self._name = font_name(self._inner.name("BaseFont") or spec.name("BaseFont"))
        self._decoder = Decoder(self._name)
        self._is_truetype = self._inner.name("Subtype") == "CIDFontType2"
        self._is_cambria_math = self._is_truetype and self._name.replace(" ", "") == "CambriaMath"
        self._stated = CMap(spec.data("ToUnicode"))
        self._embedded = CMap(spec.data("Encoding"))
        encoding = spec.child("Encoding")
        self._predefined = (
            spec.name("Encoding") or encoding.name("UseCMap") or self._embedded.parent
        )
        self._trie = predefined_cmap(self._predefined)
        self._vertical = self._predefined.endswith("V") or encoding.integer("WMode") == 1
        if self._vertical:
            self._default_width = -[*self._inner.numbers("DW2")[1:], -1000][0]
            self._widths = {c: -w for c, w in _read_widths(self._inner.array("W2"), 3).items()}
        else:
            self._default_width = self._inner.number("DW", 1000)
            self._widths = _read_widths(self._inner.array("W"), 1)

    def build(self) -> Font:
        widths = self._widths.values() or [self._default_width]
        face = read_face(self._name, self._descriptor, self._program, widths)
        if self._trie:
            return Font(face, partial(split_codes, self._trie), self._glyph, self._vertical)
        if pattern := _codespace_pattern(self._embedded.codespaces):
            return Font(face, pattern.findall, self._glyph, self._vertical)
        return Font(face, _split_pairs, lambda code: self._glyph(code.to_bytes(2)), self._vertical)

    def _glyph(self, code: bytes) -> Segment:
        number = int.from_bytes(code)
        cid = self._embedded.cid(number)
        if cid is None:
            cid = look_up(self._trie, code) if self._trie else number
        text = self._decoder.choose(self._readings(code, number, cid))
        return text, self._widths.get(cid, self._default_width), 1, code == b" "

    def _readings(self, code: bytes, number: int, cid: int) -> Iterator[str | None]:
        stated = self._stated.text(number)
        yield cambria_math.corrected(stated, self._index(cid)) if self._is_cambria_math else stated
        if self._predefined.startswith("Uni"):
            form = self._predefined.partition("-")[2].partition("-")[0]
            yield code.decode(_UNICODE_FORMS.get(form, "utf-16-be"), "replace")
        elif self._trie and len(code) == 1 and code.isascii():
            yield code.decode()
        if self._collection:
            text_of = partial(collection_text, self._collection, self._vertical)
            if self._trie and self._vertical:  # the code's ordinary form, not its vertical one
                yield text_of(look_up(predefined_cmap(self._predefined[:-1] + "H"), code))
            yield text_of(cid)
        glyph = self._index(cid)
        if glyph in self._program.characters:
            yield chr(self._program.characters[glyph])
        if self._spec.name("ToUnicode").startswith("Identity"):
            yield code.decode("utf-16-be", "replace")
        if self._is_truetype and not self._stated:
            yield self._from_core_order(glyph)
        if not cid:
            yield " "

    def _index(self, cid: int) -> int:
        """That of its glyph in the font program."""
        return int.from_bytes(self._glyph_map[2 * cid : 2 * cid + 2]) if self._glyph_map else cid

    def _from_core_order(self, glyph: int) -> str | None:
        if not _CORE_FONT.match(self._name):
            return None
        if glyph in _CORE_ASCII:
            return chr(glyph - _CORE_ASCII.start + 0x20)
        if self._name.startswith("Wingdings"):
            return "•"
        return self._decoder.symbols.get(glyph - _CORE_ASCII.stop + 0xA1)

    @cached_property
    def _collection(self) -> str:
        ordering = self._inner.child("CIDSystemInfo").text("Ordering")
        implied = [name for name, cmaps in _COLLECTIONS.items() if cmaps.search(self._predefined)]
        return implied[0] if implied else ordering if ordering in _COLLECTIONS else ""

    @cached_property
    def _glyph_map(self) -> bytes:
        return self._inner.data("CIDToGIDMap")


def _split_pairs(string: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f">{len(string) // 2}H", string)


def _codespace_pattern(codespaces: list[tuple[bytes, bytes]]) -> re.Pattern[bytes] | None:
    choices = [
        b"".join(
            [b"[\\x%02x-\\x%02x]" % tuple(sorted(ends)) for ends in zip(low, high, strict=True)]
        )
        for low, high in codespaces[:_MOST_CODESPACES]
        if 0 < len(low) == len(high) <= 4
    ]
    return re.compile(b"|".join([*choices, b"."]), re.DOTALL) if choices else None


def _read_widths(items: list[Any], step: int) -> dict[int, float]:
    """Widths by CID. Each glyph has `step` numbers, of which the first is its advance."""
    widths: dict[int, float] = {}
    at = 0
    allowance = 4 * _CID_COUNT  # ranges that overlap endlessly would otherwise take as long
    while at + 1 < len(items) and is_number(items[at]) and allowance > 0:
        first, second = int(items[at]), items[at + 1]
        if type(second) is list:
            widths.update(enumerate(as_numbers(second[::step]), first))
            at += 2
        elif is_number(second) and at + 2 < len(items) and is_number(items[at + 2]):
            cids = range(max(first, 0), min(int(second) + 1, _CID_COUNT))
            widths.update(dict.fromkeys(cids, items[at + 2]))
            allowance -= len(cids)
            at += 2 + step
        else:
            break
    return widths
