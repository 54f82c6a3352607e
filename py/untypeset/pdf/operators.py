"""Splits a content stream into (operands, operator) pairs, leaving the operands unparsed."""

import re
from collections.abc import Iterable

from untypeset.pdf.syntax import REGULAR, STRING

# The first two characters of an operator that stands for a stretch of path construction.
PATH_STEPS = {"re", *[step + after for step in "mlcvyh" for after in ["", *" \t\r\n+-.0123456789"]]}

_PATH_STEP = r"(?:[mlcvyh]|re)(?![A-Za-z])"
# An inline image's data has no stated length. It ends at an EI that plain text follows.
_INLINE_IMAGE = r"BI(?=[\s/]).*?(?:(?=EI(?:\s[\s!-~]{10}|\s[\s!-~]*\Z|\Z))|\Z)"
_OPERAND = rf"/{REGULAR}*+|{STRING}|<<|<[^<>]*+|%[^\r\n]*+|true|false|null|{_INLINE_IMAGE}"
_PLAIN = r"""[^A-Za-z'"/(<%]*+"""
# WPS and browsers move along the line to each glyph in turn.
_NEXT_GLYPH = r"\s*+-?\d++(?:\.\d*+)?\s++-?0\s++T[dD]\s*+<[0-9A-Fa-f]*+>\s*+Tj"
# A stretch of such glyphs, or of path construction, comes as one operator with its operands
# inside it. ET changes nothing, and is passed over.
_PAIR = re.compile(
    rf"""(?:\s*+ET(?![A-Za-z]))?({_PLAIN}(?:(?:{_OPERAND}){_PLAIN})*+)"""
    rf"""(Tj(?>(?:{_NEXT_GLYPH}){{2,500}})|{_PATH_STEP}(?>(?:[-+.\d\s]*+{_PATH_STEP}){{0,5000}})|d[01]|[A-Za-z]++\*?|['"]|\Z)""",
    re.DOTALL | re.ASCII,
)
# Longer streams are split as they are read, which is slower but takes no memory.
_SPLIT_AT_ONCE = 1_000_000


def split_operators(content: bytes) -> Iterable[tuple[str, ...]]:
    text = content.decode("latin-1")
    if len(text) < _SPLIT_AT_ONCE:
        return _PAIR.findall(text)
    return map(re.Match.groups, _PAIR.finditer(text))
