"""The files that a benchmark reads, and the tables that it prints."""

import sys
from collections.abc import Sequence
from pathlib import Path

import pikepdf


def pdf_files(paths: list[Path]) -> list[Path]:
    found = [file for path in paths for file in (sorted(path.rglob("*.pdf")) or [path])]
    return [file.resolve() for file in found if file.is_file()] or sys.exit("No PDF files there.")


def page_count(file: Path) -> int:
    try:
        with pikepdf.open(file) as pdf:
            return len(pdf.pages)
    except (pikepdf.PdfError, pikepdf.PasswordError):
        return 0


def print_table(*rows: Sequence[object]) -> None:
    """As Markdown, to paste into the docs. The first row is the header."""
    lines = [f"| {' | '.join(map(str, row))} |" for row in rows]
    print("", lines[0], "|---" * len(rows[0]) + "|", *lines[1:], sep="\n", flush=True)


def print_times(seconds: dict[str, float], pages: int) -> None:
    """Each time, and its ratio to that of every row of ours."""
    ours = [name for name in seconds if name.startswith("untypeset")]
    print_table(
        ["Converter", "Seconds", "ms a page", *[f"× {name}" for name in ours]],
        *[
            [name, f"{time:.1f}", f"{1000 * time / pages:.1f}"]
            + [f"{time / seconds[base]:.2f}" for base in ours]
            for name, time in seconds.items()
        ],
    )
