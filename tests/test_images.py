import io
import random
import sys

import pytest
from PIL import Image

from handmade import make_pdf, stream, text
from untypeset import images
from untypeset.document import Document, Figure, Formula, PageInfo, Place
from untypeset.errors import OptionError
from untypeset.geometry import Box
from untypeset.pdf.render import Pixels

RED_SQUARE = "1 0 0 rg 100 600 100 100 re f\n"
SQUARE = Place(1, Box(100, 100, 200, 200))


def document_of(blocks, turn=0):
    return Document(blocks, [PageInfo(number, "", 600, 800, turn) for number in (1, 9)])


def decode(data):
    return Image.open(io.BytesIO(data)).convert("RGB")


def test_figures_and_formulas_without_latex_get_pictures():
    figures = [Figure(places=[SQUARE]), Figure(places=[SQUARE])]
    unsure, sure = Formula("", "x", places=[SQUARE]), Formula("x", "x", places=[SQUARE])
    images.add_images(document_of([*figures, unsure, sure]), make_pdf(RED_SQUARE))
    names = [block.image.name for block in (*figures, unsure)]
    assert names == ["page-1-figure-1.png", "page-1-figure-2.png", "page-1-formula-1.png"]
    assert sure.image is None
    picture = decode(figures[0].image.data)
    assert picture.getpixel((10, 10)) == picture.getpixel((245, 245)) == (255, 0, 0)
    assert picture.getpixel((0, 0)) == (255, 255, 255)


def test_a_sideways_figure_is_drawn_upright():
    figure = Figure(places=[Place(1, Box(100, 100, 200, 400))])
    images.add_images(document_of([figure], turn=90), make_pdf(RED_SQUARE))
    picture = decode(figure.image.data)
    assert picture.width > 2 * picture.height
    assert picture.getpixel((picture.width - 10, 10)) == (255, 0, 0)


def test_a_masked_cmyk_picture_looks_as_it_does_on_the_page():
    size = "/Subtype/Image/Width 2/Height 1/BitsPerComponent 8"
    cyan = stream(b"\xff\0\0\0" * 2, size + "/ColorSpace/DeviceCMYK/SMask 4 0 R")
    left_half = stream(b"\xff\0", size + "/ColorSpace/DeviceGray")
    content = RED_SQUARE + "100 0 0 100 100 600 cm /Cyan Do"
    pdf = make_pdf(content, resources="/XObject<</Cyan 3 0 R>>", objects={3: cyan, 4: left_half})
    figure = Figure(places=[SQUARE])
    images.add_images(document_of([figure]), pdf)
    picture = decode(figure.image.data)
    red, _, blue = picture.getpixel((10, 100))
    assert red < 50 < 200 < blue
    assert picture.getpixel((245, 100)) == (255, 0, 0)


def test_a_poster_is_drawn_at_a_lower_resolution():
    figure = Figure(places=[Place(1, Box(0, 0, 5000, 5000))])
    images.add_images(document_of([figure]), make_pdf(RED_SQUARE, page="/MediaBox[0 0 5000 5000]"))
    width, height = decode(figure.image.data).size
    assert width * height == pytest.approx(images.MOST_PIXELS, rel=0.01)


def test_a_picture_that_cannot_be_drawn_costs_only_itself():
    document = document_of([Figure(places=[SQUARE._replace(page=9)]), Figure(places=[SQUARE])])
    images.add_images(document, make_pdf(RED_SQUARE))
    assert [block.image is not None for block in document.blocks] == [False, True]
    assert [(notice.kind, notice.page) for notice in document.notices] == [("undrawn-picture", 9)]


def test_chinese_in_a_font_that_is_not_embedded_is_drawn_or_reported():
    figure = Figure(labels=["产量"], places=[SQUARE])
    document = document_of([figure])
    images.add_images(document, make_pdf(text("产量", 120, 150)))
    drawn = decode(figure.image.data).convert("L").getextrema()[0] < 128
    assert [notice.kind for notice in document.notices] == ([] if drawn else ["no-cjk-font"])


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "untypeset.pdf.render")
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(OptionError, match=r'pip install "\.\[images\]"'):
        images.add_images(document_of([Figure(places=[SQUARE])]), make_pdf(RED_SQUARE))


@pytest.mark.parametrize("kind", ["noise", "gradient", "grey"])
def test_png_is_lossless(kind):
    row = random.Random(1).randbytes(3 * 50)
    data = {
        "noise": random.Random(2).randbytes(40 * len(row)),
        "gradient": bytes((value - 7 * y) % 256 for y in range(40) for value in row),
        "grey": bytes(value for value in row[:50] for _ in range(3)) * 40,
    }[kind]
    assert decode(images.encode_png(Pixels(50, 40, 3, data))).tobytes() == data
