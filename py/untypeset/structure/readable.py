"""Refuse a document in which there is nothing to read."""

from untypeset.errors import InputError, NoTextError
from untypeset.layout.regions import PageLayout

STAMP_LENGTH = 200  # characters; a scan may carry a stamp or a download line as real text


def require_text(pages: list[PageLayout], ocr: bool) -> None:
    if any(_has_text(page) for page in pages):
        return
    if any(page.needs_ocr for page in pages) and not ocr:
        raise NoTextError(
            "needs-ocr",
            "No page has readable text: they are scans, or their text is garbled or drawn as "
            "shapes. The file needs OCR (--ocr).",
        )
    missing = [notice for page in pages for notice in page.notices if notice.missing]
    if missing and not any(page.needs_ocr or page.recognised for page in pages):
        raise InputError("no-readable-page", f"No page can be read. {missing[0]}")
    advice = "" if ocr else " If they show text in pictures, the file needs OCR (--ocr-all)."
    raise NoTextError("no-text", f"The pages have no text.{advice}")


def _has_text(page: PageLayout) -> bool:
    return page.characters > (STAMP_LENGTH if page.needs_ocr else 0)
