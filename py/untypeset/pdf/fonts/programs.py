"""What an embedded font program says about its glyphs. Most are never inflated."""

import re
import struct
from functools import cached_property

from untypeset.pdf.fonts import cff, truetype
from untypeset.pdf.objects import DAMAGE, Dictionary

_TYPE1_ENTRY = re.compile(rb"dup\s+(\d{1,3})\s*/([^\s/]+)\s+put")
_TYPE1_WEIGHT = re.compile(rb"/Weight\s*\((\w+)")
_FAULTS = (struct.error, *DAMAGE)


class Program:
    def __init__(self, descriptor: Dictionary) -> None:
        self._descriptor = descriptor
        self._key = next((k for k in ("FontFile", "FontFile2", "FontFile3") if k in descriptor), "")
        self._is_truetype = self._key == "FontFile2"

    def _read(self) -> bytes:
        return self._descriptor.data(self._key)

    @cached_property
    def names(self) -> dict[int, str]:
        """Glyph names by code, in a Type 1 or CFF font with an encoding of its own."""
        if self._is_truetype:
            return {}
        data = self._read()
        if self._key == "FontFile":
            entries = _TYPE1_ENTRY.findall(data.partition(b"eexec")[0])
            return {int(code): name.decode("latin-1") for code, name in entries}
        try:
            is_wrapped = data.startswith(b"OTTO")
            return cff.read_encoding(truetype.read_table(data, b"CFF ") if is_wrapped else data)
        except _FAULTS:
            return {}

    @cached_property
    def characters(self) -> dict[int, int]:
        """Code points by glyph index, in a TrueType or OpenType font."""
        try:
            return truetype.read_characters(self._read())
        except _FAULTS:
            return {}

    def is_bold(self) -> bool | None:
        """None where the program does not say."""
        data = self._read()
        if self._is_truetype:
            try:
                return truetype.is_bold(data)
            except _FAULTS:
                return None
        weight = _TYPE1_WEIGHT.search(data)
        return True if weight and re.search(rb"(?i)bold|black|heavy|demi", weight[1]) else None
