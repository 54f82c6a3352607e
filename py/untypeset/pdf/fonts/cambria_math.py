"""The letters of Word's equations, which PDFMaker reports doubled, and in a word as its first."""

# The font's order of glyphs: (first glyph, first code point, count).
_STRETCHES = [
    (0x372, ord("0"), 10),
    (0x723, 0x1D434, 52),  # italic
    (0x7BF, 0x1D6E2, 58),  # italic Greek
    (0x86D, 0x1D468, 52),  # bold italic
    (0x8A1, 0x1D71C, 58),  # bold italic Greek
    (0xB34, ord("0"), 10),  # for scripts, as is the next
    (0xBBA, 0x1D434, 52),
    (0xCB2, 0x1D434, 52),  # for the scripts of scripts
]
# Unicode had the italic h already, and leaves a hole for it.
_HOLES = {0x1D455: "ℎ"}


def corrected(stated: str | None, glyph: int) -> str | None:
    """The glyph's text by its index, if what is stated is missing, doubled or only that index."""
    if stated and stated != stated[0] * 2 and [*map(ord, stated)] != [glyph]:
        return stated
    for first, code, count in _STRETCHES:
        if first <= glyph < first + count:
            code += glyph - first
            return _HOLES.get(code, chr(code))
    return stated
