"""Fonts: from the bytes of a shown string to its text and width."""

from untypeset.pdf.fonts.font import Font
from untypeset.pdf.fonts.loading import Fonts

__all__ = ["Font", "Fonts"]
