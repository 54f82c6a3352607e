"""A document as the page shows it."""

from itertools import pairwise
from typing import Any

from untypeset.document import Document, Heading, List, Notice, Place
from untypeset.images import needs_cjk_font, pictured_blocks
from untypeset.output.markdown import Markdown, map_markdown
from untypeset.output.toc import flatten

Values = dict[str, Any]


def describe(document: Document, style: Values) -> Values:
    markdown = map_markdown(document, **style)
    return {
        "markdown": markdown.text,
        "marks": _marks(markdown),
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


def _marks(markdown: Markdown) -> list[Values]:
    lines = markdown.text.split("\n")
    marks: list[Values] = []
    for start, end, block in markdown.stretches:
        if isinstance(block, List):
            # A list may run for pages, so each item has a mark: its first line is not indented.
            starts = [number for number in range(start, end) if lines[number][:1].strip()]
            if len(starts) == len(block.items):
                for item, (first, after) in zip(block.items, pairwise([*starts, end]), strict=True):
                    places = [place for inner in item.blocks for place in inner.places]
                    marks.append({"line": first, "end": after, "places": _places(places)})
                continue
        marks.append({"line": start, "end": end, "places": _places(block.places)})
        if isinstance(block, Heading):
            marks[-1]["anchor"] = markdown.targets.anchor(block)
    return marks


def _places(places: list[Place]) -> list[list[int]]:
    return [[page, round(a), round(b), round(c), round(d)] for page, (a, b, c, d) in places]
