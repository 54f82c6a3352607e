import zlib
from pathlib import Path

import pytest

from handmade import FIRST_PAGE, make_pdf, stream
from untypeset import limits
from untypeset.errors import LimitError
from untypeset.pdf import PdfFile
from untypeset.source import read_source


def deflated(unit, count, entries=""):
    return stream(zlib.compress(unit * count, 1), f"/Filter/FlateDecode{entries}")


def page_of(unit, count):
    return make_pdf("", objects={FIRST_PAGE + 1: deflated(unit, count)})


def nested_forms(depth, calls):
    forms = {
        100 + n: stream(
            "/X Do " * calls, f"/Subtype/Form/Resources<</XObject<</X {101 + n} 0 R>>>>"
        )
        for n in range(depth)
    }
    return make_pdf("/X Do", resources="/XObject<</X 100 0 R>>", objects=forms)


def many_objects():
    table = deflated(b"\1", limits.OBJECTS.most + 1, "/Type/XRef/W[0 1 0]")
    return b"%PDF-1.7\n1 0 obj" + table + b"\nendobj\nstartxref\n9\n%%EOF"


EXCESSES = {
    "page-count": lambda: make_pdf("", objects={2: f"<</Kids[{'50 0 R ' * 50_001}]>>"}),
    "object-count": many_objects,
    "inflated-size": lambda: page_of(b" ", limits.INFLATED_BYTES.most + 1),
    "object-size": lambda: make_pdf("", page="/Long[" + f"(a){' ' * 999}" * 16_000 + "]"),
    "nesting": lambda: make_pdf("", page="/Deep" + "[" * 5000),
    "form-depth": lambda: nested_forms(50, 1),
    "operators": lambda: page_of(b"i ", limits.OPERATORS.most + 1),
    "page-items": lambda: page_of(b"0 0 m " + b"9 0 l 0 0 l " * 500 + b"S ", 501),
    "page-text": lambda: page_of(b"/F1 9 Tf (" + b"a" * 4_000_000 + b") Tj", 1),
}


@pytest.mark.parametrize("kind", EXCESSES)
def test_going_past_a_limit_is_refused_by_name(kind):
    with pytest.raises(LimitError, match="which is the limit") as raised:
        PdfFile(EXCESSES[kind]()).page(1)
    assert raised.value.kind == kind


def test_forms_that_multiply_count_toward_the_operators(monkeypatch):
    monkeypatch.setattr("untypeset.pdf.content.OPERATORS", limits.OPERATORS._replace(most=1000))
    with pytest.raises(LimitError, match=r"Page 1: .* drawing operators"):
        PdfFile(nested_forms(30, 2)).page(1)


def test_a_large_file_is_refused_unread(tmp_path):
    with (tmp_path / "large.pdf").open("wb") as file:
        file.truncate(limits.FILE_BYTES.most + 1)
    with pytest.raises(LimitError, match="500 MB"):
        read_source(tmp_path / "large.pdf")


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs/limits.md").read_text(encoding="utf-8")
    for limit in vars(limits).values():
        if isinstance(limit, limits.Limit):
            (row,) = [line for line in manual.splitlines() if f"`{limit.kind}`" in line]
            assert f" {limit.most:,} " in row or f" {limit.most // limits.MEGABYTE} MB " in row


def test_a_hopeless_page_is_refused_before_it_is_drawn():
    # Drawing it would meet the limit on items first.
    with pytest.raises(LimitError, match="drawing operators"):
        PdfFile(page_of(b"0 0 m 9 9 l S ", limits.OPERATORS.most + 1)).page(1)
