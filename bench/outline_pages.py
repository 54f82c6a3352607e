"""The share of true outline entries that inference finds, with the right page.

    python bench/outline_pages.py FOLDER

The truth for NAME.pdf is NAME.truth.html, whose headings carry `data-page`, or else the file's own
bookmarks. Titles are compared without case, punctuation or their leading number.
"""

import html
import re
import sys
from difflib import get_close_matches
from pathlib import Path

from untypeset import Options, extract_toc
from untypeset.output.toc import flatten
from untypeset.structure.headings.wording import title_keys

ALIKE = 0.88
HEADING = re.compile(r'<h\d[^>]*data-page="(\d+)"[^>]*>(.*?)</h\d>', re.DOTALL)


def true_entries(pdf: Path) -> list[tuple[int, str]]:
    truth = pdf.with_suffix(".truth.html")
    if truth.exists():
        found = HEADING.findall(truth.read_text("utf-8"))
        return [(int(page), html.unescape(title)) for page, title in found]
    toc = extract_toc(pdf)
    return [(e.page, e.title) for e in flatten(toc)] if toc.source == "bookmarks" else []


def count_found(pdf: Path, truth: list[tuple[int, str]]) -> int:
    pages: dict[int, list[str]] = {}
    for entry in flatten(extract_toc(pdf, Options(infer=True))):
        pages.setdefault(entry.page, []).append(title_keys(entry.title)[1])
    found = 0
    for page, title in truth:
        if twin := get_close_matches(title_keys(title)[1], pages.get(page, []), 1, ALIKE):
            pages[page].remove(twin[0])
            found += 1
    return found


def main() -> None:
    all_found = all_true = 0
    for pdf in sorted(Path(sys.argv[1]).glob("*.pdf")):
        if truth := true_entries(pdf):
            found = count_found(pdf, truth)
            all_found, all_true = all_found + found, all_true + len(truth)
            print(f"{found:5} of {len(truth):5}  {pdf.name}")
    print(f"{all_found:5} of {all_true:5}  {all_found / max(all_true, 1):.1%}")


if __name__ == "__main__":
    main()
