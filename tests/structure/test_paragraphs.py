from random import Random

import pytest

from handmade import text
from prose import lines, outline, paragraph, read, typeset, wrapped
from untypeset import convert

OPENING = "The opening line of this paragraph is long enough to reach the margin, where it"


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("mea-", "sures it all.", "measures it all."),
        ("self-", "evident.", "self-evident."),
        ("hard-", "won, as hard-won goes.", "hard-won, as hard-won goes."),
        ("Anglo-", "Saxon.", "Anglo-Saxon."),
        ("pre-", "and post-war.", "pre- and post-war."),
        ("https://a.org/", "b/c.html ends.", "https://a.org/b/c.html ends."),
    ],
)
def test_line_ends_are_mended(end, start, joined):
    broken = lines(f"{OPENING} hyphen-", "ates a word, as it hyphenates others.", y=200)
    found = outline(read(lines(f"{OPENING} {end}", start) + broken).blocks)
    assert found[0] == f"{OPENING} {joined}"


def test_references_with_hanging_indents_stay_apart():
    random = Random(1)
    entries = [f"Author, {letter}. {paragraph(random, 2)}" for letter in "ABCDE"]
    setting = "#set par(hanging-indent: 2em, spacing: 0.65em, justify: true)\n"
    assert outline(convert(typeset(setting + "\n\n".join(entries))).blocks) == entries


def test_a_paragraph_goes_on_past_a_page_break_and_a_caption():
    first = lines(
        OPENING, "goes on for a second line that is just as long, and stops short of the", y=700
    )
    caption = text("Table 1. A caption that stands at the top.", size=9)
    document = read(wrapped(paragraph(Random(5))) + first, caption + text("Atlantic coast.", y=300))
    assert outline(document.blocks)[1].endswith("stops short of the Atlantic coast.")
    assert [place.page for place in document.blocks[1].places] == [1, 2]


def test_an_address_keeps_its_line_breaks():
    address = ["Jane Roe", "12 Harbour Street", "Northport"]
    content = wrapped(paragraph(Random(2))) + lines(*address, y=300)
    assert outline(read(content).blocks)[1] == "\n".join(address)


def test_an_inset_passage_is_a_quotation():
    random = Random(3)
    before, quoted, after = (paragraph(random) + " " + paragraph(random) for _ in range(3))
    source = f"#set par(justify: true)\n{before}\n\n#pad(x: 3em)[{quoted}]\n\n{after}"
    assert outline(convert(typeset(source)).blocks) == [before, ("quote", quoted), after]


def test_a_listing_keeps_its_indent_across_pages():
    first = wrapped(paragraph(Random(4))) + text("def f():", y=700, size=10, font="F4")
    second = text("return 1", x=96, size=10, font="F4")
    assert outline(read(first, second).blocks)[1] == ("code", "def f():\n    return 1")


def test_a_paragraph_does_not_leap_like_text():
    later = paragraph(Random(6))
    first = lines(OPENING, OPENING) + wrapped(later, y=200)
    assert outline(read(first, text("stands alone.")).blocks)[1:] == [later, "stands alone."]


def test_a_small_letter_carries_a_paragraph_past_an_abbreviation():
    first = lines(
        OPENING, "goes on for a second line that is just as long, and ends in the frog L."
    )
    [found] = outline(read(first, text("larvaepartus of Sulawesi.")).blocks)
    assert found.endswith("frog L. larvaepartus of Sulawesi.")


def test_a_raised_mark_does_not_hide_the_end_of_a_sentence():
    last = "goes on for a second line that is just as long, and stops just at the edge of it."
    first = lines(OPENING, last) + text("4", x=479, y=110, size=7)
    assert len(read(first, wrapped(paragraph(Random(7)))).blocks) == 2


def test_a_signature_and_its_date_stay_on_their_own_lines():
    body = lines(
        *["本公司在报告期内持续加强内部管理和风险控制各项业务平稳发展经营业绩"] * 2, "增长。"
    )
    signed = text("北港市人民政府办公室", x=348, y=200) + text("二〇二六年四月", x=384, y=214)
    assert outline(read(body + signed).blocks)[1] == "北港市人民政府办公室\n二〇二六年四月"
