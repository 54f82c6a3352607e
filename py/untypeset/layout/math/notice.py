"""Tell the user of formulas that were not rebuilt."""

from untypeset.document import Notice

PAGES_NAMED = 12  # more would bury the remedy


def unread_notice(unread: list[int]) -> Notice:
    """Given the page of each formula."""
    first, *others = sorted(set(unread))
    cause = "A formula" if len(unread) == 1 else f"{len(unread)} formulas"
    if others:
        more = len(others) - PAGES_NAMED
        cause += f" here and on page{'s' * (len(others) > 1)} "
        cause += ", ".join(map(str, others[:PAGES_NAMED])) + (f" and {more} more" * (more > 0))
    return Notice(
        "formula",
        first,
        f"{cause} could not be rebuilt as LaTeX, so only the characters are given.",
        "Compare with the page, or convert with images to get displayed ones as pictures.",
    )
