"""What the text of a cell looks like."""

import re
from itertools import pairwise

CURRENCIES = "$€£¥￥₩₹"
SHORT_FIGURE = 4  # characters; a longer number is data, a shorter one may head a column
_SIGN = "[-+−–－]"

# A figure with its trimmings: "(1,234)", "<0.01**", "12 (3.4%)", "1.2 ± 0.3", "3e-5", "83.0B",
# "5.65万元".
_NUMBER = (
    rf"(?:[A-Z]{{0,3}}[{CURRENCIES}]|[-+−–－—(（\[<>≤≥~≈±.\s])*\d"
    rf"(?:[-+−–－\d\s.,，:/%％‰()（）\[\]±×*†‡§<>~∼～{CURRENCIES}]++|[eE](?=[-+−]?\d)|to(?= ))*"
    r"(?:[A-Za-z]{0,2}|[百千万亿]{0,2}[元股])"
)
_BLANK_MARK = (
    rf"[{CURRENCIES}]?\s*(?:[-–—−－_/†‡#*×✓✔✗√]{{1,3}}|\.\.\.?|…|(?i:n[./]?[ad]\.?)|\(X\))%?"
)
is_number = re.compile(_NUMBER).fullmatch
is_value = re.compile(f"{_NUMBER}|{_BLANK_MARK}").fullmatch  # or a mark that stands for none
is_year = re.compile(
    r"(?:19|20)\d\d(?:\s?[-–/.]\s?\d{1,4}){0,2}\s?[A-Za-z*]{0,2}\d?|\d\d?[/.]\d\d?[/.](?:19|20)\d\d"
).fullmatch

is_marker = re.compile(
    r"[^\w\s]|o|[(（\[]?(?:\d{1,3}(?:\.\d{1,2})*|[A-Za-z]|[ivxIVX]{1,4}|[一二三四五六七八九十]+)[.)）\]、:]?"
    r"|[A-Z]\.[\d.]+|\[.*\]|第.{1,4}[章节条]"
).fullmatch
starts_entry = re.compile(
    r"[(（]?(?:\d{1,2}|[一二三四五六七八九十]{1,2})[)）.、．]|其中|[加减][:：]|[-–—－•]"
).match
field_name = re.compile(r"[^\d:：]{1,20}[:：]").match
is_unit_line = re.compile(r"[(（]?(?:(?:金额)?[单單]位|(?i:units?))\s*[:：]").match

_GROUPED = re.compile(rf"[(（]?{_SIGN}?\d{{1,3}}(?:,\d{{3}})+(?:\.\d{{1,4}})?[%)）]?").fullmatch
_PLAIN = re.compile(rf"[(（]?{_SIGN}?\d+(?:\.\d+)?[%)）]?").fullmatch
_CUT_SHORT = re.compile(rf"(?:^{_SIGN}|[,.(（]|,\d\d?|,\d{{3}}\.\d)$").search


def is_amount(text: str) -> bool:
    """A number that is data. Years head columns."""
    return bool(is_number(text)) and not is_year(text)


def is_one_number(text: str) -> bool:
    return bool(_GROUPED(text) or _PLAIN(text))


def number_wraps(head: str, tail: str) -> bool:
    """Whether two lines can only be the halves of one number."""
    return bool(_CUT_SHORT(head) or tail[0] in ",.%)") and is_one_number(head + tail)


def counts_up(texts: list[str]) -> bool:
    """Columns may be numbered."""
    return (
        len(texts) > 2
        and all(text.isdecimal() and len(text) < 4 for text in texts)
        and all(int(b) == int(a) + 1 for a, b in pairwise(texts))
    )
