"""Makes a content stream plain enough for one regular expression to split.

Comments go, an inline image becomes a few numbers, and parentheses only ever delimit strings.
"""

import re
import zlib
from functools import lru_cache

from untypeset.limits import OPERATORS
from untypeset.pdf.objects import DAMAGE, Dictionary, as_dictionary
from untypeset.pdf.parser import parse
from untypeset.pdf.syntax import string_end

_NESTED = re.compile(r"\([^()]*+\(")
# A per cent sign that starts a line, or that no string closes round.
_COMMENT = re.compile(r"%(?:(?<![^\r\n]%)|[^()%]*+(?!\)|%))")
# Whatever needs no change, then a comment, an inline image or a string that holds a parenthesis.
_NEXT = re.compile(
    rb"(?:[^%(B]++|\([^()\\]*+(?:\\.[^()\\]*+)*+\)|(?<=[\w/#])B|B(?!I[\s/]))*+"
    rb"(?:(%[^\r\n]*+)|(BI)|(\())",
    re.DOTALL,
)
_PARENTHESIS = re.compile(rb"(\\.)|[()]", re.DOTALL)
_SETTINGS = re.compile(rb"(.{0,4000}?)(?<![A-Za-z/])ID\s", re.DOTALL)
_IMAGE_END = re.compile(rb"[\s\0]{0,100}+EI(?![A-Za-z])")
# Where its length is unknown or wrong, an image's data ends at an EI that plain text follows.
_LIKELY_END = re.compile(rb"EI(?=\s[\s!-~]{10}|\s+Q\s|\s[\s!-~]*\Z|\Z)")
_COMPONENTS = {"RGB": 3, "DeviceRGB": 3, "CMYK": 4, "DeviceCMYK": 4}
_FULL_KEYS = {
    "W": "Width",
    "H": "Height",
    "IM": "ImageMask",
    "BPC": "BitsPerComponent",
    "CS": "ColorSpace",
    "F": "Filter",
    "L": "Length",
}


def tidy(content: bytes) -> str:
    """The content ends, with "(", at a string or an image that is never closed."""
    if b"BI" not in content:
        text = _escape(content)
        if not _NESTED.search(text) and not _COMMENT.search(text):
            return text
    pieces: list[bytes] = []
    at = 0
    while found := _NEXT.match(content, at):
        OPERATORS.check(len(pieces) // 2)
        pieces.append(content[at : found.start(found.lastindex or 0)])
        try:
            if found[1]:
                plain, at = b"", found.end()
            else:
                plain, at = (_read_image if found[2] else _read_string)(content, found.end())
        except DAMAGE:
            plain, at = b"(", len(content)
        pieces.append(plain)
    return _escape(b"".join([*pieces, content[at:]]))


def _escape(content: bytes) -> str:
    text = content.decode("latin-1")
    if "\\" not in text:
        return text
    return text.replace("\\\\", r"\134").replace(r"\(", r"\050").replace(r"\)", r"\051")


def _read_string(content: bytes, start: int) -> tuple[bytes, int]:
    end = string_end(content, start, deepest=len(content))
    inside = _PARENTHESIS.sub(lambda found: found[1] or b"\\" + found[0], content[start : end - 1])
    return b"(%s)" % inside, end


def _read_image(content: bytes, start: int) -> tuple[bytes, int]:
    """As the operands that `pictures.add_inline_image` takes, and the operator EI."""
    settings = _SETTINGS.match(content, start)
    if not settings:
        raise ValueError("an image has no data")
    summary, length, is_ascii85 = _read_settings(settings[1])
    at = settings.end()
    if is_ascii85:  # plain text itself, with its own end mark
        at = content.index(b"~>", at)
    stated_end = min(at + length, len(content))
    end = _IMAGE_END.match(content, stated_end) or _LIKELY_END.search(content, at)
    if not end:
        raise ValueError("an image never ends")
    return b" %s %d EI" % (summary, zlib.crc32(content[start : end.end()])), end.end()


@lru_cache(256)
def _read_settings(source: bytes) -> tuple[bytes, int, bool]:
    """The summary, the length of the data or else 0, and whether the data is ASCII85."""
    stated = as_dictionary(parse(b"<<%s>>" % source)[0])
    image = Dictionary({_FULL_KEYS.get(key, key): value for key, value in stated.items()})
    width, height = image.integer("Width"), image.integer("Height")
    is_stencil = image.value("ImageMask") is True
    bits = 1 if is_stencil else image.integer("BitsPerComponent")
    filters = image.several("Filter")
    row = (width * bits * _COMPONENTS.get(image.name("ColorSpace"), 1) + 7) // 8
    length = image.integer("Length", 0 if filters else row * height)
    is_ascii85 = filters[:1] in (["A85"], ["ASCII85Decode"])
    summary = b"%d %d %d %d" % (width, height, bits, is_stencil)
    return summary, 0 if is_ascii85 else max(length, 0), is_ascii85
