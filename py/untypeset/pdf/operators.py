"""Splits a content stream into (operands, operator) pairs, leaving the operands unparsed."""

import re
from collections.abc import Iterator
from itertools import islice

from untypeset.pdf.syntax import REGULAR
from untypeset.pdf.tidying import tidy

# The first two characters of an operator that stands for a stretch of path construction.
PATH_STEPS = {"re", *[step + after for step in "mlcvyh" for after in ["", *" \t\r\n+-.0123456789"]]}

# Operators that change nothing that we record.
IGNORED = {"ET", "J", "j", "M", "d", "i", "ri", "MP", "DP", "BX", "EX", "d0", "d1"}
# Two operators with no space between, as where streams were joined carelessly: "ETQ", "QBT".
GLUED = re.compile(r"(\w{1,6})(q|Q|BT|ET|EMC)")

# No string holds a parenthesis, once tidied. So ")]" ends an array, whatever else its strings hold.
_ARRAY = r"\[(?:[^\[\]]*+(?<=\))\]|[^\[\](G-Z]*+\]|)"
_STRINGS = r"\([^)]*+\)?|<<|<[^<>]*+"
_OPERAND = rf"/{REGULAR}*+|{_ARRAY}|{_STRINGS}|true|false|null"
_PLAIN = r"""[^A-Za-z'"/(<\[]*+"""
# WPS and browsers move along the line to each glyph in turn.
_NEXT_GLYPH = r"\s*+-?\d++(?:\.\d*+)?\s++-?0\s++T[dD]\s*+<[0-9A-Fa-f]*+>\s*+Tj"
_GLYPHS = rf"Tj(?>(?:{_NEXT_GLYPH}){{2,500}})"
# Word clips to a rectangle around each of its strings.
_CLIP = r"re\s++W\*?\s++n(?![A-Za-z])"
_PATH_STEP = r"(?:[mlcvyh]|re)(?![A-Za-z])"
_PATH = rf"{_PATH_STEP}(?>(?:[-+.\d\s]*+{_PATH_STEP}){{0,5000}})"
_COMMONEST = r"T[fdmJcw]|[qQgG](?![A-Za-z])|BT"  # tried first, for speed
# A stretch of such glyphs, or of path construction, comes as one operator with its operands
# inside it. ET changes nothing, and is passed over.
_PAIR = re.compile(
    rf"""\s*+(?:ET\s++|)({_PLAIN}(?:(?:{_OPERAND}){_PLAIN})*+)"""
    rf"""({_COMMONEST}|{_GLYPHS}|{_CLIP}|{_PATH}|d[01]|[A-Za-z]++\*?|['"]|\Z)""",
    re.DOTALL | re.ASCII,
)
# Longer streams are split as they are read, which is slower but takes no memory.
_SPLIT_AT_ONCE = 1_000_000
_BATCH = 10_000


def split_operators(content: bytes) -> Iterator[list[tuple[str, ...]]]:
    """The pairs, in batches."""
    text = tidy(content)
    if len(text) < _SPLIT_AT_ONCE:
        yield _PAIR.findall(text)
        return
    pairs = map(re.Match.groups, _PAIR.finditer(text))
    while batch := list(islice(pairs, _BATCH)):
        yield batch


def count_common(content: bytes) -> int:
    """How many of the commonest operators there are: far quicker to tell than how many in all."""
    common = (b"cm", b"Q", b"S", b"f", b"Do", b"Tj", b"TJ", b"Td", b"Tm")
    return sum(content.count(operator + end) for operator in common for end in (b" ", b"\n"))
