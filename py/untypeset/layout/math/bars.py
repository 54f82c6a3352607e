"""What a horizontal rule makes of the atoms around it: a fraction, a root or an overline."""

from untypeset.geometry import Box, by_x, enclose
from untypeset.layout.math.atoms import Atom, combine, on_baseline
from untypeset.layout.math.fonts import Role
from untypeset.layout.math.latex import write_atoms
from untypeset.layout.math.measures import AXIS, HAIR, SLANT, SMALLER
from untypeset.layout.math.rows import Row, find_rows
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.symbols import Kind
from untypeset.page import Rule, Shape

# All in ems.
REACH = 3.5  # from a bar to the baseline of a tall numerator, denominator or radicand
CLEARANCE = 0.75  # from a bar to their ink
OVERHANG = 0.45  # of a bar, at each end of what it spans
CENTRED = 0.25  # the slant of letters shifts a part by less
ON_AXIS = 0.13  # fonts differ by less in the height of their axis
SIGN_WIDTHS = (0.55, 1.2)  # of a radical sign
NEIGHBOUR = 0.45  # a symbol this close on the same baseline belongs to the same row
LINE_CLEARANCE = 0.35  # from an overline or an underline to the ink that it marks
JOINT = 0.25  # a radical sign meets its bar more closely than this
WIDEST_SIGN = 1.5  # with the room that it leaves before the bar
LOWEST_SIGN = 0.6  # an outline that is lower holds no radicand

INDEX_RATIO = 0.75  # the index of a root is smaller than this, by its radicand
SCRIPT_RATIO = 0.7  # the parts of a fraction in a line of text are this much smaller than it


def attach_bar(sheet: Sheet, bar: Rule) -> None:
    y, em = (bar.top + bar.bottom) / 2, sheet.em
    below = _nearest_row(sheet, bar, y, y + REACH * em, 0)
    if below and below.top - y > CLEARANCE * em:
        below = None
    above = _nearest_row(sheet, bar, y - REACH * em, y, -1)
    if above and y - above.bottom > CLEARANCE * em:
        above = None
    if below and (root := _root(sheet, bar, below)):
        whole = root
    elif any(_ends_with(shape, bar, em) for shape in sheet.shapes):
        return  # it is part of the outline of a radical sign
    elif above and below and _is_fraction(sheet, bar, above, below):
        whole = _fraction(sheet, bar, above, below)
    elif below and below.top - y < LINE_CLEARANCE * em and _is_underlaid(bar, below):
        whole = _lined(r"\overline", below)
    elif above and y - above.bottom < LINE_CLEARANCE * em and _is_underlaid(bar, above):
        whole = _lined(r"\underline", above)
    else:
        return
    sheet.put(whole)
    sheet.explained.add(bar)


def _nearest_row(sheet: Sheet, bar: Rule, high: float, low: float, end: int) -> Row | None:
    slack = SLANT * sheet.em
    x0, _, x1, _, _ = bar
    atoms = [a for a in sheet.within(x0, high, x1, low) if a.x0 > x0 - slack and a.x1 < x1 + slack]
    return find_rows(atoms, sheet.em)[end] if atoms else None


def _root(sheet: Sheet, bar: Rule, radicand: Row) -> Atom | None:
    size = radicand.size
    beside = sheet.touching(
        bar.x0 - WIDEST_SIGN * size, bar.top - size, bar.x0, radicand.bottom + size
    )
    signs = [a for a in beside if a.kind is Kind.ROOT and abs(a.x1 - bar.x0) < JOINT * size]
    signs = sorted(signs, key=lambda atom: abs(atom.top - bar.top))[:1]
    strokes = [] if signs else _drawn_sign(sheet, bar, radicand)
    if not (signs or strokes):
        return None
    sign = enclose(signs) if signs else enclose(strokes)
    gap = abs(sign.x1 - bar.x0)
    higher = sheet.bars_between(bar.top - REACH * size, bar.top)
    if any(abs(sign.x1 - other.x0) < gap - HAIR * size / 2 for other in higher):
        return None  # this is the bar of a fraction under the root
    if strokes:  # and then once more, with the bar, as one outline
        sheet.explained.update(strokes, [s for s in sheet.shapes if _ends_with(s, bar, size)])
    return _radical(sheet, bar, sign, signs, radicand)


def _radical(sheet: Sheet, bar: Rule, sign: Box, glyphs: list[Atom], radicand: Row) -> Atom:
    size = radicand.size
    beside = sheet.touching(sign.x0, bar.top, sign.x1, radicand.baseline)
    index = [
        atom
        for atom in sorted(beside, key=by_x)
        if atom.size < INDEX_RATIO * size
        and sign.x0 + JOINT * size < atom.x1 <= sign.x1
        and atom.baseline < radicand.baseline
        and atom not in glyphs + radicand.atoms
    ]
    degree = f"[{write_atoms(index, compact=True)}]" if index else ""
    latex = rf"\sqrt{degree}{{{write_atoms(radicand.atoms)}}}"
    whole = _group(radicand, [*index, *glyphs, *radicand.atoms], latex)
    whole.x0, whole.top = min(whole.x0, sign.x0), bar.top
    whole.x1, whole.bottom = bar.x1, radicand.bottom
    return whole


def attach_outline(sheet: Sheet, shape: Shape) -> None:
    """A browser draws a radical sign and its bar as one outline, with room for the sign at left."""
    if (
        shape in sheet.explained
        or not LOWEST_SIGN * sheet.em < shape.bottom - shape.top < 2 * REACH * sheet.em
    ):
        return
    inside = sheet.within(shape.x0 + SIGN_WIDTHS[0] * sheet.em, shape.top, shape.x1, shape.bottom)
    rows = find_rows(inside, sheet.em)
    if len(rows) != 1 or not any(atom.role for atom in inside):
        return
    (row,) = rows
    narrowest, widest = (width * row.size for width in SIGN_WIDTHS)
    if narrowest < row.x0 - shape.x0 < widest and abs(shape.x1 - row.x1) < JOINT * row.size:
        bar = Rule(row.x0, shape.top, shape.x1, shape.top)
        sheet.put(_radical(sheet, bar, Box(shape.x0, shape.top, row.x0, shape.bottom), [], row))
        near = sheet.bars_between(shape.top - row.size, shape.top + row.size)
        sheet.explained.update([shape], [b for b in near if _ends_with(shape, b, row.size)])


def _ends_with(outline: Shape, bar: Rule, size: float) -> bool:
    """Whether they have the same top right corner, and the outline reaches well below it."""
    is_deep = outline.bottom - bar.bottom > LOWEST_SIGN * size
    return is_deep and abs(outline.x1 - bar.x1) + abs(outline.top - bar.top) < JOINT * size


def _drawn_sign(sheet: Sheet, bar: Rule, radicand: Row) -> list[Shape]:
    """Equation editors draw the radical sign as a few strokes, the last rising to the bar."""
    size = radicand.size
    area = Box(bar.x0 - size, bar.top, bar.x0, radicand.bottom + SLANT * size)
    strokes = [shape for shape in sheet.shapes if area.holds(shape)]
    meets_bar = any(abs(s.x1 - bar.x0) + abs(s.top - bar.top) < JOINT * size for s in strokes)
    return strokes if meets_bar else []


def _group(row: Row, parts: list[Atom], latex: str) -> Atom:
    whole = combine(row.base, parts, latex, Kind.GROUP)
    whole.baseline, whole.tall = row.baseline, False
    return whole


def _spans(bar: Rule, row: Row) -> bool:
    return max(row.x0 - bar.x0, bar.x1 - row.x1) < OVERHANG * row.size


def _is_fraction(sheet: Sheet, bar: Rule, above: Row, below: Row) -> bool:
    rows = above, below
    # A small numerator or denominator may happen to be level with a script beside it.
    is_text = all if max(above.size, below.size) < SMALLER * sheet.em else any
    return (
        any(_spans(bar, row) for row in rows)
        and all(abs(row.x0 + row.x1 - bar.x0 - bar.x1) / 2 < CENTRED * sheet.em for row in rows)
        and not is_text(_runs_past(sheet, row, bar) for row in rows)
    )


def _runs_past(sheet: Sheet, row: Row, bar: Rule) -> bool:
    """Whether the row goes on beyond the bar, other than into the next fraction."""
    reach = NEIGHBOUR * row.size
    return any(
        not bar.x0 <= atom.middle <= bar.x1
        and on_baseline(atom, row.base)
        and atom.size == row.size
        and not atom.tall
        and atom.kind is not Kind.ROOT
        and not sheet.has_bar_at(atom)
        for atom in sheet.touching(
            row.x0 - reach, row.baseline - reach, row.x1 + reach, row.baseline + reach
        )
    )


def _fraction(sheet: Sheet, bar: Rule, above: Row, below: Row) -> Atom:
    y = (bar.top + bar.bottom) / 2
    size = max(above.size, below.size)
    parts = above.atoms + below.atoms
    compact = size < SMALLER * sheet.em
    latex = rf"\frac{{{write_atoms(above.atoms, compact)}}}{{{write_atoms(below.atoms, compact)}}}"
    whole = _group(above, parts, latex)
    whole.x0, whole.x1 = min(whole.x0, bar.x0), max(whole.x1, bar.x1)
    # It has the size of whatever shares its axis: that tells a script from the main line.
    beside = [
        atom
        for atom in sheet.touching(bar.x0 - sheet.em, y, bar.x1 + sheet.em, y + sheet.em)
        if abs(atom.axis - y) < ON_AXIS * atom.size
        and atom.size >= SMALLER * size
        and atom.kind is not Kind.ROOT  # which may be scaled up
        and atom not in parts
    ]
    if beside:
        whole.size = min(beside, key=lambda atom: max(atom.x0 - bar.x1, bar.x0 - atom.x1)).size
    else:
        whole.size = max(size, min(size / SCRIPT_RATIO, sheet.em))
    whole.baseline = y + AXIS * whole.size
    return whole


def _is_underlaid(bar: Rule, row: Row) -> bool:
    """Whether the rule is exactly as wide as some symbols, which are not underlined prose."""
    return _spans(bar, row) and any(
        atom.kind is Kind.LETTER or atom.role is Role.MATH or len(row.atoms) == len(atom.text) == 1
        for atom in row.atoms
    )


def _lined(command: str, row: Row) -> Atom:
    whole = _group(row, row.atoms, f"{command}{{{write_atoms(row.atoms)}}}")
    whole.kind = Kind.LETTER
    return whole
