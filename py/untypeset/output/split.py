"""Document -> a Markdown file for each chapter."""

import re
from typing import NamedTuple

from untypeset.document import Block, Document, Footnote, Heading, TableStyle
from untypeset.output.links import Targets, slug, title_of
from untypeset.output.markdown import contents_list, note_references, write_file

NAME_LENGTH = 50  # characters: in four-byte ones, still within a file system's 255 bytes


class Chapter(NamedTuple):
    name: str
    text: str


def split_markdown(
    document: Document,
    level: int,
    *,
    tables: TableStyle = "auto",
    page_markers: bool = False,
    toc: bool = False,
    image_folder: str = "",
) -> list[Chapter]:
    """Files that link to each other. The contents list goes in the front file."""
    files = chapters(document, level, front=toc)
    targets = Targets(files, document.pages)
    marked = {page.number: page for page in document.pages if page_markers}
    written = []
    for index, (name, blocks) in enumerate(files.items()):
        # A page that two chapters share is marked in both.
        numbers = [p.page for b in blocks if not isinstance(b, Footnote) for p in b.places]
        covered = range(min(numbers), max(numbers) + 1) if numbers else range(0)
        pages = [marked[number] for number in covered if number in marked]
        contents = contents_list(document.blocks, targets, name) if toc and index == 0 else ""
        markdown = write_file(
            name,
            blocks,
            targets,
            pages=pages,
            contents=contents,
            tables=tables,
            image_folder=image_folder,
        )
        written.append(Chapter(name, markdown.text))
    return written


def chapters(document: Document, level: int, front: bool = False) -> dict[str, list[Block]]:
    """Each file's name and blocks. Whatever precedes the first chapter is file 00.

    A chapter starts at each heading of the level or above. The title starts none, and where no
    other heading is that high, the highest ones do. `front` asks for file 00 even if empty.
    """
    levels = [b.level for b in document.blocks if isinstance(b, Heading) and not b.is_title]
    level = max(level, min(levels, default=level))
    referred = set(note_references(document.blocks))
    notes = {b.label: b for b in document.blocks if isinstance(b, Footnote) and b.label in referred}
    groups: list[list[Block]] = [[]]
    for block in document.blocks:
        if isinstance(block, Heading) and not block.is_title and block.level <= level:
            groups.append([])
        if not (isinstance(block, Footnote) and notes.get(block.label) is block):
            groups[-1].append(block)

    digits = max(2, len(str(len(groups) - 1)))
    files = {}
    for number, blocks in enumerate(groups):
        if blocks or front or len(groups) == 1:
            # A footnote goes with the text that refers to it, wherever it was printed.
            labels = dict.fromkeys(note_references(blocks))
            own_notes = [notes[label] for label in labels if label in notes]
            files[f"{number:0{digits}}-{_stem(blocks)}.md"] = [*blocks, *own_notes]
    return files


def _stem(blocks: list[Block]) -> str:
    """Letters, digits and hyphens only, so that no title can name another folder or a device."""
    title = next((title_of(block) for block in blocks if isinstance(block, Heading)), "front")
    words = re.sub("-+", "-", "".join([slug(character) or "-" for character in title]))
    return words.strip("-")[:NAME_LENGTH].rstrip("-") or "chapter"
