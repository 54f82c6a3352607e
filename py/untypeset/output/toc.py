"""An outline as text: `## 1.1 Title (Page 3)`, a line an entry, or JSON. Both read back."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal

from untypeset.document import Document, Heading, Paragraph, Span, TocEntry, plain_text, walk
from untypeset.errors import InputError
from untypeset.output import inline
from untypeset.output.escape import one_line
from untypeset.output.json import describe_toc, write_json
from untypeset.structure.headings import nest

Format = Literal["markdown", "json"]

DEEPEST_LEVEL = 50  # far past any real outline, and well inside Python's recursion limit
LEVEL = re.compile(r"[#＃]+")
# People type the page as they would write it, in either language.
PAGE = re.compile(r"[(（] ?(?:(?:page|p\.?)[:：]? ?|第 ?)(\d{1,9}) ?页? ?[)）]$", re.IGNORECASE)
ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w+;")
WHOLE = re.compile(r" *([1-9][0-9]{0,8})(?:\.0)? *")
FENCE = re.compile(
    "^```.*", re.MULTILINE
)  # around an outline that was copied from a chat or a wiki
QUOTED_LENGTH = 80
SIMILAR_TITLES = 0.6  # a corrected title keeps most of its letters
PARAGRAPH_WEIGHT = 0.75  # an entry that was added may be a heading that we took for a paragraph


def write_toc(entries: list[TocEntry], format: Format = "markdown") -> str:
    if format == "json":
        return write_json(describe_toc(entries))
    return "".join(
        f"{'#' * entry.level} {inline.phrase([Span(entry.title)])} (Page {entry.page})\n"
        for entry in flatten(entries)
    )


def read_toc(text: str) -> list[TocEntry]:
    """Read an outline in either format, as a person has edited it."""
    text = FENCE.sub("", text)
    is_json = text.lstrip().startswith(("[", "{"))
    entries = nest(_json_entries(text) if is_json else _markdown_entries(text))
    if not entries:
        raise InputError("bad-outline", "The outline has no entries.")
    return entries


def flatten(entries: Iterable[TocEntry]) -> Iterator[TocEntry]:
    for entry in entries:
        yield entry
        yield from flatten(entry.children)


def limit_depth(entries: list[TocEntry], depth: int) -> list[TocEntry]:
    if depth == 0:
        return []
    return [replace(entry, children=limit_depth(entry.children, depth - 1)) for entry in entries]


def restore_places(edited: list[TocEntry], document: Document) -> None:
    """Give edited entries what their text lacks: page labels, and where on the page they stand."""
    labels = {page.number: page.label for page in document.pages}
    unclaimed: dict[int, list[Heading | Paragraph]] = {}
    for block in walk(document.blocks):
        if isinstance(block, Heading | Paragraph) and block.places:
            unclaimed.setdefault(block.places[0].page, []).append(block)
    for entry in flatten(edited):
        entry.label = entry.label or labels.get(entry.page, "")
        blocks = unclaimed.get(entry.page, [])
        likeness = [_likeness(entry.title, block) for block in blocks]
        if entry.top is None and max(likeness, default=0) >= SIMILAR_TITLES:
            entry.top = blocks.pop(likeness.index(max(likeness))).places[0].box.top


def _likeness(title: str, block: Heading | Paragraph) -> float:
    from difflib import SequenceMatcher

    text, weight = plain_text(block.spans), 1.0
    if isinstance(block, Paragraph):
        text, weight = text[: len(title)], PARAGRAPH_WEIGHT
    return weight * SequenceMatcher(None, title.casefold(), text.casefold()).ratio()


def _markdown_entries(text: str) -> Iterator[TocEntry]:
    for number, line in enumerate(map(one_line, text.splitlines()), 1):
        if not line:
            continue
        level, page = LEVEL.match(line), PAGE.search(line)
        title = line[level.end() : page.start()].strip() if level and page else ""
        if not (level and page and title and int(page[1])):
            raise InputError(
                "bad-outline",
                f"Line {number} of the outline is not an entry: “{line[:QUOTED_LENGTH]}”. "
                "Write it as “## Title (Page 3)”, counting pages from 1.",
            )
        title = ESCAPED.sub(lambda match: match[1] or html.unescape(match[0]), title)
        yield TocEntry(title, min(level.end(), DEEPEST_LEVEL), int(page[1]))


def _json_entries(text: str) -> list[TocEntry]:
    try:
        return list(_json_list(json.loads(text), 0))
    except (ValueError, RecursionError) as error:
        raise InputError("bad-outline", f"The outline is not valid JSON: {error}.") from None


def _json_list(values: Any, parent_level: int) -> Iterator[TocEntry]:
    """Nesting decides the levels; `level` can deepen one, so that a flat list works too."""
    for value in values if isinstance(values, list) else [values]:
        fields = value if isinstance(value, dict) else {}
        title = fields.get("title")
        if not (isinstance(title, str) and title.strip()):
            raise _bad_entry(value, "a title")
        page, level = (
            WHOLE.fullmatch(str(n)) for n in (fields.get("page"), fields.get("level", 1))
        )
        if not (page and level):
            raise _bad_entry(title, f"a whole number from 1 as its {'level' if page else 'page'}")
        depth = min(max(int(level[1]), parent_level + 1), DEEPEST_LEVEL)
        yield TocEntry(one_line(title), depth, int(page[1]), str(fields.get("label") or ""))
        yield from _json_list(fields.get("children") or [], depth)


def _bad_entry(entry: object, need: str) -> InputError:
    quoted = json.dumps(entry, ensure_ascii=False)[:QUOTED_LENGTH]
    return InputError("bad-outline", f"The outline's entry {quoted} needs {need}.")
