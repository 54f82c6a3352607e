"""Glyphs placed one by one, as TeX and Word's equation editors place them."""

import random
from dataclasses import replace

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
