"""The lines of a page -> its displayed equations, and its lines with their formulas in LaTeX."""

from bisect import bisect_left
from math import inf

from untypeset.geometry import Boxed
from untypeset.layout.lines import make_line, typical_size
from untypeset.layout.math.atoms import as_runs, leaves, read_atoms
from untypeset.layout.math.display import find_equations
from untypeset.layout.math.equations import Equation
from untypeset.layout.math.fonts import Role, role_of
from untypeset.layout.math.inline import write_inline
from untypeset.layout.math.notice import unread_notice
from untypeset.layout.math.numbers import Numbers
from untypeset.layout.math.raised_signs import RAISED_SIGNS, lower_signs
from untypeset.layout.math.rows import Row, find_rows
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.structures import fold
from untypeset.page import Line, Page, Picture, Rule, Run, Shape

# All in ems.
NEAR = 2.6  # the parts of a formula that are in text fonts lie this close to one that isn't
PROSE_WIDTH = 12  # a line this long with no sign of mathematics is no part of a formula
LEVEL = 0.8  # unless it is this near to being level with one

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
    atoms = read_atoms(_drawn_runs(page, lines, involved), italic_variables)
    sheet = Sheet(atoms, page, em)
    fold(sheet)
    marks: list[Rule | Shape | Picture] = [*page.rules, *sheet.shapes, *page.pictures]
    strokes: list[Boxed] = [mark for mark in marks if mark not in sheet.explained]
    rows = find_rows(sheet.atoms(), em, bounded=False)
    others = {at: line for at, line in enumerate(lines) if at not in involved and line.upright}
    equations, rest = find_equations(rows, others, numbers, strokes) if displays else ([], rows)
    written, unread = write_inline(rest, strokes, em, lone_letters)
    unread += sum([not equation.latex for equation in equations])
    if unread:
        page.notices += [unread_notice([page.number])] * unread
    lines = _rebuild(lines, rows, rest, written, numbers.taken)
    for line in lines if [atom for atom in atoms if atom.text in RAISED_SIGNS] else ():
        lower_signs(line)
    return equations, lines


def _rebuild(
    lines: list[Line],
    rows: list[Row],
    rest: list[Row],
    written: dict[Row, list[Run]],
    taken: set[int],
) -> list[Line]:
    """Lines that gave nothing to a formula stay as they are; the `rest` of the others is kept."""
    sources = {row: {leaf.line for leaf in leaves(row.atoms)} for row in rows}
    unchanged = set(rest).difference(written)
    used = taken.union(*[sources[row] for row in rows if row not in unchanged])
    rebuilt: dict[int, list[Line]] = {}
    for row in rest:
        if shared := sources[row] & used:
            runs = written.get(row) or as_runs([a for a in leaves(row.atoms) if a.line in shared])
            rebuilt.setdefault(min(shared), []).append(make_line(runs))
    return [
        line
        for index, original in enumerate(lines)
        for line in (rebuilt.get(index, ()) if index in used else (original,))
    ]


def _involved(lines: list[Line], seeds: list[Line], em: float) -> set[int]:
    """The indexes of the lines that may hold part of a formula."""
    baselines = [*sorted([line.baseline for line in seeds]), inf]
    is_mathematical = len(seeds) >= MATHEMATICAL_PAGE
    found = set()
    for index, line in enumerate(lines):
        reach = (LEVEL if line.x1 - line.x0 > PROSE_WIDTH * em else NEAR) * em
        is_near = baselines[bisect_left(baselines, line.baseline - reach)] < line.baseline + reach
        if (is_near or (is_mathematical and _has_lone_letter(line))) and line.upright:
            found.add(index)
    return found


def _has_lone_letter(line: Line) -> bool:
    for run in line.runs:
        if len(run.text) == 1 and (run.style.italic or run.style.bold) and run.text.isalpha():
            return True
    return False


def _drawn_runs(page: Page, lines: list[Line], indexes: set[int]) -> list[tuple[Run, int]]:
    """The runs of those lines in drawing order, each with the index of its line."""
    runs = {id(run): (run, index) for index in sorted(indexes) for run in lines[index].runs}
    drawn = [runs.pop(key) for key in map(id, page.runs) if key in runs]
    return [*runs.values(), *drawn]  # any left were cut or made by layout


def _has_own_letters(run: Run) -> bool:
    """Whether it shows that the page's math font has Latin letters."""
    first = run.text[0]
    is_latin = "𝐴" <= first <= "𝑧" or (run.style.italic and first.isascii() and first.isalpha())
    return is_latin and role_of(run.style.font) is Role.MATH
