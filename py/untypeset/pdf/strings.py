"""The operands that show text, cut into strings and the numbers between them."""

import re

from untypeset.pdf.memo import Memo
from untypeset.pdf.syntax import to_number, unhex

# What stands before the first string, then each string without its brackets and what follows it.
Parts = list[str]

_NUMBER = re.compile(r"[-+.\d]++")
_STRING = re.compile(r"\(([^)]*+)\)?|<([^>]*+)>?")
# Enough for the kerns and steps of a document's fonts.
_MOST_KEPT = 20_000


def cut(operands: str) -> tuple[Parts, bool]:
    """The parts, and whether the strings are hexadecimal. Splitting is far faster than matching."""
    if "(" not in operands:
        parts, is_hex = operands.replace(">", "<").split("<"), True
    elif "<" not in operands:
        parts, is_hex = operands.replace(")", "(").split("("), False
    else:
        return _cut_mixed(operands), False
    return (parts, is_hex) if len(parts) % 2 else (_cut_mixed(operands), False)


def _cut_mixed(operands: str) -> Parts:
    """Both kinds of string, or a stray bracket: all come out as literal strings."""
    before, *rest = _STRING.split(operands)
    parts = [before]
    for literal, digits, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if literal is None:
            literal = "".join([f"\\{byte:03o}" for byte in unhex(digits.encode("latin-1"))])
        parts += [literal, after]
    return parts


def _read_gap(gap: str) -> float:
    if len(GAPS) > _MOST_KEPT:
        GAPS.clear()
    total = 0.0
    for number in _NUMBER.findall(gap):
        total += to_number(number)
    return total


# The sum of the numbers in what stands between two strings.
GAPS: Memo[str, float] = Memo(_read_gap)
