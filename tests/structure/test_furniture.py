from random import Random

import pytest

from handmade import text
from prose import outline, paragraph, read, wrapped

BODIES = [paragraph(Random(seed)) for seed in range(10)]


def book(decorate):
    return read(*(decorate(n) + wrapped(body, y=110) for n, body in enumerate(BODIES, 1)))


def test_alternating_headers_and_page_numbers_go_and_are_listed():
    def decorate(n):
        chapter = "Of Rivers" if n < 8 else "Of Hills" if n == 9 else "Of Seas"
        return text(chapter if n % 2 else "A Book", y=60, size=9) + text(f"- {n + 40} -", 290, 760)

    document = book(decorate)
    assert outline(document.blocks) == BODIES
    assert [item.kind for item in document.removed] == ["header", "page-number"] * 10
    assert [page.label for page in document.pages] == [str(n) for n in range(41, 51)]


def test_text_that_happens_to_recur_far_away_stays():
    document = book(lambda n: text("See the notes.", y=70) if n in (2, 9) else "")
    assert outline(document.blocks).count("See the notes.") == 2


def test_a_slide_title_stays_however_it_repeats():
    document = book(lambda n: text("Results" if n < 6 else "Outlook", y=60, size=24))
    assert not document.removed


def test_watermarks_and_side_stamps_go():
    watermark = "BT /F1 60 Tf 0.8 g .7 .7 -.7 .7 150 300 Tm (CONFIDENTIAL) Tj 0 g ET\n"
    stamp = "BT /F1 14 Tf 0 1 -1 0 30 450 Tm (Downloaded on a Monday) Tj ET\n"
    document = book(lambda n: watermark + stamp * (n == 1))
    assert outline(document.blocks) == BODIES
    assert sorted(item.kind for item in document.removed) == ["stamp"] + ["watermark"] * 10


def test_chapters_of_one_page_each_keep_their_titles():
    assert not book(lambda n: text(f"Chapter {n}", y=70, size=14, font="F2")).removed


@pytest.mark.parametrize(("word", "font"), [("SCHEDULE", "F1"), ("Exhibit", "F1"), ("Day", "F2")])
def test_titles_that_count_up_with_the_pages_stay(word, font):
    assert not book(lambda n: text(f"{word} {n}", y=70, font=font)).removed


def test_a_first_line_that_every_letter_shares_stays():
    assert not book(lambda n: text("We write to tell you of the following matters.", y=96)).removed


def test_a_lone_numbered_page_loses_its_header_and_a_first_page_keeps_it():
    def removed(number):
        header = text("Annals of Testing", y=40, size=9)
        document = read(header + wrapped(BODIES[0]) + text(number, 290, 760))
        return [item.text for item in document.removed]

    assert removed("48") == ["Annals of Testing", "48"]
    assert removed("1") == ["1"]
