"""The formulas of a converted document, and what KaTeX makes of them."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from untypeset.document import Document, Footnote, Formula, Heading, Paragraph, Table, walk

HERE = Path(__file__).parent
MODULES = HERE.parents[1] / "web" / "node_modules"

_TOKENS = {"mi", "mn", "mo", "mtext"}
_GROUPS = {"span", "math", "semantics", "mrow", "mstyle", "mpadded", "mspace"}
_SCRIPTS = {"msub", "msup", "msubsup"}
_INVISIBLE = "\u2061\u2062\u200b"

Source = tuple[str, bool]  # LaTeX, and whether it is displayed


def formulas_of(document: Document) -> Iterator[tuple[int, Source]]:
    """Each with its page. The LaTeX is empty where a displayed one was not rebuilt."""
    for block in walk(document.blocks):
        page = block.places[0].page if block.places else 0
        if isinstance(block, Formula):
            yield page, (block.latex, True)
        elif isinstance(block, Paragraph | Heading | Footnote):
            yield from ((page, (span.text, False)) for span in block.spans if span.math)
        elif isinstance(block, Table):
            yield from ((page, (s.text, False)) for c in block.cells for s in c.spans if s.math)


def render(sources: list[Source]) -> list[str | None]:
    """The MathML of each, spacing and grouping aside; None where it does not parse."""
    done = subprocess.run(
        ["node", HERE / "katex.cjs"],
        input=json.dumps(sources).encode(),
        stdout=subprocess.PIPE,
        check=True,
        env={"NODE_PATH": str(MODULES), **os.environ},
    )
    return [text and _flatten(ElementTree.fromstring(text)) for text in json.loads(done.stdout)]


def _flatten(node: ElementTree.Element) -> str:
    tag = node.tag.rpartition("}")[2]
    if tag == "annotation":
        return ""
    if tag in _TOKENS and not len(node):
        text = "".join(c for c in node.text or "" if not c.isspace() and c not in _INVISIBLE)
        variant = node.get("mathvariant", "italic" if tag == "mi" and len(text) == 1 else "normal")
        return "".join(f"{c}:{variant} " if c.isalpha() else f"{c} " for c in text)
    parts = [_flatten(child) for child in node]
    if tag in _GROUPS | _TOKENS:
        return "".join(parts)
    if tag in _SCRIPTS:  # how much of what stands before a script is its base is grouping
        return f"{parts[0]}{tag}{parts[1:]} "
    return f"{tag}{node.get('linethickness', '')}{parts} "
