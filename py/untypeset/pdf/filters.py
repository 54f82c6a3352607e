"""Stream filters, other than those for pictures, within the limit on inflated bytes."""

import io
import zlib
from itertools import accumulate, repeat
from operator import and_

from untypeset.limits import INFLATED_BYTES
from untypeset.pdf.objects import Dictionary, as_dictionary, resolve
from untypeset.pdf.syntax import unhex


class BrokenStreamError(ValueError):
    """The stream cannot be decoded to its end."""

    def __init__(self, salvaged: bytes = b"") -> None:
        super().__init__("broken stream")
        self.salvaged = salvaged


def decode(stream: Dictionary, data: bytes) -> bytes:
    settings = stream.several("DecodeParms")
    for index, name in enumerate(map(resolve, stream.several("Filter"))):
        if name in ("FlateDecode", "Fl"):
            data = _inflate(data)
        elif name in ("LZWDecode", "LZW"):
            data = _expand_lzw(data)
        elif name in ("ASCII85Decode", "A85"):
            from pdfminer.ascii85 import ascii85decode

            data = ascii85decode(data)
        elif name in ("ASCIIHexDecode", "AHx"):
            data = unhex(data.partition(b">")[0])
        elif name in ("RunLengthDecode", "RL"):
            data = _expand_runs(data)
        elif name != "Crypt":
            raise BrokenStreamError
        if index < len(settings):
            data = _undo_predictor(data, as_dictionary(settings[index]))
    return data


def _inflate(data: bytes) -> bytes:
    # Without the two-byte header, so that the checksum, which viewers ignore, is not checked.
    body = data.lstrip(b"\r\n")[2:]
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        inflated = inflater.decompress(body, INFLATED_BYTES.most + 1)
    except zlib.error:
        raise BrokenStreamError(_inflate_until_error(body)) from None
    INFLATED_BYTES.check(len(inflated))
    # Some writers flush and never finish: what they wrote is whole.
    if body and not inflater.eof and not body.rstrip(b"\r\n").endswith(b"\0\0\xff\xff"):
        raise BrokenStreamError(inflated)
    return inflated


def _inflate_until_error(body: bytes) -> bytes:
    step = 64
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    pieces = []
    for start in range(0, len(body), step):
        try:
            pieces.append(inflater.decompress(body[start : start + step]))
        except zlib.error:
            break
    return b"".join(pieces)


def _expand_lzw(data: bytes) -> bytes:
    from pdfminer.lzw import LZWDecoder

    expanded = bytearray()
    for piece in LZWDecoder(io.BytesIO(data)).run():
        expanded += piece
        INFLATED_BYTES.check(len(expanded))
    return bytes(expanded)


def _expand_runs(data: bytes) -> bytes:
    expanded = bytearray()
    at = 0
    while at < len(data) and (length := data[at]) != 128:
        if length < 128:
            expanded += data[at + 1 : at + length + 2]
            at += length + 2
        else:
            expanded += data[at + 1 : at + 2] * (257 - length)
            at += 2
        INFLATED_BYTES.check(len(expanded))
    return bytes(expanded)


def _undo_predictor(data: bytes, settings: Dictionary) -> bytes:
    predictor = settings.integer("Predictor", 1)
    if predictor < 2:
        return data
    colors, bits = settings.integer("Colors", 1), settings.integer("BitsPerComponent", 8)
    columns = settings.integer("Columns", 1)
    if not 0 < columns * colors <= len(data):
        raise BrokenStreamError
    stride = columns + 1
    rows = len(data) // stride
    if predictor >= 10 and colors * bits == 8 and data[::stride] == b"\2" * rows:
        # Cross-reference streams: every row adds to the one above, so each column is a running sum.
        plain = bytearray(rows * columns)
        for column in range(columns):
            sums = accumulate(data[column + 1 :: stride])
            plain[column::columns] = bytes(map(and_, sums, repeat(255)))
        return bytes(plain)
    from pdfminer.pdfexceptions import PDFException
    from pdfminer.utils import apply_png_predictor, apply_tiff_predictor

    try:
        if predictor == 2:
            return apply_tiff_predictor(colors, columns, bits, data)
        return apply_png_predictor(predictor, colors, columns, bits, data)
    except PDFException as error:
        raise BrokenStreamError from error
