"""Convert the PDFs in some folders, and check that KaTeX parses every formula written."""

import sys
from pathlib import Path

from bench.formulas.mathml import formulas_of, render
from untypeset import convert
from untypeset.errors import UntypesetError


def main() -> int:
    written = declined = refused = 0
    for path in sorted(path for folder in sys.argv[1:] for path in Path(folder).rglob("*.pdf")):
        try:
            found = list(formulas_of(convert(path)))
        except UntypesetError as error:
            print(f"{path}: skipped: {error}")
            continue
        rebuilt = [(page, source) for page, source in found if source[0]]
        written += len(rebuilt)
        declined += len(found) - len(rebuilt)
        for (page, source), mathml in zip(rebuilt, render([s for _, s in rebuilt]), strict=True):
            if mathml is None:
                refused += 1
                print(f"{path}, page {page}: {source[0]}")
    print(f"{written} formulas written, {refused} refused by KaTeX, {declined} left as characters")
    return 1 if refused else 0


if __name__ == "__main__":
    sys.exit(main())
