"""Line -> TextLine: the words of a line, with their emphasis, scripts and links."""

import re
from bisect import bisect_left
from dataclasses import replace
from itertools import repeat
from operator import attrgetter, is_

from untypeset.document import Span, plain_text
from untypeset.layout.bidi import logical_order, reads_right_to_left
from untypeset.layout.regions import TextLine
from untypeset.layout.words import separators
from untypeset.page import ARTIFACT, Line, Link, Page, Rule, Run
from untypeset.scripts import has_right_to_left, has_unspaced

# All in ems.
SCRIPT_SIZE = (0.4, 0.87)
RAISED = 0.17
LOWERED = 0.08
STRIKE_BAND = (0.17, 0.45)  # above the baseline: over an underline, under an overline

_PLAIN = Span("")
_style_of = attrgetter("style")
_ANYWHERE = re.compile("")
# Link boxes are drawn loosely, and no link starts or ends inside a Latin word.
_WORD_EDGE = re.compile("(?<![0-9A-Za-zÀ-ɏ])|(?![0-9A-Za-zÀ-ɏ])")
_SAFE_TARGET = re.compile(r"https?://|mailto:|#page=", re.IGNORECASE)


class LineReader:
    """Reads the lines of one page, knowing its links, tags and strike-through rules."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._links = sorted(
            (link for link in page.links if _SAFE_TARGET.match(link.target)), key=_middle
        )
        self._link_ys = [_middle(link) for link in self._links]
        self._rules = sorted((rule for rule in page.rules if rule.horizontal), key=_middle)
        self._rule_ys = [_middle(rule) for rule in self._rules]

    def read(self, line: Line) -> TextLine:
        runs = line.runs
        links = self._links_over(line) if self._links else []
        strikes = self._strikes_through(line) if self._rules else []
        for link in links:
            runs = _cut_at(_cut_at(runs, link.x0, _WORD_EDGE), link.x1, _WORD_EDGE)
        for rule in strikes:
            runs = _cut_at(_cut_at(runs, rule.x0), rule.x1)
        gaps = separators(runs)
        spans = _spans(line, runs, gaps, links, strikes)
        text = spans[0].text if len(spans) == 1 else plain_text(spans)
        rtl = False
        if not text.isascii() and has_right_to_left(text):
            rtl = reads_right_to_left(text)
            spans = logical_order(spans, rtl)
            text = plain_text(spans)
        first, last = (runs[-1], runs[0]) if rtl else (runs[0], runs[-1])
        second = gaps.index(next(filter(None, gaps), ""))  # the run that starts the second word
        mcid = runs[len(runs) // 2].mcid
        return TextLine(
            line.x0, line.top, line.x1, line.bottom, self._page.number, line.baseline,
            spans, text, line.style, first.style, last.style,
            lead=first.x1 - first.x0 if rtl else _first_word_width(runs[: second or None]),
            hang=runs[second].x0,
            tag=self._page.tags.get(mcid),
            artifact=mcid == ARTIFACT,
            upright=line.upright,
            rtl=rtl,
        )  # fmt: skip

    def _links_over(self, line: Line) -> list[Link]:
        ys = self._link_ys
        found = self._links[bisect_left(ys, line.top) : bisect_left(ys, line.bottom)]
        return [link for link in found if link.x0 < line.x1 and link.x1 > line.x0]

    def _strikes_through(self, line: Line) -> list[Rule]:
        em, ys = line.style.size, self._rule_ys
        low, high = STRIKE_BAND
        first = bisect_left(ys, line.baseline - high * em)
        return [
            rule
            for rule in self._rules[first : bisect_left(ys, line.baseline - low * em)]
            # A rule that runs on past the text is part of a drawing.
            if line.x0 - em < rule.x0 < line.x1 - 0.3 * em
            and max(line.x0, rule.x0) + 0.4 * em < rule.x1 < line.x1 + em
            and rule.bottom - rule.top < 0.15 * em
            and not self._page.recognised
        ]


def _middle(item: Link | Rule) -> float:
    return (item.top + item.bottom) / 2


def _spans(
    line: Line, runs: list[Run], gaps: list[str], links: list[Link], strikes: list[Rule]
) -> list[Span]:
    own = line.style
    if not (links or strikes or own.math) and all(map(is_, map(_style_of, runs), repeat(own))):
        text = "".join([gap + run.text for run, gap in zip(runs, gaps, strict=True)])
        return [Span(text, own.bold, own.italic, own.mono)]  # most lines
    return _mixed_spans(line, runs, gaps, links, strikes)


def _mixed_spans(
    line: Line, runs: list[Run], gaps: list[str], links: list[Link], strikes: list[Rule]
) -> list[Span]:
    spans: list[Span] = []
    parts: list[str] = []
    manner = _PLAIN
    style, baseline = None, 0.0
    for run, gap in zip(runs, gaps, strict=True):
        if run.style is not style or run.baseline != baseline or links or strikes:
            style, baseline = run.style, run.baseline
            own = _manner(line, run, links, strikes, attached=gap != "\t")
            if parts and own != manner:
                shared = shared_manner(manner, own) if gap else manner
                if shared == manner:
                    parts.append(gap)
                    gap = ""
                spans.append(Span("".join(parts), *manner[1:]))
                parts = []
                if gap and shared != own:
                    spans.append(Span(gap, *shared[1:]))
                    gap = ""
            manner = own
        parts.append(gap + run.text)
    spans.append(Span("".join(parts), *manner[1:]))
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


def _manner(line: Line, run: Run, links: list[Link], strikes: list[Rule], attached: bool) -> Span:
    style = run.style
    if style.math:
        return Span("", math=True)
    middle = (run.x0 + run.x1) / 2
    manner = Span(
        "",
        style.bold,
        style.italic,
        style.mono,
        bool(strikes) and any(rule.x0 < middle < rule.x1 for rule in strikes),
        link=next((k.target for k in links if k.x0 < middle < k.x1), "") if links else "",
    )
    em = line.style.size
    if attached and SCRIPT_SIZE[0] * em < style.size < SCRIPT_SIZE[1] * em:
        if line.baseline - run.baseline > RAISED * em:
            return manner._replace(script="super", code=False)
        if run.baseline - line.baseline > LOWERED * em:
            return manner._replace(script="sub", code=False)
    return manner


def _first_word_width(runs: list[Run]) -> float:
    """The width up to the first place where a line could wrap."""
    for run in runs:
        if not run.text.isascii() and (ideograph := has_unspaced(run.text)):
            em = run.style.size
            return max(em, run.x0 - runs[0].x0 + 0.55 * em * ideograph.start())
    return runs[-1].x1 - runs[0].x0


def _cut_at(runs: list[Run], x: float, where: re.Pattern[str] = _ANYWHERE) -> list[Run]:
    for index, run in enumerate(runs):
        if run.x0 < x < run.x1:
            return [*runs[:index], *split_run(run, x, where), *runs[index + 1 :]]
    return runs


def split_run(run: Run, x: float, where: re.Pattern[str] = _ANYWHERE) -> list[Run]:
    """The run cut at the character boundary nearest to x, by estimated character widths."""
    if run.style.math or run.angle or run.vertical:
        return [run]
    edges = [0.0]
    for character in run.text:
        edges.append(edges[-1] + (1.0 if run.style.mono else relative_width(character)))
    scale = (run.x1 - run.x0) / edges[-1]
    cut = min(
        [m.start() for m in where.finditer(run.text)],
        key=lambda index: abs(run.x0 + edges[index] * scale - x),
    )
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
