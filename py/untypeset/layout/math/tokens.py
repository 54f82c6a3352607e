"""The text of a run -> its symbols, numbers and words, and their shares of its width."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

from untypeset.layout.math.fonts import Role, is_tex_capital, role_of
from untypeset.layout.math.symbols import (
    FUNCTIONS,
    OPERATORS,
    UNSURE,
    Kind,
    in_alphabet,
    read_symbol,
)
from untypeset.layout.text import relative_width

LONGEST_PRODUCT = 3  # letters; more of them in a text italic are a word

# In hundredths of an em.
OPERATOR_WIDTH = 75  # wider than a letter, in any math font
ARROW_WIDTH = 50  # TeX's math italic gives a width to the arrow of a vector
IDEOGRAPH_WIDTH = 100  # a full square

FIRST_IDEOGRAPH = "\u2e80"
_FIRST_STYLED = "\u2100"  # from here on, a letter's code says whether it is bold

_STAND_INS = {"-": "−", "*": "∗", "^": "ˆ", "~": "˜"}  # in a math font, or LibreOffice's
_INVISIBLE = "\u2061\u2062\u2063\u2064\ufe00\ufe01"  # implied operators, and choices of glyph
_TOKEN = re.compile(
    r"[A-Za-zÀ-ÖØ-öø-İĲ-ȶ]+|[Ѐ-ӿ]+|[0-9]+(?:\.[0-9]+)?|[\u2e80-\ud7ff]+|.", re.DOTALL
)
_SHORT_WORDS = re.compile(
    "(?i:all|an|and|any|are|as|at|be|but|by|can|et|al|for|has|if|iff|in|is|it|its|let|no|not|of|on"
    "|one|or|set|so|the|to|two|via|we)"
)

# Its text, LaTeX, kind and role, and the share of the run's width at which it ends.
Token = tuple[str, str, Kind, Role, float]


@lru_cache(8192)
def read_tokens(
    text: str, font: str, bold: bool, italic: bool, italic_variables: bool
) -> list[Token]:
    """`italic_variables` says that the page's formulas borrow their letters from the text."""
    role = role_of(font)
    are_variables = italic and (role is Role.MATH or italic_variables)
    found: list[tuple[str, str, Kind, Role]] = []
    for token in _TOKEN.findall(text):
        if are_variables and _is_product(token, role):
            found += [
                (letter, in_alphabet(r"\boldsymbol", letter) if bold else letter, Kind.LETTER, role)
                for letter in token
            ]
        elif token not in _INVISIBLE:
            own = Role.MATH if is_tex_capital(token, font) else role
            found.append((token, *_read_token(token, font, bold), own))
    if len(found) == 1:
        return [(*found[0], 1.0)]
    ends = list(accumulate([_width(entry[0], italic) for entry in found]))
    shares = [end / ends[-1] if ends[-1] else 1.0 for end in ends]
    return [(*entry, share) for entry, share in zip(found, shares, strict=True)]


def _is_product(token: str, role: Role) -> bool:
    if not (token.isalpha() and token.isascii()):
        return False
    return role is Role.MATH or (
        len(token) <= LONGEST_PRODUCT and not (_SHORT_WORDS.fullmatch(token) or token in FUNCTIONS)
    )


@lru_cache(2048)
def _width(token: str, italic: bool) -> int:
    """In hundredths of an em, roughly."""
    if len(token) > 1:
        if token > FIRST_IDEOGRAPH:
            return IDEOGRAPH_WIDTH * len(token)
        return sum([_width(character, italic) for character in token])
    if unicodedata.combining(token):
        return ARROW_WIDTH * italic
    if read_symbol(token)[1] in OPERATORS:
        return OPERATOR_WIDTH
    return round(100 * relative_width(unicodedata.normalize("NFKC", token)[0]))


def _read_token(token: str, font: str, bold: bool) -> tuple[str, Kind]:
    if token[0] in "0123456789":
        return token, Kind.NUMBER
    if len(token) > 1:
        return (FUNCTIONS[token], Kind.NAME) if token in FUNCTIONS else ("", Kind.WORD)
    latex, kind = read_symbol(token)
    if bold and kind is Kind.LETTER and token < _FIRST_STYLED:
        latex = in_alphabet(r"\boldsymbol", latex)
    if latex or (token.isascii() and token.isalpha()):
        return latex, kind
    is_math = role_of(font) is Role.MATH
    if token in _STAND_INS and (is_math or font == "OpenSymbol"):
        return read_symbol(_STAND_INS[token])
    return (UNSURE, Kind.SIGN) if is_math else (latex, kind)
