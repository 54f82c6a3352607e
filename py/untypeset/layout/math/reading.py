"""The lines of a page -> its displayed equations, and its lines with their formulas in LaTeX."""

from bisect import bisect_left

from untypeset.geometry import Boxed
from untypeset.layout.lines import make_line, typical_size
from untypeset.layout.math.atoms import SMALLER, Atom, as_runs, leaves, read_atoms
from untypeset.layout.math.display import find_equations
from untypeset.layout.math.equations import Equation
from untypeset.layout.math.fonts import Role, role_of
from untypeset.layout.math.inline import write_inline
from untypeset.layout.math.notice import unread_notice
from untypeset.layout.math.numbers import Numbers
from untypeset.layout.math.rows import find_rows
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.structures import fold
from untypeset.page import Line, Page, Picture, Rule, Run, Shape

# All in ems.
NEAR = 2.6  # the parts of a formula that are in text fonts lie this close to one that isn't
PROSE_WIDTH = 12  # a line this long with no sign of mathematics is no part of a formula

# With this many lines of mathematics on a page, an italic letter on its own is a variable too.
MATHEMATICAL_PAGE = 6


def read_formulas(
    page: Page, lines: list[Line], seeds: list[Line], displays: bool
) -> tuple[list[Equation], list[Line]]:
    em = typical_size(lines)
    numbers = Numbers(lines)
    italic_variables = not any(_has_own_letters(run) for line in seeds for run in line.runs)
    lone_letters = italic_variables and len(seeds) >= MATHEMATICAL_PAGE
    involved = _involved(lines, seeds, em) - numbers.indexes
    sheet = Sheet(_read_atoms(page, lines, involved, italic_variables), page, em)
    fold(sheet)
    marks: list[Rule | Shape | Picture] = [*page.rules, *sheet.shapes, *page.pictures]
    strokes: list[Boxed] = [mark for mark in marks if mark not in sheet.explained]
    rows = find_rows(sheet.atoms(), em, bounded=False)
    drawn = {row: {leaf.line for leaf in leaves(row.atoms)} for row in rows}
    others = {at: line for at, line in enumerate(lines) if at not in involved and line.upright}
    equations, rest = find_equations(rows, others, numbers, strokes) if displays else ([], rows)
    written, unread = write_inline(rest, strokes, em, lone_letters)
    unread += sum([not equation.latex for equation in equations])
    page.notices += [unread_notice([page.number])] * unread

    unchanged = set(rest).difference(written)
    used = numbers.taken.union(*[drawn[row] for row in rows if row not in unchanged])
    rebuilt: dict[int, list[Line]] = {}
    for row in rest:
        if shared := drawn[row] & used:
            runs = written.get(row) or as_runs(a for a in leaves(row.atoms) if a.line in shared)
            rebuilt.setdefault(min(shared), []).append(make_line(runs))
    return equations, [
        line
        for index, original in enumerate(lines)
        for line in (rebuilt.get(index, ()) if index in used else [original])
    ]


def _involved(lines: list[Line], seeds: list[Line], em: float) -> set[int]:
    """The indexes of the lines that may hold part of a formula."""
    baselines = sorted(line.baseline for line in seeds)
    found = set()
    for index, line in enumerate(lines):
        reach = (0.8 if line.x1 - line.x0 > PROSE_WIDTH * em else NEAR) * em
        at = bisect_left(baselines, line.baseline - reach)
        if line.upright and (
            (at < len(baselines) and baselines[at] < line.baseline + reach)
            or (len(seeds) >= MATHEMATICAL_PAGE and any(map(_is_lone_letter, line.runs)))
        ):
            found.add(index)
    return found


def _is_lone_letter(run: Run) -> bool:
    return len(run.text) == 1 and (run.style.italic or run.style.bold) and run.text.isalpha()


def _read_atoms(
    page: Page, lines: list[Line], involved: set[int], italic_variables: bool
) -> list[Atom]:
    ranks = {id(run): rank for rank, run in enumerate(page.runs)}
    runs = [(run, index) for index in sorted(involved) for run in lines[index].runs]
    runs.sort(key=lambda entry: ranks.get(id(entry[0]), 0))
    atoms = [atom for run, index in runs for atom in read_atoms(run, index, italic_variables)]
    larger: list[Atom] = []
    for order, atom in enumerate(atoms):
        while larger and atom.size >= SMALLER * larger[-1].size:
            larger.pop()
        atom.order, atom.follows = order, larger[-1].order if larger else -1
        larger.append(atom)
    return atoms


def _has_own_letters(run: Run) -> bool:
    """Whether it shows that the page's math font has Latin letters."""
    first = run.text[0]
    is_latin = "𝐴" <= first <= "𝑧" or (run.style.italic and first.isascii() and first.isalpha())
    return is_latin and role_of(run.style.font) is Role.MATH
