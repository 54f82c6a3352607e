"""What is set in small type over or under an operator, a relation or a horizontal brace."""

from untypeset.geometry import Box
from untypeset.layout.lines import SCRIPT_SHIFT
from untypeset.layout.math.atoms import Atom, by_order, combine
from untypeset.layout.math.latex import script, write_atoms
from untypeset.layout.math.measures import HAIR, NUDGE, SMALLER, TIGHT
from untypeset.layout.math.rows import Row, find_rows
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.symbols import Kind

# All in ems.
CENTRED = 0.2  # the slant of letters shifts a limit by less
LEAN = 0.5  # the limits of an integral lean with it
TUCKED = 0.08  # but its scripts start at least this far to the right of it
CORE = 0.3  # within this of a baseline lie scripts and not limits
# From a symbol's ink to the baseline of its limit.
LARGE_REACH, REACH_BELOW, REACH_ABOVE = 1.15, 0.85, 0.45
STACK_PITCH = 0.9  # between the rows of one limit, at most
WIDEST_LIMIT = 8  # on either side of its operator
LIMIT_GAP = 0.5  # no space within a limit is wider
BRACE_HEIGHT = 0.25  # on either side of its baseline
LONGEST_SHAFT = 30  # the rule between two pieces of a brace
BODY_REACH, LABEL_REACH = 3, 1.7  # from a brace to the baselines on its two sides

TIPS = 4  # TeX draws a brace as this many pieces, with rules between them
MOST_PIECES = 40  # OpenType repeats the shaft
COMPANY = 4  # places in the drawing order, within which a relation has what is set over it

_ARROWS = {r"\to": r"\xrightarrow", r"\longrightarrow": r"\xrightarrow"}
_ARROWS |= {r"\leftarrow": r"\xleftarrow", r"\longleftarrow": r"\xleftarrow"}
_LIMITED = ("lim", "max", "min", "sup", "inf", "arg", "det", "gcd", "Pr")
BRACES = "⏞⏟"


def takes_limits(sheet: Sheet, atom: Atom) -> bool:
    if atom.kind is Kind.RELATION:  # common, and seldom with anything set over it
        x0, x1 = atom.x0, atom.x1
        return len([o for o in sheet.drawn_around(atom, COMPANY) if o.x0 < x1 and o.x1 > x0]) > 1
    return atom.kind is Kind.LARGE or (atom.kind is Kind.NAME and atom.text.startswith(_LIMITED))


def attach_limits(sheet: Sheet, base: Atom) -> None:
    above, below = _limit(sheet, base, -1), _limit(sheet, base, 1)
    if not (above or below) or ("int" in base.latex and _are_scripts(above, below, base)):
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


def _are_scripts(above: list[list[Atom]], below: list[list[Atom]], integral: Atom) -> bool:
    """Its scripts tuck in under its slant, but neither start where it does nor centre on it."""
    size = integral.size
    if above and above[0][0].x0 > integral.x1 - NUDGE * size:
        return True
    return all(
        row[0].x0 > integral.x0 + TUCKED * size
        and (row[0].x0 + row[-1].x1) / 2 > integral.middle + NUDGE * size
        for row in above[:1] + below[:1]
    )


def _write_limit(rows: list[list[Atom]]) -> str:
    lines = [write_atoms(row, compact=True) for row in rows]
    return r"\substack{" + r" \\ ".join(lines) + "}" if len(lines) > 1 else "".join(lines)


def _limit(sheet: Sheet, base: Atom, side: int) -> list[list[Atom]]:
    """The rows of small type centred over (-1) or under (1) a symbol, from the top."""
    size = base.size
    edge = base.baseline + side * CORE * size
    ink, beyond = (base.bottom, REACH_BELOW) if side > 0 else (base.top, REACH_ABOVE)
    far = ink + side * (LARGE_REACH if base.kind is Kind.LARGE else beyond) * size
    rows: list[list[Atom]] = []
    while row := _centred_row(sheet, base, edge, far):
        if rows and sheet.after(max(rows[-1], key=by_order)) is not row[0]:
            break  # the upper limit of an operator in the next line
        rows.append(row)
        if side < 0 or base.kind is Kind.RELATION:
            break
        lowest = max([atom.baseline for atom in row])
        edge, far = lowest + CORE * size, lowest + STACK_PITCH * size
    return rows


def _centred_row(sheet: Sheet, base: Atom, near: float, far: float) -> list[Atom]:
    side, high, low = (1, near, far) if far > near else (-1, far, near)
    size = base.size
    reach, slack, largest = WIDEST_LIMIT * size, CORE * size, SMALLER * size
    if not [atom for atom in sheet.touching(base.x0, high, base.x1, low) if atom.size < largest]:
        return []
    around = sheet.touching(base.x0 - reach, high - slack, base.x1 + reach, low + slack)
    small = [atom for atom in around if atom.size < largest]
    for row in find_rows(small, sheet.em)[::side]:
        if high <= row.baseline <= low and (atoms := _centred_part(row, base)):
            return [] if _is_script(sheet, atoms[0], base) else atoms
    return []


def _centred_part(row: Row, base: Atom) -> list[Atom]:
    """The limits of neighbouring operators share a row, with a thin space or more between them."""
    size = base.size
    pieces: list[list[Atom]] = []
    ends: list[float] = []
    for atom in row.atoms:
        if pieces and atom.x0 - ends[-1] < TIGHT * size:
            pieces[-1].append(atom)
            ends[-1] = max(ends[-1], atom.x1)
        else:
            pieces.append([atom])
            ends.append(atom.x1)
    slack = (LEAN if "int" in base.latex else CENTRED) * size
    # The limit of "arg max" may be centred on its last word.
    middle = base.middle
    other = (middle + base.x1) / 2 if base.text.startswith("arg") else middle
    for first, start in enumerate(pieces):
        x0 = start[0].x0
        found = []
        for last in range(first, len(pieces)) if x0 < base.x1 else ():
            if last > first and pieces[last][0].x0 - ends[last - 1] > LIMIT_GAP * size:
                break
            centre = (x0 + ends[last]) / 2
            if abs(centre - middle) < slack or abs(centre - other) < slack:
                found = pieces[first : last + 1]
        if found:
            return [atom for piece in found for atom in piece]
    return []


def _is_script(sheet: Sheet, atom: Atom, base: Atom) -> bool:
    """Whether it is the script of some other symbol, most likely in the next line."""
    reach = SCRIPT_SHIFT * base.size
    x, y = atom.x0, atom.baseline
    before = sheet.touching(x - TIGHT * base.size, y - reach, x, y + reach)
    return any(other is not base and other.size * SMALLER > atom.size for other in before)


def join_braces(sheet: Sheet, brace: Atom) -> Atom:
    """A horizontal brace is drawn from left to right, in pieces."""
    pieces = [brace]
    while (after := sheet.after(pieces[-1])) and after.text in BRACES and len(pieces) < MOST_PIECES:
        is_level = abs(after.baseline - brace.baseline) <= HAIR * brace.size
        if not is_level or after.x0 - pieces[-1].x1 > LONGEST_SHAFT * brace.size:
            break
        pieces.append(after)
        if len(pieces) == TIPS and pieces[1].text != brace.text:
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
    others = sheet.within(brace.x0, y - BODY_REACH * size, brace.x1, y + BODY_REACH * size)
    rows = find_rows([atom for atom in others if atom is not brace], sheet.em)
    bodies = [
        row for row in rows[::side] if (y - row.baseline) * side >= 0 and row.size > SMALLER * size
    ]
    if not bodies:
        return
    body = bodies[-1]
    label = _centred_row(sheet, brace, y + side * NUDGE * size, y + side * LABEL_REACH * size)
    label = [atom for atom in label if atom not in body.atoms]
    latex = f"{brace.latex}{{{write_atoms(body.atoms)}}}"
    latex += script("_" if side > 0 else "^", write_atoms(label, compact=True)) if label else ""
    whole = combine(body.base, [*body.atoms, brace, *label], latex, Kind.GROUP)
    sheet.put(whole)
