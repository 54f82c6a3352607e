"""A glyph's text as a person would type it."""

import re
import unicodedata

UNKNOWN = "\ufffd"

_RADICALS = (
    "⺁厂⺅亻⺆冂⺉刂⺊卜⺋㔾⺌小⺍小⺎兀⺏尣⺐尢⺒巳⺓幺⺔彑⺕彐⺖忄⺘扌⺙攵⺛旡⺜日⺝月⺞歺⺟母⺠民"
    "⺡氵⺢氺⺣灬⺤爫⺦丬⺧牛⺨犭⺩王⺪疋⺫罒⺬示⺭礻⺮竹⺯糹⺰纟⺱罓⺲罒⺶羊⺹耂⺺肀⺻聿⺼肉⺽臼⺾艹"
    "⺿艹⻀艹⻁虎⻂衤⻃覀⻄西⻅见⻆角⻈讠⻉贝⻊足⻋车⻌辶⻍辶⻎辶⻏阝⻐钅⻑長⻒镸⻓长⻔门⻖阝⻗雨⻘青"
    "⻙韦⻚页⻛风⻜飞⻝食⻟飠⻠饣⻡首⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻪黾⻫斉⻬齐⻭歯⻮齿⻯竜⻰龙⻱龜"
    "⻲亀⻳龟⼾户"
)
_PLAIN: dict[int, str] = {
    **dict(zip(map(ord, _RADICALS[::2]), _RADICALS[1::2], strict=True)),
    # Punctuation in its forms for vertical lines.
    **dict(enumerate("，、。：；！？〖〗…", 0xFE10)),
    **dict(enumerate("‥—–__（）｛｝〔〕【】《》〈〉「」『』", 0xFE30)),
    # Adobe's private area: small capitals, old-style figures and pieces of tall delimiters.
    **{code: chr(code - 0xF700) for code in (*range(0xF721, 0xF77B), *range(0xF7E0, 0xF800))},
    **dict(enumerate("‾⏐⎯®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭", 0xF8E5)),
    **dict(enumerate("©®™1", 0xF6D9)),
    0xF6BE: "ȷ",
    0xAD: "-",  # a soft hyphen that is drawn is a hyphen
    # Marks of zero width and of direction, which mean nothing once the glyphs are placed.
    **dict.fromkeys((0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), 0x2060, 0xFEFF), ""),
}
# Kangxi radicals, compatibility ideographs, ligatures, and Hebrew and Arabic presentation forms.
_VARIANT = re.compile("[\u2f00-\u2fd5\uf900-\ufdff\ufe70-\ufefc]")
_SPACE = re.compile(r"[^\S\x1c-\x1f\x0b\x0c\x85]+")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
_MATH_LETTER = re.compile("[\U0001d400-\U0001d7ff]")
_MEANINGLESS = re.compile("[\ue000-\uf8ff\ufffd]")


def is_ordinary(text: str) -> bool:
    """Whether it is one character of ASCII or one common ideograph, and so is plain already."""
    return len(text) == 1 and (" " <= text <= "~" or "\u4e00" <= text <= "\u9fff")


def plain(text: str) -> str:
    """In visual order. Any space is " ", and a control code is UNKNOWN."""
    if text.isascii() and text.isalnum():
        return text
    if len(text) == 2 and text[0] == text[1] and _MATH_LETTER.match(text):
        return text[0]  # Word reports one such letter as two
    text = _SPACE.sub(" ", text.translate(_PLAIN))
    text = _VARIANT.sub(lambda found: unicodedata.normalize("NFKC", found[0]).strip(), text)
    text = _CONTROL.sub(UNKNOWN, text if text == " " else text.strip(" "))
    return text[::-1] if _RIGHT_TO_LEFT.search(text) else text


def is_meaningful(text: str) -> bool:
    return not _MEANINGLESS.search(text)
