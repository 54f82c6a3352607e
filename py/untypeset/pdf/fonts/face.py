"""A font's name, weight, slant and pitch: from its name, its descriptor, then its program."""

import re
from collections.abc import Collection
from typing import NamedTuple

from untypeset.pdf.fonts.programs import Program
from untypeset.pdf.objects import Dictionary


class Face(NamedTuple):
    name: str
    bold: bool = False
    italic: bool = False
    mono: bool = False


_FIXED_PITCH, _ITALIC, _FORCE_BOLD = 1, 1 << 6, 1 << 18
# The lightest /FontWeight that looks bold.
_SEMIBOLD = 600
# In degrees.
_LEAST_SLANT = 5
# In thousandths of an em. Regular stems are 60 to 100 thick, and bold ones 115 to 190.
_BOLD_STEM = 112
# In thousandths of an em. The Latin letters of a CJK face are all 500 wide, and it is not for code.
_CODE_PITCHES = range(505, 700)
# The ten digits are equally wide in any face, as are a few signs beside them.
_FEWEST_EQUAL_WIDTHS = 18

_PACKAGING = re.compile(
    r"^(?:[A-Z]{6}\+|[*@])+|(?:\+[0-9a-f]{1,2})+$|-(?:Identity|Uni\w+-\w+|GB\w*-EUC)-[HV]$"
)
_BOLD = re.compile(
    r"(?i:bold|black(?!board|letter|adder)|heavy|demi(?!light|c)|semibd)"
    r"|(?:[-,. ]|(?<=[a-z]))(?:Bd|Blk|Hv|Dm|Sb|Smbd)(?![a-z])|[-,. _]BI?$|[-_ ]W[6-9]|[6-9]\d\dwght"
    r"|-Medi(?:Ital)?$|^Lin(?:Libertine|Biolinum)\w[BZ]I?\d*$"
    r"|^(?i:(?:CM|SF|EC|TC)(?:B|SSBX|SSDC|MIB|SX|SO|XC|RB)[A-Z]*\d+$|EU[FRS]B|r?[tp]xb|t1xb)"
    r"|^FZ(?:XBS|DBS|DH|CS|CH|CQ|CY|XiaoBiaoSong|DaBiaoSong|DaHei|Cu)|粗|[大小]标宋|大黑"
)
_LIGHT = re.compile(r"(?i)regular|roman$|light|thin|book$|normal|^CMR\d")
_SLANTED = re.compile(
    r"(?i:italic|oblique|slanted|kursiv)|(?:Ital|Obli?|It)(?![a-z])|[-,. _]B?I$"
    r"|^Lin(?:Libertine|Biolinum)\w[BZ]?I\d*$"
    r"|^(?i:(?:CM|SF|EC|TC)(?:TI|MIB?|SL|SSI|BXTI|BXSL|ITT|SLTT|BI|BL|SI|SO|IT|ST)\d+$"
    r"|r?[tp]xb?mi(?!a)|R?MTMI|NewTXB?MI)"
)
# Math symbol fonts state the slant of their script capitals, though their signs are upright.
_UPRIGHT = re.compile(r"(?i)sy(?:mbols?|[a-z]?\d*$)")
_MONO = re.compile(
    r"(?i:mono(?!type|ton)|courier|consol|menlo|monaco|typewriter|lettergothic|cousine|iosevka"
    r"|^(?:CM|SF|EC|TC)(?:I|SL)?TT\d|^(?:SF|EC)[IS]T\d|^t1?xb?tt)|Code(?![a-z]|2000)|NimbusMon|Cursor"
)
_CJK = re.compile(r"(?i)cjk|song|sun|hei|kai|ming|mincho|batang|dotum|gulim|ms.?gothic|[^ -~]")
# A name made up by the producer: "F2", "CIDFont+F1", "TT99Do00", "AdvP40319B", "font00002d82".
_MADE_UP = re.compile(r"^$|^(?:CIDFont\+)?[A-Za-z]{0,3}[\d_+-]+$|^(?:MS)?TT\w+$|^Adv|^(?i:font)\d")


def font_name(stated: str) -> str:
    """The name without its subset prefix. Chinese systems write it in GBK, and others in UTF-8."""
    raw = stated.encode("latin-1")
    try:
        name = raw.decode()
    except UnicodeDecodeError:
        name = raw.decode("gb18030", "replace")
    return _PACKAGING.sub("", name)


def read_face(
    name: str, descriptor: Dictionary, program: Program, widths: Collection[float]
) -> Face:
    flags = descriptor.integer("Flags")
    bold = bool(_BOLD.search(name))
    is_slanted = flags & _ITALIC or abs(descriptor.number("ItalicAngle")) > _LEAST_SLANT
    italic = bool(_SLANTED.search(name) or (is_slanted and not _UPRIGHT.search(name)))
    if not bold and not _LIGHT.search(name):
        bold = descriptor.number("FontWeight") >= _SEMIBOLD
        if not bold and _MADE_UP.search(name):
            stated = program.is_bold()
            thick = descriptor.number("StemV") >= _BOLD_STEM or bool(flags & _FORCE_BOLD)
            bold = thick if stated is None else stated
    mono = bool(_MONO.search(name)) or _is_fixed_pitch(widths, flags)
    return Face(name, bold, italic, mono and not _CJK.search(name))


def _is_fixed_pitch(widths: Collection[float], flags: int) -> bool:
    drawn = [*filter(None, widths)]
    return (
        len(drawn) >= (1 if flags & _FIXED_PITCH else _FEWEST_EQUAL_WIDTHS)
        and max(drawn) - min(drawn) < 2
        and round(drawn[0]) in _CODE_PITCHES
    )
