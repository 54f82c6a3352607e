"""Compares the reader's characters with PDFium's, as multisets, over any folder of PDFs.

    python bench/characters.py FOLDER [--below 0.98]

PDFium reports hidden text too. What lies off the page is taken out here; the rest of what we
leave out on purpose is shown beside each file, as `hidden`. On a page that we report as garbled,
PDFium's characters are codes and not text, so the total is given with and without those pages.
"""

import argparse
import re
import unicodedata
from collections import Counter
from pathlib import Path

import pypdfium2

from untypeset.errors import UntypesetError
from untypeset.pdf import PdfFile
from untypeset.pdf.fonts.characters import is_meaningful, plain

# PDFium's mark for a hyphen at the end of a line.
_LINE_END_HYPHENS = str.maketrans("\x02\ufffe", "--")


def count_characters(text: str) -> Counter[str]:
    """Leaves out spaces and codes that mean nothing; takes ligatures and accents apart."""
    counts: Counter[str] = Counter()
    for drawn, count in Counter(text).items():
        for character in unicodedata.normalize("NFKD", plain(drawn)):
            if is_meaningful(character) and not character.isspace():
                counts[character] += count
    return counts


def compare(path: Path) -> tuple[Counter[str], Counter[str], int, int]:
    """PDFium's characters, those that we lack, and how many are hidden and how many garbled."""
    file = PdfFile(path.read_bytes())
    expected: Counter[str] = Counter()
    lacking: Counter[str] = Counter()
    hidden = garbled = 0
    with pypdfium2.PdfDocument(path) as document:
        for number, their_page in enumerate(document, 1):
            page = file.page(number)
            text = their_page.get_textpage().get_text_bounded().translate(_LINE_END_HYPHENS)
            theirs = count_characters(text)
            expected += theirs
            lost = theirs - count_characters("".join([run.text for run in page.runs]))
            lacking += lost
            for notice in page.notices:
                if notice.kind == "hidden-text":
                    hidden += int(re.sub(r"\D", "", notice.cause))
                elif notice.kind == "garbled":
                    garbled += lost.total()
    return expected, lacking, hidden, garbled


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare the reader's characters with PDFium's.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--below", type=float, default=0.98, help="list files under this share")
    arguments = parser.parse_args()
    total = lost = garbage = files = 0
    for path in sorted(arguments.folder.rglob("*.pdf")):
        try:
            expected, lacking, hidden, garbled = compare(path)
        except (UntypesetError, pypdfium2.PdfiumError) as error:
            print(f"skipped {path}: {error}")
            continue
        files += 1
        garbage += garbled
        total += expected.total()
        lost += lacking.total()
        share = 1 - lacking.total() / max(expected.total(), 1)
        if share < arguments.below:
            commonest = " ".join(f"{c}×{count}" for c, count in lacking.most_common(6))
            name = path.relative_to(arguments.folder)
            print(f"{share:.4f} {name}: lacks {lacking.total()}, hidden {hidden}: {commonest}")
    print(f"{1 - lost / max(total, 1):.4%} of {total:,} characters in {files} files")
    print(f"{1 - (lost - garbage) / max(total - garbage, 1):.4%} without garbled text layers")


if __name__ == "__main__":
    main()
