"""Tall delimiters and large operators: put together, and given their line's size and baseline."""

from itertools import pairwise

from untypeset.layout.math.atoms import AXIS, DEPTH, HEIGHT, SMALLER, Atom, combine
from untypeset.layout.math.fonts import Role
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.symbols import FENCES, Kind, read_symbol

# All in ems.
PIECE_PITCH = 1.9  # the tallest piece of a delimiter is a little less
ENLARGED = 1.2  # an editor with no large symbols scales the ordinary ones by more than this
SETTLING = 0.42  # less than the rows of a matrix are shifted
SUNKEN = 0.75  # an OpenType integral may be drawn from this far below the baseline
SAME_AXIS = 0.06

_PIECES = {
    piece: whole
    for whole, pieces in {
        "(": "⎛⎜⎝", ")": "⎞⎟⎠", "[": "⎡⎢⎣", "]": "⎤⎥⎦", "{": "⎧⎨⎩", "}": "⎫⎬⎭", "": "⎪⏐⎮{}",
        "|": "∣|", "‖": "∥‖", "√": "⎷", "∫": "⌠⌡",
    }.items()
    for piece in pieces
}  # fmt: skip
_OPEN_ENDED = {"⎢⎣": "⌊", "⎡⎢": "⌈", "⎥⎦": "⌋", "⎤⎥": "⌉"}


_UNSETTLED = (*FENCES, Kind.LARGE, Kind.ROOT, Kind.ACCENT)


def fit_tall(sheet: Sheet) -> None:
    atoms = sheet.atoms()
    _join_tall(sheet, [atom for atom in atoms if atom.text in _PIECES and atom.text not in "{}"])
    for atom in sheet.atoms():
        if atom.kind is Kind.LARGE or (atom.kind in FENCES and (atom.role or atom.tall)):
            _fit(sheet, atom)


def _fit(sheet: Sheet, atom: Atom) -> None:
    size, y = atom.size, atom.baseline
    beside = [
        other
        for other in sheet.touching(
            atom.x0 - 2 * size, y - SUNKEN * size, atom.x1 + 2 * size, y + SETTLING * size
        )
        if other.kind not in _UNSETTLED and not other.tall
    ]
    if not beside:
        return
    # Centred on smaller type, it is in a script, or was scaled up from the type's own size.
    largest = max([other.size for other in beside])
    slack = SETTLING if size > ENLARGED * largest and _is_scalable(atom) else SAME_AXIS
    peers = [
        other
        for other in beside
        if other.size < SMALLER * size
        and abs(other.axis - atom.axis) < slack * other.size
        and (slack == SAME_AXIS or other.size == largest)
    ]
    if not peers and (atom.tall or atom.kind is Kind.LARGE):
        # Fonts differ in how tall these are, so a neighbour tells the baseline best.
        reach = SETTLING if atom.tall else SUNKEN
        peers = [
            other
            for other in beside
            if other.size >= SMALLER * size
            and y - other.baseline < reach * size
            and (y - other.baseline < SETTLING * size or not sheet.has_bar_at(other))
        ]
    if peers:
        peer = min(peers, key=lambda other: abs(other.axis - atom.axis))
        whole = combine(atom, [atom], atom.latex)
        whole.size, whole.baseline = peer.size, peer.baseline
        if y - peer.baseline > SETTLING * size:
            whole.top = peer.axis - 1.1 * size
        whole.bottom = 2 * whole.axis - whole.top
        whole.tall = atom.tall or atom.kind is Kind.LARGE or slack == SETTLING
        sheet.put(whole)


def _is_scalable(atom: Atom) -> bool:
    return atom.role is Role.SIGNS or (atom.kind is Kind.LARGE and not atom.tall)


def _join_tall(sheet: Sheet, pieces: list[Atom]) -> None:
    for piece in pieces:
        if piece not in sheet:
            continue
        reach = 30 * piece.size
        column = sheet.touching(
            piece.middle, piece.baseline - reach, piece.middle, piece.baseline + reach
        )
        stack: list[Atom] = []
        for other in column:
            if other.text in _PIECES and abs(other.x0 - piece.x0) < 0.05 * piece.size:
                if stack and not _rests_on(stack[-1], other):
                    if piece in stack:
                        break
                    stack = []
                stack.append(other)
        if len(stack) > 1 and piece in stack:
            sheet.put(_assemble(stack))


def _rests_on(upper: Atom, lower: Atom) -> bool:
    if upper.text in "⎝⎠⎣⎦⎩⎭⎷⌡" or lower.text in "⎛⎞⎡⎤⎧⎫⌠":
        return False
    if upper.text in "{}" and lower.text in "{}":  # OpenType may name a brace's shaft after it
        return abs(lower.order - upper.order) == 1
    if upper.kind is Kind.BAR:  # plain bars in successive lines may well be aligned
        return lower.top - upper.top < 0.9 * upper.size or abs(lower.order - upper.order) == 1
    return lower.top - upper.top < PIECE_PITCH * upper.size


def _assemble(stack: list[Atom]) -> Atom:
    stack.sort(key=lambda piece: piece.top)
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
