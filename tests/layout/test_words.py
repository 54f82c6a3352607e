import pytest

from handmade import text
from prose import lines, outline, read
from untypeset.document import Span
from untypeset.layout.bidi import logical_order

FILLER = lines("Plain words stand here to show the size of the running text.", y=400)


def spans_of(content, **options):
    return read(content + FILLER, **options).blocks[0].spans


def test_letter_spaced_words_keep_their_own_spaces():
    assert spans_of("q 3 Tc " + text("widely spaced words.") + "Q") == [
        Span("widely spaced words.")
    ]


def test_text_drawn_a_character_at_a_time_in_any_order_makes_words():
    placed = [text(letter, 72 + 7.2 * n, font="F4") for n, letter in enumerate("two words")]
    assert outline(read("".join(placed[::-1])).blocks) == ["two words"]


def test_chinese_gets_no_spaces_when_justified_or_wrapped():
    rows = ["这是一段被拉开字距以便两端对齐的中文文字它在行末", "折行以后继续。"]
    assert outline(read("2 Tc " + lines(*rows)).blocks) == ["".join(rows)]


def test_scripts_are_marked():
    content = "BT /F1 12 Tf 72 700 Td (H) Tj /F1 8 Tf -2 Ts (2) Tj /F1 12 Tf 0 Ts (O per m) Tj "
    spans = spans_of(content + "/F1 8 Tf 4 Ts (3) Tj 0 Ts /F1 12 Tf (.) Tj ET ")
    assert [(span.text, span.script) for span in spans] == [
        ("H", ""), ("2", "sub"), ("O per m", ""), ("3", "super"), (".", ""),
    ]  # fmt: skip


def test_a_rule_through_words_strikes_them_and_an_underline_does_not():
    rules = "96 703.5 m 112.7 703.5 l 72 698.5 m 91 698.5 l 0.5 w S "
    assert spans_of(text("Pay ten now.") + rules) == [
        Span("Pay "), Span("ten", strike=True), Span(" now."),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("target", "kept"), [("https://example.org/", True), ("javascript:alert", False)]
)
def test_a_link_covers_whole_words_and_only_safe_targets(target, kept):
    link = f"/Annots[<</Subtype/Link/Rect[96 697 117 710]/A<</S/URI/URI({target})>>>>]"
    linked = [span.text for span in spans_of(text("See here, then."), page=link) if span.link]
    assert linked == (["here"] if kept else [])


def test_a_drop_cap_starts_the_first_word():
    beside = lines(
        "nce upon a time there was a long", "story that ran beside its initial and", x=100
    )
    content = text("O", y=114, size=34) + beside + text("then on below it.", y=128)
    assert outline(read(content).blocks) == [
        "Once upon a time there was a long story that ran beside its initial and then on below it."
    ]


@pytest.mark.parametrize(
    ("shown", "meant"),
    [
        ("םולש 2024 תנשב", "בשנת 2024 שלום"),
        (".הבוט Open Source תנכות", "תוכנת Open Source טובה."),
        ("ןאכ (Session) הלועפ", "פעולה (Session) כאן"),
        ("ןאכ )Session( הלועפ", "פעולה (Session) כאן"),
    ],
)
def test_right_to_left_text_is_put_in_logical_order(shown, meant):
    assert logical_order([Span(shown)], rtl=True) == [Span(meant)]


def test_a_hebrew_phrase_in_an_english_line_is_turned_alone():
    assert logical_order([Span("say םלוע םולש twice")], rtl=False) == [Span("say שלום עולם twice")]


def test_vertical_writing_is_read_down_and_from_the_right():
    columns = ["春眠不觉晓处处闻啼鸟夜来风雨声，花", "落知多少。"]
    content = "".join(
        text(character, 400 - 20 * across, 100 + 12 * down)
        for across, column in enumerate(columns)
        for down, character in enumerate(column)
    )
    document = read(content)
    assert outline(document.blocks) == ["".join(columns)]
    assert document.blocks[0].places[0].box == pytest.approx((380, 90, 412, 294), abs=1)


def test_a_symbol_drawn_as_a_picture_gets_a_notice():
    picture = "q 10 0 0 10 94 699 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q "
    document = read(text("Let") + picture + text("be real.", x=107) + FILLER)
    assert [(notice.kind, notice.page) for notice in document.notices] == [("inline-pictures", 1)]


def test_a_decimal_point_from_an_italic_font_is_plain():
    content = "BT /F1 12 Tf 72 700 Td (It is 3) Tj /F3 12 Tf (.) Tj /F1 12 Tf (14 m.) Tj ET "
    assert spans_of(content) == [Span("It is 3.14 m.")]


def test_a_field_name_that_is_spread_out_is_one_word():
    assert spans_of(text("甲") + text("方：星河科技。", x=108)) == [Span("甲方：星河科技。")]
