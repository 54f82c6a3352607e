"""Image files. The host decodes one to a plain JPEG, which becomes the only page of a PDF."""

import math
from contextlib import closing
from io import BytesIO

import pypdfium2

from untypeset.errors import InputError, LimitError
from untypeset.ocr.size import largest_scale
from untypeset.pdf.render import PDFIUM

# High enough to cost the recogniser nothing.
JPEG_QUALITY = 95
# So that type sizes come out plausible, an image is taken to be at 200 dpi, and at most A4.
POINTS_PER_PIXEL = 72 / 200
PAGE_AREA = 595 * 842


def image_to_jpeg(data: bytes) -> bytes:
    """The image as a viewer shows it: turned as its camera says, and on white."""
    from PIL import Image, ImageOps  # the browser has no Pillow, and decodes images itself

    try:
        with Image.open(BytesIO(data), formats=["PNG", "JPEG"]) as file:
            image = ImageOps.exif_transpose(file)
            if image.mode == "I;16":  # converting would clip it to white
                image = image.point(lambda level: level / 256)
            image = image.convert("RGBA")
    except Image.DecompressionBombError as error:
        raise LimitError("image-size", f"{error} Save a smaller copy.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(
            "image", "The image is damaged or cut short. Save it again as PNG or JPEG."
        ) from error
    scale = largest_scale(*image.size)
    image.thumbnail((math.ceil(image.width * scale), math.ceil(image.height * scale)))
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    jpeg = BytesIO()
    paper.save(jpeg, "JPEG", quality=JPEG_QUALITY)
    return jpeg.getvalue()


def jpeg_to_pdf(jpeg: bytes) -> bytes:
    with PDFIUM, closing(pypdfium2.PdfDocument.new()) as file:
        image = pypdfium2.PdfImage.new(file)
        image.load_jpeg(BytesIO(jpeg), inline=True)
        sides = image.get_px_size()
        scale = min(POINTS_PER_PIXEL, math.sqrt(PAGE_AREA / math.prod(sides)))
        width, height = (side * scale for side in sides)
        image.set_matrix(pypdfium2.PdfMatrix().scale(width, height))
        page = file.new_page(width, height)
        page.insert_obj(image)
        page.gen_content()
        pdf = BytesIO()
        file.save(pdf)
        return pdf.getvalue()
