"""Runs a page's drawing operators."""

import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from untypeset.limits import FORM_DEPTH, INFLATED_BYTES, OPERATORS
from untypeset.page import ARTIFACT, Picture, Shape
from untypeset.pdf.color import PATTERNED, Space, device_color, read_space
from untypeset.pdf.filters import BrokenStreamError
from untypeset.pdf.fonts import Fonts
from untypeset.pdf.matrix import IDENTITY, Matrix, intersect, multiply, transform_box
from untypeset.pdf.objects import DAMAGE, Dictionary, Stream, resolve
from untypeset.pdf.operators import split_operators
from untypeset.pdf.paths import paint, path_bounds, read_numbers
from untypeset.pdf.state import Canvas, State
from untypeset.pdf.syntax import REGULAR, unescape_name
from untypeset.pdf.text import TextWriter

_NAME = re.compile(rf"/({REGULAR}*)", re.ASCII)
_MCID = re.compile(r"/MCID\s+(\d{1,9})")


class Interpreter:
    def __init__(self, canvas: Canvas, fonts: Fonts, matrix: Matrix, resources: Dictionary) -> None:
        self._canvas = canvas
        self._fonts = fonts
        self._resources = resources
        self._state = State(matrix, canvas.page.box)
        self._saved: list[State] = []
        self._text = TextWriter(canvas)
        self._path = ""
        self._clipping = False
        self._marks: list[tuple[int, bool]] = []
        self._forms: list[int] = []
        self._operators = 0
        self._bytes = 0

    def run(self, streams: list[object]) -> None:
        """Draw a page's or a form's content, which may be cut into streams between any tokens."""
        content = b"\n".join([self._read(resolve(stream)) for stream in streams])
        allowed = OPERATORS.most - self._operators
        count = 0
        for count, (operands, operator) in enumerate(split_operators(content), 1):
            if count > allowed:
                break
            handler = _HANDLERS.get(operator)
            if handler is not None:
                try:
                    handler(self, operands)
                except DAMAGE:
                    continue  # viewers skip an operator whose operands are wrong
            elif operator not in _IGNORED and _PATH.fullmatch(operator):
                self._path += operands + operator
        self._operators += count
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

    def _resource(self, kind: str, operands: str) -> object:
        return self._resources.child(kind).get(_names(operands)[-1])

    # The graphics state

    def _save(self, operands: str) -> None:
        self._saved.append(self._state.copy())

    def _restore(self, operands: str) -> None:
        self._state = self._saved.pop()

    def _concatenate(self, operands: str) -> None:
        self._state.matrix = multiply(read_numbers(operands)[-6:], self._state.matrix)

    def _set_parameters(self, operands: str) -> None:
        state = self._state
        parameters = self._resources.child("ExtGState").child(_names(operands)[-1])
        state.line_width = parameters.number("LW", state.line_width)
        state.fill_alpha = parameters.number("ca", state.fill_alpha)
        state.stroke_alpha = parameters.number("CA", state.stroke_alpha)
        if "Font" in parameters:
            font, size = parameters.several("Font")
            state.font, state.font_size = self._fonts.get(font), float(size)

    def _space(self, operands: str) -> Space:
        return read_space(self._resource("ColorSpace", operands) or _names(operands)[-1])

    def _set_fill_space(self, operands: str) -> None:
        self._state.fill_space, self._state.fill = self._space(operands), 0

    def _set_stroke_space(self, operands: str) -> None:
        self._state.stroke_space, self._state.stroke = self._space(operands), 0

    def _set_fill(self, operands: str) -> None:
        self._state.fill = _color(self._state.fill_space, operands)

    def _set_stroke(self, operands: str) -> None:
        self._state.stroke = _color(self._state.stroke_space, operands)

    def _set_device_fill(self, operands: str) -> None:
        self._state.fill_space, self._state.fill = device_color, _color(device_color, operands)

    def _set_device_stroke(self, operands: str) -> None:
        self._state.stroke_space, self._state.stroke = device_color, _color(device_color, operands)

    # Paths

    def _clip(self, operands: str) -> None:
        self._clipping = True

    def _end_path(self, filled: bool, stroked: bool, closing: str = "") -> None:
        path, clipping, state = self._path, self._clipping, self._state
        self._path, self._clipping = "", False
        if (filled or stroked) and not self._text.hidden:
            paint(self._canvas.page, path + closing, state, filled, stroked)
        if clipping:
            state.clip = intersect(path_bounds(path, state.matrix), state.clip)

    def _shade(self, operands: str) -> None:
        x0, top, x1, bottom = self._state.clip
        if x0 < x1 and top < bottom and not self._text.hidden:
            self._canvas.page.shapes.append(Shape(x0, top, x1, bottom, filled=True))

    # Text

    def _begin_text(self, operands: str) -> None:
        self._text.matrix, self._text.advance = IDENTITY, 0.0

    def _set_font(self, operands: str) -> None:
        self._state.font = self._fonts.get(self._resource("Font", operands))
        self._state.font_size = _number(operands)

    def _set_text_matrix(self, operands: str) -> None:
        a, b, c, d, e, f = read_numbers(operands)[-6:]
        self._text.matrix, self._text.advance = (a, b, c, d, e, f), 0.0

    def _move(self, operands: str) -> None:
        x, y = read_numbers(operands)[-2:]
        text = self._text
        a, b, c, d, e, f = text.matrix
        text.matrix, text.advance = (a, b, c, d, e + x * a + y * c, f + x * b + y * d), 0.0

    def _move_and_lead(self, operands: str) -> None:
        self._move(operands)
        self._state.leading = -_number(operands)

    def _next_line(self, operands: str) -> None:
        self._move(f"0 {-self._state.leading}")

    def _show(self, operands: str) -> None:
        self._text.show(operands, self._state.font or self._fonts.get(None), self._state)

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
        self._marks.append((text.mcid, text.hidden))
        if mcid := _MCID.search(operands):
            text.mcid = int(mcid[1])
        if "/Artifact" in operands:
            text.mcid = ARTIFACT

    def _end_mark(self, operands: str) -> None:
        self._text.mcid, self._text.hidden = self._marks.pop()

    # Pictures and forms

    def _draw_object(self, operands: str) -> None:
        stream = resolve(self._resource("XObject", operands))
        if type(stream) is not Stream:
            return
        if stream.name("Subtype") == "Image":
            self._add_picture(str(stream.key))
        else:
            self.draw_form(stream)

    def _draw_inline_image(self, operands: str) -> None:
        self._add_picture(f"inline-{zlib.crc32(operands.strip().encode('latin-1')):08x}")

    def _add_picture(self, key: str) -> None:
        state = self._state
        x0, top, x1, bottom = intersect(transform_box((0, 0, 1, 1), state.matrix), state.clip)
        if x0 < x1 and top < bottom and state.fill_alpha and not self._text.hidden:
            self._canvas.page.pictures.append(Picture(x0, top, x1, bottom, key, self._text.mcid))

    def draw_form(self, form: Stream) -> None:
        if form.key in self._forms:
            return
        text = self._text
        outside = self._state, self._saved, self._resources, self._marks, text.mcid, text.hidden
        state = self._state = self._state.copy()
        self._saved, self._marks = [], []
        self._resources = form.child("Resources") or self._resources
        with suppress(ValueError):
            state.matrix = multiply(form.numbers("Matrix"), state.matrix)
        with suppress(ValueError):
            state.clip = intersect(transform_box(form.numbers("BBox"), state.matrix), state.clip)
        self._forms.append(form.key)
        FORM_DEPTH.check(len(self._forms))
        self.run([form])
        self._forms.pop()
        self._state, self._saved, self._resources, self._marks, text.mcid, text.hidden = outside


@lru_cache(1024)
def _names(operands: str) -> list[str]:
    return [unescape_name(name) for name in _NAME.findall(operands)]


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


_PATH = re.compile(r"(?:[mlcvyh]|re)(?![A-Za-z*]).*", re.DOTALL)
_IGNORED = {"ET", "J", "j", "M", "d", "i", "ri", ""}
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
        "Tr": _setter("text_mode", int),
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
        "EI": Interpreter._draw_inline_image,
    }.items()
    for operator in operators.split()
}
