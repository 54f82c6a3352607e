import json
from pathlib import Path

import pikepdf

from handmade import make_pdf


def bookmarks(path):
    with pikepdf.open(path) as pdf:
        return [(item.title, float(item.destination[3])) for item in pdf.open_outline().root]


def test_the_outline_is_printed_with_its_source(run, book):
    status, output, messages = run("toc", book())
    assert status == 0
    assert output == "# 1 Apples (Page 1)\n# 2 Bread (Page 2)\n# 3 Cheese (Page 3)\n"
    assert "headings" in messages


def test_named_input_and_output(run, book):
    assert run("toc", "--input", book(), "--output", "toc.json")[:2] == (0, "")
    first = json.loads(Path("toc.json").read_text())[0]
    assert list(first) == ["title", "level", "page", "label", "children"]


def test_a_corrected_outline_becomes_bookmarks_that_jump_to_the_headings(run, book):
    Path("toc.md").write_bytes("\ufeff# 2 Breads (Page 2)\r\n# 附录 (Page 3)\r\n".encode())
    assert run("toc", book(), "--from", "toc.md", "--write-pdf", "new.pdf")[:2] == (0, "")
    (title, y), added = bookmarks("new.pdf")
    assert (title, added) == ("2 Breads", ("附录", 800))
    assert 685 < y < 700  # the baseline is at 670, and the type is 20 points high


def test_a_file_with_no_text_takes_bookmarks(run):
    Path("scan.pdf").write_bytes(make_pdf(" " * 4000))
    outline = b"# Cover (Page 1)"
    assert run("toc", "scan.pdf", "--from", "-", "--write-pdf", "new.pdf", given=outline)[0] == 0
    assert bookmarks("new.pdf") == [("Cover", 800)]


def test_an_outline_in_another_encoding_is_refused_by_name(run, book):
    Path("toc.md").write_bytes("# 第一章 (Page 1)".encode("gbk"))
    status, _, messages = run("toc", book(), "--from", "toc.md")
    assert (status, "toc.md is not UTF-8" in messages) == (1, True)


def test_a_file_with_no_headings_says_so(run, pdf):
    status, output, messages = run("toc", pdf("a.pdf"))
    assert (status, output, "No headings" in messages) == (1, "", True)


def test_a_corrected_outline_is_not_overwritten(run, book):
    outline = "# Mine (Page 1)\n## Deeper (Page 2)\n"
    Path("toc.md").write_text(outline)
    assert run("toc", book(), "--from", "toc.md", "--depth", "1", "-o", "toc.md")[0] == 1
    assert Path("toc.md").read_text() == outline
