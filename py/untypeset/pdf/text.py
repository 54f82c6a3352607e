"""Shown strings, gathered into word-sized runs.

While a page is drawn, each run is kept in its own frame: the page turned back by the run's angle,
so that its text always runs along x. `orientation` puts runs on the page afterwards.
"""

import math
from typing import Any

from untypeset.limits import ITEMS, TEXT_BYTES
from untypeset.page import UNMARKED, Run, Style
from untypeset.pdf.fonts import Fonts
from untypeset.pdf.matrix import IDENTITY, Matrix, intersect
from untypeset.pdf.mending import OVERPRINT, join, overprinted, respell
from untypeset.pdf.orientation import box_on_page
from untypeset.pdf.pen import make_pen, shared
from untypeset.pdf.state import Canvas, State
from untypeset.pdf.strings import GAPS, Parts, cut

# In points. A run that reaches farther comes of numbers that are damaged.
_FARTHEST = 100_000
# Characters. No word is as long, and adding to a string copies it.
_LONGEST_RUN = 1000
# In ems above the baseline: the height on which operators and delimiters are centred.
_MATH_AXIS = 0.25
# Bytes of text. No page with less is near a limit.
_CHECKED_FROM = ITEMS.most
# For one font. Text along a curve has a pen for each glyph.
_KEPT_PENS = 200


class TextWriter:
    def __init__(self, canvas: Canvas, fonts: Fonts) -> None:
        self._canvas = canvas
        self._fonts = fonts
        self.matrix: Matrix = IDENTITY  # at the start of the line
        self.advance = 0.0  # from there, in text space
        self.mcid = UNMARKED
        self.hidden = False  # inside a layer that is switched off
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
        key: tuple[object, ...]
        key = (size, state.stretch, state.fill, state.fill_alpha, ta, tb, tc, td, ma, mb, mc, md)
        if state.text_mode:
            key = (key, state.text_mode, state.stroke, state.stroke_alpha, state.line_width)
        pen = font.pens.get(key)
        if pen is None:
            if len(font.pens) > _KEPT_PENS:
                font.pens.clear()
            pen = font.pens[key] = make_pen(font, state, self.matrix)
            if pen is None:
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
            (run.style is style or run.style == style)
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
        return shared(overprinted(last_style, style, offset > 0))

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
