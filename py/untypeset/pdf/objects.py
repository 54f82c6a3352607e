"""PDF objects as Python values: a name is a str, a string is bytes, an array is a list.

Files put the wrong type anywhere, so each accessor returns an empty value in place of one.
"""

import re
from collections.abc import Callable
from typing import Any

# What parsing a damaged structure can raise. It costs that structure, never the whole file.
DAMAGE = (ValueError, LookupError, TypeError, ArithmeticError, RecursionError)

# The key that marks a dictionary which broke off, and so may have lost entries.
UNCLOSED = "\0"

Fetch = Callable[[int], Any]
_NUMBER_TYPES = {int, float}


class BrokenStreamError(ValueError):
    """The stream cannot be decoded to its end."""

    def __init__(self, salvaged: bytes = b"") -> None:
        super().__init__("broken stream")
        self.salvaged = salvaged


class Ref:
    """An indirect reference."""

    __slots__ = ("fetch", "number")

    def __init__(self, number: int, fetch: Fetch) -> None:
        self.number = number
        self.fetch = fetch


def resolve(value: Any) -> Any:
    return value.fetch(value.number) if type(value) is Ref else value


class Dictionary(dict[str, Any]):
    __slots__ = ()

    def value(self, key: str) -> Any:
        value = self.get(key)
        return value.fetch(value.number) if type(value) is Ref else value

    def child(self, key: str) -> "Dictionary":
        return as_dictionary(self.get(key))

    def array(self, key: str) -> list[Any]:
        """The array's items, resolved."""
        value = self.value(key)
        return [resolve(item) for item in value] if type(value) is list else []

    def several(self, key: str) -> list[Any]:
        """The items, unresolved, of an entry that holds either one thing or an array of them."""
        value = self.value(key)
        if type(value) is list:
            return value
        return [] if value is None else [self[key]]

    def numbers(self, key: str) -> list[float]:
        value = self.value(key)
        return as_numbers(value) if type(value) is list else []

    def number(self, key: str, default: float = 0) -> float:
        value = self.value(key)
        return value if is_number(value) else default

    def integer(self, key: str, default: int = 0) -> int:
        return int(self.number(key, default))

    def name(self, key: str) -> str:
        value = self.get(key)
        if type(value) is Ref:
            value = resolve(value)
        return value if type(value) is str else ""

    def string(self, key: str) -> bytes:
        value = self.value(key)
        return value if type(value) is bytes else b""

    def text(self, key: str) -> str:
        return decode_text(self.string(key))

    def data(self, key: str) -> bytes:
        """The bytes of the stream under the key, as far as they can be decoded."""
        value = self.value(key)
        return value.salvage() if type(value) is Stream else b""


class Stream(Dictionary):
    """A stream's dictionary. Its bytes are decoded on each read, and never kept."""

    __slots__ = ("key", "read")
    key: int  # its object number
    read: Callable[[], bytes]

    def salvage(self) -> bytes:
        """Its bytes, as far as they can be decoded."""
        try:
            return self.read()
        except BrokenStreamError as error:
            return error.salvaged
        except DAMAGE:
            return b""


def is_number(value: Any) -> bool:
    return type(value) in _NUMBER_TYPES


def as_numbers(items: list[Any]) -> list[float]:
    if _NUMBER_TYPES.issuperset(map(type, items)):
        return items
    return [item if is_number(item) else 0 for item in map(resolve, items)]


def as_dictionary(value: Any) -> Dictionary:
    if type(value) is Ref:
        value = value.fetch(value.number)
    return value if isinstance(value, Dictionary) else Dictionary()


# PDFDocEncoding is Latin-1 but for these two stretches.
_DOC_ENCODING = {
    **dict(enumerate("˘ˇˆ˙˝˛˚˜", 0x18)),
    **dict(enumerate("•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€", 0x80)),
}
# Unicode text may state its language between two escape codes.
_LANGUAGE = re.compile("\x1b[^\x1b]{1,4}\x1b")


def decode_text(string: bytes) -> str:
    """A text string, whose first bytes state its encoding."""
    if string.startswith((b"\xfe\xff", b"\xff\xfe")):
        return _LANGUAGE.sub("", string.decode("utf-16", "ignore"))
    if string.startswith(b"\xef\xbb\xbf"):
        return _LANGUAGE.sub("", string.decode("utf-8-sig", "ignore"))
    return string.decode("latin-1").translate(_DOC_ENCODING)
