"""Opens encrypted files. pdfminer's standard security handlers check the password."""

import struct
from collections.abc import Callable
from functools import partial
from hashlib import md5
from typing import Any, NamedTuple

from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError, PDFPasswordIncorrect
from pdfminer.pdfexceptions import PDFValueError
from pdfminer.psexceptions import PSException
from pdfminer.psparser import LIT

from untypeset.errors import InputError, PasswordError
from untypeset.pdf.objects import DAMAGE, Dictionary
from untypeset.pdf.rc4 import rc4

# The versions from which there are crypt filters, and passwords are UTF-8.
_CRYPT_FILTERS, _UNICODE_PASSWORDS = 4, 5
# In bytes. Acrobat pads /O and /U beyond their length.
_KEY_LENGTH, _AES_BLOCK = 48, 16
_UNSUPPORTED = (
    "The file is locked by a certificate or a rights-management system, not a password. "
    "Open it in the program that it was made for, and save an unprotected copy."
)

# Decrypts a string or stream, given its object's number and generation.
Cipher = Callable[[int, int, bytes], bytes]


class Ciphers(NamedTuple):
    strings: Cipher
    streams: Cipher


def unlock(settings: Dictionary, identifiers: list[Any], password: str) -> Ciphers | None:
    """None where only attachments are encrypted."""
    if settings.name("Filter") != "Standard":
        raise InputError("unsupported-encryption", _UNSUPPORTED)
    methods = [_method(settings, key) for key in ("StrF", "StmF")]
    if methods == ["None", "None"]:
        return None
    handler = _authenticate(settings, identifiers, password)
    return Ciphers(*[_cipher(handler, method) for method in methods])


def _method(settings: Dictionary, key: str) -> str:
    if settings.integer("V") < _CRYPT_FILTERS:
        return "V2"
    if settings.name(key) in ("", "Identity"):
        return "None"
    return settings.child("CF").child(settings.name(key)).name("CFM")


def _authenticate(settings: Dictionary, identifiers: list[Any], password: str) -> Any:
    version = settings.integer("V")
    handler = PDFDocument.security_handler_registry.get(version)
    if handler is None:
        raise InputError("unsupported-encryption", _UNSUPPORTED)
    # A file that opens without a password does so whatever password a batch was given.
    attempts = [password, ""]
    if version < _UNICODE_PASSWORDS:
        # These took the bytes that the author's system made of the password.
        attempts += [password.encode(code, "ignore").decode("latin-1") for code in ("utf-8", "gbk")]
    for attempt in dict.fromkeys(attempts):
        try:
            return handler(identifiers or [b""], _for_pdfminer(settings), attempt)
        except (PDFPasswordIncorrect, UnicodeError, PDFValueError):
            continue
        except PDFEncryptionError as error:
            raise InputError("unsupported-encryption", _UNSUPPORTED) from error
        except (PSException, struct.error, AttributeError, *DAMAGE) as error:
            message = "The file's encryption settings are damaged. Get a fresh copy."
            raise InputError("damaged", message) from error
    if password:
        raise PasswordError("wrong-password", "The password is wrong. Check it and try again.")
    raise PasswordError("password-needed", "The file is encrypted. Give its password to open it.")


def _for_pdfminer(settings: Dictionary) -> dict[str, Any]:
    """Without the crypt filters, of which pdfminer accepts only some combinations."""
    stated = {key: settings.value(key) for key in settings}
    stated |= {key: settings.string(key)[:_KEY_LENGTH] for key in ("O", "U")}
    stated |= {"CF": {}, "StmF": LIT("Identity"), "StrF": LIT("Identity")}
    stated["P"] = settings.integer("P") % 2**32 - 2**32  # it takes 0 for 2**32
    if settings.integer("V") == 1:
        stated.pop("Length", None)  # always 40 bits
    return stated


def _cipher(handler: Any, method: str) -> Cipher:
    if method == "None":
        return lambda number, generation, data: data
    if method == "V2":
        return partial(_decrypt_rc4, handler.key)
    if method == "AESV2":
        return partial(_decrypt_aes, handler.decrypt_aes128)
    if method == "AESV3" and handler.v >= _UNICODE_PASSWORDS:
        return partial(_decrypt_aes, handler.decrypt_aes256)
    raise InputError("unsupported-encryption", _UNSUPPORTED)


def _decrypt_aes(decrypt: Cipher, number: int, generation: int, data: bytes) -> bytes:
    # With no room for the initialisation vector, it is a string that the writer left as it was.
    return data if len(data) < _AES_BLOCK else decrypt(number, generation, data)


def _decrypt_rc4(file_key: bytes, number: int, generation: int, data: bytes) -> bytes:
    seed = file_key + (number % 2**24).to_bytes(3, "little")
    seed += (generation % 2**16).to_bytes(2, "little")
    return rc4(md5(seed, usedforsecurity=False).digest()[: len(seed)], data)
