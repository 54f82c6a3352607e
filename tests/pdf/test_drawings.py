import pytest

from handmade import read_page, stream, text, words_of
from untypeset.page import Fill, Rule, Shape


def test_a_stroked_rectangle_is_four_rules():
    page = read_page("2 w 100 600 200 100 re S")
    assert sorted(rule[:4] for rule in page.rules) == [
        (99, 100, 101, 200),
        (100, 99, 300, 101),
        (100, 199, 300, 201),
        (299, 100, 301, 200),
    ]
    assert not page.fills and not page.shapes


@pytest.mark.parametrize(
    "path",
    ["100 600 200 100 re", "300 700 -200 -100 re", "100 600 m 300 600 l 300 700 l 100 700 l"],
)
def test_a_filled_rectangle_however_it_is_drawn(path):
    assert read_page(f"0 0 1 rg {path} f").fills == [Fill(100, 100, 300, 200, 0x0000FF)]


def test_thin_boxes_are_rules():
    page = read_page("100 600 200 1 re f 100 500 m 300 500 l 299 501 l 101 501 l h f")
    assert page.rules == [Rule(100, 199, 300, 200), Rule(100, 299, 300, 300)]


def test_a_box_with_a_hole_is_a_frame():
    page = read_page("100 600 200 100 re 101 601 198 98 re f*")
    assert (len(page.rules), page.fills) == (4, [])


def test_rounded_corners_count_as_square():
    path = (
        "105 600 m 295 600 l 300 600 300 605 v 300 695 l 300 700 295 700 v "
        "105 700 l 100 700 100 695 v 100 605 l 100 600 105 600 v"
    )
    assert read_page(f"{path} f").fills == [Fill(100, 100, 300, 200)]


def test_other_paths_are_shapes():
    page = read_page("0 0 m 100 100 l S 0 0 m 50 100 100 100 150 0 c f")
    assert page.shapes == [Shape(0, 700, 100, 800, False, 1), Shape(0, 700, 150, 800, True, 1)]
    assert not page.rules


@pytest.mark.parametrize(
    ("operators", "color"),
    [
        ("0.5 g", 0x808080),
        ("0 1 1 0 k", 0xFF0000),
        ("/Spot cs 1 scn", 0x00FF00),
        ("/Table cs 1 sc", 0x102030),
        ("/Half gs 0 g", 0x808080),
    ],
)
def test_colours(operators, color):
    resources = (
        "/ExtGState<</Half<</ca 0.5>>>>/ColorSpace<</Table[/Indexed/DeviceRGB 1<000000102030>]"
        "/Spot[/Separation/Green/DeviceRGB<</FunctionType 2/C0[1 1 1]/C1[0 1 0]>>]>>"
    )
    assert read_page(f"{operators} 0 0 50 50 re f", resources=resources).fills[0].color == color


def test_pictures_are_clipped_and_known_again():
    page = read_page(
        "q 100 0 0 100 0 0 cm /I Do Q 0 0 250 800 re W n 100 0 0 100 200 0 cm /I Do",
        resources="/XObject<</I 5 0 R>>",
        objects={5: stream("x", "/Subtype/Image")},
    )
    whole, cut = page.pictures
    assert (whole[:4], cut[:4]) == ((0, 700, 100, 800), (200, 700, 250, 800))
    assert whole.key == cut.key


def test_a_stretched_pixel_is_a_rule():
    page = read_page("90 0 0 0.5 10 700 cm BI /IM true /W 1 /H 1 ID \x00\nEI")
    assert (page.rules, page.pictures) == ([Rule(10, 99.5, 100, 100)], [])


def test_an_inline_image_is_not_read_as_operators():
    image = "q 9 0 0 9 0 0 cm BI /W 4 /H 4 /BPC 8 /CS /G ID ((( EI \x00\xff Tj\x80\x81\nEI Q\n"
    page = read_page(image + text("after"))
    assert (len(page.pictures), words_of(page), page.notices) == (1, ["after"], [])


@pytest.mark.parametrize(
    "image",
    [
        "/W 20/H 1/BPC 8/CS/G ID a EI (aaaaaaaaaaaaaa EI",
        "/W 7/H 1/BPC 8/CS/RGB ID \\\\ EI (aaaaaaaaaaaaa%EI",
        "/W 9/H 9/BPC 8/CS/G/F/Fl/L 20 ID a EI (aaaaaaaaaaaaaa EI",
        "/W 9999/H 9/BPC 8/CS/G ID wrong size EI",
    ],
)
def test_an_inline_image_ends_where_its_size_says(image):
    page = read_page(f"q 90 0 0 90 0 0 cm BI {image} Q " + text("after"))
    assert ([run.text for run in page.runs], len(page.pictures), page.notices) == (["after"], 1, [])


def test_a_comment_within_a_path_changes_nothing():
    assert read_page("9 9 %c 3\n99 99 re S").rules == read_page("9 9 99 99 re S").rules != []


@pytest.mark.parametrize(("side", "expected"), [(800, [("inside", 82, 100)]), (200, [])])
def test_text_in_a_pattern_is_read_unless_it_repeats(side, expected):
    tile = stream(
        f"BT /T 12 Tf 72 {side - 100} Td (inside) Tj ET",
        f"/PatternType 1/BBox[0 0 {side} {side}]/XStep {side}/YStep {side}/Matrix[1 0 0 1 10 0]"
        "/Resources<</Font<</T<</Subtype/Type1/BaseFont/Helvetica>>>>>>",
    )
    content = "2 0 0 2 0 0 cm /Pattern cs /P scn 0 0 300 400 re f"
    page = read_page(content, resources="/Pattern<</P 5 0 R>>", objects={5: tile})
    assert [(run.text, run.x0, run.baseline) for run in page.runs] == expected


def test_unknown_operators_are_damage_unless_the_file_announces_them():
    strays = "zz " * 20
    assert [notice.kind for notice in read_page(strays + text("a")).notices] == ["damaged-page"]
    assert not read_page(f"BX {strays} EX " + text("a")).notices
