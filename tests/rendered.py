"""What a reader sees once Markdown is rendered."""

from html.parser import HTMLParser

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

PARSER = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(footnote_plugin)
    .use(dollarmath_plugin)
)
PARSER.add_render_rule("footnote_ref", lambda _, tokens, i, *rest: "<note>†</note>")
SYNONYMS = {"strong": "b", "em": "i", "s": "del", "span": "math"}


def render(markdown):
    return PARSER.render(markdown)


class Seen(HTMLParser):
    """The tags that open, and each character with the tags around it."""

    def __init__(self, markdown):
        super().__init__()
        self.tags, self.characters, self._open = [], [], []
        self.feed(render(markdown).split('<hr class="footnotes-sep"')[0].replace("/>\n", "/>"))

    def handle_starttag(self, tag, attrs):
        tag = SYNONYMS.get(tag, tag)
        self.tags.append(tag)
        if tag == "br":
            self.handle_data("\n")
        else:
            self._open.append(dict(attrs)["href"] if tag == "a" else tag)

    def handle_endtag(self, tag):
        if tag != "br":
            self._open.pop()

    def handle_data(self, data):
        self.characters += [(character, set(self._open)) for character in data]

    @property
    def text(self):
        return "".join(character for character, _ in self.characters)
