"""What the command says on standard error."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from untypeset.document import Notice
from untypeset.errors import PasswordError, UntypesetError
from untypeset.output.escape import one_line

PAGES_LISTED = 12  # ranges, in a notice that holds for many pages; the JSON has them all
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


def summarise(notices: list[Notice]) -> list[str]:
    """A line for each kind of notice, with all the pages that it holds for."""
    groups: dict[tuple[str, str], list[Notice]] = {}
    for notice in notices:
        groups.setdefault((notice.kind, notice.remedy), []).append(notice)
    lines = []
    for group in groups.values():
        first = group[0]
        same = {notice.page for notice in group if notice.page and notice.cause == first.cause}
        others = {notice.page for notice in group if notice.page} - same
        where = f"{_pages(same).capitalize()}: " if same else ""
        likewise = f" Likewise on {_pages(others)}." if others else ""
        lines.append(f"{where}{first.cause}{likewise} {first.remedy}")
    return lines


def _pages(pages: set[int]) -> str:
    firsts = sorted(page for page in pages if page - 1 not in pages)
    lasts = sorted(page for page in pages if page + 1 not in pages)
    ranges = [f"{a}" if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True)]
    more = f",… ({len(pages)} in all)" if len(ranges) > PAGES_LISTED else ""
    return f"page{'s' * (len(pages) > 1)} {','.join(ranges[:PAGES_LISTED])}{more}"
