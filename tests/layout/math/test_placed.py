"""Glyphs placed one by one, as TeX and Word's equation editors place them."""

import random
from dataclasses import replace

import pytest

from untypeset.layout.lines import find_lines
from untypeset.layout.math import find_formulas, with_formulas
from untypeset.layout.text import LineReader
from untypeset.page import Page, Rule, Run, Shape, Style

ITALIC = ("CMMI10", "Times-Italic")


def run(text, font, x, y=100, size=10, width=None, depth=0):
    """A glyph with a depth hangs from its origin, and is centred on the axis."""
    x1 = x + (width or 0.5 * size * len(text))
    top, bottom = y - 0.8 * size, y + 0.2 * size
    if depth:
        top, bottom = y - 2.5 - depth / 2, y - 2.5 + depth / 2
    return Run(text, x, top, x1, bottom, y, Style(font, size, italic=font in ITALIC))


def words(*pairs, y=100):
    """Each text with its font, a space apart."""
    runs, x = [], 72
    for text, font in pairs:
        runs.append(run(text, font, x, y))
        x = runs[-1].x1 + 3
    return runs


def read(runs, rules=(), shapes=()):
    """The equations, and the text of the other lines."""
    page = Page(1, 600, 800, runs, list(rules), shapes=list(shapes))
    reader = LineReader(page)
    floats, lines = find_formulas(page, find_lines(runs), reader, [])
    spans = [reader.read(line).spans for line in lines]
    return floats, ["".join(f"${s.text}$" if s.math else s.text for s in line) for line in spans]


def tex_equation():
    runs = [
        run("y", "CMMI10", 200),
        run("\u0338", "CMSY10", 208, width=0.01),
        run("=", "CMR10", 208, width=7.8),
        run("(", "CMEX10", 218.5, width=7.9, depth=30),
        run("n", "CMMI10", 231, 87.5, 7),
        run("∑", "CMEX10", 226.4, width=14.4, depth=14),
        run("i", "CMMI10", 231.8, 111.7, 7),
        run("a", "CMMI10", 244, 93.2),
        run("2", "CMR10", 244, 106.9),
        run(")", "CMEX10", 250.5, width=7.9, depth=30),
        run("2", "CMR10", 258.4, 85, 7),
        run("(3.1)", "CMR10", 480),
    ]
    return runs, [Rule(244, 97.3, 249, 97.7)]


def test_computer_modern():
    (equation,), lines = read(*tex_equation())
    assert equation.latex == r"y \ne \left(\sum_i^n \frac{a}{2}\right)^2"
    assert (equation.number, lines) == ("3.1", [])


def test_a_fraction_that_has_lost_its_bar_is_not_guessed():
    runs = [
        run("y", "CMMI10", 200),
        run("=", "CMR10", 208, width=7.8),
        run("abcde", "CMMI10", 220, 93.2),
        run("x", "CMMI10", 230, 106.9),
        run("(1)", "CMR10", 480),
    ]
    (equation,), lines = read(runs)
    assert (equation.latex, equation.text, lines) == ("", "y = abcde x", [])
    (equation,), _ = read(runs, [Rule(220, 97.3, 245, 97.7)])
    assert equation.latex == r"y = \frac{abcde}{x}"


def test_an_unknown_glyph_is_not_guessed():
    line = words(("so", "CMR10"), ("x", "CMMI10"), ("\ufffd", "CMSY10"), ("y", "CMMI10"))
    assert read(line)[1] == ["so x \ufffd y"]
    runs, rules = tex_equation()
    runs[0] = replace(runs[0], text="\ufffd")
    assert read(runs, rules)[0][0].latex == ""


def test_an_editor_that_draws_font_by_font_and_its_root_as_strokes():
    runs = [
        run("2", "Times-Roman", 227),
        run("y", "Times-Italic", 200),
        run("x", "Times-Italic", 232.3),
        run("=", "Symbol", 208),
        run("(4)", "Times-Roman", 480),
    ]
    strokes = [Shape(219, 96, 222, 101), Shape(222, 90, 226, 101)]
    (equation,), _ = read(runs, [Rule(226, 90, 238, 90.4)], strokes)
    assert (equation.latex, equation.number) == (r"y = \sqrt{2x}", "4")


def test_times_with_symbol():
    roman, italic = "Times-Roman", "Times-Italic"
    formula = words(("when", roman), ("a", italic), ("≤", "Symbol"), ("b", italic), ("or", roman))
    assert read(formula)[1] == [r"when $a \le b$ or"]
    statistic = words(("with", roman), ("p", italic), ("≤", "Symbol"), ("0.05", roman))
    assert read(statistic)[1] == ["with p ≤ 0.05"]
    assert read(words(("the", roman), ("β", "Symbol"), ("cells", roman)))[1] == ["the β cells"]


def test_cambria_math_is_also_words_fallback_font():
    math, roman = "CambriaMath", "Times-Roman"
    formula = words(("for", roman), ("0", math), ("<", math), ("𝑥", math), ("and", roman))
    assert read(formula)[1] == ["for $0 < x$ and"]
    assert read(words(("60", roman), ("∼", math), ("80", roman), ("ffi", math)))[1] == [
        "60 ∼ 80 ffi"
    ]


def test_a_cell_has_no_displayed_equations():
    runs = [run("a", "CMMI10", 200, 96, 7), run("b", "CMMI10", 200, 103.5, 7)]
    page = Page(1, 600, 800, runs, [Rule(200, 97.3, 203.5, 97.7)])
    (line,) = with_formulas(find_lines(runs), page)
    assert [piece.text for piece in line.runs] == [r"\frac{a}{b}"]


def test_a_page_without_mathematics_is_left_alone():
    runs = words(("•", "Symbol"), ("plain", "CMR10"), ("text", "Times-Italic"))
    page, lines = Page(1, 600, 800, runs), find_lines(runs)
    assert find_formulas(page, lines, LineReader(page), [])[1] is lines


def test_displaced_glyphs_lose_no_words():
    chance = random.Random(1)
    for _ in range(200):
        runs, rules = tex_equation()
        runs += words(("alpha", "CMR10"), ("x", "CMMI10"), ("omega", "CMR10"), y=120)
        for index, piece in enumerate(runs):
            dx, dy = chance.choice([(0, 0), (chance.gauss(0, 8), chance.gauss(0, 6))])
            runs[index] = replace(
                piece, x0=piece.x0 + dx, x1=piece.x1 + dx, top=piece.top + dy,
                bottom=piece.bottom + dy, baseline=piece.baseline + dy,
            )  # fmt: skip
        equations, lines = read(runs, rules)
        text = " ".join([*lines, *(equation.text for equation in equations)])
        assert (text.count("alpha"), text.count("omega")) == (1, 1)


def test_a_root_that_a_browser_draws_as_one_outline():
    runs = [
        run("y", "CMMI10", 200),
        run("=", "CMR10", 208, width=7.8),
        run("x", "CMMI10", 227),
        run("(4)", "CMR10", 480),
    ]
    (equation,), _ = read(runs, shapes=[Shape(218.6, 91, 232, 102, filled=True)])
    assert equation.latex == r"y = \sqrt{x}"
    bar = Rule(226.5, 91, 232, 91.4)  # the reader finds it in the outline
    (equation,), _ = read(runs, [bar], [Shape(218.6, 91, 232, 102, filled=True)])
    assert equation.latex == r"y = \sqrt{x}"


def test_bold_letters_are_vectors_beside_an_operator_only():
    runs = words(("A", "Bold"), ("shows", "CMR10"), ("v", "Bold"), ("∈", "CMSY10"), ("V", "CMMI10"))
    runs = [replace(r, style=r.style._replace(bold=r.style.font == "Bold")) for r in runs]
    assert read(runs)[1] == [r"A shows $\mathbf{v} \in V$"]


def test_a_short_brace():
    runs = [run("a", "CMMI10", 286), run("=", "CMR10", 294, width=7.7), run("b", "CMMI10", 304.5)]
    runs += [run("+", "CMR10", 311, width=7.8), run("c", "CMMI10", 321, width=4.3)]
    tips = zip("⏟⏞⏞⏟", (304.5, 310.4, 314.9, 320.8), strict=True)
    runs += [run(tip, "CMEX10", x, 105, width=4.5) for tip, x in tips]
    runs += [run("d", "CMMI10", 312.8, 114.5, 7), run("(1)", "CMR10", 480)]
    (equation,), _ = read(runs, [Rule(x, 103.8, x + 1.4, 105) for x in (309, 319.4)])
    assert equation.latex == r"a = \underbrace{b + c}_d"


def office(*glyphs):
    """Each text with its x, and then any of y, size and width, in LibreOffice's fonts."""
    fonts = [
        "Times-Italic" if text.isalpha() else "Times-Roman" if text.isdigit() else "OpenSymbol"
        for text, *_ in glyphs
    ]
    return [run(text, font, *rest) for font, (text, *rest) in zip(fonts, glyphs, strict=True)]


def numbered(runs, rules=()):
    (equation,), lines = read([*runs, run("(1)", "Times-Roman", 480)], rules)
    assert lines == []
    return equation


def test_brackets_that_are_scaled_up_leave_their_content_on_the_baseline():
    runs = office(
        ("h", 200), ("=", 206, 100, 10, 8), ("(", 215, 101.2, 11.7, 2), ("x", 218),
        ("t", 223, 102.5, 6), (")", 227, 101.2, 11.7, 2),
    )  # fmt: skip
    assert numbered(runs).latex == r"h = \left(x_t\right)"


def test_a_scaled_root_over_a_fraction():
    runs = office(
        ("T", 200), ("=", 206, 100, 10, 8), ("√", 215, 107, 29, 5.3), ("L", 222.5, 93.8),
        ("g", 222.5, 107),
    )  # fmt: skip
    rules = [Rule(220.5, 83.8, 229, 84.2), Rule(221.3, 96.9, 228.5, 97.4)]
    assert numbered(runs, rules).latex == r"T = \sqrt{\frac{L}{g}}"


def test_two_scaled_matrices_side_by_side():
    runs = office(
        ("y", 200), ("=", 206, 100, 10, 8), ("(", 215, 104.3, 22, 3.4), ("a", 220, 95),
        ("b", 220, 107), ("c", 270, 95), ("d", 270, 107), (")(", 276, 104.3, 22, 7),
        ("u", 285, 95), ("v", 285, 107), (")", 291, 104.3, 22, 3.4),
    )  # fmt: skip
    assert numbered(runs).latex == (
        r"y = \begin{pmatrix} a & c \\ b & d \end{pmatrix}\begin{pmatrix} u \\ v \end{pmatrix}"
    )


def test_libreoffices_hat_and_the_limits_of_its_integral():
    runs = office(
        ("^", 200, 100, 10, 4), ("y", 200), ("=", 206, 100, 10, 8), ("∫", 215, 101.2, 14.6, 8.4),
        ("0", 217.6, 109.3, 6), ("1", 217.6, 88, 6), ("x", 226),
    )  # fmt: skip
    assert numbered(runs).latex == r"\hat{y} = \int\limits_0^1 x"


def test_a_slanted_function_keeps_its_argument():
    runs = words(("so", "Times-Roman")) + office(
        ("f", 85, 100, 10, 2.7), ("(", 90), ("x", 95), (")=", 100), ("y", 110)
    )
    assert read(runs)[1] == ["so $f(x) = y$"]


def test_scripts_that_nobody_writes_are_not_guessed():
    runs = [run("y", "CMMI10", 200), run("=", "CMR10", 208, width=7.8), run("(", "CMR10", 218)]
    runs += [run("a", "CMMI10", 223, 96, 7), run("b", "CMMI10", 223, 102.5, 7)]
    assert numbered([*runs, run(")", "CMR10", 227)]).latex == ""


def test_an_unread_formula_that_was_drawn_font_by_font_is_given_from_left_to_right():
    runs = [run("x", "Times-Italic", 200), run("y", "Times-Italic", 216)]
    runs += [run("=", "Symbol", 208), run("\ufffd", "MT-Extra", 224)]
    assert numbered(runs).text == "x = y \ufffd"


def test_fractions_close_above_each_other_in_a_matrix():
    runs = [run("(", "CMEX10", 200, width=7.4, depth=24)]
    runs += [
        run(n, "CMR7", 208.6, y, 7) for n, y in zip("1234", (90, 97.4, 102, 109.4), strict=True)
    ]
    runs += [run("x", "CMMI10", 223, 94), run("y", "CMMI10", 223, 106)]
    runs += [run(")", "CMEX10", 229, width=7.4, depth=24)]
    rules = [Rule(208.6, y, 212.1, y + 0.4) for y in (91.2, 103.2)]
    latex = r"\begin{pmatrix} \frac{1}{2} & x \\ \frac{3}{4} & y \end{pmatrix}"
    assert numbered(runs, rules).latex == latex


def test_an_arrow_of_several_pieces_over_letters():
    runs = [run("←", "CMSY10", 200, 93.2, width=10), run("−", "CMSY10", 207.5, 93.2, width=7.8)]
    runs += [run("AB", "CMMI10", 200, width=15), run("=", "CMR10", 218, width=7.8)]
    assert numbered([*runs, run("0", "CMR10", 228.5)]).latex == r"\overleftarrow{AB} = 0"


def test_a_double_integral():
    runs = [run("∫", "CMEX10", x, width=5.6, depth=22) for x in (200, 206.7)]
    assert numbered([*runs, run("fg", "CMMI10", 217)]).latex == r"\iint fg"


def test_a_number_that_is_squeezed_against_its_equation():
    runs = [run("xy", "CMMI10", 200), run("=", "CMR10", 213), run("z.", "CMMI10", 221)]
    (equation,), _ = read([*runs, run("(7)", "CMR10", 236)])
    assert (equation.latex, equation.number) == ("xy = z.", "7")


def test_a_greek_capital_in_texs_text_font_is_a_variable_but_an_ohm_is_not():
    assert read(words(("of", "CMR10"), ("Φ", "CMR10"), ("is", "CMR10")))[1] == [r"of $\Phi$ is"]
    assert read(words(("5", "CMR10"), ("Ω", "CMR10"), ("is", "CMR10")))[1] == ["5 Ω is"]


def test_a_raised_ring_after_a_number_is_a_degree_sign():
    def line(before, font, after):
        return [
            run(before, font, 72, width=10),
            run("◦", "CMSY7", 82, 96.4, 7),
            run(after, "CMR10", 86),
        ]

    assert read(line("25", "CMR10", "C"))[1] == ["25°C"]
    assert read(line("in", "CMR10", "C)"))[1] == ["in°C)"]
    seconds = [run("30", "CMR10", 72), *[run("′", "CMSY7", x, 96.4, 7) for x in (82, 85.5)]]
    (row,) = with_formulas(find_lines(seconds), Page(1, 600, 800, seconds))
    assert [(piece.text, piece.baseline) for piece in row.runs] == [("30", 100), *[("′", 100)] * 2]
    assert read(line("x", "CMMI10", ","))[1] == [r"$x^{\circ}$,"]


def test_a_matrix_whose_brackets_are_outlines_is_one_unread_formula():
    runs = [run("v", "CMMI10", 200), run("=", "CMR10", 208, width=7.8)]
    runs += [run(text, "CMMI10", 226, y) for text, y in (("abcde", 88), ("fghij", 112))]
    (equation,), lines = read(runs, shapes=[Shape(x, 78, x + 4, 117, True) for x in (220, 253)])
    assert (equation.latex, equation.text, lines) == ("", "v = abcde fghij", [])


def test_a_slash_that_is_drawn_long_after_its_relation():
    runs = words(("x", "CMMI10"), ("=", "CMR10"), ("y", "CMMI10"), ("here", "CMR10"))
    assert read([*runs, run("\u0338", "CMSY10", runs[1].x0)])[1] == [r"$x \ne y$ here"]


def tall_column(cell):
    runs = [run("v", "CMMI10", 200), run("=", "CMR10", 208, width=7.8)]
    for x, pieces in ((219, "⎛⎜⎝"), (234, "⎞⎟⎠")):
        for piece, top, bottom in zip(
            pieces, (76.5, 94.5, 100.5), (94.5, 100.5, 118.5), strict=True
        ):
            runs.append(
                replace(run(piece, "CMEX10", x, top + 9, width=8.7), top=top, bottom=bottom)
            )
        runs += [
            run(c, "CMMI10", 228, y) for c, y in zip(cell, (88, 100, 112), strict=True) if x == 219
        ]
    return numbered(runs)


def test_a_delimiter_of_several_pieces():
    assert tall_column("abc").latex == r"v = \begin{pmatrix} a \\ b \\ c \end{pmatrix}"
    assert tall_column("a\ufffdc").text == "v = ( a \ufffd c )"


@pytest.mark.parametrize(
    ("glyphs", "latex"),
    [
        ([("−", 0, 7.8), ("→", 6.1, 10)], r"a \longrightarrow b"),
        ([(".", 0, 2.8), (".", 4.4, 2.8), (".", 8.8, 2.8)], r"a\ldots b"),
        ([("lim", 0, 14), ("sup", 15.7, 15)], r"a\limsup b"),
    ],
)
def test_a_symbol_of_several_glyphs(glyphs, latex):
    runs = [run(text, "CMR10", 207 + x, width=width) for text, x, width in glyphs]
    runs = [run("a", "CMMI10", 200), *runs, run("b", "CMMI10", runs[-1].x1 + 1.7)]
    assert numbered(runs).latex == latex


def test_a_number_in_a_ring_is_no_formula():
    runs = [run("◯", "CMSY10", 72, width=10), run("1", "CMR10", 74.5), run("x", "CMMI10", 86)]
    assert read(runs)[1][0].endswith("1 $x$")


def test_a_phrase_in_an_equation():
    runs = words(
        ("x", "CMMI10"),
        ("=", "CMR10"),
        ("0", "CMR10"),
        ("for", "CMR10"),
        ("all,", "CMR10"),
        ("some", "CMR10"),
        ("xyz", "CMMI10"),
    )
    assert numbered(runs).latex == r"x = 0\text{ for all, some }xyz"


def test_the_micro_of_a_unit_is_no_formula():
    runs = [run("5", "CMR10", 72), run("μ", "CMMI10", 80), run("m", "CMR10", 85)]
    assert read(runs)[1] == ["5 μm"]


def test_a_sentence_keeps_the_bracket_that_it_closes():
    runs = [run("(see", "CMR10", 72), run("x", "CMMI10", 95), run(")", "CMR10", 100)]
    assert read(runs)[1] == ["(see $x$)"]


def test_a_lone_italic_letter_is_a_variable_on_a_page_of_mathematics():
    roman, italic = "Times-Roman", "Times-Italic"
    formula = ("when", roman), ("a", italic), ("≤", "Symbol"), ("b", italic), ("holds" * 5, roman)
    runs = [piece for y in range(100, 172, 12) for piece in words(*formula, y=y)]
    last = words(("then", roman), ("n", italic), ("grows" * 5, roman), y=172)
    assert read(runs + last)[1][-1].startswith("then $n$ grows")
    assert read(runs[:5] + last)[1][-1].startswith("then n grows")
