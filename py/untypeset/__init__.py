"""PDF to clean Markdown and a table of contents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from untypeset.document import Document
from untypeset.errors import (
    InputError,
    LimitError,
    NoTextError,
    OptionError,
    PasswordError,
    UntypesetError,
)
from untypeset.options import Options

if TYPE_CHECKING:
    from untypeset.pipeline import convert
    from untypeset.toc import Toc, extract_toc

__version__ = "0.1.0"
__all__ = [
    "Document",
    "InputError",
    "LimitError",
    "NoTextError",
    "OptionError",
    "Options",
    "PasswordError",
    "Toc",
    "UntypesetError",
    "convert",
    "extract_toc",
]

# Loaded on first use, so that `untypeset --help` and a wrong call answer at once.
_HOMES = {"convert": "untypeset.pipeline", "extract_toc": "untypeset.toc", "Toc": "untypeset.toc"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return [*globals(), *_HOMES]
