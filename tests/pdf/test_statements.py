"""What a file states beside its drawing: links, fields, tags, bookmarks and labels."""

import pytest

from handmade import FIRST_PAGE, make_pdf, read_page, stream, text, words_of
from untypeset.page import Bookmark, Link
from untypeset.pdf import PdfFile

SECOND = f"{FIRST_PAGE + 1} 0 R"
NAMES = f"/Names<</Dests<</Kids[9 0 R]>>>>/Dests<</old[{SECOND}/FitH 500]>>"
NAME_LEAF = {9: f"<</Names[(new)<</D[{SECOND}/XYZ 0 600 null]>>]>>"}


@pytest.mark.parametrize(
    ("entries", "target"),
    [
        ("/A<</S/URI/URI(https://example.com/a)>>", "https://example.com/a"),
        (f"/Dest[{SECOND}/XYZ 10 700 0]", "#page=2&y=100"),
        (f"/Dest[{SECOND}/Fit]", "#page=2&y=0"),
        ("/A<</S/GoTo/D(new)>>", "#page=2&y=200"),
        ("/Dest/old", "#page=2&y=300"),
        ("/Dest(nowhere)", None),
        ("/A<</S/GoToR/F(other.pdf)/D[0/Fit]>>", None),
    ],
)
def test_links(entries, target):
    annotation = f"/Annots[<</Subtype/Link/Rect[10 700 50 720]{entries}>>]"
    data = make_pdf("", "", page=annotation, catalog=NAMES, objects=NAME_LEAF)
    assert PdfFile(data).page(1).links == ([Link(10, 80, 50, 100, target)] if target else [])


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ("/FT/Tx/V(stated)/AP<</N 5 0 R>>", ["shown"]),
        ("/FT/Tx/AS/B/AP<</N<</A null/B 5 0 R>>>>", ["shown"]),
        ("/Parent<</FT/Tx/V(Li Lei)>>", ["Li", "Lei"]),
        ("/FT/Ch/V<FEFF53174EAC>", ["北京"]),
        ("/FT/Tx/V(secret)/Ff 8192", []),
        ("/FT/Tx/V(hidden)/F 2", []),
        ("/FT/Btn/AS/Yes", ["☑"]),
        ("/FT/Btn/V/Yes/AS/Off", ["☐"]),
    ],
)
def test_form_fields(entries, words):
    appearance = stream("BT /F1 10 Tf 2 5 Td (shown) Tj ET", "/BBox[0 0 100 20]")
    widget = f"/Annots[<</Subtype/Widget/Rect[200 600 300 620]{entries}>>]"
    page = read_page("3 0 0 3 0 0 cm", page=widget, objects={5: appearance})
    assert words_of(page) == words
    assert all(200 <= run.x0 < run.x1 <= 300 and 180 < run.baseline < 200 for run in page.runs)


def tagged(parent_of_document):
    content = "".join(f"/P <</MCID {n}>> BDC {text('x', y=100 + 20 * n)} EMC " for n in range(3))
    objects = {
        5: "<</K 6 0 R/RoleMap<</Title/H1>>/ParentTree<</Nums[3[8 0 R 8 0 R 7 0 R]]>>>>",
        6: f"<</S/Document/P {parent_of_document} 0 R/K[7 0 R 8 0 R]>>",
        7: "<</S/Title/P 6 0 R/K 2/Alt(A title)>>",
        # It goes on to another page, where the numbers begin again.
        8: f"<</S/P/P 6 0 R/Pg {FIRST_PAGE} 0 R/K[<</MCID 1>> 0 <</MCID 1/Pg {SECOND}>>]>>",
    }
    catalog = "/StructTreeRoot 5 0 R"
    return read_page(content, page="/StructParents 3", catalog=catalog, objects=objects).tags


def test_tags_give_roles_and_order():
    tags = tagged(5)
    assert [tags[mcid].order for mcid in range(3)] == [2, 1, 0]
    assert [element.role for element in tags[2].path] == ["Document", "H1"]
    assert (tags[2].alt, tags[0].alt) == ("A title", "")
    assert tags[0].path == tags[1].path


def test_a_looping_structure_tree_is_ignored():
    assert tagged(8) == {}


def test_bookmarks_even_where_they_loop():
    objects = NAME_LEAF | {
        5: "<</Title<FEFF4E00001B000D>/Dest(new)/First 6 0 R/Next 7 0 R>>",
        6: f"<</Title(Inner \\(a\\))/A<</S/GoTo/D[{FIRST_PAGE} 0 R/Fit]>>>>",
        7: "<</Title<FEFF 001B656E001B 004C006F00730074>/Next 5 0 R>>",  # marked as English
    }
    data = make_pdf("", "", catalog=NAMES + "/Outlines<</First 5 0 R>>", objects=objects)
    assert PdfFile(data).info().bookmarks == [
        Bookmark("一", 1, 2, 200),
        Bookmark("Inner (a)", 2, 1, None),
        Bookmark("Lost", 1, None, None),
    ]


@pytest.mark.parametrize(("view", "top"), [("/XYZ 50 700 0", 50), ("/FitH 700", None)])
def test_a_bookmark_follows_a_turned_page(view, top):
    item = f"<</Title(A)/Dest[{FIRST_PAGE} 0 R{view}]>>"
    data = make_pdf("", page="/Rotate 90", catalog="/Outlines<</First 5 0 R>>", objects={5: item})
    assert PdfFile(data).info().bookmarks == [Bookmark("A", 1, 1, top)]


def test_labels_title_and_producer():
    labels = "/PageLabels<</Nums[0<</S/r/St 4>> 2<</S/D/P(A-)>> 3<</S/A/St 27>> 4<<>>]>>"
    stated = "/Info<</Title(Tom\\220s\\nplan)/Producer<EFBBBFE4B8AD>>>"
    info = PdfFile(make_pdf(*[""] * 5, catalog=labels, trailer=stated)).info()
    assert info.labels == {1: "iv", 2: "v", 3: "A-1", 4: "AA"}
    assert (info.title, info.producer, info.page_count) == ("Tom’s plan", "中", 5)
