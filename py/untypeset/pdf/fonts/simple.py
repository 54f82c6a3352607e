"""Fonts with one byte to a glyph: Type 1, TrueType and Type 3."""

import math
import re
from collections.abc import Iterator
from functools import cached_property

from untypeset.pdf.fonts import bitmap_math, bitmaps
from untypeset.pdf.fonts.characters import UNKNOWN
from untypeset.pdf.fonts.cmaps import CMap
from untypeset.pdf.fonts.decoding import Decoder
from untypeset.pdf.fonts.encodings import ENCODINGS, STANDARD, WINDOWS
from untypeset.pdf.fonts.face import font_name, read_face
from untypeset.pdf.fonts.font import Font, Segment
from untypeset.pdf.fonts.glyph_names import hanging_depth, text_of_glyph
from untypeset.pdf.fonts.programs import Program
from untypeset.pdf.fonts.symbols import text_of_numbered
from untypeset.pdf.objects import Dictionary

# Producers get the ToUnicode of these wrong, and their glyph names right.
_TEX_MATH = re.compile(r"(?i)CM(?:MIB?|B?SY|EX)\d|MS[AB]M\d|LMMath|r?[tp]xb?(?:mi|sy|ex)")
# TeX's fonts of large operators, tall delimiters and root signs.
_TEX_HANGING = re.compile(r"(?i)CM(?:B?SY|EX)\d|LMMath(?:Ex|Sy)|[tp]xb?(?:ex|sys?$)|MTEX|\w*-Ex$")
# In math fonts these two names are the other way round from the Adobe Glyph List.
_PHIS = {"phi": "ϕ", "phi1": "φ"}
# In ems: the mean width of a font's glyphs is about the middle one, and never beyond the others.
_NARROWEST, _USUAL_WIDTH, _WIDEST = 0.2, 0.55, 1.5
_COURIER_WIDTH = 600


class SimpleFont:
    def __init__(self, spec: Dictionary) -> None:
        self._spec = spec
        self._descriptor = spec.child("FontDescriptor")
        self._program = Program(self._descriptor)
        name = spec.name("BaseFont") or self._descriptor.name("FontName") or spec.name("Name")
        self._name = font_name(name)
        self._stated = CMap(spec.data("ToUnicode"))
        self._base = spec.name("Encoding") or spec.child("Encoding").name("BaseEncoding")
        self._differences = _read_differences(spec.child("Encoding"))
        self._widths = dict(enumerate(spec.numbers("Widths"), spec.integer("FirstChar")))
        self._mean_width = _USUAL_WIDTH
        self._is_type3 = spec.name("Subtype") == "Type3"
        if self._is_type3:
            unit = 1000 * [*spec.numbers("FontMatrix"), 0.001][0]
            self._widths = {code: width * unit for code, width in self._widths.items()}
            self._identify_bitmaps()
        self._decoder = Decoder(self._name)
        self._is_tex_math = bool(_TEX_MATH.match(self._name))
        self._face = read_face(self._name, self._descriptor, self._program, self._widths.values())

    def _identify_bitmaps(self) -> None:
        """Put right the names and the text that producers make up for TeX's bitmap fonts."""
        names = self._differences
        if bitmaps.is_named_by_dvips(names):
            names = self._differences = {code: f"a{code}" for code in names}
            self._stated = CMap(b"")
        elif self._stated and bitmaps.is_taken_for_dingbats(names, self._stated):
            self._stated = CMap(b"")
        # No name can hold the code 0, so Distiller makes one up.
        if all(bitmaps.names_its_code(name, code) for code, name in names.items() if code):
            widths = {code: self._widths[code] for code in names if code in self._widths}
            if known := bitmap_math.recognise(widths):
                self._name, self._differences, self._mean_width = known

    def build(self) -> Font:
        return Font(self._face, bytes, self._glyph, scale=self._scale(), depth=self._depth)

    def _scale(self) -> float:
        """A Type 3 font may draw at any size, so its em is judged from its widths."""
        drawn = self._is_type3 and [abs(width) for width in self._widths.values() if width]
        if not drawn:
            return 1.0
        mean = math.fsum(drawn) / len(drawn) / 1000
        return 1.0 if _NARROWEST <= mean <= _WIDEST else mean / self._mean_width

    def _glyph(self, code: int) -> Segment:
        text = self._decoder.choose(self._readings(code))
        width = self._widths.get(code)
        if width is None:
            width = self._descriptor.number("MissingWidth") if self._widths else self._measure(text)
        is_blank = text == UNKNOWN and not width and any(self._widths.values())
        return "" if is_blank else text, width, 1, code == 32

    def _glyph_name(self, code: int) -> str | None:
        if code in self._differences or self._base in ENCODINGS:
            return self._differences.get(code)
        return self._program.names.get(code)

    def _depth(self, code: int) -> float:
        is_hanging = _TEX_HANGING.match(self._name)
        return hanging_depth(self._glyph_name(code) or "") if is_hanging else 0.0

    def _readings(self, code: int) -> Iterator[str | None]:
        symbols = self._decoder.symbols
        if symbols or self._is_tex_math:
            yield _PHIS.get(self._glyph_name(code) or "")
        if not self._is_tex_math:
            yield self._stated.text(code)
        name = self._glyph_name(code)
        if name is not None:
            yield text_of_glyph(name)
            yield text_of_numbered(name, symbols)
        yield self._stated.text(code)
        if self._base != "MacRomanEncoding":  # macOS re-encodes even symbol fonts truthfully
            yield symbols.get(code)
        if name is None:
            if self._is_icon(code):
                return
            yield self._from_base_encoding(code)
        elif bitmaps.names_its_code(name, code):
            yield self._tex_encoding.get(code, chr(code)) if self._is_type3 else None
        if code == 32 or name == ".notdef":
            yield " "

    def _is_icon(self, code: int) -> bool:
        """Whether it is a private character, under a code that a subsetter gave out at will."""
        stated = self._stated.text(code) or ""
        return not self._base and "\ue000" <= stated <= "\uf8ff" and stated != chr(0xF000 + code)

    def _from_base_encoding(self, code: int) -> str | None:
        default = WINDOWS if self._spec.name("Subtype") == "TrueType" else STANDARD
        return ENCODINGS.get(self._base, default).get(code)

    @cached_property
    def _tex_encoding(self) -> dict[int, str]:
        return bitmaps.tex_encoding(self._differences, self._face.mono)

    def _measure(self, text: str) -> float:
        """The width in the standard font that a viewer would use."""
        from pdfminer.fontmetrics import FONT_METRICS

        name, bold, italic, mono = self._face
        if mono:
            return _COURIER_WIDTH
        if name not in FONT_METRICS:
            family = "TimesNewRoman" if "Times" in name else "Arial"
            name = f"{family},{'Bold' * bold}{'Italic' * italic}".rstrip(",")
        widths = FONT_METRICS[name][1]
        return math.fsum([widths.get(character, 1000 * _USUAL_WIDTH) for character in text])


def _read_differences(encoding: Dictionary) -> dict[int, str]:
    names = {}
    code = 0
    for item in encoding.array("Differences"):
        if type(item) is str:
            names[code] = item
            code += 1
        elif type(item) is int:
            code = item
    return names
