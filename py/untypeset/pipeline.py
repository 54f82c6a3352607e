"""The stages in order: pdf | ocr -> layout -> structure. Output hangs off the Document."""

from collections.abc import Callable

from untypeset.document import Document
from untypeset.layout import lay_out
from untypeset.options import Options
from untypeset.pdf import PdfFile
from untypeset.source import Source, read_source
from untypeset.structure import build_document

Progress = Callable[[int, int], None]


def convert(
    source: Source, options: Options | None = None, on_progress: Progress | None = None
) -> Document:
    """Convert a PDF. `on_progress` is called with the pages done and the pages to do."""
    options = options or Options()
    file = PdfFile(read_source(source), options.password)
    numbers = options.page_numbers(file.page_count)
    layouts = []
    for number in numbers:
        layouts.append(lay_out(file.page(number)))
        if on_progress:
            on_progress(len(layouts), len(numbers))
    return build_document(layouts, file.info(), options)
