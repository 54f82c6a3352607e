"""Destinations, bookmarks and page labels."""

from functools import cached_property
from typing import Any

from untypeset.page import Bookmark
from untypeset.pdf.matrix import transform_box
from untypeset.pdf.memo import Memo
from untypeset.pdf.objects import Dictionary, Ref, as_dictionary, is_number, resolve
from untypeset.pdf.tree import Frame, Leaf, flatten_tree, frame_of

# Where the left and the top stand among a destination's items, by its kind.
_CORNERS = {"XYZ": (2, 3), "FitH": (0, 2), "FitBH": (0, 2), "FitR": (2, 5)}
_NUMERALS = {1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl"}
_NUMERALS |= {10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i"}
# Roman numerals and letters grow with the number, so larger ones are written in digits.
_LARGEST_SPELLED = 5000
# Characters. Every page repeats its label's prefix.
_LONGEST_PREFIX = 100


class Destinations:
    def __init__(self, catalog: Dictionary, leaves: list[Leaf]) -> None:
        self._catalog = catalog
        self._leaves = leaves
        self._frames = Memo[int, Frame](lambda number: frame_of(leaves[number - 1].attributes()))
        self._addresses: dict[bytes, str] = {}
        self._numbers = {
            leaf.node.number: number
            for number, leaf in enumerate(leaves, 1)
            if type(leaf.node) is Ref
        }

    @cached_property
    def _named(self) -> dict[Any, Any]:
        names = flatten_tree(self._catalog.child("Names").child("Dests"), "Names")
        older = self._catalog.child("Dests")
        return {name.encode("latin-1"): place for name, place in older.items()} | names

    def target_of(self, holder: Dictionary) -> tuple[int | None, float | None]:
        """The page that a bookmark leads to, and how far down as a viewer shows it."""
        number, x, y = self._locate(_destination(holder))
        if not number:
            return None, None
        frame = self._frames[number]
        is_known = (x if frame.rotation % 180 else y) is not None
        return number, _as_shown(x, y, frame)[1] if is_known else None

    def address_of(self, link: Dictionary) -> str:
        """Where a link leads, in the form of `Link.target`."""
        place = _destination(link)
        if type(place) is not bytes:
            return self._address(place)
        if place not in self._addresses:
            self._addresses[place] = self._address(place)
        return self._addresses[place]

    def _address(self, place: object) -> str:
        """On a page that the viewer turns, text may run either way."""
        number, x, y = self._locate(place)
        if not number:
            return ""
        frame = self._frames[number]
        left, top = _as_shown(x, y, frame)
        if frame.rotation and (x, y) != (None, None):
            return f"#page={number}&y={round(top)}&x={round(left)}"
        return f"#page={number}&y={0 if y is None else round(top)}"

    def _locate(self, place: object) -> tuple[int | None, float | None, float | None]:
        """A destination's page, and its x and y in that page's own space."""
        if type(place) is bytes:
            place = resolve(self._named.get(place))
        if type(place) is Dictionary:
            place = place.value("D")
        if type(place) is not list or not place:
            return None, None, None
        number = self._numbers.get(place[0].number) if type(place[0]) is Ref else None
        if type(place[0]) is int and 0 <= place[0] < len(self._leaves):
            number = place[0] + 1
        items = [None, *map(resolve, place[1:6]), *[None] * 5]
        x, y = [items[index] for index in _CORNERS.get(str(items[1]), (0, 0))]
        return number, x if is_number(x) else None, y if is_number(y) else None


def _destination(holder: Dictionary) -> object:
    """That of a link or bookmark. Its name, if it has one, comes as bytes."""
    action = holder.child("A")
    place = action.value("D") if action.name("S") == "GoTo" else holder.value("Dest")
    return place.encode("latin-1") if type(place) is str else place


def _as_shown(x: float | None, y: float | None, frame: Frame) -> tuple[float, float]:
    box = transform_box([x or 0, y or 0] * 2, frame.matrix)
    left, top, _, _ = box.turned(frame.rotation, frame.width, frame.height)
    return max(left, 0.0), max(top, 0.0)


def read_bookmarks(catalog: Dictionary, destinations: Destinations) -> list[Bookmark]:
    bookmarks = []
    pending = [(catalog.child("Outlines").get("First"), 1)]
    seen = set()
    while pending:
        entry, level = pending.pop()
        if type(entry) is not Ref or entry.number in seen:
            continue
        seen.add(entry.number)
        item = as_dictionary(entry)
        if title := tidy(item.text("Title")):
            bookmarks.append(Bookmark(title, level, *destinations.target_of(item)))
        pending += [(item.get("Next"), level), (item.get("First"), level + bool(title))]
    return bookmarks


def tidy(text: str) -> str:
    """On one line, without control codes."""
    if text.isprintable():
        return " ".join(text.split())
    return " ".join(["".join(filter(str.isprintable, word)) for word in text.split()]).strip()


def read_labels(catalog: Dictionary, page_count: int) -> dict[int, str]:
    ranges = flatten_tree(catalog.child("PageLabels"), "Nums")
    labels = {}
    prefix, style, offset = "", "", 0
    for index in range(page_count if ranges else 0):
        if index in ranges:
            settings = as_dictionary(ranges[index])
            prefix, style = tidy(settings.text("P")[:_LONGEST_PREFIX]), settings.name("S")
            offset = settings.integer("St", 1) - index
        if label := prefix + _spell(index + offset, style):
            labels[index + 1] = label
    return labels


def _spell(number: int, style: str) -> str:
    if style not in ("r", "R", "a", "A") or not 0 < number <= _LARGEST_SPELLED:
        return str(number) if style else ""
    if style in ("a", "A"):
        repeats, letter = divmod(number - 1, 26)
        return chr(ord(style) + letter) * (repeats + 1)
    numeral = ""
    for value, letters in _NUMERALS.items():
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral.upper() if style == "R" else numeral
