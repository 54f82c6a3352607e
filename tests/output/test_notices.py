from handmade import make_pdf, stream, text
from untypeset import convert

PROSE = text("Some ordinary words to read here.", y=400)
SHEET = "q 600 0 0 800 0 0 cm /Photo Do Q"


def converted(*pages):
    picture = stream("x", "/Subtype/Image/BitsPerComponent 8")
    return convert(make_pdf(*pages, resources="/XObject<</Photo 5 0 R>>", objects={5: picture}))


def test_a_stretch_of_scans_has_one_marker_unless_pages_are_marked():
    document = converted(PROSE, SHEET, SHEET, SHEET, PROSE)
    (marker,) = [line for line in document.markdown().splitlines() if "⚠" in line]
    assert "Page 2:" in marker and "pages 3-4" in marker
    assert document.markdown(page_markers=True).count("⚠") == 3


def test_a_cover_is_a_figure_with_a_notice_but_no_marker():
    document = converted(SHEET, PROSE, PROSE, PROSE)
    assert document.markdown().startswith("<!-- figure -->")
    assert [(notice.kind, notice.missing) for notice in document.notices] == [("scan", False)]


def test_a_scan_before_a_single_page_is_no_cover():
    assert converted(SHEET, PROSE).markdown().startswith("> ⚠ Page 1")
