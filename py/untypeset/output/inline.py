"""Spans -> one paragraph's worth of Markdown or HTML."""

import re
from collections.abc import Iterator
from itertools import groupby

from untypeset.document import Span
from untypeset.output.emphasis import Pair, Piece, flanks, settle
from untypeset.output.escape import (
    LINK,
    MARKUP,
    NOTE,
    PLACEHOLDER,
    escape,
    escape_brackets,
    escape_html,
    escape_line_starts,
    escape_math,
    escape_url,
    fence_for,
    one_line,
    printable,
)

# Of marks that cover the same stretch, the earlier goes outside.
MARKS = ("script", "link", "bold", "italic", "strike")
DELIMITERS = {"bold": "**", "italic": "*", "strike": "~~"}
TAGS = {"bold": "b", "italic": "i", "strike": "del", "super": "sup", "sub": "sub"}
# Whether these are emphasised is no part of the meaning, so they may move outside a delimiter.
STOPS = ".,:;!?。，、：；！？．"
AUTOLINK = re.compile(r"(?:https?://|mailto:)[!-~]+")


def paragraph(spans: list[Span]) -> str:
    """Markdown that stands as a block of its own."""
    text, markup = _compose(_tidy(spans))
    return _fill(escape_line_starts(text.replace("\n", "  \n"), "".join(markup)), markup)


def phrase(spans: list[Span], line_break: str = " ") -> str:
    """Markdown on one line, for a heading or a table cell."""
    text, markup = _compose(_tidy(spans))
    return _fill(text.replace("\n", line_break), markup)


def html(spans: list[Span]) -> str:
    """HTML on one line. It can hold neither math nor footnote references."""
    parts = []
    for item in _nest(_tidy(spans)):
        if isinstance(item, Span):
            text = escape_html(item.text)
            parts.append(f"<code>{text}</code>" if item.code else text)
        elif item[0] == "link":
            parts.append(f'<a href="{escape_url(item[1])}">' if item[2] else "</a>")
        else:
            parts.append(f"<{'' if item[2] else '/'}{TAGS[item[1]]}>")
    return _trim_breaks("".join(parts)).replace("\n", "<br>")


def without_uniform_bold(spans: list[Span]) -> list[Span]:
    """For headings and header cells, which renderers embolden themselves."""
    if all(s.bold or s.math or s.note or s.script or not s.text.strip() for s in spans):
        return [span._replace(bold=False) if span.bold else span for span in spans]
    return spans


def _is_plain(spans: list[Span]) -> bool:
    """Most paragraphs and cells are, and take a short cut."""
    return len(spans) == 1 and not any(spans[0][1:])


def _tidy(spans: list[Span]) -> list[Span]:
    """Printable spans, merged where alike, with no space at either end of the whole."""
    if _is_plain(spans) and (text := spans[0].text).isprintable() and text == text.strip() != "":
        return spans
    cleaned = []
    for span in spans:
        text = printable(span.text).replace("\t", " ")
        if span.note:
            cleaned.append(Span("^", span.bold, span.italic, strike=span.strike, note=span.note))
        elif not text.strip():
            cleaned.append(Span(text))
        elif span.code and "\n" in text:
            for line in re.split("(\n)", text):
                cleaned.append(span._replace(text=line) if line.strip() else Span(line))
        elif span.math:
            cleaned.append(span._replace(text=text, code=False))
        else:
            cleaned.append(span if text == span.text else span._replace(text=text))
    merged: list[Span] = []
    for manner, group in groupby([span for span in cleaned if span.text], lambda span: span[1:]):
        alike = list(group)
        if len(alike) == 1 or alike[0].note:
            merged += alike
        else:
            glue = " " if alike[0].math else ""
            merged.append(Span(glue.join([span.text for span in alike]), *manner))
    if len(merged) == 1:
        return [merged[0]._replace(text=text)] if (text := merged[0].text.strip()) else []
    return _free_spaces(merged)


def _free_spaces(spans: list[Span]) -> list[Span]:
    """Give the spaces between spans only the marks that both sides share."""
    result: list[Span] = []
    space = ""
    for span in spans:
        word = span.text.strip()
        if not word:
            space += span.text
            continue
        space += span.text[: span.text.index(word)]
        if result and space:
            previous = result[-1]
            if previous[1:] == span[1:] and not (span.note or (span.code and "\n" in space)):
                result[-1] = previous._replace(text=previous.text + space + word)
                space = span.text[len(span.text.rstrip()) :]
                continue
            shared = {
                m: getattr(span, m) for m in MARKS if getattr(span, m) == getattr(previous, m)
            }
            result.append(Span(space, **shared))
        result.append(span._replace(text=word))
        space = span.text[len(span.text.rstrip()) :]
    return result


def _nest(
    spans: list[Span], marks: tuple[str, ...] = MARKS
) -> Iterator[Span | tuple[str, str, bool]]:
    """The spans, with (mark, value, opens) around them so that the marks nest, longest outside."""
    index = 0
    while index < len(spans):
        span = spans[index]
        ends = {mark: _reach(spans, index, mark) for mark in marks if getattr(span, mark)}
        if not ends or span.text.isspace():
            yield span
            index += 1
            continue
        mark = max(ends, key=ends.__getitem__)
        end = ends[mark]
        while spans[end - 1].text.isspace():
            end -= 1
        value = mark if mark in DELIMITERS else getattr(span, mark)
        yield mark, value, True
        yield from _nest(spans[index:end], tuple(other for other in marks if other != mark))
        yield mark, value, False
        index = end


def _reach(spans: list[Span], start: int, mark: str) -> int:
    value, end = getattr(spans[start], mark), start + 1
    while end < len(spans) and getattr(spans[end], mark) == value:
        end += 1
    return end


def _release_stops(spans: list[Span]) -> list[Span]:
    """Move stops out of the ends of emphasis: `**注意**：正文` renders, unlike `**注意：**正文`."""
    result = []
    padded = [Span(" "), *spans, Span(" ")]
    for previous, span, following in zip(padded, spans, padded[2:], strict=False):
        rest = span.text.lstrip(STOPS + " ")
        if span.text[0] in STOPS and rest[:1].isalnum() and _only_adds_emphasis(previous, span):
            result.append(Span(span.text[: -len(rest)]))
            span = span._replace(text=rest)
        kept = span.text.rstrip(STOPS)
        ends = span.bold > following.bold or span.italic > following.italic
        alone = not (kept or previous.bold or previous.italic)  # as TeX sets the point of 0.5
        stuck = kept[-1:].isalnum() and not flanks(span.text[-1], following.text[0])
        if ends and (alone or stuck) and not (span.code or span.math):
            stops = span._replace(text=span.text[len(kept) :], bold=False, italic=False)
            result += [span._replace(text=kept), stops] if kept else [stops]
        else:
            result.append(span)
    return result


def _only_adds_emphasis(previous: Span, span: Span) -> bool:
    bare = span._replace(bold=False, italic=False)
    return (
        (span.bold or span.italic)
        and _is_plain([previous])
        and _is_plain([bare])
        and not previous.text.isspace()
    )


def _compose(spans: list[Span]) -> tuple[str, list[str]]:
    """The escaped text with placeholders, and the markup that they stand for."""
    if _is_plain(spans):
        return escape(_trim_breaks(spans[0].text)), []
    pieces = _pieces(_release_stops(spans))
    markup = [piece.source for piece in pieces if piece.placeholder]
    text = _trim_breaks("".join([piece.placeholder or piece.source for piece in pieces]))
    text = escape(text, "".join([part for part in markup if not part.startswith("](")]))
    if LINK in text:
        parts = PLACEHOLDER.split(text)
        inside = False
        text = parts[0]
        for piece, part in zip([p for p in pieces if p.placeholder], parts[1:], strict=True):
            inside = piece.placeholder == LINK or (inside and not piece.source.startswith("]("))
            text += piece.placeholder + (escape_brackets(part) if inside else part)
    return text, markup


def _pieces(spans: list[Span]) -> list[Piece]:
    pieces: list[Piece] = []
    pairs: list[Pair] = []
    openers: list[int] = []
    for item in _nest(spans):
        if isinstance(item, Span):
            pieces += _leaf(item, pieces[-1].source if pieces and pieces[-1].placeholder else "")
            continue
        mark, value, opens = item
        if mark == "script":
            pieces.append(Piece(f"<{'' if opens else '/'}{TAGS[value]}>", MARKUP))
        elif mark != "link":
            if opens:
                openers.append(len(pieces))
            else:
                pairs.append(Pair(openers.pop(), len(pieces), TAGS[mark], bool(openers)))
            pieces.append(Piece(DELIMITERS[mark], MARKUP, DELIMITERS[mark][0], not opens))
        elif opens:
            pieces.append(Piece("[", LINK))
        elif pieces[-2].placeholder == LINK and _spells_out(pieces[-1].source, value):
            pieces[-2:] = [Piece(f"<{pieces[-1].source}>", MARKUP)]
        else:
            pieces.append(Piece(f"]({escape_url(value)})", MARKUP))
    settle(pieces, pairs)
    return pieces


def _spells_out(text: str, url: str) -> bool:
    """Whether the link can be written once, as <url>. Renderers decode % signs in such text."""
    return text == url == escape_url(url) and "%" not in url and bool(AUTOLINK.fullmatch(url))


def _leaf(span: Span, markup_before: str) -> list[Piece]:
    if span.note:
        return [Piece(f"[^{span.note}]", NOTE)]
    if span.math:
        return [Piece(f"${escape_math(one_line(span.text))}$", MARKUP)]
    if not span.code:
        return [Piece(span.text)]
    # Backticks would run into those before them, or let a link's text read as a definition.
    if markup_before.endswith("`") or (span.link and "]" in span.text):
        return [Piece("<code>", MARKUP), Piece(span.text), Piece("</code>", MARKUP)]
    fence = fence_for(span.text, 1)
    padding = " " if "`" in span.text[0] + span.text[-1] else ""
    return [Piece(f"{fence}{padding}{span.text}{padding}{fence}", MARKUP)]


def _trim_breaks(text: str) -> str:
    """A blank line would end the paragraph, and an indent could start a block of code."""
    return "\n".join(filter(None, map(str.strip, text.split("\n")))) if "\n" in text else text


def _fill(text: str, markup: list[str]) -> str:
    parts = iter(markup)
    return PLACEHOLDER.sub(lambda _: next(parts), text) if markup else text
