"""Spans -> one paragraph's worth of Markdown or HTML."""

import re
from collections.abc import Iterable, Iterator
from operator import add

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
MARKS = {m: Span._fields.index(m) for m in ("script", "link", "bold", "italic", "strike")}
PLAIN = Span("")[1:]  # the manner of a span without marks
DELIMITERS = {"bold": "**", "italic": "*", "strike": "~~"}
TAGS = {"bold": "b", "italic": "i", "strike": "del", "super": "sup", "sub": "sub"}
# Whether these are emphasised is no part of the meaning, so they may move outside a delimiter.
STOPS = ".,:;!?。，、：；！？．"
AUTOLINK = re.compile(r"(?:https?://|mailto:)[!-~]+")

Edge = tuple[str, str, bool]  # a mark, its value, and whether it opens here


def paragraph(spans: list[Span]) -> str:
    """Markdown that stands as a block of its own."""
    text, markup = _compose(spans)
    return _fill(escape_line_starts(text.replace("\n", "  \n"), "".join(markup)), markup)


def phrase(spans: list[Span], line_break: str = " ") -> str:
    """Markdown on one line, for a heading or a table cell."""
    if text := _plain_line(spans):
        return escape(text)
    text, markup = _compose(spans)
    return _fill(text.replace("\n", line_break), markup)


def html(spans: list[Span]) -> str:
    """HTML on one line. It can hold neither math nor footnote references."""
    if text := _plain_line(spans):
        return escape_html(text)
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
    """For header cells, which renderers embolden themselves."""
    for span in spans:
        if not (span.bold or span.math or span.note or span.script) and span.text.strip():
            return spans
    return [Span(span.text, False, *span[2:]) for span in spans]


def _plain_line(spans: list[Span]) -> str:
    """The text, if it has no marks or breaks. Most paragraphs and cells take this short cut."""
    if len(spans) == 1 and spans[0][1:] == PLAIN and (text := spans[0].text).isprintable():
        return text.strip()
    return ""


def _printable(spans: list[Span]) -> Iterator[Span]:
    """The spans as they are written: a reference has no text, and code no break inside it."""
    for span in spans:
        if span.note:
            yield Span("^", span.bold, span.italic, strike=span.strike, note=span.note)
        elif span.text.isprintable():
            yield span
        else:
            text = printable(span.text).replace("\t", " ")
            for part in re.split("(\n)", text) if span.code else [text]:
                yield span._replace(text=part)


def _tidy(spans: list[Span]) -> list[Span]:
    """Printable spans, merged where alike. Marks start and end at words, not at spaces."""
    result: list[Span] = []
    last, last_manner = None, PLAIN
    words = space = ""  # of the last span so far, and what follows them
    for span in _printable(spans):
        text, manner = span.text, span[1:]
        word = text.strip()
        if not word:
            space += text
            continue
        head, _, tail = text.partition(word)
        space += head
        if last is None:
            words = word
        elif manner == last_manner and not (span.note or (span.code and "\n" in space)):
            words += (space or " " * span.math) + word
        elif last_manner == PLAIN:
            result.append(_saying(last, words + space))
            words = word
        else:
            result.append(_saying(last, words))
            words = space + word if manner == PLAIN else word
            if space and manner != PLAIN:
                shared = {m: getattr(span, m) for m, at in MARKS.items() if span[at] == last[at]}
                result.append(Span(space, **shared))
        last, last_manner, space = span, manner, tail
    return result if last is None else [*result, _saying(last, words)]


def _saying(span: Span, text: str) -> Span:
    return span if text == span.text else Span(text, *span[1:])


def _nest(spans: list[Span], marks: Iterable[str] = MARKS) -> list[Span | Edge]:
    """The spans, with edges around them so that the marks nest, longest outside."""
    nested: list[Span | Edge] = []
    index = 0
    while index < len(spans):
        span = spans[index]
        own = [mark for mark in marks if span[MARKS[mark]]] if span[1:] != PLAIN else None
        if not own or span.text.isspace():
            nested.append(span)
            index += 1
            continue
        ends = [_reach(spans, index, MARKS[mark]) for mark in own]
        end = max(ends)
        mark = own[ends.index(end)]
        while spans[end - 1].text.isspace():
            end -= 1
        value = mark if mark in DELIMITERS else getattr(span, mark)
        nested.append((mark, value, True))
        if len(own) == end - index == 1:
            nested.append(span)
        else:
            nested += _nest(spans[index:end], [other for other in marks if other != mark])
        nested.append((mark, value, False))
        index = end
    return nested


def _reach(spans: list[Span], start: int, field: int) -> int:
    value, end = spans[start][field], start + 1
    while end < len(spans) and spans[end][field] == value:
        end += 1
    return end


def _release_stops(spans: list[Span]) -> list[Span]:
    """Move stops out of the ends of emphasis: `**注意**：正文` renders, unlike `**注意：**正文`."""
    result = []
    for index, span in enumerate(spans):
        if not ((span.bold or span.italic) and (span.text[0] in STOPS or span.text[-1] in STOPS)):
            result.append(span)
            continue
        previous = spans[index - 1] if index else Span(" ")
        following = spans[index + 1] if index + 1 < len(spans) else Span(" ")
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
    return previous[1:] == bare[1:] == PLAIN and not previous.text[-1].isspace()


def _compose(spans: list[Span]) -> tuple[str, list[str]]:
    """The escaped text with placeholders, and the markup that they stand for."""
    if text := _plain_line(spans):
        return escape(text), []
    pieces = _pieces(_release_stops(_tidy(spans)))
    markup = [piece.source for piece in pieces if piece.placeholder]
    text = _trim_breaks("".join([piece.placeholder or piece.source for piece in pieces]))
    text = escape(text, markup)
    if LINK in text and ("[" in text or "]" in text):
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
            if item.code or item.math or item.note:
                pieces += _leaf(
                    item, pieces[-1].source if pieces and pieces[-1].placeholder else ""
                )
            else:
                pieces.append(Piece(item.text))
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
    if not markup:
        return text
    parts = text.replace(LINK, MARKUP).replace(NOTE, MARKUP).split(MARKUP)
    return "".join(map(add, parts, markup)) + parts[-1]
