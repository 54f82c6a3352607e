"""Small PDFs written by hand, operator by operator."""

from untypeset.pdf import PdfFile

# /F1 to /F5, on every page.
STANDARD_FONTS = ["Helvetica", "Helvetica-Bold", "Times-Italic", "Courier", "Symbol"]
# /ZH, on every page: Chinese that is not embedded, shown as UTF-16.
CHINESE_FONT = (
    "<</Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<<"
    "/Subtype/CIDFontType0/BaseFont/STSong-Light/W[1 95 500]"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>>>]>>"
)
WIDTH, HEIGHT = 600, 800
FIRST_PAGE = 50  # page N is object FIRST_PAGE + N - 1; numbers from 3 up to it are the test's own


def _bytes(source):
    return source if isinstance(source, bytes) else source.encode("latin-1")


def stream(data, entries=""):
    data = _bytes(data)
    return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (_bytes(entries), len(data), data)


def text(words, x=72, y=100, size=12, font="F1"):
    """Operators that draw one line. `y` is its baseline, from the top of the page."""
    if max(words, default="") > "\xff":
        font, codes = "ZH", words.encode("utf-16-be")
    else:
        codes = words.encode("latin-1")
    return f"BT /{font} {size} Tf {x} {HEIGHT - y} Td <{codes.hex()}> Tj ET\n"


def make_pdf(*contents, fonts="", resources="", page="", catalog="", trailer="", objects=None):
    """A page for each content stream. The other strings are entries to add to those dictionaries.

    `objects` maps object numbers to their source.
    """
    for index, name in enumerate(STANDARD_FONTS, 1):
        encoding = "" if name == "Symbol" else "/Encoding/WinAnsiEncoding"
        fonts += f"/F{index}<</Type/Font/Subtype/Type1/BaseFont/{name}{encoding}>>"
    numbers = range(FIRST_PAGE, FIRST_PAGE + len(contents))
    kids = " ".join(f"{number} 0 R" for number in numbers)
    bodies = {
        1: f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        2: f"<</Type/Pages/Kids[{kids}]/Count {len(contents)}/MediaBox[0 0 {WIDTH} {HEIGHT}]"
        f"/Resources<</Font<<{fonts}/ZH{CHINESE_FONT}>>{resources}>>>>",
    }
    for number, content in zip(numbers, contents, strict=True):
        bodies[number] = f"<</Type/Page/Parent 2 0 R/Contents {number + len(contents)} 0 R{page}>>"
        bodies[number + len(contents)] = stream(content)
    bodies |= objects or {}
    data = bytearray(b"%PDF-1.7\n")
    table = bytearray(b"xref\n0 1\n0000000000 65535 f \n")
    for number, body in sorted(bodies.items()):
        table += b"%d 1\n%010d 00000 n \n" % (number, len(data))
        data += b"%d 0 obj\n%s\nendobj\n" % (number, _bytes(body))
    end = (
        f"trailer\n<</Size {max(bodies) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(data)}\n%%EOF\n"
    )
    return bytes(data + table + _bytes(end))


def read_page(content, **options):
    """The Page that a content stream draws. The options are those of `make_pdf`."""
    return PdfFile(make_pdf(content, **options)).page(1)


def words_of(page):
    return [run.text for run in page.runs]
