"""What the text writer needs of a font, whatever its kind."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from untypeset.pdf.fonts.face import Face
from untypeset.pdf.memo import Memo
from untypeset.pdf.syntax import unescape, unhex

# Its text (" " for any space), its width in thousandths of an em, its number of glyphs, and
# whether it is the one-byte code 32, to which word spacing applies.
Segment = tuple[str, float, int, bool]

# Fonts of operators, delimiters and accents, each of which needs a box of its own.
_MATH = re.compile(r"(?i:^CM(?:B?SY|EX)\d|^[tp]xb?(?:ex|sys?$)|^MTEX|-Ex$)|Math(?!s?Italic)")
# Words repeat and lines don't, so only short strings are worth keeping.
_LONGEST_KEPT = 24
_MOST_KEPT = 20_000


class Font:
    """`words` and `letters` map a string, as the content stream spells it, to its segments."""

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
        self._split = split
        self._depths = Memo(depth)
        self._glyphs = glyphs = Memo(glyph)
        self.words = _Strings(split, glyphs, joined=True)
        self.letters = _Strings(split, glyphs, joined=False)

    def depths(self, string: str) -> list[float]:
        """In ems, how far each glyph that has text hangs below its origin."""
        codes = self._split(_bytes_of(string))
        return [self._depths[code] for code in codes if self._glyphs[code][0].strip()]


def _bytes_of(string: str) -> bytes:
    body = string[1:-1].encode("latin-1")
    return unescape(body) if string[:1] == "(" else unhex(body)


class _Strings(dict[str, list[Segment]]):
    def __init__(
        self, split: Callable[[bytes], Sequence[Any]], glyphs: dict[Any, Segment], joined: bool
    ) -> None:
        self._split = split
        self._glyph = glyphs.__getitem__
        self._joined = joined

    def __missing__(self, string: str) -> list[Segment]:
        segments = list(map(self._glyph, self._split(_bytes_of(string))))
        if self._joined and len(segments) > 1:
            segments = _join_words(segments)
        if len(string) <= _LONGEST_KEPT and len(self) < _MOST_KEPT:
            self[string] = segments
        return segments


def _join_words(glyphs: list[Segment]) -> list[Segment]:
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
