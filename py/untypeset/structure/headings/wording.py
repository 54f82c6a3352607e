"""What the words of a line say about whether it can be a heading."""

import re

_CAPTION = re.compile(
    r"(?:fig(?:ure)?|table|tab|scheme|chart|exhibit|listing|algorithm|plate|abbildung|tabelle"
    r"|tableau|figura|tabla|附?[图表圖]表?|续表|그림|표)[.\s]*(?:[A-Z]{1,2}[.\-]?)?(?:\d|(?-i:[IVX]+\b))",
    re.IGNORECASE,
)


def is_caption(text: str) -> bool:
    return _CAPTION.match(text) is not None
