"""The fonts of one file, each loaded once."""

from functools import lru_cache

from untypeset.pdf.fonts.composite import CompositeFont
from untypeset.pdf.fonts.font import Font
from untypeset.pdf.fonts.simple import SimpleFont
from untypeset.pdf.objects import Dictionary, Fetch, Ref, as_dictionary

# Files stitched from many others have new fonts on every page.
_KEPT_FONTS = 300
# The name of what stands in for a font whose object is lost. Its encoding is only a guess.
LOST = "Lost-Regular"


class Fonts:
    def __init__(self) -> None:
        self._indirect = lru_cache(_KEPT_FONTS)(_load_indirect)
        self.has_lost = False
        self._direct: dict[int, tuple[object, Font]] = {}

    def get(self, entry: object) -> Font:
        """The font for an entry of a resource dictionary. Helvetica stands in for a missing one."""
        if type(entry) is Ref:
            font = self._indirect(entry.fetch, entry.number)
            self.has_lost |= font.name == LOST
            return font
        if id(entry) not in self._direct:
            if len(self._direct) >= _KEPT_FONTS:
                self._direct.clear()
            self._direct[id(entry)] = entry, _load(entry)  # held, so that its id stays its own
        return self._direct[id(entry)][1]


def _load_indirect(fetch: Fetch, number: int) -> Font:
    return _load(fetch(number), LOST)


def _load(entry: object, stand_in: str = "Helvetica") -> Font:
    spec = as_dictionary(entry) or Dictionary(BaseFont=stand_in, Encoding="WinAnsiEncoding")
    is_composite = spec.name("Subtype") == "Type0"
    return (CompositeFont(spec) if is_composite else SimpleFont(spec)).build()
