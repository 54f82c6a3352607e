"""Which files a call converts, and where each result goes."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import click

from untypeset.cli.files import STANDARD_STREAM

PDF_SUFFIXES = (".pdf",)
SCAN_SUFFIXES = (".png", ".jpg", ".jpeg")
TEXT_SUFFIXES = {".md": "markdown", ".markdown": "markdown", ".json": "json"}
# What other converters write when given such a name. We would put Markdown in it.
OFFICE_SUFFIXES = (".doc", ".docx", ".epub", ".odt", ".ppt", ".pptx", ".rtf", ".xls", ".xlsx")
IMAGE_FOLDER_SUFFIX = "_images"


class Job(NamedTuple):
    source: Path
    target: Path  # a file; or the folder for its chapters
    renamed: bool = False  # another input has the name that it would have had
    named: bool = False  # the caller gave the target's own name, and so means to replace it

    @property
    def name(self) -> str:
        return "standard input" if self.source == STANDARD_STREAM else str(self.source)


class Plan(NamedTuple):
    jobs: list[Job]
    problems: list[tuple[str, str]]  # a folder, and why it gave no files


def plan(inputs: list[Path], output: str | None, suffix: str, scans: bool) -> Plan:
    """`suffix` is that of the results; it is empty where each input gets a folder of chapters."""
    single = len(inputs) == 1 and not os.path.isdir(inputs[0])
    if STANDARD_STREAM in inputs and not single:
        raise click.UsageError("Standard input (-) cannot be part of a batch.")
    target = Path(output or STANDARD_STREAM)
    if output and _names_folder(output, expected=not single or not suffix):
        if single and not suffix:
            return Plan([Job(inputs[0], target)], [])
        problems: list[tuple[str, str]] = []
        found = dict(pair for given in inputs for pair in _find(given, scans, problems))
        return Plan(_name_apart(found, target, suffix), problems)
    if not suffix:
        raise click.UsageError("--split writes several files, so it needs a folder: -o DIR.")
    if not single:
        raise click.UsageError(_why_not_single(inputs))
    return Plan([single_job(inputs[0], target)], [])


def single_job(source: Path, target: Path) -> Job:
    """Catches a slip such as `-o *.pdf`, which would write text over a document."""
    if target.suffix.lower() in PDF_SUFFIXES + SCAN_SUFFIXES + OFFICE_SUFFIXES:
        raise click.UsageError(f"The result is text, not {target.suffix}. Check the name after -o.")
    return Job(source, target, named=True)


def _why_not_single(inputs: list[Path]) -> str:
    for given in inputs:
        if given.suffix.lower() in TEXT_SUFFIXES:
            return f"To save the result as {str(given)!r}, put -o before that name."
        if not os.path.exists(given):
            return f"There is no file {str(given)!r}. A name with spaces needs quotes around it."
    return "Several files or a folder need a folder for the results: -o DIR."


def _names_folder(output: str, expected: bool) -> bool:
    if output == str(STANDARD_STREAM):
        return False
    if os.path.exists(output):
        return os.path.isdir(output)
    suffix = Path(output).suffix.lower()
    if output.endswith(("/", os.sep)) or not suffix:
        return True
    return expected and suffix not in (*TEXT_SUFFIXES, *PDF_SUFFIXES)


def _find(given: Path, scans: bool, problems: list[tuple[str, str]]) -> Iterator[tuple[Path, Path]]:
    """Each input, with its path below the folder that was given."""
    if not os.path.isdir(given):
        yield given, Path("stdin" if given == STANDARD_STREAM else given.name)
        return

    def unreadable(error: OSError) -> None:
        problems.append((error.filename, f"Cannot read this folder: {error.strerror}."))

    empty = True
    for folder, subfolders, names in os.walk(given, onerror=unreadable):
        subfolders.sort()
        suffixes = PDF_SUFFIXES + SCAN_SUFFIXES if scans and not _is_ours(folder) else PDF_SUFFIXES
        for name in sorted(names):
            # macOS leaves a "._" file of metadata beside each file that it copies or zips.
            if name.lower().endswith(suffixes) and not name.startswith("._"):
                empty = False
                yield Path(folder, name), Path(folder, name).relative_to(given)
    if empty:
        hint = "" if scans else " PNG and JPEG files are taken only with --ocr."
        problems.append((str(given), f"There is no PDF file in this folder.{hint}"))


def _is_ours(folder: str) -> bool:
    """Whether the folder holds the figures of an earlier conversion, which are not scans."""
    stem = folder.removesuffix(IMAGE_FOLDER_SUFFIX)
    return stem != folder and any(os.path.exists(stem + suffix) for suffix in TEXT_SUFFIXES)


def _name_apart(found: dict[Path, Path], folder: Path, suffix: str) -> list[Job]:
    """Jobs whose targets differ, even on a file system that ignores case."""
    stems = {source: _stem(relative) for source, relative in found.items()}
    taken = {_folded(stem) for stem in stems.values()}
    uses: dict[str, int] = {}
    jobs = []
    for source, stem in stems.items():
        key, name = _folded(stem), stem
        renamed = key in uses
        uses.setdefault(key, 1)
        while renamed and _folded(name) in taken:
            uses[key] += 1
            name = f"{stem}-{uses[key]}"
        taken.add(_folded(name))
        jobs.append(Job(source, folder / (name + suffix), renamed))
    return jobs


def _stem(relative: Path) -> str:
    """Only a known suffix goes: "2301.07041" is a whole name. Dots alone would name a folder."""
    known = relative.suffix.lower() in PDF_SUFFIXES + SCAN_SUFFIXES and relative.stem.strip(".")
    return str(relative.with_suffix("") if known else relative)


def _folded(name: str) -> str:
    return normalize("NFD", name).casefold()
