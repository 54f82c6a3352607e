"""An open PDF."""

from untypeset.page import FileInfo, Link, Page
from untypeset.pdf.content import Interpreter
from untypeset.pdf.fonts import Fonts
from untypeset.pdf.matrix import transform_box
from untypeset.pdf.objects import as_dictionary
from untypeset.pdf.orientation import place_runs, turn_page, upright_turn
from untypeset.pdf.state import Canvas
from untypeset.pdf.store import Store
from untypeset.pdf.tree import frame_of, list_pages


class PdfFile:
    """Pages are read on demand, and each reads the same whichever were read before it."""

    def __init__(self, data: bytes, password: str | None = None) -> None:
        self._store = Store(data[max(data.find(b"%PDF-", 0, 1024), 0) :], password or "")
        self._catalog = self._store.trailer.child("Root")
        self._leaves = list_pages(self._catalog.get("Pages"))
        self._fonts = Fonts()
        self.page_count = len(self._leaves)

    def page(self, number: int) -> Page:
        attributes = self._leaves[number - 1].attributes()
        frame = frame_of(attributes)
        page = Page(number, frame.width, frame.height)
        canvas = Canvas(page)
        interpreter = Interpreter(canvas, self._fonts, frame.matrix, attributes.child("Resources"))
        interpreter.run(attributes.several("Contents"))
        for annotation in map(as_dictionary, attributes.array("Annots")):
            if uri := annotation.child("A").string("URI"):
                box = transform_box(annotation.numbers("Rect"), frame.matrix)
                page.links.append(Link(*box, uri.decode(errors="replace")))
        if not page.runs and page.pictures:
            page.runs = canvas.invisible
            page.recognised = bool(page.runs)
            page.needs_ocr = not page.runs
        place_runs(page.runs)
        turn = upright_turn(page.runs, frame.rotation)
        turn_page(page, turn)
        page.turn = (turn - frame.rotation) % 360
        return page

    def info(self) -> FileInfo:
        stated = self._store.trailer.child("Info")
        return FileInfo(self.page_count, stated.text("Title"), stated.text("Producer"))
