"""Convert a made-up file while the user looks for a real one.

A worker's first conversion is several times slower than later ones: it imports what is loaded on
demand, and the browser has yet to optimise the interpreter.
"""

from untypeset.browser.pages import copy
from untypeset.browser.result import describe
from untypeset.pipeline import convert

_PROSE = b"[(Some) -250 (w) 20 (ords) -250 (of running text that go on to the end of a line)]TJ T* "
_FORMULA = b"(where )Tj /M 10 Tf (x)Tj /T 10 Tf ( = 2.)Tj T* "
_GRID = b"".join(b"%d %d 90 20 re S " % (x, y) for x in (72, 162) for y in (60, 80))
_CELLS = b"BT /T 9 Tf 76 86 Td (a)Tj 90 0 Td (b)Tj 0 -20 Td (2)Tj -90 0 Td (1)Tj ET "
_CONTENT = b"BT /T 10 Tf 12 TL 72 740 Td %s ET %s" % ((_PROSE * 9 + _FORMULA) * 5, _GRID + _CELLS)
_FILE = b"""%%PDF-1.7
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<<
/T<</Subtype/Type1/BaseFont/Times-Roman/Encoding<</Differences[1/aleph]>>>>
/M<</Subtype/Type1/BaseFont/CMMI10/FirstChar 120/Widths[572]>>>>>>>> endobj
4 0 obj <</Length %d>> stream
%s
endstream endobj
trailer <</Root 1 0 R>>
""" % (len(_CONTENT), _CONTENT)


def rehearse() -> None:
    describe(copy(convert(_FILE)), {})
