"""Mutations of a small file that uses every part of the reader.

UNTYPESET_FUZZ_CASES sets how many. Each gives pages that keep the model's promises, or our error.
"""

import io
import math
import os
import random
import re
import struct

import pikepdf
import pytest

from handmade import FIRST_PAGE, make_pdf, stream, text
from untypeset.errors import UntypesetError
from untypeset.pdf import PdfFile

CASES = int(os.environ.get("UNTYPESET_FUZZ_CASES", "400"))
pytestmark = pytest.mark.filterwarnings("ignore:.*not reachable from /AcroForm")

CONTENT = (
    "q 1 0 0 1 5 5 cm /G gs 0 0 500 700 re W n /S cs 1 scn 9 9 99 99 re B 0 g 1 w "
    "0 0 m 9 9 l 1 2 3 4 5 6 c h S /P <</MCID 0>> BDC BT /A 12 Tf 1 0 0 1 72 700 Tm 1 Tc 2 Tw "
    "90 Tz 9 TL 1 Ts [(A\\101(b)) -300 <42>] TJ (x) ' 1 1 (y) \" T* 2 Tr /B 9 Tf <0001>Tj "
    "9 0 TD<0002>Tj 9 0 TD<0005>Tj EMC /Span <</ActualText(fi)>> BDC /C 9 Tf (AB) Tj EMC "
    "/D 9 Tf (AB) Tj /E 9 Tf (A) Tj ET /OC /L BDC /X Do EMC /S sh 9 0 0 9 0 0 cm /I Do "
    "BI /W 1 ID x EI Q /OC /V BDC /Y Do /Z Do BT /M 1 Tf 9 99 Td <0b0c> Tj ET EMC "
    + text("plain words")
)
CMAP = (
    "1 begincodespacerange <0000><ffff> endcodespacerange 1 begincidrange <0000><00ff> 0 "
    "endcidrange 1 beginbfchar <0001><4e2d> endbfchar "
    "2 beginbfrange <0002><0003>[<0041><0042>] <0008><0009><0061> endbfrange"
)
TRUETYPE = struct.pack(">I4H4s3I4HI", 1, 1, 0, 0, 0, b"cmap", 0, 28, 44, 0, 1, 3, 1, 12)
TRUETYPE += struct.pack(">16H", 4, 32, 0, 4, 0, 0, 0, 122, 65535, 0, 120, 65535, 65421, 1, 0, 0)
CFF = bytes.fromhex("01000401 000101010241 0001010107aa0faf10b311 00010101056265746100")
CFF += bytes.fromhex("0001870023 00024142 0003")
LZW = int("".join(f"{code:09b}" for code in (256, *b"\0q Q", 258, 260, 257)), 2).to_bytes(9)
PAGE = f"{FIRST_PAGE} 0 R"
OBJECTS = {
    1: "<</Type/Catalog/Pages 2 0 R/Outlines<</First 12 0 R>>/StructTreeRoot 13 0 R"
    f"/Names<</Dests<</Names[(d)[{PAGE}/XYZ 1 2 0]]>>>>/OCProperties<</D<</OFF[15 0 R]>>>>"
    "/PageLabels<</Nums[0<</S/r/St 2/P(p)>>]>>>>",
    2: f"<</Type/Pages/Kids[{PAGE}]/Count 1/MediaBox[0 0 600 800]/Rotate 0/Resources 3 0 R>>",
    3: "<</Font<</A 4 0 R/B 5 0 R/C 8 0 R/D 16 0 R/E 17 0 R/M 18 0 R>>"
    "/XObject<</X 10 0 R/I 11 0 R/Y 19 0 R/Z 20 0 R>>"
    "/ExtGState<</G<</ca 0.9/LW 2/BM/Normal/Font[4 0 R 9]>>>>"
    "/Properties<</L<</Type/OCMD/OCGs[15 0 R]/P/AnyOff>>/V<</Type/OCMD/VE[/Or[/Not 15 0 R]]>>>>"
    "/ColorSpace<</S[/Indexed[/Separation/N/DeviceGray<</C0[1]/C1[0]>>] 1<00ff>]>>>>",
    4: "<</Subtype/Type1/BaseFont/Times-Roman/Encoding<</Differences[65/uni0041/f_i]>>>>",
    5: "<</Subtype/Type0/Encoding 6 0 R/ToUnicode 6 0 R/DescendantFonts[<</BaseFont/F1/DW 900"
    "/Subtype/CIDFontType2/W[1[500 600] 3 9 700]/FontDescriptor<</FontFile2 7 0 R/Flags 4>>>>]>>",
    8: "<</Subtype/Type1/BaseFont/CMEX10/FirstChar 65/Widths[500 500]"
    "/FontDescriptor<</FontFile3 9 0 R>>>>",
    12: "<</Title(One)/Dest(d)/Next 12 0 R>>",
    13: "<</K[14 0 R]/RoleMap<</T/H1>>/ParentTree<</Nums[0[14 0 R]]>>>>",
    14: "<</S/T/P 13 0 R/K[0<</MCID 1>>]/Alt(a)>>",
    15: "<</Type/OCG>>",
    16: "<</Subtype/Type3/FontMatrix[1 0 0 1 0 0]/FirstChar 65/Widths[40 50]"
    "/Encoding<</Differences[65/a65/a66]>>>>",
    18: "<</Subtype/Type3/FontMatrix[1 0 0 1 0 0]/FirstChar 11/Widths[53 47 43 37 34 36]"
    "/Encoding<</Differences[11/AB/AC/AD/AE/AF/AG]>>>>",
    17: "<</Subtype/Type0/Encoding/UniGB-UCS2-V/DescendantFonts[<</DW2[880 -1000]"
    "/W2[1[-500 1 1]]/CIDToGIDMap 7 0 R>>]>>",
    FIRST_PAGE: f"<</Type/Page/Contents[{FIRST_PAGE + 1} 0 R]/CropBox[1 1 590 790]/UserUnit 1"
    "/StructParents 0/Annots[<</Subtype/Link/Rect[1 1 9 9]/A<</S/GoTo/D(d)>>>>"
    "<</Subtype/Widget/FT/Tx/V(v)/Rect[9 9 99 29]/AP<</N 10 0 R>>>>"
    "<</Subtype/Widget/Parent<</FT/Btn>>/AS/On/Rect[9 39 19 49]>>]>>",
}
STREAMS = {
    6: (CMAP, ""),
    7: (TRUETYPE, ""),
    9: (CFF, ""),
    10: ("BT /A 9 Tf (form) Tj ET", "/Subtype/Form/BBox[0 0 90 20]/Matrix[1 0 0 1 0 0]"),
    11: ("x", "/Subtype/Image/BitsPerComponent 1"),
    19: (LZW, "/Subtype/Form/Filter/LZWDecode/DecodeParms<</Predictor 15/Columns 3/Colors 1>>"),
    20: (b"E?J+$~>", "/Subtype/Form/Filter[/ASCII85Decode]"),
    FIRST_PAGE + 1: (CONTENT, ""),
}
ODDITIES = [
    *b"0 -1 1.5 99999999999 -99999999999 0.000000001 . - null true /N () <> [] <<>>".split(),
    *b"( ) [ ] << >> < > % \\ Tj ET Q re /Identity-V /Type0 /FlateDecode".split(),
    *[b"9" * 400, b"[[1]]", b"[/N (s)]", b"<d800>", b"2 0 R", b"6 0 R", b"14 0 R", b"99 0 R", b""],
]
TOKEN = re.compile(rb"\d+ 0 R|\[[^][]*\]|<<[^<>]*>>|\([^()]*\)|<\w*>|/?[\w.+-]+")


def mutated(data, chance):
    data = data.encode("latin-1") if isinstance(data, str) else data
    for _ in range(chance.choice([1, 1, 2, 5])):
        tokens = list(TOKEN.finditer(data))
        start = chance.randrange(len(data) + 1)
        end, new = start + chance.choice([0, 1, 1, 1, 30]), chance.randbytes(1)
        if tokens and chance.random() < 0.7:
            start, end = chance.choice(tokens).span()
            new = b" %s " % chance.choice([*ODDITIES, *[chance.choice(tokens)[0]] * 9])
        data = data[:start] + new + data[end:]
    return data


def assembled(objects, streams):
    return make_pdf("", objects=objects | {n: stream(*parts) for n, parts in streams.items()})


def saved_forms():
    whole = assembled(OBJECTS, STREAMS)
    yield whole
    packed = {"object_stream_mode": pikepdf.ObjectStreamMode.generate, "static_id": True}
    locked = pikepdf.Encryption(owner="o", R=4, aes=False, metadata=False)
    for options in ({"compress_streams": False}, {}, {"encryption": locked}):
        output = io.BytesIO()
        with pikepdf.open(io.BytesIO(whole)) as pdf:
            pdf.save(output, **packed, **options)
        yield output.getvalue()


def case(seed, files):
    """Damage to the bytes of a file, or to one object in a file that is otherwise sound."""
    chance = random.Random(seed)
    objects, streams = dict(OBJECTS), dict(STREAMS)
    kind = chance.random()
    if kind < 0.3:
        data = mutated(chance.choice(files), chance)
        return data[: chance.randrange(len(data))] if kind < 0.03 else data
    if kind < 0.65:
        number = chance.choice(list(objects))
        objects[number] = mutated(objects[number], chance)
    else:
        number = chance.choice([*streams, *[FIRST_PAGE + 1] * 5])
        parts = list(streams[number])
        which = chance.random() < 0.2
        parts[which] = mutated(parts[which], chance)
        streams[number] = parts
    return assembled(objects, streams)


def check(page):
    assert page.width > 0 and page.height > 0
    for item in (*page.runs, *page.rules, *page.fills, *page.shapes, *page.pictures, *page.links):
        assert item.x0 <= item.x1 and item.top <= item.bottom
        assert math.isfinite(item.x1 - item.x0 + item.bottom - item.top)
    for run in page.runs:
        assert run.style.size > 0 and math.isfinite(run.baseline)
        assert re.fullmatch("[^\0-\x1f\ud800-\udfff]+", run.text)


def test_the_seed_file_reads_in_full():
    for data in saved_forms():
        page = PdfFile(data).page(1)
        assert {"中", "A", "x", "fi", "plain", "☑", "αβ"} <= {run.text for run in page.runs}
        assert not {notice.kind for notice in page.notices} & {"damaged-page"}
        assert page.tags and page.links and page.pictures and page.rules and page.shapes


def test_mutations_give_pages_or_our_error():
    files = list(saved_forms())
    for seed in range(CASES):
        try:
            file = PdfFile(case(seed, files))
            file.info()
            for number in range(1, file.page_count + 1):
                check(file._read(number))  # `page` would pass a fault of ours off as damage
        except UntypesetError as error:
            assert error.message
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
