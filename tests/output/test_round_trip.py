"""Any text, with any marks, in any block, renders as that text with those marks."""

from hypothesis import given, settings
from hypothesis import strategies as st

from rendered import Seen
from untypeset.document import (
    Cell,
    Document,
    Footnote,
    Heading,
    Item,
    List,
    Paragraph,
    Quote,
    Span,
    Table,
)
from untypeset.output.inline import STOPS

WORDS = [
    *"ab1 中文：。（）“”€é\u3000\u00a0\n",
    *"\\`*_{}[]()<>#+-=.!|~$&^:@\"'",
    *["  ", "**", "__", "~~", "$$", "```", "---", "1. ", "- ", "# ", "> ", "[^1]", "[a](b)"],
    *["<img>", "<!--", "&amp;", "&#35;", "[a]: b", "http://a.b/", "<a@b.c>", "|-|", "[x] "],
]
URLS = ["http://a.b/", "https://c.d/?e=1&f=2", "mailto:g@h.i"]
MARKS = {"b", "i", "code", "del", "sup", "sub", "math", "note", *URLS}


def span(text, **marks):
    """Given Span itself, hypothesis would fill in the fields that are left out."""
    return Span(text, **marks)


texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map("".join)
seldom = st.sampled_from([False, False, False, True])
marked = st.builds(
    span,
    texts,
    bold=st.booleans(),
    italic=st.booleans(),
    code=seldom,
    strike=seldom,
    script=st.sampled_from(["", "", "", "", "super", "sub"]),
    link=st.sampled_from(["", "", "", "", *URLS]),
)
spans = st.lists(
    st.one_of(
        st.builds(span, texts),
        marked,
        st.builds(span, texts, bold=st.booleans(), italic=st.booleans()),
        st.sampled_from([Span("†", note="1"), Span("x_i^*", math=True)]),
    ),
    min_size=1,
    max_size=6,
).filter(lambda spans: any(span.text.strip() for span in spans))

# Each way to hold the spans, and the block-level tags that must result.
HOLDERS = [
    (Paragraph, ["p"]),
    (lambda s: Heading([*s, Span(" z")], 2), ["h2"]),
    (lambda s: Quote([Paragraph(s)]), ["blockquote", "p"]),
    (lambda s: List([Item("", [Paragraph(s)])]), ["ul", "li"]),
    (lambda s: List([Item("10.", [Paragraph(s)])]), ["ol", "li"]),
    (
        lambda s: Table([Cell(0, 0, s)], 1, 1, header_rows=0),
        ["table", "thead", "tr", "th", "tbody", "tr", "td"],
    ),
    (lambda s: Table([Cell(0, 0, s, colspan=2)], 1, 2, header_rows=0), ["table", "tr", "td"]),
]


def marks_of(span):
    marks = {"b": span.bold, "i": span.italic, "code": span.code, "del": span.strike}
    marks |= {"sup": span.script == "super", "sub": span.script == "sub"}
    marks |= {"math": span.math, "note": span.note, span.link: span.link}
    return {name for name, on in marks.items() if on}


def visible(characters):
    """Spaces carry no marks, and closing punctuation may lose its emphasis."""
    return [
        (character, marks & MARKS - ({"b", "i"} if character in STOPS else set()))
        for character, marks in characters
        if not character.isspace()
    ]


@settings(
    max_examples=800,
    derandomize=True,
    deadline=None,
    database=None,
)
@given(spans, st.sampled_from(HOLDERS))
def test_text_and_marks_survive_rendering(spans, holder):
    hold, tags = holder
    block = hold(spans)
    markdown = Document([block, Footnote("1", [])]).markdown().removesuffix("\n<sup>1</sup>\n")
    seen = Seen(markdown)
    if isinstance(block, Heading):
        spans = [span._replace(bold=False) for span in block.spans]

    found = [tag for tag in seen.tags if tag not in MARKS | {"a", "br"}]
    assert found == tags or (tags[-1] == "td" and found == [*tags, "p"]), markdown
    wanted = [(character, marks_of(span)) for span in spans for character in span.text]
    assert visible(seen.characters) == visible(wanted), markdown
    if not any(span.math for span in spans):  # touching formulas are set apart
        assert seen.text.split() == "".join(span.text for span in spans).split(), markdown
