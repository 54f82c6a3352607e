"""What the command says on standard error."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from untypeset.errors import PasswordError, UntypesetError
from untypeset.output.escape import one_line

BAR_DELAY = 0.3  # seconds: work that ends sooner needs no bar


def say(subject: object, message: str) -> None:
    """Print one line. Names and messages may quote a document, so controls are removed."""
    tqdm = sys.modules.get("tqdm")
    with tqdm.tqdm.external_write_mode(sys.stderr) if tqdm else nullcontext():
        try:
            print(one_line(f"{subject}: {message}"), file=sys.stderr)
        except OSError:  # nobody is listening any more, which is no reason to stop a batch
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


@contextmanager
def progress(unit: str, quiet: bool) -> Iterator[Callable[[int, int], None]]:
    """A function to call with the work done and the work to do. It draws only on a terminal."""
    if quiet or not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no thread, since workers are forked
    with tqdm(unit=unit, leave=False, delay=BAR_DELAY, miniters=1, dynamic_ncols=True) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance


def explain(error: Exception) -> str:
    """A sentence for any failure, in place of a traceback."""
    if isinstance(error, PasswordError):
        return f"{error.message} The option is --password."
    if isinstance(error, UntypesetError):
        return error.message
    if isinstance(error, MemoryError):
        return "There is not enough memory. Convert fewer pages at a time, with --pages."
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    where = trace and f" at {Path(trace.tb_frame.f_code.co_filename).name}:{trace.tb_lineno}"
    return f"This is a fault in untypeset; please report it. {error!r:.200}{where or ''}"
