"""Each filter against an encoder written here, and against qpdf's decoder."""

import base64
import io
import random
import zlib
from itertools import cycle

import pikepdf
import pytest

from handmade import make_pdf, stream
from untypeset.pdf.filters import decode
from untypeset.pdf.objects import BrokenStreamError
from untypeset.pdf.parser import parse

# Enough to fill the table of LZW several times, and to span batches.
DATA = bytes(8) + bytes(random.Random(1).choices(b"\0abcdefg", k=600_000 - 8))


def decoded(entries, data):
    return decode(parse(f"<</Filter{entries}>>".encode())[0], data)


def by_qpdf(entries, data):
    file = make_pdf("", objects={5: stream(data, f"/Filter{entries}")})
    with pikepdf.open(io.BytesIO(file)) as pdf:
        return pdf.get_object(5, 0).read_bytes(pikepdf.StreamDecodeLevel.all)


def lzw(data, early):
    def written(code):
        return f"{code:0{max((len(table) + 1 + early).bit_length(), 9)}b}"

    singles = {bytes([byte]): byte for byte in range(256)}
    table, word = dict(singles), b""
    bits = [written(256)]
    for letter in map(int.to_bytes, data):
        if word + letter not in table:
            bits.append(written(table[word]))
            table[word + letter], word = len(table) + 2, b""
            if len(table) > 4090:
                bits.append(written(256))
                table = dict(singles)
        word += letter
    digits = "".join([*bits, written(table[word]), written(257), "0" * 7])
    return int(digits[: len(digits) // 8 * 8], 2).to_bytes(len(digits) // 8)


@pytest.mark.parametrize(
    ("entries", "encode"),
    [
        ("/FlateDecode", lambda data: zlib.compress(data)[:-4] + b"oops"),
        ("/ASCII85Decode", lambda data: base64.a85encode(data, wrapcol=72) + b"~>"),
        ("[/A85/Fl]", lambda data: base64.a85encode(zlib.compress(data), adobe=True)),
        ("/ASCIIHexDecode", lambda data: data.hex().encode() + b">"),
    ],
)
def test_round_trips(entries, encode):
    assert decoded(entries, encode(DATA)) == DATA


def test_runs():
    assert decoded("/RunLengthDecode", b"\xfe-\x01ab\x80unread") == b"---ab"


@pytest.mark.parametrize("early", [0, 1])
def test_lzw(early):
    entries, data = f"/LZWDecode/DecodeParms<</EarlyChange {early}>>", DATA[:50_000]
    assert decoded(entries, lzw(data, early)) == by_qpdf(entries, lzw(data, early)) == data


def test_broken_lzw_keeps_what_came_before():
    with pytest.raises(BrokenStreamError) as raised:
        decoded("/LZWDecode", int(f"{256:09b}{65:09b}{400:09b}00000", 2).to_bytes(4))
    assert raised.value.salvaged == b"A"


@pytest.mark.parametrize(("predictor", "kinds"), [(2, []), (12, [2]), (15, [2, 0, 1, 3, 4])])
def test_predictors(predictor, kinds):
    entries = f"/FlateDecode/DecodeParms<</Predictor {predictor}/Colors 3/Columns 4>>"
    rows = [DATA[at : at + 12] for at in range(12, 150_000, 12)]
    data = zlib.compress(
        b"".join(map(bytes.__add__, cycle([*map(int.to_bytes, kinds)] or [b""]), rows))
    )
    assert decoded(entries, data) == by_qpdf(entries, data)
