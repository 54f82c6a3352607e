"""The `untypeset` command."""

import os
import signal
import sys
from io import TextIOWrapper
from typing import NoReturn

from untypeset.cli.commands import SUBCOMMANDS, convert_command


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    signal.signal(signal.SIGTERM, _stop)
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as it is in a background job
        signal.signal(signal.SIGINT, _stop)
    name = sys.argv.pop(1) if sys.argv[1:2] and sys.argv[1] in SUBCOMMANDS else ""
    try:
        SUBCOMMANDS.get(name, convert_command).main(prog_name=f"untypeset {name}".strip())
    except Stopped as stop:
        # Ending by the signal itself tells a calling shell to leave its loop, too.
        signal.signal(stop.number, signal.SIG_DFL)
        if os.name == "posix":
            signal.raise_signal(stop.number)
        sys.exit(128 + stop.number)


class Stopped(BaseException):
    """Unwinds the command on a signal, so that workers end and partial files are removed."""

    def __init__(self, number: int) -> None:
        self.number = number


def _stop(number: int, _frame: object) -> NoReturn:
    raise Stopped(number)
