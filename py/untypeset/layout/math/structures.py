"""Fold the two-dimensional parts of formulas into single atoms, until only rows are left."""

from collections.abc import Callable
from functools import partial

from untypeset.layout.math.arrays import WIDEST, attach_array, find_closer, half_height
from untypeset.layout.math.atoms import Atom
from untypeset.layout.math.bars import attach_bar
from untypeset.layout.math.ligatures import join_ligatures
from untypeset.layout.math.marks import (
    BRACES,
    attach_accent,
    attach_arrow,
    attach_brace,
    attach_limits,
    join_braces,
    takes_limits,
)
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.symbols import Kind
from untypeset.layout.math.tall import fit_tall, join_tall
from untypeset.page import Rule

# In ems. Fractions in a limit are narrower than this, and fractions around its operator wider.
LIMIT_WIDTH = 1.8


def fold(sheet: Sheet) -> list[Rule]:
    """Returns the rules that are part of no formula."""
    join_tall(sheet)
    join_ligatures(sheet)
    fit_tall(sheet)
    bars = sheet.bars
    unused = dict.fromkeys(bars)
    closers: set[Atom | None] = set()
    steps: list[tuple[float, Callable[[], None]]] = []

    def later(width: float, step: Callable[[Sheet, Atom], None], atom: Atom) -> None:
        steps.append((width, lambda: step(sheet, atom) if atom in sheet else None))

    def use(bar: Rule) -> None:
        if bar in unused and attach_bar(sheet, bar):
            del unused[bar]

    for atom in sheet.atoms():
        if atom.kind is Kind.WORD or atom not in sheet:
            continue
        if atom.text in BRACES:
            brace = join_braces(sheet, atom)
            later(brace.x1 - brace.x0 + 0.1, attach_brace, brace)
            for bar in bars:  # its straight stretches
                if (
                    brace.x0 < bar.x0 < brace.x1
                    and abs(bar.top - brace.baseline) < 0.25 * atom.size
                ):
                    unused.pop(bar, None)
        elif atom.kind is Kind.ACCENT:
            later(max(0.0, atom.x1 - atom.x0 - atom.size), attach_accent, atom)
        elif takes_limits(atom):
            if atom.latex in (r"\to", r"\longrightarrow"):
                later(0.1, attach_arrow, atom)
            later(LIMIT_WIDTH * sheet.em, attach_limits, atom)
        elif atom not in closers and (reach := half_height(sheet, atom)):
            closer = find_closer(sheet, atom)
            closers.add(closer)
            width = closer.x0 - atom.x1 + 0.1 if closer else WIDEST * sheet.em
            width = max(width, LIMIT_WIDTH * sheet.em + 0.1) if width > 1.2 * sheet.em else width
            later(width, partial(attach_array, closer=closer, reach=reach), atom)
    steps += [(bar.x1 - bar.x0, partial(use, bar)) for bar in bars]
    # What is inside something else is the narrower of the two.
    for _, step in sorted(steps, key=lambda step: step[0]):
        step()
    return list(unused)
