"""What a font's name says about whether its glyphs are mathematics."""

import re
from enum import IntEnum
from functools import lru_cache

from untypeset.page import Run

HANGING = 1.1  # ems: a glyph that is taller than this is a large symbol


class Role(IntEnum):
    TEXT = 0
    SIGNS = 1  # supplies the operators and Greek of formulas, and of plain prose too
    MATH = 2  # chosen only by a formula editor


_MATH = re.compile(
    r"(?i:^CM(?:MIB?|B?SY|EX)\d|^MS[AB]M\d|^EU[FRS][MB]\d|^EUEX|^rsfs|^bbm|^bbold|^dsrom|^stmary"
    r"|^r?[tp]xb?(?:mi|sy|ex)|^n[tp]xb?(?:mi|sy|ex)|^New[TP]XB?MI|^R?MT2?B?(?:MI|SY|EX)|^MnSymbol"
    r"|^esint|^(?:KaTeX|MathJax|MJX\w*)_|^(?:MT|Euclid).?Extra|^STIXSize|^STIXInt)"
    r"|Math(?!ematicalPi)|MI\d*$"
)
_SIGNS = re.compile(r"(?i)^(?:Symbol|StandardSym|Euclid|OpenSymbol|STIX|CM(?:R|SS)\d|r[tp]xr$)")
# TeX's text fonts have Greek capitals for formulas only. An omega may yet be an ohm.
_TEX_TEXT = re.compile(r"CM(?:R|BX|SS)\d|r[tp]xr$")
_TEX_CAPITALS = "ΓΔ∆ΘΛΞΠΣΥΦΨ"
# Word falls back on Cambria Math for any odd character in prose; TeX's bullets and dots are signs.
_is_no_evidence = re.compile(
    r"[0-9A-Za-zÀ-ÖØ-öø-ɏ\s_.,;:!?()\[\]'\"“”‘’‐–—•·⋅∗*†‡§¶©®™°/%&♦♣♠♥■□-]*"
).fullmatch


@lru_cache(512)
def role_of(font: str) -> Role:
    return Role.MATH if _MATH.search(font) else Role.SIGNS if _SIGNS.match(font) else Role.TEXT


def is_tex_capital(text: str, font: str) -> bool:
    return text in _TEX_CAPITALS and _TEX_TEXT.match(font) is not None


def suggests_formula(run: Run, role: Role) -> bool:
    """For a run in a font that is not for text alone."""
    if role is Role.MATH and run.style.italic:
        return run.text not in ".,"
    return not _is_no_evidence(run.text) or run.bottom - run.top > HANGING * run.style.size
