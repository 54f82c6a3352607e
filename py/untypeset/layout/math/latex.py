"""One row of atoms -> LaTeX."""

import re
from dataclasses import dataclass, field, replace

from untypeset.layout.math.atoms import SMALLER, Atom
from untypeset.layout.math.fonts import Role
from untypeset.layout.math.rows import on_baseline
from untypeset.layout.math.symbols import FENCES, OPERATORS, UNSURE, Kind, in_alphabet

# All in ems.
TIGHT = 0.14  # less than a thin space
SPACE = 0.21  # more than a thin space
QUAD = 0.85  # more than any space that LaTeX puts in by itself
PRESCRIPT_GAP = 0.27  # the slant of a letter pushes its superscript away by less
TALL_CONTENT = 1.6  # brackets around more than this must grow

NOTHING = "{}"

_BRACES = (r"\overbrace", r"\underbrace")
_BEFORE_UNARY = (*OPERATORS, Kind.OPEN, Kind.STOP, Kind.LARGE)
_OPERANDS = (Kind.LETTER, Kind.NUMBER, Kind.CLOSE, Kind.BAR, Kind.GROUP)
_ENDS_IN_COMMAND = re.compile(r"(?:\\[A-Za-z]+|[_^]\w)$")
_SPECIAL = re.compile(r"[#$%&_{}]")
_UNWRITABLE = re.compile(r"[\\^~`\u02b0-\u036f\u2100-\u2bff\ue000-\uf8ff]")
_PRIMES = re.compile(r"(?:\\prime ?)+")


@dataclass(slots=True, eq=False)
class Term:
    """An atom on the baseline, with its scripts."""

    base: Atom
    x1: float
    scripts: list[Atom] = field(default_factory=list)

    @property
    def atoms(self) -> list[Atom]:
        return self.scripts if self.base.latex == NOTHING else [self.base, *self.scripts]


def find_terms(atoms: list[Atom]) -> list[Term]:
    """The atoms are those of one row. Scripts before a symbol get NOTHING as their base."""
    size = max([atom.size for atom in atoms])
    large = [atom for atom in atoms if atom.size >= SMALLER * size]
    main = max(large, key=lambda atom: (not atom.tall, atom.size))
    terms: list[Term] = []
    for atom in atoms:
        if atom.baseline == main.baseline and atom.size == main.size:
            terms.append(Term(atom, atom.x1))
            continue
        scripts = terms[-1].scripts if terms else []
        # A superscript within a subscript comes back to the baseline.
        if on_baseline(atom, main) and not (scripts and atom.size < SMALLER * scripts[0].size):
            if atom.size >= SMALLER * main.size and not atom.tall:
                main = atom
            terms.append(Term(atom, atom.x1))
            continue
        if not terms or (not scripts and atom.x0 - terms[-1].x1 > PRESCRIPT_GAP * main.size):
            nothing = replace(main, text="", latex=NOTHING, kind=Kind.SIGN, role=Role.TEXT)
            nothing.x0 = nothing.x1 = atom.x0
            terms.append(Term(nothing, atom.x0))
        terms[-1].scripts.append(atom)
        terms[-1].x1 = max(terms[-1].x1, atom.x1)
    return terms


def gap_between(left: Term, right: Term) -> float:
    """In ems."""
    return (right.base.x0 - left.x1) / right.base.size


def write_atoms(atoms: list[Atom], compact: bool = False) -> str:
    if len(atoms) == 1 and atoms[0].kind in _OPERANDS:
        return atoms[0].latex
    return write_terms(find_terms(atoms), compact)


def write_terms(terms: list[Term], compact: bool = False) -> str:
    """A `compact` row, such as a script, has no spaces around its operators."""
    terms = _join_words(terms)
    gaps = [0.0, *map(gap_between, terms, terms[1:]), 0.0]
    symbols = [_symbol(terms, at, gaps[at], gaps[at + 1]) for at in range(len(terms))]
    _grow_fences(terms, symbols)
    infixes = [_is_infix(terms, at, symbols[at], gaps[at]) for at in range(len(terms))]
    parts: list[str] = []
    for at, (term, symbol) in enumerate(zip(terms, symbols, strict=True)):
        if at:
            by_operator = infixes[at - 1] or infixes[at]
            space = _space(terms[at - 1].base, term.base, gaps[at], by_operator)
            if space == " " and (compact or parts[-1] + symbol == ":="):
                space = ""
            if symbol[0].isalnum() and _ENDS_IN_COMMAND.search(parts[-1]):
                space = space or " "
            parts.append(space)
        scripts = _write_scripts(term, compact)
        parts.append((f"{{{symbol}}}" if scripts and _has_limits(term.base) else symbol) + scripts)
    return "".join(parts)


def _is_infix(terms: list[Term], at: int, symbol: str, gap: float) -> bool:
    kind, before = terms[at].base.kind, terms[at - 1].base.kind if at else None
    if kind is Kind.BINARY:
        return before is not None and before not in _BEFORE_UNARY
    if kind is Kind.RELATION:
        return before is not Kind.OPEN
    return symbol in (r"\mid", r"\bmod") or (symbol == ":" and gap > TIGHT)


def _space(before: Atom, atom: Atom, gap: float, by_operator: bool) -> str:
    """A plain space is only for the eye: LaTeX spaces operators and punctuation by itself."""
    if gap > (2 * QUAD if by_operator else QUAD):
        return r" \quad "
    if by_operator or (gap > TIGHT and before.kind in (Kind.STOP, Kind.NAME, Kind.LARGE)):
        return " "
    if before.kind not in _OPERANDS or gap < TIGHT:
        return ""
    if atom.kind in (Kind.LETTER, Kind.NUMBER) and gap > 2 * SPACE:
        return "\\ "
    # Other thin spaces can't be told from the slant of a letter.
    is_unit = not atom.latex and gap < SPACE
    return r"\," if is_unit or atom.latex == "d" else ""


def _has_limits(atom: Atom) -> bool:
    is_operator = atom.kind in (Kind.LARGE, Kind.NAME) or atom.latex.startswith(_BRACES)
    return is_operator and ("_" in atom.latex or "^" in atom.latex)


def _join_words(terms: list[Term]) -> list[Term]:
    """A phrase as one term."""
    joined: list[Term] = []
    for term, after in zip(terms, [*terms[1:], None], strict=True):
        last = joined[-1] if joined else None
        punctuates = term.base.kind is Kind.STOP and term.base.role is not Role.MATH
        is_word = (not term.base.latex and term.base.text != "*") or (
            punctuates and after and not after.base.latex
        )
        if (
            last
            and is_word
            and not (last.base.latex or last.scripts or last.base.text == "*")
            and last.base.run.style.bold == term.base.run.style.bold
            and (gap := gap_between(last, term)) < QUAD
        ):
            a, b = last.base, term.base
            text = a.text + " " * (gap > TIGHT) + b.text
            phrase = Atom(
                text, "", a.kind, a.role, a.x0, a.top, b.x1, a.bottom, a.baseline, a.size, a.run,
                a.line,
            )  # fmt: skip
            joined[-1] = Term(phrase, term.x1, term.scripts)
        else:
            joined.append(term)
    return joined


def _symbol(terms: list[Term], at: int, before: float, after: float) -> str:
    term = terms[at]
    atom = term.base
    if atom.kind is Kind.ACCENT:  # with nothing under it
        return UNSURE
    if atom.latex == "|" and not atom.tall and min(before, after) > SPACE and not term.scripts:
        return r"\mid"
    if atom.text == ":" and 0.05 < before < min(0.26, after - 0.06):
        return r"\colon"
    if atom.latex.startswith(r"\prime") and terms[0].base.kind is not Kind.SIGN:
        # On the baseline it is a glyph that is raised already.
        bare = not (terms[at - 1].scripts or terms[at - 1].base.parts)
        primes = "{}" * (not bare) + "'" * atom.latex.count("\\")
        return f"{{{primes}}}" if len(term.scripts) > 1 else primes
    if atom.latex:
        return atom.latex
    # LaTeX puts back the space around an operator.
    if at and terms[at - 1].base.kind in OPERATORS:
        before = 0.0
    if term.scripts or (at + 1 < len(terms) and terms[at + 1].base.kind in OPERATORS):
        after = 0.0
    return _write_word(atom, before, after)


def _write_word(atom: Atom, before: float, after: float) -> str:
    """The gaps on either side tell a word of prose from an upright symbol."""
    text, style = atom.text, atom.run.style
    if text in ("-", "–", "*", "'", "’"):
        return {"–": "-", "’": "{}'", "'": "{}'"}.get(text, text)
    if _UNWRITABLE.search(text):
        return UNSURE
    if text.isascii() and text.isalpha():
        if style.mono:
            return in_alphabet(r"\mathtt", text)
        if style.bold and (len(text) < 3 or not style.italic):
            return in_alphabet(r"\boldsymbol" if style.italic else r"\mathbf", text)
        if len(text) == 1 or after < SPACE > before or (after < TIGHT and before < 1.5 * SPACE):
            return in_alphabet(r"\mathit" if style.italic else r"\mathrm", text)
    text = _SPECIAL.sub(r"\\\g<0>", text)
    return rf"\text{{{' ' * (SPACE < before < QUAD)}{text}{' ' * (SPACE < after < QUAD)}}}"


def _grow_fences(terms: list[Term], symbols: list[str]) -> None:
    """Pair the brackets, and let those around something tall grow."""
    opened: list[int] = []
    alone = []
    for at, term in enumerate(terms):
        atom = term.base
        if atom.kind not in FENCES or symbols[at] == r"\mid":
            continue
        if atom.kind is Kind.CLOSE:
            while opened and terms[opened[-1]].base.kind is Kind.BAR:
                alone.append(opened.pop())
        first = terms[opened[-1]].base if opened else None
        closes = atom.kind is Kind.CLOSE or (
            atom.kind is Kind.BAR and first and (first.latex, first.tall) == (atom.latex, atom.tall)
        )
        if not closes:
            opened.append(at)
        elif not first:
            alone.append(at)
        else:
            start = opened.pop()
            inside = [term.base for term in terms[start + 1 : at]]
            if first.tall or any(a.bottom - a.top > TALL_CONTENT * first.size for a in inside):
                symbols[start], symbols[at] = rf"\left{symbols[start]}", rf"\right{symbols[at]}"
    for at in alone + opened:
        atom = terms[at].base
        if atom.tall:
            is_large = atom.bottom - atom.top > TALL_CONTENT * atom.size
            symbols[at] = (r"\Big" if is_large else r"\big") + symbols[at]


def _write_scripts(term: Term, nested: bool) -> str:
    if not term.scripts:
        return ""
    base, only = term.base, term.scripts[0]
    if len(term.scripts) == 1 and only.kind in _OPERANDS and only.size < SMALLER * base.size:
        return script("^" if _is_raised(only, base) else "_", only.latex)
    size = max([atom.size for atom in term.scripts])
    sides: tuple[list[Atom], list[Atom]] = [], []
    heads: dict[bool, Atom] = {}  # the latest script of full size, below and above
    for atom in term.scripts:
        if atom.size >= SMALLER * size or not heads:
            raised = _is_raised(atom, base)
            heads[raised] = atom
        else:
            raised = min(heads, key=lambda side: abs(heads[side].axis - atom.axis))
        sides[raised].append(atom)
    below, above = (write_atoms(side, compact=True) if side else "" for side in sides)
    # An ordinary symbol off the baseline is part of something that was not understood.
    if size >= SMALLER * base.size and not nested:
        return UNSURE
    primes = _PRIMES.match(above)
    marks = "'" * primes[0].count("\\") if primes else ""
    above = above[primes.end() :] if primes else above
    if marks and not above:
        return marks + script("_", below)
    staggered = below and above and sides[0][0].x0 > sides[1][-1].x1 - 0.05 * size
    if staggered:  # the indices of a tensor
        return marks + script("^", above) + NOTHING + script("_", below)
    return script("_", below) + marks + script("^", above)


def _is_raised(atom: Atom, base: Atom) -> bool:
    return atom.baseline < base.baseline - (0.1 * base.size if base.tall else 0)


def script(mark: str, latex: str) -> str:
    if len(latex) == 1:
        return mark + latex
    return f"{mark}{{{latex}}}" if latex else ""
