"""The `untypeset` command."""

import gc
import logging
import os
import signal
import sys
from io import StringIO, TextIOWrapper
from typing import NoReturn

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")  # by name, as Windows lacks the last
GC_THRESHOLD = 100_000  # allocations: a document is many small objects, nearly none in cycles


def main() -> None:
    sys.stderr = sys.stderr or StringIO()  # if it is closed, `print` would use standard output
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    for number in signal.Signals:
        # One that is ignored, as in a background job or under nohup, stays so.
        if number.name in STOP_SIGNALS and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _stop)
    prepare_process()
    try:
        # Imported here, so that an interrupt during start-up is as quiet as a later one.
        from untypeset.cli.commands import SUBCOMMANDS, convert_command

        name = sys.argv.pop(1) if sys.argv[1:2] and sys.argv[1] in SUBCOMMANDS else ""
        SUBCOMMANDS.get(name, convert_command).main(prog_name=f"untypeset {name}".strip())
    except Stopped as stop:
        # Ending by the signal itself tells a calling shell to leave its loop, too.
        signal.signal(stop.number, signal.SIG_DFL)
        if os.name == "posix":
            signal.raise_signal(stop.number)
        sys.exit(128 + stop.number)
    finally:
        gc.freeze()  # or Python would search every object for cycles on its way out


def prepare_process() -> None:
    logging.disable()  # the libraries' warnings quote the file, and our notices say what matters
    logging.captureWarnings(True)
    gc.set_threshold(GC_THRESHOLD)


class Stopped(BaseException):
    """Unwinds the command on a signal, so that workers end and partial files are removed."""

    def __init__(self, number: int) -> None:
        self.number = number


def _stop(number: int, _frame: object) -> NoReturn:
    raise Stopped(number)
