"""The stated limits, each well above real documents. docs/limits.md lists them for users."""

from typing import NamedTuple

from untypeset.errors import LimitError

MEGABYTE = 1_000_000


class Limit(NamedTuple):
    kind: str
    most: int
    excess: str  # what went past it
    remedy: str = "Save a simpler copy from a PDF viewer and convert that."

    def check(self, amount: int) -> None:
        if amount > self.most:
            stated = self.excess.format(count=self.most, megabytes=self.most // MEGABYTE)
            raise LimitError(self.kind, f"{stated}, which is the limit. {self.remedy}")


_SPLIT = "Split it and convert the parts."

FILE_BYTES = Limit("file-size", 500 * MEGABYTE, "The file is larger than {megabytes} MB", _SPLIT)
PAGES = Limit("page-count", 50_000, "The file has more than {count:,} pages", _SPLIT)
OBJECTS = Limit("object-count", 3_000_000, "The file has more than {count:,} objects", _SPLIT)
INFLATED_BYTES = Limit(
    "inflated-size", 100 * MEGABYTE, "A page or a stream inflates to more than {megabytes} MB"
)
OBJECT_BYTES = Limit("object-size", 16 * MEGABYTE, "An array or dictionary is over {megabytes} MB")
NESTING = Limit("nesting", 200, "Arrays or dictionaries are nested more than {count} deep")
FORM_DEPTH = Limit("form-depth", 40, "Drawings are nested in each other more than {count} deep")
OPERATORS = Limit("operators", 2_000_000, "A page has more than {count:,} drawing operators")
ITEMS = Limit("page-items", 500_000, "A page has more than {count:,} words, lines and shapes")
TEXT_BYTES = Limit("page-text", 3 * MEGABYTE, "A page shows more than {megabytes} MB of text")
