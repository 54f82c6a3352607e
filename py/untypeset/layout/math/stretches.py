"""Which stretches of a line of text are mathematics."""

import re
from collections.abc import Iterator
from itertools import pairwise

from untypeset.layout.math.atoms import Atom, leaves
from untypeset.layout.math.fonts import Role
from untypeset.layout.math.measures import SPACE, THICK_SPACE, TIGHT
from untypeset.layout.math.symbols import OPERATORS, Kind
from untypeset.layout.math.terms import NOTHING, Term, atoms_of
from untypeset.layout.math.tokens import LONGEST_PRODUCT

# All in ems.
SQUEEZED_SPACE = 0.18  # between the words of a full line; the space after "sgn" is thinner
AFTER_COLON = 0.46  # more than TeX leaves after the colon of a map or a set
WIDEST_GAP = 1.2  # around an operator in a loosely set line

LONGEST_NAME = 4  # letters of a function that LaTeX has no command for: sgn, diag

# "p ≤ 0.05", "n = 12": prose, unless a formula editor set the letter.
_STATISTIC = re.compile(r"\(?\w[2²]?(?:\([\d,]+\))?[=<>≤≥≈∼±][−–-]?[\d.,]*\)?")
_ONE_LETTER_WORDS = "aAI"
_JOINERS = (*OPERATORS, Kind.LARGE)
_LEADERS = (Kind.NAME, Kind.STOP, Kind.OPEN)


def find_stretches(terms: list[Term], lone_letters: bool) -> Iterator[tuple[int, int]]:
    """Where each formula starts and ends among the terms."""
    for start, end in _joined_stretches(terms):
        start, end = _trim(terms, start, end)
        stretch = terms[start:end]
        if _is_formula(stretch) or (lone_letters and _has_lone_letter(terms, start, end)):
            touches = end < len(terms) and terms[end].gap < TIGHT
            if not _is_unit(terms[start : end + touches]):
                yield start, end


def has_formula(terms: list[Term]) -> bool:
    for term in terms:  # the quick answer, for most rows
        if _is_surely_math(term.base) and term.base.latex != r"\mu":
            return True
    return any(find_stretches(terms, lone_letters=False))


def _is_unit(terms: list[Term]) -> bool:
    """A measurement such as 5 μm, whose μ had to come from a math font."""
    for at, (prefix, unit) in enumerate(pairwise(terms)):
        if prefix.base.latex == r"\mu" and unit.base.kind is Kind.WORD and unit.base.text.isalpha():
            return not prefix.scripts and not _is_formula(terms[:at] + terms[at + 1 :])
    return False


def _has_lone_letter(terms: list[Term], start: int, end: int) -> bool:
    """An italic letter that is neither part of a word nor a word of an italic phrase."""
    bases = [term.base for term in terms[start:end]]
    letters = [atom for atom in bases if atom.kind is Kind.LETTER and atom.run.style.italic]
    if not letters or any(len(letter.run.text) > 1 for letter in letters):
        return False
    around = terms[max(0, start - 1) : start] + terms[end : end + 1]
    in_italics = any(term.base.run.style.italic for term in around)
    return not (letters[0].text in _ONE_LETTER_WORDS and in_italics)


def _joined_stretches(terms: list[Term]) -> Iterator[tuple[int, int]]:
    start = 0
    depth = 0  # of brackets around a function's arguments, whose commas are the formula's
    for at, term in enumerate(terms):
        atom = term.base
        kind = atom.kind
        if kind is Kind.WORD:
            is_text = not (atom.text.isascii() and _may_be_symbol(terms, at))
        else:  # A script on a full stop, or at the start of a line, is a note's mark.
            is_text = bool(term.scripts) and (
                kind is Kind.STOP or (atom.latex == NOTHING and not at)
            )
        if is_text or not (at == start or _are_joined(terms[at - 1].base, term, depth > 0)):
            if at > start:
                yield start, at
            start, depth = at + 1 if is_text else at, 0
        if kind is Kind.OPEN and (at > start or atom.role is not Role.TEXT):
            depth += 1
        elif depth and kind is Kind.CLOSE:
            depth -= 1
    if start < len(terms):
        yield start, len(terms)


def _is_variable(atom: Atom) -> bool:
    return atom.kind is Kind.LETTER and atom.role is Role.MATH


def _is_surely_math(atom: Atom) -> bool:
    return _is_variable(atom) or atom.kind is Kind.GROUP or atom.kind is Kind.LARGE


def _is_bold_symbol(term: Term) -> bool:
    """Vectors and matrices take their letters from the text's bold face."""
    text = term.base.text
    if not (term.base.run.style.bold and text.isascii() and text.isalpha()):
        return False
    return len(text) <= (LONGEST_PRODUCT if text.isupper() else 1 + bool(term.scripts))


def _may_be_mark(script: Atom, base: Atom) -> bool:
    """Of a citation or a note."""
    is_math = script.kind is Kind.LETTER or script.text in ("T", "⊤")
    return script.baseline < base.baseline and not is_math


def _is_prose(term: Term) -> bool:
    return term.base.kind is Kind.WORD and not _is_bold_symbol(term)


def _may_be_symbol(terms: list[Term], at: int) -> bool:
    """Whether a word is a vector, the name of a function or an upright symbol."""
    term = terms[at]
    atom = term.base
    if not atom.text.isalpha() or atom.parts:
        return False
    before = terms[at - 1] if at else None
    after = terms[at + 1] if at + 1 < len(terms) else None
    if _is_bold_symbol(term):
        return not any(t and t.base.run.style.bold and _is_prose(t) for t in (before, after))
    if before and term.gap < TIGHT and before.base.text.isascii() and _is_prose(before):
        return atom.role is Role.MATH is before.base.role  # or else it is the rest of a word
    if atom.role is Role.MATH or (term.scripts and any(map(_is_variable, term.scripts))):
        return True
    if after and after.base.text == "(":
        close = after.gap < (SQUEEZED_SPACE if len(atom.text) <= LONGEST_NAME else TIGHT)
        has_argument = at + 2 < len(terms) and not _is_prose(terms[at + 2])
        return close and has_argument and not after.base.run.spaced
    return after is not None and len(atom.text) == 1 and _leans_on(atom, after)


def _leans_on(letter: Atom, after: Term) -> bool:
    """An upright symbol, such as the d of dx, touches a variable or comes before an operator."""
    kind = after.base.kind
    if letter.text in _ONE_LETTER_WORDS and kind is not Kind.RELATION:
        return False
    return (
        after.gap < TIGHT if kind is Kind.LETTER else kind in OPERATORS and after.gap < THICK_SPACE
    )


def _are_joined(a: Atom, term: Term, in_brackets: bool) -> bool:
    """Whether the term goes on with the formula whose last base is `a`."""
    b, gap = term.base, term.gap
    if gap < TIGHT:
        return True
    if gap > WIDEST_GAP:
        return False
    if in_brackets or b.text in (":", "mod"):
        return True
    by_operator = a.kind in _JOINERS or b.kind in _JOINERS
    if b.run.spaced and b.run is not a.run and not by_operator:  # a space that was typed
        return a.kind is Kind.STOP and a.role is Role.MATH
    if gap < SPACE:
        return True
    if a.kind is Kind.STOP and a.role is not Role.MATH:
        return a.text == ":" and b.kind is not Kind.NUMBER and gap < AFTER_COLON
    return by_operator or _are_spaced_symbols(a, b, gap)


def _are_spaced_symbols(a: Atom, b: Atom, gap: float) -> bool:
    kinds = a.kind, b.kind
    if (
        Kind.BAR in kinds
        or b.kind is Kind.CLOSE
        or (a.kind in _LEADERS and b.kind is not Kind.WORD)
    ):
        return True
    if gap >= THICK_SPACE or (Kind.WORD in kinds and not (a.role is Role.MATH is b.role)):
        return False
    # After a letter from the text's italics, its slant adds to a thin space: "f (x)", "t dt".
    slants = a.kind is Kind.LETTER and a.role is Role.TEXT
    leads_on = b.latex == "d" or (b.kind is Kind.OPEN and b.role is not Role.TEXT)
    return a.role is Role.MATH is b.role or Kind.GROUP in kinds or (slants and leads_on)


def _trim(terms: list[Term], start: int, end: int) -> tuple[int, int]:
    """Leave to the sentence its punctuation, its bullet, and brackets that it opens or closes."""
    while start < end:
        first, last = terms[start].base, terms[end - 1].base
        if first.kind is Kind.STOP or first.text == "•":
            start += 1
        elif last.kind is Kind.STOP or (
            last.kind is Kind.NAME and end - start > 1 and not terms[end - 1].scripts
        ):
            end -= 1
        elif first.text in "([" and first.role is not Role.MATH and _depth(terms[start:end]) > 0:
            start += 1
        elif last.text in "([" or (
            last.text in ")]" and last.role is not Role.MATH and _depth(terms[start:end]) < 0
        ):
            end -= 1
        else:
            break
    return start, end


def _depth(terms: list[Term]) -> int:
    """How many more brackets are opened than closed."""
    kinds = [term.base.kind for term in terms]
    return kinds.count(Kind.OPEN) - kinds.count(Kind.CLOSE)


def _is_formula(terms: list[Term]) -> bool:
    """Signs and numbers alone, as in "3 ± 0.2" or "10⁻³", read well enough as text."""
    atoms = atoms_of(terms)
    if any(map(_is_surely_math, atoms)):
        return True
    bold = list(filter(_is_bold_symbol, terms))
    letters = [atom for atom in atoms if atom.kind is Kind.LETTER] + [term.base for term in bold]
    if not letters:
        return False
    if any(not _may_be_mark(script, term.base) for term in bold for script in term.scripts):
        return True
    if any(atom.parts and atom.kind is Kind.LETTER and atom.latex[0] == "\\" for atom in letters):
        return True  # an accent
    signs = [atom for atom in leaves(atoms) if atom.role is not Role.TEXT]
    is_built = any(a.kind in OPERATORS or a.kind is Kind.SIGN or a.role is Role.MATH for a in signs)
    is_slanted_greek = any(a.kind is Kind.LETTER and a.run.style.italic for a in signs)
    return (
        (is_built or (is_slanted_greek and len(atoms) > 1))
        and any(atom.run.style.italic or atom.run.style.bold for atom in letters)
        and not _STATISTIC.fullmatch("".join([atom.text for atom in atoms]))
    )
