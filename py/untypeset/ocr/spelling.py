"""The recogniser picks between look-alike characters one at a time; their context knows better."""

import re

from untypeset.ocr.reading import HAN, IDEOGRAPH
from untypeset.ocr.words import TextLine

FULL_WIDTH = str.maketrans(",;:?!()", "，；：？！（）")
AFTER_CHINESE = re.compile(f"(?<=[{HAN}）”》])[,;:?!]|[,;?!](?=[{HAN}“《])")
MIXED_BRACKETS = re.compile(r"\([^()（）]*）|（[^()（）]*\)")
OPENING_QUOTE = re.compile(r'(?<![^\s(\[—])"(?=\S)')
OLD_STYLE_ZEROS = re.compile(r"(?<=\d)o+(?=\d|th\b|\b)")
CURLY = re.compile("[“”]")


def tidy(lines: list[TextLine]) -> None:
    curly = any(CURLY.search(line.text) for line in lines)
    for line in lines:
        text = _tidied("".join(" " * word.spaced + word.text for word in line.words), curly)
        end = 0
        for word in line.words:
            end += word.spaced + len(word.text)
            word.text = text[end - len(word.text) : end]


def _tidied(text: str, curly: bool) -> str:
    """A line of the same length. `curly` says that its page uses curly quotation marks."""
    for pattern in (MIXED_BRACKETS, AFTER_CHINESE):
        text = pattern.sub(lambda found: _widened(found[0]), text)
    if curly and not IDEOGRAPH.search(text):
        text = OPENING_QUOTE.sub("“", text).replace('"', "”")
    if text == " O":  # alone, as in a table
        return " 0"
    return OLD_STYLE_ZEROS.sub(lambda found: "0" * len(found[0]), text)


def _widened(text: str) -> str:
    """With its first and last characters in their full-width forms."""
    return re.sub("^.|.$", lambda found: found[0].translate(FULL_WIDTH), text)
