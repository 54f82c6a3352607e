"""Fonts: from the bytes of a shown string to its text and width."""

from untypeset.pdf.fonts.font import Font
from untypeset.pdf.fonts.loading import LOST, Fonts

__all__ = ["LOST", "Font", "Fonts"]
