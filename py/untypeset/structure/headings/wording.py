"""What the words of a line say about whether it can be a heading."""

import re

from untypeset.captions import is_source_line, read_label
from untypeset.structure.numbering import read_number

_NOT_LETTERS = re.compile(r"[\W_]+")
_NOT_ASCII_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}|[\u3400-\u9fff].*[^\W\d_]|[序跋]")
_STOP = re.compile(r"(?:(?<!\betc)(?<!\bInc)(?<!\bLtd)(?<!\.[A-Z])\.|[。．;；,，、])[\"'”’)）\]]*$")
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]*\.?"
_NEVER = re.compile(
    "|".join(
        [
            r"[(（]?(?:金额|货币)?单\s*位\s*[:：]",
            r"[(（]?(?i:(?:dollars |amounts )?in (?:thousand|million|billion)s)",
            r"[(（][^()（）]*[)）]$",
            r"[□☐☑√©=]|——|(?i:https?:|www\.|doi\b|copyright ©|(?:tel|fax)\.?:)",
            r"(?i:box \d|(?:table|figure)\. )",
            r"(?:\d{4}\s*年\s*)?\d{1,2}\s*月\s*(?:\d{1,2}\s*日)?$",
            rf"(?:\d\d? )?{_MONTH}(?: \d\d?)?,? \d{{4}}$",
        ]
    )
)
_SIGN = re.compile(r"[@=≤≥×≈\U0001d400-\U0001d7ff]")  # far quicker to search for than what it is in
_MAIL_OR_EQUATION = re.compile(r"\w@\w+\.\w|\s[=≤≥×≈]\s|[\U0001d400-\U0001d7ff]{3}")
_CONTINUED = re.compile(
    r"[(（]\s*(?:续|續|cont(?:inued|'d|’d|\.)?)\s*[)）]$|[—–-]\s?continued$", re.I
)
# The parts that any kind of document has, which stand at its top level without a number.
_STANDARD = re.compile(
    r"(?P<contents>(?:tableof)?contents|listof(?:figures|tables)|.{0,3}目[录錄次])"
    r"|(?P<abstract>abstract|摘要)|(?:executive)?summary|introduction|background|foreword|preface"
    r"|(?:materialsand)?methods|results(?:anddiscussion)?|discussion|conclusions?"
    r"|(?P<closing>references|bibliography|literaturecited|workscited|acknowledge?ments?"
    r"|appendix|appendi[cx]es|glossary|index|参考文献|參考文獻|致[谢謝]|附[录錄]|后记|索引)"
    r"|前言|引言|序言?|绪论|结论|结语|结束语"
)
_ADMONITIONS = {
    *("note", "tip", "hint", "important", "attention", "caution", "warning", "danger"),
    *("注意", "提示", "小心", "警告", "重要", "危险"),
}


def letters(text: str) -> str:
    """The text as titles are compared: without case, spaces or punctuation."""
    if text.isascii():  # several times as fast
        return text.encode().translate(None, _NOT_ASCII_LETTERS).decode().lower()
    return _NOT_LETTERS.sub("", text).casefold()


def title_keys(text: str) -> tuple[str, str]:
    """The letters of a title, with and without its number."""
    number = read_number(text)
    whole = letters(text)
    return whole, (number and letters(text[number.length :])) or whole


def is_never_heading(text: str) -> bool:
    """Captions, source and unit lines, dates, addresses, equations and bare figures."""
    return bool(
        not _TWO_LETTERS.search(text)
        or _NEVER.match(text)
        or (_SIGN.search(text) and _MAIL_OR_EQUATION.search(text))
        or "....." in text
        or "____" in text
        or is_caption(text)
        or (is_source_line(text) and text[-1] not in ":：")
    )


def is_caption(text: str) -> bool:
    label = read_label(text)
    return label is not None and label.sure


def ends_clause(text: str) -> bool:
    """Whether it ends as a sentence or a list item does. A heading may ask or announce."""
    return not text[-1:].isalnum() and _STOP.search(text[-8:]) is not None


def without_continued(text: str) -> str:
    return _CONTINUED.sub("", text) if text[-1:] in ")）dD" else text


def is_admonition(key: str) -> bool:
    """The word over a boxed remark, which opens no section."""
    return key in _ADMONITIONS


def is_standard(key: str) -> bool:
    return _STANDARD.fullmatch(key) is not None


def standard_kind(key: str) -> str | None:
    """One of "contents", "abstract" and "closing", which follows the last chapter."""
    match = _STANDARD.fullmatch(key)
    return match.lastgroup if match else None


def length(text: str) -> int:
    """In Latin letters: a Chinese character says as much as two or three."""
    return len(text) if text.isascii() else (len(text) + 3 * len(text.encode())) // 4
