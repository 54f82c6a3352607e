"""What a viewer draws over a page: links, filled-in fields and typed notes."""

from contextlib import suppress

from untypeset.geometry import Box
from untypeset.page import ASCENT, DESCENT, Link, Run, Style
from untypeset.pdf.content import Interpreter
from untypeset.pdf.matrix import IDENTITY, Matrix, multiply, transform_box
from untypeset.pdf.navigation import Destinations, tidy
from untypeset.pdf.objects import DAMAGE, Dictionary, Stream, as_dictionary, decode_text, resolve
from untypeset.pdf.state import Canvas

_HIDDEN, _NO_VIEW = 1 << 1, 1 << 5
_PASSWORD, _PUSH_BUTTON = 1 << 13, 1 << 16
# Real fields have a parent or two.
_MOST_ANCESTORS = 16
# In points: what viewers use for a field whose appearance they have to make up.
_FIELD_SIZE = 10.0
# In ems: a character's width where there is no font to say.
_CHARACTER_WIDTH = 0.5


def read_links(page: Dictionary, matrix: Matrix, destinations: Destinations) -> list[Link]:
    links = []
    for annotation in map(as_dictionary, page.several("Annots")):
        if annotation.name("Subtype") != "Link":
            continue
        with suppress(*DAMAGE):
            if target := _target(annotation, destinations):
                links += [Link(*box, target) for box in _link_boxes(annotation, matrix)]
    return links


def _target(link: Dictionary, destinations: Destinations) -> str:
    if uri := link.child("A").string("URI"):
        is_wide = uri.startswith(b"\xfe\xff")
        return (decode_text(uri) if is_wide else uri.decode(errors="replace")).strip(" \0\r\n")
    page, top = destinations.target_of(link)
    return f"#page={page}&y={round(top or 0)}" if page else ""


def _link_boxes(link: Dictionary, matrix: Matrix) -> list[Box]:
    """A link that wraps has a quadrilateral for each line."""
    points = link.numbers("QuadPoints")
    if len(points) < 16:
        return [transform_box(link.numbers("Rect"), matrix)]
    quads = [points[start : start + 8] for start in range(0, len(points) - 7, 8)]
    return [
        transform_box((min(q[::2]), min(q[1::2]), max(q[::2]), max(q[1::2])), matrix) for q in quads
    ]


def draw_annotations(
    page: Dictionary, matrix: Matrix, interpreter: Interpreter, canvas: Canvas
) -> None:
    for annotation in map(as_dictionary, page.several("Annots")):
        if annotation.name("Subtype") not in ("Widget", "FreeText"):
            continue
        if annotation.integer("F") & (_HIDDEN | _NO_VIEW):
            continue
        with suppress(*DAMAGE):
            box = transform_box(annotation.numbers("Rect"), matrix)
            if box.area and canvas.page.box.holds(box):
                _draw(_with_inherited(annotation), box, matrix, interpreter, canvas.page.runs)


def _with_inherited(widget: Dictionary) -> Dictionary:
    field = Dictionary(widget)
    for _ in range(_MOST_ANCESTORS):
        if not (widget := widget.child("Parent")):
            break
        field = Dictionary(widget | field)
    return field


def _draw(
    field: Dictionary, box: Box, matrix: Matrix, interpreter: Interpreter, runs: list[Run]
) -> None:
    if field.name("FT") == "Btn":
        if not field.integer("Ff") & _PUSH_BUTTON:
            is_on = (field.name("AS") or field.name("V")) not in ("", "Off")
            for run in runs:
                if run.text in "☐□❏❑○◯" and box.holds(run):  # the page has drawn the box itself
                    run.text = "☑" if is_on else "☐"
                    return
            runs += _write("☑" if is_on else "☐", box)
        return
    count = len(runs)
    appearance = field.child("AP").value("N")
    if type(appearance) is Stream:
        interpreter.draw_appearance(appearance, multiply(_fit(appearance, field), matrix))
    if len(runs) == count and not field.integer("Ff") & _PASSWORD:
        key = "V" if field.name("Subtype") == "Widget" else "Contents"
        values = [decode_text(v) for v in map(resolve, field.several(key)) if type(v) is bytes]
        runs += _write(", ".join(values), box)


def _fit(appearance: Stream, annotation: Dictionary) -> Matrix:
    """What stretches an appearance over its annotation's rectangle."""
    own = multiply(appearance.numbers("Matrix") or IDENTITY, IDENTITY)
    drawn = transform_box(appearance.numbers("BBox"), own)
    wanted = transform_box(annotation.numbers("Rect"), IDENTITY)
    across, down = wanted.width / drawn.width, wanted.height / drawn.height
    return across, 0.0, 0.0, down, wanted.x0 - drawn.x0 * across, wanted.top - drawn.top * down


def _write(value: str, box: Box) -> list[Run]:
    """Runs for a value that has no appearance, a line of it to each line in the box."""
    lines = [words for line in value.splitlines() if (words := tidy(line).split())]
    size = max(round(min(_FIELD_SIZE, box.height / max(len(lines), 1)), 1), 0.1)
    style = Style("Helvetica", size)
    top = box.top + (max(box.height - size, 0) / 2 if box.height < 3 * size else 0)
    runs = []
    for index, words in enumerate(lines):
        baseline = (top if len(lines) == 1 else box.top + index * size) + ASCENT * size
        step = min(_CHARACTER_WIDTH * size, box.width / len(" ".join(words)))
        x = box.x0
        for word in words:
            end = x + step * len(word)
            above, below = baseline - ASCENT * size, baseline + DESCENT * size
            runs.append(Run(word, x, above, end, below, baseline, style, spaced=True))
            x = end + step
    return runs
