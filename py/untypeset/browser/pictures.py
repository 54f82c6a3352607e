"""Drawing a finished document's pictures, one a call, so that other calls can come between."""

import sys

from untypeset.browser.pages import copy, documents
from untypeset.browser.result import Values, describe_notices
from untypeset.images import render_images


def is_drawing(key: int) -> bool:
    return documents[key].drawing is not None


def start_drawing(key: int, data: bytes, password: str) -> None:
    built = documents[key]
    built.illustrated = copy(built.document)
    built.drawing = render_images(built.illustrated, data, password)


def draw_next(key: int) -> str | None:
    """The name of the next picture. Its bytes leave by `last_picture`, and are not kept."""
    built = documents[key]
    drawing, built.drawing = built.drawing, None  # after an error, it must start again
    image = next((block.image for block in drawing or () if block.image), None)
    built.drawing = drawing
    if image is None:
        return None
    built.picture, image.data = image.data, b""
    return image.name


def last_picture(key: int) -> bytes:
    return documents[key].picture


def drawn_so_far(key: int, image_folder: str) -> Values:
    """The lines in which a link takes the place of a marker, and the notices about pictures."""
    built = documents[key]
    illustrated = built.illustrated or built.document
    plain = built.document.markdown(**built.style).split("\n")
    linked = illustrated.markdown(**built.style, image_folder=image_folder).split("\n")
    pairs = enumerate(zip(plain, linked, strict=True))
    return {
        "lines": [(number, after) for number, (before, after) in pairs if before != after],
        "notices": describe_notices(illustrated.notices[len(built.document.notices) :]),
    }


def rescan_fonts() -> None:
    """PDFium lists the installed fonts only once, so it starts afresh when one arrives late."""
    if library := sys.modules.get("pypdfium2._library_scope"):
        for built in documents.values():
            built.drawing = None
        library.destroy_lib()
        library.init_lib()
