"""Appending changed objects to a PDF, as an incremental update (ISO 32000-1, 7.5.6).

The original bytes stay as they are, and with them the file's passwords, permissions, tags and
signed revisions. pypdf's own incremental writer refuses encrypted files.
"""

import re
from io import BytesIO
from typing import cast

from pypdf import PdfReader, PdfWriter
from pypdf.errors import PdfReadError
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    StreamObject,
)

from untypeset.errors import PasswordError

LAST_XREF = re.compile(rb"(?s:.*)startxref\s+(\d+)")
XREF_START = re.compile(rb"\s*(?:(xref)|\d+\s+\d+\s+obj)")
KEPT_IN_TRAILER = ("/Root", "/Info", "/ID", "/Encrypt")


class Increment:
    def __init__(self, data: bytes, password: str) -> None:
        try:
            self._open(data, password)
        except PdfReadError:  # an update can't chain to a broken cross-reference table
            self._open(_repaired(data, password), password)
        self._objects: dict[tuple[int, int], PdfObject] = {}
        used = [
            *self.reader.xref_objStm,
            *[n for table in self.reader.xref.values() for n in table],
        ]
        self._size = max(int(self.reader.trailer.get("/Size", 0)), max(used) + 1)

    def reserve(self) -> IndirectObject:
        self._size += 1
        return IndirectObject(self._size - 1, 0, self.reader)

    def put(self, reference: IndirectObject, value: PdfObject) -> None:
        if encryption := self.reader._encryption:
            value = encryption.encrypt_object(value, reference.idnum, reference.generation)
        self._objects[reference.idnum, reference.generation] = value

    def write(self) -> bytes:
        out = BytesIO()
        out.write(self._data + b"\n")
        entries = []
        for (number, generation), value in sorted(self._objects.items()):
            entries.append((number, generation, out.tell()))
            _write_object(out, number, generation, value)
        start = out.tell()
        (self._write_table if self._has_table else self._write_stream)(out, entries)
        out.write(b"startxref\n%d\n%%%%EOF\n" % start)
        return out.getvalue()

    def _open(self, data: bytes, password: str) -> None:
        last = LAST_XREF.match(data)
        start = last and XREF_START.match(data, min(int(last[1]), len(data)))
        if not (last and start and data.startswith(b"%PDF-")):
            raise PdfReadError("the cross-reference table is not where the file says")
        self.reader = _unlocked(PdfReader(BytesIO(data), strict=True), password)
        self.reader.strict = False
        self._data, self._previous, self._has_table = data, int(last[1]), bool(start[1])

    def _trailer(self) -> DictionaryObject:
        old = self.reader.trailer
        kept = {key: old.raw_get(key) for key in KEPT_IN_TRAILER if key in old}
        return dictionary(kept | {"/Size": self._size, "/Prev": self._previous})

    def _write_table(self, out: BytesIO, entries: list[tuple[int, int, int]]) -> None:
        out.write(b"xref\n0 1\n0000000000 65535 f \n")
        for number, generation, offset in entries:
            out.write(b"%d 1\n%010d %05d n \n" % (number, offset, generation))
        out.write(b"trailer\n")
        self._trailer().write_to_stream(out)
        out.write(b"\n")

    def _write_stream(self, out: BytesIO, entries: list[tuple[int, int, int]]) -> None:
        own = self.reserve().idnum
        entries = [*entries, (own, 0, out.tell())]
        stream = StreamObject()
        stream.update(self._trailer())
        index = ArrayObject(NumberObject(n) for number, _, _ in entries for n in (number, 1))
        widths = ArrayObject(map(NumberObject, (1, 5, 2)))
        stream.update(dictionary({"/Type": NameObject("/XRef"), "/Index": index, "/W": widths}))
        stream.set_data(b"".join([b"\1" + at.to_bytes(5) + g.to_bytes(2) for _, g, at in entries]))
        _write_object(out, own, 0, stream)


def dictionary(values: dict[str, PdfObject | int | None]) -> DictionaryObject:
    return DictionaryObject(
        {
            NameObject(key): value if isinstance(value, PdfObject) else NumberObject(value)
            for key, value in values.items()
            if value is not None
        }
    )


def _write_object(out: BytesIO, number: int, generation: int, value: PdfObject) -> None:
    out.write(b"%d %d obj\n" % (number, generation))
    value.write_to_stream(out)
    out.write(b"\nendobj\n")


def _unlocked(reader: PdfReader, password: str) -> PdfReader:
    if reader.is_encrypted and not (reader.decrypt(password) or reader.decrypt("")):
        raise PasswordError("wrong-password", "The password does not open this file.")
    return reader


def _repaired(data: bytes, password: str) -> bytes:
    """The file written afresh from what pypdf can recover, under the same passwords."""
    start = max(data.find(b"%PDF-"), 0)
    whole = (
        data[start:] if b"startxref" in data[-1024:] else data[start:] + b"\nstartxref\n0\n%%EOF"
    )
    reader = _unlocked(PdfReader(BytesIO(whole)), password)
    writer = PdfWriter(clone_from=reader, keep_initial_header=True)
    if reader.is_encrypted:
        reader._override_encryption = True  # the strings of this dictionary are not encrypted
        entry = cast(DictionaryObject, reader.trailer["/Encrypt"])
        writer._add_object(entry)
        writer._encryption, writer._encrypt_entry = reader._encryption, entry
    out = BytesIO()
    writer.write(out)
    return out.getvalue()
