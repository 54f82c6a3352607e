"""The outline of a PDF: its own bookmarks where they are good, or else its headings."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from untypeset import ocr
from untypeset.document import Notice, TocEntry
from untypeset.options import Options
from untypeset.pdf import PdfFile
from untypeset.pipeline import Progress, convert
from untypeset.source import Source, read_source
from untypeset.structure.headings import nest
from untypeset.structure.headings.bookmarks import usable_bookmarks


class Toc(list[TocEntry]):
    """The top-level entries, with where they come from and what may be missing from them."""

    def __init__(
        self,
        entries: Iterable[TocEntry],
        source: Literal["bookmarks", "headings"],
        notices: Iterable[Notice] = (),
    ) -> None:
        super().__init__(entries)
        self.source = source
        self.notices = list(notices)


def extract_toc(
    source: Source, options: Options | None = None, on_progress: Progress | None = None
) -> Toc:
    """Good bookmarks are returned without reading any page, unless `options.infer` is set."""
    options = options or Options()
    data = read_source(source)
    if not (options.infer or ocr.is_image(data)) and (entries := _bookmarked(data, options)):
        return Toc(entries, "bookmarks")
    document = convert(data, replace(options, images=False), on_progress)
    return Toc(document.toc, "headings", document.notices)


def _bookmarked(data: bytes, options: Options) -> list[TocEntry]:
    info = PdfFile(data, options.password).info()
    chosen = set(options.page_numbers(info.page_count))
    return nest(
        TocEntry(mark.title, mark.level, mark.page, info.labels.get(mark.page, ""), top=mark.top)
        for mark in usable_bookmarks(info)
        if mark.page and mark.page in chosen
    )
