"""Chooses a glyph's text among the things that its font says about it."""

import re
from collections.abc import Iterable

from untypeset.pdf.fonts.characters import UNKNOWN, is_meaningful, is_ordinary, plain
from untypeset.pdf.fonts.symbols import as_math_letter, as_symbol, math_alphabet, symbol_table

# TeX draws slanted lines, rounded corners and arrow tips with these.
_DRAWING = re.compile(r"(?i)(?:L?CIRCLE|LINE)W?10$|XY(?:[ABC]TIP|DASH|CIRC|CM[AB]T|LINE|BSQL)")


class Decoder:
    def __init__(self, font: str) -> None:
        self.symbols = symbol_table(font)
        self._alphabet = math_alphabet(font)
        self._is_drawing = bool(_DRAWING.match(font))
        self._is_for_text = not (self.symbols or self._alphabet)

    def choose(self, candidates: Iterable[str | None]) -> str:
        """The first that means something. They come best first, and are costlier further on."""
        if self._is_drawing:
            return ""
        for candidate in candidates:
            if not candidate:
                continue
            if self._is_for_text and is_ordinary(candidate):
                return candidate
            if is_meaningful(text := plain(as_symbol(candidate, self.symbols))):
                return as_math_letter(text, self._alphabet) if self._alphabet else text
        return UNKNOWN
