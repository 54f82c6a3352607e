from random import Random

import pytest

from handmade import text
from prose import lines, outline, paragraph, read, wrap, wrapped

MONO = {"font": "F4", "size": 11}
TEXTS = [paragraph(Random(seed)) for seed in range(4)]
FULL = "The opening line of this paragraph is long enough to reach the margin, where we"


@pytest.mark.parametrize("word", ["type", "is"])
def test_a_sentence_that_leads_up_to_a_listing_ends_before_it(word):
    lead = FULL.replace("where we", word)
    code = "list_everything(in_the_library, with_versions=True)"
    content = wrapped(TEXTS[0]) + text(lead, y=300) + text(code, x=96, y=316, **MONO)
    assert outline(read(content).blocks)[1:] == [lead, ("code", code)]


def test_a_sentence_may_wrap_into_a_word_of_code():
    line = FULL.replace("where we", "where it is")
    content = wrapped(TEXTS[0]) + text(line, y=300) + text("false", y=314, **MONO)
    assert outline(read(content).blocks)[1] == f"{line} false"


def test_a_listing_on_the_next_page_is_no_part_of_an_earlier_line():
    first = wrapped(TEXTS[0]) + text(FULL, y=300) + wrapped(TEXTS[1], y=400)
    blocks = outline(read(first, text("make install", font="F4")).blocks)
    assert blocks == [TEXTS[0], FULL, TEXTS[1], ("code", "make install")]


def test_a_manual_with_more_code_than_prose_keeps_its_listings():
    code = [f"result_{n} = measure(river, season={n}, evening=True)" for n in range(14)]
    content = lines(*wrap(TEXTS[0], 36)) + lines(*code, y=300, **MONO)
    assert outline(read(content).blocks) == [TEXTS[0], ("code", "\n".join(code))]


def test_a_comment_in_roman_type_is_part_of_its_listing():
    code = lines("x <- 1", "y <- 2 #", "z <- 3", y=300, **MONO)
    comment = text("The second of them.", x=130, y=314, size=11)
    assert outline(read(wrapped(TEXTS[0]) + code + comment).blocks)[1:] == [
        ("code", "x <- 1\ny <- 2 # The second of them.\nz <- 3")
    ]


def test_a_listing_goes_on_over_a_page_in_another_colour():
    first = wrapped(TEXTS[0]) + "0 .6 0 rg " + text("# The last of it.", y=700, **MONO)
    blocks = outline(read(first, text("done()", **MONO)).blocks)
    assert blocks[1:] == [("code", "# The last of it.\ndone()")]
