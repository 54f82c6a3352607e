"""Opens encrypted files with pdfminer's standard security handlers."""

import struct
from collections.abc import Callable
from typing import Any

from pdfminer.pdfdocument import PDFDocument, PDFPasswordIncorrect
from pdfminer.psexceptions import PSException
from pdfminer.psparser import LIT

from untypeset.errors import InputError, PasswordError
from untypeset.pdf.objects import DAMAGE, Dictionary


def unlock(
    settings: Dictionary, identifiers: list[Any], password: str
) -> Callable[[int, int, bytes], bytes]:
    """A function that decrypts a string or stream, given its object's number and generation."""
    version = settings.integer("V")
    handler = PDFDocument.security_handler_registry.get(version)
    if settings.name("Filter") != "Standard" or handler is None:
        raise InputError(
            "unsupported-encryption",
            "The file is locked by a certificate or a rights-management system, not a password. "
            "Open it in the program that it was made for, and save an unprotected copy.",
        )
    # A file that opens without a password does so whatever password a batch was given.
    for attempt in dict.fromkeys([password, ""]):
        try:
            return handler(identifiers or [b""], _for_pdfminer(settings), attempt).decrypt
        except (PDFPasswordIncorrect, UnicodeError):
            continue
        except (PSException, struct.error, *DAMAGE) as error:
            raise InputError(
                "damaged", "The file's encryption settings are damaged. Get a fresh copy."
            ) from error
    if password:
        raise PasswordError("wrong-password", "The password is wrong. Check it and try again.")
    raise PasswordError("password-needed", "The file is encrypted. Give its password to open it.")


def _for_pdfminer(settings: Dictionary) -> dict[str, Any]:
    converted = {}
    for key in settings:
        value = settings.value(key)
        if isinstance(value, Dictionary):
            value = _for_pdfminer(value)
        converted[key] = LIT(value) if isinstance(value, str) else value
    return converted
