from random import Random

from handmade import text
from prose import lines, outline, paragraph, read, wrapped
from untypeset.document import List
from untypeset.output.toc import flatten


def entry(title, label, y, x=72):
    dots = "." * int((440 - x - 6.2 * len(title)) / 3.34)
    return text(f"{title} {dots}", x, y) + text(label, 480, y)


def section(title, seed):
    random = Random(seed)
    return wrapped(paragraph(random, 3)) + text(title, y=300) + wrapped(paragraph(random), y=330)


def test_contents_become_a_nested_list_without_leaders():
    content = (
        entry("Preface", "iii", 100)
        + entry("North", "1", 120)
        + text("Rivers, lakes and the other waters that are found in that part of the", 90, 140)
        + entry("country", "2", 154, x=90)
        + entry("South", "9", 174)
    )
    rivers = "Rivers, lakes and the other waters that are found in that part of the country 2"
    assert outline(read(content).blocks) == [
        ("list", ("", "Preface iii"), ("", "North 1", ("list", ("", rivers))), ("", "South 9"))
    ]


def test_contents_find_plain_headings_though_the_offset_drifts():
    contents = (
        entry("North", "1", 100)
        + entry("Rivers", "2", 120, x=90)
        + entry("South", "3", 140)
        + entry("Rivers", "4", 160, x=90)
    )
    plate = wrapped(paragraph(Random(9)))
    pages = [
        section("North", 1),
        section("Rivers", 2),
        plate,
        section("South", 3),
        section("Rivers", 4),
    ]
    found = [(e.level, e.title, e.page) for e in flatten(read(contents, *pages).toc)]
    assert found == [(1, "North", 2), (2, "Rivers", 3), (1, "South", 5), (2, "Rivers", 6)]


def test_an_index_loses_its_leaders_and_names_no_headings():
    words = [("Anchor", "1"), ("Buoy", "1"), ("Cable", "1"), ("Dock", "1")]
    index = "".join(entry(word, label, 100 + 20 * n) for n, (word, label) in enumerate(words))
    document = read(section("Anchor", 1), section("Buoy", 2), index)
    assert outline(document.blocks)[-1] == ("list", *[("", f"{w} {n}") for w, n in words])
    assert document.toc == []


def test_numbered_equations_are_not_contents():
    content = "".join(
        text(words, 200, y) + text(f"({n})", 480, y) + lines("which gives us", y=y + 25)
        for n, (words, y) in enumerate([("area", 100), ("volume", 160), ("mass", 220)], 1)
    )
    assert not any(isinstance(block, List) for block in read(content).blocks)


def test_figures_after_leaders_keep_their_signs():
    rows = [("Oslo", "-3"), ("Bern", "-4"), ("Kyiv", "-9"), ("Riga", "-12")]
    content = "".join(entry(city, low, 100 + 20 * n) for n, (city, low) in enumerate(rows))
    markdown = read(content).markdown()
    assert all(low in markdown for _, low in rows)


def test_an_index_in_groups_is_a_list_without_its_leaders():
    dots = ". " * 20
    rows = [f"zoom {dots}9", f"abort {dots}4, 12"]
    assert outline(read(lines(*rows)).blocks) == [("list", ("", "zoom 9"), ("", "abort 4, 12"))]
