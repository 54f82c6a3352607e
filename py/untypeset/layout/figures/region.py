"""A figure as layout hands it on."""

from dataclasses import dataclass

from untypeset.geometry import Box
from untypeset.layout.regions import Float, TextLine


@dataclass(slots=True)
class FigureRegion(Float):
    """Its own box holds the picture, the caption and the notes."""

    picture: Box
    labels: list[TextLine]
    caption: list[TextLine]
    notes: list[list[TextLine]]  # subtitles, captions of panels and sources, which stay visible
    alt: str
    key: str  # equal wherever the file draws the same thing

    def text_lines(self) -> list[TextLine]:
        return self.caption + [line for note in self.notes for line in note]
