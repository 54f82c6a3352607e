"""Where each object is: from the cross-reference sections, or by searching a damaged file."""

import re
import struct
from collections.abc import Callable, Iterator
from itertools import chain, islice, repeat
from operator import mul
from typing import Any

from untypeset.limits import OBJECTS
from untypeset.pdf.objects import Dictionary, Stream
from untypeset.pdf.parser import Parser

# An object's offset in the file; or, negated, the number of the object stream that holds it.
# Zero is a free object.
Places = dict[int, int]

_START = re.compile(rb"startxref[\s\0]*(\d{1,12})")
_TABLE = re.compile(rb"[\s\0]*+xref([\s\0\dfn]*+)trailer")
# Bytes in a table's entry.
_ENTRY_SIZE = 20
# A long table is taken in batches, as its words need many times its own memory.
_BATCH, _BATCH_ENTRIES = re.compile(rb"(?s).{1,200000}\S*+"), 10_000
# What turns a stream's entry into a place, by its type: free, in the file, in an object stream.
_SIGNS = [0, 1, -1] + [0] * 253


def read_sections(
    data: bytes, object_at: Callable[[int], Any], parser: Parser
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
            section, own = _read_table(table[1]), parser.parse(data, table.end())[0]
            if not isinstance(own, Dictionary):
                raise ValueError("no trailer")
            if hybrid := own.integer("XRefStm"):  # it has what the table hides from old viewers
                hidden = _read_stream(object_at(hybrid))
                section |= {n: place for n, place in hidden.items() if not section.get(n)}
        else:
            own = object_at(offset)
            section = _read_stream(own)
        # Newer sections come first, and win. Copying the smaller keeps many updates linear.
        if len(section) > len(places):
            places = section | places
        else:
            places.update({n: place for n, place in section.items() if n not in places})
        OBJECTS.check(len(places))
        trailer = trailer or own
        offset = own.integer("Prev")
    return places, trailer


def _read_table(table: bytes) -> Places:
    OBJECTS.check(len(table) // _ENTRY_SIZE)
    batches = _BATCH.findall(table.replace(b"\0", b" "))
    words = chain.from_iterable(map(bytes.split, batches))
    places: Places = {}
    for start, count in zip(map(int, words), map(int, words), strict=True):
        for first in range(start, start + count, _BATCH_ENTRIES):
            fields = [*islice(words, 3 * min(start + count - first, _BATCH_ENTRIES))]
            if not fields:
                raise ValueError("too few entries")
            is_used = map(b"n".__eq__, fields[2::3])
            places.update(enumerate(map(mul, map(int, fields[::3]), is_used), first))
    return places


def _read_stream(stream: Any) -> Places:
    if type(stream) is not Stream:
        raise ValueError("no cross-reference stream")
    kind_size, place_size, rest_size = map(int, stream.numbers("W"))
    if kind_size < 0 or not 0 < place_size <= 8 or rest_size < 0:
        raise ValueError("wrong field widths")
    size = kind_size + place_size + rest_size
    data = stream.read()
    count = len(data) // size
    OBJECTS.check(count)
    padded = bytearray(8 * count)  # each place widened to eight bytes, a column at a time
    for column in range(place_size):
        padded[8 - place_size + column :: 8] = data[kind_size + column : count * size : size]
    kinds = data[kind_size - 1 :: size] if kind_size else repeat(1)
    places = map(mul, struct.unpack(f">{count}Q", padded), map(_SIGNS.__getitem__, kinds))
    bounds = [*map(int, stream.numbers("Index"))] or [0, stream.integer("Size")]
    spans = zip(bounds[::2], bounds[1::2], strict=False)
    numbers = chain.from_iterable(range(first, first + length) for first, length in spans)
    return dict(zip(numbers, places, strict=False))


_LANDMARK = re.compile(rb"obj(?<!endobj)(?![A-Za-z])|trailer")
_NUMBERS_BEFORE = re.compile(rb"(?<!\d)(\d{1,10})\s+\d{1,5}\s*\Z")
# Bytes: a number, a generation and some white space.
_LONGEST_NUMBERS = 24


def search_objects(data: bytes) -> Iterator[tuple[int | None, int]]:
    """The number and offset of whatever looks like an object, and None for each trailer."""
    for landmark in _LANDMARK.finditer(data):
        at = landmark.start()
        if landmark[0] == b"trailer":
            yield None, landmark.end()
        elif header := _NUMBERS_BEFORE.search(data, max(at - _LONGEST_NUMBERS, 0), at):
            yield int(header[1]), header.start()
