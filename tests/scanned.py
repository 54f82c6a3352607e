"""Scans for the tests and the benchmark: typeset with Typst, drawn, then made a little noisy."""

from io import BytesIO

import numpy as np
import pypdfium2
import typst
from PIL import Image

DPI = 200
STYLE = """
#set page(width: 12cm, height: 11cm, margin: 1cm)
#set text(font: ("Libertinus Serif", "Noto Serif CJK SC"), size: 11pt, hyphenate: false)
#set par(spacing: 1.6em)
"""
ENGLISH = "The harbour office opens at nine, and every vessel must report its cargo before noon."
CHINESE = "港口办公室九点开始办公，所有船只必须在中午以前申报货物，逾期不再受理。"
BILINGUAL = f"= Harbour notice\n{ENGLISH}\n\n{CHINESE}"


def typeset(source: str) -> bytes:
    return typst.compile((STYLE + source).encode())


def photographs(pdf: bytes, angle: float = 0, dpi: int = DPI) -> list[Image.Image]:
    """Each page on grainy paper, rotated anticlockwise."""
    random = np.random.default_rng(0)
    images = []
    for page in pypdfium2.PdfDocument(pdf):
        image = page.render(dpi / 72, grayscale=True).to_pil()
        image = image.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
        grainy = random.normal(np.asarray(image) * 0.85 + 20, 4)
        images.append(Image.fromarray(grainy.clip(0, 255).astype(np.uint8)))
    return images


def as_pdf(images: list[Image.Image], dpi: int = DPI) -> bytes:
    return saved(images[0], "PDF", save_all=True, append_images=images[1:], resolution=dpi)


def saved(image: Image.Image, kind: str, **options) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def scan(source: str, angle: float = 0) -> bytes:
    return as_pdf(photographs(typeset(source), angle))
