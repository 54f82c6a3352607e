"""Turn the formulas of the pages into blocks."""

from untypeset.document import Formula, Notice
from untypeset.layout.math import FormulaRegion
from untypeset.structure.flow import Context, Flow

PAGES_NAMED = 12


def finish_formulas(flow: Flow, context: Context) -> Flow:
    unread = [item.page for item in flow if isinstance(item, FormulaRegion) and not item.latex]
    if unread:
        context.notices.append(_notice(unread))
    return [
        Formula(item.latex, item.text, item.number, item.image, places=[context.place(item)])
        if isinstance(item, FormulaRegion)
        else item
        for item in flow
    ]


def _notice(unread: list[int]) -> Notice:
    """One for the whole file, given the page of each equation."""
    first, *others = sorted(set(unread))
    cause = "An equation" if len(unread) == 1 else f"{len(unread)} equations"
    if others:
        more = len(others) - PAGES_NAMED
        cause += f" here and on page{'s' * (len(others) > 1)} "
        cause += ", ".join(map(str, others[:PAGES_NAMED])) + (f" and {more} more" * (more > 0))
    return Notice(
        "formula",
        first,
        f"{cause} could not be rebuilt as LaTeX, so only the characters are given.",
        "Compare with the page, or convert with images to get a picture of each.",
    )
