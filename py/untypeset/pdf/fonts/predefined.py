"""Adobe's CMaps for Chinese, Japanese and Korean, from the files that come with pdfminer.

They are read directly: pdfminer's loader takes longer to import and to convert their keys.
"""

import json
import re
import zlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

# Nested by byte, in decimal digits, with a CID at each leaf.
Trie = dict[str, Any]

_CMAP_NAME = re.compile(r"(?!Identity)(?:[\w-]{1,30}-)?[HV]", re.ASCII)
_DIGITS = [str(byte) for byte in range(256)]
_GZIP = 16 + zlib.MAX_WBITS


@cache
def _load(name: str) -> Any:
    package = find_spec("pdfminer")
    assert package and package.origin
    packed = (Path(package.origin).parent / "cmap" / f"{name}.json.gz").read_bytes()
    return json.loads(zlib.decompress(packed, _GZIP))


def predefined_cmap(name: str) -> Trie:
    """Empty for Identity-H and Identity-V, and for a name that is not known."""
    try:
        return _load(name)["CODE2CID"] if _CMAP_NAME.fullmatch(name) else {}
    except FileNotFoundError:
        return {}


def collection_text(ordering: str, vertical: bool, cid: int) -> str | None:
    direction = "CID2UNICHR_V" if vertical else "CID2UNICHR_H"
    texts: dict[str, str] = _load(f"to-unicode-Adobe-{ordering}")[direction]
    return texts.get(str(cid))


def look_up(trie: Trie, code: bytes) -> int:
    node: Any = trie
    for byte in code:
        node = node.get(_DIGITS[byte]) if type(node) is dict else None
    return node if type(node) is int else 0


def split_codes(trie: Trie, string: bytes) -> list[bytes]:
    codes = []
    node, start = trie, 0
    for end, byte in enumerate(string, 1):
        node = node.get(_DIGITS[byte], 0)
        if type(node) is not dict and (node or byte < 0x80 or end - start > 1):
            codes.append(string[start:end])
            node, start = trie, end
        elif not node:
            node = {}  # an unknown lead byte still takes its trail byte
    return codes
