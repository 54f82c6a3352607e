"""The page tree and the file's other trees, and the frame in which each page is shown."""

from typing import Any, NamedTuple

from untypeset.geometry import Box
from untypeset.limits import PAGES
from untypeset.pdf.matrix import IDENTITY, Matrix, intersect, transform_box
from untypeset.pdf.objects import Dictionary, Ref, as_dictionary, resolve
from untypeset.pdf.store import Store

_INHERITED = ("Resources", "MediaBox", "CropBox", "Rotate")
# In points, 200 inches. A larger page is scaled down to it.
_LARGEST_PAGE = 14_400
_LETTER = Box(0, 0, 612, 792)


class Leaf(NamedTuple):
    """A page's place in the tree. Its dictionary is fetched again when it is read."""

    node: object
    inherited: Dictionary

    def attributes(self) -> Dictionary:
        """Empty where the page's object is lost."""
        own = as_dictionary(self.node)
        # An entry that is null counts as absent, and to viewers so do empty resources.
        stated = {key: value for key, value in own.items() if value not in (None, {})}
        return Dictionary(self.inherited | stated) if own else own


def list_pages(catalog: Dictionary) -> list[Leaf]:
    leaves: list[Leaf] = []
    pending = [Leaf(root, Dictionary()) for root in catalog.several("Pages")]
    branches: set[int] = set()
    while pending:
        leaf = pending.pop()
        node = as_dictionary(leaf.node)
        if "Kids" not in node and node.name("Type") != "Pages":
            leaves.append(leaf)
            PAGES.check(len(leaves))
            continue
        # A loop may lead back to a branch, or to its array of kids.
        numbers = {entry.number for entry in (leaf.node, node.get("Kids")) if type(entry) is Ref}
        if not numbers.isdisjoint(branches):
            continue
        branches |= numbers
        inherited = Dictionary(leaf.inherited | _heritage(node))
        pending += [Leaf(kid, inherited) for kid in reversed(node.several("Kids"))]
    return leaves


def gather_pages(store: Store) -> list[Leaf]:
    """The pages of a file whose tree is lost, in the order of their object numbers."""
    leaves = []
    for number, page in store.dictionaries():
        if page.name("Type") == "Page":
            leaves.append(Leaf(Ref(number, store.fetch), _heritage(page.child("Parent"))))
    PAGES.check(len(leaves))
    return leaves


def _heritage(branch: Dictionary) -> Dictionary:
    return Dictionary({key: branch[key] for key in _INHERITED if branch.get(key) is not None})


def flatten_tree(root: Dictionary, kind: str) -> dict[Any, Any]:
    """The entries of a name tree ("Names") or a number tree ("Nums"), their values unresolved."""
    entries = {}
    pending = [root]
    seen = set()
    while pending:
        node = pending.pop()
        items = node.several(kind)
        pairs = zip(map(resolve, items[::2]), items[1::2], strict=False)
        entries.update({key: value for key, value in pairs if type(key) in (bytes, int)})
        for kid in node.several("Kids"):
            if type(kid) is Ref and kid.number not in seen:
                seen.add(kid.number)
                pending.append(as_dictionary(kid))
    return entries


class Frame(NamedTuple):
    """The visible part of a page, before /Rotate."""

    matrix: Matrix  # from the page's own space to points from the top left
    width: float
    height: float
    rotation: int


def frame_of(page: Dictionary) -> Frame:
    media = _rectangle(page, "MediaBox") or _LETTER
    box = Box(*intersect(_rectangle(page, "CropBox") or media, media))
    if box.width <= 0 or box.height <= 0:
        box = media
    unit = max(page.number("UserUnit", 1), 0) or 1
    unit = float(min(unit, _LARGEST_PAGE / max(box.width, box.height)))
    matrix = (unit, 0.0, 0.0, -unit, -box.x0 * unit, box.bottom * unit)
    return Frame(matrix, box.width * unit, box.height * unit, page.integer("Rotate") // 90 % 4 * 90)


def _rectangle(page: Dictionary, key: str) -> Box | None:
    corners = page.numbers(key)[:4]
    box = transform_box(corners, IDENTITY) if len(corners) == 4 else None
    return box if box and box.area else None
