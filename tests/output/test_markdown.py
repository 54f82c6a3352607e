import pytest

from rendered import Seen, render
from untypeset.document import (
    Code,
    Document,
    Figure,
    Footnote,
    Formula,
    Heading,
    Image,
    Item,
    List,
    Notice,
    PageInfo,
    Paragraph,
    Place,
    Quote,
    Span,
)
from untypeset.geometry import Box
from untypeset.output.links import anchors
from untypeset.output.markdown import map_markdown
from untypeset.output.split import split_markdown


def at(*pages, top=100):
    return {"places": [Place(page, Box(72, top, 500, top + 20)) for page in pages]}


def para(*parts, **place):
    return Paragraph([Span(part) if isinstance(part, str) else part for part in parts], **place)


def heading(text, level, **rest):
    return Heading([Span(text)], level, **rest)


def item(marker, text, *blocks, **place):
    return Item(marker, [para(text, **place), *blocks])


def markdown(*blocks, **options):
    pages = [PageInfo(number, label, 600, 800) for number, label in enumerate(["iv", "2", ""], 1)]
    return Document(list(blocks), pages).markdown(**options).removesuffix("\n")


@pytest.mark.parametrize(
    "text",
    [
        "snake_case_name, 2 * 3 * 4, Smith* and AT&T",
        "As shown [1], [2] (see p < 0.05), it costs $5.",
        "C:\\Users\\me and #hashtag, 1.5 kg, -3 °C, 1~3 天",
        "Name: ________ Date: ________",
    ],
)
def test_harmless_text_gets_no_backslashes(text):
    assert markdown(para(text)) == text


def test_a_pair_of_dollars_or_tildes_is_escaped():
    assert markdown(para("$5 to $9 in 1~3 or 5~7")) == r"\$5 to \$9 in 1\~3 or 5\~7"


def test_control_characters_are_left_out():
    assert markdown(para("a\x1b[2J\x00\ud800b"), Code("c\x9b\td")) == "a[2Jb\n\n```\nc\td\n```"


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([Span("注意：", bold=True), "正文"], "**注意**：正文"),
        (["见", Span("《公司法》", bold=True), "第三条"], "见<b>《公司法》</b>第三条"),
        (["0", Span(".", italic=True), "5"], "0.5"),
        (["Europe", Span(". Eur. J.", italic=True)], "Europe. *Eur. J.*"),
        (["un", Span("believ", italic=True), "able"], "un*believ*able"),
        ([Span("a ", bold=True), Span("b ", bold=True, italic=True), "c"], "**a *b*** c"),
        (["H", Span("2", script="sub"), "O"], "H<sub>2</sub>O"),
        (["1 High St \n Leeds"], "1 High St  \nLeeds"),
        ([Span("https://a.b/c", link="https://a.b/c")], "<https://a.b/c>"),
        ([Span("x", link='http://a.b/(c) "d"')], "[x](http://a.b/%28c%29%20%22d%22)"),
        ([Span("x", link="javascript:alert(1)")], "x"),
        ([Span("a<b", math=True)], "$a< b$"),
    ],
)
def test_inline_marks(parts, expected):
    assert markdown(para(*parts)) == expected


def test_headings_drop_uniform_bold_and_stop_at_six():
    assert markdown(Heading([Span("Deep", bold=True)], 8)) == "###### Deep"


def test_markers_that_markdown_lacks_stay_visible_and_nest():
    inner = List([item("①", "c"), item("（一）", "d")])
    text = markdown(List([item("9.", "a"), item("10.", "b", List([item("(a)", "e", inner)]))]))
    assert text == "9. a\n10. b\n    - (a) e\n      - ① c\n      - （一）d"
    assert Seen(text).tags == ["ol", "li", "li", "ul", "li", "ul", "li", "li"]


def test_printed_numbers_survive_gaps_restarts_and_nesting():
    nested = List([item("7.", "x")])
    html = render(
        markdown(List([item("2.", "a", nested), item("5.", "b")]), List([item("1.", "c")]))
    )
    assert [line for line in html.split("\n") if line.startswith("<ol")] == [
        '<ol start="2">',
        '<ol start="7">',
        '<ol start="5">',
        "<ol>",
    ]


def test_code_keeps_its_indentation_and_fences_inside_an_item():
    code = "if a:\n\n    print('```')"
    html = render(markdown(List([item("", "Run", Code(code))])))
    assert f"<code>{code}\n</code></pre>\n</li>" in html


def test_a_quote_holds_several_paragraphs():
    assert markdown(Quote([para("a"), para("b")])) == "> a\n>\n> b"


def test_footnotes_without_a_partner_stay_as_text():
    text = markdown(para("a", Span("1", note="1")), Footnote("2", [Span("Alone.")]))
    assert text == "a<sup>1</sup>\n\n<sup>2</sup> Alone."


def test_footnote_labels_are_made_safe():
    marks = [Span("*", note="*"), Span("†", note="†")]
    text = markdown(para("a", *marks), Footnote("*", [Span("b")]), Footnote("†", [Span("c")]))
    assert text == "a[^note][^note-1]\n\n[^note]: b\n\n[^note-1]: c"


def test_a_figure_without_a_picture_is_a_comment_that_its_labels_cannot_end():
    text = markdown(Figure([Span("Figure 1")], ["2020", "---> <b>"]))
    assert text.startswith("<!-- figure: 2020; ")
    assert Seen(text).text.strip() == "Figure 1"


def test_a_figure_links_to_its_picture():
    figure = Figure([Span("Sales")], ["Q1]"], image=Image("p1.png", b""))
    assert markdown(figure, image_folder="\udcc4 #1") == "![Q1\\]](%C4%20%231/p1.png)\n\nSales"


def test_a_picture_with_no_description_is_named_by_its_label():
    figure = Figure([Span("Fig. 2. Sales by year.")], image=Image("p1.png", b""))
    assert markdown(figure) == "![Fig. 2](p1.png)\n\nFig. 2. Sales by year."


def test_formulas():
    assert markdown(Formula("a=b", "a=b", "2.1")) == "$$\na=b \\tag{2.1}\n$$"
    assert markdown(Formula("", "a*b*", "3")) == r"a\*b\* (3)"
    assert markdown(Formula("", "ab", "3", Image("f.png", b""))) == "![ab](f.png) (3)"


def test_missing_content_is_marked_visibly():
    notice = Notice("scan", 3, "It is a scan.", "Use OCR.", missing=True)
    assert "Page 3: It is a scan. Use OCR." in Seen(markdown(notice)).text


def test_page_markers_never_split_a_paragraph():
    text = markdown(para("a", **at(1, 2)), para("b", **at(2)), page_markers=True)
    assert text == "<!-- page 1, printed iv -->\n\na\n\n<!-- page 2 -->\n\nb\n\n<!-- page 3 -->"


def test_a_page_marker_inside_a_list_keeps_it_one_list():
    items = [item("1.", "a", **at(1)), item("2.", "b", **at(2))]
    text = markdown(List(items, **at(1, 2)), page_markers=True)
    assert "1. a\n   <!-- page 2 -->\n2. b" in text
    assert Seen(text).tags == ["ol", "li", "li"]


def test_anchors_follow_github():
    titles = ["1.1 架构设计", "Q & A", "Notes", "Notes", "Notes 1"]
    assert anchors(titles) == ["11-架构设计", "q--a", "notes", "notes-1", "notes-1-1"]


BOOK = [
    heading("Book", 1, is_title=True, **at(1)),
    para(
        Span("part two", link="#page=3&y=95"),
        " and ",
        Span("[4]", link="#page=2&y=400"),
        " and ",
        Span("1.1 Detail", link="#page=2&y=0"),
        **at(1, top=200),
    ),
    heading("One", 2, **at(2)),
    heading("Detail", 3, **at(2, top=300)),
    para("Text", Span("1", note="1"), **at(2, top=400)),
    heading("../Two: a/b", 2, **at(3)),
    Figure(image=Image("p3.png", b""), **at(3, top=200)),
    Footnote("1", [Span("Note.")], **at(2, top=700)),
]


def test_only_links_to_headings_are_kept():
    assert "[part two](#two-ab) and [4] and [1.1 Detail](#detail)" in markdown(*BOOK)


def test_a_link_to_the_top_of_a_page_is_not_taken_for_its_first_heading():
    assert markdown(para(Span("Table 2", link="#page=2&y=0")), *BOOK).startswith("Table 2\n")


@pytest.mark.parametrize(("text", "linked"), [("§ 1", True), ("Table 1", False), ("[7]", False)])
def test_a_link_at_the_height_of_a_heading_must_also_mention_it(text, linked):
    link = para(Span(text, link="#page=2&y=100"))
    assert ("(#1-scope)" in markdown(link, heading("1 Scope", 1, **at(2)))) == linked


def test_the_contents_stand_below_the_title():
    contents = "- [One](#one)\n  - [Detail](#detail)\n- [../Two: a/b](#two-ab)"
    assert markdown(*BOOK, toc=True).startswith(f"# Book\n\n{contents}\n\n")


def test_each_block_knows_its_lines():
    text, stretches, _ = map_markdown(Document([*BOOK[:3], Code("a\nb")]), toc=True)
    lines = text.split("\n")
    assert [lines[start:end] for start, end, _ in stretches[2:]] == [
        ["## One"],
        ["```", "a", "b", "```"],
    ]
    assert stretches[2].block is BOOK[2]


@pytest.mark.parametrize("level", [1, 2])
def test_chapters_keep_their_links_footnotes_and_pictures(level):
    files = dict(split_markdown(Document(BOOK), level, toc=True, image_folder="images"))
    assert list(files) == ["00-book.md", "01-one.md", "02-two-a-b.md"]
    assert "- [One](01-one.md#one)" in files["00-book.md"]
    assert "[part two](02-two-a-b.md#two-ab)" in files["00-book.md"]
    assert files["01-one.md"] == "## One\n\n### Detail\n\nText[^1]\n\n[^1]: Note.\n"
    assert files["02-two-a-b.md"] == "## ../Two: a/b\n\n![Figure](images/p3.png)\n"
