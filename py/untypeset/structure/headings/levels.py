"""Give the headings their levels: each closes the open sections that it equals or outranks."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise

from untypeset.scripts import has_unspaced
from untypeset.structure.flow import Context
from untypeset.structure.headings.candidates import Candidate, is_centred
from untypeset.structure.headings.looks import Look, is_larger
from untypeset.structure.headings.wording import is_standard, standard_kind

DEEPEST = 12  # far past any real outline

_LATIN = re.compile("[a-z]")


@dataclass(slots=True, eq=False)
class _Heading:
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


def assign_levels(chosen: list[Candidate], first_level: int, context: Context) -> None:
    stack: list[_Heading] = []
    for heading in _classify(chosen, context):
        del stack[min(_depth(heading, stack), DEEPEST) :]
        heading.candidate.passage.level = first_level + len(stack)
        stack.append(heading)


def _classify(chosen: list[Candidate], context: Context) -> list[_Heading]:
    headings = [
        _Heading(c, c.look, is_centred(c, context.pages[c.page].width), _scheme(c)) for c in chosen
    ]
    families: defaultdict[tuple[float, bool], list[_Heading]] = defaultdict(list)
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


def _even_out_weight(family: list[_Heading]) -> None:
    """A Chinese font may have no bold, so that only the Latin words of a heading are bold."""
    chinese = [h for h in family if has_unspaced(h.candidate.key)]
    weights = {h.look.bold for h in chinese if not _LATIN.search(h.candidate.key)}
    if len(weights) == 1:
        bold = weights.pop()
        for heading in family:
            heading.look = heading.look._replace(bold=bold)


def _even_out(family: list[_Heading]) -> None:
    """Take from headings of one size and weight the differences that mark no level."""
    widths: defaultdict[int, set[int]] = defaultdict(set)
    for heading in family:
        widths[round(heading.candidate.line.x0)].add(round(heading.candidate.line.x1 / 12))
    for heading in family:  # lines of unlike widths that start together are flush left
        heading.centred &= len(widths[round(heading.candidate.line.x0)]) == 1
    all_centred = sum(heading.centred for heading in family) > 0.7 * len(family)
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


def _spread_stated(headings: list[_Heading]) -> None:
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


def _is_credible(stated: list[_Heading]) -> bool:
    """Authors pick heading styles for their looks, so stated levels may be flat or upside down."""
    agree = differ = 0
    for a, b in pairwise(stated):
        step = b.candidate.stated_level - a.candidate.stated_level
        if is_larger(a.look, b.look) or is_larger(b.look, a.look):
            right = step * (a.look.size - b.look.size) > 0
            agree, differ = agree + right, differ + (not right)
    return len({h.candidate.stated_level for h in stated}) > 1 and differ <= agree


def _depth(heading: _Heading, stack: list[_Heading]) -> int:
    """How many of the open sections it lies in."""
    if heading.candidate.source == "slides":
        return _by_number(heading, stack) or 0
    if stack and stack[0].candidate.source == "slides" and not heading.candidate.source:
        return 1 + _depth(heading, stack[1:])
    if stack and _has_no_parts(stack[-1], heading):
        stack = stack[:-1]
    for rule in (_by_number, _by_statement, _by_class):
        if (depth := rule(heading, stack)) is not None:
            return depth
    depth = len(stack)
    while depth and _outranks(heading, stack[depth - 1]):
        depth -= 1
    return max(depth, _unfinished(heading, stack))


def _has_no_parts(other: _Heading, heading: _Heading) -> bool:
    """However large its type, the text doesn't lie inside the contents or the abstract."""
    kind = None if other.scheme else standard_kind(other.candidate.key)
    moved_on = heading.scheme or heading.candidate.page > other.candidate.page
    return kind == "contents" or (
        kind == "abstract" and bool(moved_on or heading.candidate.key == "introduction")
    )


def _by_number(heading: _Heading, stack: list[_Heading]) -> int | None:
    own = heading.candidate.number
    if not own or not heading.scheme:
        return None
    opened = [other.candidate for other in stack]
    if (previous := heading.candidate.previous) and previous in opened:
        return opened.index(previous)
    for depth in reversed(range(len(stack))):
        if (number := opened[depth].number) and own.is_dotted and number.encloses(own):
            return depth + 1
    return None


def _by_statement(heading: _Heading, stack: list[_Heading]) -> int | None:
    if not heading.stated:
        return None
    for depth in reversed(range(len(stack))):
        other = stack[depth]
        if not other.stated:
            if is_larger(other.look, heading.look) and heading.stated > 1:
                return depth + 1
            continue
        # Flat bookmarks and contents say nothing against the numbering.
        flat = heading.scheme and other.scheme and _custom(other) < _custom(heading)
        if other.stated < heading.stated or (
            other.stated == heading.stated and flat and not _is_division(heading)
        ):
            return depth + 1
    return 0 if any(other.stated for other in stack) or heading.stated == 1 else None


def _custom(heading: _Heading) -> int:
    return heading.candidate.number.rank if heading.candidate.number else 0


def _is_division(heading: _Heading) -> bool:
    return heading.scheme in ("part", "chapter", "appendix", "A")


def _by_class(heading: _Heading, stack: list[_Heading]) -> int | None:
    """It is the sibling of an open heading like itself."""
    floor = _unfinished(heading, stack)
    for depth in reversed(range(len(stack))):
        other = stack[depth]
        if other.kind == heading.kind:
            return max(depth, floor) if not heading.scheme else depth
        near = abs(other.look.size - heading.look.size) < 0.2 * heading.look.size
        if near and heading.scheme and other.scheme == heading.scheme and not _starts(heading):
            return depth
    key = heading.candidate.key
    closing = heading.scheme == "appendix" or (
        not heading.scheme and standard_kind(key) == "closing"
    )
    for depth, other in enumerate(stack):
        if depth < floor:
            continue
        alike = (other.look, other.centred) == (heading.look, heading.centred)
        if closing and (alike or (other.scheme and other.look.size <= heading.look.size)):
            return depth
        if alike and (not heading.scheme or heading.scheme == "A"):
            shared = any(inner.look == other.look for inner in stack[depth + 1 :])
            return None if shared else depth
        if alike and not other.scheme and _opens_body(heading, other, depth):
            return depth
    return None


def _starts(heading: _Heading) -> bool:
    number = heading.candidate.number
    return number is not None and number.path[-1] == 1


def _opens_body(numbered: _Heading, other: _Heading, depth: int) -> bool:
    """Whether numbered sections follow an unnumbered one as its equals, not as its parts."""
    if depth or other.candidate.after is numbered.candidate:
        return _is_division(numbered)
    return True


def _unfinished(heading: _Heading, stack: list[_Heading]) -> int:
    """Between one number and the next, whatever is no larger lies inside the section."""
    for depth in reversed(range(len(stack))):
        other = stack[depth]
        following = other.candidate.next
        if (
            following
            and following.chosen
            and following.index > heading.candidate.index
            and not (heading.look.size > other.look.size and heading.recurs)
            and not (
                _is_division(heading)
                and _custom(heading) < _custom(other)
                and (heading.recurs or heading.scheme == "part")
            )
        ):
            return depth + 1
    return 0


def _outranks(heading: _Heading, other: _Heading) -> bool:
    if other.stated and other.candidate.source and heading.look.size <= other.look.size:
        return False
    if heading.scheme and other.scheme:
        if heading.look.size == other.look.size or _is_division(other):
            return _custom(heading) < _custom(other) and (
                not _starts(heading) or _is_division(heading)
            )
    elif heading.scheme and is_standard(other.candidate.key) and _custom(heading) <= 5:
        return other.candidate.after is not heading.candidate or heading.weight > other.weight
    return heading.weight > other.weight
