"""Notices that hold for many pages, said once."""

from untypeset.document import Notice

PAGES_LISTED = 12  # ranges, in a notice that holds for many pages; the JSON has them all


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
        where = f"{name_pages(same).capitalize()}: " if same else ""
        likewise = f" Likewise on {name_pages(others)}." if others else ""
        lines.append(f"{where}{first.cause}{likewise} {first.remedy}")
    return lines


def name_pages(pages: set[int]) -> str:
    firsts = sorted(page for page in pages if page - 1 not in pages)
    lasts = sorted(page for page in pages if page + 1 not in pages)
    ranges = [f"{a}" if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True)]
    more = f",… ({len(pages)} in all)" if len(ranges) > PAGES_LISTED else ""
    return f"page{'s' * (len(pages) > 1)} {','.join(ranges[:PAGES_LISTED])}{more}"
