import pytest

from untypeset.document import TocEntry
from untypeset.errors import InputError
from untypeset.output.toc import flatten, limit_depth, read_toc, restore_places, write_toc

OUTLINE = [
    TocEntry("1 概述", 1, 1, children=[TocEntry("1.1 架构设计", 2, 3)]),
    TocEntry("*a* <b> &amp; \\* (Page 9)", 1, 4),
]


def test_a_line_for_each_entry():
    assert write_toc(OUTLINE[:1]) == "# 1 概述 (Page 1)\n## 1.1 架构设计 (Page 3)\n"


@pytest.mark.parametrize("format", ["markdown", "json"])
def test_an_outline_reads_back(format):
    assert read_toc(write_toc(OUTLINE, format)) == OUTLINE


@pytest.mark.parametrize(
    "line",
    [
        "##R&D (page 3)\r\n\r\n",
        "  ## R&D\t（第３页） ",
        "＃＃\u3000R&D (p. 3)",
        "## R&amp;D(Page3)",
        '```json\n[{"title": "R&D", "level": 2.0, "page": "3"}]\n```',
    ],
)
def test_entries_as_people_type_them(line):
    assert read_toc(line) == [TocEntry("R&D", 2, 3)]


@pytest.mark.parametrize("line", ["## No page", "No level (Page 2)", "# (Page 2)", "# A (Page 0)"])
def test_a_line_that_is_no_entry_is_named(line):
    with pytest.raises(InputError, match="Line 3 "):
        read_toc(f"# A (Page 1)\n\n{line}\n")


@pytest.mark.parametrize("text", ["", "[]", "[{", '[{"title": "A"}]', "[1]"])
def test_an_unusable_outline_is_refused(text):
    with pytest.raises(InputError, match="outline"):
        read_toc(text)


def test_depth_counts_nesting():
    assert [entry.page for entry in flatten(limit_depth(OUTLINE, 1))] == [1, 4]


def test_corrected_titles_find_their_headings_again():
    found = [TocEntry(t, 1, 2, top=y) for t, y in [("Intr0duction", 9), ("Note", 50), ("Note", 90)]]
    edited = read_toc("# Introduction (Page 2)\n# Note (Page 2)\n# Note (Page 2)\n# Maps (Page 2)")
    restore_places(edited, found)
    assert [entry.top for entry in edited] == [9, 50, 90, None]
