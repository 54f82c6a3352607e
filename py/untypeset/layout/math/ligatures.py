"""Symbols that are drawn in several pieces."""

from untypeset.layout.math.atoms import Atom, by_order, combine
from untypeset.layout.math.measures import HAIR, NUDGE, SLANT, SPACE, TIGHT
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
_OVERLAYS = _RING, _SLASH  # drawn before or after what they lie on


def join_ligatures(sheet: Sheet) -> None:
    before = None
    for atom in sheet.atoms():
        if atom.text in _OVERLAYS:
            atom = (
                _join_overlay(sheet, atom, before)
                or _join_overlay(sheet, atom, sheet.after(atom))
                or atom
            )
        while atom.latex in _FIRST_PARTS and (whole := _join_next(sheet, atom)):
            sheet.put(whole)
            atom = whole
        before = atom


def _gap(first: Atom, second: Atom) -> float | None:
    """In ems, if they are near enough to be parts of one symbol."""
    size = first.size
    gap = (second.x0 - first.x1) / size
    is_near = -DEEPEST < gap < SPACE and abs(second.baseline - first.baseline) <= STEP * size
    return gap if is_near and abs(second.size - size) <= NUDGE * size else None


def _join_overlay(sheet: Sheet, overlay: Atom, base: Atom | None) -> Atom | None:
    """A slash through a relation, or a ring round a number."""
    if not base:
        return None
    parts = sorted([overlay, base], key=by_order)
    if (gap := _gap(*parts)) is None:
        return None
    # A slash comes after relations only; it comes before anything that can be negated.
    negated = (Kind.RELATION,) if base is parts[0] else (Kind.RELATION, Kind.BAR, Kind.SIGN)
    if overlay.text == _SLASH and base.kind in negated:
        latex = read_symbol(_NEGATED.get(base.latex, " "))[0] or r"\not" + base.latex
        whole = combine(base, parts, latex, Kind.RELATION)
    elif overlay.text == _RING and base.kind is Kind.NUMBER and gap < -SLANT:
        whole = combine(base, parts, rf"\text{{\textcircled{{{base.text}}}}}", Kind.WORD)
    else:
        return None
    sheet.put(whole)
    return whole


def _join_next(sheet: Sheet, atom: Atom) -> Atom | None:
    if not (after := sheet.after(atom)) or (pair := (atom.latex, after.latex)) not in _PAIRS:
        return None
    parts = [atom, after]
    if atom.kind is Kind.ACCENT:  # an arrow is stretched by repeating its shaft
        return combine(atom, parts, atom.latex) if abs(after.x0 - atom.x1) < atom.size else None
    if (gap := _gap(atom, after)) is None:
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
