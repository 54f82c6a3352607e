"""Chooses a glyph's text among the things that its font says about it."""

from collections.abc import Iterable

from untypeset.pdf.fonts.characters import UNKNOWN, is_meaningful, plain
from untypeset.pdf.fonts.symbols import as_math_letter, as_symbol, math_alphabet, symbol_table


class Decoder:
    def __init__(self, font: str) -> None:
        self.symbols = symbol_table(font)
        self._alphabet = math_alphabet(font)

    def choose(self, candidates: Iterable[str | None]) -> str:
        """The first that means something. They come best first, and are costlier further on."""
        for candidate in candidates:
            if candidate and is_meaningful(text := plain(as_symbol(candidate, self.symbols))):
                return as_math_letter(text, self._alphabet) if self._alphabet else text
        return UNKNOWN
