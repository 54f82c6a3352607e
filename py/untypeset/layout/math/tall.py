"""Tall delimiters and large operators: put together, and given their line's size and baseline."""

from itertools import pairwise

from untypeset.layout.math.atoms import Atom, combine
from untypeset.layout.math.fonts import Role
from untypeset.layout.math.measures import AXIS, DEPTH, HEIGHT, SMALLER
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.symbols import FENCES, Kind, read_symbol

# All in ems.
PIECE_PITCH = 1.9  # the tallest piece of a delimiter is a little less
ENLARGED = 1.2  # an editor with no large symbols scales the ordinary ones by more than this
SETTLING = 0.42  # less than the rows of a matrix are shifted
SUNKEN = 0.75  # an OpenType integral may be drawn from this far below the baseline
SUNKEN_HEIGHT = 1.1  # and then reaches this far above the axis
TALLEST = 30  # half a page
SAME_AXIS = 0.06  # ordinary scripts are further than this from their base's axis

_PIECES = {
    piece: whole
    for whole, pieces in {
        "(": "⎛⎜⎝", ")": "⎞⎟⎠", "[": "⎡⎢⎣", "]": "⎤⎥⎦", "{": "⎧⎨⎩", "}": "⎫⎬⎭", "": "⎪⏐⎮{}",
        "|": "∣|", "‖": "∥‖", "√": "⎷", "∫": "⌠⌡",
    }.items()
    for piece in pieces
}  # fmt: skip
_OPEN_ENDED = {"⎢⎣": "⌊", "⎡⎢": "⌈", "⎥⎦": "⌋", "⎤⎥": "⌉"}


_FITTED = (*FENCES, Kind.LARGE)
_UNSETTLED = (*_FITTED, Kind.ROOT, Kind.ACCENT)


def join_tall(sheet: Sheet) -> None:
    for piece in sheet.atoms():
        if piece.text in _PIECES and piece.text not in "{}":
            stack = _stack_around(sheet, piece)
            if len(stack) > 1:
                sheet.put(_assemble(stack))


def fit_tall(sheet: Sheet) -> None:
    """Fonts differ in how tall these symbols are, so their neighbours tell their baselines best."""
    pairs: dict[tuple[int, int, bool], list[Atom]] = {}
    for atom in sheet.atoms():
        if atom.kind in FENCES and not atom.tall and (not atom.role or _is_in_line(sheet, atom)):
            continue
        if atom.kind in _FITTED:
            if peer := _smaller_peer(sheet, atom):
                _fit(sheet, atom, peer)
            elif atom.tall or atom.kind is Kind.LARGE:
                key = round(4 * atom.top), round(4 * atom.bottom), atom.kind is Kind.LARGE
                pairs.setdefault(key, []).append(atom)
    for atoms in pairs.values():
        peers = [peer for atom in atoms for peer in _level_peers(sheet, atom)]
        surest = [peer for peer in peers if peer.kind is Kind.RELATION and atoms[0].tall]
        for atom in atoms if peers else ():
            _fit(sheet, atom, min(surest or peers, key=lambda p: abs(p.baseline - atom.baseline)))


def _is_in_line(sheet: Sheet, atom: Atom) -> bool:
    return any(
        other.baseline == atom.baseline and other.size == atom.size and other.kind not in _UNSETTLED
        for other in sheet.drawn_around(atom, 2)
    )


def _neighbours(sheet: Sheet, atom: Atom, reach: float) -> list[Atom]:
    size, y = atom.size, atom.baseline
    found = sheet.touching(
        atom.x0 - reach * size, y - SUNKEN * size, atom.x1 + reach * size, y + SETTLING * size
    )
    return [other for other in found if other.kind not in _UNSETTLED and not other.tall]


def _smaller_peer(sheet: Sheet, atom: Atom) -> Atom | None:
    """The smaller type that it is centred on: it is in a script, or was scaled up."""
    scalable = not atom.tall and (atom.role is Role.SIGNS or atom.kind is Kind.LARGE)
    beside = _neighbours(sheet, atom, 5 if atom.kind is Kind.LARGE else 2)
    largest = max([other.size for other in beside], default=atom.size)
    if scalable and atom.size > ENLARGED * largest:
        beside, slack = [other for other in beside if other.size > SMALLER * largest], SETTLING
    elif any(
        o.size > SMALLER * atom.size and abs(o.axis - atom.axis) < 0.1 * o.size for o in beside
    ):
        return None
    else:
        beside, slack = [other for other in beside if other.size < SMALLER * atom.size], SAME_AXIS
    peer = min(beside, key=lambda other: abs(other.axis - atom.axis), default=None)
    return peer if peer and abs(peer.axis - atom.axis) < slack * peer.size else None


def _level_peers(sheet: Sheet, atom: Atom) -> list[Atom]:
    """What may be on its baseline: not inside it, as a matrix is, nor in a fraction beside it."""
    in_fraction = sheet.has_bar_at(atom)
    return [
        other
        for other in _neighbours(sheet, atom, 3)
        if other.size >= SMALLER * atom.size
        and (not atom.tall or atom.baseline - other.baseline < SETTLING * atom.size)
        and atom.kind is not (Kind.OPEN if other.x0 > atom.x0 else Kind.CLOSE)
        and (in_fraction or not sheet.has_bar_at(other))
    ]


def _fit(sheet: Sheet, atom: Atom, peer: Atom) -> None:
    whole = combine(atom, [atom], atom.latex)
    whole.size, whole.baseline = peer.size, peer.baseline
    whole.tall |= atom.kind is Kind.LARGE or abs(atom.axis - peer.axis) > SAME_AXIS * peer.size
    if atom.baseline - peer.baseline > SETTLING * atom.size and not atom.tall:
        whole.top = peer.axis - SUNKEN_HEIGHT * peer.size
    whole.bottom = 2 * whole.axis - whole.top
    sheet.put(whole)


def _stack_around(sheet: Sheet, piece: Atom) -> list[Atom]:
    """The pieces that make one symbol with this one, from the top."""
    x, y, reach = piece.middle, piece.baseline, TALLEST * piece.size
    stack: list[Atom] = []
    for other in sorted(sheet.touching(x, y - reach, x, y + reach), key=lambda atom: atom.top):
        if other.text in _PIECES and abs(other.x0 - piece.x0) < 0.05 * piece.size:
            if stack and not _rests_on(stack[-1], other):
                if piece in stack:
                    break
                stack = []
            stack.append(other)
    return stack


def _rests_on(upper: Atom, lower: Atom) -> bool:
    if upper.text in "⎝⎠⎣⎦⎩⎭⎷⌡" or lower.text in "⎛⎞⎡⎤⎧⎫⌠":
        return False
    if upper.text in "{}" and lower.text in "{}":  # OpenType may name a brace's shaft after it
        return abs(lower.order - upper.order) == 1
    if upper.kind is Kind.BAR:  # plain bars in successive lines may well be aligned
        return lower.top - upper.top < 0.9 * upper.size or abs(lower.order - upper.order) == 1
    return lower.top - upper.top < PIECE_PITCH * upper.size


def _assemble(stack: list[Atom]) -> Atom:
    first, last = stack[0], stack[-1]
    shapes = [_PIECES[piece.text] for piece in stack]
    character = _OPEN_ENDED.get(first.text + last.text) or max(shapes, key=len) or "|"
    latex, kind = read_symbol(character)
    whole = combine(first, stack, latex, kind)
    # The two end pieces are equally tall, and the step to the next piece tells how tall.
    if abs(first.bottom - first.top - (HEIGHT + DEPTH) * first.size) > 0.01 * first.size:
        whole.bottom = last.top + min(last.bottom - last.top, stack[1].top - first.top + 0.5)
    elif first.role is Role.MATH:  # OpenType pieces stand on their origins
        step = max(lower.baseline - upper.baseline for upper, lower in pairwise(stack))
        whole.top, whole.bottom = first.baseline - 1.25 * step, last.baseline
    whole.baseline = (whole.top + whole.bottom) / 2 + AXIS * whole.size
    whole.tall = True
    return whole
