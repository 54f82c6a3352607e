"""Typeset 200 formulas with TeX, convert them, and count those that give the same MathML.

Every third formula is held out: its result is counted and never shown.
"""

import argparse
import subprocess
from pathlib import Path

from bench.formulas.mathml import HERE, Source, formulas_of, render
from untypeset import convert

UNICODE = (
    r"\usepackage{unicode-math}\let\boldsymbol\symbfit\AtBeginDocument{\let\setminus\smallsetminus}"
)
SETUPS = {
    "computer-modern": ("pdflatex", r"\usepackage{amssymb}"),
    "times": ("pdflatex", r"\usepackage{txfonts}"),
    "mathptmx": ("pdflatex", r"\usepackage{amssymb,mathptmx}"),
    "palatino": ("pdflatex", r"\usepackage{amssymb,mathpazo}"),
    "unicode-modern": ("lualatex", UNICODE),
    "unicode-termes": ("lualatex", UNICODE + r"\setmathfont{texgyretermes-math.otf}"),
}
# Any higher, and the prose that every page repeats would be taken for a running header.
NEW_PAGE = "\n\\newpage\\vspace*{6cm}\n"
BEFORE = (
    "The argument of the previous section carries over with hardly any change, and a reader who"
    " has followed it this far will not be surprised to meet the expression"
)
AFTER = (
    "which plays the same part here as it did there, although the proof of that claim takes rather"
    " more work and is better left until the remaining tools have been assembled."
)


def typeset(sources: list[Source], setup: str, folder: Path) -> Path:
    """A page for each formula, with prose around it. An unchanged source is not typeset again."""
    engine, preamble = SETUPS[setup]
    pages = [
        f"{BEFORE} \\[{latex}\\] {AFTER}" if displayed else f"{BEFORE} \\mbox{{${latex}$}} {AFTER}"
        for latex, displayed in sources
    ]
    text = (
        f"\\documentclass{{article}}\\usepackage{{amsmath}}{preamble}\\pagestyle{{empty}}\n"
        "\\begin{document}\n" + "".join([NEW_PAGE + page for page in pages]) + "\n\\end{document}\n"
    )
    source = folder / f"{setup}.tex"
    pdf = source.with_suffix(".pdf")
    if not (pdf.exists() and source.read_text() == text):
        source.write_text(text)
        command = [engine, "-interaction=batchmode", source.name]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return pdf


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the PDFs are kept")
    parser.add_argument("--setup", action="append", choices=SETUPS)
    parser.add_argument("--held-out", action="store_true", help="count the held-out third")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    lines = (HERE / "formulas.txt").read_text().splitlines()
    lines = [line for rank, line in enumerate(lines) if (rank % 3 == 2) == arguments.held_out]
    sources = [(line[2:], line[0] == "D") for line in lines]
    expected = render(sources)
    for setup in arguments.setup or SETUPS:
        found: list[list[Source]] = [[] for _ in sources]
        for page, source in formulas_of(convert(typeset(sources, setup, arguments.folder))):
            found[page - 1].append(source)
        actual = render([page[0] if len(page) == 1 else ("", False) for page in found])
        same = declined = 0
        for page, (source, got) in enumerate(zip(sources, found, strict=True)):
            if actual[page] == expected[page] and got[0][1] == source[1]:
                same += 1
                continue
            declined += not any(latex for latex, _ in got)
            if not arguments.held_out:
                print(f"  {page + 1}: {source[0]}\n    -> {'  |  '.join(text for text, _ in got)}")
        other = len(sources) - same - declined
        print(f"{setup}: {same} of {len(sources)} same, {declined} left as text, {other} different")


if __name__ == "__main__":
    main()
