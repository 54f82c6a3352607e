"""Document -> plain values, ready for JSON."""

import json
import re
from typing import Any

from untypeset.document import (
    Block,
    Cell,
    Code,
    Document,
    Figure,
    Footnote,
    Formula,
    Heading,
    List,
    Notice,
    Paragraph,
    Place,
    Quote,
    Span,
    Table,
    TocEntry,
    plain_text,
)
from untypeset.output.escape import UNPRINTABLE

Values = dict[str, Any]

# JSON strings hold no raw newline, so this matches only real arrays.
SPREAD_BOX = re.compile(r"\[" + ",".join([r"\n +([-\d.]+)"] * 4) + r"\n *\]")


def write_json(value: object) -> str:
    """Readable JSON that is safe to print and to encode as UTF-8."""
    text = json.dumps(value, ensure_ascii=False, indent=1)
    text = SPREAD_BOX.sub(lambda match: f"[{', '.join(match.groups())}]", text)
    return UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def describe(document: Document) -> Values:
    return {
        "title": document.title,
        "producer": document.producer,
        "pages": [
            {
                "page": p.number,
                "label": p.label,
                "width": _point(p.width),
                "height": _point(p.height),
            }
            for p in document.pages
        ],
        "toc": describe_toc(document.toc),
        "blocks": _blocks(document.blocks),
        "notices": [_notice(notice) for notice in document.notices],
        "removed": [
            {"kind": kind, "text": text, **_place(place)} for kind, text, place in document.removed
        ],
    }


def describe_toc(entries: list[TocEntry]) -> list[Values]:
    return [
        {
            "title": entry.title,
            "level": entry.level,
            "page": entry.page,
            "label": entry.label,
            "children": describe_toc(entry.children),
        }
        for entry in entries
    ]


def _blocks(blocks: list[Block]) -> list[Values]:
    described = []
    for block in blocks:
        places = [_place(place) for place in block.places]
        start = places[0] if places else {"page": None, "box": None}
        kind = type(block).__name__.lower()
        described.append({"type": kind, **start, "places": places, **_content(block)})
    return described


def _content(block: Block) -> Values:
    match block:
        case Heading():
            return {"level": block.level, "is_title": block.is_title, **_text(block.spans)}
        case Paragraph():
            return _text(block.spans)
        case Quote():
            return {"blocks": _blocks(block.blocks)}
        case List():
            return {
                "items": [{"marker": i.marker, "blocks": _blocks(i.blocks)} for i in block.items]
            }
        case Table():
            return {
                "rows": block.rows,
                "columns": block.columns,
                "header_rows": block.header_rows,
                "cells": [_cell(cell) for cell in block.cells],
            }
        case Code():
            return {"text": block.text}
        case Figure():
            return {
                "caption": _text(block.caption),
                "labels": list(block.labels),
                "alt": block.alt,
                "image": block.image and block.image.name,
            }
        case Formula():
            return {
                "latex": block.latex,
                "text": block.text,
                "number": block.number,
                "image": block.image and block.image.name,
            }
        case Footnote():
            return {"label": block.label, **_text(block.spans)}
        case Notice():
            return _notice(block)


def _text(spans: list[Span]) -> Values:
    """The plain text, and its spans where any of them has a mark."""
    described: Values = {"text": plain_text(spans)}
    if any(any(span[1:]) for span in spans):
        described["spans"] = [
            {name: value for name, value in span._asdict().items() if value or name == "text"}
            for span in spans
        ]
    return described


def _cell(cell: Cell) -> Values:
    return {
        "row": cell.row,
        "column": cell.column,
        "rowspan": cell.rowspan,
        "colspan": cell.colspan,
        **_text(cell.spans),
    }


def _notice(notice: Notice) -> Values:
    return {
        "kind": notice.kind,
        "page": notice.page,
        "cause": notice.cause,
        "remedy": notice.remedy,
        "missing": notice.missing,
    }


def _place(place: Place) -> Values:
    return {"page": place.page, "box": [_point(value) for value in place.box]}


def _point(value: float) -> float:
    """To a tenth of a point: finer than print, and the same on every host."""
    return round(float(value), 1) + 0.0  # adding zero turns -0.0 into 0.0
