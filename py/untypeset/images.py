"""Draw a document's figures, and the formulas that have no LaTeX, as they look on the page."""

import math
import struct
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from untypeset.document import Document, Figure, Formula, Image, Notice, PageInfo, walk
from untypeset.errors import InputError, OptionError
from untypeset.geometry import Box
from untypeset.scripts import has_unspaced, is_hangul

if TYPE_CHECKING:
    from untypeset.pdf.render import Pixels, Renderer

SCALE = 2.5  # pixels per point, or 180 dpi: a chart's smallest labels stay legible
MOST_PIXELS = 2_000_000  # a full page at about 145 dpi
PADDING = 1.5  # points; strokes and accents reach a little past their boxes
SAMPLE_ROWS = 32  # enough to tell a photograph from flat art
COMPRESSION = 5  # zlib's higher levels take much longer, and save little

# One Chinese character in a font that the file doesn't embed.
_FONT_PROBE = b"""%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 12 12]/Contents 4 0 R/Resources<</Font<</F<<
/Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<<
/Subtype/CIDFontType0/BaseFont/STSong-Light/FontDescriptor<</Flags 6>>
/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>>>]>>>>>>>>endobj
4 0 obj<</Length 31>>stream
BT /F 10 Tf 1 2 Td <56fe> Tj ET
endstream endobj
trailer<</Root 1 0 R>>"""


def pictured_blocks(document: Document) -> list[Figure | Formula]:
    """The blocks that get a picture. Asking costs little, and needs no renderer."""
    return [
        block
        for block in walk(document.blocks)
        if (isinstance(block, Figure) or (isinstance(block, Formula) and not block.latex))
        and block.places
    ]


def needs_cjk_font(document: Document) -> bool:
    """Whether some picture has Chinese, Japanese or Korean text, whose font the file may lack."""
    text = "".join(
        "".join(block.labels) if isinstance(block, Figure) else block.text
        for block in pictured_blocks(document)
    )
    return bool(has_unspaced(text)) or any(map(is_hangul, text))


def require_renderer() -> "type[Renderer]":
    try:
        from untypeset.pdf.render import Renderer
    except ImportError as error:
        raise OptionError(
            "images-missing", 'Pictures need the images extra: pip install ".[images]"'
        ) from error
    return Renderer


def add_images(document: Document, data: bytes, password: str = "") -> None:
    for _ in render_images(document, data, password):
        pass


def render_images(
    document: Document, data: bytes, password: str = ""
) -> Iterator[Figure | Formula]:
    """Fill in the `image` of each pictured block, and yield the block.

    One that can't be drawn keeps its marker, and the document gets a notice.
    """
    blocks = pictured_blocks(document)
    if not blocks:
        return
    open_file = require_renderer()
    if needs_cjk_font(document) and not _has_cjk_font():
        cause = "This computer has no Chinese font, so pictures may lack their Chinese labels."
        remedy = "Install one, such as Noto Sans CJK, and convert again."
        document.notices.append(Notice("no-cjk-font", None, cause, remedy))
    try:
        renderer = open_file(data, password)
    except InputError as error:
        document.notices.append(_undrawn(error, None))
        return
    pages = {page.number: page for page in document.pages}
    with closing(renderer):
        for block, name in zip(blocks, _names(blocks), strict=True):
            number, box = block.places[0]
            try:
                block.image = Image(name, encode_png(_draw(renderer, pages[number], box)))
            except InputError as error:
                document.notices.append(_undrawn(error, number))
            yield block


def _names(blocks: list[Figure | Formula]) -> list[str]:
    counts: Counter[str] = Counter()
    names = []
    for block in blocks:
        stem = f"page-{block.places[0].page}-{'figure' if isinstance(block, Figure) else 'formula'}"
        counts[stem] += 1
        names.append(f"{stem}-{counts[stem]}.png")
    return names


def _draw(renderer: "Renderer", page: PageInfo, box: Box) -> "Pixels":
    """The right way up, on a page that is printed sideways."""
    box = box.grown(PADDING).turned(page.turn, page.width, page.height)
    scale = min(SCALE, math.sqrt(MOST_PIXELS / box.area))
    return renderer.render(page.number, scale, box, turn=page.turn)


def _undrawn(error: InputError, page: int | None) -> Notice:
    return Notice("undrawn-picture", page, "A picture is left out.", error.message)


def _has_cjk_font() -> bool:
    """PDFium draws nothing for a character that no installed font has, and doesn't say so."""
    with closing(require_renderer()(_FONT_PROBE)) as renderer:
        return min(renderer.render(1, 1.0, grey=True).data) < 0xFF


def encode_png(pixels: "Pixels") -> bytes:
    width, height, channels, data = pixels
    if channels == 3 and (red := data[::3]) == data[1::3] == data[2::3]:
        channels, data = 1, red
    stride = width * channels
    # Photographs shrink when each row is stored as its change from the last; flat art doesn't.
    sample = data[height // 2 * stride : (height // 2 + SAMPLE_ROWS) * stride]
    differences = len(zlib.compress(_changes(sample, stride), 1)) < len(zlib.compress(sample, 1))
    method, data = (b"\2", _changes(data, stride)) if differences else (b"\0", data)
    rows = [data[start : start + stride] for start in range(0, len(data), stride)]
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, height, 8, 2 if channels == 3 else 0, 0, 0, 0),
        b"IDAT": zlib.compress(method.join([b"", *rows]), COMPRESSION),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(body).to_bytes(4) + name + body + zlib.crc32(name + body).to_bytes(4)
        for name, body in chunks.items()
    )


def _changes(data: bytes, stride: int) -> bytes:
    """Each byte less the one a row above it, in one subtraction: a set top bit stops its borrow."""
    a, b, tops = map(int.from_bytes, (data, data[:-stride], b"\x80" * len(data)))
    return (((a | tops) - ((b | tops) ^ tops)) ^ ((a ^ b ^ tops) & tops)).to_bytes(len(data))
