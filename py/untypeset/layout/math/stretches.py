"""Which stretches of a line of text are mathematics."""

import re
from collections.abc import Iterator
from itertools import pairwise

from untypeset.layout.math.atoms import LONGEST_PRODUCT, Atom, leaves
from untypeset.layout.math.fonts import Role
from untypeset.layout.math.latex import NOTHING, SPACE, TIGHT, Term, gap_between
from untypeset.layout.math.symbols import OPERATORS, Kind

# All in ems.
THIN_SPACE = 0.18  # a squeezed space between words is wider
WIDEST_GAP = 1.2  # around an operator in a loosely set line

# "p ≤ 0.05", "n = 12": prose, unless a formula editor set the letter.
_STATISTIC = re.compile(r"\(?\w[2²]?(?:\([\d,]+\))?[=<>≤≥≈∼±][−–-]?[\d.,]*\)?")
_JOINERS = (*OPERATORS, Kind.LARGE)


def find_stretches(terms: list[Term], lone_letters: bool) -> Iterator[list[Term]]:
    for stretch in _joined_stretches(terms):
        if _is_formula(stretch) or (lone_letters and _has_lone_letter(stretch, terms)):
            after = terms[terms.index(stretch[-1]) + 1 :][:1]
            touches = after and gap_between(stretch[-1], after[0]) < TIGHT
            if not _is_unit(stretch + after if touches else stretch):
                yield stretch


def _is_unit(terms: list[Term]) -> bool:
    """A measurement such as 5 μm, whose μ had to come from a math font."""
    for at, (prefix, unit) in enumerate(pairwise(terms)):
        if prefix.base.latex == r"\mu" and unit.base.kind is Kind.WORD and unit.base.text.isalpha():
            return not prefix.scripts and not _is_formula(terms[:at] + terms[at + 1 :])
    return False


def _has_lone_letter(stretch: list[Term], terms: list[Term]) -> bool:
    """An italic letter that is neither part of a word nor a word of an italic phrase."""
    letters = [t for t in stretch if t.base.kind is Kind.LETTER and t.base.run.style.italic]
    if not letters or any(len(term.base.run.text) > 1 for term in letters):
        return False
    first, last = terms.index(stretch[0]), terms.index(stretch[-1])
    around = terms[max(0, first - 1) : first] + terms[last + 1 : last + 2]
    return letters[0].base.text not in "aAI" or not any(t.base.run.style.italic for t in around)


def _joined_stretches(terms: list[Term]) -> list[list[Term]]:
    stretches: list[list[Term]] = []
    before = None
    depth = 0  # of brackets around a function's arguments, whose commas are the formula's
    for at, term in enumerate(terms):
        if not _may_be_math(terms, at):
            before = None
            continue
        if before is None or not _are_joined(before, term, depth > 0):
            stretches.append([])
            depth = 0
        if term.base.kind is Kind.OPEN and (stretches[-1] or term.base.role is not Role.TEXT):
            depth += 1
        depth -= bool(depth) and term.base.kind is Kind.CLOSE
        stretches[-1].append(term)
        before = term
    return [trimmed for each in stretches if (trimmed := _trim(each))]


def _is_variable(atom: Atom) -> bool:
    return atom.kind is Kind.LETTER and atom.role is Role.MATH


def _is_bold_symbol(term: Term) -> bool:
    """Vectors and matrices take their letters from the text's bold face."""
    text = term.base.text
    longest = LONGEST_PRODUCT if text.isupper() else 1 + bool(term.scripts)
    return term.base.run.style.bold and len(text) <= longest and text.isascii() and text.isalpha()


def _may_be_mark(script: Atom, base: Atom) -> bool:
    """Of a citation or a note."""
    is_math = script.kind is Kind.LETTER or script.text in ("T", "⊤")
    return script.baseline < base.baseline and not is_math


def _is_prose(term: Term) -> bool:
    return term.base.kind is Kind.WORD and not _is_bold_symbol(term)


def _may_be_math(terms: list[Term], at: int) -> bool:
    term = terms[at]
    atom = term.base
    if atom.kind is not Kind.WORD:
        # A script on a full stop, or at the start of a line, is a note's mark.
        return not (term.scripts and (atom.kind is Kind.STOP or (atom.latex == NOTHING and not at)))
    if not (atom.text.isascii() and atom.text.isalpha()) or atom.parts:
        return False
    before = terms[at - 1] if at else None
    after = terms[at + 1] if at + 1 < len(terms) else None
    if _is_bold_symbol(term):
        return not any(t and t.base.run.style.bold and _is_prose(t) for t in (before, after))
    is_latin = before and before.base.text.isascii()
    if before and is_latin and _is_prose(before) and gap_between(before, term) < TIGHT:
        return False
    if atom.role is Role.MATH or any(map(_is_variable, term.scripts)):
        return True
    # A short name of a function may have a thin space after it; any other word has a wider one.
    slack = THIN_SPACE if len(atom.text) <= 4 else TIGHT
    if after and after.base.text == "(" and gap_between(term, after) < slack:
        return not after.base.run.spaced and at + 2 < len(terms) and not _is_prose(terms[at + 2])
    # An upright symbol, such as the d of dx, touches a variable or lies between operators.
    return (
        len(atom.text) == 1
        and after is not None
        and (after.base.kind is Kind.LETTER or after.base.kind in OPERATORS)
        and gap_between(term, after) < (TIGHT if after.base.kind is Kind.LETTER else 1.5 * SPACE)
        and (atom.text not in "aAI" or after.base.kind is Kind.RELATION)
    )


def _are_joined(left: Term, right: Term, in_brackets: bool) -> bool:
    a, b = left.base, right.base
    gap = gap_between(left, right)
    if gap > WIDEST_GAP:
        return False
    if gap < TIGHT or in_brackets or b.text in (":", "mod"):
        return True
    if b.run.spaced and b.run is not a.run and a.kind not in _JOINERS and b.kind not in _JOINERS:
        return a.kind is Kind.STOP and a.role is Role.MATH  # a space that was typed
    if gap < SPACE:
        return True
    if a.kind is Kind.STOP and a.role is not Role.MATH:
        return a.text == ":" and b.kind is not Kind.NUMBER and gap < 2.2 * SPACE
    return (
        a.kind in _JOINERS
        or b.kind in _JOINERS
        or (a.kind in (Kind.NAME, Kind.STOP, Kind.OPEN) and b.kind is not Kind.WORD)
        or b.kind is Kind.CLOSE
        or Kind.BAR in (a.kind, b.kind)
        or (a.role is Role.MATH is b.role and gap < 1.5 * SPACE)
        or (
            Kind.GROUP in (a.kind, b.kind)
            and Kind.WORD not in (a.kind, b.kind)
            and gap < 1.5 * SPACE
        )
    )


def _trim(terms: list[Term]) -> list[Term]:
    """Leave to the sentence its punctuation, its bullet, and brackets that it opens or closes."""
    while terms:
        first, last = terms[0].base, terms[-1].base
        depth = sum([(t.base.kind is Kind.OPEN) - (t.base.kind is Kind.CLOSE) for t in terms])
        if first.kind is Kind.STOP or first.text == "•":
            terms = terms[1:]
        elif last.kind is Kind.STOP or (
            last.kind is Kind.NAME and len(terms) > 1 and not terms[-1].scripts
        ):
            terms = terms[:-1]
        elif depth > 0 and first.text in "([" and first.role is not Role.MATH:
            terms = terms[1:]
        elif (depth < 0 and last.text in ")]" and last.role is not Role.MATH) or last.text in "([":
            terms = terms[:-1]
        else:
            break
    return terms


def _is_formula(terms: list[Term]) -> bool:
    """Signs and numbers alone, as in "3 ± 0.2" or "10⁻³", read well enough as text."""
    atoms = [atom for term in terms for atom in term.atoms]
    if any(atom.kind in (Kind.GROUP, Kind.LARGE) for atom in atoms):
        return True
    if any(map(_is_variable, atoms)):
        return True
    bold = [term for term in terms if _is_bold_symbol(term)]
    if any(not _may_be_mark(script, term.base) for term in bold for script in term.scripts):
        return True
    letters = [atom for atom in atoms if atom.kind is Kind.LETTER] + [term.base for term in bold]
    if not letters:
        return False
    if any(atom.parts and atom.kind is Kind.LETTER and atom.latex[0] == "\\" for atom in letters):
        return True
    signs = [atom for atom in leaves(atoms) if atom.role is not Role.TEXT]
    is_built = any(a.kind in OPERATORS or a.kind is Kind.SIGN or a.role is Role.MATH for a in signs)
    is_slanted_greek = any(a.kind is Kind.LETTER and a.run.style.italic for a in signs)
    return (
        (is_built or (is_slanted_greek and len(atoms) > 1))
        and any(atom.run.style.italic or atom.run.style.bold for atom in letters)
        and not _STATISTIC.fullmatch("".join([atom.text for atom in atoms]))
    )
