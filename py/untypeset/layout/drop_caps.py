"""A large initial belongs to the first word of the lines that are set round it."""

from dataclasses import replace

from untypeset.layout.lines import DROP_CAP_RATIO
from untypeset.page import Line

MOST_INITIALS = 12  # a page with more large lone letters is a chart or an index
TUCKED = 0.5  # ems; a line may reach under the arm of the initial
STANDOFF = 1.5  # ems; the lines beside it start no further off
SUNK = 0.6  # ems; its baseline may lie this far above that of the last line


def attach_drop_caps(lines: list[Line], em: float) -> list[Line]:
    large = DROP_CAP_RATIO * em
    caps = [line for line in lines if line.style.size > large and _is_letter(line)]
    for cap in caps[:MOST_INITIALS]:
        beside = [line for line in lines if line.runs and _is_beside(cap, line)]
        if not beside:
            continue
        first = min(beside, key=lambda line: line.baseline)
        word = first.runs[0]
        word.spaced = False
        first.runs.insert(0, replace(word, text=cap.runs[0].text, x0=cap.x0, x1=word.x0))
        for line in beside:
            line.x0 = cap.x0  # flush with the paragraph, not indented
        cap.runs = []
    return [line for line in lines if line.runs] if caps else lines


def _is_letter(line: Line) -> bool:
    text = line.runs[0].text.lstrip("“‘\"'")
    return len(line.runs) == 1 == len(text) and text.isalpha() and line.upright


def _is_beside(cap: Line, line: Line) -> bool:
    em = line.style.size
    return (
        cap.style.size > DROP_CAP_RATIO * em
        and -TUCKED * em < line.x0 - cap.x1 < STANDOFF * em
        and cap.top < line.baseline < cap.baseline + SUNK * em
        and line.x1 - line.x0 > 5 * em
        and line.upright
    )
