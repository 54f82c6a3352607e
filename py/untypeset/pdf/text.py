"""Shown strings, gathered into word-sized runs.

While a page is drawn, each run is kept in its own frame: the page turned back by the run's angle,
so that its text always runs along x. `orientation` puts runs on the page afterwards.
"""

import math
import re
from typing import NamedTuple

from untypeset.page import ASCENT, DESCENT, UNMARKED, Run, Style
from untypeset.pdf.color import faded
from untypeset.pdf.fonts import Font
from untypeset.pdf.matrix import IDENTITY, Matrix
from untypeset.pdf.state import Canvas, State
from untypeset.pdf.syntax import STRING, to_number

# In ems. Kerning stays below this gap, and the thinnest space is above it.
WORD_GAP = 0.12
# In ems. Kerning pulls a glyph back by less than this; an accent or an overprint by more.
_OVERLAP = 0.25
# In ems. Rounding moves a baseline by less than this, and a script by more.
_SAME_BASELINE = 0.05
# The tangent of 6 degrees: fake italics lean by 10 to 20.
_LEANING = 0.1
# In degrees. Text on a slightly skewed scan counts as level.
_SNAP = 3

_PIECE = re.compile(rf"({STRING}|<[^>]*+>?)\s*+([-+.\d]*+)|([-+.\d]++)", re.DOTALL)
_AXES = {0: (1.0, 0.0), 90: (0.0, 1.0), 180: (-1.0, 0.0), 270: (0.0, -1.0)}


class _Pen(NamedTuple):
    """What follows from the font, the colour and the matrices, however the text is placed."""

    style: Style
    angle: int
    cos: float
    sin: float
    em: float  # its length on the page, along the line
    above: float
    below: float
    inked: bool


class TextWriter:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.matrix: Matrix = IDENTITY  # at the start of the line
        self.advance = 0.0  # from there, in text space
        self.mcid = UNMARKED
        self.hidden = False  # inside a layer that is switched off
        self._pens: dict[tuple[object, ...], _Pen] = {}
        self._styles: dict[Style, Style] = {}
        self._open: Run | None = None
        self._open_in: list[Run] = []
        self._spaced = False

    def show(self, operands: str, font: Font, state: State) -> None:
        """Draw the strings among the operands, moving by the numbers between them."""
        ta, tb, tc, td, tx, ty = self.matrix
        ma, mb, mc, md, mx, my = state.matrix
        size, stretch = state.font_size, state.stretch
        key = (
            *(font, size, stretch, state.fill, state.text_mode, state.fill_alpha),
            *(ta, tb, tc, td, ma, mb, mc, md),
        )
        pen = self._pens.get(key) if not state.text_mode else None
        if pen is None:
            pen = self._pens[key] = self._make_pen(font, state)
        style, angle, cos, sin, em, above, below, inked = pen
        if not em:
            return
        vertical = font.vertical
        along, up = (0.0, state.rise - self.advance) if vertical else (self.advance, state.rise)
        tx, ty = tx + along * ta + up * tc, ty + along * tb + up * td
        x, baseline = tx * ma + ty * mc + mx, tx * mb + ty * md + my
        if angle:
            x, baseline = x * cos + baseline * sin, baseline * cos - x * sin
        start = x

        canvas = self._canvas
        runs = canvas.concealed if self.hidden else canvas.page.runs if inked else canvas.invisible
        first = len(runs)
        mcid, spaced, run = self.mcid, self._spaced, self._open
        if run is not None and not (
            run.style is style
            and abs(run.baseline - baseline) < _SAME_BASELINE * em
            and run.mcid == mcid
            and run.angle == angle
            and self._open_in is runs
        ):
            run = None

        unit = em / 1000
        letter = (-state.char_spacing if vertical else state.char_spacing) / size * em
        word = state.word_spacing / size * em
        kern_unit = -unit if vertical else unit
        widest, tightest = WORD_GAP * em, -_OVERLAP * em
        shapes = font.words if tightest < letter < widest else font.letters
        top, bottom = baseline - above, baseline + below
        for string, kern, lone_kern in _PIECE.findall(operands):
            for text, width, count, is_space_code in shapes[string]:
                end = x + width * unit + count * letter
                if text == " ":
                    spaced, run = True, None
                elif run is not None and tightest < x - run.x1 < widest:
                    run.text += text
                    run.x1 = end - letter
                elif text:
                    run = Run(
                        text, x, top, end - letter, bottom, baseline, style,
                        spaced, mcid, angle, vertical,
                    )  # fmt: skip
                    runs.append(run)
                    spaced = False
                x = end + word if is_space_code else end
            if kern := kern or lone_kern:
                try:
                    x -= float(kern) * kern_unit
                except ValueError:
                    x -= to_number(kern) * kern_unit
        self.advance += (x - start) / em * (size if vertical else size * stretch)
        self._open, self._open_in, self._spaced = run, runs, spaced

        left, upper, right, lower = state.clip
        if angle or not (left <= start <= x <= right and upper <= top and baseline <= lower):
            self._clip(runs, first, pen, state)

    def _clip(self, runs: list[Run], first: int, pen: _Pen, state: State) -> None:
        """Take back the runs from `first` on that lie outside the clipping path."""
        if runs is self._canvas.concealed:
            return
        left, upper, right, lower = state.clip
        drawn = runs[first:]
        del runs[first:]
        for run in drawn:
            along, across = (run.x0 + run.x1) / 2, (run.top + run.bottom) / 2
            x, y = along * pen.cos - across * pen.sin, along * pen.sin + across * pen.cos
            # A run counts as seen while its middle half reaches into the clip.
            length, height = abs(run.x1 - run.x0) / 2, (run.bottom - run.top) / 4
            dx = abs(length * pen.cos) + abs(height * pen.sin)
            dy = abs(length * pen.sin) + abs(height * pen.cos)
            if max(left, x - dx) <= min(right, x + dx) and max(upper, y - dy) <= min(lower, y + dy):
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
            return _Pen(Style("", 0), 0, 1, 0, 0, 0, 0, False)
        size = area / em * font.scale
        degrees = math.degrees(math.atan2(b, a))
        angle = round(degrees / 90) * 90
        angle = (angle if abs(degrees - angle) <= _SNAP else round(degrees)) % 360
        cos, sin = _AXES.get(angle) or (a / em, b / em)

        mode = state.text_mode % 4
        color, alpha = state.fill, state.fill_alpha
        if mode == 1 or (mode == 2 and not alpha):
            color, alpha = state.stroke, state.stroke_alpha
        style = Style(
            font.name,
            max(round(size, 1), 0.1),
            font.bold or (mode == 2 and state.stroke == state.fill),
            font.italic or abs(a * c + b * d) > _LEANING * area,
            font.mono,
            color if alpha >= 1 else faded(color, alpha),
        )
        style = self._styles.setdefault(style, style)
        above, below = (0.5, 0.5) if font.vertical else (ASCENT, DESCENT)
        return _Pen(style, angle, cos, sin, em, above * size, below * size, mode != 3 and alpha > 0)
