import struct

import pytest
from pdfminer.cmapdb import CMapDB
from pdfminer.glyphlist import glyphname2unicode
from pdfminer.latin_enc import ENCODING
from pdfminer.pdffont import CFFFont

from handmade import read_page, stream, text, words_of
from untypeset.pdf.fonts.encodings import STANDARD, STANDARD_NAMES
from untypeset.pdf.fonts.predefined import collection_text, look_up, predefined_cmap


def drawn(font, string, objects=None):
    content = f"BT /T 10 Tf 100 700 Td {string} Tj ET"
    return read_page(content, fonts=f"/T<<{font}>>", objects=objects)


def simple(name, entries=""):
    return f"/Subtype/Type1/BaseFont/{name}/FirstChar 0/Widths[{'500 ' * 256}]{entries}"


def composite(encoding="/Identity-H", ordering="Identity", entries="", inner="", name="Some"):
    return (
        f"/Subtype/Type0/Encoding {encoding}{entries}/DescendantFonts[<</Subtype/CIDFontType2"
        f"/BaseFont/{name}/CIDSystemInfo<</Registry(Adobe)/Ordering({ordering})>>{inner}>>]"
    )


def named(*names):
    return f"/Encoding<</Differences[1/{'/'.join(names)}]>>"


@pytest.mark.parametrize(
    ("font", "string", "expected"),
    [
        (simple("A", "/Encoding/WinAnsiEncoding"), r"(\223\351\224)", "“é”"),
        (simple("A", "/Encoding/MacRomanEncoding"), r"(\216\336)", "éfi"),
        (simple("A", "/Encoding/MacExpertEncoding"), r"(19a\207Y\332)", "19aáffi¹"),
        (simple("A", named("Scaronsmall", "asuperior", "sixoldstyle")), "<010203>", "ša6"),
        (simple("A"), r"(\256'\261)", "fi’–"),
        (simple("A", named("f_f_l", "uni4E2D", "a.sc", "u1D465")), "<01020304>", "ffl中a𝑥"),
        (
            simple("CMEX10", named("summationdisplay", "parenleftBig", "bracelefttp")),
            "<010203>",
            "∑(⎧",
        ),
        (simple("CMMI10", named("phi", "epsilon1", "x")), "<010203>", "ϕϵx"),
        (simple("MSBM10", named("R", "A")), "<0102>", "ℝ𝔸"),
        (simple("KaTeX_Main-Regular", named("uniE020", "equal")), "<0102>", "\u0338="),
        (simple("KaTeX_AMS-Regular"), "(R)", "ℝ"),
        (simple("AdvP4C4E74", named("C0", "onequarter", "thorn")), "<010203>", "−=+"),
        (simple("Symbol"), r"(a\267\243)", "α•≤"),
        (simple("SymbolMT", "/Encoding/MacRomanEncoding"), r"(\245)", "•"),
        (simple("Wingdings-Regular", "/Encoding/WinAnsiEncoding"), r"(\247\376\250\374)", "•☑☐✓"),
        (simple("Wingdings#202"), r"(R\243)", "☑☐"),
        (simple("ZapfDingbats", named("a20")), r"(\001H)", "✔★"),
        (composite("/GBK-EUC-H", "GB1"), "<41d6d0cec4>", "A中文"),
        (composite("/90ms-RKSJ-H", "Japan1"), "<93fa967b>", "日本"),
        (composite("/UniGB-UTF16-H", "GB1"), "<4e2dd840dc87>", "中𠂇"),
        (composite(ordering="GB1"), "<11cf0ed3>", "中文"),
        (composite(name="ArialMT"), "<002b004c>", "Hi"),
    ],
)
def test_text_without_a_unicode_map(font, string, expected):
    assert "".join(words_of(drawn(font, string))) == expected


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ("1 beginbfrange <0001> <0003> <0041> endbfrange", "ABC"),
        ("1 beginbfrange <0001><0003>[<0078><00660069><d835dc65>] endbfrange", "xfi𝑥"),
        ("3 beginbfchar <0001><2f08> <0002><2ed3> <0003><fb03> endbfchar", "人长ffi"),
        ("3 beginbfchar <0001><f0b7> <0002><00ad> <0003><200b> endbfchar", "•-"),
        (
            "3 beginbfchar <0001><fefb> <0002><fe8f> <0003><05d0> endbfchar",
            "\u0627\u0644\u0628\u05d0",
        ),
        ("1 beginbfrange <0001><0003>[<d835dc65d835dc65><0061><e123>] endbfrange", "𝑥a\ufffd"),
    ],
)
def test_text_from_a_unicode_map(entries, expected):
    page = drawn(composite(entries="/ToUnicode 5 0 R"), "<000100020003>", {5: stream(entries)})
    assert words_of(page) == [expected]


def test_an_embedded_cmap_gives_code_lengths_and_widths():
    cmap = (
        "2 begincodespacerange <00><7f> <8000><ffff> endcodespacerange "
        "1 begincidchar <41> 7 endcidchar 1 begincidrange <8000><80ff> 20 endcidrange"
    )
    font = composite("5 0 R", entries="/ToUnicode 6 0 R", inner="/W[7[300] 20 30 800]")
    unicode = "2 beginbfchar <41><0041> <8001><4e2d> endbfchar"
    (run,) = drawn(font, "<418001>", {5: stream(cmap), 6: stream(unicode)}).runs
    assert (run.text, run.x1) == ("A中", 111)


def truetype(bold=False):
    """Maps x, y and z to glyphs 5, 6 and 7."""
    segments = struct.pack(">7H9H", 4, 32, 0, 4, 0, 0, 0, 122, 65535, 0, 120, 65535, 65421, 1, 0, 0)
    cmap = struct.pack(">4HI", 0, 1, 3, 1, 12) + segments
    head = bytes(44) + struct.pack(">H", bold) + bytes(8)
    entries = struct.pack(">4s3I4s3I", b"cmap", 0, 44, len(cmap), b"head", 0, 44 + len(cmap), 54)
    return struct.pack(">I4H", 0x10000, 2, 0, 0, 0) + entries + cmap + head


@pytest.mark.parametrize("bold", [False, True])
def test_a_truetype_program_gives_text_and_weight(bold):
    font = composite(name="CIDFont+F2", inner="/FontDescriptor<</FontFile2 5 0 R>>")
    (run,) = drawn(font, "<00070005>", {5: stream(truetype(bold))}).runs
    assert (run.text, run.style.bold) == ("zx", bold)


def test_a_type1_program_gives_its_encoding():
    program = stream("/Encoding 256 array dup 65 /alpha put readonly def currentfile eexec")
    font = simple("A", "/FontDescriptor<</FontFile 5 0 R>>")
    assert words_of(drawn(font, "(A)", {5: program})) == ["α"]


def test_a_cff_program_gives_its_encoding():
    def index(item):
        return bytes([0, 1, 1, 1, 1 + len(item)]) + item

    top = bytes([139 + 31, 15, 139 + 36, 16, 139 + 40, 17])
    charset, encoding = struct.pack(">BHH", 0, 391, 35), bytes([0, 2, 65, 66])
    program = b"\1\0\4\1" + index(b"A") + index(top) + index(b"beta") + b"\0"
    program += charset + encoding + b"\0\3"
    font = simple("A", "/FontDescriptor<</FontFile3 5 0 R>>")
    opentype = struct.pack(">4s4H4s3I", b"OTTO", 1, 0, 0, 0, b"CFF ", 0, 28, len(program)) + program
    for embedded in (program, opentype):
        assert words_of(drawn(font, "(AB)", {5: stream(embedded)})) == ["βB"]


def test_cambria_math_goes_by_glyph_where_the_map_is_wrong():
    doubled = "<d835dc34d835dc34>"
    cmap = f"beginbfchar <0723>{doubled} <074e>{doubled} <0741><0078> <0010>{doubled} endbfchar"
    font = composite(name="CambriaMath", entries="/ToUnicode 5 0 R")
    page = drawn(font, "<0723 074e 0744 0741 0010>", {5: stream(cmap)})
    assert "".join(words_of(page)) == "𝐴𝑟ℎx𝐴"


@pytest.mark.parametrize("turn", ["0 1 -1 0", "0 -1 1 0", "-1 0 0 -1"])
def test_vertical_text_is_set_upright_however_it_is_turned(turn):
    fonts = "/V<</Subtype/Type0/Encoding/UniGB-UCS2-V/DescendantFonts[<<>>]>>"
    (run,) = read_page(f"{turn} 300 400 cm BT /V 12 Tf <4e2d6587> Tj ET", fonts=fonts).runs
    assert (run.angle, run.x1 - run.x0, run.bottom - run.top) == (0, 12, 24)


def test_vertical_text_runs_down():
    (run,) = drawn(composite("/UniGB-UCS2-V", "GB1"), "<4e2d6587>").runs
    assert (run.text, run.vertical, run.angle, run.baseline) == ("中文", True, 0, 100)
    assert (run.x0, run.top, run.x1, run.bottom) == (95, 100, 105, 120)


def test_a_type3_font_has_its_true_size():
    font = (
        "/Subtype/Type3/FontMatrix[1 0 0 -1 0 0]/FirstChar 12/Widths[55]"
        "/Encoding<</Differences[12/a12]>>"
    )
    (run,) = read_page("BT /T 0.1 Tf 9 9 Td <0c> Tj ET", fonts=f"/T<<{font}>>").runs
    assert (run.text, run.style.size, run.x1 - run.x0) == ("fi", 10, pytest.approx(5.5))


def test_large_operators_hang_from_their_origin():
    first, second = drawn(simple("CMEX10", named("parenleftbigg", "producttext")), "<0102>").runs
    assert (first.top, first.bottom, first.baseline) == (100, 124, 114.5)
    assert (second.x0, second.bottom) == (105, 110)


def test_a_math_font_gives_each_sign_a_run():
    assert words_of(drawn(simple("CambriaMath"), "(sin[12]+)")) == ["sin", "[", "12", "]", "+"]


def test_standard_fonts_need_no_widths():
    (run,) = read_page(text("Wi", x=0, size=10)).runs
    assert run.x1 == pytest.approx(9.44 + 2.22)


@pytest.mark.parametrize(
    ("name", "manner"),
    [
        ("ABCDEF+CMBX12", "bold"),
        ("CMBXTI10", "bold italic"),
        ("CMTT10", "mono"),
        ("CMMI10", "italic"),
        ("CMSY10", ""),
        ("CMR10", ""),
        ("NimbusRomNo9L-MediItal", "bold italic"),
        ("Roboto-Medium", ""),
        ("MinionPro-BoldIt", "bold italic"),
        ("AdvOT1234abcd.BI", "bold italic"),
        ("HiraginoSans-W6", "bold"),
        ("FZXBSJW--GB1-0", "bold"),
        ("NotoSansMonoCJKsc", ""),
        ("MonotypeCorsiva", ""),
        ("SourceCodePro-Regular", "mono"),
        ("ArialUnicodeMS", ""),
    ],
)
def test_weight_slant_and_pitch_by_name(name, manner):
    style = drawn(simple(name), "(a)").runs[0].style
    assert [key for key in ("bold", "italic", "mono") if getattr(style, key)] == manner.split()


def test_weight_and_pitch_of_a_nameless_font():
    font = f"/BaseFont/F7/FirstChar 97/Widths[{'600 ' * 26}]/FontDescriptor<</StemV 140>>"
    style = drawn(font, "(a)").runs[0].style
    assert (style.bold, style.mono) == (True, True)


@pytest.mark.parametrize("name", ["#CB#CE#CC#E5", "ABCDEF+#E5#AE#8B#E4#BD#93"])
def test_chinese_font_names(name):
    assert drawn(simple(name), "(a)").runs[0].style.font == "宋体"


@pytest.mark.parametrize(
    ("codes", "stated", "expected"),
    [
        ("\x84\x88\xa7", "", "†•§"),
        ("z\xaao\xff", "", "złoß"),
        ("\x0cu\x19\x01", "", "fiußΔ"),
        ("abc", "1 beginbfrange <61> <63> <2750> endbfrange", "abc"),
    ],
    ids=["TS1", "T1", "OT1", "through Ghostscript"],
)
def test_bitmap_fonts_go_by_the_encodings_of_tex(codes, stated, expected):
    names = "".join(f" {ord(code)}/a{ord(code)}" for code in codes)
    font = f"/T<</Subtype/Type3/ToUnicode 5 0 R/Encoding<</Differences[{names}]>>>>"
    page = read_page(text(codes, font="T"), fonts=font, objects={5: stream(stated)})
    assert words_of(page) == [expected]


def test_bitmaps_that_dvips_named_in_base_36():
    font = "/Subtype/Type3/ToUnicode 5 0 R/Encoding<</Differences[93/CL 97/CP/CQ/CR]>>"
    cmap = stream("beginbfchar <5d><2104> <63><000d> endbfchar")
    assert words_of(drawn(font, "(abc])", {5: cmap})) == ["abc]"]


@pytest.mark.parametrize(
    ("pixels", "expected"),
    [
        ({11: 53, 13: 43, 59: 23, 77: 81, 105: 29, 120: 47}, "αγ,Mix"),
        ({0: 65, 1: 23, 33: 83, 50: 55, 102: 42}, "−·→∈{"),
        ({11: 48, 13: 46, 59: 23, 77: 76, 105: 23, 120: 44}, "fffl;Mix"),
    ],
    ids=["cmmi10", "cmsy10", "cmr10"],
)
def test_bitmap_math_is_told_by_its_widths(pixels, expected):
    names = "".join(f" {code}/a{code}" if code else " 0/," for code in pixels)
    widths = " ".join(str(pixels.get(code, 0)) for code in range(128))
    font = "/Subtype/Type3/FontMatrix[0.012 0 0 0.012 0 0]/FirstChar 0"
    font += f"/Widths[{widths}]/Encoding<</Differences[{names}]>>"
    assert "".join(words_of(drawn(font, f"<{bytes(pixels).hex()}>"))) == expected


@pytest.mark.parametrize(
    ("code", "stated", "expected"),
    [("\n", "F095", "•"), ("!", "E123", "\ufffd"), ("A", "F041", "A")],
)
def test_a_private_character_is_not_read_as_its_code_in_a_subset(code, stated, expected):
    page = read_page(
        text("Some words") + text(code, y=200, font="T"),
        fonts="/T<</Subtype/TrueType/BaseFont/Icons/ToUnicode 5 0 R>>",
        objects={5: stream(f"1 beginbfchar <{ord(code):02x}> <{stated}> endbfchar")},
    )
    assert words_of(page)[2:] == [expected]


def test_unknown_glyphs_of_a_font_without_widths_are_owned_up_to():
    font = "/T<</BaseFont/Lost/FirstChar 97/Widths[0 0]/Encoding<</Differences[97/G21/G22]>>>>"
    page = read_page(text("abab", font="T"), fonts=font)
    assert [notice.kind for notice in page.notices] == ["garbled"]


def test_a_map_may_name_its_characters():
    stated = "3 beginbfchar <61> /one <62> /endash <63> <0078>endbfchar"
    font = "/T<</Subtype/Type1/BaseFont/Any/ToUnicode 5 0 R>>"
    page = read_page(text("abc", font="T"), fonts=font, objects={5: stream(stated)})
    assert words_of(page) == ["1–x"]


def test_our_tables_agree_with_those_of_pdfminer():
    """Its CMap files are read directly, so a release that changes their form must be noticed."""
    assert list(CFFFont.STANDARD_STRINGS) == STANDARD_NAMES
    assert {code: glyphname2unicode[name] for name, code, *_ in ENCODING if code} == STANDARD
    (cid,) = CMapDB.get_cmap("GBK-EUC-H").decode("中".encode("gbk"))
    assert look_up(predefined_cmap("GBK-EUC-H"), "中".encode("gbk")) == cid
    assert collection_text("GB1", False, cid) == "中"
    assert predefined_cmap("NoSuch-H") == {}
