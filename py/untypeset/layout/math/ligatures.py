"""Symbols that are drawn in several pieces."""

from untypeset.layout.math.atoms import Atom, combine
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.symbols import FUNCTIONS, Kind, read_symbol

# All in ems.
OVERLAP = -0.05  # the parts of one symbol run into each other by more than this
THIN_SPACE = 0.22  # between the dots of an ellipsis, and the words of "lim sup"

_RING = "◯"
_SLASH = "\u0338"
# By their LaTeX, where the second is drawn over or into the first.
_OVERLAID = {
    ("-", "-"): "−", ("-", r"\to"): "⟶", (r"\leftarrow", "-"): "⟵", (r"\leftarrow", r"\to"): "⟷",
    ("=", r"\Rightarrow"): "⟹", (r"\Leftarrow", "="): "⟸", (r"\Leftarrow", r"\Rightarrow"): "⟺",
    (r"\mapsto", r"\to"): "↦", (r"\mapsto", "-"): "↦", (r"\mapsto", r"\longrightarrow"): "⟼",
    (r"\hookrightarrow", r"\to"): "↪", (r"\leftarrow", r"\hookleftarrow"): "↩", ("|", "="): "⊨",
    (r"\sim", "="): "≅", (r"\in", "/"): "∉", ("/", r"\in"): "∉", ("/", "="): "≠",
}  # fmt: skip
_ADJACENT = {(r"\int", r"\int"): "∬", (r"\iint", r"\int"): "∭"}
_NEGATED = {"=": "≠", r"\in": "∉", "|": "∤", r"\exists": "∄"}
_FIRST_PARTS = {first for first, _ in _OVERLAID | _ADJACENT} | {r"\lim", r"\arg", r"\vec"}
_FIRST_TEXTS = {_RING, _SLASH, *".·⋅123456789"}


def join_ligatures(sheet: Sheet) -> None:
    for atom in sheet.atoms():
        is_part = atom.latex in _FIRST_PARTS or atom.text in _FIRST_TEXTS
        if is_part or atom.kind is Kind.RELATION:
            while whole := _join_next(sheet, atom):
                sheet.put(whole)
                atom = whole


def _join_next(sheet: Sheet, atom: Atom) -> Atom | None:
    if not (after := sheet.after(atom)) or abs(after.size / atom.size - 1) > 0.1:
        return None
    gap = (after.x0 - atom.x1) / atom.size
    if atom.latex == after.latex == r"\vec" and abs(gap) < 1:
        return combine(atom, [atom, after], atom.latex)  # an arrow stretched by repeating its shaft
    if not -1.2 < gap < THIN_SPACE or abs(after.baseline - atom.baseline) > 0.45 * atom.size:
        return None
    pair, parts = (atom.latex, after.latex), [atom, after]
    if _SLASH in (atom.text, after.text):
        base = after if atom.text == _SLASH else atom
        if base.kind not in (Kind.RELATION, Kind.BAR, Kind.SIGN):
            return None
        latex = read_symbol(_NEGATED.get(base.latex, " "))[0] or r"\not" + base.latex
        return combine(base, parts, latex, Kind.RELATION)
    if gap < -0.3 and _RING in (atom.text, after.text):
        sign = after if atom.text == _RING else atom
        if sign.kind is Kind.NUMBER:
            return combine(sign, parts, rf"\text{{\textcircled{{{sign.text}}}}}", Kind.WORD)
    overlaid = gap < OVERLAP or atom.x1 - atom.x0 < 0.1 * atom.size
    if character := (overlaid and _OVERLAID.get(pair)) or (gap < -0.1 and _ADJACENT.get(pair)):
        return combine(after, parts, *read_symbol(character))
    if pair[0] == r"\lim" and pair[1] in (r"\sup", r"\inf"):
        return combine(atom, parts, FUNCTIONS[atom.text + after.text])
    if pair == (r"\arg", r"\max") or pair == (r"\arg", r"\min"):
        return combine(atom, parts, "".join(pair))
    if atom.text == after.text and atom.text in ".·⋅":
        return _join_dots(atom, after, sheet.after(after))
    return None


def _join_dots(first: Atom, second: Atom, third: Atom | None) -> Atom | None:
    if (
        not third
        or third.text != first.text
        or abs(third.middle - second.middle) > 0.6 * first.size
    ):
        return None
    if second.baseline == first.baseline:
        latex = r"\ldots" if first.text == "." else r"\cdots"
        return combine(first, [first, second, third], latex, Kind.SIGN)
    latex = r"\vdots" if third.x0 < first.x1 else r"\ddots"
    whole = combine(third, [first, second, third], latex, Kind.SIGN)
    whole.tall = True
    return whole
