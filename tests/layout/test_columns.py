import textwrap
from random import Random

import pytest

from handmade import text
from prose import lines, outline, paragraph, read, sentence, wrap, wrapped
from untypeset.layout.columns import find_columns
from untypeset.layout.lines import make_line
from untypeset.page import Run, Style

SMALL = {"size": 10, "pitch": 12}


def story(seed, sentences=12):
    random = Random(seed)
    return " ".join(sentence(random) for _ in range(sentences))


def in_columns(words, y, by_rows=False):
    rows = wrap(words, 22)
    half = next(n for n in range(len(rows) // 2, len(rows)) if not rows[n - 1].endswith("."))
    placed = [(n * 12 + y, 60, row) for n, row in enumerate(rows[:half])]
    placed += [(n * 12 + y, 310, row) for n, row in enumerate(rows[half:])]
    return "".join(text(row, x, y, 10) for y, x, row in (sorted(placed) if by_rows else placed))


@pytest.mark.parametrize("by_rows", [False, True])
def test_columns_are_read_between_the_text_that_spans_them(by_rows):
    above, body, below = story(1, 3), story(2), story(3, 3)
    content = wrapped(above, 47, x=60, **SMALL) + in_columns(body, 200, by_rows)
    content += wrapped(below, 47, x=60, y=500, **SMALL)
    assert outline(read(content).blocks) == [above, body, below]


def test_two_articles_on_the_same_columns_are_read_one_after_the_other():
    first, second = story(4), story(5)
    assert outline(read(in_columns(first, 100) + in_columns(second, 330)).blocks) == [first, second]


def test_a_sidebar_stays_out_of_the_sentences():
    main, aside = story(6), story(7, 3)
    content = wrapped(aside, 13, x=430, y=131, size=8, pitch=10) + wrapped(main, 32, **SMALL)
    assert outline(read(content).blocks) == [main, aside]


def test_both_columns_read_on_round_a_pull_quote():
    words = story(8, 30).split()
    content, used = "", []
    for column in (0, 1):
        for row in range(24):
            narrow = 9 <= row < 15
            line = textwrap.wrap(" ".join(words), 24 if narrow else 38)[0]
            words = words[len(line.split()) :]
            used.append(line)
            x = 60 if not column else 538 - 6 * len(line)
            content += text(line, x, 100 + 12 * row, 10, "F4")
    quote = lines("A line worth", "repeating here.", x=245, y=226, size=15, pitch=20, font="F3")
    found = [
        block if isinstance(block, str) else block[1]
        for block in outline(read(content + quote).blocks)
    ]
    assert " ".join(found).split() == [
        *" ".join(used).split(),
        *["A", "line", "worth", "repeating", "here."],
    ]


def test_indented_code_is_not_a_second_column():
    code = ["{", "        first_long_statement(with_arguments);", "        second(one);", "}"] * 3
    content = wrapped(story(9, 8), **SMALL)
    for n, row in enumerate(code):
        content += text(row.strip(), 72 + 6 * (len(row) - len(row.strip())), 300 + 12 * n, 10, "F4")
    assert outline(read(content).blocks)[1:] == [("code", "\n".join(code))]


def test_margin_line_numbers_are_removed_and_listed():
    words = story(10)
    count = len(wrap(words, 36))
    document = read(lines(*map(str, range(1, count + 1)), x=30, **SMALL) + wrapped(words, **SMALL))
    assert outline(document.blocks) == [words]
    assert [removed.kind for removed in document.removed] == ["line-number"] * count


def test_the_numbers_of_a_listing_are_removed():
    content = wrapped(paragraph(Random(1)), **SMALL) + lines("1", "2", y=300, size=7)
    content += lines("a = 1", "b = a", x=86, y=300, size=10, font="F4")
    assert outline(read(content).blocks)[1:] == [("code", "a = 1\nb = a")]


def test_a_watermark_does_not_cut_the_columns():
    words = story(11)
    document = read("0.8 g " + text("DRAFT", 170, 190, 80) + "0 g " + in_columns(words, 100))
    assert outline(document.blocks)[0] == words


@pytest.mark.parametrize(
    "rows",
    [
        [("Buyer", "Seller"), ("Name: Ann Lee", "Name: Bo Kim"), ("On: 1 May", "On: 2 May")],
        [("甲方：星河", "乙方：远帆"), ("代表：张伟", "代表：李娜"), ("日期：五月", "日期：六月")],
    ],
)  # fmt: skip
def test_parties_that_sign_side_by_side_are_read_one_after_the_other(rows):
    content = wrapped(story(12, 4), **SMALL)
    for n, (left, right) in enumerate(rows):
        content += text(left, 72, 300 + 24 * n, 10) + text(right, 320, 300 + 24 * n, 10)
    markdown = read(content).markdown()
    places = [markdown.index(words) for side in zip(*rows, strict=True) for words in side]
    assert places == sorted(places)


def test_bullets_under_a_short_line_are_no_column():
    items = [story(seed, 1)[:70] for seed in (13, 14, 15)]
    content = text("Hence:", 72, 100, 10)
    for n, item in enumerate(items):
        content += text("\x95", 120, 120 + 14 * n, 10) + text(item, 144, 120 + 14 * n, 10)
    [_, (kind, *found)] = outline(read(content).blocks)
    assert (kind, [words for _, words in found]) == ("list", [item.strip() for item in items])


def test_a_tag_drawn_before_its_row_stays_in_it():
    content = text("[Command]", 450, 100, 10) + lines("reset", "Starts it again.", **SMALL)
    assert read(content).markdown().split() == ["reset", "[Command]", "Starts", "it", "again."]


def test_a_drawn_dot_makes_a_list_of_one_item():
    dot = "76 503 m 76 505.4 79.6 505.4 79.6 503 c 79.6 500.6 76 500.6 76 503 c f "
    blocks = read(wrapped(story(16, 4), **SMALL) + dot + text("Run the tests.", 88, 300, 10)).blocks
    assert outline(blocks)[1][0] == "list"


def test_right_to_left_columns_start_on_the_right():
    def stack(x):
        rows = [Run("א", x, y, x + 200, y + 10, y + 8, Style("", 10)) for y in range(0, 60, 12)]
        return [make_line([run]) for run in rows]

    right, left = stack(300), stack(50)
    assert find_columns(right + left, [], [], 10, rtl=True) == [right, left]
