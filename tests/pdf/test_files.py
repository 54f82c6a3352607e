"""Files as people really save them: saved again, locked, damaged, or no PDF at all."""

import contextlib
import gc
import io
import pickle
import re
import sys

import pikepdf
import pypdf
import pytest

from handmade import FIRST_PAGE, make_pdf, read_page, stream, text, words_of
from untypeset.errors import InputError, PasswordError
from untypeset.pdf import PdfFile
from untypeset.source import read_source

CONTENTS = [text(f"Page {n}") + text("中文", y=200) + "9 9 99 99 re S" for n in (1, 2, 3)]
CLEAN = make_pdf(*CONTENTS, trailer="/Info 5 0 R", objects={5: "<</Title(Plan)/Subject()>>"})


def pages(data, password=None):
    file = PdfFile(data, password)
    return [file.page(number) for number in range(1, file.page_count + 1)]


def saved(change=None, **options):
    output = io.BytesIO()
    with pikepdf.open(io.BytesIO(CLEAN)) as pdf:
        if change:
            change(pdf)
        pdf.save(output, **options)
    return output.getvalue()


def locked(revision, user=""):
    is_aes = revision >= 4
    encryption = pikepdf.Encryption(
        user=user, owner="boss", R=revision, aes=is_aes, metadata=is_aes
    )
    return saved(encryption=encryption, object_stream_mode=pikepdf.ObjectStreamMode.generate)


def split_contents(pdf):
    for page in pdf.pages:
        page.Contents = pikepdf.Array(map(pdf.make_stream, page.Contents.read_bytes().split()))


PACKED = saved(object_stream_mode=pikepdf.ObjectStreamMode.generate)
TABLE_AT = CLEAN.index(b"xref")


@pytest.mark.parametrize(
    "data",
    [PACKED, saved(linearize=True), saved(qdf=True), saved(split_contents)]
    + [locked(revision) for revision in (2, 3, 4, 6)],
    ids=["packed", "linearised", "qdf", "split", "R2", "R3", "R4", "R6"],
)
def test_saving_again_changes_nothing(data):
    assert pages(data) == pages(CLEAN)
    assert PdfFile(data).info() == PdfFile(CLEAN).info()


DAMAGED = {
    "bytes before": b"HTTP/1.1 200 OK\r\n\r\n" + CLEAN,
    "bytes after": CLEAN + bytes(5000),
    "no header": CLEAN.replace(b"%PDF-1.7", b"        "),
    "shifted": CLEAN.replace(b"\n1 0 obj", b"\n%padding\n1 0 obj"),
    "shifted, packed": PACKED.replace(b"\n", b"\n%padding\n", 1),
    "wrong offsets": re.sub(rb"\d{10}(?= 00000 n)", b"0000000009", CLEAN),
    "no table": CLEAN[:TABLE_AT] + b"%%EOF",
    "looping": CLEAN.replace(b"/Size", b"/Prev %d/Size" % TABLE_AT),
    "short lengths": re.sub(rb"/Length \d", b"/Length  ", CLEAN),
    "long lengths": re.sub(rb"/Length \d", b"/Length 9", CLEAN),
    "no endobj": CLEAN.replace(b"endobj", b"      "),
    "looping kids": make_pdf(
        *CONTENTS, objects={4: f"[<</Kids 4 0 R>> {FIRST_PAGE + 2} 0 R]"}
    ).replace(b" %d 0 R]/Count" % (FIRST_PAGE + 2), b"<</Kids 4 0 R>>]/Count"),
    "looping tree": CLEAN.replace(b"]/Count", b" 2 0 R]/Count"),
}


@pytest.mark.parametrize("data", DAMAGED.values(), ids=DAMAGED)
def test_damage_that_viewers_forgive(data):
    assert pages(data) == pages(CLEAN)
    assert not PdfFile(data).info().notices


def test_nul_and_comments_are_white_space():
    objects = {FIRST_PAGE + 3: stream(CONTENTS[0]).replace(b">>", b">>\0%note\n")}
    data = make_pdf(*CONTENTS, objects=objects).replace(b" 0 ", b"\x000\0")
    assert pages(data) == pages(CLEAN)


def test_an_update_replaces_an_object():
    update = b"%d 0 obj\n%s\nendobj\n" % (FIRST_PAGE + 3, stream(text("new")))
    table = b"xref\n%d 1\n%010d 00000 n \ntrailer<</Root 1 0 R/Prev %d>>\nstartxref\n%d\n%%%%EOF"
    table %= (FIRST_PAGE + 3, len(CLEAN), TABLE_AT, len(CLEAN + update))
    for data in (CLEAN + update + table, CLEAN + update + b"%%EOF" + b"startxref 1"):
        assert [words_of(page)[0] for page in pages(data)] == ["new", "Page", "Page"]


def test_unbalanced_operators_and_missing_fonts_are_forgiven():
    page = read_page("Q ET EMC 1 2 cm q BT /None 12 Tf --72 7.0.0 Td 144 0 Td (fine) Tj oops")
    assert (words_of(page), page.notices) == (["fine"], [])


def test_text_in_a_lost_font_is_kept_with_a_warning():
    first, second = pages(make_pdf(text("guess", font="X"), text("sure"), fonts="/X 9 0 R"))
    assert (words_of(first), second.notices) == (["guess"], [])
    assert [(n.kind, n.missing) for n in first.notices] == [("damaged-page", False)]


def test_a_cut_download_keeps_the_pages_that_arrived():
    data = CLEAN[: CLEAN.index(b"Page 3".hex().encode())]
    assert [[n.kind for n in page.notices] for page in pages(data)] == [[], [], ["damaged-page"]]
    assert [notice.kind for notice in PdfFile(data).info().notices] == ["truncated"]


@pytest.mark.parametrize(
    "broken",
    [
        {FIRST_PAGE + 1: "null"},
        {FIRST_PAGE + 1: "<</Type/Page/Parent 2 0 R/Cont\0\0\0"},
        {FIRST_PAGE + 4: "null"},
        {FIRST_PAGE + 4: stream(b"x\x9c\xff\xff", "/Filter/FlateDecode")},
        {FIRST_PAGE + 4: stream("BT (never closed Tj ET")},
        {FIRST_PAGE + 4: stream("BI /W 1 ID never ended")},
        {FIRST_PAGE + 4: stream("these are only some words, and no operators at all")},
    ],
)
def test_a_bad_page_costs_that_page_alone(broken):
    first, second, third = pages(make_pdf(*CONTENTS, objects=broken))
    assert [first, third] == pages(CLEAN)[::2]
    assert [(n.kind, n.page, n.missing) for n in second.notices] == [("damaged-page", 2, True)]


def test_lost_pages_are_reported():
    fewer = PdfFile(CLEAN.replace(b"/Count 3", b"/Count 5"))
    assert [(n.kind, n.missing) for n in fewer.info().notices] == [("missing-pages", True)]
    treeless = PdfFile(CLEAN.replace(b"/Pages 2 0 R", b""))
    assert [notice.kind for notice in treeless.info().notices] == ["damaged-file"]
    assert treeless.page(3) == pages(CLEAN)[2]


@pytest.mark.filterwarnings("ignore:.*R=5")
@pytest.mark.parametrize(("revision", "password"), [(3, "key"), (4, "clé"), (5, "钥"), (6, "密码")])
def test_passwords(revision, password):
    data = locked(revision, password)
    assert pages(data, password) == pages(data, "boss") == pages(CLEAN)
    for attempt, kind in [(None, "password-needed"), ("错\0", "wrong-password")]:
        with pytest.raises(PasswordError) as raised:
            PdfFile(data, attempt)
        assert raised.value.kind == kind


def test_a_file_with_only_its_attachments_locked_needs_no_password():
    settings = "/Encrypt<</Filter/Standard/V 4/R 4/EFF/StdCF/CF<</StdCF<</CFM/AESV2>>>>>>"
    assert pages(make_pdf(*CONTENTS, trailer=settings)) == pages(CLEAN)


def test_strings_and_streams_may_be_locked_differently():
    data = locked(4).replace(b"/StrF /StdCF", b"            ")
    assert pages(data) == pages(CLEAN)


def test_permissions_of_zero():
    output = io.BytesIO()
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(CLEAN))
    writer.encrypt("", "boss", permissions_flag=0, algorithm="RC4-128")
    writer.write(output)
    assert pages(output.getvalue()) == pages(CLEAN)


def test_a_needless_password_does_no_harm():
    assert pages(locked(6), "for another file") == pages(CLEAN)


@pytest.mark.parametrize(
    ("data", "kind", "words"),
    [
        (b"", "empty", "empty"),
        (b"\n<!DOCTYPE html><p>Get %PDF-1.7 here", "not-pdf", "web page"),
        (b"PK\x03\x04....word/document.xml", "not-pdf", "Word"),
        (b"\x89PNG\r\n", "not-pdf", "picture"),
        (b"just text", "not-pdf", "not a PDF"),
        (CLEAN[:40], "truncated", "cut short"),
        (b"%PDF-1.4\nnothing\nstartxref\n0\n%%EOF", "damaged", "damaged"),
        (make_pdf(), "no-pages", "no pages"),
        (make_pdf("", catalog="/NeedsRendering true/AcroForm<</XFA[]>>"), "xfa-form", "XFA"),
        (
            make_pdf("", catalog="/Collection<<>>/Names<</EmbeddedFiles<</Names[]>>>>"),
            "portfolio",
            "portfolio",
        ),
        (
            make_pdf("", trailer="/Encrypt<</Filter/Adobe.PubSec/V 4>>"),
            "unsupported-encryption",
            "certificate",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_cause_has_its_message(data, kind, words):
    with pytest.raises(InputError, match=words) as raised:
        PdfFile(data)
    assert raised.value.kind == kind


def test_pages_are_independent_and_can_be_sent_to_another_process():
    file = PdfFile(PACKED)
    backwards = [pickle.loads(pickle.dumps(file.page(number))) for number in (3, 2, 1)]
    assert backwards == [PdfFile(PACKED).page(number) for number in (3, 2, 1)]


@pytest.mark.parametrize("data", [PACKED, locked(4, "key")], ids=["read", "refused"])
def test_a_dropped_file_is_freed_without_a_collection(data):
    gc.disable()
    try:
        references = sys.getrefcount(data)
        with contextlib.suppress(PasswordError):
            pages(data)
        assert sys.getrefcount(data) == references
    finally:
        gc.enable()


def test_sources(tmp_path):
    path = tmp_path / "年报 1.PDF"
    path.write_bytes(CLEAN)
    for source in (path, str(path), bytearray(CLEAN), io.BytesIO(CLEAN)):
        assert read_source(source) == CLEAN
    for source, words in [
        (tmp_path / "no", "no such"),
        (tmp_path, "folder"),
        (io.StringIO(), "rb"),
    ]:
        with pytest.raises(InputError, match=words):
            read_source(source)
