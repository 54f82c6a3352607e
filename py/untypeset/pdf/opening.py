"""Finds a file's catalog and pages, or says why it has none."""

import re
from typing import NamedTuple

from untypeset.document import Notice
from untypeset.errors import InputError
from untypeset.pdf.objects import Dictionary, as_dictionary
from untypeset.pdf.store import Store
from untypeset.pdf.tree import Leaf, gather_pages, list_pages

# Viewers look for the header in the first kilobyte; mail and web servers can put more before it.
_HEADER_REACH = 65_536
_EXPORT = "Open it in its own program and export it as PDF."
_IMPOSTORS = {
    rb"(?is).{0,200}?<(?:!doctype html|html|head|body|script)": "This is a web page, not a PDF. "
    "The download probably led to a login or error page: download the PDF again.",
    rb"(?s)PK\x03\x04.*?word/": f"This is a Word document, not a PDF. {_EXPORT}",
    rb"PK\x03\x04": f"This is a zip archive or an office document, not a PDF. {_EXPORT}",
    rb"\xd0\xcf\x11\xe0": f"This is an older Word or Office document, not a PDF. {_EXPORT}",
    rb"\{\\rtf": f"This is a Word (RTF) document, not a PDF. {_EXPORT}",
    rb"%!": "This is a PostScript file, not a PDF. Convert it to PDF first.",
    rb"\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*": "This is a picture, not a PDF. "
    "Print it to PDF, and convert that with OCR.",
    rb"CAJ|KDH|HN\0": f"This is a CAJ file, not a PDF. {_EXPORT}",
}


class Opened(NamedTuple):
    catalog: Dictionary
    leaves: list[Leaf]
    notices: list[Notice]


def open_file(store: Store, data: bytes) -> Opened:
    store.open()
    catalog = store.trailer.child("Root")
    leaves = list_pages(catalog)
    if not leaves or not all(as_dictionary(leaf.node) for leaf in (leaves[0], leaves[-1])):
        store.rebuild()
        catalog = store.trailer.child("Root") or _find_catalog(store)
        leaves = list_pages(catalog)
    _refuse_containers(catalog)
    notices = []
    if _is_cut_short(data):
        cause = "The file is cut short, so some of its content may be missing or wrong."
        notices.append(Notice("truncated", None, cause, "Download or copy it again."))
    if not any(as_dictionary(leaf.node) for leaf in leaves):
        leaves = gather_pages(store)
        if not leaves:
            raise _no_pages(data, catalog)
        cause = "The file's list of pages is lost, so pages may be missing or out of order."
        notices.append(Notice("damaged-file", None, cause, "Get a fresh copy of the file."))
    if (stated := catalog.child("Pages").integer("Count")) > len(leaves):
        cause = f"The file should have {stated:,} pages, but only {len(leaves):,} can be found."
        remedy = "Get a fresh copy of the file."
        notices.append(Notice("missing-pages", None, cause, remedy, missing=True))
    return Opened(catalog, leaves, notices)


def from_header(data: bytes) -> bytes:
    """Offsets count from the header, wherever it is."""
    if not data or data.isspace():
        raise InputError("empty", "The file is empty. Download or save it again.")
    start = data.find(b"%PDF-", 0, _HEADER_REACH)
    if start >= 0 and not data.startswith(b"PK\x03\x04") and (not start or b"endobj" in data):
        return data[start:]
    head = data[:_HEADER_REACH]
    for signature, message in _IMPOSTORS.items():
        if re.match(signature, head):
            raise InputError("not-pdf", message)
    if b"endobj" not in head:
        raise InputError("not-pdf", "This is not a PDF. Check that it is the file you meant.")
    return data


def _find_catalog(store: Store) -> Dictionary:
    found = [entry for _, entry in store.dictionaries() if entry.name("Type") == "Catalog"]
    return found[-1] if found else Dictionary()


def _refuse_containers(catalog: Dictionary) -> None:
    """Their pages only ask the reader to get another viewer."""
    if "Collection" in catalog and catalog.child("Names").child("EmbeddedFiles"):
        raise InputError(
            "portfolio",
            "This is a PDF portfolio, which is a bundle of other files. "
            "Save them from a PDF viewer's attachments panel, and convert each.",
        )
    form = catalog.child("AcroForm")
    if "XFA" in form and (catalog.value("NeedsRendering") is True or not form.several("Fields")):
        raise InputError(
            "xfa-form",
            "This is an XFA form, whose content is not on its PDF pages. "
            "Open it in Adobe Acrobat Reader, print it to PDF, and convert that.",
        )


def _is_cut_short(data: bytes) -> bool:
    """A whole file ends by saying where its objects are."""
    return data.rfind(b" obj") > max(data.rfind(b"startxref"), data.rfind(b"%%EOF"))


def _no_pages(data: bytes, catalog: Dictionary) -> InputError:
    if _is_cut_short(data) or b"startxref" not in data:
        message = "The file is cut short, and no page can be read. Download or copy it again."
        return InputError("truncated", message)
    if catalog.child("Pages").integer("Count", -1) == 0:
        return InputError("no-pages", "The PDF has no pages. Check that it is the file you meant.")
    return InputError("damaged", "The file is damaged, and no page can be read. Get a fresh copy.")
