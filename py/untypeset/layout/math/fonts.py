"""What a font's name says about whether its glyphs are mathematics."""

import re
from enum import IntEnum
from functools import lru_cache

from untypeset.page import Run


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
# Word falls back on Cambria Math for any odd character in prose; TeX's bullets are math signs.
_NO_EVIDENCE = re.compile(r"[\w\s.,;:!?()\[\]'\"“”‘’‐–—•·∗*†‡§¶©®™°/%&♦♣♠♥■□-]*", re.ASCII)


@lru_cache(512)
def role_of(font: str) -> Role:
    return Role.MATH if _MATH.search(font) else Role.SIGNS if _SIGNS.match(font) else Role.TEXT


def suggests_formula(run: Run) -> bool:
    """For a run in a font that is not for text alone."""
    if run.style.italic and role_of(run.style.font) is Role.MATH:
        return run.text not in ".,"
    return not _NO_EVIDENCE.fullmatch(run.text) or run.bottom - run.top > 1.1 * run.style.size
