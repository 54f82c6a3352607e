"""Every notice and error that the site can meet is there in Chinese."""

import ast
import json

from tools.environment import ROOT, WEB
from untypeset import errors

PACKAGE = ROOT / "py/untypeset"
KINDS = json.loads((WEB / "src/text/kinds.json").read_bytes())
MAKERS = {"Notice", "Limit", *[name for name in vars(errors) if name.endswith("Error")]}
# Of paths, extras, Pillow and wrong calls, none of which the browser has.
NATIVE_ONLY = {
    "image",
    "image-size",
    "images-missing",
    "not-found",
    "ocr-missing",
    "ocr-models",
    "option",
    "unreadable",
}


def nodes():
    for file in PACKAGE.rglob("*.py"):
        if file.parent.name != "cli":
            yield from ast.walk(ast.parse(file.read_bytes()))


def kinds_in_source():
    for node in nodes():
        match node:
            case ast.Call(ast.Name(name), [ast.Constant(kind), *_]) if name in MAKERS:
                yield kind


def test_the_translated_kinds_are_those_in_the_source():
    translated = {key for key, wording in KINDS.items() if "zh" in wording and ":" not in key}
    assert translated == set(kinds_in_source()) - NATIVE_ONLY


def test_each_variant_looks_for_a_phrase_that_a_message_has():
    strings = "\n".join(str(node.value) for node in nodes() if isinstance(node, ast.Constant))
    phrases = [key.partition(": ")[2] for key in KINDS if ":" in key]
    assert [phrase for phrase in phrases if phrase not in strings] == []
