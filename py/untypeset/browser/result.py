"""A document as the page shows it."""

from typing import Any

from untypeset.document import (
    Block,
    Document,
    Heading,
    List,
    Notice,
    Place,
    walk,
)
from untypeset.images import needs_cjk_font, pictured_blocks
from untypeset.output.links import anchors, title_of
from untypeset.output.markdown import Markdown, map_markdown
from untypeset.output.toc import flatten

Values = dict[str, Any]


def describe(document: Document, style: Values) -> Values:
    markdown = map_markdown(document, **style)
    return {
        "markdown": markdown.text,
        "marks": _marks(document, markdown),
        "notices": describe_notices(document.notices),
        "outline": [
            {"title": e.title, "level": e.level, "page": e.page, "label": e.label, "top": e.top}
            for e in flatten(document.toc)
        ],
        "pages": [page._asdict() for page in document.pages],
        "producer": document.producer,
        "pictures": len(pictured_blocks(document)),
        "needsFont": needs_cjk_font(document),
    }


def describe_notices(notices: list[Notice]) -> list[Values]:
    return [
        {
            "kind": n.kind,
            "page": n.page,
            "missing": n.missing,
            "text": f"{n.cause} {n.remedy}",
            "places": _places(n.places),
        }
        for n in notices
    ]


def _marks(document: Document, markdown: Markdown) -> list[Values]:
    headings = [block for block in walk(document.blocks) if isinstance(block, Heading)]
    names = dict(zip(map(id, headings), anchors(map(title_of, headings)), strict=True))
    lines = markdown.text.split("\n")
    marks: list[Values] = []

    def mark(start: int, end: int, blocks: list[Block]) -> None:
        places = _places([place for block in blocks for place in block.places])
        marks.append({"line": start, "end": end, "places": places})

    for start, end, block in markdown.stretches:
        # A list may run for pages, so each item has a mark: its first line is not indented.
        items = block.items if isinstance(block, List) else []
        starts = [number for number in range(start, end) if lines[number][:1].strip()]
        if len(items) == len(starts):
            for item, first, after in zip(items, starts, [*starts[1:], end], strict=False):
                mark(first, after, item.blocks)
        else:
            mark(start, end, [block])
        if id(block) in names:
            marks[-1]["anchor"] = names[id(block)]
    return marks


def _places(places: list[Place]) -> list[list[int]]:
    return [[page, *map(round, box)] for page, box in places]
