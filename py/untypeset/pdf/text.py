"""Shown strings, gathered into word-sized runs.

While a page is drawn, each run is kept in its own frame: the page turned back by the run's angle,
so that its text always runs along x. `orientation` puts runs on the page afterwards.
"""

import math
from dataclasses import dataclass
from typing import Any

from untypeset.limits import ITEMS, TEXT_BYTES
from untypeset.page import ASCENT, DESCENT, UNMARKED, Run, Style
from untypeset.pdf.color import WHITE, faded
from untypeset.pdf.fonts import Font, Fonts
from untypeset.pdf.matrix import IDENTITY, Matrix, intersect
from untypeset.pdf.mending import (
    OVERLAP,
    OVERPRINT,
    SAME_BASELINE,
    WORD_GAP,
    join,
    overprinted,
    respell,
)
from untypeset.pdf.orientation import box_on_page
from untypeset.pdf.state import Canvas, State
from untypeset.pdf.strings import GAPS, Parts, cut

# In ems. Word strokes fake bold with a pen of 0.03; a hairline adds no weight.
_BOLD_STROKE = 0.01
# In points. A run that reaches farther comes of numbers that are damaged.
_FARTHEST = 100_000
# Characters. No word is as long, and adding to a string copies it.
_LONGEST_RUN = 1000
# In ems above the baseline: the height on which operators and delimiters are centred.
_MATH_AXIS = 0.25
# The tangent of 6 degrees: fake italics lean by 10 to 20.
_LEANING = 0.1
# In degrees. Text on a slightly skewed scan counts as level.
_SNAP = 3

# Bytes of text. No page with less is near a limit.
_CHECKED_FROM = ITEMS.most
_AXES = {0: (1.0, 0.0), 90: (0.0, 1.0), 180: (-1.0, 0.0), 270: (0.0, -1.0)}


@dataclass(slots=True)
class _Pen:
    """What follows from the font, the colour and the matrices, however the text is placed."""

    style: Style
    angle: int
    cos: float
    sin: float
    em: float  # its length on the page, along the line
    above: float
    below: float
    inked: bool
    unit: float  # on the page, a thousandth of the em
    stride: float  # on the page, a unit of text space along the line
    # A glyph carries on a run if it is this close to its baseline, and the gap is within these.
    level: float
    tightest: float
    widest: float


class TextWriter:
    def __init__(self, canvas: Canvas, fonts: Fonts) -> None:
        self._canvas = canvas
        self._fonts = fonts
        self.matrix: Matrix = IDENTITY  # at the start of the line
        self.advance = 0.0  # from there, in text space
        self.mcid = UNMARKED
        self.hidden = False  # inside a layer that is switched off
        self._pens: dict[tuple[object, ...], _Pen] = {}
        self._styles: dict[Style, Style] = {}
        self._open: Run | None = None
        self._open_in: list[Run] = []
        self._spaced = False
        self._shown = 0
        # The last string shown, where it began, and what is needed to take it back.
        self._last: tuple[Any, ...] = ("",)

    def begin_span(self) -> int:
        """Start a new run, and say how many came before it."""
        self._open, self._last = None, ("",)
        return len(self._canvas.page.runs)

    def end_span(self, first: int, actual: str) -> None:
        """Give the runs from `first` on the text that the file states for them."""
        runs = self._canvas.page.runs
        drawn = respell(runs[first:], actual)
        del runs[first:]
        if drawn:
            join(runs, drawn[0])
            runs += drawn[1:]
            self._open, self._open_in, self._last = runs[-1], runs, ("",)

    def show_in_steps(self, stretch: str, state: State) -> None:
        """Draw hexadecimal strings, before each of which the start of the line moves along."""
        parts, _ = cut(stretch)
        distances = [*map(GAPS.__getitem__, parts[:-1:2])]
        is_overprinted = min(map(abs, distances)) < OVERPRINT * abs(state.font_size)
        if is_overprinted or (state.font and (state.font.vertical or state.font.is_math)):
            for distance, string in zip(distances, parts[1::2], strict=True):
                self.move(distance, 0)
                self.show(f"<{string}>", state)
            return
        self.move(distances[0], 0)
        parts[0] = ""
        self.show(stretch, state, parts)
        distance = math.fsum(distances[1:])
        advance = self.advance - distance
        self.move(distance, 0)
        self.advance = advance

    def move(self, x: float, y: float) -> None:
        a, b, c, d, e, f = self.matrix
        self.matrix, self.advance = (a, b, c, d, e + x * a + y * c, f + x * b + y * d), 0.0

    def show(self, operands: str, state: State, steps: Parts | None = None) -> None:
        """Draw the strings among the operands, kerning by the numbers between them.

        In `steps`, each number is instead the distance from one string's start to the next's.
        This is the innermost loop of a conversion, and so is one function.
        """
        ta, tb, tc, td, tx, ty = self.matrix
        ma, mb, mc, md, mx, my = state.matrix
        font, size = state.font or self._fonts.get(None), state.font_size
        stretch = state.stretch
        key: tuple[object, ...]
        key = (font, size, stretch, state.fill, state.fill_alpha, ta, tb, tc, td, ma, mb, mc, md)
        if state.text_mode:
            key = (key, state.text_mode, state.stroke, state.stroke_alpha, state.line_width)
        pen = self._pens.get(key)
        if pen is None:
            pen = self._pens[key] = self._make_pen(font, state)
        if not pen.em:
            return
        style, angle, vertical = pen.style, pen.angle, font.vertical
        if self.advance or state.rise:
            along, up = (0.0, state.rise - self.advance) if vertical else (self.advance, state.rise)
            tx, ty = tx + along * ta + up * tc, ty + along * tb + up * td
        x, baseline = tx * ma + ty * mc + mx, tx * mb + ty * md + my
        if angle:
            x, baseline = x * pen.cos + baseline * pen.sin, baseline * pen.cos - x * pen.sin
        start = line = x

        canvas = self._canvas
        runs = canvas.page.runs if pen.inked else canvas.invisible
        if self.hidden:
            runs = canvas.concealed
        if operands == self._last[0]:
            style = self._take_back(x, baseline, style, runs)
        first = len(runs)
        self._shown += len(operands)
        if self._shown > _CHECKED_FROM:
            TEXT_BYTES.check(self._shown)
            ITEMS.check(first + len(operands) // 3)
        mcid, spaced = self.mcid, self._spaced
        run = before = self._open
        if run is not None and not (
            run.style is style
            and -pen.level < run.baseline - baseline < pen.level
            and run.mcid == mcid
            and run.angle == angle
            and self._open_in is runs
            and len(run.text) < _LONGEST_RUN
        ):
            run = None
        self._last = (
            operands, x, baseline, style, runs, first, spaced, before, run and (run.text, run.x1)
        )  # fmt: skip

        parts, is_hex = (steps, True) if steps else cut(operands)
        unit, tightest, widest = pen.unit, pen.tightest, pen.widest
        # Vertical writing runs down the page, against the axis along which these are given.
        spacing_unit, kern_unit = (-pen.em / size, unit) if vertical else (pen.em / size, -unit)
        letter, word = state.char_spacing * spacing_unit, state.word_spacing * spacing_unit
        shapes = (font.words if tightest < letter < widest else font.letters)[is_hex]
        top, bottom = baseline - pen.above, baseline + pen.below
        pieces = iter(parts)
        if kern := GAPS[next(pieces)]:
            x += kern * kern_unit
        for string in pieces:
            for text, width, count, is_space_code in shapes[string]:
                left = x
                x += width * unit + count * letter if letter else width * unit
                if text == " ":
                    spaced, run = True, None
                elif run is not None and tightest < left - run.x1 < widest:
                    run.text += text
                    run.x1 = x - letter
                elif text:
                    run = Run(
                        text, left, top, x - letter, bottom, baseline, style,
                        spaced, mcid, angle, vertical,
                    )  # fmt: skip
                    runs.append(run)
                    spaced = False
                if is_space_code:
                    x += word
            if kern := GAPS[next(pieces)]:
                if steps:
                    x = line = line + kern * pen.stride
                else:
                    x += kern * kern_unit
        if font.is_math:
            _set_math(runs, first, parts[1::2], font.depths[is_hex], pen.em)
            run, self._last = None, ("",)
        self.advance += (x - start) / pen.stride
        self._open, self._open_in, self._spaced = run, runs, spaced

        left, upper, right, lower = state.clip
        if angle or not (left <= start <= x <= right and upper <= top and baseline <= lower):
            self._clip(runs, first, state)

    def _take_back(self, x: float, baseline: float, style: Style, runs: list[Run]) -> Style:
        """Undo the last string if this one prints over it, and give the style that they make."""
        _, last_x, last_baseline, last_style, last_runs, first, spaced, before, was = self._last
        offset = max(abs(x - last_x), abs(baseline - last_baseline))
        if offset >= OVERPRINT * style.size or runs is not last_runs or style[:2] != last_style[:2]:
            return style
        del runs[first:]
        if was:
            before.text, before.x1 = was
        self._open, self._spaced = before, spaced
        style = overprinted(last_style, style, offset > 0)
        return self._styles.setdefault(style, style)

    def _clip(self, runs: list[Run], first: int, state: State) -> None:
        """Take back the runs from `first` on that lie outside the clipping path."""
        if runs is self._canvas.concealed:
            return
        drawn = runs[first:]
        del runs[first:]
        for run in drawn:
            box = box_on_page(run)
            # A run counts as seen while its middle half reaches into the clip.
            x0, top, x1, bottom = intersect(box.grown(-min(box.width, box.height) / 4), state.clip)
            if x0 <= x1 and top <= bottom and abs(box.width) + box.height < _FARTHEST:
                runs.append(run)
            else:
                self._canvas.concealed.append(run)
                self._open = None

    def _make_pen(self, font: Font, state: State) -> _Pen:
        ta, tb, tc, td, _, _ = self.matrix
        ma, mb, mc, md, _, _ = state.matrix
        wide, high = state.font_size * state.stretch, state.font_size
        # The sides of the em square on the page: (a, b) along the baseline and (c, d) upwards.
        a, b = (ta * ma + tb * mc) * wide, (ta * mb + tb * md) * wide
        c, d = (tc * ma + td * mc) * high, (tc * mb + td * md) * high
        if font.vertical:
            a, b, c, d = -c, -d, a, b
        em = math.sqrt(a * a + b * b)
        area = abs(a * d - b * c)
        if not 1e-9 < area < 1e12:
            return _Pen(Style("", 0), 0, 1, 0, 0, 0, 0, False, 0, 0, 0, 0, 0)
        size = area / em * font.scale
        degrees = math.degrees(math.atan2(b, a))
        angle = round(degrees / 90) * 90
        angle = (angle if abs(degrees - angle) <= _SNAP else round(degrees)) % 360
        cos, sin = _AXES.get(angle) or (a / em, b / em)

        mode = state.text_mode % 4
        color, alpha = state.fill, state.fill_alpha
        if mode == 1 or (mode == 2 and (not alpha or color == WHITE)):
            color, alpha = state.stroke, state.stroke_alpha
        pen_width = state.line_width * math.sqrt(abs(ma * md - mb * mc))
        is_thickened = mode == 2 and state.stroke == state.fill and pen_width > _BOLD_STROKE * size
        style = Style(
            font.name,
            max(round(size, 1), 0.1),
            font.bold or is_thickened,
            font.italic or abs(a * c + b * d) > _LEANING * area,
            font.mono,
            faded(color, alpha),
        )
        style = self._styles.setdefault(style, style)
        above, below = (0.5, 0.5) if font.vertical else (ASCENT, DESCENT)
        # Text that only clips (mode 7) shows whatever is painted through it.
        inked = state.text_mode != 3 and alpha > 0
        true_em = em * font.scale  # they differ in Type 3 fonts
        tightest = -OVERLAP * true_em
        return _Pen(
            style, angle, cos, sin, em, above * size, below * size, inked,
            unit=em / 1000,
            stride=em / (high if font.vertical else wide),
            level=SAME_BASELINE * true_em,
            tightest=tightest,
            widest=tightest if font.is_math else WORD_GAP * true_em,  # there, a run for each glyph
        )  # fmt: skip


def _set_math(
    runs: list[Run], first: int, strings: list[str], depths: dict[str, list[float]], em: float
) -> None:
    """Give hanging glyphs their true boxes, and the baseline of the line that they centre on."""
    glyphs = runs[first:]
    del runs[first:]
    for glyph, depth in zip(glyphs, [d for string in strings for d in depths[string]], strict=True):
        if depth:
            glyph.top, glyph.bottom = glyph.baseline, glyph.baseline + depth * em
            glyph.baseline += (depth / 2 + _MATH_AXIS) * em
        # Numbers, and names such as "sin", are still words.
        word = runs[-1].text[-1] + glyph.text if runs else ""
        if word.isascii() and word.isalnum():
            join(runs, glyph)
        else:
            runs.append(glyph)
