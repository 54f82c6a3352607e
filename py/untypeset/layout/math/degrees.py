"""TeX has no degree sign in its math fonts, so authors raise a ring: 25$^\\circ$C."""

from dataclasses import replace

from untypeset.layout.math.measures import SMALLER, THICK_SPACE
from untypeset.page import Line, Run

RINGS = ("∘", "◦")

_SCALES = ("C", "F", "K")


def write_degrees(line: Line) -> None:
    """Make a degree sign of each raised ring that follows a number, or leads a scale's letter."""
    runs, size = line.runs, line.style.size
    for at, ring in enumerate(runs):
        if (
            ring.text in RINGS
            and ring.style.size < SMALLER * size
            and ring.baseline < line.baseline
        ):
            counts = at > 0 and runs[at - 1].text[-1].isdigit() and _touch(runs[at - 1], ring)
            leads = at + 1 < len(runs) and _is_scale(runs[at + 1]) and _touch(ring, runs[at + 1])
            if counts or leads:
                runs[at] = replace(
                    ring, text="°", top=line.top, bottom=line.bottom, baseline=line.baseline,
                    style=line.style._replace(math=False),
                )  # fmt: skip


def _is_scale(run: Run) -> bool:
    return run.text.startswith(_SCALES) and not run.text[1:2].isalpha()


def _touch(left: Run, right: Run) -> bool:
    return right.x0 - left.x1 < THICK_SPACE * max(left.style.size, right.style.size)
