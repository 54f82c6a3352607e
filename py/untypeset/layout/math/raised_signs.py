"""TeX raises a ring for degrees and a prime for minutes. In prose they need no superscript."""

from dataclasses import replace

from untypeset.layout.math.measures import SMALLER, THICK_SPACE
from untypeset.page import Line, Run

RAISED_SIGNS = {"∘": "°", "◦": "°", "′": "′", "′′": "″"}

_SCALES = ("C", "F", "K")


def lower_signs(line: Line) -> None:
    """Put on the baseline each that follows a number, or leads the letter of a scale."""
    runs, style = line.runs, line.style._replace(math=False)
    for at, sign in enumerate(runs):
        is_raised = sign.baseline < line.baseline and sign.style.size < SMALLER * style.size
        if is_raised and sign.text in RAISED_SIGNS and _is_unit(runs, at):
            runs[at] = replace(
                sign, text=RAISED_SIGNS[sign.text], top=line.top, bottom=line.bottom,
                baseline=line.baseline, style=style,
            )  # fmt: skip


def _is_unit(runs: list[Run], at: int) -> bool:
    first = at - 1 if at and runs[at - 1].text == "′" else at  # seconds are two primes
    if first and runs[first - 1].text[-1].isdigit() and _touch(runs[first - 1], runs[first]):
        return first == at or _touch(runs[first], runs[at])
    return at + 1 < len(runs) and _is_scale(runs[at + 1]) and _touch(runs[at], runs[at + 1])


def _is_scale(run: Run) -> bool:
    return run.text.startswith(_SCALES) and not run.text[1:2].isalpha()


def _touch(left: Run, right: Run) -> bool:
    return right.x0 - left.x1 < THICK_SPACE * max(left.style.size, right.style.size)
