"""Converting the planned files, and saving the results."""

import os
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from untypeset.cli import prepare_process
from untypeset.cli.console import explain, progress, say
from untypeset.cli.files import Saver, WriteError, check_unedited
from untypeset.cli.plan import IMAGE_FOLDER_SUFFIX, Job, Plan
from untypeset.cli.reading import read_input, with_password
from untypeset.document import Document, TableStyle
from untypeset.options import Options
from untypeset.output.json import write_json
from untypeset.output.markdown import images_of
from untypeset.output.notices import summarise
from untypeset.output.split import split_markdown
from untypeset.parallel import map_unordered
from untypeset.pipeline import convert

LOST = "The process that was converting it was ended, perhaps for lack of memory."


@dataclass(frozen=True, slots=True)
class Writing:
    """How a document becomes files."""

    format: str
    tables: TableStyle
    page_markers: bool
    toc: bool
    split: int | None
    overwrite: bool


class Outcome(NamedTuple):
    files: dict[Path, bytes]
    messages: list[str]


def run(plan: Plan, options: Options, writing: Writing, quiet: bool) -> bool:
    """Convert every file that can be. Return whether all were."""
    for folder, problem in plan.problems:
        say(folder, problem)
    saver = Saver(job.source for job in plan.jobs)
    failures = 0
    with closing(_outcomes(plan.jobs, options, writing, quiet)) as outcomes:
        for job, (files, messages) in outcomes:
            try:
                _save(job, files, saver, writing.overwrite)
            except WriteError as error:
                files, messages = {}, [error.message]
            if files and job.renamed:
                say(job.name, f"Another input has the same name, so this is {job.target}.")
            for message in [] if files and quiet else messages:
                say(job.name, message)
            failures += not files
    if len(plan.jobs) > 1 and (failures or not quiet):
        say("untypeset", f"Converted {len(plan.jobs) - failures} of {len(plan.jobs)} files.")
    return not failures and not plan.problems


def _save(job: Job, files: dict[Path, bytes], saver: Saver, overwrite: bool) -> None:
    """All are checked first, so that edited text keeps the pictures and chapters it goes with."""
    for path, data in files.items():
        if not (overwrite or (job.named and path == job.target)):
            check_unedited(path, data)
    for path, data in files.items():
        saver.save(path, data)


def _outcomes(
    jobs: list[Job], options: Options, writing: Writing, quiet: bool
) -> Generator[tuple[Job, Outcome], None, None]:
    if len(jobs) == 1:
        yield jobs[0], _attempt(partial(_convert_watched, options, quiet), writing, jobs[0])
        return
    with progress("file", quiet) as advance:
        if options.jobs == 1 or 2 * len(jobs) <= options.jobs:  # few files: share out their pages
            work = _converter(options, writing)
            results: Generator[tuple[Job, Outcome | None]] = ((job, work(job)) for job in jobs)
        else:
            start = partial(_converter, replace(options, jobs=1), writing)
            results = map_unordered(start, sorted(jobs, key=_size, reverse=True), options.jobs)
        with closing(results):
            for done, (job, outcome) in enumerate(results, 1):
                yield job, outcome or Outcome({}, [LOST])
                advance(done, len(jobs))


def _size(job: Job) -> int:
    """Large files go first, so that none is left running alone at the end."""
    return os.path.getsize(job.source) if os.path.isfile(job.source) else 0


def _converter(options: Options, writing: Writing) -> Callable[[Job], Outcome]:
    prepare_process()  # a worker that is not forked starts afresh
    return partial(_attempt, partial(convert, options=options), writing)


def _convert_watched(options: Options, quiet: bool, data: bytes) -> Document:
    def attempt(options: Options) -> Document:
        with progress("page", quiet) as advance:
            return convert(data, options, advance)

    return with_password(attempt, options)


def _attempt(to_document: Callable[[bytes], Document], writing: Writing, job: Job) -> Outcome:
    try:
        document = to_document(read_input(job.source))
        return Outcome(_files(document, job.target, writing), summarise(document.notices))
    except click.Abort:
        raise
    except Exception as error:  # one file's failure must not cost the rest of a batch
        return Outcome({}, [explain(error)])


def _files(document: Document, target: Path, writing: Writing) -> dict[Path, bytes]:
    """Pictures come first, so that text on disk never links to one that isn't."""
    folder = (
        target / "images" if writing.split else target.with_name(target.stem + IMAGE_FOLDER_SUFFIX)
    )
    files = {folder / image.name: image.data for image in images_of(document)}
    if writing.format == "json":
        return files | {target: write_json(document.to_dict()).encode()}
    write = partial(split_markdown, document, writing.split) if writing.split else document.markdown
    written = write(
        tables=writing.tables,
        page_markers=writing.page_markers,
        toc=writing.toc,
        image_folder=folder.name,
    )
    if isinstance(written, str):
        return files | {target: written.encode()}
    return files | {target / name: text.encode() for name, text in written}
