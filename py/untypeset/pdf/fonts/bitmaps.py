"""TeX's bitmap fonts name no glyph, so their text goes by TeX's encodings: OT1, T1 and TS1."""

from collections.abc import Collection
from string import ascii_letters, ascii_uppercase, digits

from untypeset.pdf.fonts.cmaps import CMap
from untypeset.pdf.fonts.encodings import code_table

_LIGATURES = ["ff", "fi", "fl", "ffi", "ffl"]
# Each table lists where an encoding differs from Latin-1. A subset may not show whether it is OT1
# or T1, so where they clash this one has the commoner character.
_EITHER = {
    **dict(enumerate([*_LIGATURES, *"“”`´ˇ–—"], 11)),
    **dict(enumerate(_LIGATURES, 27)),
    39: "’",
    96: "‘",
}
_LIKELY_OT1 = _EITHER | {25: "ß", 34: "”", 92: "“", 123: "–", 124: "—", 127: "¨"}
_OT1 = _LIKELY_OT1 | code_table((0, "ΓΔΘΛΞΠΣΥΦΨΩ"), (16, "ıȷ`´ˇ˘¯˚¸ßæœøÆŒØ"))
_T1 = {
    **_EITHER,
    **dict(enumerate("ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£", 128)),
    **dict(enumerate("„«»", 18)),
    25: "ı",
    127: "-",
    215: "Œ",
    223: "SS",
    247: "œ",
    255: "ß",
}
_TS1 = {24: "←", 25: "→", 42: "∗", 61: "−", 191: "€", 214: "×", 246: "÷"}
_TS1 |= dict(enumerate("†‡‖‰•℃", 132)) | {151: "™", 155: "№"}
# TS1, the companion font of symbols, has none.
_LETTERS = set(ascii_letters.encode())


def tex_encoding(codes: Collection[int], is_typewriter: bool) -> dict[int, str]:
    """The encoding that suits the codes which a font uses."""
    if max(codes, default=0) > 127:
        return _T1 if _LETTERS.intersection(codes) else _TS1
    if 28 in codes:  # the ligature fi, in either
        return _T1
    if 12 in codes:
        return _OT1
    return _EITHER if is_typewriter else _LIKELY_OT1


def names_its_code(name: str, code: int) -> bool:
    """Whether a glyph's name is only its code again, as in "a65", "x41" or "A"."""
    number = name.lstrip("acCGgx#")
    return [*map(ord, name)] == [code] or number == str(code) or number.lower() == f"{code:02x}"


def is_named_by_dvips(names: dict[int, str]) -> bool:
    """It writes each code in base 36, from "A0". Some of these happen to be real names."""
    letters = digits + ascii_uppercase
    return bool(names) and all(
        0 <= code < 256 and name == letters[10 + code // 36] + letters[code % 36]
        for code, name in names.items()
    )


def is_taken_for_dingbats(names: dict[int, str], stated: CMap) -> bool:
    """Ghostscript takes "a65" for the dingbat of that name."""
    texts = [stated.text(code) or "" for code, name in names.items() if name == f"a{code}"]
    return 2 * sum("\u2700" <= text <= "\u27bf" for text in texts) > len(names)
