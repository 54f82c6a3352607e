"""One row of atoms -> LaTeX."""

import re
from dataclasses import dataclass, field

from untypeset.layout.math.atoms import SMALLER, Atom
from untypeset.layout.math.rows import on_baseline
from untypeset.layout.math.symbols import FENCES, OPERATORS, UNSURE, Kind, in_alphabet

# All in ems.
TIGHT = 0.14  # less than a thin space
SPACE = 0.21  # more than a thin space
QUAD = 0.85
TALL_CONTENT = 1.6  # brackets around more than this must grow

_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")
_SPECIAL = re.compile(r"[#$%&_{}]")
_UNWRITABLE = re.compile(r"[\\^~\u02b0-\u036f\u2100-\u2bff\ue000-\uf8ff]")
_PRIMES = re.compile(r"(?:\\prime ?)+")


@dataclass(slots=True, eq=False)
class Term:
    """An atom on the baseline, with its scripts."""

    base: Atom
    x1: float
    scripts: list[Atom] = field(default_factory=list)

    @property
    def atoms(self) -> list[Atom]:
        return [self.base, *self.scripts]


def find_terms(atoms: list[Atom]) -> list[Term]:
    """The atoms are those of one row. Scripts that open it are terms of their own."""
    size = max([atom.size for atom in atoms])
    large = [atom for atom in atoms if atom.size >= SMALLER * size]
    main = next((atom for atom in large if not atom.tall), large[0])
    terms: list[Term] = []
    for atom in atoms:
        scripts = terms[-1].scripts if terms else []
        # A superscript within a subscript comes back to the baseline.
        if on_baseline(atom, main) and not (scripts and atom.size < SMALLER * scripts[0].size):
            if atom.size >= SMALLER * main.size and not atom.tall:
                main = atom
        elif terms and (terms[-1].scripts or on_baseline(terms[-1].base, main)):
            terms[-1].scripts.append(atom)
            terms[-1].x1 = max(terms[-1].x1, atom.x1)
            continue
        terms.append(Term(atom, atom.x1))
    return terms


def gap_between(left: Term, right: Term) -> float:
    """In ems."""
    return (right.base.x0 - left.x1) / right.base.size


def write_atoms(atoms: list[Atom], compact: bool = False) -> str:
    return write_terms(find_terms(atoms), compact)


def write_terms(terms: list[Term], compact: bool = False) -> str:
    """A `compact` row, such as a script, has no spaces around its operators."""
    terms = _join_words(terms)
    gaps = [0.0, *map(gap_between, terms, terms[1:]), 0.0]
    symbols = [_symbol(terms, at, gaps[at], gaps[at + 1]) for at in range(len(terms))]
    _grow_fences(terms, symbols)
    size = max([term.base.size for term in terms])
    latex, spaced = "", False
    for at, (term, symbol) in enumerate(zip(terms, symbols, strict=True)):
        base, before = term.base, terms[at - 1].base
        if base.size < SMALLER * size and not on_baseline(base, _beside(terms, at, size)):
            symbol = UNSURE
        infix = symbol in (r"\mid", r"\bmod") or base.kind is Kind.RELATION
        infix |= base.kind is Kind.BINARY and at > 0 and before.kind not in _BEFORE_UNARY
        infix |= base.kind is Kind.STOP and symbol == ":" and gaps[at] > TIGHT
        if at and gaps[at] > QUAD:
            latex += r" \quad "
        elif at and _is_plain_space(before, base, gaps[at]) and not (infix or spaced):
            latex += r"\," if gaps[at] < 1.5 * SPACE else "\\ "
        elif latex and (
            ((infix or spaced) and not compact and not latex.endswith(":") | (symbol == ":="))
            or (symbol[0].isalnum() and _ENDS_IN_COMMAND.search(latex[-24:]))
            or (latex.endswith(":") and gaps[at] > TIGHT)
        ):
            latex += " "
        scripts = _write_scripts(term, compact)
        latex += (f"{{{symbol}}}" if scripts and _has_scripts(base) else symbol) + scripts
        spaced = infix or symbol in (",", ";", r"\colon") or base.kind in (Kind.LARGE, Kind.NAME)
        spaced &= not (base.kind is Kind.NAME and gaps[at + 1] < TIGHT)
    return latex


_BEFORE_UNARY = (*OPERATORS, Kind.OPEN, Kind.STOP, Kind.LARGE)
_OPERANDS = (Kind.LETTER, Kind.NUMBER, Kind.CLOSE, Kind.GROUP)


def _beside(terms: list[Term], at: int, size: float) -> Atom:
    return next(term.base for term in terms[at:] + terms[:at] if term.base.size >= SMALLER * size)


def _is_plain_space(before: Atom, atom: Atom, gap: float) -> bool:
    """A space that LaTeX would not put there by itself."""
    if before.kind not in _OPERANDS or atom.kind not in (Kind.LETTER, Kind.NUMBER):
        return False
    return gap > 2 * SPACE or (gap > TIGHT and atom.latex == "d" != before.latex)


def _has_scripts(atom: Atom) -> bool:
    return atom.kind in (Kind.LARGE, Kind.NAME) and atom.latex[-1] == "}" and len(atom.parts) > 1


def _join_words(terms: list[Term]) -> list[Term]:
    """A phrase as one term."""
    joined: list[Term] = []
    for term in terms:
        last = joined[-1] if joined else None
        if (
            last
            and not (last.base.latex or term.base.latex or last.scripts)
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
        return {"–": "-", "’": "'"}.get(text, text)
    if _UNWRITABLE.search(text):
        return UNSURE
    if text.isascii() and text.isalpha():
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
    base = term.base
    size = max([atom.size for atom in term.scripts])
    sides: tuple[list[Atom], list[Atom]] = [], []
    heads: dict[bool, Atom] = {}  # the latest script of full size, below and above
    for atom in term.scripts:
        if atom.size >= SMALLER * size or not heads:
            raised = atom.baseline < base.baseline - (0.1 * base.size if base.tall else 0)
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
    return script("_", below) + marks + script("^", above)


def script(mark: str, latex: str) -> str:
    if len(latex) == 1:
        return mark + latex
    return f"{mark}{{{latex}}}" if latex else ""
