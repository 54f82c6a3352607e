"""What the names in a content stream stand for. Each look-up takes an operator's operands."""

import re
from functools import partial
from typing import Any

from untypeset.pdf.color import Space, read_space
from untypeset.pdf.fonts import Font, Fonts
from untypeset.pdf.memo import Memo
from untypeset.pdf.objects import Dictionary, as_dictionary
from untypeset.pdf.syntax import REGULAR, read_numbers, unescape_name

_NAME = re.compile(rf"/({REGULAR}*)", re.ASCII)
_NUMERIC_PARAMETERS = {"LW": "line_width", "ca": "fill_alpha", "CA": "stroke_alpha"}


class Resources:
    def __init__(self, entries: Dictionary, fonts: Fonts) -> None:
        self.entries = entries
        self.fonts = Memo(partial(_sized_font, entries.child("Font"), fonts))
        self.parameters = Memo(partial(_parameters, entries.child("ExtGState"), fonts))
        self.spaces = Memo(partial(_space, entries.child("ColorSpace")))

    def drawing(self, operands: str) -> object:
        return self.entries.child("XObject").get(_name(operands))


def _name(operands: str) -> str:
    return unescape_name(_NAME.findall(operands)[-1])


def _sized_font(named: Dictionary, fonts: Fonts, operands: str) -> tuple[Font, float]:
    return fonts.get(named.get(_name(operands))), read_numbers(_NAME.sub("", operands))[-1]


def _space(named: Dictionary, operands: str) -> Space:
    return read_space(named.get(_name(operands), _name(operands)))


def _parameters(named: Dictionary, fonts: Fonts, operands: str) -> list[tuple[str, Any]]:
    """The fields of the graphics state that the operator sets, with their values."""
    stated = as_dictionary(named.get(_name(operands)))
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
