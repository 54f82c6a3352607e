"""What is set in small type over or under an operator, a relation or a horizontal brace."""

from untypeset.geometry import Box
from untypeset.layout.math.atoms import Atom, combine
from untypeset.layout.math.latex import script, write_atoms
from untypeset.layout.math.measures import SMALLER, TIGHT
from untypeset.layout.math.rows import Row, find_rows
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.symbols import Kind

# All in ems.
CENTRED = 0.2  # the slant of letters shifts a limit by less
SLANT = 0.5  # the limits of an integral lean with it
BRACE_HEIGHT = 0.25  # on either side of its baseline
LIMIT_REACH = 1.15  # from a symbol's ink to the baseline of its limit

_ARROWS = {r"\to": r"\xrightarrow", r"\longrightarrow": r"\xrightarrow"}
_ARROWS |= {r"\leftarrow": r"\xleftarrow", r"\longleftarrow": r"\xleftarrow"}
_LIMITED = ("lim", "max", "min", "sup", "inf", "arg", "det", "gcd", "Pr")
BRACES = "⏞⏟"


def takes_limits(sheet: Sheet, atom: Atom) -> bool:
    if atom.kind is Kind.RELATION:  # common, and seldom with anything set over it
        around = sheet.drawn_around(atom, 4)
        return any(o.x0 < atom.x1 and o.x1 > atom.x0 and o is not atom for o in around)
    return atom.kind is Kind.LARGE or (atom.kind is Kind.NAME and atom.text.startswith(_LIMITED))


def attach_limits(sheet: Sheet, base: Atom) -> None:
    above, below = _limit(sheet, base, -1), _limit(sheet, base, 1)
    # The scripts of an integral tuck in under its slant, but never start where it does.
    starts = [rows[0][0].x0 - base.x0 for rows in (above, below) if rows]
    beside = above and above[0][0].x0 > base.x1 - 0.1 * base.size
    if not starts or ("int" in base.latex and (beside or min(starts) > 0.08 * base.size)):
        return
    upper, lower = _write_limit(above), _write_limit(below)
    if base.latex in _ARROWS:
        latex = _ARROWS[base.latex] + (f"[{{{lower}}}]" if lower else "") + f"{{{upper}}}"
    elif base.kind is Kind.RELATION:
        latex = rf"\overset{{{upper}}}{{{base.latex}}}" if upper else base.latex
        latex = rf"\underset{{{lower}}}{{{latex}}}" if lower else latex
    else:
        placed = r"\limits" if "int" in base.latex else ""
        latex = base.latex + placed + script("_", lower) + script("^", upper)
    sheet.put(combine(base, [base, *(atom for row in above + below for atom in row)], latex))


def _write_limit(rows: list[list[Atom]]) -> str:
    lines = [write_atoms(row, compact=True) for row in rows]
    return r"\substack{" + r" \\ ".join(lines) + "}" if len(lines) > 1 else "".join(lines)


def _limit(sheet: Sheet, base: Atom, side: int) -> list[list[Atom]]:
    """The rows of small type centred over (-1) or under (1) a symbol, from the top."""
    size = base.size
    is_large = base.kind is Kind.LARGE
    edge = base.baseline + side * 0.3 * size
    reach = (base.bottom - base.baseline if side > 0 else base.baseline - base.top) + (
        LIMIT_REACH * size if is_large else 0.75 * size if side > 0 else 0.45 * size
    )
    rows: list[list[Atom]] = []
    while row := _centred_row(sheet, base, edge, base.baseline + side * reach):
        if rows and sheet.after(max(rows[-1], key=lambda atom: atom.order)) is not row[0]:
            break  # the upper limit of an operator in the next line
        rows.append(row)
        if side < 0 or base.kind is Kind.RELATION:
            break
        edge = max([atom.baseline for atom in row]) + 0.3 * size
        reach = edge - base.baseline + 0.6 * size
    return rows


def _centred_row(sheet: Sheet, base: Atom, near: float, far: float) -> list[Atom]:
    size, side = base.size, 1 if far > near else -1
    high, low = sorted((near, far))
    if not any(a.size < SMALLER * size for a in sheet.touching(base.x0, high, base.x1, low)):
        return []
    around = sheet.touching(
        base.x0 - 8 * size, high - 0.3 * size, base.x1 + 8 * size, low + 0.3 * size
    )
    small = [atom for atom in around if atom.size < SMALLER * size]
    for row in find_rows(small, sheet.em)[::side]:
        if high <= row.baseline <= low and (atoms := _centred_part(row, base)):
            return [] if _is_script(sheet, atoms[0], base) else atoms
    return []


def _centred_part(row: Row, base: Atom) -> list[Atom]:
    """The limits of neighbouring operators share a row, with a thin space or more between them."""
    size = base.size
    pieces: list[list[Atom]] = []
    for atom in row.atoms:
        if pieces and atom.x0 - max([a.x1 for a in pieces[-1][-3:]]) < TIGHT * size:
            pieces[-1].append(atom)
        else:
            pieces.append([atom])
    slack = (SLANT if "int" in base.latex else CENTRED) * size
    # The limit of "arg max" may be centred on its last word.
    middles = [base.middle, *(part.middle for part in base.parts[-1:] if base.kind is Kind.NAME)]
    for first, start in enumerate(pieces):
        atoms: list[Atom] = []
        for piece in pieces[first:]:
            if atoms and piece[0].x0 - atoms[-1].x1 > 0.5 * size:
                break
            atoms = atoms + piece
            x0, x1 = start[0].x0, max([atom.x1 for atom in piece])
            if x0 < base.x1 and any(abs((x0 + x1) / 2 - middle) < slack for middle in middles):
                return atoms
    return []


def _is_script(sheet: Sheet, atom: Atom, base: Atom) -> bool:
    """Whether it is the script of some other symbol, most likely in the next line."""
    size = base.size
    before = sheet.touching(
        atom.x0 - 0.12 * size, atom.baseline - 0.45 * size, atom.x0, atom.baseline + 0.5 * size
    )
    return any(other is not base and other.size * SMALLER > atom.size for other in before)


def join_braces(sheet: Sheet, brace: Atom) -> Atom:
    """A horizontal brace is drawn from left to right, in pieces."""
    pieces = [brace]
    while (after := sheet.after(pieces[-1])) and after.text in BRACES and len(pieces) < 40:
        if abs(after.baseline - brace.baseline) > 0.1 or after.x0 - pieces[-1].x1 > 30 * brace.size:
            break
        pieces.append(after)
        if len(pieces) == 4 and pieces[1].text != brace.text:
            break
    whole = combine(brace, pieces, brace.latex)
    sheet.put(whole)
    # The rules that stretch it may be too short or too thick to count as bars.
    reach = BRACE_HEIGHT * brace.size
    along = Box(whole.x0, brace.baseline - reach, whole.x1, brace.baseline + reach)
    sheet.explained.update(filter(along.holds, sheet.rules))
    return whole


def attach_brace(sheet: Sheet, brace: Atom) -> None:
    side = 1 if brace.text[0] == "⏟" else -1
    y, size = brace.baseline, brace.size
    others = sheet.within(brace.x0, y - 3 * size, brace.x1, y + 3 * size)
    rows = find_rows([atom for atom in others if atom is not brace], sheet.em)
    bodies = [
        row for row in rows[::side] if (y - row.baseline) * side >= 0 and row.size > SMALLER * size
    ]
    if not bodies:
        return
    body = bodies[-1]
    label = _centred_row(sheet, brace, y + side * 0.1 * size, y + side * 1.7 * size)
    label = [atom for atom in label if atom not in body.atoms]
    latex = f"{brace.latex}{{{write_atoms(body.atoms)}}}"
    latex += script("_" if side > 0 else "^", write_atoms(label, compact=True)) if label else ""
    whole = combine(body.base, [*body.atoms, brace, *label], latex, Kind.GROUP)
    sheet.put(whole)
