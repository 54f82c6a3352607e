"""What every command does to read its input."""

import os
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import click

from untypeset.cli.files import STANDARD_STREAM
from untypeset.errors import InputError, PasswordError
from untypeset.options import Options
from untypeset.source import read_source

T = TypeVar("T")

PASSWORD_TRIES = 3


def read_input(source: Path) -> bytes:
    if source != STANDARD_STREAM:
        return read_source(source)
    if not sys.stdin:
        raise InputError("unreadable", "It is closed. Name a PDF file instead.")
    return read_source(sys.stdin.buffer)


def with_password(attempt: Callable[[Options], T], options: Options) -> T:
    """Ask for the password if the file needs one and a person is there to type it."""
    for tries_left in range(PASSWORD_TRIES, 0, -1):
        try:
            return attempt(options)
        except PasswordError:
            if not (os.isatty(0) and os.isatty(2)):
                raise
        first = tries_left == PASSWORD_TRIES and not options.password
        prompt = "Password" if first else "Wrong password. Try again"
        options = replace(options, password=click.prompt(prompt, hide_input=True, err=True))
    return attempt(options)
