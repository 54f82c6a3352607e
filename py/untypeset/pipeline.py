"""The stages in order: pdf | ocr -> layout -> structure. Output hangs off the Document."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial

from untypeset import images, ocr
from untypeset.document import Document, Notice
from untypeset.errors import UntypesetError
from untypeset.layout import lay_out
from untypeset.layout.regions import PageLayout
from untypeset.options import Options
from untypeset.page import Page
from untypeset.parallel import map_pages
from untypeset.pdf import PdfFile
from untypeset.source import Source, read_source
from untypeset.structure import build_document

Progress = Callable[[int, int], None]


def convert(
    source: Source, options: Options | None = None, on_progress: Progress | None = None
) -> Document:
    """Convert a PDF. `on_progress` is called with the pages done and the pages to do."""
    options = options or Options()
    data = read_source(source)
    if ocr.is_image(data):
        data, options = ocr.image_to_pdf(data), replace(options, ocr=True)
    if options.images:
        images.require_renderer()
    file = PdfFile(data, options.password)
    numbers = options.page_numbers(file.page_count)
    # Recognition already uses every core.
    jobs = 1 if options.ocr or options.ocr_all else options.jobs
    read, reopen = _page_stage(data, options, file), partial(_page_stage, data, options)
    layouts = []
    with closing(map_pages(read, reopen, numbers, jobs)) as results:
        for layout in results:
            layouts.append(layout)
            if on_progress:
                on_progress(len(layouts), len(numbers))
    document = build_document(layouts, file.info(), options)
    if options.images:
        images.add_images(document, data, options.password)
    return document


def _page_stage(
    data: bytes, options: Options, file: PdfFile | None = None
) -> Callable[[int], PageLayout]:
    opened = file or PdfFile(data, options.password)
    recognised = ocr.recogniser(data, options)
    return partial(lay_out_page, lambda number: recognised(opened.page(number)))


def lay_out_page(read: Callable[[int], Page], number: int) -> PageLayout:
    """The page's layout. If our own code fails on a page, that costs the page and no more."""
    try:
        return lay_out(read(number))
    except (UntypesetError, MemoryError):
        raise
    except Exception as error:
        cause = f"This page could not be converted ({type(error).__name__})."
        remedy = "Copy its text from a PDF viewer, and report the problem."
        notice = Notice("failed-page", number, cause, remedy, missing=True)
        return PageLayout(number, 0.0, 0.0, notices=[notice])
