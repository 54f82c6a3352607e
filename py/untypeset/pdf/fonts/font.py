"""What the text writer needs of a font, whatever its kind."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from untypeset.pdf.fonts.face import Face
from untypeset.pdf.memo import Memo
from untypeset.pdf.syntax import unescape, unhex

if TYPE_CHECKING:
    from untypeset.pdf.pen import Pen

# Its text (" " for any space), its width in thousandths of an em, its number of glyphs, and
# whether it is the one-byte code 32, to which word spacing applies.
Segment = tuple[str, float, int, bool]
_Reader = Callable[[str], Sequence[Any]]  # from a string to its codes

# Fonts of operators, delimiters and accents, each of which needs a box of its own.
_MATH = re.compile(r"(?i:^CM(?:B?SY|EX)\d|^[tp]xb?(?:ex|sys?$)|^MTEX|-Ex$)|Math(?!s?Italic)")
# Words repeat and lines don't, so only short strings are worth keeping.
_LONGEST_KEPT = 24
_MOST_KEPT = 20_000


class Font:
    """`words`, `letters` and `depths` take a string as the content stream spells it.

    Each is a pair: for literal strings, and for hexadecimal ones.
    """

    def __init__(
        self,
        face: Face,
        split: Callable[[bytes], Sequence[Any]],
        glyph: Callable[[Any], Segment],
        vertical: bool = False,
        scale: float = 1.0,
        depth: Callable[[Any], float] = lambda code: 0.0,
    ) -> None:
        self.name, self.bold, self.italic, self.mono = face
        self.vertical = vertical
        self.scale = scale  # its true em over its nominal one, which differ in Type 3 fonts
        self.is_math = bool(_MATH.search(face.name))
        self.pens: dict[object, Pen | None] = {}  # kept here by the text writer, to last as long
        glyphs, depths = Memo(glyph), Memo(depth)
        readers = [partial(_codes, split, decode) for decode in (unescape, unhex)]
        self.letters = [_Letters(read, glyphs) for read in readers]
        self.words = [_Words(read, glyphs) for read in readers]
        self.words[0].space = glyphs[32] if split is bytes else None
        # In ems, how far each glyph that has text hangs below its origin.
        self.depths = [Memo(partial(_depths, read, glyphs, depths)) for read in readers]


def _codes(
    split: Callable[[bytes], Sequence[Any]], decode: Callable[[bytes], bytes], string: str
) -> Sequence[Any]:
    return split(decode(string.encode("latin-1")))


def _depths(
    read: _Reader, glyphs: dict[Any, Segment], depths: dict[Any, float], string: str
) -> list[float]:
    return [depths[code] for code in read(string) if glyphs[code][0].strip()]


class _Letters(dict[str, list[Segment]]):
    def __init__(self, read: _Reader, glyphs: dict[Any, Segment]) -> None:
        self._read = read
        self._glyph = glyphs.__getitem__

    def __missing__(self, string: str) -> list[Segment]:
        segments = self._segments(string)
        if len(string) <= _LONGEST_KEPT and len(self) < _MOST_KEPT:
            self[string] = segments
        return segments

    def _segments(self, string: str) -> list[Segment]:
        return list(map(self._glyph, self._read(string)))


class _Words(_Letters):
    space: Segment | None = None  # set where a space in the spelling is always that one glyph

    def _segments(self, string: str) -> list[Segment]:
        if not self.space or " " not in string or "\\ " in string:
            return _join_words(map(self._glyph, self._read(string)))
        segments = []
        for word in string.split(" "):
            segments += self[word]
            segments.append(self.space)
        return segments[:-1]


def _join_words(glyphs: Iterable[Segment]) -> list[Segment]:
    segments = []
    word, length, count = "", 0.0, 0
    for glyph in glyphs:
        text, width, _, is_space_code = glyph
        if is_space_code or text == " ":
            if count:
                segments.append((word, length, count, False))
                word, length, count = "", 0.0, 0
            segments.append(glyph)
        else:
            word += text
            length += width
            count += 1
    if count:
        segments.append((word, length, count, False))
    return segments
