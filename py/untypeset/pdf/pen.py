"""What follows from the font, the colour and the matrices, wherever the text is placed."""

import math
from dataclasses import dataclass
from functools import lru_cache

from untypeset.page import ASCENT, DESCENT, Style
from untypeset.pdf.color import WHITE, faded
from untypeset.pdf.fonts import Font
from untypeset.pdf.matrix import Matrix, multiply
from untypeset.pdf.mending import OVERLAP, SAME_BASELINE, WORD_GAP
from untypeset.pdf.state import State

# In ems. Word strokes fake bold with a pen of 0.03; a hairline adds no weight.
_BOLD_STROKE = 0.01
# The tangent of 6 degrees: fake italics lean by 10 to 20.
_LEANING = 0.1
# In degrees. Text on a slightly skewed scan counts as level.
_SNAP = 3
# In square points. An em outside these comes of a matrix that is empty or damaged.
_EM_AREAS = (1e-9, 1e12)
# Text modes, less the four that also clip.
_STROKED, _FILLED_AND_STROKED, _INVISIBLE = 1, 2, 3

_AXES = {0: (1.0, 0.0), 90: (0.0, 1.0), 180: (-1.0, 0.0), 270: (0.0, -1.0)}


@dataclass(slots=True)
class Pen:
    """Lengths are in points on the page."""

    style: Style
    inked: bool
    angle: int
    cos: float
    sin: float
    em: float  # along the line
    above: float
    below: float
    unit: float  # of glyph widths: a thousandth of the em
    stride: float  # the unit of text space, along the line
    # A glyph carries on a run if it is this close to its baseline, and the gap is within these.
    level: float
    tightest: float
    widest: float


def make_pen(font: Font, state: State, text_matrix: Matrix) -> Pen | None:
    """None where the glyphs have no size."""
    a, b, c, d, _, _ = multiply(text_matrix, state.matrix)
    wide, high = state.font_size * state.stretch, state.font_size
    # The sides of the em square on the page: (a, b) along the baseline and (c, d) upwards.
    a, b, c, d = a * wide, b * wide, c * high, d * high
    if font.vertical:
        a, b, c, d = -c, -d, a, b
    em = math.sqrt(a * a + b * b)
    area = abs(a * d - b * c)
    if not (em and _EM_AREAS[0] < area < _EM_AREAS[1]):
        return None
    size = area / em * font.scale
    degrees = math.degrees(math.atan2(b, a))
    angle = round(degrees / 90) * 90
    angle = (angle if abs(degrees - angle) <= _SNAP else round(degrees)) % 360
    color, alpha = _ink(state)
    style = Style(
        font.name,
        max(round(size, 1), 0.1),
        font.bold or _thickening(state) > _BOLD_STROKE * size,
        font.italic or abs(a * c + b * d) > _LEANING * area,
        font.mono,
        faded(color, alpha),
    )
    cos, sin = _AXES.get(angle) or (a / em, b / em)
    above, below = (0.5, 0.5) if font.vertical else (ASCENT, DESCENT)
    true_em = em * font.scale  # they differ in Type 3 fonts
    tightest = -OVERLAP * true_em
    return Pen(
        style=shared(style),
        # Text that only clips shows whatever is painted through it.
        inked=state.text_mode != _INVISIBLE and alpha > 0,
        angle=angle,
        cos=cos,
        sin=sin,
        em=em,
        above=above * size,
        below=below * size,
        unit=em / 1000,
        stride=em / (high if font.vertical else wide),
        level=SAME_BASELINE * true_em,
        tightest=tightest,
        widest=tightest if font.is_math else WORD_GAP * true_em,  # there, a run for each glyph
    )


@lru_cache(1024)
def shared(style: Style) -> Style:
    """One object for equal styles, which then compare and pickle faster."""
    return style


def _ink(state: State) -> tuple[int, float]:
    """The colour and opacity by which the glyphs show."""
    mode = state.text_mode % 4
    is_hollow = mode == _FILLED_AND_STROKED and (not state.fill_alpha or state.fill == WHITE)
    if mode == _STROKED or is_hollow:
        return state.stroke, state.stroke_alpha
    return state.fill, state.fill_alpha


def _thickening(state: State) -> float:
    """The width of an outline in the glyphs' own colour."""
    if state.text_mode % 4 != _FILLED_AND_STROKED or state.stroke != state.fill:
        return 0.0
    a, b, c, d, _, _ = state.matrix
    return state.line_width * math.sqrt(abs(a * d - b * c))
