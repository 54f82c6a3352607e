"""Runs -> atoms: the symbols, numbers and words that formulas are put together from."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from untypeset.layout.math.fonts import Role, role_of
from untypeset.layout.math.symbols import FENCES, FUNCTIONS, UNSURE, Kind, in_alphabet, read_symbol
from untypeset.layout.text import relative_width
from untypeset.page import Run

# All in ems.
AXIS = 0.25  # above the baseline: fraction bars lie on it, and large symbols centre on it
HEIGHT, DEPTH = 0.7, 0.15  # of the ink of a typical symbol
SMALLER = 0.9  # each level of scripts is smaller than this

LONGEST_PRODUCT = 3  # letters; more of them in a text italic are a word

_STAND_INS = {"-": "−", "*": "∗", "^": "ˆ", "~": "˜"}  # in a math font
_INVISIBLE = "\u2061\u2062\u2063\u2064\ufe00\ufe01"  # implied operators, and choices of glyph
_TOKEN = re.compile(
    r"[A-Za-zÀ-ÖØ-öø-İĲ-ȶ]+|[Ѐ-ӿ]+|[0-9]+(?:\.[0-9]+)?|[\u2e80-\ud7ff]+|.", re.DOTALL
)
_SHORT_WORDS = re.compile(
    "(?i:all|an|and|any|are|as|at|be|but|by|can|et|al|for|has|if|iff|in|is|it|its|let|no|not|of|on"
    "|one|or|set|so|the|to|two|via|we)"
)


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
    order: int = 0  # its rank in drawing order
    tall: bool = False  # a stretched or enlarged symbol, whose baseline is only an estimate
    follows: int = -1  # the order of the last larger one before it: its base, if it is a script
    parts: Sequence["Atom"] = ()

    @property
    def middle(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def axis(self) -> float:
        return self.baseline - AXIS * self.size


def read_atoms(run: Run, line: int, italic_variables: bool) -> list[Atom]:
    """`italic_variables` says that the page's formulas borrow their letters from the text."""
    style, baseline = run.style, run.baseline
    role, size = role_of(style.font), style.size
    tokens = _read_tokens(run.text, role, style.bold, style.italic, italic_variables)
    hangs = abs(run.bottom - run.top - size) > 0.05 * size
    top, bottom = (
        (run.top, run.bottom) if hangs else (baseline - HEIGHT * size, baseline + DEPTH * size)
    )
    x, width = run.x0, run.x1 - run.x0
    return [
        Atom(
            text, latex, kind, role, x + start * width, top, x + end * width, bottom, baseline,
            size, run, line, tall=hangs and (kind in FENCES or kind is Kind.LARGE),
        )
        for text, latex, kind, start, end in tokens
    ]  # fmt: skip


@lru_cache(8192)
def _read_tokens(
    text: str, role: Role, bold: bool, italic: bool, italic_variables: bool
) -> list[tuple[str, str, Kind, float, float]]:
    """Each with where it starts and ends, as shares of the run's width."""
    tokens = [token for token in _TOKEN.findall(text) if token not in _INVISIBLE]
    are_variables = italic and (role is Role.MATH or italic_variables)
    found = []
    at = 0.0
    for token in tokens:
        is_product = (
            are_variables
            and token.isalpha()
            and token.isascii()
            and (role is Role.MATH or _may_be_product(token))
        )
        for piece in token if is_product else [token]:
            if is_product:
                latex, kind = in_alphabet(r"\boldsymbol", piece) if bold else piece, Kind.LETTER
            else:
                latex, kind = _read_token(piece, role, bold)
            end = at + sum([_width(character, italic) for character in piece])
            found.append((piece, latex, kind, at, end))
            at = end
    return [(*t[:3], t[3] / at, t[4] / at) if at else (*t[:3], 0, 1) for t in found]


def _may_be_product(letters: str) -> bool:
    return len(letters) <= LONGEST_PRODUCT and not (
        _SHORT_WORDS.fullmatch(letters) or letters in FUNCTIONS
    )


def _width(character: str, italic: bool) -> int:
    """In hundredths of an em, roughly."""
    if unicodedata.combining(character):
        return 50 * italic  # TeX's math italic gives its arrow a width
    if read_symbol(character)[1] in (Kind.BINARY, Kind.RELATION):
        return 75
    return round(100 * relative_width(unicodedata.normalize("NFKC", character)[0]))


def _read_token(token: str, role: Role, bold: bool) -> tuple[str, Kind]:
    if token[0] in "0123456789":
        return token, Kind.NUMBER
    if len(token) > 1:
        return (FUNCTIONS[token], Kind.NAME) if token in FUNCTIONS else ("", Kind.WORD)
    latex, kind = read_symbol(token)
    if bold and kind is Kind.LETTER and token < "\u2100":
        latex = in_alphabet(r"\boldsymbol", latex)
    if role is Role.MATH and not latex and not (token.isascii() and token.isalpha()):
        return read_symbol(_STAND_INS[token]) if token in _STAND_INS else (UNSURE, Kind.SIGN)
    return latex, kind


def combine(base: Atom, parts: Sequence[Atom], latex: str, kind: Kind | None = None) -> Atom:
    """One atom in place of several, standing on the baseline of `base`."""
    return Atom(
        "".join([part.text for part in parts]),
        latex,
        kind or base.kind,
        max([part.role for part in parts]),
        min([part.x0 for part in parts]),
        min([part.top for part in parts]),
        max([part.x1 for part in parts]),
        max([part.bottom for part in parts]),
        base.baseline,
        base.size,
        base.run,
        base.line,
        min([part.order for part in parts]),
        base.tall,
        min([part.follows for part in parts]),
        parts,
    )


def leaves(atoms: Iterable[Atom]) -> Iterator[Atom]:
    waiting = list(atoms)[::-1]
    while waiting:
        atom = waiting.pop()
        if atom.parts:
            waiting += atom.parts[::-1]
        else:
            yield atom


def as_runs(atoms: Iterable[Atom]) -> list[Run]:
    """The atoms as they were drawn."""
    runs = []
    for _, group in groupby(leaves(atoms), key=lambda atom: id(atom.run)):
        pieces = list(group)
        run, text = pieces[0].run, "".join([piece.text for piece in pieces])
        if text != run.text:
            x0, x1 = pieces[0].x0, pieces[-1].x1
            run = replace(run, text=text, x0=x0, x1=x1, spaced=run.spaced and x0 == run.x0)
        runs.append(run)
    return runs
