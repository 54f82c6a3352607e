"""Cut each column's lines into passages.

Throughout, `lines` is the passage so far, `seam` lies between its last line `a` and the line in
question `b`, and `below` is the next seam down.
"""

from collections.abc import Iterator
from itertools import chain, pairwise

from untypeset.captions import caption_kind
from untypeset.document import Notice
from untypeset.layout.regions import Float, TextLine
from untypeset.layout.tables.values import field_name
from untypeset.structure.cues import (
    INDENT,
    UNDER,
    Seam,
    is_centred_with,
    is_code,
    is_row,
    same_element,
    same_size,
)
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.markers import Marker, read_marker, starts_with_clause_number
from untypeset.structure.pitch import PARAGRAPH_INDENT, Pitches

# All in ems.
WIDEST_PITCH = 3.2  # double spacing on a Chinese line grid
CODE_PITCH = 4.2  # a listing goes on past two blank lines
TALL_LINE = 0.6  # a formula or a raised mark pushes a line down by up to this
VERY_TALL_LINE = 1.3  # believed only where the wording runs on as well
DEEPEST_INDENT = 5.0  # a greater shift is not an indent: the line is aligned right, or by a picture
NEAR_SIZE = 0.25  # a sentence may wrap into a line of smaller words, such as an address
FLUSH_ROOM = 1.3  # at most a character and a little is left on a line that reaches the edge
NUMBERS_APART = 1.2  # the numbers of one list may be aligned at their right ends
BALANCED = 3.0  # ragged or centred text is broken this much early, to even it out
FIELDS_WIDTH = 20.0  # half a page
BALANCED_WIDTH = 15.0  # a narrower line is short for some other reason

# The room that a line may leave and still have wrapped, as shares of its own width.
RUNNING_ROOM = 1.5  # where the wording runs on
TAGGED_RUNNING_ROOM = 0.6  # the same inside a tagged paragraph, where a break can be kept
TAGGED_ROOM = 0.15

ON_PITCH = 0.15  # of a listing's pitch: a gap of blank lines is this near a whole number of them


def find_passages(context: Context) -> Flow:
    parts = list(_parts(context))
    seams = [list(map(Seam, part, part[1:])) if isinstance(part, list) else [] for part in parts]
    pitches = Pitches(chain.from_iterable(seams), context.body.size)
    flow: Flow = []
    for part, own in zip(parts, seams, strict=True):
        flow += _cut(part[0], own, pitches, context) if isinstance(part, list) else [part]
    return flow


def _parts(context: Context) -> Iterator[list[TextLine] | Float | Notice]:
    """Unbroken stacks of lines, and what stands between them."""
    for page in context.pages.values():
        yield from [notice for notice in page.notices if notice.missing]
        for column in page.columns:
            stack: list[TextLine] = []
            for item in column:
                if isinstance(item, TextLine):
                    stack.append(item)
                else:
                    yield from (stack, item) if stack else (item,)
                    stack = []
            if stack:
                yield stack


def _cut(first: TextLine, seams: list[Seam], pitches: Pitches, context: Context) -> list[Passage]:
    scanned = context.pages[first.page].recognised
    has_listings = not context.body.mono
    lines = [first]
    passages = [Passage(lines)]
    for seam, below in zip(seams, [*seams[1:], None], strict=False):
        listing = has_listings and is_code(seam.a) and is_code(lines[0])
        if listing and is_code(seam.b):
            goes_on = _listing_goes_on(lines, seam.b)
        elif listing and not ((seam.full and seam.runs_on) or same_element(seam.a, seam.b)):
            goes_on = False
        else:
            goes_on = _goes_on(lines, seam, below, pitches, scanned)
        if goes_on:
            lines.append(seam.b)
        else:
            passages.append(Passage(lines := [seam.b]))
    return passages


def _goes_on(
    lines: list[TextLine], seam: Seam, below: Seam | None, pitches: Pitches, scanned: bool
) -> bool:
    a, b = seam.a, seam.b
    em = a.style.size
    pitch = b.baseline - a.baseline
    if pitch > WIDEST_PITCH * em or a.x0 > b.x1 + DEEPEST_INDENT * em or b.x0 > a.x1:
        return False
    tagged = same_element(a, b)
    plainly_wraps = seam.full and seam.runs_on
    if a.style != b.style and (
        not same_size(a, b, scanned) or (not scanned and seam.changes_face())
    ):
        close = (
            pitch < pitches.usual(a) + TALL_LINE * em and abs(em - b.style.size) < NEAR_SIZE * em
        )
        return close and (plainly_wraps or bool(tagged and seam.wraps))
    if seam.marker and _starts_item(lines, seam, seam.marker, below, tagged):
        return False
    if b.spans[0].script == "super" and (seam.finished or not seam.full):
        return False  # notes under a table, and authors' addresses, each open with a raised mark
    if pitches.is_spaced(lines, seam, below, scanned):
        return _is_only_tall(seam, (pitch - pitches.usual(a)) / em, tagged)
    if tagged is None:
        return plainly_wraps or _wraps(lines, seam, below)
    if tagged:
        return _stays_in_element(lines, seam, below)
    # Some producers, and some authors, end a paragraph at each line.
    if abs(b.indent - a.indent) > INDENT * em and len(lines) > 1:
        return False
    return plainly_wraps or (seam.wraps and a.room < em and not a.text.isascii())


def _listing_goes_on(lines: list[TextLine], b: TextLine) -> bool:
    """Blank lines keep to the listing's pitch; the space between two listings doesn't."""
    a = lines[-1]
    gap = b.baseline - a.baseline
    if gap > CODE_PITCH * a.style.size or not same_size(a, b, scanned=False):
        return False
    pitch = min([y.baseline - x.baseline for x, y in pairwise(lines[-4:])] or [gap])
    steps = gap / max(pitch, 1.0)
    return round(steps) < 2 or abs(steps - round(steps)) < ON_PITCH


def _is_only_tall(seam: Seam, excess: float, tagged: bool | None) -> bool:
    """Whether a gap, `excess` ems over the usual, comes of a tall line in mid-sentence."""
    if tagged is not None:
        return tagged and seam.full and not seam.finished
    if not seam.wraps:
        return False
    if seam.runs_on:
        return excess < VERY_TALL_LINE
    a, em = seam.a, seam.a.style.size
    return (
        excess < TALL_LINE and seam.b.indent < a.indent + INDENT * em and a.room < FLUSH_ROOM * em
    )


def _stays_in_element(lines: list[TextLine], seam: Seam, below: Seam | None) -> bool:
    """Within one tagged paragraph, a short line ends at a break that the author typed."""
    a, b = seam.a, seam.b
    if (seam.full and not seam.finished) or is_centred_with(a, b):
        return True
    share = TAGGED_RUNNING_ROOM if seam.runs_on else TAGGED_ROOM
    if not seam.finished and a.room < share * (a.x1 - a.x0):
        return True
    # Authors type those between paragraphs too, and then indent by hand.
    shift = _shift(seam) if len(lines) > 1 else 0.0
    if (seam.finished and shift > INDENT) or _outdents(below) or starts_with_clause_number(b.text):
        return False
    a.hard_break = not seam.full and abs(shift) < INDENT
    return seam.full or a.hard_break


def _starts_item(
    lines: list[TextLine], seam: Seam, marker: Marker, below: Seam | None, tagged: bool | None
) -> bool:
    a, b = seam.a, seam.b
    em = b.style.size
    if not seam.full:
        return True
    own = read_marker(lines[0].text)
    if own and marker.follows(own) and abs(b.indent - lines[0].indent) < NUMBERS_APART * em:
        return True
    if tagged:
        return False
    # A wrapped sentence can begin a line with "(1)" or a dash by chance, but not with more signs.
    return (
        marker.is_sure
        or (abs(b.indent - a.indent) > INDENT * em and len(lines) > 1)
        or "\t" in b.text[: marker.length]
        or (below is not None and b.hang > b.x0 and abs(below.b.x0 - b.hang) < UNDER * em)
        or (a.text[-1] in ":：。；" and (marker.is_first or marker.is_bullet))
        or (seam.finished and marker.text == "1.")
    )


def _wraps(lines: list[TextLine], seam: Seam, below: Seam | None) -> bool:
    """Whether b, at the usual pitch and in the same style, is the next line of the paragraph."""
    a, b = seam.a, seam.b
    em = a.style.size
    width = a.x1 - a.x0
    if seam.runs_on:
        return a.room < RUNNING_ROOM * width or is_centred_with(a, b)
    if is_row(a) or (caption_kind(b.text) and caption_kind(lines[0].text)):
        return False
    if (a.room > em or seam.finished) and starts_with_clause_number(b.text):
        return False
    if is_centred_with(a, b) and _is_centred_text(lines, b):
        slack = a.room + a.indent
        if seam.finished:
            return slack < b.lead + em + (BALANCED * em if len(lines) > 1 else 0)
        return width > slack or slack < b.lead + BALANCED * em
    if _is_aligned_right(seam) or _are_fields(a, b):
        return False
    if not seam.full:
        nearly = a.room < b.lead + BALANCED * em and width > BALANCED_WIDTH * em
        if not nearly or a.justified or seam.finished or a.text[-1] in ";；":
            return False
    return _indent_allows(lines, seam, below)


def _is_centred_text(lines: list[TextLine], b: TextLine) -> bool:
    """As against a first-line indent that happens to equal the room at the end of the line."""
    a = lines[-1]
    em = a.style.size
    if len(lines) > 1:
        hangs = abs(lines[0].hang - a.x0) < UNDER * em
        return not hangs and abs(lines[-2].x0 - a.x0) > UNDER * em
    return a.room > INDENT * em or b.indent > a.indent + PARAGRAPH_INDENT * em


def _is_aligned_right(seam: Seam) -> bool:
    """A signature or a date reaches the edge without being full."""
    a, shift = seam.a, _shift(seam)
    # Lines that start together may be wrapping beside a picture.
    return shift > -INDENT and a.indent > (a.x1 - a.x0) * (1 if shift > INDENT else 2)


def _are_fields(a: TextLine, b: TextLine) -> bool:
    """In a narrow stack of names and values, the longest line only seems to be full."""
    narrow = a.x1 - a.x0 + a.room < FIELDS_WIDTH * a.style.size
    return narrow and "://" not in b.text and bool(field_name(a.text) and field_name(b.text))


def _outdents(below: Seam | None) -> bool:
    """Whether the line after b shows it to be an indented first line."""
    return below is not None and below.wraps and _shift(below) < -INDENT


def _shift(seam: Seam) -> float:
    """How much further in the lower line starts, in ems."""
    return (seam.b.indent - seam.a.indent) / (seam.a.style.size or 1.0)


def _indent_allows(lines: list[TextLine], seam: Seam, below: Seam | None) -> bool:
    a = seam.a
    shift = _shift(seam)
    outdents = _outdents(below)
    if abs(shift) < INDENT:
        hangs = len(lines) == 1 and below is not None and below.wraps and _shift(below) > INDENT
        bulleted = len(lines) == 1 and (marker := read_marker(a.text)) and marker.is_sure
        return not (seam.finished and (outdents or hangs or bulleted))
    if len(lines) > 1:
        # Round a picture, or after a typesetter's slip.
        return seam.wraps and (abs(shift) > DEEPEST_INDENT or a.room < a.style.size)
    if shift < 0:
        return shift > -DEEPEST_INDENT or seam.wraps
    if read_marker(a.text):
        return not (seam.finished and outdents)
    return not outdents and (shift < 2 * DEEPEST_INDENT or seam.wraps)
