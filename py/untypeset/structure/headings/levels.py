"""Give the headings their levels: each closes the open sections that it equals or outranks."""

from untypeset.structure.headings.candidates import Candidate
from untypeset.structure.headings.classes import Classed, classify
from untypeset.structure.headings.looks import is_larger
from untypeset.structure.headings.sequences import SIZE_DRIFT
from untypeset.structure.headings.wording import standard_kind

DEEPEST = 12  # far past any real outline


def assign_levels(chosen: list[Candidate], first_level: int) -> None:
    stack: list[Classed] = []
    for heading in classify(chosen):
        del stack[min(_depth(heading, stack), DEEPEST) :]
        heading.candidate.passage.level = first_level + len(stack)
        stack.append(heading)


def _depth(heading: Classed, stack: list[Classed]) -> int:
    """How many of the open sections it lies in."""
    if heading.candidate.source == "slides":
        return _by_number(heading, stack) or 0
    if stack and stack[0].candidate.source == "slides" and not heading.candidate.source:
        return 1 + _depth(heading, stack[1:])
    if standard_kind(heading.candidate.key) == "contents" and not any(
        h.scheme for h in [heading, *stack]
    ):
        return 0
    if stack and _has_no_parts(stack[-1], heading):
        stack = stack[:-1]
    for rule in (_by_number, _by_statement, _by_closing, _by_class, _by_look):
        if (depth := rule(heading, stack)) is not None:
            return depth
    depth = len(stack)
    while depth and _outranks(heading, stack[depth - 1]):
        depth -= 1
    return max(depth, _unfinished(heading, stack))


def _has_no_parts(other: Classed, heading: Classed) -> bool:
    """However large its type, the text doesn't lie inside the contents or the abstract."""
    kind = None if other.scheme else standard_kind(other.candidate.key)
    moved_on = heading.scheme or heading.candidate.page > other.candidate.page
    return kind == "contents" or (
        kind == "abstract" and bool(moved_on or heading.candidate.key == "introduction")
    )


def _by_number(heading: Classed, stack: list[Classed]) -> int | None:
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


def _by_statement(heading: Classed, stack: list[Classed]) -> int | None:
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


def _custom(heading: Classed) -> int:
    return heading.candidate.number.rank if heading.candidate.number else 0


def _is_division(heading: Classed) -> bool:
    return heading.scheme in ("part", "chapter", "appendix", "A")


def _by_closing(heading: Classed, stack: list[Classed]) -> int | None:
    """References and appendices stand beside the outermost numbered section that is no larger."""
    kind = heading.scheme or standard_kind(heading.candidate.key)
    if kind in ("appendix", "closing"):
        floor = _unfinished(heading, stack)
        for depth, other in enumerate(stack[floor:], floor):
            if other.scheme and other.look.size <= heading.look.size:
                return depth
    return None


def _by_class(heading: Classed, stack: list[Classed]) -> int | None:
    """It is the sibling of an open heading like itself."""
    floor = _unfinished(heading, stack)
    for depth in reversed(range(len(stack))):
        other = stack[depth]
        if other.kind == heading.kind:
            return max(depth, floor) if not heading.scheme else depth
        near = abs(other.look.size - heading.look.size) < SIZE_DRIFT * heading.look.size
        if near and heading.scheme and other.scheme == heading.scheme and not _starts(heading):
            return depth
    return None


def _by_look(heading: Classed, stack: list[Classed]) -> int | None:
    """Numbered and unnumbered headings that look alike are siblings: "5 Results", "References"."""
    floor = _unfinished(heading, stack)
    for depth, other in enumerate(stack[floor:], floor):
        alike = (other.look, other.centred) == (heading.look, heading.centred)
        if alike and (not heading.scheme or heading.scheme == "A"):
            # Where several levels look alike, an unnumbered heading is a minor one.
            shared = any(inner.look == other.look for inner in stack[depth + 1 :])
            return None if shared else depth
        if alike and not other.scheme and _opens_body(heading, other, depth):
            return depth
    return None


def _starts(heading: Classed) -> bool:
    number = heading.candidate.number
    return number is not None and number.path[-1] == 1


def _opens_body(numbered: Classed, other: Classed, depth: int) -> bool:
    """Whether numbered sections follow an unnumbered one as its equals, not as its parts."""
    if depth or other.candidate.after is numbered.candidate:
        return _is_division(numbered)
    return True


def _unfinished(heading: Classed, stack: list[Classed]) -> int:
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


def _outranks(heading: Classed, other: Classed) -> bool:
    """Between numbered headings of one size, the customary order of the schemes decides."""
    if (
        heading.scheme
        and other.scheme
        and (heading.look.size == other.look.size or _is_division(other))
    ):
        return _custom(heading) < _custom(other) and (_is_division(heading) or not _starts(heading))
    if other.stated and not heading.stated:  # the file would name its equals too
        return heading.look.size > other.look.size
    return heading.weight > other.weight
