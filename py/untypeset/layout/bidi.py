"""Arabic and Hebrew: from the order in which glyphs stand to the order in which they are read."""

import re
from itertools import groupby

from untypeset.document import Span
from untypeset.scripts import RIGHT_TO_LEFT

_RTL = re.compile(f"[{RIGHT_TO_LEFT}]")
_LTR_LETTER = re.compile(rf"[^\W\d_{RIGHT_TO_LEFT}]")
_STRONG = rf"[^\W_{RIGHT_TO_LEFT}]"
# Latin words with all that lies between them, or one number with its separators.
_LTR_STRETCH = re.compile(
    rf"{_LTR_LETTER.pattern}(?:[^{RIGHT_TO_LEFT}()\[\]\t]*{_STRONG})?"
    rf"|\d+(?:[.,:/-]\d+)*%?{_STRONG}*"
)
_RTL_STRETCH = re.compile(rf"[{RIGHT_TO_LEFT}](?:[\W\d{RIGHT_TO_LEFT}]*[{RIGHT_TO_LEFT}])?")
_PAIRS = {"(": ")", "[": "]", "{": "}", "«": "»"}
_MIRRORED = _PAIRS | {close: opening for opening, close in _PAIRS.items()}


def reads_right_to_left(text: str) -> bool:
    # Technical prose in these scripts is full of Latin terms, and the reverse is rare.
    return 3 * len(_RTL.findall(text)) > len(_LTR_LETTER.findall(text))


def logical_order(spans: list[Span], rtl: bool) -> list[Span]:
    text = "".join(span.text for span in spans)
    owners = [span for span in spans for _ in span.text]
    characters = list(text)
    order = list(range(len(text)))
    stretches = [(0, len(text))] if rtl else [m.span() for m in _RTL_STRETCH.finditer(text)]
    for start, end in stretches:
        for match in _LTR_STRETCH.finditer(text, start, end):
            order[match.start() : match.end()] = reversed(order[match.start() : match.end()])
        order[start:end] = reversed(order[start:end])
        if _brackets_face_out([text[index] for index in order[start:end]]):
            characters[start:end] = [_MIRRORED.get(c, c) for c in characters[start:end]]
    return [
        span._replace(text="".join(characters[index] for index in indices))
        for span, indices in groupby(order, key=owners.__getitem__)
    ]


def _brackets_face_out(characters: list[str]) -> bool:
    """Producers differ on whether a mirrored bracket is named for its shape or its meaning."""
    votes = 0
    for before, bracket, after in zip(
        [" ", *characters], characters, [*characters[1:], " "], strict=False
    ):
        if bracket in _MIRRORED:
            opens = after.isalnum() - before.isalnum()
            votes += -opens if bracket in _PAIRS else opens
    return votes > 0
