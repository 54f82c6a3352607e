"""An open PDF."""

import weakref

from untypeset.document import Notice
from untypeset.errors import LimitError
from untypeset.page import FileInfo, Page
from untypeset.pdf.annotations import draw_annotations, read_links
from untypeset.pdf.content import Interpreter
from untypeset.pdf.fonts import LOST, Fonts
from untypeset.pdf.layers import Layers
from untypeset.pdf.legibility import adopt_ocr_layer, drop_garbage, note_hidden, note_unread
from untypeset.pdf.mending import compose_accents, drop_overprints
from untypeset.pdf.navigation import Destinations, read_bookmarks, read_labels, tidy
from untypeset.pdf.objects import DAMAGE, UNCLOSED, Dictionary
from untypeset.pdf.opening import from_header, open_file
from untypeset.pdf.orientation import place_runs, upright_turn
from untypeset.pdf.state import Canvas
from untypeset.pdf.store import Store
from untypeset.pdf.tags import StructureTree
from untypeset.pdf.tex_signs import restore_signs
from untypeset.pdf.tree import frame_of
from untypeset.pdf.visibility import set_aside_unseen
from untypeset.turning import turn_page

_GET_A_COPY = "Get a fresh copy of the file."


class PdfFile:
    """Pages are read on demand, and each reads the same whichever were read before it."""

    def __init__(self, data: bytes, password: str | None = None) -> None:
        data = from_header(data)
        self._store = Store(data, password or "")
        weakref.finalize(self, self._store.close)
        self._catalog, self._leaves, self._notices = open_file(self._store, data)
        self.page_count = len(self._leaves)
        self._fonts = Fonts()
        self._layers = Layers(self._catalog)
        self._destinations = Destinations(self._catalog, self._leaves)
        self._structure = StructureTree(self._catalog)

    def page(self, number: int) -> Page:
        """The page with this physical number, from 1."""
        if not 1 <= number <= self.page_count:
            raise IndexError(f"no page {number}")
        try:
            return self._read(number)
        except LimitError as error:
            raise LimitError(error.kind, f"Page {number}: {error}") from None
        except DAMAGE:
            frame = frame_of(Dictionary())
            return Page(number, frame.width, frame.height, notices=[_damage_notice(number)])

    def _read(self, number: int) -> Page:
        leaf = self._leaves[number - 1]
        attributes = leaf.attributes()
        frame = frame_of(attributes)
        page = Page(number, frame.width, frame.height)
        broke_off = UNCLOSED in attributes and "Contents" not in attributes
        canvas = Canvas(page, damaged=broke_off or not attributes)
        interpreter = Interpreter(canvas, self._fonts, self._layers)
        interpreter.draw_page(attributes, frame.matrix)
        draw_annotations(attributes, frame.matrix, interpreter, canvas, self._layers)
        page.links = read_links(attributes, frame.matrix, self._destinations)
        _settle_text(canvas)
        page.tags = self._structure.tags(leaf, page)
        turn = upright_turn(page.runs, frame.rotation)
        turn_page(page, turn)
        page.turn = (turn - frame.rotation) % 360
        restore_signs(page)
        note_unread(canvas)
        if page.needs_ocr and turn:  # a stamp up its side says nothing of which way up it is
            turn_page(page, -page.turn % 360)
            page.turn = 0
        if canvas.damaged:
            page.notices.append(_damage_notice(number))
        elif self._fonts.has_lost and any(run.style.font == LOST for run in page.runs):
            cause = "A font of this page is lost, so some of its text may be wrong."
            page.notices.append(Notice("damaged-page", number, cause, _GET_A_COPY))
        return page

    def info(self) -> FileInfo:
        stated = self._store.trailer.child("Info")
        return FileInfo(
            self.page_count,
            tidy(stated.text("Title")),
            tidy(stated.text("Producer")),
            read_bookmarks(self._catalog, self._destinations),
            read_labels(self._catalog, self.page_count),
            list(self._notices),
        )


def _damage_notice(number: int) -> Notice:
    cause = "This page is damaged, and some or all of its content cannot be read."
    return Notice("damaged-page", number, cause, _GET_A_COPY, missing=True)


def _settle_text(canvas: Canvas) -> None:
    """From everything that was drawn, to the text that a person reads."""
    page = canvas.page
    set_aside_unseen(canvas)
    adopt_ocr_layer(canvas)
    page.runs = compose_accents(drop_overprints(page.runs))
    drop_garbage(page)
    place_runs(page.runs)
    note_hidden(page, canvas.concealed + canvas.invisible)
