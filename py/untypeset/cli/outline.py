"""The work of `untypeset toc`."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from untypeset.cli.console import progress, say
from untypeset.cli.files import Saver
from untypeset.cli.plan import Job
from untypeset.cli.reading import read_input, with_password
from untypeset.document import TocEntry
from untypeset.errors import InputError, NoTextError
from untypeset.options import Options
from untypeset.output.notices import summarise
from untypeset.output.toc import Format, limit_depth, read_toc, restore_places, write_toc
from untypeset.pipeline import convert
from untypeset.toc import extract_toc

SOURCES = {
    "bookmarks": "The outline comes from the file's bookmarks. --infer ignores them.",
    "headings": "The outline comes from the headings on the pages.",
}


@dataclass(frozen=True, slots=True)
class Request:
    job: Job
    format: Format
    depth: int | None
    edited: Path | None  # an outline to use in place of the file's own
    copy: Path | None  # where to write the PDF with bookmarks
    print_outline: bool
    quiet: bool


def run_toc(request: Request, options: Options) -> None:
    edited = _read_outline(request.edited) if request.edited else None
    data = read_input(request.job.source)

    def attempt(options: Options) -> tuple[list[TocEntry], list[str], str]:
        with progress("page", request.quiet) as advance:
            if edited is None:
                toc = extract_toc(data, options, advance)
                missing = summarise([notice for notice in toc.notices if notice.missing])
                return toc, [*missing, SOURCES[toc.source]] if toc else missing, options.password
            with suppress(NoTextError):  # a scan can take bookmarks too
                restore_places(edited, convert(data, options, advance))
            return edited, [], options.password

    entries, messages, password = with_password(attempt, options)
    for message in [] if request.quiet else messages:
        say(request.job.name, message)
    if not entries:
        raise NoTextError(
            "no-headings", "No headings were found. Write an outline, and pass it with --from."
        )
    if request.depth:
        entries = limit_depth(entries, request.depth)
    saver = Saver([request.job.source, request.edited or request.job.source])
    if request.copy:
        from untypeset.output.bookmarks import add_bookmarks

        saver.save(request.copy, add_bookmarks(data, entries, password))
    if request.print_outline:
        saver.save(request.job.target, write_toc(entries, request.format).encode())


def _read_outline(path: Path) -> list[TocEntry]:
    try:
        return read_toc(read_input(path).decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("bad-outline", f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except InputError as error:
        raise InputError("bad-outline", f"--from {path}: {error}") from None
