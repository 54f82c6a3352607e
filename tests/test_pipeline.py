import io

import pytest

from handmade import make_pdf, text
from prose import outline
from untypeset import NoTextError, OptionError, Options, convert, pipeline
from untypeset.inspection import inspect

PAGES = [text(f"The {word} page says so.", y=300) for word in ("first", "second", "third")]
SCAN = "q 600 0 0 800 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G ID abcd EI Q"


def test_a_path_bytes_and_a_file_convert_alike(tmp_path):
    data = make_pdf(*PAGES)
    (tmp_path / "a.pdf").write_bytes(data)
    results = {
        convert(source).markdown() for source in (data, io.BytesIO(data), tmp_path / "a.pdf")
    }
    assert results == {
        "The first page says so.\n\nThe second page says so.\n\nThe third page says so.\n"
    }


def test_chosen_pages_are_converted_and_counted():
    calls = []
    document = convert(make_pdf(*PAGES), Options(pages="3-9,1"), lambda *step: calls.append(step))
    assert outline(document.blocks) == ["The first page says so.", "The third page says so."]
    assert calls == [(1, 2), (2, 2)]


@pytest.mark.parametrize("pages", ["0", "3-1", "one", "1,,2", "7"])
def test_a_bad_page_range_is_refused(pages):
    with pytest.raises(OptionError):
        convert(make_pdf(*PAGES), Options(pages=pages))


def test_a_scan_among_text_pages_leaves_a_marker():
    document = convert(make_pdf(PAGES[0], SCAN, PAGES[2]))
    assert outline(document.blocks)[1] == ("notice",)
    assert [(notice.kind, notice.page) for notice in document.notices] == [("scan", 2)]


def test_a_file_of_scans_needs_ocr():
    with pytest.raises(NoTextError, match="needs OCR"):
        convert(make_pdf(SCAN, SCAN))


def test_a_failure_on_one_page_costs_that_page_alone(monkeypatch):
    lay_out = pipeline.lay_out
    monkeypatch.setattr(pipeline, "lay_out", lambda page: lay_out(page if page.number != 2 else 0))
    document = convert(make_pdf(*PAGES))
    assert outline(document.blocks) == [
        "The first page says so.",
        ("notice",),
        "The third page says so.",
    ]
    assert "Page 2" in document.markdown()


def test_inspect_draws_the_chosen_page_with_its_text_as_text():
    html = inspect(make_pdf(PAGES[0], text("<script>x</script> runs.", y=300)), Options(pages="2"))
    assert "&lt;script&gt;" in html
    assert "<script" not in html
    assert ">2 paragraph<" in html
    assert ">first<" not in html
