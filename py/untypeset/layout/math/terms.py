"""The atoms of one row -> terms: those on its baseline, each with its scripts."""

from collections.abc import Sequence
from dataclasses import dataclass

from untypeset.layout.math.atoms import Atom, on_baseline
from untypeset.layout.math.fonts import Role
from untypeset.layout.math.measures import SMALLER
from untypeset.layout.math.symbols import Kind

PRESCRIPT_GAP = 0.27  # ems: the slant of a letter pushes its superscript away by less

NOTHING = "{}"  # the LaTeX of the base of scripts that stand before their symbol


@dataclass(slots=True, eq=False)
class Term:
    base: Atom
    x1: float
    gap: float  # from the term before, in ems
    scripts: tuple[Atom, ...] = ()


def find_terms(atoms: Sequence[Atom]) -> list[Term]:
    main = _main_atom(atoms)
    terms: list[Term] = []
    last = None
    for atom in atoms:
        if atom.baseline != main.baseline or atom.size != main.size:
            scripts = last.scripts if last else ()
            # A superscript within a subscript comes back to the baseline.
            if not on_baseline(atom, main) or (scripts and atom.size < SMALLER * scripts[0].size):
                gap = (atom.x0 - last.x1) / main.size if last else 0.0
                if not last or (not scripts and gap > PRESCRIPT_GAP):
                    last = Term(_nothing(atom.x0, main), atom.x0, gap)
                    terms.append(last)
                last.scripts += (atom,)
                if atom.x1 > last.x1:
                    last.x1 = atom.x1
                continue
            if atom.size >= SMALLER * main.size and not atom.tall:
                main = atom
        last = Term(atom, atom.x1, (atom.x0 - last.x1) / atom.size if last else 0.0)
        terms.append(last)
    return terms


def atoms_of(terms: Sequence[Term]) -> list[Atom]:
    atoms: list[Atom] = []
    for term in terms:
        if term.base.latex != NOTHING:
            atoms.append(term.base)
        if term.scripts:
            atoms += term.scripts
    return atoms


def _main_atom(atoms: Sequence[Atom]) -> Atom:
    """The first of the largest; if it can be, one whose baseline is sure."""
    largest, sure = atoms[0], None
    for atom in atoms:
        if atom.size > largest.size:
            largest = atom
        if (sure is None or atom.size > sure.size) and not atom.tall:
            sure = atom
    return sure if sure and sure.size >= SMALLER * largest.size else largest


def _nothing(x: float, main: Atom) -> Atom:
    return Atom(
        "", NOTHING, Kind.SIGN, Role.TEXT, x, main.top, x, main.bottom, main.baseline, main.size,
        main.run, main.line, main.order, main.tall, main.follows, main.parts,
    )  # fmt: skip
