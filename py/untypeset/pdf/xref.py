"""Where each object is: from the cross-reference sections, or by searching a damaged file."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from untypeset.limits import OBJECTS
from untypeset.pdf.objects import Dictionary, Stream
from untypeset.pdf.syntax import parse

# An object's offset in the file; or, negated, the number of the object stream that holds it.
# Zero is a free object.
Places = dict[int, int]

_START = re.compile(rb"startxref\s*(\d{1,12})")
_TABLE = re.compile(rb"\s*xref")
_SUBSECTION = re.compile(rb"\s*+(\d++)[ \t]++(\d++)((?:\s++\d++ ++\d++ ++[nf])*)")
_TRAILER = re.compile(rb"\s*trailer")


def read_sections(
    data: bytes, object_at: Callable[[int], Any], fetch: Callable[[int], Any]
) -> tuple[Places, Dictionary]:
    """The places and the trailer that the file states. Raises ValueError where it is wrong."""
    start = _START.match(data, max(data.rfind(b"startxref"), 0))
    if not start:
        raise ValueError("no startxref")
    places: Places = {}
    trailer = Dictionary()
    offset = int(start[1])
    seen = set()
    while offset:
        if offset in seen:
            raise ValueError("looping cross-reference sections")
        seen.add(offset)
        if table := _TABLE.match(data, offset):
            section, own = _read_table(data, table.end(), fetch)
            if hybrid := own.integer("XRefStm"):
                section |= {n: at for n, at in _read_stream(object_at(hybrid)).items() if at}
        else:
            own = object_at(offset)
            section = _read_stream(own)
        for number in section.keys() - places.keys():
            places[number] = section[number]
        OBJECTS.check(len(places))
        trailer = trailer or own
        offset = own.integer("Prev")
    return places, trailer


def _read_table(data: bytes, at: int, fetch: Callable[[int], Any]) -> tuple[Places, Dictionary]:
    places: Places = {}
    while subsection := _SUBSECTION.match(data, at):
        words = subsection[3].split()
        entries = enumerate(zip(words[::3], words[2::3], strict=True), int(subsection[1]))
        places.update({n: int(offset) if use == b"n" else 0 for n, (offset, use) in entries})
        at = subsection.end()
    keyword = _TRAILER.match(data, at)
    trailer = keyword and parse(data, keyword.end(), fetch)[0]
    if not isinstance(trailer, Dictionary):
        raise ValueError("no trailer")
    return places, trailer


def _read_stream(stream: Any) -> Places:
    if type(stream) is not Stream:
        raise ValueError("no cross-reference stream")
    kind_size, place_size, rest_size = map(int, stream.numbers("W"))
    if kind_size < 0 or place_size < 1 or rest_size < 0:
        raise ValueError("wrong field widths")
    size = kind_size + place_size + rest_size
    data = stream.read()
    OBJECTS.check(len(data) // size)
    bounds = list(map(int, stream.numbers("Index"))) or [0, stream.integer("Size")]
    rows = iter(range(kind_size, len(data), size))
    places: Places = {}
    for first, count in zip(bounds[::2], bounds[1::2], strict=False):
        for number, at in zip(range(first, first + count), rows, strict=False):
            kind = data[at - 1] if kind_size else 1
            place = int.from_bytes(data[at : at + place_size])
            places[number] = place if kind == 1 else -place if kind == 2 else 0
    return places


_LANDMARK = re.compile(rb"obj(?<!endobj)(?![A-Za-z])|trailer")
_NUMBERS_BEFORE = re.compile(rb"(?<!\d)(\d{1,10})\s+\d{1,5}\s*\Z")


def search_objects(data: bytes) -> Iterator[tuple[int | None, int]]:
    """The number and offset of whatever looks like an object, and None for each trailer."""
    for landmark in _LANDMARK.finditer(data):
        at = landmark.start()
        if landmark[0] == b"trailer":
            yield None, landmark.end()
        elif header := _NUMBERS_BEFORE.search(data, max(at - 24, 0), at):
            yield int(header[1]), header.start()
