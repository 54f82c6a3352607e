import pytest

from handmade import make_pdf, text
from untypeset import convert

PROSE = "Some ordinary words that go on for long enough to fill most of a line."


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_link_finds_its_heading_however_the_pages_are_turned(rotation):
    content = text("See section 2 for that.", y=100)
    for y, title in ((200, "1 Methods"), (500, "2 Results")):
        content += text(title, y=y, size=18, font="F2")
        content += "".join(text(PROSE, y=y + 30 + 14 * n) for n in range(6))
    link = "<</Subtype/Link/Rect[94 695 145 712]/Dest[50 0 R/XYZ 72 316 0]>>"
    document = convert(make_pdf(content, page=f"/Rotate {rotation}/Annots[{link}]"))
    assert "[section 2](#2-results)" in document.markdown()
