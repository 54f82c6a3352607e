"""Wrapped lines -> one text: spaces where a script has them, and line-end hyphens mended."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise, repeat

from untypeset.document import Span
from untypeset.layout.regions import TextLine
from untypeset.layout.text import shared_manner
from untypeset.scripts import is_hangul, is_unspaced

SOFT_HYPHEN = "\xad"
HYPHENS = "-\u2010\u2011" + SOFT_HYPHEN

_LONGEST_ADDRESS = 300  # characters
_PLAIN = Span("")[1:]  # the manner of a span without marks
_WHITE = re.compile(r"\t|  +")
_HEAD = re.compile(r"[^\W\d_]+")
_ADDRESS = re.compile(r"(?:https?:|www\.|doi\.org/|doi:10\.)\S*$", re.IGNORECASE)
_PUNCTUATION = ".,;:!?()[]{}\"'“”‘’*"
# Words that make compounds, whether or not the document uses this one again.
_COMPOUND_HEAD = re.compile(
    "self|well|non|cross|half|high|low|long|short|full|real|state|first|second|third|two|three"
    "|four|five|large|small|open|end|so"
)
_COMPOUND_TAIL = re.compile(
    "based|related|specific|like|free|dependent|independent|driven|oriented|induced|mediated"
    "|associated|derived|term|level|scale|known|defined|wide|making|of|the|and"
)
# After "pre-" or "short-", these start a new word: "pre- and post-war".
_CONJUNCTIONS = frozenset(["and", "or", "und", "oder"])
_KOREAN_ENDINGS = "은는을를에로와과며할된다"  # particles and verb endings, which close a word


class Vocabulary:
    """The document's own words: the best evidence on how a word broken at a line end is spelt."""

    def __init__(self, lines: Iterable[TextLine]) -> None:
        self._texts = [line.text for line in lines]

    @cached_property
    def _counts(self) -> Counter[str]:
        text = " ".join(self._texts).lower().replace("\u2010", "-").replace("\u2011", "-")
        counts = Counter(map(str.strip, text.split(), repeat(_PUNCTUATION)))
        inner: list[str] = []
        for parts in [word.split("-") for word in counts if "-" in word and "-" in word[1:-1]]:
            inner += parts
            inner += map("-".join, pairwise(parts)) if len(parts) > 2 else ()
        counts.update(inner)
        # The halves of broken words are not words.
        for before, after in pairwise(self._texts):
            if before[-1] in HYPHENS and (tail := after.split(None, 1)):
                counts[tail[0].lower().strip(_PUNCTUATION)] -= 1
        return counts

    @cached_property
    def _hyphenates(self) -> bool:
        """Whether the typesetter broke words at all. Word processors mostly don't."""
        counts = self._counts
        broken = compound = 0
        for before, after in pairwise(self._texts):
            if before[-1] in HYPHENS:
                head, tail = _last_letters(before[:-1]).lower(), _first_letters(after).lower()
                if head and tail and after[0].islower():
                    whole = counts[head + tail] > 0 or counts[tail] <= 0 >= counts[head]
                    broken += whole
                    compound += not whole
        return 3 * broken >= compound

    def keeps_hyphen(self, head: str, tail: str) -> bool:
        if not head or not tail:
            return True
        counts = self._counts
        first, second = head.lower(), tail.lower()
        solid, hyphenated = counts[first + second], counts[f"{first}-{second}"]
        if solid > 0 or hyphenated > 0:
            return hyphenated > solid
        if len(head) < 2 or len(tail) < 2 or head.isupper() != tail.isupper() or tail.istitle():
            return True
        if not self._hyphenates or _COMPOUND_TAIL.fullmatch(second):
            return True
        if _COMPOUND_HEAD.fullmatch(first) and len(second) > 3:
            return counts[second] > 0 or first in ("self", "well", "non", "half", "two", "three")
        return min(len(head), len(tail)) > 3 and counts[first] > 0 and counts[second] > 0

    def splits_word(self, head: str, tail: str) -> bool:
        """Korean wraps inside words as well as between them."""
        counts = self._counts
        head, tail = head.strip(_PUNCTUATION), tail.strip(_PUNCTUATION)
        if counts[head + tail] > 0:
            return True
        complete = len(head) > 1 and head[-1] in _KOREAN_ENDINGS and tail[:1] not in _KOREAN_ENDINGS
        return not complete and counts[head] <= 1 >= counts[tail]


def _first_letters(text: str) -> str:
    match = _HEAD.match(text)
    return match[0] if match else ""


def _last_letters(text: str) -> str:
    return _first_letters(text[:-41:-1])[::-1]


def join_lines(lines: list[TextLine], vocabulary: Vocabulary) -> list[Span]:
    if len(lines) == 1 == len(lines[0].spans):  # most table cells
        span = lines[0].spans[0]
        if text := _tidy(span.text):
            return [span if text == span.text else span._replace(text=text)]
    pieces: list[tuple[str, Span]] = []
    before, broken = "", False
    for line in lines:
        joint: str | None = " "
        if pieces:
            (end, last), first = pieces[-1], line.spans[0]
            joint = "\n" if broken else _joint(before, line.text, last, first, vocabulary)
            if joint is None:
                pieces[-1] = end[:-1], last
            elif joint:
                pieces.append((joint, last if last[1:] == _PLAIN else shared_manner(last, first)))
        pieces += [(span.text, span) for span in line.spans]
        # An address may run over several lines.
        before = before[-_LONGEST_ADDRESS:] + line.text if joint == "" else line.text
        broken = line.hard_break
    return _merge(pieces)


def _merge(pieces: list[tuple[str, Span]]) -> list[Span]:
    """Texts, each in the manner of its span. Neighbours in one manner become one span."""
    groups: list[tuple[Span, list[str]]] = []
    parts: list[str] = []
    manner = None
    for text, span in pieces:
        if span[1:] == manner:
            parts.append(text)
        elif text:
            manner, parts = None if span.math or span.note else span[1:], [text]
            groups.append((span, parts))
    return [
        span if (text := _tidy("".join(parts))) == span.text else Span(text, *span[1:])
        for span, parts in groups
    ]


def _tidy(text: str) -> str:
    if "\t" in text or "  " in text:
        text = _WHITE.sub(" ", text)
    if "\ufffd" in text:
        text = re.sub("\ufffd+", "\ufffd", text)  # one mark says that a word can't be read
    return text.replace(SOFT_HYPHEN, "")


def _joint(before: str, after: str, last: Span, first: Span, vocabulary: Vocabulary) -> str | None:
    """What goes between two lines; None where the hyphen that ends the first goes too."""
    end, start = before[-1], after[0]
    if end > "\u3000" or start > "\u3000":
        if is_unspaced(end) or is_unspaced(start):
            return ""
        if is_hangul(end) and is_hangul(start):
            return "" if vocabulary.splits_word(before.split()[-1], after.split()[0]) else " "
    if last.math:
        return " "
    if _continues_address(before, after, last, first):
        return ""
    if end in HYPHENS and before[-2:-1].strip():
        tail = _first_letters(after)
        if end == SOFT_HYPHEN:
            return None
        head = _last_letters(before[:-1])
        if not vocabulary.keeps_hyphen(head, tail):
            return None
        return " " if tail in _CONJUNCTIONS else ""
    if end in "–—/" and before[-2:-1].strip():
        return ""
    return "" if start == "—" and after[1:2].strip() else " "


def _continues_address(before: str, after: str, last: Span, first: Span) -> bool:
    word = before.rpartition(" ")[2]
    if not ("/" in word or ":" in word or "www." in word) or not _ADDRESS.search(word):
        return False
    following = after.split(None, 1)[0]
    if _ADDRESS.match(following):
        return False
    if last.link:
        return last.link == first.link or following.rstrip(".,;)") in last.link[-len(following) :]
    looks_like_path = re.search(r"[/_=%#]|\w[.-]\w", following) is not None
    return word[-1] in "-_=?&%#:" or (looks_like_path and not following[0].isupper())


def drop_start(spans: list[Span], length: int) -> list[Span]:
    """The spans without their first characters and the space after them."""
    for index, span in enumerate(spans):
        if text := span.text[length:].lstrip():
            return [span._replace(text=text), *spans[index + 1 :]]
        length = max(0, length - len(span.text))
    return []
