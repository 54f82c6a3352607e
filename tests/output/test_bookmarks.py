from io import BytesIO

import pikepdf
import pytest

from handmade import make_pdf, text
from untypeset.document import TocEntry
from untypeset.errors import InputError, PasswordError
from untypeset.output.bookmarks import HEADROOM, add_bookmarks
from untypeset.pdf import PdfFile

OUTLINE = [
    TocEntry("第一章 (总则)", 1, 1, children=[TocEntry("A", 2, 1), TocEntry("B", 2, 2)]),
    TocEntry("Two", 1, 2, top=100 + HEADROOM),
]
EXPECTED = [("第一章 (总则)", 1, [("A", 1, []), ("B", 2, [])]), ("Two", 2, [])]


def saved(page="", **options):
    out = BytesIO()
    # qpdf distrusts object numbers that are high for the size of a file, hence the padding.
    with pikepdf.open(BytesIO(make_pdf(text("One"), text("Two") + " " * 4000, page=page))) as pdf:
        pdf.docinfo["/Title"] = "Kept"
        pdf.Root.Lang = "zh-CN"
        pdf.save(out, **options)
    return out.getvalue()


def opened(data, password=""):
    pdf = pikepdf.open(BytesIO(data), password=password, attempt_recovery=False)
    assert pdf.check_pdf_syntax() == []
    assert (pdf.docinfo["/Title"], pdf.Root.Lang) == ("Kept", "zh-CN")
    return pdf


def bookmarks(pdf, items=None):
    return [
        (item.title, pikepdf.Page(item.destination[0]).index + 1, bookmarks(pdf, item.children))
        for item in (pdf.open_outline().root if items is None else items)
    ]


@pytest.mark.parametrize("streams", ["disable", "generate"])
@pytest.mark.parametrize("revision", [None, 3, 4, 6])
def test_bookmarks_are_appended_to_the_unchanged_file(streams, revision):
    modern = revision != 3
    encryption = revision and pikepdf.Encryption(
        user="密码" if revision == 6 else "u", owner="o", R=revision, aes=modern, metadata=modern
    )
    data = saved(
        object_stream_mode=getattr(pikepdf.ObjectStreamMode, streams), encryption=encryption
    )
    password = encryption.user if encryption else ""
    result = add_bookmarks(data, OUTLINE, password)
    assert result.startswith(data)
    pdf = opened(result, password)
    assert bookmarks(pdf) == EXPECTED
    assert pdf.is_encrypted == bool(revision)
    assert PdfFile(result, password).page(2).runs[0].text == "Two"


def test_new_bookmarks_replace_old_ones():
    first = add_bookmarks(saved(linearize=True), [TocEntry("Old", 1, 1)])
    assert bookmarks(opened(add_bookmarks(first, OUTLINE))) == EXPECTED


@pytest.mark.parametrize("password", ["", "u"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"junk\n" + data,
        lambda data: data[: data.rindex(b"startxref")],
        lambda data: data[: data.rindex(b"startxref")] + b"startxref\n99\n%%EOF\n",
    ],
)
def test_a_damaged_file_is_repaired_under_the_same_password(damage, password):
    data = saved(encryption=pikepdf.Encryption(user=password, owner="o") if password else None)
    pdf = opened(add_bookmarks(damage(data), OUTLINE, password), password)
    assert bookmarks(pdf) == EXPECTED
    assert pdf.is_encrypted == bool(password)


@pytest.mark.parametrize(
    ("rotate", "corner"), [(0, [10, 680]), (90, [110, 20]), (180, [590, 120]), (270, [490, 780])]
)
def test_a_bookmark_jumps_to_its_heading_on_a_cropped_and_turned_page(rotate, corner):
    pdf = opened(add_bookmarks(saved(f"/CropBox[10 20 590 780]/Rotate {rotate}"), OUTLINE))
    assert list(pdf.open_outline().root[1].destination)[2:4] == corner


def test_faults_are_named():
    with pytest.raises(InputError, match="page 7, but the last page is 2"):
        add_bookmarks(saved(), [TocEntry("Far", 1, 7)])
    with pytest.raises(PasswordError):
        add_bookmarks(saved(encryption=pikepdf.Encryption(user="u", owner="o")), OUTLINE, "x")
    with pytest.raises(InputError, match="too damaged"):
        add_bookmarks(b"%PDF-1.4\n", OUTLINE)
