"""The graphics state, and the canvas on which a page's content collects."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from untypeset.page import Page, Run, Shape
from untypeset.pdf.color import Space, device_color
from untypeset.pdf.fonts import Font
from untypeset.pdf.matrix import Bounds, Matrix
from untypeset.pdf.objects import Stream


@dataclass(slots=True)
class State:
    matrix: Matrix
    clip: Bounds  # the bounds of the clipping path
    font: Font | None = None
    font_size: float = 0.0
    char_spacing: float = 0.0
    word_spacing: float = 0.0
    stretch: float = 1.0
    leading: float = 0.0
    rise: float = 0.0
    text_mode: int = 0
    line_width: float = 1.0
    fill: int = 0
    stroke: int = 0
    fill_space: Space = device_color
    stroke_space: Space = device_color
    fill_alpha: float = 1.0
    stroke_alpha: float = 1.0
    blended: bool = False  # what lies below may show through, whatever the alpha
    masked: bool = False
    veiled: bool = False  # within a see-through group, or a clip that is no plain rectangle
    tile: Stream | None = None  # that of the last fill pattern, if it may have text

    @property
    def opaque(self) -> bool:
        return self.fill_alpha >= 1 and not (self.blended or self.masked or self.veiled)

    def copy(self) -> "State":
        # Spelled out, since `copy.copy` costs ten times as much and pages save the state often.
        return State(
            self.matrix,
            self.clip,
            self.font,
            self.font_size,
            self.char_spacing,
            self.word_spacing,
            self.stretch,
            self.leading,
            self.rise,
            self.text_mode,
            self.line_width,
            self.fill,
            self.stroke,
            self.fill_space,
            self.stroke_space,
            self.fill_alpha,
            self.stroke_alpha,
            self.blended,
            self.masked,
            self.veiled,
            self.tile,
        )


@dataclass(slots=True)
class Canvas:
    """A page as it is being drawn, with what is needed later to judge what can be seen."""

    page: Page
    invisible: list[Run] = field(default_factory=list)  # drawn without ink, or under a picture
    concealed: list[Run] = field(default_factory=list)  # clipped away, or in a hidden layer
    # Opaque boxes and opaque pictures, each with the number of runs drawn before it.
    covers: list[tuple[int, Bounds]] = field(default_factory=list)
    picture_covers: list[tuple[int, Bounds]] = field(default_factory=list)
    wide_strokes: list[Shape] = field(default_factory=list)  # with the width of their pens
    annotated: list[Run] = field(default_factory=list)  # filled in, typed or stamped on the page
    bilevel_area: float = 0.0  # that of pictures in pure black and white
    damaged: bool = False  # some of its content could not be read

    @contextmanager
    def text_only(self) -> Iterator[None]:
        """Of what is drawn meanwhile, keep the text alone."""
        page, area = self.page, self.bilevel_area
        drawn: list[list[Any]] = [page.rules, page.fills, page.shapes, page.pictures]
        drawn += [self.covers, self.picture_covers]
        counts = list(map(len, drawn))
        yield
        for items, count in zip(drawn, counts, strict=True):
            del items[count:]
        self.bilevel_area = area
