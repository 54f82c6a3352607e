"""The `untypeset` command."""

from pathlib import Path

import click

import untypeset


@click.command()
@click.argument("inputs", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("-o", "--output", type=click.Path(path_type=Path))
@click.option("--pages")
@click.option("--jobs", type=int)
def main(inputs: tuple[Path, ...], output: Path | None, pages: str | None, jobs: int) -> None:
    """Convert PDF files to Markdown."""
    for given in inputs:
        for path in sorted(given.rglob("*.pdf")) if given.is_dir() else [given]:
            try:
                text = untypeset.convert(path, untypeset.Options(pages=pages)).markdown()
            except untypeset.UntypesetError as error:
                click.echo(f"{path}: {error}", err=True)
                continue
            if output is None:
                click.echo(text, nl=False)
                continue
            name = path.relative_to(given if given.is_dir() else given.parent).with_suffix(".md")
            target = output if output.suffix == ".md" else output / name
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(text, "utf-8")
