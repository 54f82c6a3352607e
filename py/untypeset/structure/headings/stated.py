"""Find on the page the headings that bookmarks, tags and the printed contents name."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from untypeset.scripts import ends_sentence
from untypeset.structure.contents import Entry
from untypeset.structure.flow import Context, Flow, Passage
from untypeset.structure.headings.bookmarks import usable_bookmarks
from untypeset.structure.headings.run_ins import lead_end, part
from untypeset.structure.headings.wording import is_caption, is_standard, title_keys
from untypeset.structure.numbering import read_number

MOST_LINES = 5
FEWEST_FOUND = 0.3  # of a source's titles; with fewer, it describes some other document
MOST_NAMESAKES = 50  # pages to consider for a title that recurs
MOST_GUESSES = 8  # of those, the pages that are searched
NEIGHBOURS = 4  # entries on each side that vote on the offset of the printed page numbers
AIM = (1.5, 4.0)  # ems by which a heading stands above or below where its bookmark leads
OPENING = 24  # characters that hold a number and the first letters of a title
FIRST_LETTERS = 5  # of those, which must agree for a closer look
SHORTEST_PARTIAL = 12  # letters that must agree where one title only starts the other,
PARTIAL_SHARE = 0.6  # and their share of the longer

_HEADING_ROLE = re.compile(r"H(\d?)")
_LINKED_PAGE = re.compile(r"#page=(\d+)")


class Claim(NamedTuple):
    title: str
    level: int
    pages: tuple[int, ...]  # where to look, the likeliest first
    top: float | None = None


class Statement(NamedTuple):
    source: str
    level: int  # 0 where the source gives none


class _Match(NamedTuple):
    quality: int
    start: int  # its index in the flow
    lines: int  # how many it takes from there on
    cut: int = 0  # where it ends within its line, if it runs into the text


class _Openings(dict[int, list[tuple[int, Passage, str, str]]]):
    """By page, each passage with its index and the keys of its opening, worked out on demand."""

    def __init__(self, flow: Flow) -> None:
        self._passages: defaultdict[int, list[tuple[int, Passage]]] = defaultdict(list)
        for index, item in enumerate(flow):
            if isinstance(item, Passage):
                self._passages[item.lines[0].page].append((index, item))

    def __missing__(self, page: int) -> list[tuple[int, Passage, str, str]]:
        self[page] = [
            (index, item, *title_keys(item.lines[0].text[:OPENING]))
            for index, item in self._passages[page]
        ]
        return self[page]


def find_stated(
    flow: Flow, printed: list[list[Entry]], context: Context
) -> tuple[Flow, dict[int, Statement]]:
    """The flow, with each stated heading as one passage, and the statements by passage id."""
    marks = [] if context.options.infer else usable_bookmarks(context.info)
    claims = [
        Claim(mark.title, mark.level, (mark.page, mark.page + 1), mark.top)
        for mark in marks
        if mark.page and mark.page in context.pages
    ]
    openings = _Openings(flow)
    source, found = "bookmarks", _locate(claims, flow, openings, context)
    if printed and not found:
        source, pages = "contents", _pages_by_title(flow, printed)
        for entries in reversed(printed):  # the first table has the last word
            found |= _locate(_contents_claims(entries, pages, context), flow, openings, context)
    flow, levels = _recut(flow, found)
    stated = {key: Statement(source, level) for key, level in levels.items()}
    tagged = dict(_tagged(flow))
    return flow, tagged | stated if source == "bookmarks" else stated | tagged


def _tagged(flow: Flow) -> Iterator[tuple[int, Statement]]:
    for item in flow:
        if isinstance(item, Passage) and (tag := item.lines[0].tag):
            for node in tag.path:
                if match := _HEADING_ROLE.fullmatch(node.role):
                    yield id(item), Statement("tags", int(match[1] or 0))


def _pages_by_title(flow: Flow, printed: list[list[Entry]]) -> dict[str, list[int]]:
    longest = OPENING + max(len(entry.title) for entries in printed for entry in entries)
    pages: defaultdict[str, list[int]] = defaultdict(list)
    for item in flow:
        if isinstance(item, Passage) and len(text := item.text) <= longest:
            pages[title_keys(text)[1]].append(item.lines[0].page)
    return pages


def _contents_claims(
    entries: list[Entry], pages: dict[str, list[int]], context: Context
) -> list[Claim]:
    """Printed page numbers become physical ones by the offset of the titles found nearby."""
    entries = [entry for entry in entries if not is_caption(entry.title)]
    seen = [pages.get(title_keys(entry.title)[1], [])[:MOST_NAMESAKES] for entry in entries]
    offsets = [
        {page - int(entry.label) for page in found} if entry.label.isdecimal() else set()
        for entry, found in zip(entries, seen, strict=True)
    ]
    claims = []
    latest = entries[0].lines[0].page if entries else 0
    for rank, (entry, found) in enumerate(zip(entries, seen, strict=True)):
        likely = [page for page in found if context.labels.get(page) == entry.label]
        for span in entry.lines[0].spans:
            likely += map(int, _LINKED_PAGE.findall(span.link))
        if entry.label.isdecimal():
            votes = Counter(
                n
                for near in offsets[max(0, rank - NEIGHBOURS) : rank + NEIGHBOURS + 1]
                for n in sorted(near)
            )
            usual = [int(entry.label) + n for n, count in votes.most_common(2) if count > 1]
            likely = sorted(likely, key=lambda page: page not in usual) + usual
        # The table may be out of date, or give no number.
        likely = likely[:MOST_GUESSES] + found[bisect_left(found, latest) :][:1]
        latest = likely[0] if likely else latest
        claims.append(Claim(entry.title, entry.level, tuple(dict.fromkeys(likely))))
    return claims


def _locate(
    claims: list[Claim], flow: Flow, openings: _Openings, context: Context
) -> dict[int, tuple[_Match, int]]:
    """By index in the flow, the match that starts there and its level."""
    found: dict[int, tuple[_Match, int]] = {}
    latest = -1
    for claim in claims:
        keys = title_keys(claim.title)
        if not keys[0]:
            continue
        options = [
            (
                match.quality > 1,
                -rank,
                match.quality,
                _fit(passage, claim, context),
                index > latest,
                -index,
                match,
            )
            for rank, page in enumerate(claim.pages)
            for index, passage, whole, bare in openings[page]
            if index not in found
            and (_start_alike(bare, keys[1]) or _start_alike(whole, keys[0]))
            and (match := _match(keys, passage, flow, index))
        ]
        if options:
            match = max(options)[-1]
            found[match.start], latest = (match, claim.level), match.start
    return found if len(found) >= FEWEST_FOUND * len(claims) else {}


def _start_alike(a: str, b: str) -> bool:
    return a.startswith(b[:FIRST_LETTERS]) or b.startswith(a)


def _fit(passage: Passage, claim: Claim, context: Context) -> tuple[bool, float, bool]:
    """Of two like titles on a page, the heading is at the bookmark's place, or the larger."""
    line = passage.lines[0]
    above, below = AIM[0] * line.style.size, AIM[1] * line.style.size
    there = claim.top is not None and -above < context.place(line).box.top - claim.top < below
    return there, round(line.style.size), line.style.bold


def _match(keys: tuple[str, str], passage: Passage, flow: Flow, index: int) -> _Match | None:
    lines = []
    for item in flow[index : index + MOST_LINES]:
        if not isinstance(item, Passage):
            break
        lines += item.lines[:MOST_LINES]
    text = ""
    for count, line in enumerate(lines[:MOST_LINES], 1):
        text = f"{text} {line.text}".lstrip()
        whole, bare = title_keys(text)
        same = keys[0] in (bare, whole) or keys[1] in (bare, whole)
        if same and count < len(passage.lines):
            if len(passage.lines) <= 3 and not ends_sentence(passage.lines[-1].text):
                return _Match(2, index, len(passage.lines))  # the stated title is a short form
            same = not passage.lines[count].text[0].islower()
        if same:
            return _Match(4 if whole == keys[0] else 3, index, count)
        if len(bare) > len(keys[1]) + 8:
            break
    number = read_number(lines[0].text)
    cut = lead_end(lines[0], number.length if number else 0)
    label = is_standard(keys[1]) and ":" in lines[0].text[:cut]  # of a structured abstract
    if cut and not label and title_keys(lines[0].text[:cut])[1] == keys[1]:
        return _Match(2, index, 1, cut)
    if len(passage.lines) <= 3:
        shorter, longer = sorted((title_keys(passage.text)[1], keys[1]), key=len)
        marked = longer[len(shorter) :].isdecimal()  # a footnote's mark
        if (
            longer.startswith(shorter)
            and shorter
            and (marked or len(shorter) >= max(SHORTEST_PARTIAL, PARTIAL_SHARE * len(longer)))
        ):
            return _Match(1, index, len(passage.lines))
    return None


def _recut(flow: Flow, found: dict[int, tuple[_Match, int]]) -> tuple[Flow, dict[int, int]]:
    result: Flow = []
    levels: dict[int, int] = {}
    heading, owed = Passage([]), 0
    for index, item in enumerate(flow):
        if index in found and isinstance(item, Passage):
            match, level = found[index]
            heading, owed = Passage([]), match.lines
            if match.cut:
                heading, item = part(item, match.cut)
                owed = 0
            levels[id(heading)] = level
            result.append(heading)
        if owed and isinstance(item, Passage):
            taken, item = item.lines[:owed], Passage(item.lines[owed:])
            heading.lines += taken
            owed -= len(taken)
        if not isinstance(item, Passage) or item.lines:
            result.append(item)
    return result, levels
