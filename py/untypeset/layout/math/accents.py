"""Accents, from a dot over one letter to an arrow over several."""

import re

from untypeset.geometry import by_x
from untypeset.layout.math.atoms import Atom, combine
from untypeset.layout.math.latex import write_atoms
from untypeset.layout.math.measures import HAIR, NUDGE, SMALLER, SPACE
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.symbols import Kind

# All in ems.
COMBINING_REACH = 0.27  # an accent with no width has its ink this far to the left
WIDE_ACCENT = 0.75  # wider than any one letter's
BASE_REACH = 0.6  # from an accent's origin, sideways or down, to that of its letter
SUNK = 0.25  # over a low letter, its origin may be this far below the baseline
SKEW, MOST_SKEW = 0.08, 0.25  # accents are moved to the right over slanted letters
ARROW_RISE = (0.3, 0.9)  # of an ordinary arrow that is used as an accent

_WIDE = {r"\hat": r"\widehat", r"\tilde": r"\widetilde", r"\bar": r"\overline"}
_WIDE |= {r"\vec": r"\overrightarrow"}
ARROWS = dict.fromkeys((r"\to", r"\longrightarrow"), r"\overrightarrow")
ARROWS |= dict.fromkeys((r"\leftarrow", r"\longleftarrow"), r"\overleftarrow")
_EXTENSION_FONT = re.compile(r"(?i)ex.{0,3}$")  # TeX's CMEX10 and its kin have the wide accents


def attach_accent(sheet: Sheet, accent: Atom) -> None:
    size, width = accent.size, accent.x1 - accent.x0
    wide = width > WIDE_ACCENT * size
    middle = accent.middle if width > NUDGE * size else accent.x0 - COMBINING_REACH * size
    reach = width / 2 + NUDGE * size if wide else BASE_REACH * size
    below = [
        atom
        for atom in sheet.within(
            middle - reach,
            accent.baseline - SUNK * size,
            middle + reach,
            accent.baseline + BASE_REACH * size,
        )
        if atom is not accent and atom.kind is not Kind.ACCENT
    ]
    bases = [atom for atom in below if abs(atom.size - size) < NUDGE * size] or below
    if not bases:
        return
    base = min(bases, key=lambda atom: abs(atom.middle + SKEW * size - middle))
    if not base.x0 - NUDGE * size < middle < base.x1 + MOST_SKEW * size and not wide:
        return
    covered = sorted(below, key=by_x) if wide else [base]
    is_wide = wide or _EXTENSION_FONT.search(accent.run.style.font)
    command = _WIDE.get(accent.latex, accent.latex) if is_wide else accent.latex
    latex = f"{command}{{{write_atoms(covered)}}}"
    if (
        latex == r"\bar{h}"
        and accent.x0 < base.x0 + NUDGE * size
        and accent.baseline >= base.baseline
    ):
        latex = r"\hbar"
    in_prose = base.kind is Kind.WORD and len(base.text) > 1
    whole = combine(base, [*covered, accent], latex, Kind.WORD if in_prose else Kind.LETTER)
    whole.x0, whole.x1 = covered[0].x0, covered[-1].x1
    sheet.put(whole)


def attach_arrow(sheet: Sheet, arrow: Atom) -> None:
    """An arrow drawn just before the letters that it spans is their accent."""
    after, size = sheet.after(arrow), arrow.size
    least, most = ARROW_RISE
    if (
        after
        and abs(after.x0 - arrow.x0) < SPACE * size
        and least * size < after.baseline - arrow.baseline < most * size
        and after.size >= SMALLER * size
    ):
        high, low = arrow.baseline + HAIR * size, after.baseline + least * size
        if covered := sheet.within(arrow.x0, high, arrow.x1, low):
            latex = f"{ARROWS[arrow.latex]}{{{write_atoms(sorted(covered, key=by_x))}}}"
            sheet.put(combine(after, [*covered, arrow], latex, Kind.LETTER))
