"""Builds fonts from their dictionaries."""

import re
import struct
import unicodedata

from pdfminer.cmapdb import CMapDB
from pdfminer.encodingdb import EncodingDB, name2unicode
from pdfminer.fontmetrics import FONT_METRICS

from untypeset.pdf.fonts.cmaps import CMap
from untypeset.pdf.fonts.font import Face, Font, Segment
from untypeset.pdf.objects import Dictionary, Ref, as_dictionary, resolve


class Fonts:
    def __init__(self) -> None:
        self._loaded: dict[int, tuple[Font, object]] = {}

    def get(self, entry: object) -> Font:
        key = entry.number if type(entry) is Ref else id(entry)
        if key not in self._loaded:
            self._loaded[key] = _load(as_dictionary(entry)), entry
        return self._loaded[key][0]


def _clean(text: str) -> str:
    if text.isspace():
        return " "
    return unicodedata.normalize("NFKC", text) if re.match("[ﬀ-ﬆ⼀-⿕]", text) else text


def _load(spec: Dictionary) -> Font:
    name = re.sub(r"^[A-Z]{6}\+", "", spec.name("BaseFont"))
    face = Face(
        name,
        bool(re.search("(?i)bold|black|cmbx|medi$", name)),
        bool(re.search("(?i)ital|obli|cmti|cmmi", name)),
        bool(re.search("(?i)mono|courier|cmtt|consol", name)),
    )
    stated = CMap(spec.data("ToUnicode"))
    if spec.name("Subtype") == "Type0":
        inner = as_dictionary(spec.several("DescendantFonts")[0])
        widths: dict[int, float] = {}
        items = iter(inner.array("W"))
        for first in items:
            last = next(items)
            if type(last) is list:
                widths.update(enumerate(map(resolve, last), first))
            else:
                widths.update(dict.fromkeys(range(first, last + 1), next(items)))
        encoding = spec.name("Encoding") or "Identity-H"
        ordering = inner.child("CIDSystemInfo").text("Ordering")
        identity = encoding.startswith("Identity")
        vertical = encoding.endswith("V")

        def wide(code: int) -> Segment:
            text = stated.text(code) if identity else None
            if text is None and ordering in ("GB1", "CNS1", "Japan1", "Korea1"):
                text = CMapDB.get_unicode_map(f"Adobe-{ordering}").cid2unichr.get(code)
            width = 1000 if vertical else widths.get(code, inner.number("DW", 1000))
            return _clean(text or "\ufffd"), width, 1, False

        def split(data: bytes) -> tuple[int, ...]:
            if identity:
                return struct.unpack_from(f">{len(data) // 2}H", data)
            return tuple(CMapDB.get_cmap(encoding).decode(data))

        return Font(face, split, wide, vertical)
    base = spec.name("Encoding") or spec.child("Encoding").name("BaseEncoding")
    texts = dict(EncodingDB.get_encoding(base))
    code = 0
    for item in spec.child("Encoding").array("Differences"):
        if type(item) is str:
            try:
                texts[code] = name2unicode(item)
            except (KeyError, ValueError):
                texts.pop(code, "")
            code += 1
        else:
            code = item
    widths = dict(enumerate(spec.numbers("Widths"), spec.integer("FirstChar")))
    unit = (spec.numbers("FontMatrix") or [0.001])[0] * 1000
    metrics = FONT_METRICS.get(name, FONT_METRICS["Helvetica"])[1]

    def narrow(code: int) -> Segment:
        text = stated.text(code) or texts.get(code, "\ufffd")
        return _clean(text), widths.get(code, metrics.get(text, 500)) * unit, 1, code == 32

    return Font(face, bytes, narrow)
