"""Opens encrypted files with pdfminer's standard security handlers."""

import struct
from collections.abc import Callable
from functools import partial
from typing import Any

from pdfminer.pdfdocument import (
    PDFDocument,
    PDFEncryptionError,
    PDFPasswordIncorrect,
    PDFStandardSecurityHandler,
)
from pdfminer.pdfexceptions import PDFValueError
from pdfminer.psexceptions import PSException
from pdfminer.psparser import LIT

from untypeset.errors import InputError, PasswordError
from untypeset.pdf.objects import DAMAGE, Dictionary

_UNICODE_PASSWORDS = 5  # the version from which passwords are UTF-8
_KEY_LENGTH = 48  # of /O and /U at most; Acrobat pads them
_UNSUPPORTED = (
    "The file is locked by a certificate or a rights-management system, not a password. "
    "Open it in the program that it was made for, and save an unprotected copy."
)


def unlock(
    settings: Dictionary, identifiers: list[Any], password: str
) -> Callable[[int, int, bytes], bytes]:
    """A function that decrypts a string or stream, given its object's number and generation."""
    version = settings.integer("V")
    handler = PDFDocument.security_handler_registry.get(version)
    if settings.name("Filter") != "Standard" or handler is None:
        raise InputError("unsupported-encryption", _UNSUPPORTED)
    # A file that opens without a password does so whatever password a batch was given.
    attempts = [password, ""]
    if version < _UNICODE_PASSWORDS:
        # These took the bytes that the author's system made of the password.
        attempts += [password.encode(code, "ignore").decode("latin-1") for code in ("utf-8", "gbk")]
    for attempt in dict.fromkeys(attempts):
        try:
            opened = handler(identifiers or [b""], _for_pdfminer(settings), attempt)
        except (PDFPasswordIncorrect, UnicodeError, PDFValueError):
            continue
        except PDFEncryptionError as error:
            raise InputError("unsupported-encryption", _UNSUPPORTED) from error
        except (PSException, struct.error, AttributeError, *DAMAGE) as error:
            message = "The file's encryption settings are damaged. Get a fresh copy."
            raise InputError("damaged", message) from error
        return partial(_decrypt, opened)
    if password:
        raise PasswordError("wrong-password", "The password is wrong. Check it and try again.")
    raise PasswordError("password-needed", "The file is encrypted. Give its password to open it.")


def _decrypt(
    handler: PDFStandardSecurityHandler, number: int, generation: int, data: bytes
) -> bytes:
    # Some writers leave an empty string as it is, with no AES initialisation vector.
    return data and handler.decrypt(number, generation, data)


def _for_pdfminer(settings: Dictionary) -> dict[str, Any]:
    converted = {}
    for key in settings:
        value = settings.value(key)
        if isinstance(value, Dictionary):
            value = _for_pdfminer(value)
        elif key in ("O", "U"):
            value = value[:_KEY_LENGTH]
        converted[key] = LIT(value) if isinstance(value, str) else value
    return converted
