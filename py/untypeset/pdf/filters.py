"""Stream filters, other than those for pictures, within the limit on inflated bytes."""

import zlib
from base64 import a85decode
from collections.abc import Iterator
from itertools import accumulate, chain, repeat
from operator import and_

from untypeset.limits import INFLATED_BYTES
from untypeset.pdf.objects import BrokenStreamError, Dictionary, as_dictionary, resolve
from untypeset.pdf.syntax import unhex

_LZW_CLEAR, _LZW_END = 256, 257
_LZW_NARROWEST, _LZW_WIDEST = 9, 12
# Bytes. Decoders that make an object of each byte get about this many at a time.
_BATCH = 100_000


def decode(stream: Dictionary, data: bytes) -> bytes:
    for name, settings in _filters(stream):
        if name in ("FlateDecode", "Fl"):
            data = _undo_predictor(_inflate(data), settings)
        elif name in ("LZWDecode", "LZW"):
            data = _undo_predictor(_expand_lzw(data, settings.integer("EarlyChange", 1)), settings)
        elif name in ("ASCII85Decode", "A85"):
            data = _expand_ascii85(data)
        elif name in ("ASCIIHexDecode", "AHx"):
            data = unhex(data.partition(b">")[0])
        elif name in ("RunLengthDecode", "RL"):
            data = _expand_runs(data)
        elif name != "Crypt":
            raise BrokenStreamError
    return data


def is_left_plain(stream: Dictionary) -> bool:
    """Whether a stream of an encrypted file says that it is not encrypted itself."""
    return any(
        name == "Crypt" and settings.name("Name") in ("", "Identity")
        for name, settings in _filters(stream)
    )


def _filters(stream: Dictionary) -> Iterator[tuple[object, Dictionary]]:
    settings = chain(stream.several("DecodeParms"), repeat(None))
    return zip(map(resolve, stream.several("Filter")), map(as_dictionary, settings), strict=False)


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


def _expand_lzw(data: bytes, early: int) -> bytes:
    """pdfminer's decoder copies its table at every code, and knows nothing of `early`."""
    first_table = [*map(int.to_bytes, range(256)), b"", b""]
    table, last, width = first_table[:], b"", _LZW_NARROWEST
    expanded = bytearray()
    bits = held = 0
    for byte in data:
        bits, held = bits << 8 | byte, held + 8
        if held < width:
            continue
        held -= width
        code, bits = divmod(bits, 1 << held)
        if code == _LZW_END:
            break
        if code == _LZW_CLEAR:
            table, last, width = first_table[:], b"", _LZW_NARROWEST
            continue
        if code >= len(table) + bool(last):
            raise BrokenStreamError(bytes(expanded))
        piece = table[code] if code < len(table) else last + last[:1]
        if last and len(table) < 1 << _LZW_WIDEST:
            table.append(last + piece[:1])
            if len(table) + early == 1 << width and width < _LZW_WIDEST:
                width += 1
        expanded += piece
        last = piece
        INFLATED_BYTES.check(len(expanded))
    return bytes(expanded)


def _expand_ascii85(data: bytes) -> bytes:
    digits = data.translate(None, b"\0\t\n\f\r ").removeprefix(b"<~").partition(b"~")[0]
    INFLATED_BYTES.check(4 * digits.count(b"z"))
    digits = digits.replace(b"z", b"!!!!!")
    step = 5 * _BATCH
    return b"".join([a85decode(digits[at : at + step]) for at in range(0, len(digits), step)])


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
    width = colors * columns * bits // 8
    if min(colors, columns, bits) < 1 or not 0 < width <= min(len(data), _BATCH):
        raise BrokenStreamError
    stride = width + 1
    rows = len(data) // stride
    if predictor >= 10 and data[::stride] == b"\2" * rows:
        # Cross-reference streams: every row adds to the one above, so each column is a running sum.
        plain = bytearray(rows * width)
        for column in range(width):
            sums = accumulate(data[column + 1 :: stride])
            plain[column::width] = bytes(map(and_, sums, repeat(255)))
        return bytes(plain)
    from pdfminer.pdfexceptions import PDFException
    from pdfminer.utils import apply_png_predictor, apply_tiff_predictor

    plain = bytearray(width)  # the row above the first is zeros
    step = (width if predictor == 2 else stride) * (_BATCH // width)
    try:
        for batch in (data[at : at + step] for at in range(0, len(data), step)):
            if predictor == 2:
                plain += apply_tiff_predictor(colors, columns, bits, batch)
            else:  # after the row above, as one that is not predicted
                led = b"\0" + plain[-width:] + batch
                plain += apply_png_predictor(predictor, colors, columns, bits, led)[width:]
    except PDFException as error:
        raise BrokenStreamError from error
    return bytes(plain[width:])
