"""Pages to pixels, by PDFium. Import this late: it needs the `images` or `ocr` extra."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Lock
from typing import Any, NamedTuple

import pypdfium2

from untypeset.errors import InputError
from untypeset.geometry import Box

# PDFium must not be entered by two threads at once, even for different files.
PDFIUM = Lock()


class Pixels(NamedTuple):
    width: int
    height: int
    channels: int  # 1 for grey, 3 for red, green and blue
    data: bytes  # rows from the top, with no padding


class Renderer:
    """Draws the pages of one file, as a viewer shows them. Close it when done."""

    def __init__(self, data: bytes, password: str = "") -> None:
        with PDFIUM, _explained("The file"):
            self._file = pypdfium2.PdfDocument(data, password or None)
            self._file.init_forms()

    def close(self) -> None:
        with PDFIUM:
            self._file.close()

    def size(self, number: int) -> tuple[float, float]:
        """The width and height of a page, in points."""
        with self._page(number) as page:
            return page.get_width(), page.get_height()

    def render(
        self,
        number: int,
        scale: float,
        box: Box | None = None,
        *,
        turn: int = 0,
        grey: bool = False,
    ) -> Pixels:
        """A page turned clockwise by `turn`, or a box of that turned page, at pixels per point."""
        with self._page(number) as page:
            width, height = page.get_size()[:: -1 if turn % 180 else 1]
            x0, top, x1, bottom = box or (0, 0, width, height)
            margins = [max(0, margin) for margin in (x0, height - bottom, width - x1, top)]
            bitmap = page.render(scale, turn % 360, margins, grayscale=grey, rev_byteorder=True)
            with closing(bitmap):
                return Pixels(bitmap.width, bitmap.height, bitmap.n_channels, bytes(bitmap.buffer))

    @contextmanager
    def _page(self, number: int) -> Iterator[Any]:
        with PDFIUM, _explained(f"Page {number}"), closing(self._file[number - 1]) as page:
            yield page


@contextmanager
def _explained(subject: str) -> Iterator[None]:
    try:
        yield
    except (pypdfium2.PdfiumError, ValueError) as error:  # ValueError: a box with no pixel in it
        raise InputError(
            "render", f"{subject} could not be drawn ({error}). Save a copy from a PDF viewer."
        ) from error
