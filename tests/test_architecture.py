"""Data moves one way: pdf | ocr -> layout -> structure -> output."""

import ast
import gc
from pathlib import Path

import pytest

import untypeset
from browser import documents

PACKAGE = Path(untypeset.__file__).parent
STAGES = ["pdf", "ocr", "layout", "structure", "output"]
DRIVERS = ["pipeline", "toc", "inspection", "browser", "cli"]


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_imports_no_later_one(stage):
    later = {f"untypeset.{name}" for name in STAGES[STAGES.index(stage) + 1 :] + DRIVERS}
    files = list((PACKAGE / stage).rglob("*.py"))
    assert files
    for path in files:
        assert not later & {".".join(name.split(".")[:2]) for name in imported(path)}, path


def test_only_the_reader_imports_pdfminer():
    importers = {
        path.relative_to(PACKAGE).parts[0]
        for path in PACKAGE.rglob("*.py")
        if any(name.startswith("pdfminer") for name in imported(path))
    }
    assert importers == {"pdf"}


@pytest.mark.parametrize(
    "data",
    [documents.book(), documents.illustrated(), documents.table([["a", "b"], ["1", "2"]] * 2)],
    ids=["prose", "figure", "table"],
)
def test_a_conversion_leaves_no_cycles(data):
    untypeset.convert(data).markdown()  # importing leaves some
    gc.collect()
    gc.disable()
    try:
        untypeset.convert(data).markdown()
        assert gc.collect() == 0
    finally:
        gc.enable()
