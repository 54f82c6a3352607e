"""The one family of exceptions that the library raises for input it cannot convert."""


class UntypesetError(Exception):
    """The message names the cause and what to do; `kind` is a stable name for the cause."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(kind, message)
        self.kind = kind
        self.message = message

    def __str__(self) -> str:
        return self.message


class InputError(UntypesetError):
    """The file is missing, is not a PDF, or is damaged beyond repair."""


class PasswordError(UntypesetError):
    """The file needs a password, or the one given is wrong."""


class LimitError(UntypesetError):
    """The file goes past a stated limit."""


class NoTextError(UntypesetError):
    """No page has anything readable."""


class OptionError(UntypesetError):
    """An option is malformed, does not fit the file, or needs an extra that is not installed."""
