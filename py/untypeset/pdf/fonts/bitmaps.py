"""TeX's bitmap fonts name no glyph, so their text goes by TeX's encodings: OT1, T1 and TS1."""

from collections.abc import Collection
from string import ascii_letters

_LIGATURES = ["ff", "fi", "fl", "ffi", "ffl"]
# Each table lists where an encoding differs from Latin-1. A subset may not show whether it is OT1
# or T1, so where they clash this one has the commoner character.
_EITHER = {
    **dict(enumerate([*_LIGATURES, *"“”`´ˇ–—"], 11)),
    **dict(enumerate(_LIGATURES, 27)),
    39: "’",
    96: "‘",
}
_OT1 = _EITHER | {34: "”", 92: "“", 123: "–", 124: "—", 127: "¨"}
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
    if 28 in codes:  # the ligature fi
        return _T1
    return _EITHER if is_typewriter else _OT1
