"""Splits a content stream into (operands, operator) pairs, leaving the operands unparsed."""

import re
from collections.abc import Iterable

from untypeset.pdf.syntax import REGULAR, string_end

# Regular expressions cannot count. Where parentheses nest more than one deep, this one takes the
# whole rest of the stream as operands with no operator, and `escape_nested` has to step in.
# Nothing after an opening parenthesis can fail to match, so matching never backtracks.
STRING = r"\([^()\\]*+(?:(?:\\.?|\([^()\\]*+(?:(?:\\.?|\(.*+)[^()\\]*+)*+\)?)[^()\\]*+)*+\)?"

# The first two characters of an operator that stands for a stretch of path construction.
PATH_STEPS = {"re", *[step + after for step in "mlcvyh" for after in ["", *" \t\r\n+-.0123456789"]]}

# Operators that change nothing that we record.
IGNORED = {"ET", "J", "j", "M", "d", "i", "ri", "MP", "DP", "BX", "EX", "d0", "d1", ""}
# Two operators with no space between, as where streams were joined carelessly: "ETQ", "QBT".
GLUED = re.compile(r"(\w{1,6})(q|Q|BT|ET|EMC)")

_PATH_STEP = r"(?:[mlcvyh]|re)(?![A-Za-z])"
# An inline image's data has no stated length. It ends at an EI that plain text follows; but
# ASCII85 is plain text itself, and has its own end mark.
_ASCII85 = r"(?:(?!ID\s).){0,300}?/A(?:SCII)?85[^~]*+"
_INLINE_IMAGE = rf"BI(?=[\s/])(?:{_ASCII85})?+.*?(?:(?=EI(?:\s[\s!-~]{{10}}|\s[\s!-~]*\Z|\Z))|\Z)"
_OPERAND = rf"/{REGULAR}*+|{STRING}|<<|<[^<>]*+|%[^\r\n]*+|true|false|null|{_INLINE_IMAGE}"
_PLAIN = r"""[^A-Za-z'"/(<%]*+"""
# WPS and browsers move along the line to each glyph in turn.
_NEXT_GLYPH = r"\s*+-?\d++(?:\.\d*+)?\s++-?0\s++T[dD]\s*+<[0-9A-Fa-f]*+>\s*+Tj"
_GLYPHS = rf"Tj(?>(?:{_NEXT_GLYPH}){{2,500}})"
_PATH = rf"{_PATH_STEP}(?>(?:[-+.\d\s]*+{_PATH_STEP}){{0,5000}})"
# A stretch of such glyphs, or of path construction, comes as one operator with its operands
# inside it. ET and comments change nothing, and are passed over.
_PAIR = re.compile(
    rf"""(?:\s*+(?:ET(?![A-Za-z])|%[^\r\n]*+))*+({_PLAIN}(?:(?:{_OPERAND}){_PLAIN})*+)"""
    rf"""({_GLYPHS}|{_PATH}|d[01]|[A-Za-z]++\*?|['"]|\Z)""",
    re.DOTALL | re.ASCII,
)
# Longer streams are split as they are read, which is slower but takes no memory.
_SPLIT_AT_ONCE = 1_000_000


def split_operators(content: bytes) -> Iterable[tuple[str, ...]]:
    text = content.decode("latin-1")
    if len(text) < _SPLIT_AT_ONCE:
        return _PAIR.findall(text)
    return map(re.Match.groups, _PAIR.finditer(text))


def count_common(content: bytes) -> int:
    """How many of the commonest operators there are: far quicker to tell than how many in all."""
    common = (b"cm", b"Q", b"S", b"f", b"Do", b"Tj", b"TJ", b"Td", b"Tm")
    return sum(content.count(operator + end) for operator in common for end in (b" ", b"\n"))


def escape_nested(content: bytes) -> bytes:
    """The same content, with every parenthesis inside a string escaped."""
    opening = re.compile(rf"%[^\r\n]*+|(?<![\w/]){_INLINE_IMAGE}|(\()".encode(), re.DOTALL)
    pieces = []
    at = 0
    while found := opening.search(content, at):
        pieces.append(content[at : found.end()])
        at = found.end()
        if found[1]:
            end = string_end(content, at, deepest=len(content))
            inside = re.sub(
                rb"(?s)(\\.)|([()])", lambda m: m[1] or b"\\" + m[2], content[at : end - 1]
            )
            pieces += [inside, b")"]
            at = end
    return b"".join([*pieces, content[at:]])
