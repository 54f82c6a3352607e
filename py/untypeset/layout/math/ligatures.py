"""Symbols that are drawn in several pieces."""

from untypeset.layout.math.atoms import Atom, combine
from untypeset.layout.math.measures import HAIR, NUDGE, SMALLER, SPACE, TIGHT
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.symbols import Kind, read_symbol

# All in ems.
DEEPEST = 1.2  # the second part steps back by no more than the width of the first
STEP = 0.45  # and up or down by less than this, as the dots of a column do
DOT_PITCH = 0.6  # from one dot of an ellipsis to the next, at most

_RING = "◯"
_SLASH = "\u0338"
# By their LaTeX, where the second is drawn over or into the first.
_OVERLAID = {
    ("-", "-"): "−", ("-", r"\to"): "⟶", (r"\leftarrow", "-"): "⟵", (r"\leftarrow", r"\to"): "⟷",
    ("=", r"\Rightarrow"): "⟹", (r"\Leftarrow", "="): "⟸", (r"\Leftarrow", r"\Rightarrow"): "⟺",
    (r"\mapsto", r"\to"): "↦", (r"\mapsto", "-"): "↦", (r"\mapsto", r"\longrightarrow"): "⟼",
    (r"\hookrightarrow", r"\to"): "↪", (r"\leftarrow", r"\hookleftarrow"): "↩", ("|", "="): "⊨",
    (r"\sim", "="): "≅", (r"\in", "/"): "∉", ("/", r"\in"): "∉", ("/", "="): "≠",
    ("/", "0"): "∅", (r"\longleftarrow", "-"): "⟵",
    (r"\int", r"\int"): "∬", (r"\iint", r"\int"): "∭",
}  # fmt: skip
_PHRASES = {
    (r"\lim", r"\sup"): r"\limsup", (r"\lim", r"\inf"): r"\liminf",
    (r"\arg", r"\max"): r"\arg\max", (r"\arg", r"\min"): r"\arg\min",
}  # fmt: skip
_DOTS = (".", "."), (r"\cdot", r"\cdot")
_PAIRS = {*_OVERLAID, *_PHRASES, *_DOTS, (r"\vec", r"\vec"), (r"\overleftarrow",) * 2}
_NEGATED = {"=": "≠", r"\in": "∉", "|": "∤", r"\exists": "∄"}
_FIRST_PARTS = {first for first, _ in _PAIRS}
# What each may lie on, the likeliest first.
_OVERLAYS = {_RING: (Kind.NUMBER,), _SLASH: (Kind.RELATION, Kind.BAR, Kind.SIGN)}


def join_ligatures(sheet: Sheet) -> None:
    for atom in sheet.atoms():
        if atom.text in _OVERLAYS:
            _join_overlay(sheet, atom)
        while atom.latex in _FIRST_PARTS and (whole := _join_next(sheet, atom)):
            sheet.put(whole)
            atom = whole


def _join_overlay(sheet: Sheet, overlay: Atom) -> None:
    """A slash through a relation, or a ring round a number. It may be drawn at any time."""
    slack, y, step = NUDGE * overlay.size, overlay.baseline, STEP * overlay.size
    under = sheet.touching(overlay.x0 - slack, y - step, overlay.x1 + slack, y + step)
    kinds = _OVERLAYS[overlay.text]
    if not (under := [a for a in under if a.kind in kinds and a.size > SMALLER * overlay.size]):
        return
    base = min(under, key=lambda atom: (kinds.index(atom.kind), abs(atom.x0 - overlay.x0)))
    if overlay.text == _SLASH:
        latex = read_symbol(_NEGATED.get(base.latex, " "))[0] or r"\not" + base.latex
        sheet.put(combine(base, [base, overlay], latex, Kind.RELATION))
    elif overlay.x0 < base.middle < overlay.x1:
        sheet.put(
            combine(base, [base, overlay], rf"\text{{\textcircled{{{base.text}}}}}", Kind.WORD)
        )


def _join_next(sheet: Sheet, atom: Atom) -> Atom | None:
    if not (after := sheet.after(atom)) or (pair := (atom.latex, after.latex)) not in _PAIRS:
        return None
    parts = [atom, after]
    if atom.kind is Kind.ACCENT:  # an arrow is stretched by repeating its shaft
        return combine(atom, parts, atom.latex) if abs(after.x0 - atom.x1) < atom.size else None
    size = atom.size
    gap = (after.x0 - atom.x1) / size
    is_near = -DEEPEST < gap < SPACE and abs(after.baseline - atom.baseline) <= STEP * size
    if not is_near or abs(after.size - size) > NUDGE * size:
        return None
    if pair in _PHRASES:
        return combine(atom, parts, _PHRASES[pair])
    if pair in _DOTS:
        return _join_dots(atom, after, sheet.after(after))
    # The signs of a multiple integral are closer than the thin space between two integrals.
    most = TIGHT if atom.kind is Kind.LARGE else -HAIR
    overlaid = gap < most or atom.x1 - atom.x0 < NUDGE * atom.size
    return combine(after, parts, *read_symbol(_OVERLAID[pair])) if overlaid else None


def _join_dots(first: Atom, second: Atom, third: Atom | None) -> Atom | None:
    if (
        not third
        or third.text != first.text
        or abs(third.middle - second.middle) > DOT_PITCH * first.size
    ):
        return None
    if second.baseline == first.baseline:
        latex = r"\ldots" if first.text == "." else r"\cdots"
        return combine(first, [first, second, third], latex, Kind.SIGN)
    latex = r"\vdots" if third.x0 < first.x1 else r"\ddots"
    whole = combine(third, [first, second, third], latex, Kind.SIGN)
    whole.tall = True
    return whole
