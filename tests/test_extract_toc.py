import io
from random import Random

import pikepdf
import pytest

from handmade import make_pdf, text
from prose import paragraph, wrapped
from untypeset import Options, convert, extract_toc
from untypeset.output.toc import flatten

NAMES = ["North", "South", "East", "West"]


def bookmarked(*marks, names=NAMES):
    """A heading on each page, and bookmarks given as (title, page from 1, *children)."""
    pages = [
        text(name, y=200, size=18, font="F2") + wrapped(paragraph(Random(name)), y=230)
        for name in names
    ]

    def item(title, page, *children):
        made = pikepdf.OutlineItem(title, page - 1)
        made.children += [item(*child) for child in children]
        return made

    saved = io.BytesIO()
    with pikepdf.open(io.BytesIO(make_pdf(*pages))) as pdf:
        with pdf.open_outline() as outline:
            outline.root.extend(item(*mark) for mark in marks)
        pdf.save(saved)
    return saved.getvalue()


def entries(toc):
    return [(entry.level, entry.title, entry.page) for entry in flatten(toc)]


GOOD = [("Cold parts", 1, ("Lakes", 2), ("Figure 1. A lake", 2)), ("Warm parts", 3)]
INFERRED = [(1, name, page) for page, name in enumerate(NAMES, 1)]


def test_good_bookmarks_are_used_without_reading_pages():
    progress = []
    toc = extract_toc(bookmarked(*GOOD), on_progress=lambda *step: progress.append(step))
    assert entries(toc) == [(1, "Cold parts", 1), (2, "Lakes", 2), (1, "Warm parts", 3)]
    assert (toc.source, progress) == ("bookmarks", [])


def test_bookmarks_keep_to_the_chosen_pages():
    toc = extract_toc(bookmarked(*GOOD), Options(pages="2-"))
    assert entries(toc) == [(1, "Lakes", 2), (1, "Warm parts", 3)]


def test_infer_ignores_them():
    toc = extract_toc(bookmarked(*GOOD), Options(infer=True))
    assert (toc.source, entries(toc)) == ("headings", INFERRED)


@pytest.mark.parametrize(
    "marks",
    [
        [],
        [("cover.pdf", 1), ("body final.docx", 2)],
        [(f"Page {n}", n) for n in range(1, 5)],
        [(f"DSC_{n:04}", n) for n in range(1, 5)],
        [("Figures", 1, ("Figure 1", 1), ("Figure 2", 2)), ("Tables", 3, ("Table 1", 3))],
        [("Cold parts", 1), ("Warm parts", 1)],
    ],
)
def test_junk_bookmarks_are_passed_over(marks):
    toc = extract_toc(bookmarked(*marks))
    assert (toc.source, entries(toc)) == ("headings", INFERRED)


def test_a_bookmark_for_every_page_of_a_long_file_is_junk():
    names = [f"{a} {b}" for a in NAMES for b in ("bay", "cape", "isle", "reef", "sound")]
    marks = [(f"Opening words of {name}", page) for page, name in enumerate(names, 1)]
    assert extract_toc(bookmarked(*marks, names=names)).source == "headings"


def test_a_shortened_bookmark_still_gives_its_heading_a_level():
    names = ["The northern harbours of the realm", "The southern harbours of the realm"]
    pdf = bookmarked((names[0], 1, ("The southern harbours of th...", 2)), names=names)
    assert entries(convert(pdf).toc) == [(1, names[0], 1), (2, names[1], 2)]


def test_a_picture_has_no_bookmarks_to_look_for(monkeypatch):
    monkeypatch.setattr("untypeset.toc.convert", lambda *_: convert(bookmarked()))
    assert extract_toc(b"\x89PNG\r\n\x1a\n").source == "headings"
