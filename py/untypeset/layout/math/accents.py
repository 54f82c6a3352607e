"""Accents, from a dot over one letter to an arrow over several."""

from untypeset.geometry import by_x
from untypeset.layout.math.atoms import Atom, combine
from untypeset.layout.math.latex import write_atoms
from untypeset.layout.math.measures import SMALLER
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.symbols import Kind

# All in ems.
COMBINING_REACH = 0.27  # an accent with no width has its ink this far to the left
WIDE_ACCENT = 0.75  # wider than any one letter's

_WIDE = {r"\hat": r"\widehat", r"\tilde": r"\widetilde", r"\bar": r"\overline"}
_WIDE |= {r"\vec": r"\overrightarrow"}


def attach_accent(sheet: Sheet, accent: Atom) -> None:
    size, width = accent.size, accent.x1 - accent.x0
    wide = width > WIDE_ACCENT * size
    middle = accent.middle if width > 0.1 * size else accent.x0 - COMBINING_REACH * size
    reach = width / 2 + 0.1 * size if wide else 0.6 * size
    below = [
        atom
        for atom in sheet.within(
            middle - reach,
            accent.baseline - 0.25 * size,
            middle + reach,
            accent.baseline + 0.6 * size,
        )
        if atom is not accent and atom.kind is not Kind.ACCENT
    ]
    bases = [atom for atom in below if abs(atom.size - size) < 0.1 * size] or below
    if not bases:
        return
    # Accents are skewed to the right over slanted letters.
    base = min(bases, key=lambda atom: abs(atom.middle + 0.08 * size - middle))
    if not base.x0 - 0.1 * size < middle < base.x1 + 0.25 * size and not wide:
        return
    covered = sorted(below, key=by_x) if wide else [base]
    is_wide = wide or "ex" in accent.run.style.font.lower()[-5:]
    command = _WIDE.get(accent.latex, accent.latex) if is_wide else accent.latex
    latex = f"{command}{{{write_atoms(covered)}}}"
    if (
        latex == r"\bar{h}"
        and accent.x0 < base.x0 + 0.1 * size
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
    if (
        after
        and abs(after.x0 - arrow.x0) < 0.2 * size
        and 0.3 * size < after.baseline - arrow.baseline < 0.9 * size
        and after.size >= SMALLER * size
    ):
        covered = sheet.within(
            arrow.x0, arrow.baseline + 0.1, arrow.x1, after.baseline + 0.3 * size
        )
        if covered:
            latex = rf"\overrightarrow{{{write_atoms(sorted(covered, key=by_x))}}}"
            sheet.put(combine(after, [*covered, arrow], latex, Kind.LETTER))
