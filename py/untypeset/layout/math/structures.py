"""Fold the two-dimensional parts of formulas into single atoms, until only rows are left."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter

from untypeset.layout.math.accents import ARROWS, attach_accent, attach_arrow
from untypeset.layout.math.arrays import WIDEST, attach_array, find_closer, half_height
from untypeset.layout.math.atoms import Atom
from untypeset.layout.math.bars import attach_bar, attach_outline
from untypeset.layout.math.ligatures import join_ligatures
from untypeset.layout.math.limits import (
    BRACES,
    attach_brace,
    attach_limits,
    join_braces,
    takes_limits,
)
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.symbols import Kind
from untypeset.layout.math.tall import fit_tall, join_tall

# In ems. Fractions in a limit are narrower than this, and those around its operator wider.
LIMIT_WIDTH = 1.8
OPERATOR_WIDTH = 1.2  # delimiters further apart have room for one, whose limits are not their rows
JUST_AFTER = 0.01  # added to a width, so that what is inside and equally wide goes first

_INERT = (Kind.LETTER, Kind.WORD, Kind.NUMBER, Kind.CLOSE, Kind.BINARY, Kind.STOP, Kind.SIGN)

# The width of a structure, the atom that it is built on, if any, and what builds it.
Step = tuple[float, Atom | None, Callable[[], None]]


def fold(sheet: Sheet) -> None:
    join_tall(sheet)
    join_ligatures(sheet)
    fit_tall(sheet)
    steps = list(_steps_of_atoms(sheet))
    steps += [
        (bar.x1 - bar.x0, None, partial(attach_bar, sheet, bar))
        for bar in sheet.bars
        if bar not in sheet.explained
    ]
    steps += [
        (shape.x1 - shape.x0, None, partial(attach_outline, sheet, shape))
        for shape in sheet.shapes
        if shape.filled
    ]
    # What is inside something else is the narrower of the two, and so is folded first.
    for _, atom, build in sorted(steps, key=itemgetter(0)):
        if atom is None or atom in sheet:
            build()


def _steps_of_atoms(sheet: Sheet) -> Iterator[Step]:
    em = sheet.em
    closers: set[Atom | None] = set()
    for atom in [atom for atom in sheet.atoms() if atom.kind not in _INERT]:
        if atom.text in BRACES:
            if atom not in sheet:  # it is a piece of the last one
                continue
            brace = join_braces(sheet, atom)
            yield brace.x1 - brace.x0 + JUST_AFTER * em, brace, partial(attach_brace, sheet, brace)
        elif atom.kind is Kind.ACCENT:
            # Of two on one letter, the lower goes first.
            width = atom.x1 - atom.x0 - atom.size
            yield width if width > 0 else -atom.baseline, atom, partial(attach_accent, sheet, atom)
        elif takes_limits(sheet, atom):
            if atom.latex in ARROWS:
                yield JUST_AFTER * em, atom, partial(attach_arrow, sheet, atom)
            yield LIMIT_WIDTH * em, atom, partial(attach_limits, sheet, atom)
        elif atom not in closers and (reach := half_height(sheet, atom)):
            closer = find_closer(sheet, atom)
            closers.add(closer)
            width = closer.x0 - atom.x1 if closer else WIDEST * em
            if width > OPERATOR_WIDTH * em:
                width = max(width, LIMIT_WIDTH * em)
            yield width + JUST_AFTER * em, atom, partial(attach_array, sheet, atom, closer, reach)
