"""The command, timed as a whole process, start-up included."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pikepdf

from bench.report import page_count, print_table, print_times
from bench.rivals import PEERS, native_peers
from tools.environment import ROOT

SMALL_FILES = 500


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of its largest process


def measure(*command: str | Path, quiet: bool = True) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL if quiet else None,
        env=os.environ | {"PYTHONPATH": str(ROOT / "py"), "PYTHONDONTWRITEBYTECODE": ""},
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        print(f"Exit {os.waitstatus_to_exitcode(status)}: {' '.join(map(str, command))[:160]}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - start, usage.ru_maxrss * unit / 1e6)


def untypeset(*arguments: str | Path) -> Cost:
    return measure(sys.executable, "-m", "untypeset", *arguments)


def _batch(*arguments: str | Path) -> float:
    with TemporaryDirectory() as out:
        return untypeset(*arguments, "-o", out).seconds


def compare(files: list[Path]) -> None:
    python = native_peers()
    _batch(files[0])  # compiles the package, as installing it would
    seconds = {"untypeset": _batch(*files), "untypeset --jobs 1": _batch(*files, "--jobs=1")}
    for peer in ("markitdown", "pymupdf4llm"):
        print(f"Timing {peer}", flush=True)
        seconds[peer] = measure(python, PEERS / "native.py", peer, *files, quiet=False).seconds
    pages = sum(map(page_count, files))
    print(f"{len(files)} files, {pages} pages")
    print_times(seconds, pages)


def time_modes(files: list[Path]) -> None:
    _batch(files[0])
    longest = max(files, key=page_count)
    with TemporaryDirectory() as scratch:
        small = _single_pages(files, Path(scratch))
        seconds = {
            "Markdown": _batch(*files),
            "`--format json`": _batch(*files, "--format=json"),
            "`--images`": _batch(*files, "--images"),
            f"`toc` of {page_count(longest)} pages": untypeset("toc", longest).seconds,
            "A one-page file": min(untypeset(small[0]).seconds for _ in range(5)),
            f"{len(small)} one-page files": _batch(scratch),
        }
    print(f"{len(files)} files, {sum(map(page_count, files))} pages")
    print_table(["Work", "Seconds"], *[[name, f"{time:.2f}"] for name, time in seconds.items()])


def _single_pages(files: list[Path], folder: Path) -> list[Path]:
    made: list[Path] = []
    for file in filter(page_count, files):
        with pikepdf.open(file) as source:
            for page in source.pages[: SMALL_FILES - len(made)]:
                single = pikepdf.new()
                single.pages.append(page)
                made.append(folder / f"{len(made)}.pdf")
                single.save(made[-1])
    return made
