"""Splits a content stream into (operands, operator) pairs, leaving the operands unparsed."""

import re
from collections.abc import Iterable

from untypeset.pdf.syntax import REGULAR, STRING

_PATH_STEP = r"(?:[mlcvyh]|re)(?![A-Za-z])"
# An inline image's data has no stated length. It ends at an EI that plain text follows.
_INLINE_IMAGE = r"BI(?=[\s/]).*?(?:(?=EI(?:\s[\s!-~]{10}|\s[\s!-~]*\Z|\Z))|\Z)"
_OPERAND = rf"/{REGULAR}*+|{STRING}|<<|<[^<>]*+|%[^\r\n]*+|true|false|null|{_INLINE_IMAGE}"
_PLAIN = r"""[^A-Za-z'"/(<%]*+"""
# A whole stretch of path construction comes as one operator, with its numbers inside it.
_PAIR = re.compile(
    rf"""({_PLAIN}(?:(?:{_OPERAND}){_PLAIN})*+)"""
    rf"""({_PATH_STEP}(?>(?:[-+.\d\s]*+{_PATH_STEP}){{0,5000}})|d[01]|[A-Za-z]++\*?|['"]|\Z)""",
    re.DOTALL | re.ASCII,
)
# Longer streams are split as they are read, which is slower but takes no memory.
_SPLIT_AT_ONCE = 1_000_000


def split_operators(content: bytes) -> Iterable[tuple[str, ...]]:
    text = content.decode("latin-1")
    if len(text) < _SPLIT_AT_ONCE:
        return _PAIR.findall(text)
    return map(re.Match.groups, _PAIR.finditer(text))
