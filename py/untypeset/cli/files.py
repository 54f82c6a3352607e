"""Writing results: whole or not at all, and never over an input or someone's edits."""

import os
import stat
import sys
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from untypeset.errors import UntypesetError

STANDARD_STREAM = Path("-")
# In nanoseconds. A result's time of modification ends in a checksum of its content, which tells
# it from a file that a person wrote or edited, with no record to keep beside it.
SEAL_PERIOD = 10_000_000
SEAL_STEP = 100  # the finest that Windows keeps


class WriteError(UntypesetError):
    """A result could not be saved."""

    def __init__(self, path: Path, cause: str | None) -> None:
        name = "standard output" if path == STANDARD_STREAM else path
        super().__init__("cannot-write", f"Cannot write {name}: {cause}.")


class Saver:
    def __init__(self, inputs: Iterable[Path]) -> None:
        self._inputs = {_identity(path) for path in inputs} - {None}

    def is_input(self, path: Path) -> bool:
        """Under any name: through a link, or in another case."""
        return _identity(path) in self._inputs

    def save(self, path: Path, data: bytes) -> None:
        try:
            if path in (STANDARD_STREAM, Path("/dev/stdout")):
                _write_all(1, data)
            elif self.is_input(path):
                raise WriteError(path, "it is an input")
            elif path.exists() and not path.is_file():  # a device or a pipe can't be replaced
                path.write_bytes(data)
            elif path.exists() and not os.access(path, os.W_OK):  # renaming would not ask
                raise WriteError(path, "it is read-only")
            else:
                _replace(Path(os.path.realpath(path)), data)
        except BrokenPipeError:
            sys.exit(0)  # the reader has what it wanted, as with `| head`
        except (FileExistsError, NotADirectoryError):
            raise WriteError(path, "a file has the name of its folder") from None
        except OSError as error:
            raise WriteError(path, error.strerror) from None


def check_unedited(path: Path, data: bytes) -> None:
    """Refuse to lose anything by writing `data`, other than an untouched earlier result."""
    if not os.path.isfile(path):
        return
    try:
        old, modified = path.read_bytes(), path.stat().st_mtime_ns
    except OSError as error:
        raise WriteError(path, error.strerror) from None
    if old != data and modified % SEAL_PERIOD != _seal(old):
        raise WriteError(path, "it exists and may hold your edits. --overwrite replaces it")


def _seal(data: bytes) -> int:
    return zlib.crc32(data) * SEAL_STEP % SEAL_PERIOD


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = os.fstat(0) if path == STANDARD_STREAM else path.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _write_all(descriptor: int, data: bytes) -> None:
    # Not through sys.stdout, which would try a failed write again, noisily, as Python exits.
    with open(descriptor, "wb", closefd=False) as stream:
        stream.write(data)


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".untypeset-{os.urandom(6).hex()}.part")
    try:
        with partial.open("xb") as stream:
            with suppress(OSError):  # a private file stays private
                partial.chmod(path.stat().st_mode)
            stream.write(data)
        now = time.time_ns()
        with suppress(OSError):  # without its seal, a file is only kept more carefully
            os.utime(partial, ns=(now, now - (now - _seal(data)) % SEAL_PERIOD))
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise
