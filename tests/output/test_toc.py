import pytest

from untypeset.document import Document, Heading, PageInfo, Paragraph, Place, Span, TocEntry
from untypeset.errors import InputError
from untypeset.geometry import Box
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
    assert read_toc(line) == [TocEntry("R&D", 1, 3)]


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


def test_edited_entries_find_their_places_again():
    def at(top):
        return [Place(2, Box(0, top, 1, top + 1))]

    blocks = [
        Heading([Span("Intr0duction")], 1, places=at(9)),
        Paragraph([Span("Note that this is no heading.")], places=at(30)),
        Heading([Span("Note")], 1, places=at(50)),
        Heading([Span("Note")], 1, places=at(90)),
        Paragraph([Span("Scope. This heading was missed.")], places=at(120)),
    ]
    titles = ["Introduction", "Note", "Note", "Scope", "Maps"]
    edited = [TocEntry(title, 1, 2) for title in titles]
    restore_places(edited, Document(blocks, [PageInfo(2, "ii", 600, 800)]))
    assert [entry.top for entry in edited] == [9, 50, 90, 120, None]
    assert edited[0].label == "ii"
