"""Where a PDF comes from: a path, bytes or an open binary file."""

import io
import os
from typing import BinaryIO

from untypeset.errors import InputError
from untypeset.limits import FILE_BYTES, MEGABYTE

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO


def read_source(source: Source) -> bytes:
    """All the bytes of the source."""
    if isinstance(source, bytes | bytearray | memoryview):
        FILE_BYTES.check(len(source))
        return bytes(source)
    try:
        if isinstance(source, str | os.PathLike):
            with open(source, "rb") as file:
                FILE_BYTES.check(os.fstat(file.fileno()).st_size)
                return _read_all(file)
        return _read_all(source)
    except FileNotFoundError:
        raise InputError("not-found", "There is no such file. Check the path.") from None
    except IsADirectoryError:
        raise InputError("unreadable", "This is a folder. Name a PDF file in it.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError("unreadable", f"The file cannot be read: {cause}.") from error


def _read_all(file: BinaryIO) -> bytes:
    # In pieces, since a pipe has no size to check beforehand and may return less than was asked.
    if not isinstance(file.read(0), bytes):
        raise InputError("unreadable", 'The file is open as text. Open it with mode "rb".')
    whole = io.BytesIO()  # unlike joining the pieces, it never holds the file twice
    while piece := file.read(16 * MEGABYTE):
        whole.write(piece)
        FILE_BYTES.check(whole.tell())
    return whole.getvalue()
