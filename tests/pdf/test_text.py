import pytest

from handmade import read_page, stream, text, words_of
from untypeset.page import ARTIFACT, UNMARKED


def shown(operators, **options):
    return read_page(f"BT /F4 10 Tf 100 700 Td {operators} ET", **options)


def spans(page):
    return [(run.text, round(run.x0, 2), round(run.x1, 2)) for run in page.runs]


def test_a_run_is_a_word_in_its_em_square():
    first, second = shown("(one two) Tj").runs
    assert (first.x0, first.top, first.x1, first.bottom, first.baseline) == (100, 92, 118, 102, 100)
    assert (first.spaced, second.spaced) == (False, True)
    assert (first.style.font, first.style.size, first.style.mono) == ("Courier", 10, True)


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("[(ab) 50 (cd) -300 (ef)] TJ", [("abcd", 100, 123.5), ("ef", 126.5, 138.5)]),
        ("[-1000 (a)] TJ", [("a", 110, 116)]),
        ("(a) Tj 6 0 Td (b) Tj (c) Tj", [("abc", 100, 118)]),
        ("1 Tc (ab) Tj", [("ab", 100, 113)]),
        ("3 Tc (ab) Tj", [("a", 100, 106), ("b", 109, 115)]),
        ("5 Tc [(a) 500 (b)] TJ", [("ab", 100, 112)]),
        ("4 Tw (a b) Tj", [("a", 100, 106), ("b", 116, 122)]),
        ("50 Tz [(ab) -1000 (c)] TJ", [("ab", 100, 106), ("c", 111, 114)]),
        ("12 TL (a) Tj (b) ' 1 0 (c d) \"", [(c, 100, 106) for c in "abc"] + [("d", 113, 119)]),
        (r"(\101\(x\)\\) Tj <4 2> Tj", [("A(x)\\B", 100, 136)]),
    ],
)
def test_text_operators_place_glyphs(operators, expected):
    assert spans(shown(operators)) == expected


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("[(a)<62>(c)] TJ", "abc"),
        ("[(a<62>c)] TJ", "a<62>c"),
        ("[([(a)]TJ)(b)] TJ", "[(a)]TJb"),
        (r"[(a\)]TJ)(b\\)] TJ", "a)]TJb\\"),
        ("[(a]TJ[)0(b)0] TJ", "a]TJ[b"),
        ("[(a))(b)] TJ", "ab"),
        ("% a (remark) of 900 (words\n(a) Tj", "a"),
        ("(a\\\nb) Tj", "ab"),
        ("[(a%) %(no) 900\n (b)] % (nor\n TJ", "a%b"),
        ("(BI/W) Tj", "BI/W"),
    ],
)
def test_brackets_and_operators_in_strings_are_text(operators, expected):
    page = shown(operators)
    assert [(run.text, run.x0) for run in page.runs] == [(expected, 100)]
    assert not page.notices


@pytest.mark.parametrize("move", ["Td", "TD"])
def test_glyph_by_glyph_text_reads_like_any_other(move):
    steps = "".join(
        f" {x} 0 {move}<{ord(c):x}>Tj" for c, x in zip("bcde", (6, 6, 10, 6), strict=True)
    )
    page = shown(f"<61>Tj{steps} (f) Tj 0 -20 Td (g) Tj")
    assert spans(page) == [("abc", 100, 118), ("def", 122, 140), ("g", 128, 134)]


def test_runs_break_at_style_baseline_and_mark():
    page = shown(
        "(a) Tj 1 0 0 rg (b) Tj 3 Ts (c) Tj /P <</MCID 4>> BDC (d) Tj EMC /Artifact BMC (e) Tj EMC"
    )
    assert words_of(page) == list("abcde")
    assert [run.mcid for run in page.runs[2:]] == [UNMARKED, 4, ARTIFACT]
    assert (page.runs[1].style.color, page.runs[2].baseline) == (0xFF0000, 97)


@pytest.mark.parametrize("depth", [1, 2, 3, 500])
def test_parentheses_nest_to_any_depth(depth):
    inside = "(" * depth + "x" + ")" * depth
    page = read_page(f"BT /F1 1 Tf 10 700 Td ({inside} Tj) Tj ET" + text("after", size=1))
    assert words_of(page) == [inside, "Tj", "after"]
    assert not page.notices


def test_size_is_as_it_appears():
    page = read_page("2 0 0 2 0 0 cm BT /F1 1 Tf 7 0 0 7 50 50 Tm (big) Tj ET")
    assert page.runs[0].style.size == 14


def test_stroked_and_skewed_text_is_bold_and_italic():
    page = shown("2 Tr 0.3 w (a) Tj 0 w (b) Tj 0 Tr 1 0 0.3 1 200 700 Tm (c) Tj")
    styles = [(run.style.bold, run.style.italic) for run in page.runs]
    assert styles == [(True, False), (False, False), (False, True)]


def test_overprinted_lines_come_out_once_as_bold():
    lines = text("to be or to", x=72) + text("plain", y=200) + text("to be or to", x=72.3)
    page = read_page(lines)
    assert words_of(page) == ["to", "be", "or", "to", "plain"]
    assert [run.style.bold for run in page.runs] == [True] * 4 + [False]


def test_overprinted_characters_come_out_once_as_bold():
    glyphs = [text(c, x=96 + 12 * i + dx) for i, c in enumerate("重重点") for dx in (0, 0.3, 0.15)]
    page = read_page(text("普通") + "".join(glyphs))
    assert [(run.text, run.style.bold) for run in page.runs] == [("普通", False), ("重重点", True)]


def test_a_shadow_is_not_bold():
    (run,) = read_page("0.5 g" + text("Title", x=72.5) + "0 g" + text("Title")).runs
    assert (run.style.color, run.style.bold) == (0, False)


@pytest.mark.parametrize(
    ("operators", "word"),
    [
        (r"[(caf\264) 600 (es)] TJ", "cafés"),
        (r"[(na) (\250) 600 (ive)] TJ", "naïve"),
        (r"2 Ts (\264) Tj 0 Ts [600 (Ecole)] TJ", "École"),
        (r"[(C) 600 (\270) (a)] TJ", "Ça"),
        ("(a^b `c) Tj", "a^b`c"),
    ],
)
def test_separate_accents_compose(operators, word):
    assert "".join(words_of(shown(operators))) == word


@pytest.mark.parametrize(
    ("actual", "drawn", "words"),
    [
        ("(ffi)", "X", ["office"]),
        ("<FEFF00AD>", "-", ["o-ce"]),
        ("(x)", "X", ["oXce"]),
        ("(f a)", "XY", ["of", "ace"]),
    ],
)
def test_actual_text_replaces_what_is_drawn(actual, drawn, words):
    page = shown(f"(o) Tj /Span <</ActualText {actual}>> BDC ({drawn}) Tj EMC (ce) Tj")
    assert words_of(page) == words


def test_forms_are_placed_and_leave_the_state_alone():
    form = stream("1 0 0 rg Q Q" + text("in") + "/X Do", "/Subtype/Form/Matrix[1 0 0 1 10 -20]")
    page = read_page("q /X Do Q" + text("out"), resources="/XObject<</X 5 0 R>>", objects={5: form})
    found = [(run.text, run.x0, run.baseline, run.style.color) for run in page.runs]
    assert found == [("in", 82, 120, 0xFF0000), ("out", 72, 100, 0)]


def test_the_crop_box_is_the_page():
    page = read_page(text("in", 150, 200) + text("out", 10, 200), page="/CropBox[100 0 400 700]")
    assert (page.width, page.height) == (300, 700)
    assert [(run.text, run.x0, run.baseline) for run in page.runs] == [("in", 50, 100)]


@pytest.mark.parametrize(("rotation", "turn"), [(0, 90), (90, 0), (180, 270), (-90, 180)])
def test_a_sideways_page_is_turned_upright(rotation, turn):
    content = "BT /F4 10 Tf 0 1 -1 0 100 50 Tm (sideways) Tj ET" + text("7")
    page = read_page(content, page=f"/Rotate {rotation}")
    main, number = page.runs
    assert (page.width, page.height, page.turn) == (800, 600, turn)
    assert (main.x0, main.x1, main.baseline, main.angle, number.angle) == (50, 98, 100, 0, 90)


def test_an_ascii85_image_may_hold_the_letters_that_end_an_image():
    image = "BI /W 9/H 9/BPC 8/CS/G/F[/A85] ID\nabcdEI\nabc(defghijklmnop~>\nEI "
    assert words_of(read_page(image + text("after"))) == ["after"]


@pytest.mark.parametrize("own", ["/Resources<</ProcSet[/PDF]>>", ""])
def test_a_form_finds_the_fonts_of_its_page(own):
    form = stream(text("你好"), f"/Subtype/Form/BBox[0 0 600 800]{own}")
    page = read_page("/X Do", resources="/XObject<</X 5 0 R>>", objects={5: form})
    assert words_of(page) == ["你好"]


@pytest.mark.parametrize("entry", ["/Resources null", "/Resources<<>>", "/Contents[51 0 R null]"])
def test_empty_entries_of_a_page_count_as_absent(entry):
    page = read_page(text("你好"), page=entry)
    assert (words_of(page), page.notices) == (["你好"], [])


@pytest.mark.parametrize(
    ("rule", "words"),
    [("96.7 700 3.6 0.4", ["mm_"]), ("68.4 700 3.6 0.4", ["_mm"]), ("96.7 703 3.6 0.4", ["mm"])],
)
def test_a_short_rule_on_the_baseline_is_an_underscore(rule, words):
    page = read_page(f"BT /F1 12 Tf 120 Tz 72 700 Td (mm) Tj ET {rule} re f")
    assert (words_of(page), len(page.rules)) == (words, words == ["mm"])


def test_a_stroke_over_an_l_makes_a_polish_letter():
    font = "/T<</BaseFont/CMR10/FirstChar 1/Widths[278]/Encoding<</Differences[1/suppress]>>"
    font += "/FontDescriptor<</MissingWidth 500>>>>"
    page = read_page(r"BT /T 10 Tf 72 700 Td [(z\001) 278 (loty)] TJ ET", fonts=font)
    assert words_of(page) == ["złoty"]


def test_a_letter_in_a_ring_is_the_copyright_sign():
    font = "/T<</BaseFont/CMSY10/FirstChar 13/Widths[1000]"
    font += "/Encoding<</Differences[13/circlecopyrt]>>>>"
    content = text("c", x=75) + text("\r", font="T") + text("2020", x=88)
    assert words_of(read_page(content, fonts=font)) == ["©", "2020"]
