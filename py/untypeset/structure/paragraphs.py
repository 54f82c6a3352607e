"""Cut each column's lines into passages."""

from collections import Counter
from itertools import groupby, pairwise

from untypeset.layout.regions import TextLine
from untypeset.scripts import ends_sentence
from untypeset.structure.cues import (
    INDENT,
    changes_face,
    fills_and_runs_on,
    is_centred_with,
    is_code,
    is_full,
    runs_on,
    same_element,
    same_size,
)
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.markers import read_marker

# All in ems.
EXTRA_LEADING = 0.2  # more than this over the usual pitch is space between paragraphs
USUAL_PITCH = 1.35  # for a size of which the document has no wrapped lines
WIDEST_PITCH = 3.2  # double spacing on a Chinese line grid
CODE_PITCH = 4.2  # a listing goes on past two blank lines


def find_passages(context: Context) -> Flow:
    cutter = _Cutter(context)
    flow: Flow = []
    for page in context.pages.values():
        flow += [notice for notice in page.notices if notice.missing]
        for column in page.columns:
            for is_text, items in groupby(column, key=lambda item: isinstance(item, TextLine)):
                if is_text:
                    flow += cutter.cut([item for item in items if isinstance(item, TextLine)])
                else:
                    flow += [item for item in items if not isinstance(item, TextLine)]
    return flow


class _Cutter:
    """Knows the document's habits: its line pitch for each size."""

    def __init__(self, context: Context) -> None:
        self._context = context
        seen: dict[float, Counter[float]] = {}
        for page in context.pages.values():
            for a, b in pairwise(page.lines()):
                if (
                    a.column == b.column
                    and a.style.size == b.style.size
                    and fills_and_runs_on(a, b)
                ):
                    pitch = round((b.baseline - a.baseline) * 2) / 2
                    seen.setdefault(a.style.size, Counter())[pitch] += 1
        self._pitches = {size: counts.most_common(1)[0][0] for size, counts in seen.items()}

    def cut(self, lines: list[TextLine]) -> list[Passage]:
        passages = [Passage([lines[0]])]
        for line, following in zip(lines[1:], [*lines[2:], None], strict=False):
            if self._goes_on(passages[-1].lines, line, following):
                passages[-1].lines.append(line)
            else:
                passages.append(Passage([line]))
        return passages

    def _goes_on(self, lines: list[TextLine], b: TextLine, c: TextLine | None) -> bool:
        a = lines[-1]
        em = a.style.size
        pitch = b.baseline - a.baseline
        listing = is_code(a) and is_code(lines[0]) and not self._context.body.mono
        if listing and is_code(b):
            return pitch < CODE_PITCH * em
        if pitch > WIDEST_PITCH * em or a.x0 > b.x1 + 4 * em or b.x0 > a.x1:
            return False
        tagged = same_element(a, b)
        scanned = self._context.pages[a.page].recognised
        certain = is_full(a, b) and runs_on(a, b)
        if listing and not certain and not tagged:
            return False
        if not same_size(a, b, scanned) or (not scanned and changes_face(a, b)):
            return (
                (certain or bool(tagged and is_full(a, b)))
                and pitch < 1.6 * em > 0
                and (abs(a.style.size - b.style.size) < 0.2 * em)
            )
        if _starts_item(lines, b, tagged):
            return False
        spaced = self._is_spaced(lines, b, c, scanned)
        if tagged is False:
            # Some producers, and some authors, end a paragraph at each line.
            return (
                not spaced
                and abs(b.indent - a.indent) < INDENT * em
                and (certain or (a.room < em and fills_and_runs_on(a, b) and not a.text.isascii()))
            ) or (not spaced and certain and len(lines) == 1)
        if spaced:
            return bool(tagged and is_full(a, b) and not ends_sentence(a.text)) or (
                fills_and_runs_on(a, b)
                and (certain or (b.indent < a.indent + INDENT * em and a.room < 1.3 * em))
                and pitch < self._usual_pitch(a) + (1.3 if certain else 0.6) * em
            )
        if tagged:
            if is_full(a, b) or runs_on(a, b) or is_centred_with(a, b):
                return True
            if a.room < 0.15 * (a.x1 - a.x0) and not ends_sentence(a.text):
                return True
            a.hard_break = abs(b.indent - a.indent) < INDENT * em or len(lines) == 1
            return a.hard_break
        return _wraps(lines, b, c)

    def _usual_pitch(self, line: TextLine) -> float:
        size, body = line.style.size, self._context.body.size
        if size in self._pitches:
            return self._pitches[size]
        return size * max(USUAL_PITCH, self._pitches.get(body, 0.0) / body)

    def _is_spaced(
        self, lines: list[TextLine], b: TextLine, c: TextLine | None, scanned: bool
    ) -> bool:
        """Whether there is more white above b than between the lines of a paragraph here."""
        a = lines[-1]
        extra = EXTRA_LEADING * a.style.size * (2 if scanned else 1)
        pitch = b.baseline - a.baseline
        if len(lines) > 1:
            return pitch > a.baseline - lines[-2].baseline + extra and (
                len(lines) < 3 or pitch > lines[-2].baseline - lines[-3].baseline + extra
            )
        if c is not None and c.style.size == b.style.size and fills_and_runs_on(b, c):
            return pitch > c.baseline - b.baseline + extra
        return pitch > self._usual_pitch(a) + extra and not (
            fills_and_runs_on(a, b)
            and abs(b.indent - a.indent) < 3 * a.style.size
            and (runs_on(a, b) or (b.indent < a.indent + extra and a.room < a.style.size))
        )


def _starts_item(lines: list[TextLine], b: TextLine, tagged: bool | None) -> bool:
    marker = read_marker(b.text)
    if marker is None:
        return False
    a = lines[-1]
    if not is_full(a, b):
        return True
    own = read_marker(lines[0].text)
    if own and marker.follows(own) and abs(b.indent - lines[0].indent) < 1.2 * b.style.size:
        return True
    if tagged:
        return False
    if marker.is_bullet and marker.text not in "-–—−*+·→⇒——":
        return True
    # A wrapped sentence can begin a line with "(1)" or "2." by chance, but not with a shift too.
    shifted = abs(b.indent - a.indent) > INDENT * b.style.size and len(lines) > 1
    return (
        shifted
        or "\t" in b.text[: marker.length]
        or (a.text[-1] in ":：" and (marker.is_first or marker.is_bullet))
    )


def _wraps(lines: list[TextLine], b: TextLine, c: TextLine | None) -> bool:
    """Whether b, at the usual pitch and in the same style, is the next line of the paragraph."""
    a = lines[-1]
    em = a.style.size
    if is_centred_with(a, b) and (len(lines) == 1 or not lines[-2].justified):
        if len(lines) > 1 and is_centred_with(lines[-2], a) and a.room + a.indent < b.lead + 3 * em:
            return True
        balanced = a.x1 - a.x0 > a.room + a.indent or runs_on(a, b)
        if a.room > INDENT * em or b.indent > a.indent + 3 * em:
            return balanced and (not ends_sentence(a.text) or a.room + a.indent < b.lead + em)
    if runs_on(a, b):
        return is_full(a, b) or a.room < 1.5 * (a.x1 - a.x0) or a.text[-1] == "-"
    if not is_full(a, b):
        # Ragged text is often broken a little early, to even it out.
        nearly = a.room < b.lead + 3 * em and not a.justified and a.x1 - a.x0 > 12 * em
        if not nearly or ends_sentence(a.text) or a.text[-1] in ";；":
            return False
    if "\t" in a.text[-8:] and a.text[-1].isdigit():
        return False  # an entry and its page number, or a row of figures
    shift = (b.indent - a.indent) / em
    if abs(shift) < INDENT:
        return not _is_one_line_paragraph(lines, b, c)
    if len(lines) > 1:
        return abs(shift) > 5 and fills_and_runs_on(a, b)  # round a picture
    if shift < 0:
        return shift > -5 or not ends_sentence(a.text)  # after a first-line indent
    # A hanging indent, unless b is itself an indented first line.
    if read_marker(a.text) or not ends_sentence(a.text):
        return True
    return c is None or c.indent > b.indent - INDENT * em or not fills_and_runs_on(b, c)


def _is_one_line_paragraph(lines: list[TextLine], b: TextLine, c: TextLine | None) -> bool:
    """Two lines start alike, and the third shows that the second is a first line."""
    a = lines[-1]
    if c is None or len(lines) > 1 or not ends_sentence(a.text):
        return False
    return abs(c.indent - b.indent) > INDENT * a.style.size and fills_and_runs_on(b, c)
