"""Choosing between `**` and `<b>`.

CommonMark ignores a delimiter with punctuation on its inner side and a letter on its outer side,
which is usual in Chinese. Such emphasis is written in HTML, which every renderer honours.
"""

from dataclasses import dataclass
from string import punctuation
from unicodedata import category

# GitHub's renderer looks past tildes for a delimiter's neighbours, so they separate nothing.
SEPARATORS = punctuation.replace("~", "\n")


@dataclass(slots=True)
class Piece:
    """Part of a paragraph: text that is yet to be escaped, or finished markup."""

    source: str
    placeholder: str = ""  # empty for text
    delimiter: str = ""  # "*" or "~" while it is an emphasis delimiter
    closes: bool = False


@dataclass(slots=True)
class Pair:
    """The two pieces around an emphasised stretch, by index."""

    opener: int
    closer: int
    tag: str
    nested: bool  # inside other emphasis


def settle(pieces: list[Piece], pairs: list[Pair]) -> None:
    """Turn into HTML each pair of delimiters that a renderer would not match."""
    while failing := [pair for pair in pairs if not _renders(pieces, pair)]:
        for pair in failing:
            pieces[pair.opener].source = f"<{pair.tag}>"
            pieces[pair.closer].source = f"</{pair.tag}>"
            pieces[pair.opener].delimiter = pieces[pair.closer].delimiter = ""
        pairs = [pair for pair in pairs if pieces[pair.opener].delimiter]


def flanks(inner: str, outer: str) -> bool:
    """Whether a delimiter between these characters counts, in old CommonMark and in new.

    Symbols such as € are punctuation since version 0.31, and letters before it.
    """
    return category(inner)[0] not in "PS" or _separates(outer)


def _separates(character: str) -> bool:
    kind = category(character)
    return character in SEPARATORS or kind == "Zs" or kind[0] == "P"


def _renders(pieces: list[Piece], pair: Pair) -> bool:
    before, first = _neighbour(pieces, pair.opener, -1), _neighbour(pieces, pair.opener, 1)
    last, after = _neighbour(pieces, pair.closer, -1), _neighbour(pieces, pair.closer, 1)
    if not (flanks(first, before) and flanks(last, after)):
        return False
    for character, piece in ((first, pieces[pair.opener + 1]), (last, pieces[pair.closer - 1])):
        if character == "~" and not piece.placeholder:
            return False
    if pair.opener == 0:
        return True
    previous = pieces[pair.opener - 1]
    if previous.delimiter == pieces[pair.opener].delimiter:
        return not previous.closes
    # An opener that could also close would end the emphasis around it.
    return (
        not pair.nested
        or category(before) == "Zs"
        or (_separates(before) and category(first)[0] not in "PS")
    )


def _neighbour(pieces: list[Piece], index: int, step: int) -> str:
    """The character beside the whole run of delimiters that the piece is part of."""
    delimiter = pieces[index].delimiter
    while 0 <= index < len(pieces):
        if pieces[index].delimiter != delimiter:
            return pieces[index].source[0 if step > 0 else -1]
        index += step
    return " "
