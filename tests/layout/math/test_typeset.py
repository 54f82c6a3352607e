"""Formulas set by Typst, in an OpenType math font."""

import pytest
import typst

from untypeset import convert
from untypeset.document import Formula, Paragraph, plain_text

BEFORE = (
    "The argument of the previous section carries over with hardly any change, and a reader who"
    " has followed it this far will not be surprised to meet"
)
AFTER = (
    "which plays the same part here as it did there, although the proof of that claim takes rather"
    " more work and is better left until the remaining tools have been assembled."
)


def typeset(source):
    return convert(typst.compile(source.encode(), ignore_system_fonts=True))


def formulas(document):
    return [block for block in document.blocks if isinstance(block, Formula)]


@pytest.mark.parametrize(
    ("source", "latex"),
    [
        ("E = m c^2", "E = mc^2"),
        (
            "x = (-b plus.minus sqrt(b^2 - 4 a c)) / (2 a)",
            r"x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}",
        ),
        ("y = 1 / (1 + 1 / x)", r"y = \frac{1}{1 + \frac{1}{x}}"),
        ("y = root(3, x + 1)", r"y = \sqrt[3]{x + 1}"),
        ("s = sum_(k=1)^n k^2", r"s = \sum_{k=1}^n k^2"),
        ("I = integral_0^oo f(t)", r"I = \int_0^{\infty} f(t)"),
        ("lim_(x -> 0) (sin x) / x = 1", r"\lim_{x\to 0} \frac{\sin x}{x} = 1"),
        ("z = x_(i_j)^(k_l) + 2^(2^n)", "z = x_{i_j}^{k_l} + 2^{2^n}"),
        ("hat(y) = tilde(a) + overline(A B)", r"\hat{y} = \tilde{a} + \overline{AB}"),
        ("f'(x) in RR union cal(A)", r"f'(x) \in \mathbb{R} \cup \mathcal{A}"),
        ("abs(a) thin = thin abs(b)", "|a| = |b|"),
        ("y = hat(dot(x))", r"y = \hat{\dot{x}}"),
        ("y = (a / b)^2", r"y = \left(\frac{a}{b}\right)^2"),
        ("A = mat(a, b; c, d)", r"A = \begin{pmatrix} a & b \\ c & d \end{pmatrix}"),
        (
            'y = cases(x quad & "if" x > 0, 0 & "otherwise")',
            r"y = \begin{cases} x & \text{if }x > 0 \\ 0 & \mathrm{otherwise} \end{cases}",
        ),
        (r"a &= b + c \ &= d", "\\begin{aligned}\na &= b + c \\\\\n&= d\n\\end{aligned}"),
    ],
)
def test_displayed(source, latex):
    blocks = typeset(f"{BEFORE} $ {source} $ {AFTER}").blocks
    assert [type(block) for block in blocks] == [Paragraph, Formula, Paragraph]
    assert blocks[1].latex == latex


@pytest.mark.parametrize(
    ("source", "latex"),
    [
        ("x", "x"),
        ("alpha_i^2 <= 1", r"\alpha_i^2 \le 1"),
        ("1/2 m v^2", r"\frac{1}{2}mv^2"),
        ("sqrt(a^2 + b^2)", r"\sqrt{a^2 + b^2}"),
        ("sum_(i=1)^n w_i", r"\sum_{i=1}^n w_i"),
        ("p(y, z)", "p(y, z)"),
    ],
)
def test_a_sentence_with_a_formula_stays_one_paragraph(source, latex):
    markdown = typeset(f"{BEFORE} #box(${source}$), {AFTER}").markdown()
    assert markdown == f"{BEFORE} ${latex}$, {AFTER}\n"


def test_numbers_become_tags():
    source = f'#set math.equation(numbering: "(1)")\n{BEFORE} $ a = b $ $ c = d $ {AFTER}'
    document = typeset(source)
    assert [(f.latex, f.number) for f in formulas(document)] == [("a = b", "1"), ("c = d", "2")]
    assert "$$\na = b \\tag{1}\n$$" in document.markdown()


def test_prices_citations_units_and_italics_stay_text():
    source = rf"{BEFORE} $x$. It cost \$5, see#super[12], _in vivo_ at $3 plus.minus 1$ or 5 $mu$m."
    (paragraph,) = typeset(source).blocks
    assert [span.text for span in paragraph.spans if span.math] == ["x"]


def test_a_formula_that_wraps_is_one_formula():
    terms = " + ".join(f"a_{index}" for index in range(1, 10))
    markdown = typeset(
        f"#set page(width: 200pt)\nThe sum of them all, ${terms}$, is even."
    ).markdown()
    assert markdown == f"The sum of them all, ${terms}$, is even.\n"


def test_short_lines_between_equations_keep_their_order():
    source = "\n\n".join(
        f"{word}\n$ x_{at} = y + z $" for at, word in enumerate(["If", "and", "so"])
    )
    blocks = typeset(source).blocks
    wording = [b.latex if isinstance(b, Formula) else plain_text(b.spans) for b in blocks]
    assert wording == ["If", "x_0 = y + z", "and", "x_1 = y + z", "so", "x_2 = y + z"]


def test_equations_keep_to_their_columns():
    column = " ".join(f"{BEFORE} $ x_{at} = a / b $ {AFTER}" for at in range(2))
    source = f"#set page(columns: 2)\n{column} #colbreak() {column.replace('x_', 'y_')}"
    assert [f.latex[:3] for f in formulas(typeset(source))] == ["x_0", "x_1", "y_0", "y_1"]


def test_what_is_not_understood_is_given_as_characters_with_one_notice():
    page = f"{BEFORE} $ y = cancel(x + 1) + 2 $ {AFTER}"
    document = typeset(f"{page} #pagebreak() {page}")
    assert [(f.latex, f.text) for f in formulas(document)] == [("", "𝑦 = 𝑥 + 1 + 2")] * 2
    (notice,) = document.notices
    assert (notice.kind, notice.page) == ("formula", 1)
    assert "2 formulas here and on page 2" in notice.cause


def test_an_inline_formula_that_is_not_understood_has_a_notice_too():
    document = typeset(f"{BEFORE} $y = cancel(x) + 2$ {AFTER}")
    assert "$" not in document.markdown()
    assert [notice.kind for notice in document.notices] == ["formula"]


def test_a_formula_in_a_table_cell():
    rows = "[Name], [Value], [Energy], [$m c^2$], [Ratio], [$a / b$]"
    markdown = typeset(f"#table(columns: 2, inset: 8pt, {rows})").markdown()
    assert "$mc^2$" in markdown
    assert r"$\frac{a}{b}$" in markdown
