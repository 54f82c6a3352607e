"""The commands and their options. The work is imported only once a call is known to be right."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Literal

import click

from untypeset import __version__, images, ocr
from untypeset.cli.console import explain, say
from untypeset.cli.files import STANDARD_STREAM, Saver
from untypeset.cli.plan import TEXT_SUFFIXES, Job, plan, single_job
from untypeset.cli.reading import read_input, with_password
from untypeset.document import TableStyle
from untypeset.errors import OptionError
from untypeset.options import Options

SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
PATH = click.Path(path_type=Path, readable=False)
POSITIVE = click.IntRange(min=1)


class FileToWrite(click.Path):
    """Refuses a folder's name before any work is done. A `Path` would drop its closing slash."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        if os.path.isdir(value) or str(value).endswith(("/", os.sep)):
            self.fail(f"{str(value)!r} is a folder. Name a file.", param, ctx)
        return Path(value)


TARGET = FileToWrite(dir_okay=False)

FORMAT = click.option(
    "-f",
    "--format",
    type=click.Choice(["markdown", "json"], case_sensitive=False),
    help="Default: markdown, or json if the name after -o ends in .json.",
)
QUIET = click.option("-q", "--quiet", is_flag=True, help="Print errors only.")
READING = [
    click.option("--pages", metavar="RANGES", help="Physical pages, such as 1-5,9,12-."),
    click.option(
        "--password",
        default="",
        envvar="UNTYPESET_PASSWORD",
        help="Or set UNTYPESET_PASSWORD, or type it when asked.",
    ),
    click.option("--ocr", is_flag=True, help="Recognise the pages that have no usable text."),
    click.option("--ocr-all", is_flag=True, help="Recognise every page, ignoring its text."),
    click.option(
        "--ocr-models",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="Use the PP-OCR models in this folder.",
    ),
    click.option(
        "--infer", is_flag=True, help="Ignore the file's bookmarks when finding headings."
    ),
    click.option(
        "--threshold",
        type=click.FloatRange(min=0),
        metavar="POINTS",
        default=Options().threshold,
        show_default=True,
        help="How far apart two font sizes must be to count as different.",
    ),
    click.option("-j", "--jobs", type=POSITIVE, metavar="N", help="Default: one for each core."),
]


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(READING):
        command = option(command)
    return command


@click.command(context_settings=SETTINGS, no_args_is_help=True)
@click.argument("inputs", nargs=-1, required=True, type=PATH, metavar="FILES_OR_FOLDERS...")
@click.option("-o", "--output", metavar="PATH", help="A file, or a folder for a batch.")
@FORMAT
@click.option(
    "--tables",
    type=click.Choice(["auto", "pipe", "html"]),
    default="auto",
    help="Default: auto, a pipe table unless cells merge.",
)
@click.option("--images", is_flag=True, help="Save figures as pictures beside the result.")
@click.option("--page-markers", is_flag=True, help="Mark where each page starts, in a comment.")
@click.option("--toc", is_flag=True, help="Put a linked list of contents on top.")
@click.option(
    "--split",
    type=POSITIVE,
    metavar="LEVEL",
    help="Start a new file at each heading of this level or above.",
)
@click.option("--overwrite", is_flag=True, help="Replace files in a folder even if edited.")
@reading_options
@QUIET
@click.version_option(__version__, message="untypeset %(version)s")
def convert_command(
    inputs: tuple[Path, ...],
    output: str | None,
    format: str | None,
    tables: TableStyle,
    page_markers: bool,
    toc: bool,
    split: int | None,
    overwrite: bool,
    quiet: bool,
    **reading: Any,
) -> None:
    """Convert PDF files to Markdown.

    \b
    untypeset paper.pdf                 print the Markdown ("-" reads standard input)
    untypeset paper.pdf -o paper.md     save it
    untypeset papers/ -o out/           convert a folder, mirroring its tree
    untypeset toc book.pdf              print the outline (see untypeset toc --help)
    untypeset inspect paper.pdf         draw the layout that was found, as HTML
    """
    options = _options(reading)
    format = _format(format, output)
    if format == "json" and split:
        raise click.UsageError("--split works with Markdown only.")
    suffix = "" if split else ".json" if format == "json" else ".md"
    planned = plan(list(inputs), output, suffix, scans=options.ocr)
    if options.images and any(job.target == STANDARD_STREAM for job in planned.jobs):
        raise click.UsageError("--images saves pictures beside the result, so it needs -o.")
    from untypeset.cli.run import Writing, run

    writing = Writing(format, tables, page_markers, toc, split, overwrite)
    sys.exit(0 if run(planned, options, writing, quiet) else 1)


@click.command(context_settings=SETTINGS, no_args_is_help=True)
@click.argument("file", required=False, type=PATH, metavar="FILE.pdf")
@click.option("-i", "--input", "named", type=PATH, help="The same as FILE.pdf.")
@click.option("-o", "--output", type=TARGET, help="Save the outline in this file.")
@FORMAT
@click.option("--depth", type=POSITIVE, metavar="N", help="Keep this many levels.")
@click.option("--write-pdf", "copy", type=TARGET, help="Save a copy with the outline as bookmarks.")
@click.option("--from", "edited", type=PATH, help="Use this outline, as you have corrected it.")
@reading_options
@QUIET
def toc_command(
    file: Path | None,
    named: Path | None,
    output: Path | None,
    format: str | None,
    depth: int | None,
    copy: Path | None,
    edited: Path | None,
    quiet: bool,
    **reading: Any,
) -> None:
    """Print a PDF's table of contents, or add it to a copy as bookmarks.

    \b
    untypeset toc book.pdf -o toc.md
    untypeset toc book.pdf --from toc.md --write-pdf bookmarked.pdf
    """
    source = file or named
    if not source or (file and named):
        raise click.UsageError("Give one PDF file.")
    if source == edited:
        raise click.UsageError("--from takes an outline, not the PDF.")
    options, job = _options(reading), single_job(source, output or STANDARD_STREAM)
    if copy and Saver([source, edited or source]).is_input(copy):
        raise click.UsageError("--write-pdf never overwrites an input. Give the copy a new name.")
    if copy == STANDARD_STREAM and os.isatty(1):
        raise click.UsageError("A PDF cannot be shown on a terminal. Give --write-pdf a file name.")
    if copy and output and os.path.realpath(copy) == os.path.realpath(output):
        raise click.UsageError("--write-pdf and --output need different names.")
    from untypeset.cli.outline import Request, run_toc

    print_outline = bool(output or not copy)
    request = Request(job, _format(format, output), depth, edited, copy, print_outline, quiet)
    with _reported(job):
        run_toc(request, options)


@click.command(context_settings=SETTINGS, no_args_is_help=True)
@click.argument("file", type=PATH, metavar="FILE.pdf")
@click.option("-o", "--output", type=TARGET, help="Save the HTML in this file.")
@reading_options
def inspect_command(file: Path, output: Path | None, **reading: Any) -> None:
    """Draw how pages were understood: each block's place, kind and order.

    \b
    untypeset inspect paper.pdf --pages 3 -o page.html
    """
    options, job = _options(reading), single_job(file, output or STANDARD_STREAM)
    from untypeset.inspection import inspect

    with _reported(job):
        html = with_password(partial(inspect, read_input(file)), options)
        Saver([file]).save(job.target, html.encode(errors="replace"))


SUBCOMMANDS = {"toc": toc_command, "inspect": inspect_command}


def _options(reading: dict[str, Any]) -> Options:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    scans = bool(reading["ocr"] or reading["ocr_all"] or reading["ocr_models"])
    jobs = reading["jobs"] or (1 if scans else cores or 1)  # recognition uses every core itself
    implied: dict[str, Any] = {"jobs": jobs, "ocr": scans}
    try:
        options = Options(**reading | implied)
        # Said here, a missing extra is said once, and not for each file of a batch.
        if options.ocr:
            ocr.require(options)
        if options.images:
            images.require_renderer()
    except OptionError as error:
        raise click.UsageError(error.message) from None
    return options


def _format(given: str | None, output: str | Path | None) -> Literal["markdown", "json"]:
    format = given or TEXT_SUFFIXES.get(Path(output or "").suffix.lower())
    return "json" if format == "json" else "markdown"


@contextmanager
def _reported(job: Job) -> Iterator[None]:
    try:
        yield
    except click.Abort:
        raise
    except Exception as error:
        say(job.name, explain(error))
        sys.exit(1)
