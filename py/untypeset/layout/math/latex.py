"""One row of atoms -> LaTeX."""

import re
from collections.abc import Sequence

from untypeset.layout.math.atoms import Atom, combine
from untypeset.layout.math.fonts import Role
from untypeset.layout.math.measures import HAIR, NUDGE, QUAD, SMALLER, SPACE, THICK_SPACE, TIGHT
from untypeset.layout.math.symbols import FENCES, OPERATORS, UNSURE, Kind, in_alphabet
from untypeset.layout.math.terms import NOTHING, Term, find_terms

# All in ems.
TALL_CONTENT = 1.6  # brackets around more than this must grow
BEFORE_COLON = 0.26  # a colon that is a relation has more space before it
LOPSIDED = 0.06  # and one that is punctuation has at least this much more after it

LONGEST_SYMBOL = 2  # letters in bold italics; more are a stressed word

_BRACES = (r"\overbrace", r"\underbrace")
_BEFORE_UNARY = (*OPERATORS, Kind.OPEN, Kind.STOP, Kind.LARGE)
_OPERANDS = (Kind.LETTER, Kind.NUMBER, Kind.CLOSE, Kind.BAR, Kind.GROUP)
_SELF_EVIDENT = (Kind.LETTER, Kind.NUMBER, Kind.BINARY, Kind.GROUP)  # written the same anywhere
_NO_PRESCRIPTS = (Kind.RELATION, Kind.LARGE, Kind.GROUP, Kind.NAME)
_PROSE_SIGNS = {"-": "-", "–": "-", "*": "*", "’": "{}'", "'": "{}'"}
_ENDS_IN_COMMAND = re.compile(r"(?:\\[A-Za-z]+|[_^]\w)$")
_SPECIAL = re.compile(r"[#$%&_{}]")
_UNWRITABLE = re.compile(r"[\\^~`\u02b0-\u036f\u2100-\u2bff\ue000-\uf8ff]")
_PRIMES = re.compile(r"(?:\\prime ?)+")


def write_atoms(atoms: Sequence[Atom], compact: bool = False) -> str:
    if len(atoms) == 1 and atoms[0].kind in _OPERANDS:
        return atoms[0].latex
    return write_terms(find_terms(atoms), compact)


def write_terms(terms: list[Term], compact: bool = False) -> str:
    """A `compact` row, such as a script, has no spaces around its operators."""
    symbols = [term.base.latex for term in terms]
    if "" in symbols:
        terms = _join_words(terms)
        symbols = [term.base.latex for term in terms]
    fences = []
    for at, term in enumerate(terms):
        if term.base.kind not in _SELF_EVIDENT or not symbols[at]:
            symbols[at] = _symbol(terms, at)
            if term.base.kind in FENCES and symbols[at] != r"\mid":
                fences.append(at)
    if fences:
        _grow_fences(terms, symbols, fences)
    parts: list[str] = []
    before, was_infix = None, False
    for term, symbol in zip(terms, symbols, strict=True):
        is_infix = _is_infix(term, symbol, before)
        if before:
            by_operator = was_infix or is_infix
            space = _space(before, term, by_operator) if by_operator or term.gap >= TIGHT else ""
            if space == " " and (compact or parts[-1] + symbol == ":="):
                space = ""
            if space or (symbol[0].isalnum() and _ENDS_IN_COMMAND.search(parts[-1])):
                parts.append(space or " ")
        if term.scripts:
            symbol = f"{{{symbol}}}" if _has_limits(term.base) else symbol
            symbol += UNSURE if _is_misread(term) else ""
            symbol += _write_scripts(term, compact)
        parts.append(symbol)
        before, was_infix = term.base, is_infix
    return "".join(parts)


def _is_infix(term: Term, symbol: str, before: Atom | None) -> bool:
    kind = term.base.kind
    if kind is Kind.BINARY:
        return before is not None and before.kind not in _BEFORE_UNARY
    if kind is Kind.RELATION:
        return before is None or before.kind is not Kind.OPEN
    return symbol in (r"\mid", r"\bmod") or (symbol == ":" and bool(before) and term.gap > TIGHT)


def _space(before: Atom, term: Term, by_operator: bool) -> str:
    """A plain space is only for the eye: LaTeX spaces operators and punctuation by itself."""
    atom, gap = term.base, term.gap
    if gap > (2 * QUAD if by_operator else QUAD):
        return r" \quad "
    if by_operator or before.kind in (Kind.STOP, Kind.NAME, Kind.LARGE):
        return " "
    if before.kind not in _OPERANDS:
        return ""
    if atom.kind in (Kind.LETTER, Kind.NUMBER, Kind.OPEN) and gap > 2 * SPACE:
        return "\\ "
    # Other thin spaces can't be told from the slant of a letter.
    is_unit = not atom.latex and gap < SPACE
    return r"\," if is_unit or atom.latex == "d" else ""


def _is_misread(term: Term) -> bool:
    """Whether it has scripts that nobody writes, which are parts of something else."""
    base = term.base
    if base.latex == NOTHING:  # a prescript is an index or a number
        return any(atom.kind in _NO_PRESCRIPTS for atom in term.scripts)
    return base.kind is Kind.OPEN or (base.kind in (Kind.LARGE, Kind.NAME) and _has_limits(base))


def _has_limits(atom: Atom) -> bool:
    latex = atom.latex
    has_scripts = "_" in latex or "^" in latex
    return has_scripts and (atom.kind in (Kind.LARGE, Kind.NAME) or latex.startswith(_BRACES))


def _join_words(terms: list[Term]) -> list[Term]:
    """A phrase as one term."""
    joined = terms[:1]
    for at, term in enumerate(terms[1:], 1):
        last = joined[-1]
        a, b = last.base, term.base
        if (
            not (a.latex or last.scripts or a.text == "*")
            and term.gap < QUAD
            and a.run.style.bold == b.run.style.bold
            and _goes_on_in_words(terms, at)
        ):
            phrase = combine(a, [a, b], "")
            phrase.text = a.text + " " * (term.gap > TIGHT) + b.text
            joined[-1] = Term(phrase, term.x1, last.gap, term.scripts)
        else:
            joined.append(term)
    return joined


def _goes_on_in_words(terms: list[Term], at: int) -> bool:
    """Whether the term is a word, or the punctuation of prose before one."""
    atom = terms[at].base
    if atom.kind is Kind.STOP and atom.role is not Role.MATH:
        return at + 1 < len(terms) and not terms[at + 1].base.latex
    return not atom.latex and atom.text != "*"


def _symbol(terms: list[Term], at: int) -> str:
    """The LaTeX of a term's base, where that depends on what stands around it."""
    term = terms[at]
    atom = term.base
    if atom.kind is Kind.OPEN or atom.kind is Kind.CLOSE or atom.kind is Kind.RELATION:
        return atom.latex
    before, after = term.gap if at else 0.0, terms[at + 1].gap if at + 1 < len(terms) else 0.0
    if atom.kind is Kind.ACCENT:  # with nothing under it
        return UNSURE
    if atom.latex == "|" and min(before, after) > SPACE and _may_be_relation(terms, at):
        return r"\mid"
    if atom.text == ":" and HAIR < before < min(BEFORE_COLON, after - LOPSIDED):
        return ":" if terms[at + 1].base.text == "=" else r"\colon"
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


def _may_be_relation(terms: list[Term], at: int) -> bool:
    """Whether the spaces on both sides of a bar are its own, and not those of an operator."""
    bar = terms[at]
    by_operator = terms[at - 1].base.kind in OPERATORS or terms[at + 1].base.kind is Kind.RELATION
    return not (bar.base.tall or bar.scripts or by_operator)


def _write_word(atom: Atom, before: float, after: float) -> str:
    """The gaps on either side tell a word of prose from an upright symbol."""
    text, style = atom.text, atom.run.style
    if text in _PROSE_SIGNS:
        return _PROSE_SIGNS[text]
    if _UNWRITABLE.search(text):
        return UNSURE
    if text.isascii() and text.isalpha():
        if style.mono:
            return in_alphabet(r"\mathtt", text)
        if style.bold and (len(text) <= LONGEST_SYMBOL or not style.italic):
            return in_alphabet(r"\boldsymbol" if style.italic else r"\mathbf", text)
        if len(text) == 1 or after < SPACE > before or (after < TIGHT and before < THICK_SPACE):
            return in_alphabet(r"\mathit" if style.italic else r"\mathrm", text)
    text = _SPECIAL.sub(r"\\\g<0>", text)
    return rf"\text{{{' ' * (SPACE < before < QUAD)}{text}{' ' * (SPACE < after < QUAD)}}}"


def _grow_fences(terms: list[Term], symbols: list[str], fences: list[int]) -> None:
    """Pair the brackets, and let those around something tall grow."""
    opened: list[int] = []
    alone = []
    for at in fences:
        atom = terms[at].base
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
            if first.tall or _tallest(terms[start + 1 : at]) > TALL_CONTENT * first.size:
                symbols[start], symbols[at] = rf"\left{symbols[start]}", rf"\right{symbols[at]}"
    for at in alone + opened:
        atom = terms[at].base
        if atom.tall:
            is_large = atom.bottom - atom.top > TALL_CONTENT * atom.size
            symbols[at] = (r"\Big" if is_large else r"\big") + symbols[at]


def _tallest(terms: list[Term]) -> float:
    return max([term.base.bottom - term.base.top for term in terms]) if terms else 0.0


def _write_scripts(term: Term, nested: bool) -> str:
    base, only = term.base, term.scripts[0]
    if len(term.scripts) == 1 and only.size < SMALLER * base.size and only.kind is not Kind.SIGN:
        return script("^" if _is_raised(only, base) else "_", write_atoms(term.scripts))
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
    below, above = [write_atoms(side, True) if side else "" for side in sides]
    # An ordinary symbol off the baseline is part of something that was not understood.
    if size >= SMALLER * base.size and not nested:
        return UNSURE
    primes = _PRIMES.match(above)
    marks = "'" * primes[0].count("\\") if primes else ""
    above = above[primes.end() :] if primes else above
    if marks and not above:
        return marks + script("_", below)
    staggered = below and above and sides[0][0].x0 > sides[1][-1].x1 - HAIR * size
    if staggered:  # the indices of a tensor
        return marks + script("^", above) + NOTHING + script("_", below)
    return script("_", below) + marks + script("^", above)


def _is_raised(atom: Atom, base: Atom) -> bool:
    return atom.baseline < base.baseline - (NUDGE * base.size if base.tall else 0)


def script(mark: str, latex: str) -> str:
    if len(latex) == 1 and latex != "'":
        return mark + latex
    return f"{mark}{{{latex}}}" if latex else ""
