"""What a viewer draws over a page: links, filled-in fields, typed notes, stamps and marks."""

from contextlib import suppress

from untypeset.document import Notice
from untypeset.geometry import Box
from untypeset.page import ASCENT, DESCENT, Link, Rule, Run, Style
from untypeset.pdf.content import Interpreter
from untypeset.pdf.layers import Layers
from untypeset.pdf.matrix import IDENTITY, Matrix, multiply, transform_box
from untypeset.pdf.navigation import Destinations, tidy
from untypeset.pdf.objects import DAMAGE, Dictionary, Stream, as_dictionary, decode_text, resolve
from untypeset.pdf.state import Canvas

_HIDDEN, _NO_VIEW = 1 << 1, 1 << 5
_PASSWORD, _PUSH_BUTTON, _COMBO = 1 << 13, 1 << 16, 1 << 17
# Those whose /Contents a viewer shows in a note beside the page.
_COMMENTS = {"Text", "Highlight", "Underline", "Squiggly", "StrikeOut", "Caret", "Square", "Circle"}
_EMPTY_BOXES = set("☐□❏❑○◯")
# In points: the line that strikes out.
_STROKE = 0.5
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
                links += [Link(*box, target) for box in _line_boxes(annotation, matrix)]
    return links


def _target(link: Dictionary, destinations: Destinations) -> str:
    if uri := link.child("A").string("URI"):
        is_wide = uri.startswith(b"\xfe\xff")
        return (decode_text(uri) if is_wide else uri.decode(errors="replace")).strip(" \0\r\n")
    return destinations.address_of(link)


def _line_boxes(annotation: Dictionary, matrix: Matrix) -> list[Box]:
    """An annotation that wraps has a quadrilateral for each line."""
    points = annotation.numbers("QuadPoints")
    if len(points) < 16:
        return [transform_box(annotation.numbers("Rect"), matrix)]
    quads = [points[start : start + 8] for start in range(0, len(points) - 7, 8)]
    return [
        transform_box((min(q[::2]), min(q[1::2]), max(q[::2]), max(q[1::2])), matrix) for q in quads
    ]


def draw_annotations(
    page: Dictionary, matrix: Matrix, interpreter: Interpreter, canvas: Canvas, layers: Layers
) -> None:
    has_comments = False
    runs = canvas.page.runs
    own_runs = len(runs)
    annotations = map(as_dictionary, page.several("Annots"))
    drawn = [each for each in annotations if each.name("Subtype") not in ("Link", "Popup")]
    empty_boxes = [run for run in runs if run.text in _EMPTY_BOXES] if drawn else []
    for annotation in drawn:
        kind = annotation.name("Subtype")
        if annotation.integer("F") & (_HIDDEN | _NO_VIEW):
            continue
        with suppress(*DAMAGE):
            box = transform_box(annotation.numbers("Rect"), matrix)
            if layers.hides(annotation.get("OC")):
                continue
            has_comments |= kind in _COMMENTS and bool(annotation.text("Contents").strip())
            if not (box.area and canvas.page.box.holds(box)):
                continue
            if kind in ("Widget", "FreeText", "Stamp"):
                field = _with_inherited(annotation)
                if field.name("FT") == "Btn":
                    runs += _tick(field, box, empty_boxes)
                else:
                    _draw(field, box, matrix, interpreter, runs)
            elif kind == "StrikeOut":
                canvas.page.rules += map(_stroke_through, _line_boxes(annotation, matrix))
            elif kind == "Square" and _is_opaque(annotation):
                canvas.covers.append((len(runs), box))
    canvas.annotated = runs[own_runs:]
    if has_comments:
        cause = "Comments on this page were left out."
        remedy = "Read them in a PDF viewer."
        canvas.page.notices.append(Notice("comments", canvas.page.number, cause, remedy))


def _stroke_through(line: Box) -> Rule:
    middle = (line.top + line.bottom) / 2
    return Rule(line.x0, middle - _STROKE / 2, line.x1, middle + _STROKE / 2)


def _is_opaque(square: Dictionary) -> bool:
    """Whether it is filled, and neither it nor its appearance lets the page show through."""
    states = square.child("AP").child("N").child("Resources").child("ExtGState").values()
    return bool(square.numbers("IC")) and all(
        min(settings.number("CA", 1), settings.number("ca", 1)) >= 1
        and settings.name("BM") in ("", "Normal")
        for settings in (square, *map(as_dictionary, states))
    )


def _with_inherited(widget: Dictionary) -> Dictionary:
    field = Dictionary(widget)
    for _ in range(_MOST_ANCESTORS):
        if not (widget := widget.child("Parent")):
            break
        field = Dictionary(widget | field)
    return field


def _tick(button: Dictionary, box: Box, empty_boxes: list[Run]) -> list[Run]:
    """A sign for a check box or radio button. Where the page has drawn one, that is changed."""
    if button.integer("Ff") & _PUSH_BUTTON:
        return []
    sign = "☐" if (button.name("AS") or button.name("V")) in ("", "Off") else "☑"
    for run in empty_boxes:
        if box.holds(run):
            run.text = sign
            return []
    return _write(sign, box)


def _draw(
    field: Dictionary, box: Box, matrix: Matrix, interpreter: Interpreter, runs: list[Run]
) -> None:
    count = len(runs)
    appearance = field.child("AP").value("N")
    if type(appearance) is Dictionary:  # one for each state
        appearance = appearance.value(field.name("AS"))
    # A list box shows all its choices, and marks the chosen ones by colour alone.
    is_list = field.name("FT") == "Ch" and not field.integer("Ff") & _COMBO and field.several("V")
    if type(appearance) is Stream and not is_list:
        see_through = field.number("CA", 1) < 1
        interpreter.draw_appearance(
            appearance, multiply(_fit(appearance, field), matrix), see_through
        )
    key = {"Widget": "V", "FreeText": "Contents"}.get(field.name("Subtype"))
    if key and len(runs) == count and not field.integer("Ff") & _PASSWORD:
        runs += _write(_wording(field, key), box)


def _wording(field: Dictionary, key: str) -> str:
    """The values under the key. A choice may be stored under one name and shown under another."""
    options = [[*map(resolve, pair)] for pair in field.array("Opt") if type(pair) is list and pair]
    shown = {pair[0]: pair[-1] for pair in options}
    values = [shown.get(v, v) for v in map(resolve, field.several(key)) if type(v) is bytes]
    return ", ".join([decode_text(value) for value in values if type(value) is bytes])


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
