"""A stand-in for the few names that pdfminer.six and pypdf use of `cryptography`.

The real package has no WebAssembly wheel on PyPI. AES is the host's, from @noble/ciphers.
"""

import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import host

__version__ = "stand-in"
BLOCK = 16


class UnsupportedAlgorithm(Exception):
    pass


class AES(NamedTuple):
    key: bytes


class ARC4(NamedTuple):
    key: bytes
    key_sizes = range(8, 2049, 8)


class CBC(NamedTuple):
    iv: bytes


class ECB:
    iv = None


class Blocks:
    """Transforms one message, given whole. As in the original, a part block fails at the end."""

    def __init__(self, transform: Callable[[bytes], bytes], size: int) -> None:
        self._transform, self._size, self._left_over = transform, size, 0

    def update(self, data: bytes) -> bytes:
        self._left_over = len(data) % self._size
        return self._transform(data[: len(data) - self._left_over])

    def finalize(self) -> bytes:
        if self._left_over:
            raise ValueError("The data is not a whole number of blocks.")
        return b""


class Cipher:
    def __init__(self, algorithm: AES | ARC4, mode: CBC | ECB | None, backend: None = None) -> None:
        self._key, self._mode = algorithm.key, mode
        if mode is not None and len(self._key) not in (16, 24, 32):
            raise ValueError("An AES key has 16, 24 or 32 bytes.")
        if isinstance(mode, CBC) and len(mode.iv) != BLOCK:
            raise ValueError("An initialisation vector has 16 bytes.")

    def encryptor(self) -> Blocks:
        return self._context("encrypt")

    def decryptor(self) -> Blocks:
        return self._context("decrypt")

    def _context(self, direction: str) -> Blocks:
        if self._mode is None:
            from untypeset.pdf.rc4 import rc4  # only pypdf asks for it

            return Blocks(partial(rc4, self._key), 1)
        key, iv = self._key, self._mode.iv
        return Blocks(lambda data: host.aes(direction, key, iv, data).to_bytes(), BLOCK)


class PKCS7(NamedTuple):
    bits: int

    def padder(self) -> Blocks:
        return Blocks(_pad, 1)

    def unpadder(self) -> Blocks:
        return Blocks(_unpad, 1)


def _pad(data: bytes) -> bytes:
    count = BLOCK - len(data) % BLOCK
    return data + bytes([count]) * count


def _unpad(data: bytes) -> bytes:
    count = data[-1] if data else 0
    if not 1 <= count <= BLOCK or not data.endswith(bytes([count]) * count):
        raise ValueError("The padding is wrong.")
    return data[:-count]


def default_backend() -> None:
    return None


# This one module answers for each submodule that is imported, and for their parents.
algorithms = modes = sys.modules[__name__]
for _name in (
    "cryptography.exceptions",
    "cryptography.hazmat.backends",
    "cryptography.hazmat.decrepit.ciphers.algorithms",
    "cryptography.hazmat.primitives.ciphers.algorithms",
    "cryptography.hazmat.primitives.ciphers.base",
    "cryptography.hazmat.primitives.ciphers.modes",
    "cryptography.hazmat.primitives.padding",
):
    while _name:
        sys.modules[_name] = sys.modules[__name__]
        _name = _name.rpartition(".")[0]
