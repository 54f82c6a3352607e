"""What a caller can choose about a conversion."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from untypeset.errors import OptionError

# With the dashes and commas of Chinese keyboards.
PAGE_RANGE = re.compile(r"(\d{1,9})\s*(?:([-–－~～])\s*(\d{1,9})?)?")
COMMA = re.compile("[,，、]")


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    pages: str | None = None  # physical pages, such as "1-5,9,12-"
    password: str = field(default="", repr=False)
    images: bool = False  # render figures to pictures
    ocr: bool = False  # recognise the pages that have no usable text
    ocr_all: bool = False  # recognise every page
    ocr_models: Path | None = None
    infer: bool = False  # ignore the file's bookmarks when finding headings
    threshold: float = 0.5  # how far apart two font sizes must be to differ, in points
    jobs: int = 1  # processes to spread the pages over

    def __post_init__(self) -> None:
        if not isinstance(self.pages, str | None):
            raise OptionError("option", f'Give pages as text, such as "1-5,9", not {self.pages!r}.')
        if not self.threshold >= 0:  # which also catches NaN
            raise OptionError("option", "The threshold must be 0 points or more.")
        self._ranges()

    def page_numbers(self, page_count: int) -> list[int]:
        """The chosen pages of a file, in order. A range may run past the file's end."""
        chosen: set[int] = set()
        for first, last in self._ranges():
            chosen.update(range(first, min(last or page_count, page_count) + 1))
        if not chosen:
            raise OptionError(
                "page-range", f"None of pages {self.pages} exists: the last is {page_count}."
            )
        return sorted(chosen)

    def _ranges(self) -> list[tuple[int, int | None]]:
        ranges: list[tuple[int, int | None]] = []
        for part in map(str.strip, COMMA.split(self.pages or "1-")):
            if match := PAGE_RANGE.fullmatch(part):
                first = int(match[1])
                last = int(match[3]) if match[3] else None if match[2] else first
                if first >= 1 and (last is None or last >= first):
                    ranges.append((first, last))
                    continue
            raise OptionError(
                "page-range", f"{part!r} is not a page range. Write pages from 1, as in 1-5,9."
            )
        return ranges
