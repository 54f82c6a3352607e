"""Fonts whose codes are not letters: Symbol, the dingbats, and TeX's math alphabets."""

import re
import unicodedata

from untypeset.pdf.fonts.encodings import code_table

_SYMBOL = code_table(
    (0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"),
    (0x60, "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"),
    (0xA0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉"),
    (0xD0, "∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪"),
    (0xF1, "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"),
)
_MT_EXTRA = code_table(
    (0x20, " "),
    (0x24, "ˆ˜˙"),
    (0x3A, "∼≃◁≪▷≫≜"),
    (0x42, "≐∐ƛ"),
    (0x49, "⋂"),
    (0x4B, "…⋯⋮⋰⋱∥∵"),
    (0x55, "⋃"),
    (0x61, "↦↕⇕"),
    (0x66, "≻"),
    (0x68, "ℏ"),
    (0x6C, "ℓ∓"),
    (0x6F, "∘≺"),
    (0x72, "\u20d7"),
    (0xA1, "ℝℤℂℚℕ"),
)
# TeX's math symbols and math italic, as journals' typesetting systems embed them: under names of
# their own, with glyphs named for Latin letters or numbered.
_TEX_SYMBOLS = code_table(
    (0x00, "−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻ →↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338↦∀∃¬∅ℜℑ⊤⊥ℵ"),
    (0x5B, "∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√∐∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠"),
    (0x8A, "]"),
    (0xBC, "=["),
    (0xDE, ")"),
    (0xF0, "("),
    (0xFE, "+"),
)
_TEX_ITALIC = code_table(
    (0x00, "ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχ ωεϑϖϱςφ"), (0x3A, ".,</>⋆∂"), (0x60, "ℓ")
)
# Unicode's Dingbats block follows this font, but for the signs that Unicode already had.
_ZAPF_DINGBATS = {
    **{code: chr(0x26E0 + code) for code in range(0x21, 0x7F)},
    **{code: chr(0x26C0 + code) for code in range(0xA1, 0xFF)},
    **code_table((0x20, " "), (0x25, "☎"), (0x2A, "☛☞"), (0x48, "★"), (0x6C, "••■☐☐☐☐▲▼◆❖◗")),
    **code_table((0xA8, "♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩"), (0xD5, "→↔↕")),
}
# Its glyphs are named a1 to a191, in stretches of consecutive codes: (first name, code, length).
_ZAPF_STRETCHES = [(1, 0x21, 2), (3, 0x24, 3), (11, 0x2A, 6), (17, 0x31, 12), (29, 0x42, 46)]
_ZAPF_STRETCHES += [(75, 0x71, 1), (76, 0x73, 4), (120, 0xAC, 42)]

# Whatever else these fonts draw is a pictogram, and in documents serves as a bullet.
_BULLETS = dict.fromkeys(range(0x21, 0x100), "•") | {0x20: " "}
_WINGDINGS = _BULLETS | code_table(
    (0x28, "☎☎✉✉"),
    (0x4A, "☺😐☹"),
    (0x6F, "☐☐☐☐"),
    (0x78, "☒"),
    (0x80, "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"),
    (0xA8, "☐"),
    (0xAB, "★"),
    (0xDF, "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⇔⇕"),
    (0xFB, "✗✓☒☑"),
)
_WINGDINGS_2 = _BULLETS | code_table(
    (0x2A, "☐"), (0x4F, "✗✓☒☑☒☒"), (0x69, "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"), (0xA3, "☐")
)
_WINGDINGS_3 = _BULLETS | code_table((0x21, "←→↑↓"), (0x70, "▲▼△▽◀▶"))
_WEBDINGS = _BULLETS | code_table((0x61, "✓"), (0x63, "☐"), (0x72, "✗"))

_TABLES = [
    (re.compile(pattern, re.IGNORECASE), table)
    for pattern, table in {
        r"^(?:Symbol|StandardSym|Euclid.?Symbol)": _SYMBOL,
        r"^(?:MT|Euclid).?Extra": _MT_EXTRA,
        r"^(?:AdvP4C4E74|TeXCMMathsSymbols|AdvMacMthSy)": _TEX_SYMBOLS,
        r"^(?:AdvP4C4E51|TeXCMMathsItalic|AdvMacMthIt)": _TEX_ITALIC,
        r"^KaTeX_Main": {0xE020: "\u0338"},
        r"Dingbats": _ZAPF_DINGBATS,
        r"^Wingdings.?2": _WINGDINGS_2,
        r"^Wingdings.?3": _WINGDINGS_3,
        r"^Wingdings": _WINGDINGS,
        r"^Webdings": _WEBDINGS,
    }.items()
]


def symbol_table(font: str) -> dict[int, str]:
    """Text by code; empty for an ordinary font."""
    return next((table for pattern, table in _TABLES if pattern.search(font)), {})


def text_of_numbered(name: str, table: dict[int, str]) -> str | None:
    """A symbol whose glyph is named by a number: "C6" for its code, or "a20" for a dingbat."""
    if not re.fullmatch(r"[aC][0-9]{1,3}", name):
        return None
    number = int(name[1:])
    if table is not _ZAPF_DINGBATS:
        return table.get(number)
    for first, code, length in _ZAPF_STRETCHES:
        if first <= number < first + length:
            return _ZAPF_DINGBATS[code + number - first]
    return None


def as_symbol(text: str, table: dict[int, str]) -> str:
    """Producers report a symbol by its code, as if Latin or in the private area from U+F000."""
    if len(text) != 1:
        return text
    code = ord(text)
    if 0xF020 <= code <= 0xF0FF:
        if table:
            return table.get(code - 0xF000, text)
        # Whatever the font is called, these are the codes of Word's bullets and ticks.
        return "•" if text in _DOTS else _WINGDINGS[code - 0xF000] if text in _WORDS_OWN else text
    if code in table and text != "µ" and text not in table.values():
        return table[code]
    return text


_DOTS = "\uf0b7\uf095"  # Word's and LibreOffice's
_WORDS_OWN = "\uf020\uf06c\uf06e\uf075\uf076\uf0a7\uf0a8\uf0d8\uf0fc\uf0fe"

_ALPHABETS = [
    (re.compile(pattern, re.IGNORECASE), alphabet)
    for pattern, alphabet in {
        r"^(?:MSBM|BBM|BBOLD|DSROM|[tp]xsyb)|Blackboard|(?:KaTeX|MathJax)_AMS": "DOUBLE-STRUCK",
        r"^(?:CMB?SY|LMMathSymbols|RSFS|EUS[MB]|[tp]xb?sys?$)|(?:TeX|Jax)_(?:Cal|Scr)": "SCRIPT",
        r"^(?:EUF[MB]|[tp]xb?mia$)|(?:TeX|Jax)_Frak": "FRAKTUR",
    }.items()
]


def math_alphabet(font: str) -> str:
    """How Unicode names the letters of a TeX font that holds one math alphabet."""
    return next((alphabet for pattern, alphabet in _ALPHABETS if pattern.search(font)), "")


def as_math_letter(text: str, alphabet: str) -> str:
    if len(text) == 1 and text.isascii() and (text.isupper() or alphabet == "FRAKTUR"):
        letter = f"{'CAPITAL' if text.isupper() else 'SMALL'} {text}"
        # Letters that Unicode had before the math alphabets keep their older names.
        older = alphabet.replace("FRAKTUR", "BLACK-LETTER")
        for name in (f"MATHEMATICAL {alphabet} {letter}", f"{older} {letter}"):
            try:
                return unicodedata.lookup(name)
            except KeyError:
                continue
    return text
