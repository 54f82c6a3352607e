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
    assert kinds(page) in ([], ["picture-page"])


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
        "q 500 0 0 600 50 70 cm /Photo Do Q" + text("The new screen", y=60, size=28),
        "q 500 0 0 680 50 70 cm /Photo Do Q" + text("Figure 3. The site", y=750),
    ],
)
def test_blank_pages_slides_and_figures_are_not_scans(content):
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


@pytest.mark.parametrize(
    "content",
    [
        f"% set the ink (black)\n0 g {WORD}",
        f"1 J 40 w 85 504 m 85 504 l S 1 g {WORD}",
        f"BT /D 40 Tf 68 490 Td (l) Tj ET 1 g {WORD}",
        "0.7 g " + text("word", x=72.5, y=300.5) + f"1 g {WORD}",
        "0.5 g " + text("word", x=74, y=302) + f"0 g {WORD}",
    ],
    ids=["after a comment", "on a dot", "on a glyph", "embossed", "with a shadow"],
)
def test_text_with_effects_is_kept_once(content):
    page = read(f"q {content} Q {PROSE}", "/D<</Subtype/Type1/BaseFont/ZapfDingbats>>")
    assert (words_of(page).count("word"), kinds(page)) == (1, [])


def test_text_that_masks_a_gradient_is_read():
    form = "/Subtype/Form/BBox[0 0 600 800]/Resources<</Font<</F1<</BaseFont/Helvetica>>>>>>"
    page = read_page(
        f"/Mask gs 1 0 0 rg {BOX}",
        resources="/ExtGState<</Mask<</SMask<</S/Alpha/G 5 0 R>>>>>>",
        objects={5: stream(f"0 0 9 9 re f {WORD}", form)},
    )
    assert (words_of(page), len(page.fills)) == (["word"], 1)


def annotated(content, annotation):
    stamp = stream("1 g 0 0 99 30 re f 0 g BT /F1 9 Tf 60 2 Td (PAID) Tj ET", "/BBox[0 0 99 30]")
    return read_page(
        content,
        page=f"/Annots[<</Rect[60 490 159 520]{annotation}>>]",
        resources=RESOURCES,
        catalog="/OCProperties<</D<</OFF[7 0 R]>>>>",
        objects=PICTURES | {7: "<</Type/OCG>>", 9: stamp},
    )


@pytest.mark.parametrize(
    ("annotation", "words", "notices"),
    [
        ("/Subtype/Square/IC[0 0 0]", [], ["hidden-text"]),
        ("/Subtype/Square/IC[1 1 0]/CA 0.4", ["word"], []),
        ("/Subtype/Square/C[1 0 0]", ["word"], []),
        ("/Subtype/Stamp/AP<</N 9 0 R>>/CA 0.5", ["word", "PAID"], []),
        ("/Subtype/Stamp/AP<</N 9 0 R>>/OC 7 0 R", ["word"], []),
        ("/Subtype/Text/Contents(Agreed?)", ["word"], ["comments"]),
        ("/Subtype/Highlight", ["word"], []),
    ],
)
def test_annotations_show_as_in_a_viewer(annotation, words, notices):
    page = annotated(WORD, annotation)
    assert (words_of(page), kinds(page)) == (words, notices)


def test_a_reviewer_strikes_out_with_a_rule():
    (rule,) = annotated(WORD, "/Subtype/StrikeOut").rules
    assert rule[:4] == (60, 294.75, 159, 295.25)


def test_a_scanned_form_that_is_filled_in_is_a_scan():
    page = annotated(SHEET, "/Subtype/FreeText/Contents(Jane)")
    assert (words_of(page), kinds(page)) == (["Jane"], ["scan"])


def test_a_picture_that_fills_a_page_with_few_words_is_mentioned():
    page = read(SHEET + text("CONFIDENTIAL", y=300, size=30))
    assert (page.needs_ocr, kinds(page), page.notices[0].missing) == (
        False,
        ["picture-page"],
        False,
    )


def test_a_page_that_needs_ocr_keeps_its_words_level_when_it_is_turned():
    content = SHEET + text("Downloaded from a library", y=790)
    turned = read_page(content, resources=RESOURCES, objects=PICTURES, page="/Rotate 90")
    assert turned.needs_ocr and turned.runs == read(content).runs


def test_a_list_box_gives_what_was_chosen():
    field = "/Subtype/Widget/FT/Ch/AP<</N 9 0 R>>/Opt[[(p)(PAID)][(d)(Due)]]/V(d)"
    assert words_of(annotated("", field)) == ["Due"]
