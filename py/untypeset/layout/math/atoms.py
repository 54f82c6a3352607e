"""Runs -> atoms: the symbols, numbers and words that formulas are put together from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from untypeset.geometry import enclose
from untypeset.layout.math.fonts import Role
from untypeset.layout.math.measures import AXIS, DEPTH, HAIR, HEIGHT, SMALLER
from untypeset.layout.math.symbols import GROWING, Kind
from untypeset.layout.math.tokens import read_tokens
from untypeset.page import Run

# All in ems.
SAME_BASELINE = 0.17  # a superscript is raised by more, though a subscript may be lowered by less
TALL_BASELINE = 0.35  # that of a tall symbol is worked out from its pieces

# Of those: smaller type is most likely a script, so it must be closer to count as level.
LOWERED_SHARE, RAISED_SHARE = 0.25, 0.5

by_baseline = attrgetter("baseline")
by_order = attrgetter("order")


@dataclass(slots=True, eq=False)
class Atom:
    text: str  # as drawn
    latex: str  # empty for a word, which the writer sets according to its place
    kind: Kind
    role: Role
    x0: float
    top: float
    x1: float
    bottom: float
    baseline: float
    size: float
    run: Run  # the first that it comes from
    line: int  # the index of the line that held it
    order: int  # its rank in drawing order
    tall: bool = False  # a stretched or enlarged symbol, whose baseline is only an estimate
    follows: int = -1  # the order of the last larger one before it: its base, if it is a script
    parts: Sequence["Atom"] = ()  # the drawn ones that were folded into it, at any depth

    @property
    def middle(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def axis(self) -> float:
        return self.baseline - AXIS * self.size


def read_atoms(runs: Iterable[tuple[Run, int]], italic_variables: bool) -> list[Atom]:
    """The runs come in drawing order, each with the index of its line."""
    atoms: list[Atom] = []
    larger: list[Atom] = []  # the latest atom, what it may be a script of, and so on outwards
    for run, line in runs:
        style, baseline, top, bottom = run.style, run.baseline, run.top, run.bottom
        tokens = read_tokens(run.text, style.font, style.bold, style.italic, italic_variables)
        if not tokens:
            continue
        size = style.size
        hangs = abs(bottom - top - size) > HAIR * size  # its own height is known
        if not hangs:
            top, bottom = baseline - HEIGHT * size, baseline + DEPTH * size
        while larger and size >= SMALLER * larger[-1].size:
            larger.pop()
        follows = larger[-1].order if larger else -1
        x0 = run.x0
        for text, latex, kind, role, end in tokens:
            x1 = run.x1 if end == 1.0 else run.x0 + end * (run.x1 - run.x0)
            atom = Atom(
                text, latex, kind, role, x0, top, x1, bottom, baseline, size, run, line,
                len(atoms), hangs and kind in GROWING, follows,
            )  # fmt: skip
            atoms.append(atom)
            x0 = x1
        larger.append(atom)
    return atoms


def on_baseline(atom: Atom, base: Atom) -> bool:
    slack = TALL_BASELINE if atom.tall or base.tall else SAME_BASELINE
    if atom.size < SMALLER * base.size:
        slack *= LOWERED_SHARE if atom.baseline > base.baseline else RAISED_SHARE
    return abs(atom.baseline - base.baseline) <= slack * base.size


def combine(base: Atom, parts: Sequence[Atom], latex: str, kind: Kind | None = None) -> Atom:
    """One atom in place of several, standing on the baseline of `base`."""
    first = parts[0]
    role, order, follows = first.role, first.order, first.follows
    text = ""
    for part in parts:
        text += part.text
        if part.role > role:
            role = part.role
        if part.order < order:
            order = part.order
        if part.follows < follows:
            follows = part.follows
    x0, top, x1, bottom = enclose(parts)
    return Atom(
        text, latex, kind or base.kind, role, x0, top, x1, bottom, base.baseline, base.size,
        base.run, base.line, order, base.tall, follows, leaves(parts),
    )  # fmt: skip


def leaves(atoms: Iterable[Atom]) -> list[Atom]:
    """The atoms as they were before any were folded."""
    found: list[Atom] = []
    for atom in atoms:
        if atom.parts:
            found += atom.parts
        else:
            found.append(atom)
    return found


def as_runs(atoms: Iterable[Atom]) -> list[Run]:
    """The atoms as they were drawn."""
    runs: list[Run] = []
    source = None
    for atom in leaves(atoms):
        run = atom.run
        if run is source:
            runs[-1] = _part_of(run, runs[-1].text + atom.text, runs[-1].x0, atom.x1)
        else:
            runs.append(
                run if atom.text == run.text else _part_of(run, atom.text, atom.x0, atom.x1)
            )
        source = run
    return runs


def _part_of(run: Run, text: str, x0: float, x1: float) -> Run:
    spaced = run.spaced and x0 == run.x0
    return Run(text, x0, run.top, x1, run.bottom, run.baseline, run.style, spaced, run.mcid)
