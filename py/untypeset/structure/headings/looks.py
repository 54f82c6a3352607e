"""How a passage is set, as against the running text of its document."""

import re
from collections import Counter
from functools import lru_cache
from itertools import groupby
from math import fsum
from typing import NamedTuple

from untypeset.layout.regions import TextLine
from untypeset.page import Style
from untypeset.scripts import has_unspaced
from untypeset.structure.cues import is_code, is_finished
from untypeset.structure.flow import Context, Passage
from untypeset.structure.headings.wording import is_caption, length

# Sizes, as multiples of the text's.
DISPLAY = 1.3  # no emphasis or label is so large
LARGER = 1.13  # marks a heading by itself
SMALLER = 0.86  # a heading in a sans-serif face or in capitals may be this small and not seem so
TINY = 0.76  # notes and the labels of figures

# Degrees of prominence.
FAINT = 0.4  # marks a heading only with white round it, and others like it
ITALIC = 0.5  # that of italics, or of another face
MARKED = 0.75  # that of colour, capitals or underlining
CLEAR = 1.0  # marks a heading by itself, as boldness does
STRONG = 1.5  # marks even a line that is worded as text

SMALL_CAPITALS = 1.45  # a capital is at most this many times the size of a small one
COLOR_STEP = 56  # of 255 in one channel; nearer colours are two blacks to a reader
UNDERLINED_SHARE = 0.5  # of the width; an underline may break round descenders
UNDERLINE_DEPTH = 0.3  # ems below the baseline
SCANNED_SIZE_NOISE = 0.12  # recognised sizes of one font differ by up to this share
PROSE_LENGTH = 110  # letters; a shorter sentence could be a heading
PROSE_WEIGHT = 4  # against short lines, which are the text only of slides and forms
LARGEST_TEXT = 16.0  # points, where there is nothing to compare with
SHORTEST_TEXT = 15  # letters; shorter lines are labels
TEXT_FACE_SHARE = 0.08  # a face that sets this much of the prose is a text face

_HEI = re.compile(r"hei|黑|gothic|HTJW|FZ.?HT|xiaobiaosong|标宋|XBS|zhongsong", re.IGNORECASE)
# What follows a family's name: a weight, a vendor's suffix, or the design size of a TeX font.
_VARIANT = re.compile(r"[-,].*|(?:PS|MT|Std|Pro|Bold|Italic|Oblique|Regular|\s)+$")
_DESIGN_SIZE = re.compile(r"^((?:CM|LM|SF|EC)[A-Za-z]+)\d+")
_MEDIUM = re.compile(r"medium|-md|-med\b|semi|demi", re.IGNORECASE)


class Look(NamedTuple):
    size: float  # one value for all the sizes that count as the same
    bold: bool = False  # or in a heavy Chinese face
    italic: bool = False
    color: int = 0  # 0 for that of the text
    face: str = ""  # empty for that of the text
    capitals: bool = False
    underlined: bool = False
    guessed: bool = False  # from pixels, where a short line may seem bold by chance


def is_prose(passage: Passage) -> bool:
    lines = passage.lines
    if len(lines) > 3:
        return True
    return is_finished(lines[-1]) and length(passage.text) > PROSE_LENGTH


def text_style(passage: Passage) -> Style:
    """Of a paragraph, past any lead-in."""
    lines = passage.lines
    return lines[len(lines) // 2].style if len(lines) > 1 else lines[0].last_style


@lru_cache(maxsize=512)
def _family(font: str) -> str:
    name = _DESIGN_SIZE.sub(r"\1", _VARIANT.sub("", font))
    return (name or font) + ("-Medium" if _MEDIUM.search(font) else "")


def _is_chinese(text: str) -> bool:
    return not text.isascii() and has_unspaced(text) is not None


def _differ(a: int, b: int) -> bool:
    return any(abs((a >> shift & 255) - (b >> shift & 255)) > COLOR_STEP for shift in (0, 8, 16))


def _weigh_text(passages: list[Passage], typewritten: bool) -> Counter[Style]:
    """How much of the running text each style sets."""
    weights: Counter[Style] = Counter()
    for _, group in groupby(passages, key=lambda passage: passage.lines[0].page):
        page = [(p, text_style(p)) for p in group if typewritten or not is_code(p.lines[0])]
        # The largest line or two may be all the text that a slide has.
        sizes = [style.size for _, style in page]
        largest = max(sizes, default=0.0)
        title_size = largest if sizes.count(largest) <= 2 else None
        for passage, style in page:
            count = sum([length(line.text) for line in passage.lines])
            if is_prose(passage):
                weights[style] += PROSE_WEIGHT * count
            elif count > SHORTEST_TEXT and not is_caption(passage.lines[0].text):
                weights[style] += count * (style.size != title_size or count > PROSE_LENGTH)
    return +weights


class Looks:
    """Knows the running text of one document, and which of its sizes are the same."""

    def __init__(self, passages: list[Passage], context: Context) -> None:
        self._context = context
        used: Counter[float] = Counter()
        faces: dict[bool, Counter[str]] = {False: Counter(), True: Counter()}
        for passage in passages:
            used[passage.style.size] += len(passage.lines)
            if is_prose(passage):
                script = _is_chinese(passage.lines[0].text)
                faces[script][_family(text_style(passage).font)] += len(passage.lines)
        self._scanned = 2 * sum(p.recognised for p in context.pages.values()) > len(context.pages)
        self._sizes: dict[float, float] = {}
        self._leaders: list[float] = []
        for size, _ in used.most_common():
            self._size(size)
        self._body = self._body_style(_weigh_text(passages, context.body.mono))
        self._faces = {
            face
            for counts in faces.values()
            for face, count in counts.items()
            if count >= TEXT_FACE_SHARE * counts.total()
        } | {_family(self._body.font or context.body.font)}
        self._scripts = {script for script, counts in faces.items() if counts}
        self._known: dict[tuple[Style, bool], Look] = {}
        self.body = self.of_style(self._body)

    def _same_size(self, size: float, other: float) -> bool:
        noise = SCANNED_SIZE_NOISE * other if self._scanned else 0.0
        return round(abs(size - other), 1) < max(self._context.options.threshold, noise, 0.05)

    def _size(self, size: float) -> float:
        """A size joins a commoner one that is within the threshold."""
        if size not in self._sizes:
            near = (leader for leader in self._leaders if self._same_size(size, leader))
            self._sizes[size] = next(near, size)
            if self._sizes[size] == size:
                self._leaders.append(size)
        return self._sizes[size]

    def _body_style(self, prose: Counter[Style]) -> Style:
        """That of the prose: notes and figures may fill more lines."""
        sizes: Counter[float] = Counter()
        for style, count in prose.items():
            sizes[self._size(style.size)] += count
        # References and small print can outweigh the text, but never in a larger size.
        most = max(sizes.values(), default=0)
        common = [size for size, count in sizes.items() if 2 * count >= most]
        largest = max(common, default=0.0)
        styles = [style for style in prose if self._size(style.size) == largest]
        return max(
            styles,
            key=prose.__getitem__,
            default=Style("", min(self._context.body.size, LARGEST_TEXT)),
        )

    def of_style(self, style: Style, chinese: bool = False) -> Look:
        if (look := self._known.get((style, chinese))) is None:
            face = _family(style.font)
            own_face = face not in self._faces and chinese in self._scripts and not style.mono
            heavy = chinese and face not in self._faces and bool(_HEI.search(style.font))
            look = self._known[style, chinese] = Look(
                self._size(style.size),
                style.bold or heavy,
                style.italic,
                style.color if _differ(style.color, self._body.color) else 0,
                face if own_face and not (style.bold or heavy or style.italic) else "",
                guessed=self._scanned,
            )
        return look

    def of(self, passage: Passage) -> Look:
        line, text = passage.lines[0], passage.text
        style, chinese = passage.style, _is_chinese(text)
        last = passage.lines[-1]
        if chinese and has_unspaced(last.text[-1]) and last.last_style.size == style.size:
            style = last.last_style  # its number and Latin words are in another font
        capitals = not chinese and text.isupper() and sum(map(str.isalpha, text)) > 3
        if capitals and style.size < line.first_style.size < SMALL_CAPITALS * style.size:
            style = style._replace(size=line.first_style.size)  # small capitals
        look = self.of_style(style, chinese)
        if look.color and any(span.link for span in line.spans):
            look = look._replace(color=0)
        if capitals:
            look = look._replace(capitals=True)
        if len(passage.lines) < 3 and look.size <= self.body.size and self._is_underlined(last):
            look = look._replace(underlined=True)
        return look

    def _is_underlined(self, line: TextLine) -> bool:
        if not (rules := self._context.pages[line.page].rules):
            return False
        em = line.style.size
        # A rule that runs on past the words is a border.
        pieces = [
            rule.x1 - rule.x0
            for rule in rules
            if 0 < rule.top - line.baseline < UNDERLINE_DEPTH * em
            and line.x0 - em < rule.x0 < rule.x1 < line.x1 + em
        ]
        covered = fsum(pieces) > UNDERLINED_SHARE * (line.x1 - line.x0)
        return covered and not any(span.link for span in line.spans)


def is_larger(look: Look, text: Look) -> bool:
    return look.size > LARGER * text.size


def prominence(look: Look, text: Look) -> float:
    """How far a look stands out from a text's. Its traits add up."""
    ratio = look.size / (text.size or 1.0)
    if ratio > 1:
        size = 2 * CLEAR if ratio > DISPLAY else CLEAR if ratio > LARGER else FAINT
    else:
        size = -2 * CLEAR if ratio < TINY else -ITALIC if ratio < SMALLER else 0.0
    return (
        size
        + (look.bold > text.bold) * (MARKED if look.guessed else CLEAR)
        + ITALIC * (look.italic > text.italic)
        + MARKED * (look.color not in (0, text.color))
        + ITALIC * (look.face not in ("", text.face))
        + MARKED * (look.capitals > text.capitals)
        + MARKED * (look.underlined > text.underlined)
    )
