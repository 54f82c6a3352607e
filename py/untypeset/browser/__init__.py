"""The calls that the site's workers make. web/src/engine/types.ts has the shapes of the answers."""

import json
import pickle
import sys
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import import_module
from itertools import takewhile
from typing import Any, TypeVar, cast

from untypeset.document import (
    Block,
    Cell,
    Document,
    Figure,
    Formula,
    Heading,
    List,
    Notice,
    Place,
    Span,
    Table,
    TocEntry,
    walk,
)
from untypeset.errors import UntypesetError
from untypeset.images import needs_cjk_font, pictured_blocks, render_images
from untypeset.layout.regions import PageLayout
from untypeset.options import Options
from untypeset.output.json import write_json
from untypeset.output.links import anchors, title_of
from untypeset.output.markdown import Markdown, map_markdown
from untypeset.output.split import chapters, split_markdown
from untypeset.output.tables import write_tsv
from untypeset.output.toc import Format, flatten, write_toc
from untypeset.pdf import PdfFile
from untypeset.pipeline import lay_out_page
from untypeset.source import read_source
from untypeset.structure import build_document
from untypeset.structure.headings import nest


def call(name: str, *arguments: Any) -> str | bytes:
    """Bytes cross as they are, in both directions, and every other value as JSON."""
    values = [json.loads(each) if isinstance(each, str) else each.to_bytes() for each in arguments]
    module, function = name.split(".")
    answer = getattr(import_module(f"{__name__}.{module}"), function)(*values)
    return answer if isinstance(answer, bytes) else json.dumps(answer)
