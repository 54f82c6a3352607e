"""How captions and source lines begin, as against sentences that mention a figure or table."""

import re
from typing import Literal, NamedTuple

Kind = Literal["figure", "table", "exhibit"]  # an exhibit may be either

_WORDS: dict[Kind, str] = {
    "exhibit": r"exhibit|图\s?表|圖\s?表",
    "figure": r"fig(?:ure|ura)?|scheme|chart|graph|diagram|map|plate|photo(?:graph)?|picture|image"
    r"|illustration|abb(?:ildung)?|graphique|gr[aá]fico|рис(?:унок)?|[附续續插]?[图圖図]|그림",
    "table": r"tab(?:le|elle|leau|la|ela)?|cuadro|таблица|[附续續]?表|표",
}
_NUMERALS = "一二三四五六七八九十"
_LABEL = re.compile(
    r"(?:[•●■▲►▶◆◀▼]\s*)?"
    r"(?i:(?:supplement(?:ary|al)|extended data|appendix|annex|box)\s)?[【\[]?(?i:"
    + "|".join(f"(?P<{kind}>{words})" for kind, words in _WORDS.items())
    + r")\.?\s*(?:[A-Z]{0,2}[.．\-–]?\d+(?:\s?[.．\-–－‑]\s?\d{1,2}(?!\d))*[A-Za-z]?(?![A-Za-z\d])"
    + rf"|(?<=[\s.])(?:[IVX]+|[A-Z])\b|[{_NUMERALS}]+|(?=[:：]))"
)
# After its label a caption has a stop or a fresh start; a sentence just runs on.
_FRESH_START = re.compile(
    r"\s*(?:$|[.:|：．、—–\-】\]]|[(（](?i:cont|续))|\t|\s+[^\sa-z,，;)）(&]|\s+\("
)
_RUNS_ON = re.compile(
    r"\s*(?:[(（]\w{1,2}[)）]\s*)?(?:[a-z]{2,}\s|[,，、]\s*[图表]|[,，。)）]|[和与及至][图表\d]"
    r"|所示|所列|[中为是]|[显表展]示|[给列示]出|表明|可[以见知]|说明了|反映了)"
)
_SOURCE = re.compile(
    r"[(（]?(?:(?:data )?sources?|notes?|credits?"
    r"|(?:资料|数据|图片|資料|數據)?[来來]源|[备備]?[注註])\s*[:：]",
    re.IGNORECASE,
)


class Label(NamedTuple):
    kind: Kind
    end: int  # where "Figure 3" ends in the text
    sure: bool  # it reads as a caption; otherwise only its place and type can show that it is one


def read_label(text: str) -> Label | None:
    """The "Figure 3" or "表 2-1" that starts the text, whether or not as a caption."""
    match = _LABEL.match(text)
    if not match:
        return None
    end = match.end()
    kind = next(kind for kind in _WORDS if match[kind])
    fresh = _FRESH_START.match(text, end) or not match[kind].isascii()
    return Label(kind, end, bool(fresh) and not _RUNS_ON.match(text, end))


def caption_kind(text: str) -> Kind | None:
    """What the text is the caption of: "Fig. 2. Yields" is one, "Fig. 2 shows" is not."""
    label = read_label(text)
    return label.kind if label and label.sure else None


def is_translation(first: str, second: str) -> bool:
    """Whether the second caption repeats the first in another script, as Chinese journals do."""
    a, b = read_label(first), read_label(second)
    return (
        bool(a and b)
        and first.lstrip("【[")[0].isascii() != second.lstrip("【[")[0].isascii()
        and (_number(first) == _number(second))
    )


def _number(caption: str) -> list[str]:
    return re.findall(r"\d+", caption)[:1]


def is_source_line(text: str) -> bool:
    """Whether the text starts like the source or note under a figure or table."""
    return _SOURCE.match(text) is not None
