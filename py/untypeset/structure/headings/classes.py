"""Sort the chosen headings into classes: those that the author set alike."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise

from untypeset.scripts import has_unspaced
from untypeset.structure.headings.candidates import Candidate
from untypeset.structure.headings.looks import Look, is_larger

CENTRED_SHARE = 0.7  # with more of a class centred, the rest only fill their lines
SAME_END = 12  # points; lines that end nearer together are equally wide

_LATIN = re.compile("[a-z]")


@dataclass(slots=True, eq=False)
class Classed:
    candidate: Candidate
    look: Look  # without the traits that are chance in this document
    centred: bool
    scheme: str
    stated: int = 0  # the level that the file gives it or its class
    recurs: bool = False  # its class has other members

    @property
    def kind(self) -> tuple[Look, bool, str]:
        return self.look, self.centred, self.scheme

    @property
    def weight(self) -> tuple[float, int, bool]:
        look = self.look
        return look.size, 2 * look.bold + look.capitals + self.centred, not look.italic


def classify(chosen: list[Candidate]) -> list[Classed]:
    headings = [Classed(c, c.look, c.centred, _scheme(c)) for c in chosen]
    families: defaultdict[tuple[float, bool], list[Classed]] = defaultdict(list)
    for heading in headings:
        families[heading.look.size, heading.look.italic].append(heading)
    for family in families.values():
        _even_out_weight(family)
        for bold in (False, True):
            _even_out([heading for heading in family if heading.look.bold == bold])
    kinds = Counter((heading.look, heading.scheme) for heading in headings)
    for heading in headings:
        heading.recurs = kinds[heading.look, heading.scheme] > 1
    _spread_stated(headings)
    return headings


def _even_out_weight(family: list[Classed]) -> None:
    """A Chinese font may have no bold, so that only the Latin words of a heading are bold."""
    chinese = [h for h in family if has_unspaced(h.candidate.key)]
    weights = {h.look.bold for h in chinese if not _LATIN.search(h.candidate.key)}
    if len(weights) == 1:
        bold = weights.pop()
        for heading in family:
            heading.look = heading.look._replace(bold=bold)


def _even_out(family: list[Classed]) -> None:
    """Take from headings of one size and weight the differences that mark no level."""
    widths: defaultdict[int, set[int]] = defaultdict(set)
    for heading in family:
        widths[round(heading.candidate.line.x0)].add(round(heading.candidate.line.x1 / SAME_END))
    for heading in family:  # lines of unlike widths that start together are flush left
        heading.centred &= len(widths[round(heading.candidate.line.x0)]) == 1
    all_centred = sum(heading.centred for heading in family) > CENTRED_SHARE * len(family)
    centring = _is_meant([heading.centred for heading in family])
    capitals = _is_meant([heading.look.capitals for heading in family])  # or else acronyms
    # Colours that mark levels alternate. Those of chapters follow one another.
    colors = [color for color, _ in groupby(heading.look.color for heading in family)]
    coloring = len(colors) > len(set(colors)) + 1
    # Chinese headings change their face with every Latin word.
    latin = not any(has_unspaced(heading.candidate.text) for heading in family)
    faces = Counter(heading.look.face for heading in family if latin)
    for heading in family:
        look = heading.look
        heading.centred = all_centred or (centring and heading.centred)
        heading.look = look._replace(
            capitals=capitals and look.capitals,
            color=look.color if coloring else 0,
            face=look.face if faces[look.face] > 1 else "",
        )


def _scheme(candidate: Candidate) -> str:
    number = candidate.number
    if not number or (number.scheme == "A" and not (candidate.next or candidate.previous)):
        return ""
    return "1" if number.scheme in ("1.", "1、") else number.scheme


def _is_meant(traits: list[bool]) -> bool:
    """A trait that marks a higher level recurs, and shows before the lower level does."""
    return sum(traits) >= min(2, len(traits)) and (any(traits[:2]) or 4 * sum(traits) > len(traits))


def _spread_stated(headings: list[Classed]) -> None:
    """Levels come from one source, since two needn't count alike, and hold for a whole class."""
    sources = Counter(h.candidate.source for h in headings if h.candidate.stated_level)
    source = max(sources, key=lambda name: (name == "bookmarks", sources[name]), default="")
    stated = [heading for heading in headings if heading.candidate.source == source]
    if not source or not _is_credible(stated):
        return
    votes: defaultdict[object, Counter[int]] = defaultdict(Counter)
    for heading in headings:
        if heading.candidate.source == source:
            heading.stated = heading.candidate.stated_level
        votes[heading.kind][heading.stated] += 1
    for heading in headings:
        level = votes[heading.kind].most_common(1)[0][0]
        heading.stated = heading.stated or level


def _is_credible(stated: list[Classed]) -> bool:
    """Authors pick heading styles for their looks, so stated levels may be flat or upside down."""
    agree = differ = 0
    for a, b in pairwise(stated):
        step = b.candidate.stated_level - a.candidate.stated_level
        if is_larger(a.look, b.look) or is_larger(b.look, a.look):
            right = step * (a.look.size - b.look.size) > 0
            agree, differ = agree + right, differ + (not right)
    return len({h.candidate.stated_level for h in stated}) > 1 and differ <= agree
