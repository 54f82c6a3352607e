"""Marked content: tags, artifacts, layers and replacement text."""

import re

from untypeset.page import ARTIFACT, UNMARKED
from untypeset.pdf.layers import Layers
from untypeset.pdf.objects import Dictionary, as_dictionary
from untypeset.pdf.parser import parse

# Nearly every mark is a tag alone, or with a number and a language: those need no parser.
_LANGUAGE = r"(?:/Lang\s*\([\w-]*\)\s*)?"
_PLAIN = re.compile(rf"\s*/(\w+)\s*(?:<<\s*{_LANGUAGE}/MCID\s+(\d{{1,9}})\s*{_LANGUAGE}>>\s*)?")


def read_mark(operands: str, resources: Dictionary, layers: Layers) -> tuple[int, bool, str]:
    """A mark's mcid, whether it hides its content, and the text that the content stands for."""
    if plain := _PLAIN.fullmatch(operands):
        tag, mcid = plain.groups()
        return int(mcid) if mcid else ARTIFACT if tag == "Artifact" else UNMARKED, False, ""
    source = operands.encode("latin-1")
    tag, end = parse(source)
    entry = parse(source, end)[0]
    if type(entry) is str:
        entry = resources.child("Properties").get(entry)
    properties = as_dictionary(entry)
    return (
        properties.integer("MCID", ARTIFACT if tag == "Artifact" else UNMARKED),
        tag == "OC" and layers.hides(entry),
        properties.text("ActualText"),
    )
