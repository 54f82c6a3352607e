import pytest

from handmade import read_page, stream, text, words_of

PICTURES = {
    5: stream("x", "/Subtype/Image/BitsPerComponent 8"),
    6: stream("x", "/Subtype/Image/BitsPerComponent 1"),
}
RESOURCES = (
    "/XObject<</Photo 5 0 R/Bilevel 6 0 R>>/Properties<</Off 7 0 R/On 8 0 R"
    "/Both<</Type/OCMD/OCGs[7 0 R 8 0 R]/P/AllOn>>>>"
    "/ExtGState<</Clear<</ca 0>>/Half<</ca 0.5>>/Multiply<</BM/Multiply>>"
    "/Shadow<</SMask<</S/Luminosity>>>>>>/ColorSpace<</Gold[/Separation/Gold/DeviceCMYK 5 0 R]>>"
)
WORD = text("word", y=300)
BOX = "60 480 200 40 re f "
PROSE = "".join(text("Some ordinary words to read here", y=400 + 14 * n) for n in range(3))
SHEET = "q 600 0 0 800 0 0 cm /Photo Do Q "


def read(content, fonts=""):
    return read_page(
        content,
        fonts=fonts,
        resources=RESOURCES,
        catalog="/OCProperties<</D<</OFF[7 0 R]>>>>",
        objects=PICTURES | {7: "<</Type/OCG>>", 8: "<</Type/OCG>>"},
    )


def kinds(page):
    return [notice.kind for notice in page.notices]


@pytest.mark.parametrize(
    "content",
    [
        f"3 Tr {WORD}",
        f"/Clear gs {WORD}",
        f"1 g {WORD}",
        f"1 g {BOX}{WORD}",
        f"{BOX}{WORD}",
        f"{WORD}{BOX}",
        f"{WORD} 300 0 0 300 0 450 cm /Photo Do",
        f"0 0 50 50 re W n {WORD}",
        text("word", x=-200),
        text("word", size=0.2),
        f"/OC /Off BDC {WORD} EMC",
        f"/OC /Both BDC /Span BMC EMC {WORD} EMC",
    ],
)
def test_unseen_text_is_left_out_and_counted(content):
    page = read(f"q {content} Q {PROSE}")
    assert "word" not in words_of(page)
    assert kinds(page) == ["hidden-text"]
    assert "4 characters" in page.notices[0].cause


@pytest.mark.parametrize(
    "content",
    [
        f"{BOX} 1 g {WORD}",
        f"{SHEET} 1 g {WORD}",
        f"0 400 m 300 400 l 100 600 l f 1 g {WORD}",
        f"1 g 2 Tr {WORD}",
        f"{BOX} 1 g {BOX} 0 g {WORD}",
        f"{WORD} /Half gs {BOX}",
        f"{WORD} /Multiply gs 1 1 0 rg {BOX}",
        f"{WORD} 0 0 m 600 0 l 600 800 l W n 1 0 0 rg {BOX}",
        f"{WORD} 60 480 200 40 re 62 482 196 36 re f*",
        f"7 Tr {WORD} 1 0 0 rg {BOX}",
        f"q /Shadow gs {BOX} Q {WORD}",
        f"/Gold cs 1 scn {BOX} 0 g {WORD}",
        f"/OC /On BDC {WORD} EMC",
        f"q 30 0 0 14 70 497 cm /Photo Do Q 3 Tr {WORD}",
    ],
)
def test_text_that_shows_is_kept(content):
    page = read(f"q {content} Q {PROSE}")
    assert "word" in words_of(page)
    assert not page.notices


@pytest.mark.parametrize("content", [f"{SHEET} 3 Tr {PROSE}", PROSE + SHEET])
def test_an_ocr_layer_is_the_text(content):
    page = read(content)
    assert (len(page.runs), page.recognised, page.needs_ocr, page.notices) == (18, True, False, [])


@pytest.mark.parametrize(
    "content",
    [
        SHEET,
        SHEET + text("Downloaded from a library", y=790),
        SHEET.replace("Photo", "Bilevel") + text("COPY", y=400),
        "".join(f"q 600 0 0 100 0 {y} cm /Photo Do Q " for y in range(0, 800, 100)),
    ],
)
def test_a_scan_needs_ocr(content):
    page = read(content)
    assert (page.needs_ocr, kinds(page), page.notices[0].missing) == (True, ["scan"], True)


@pytest.mark.parametrize(
    "content",
    [
        "",
        "q 90 0 0 90 0 0 cm /Photo Do Q",
        SHEET + text("Annual Report", y=300, size=30),
        "q 500 0 0 680 50 70 cm /Photo Do Q" + text("Figure 3. The site", y=750),
    ],
)
def test_blank_pages_covers_and_figures_are_not_scans(content):
    page = read(content)
    assert not page.needs_ocr and not page.notices


def outlines(segments):
    return "".join(
        f"{x} {y} m " + f"{x + 5} {y + 8} {x + 2} {y + 4} {x + 5} {y} c " * segments(x) + "f "
        for y in range(500, 600, 20)
        for x in range(100, 300, 7)
    )


def test_text_drawn_as_outlines_needs_ocr_and_chart_markers_do_not():
    assert kinds(read(outlines(lambda x: 12 + x % 9))) == ["outlined-text"]
    assert kinds(read(outlines(lambda x: 12))) == []


NAMELESS = "/T<</Subtype/Type1/BaseFont/Lost/Encoding<</Differences[97/G21/G22/G23]>>>>"


@pytest.mark.parametrize("garbage", ["abc " * 20, '!"#$%&\'*! #$+"!%#&-,$ ' * 4])
def test_a_garbled_layer_is_dropped(garbage):
    page = read(text(garbage, font="T", size=6) + text("12", y=780), NAMELESS)
    assert (words_of(page), page.needs_ocr, kinds(page)) == (["12"], True, ["garbled"])


def test_a_stray_unknown_glyph_keeps_its_place():
    page = read(PROSE + text("a", font="T"), NAMELESS)
    assert (words_of(page)[-1], page.needs_ocr) == ("\ufffd", False)
    assert kinds(page) == ["unknown-characters"]
