"""Runs a page's drawing operators."""

import re
from collections.abc import Callable
from functools import lru_cache

from untypeset.limits import FORM_DEPTH, INFLATED_BYTES, ITEMS, OPERATORS
from untypeset.page import ARTIFACT, UNMARKED, Shape
from untypeset.pdf.color import PATTERNED, Space, device_color
from untypeset.pdf.fonts import Fonts
from untypeset.pdf.layers import Layers
from untypeset.pdf.marks import read_mark
from untypeset.pdf.matrix import IDENTITY, Matrix, intersect, multiply, transform_box
from untypeset.pdf.objects import DAMAGE, BrokenStreamError, Dictionary, Stream, resolve
from untypeset.pdf.operators import GLUED, IGNORED, PATH_STEPS, count_common, split_operators
from untypeset.pdf.paths import clip_of, paint
from untypeset.pdf.pictures import add_image, add_inline_image
from untypeset.pdf.resources import Resources
from untypeset.pdf.state import Canvas, State
from untypeset.pdf.syntax import LONGEST_OPERANDS, read_numbers
from untypeset.pdf.text import TextWriter

# Toward the limit on operators: the bytes of a path, or of a form, that count as one, and what
# drawing a form counts as.
_PATH_BYTES, _SKIMMED_BYTES, _FORM_COST = 24, 500, 5
# From this text mode on, glyphs clip what is painted next.
_CLIPPING_MODES = 4
# More unknown operators than this, and than a quarter of all, mean that a stream is garbage.
_STRAY_WORDS = 5
# Between BX and EX, a file may use operators of its own.
_COMPATIBILITY = re.compile(rb"(?<!\S)BX\s")
# In tiles: an area this wide or high shows its pattern more than once.
_REPEATED = 1.5


class Interpreter:
    def __init__(self, canvas: Canvas, fonts: Fonts, layers: Layers) -> None:
        self._canvas = canvas
        self._fonts = fonts
        self._layers = layers
        self._resources = Resources(Dictionary(), fonts)
        self._state = State(IDENTITY, canvas.page.box)
        self._origin = IDENTITY  # the matrix with which the page or form began: that of patterns
        self._saved: list[State] = []
        self._text = TextWriter(canvas, fonts)
        self._path = ""
        self._clipping = False
        # For each open mark: the mcid and hiding outside it, its text, and its first run.
        self._marks: list[tuple[int, bool, str, int]] = []
        self._forms: list[Stream] = []
        self._opened: dict[int, tuple[bytes, Resources | None, list[float], list[float]]] = {}
        self._operators = 0
        self._bytes = 0

    def draw_page(self, page: Dictionary, matrix: Matrix) -> None:
        self._resources = Resources(page.child("Resources"), self._fonts)
        self._state.matrix = self._origin = matrix
        # Content may be cut into streams between any two tokens.
        parts = [part for part in page.several("Contents") if part is not None]
        self._run(b"\n".join([self._read(resolve(part)) for part in parts]))
        if page.get("Contents") and page.value("Contents") is None:
            self._canvas.damaged = True

    def draw_appearance(self, form: Stream, matrix: Matrix, see_through: bool) -> None:
        self._state = State(matrix, self._canvas.page.box, veiled=see_through)
        self._text.mcid, self._text.hidden = UNMARKED, False
        self._draw_form(form)

    def _run(self, content: bytes) -> None:
        if len(content) > 2 * OPERATORS.most:  # refuse what is hopeless without drawing it first
            OPERATORS.check(count_common(content))
        count = unknown = 0
        for batch in split_operators(content):
            self._count(len(batch))
            count += len(batch)
            for operands, operator in batch:
                try:
                    if operator in _HANDLERS:
                        _HANDLERS[operator](self, operands)
                    elif not self._run_unlisted(operands, operator):
                        unknown += 1
                except DAMAGE:
                    # Viewers skip an operator whose operands are wrong. With these, text goes too.
                    if operator[:2] in ("Tj", "TJ", "Tf") and operands.strip():
                        self._canvas.damaged = True
        if unknown > max(_STRAY_WORDS, count // 4) and not _COMPATIBILITY.search(content):
            self._canvas.damaged = True

    def _run_unlisted(self, operands: str, operator: str) -> bool:
        """Run what stands for several operators, or say that it is none."""
        if operator[:2] in PATH_STEPS:
            if operator[-1] == "n":
                self._clip_to(self._path + operands + "re")
                self._path, self._clipping = "", False
            else:
                self._extend_path(operands + operator)
        elif operator[:2] == "Tj":
            self._text.show(operands, self._state)
            self._text.show_in_steps(operator, self._state)
            if "TD" in operator:
                self._state.leading = 0.0
        elif glued := GLUED.fullmatch(operator):
            self._run(f"{operands}{glued[1]} {glued[2]}".encode("latin-1"))
        else:
            return False
        return True

    def _end(self, rest: str) -> None:
        """A string or an image that is never closed takes the rest of its stream with it."""
        self._canvas.damaged |= rest.rfind("(") > rest.rfind(")")

    def _count(self, operators: int) -> None:
        self._operators += operators
        OPERATORS.check(self._operators)

    def _read(self, stream: object) -> bytes:
        try:
            if type(stream) is not Stream:
                raise BrokenStreamError
            content = stream.read()
        except DAMAGE as error:
            self._canvas.damaged = True
            content = error.salvaged if isinstance(error, BrokenStreamError) else b""
        self._bytes += len(content)
        INFLATED_BYTES.check(self._bytes)
        return content

    # The graphics state

    def _save(self, operands: str) -> None:
        self._saved.append(self._state.copy())

    def _restore(self, operands: str) -> None:
        self._state = self._saved.pop()

    def _concatenate(self, operands: str) -> None:
        self._state.matrix = multiply(read_numbers(operands)[-6:], self._state.matrix)

    def _set_parameters(self, operands: str) -> None:
        for field, value in self._resources.parameters[operands]:
            setattr(self._state, field, value)
        if self._state.masked and (mask := self._resources.lettered_masks[operands]):
            self._draw_text_of(mask)  # as browsers draw letters filled with a gradient

    def _set_fill_space(self, operands: str) -> None:
        self._state.fill_space, self._state.fill = self._resources.spaces[operands], 0

    def _set_stroke_space(self, operands: str) -> None:
        self._state.stroke_space, self._state.stroke = self._resources.spaces[operands], 0

    def _set_fill(self, operands: str) -> None:
        self._state.fill = _color(self._state.fill_space, operands)
        self._state.tile = self._resources.lettered_tiles[operands] if "/" in operands else None

    def _set_stroke(self, operands: str) -> None:
        self._state.stroke = _color(self._state.stroke_space, operands)

    def _set_device_fill(self, operands: str) -> None:
        self._state.fill_space, self._state.fill = device_color, _color(device_color, operands)

    def _set_device_stroke(self, operands: str) -> None:
        self._state.stroke_space, self._state.stroke = device_color, _color(device_color, operands)

    # Paths

    def _extend_path(self, steps: str) -> None:
        if len(self._path) + len(steps) < LONGEST_OPERANDS:
            self._path += steps
        if len(steps) > 10 * _PATH_BYTES:
            self._count(len(steps) // _PATH_BYTES)

    def _clip(self, operands: str) -> None:
        self._clipping = True

    def _end_path(self, filled: bool, stroked: bool, closing: str = "") -> None:
        path, clipping, state = self._path, self._clipping, self._state
        self._path, self._clipping = "", False
        if (filled or stroked) and not self._text.hidden:
            paint(self._canvas, path + closing, state, filled, stroked)
            page = self._canvas.page
            ITEMS.check(len(page.rules) + len(page.fills) + len(page.shapes))
            if filled and state.tile and state.fill == PATTERNED:
                self._draw_tile(state.tile, path)
        if clipping:
            self._clip_to(path)

    def _clip_to(self, path: str) -> None:
        state = self._state
        bounds, is_box = clip_of(path, state.matrix)
        state.clip = intersect(bounds, state.clip)
        state.veiled = state.veiled or not is_box

    def _shade(self, operands: str) -> None:
        x0, top, x1, bottom = self._state.clip
        if x0 < x1 and top < bottom and not self._text.hidden:
            self._canvas.page.shapes.append(Shape(x0, top, x1, bottom, filled=True))

    # Text

    def _begin_text(self, operands: str) -> None:
        self._text.matrix, self._text.advance = IDENTITY, 0.0

    def _set_font(self, operands: str) -> None:
        self._state.font, self._state.font_size = self._resources.fonts[operands]

    def _set_text_mode(self, operands: str) -> None:
        self._state.text_mode = int(_number(operands))
        self._state.veiled |= self._state.text_mode >= _CLIPPING_MODES

    def _set_text_matrix(self, operands: str) -> None:
        a, b, c, d, e, f = read_numbers(operands)[-6:]
        self._text.matrix, self._text.advance = (a, b, c, d, e, f), 0.0

    def _move(self, operands: str) -> None:
        x, y = read_numbers(operands)[-2:]
        self._text.move(x, y)

    def _move_and_lead(self, operands: str) -> None:
        x, y = read_numbers(operands)[-2:]
        self._text.move(x, y)
        self._state.leading = -y

    def _next_line(self, operands: str) -> None:
        self._text.move(0, -self._state.leading)

    def _show(self, operands: str) -> None:
        self._text.show(operands, self._state)

    def _show_on_next_line(self, operands: str) -> None:
        self._next_line("")
        self._show(operands)

    def _show_spaced(self, operands: str) -> None:
        spacings, *string = re.split(r"(?=[(<])", operands, maxsplit=1)
        self._state.word_spacing, self._state.char_spacing = read_numbers(spacings)[-2:]
        self._show_on_next_line(string[0])

    # Marked content

    def _begin_mark(self, operands: str) -> None:
        text = self._text
        mcid, hides, actual_text = read_mark(operands, self._resources.entries, self._layers)
        first_run = text.begin_span() if actual_text else 0
        self._marks.append((text.mcid, text.hidden, actual_text, first_run))
        text.hidden = text.hidden or hides
        # A form may number its content apart from the page's, and then its numbers are no use here.
        is_apart = self._forms and any("StructParents" in form for form in self._forms)
        if mcid == ARTIFACT or (mcid >= 0 and not is_apart):
            text.mcid = mcid

    def _end_mark(self, operands: str) -> None:
        text = self._text
        text.mcid, text.hidden, actual_text, first_run = self._marks.pop()
        if actual_text:
            text.end_span(first_run, actual_text)

    # Pictures and forms

    def _draw_object(self, operands: str) -> None:
        entry = self._resources.find("XObject", operands)
        stream = resolve(entry)
        if type(stream) is not Stream:
            self._canvas.damaged = self._canvas.damaged or entry is not None
        elif stream.name("Subtype") == "PS":
            return  # for PostScript printers alone
        elif stream.name("Subtype") != "Image":
            self._draw_form(stream)
        elif not self._text.hidden and not self._layers.hides(stream.get("OC")):
            add_image(self._canvas, stream, self._state, self._text.mcid)

    def _draw_inline_image(self, operands: str) -> None:
        if not self._text.hidden:
            add_inline_image(self._canvas, operands, self._state, self._text.mcid)

    def _draw_tile(self, tile: Stream, path: str) -> None:
        """A tile that fills the path alone is content. One that repeats is a background."""
        outside = self._state
        x0, top, x1, bottom = area = intersect(clip_of(path, outside.matrix)[0], outside.clip)
        matrix = multiply(tile.numbers("Matrix") or IDENTITY, self._origin)
        step = transform_box((0, 0, tile.number("XStep"), tile.number("YStep")), matrix)
        if x1 - x0 < _REPEATED * step.width and bottom - top < _REPEATED * step.height:
            self._state = State(self._origin, area)
            self._draw_text_of(tile)
            self._state = outside

    def _draw_text_of(self, form: Stream) -> None:
        position = self._text.matrix, self._text.advance
        with self._canvas.text_only():
            self._draw_form(form)
        self._text.matrix, self._text.advance = position

    def _draw_form(self, form: Stream) -> None:
        if any(form.key == outer.key for outer in self._forms):
            return
        text = self._text
        outside = self._state, self._saved, self._resources, self._marks, text.mcid, text.hidden
        state = self._state = self._state.copy()
        state.veiled = not state.opaque
        self._saved, self._marks = [], []
        if form.key not in self._opened:  # a chart may draw one marker many thousand times
            own = form.child("Resources")
            resources = Resources(own, self._fonts, self._resources) if own else None
            self._opened[form.key] = (
                self._read(form),
                resources,
                form.numbers("Matrix"),
                form.numbers("BBox"),
            )
        content, resources, matrix, box = self._opened[form.key]
        self._resources = resources or self._resources
        text.hidden = text.hidden or ("OC" in form and self._layers.hides(form["OC"]))
        if len(matrix) == 6:
            state.matrix = multiply(matrix, state.matrix)
        if len(box) == 4:
            state.clip = intersect(transform_box(box, state.matrix), state.clip)
        self._forms.append(form)
        FORM_DEPTH.check(len(self._forms))
        self._count(_FORM_COST + len(content) // _SKIMMED_BYTES)
        origin, self._origin = self._origin, state.matrix
        self._run(content)
        self._origin = origin
        self._forms.pop()
        self._state, self._saved, self._resources, self._marks, text.mcid, text.hidden = outside


@lru_cache(1024)
def _number(operands: str) -> float:
    return read_numbers(operands)[-1]


@lru_cache(1024)
def _color(space: Space, operands: str) -> int:
    return PATTERNED if "/" in operands else space(read_numbers(operands))


Handler = Callable[[Interpreter, str], None]


def _setter(field: str, convert: Callable[[float], float] = float) -> Handler:
    return lambda self, operands: setattr(self._state, field, convert(_number(operands)))


def _painter(filled: bool, stroked: bool, closing: str = "") -> Handler:
    return lambda self, operands: self._end_path(filled, stroked, closing)


_HANDLERS: dict[str, Handler] = {
    operator: handler
    for operators, handler in {
        "q": Interpreter._save,
        "Q": Interpreter._restore,
        "cm": Interpreter._concatenate,
        "gs": Interpreter._set_parameters,
        "w": _setter("line_width", abs),
        "cs": Interpreter._set_fill_space,
        "CS": Interpreter._set_stroke_space,
        "sc scn": Interpreter._set_fill,
        "SC SCN": Interpreter._set_stroke,
        "g rg k": Interpreter._set_device_fill,
        "G RG K": Interpreter._set_device_stroke,
        "W W*": Interpreter._clip,
        "n": _painter(False, False),
        "f F f*": _painter(True, False),
        "S": _painter(False, True),
        "s": _painter(False, True, " h"),
        "B B* b b*": _painter(True, True),
        "sh": Interpreter._shade,
        "BT": Interpreter._begin_text,
        "Tf": Interpreter._set_font,
        "Tc": _setter("char_spacing"),
        "Tw": _setter("word_spacing"),
        "Tz": _setter("stretch", lambda percent: percent / 100),
        "TL": _setter("leading"),
        "Ts": _setter("rise"),
        "Tr": Interpreter._set_text_mode,
        "Tm": Interpreter._set_text_matrix,
        "Td": Interpreter._move,
        "TD": Interpreter._move_and_lead,
        "T*": Interpreter._next_line,
        "Tj TJ": Interpreter._show,
        "'": Interpreter._show_on_next_line,
        '"': Interpreter._show_spaced,
        "BMC BDC": Interpreter._begin_mark,
        "EMC": Interpreter._end_mark,
        "Do": Interpreter._draw_object,
        " ".join(IGNORED): lambda self, operands: None,
        "EI": Interpreter._draw_inline_image,
    }.items()
    for operator in operators.split()
} | {"": Interpreter._end}
