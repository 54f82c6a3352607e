"""Line -> TextLine: the words of a line, with their emphasis, scripts and links."""

import re
from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from math import inf
from typing import Literal

from untypeset.document import Span, plain_text
from untypeset.layout.bidi import logical_order, reads_right_to_left
from untypeset.layout.regions import TextLine
from untypeset.layout.words import spaced_words
from untypeset.page import ARTIFACT, Line, Link, Page, Rule, Run
from untypeset.scripts import has_right_to_left, has_unspaced

# All in ems.
SCRIPT_SIZE = (0.4, 0.87)
RAISED = 0.17
LOWERED = 0.08
STRIKE_BAND = (0.17, 0.45)  # above the baseline: over an underline, under an overline
SHORTEST_STRIKE = 0.4  # it crosses a letter at least
THICKEST_STRIKE = 0.15  # a thicker one is a bar or a highlight
LETTER_WIDTH = 0.55  # of Latin text, on average

MOST_MARKS = 150  # links or strikes; more than a line has characters

_PLAIN, _FORMULA = Span(""), Span("", math=True)
_span = lru_cache(256)(Span)  # a page has few manners, and finding one is quicker than making it
_ANYWHERE = re.compile("")
# Link boxes are drawn loosely, and no link starts or ends inside a Latin word.
_WORD_EDGE = re.compile("(?<![0-9A-Za-zÀ-ɏ])|(?![0-9A-Za-zÀ-ɏ])")
_SAFE_TARGET = re.compile(r"https?://|mailto:|#page=", re.IGNORECASE)


class LineReader:
    """Reads the lines of one page, knowing its links, tags and strike-through rules."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._links = [link for link in page.links if _SAFE_TARGET.match(link.target)]
        self._links.sort(key=_middle)
        self._link_ys = [*map(_middle, self._links), inf]
        rules = [] if page.recognised else page.rules
        self._rules = [rule for rule in rules if rule.horizontal]
        self._rules.sort(key=_middle)
        self._rule_ys = [*map(_middle, self._rules), inf]

    def read(self, line: Line) -> TextLine:
        runs, style = line.runs, line.style
        links = self._links_over(line) if self._links else []
        strikes = self._strikes_through(line) if self._rules else []
        plain = not (links or strikes or style.math)
        if plain:
            for run in runs:
                if run.style is not style:
                    plain = False
                    break
        else:
            for link in links:
                runs = _cut_at(_cut_at(runs, link.x0, _WORD_EDGE), link.x1, _WORD_EDGE)
            for rule in strikes:
                runs = _cut_at(_cut_at(runs, rule.x0), rule.x1)
        parts = spaced_words(runs)
        text = "".join(parts)
        if plain:
            spans = [Span(text, style.bold, style.italic, style.mono)]
        else:
            spans = _mixed_spans(line, runs, parts, links, strikes)

        first, last = runs[0], runs[-1]
        count = len(runs)
        second = 1  # the run that starts the second word
        while second < count and not parts[2 * second]:
            second += 1
        lead = runs[second - 1].x1 - first.x0
        rtl = False
        if not text.isascii():
            lead = _width_to_ideograph(runs[:second]) or lead
            if has_right_to_left(text):
                rtl = reads_right_to_left(text)
                spans = logical_order(spans, rtl)
                text = plain_text(spans)
                if rtl:
                    first, last, lead = last, first, last.x1 - last.x0
        hang = runs[second if second < count else 0].x0
        mcid = runs[count // 2].mcid
        return TextLine(
            line.x0, line.top, line.x1, line.bottom, self._page.number, line.baseline,
            spans, text, style, first.style, last.style, lead, hang,
            self._page.tags.get(mcid), mcid == ARTIFACT, line.upright, rtl,
        )  # fmt: skip

    def _links_over(self, line: Line) -> list[Link]:
        ys = self._link_ys
        first = bisect_left(ys, line.top)
        if ys[first] >= line.bottom:
            return []
        found = self._links[first : bisect_left(ys, line.bottom)]
        return [link for link in found if link.x0 < line.x1 and link.x1 > line.x0][:MOST_MARKS]

    def _strikes_through(self, line: Line) -> list[Rule]:
        em, ys = line.style.size, self._rule_ys
        low, high = STRIKE_BAND
        first, lowest = bisect_left(ys, line.baseline - high * em), line.baseline - low * em
        if ys[first] >= lowest:
            return []
        return [
            rule
            for rule in self._rules[first : bisect_left(ys, lowest)]
            # A rule that runs on past the text is part of a drawing.
            if line.x0 - em < rule.x0 < line.x1 - SHORTEST_STRIKE * em
            and max(line.x0, rule.x0) + SHORTEST_STRIKE * em < rule.x1 < line.x1 + em
            and rule.bottom - rule.top < THICKEST_STRIKE * em
        ][:MOST_MARKS]


def _middle(item: Link | Rule) -> float:
    return (item.top + item.bottom) / 2


def _mixed_spans(
    line: Line, runs: list[Run], parts: list[str], links: list[Link], strikes: list[Rule]
) -> list[Span]:
    """`parts` has two entries for each run: the gap before it, and its text."""
    spans: list[Span] = []
    marked = bool(links or strikes)
    style, baseline = runs[0].style, runs[0].baseline
    manner = _manner(line, runs[0], "", links, strikes)
    start = at = 0
    for run in runs[1:]:
        at += 2
        if run.style is style and run.baseline == baseline and not marked:
            continue
        gap = parts[at]
        if run.text == "." and not gap and manner == _PLAIN and parts[at - 1][-1].isdigit():
            continue  # TeX takes a decimal point from an italic font
        style, baseline = run.style, run.baseline
        own = _manner(line, run, gap, links, strikes)
        if own == manner and not (own.math and gap == "\t"):
            continue
        of_gap = _shared_manner(manner, own) if gap else manner
        end = at + (of_gap == manner)
        spans.append(Span("".join(parts[start:end]), *manner[1:]))
        if of_gap not in (manner, own):
            spans.append(Span(gap, *of_gap[1:]))
            end += 1
        start, manner = end, own
    spans.append(Span("".join(parts[start:]), *manner[1:]))
    return spans


def shared_manner(a: Span, b: Span) -> Span:
    """A space between two spans takes only what they share."""
    return Span(
        "",
        a.bold and b.bold,
        a.italic and b.italic,
        a.code and b.code,
        a.strike and b.strike,
        link=a.link if a.link == b.link else "",
    )


_shared_manner = lru_cache(256)(shared_manner)


def _manner(line: Line, run: Run, gap: str, links: list[Link], strikes: list[Rule]) -> Span:
    """How the run is set, as a span without text."""
    style = run.style
    if style.math:
        return _FORMULA
    struck, target = False, ""
    if links or strikes:
        middle = (run.x0 + run.x1) / 2
        struck = bool([rule for rule in strikes if rule.x0 < middle < rule.x1])
        for link in links:
            if link.x0 < middle < link.x1:
                target = link.target
                break
    script = _script(line, run) if run.baseline != line.baseline and gap != "\t" else ""
    code = style.mono and not script
    return _span("", style.bold, style.italic, code, struck, script, False, target)


def _script(line: Line, run: Run) -> Literal["", "super", "sub"]:
    em, rise = line.style.size, line.baseline - run.baseline
    if not SCRIPT_SIZE[0] * em < run.style.size < SCRIPT_SIZE[1] * em:
        return ""
    return "super" if rise > RAISED * em else "sub" if -rise > LOWERED * em else ""


def _width_to_ideograph(runs: list[Run]) -> float:
    """A line of Chinese can wrap at any character. 0 if there is none."""
    for run in runs:
        if ideograph := has_unspaced(run.text):
            em = run.style.size
            return max(em, run.x0 - runs[0].x0 + LETTER_WIDTH * em * ideograph.start())
    return 0.0


def _cut_at(runs: list[Run], x: float, where: re.Pattern[str] = _ANYWHERE) -> list[Run]:
    for index, run in enumerate(runs):
        if run.x0 < x < run.x1:
            return [*runs[:index], *split_run(run, x, where), *runs[index + 1 :]]
    return runs


def split_run(run: Run, x: float, where: re.Pattern[str] = _ANYWHERE) -> list[Run]:
    """The run cut at the character boundary nearest to x, by estimated character widths."""
    cuts = [match.start() for match in where.finditer(run.text)]
    if len(cuts) < 3 or run.style.math or run.angle or run.vertical:
        return [run]
    widths = [1.0] * len(run.text) if run.style.mono else map(relative_width, run.text)
    edges = [0.0, *accumulate(widths)]
    scale = (run.x1 - run.x0) / edges[-1]
    _, cut = min([(abs(run.x0 + edges[index] * scale - x), index) for index in cuts])
    if cut in (0, len(run.text)):
        return [run]
    at = run.x0 + edges[cut] * scale
    return [
        replace(run, text=run.text[:cut], x1=at),
        replace(run, text=run.text[cut:], x0=at, spaced=False),
    ]


def relative_width(character: str) -> float:
    if character >= "\u2e80":
        return 1.0
    if character in ".,:;'’!|()[]/-ijlft":
        return 0.29
    return 0.72 if character.isupper() or character in "mw" else 0.5
