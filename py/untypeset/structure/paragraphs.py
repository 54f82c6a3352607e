"""Cut each column's lines into passages.

Throughout, `lines` is the passage so far, `a` its last line, `b` the line in question and `c` the
one after that.
"""

from itertools import groupby, pairwise

from untypeset.captions import caption_kind
from untypeset.layout.regions import TextLine
from untypeset.scripts import ends_sentence
from untypeset.structure.cues import (
    INDENT,
    changes_face,
    fills_and_runs_on,
    is_centred_with,
    is_code,
    is_full,
    is_row,
    runs_on,
    same_element,
    same_size,
)
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.markers import read_marker, starts_with_clause_number
from untypeset.structure.pitch import Pitches

# All in ems.
WIDEST_PITCH = 3.2  # double spacing on a Chinese line grid
CODE_PITCH = 4.2  # a listing goes on past two blank lines
TALL_LINE = 0.6  # a formula or a raised mark pushes a line down by up to this
VERY_TALL_LINE = 1.3  # believed only where the wording runs on as well
DEEPEST_INDENT = 5.0  # a greater shift is not an indent: the line is aligned right, or by a picture


def find_passages(context: Context) -> Flow:
    pitches = Pitches(context.pages.values(), context.body.size)
    flow: Flow = []
    for page in context.pages.values():
        flow += [notice for notice in page.notices if notice.missing]
        for column in page.columns:
            for _, group in groupby(column, key=lambda item: isinstance(item, TextLine)):
                items = list(group)
                if lines := [item for item in items if isinstance(item, TextLine)]:
                    flow += _cut(lines, pitches, context)
                else:
                    flow += [item for item in items if not isinstance(item, TextLine)]
    return flow


def _cut(lines: list[TextLine], pitches: Pitches, context: Context) -> list[Passage]:
    passages = [Passage([lines[0]])]
    for b, c in zip(lines[1:], [*lines[2:], None], strict=False):
        if _goes_on(passages[-1].lines, b, c, pitches, context):
            passages[-1].lines.append(b)
        else:
            passages.append(Passage([b]))
    return passages


def _goes_on(
    lines: list[TextLine], b: TextLine, c: TextLine | None, pitches: Pitches, context: Context
) -> bool:
    a = lines[-1]
    em = a.style.size
    pitch = b.baseline - a.baseline
    listing = is_code(a) and is_code(lines[0]) and not context.body.mono
    if listing and is_code(b):
        return _listing_goes_on(lines, b)
    if pitch > WIDEST_PITCH * em or a.x0 > b.x1 + DEEPEST_INDENT * em or b.x0 > a.x1:
        return False
    tagged = same_element(a, b)
    scanned = context.pages[a.page].recognised
    plainly_wraps = is_full(a, b) and runs_on(a, b)
    if listing and not (plainly_wraps or tagged):
        return False
    if not same_size(a, b, scanned) or (not scanned and changes_face(a, b)):
        close = pitch < pitches.usual(a) + TALL_LINE * em and abs(em - b.style.size) < 0.25 * em
        return close and (plainly_wraps or bool(tagged and fills_and_runs_on(a, b)))
    if _starts_item(lines, b, c, tagged) or _starts_note(a, b):
        return False
    if pitches.is_spaced(lines, b, c, scanned):
        return _is_only_tall(a, b, (pitch - pitches.usual(a)) / em, tagged)
    if tagged is None:
        return plainly_wraps or _wraps(lines, b, c)
    if tagged:
        return _stays_in_element(lines, b, c)
    # Some producers, and some authors, end a paragraph at each line.
    if abs(b.indent - a.indent) > INDENT * em and len(lines) > 1:
        return False
    return plainly_wraps or (a.room < em and not a.text.isascii() and fills_and_runs_on(a, b))


def _listing_goes_on(lines: list[TextLine], b: TextLine) -> bool:
    """Blank lines keep to the listing's pitch; the space between two listings doesn't."""
    a = lines[-1]
    gap = b.baseline - a.baseline
    if gap > CODE_PITCH * a.style.size:
        return False
    pitch = min([y.baseline - x.baseline for x, y in pairwise(lines[-4:])] or [gap])
    steps = gap / max(pitch, 1.0)
    return steps < 1.5 or abs(steps - round(steps)) < 0.15


def _is_only_tall(a: TextLine, b: TextLine, excess: float, tagged: bool | None) -> bool:
    """Whether a gap, `excess` ems over the usual, comes of a tall line in mid-sentence."""
    if tagged is not None:
        return tagged and is_full(a, b) and not ends_sentence(a.text)
    if not fills_and_runs_on(a, b):
        return False
    if runs_on(a, b):
        return excess < VERY_TALL_LINE
    em = a.style.size
    return excess < TALL_LINE and b.indent < a.indent + INDENT * em and a.room < 1.3 * em


def _stays_in_element(lines: list[TextLine], b: TextLine, c: TextLine | None) -> bool:
    """Within one tagged paragraph, a short line ends at a break that the author typed."""
    a = lines[-1]
    # Authors type those between paragraphs too, and then indent by hand.
    indented = len(lines) > 1 and b.indent > a.indent + INDENT * a.style.size
    if ends_sentence(a.text) and (indented or _outdents(b, c) or starts_with_clause_number(b.text)):
        return is_centred_with(a, b)
    if is_full(a, b) or is_centred_with(a, b):
        return True
    if not ends_sentence(a.text) and a.room < (0.6 if runs_on(a, b) else 0.15) * (a.x1 - a.x0):
        return True
    if _outdents(b, c) or starts_with_clause_number(b.text):
        return False
    a.hard_break = abs(b.indent - a.indent) < INDENT * a.style.size or len(lines) == 1
    return a.hard_break


def _starts_item(
    lines: list[TextLine], b: TextLine, c: TextLine | None, tagged: bool | None
) -> bool:
    marker = read_marker(b.text)
    if marker is None:
        return False
    a = lines[-1]
    em = b.style.size
    if not is_full(a, b):
        return True
    own = read_marker(lines[0].text)
    if own and marker.follows(own) and abs(b.indent - lines[0].indent) < 1.2 * em:
        return True
    if tagged:
        return False
    # A wrapped sentence can begin a line with "(1)" or a dash by chance, but not with more signs.
    return (
        marker.is_sure
        or (abs(b.indent - a.indent) > INDENT * em and len(lines) > 1)
        or "\t" in b.text[: marker.length]
        or (c is not None and b.hang > b.x0 and abs(c.x0 - b.hang) < 0.15 * em)
        or (a.text[-1] in ":：。；" and (marker.is_first or marker.is_bullet))
    )


def _starts_note(a: TextLine, b: TextLine) -> bool:
    """Notes under a table, and authors' addresses, each open with a raised mark."""
    return b.spans[0].script == "super" and (ends_sentence(a.text) or not is_full(a, b))


def _wraps(lines: list[TextLine], b: TextLine, c: TextLine | None) -> bool:
    """Whether b, at the usual pitch and in the same style, is the next line of the paragraph."""
    a = lines[-1]
    em = a.style.size
    width = a.x1 - a.x0
    if runs_on(a, b):
        return a.room < 1.5 * width or is_centred_with(a, b)
    if is_row(a) or (caption_kind(b.text) and caption_kind(lines[0].text)):
        return False
    if starts_with_clause_number(b.text) and (a.room > em or ends_sentence(a.text)):
        return False
    if is_centred_with(a, b) and _is_centred_text(lines, b):
        slack = a.room + a.indent
        if ends_sentence(a.text):
            return slack < b.lead + (4 if len(lines) > 1 else 1) * em
        return width > slack or slack < b.lead + 3 * em
    if not is_full(a, b):
        # Ragged text is often broken a little early, to even it out.
        nearly = a.room < b.lead + 3 * em and not a.justified and width > 15 * em
        if not nearly or ends_sentence(a.text) or a.text[-1] in ";；":
            return False
    return _indent_allows(lines, b, c)


def _is_centred_text(lines: list[TextLine], b: TextLine) -> bool:
    """As against a first-line indent that happens to equal the room at the end of the line."""
    a = lines[-1]
    if len(lines) > 1:
        return is_centred_with(lines[-2], a) or abs(lines[-2].x0 - a.x0) > 0.1 * a.style.size
    return a.room > INDENT * a.style.size or b.indent > a.indent + 3 * a.style.size


def _outdents(b: TextLine, c: TextLine | None) -> bool:
    """Whether the line after b shows it to be an indented first line."""
    return c is not None and c.indent < b.indent - INDENT * b.style.size and fills_and_runs_on(b, c)


def _indent_allows(lines: list[TextLine], b: TextLine, c: TextLine | None) -> bool:
    a = lines[-1]
    em = a.style.size
    shift = (b.indent - a.indent) / em
    finished = ends_sentence(a.text)
    outdents = _outdents(b, c)
    hangs = c is not None and fills_and_runs_on(b, c) and c.indent > b.indent + INDENT * em
    if abs(shift) < INDENT:
        starts_anew = outdents or (hangs and len(lines) == 1)
        return not (finished and starts_anew) and a.indent < 2 * (a.x1 - a.x0)
    if len(lines) > 1:
        # Round a picture, or after a typesetter's slip.
        return fills_and_runs_on(a, b) and (abs(shift) > DEEPEST_INDENT or a.room < em)
    if shift < 0:
        return shift > -DEEPEST_INDENT or fills_and_runs_on(a, b)
    if read_marker(a.text):
        return not (finished and outdents)
    return not outdents and (shift < 2 * DEEPEST_INDENT or fills_and_runs_on(a, b))
