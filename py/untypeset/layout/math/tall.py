"""Tall delimiters and large operators: put together, and given their line's size and baseline."""

from itertools import pairwise

from untypeset.geometry import by_top, by_x
from untypeset.layout.math.atoms import Atom, combine
from untypeset.layout.math.fonts import Role
from untypeset.layout.math.measures import AXIS, HAIR, NUDGE, SMALLER
from untypeset.layout.math.sheet import Sheet
from untypeset.layout.math.symbols import GROWING, Kind, read_symbol

# All in ems.
PIECE_PITCH = 1.9  # the tallest piece of a delimiter is a little less
SETTLING = 0.42  # less than the rows of a matrix are shifted
SUNKEN = 0.75  # an OpenType integral may be drawn from this far below the baseline
SUNKEN_HEIGHT = 1.1  # and then reaches this far above the axis
SAME_AXIS = 0.06  # ordinary scripts are further than this from their base's axis
BAR_PITCH = 0.9  # the pieces of a bar overlap, and plain bars in successive lines don't
END_PIECE = 1.25  # of the pitch of OpenType pieces: the height of the top one
# How far to look sideways for the type that a symbol is set with.
FENCE_REACH, LEVEL_REACH, OPERATOR_REACH = 2, 3, 5  # an operator's limits may be wide

IN_LINE = 2  # places in the drawing order, within which a plain bracket has a neighbour
_GRID = 4  # steps to the point, in which the two of a pair are equally tall

_PIECES = {
    piece: whole
    for whole, pieces in {
        "(": "⎛⎜⎝", ")": "⎞⎟⎠", "[": "⎡⎢⎣", "]": "⎤⎥⎦", "{": "⎧⎨⎩", "}": "⎫⎬⎭", "": "⎪⏐⎮{}",
        "|": "∣|", "‖": "∥‖", "√": "⎷", "∫": "⌠⌡",
    }.items()
    for piece in pieces
}  # fmt: skip
# For text: a delimiter in the place of its top piece, and nothing for the others.
WHOLE_DELIMITERS = str.maketrans("⎛⎞⎡⎤⎧⎫⌠", "()[]{}∫", "⎜⎝⎟⎠⎢⎣⎥⎦⎨⎩⎬⎭⎪⏐⎮⌡")
_OPEN_ENDED = {"⎢⎣": "⌊", "⎡⎢": "⌈", "⎥⎦": "⌋", "⎤⎥": "⌉"}
_SHAFTS = "{}"  # OpenType may name the shaft of a brace after the brace
_TOPS, _BOTTOMS = "⎛⎞⎡⎤⎧⎫⌠", "⎝⎠⎣⎦⎩⎭⎷⌡"
_UNSETTLED = (*GROWING, Kind.ROOT, Kind.ACCENT)


def join_tall(sheet: Sheet) -> None:
    columns: list[list[Atom]] = []
    for piece in sorted([atom for atom in sheet.atoms() if atom.text in _PIECES], key=by_x):
        if columns and piece.x0 - columns[-1][-1].x0 < HAIR * piece.size:
            columns[-1].append(piece)
        else:
            columns.append([piece])
    for column in columns:
        for stack in _stacks(column) if len(column) > 1 else ():
            if len(stack) > 1 and any(piece.text not in _SHAFTS for piece in stack):
                sheet.put(_assemble(stack))


def fit_tall(sheet: Sheet) -> None:
    """Fonts differ in how tall these symbols are, so their neighbours tell their baselines best."""
    pairs: dict[tuple[int, int, bool], list[Atom]] = {}
    scaled: dict[tuple[float, float], Atom] = {}
    for atom in [atom for atom in sheet.atoms() if atom.kind in GROWING]:
        is_large = atom.kind is Kind.LARGE
        if not (is_large or atom.tall) and (not atom.role or _is_in_line(sheet, atom)):
            continue
        # Beside a matrix, one of a pair may have nothing on its axis.
        if peer := _smaller_peer(sheet, atom) or scaled.get((atom.baseline, atom.size)):
            if atom.size > sheet.em:
                scaled[atom.baseline, atom.size] = peer
            _fit(sheet, atom, peer)
        elif is_large or atom.tall:
            key = round(_GRID * atom.top), round(_GRID * atom.bottom), is_large
            pairs.setdefault(key, []).append(atom)
    for atoms in pairs.values():
        peers = [peer for atom in atoms for peer in _level_peers(sheet, atom)]
        surest = [peer for peer in peers if peer.kind is Kind.RELATION and atoms[0].tall]
        for atom in atoms if peers else ():
            _fit(sheet, atom, min(surest or peers, key=lambda p: abs(p.baseline - atom.baseline)))


def _is_in_line(sheet: Sheet, atom: Atom) -> bool:
    for other in sheet.drawn_around(atom, IN_LINE):
        is_level = other.baseline == atom.baseline and other.size == atom.size
        if is_level and other.kind not in _UNSETTLED:
            return True
    return False


def _neighbours(sheet: Sheet, atom: Atom, reach: float) -> list[Atom]:
    size, y = atom.size, atom.baseline
    found = sheet.touching(
        atom.x0 - reach * size, y - SUNKEN * size, atom.x1 + reach * size, y + SETTLING * size
    )
    return [other for other in found if other.kind not in _UNSETTLED and not other.tall]


def _smaller_peer(sheet: Sheet, atom: Atom) -> Atom | None:
    """The smaller type that it is centred on: it is in a script, or was scaled up."""
    is_large = atom.kind is Kind.LARGE
    if not (beside := _neighbours(sheet, atom, OPERATOR_REACH if is_large else FENCE_REACH)):
        return None
    axis, small = atom.axis, SMALLER * atom.size
    # An editor that has no large symbols scales the ordinary ones.
    scalable = not atom.tall and (atom.role is Role.SIGNS or is_large)
    if scalable and small > (largest := max([other.size for other in beside])):
        beside, slack = [other for other in beside if other.size > SMALLER * largest], SETTLING
    else:
        for other in beside:
            if other.size > small and abs(other.axis - axis) < NUDGE * other.size:
                return None
        beside, slack = [other for other in beside if other.size < small], SAME_AXIS
    peer = min(beside, key=lambda other: abs(other.axis - axis), default=None)
    return peer if peer and abs(peer.axis - axis) < slack * peer.size else None


def _level_peers(sheet: Sheet, atom: Atom) -> list[Atom]:
    """What may be on its baseline: not inside it, as a matrix is, nor in a fraction beside it."""
    in_fraction = sheet.has_bar_at(atom)
    return [
        other
        for other in _neighbours(sheet, atom, LEVEL_REACH)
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


def _stacks(column: list[Atom]) -> list[list[Atom]]:
    """The pieces of each symbol, from the top."""
    stacks: list[list[Atom]] = []
    for piece in sorted(column, key=by_top):
        if stacks and _rests_on(stacks[-1][-1], piece):
            stacks[-1].append(piece)
        else:
            stacks.append([piece])
    return stacks


def _rests_on(upper: Atom, lower: Atom) -> bool:
    if upper.text in _BOTTOMS or lower.text in _TOPS:
        return False
    in_turn = abs(lower.order - upper.order) == 1
    if upper.text in _SHAFTS and lower.text in _SHAFTS:
        return in_turn
    if upper.kind is Kind.BAR:
        return in_turn or lower.top - upper.top < BAR_PITCH * upper.size
    return lower.top - upper.top < PIECE_PITCH * upper.size


def _assemble(stack: list[Atom]) -> Atom:
    first, last = stack[0], stack[-1]
    shapes = [_PIECES[piece.text] for piece in stack]
    character = _OPEN_ENDED.get(first.text + last.text) or max(shapes, key=len) or "|"
    latex, kind = read_symbol(character)
    whole = combine(first, stack, latex, kind)
    # The two end pieces are equally tall, and the step to the next piece tells how tall.
    if first.top == first.run.top:  # it hangs, so that its own height is known
        step = stack[1].top - first.top + HAIR * first.size
        whole.bottom = last.top + min(last.bottom - last.top, step)
    elif first.role is Role.MATH:  # OpenType pieces stand on their origins
        step = max(lower.baseline - upper.baseline for upper, lower in pairwise(stack))
        whole.top, whole.bottom = first.baseline - END_PIECE * step, last.baseline
    whole.baseline = (whole.top + whole.bottom) / 2 + AXIS * whole.size
    whole.tall = True
    return whole
