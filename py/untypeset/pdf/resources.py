"""What the names in a content stream stand for. Each look-up takes an operator's operands."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from untypeset.pdf.color import Space, read_space
from untypeset.pdf.fonts import Font, Fonts
from untypeset.pdf.memo import Memo
from untypeset.pdf.objects import Dictionary, Stream, as_dictionary, resolve
from untypeset.pdf.syntax import REGULAR, read_numbers, unescape_name

# From a kind of resource and an operator's operands, to the entry that they name.
Find = Callable[[str, str], object]

_NAME = re.compile(rf"/({REGULAR}*)", re.ASCII)
_NUMERIC_PARAMETERS = {"LW": "line_width", "ca": "fill_alpha", "CA": "stroke_alpha"}


class Resources:
    """Like viewers, it looks in the `outer` resources for what a form's own lack."""

    def __init__(self, entries: Dictionary, fonts: Fonts, outer: "Resources | None" = None) -> None:
        self.entries = entries
        self._scopes: list[Dictionary] = [entries, *(outer._scopes if outer else [])]
        self.find = find = partial(_find, self._scopes)
        self.fonts = Memo(partial(_sized_font, find, fonts))
        self.parameters = Memo(partial(_parameters, find, fonts))
        self.spaces = Memo(partial(_space, find))
        self.lettered_masks = Memo(partial(_lettered_mask, find))
        self.lettered_tiles = Memo(partial(_lettered_tile, find))


def _name(operands: str) -> str:
    return unescape_name(_NAME.findall(operands)[-1])


def _find(scopes: list[Dictionary], kind: str, operands: str) -> object:
    name = _name(operands)
    for scope in scopes:
        if (entry := scope.child(kind).get(name)) is not None:
            return entry
    return None


def _sized_font(find: Find, fonts: Fonts, operands: str) -> tuple[Font, float]:
    return fonts.get(find("Font", operands)), read_numbers(_NAME.sub("", operands))[-1]


def _space(find: Find, operands: str) -> Space:
    return read_space(find("ColorSpace", operands) or _name(operands))


def _lettered_mask(find: Find, operands: str) -> Stream | None:
    return _if_lettered(as_dictionary(find("ExtGState", operands)).child("SMask").value("G"))


def _lettered_tile(find: Find, operands: str) -> Stream | None:
    return _if_lettered(resolve(find("Pattern", operands)))


def _if_lettered(drawing: object) -> Stream | None:
    """The soft mask or the pattern's tile, if it or its first form has fonts."""
    if type(drawing) is not Stream:
        return None
    own = drawing.child("Resources")
    inner = as_dictionary(next(iter(own.child("XObject").values()), None)).child("Resources")
    return drawing if own.child("Font") or inner.child("Font") else None


def _parameters(find: Find, fonts: Fonts, operands: str) -> list[tuple[str, Any]]:
    """The fields of the graphics state that the operator sets, with their values."""
    stated = as_dictionary(find("ExtGState", operands))
    fields: list[tuple[str, Any]] = [
        (field, stated.number(key, 1))
        for key, field in _NUMERIC_PARAMETERS.items()
        if key in stated
    ]
    if "BM" in stated:
        fields.append(("blended", stated.value("BM") not in ("Normal", "Compatible")))
    if "SMask" in stated:
        fields.append(("masked", bool(stated.child("SMask"))))
    if "Font" in stated:
        fields += [("font", fonts.get(stated.several("Font")[0]))]
        fields += [("font_size", stated.numbers("Font")[1])]
    return fields
