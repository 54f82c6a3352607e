"""Raster images, whose pixels are never decoded."""

from untypeset.limits import ITEMS
from untypeset.page import Picture, Rule
from untypeset.pdf.matrix import intersect, transform_box
from untypeset.pdf.objects import Dictionary, Stream
from untypeset.pdf.paths import RULE_THICKNESS
from untypeset.pdf.state import Canvas, State

# Pixels. Ghostscript and Word draw rules by stretching an image of no more.
_RULE_PIXELS = 64


def add_image(canvas: Canvas, image: Stream, state: State, mcid: int) -> None:
    _add(canvas, image, str(image.key), state, mcid)


def add_inline_image(canvas: Canvas, operands: str, state: State, mcid: int) -> None:
    """The operands are what `tidying` leaves of it."""
    width, height, bits, is_stencil, checksum = map(int, operands.split()[-5:])
    image = Dictionary(Width=width, Height=height, BitsPerComponent=bits, ImageMask=is_stencil == 1)
    _add(canvas, image, f"inline-{checksum:08x}", state, mcid)


def _add(canvas: Canvas, image: Dictionary, key: str, state: State, mcid: int) -> None:
    page = canvas.page
    x0, top, x1, bottom = box = intersect(transform_box((0, 0, 1, 1), state.matrix), state.clip)
    if not (x0 < x1 and top < bottom and state.fill_alpha):
        return
    ITEMS.check(len(page.pictures) + len(page.rules))
    is_thin = min(x1 - x0, bottom - top) <= RULE_THICKNESS
    if is_thin and image.integer("Width") * image.integer("Height") <= _RULE_PIXELS:
        page.rules.append(Rule(*box, state.fill))
        return
    page.pictures.append(Picture(*box, key, mcid))
    is_stencil = image.value("ImageMask") is True
    if is_stencil or image.integer("BitsPerComponent") == 1:
        canvas.bilevel_area += (x1 - x0) * (bottom - top)
    is_solid = not is_stencil and not image.keys() & {"SMask", "Mask", "SMaskInData"}
    is_upright = not state.matrix[0] * state.matrix[1]
    if is_solid and is_upright and state.opaque:
        canvas.picture_covers.append((len(page.runs), box))
