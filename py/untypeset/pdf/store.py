"""The objects of one file, each parsed when it is first asked for."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from untypeset.limits import OBJECTS
from untypeset.pdf.filters import decode, is_left_plain
from untypeset.pdf.objects import DAMAGE, BrokenStreamError, Dictionary, Ref, Stream
from untypeset.pdf.parser import Parser
from untypeset.pdf.xref import Places, read_sections, search_objects

if TYPE_CHECKING:
    from untypeset.pdf.encryption import Ciphers

_HEADER = re.compile(rb"[\s\0]*+(\d{1,10})[\s\0]++(\d{1,5})[\s\0]*+obj")
_STREAM = re.compile(rb"[\s\0]*+(?:%[^\r\n]*+[\s\0]*+)*stream(?:[ \t]*\r\n|[ \t]*\n|\r)?")
_END_STREAM = re.compile(rb"[\s\0]*+endstream")
_ANY_END = re.compile(rb"endstream|endobj|\Z")
_TYPE = re.compile(rb"/Type\s*/(ObjStm|XRef)\b")

# Bytes. The dictionary of an object stream or a cross-reference stream states its type sooner.
_LONGEST_HEAD = 400
# Enough to keep what pages share, while memory stays flat over thousands of them.
_KEPT_OBJECTS = 20_000
_KEPT_OBJECT_STREAMS = 200


class Store:
    """Call `open` before anything is fetched, and `close` afterwards, even if that fails."""

    def __init__(self, data: bytes, password: str) -> None:
        self._data = data
        self._password = password
        self._ciphers: Ciphers | None = None
        self._places: Places = {}
        self._searched: Places | None = None
        self._loading: set[int] = set()
        self.fetch = lru_cache(_KEPT_OBJECTS)(self._load)
        self._parser = Parser(self.fetch)
        self._unpack = lru_cache(_KEPT_OBJECT_STREAMS)(self._read_object_stream)
        self.trailer = Dictionary()

    def open(self) -> None:
        """Find the objects and the trailer, and check the password."""
        try:
            self._places, self.trailer = read_sections(self._data, self._object_at, self._parser)
        except DAMAGE:
            self.rebuild()
        else:
            self._unlock()

    def close(self) -> None:
        """Objects refer back to their store, so their memory would otherwise await a collection."""
        self._forget()
        vars(self).clear()

    def rebuild(self) -> None:
        """Distrust the cross-reference sections, and take the objects as they are found."""
        self._places = self._search()
        self._forget()

    def dictionaries(self) -> Iterator[tuple[int, Dictionary]]:
        """Every dictionary in the file, by rising object number."""
        for number in sorted(self._places):
            if type(value := self.fetch(number)) is Dictionary:
                yield number, value

    def _forget(self) -> None:
        self.fetch.cache_clear()
        self._unpack.cache_clear()

    def _unlock(self) -> None:
        self._forget()
        if self._ciphers is None and (settings := self.trailer.child("Encrypt")):
            from untypeset.pdf.encryption import unlock

            self._ciphers = unlock(settings, self.trailer.array("ID"), self._password)
            self._forget()

    def _load(self, number: int) -> Any:
        place = self._places.get(number)
        if not place or number in self._loading:
            return None
        self._loading.add(number)
        try:
            try:
                value = self._object(number, place)
            except DAMAGE:
                value = self._object(number, self._search()[number])
            return self.fetch(value.number) if type(value) is Ref else value
        except DAMAGE:
            return None
        finally:
            self._loading.discard(number)

    def _object(self, number: int, place: int) -> Any:
        if place >= 0:
            return self._object_at(place, number)
        data, offsets = self._unpack(-place)
        return self._parser.parse(data, offsets[number])[0]

    def _object_at(self, offset: int, expected: int | None = None) -> Any:
        header = _HEADER.match(self._data, offset)
        if not header or expected not in (None, number := int(header[1])):
            raise ValueError("no such object at this offset")
        parser, decrypt = self._parser, None
        if self._ciphers:
            strings, decrypt = (partial(each, number, int(header[2])) for each in self._ciphers)
            parser = Parser(self.fetch, strings)
        value, end = parser.parse(self._data, header.end())
        if type(value) is Dictionary and (keyword := _STREAM.match(self._data, end)):
            stream = Stream(value)
            stream.key = number
            stream.read = partial(self._read_stream, value, keyword.end(), decrypt)
            return stream
        return value

    def _read_stream(
        self, stream: Dictionary, start: int, decrypt: Callable[[bytes], bytes] | None
    ) -> bytes:
        if decrypt and is_left_plain(stream):
            decrypt = None
        end = start + stream.integer("Length")
        if end < start or not _END_STREAM.match(self._data, end):
            ending = _ANY_END.search(self._data, start)
            assert ending
            end = ending.start()
            if not ending[0] and "Filter" not in stream:
                raise BrokenStreamError(self._data[start:])
            if decrypt:  # the line end before the keyword is no part of the cipher text
                end -= 2 if self._data.endswith(b"\r\n", start, end) else 1
        raw = self._data[start:end]
        return decode(stream, decrypt(raw) if decrypt else raw)

    def _read_object_stream(self, number: int) -> tuple[bytes, dict[int, int]]:
        stream = self.fetch(number)
        if type(stream) is not Stream:
            raise ValueError("no object stream")
        data = stream.salvage()
        first = stream.integer("First")
        words = data[:first].split(None, 2 * OBJECTS.most)
        OBJECTS.check(len(words) // 2 + 1)
        offsets = map(first.__add__, map(int, words[1::2]))
        return data, dict(zip(map(int, words[::2]), offsets, strict=False))

    def _search(self) -> Places:
        """Places found without the cross-reference sections. The last of a number is current."""
        if self._searched is not None:
            return self._searched
        OBJECTS.check(self._data.count(b"endobj"))  # far sooner than by finding them
        places = self._searched = {}
        holders = []
        trailer = Dictionary()
        for count, (number, offset) in enumerate(search_objects(self._data)):
            OBJECTS.check(count)
            with suppress(*DAMAGE):
                if number is None:
                    trailer.update(self._parser.parse(self._data, offset)[0])
                    continue
                places[number] = offset
                head = self._data[offset : offset + _LONGEST_HEAD].partition(b"stream")[0]
                if kind := _TYPE.search(head.partition(b"endobj")[0]):
                    if kind[1] == b"XRef":
                        trailer.update(self._object_at(offset))
                    else:
                        holders.append((number, offset))
        stated, loading = self._places, self._loading
        self._places, self._loading = places, set()
        self._forget()
        if not self.trailer:
            self.trailer = trailer
            self._unlock()
        direct = dict(places)
        for holder, offset in holders:
            with suppress(*DAMAGE):
                inside = self._read_object_stream(holder)[1]
                places.update({n: -holder for n in inside if direct.get(n, 0) < offset})
        self._places, self._loading = stated, loading
        self._forget()
        return places
