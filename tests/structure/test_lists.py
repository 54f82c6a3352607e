from random import Random

import pytest

from handmade import text
from prose import lines, outline, paragraph, read, typeset
from untypeset import convert
from untypeset.structure.markers import read_marker


def test_lists_nest_with_their_own_numbers_and_paragraphs():
    opening = paragraph(Random(1))
    source = f"""{opening}
#set enum(numbering: "1.a)i.")
+ The first item ends here.

  It has a second paragraph.
  + A lettered item.
  + Another, with bullets:
    - One.
    - Two.
+ The second item.

The text goes on."""
    bullets = ("list", ("", "One."), ("", "Two."))
    assert outline(convert(typeset(source.replace("1.a)i.", "1.a."))).blocks) == [
        opening,
        (
            "list",
            (
                "1.",
                "The first item ends here.",
                "It has a second paragraph.",
                ("list", ("a.", "A lettered item."), ("b.", "Another, with bullets:", bullets)),
            ),
            ("2.", "The second item."),
        ),
        "The text goes on.",
    ]


def test_chinese_numbers_nest_without_indents():
    content = lines(
        "（一）先说第一件事；", "①其中的一点；", "②其中的另一点；", "（二）再说第二件事。"
    )
    inner = ("list", ("①", "其中的一点；"), ("②", "其中的另一点；"))
    assert outline(read(content).blocks) == [
        ("list", ("（一）", "先说第一件事；", inner), ("（二）", "再说第二件事。"))
    ]


def test_an_initial_alone_starts_no_list():
    assert outline(read(text("J. Smith wrote this.")).blocks) == ["J. Smith wrote this."]


@pytest.mark.parametrize(
    ("first", "second"),
    [("h) x", "i) x"), ("(i) x", "(ii) x"), ("（九）甲", "（十）乙"), ("[9] x", "[10] x")],
)
def test_markers_count_on(first, second):
    assert read_marker(second).follows(read_marker(first))
    assert not read_marker(first).follows(read_marker(second))


@pytest.mark.parametrize("words", ["3.5 million", "e.g. this", "1990. A year", "-5 degrees"])
def test_numbers_in_prose_are_not_markers(words):
    assert read_marker(words) is None


def test_bullets_drawn_as_shapes_make_a_list():
    dots = "".join(
        f"62 {y} m 64 {y + 3} 67 {y + 3} 67 {y} c 67 {y - 3} 62 {y - 3} 62 {y} c f\n"
        for y in (704, 690)
    )
    found = outline(read(dots + lines("Apples", "Pears")).blocks)
    assert found == [("list", ("", "Apples"), ("", "Pears"))]


def test_tick_boxes_in_a_row_are_not_a_list():
    assert outline(read(text("□是 □否")).blocks) == ["□是 □否"]


def item(marker, words, x, y):
    return text(marker, x=x, y=y) + text(words, x=x + 24, y=y)


def test_a_lone_dash_in_the_margin_of_its_text_is_an_item():
    content = (
        item("1.", "One.", 72, 100) + item("-", "Only.", 96, 116) + item("2.", "Two.", 72, 132)
    )
    assert outline(read(content).blocks) == [
        ("list", ("1.", "One.", ("list", ("", "Only."))), ("2.", "Two."))
    ]


def test_an_item_on_a_new_page_joins_the_list_at_its_own_indent():
    first = "".join(item("-", f"Level {n}.", 72 + 36 * n, 700 + 16 * n) for n in range(3))
    [found] = outline(read(first, item("-", "Again.", 72, 100)).blocks)
    assert found[-1] == ("", "Again.")


def test_chinese_numbers_are_written_as_markdown_numbers():
    document = read(lines("1、空调六台；", "2、办公桌椅二十套。"))
    assert document.markdown() == "1. 空调六台；\n2. 办公桌椅二十套。\n"
