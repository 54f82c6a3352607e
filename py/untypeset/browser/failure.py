"""Why a call failed."""

import sys
import traceback

from untypeset.errors import UntypesetError


def last_error() -> tuple[str, str]:
    """The kind and message of what the last call raised. A fault's own words may quote the file."""
    error = sys.last_value
    if isinstance(error, UntypesetError):
        return error.kind, error.message
    if isinstance(error, MemoryError):
        return "memory", ""
    frames = traceback.extract_tb(sys.last_traceback)[-3:]
    return "internal", " at ".join(
        [type(error).__name__, *[f"{frame.filename}:{frame.lineno}" for frame in frames[::-1]]]
    )
