from contextlib import closing
from io import BytesIO

import pytest
from reportlab.pdfgen.canvas import Canvas

from untypeset.errors import InputError
from untypeset.geometry import Box
from untypeset.pdf.render import Renderer


@pytest.fixture
def renderer():
    """A page of 201 by 100 points with a red square in its top left corner."""
    file = BytesIO()
    canvas = Canvas(file, pagesize=(201, 100))
    canvas.setFillColorRGB(1, 0, 0)
    canvas.rect(0, 80, 20, 20, stroke=0, fill=1)
    canvas.save()
    with closing(Renderer(file.getvalue())) as opened:
        yield opened


@pytest.mark.parametrize(("grey", "channels"), [(True, 1), (False, 3)])
def test_rows_have_no_padding(renderer, grey, channels):
    pixels = renderer.render(1, 1, grey=grey)
    assert pixels[:3] == (201, 100, channels)
    assert len(pixels.data) == 201 * 100 * channels


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_box_is_taken_from_the_turned_page(renderer, turn):
    box = Box(2, 2, 18, 18).turned(turn, *renderer.size(1))
    assert renderer.render(1, 2, box, turn=turn).data == b"\xff\0\0" * 32 * 32


def test_what_cannot_be_drawn_is_an_input_error(renderer):
    with pytest.raises(InputError, match="Page 2 could not be drawn"):
        renderer.render(2, 1)
    with pytest.raises(InputError, match="Page 1 could not be drawn"):
        renderer.render(1, 1, Box(300, 0, 400, 50))
    with pytest.raises(InputError, match="The file could not be drawn"):
        Renderer(b"%PDF-1.7 and nothing more")
