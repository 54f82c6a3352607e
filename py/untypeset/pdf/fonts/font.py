"""What the text writer needs of a font, whatever its kind."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from untypeset.pdf.fonts.face import Face
from untypeset.pdf.syntax import unescape, unhex

Key = TypeVar("Key")
Value = TypeVar("Value")

# Its text (" " for any space), its width in thousandths of an em, its number of glyphs, and
# whether it is the one-byte code 32, to which word spacing applies.
Segment = tuple[str, float, int, bool]

# Words repeat and lines don't, so only short strings are worth keeping.
_LONGEST_KEPT = 24
_MOST_KEPT = 20_000


class Memo(dict[Key, Value]):
    """A dictionary that works out what it lacks."""

    def __init__(self, work_out: Callable[[Key], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._work_out(key)
        return value


class Font:
    """`words` and `letters` map a string, as the content stream spells it, to its segments."""

    def __init__(
        self,
        face: Face,
        split: Callable[[bytes], Sequence[Any]],
        glyph: Callable[[Any], Segment],
        vertical: bool = False,
        scale: float = 1.0,
    ) -> None:
        self.name, self.bold, self.italic, self.mono = face
        self.vertical = vertical
        self.scale = scale  # its true em over its nominal one, which differ in Type 3 fonts
        glyphs = Memo(glyph)
        self.words = _Strings(split, glyphs, joined=True)
        self.letters = _Strings(split, glyphs, joined=False)


class _Strings(dict[str, list[Segment]]):
    def __init__(
        self, split: Callable[[bytes], Sequence[Any]], glyphs: dict[Any, Segment], joined: bool
    ) -> None:
        self._split = split
        self._glyph = glyphs.__getitem__
        self._joined = joined

    def __missing__(self, string: str) -> list[Segment]:
        body = string[1:-1].encode("latin-1")
        codes = self._split(unescape(body) if string[:1] == "(" else unhex(body))
        segments = list(map(self._glyph, codes))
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
