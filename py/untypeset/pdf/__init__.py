"""Bytes to Page: what a person sees on each page of a PDF."""

from untypeset.pdf.file import PdfFile

__all__ = ["PdfFile"]
