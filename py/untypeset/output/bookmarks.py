"""An outline -> the bookmarks of a copy of the PDF."""

from pypdf import PageObject
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    FloatObject,
    IndirectObject,
    NameObject,
    NullObject,
    PdfObject,
)

from untypeset.document import TocEntry
from untypeset.errors import InputError, UntypesetError
from untypeset.output.escape import one_line
from untypeset.output.increment import Increment, dictionary

HEADROOM = 6  # points shown above a heading, so that the window's edge doesn't touch it


def add_bookmarks(data: bytes, entries: list[TocEntry], password: str = "") -> bytes:
    """The PDF with these bookmarks in place of any that it had, and nothing else changed."""
    try:
        update = Increment(data, password)
        root = update.reserve()
        children = _put_items(update, entries, root, list(update.reader.pages))
        outline = {"/Type": NameObject("/Outlines"), "/Count": len(entries) or None}
        update.put(root, dictionary(outline | children))
        catalog = update.reader.root_object
        update.put(
            update.reader.trailer.raw_get("/Root"), dictionary(catalog | {"/Outlines": root})
        )
        return update.write()
    except UntypesetError:
        raise
    except Exception as error:  # pypdf answers damage with exceptions of many kinds
        raise InputError(
            "cannot-bookmark",
            f"The file is too damaged to take bookmarks ({error}). "
            "Save a copy from a PDF viewer, and use that.",
        ) from error


def _put_items(
    update: Increment, entries: list[TocEntry], parent: IndirectObject, pages: list[PageObject]
) -> dict[str, PdfObject | int | None]:
    """Write one list of siblings, and return the keys by which their parent points to them."""
    references = [update.reserve() for _ in entries]
    chain = [None, *references, None]
    for index, entry in enumerate(entries):
        if not 1 <= entry.page <= len(pages):
            raise InputError(
                "bad-outline",
                f"The outline puts “{one_line(entry.title)}” on page {entry.page}, "
                f"but the last page is {len(pages)}.",
            )
        item = {
            "/Title": ByteStringObject(f"\ufeff{one_line(entry.title)}".encode("utf-16-be")),
            "/Parent": parent,
            "/Prev": chain[index],
            "/Next": chain[index + 2],
            "/Dest": _destination(pages[entry.page - 1], entry.top),
            "/Count": -len(entry.children) or None,  # negative: closed at first
        }
        children = _put_items(update, entry.children, references[index], pages)
        update.put(references[index], dictionary(item | children))
    return {"/First": chain[1], "/Last": chain[-2]}


def _destination(page: PageObject, top: float | None) -> ArrayObject:
    """A jump that keeps the zoom. `top` is measured down the page as a viewer shows it."""
    media, crop = ([float(value) for value in box] for box in (page.mediabox, page.cropbox))
    left, bottom = (max(min(media[axis::2]), min(crop[axis::2])) for axis in (0, 1))
    right, upper = (min(max(media[axis::2]), max(crop[axis::2])) for axis in (0, 1))
    down = max((top or 0) - HEADROOM, 0)
    corner = {90: (left + down, bottom), 180: (right, bottom + down), 270: (right - down, upper)}
    x, y = corner.get(int(page.rotation) % 360, (left, upper - down))
    position = [FloatObject(round(x, 1)), FloatObject(round(y, 1))]
    return ArrayObject([page.indirect_reference, NameObject("/XYZ"), *position, NullObject()])
