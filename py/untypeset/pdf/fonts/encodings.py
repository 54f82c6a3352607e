"""The encodings that a simple font may name, and the glyph names that every CFF font knows."""


def code_table(*stretches: tuple[int, str]) -> dict[int, str]:
    """Text by code, from the first code and the characters of each stretch."""
    return {code: text for first, texts in stretches for code, text in enumerate(texts, first)}


def _from_codec(codec: str) -> dict[int, str]:
    """Viewers show a bullet for every code that WinAnsiEncoding leaves unused."""
    texts = bytes(range(256)).decode(codec, "replace")
    return dict(enumerate(texts.replace("\ufffd", "•").replace("\x7f", "•")))


# ISO 32000, Annex D.
STANDARD = {code: chr(code) for code in range(32, 127)} | code_table(
    (39, "’"),
    (96, "‘"),
    (161, "¡¢£⁄¥ƒ§¤'“«‹›ﬁﬂ"),
    (177, "–†‡·"),
    (182, "¶•‚„”»…‰"),
    (191, "¿"),
    (193, "`´ˆ˜¯˘˙¨"),
    (202, "˚¸"),
    (205, "˝˛ˇ—"),
    (225, "Æ"),
    (227, "ª"),
    (232, "ŁØŒº"),
    (241, "æ"),
    (245, "ı"),
    (248, "łøœß"),
)
WINDOWS = _from_codec("cp1252")
# Small capitals come as small letters. A question mark stands in for each code that is unused.
_EXPERT = code_table(
    (32, " !˝¢$$&´⁽⁾‥․,-.⁄0123456789:;?—??????ð??¼½¾⅛⅜⅝⅞⅓⅔??????ﬀﬁﬂﬃﬄ₍?₎ˆ-"),
    (96, "`abcdefghijklmnopqrstuvwxyz₡1?˜??a¢????áàâäãåçéèêëíìîïñóòôöõúùûü"),
    (161, "⁸₄₃₆₈₇š?¢₂?¨?ˇo₅?,.ý?$??þ?₉₀žæø¿₁ł??????¸?????œ‒-????¡?ÿ?¹²³⁴⁵⁶⁷⁹⁰"),
    (228, "ert??isd?????l˛˘¯bⁿm,.˙˚"),
)
ENCODINGS = {
    "WinAnsiEncoding": WINDOWS,
    "MacRomanEncoding": _from_codec("mac_roman"),
    "MacExpertEncoding": {c: t for c, t in _EXPERT.items() if t != "?"} | {63: "?", 125: "Rp"},
}

# By string number (Adobe Technical Note 5176, Appendix A). From 1, they follow STANDARD.
_NAMES = """
    .notdef space exclam quotedbl numbersign dollar percent ampersand quoteright parenleft
    parenright asterisk plus comma hyphen period slash zero one two three four five six seven eight
    nine colon semicolon less equal greater question at A B C D E F G H I J K L M N O P Q R S T U V
    W X Y Z bracketleft backslash bracketright asciicircum underscore quoteleft a b c d e f g h i j
    k l m n o p q r s t u v w x y z braceleft bar braceright asciitilde exclamdown cent sterling
    fraction yen florin section currency quotesingle quotedblleft guillemotleft guilsinglleft
    guilsinglright fi fl endash dagger daggerdbl periodcentered paragraph bullet quotesinglbase
    quotedblbase quotedblright guillemotright ellipsis perthousand questiondown grave acute
    circumflex tilde macron breve dotaccent dieresis ring cedilla hungarumlaut ogonek caron emdash
    AE ordfeminine Lslash Oslash OE ordmasculine ae dotlessi lslash oslash oe germandbls onesuperior
    logicalnot mu trademark Eth onehalf plusminus Thorn onequarter divide brokenbar degree thorn
    threequarters twosuperior registered minus eth multiply threesuperior copyright Aacute
    Acircumflex Adieresis Agrave Aring Atilde Ccedilla Eacute Ecircumflex Edieresis Egrave Iacute
    Icircumflex Idieresis Igrave Ntilde Oacute Ocircumflex Odieresis Ograve Otilde Scaron Uacute
    Ucircumflex Udieresis Ugrave Yacute Ydieresis Zcaron aacute acircumflex adieresis agrave aring
    atilde ccedilla eacute ecircumflex edieresis egrave iacute icircumflex idieresis igrave ntilde
    oacute ocircumflex odieresis ograve otilde scaron uacute ucircumflex udieresis ugrave yacute
    ydieresis zcaron exclamsmall Hungarumlautsmall dollaroldstyle dollarsuperior ampersandsmall
    Acutesmall parenleftsuperior parenrightsuperior twodotenleader onedotenleader zerooldstyle
    oneoldstyle twooldstyle threeoldstyle fouroldstyle fiveoldstyle sixoldstyle sevenoldstyle
    eightoldstyle nineoldstyle commasuperior threequartersemdash periodsuperior questionsmall
    asuperior bsuperior centsuperior dsuperior esuperior isuperior lsuperior msuperior nsuperior
    osuperior rsuperior ssuperior tsuperior ff ffi ffl parenleftinferior parenrightinferior
    Circumflexsmall hyphensuperior Gravesmall Asmall Bsmall Csmall Dsmall Esmall Fsmall Gsmall
    Hsmall Ismall Jsmall Ksmall Lsmall Msmall Nsmall Osmall Psmall Qsmall Rsmall Ssmall Tsmall
    Usmall Vsmall Wsmall Xsmall Ysmall Zsmall colonmonetary onefitted rupiah Tildesmall
    exclamdownsmall centoldstyle Lslashsmall Scaronsmall Zcaronsmall Dieresissmall Brevesmall
    Caronsmall Dotaccentsmall Macronsmall figuredash hypheninferior Ogoneksmall Ringsmall
    Cedillasmall questiondownsmall oneeighth threeeighths fiveeighths seveneighths onethird
    twothirds zerosuperior foursuperior fivesuperior sixsuperior sevensuperior eightsuperior
    ninesuperior zeroinferior oneinferior twoinferior threeinferior fourinferior fiveinferior
    sixinferior seveninferior eightinferior nineinferior centinferior dollarinferior periodinferior
    commainferior Agravesmall Aacutesmall Acircumflexsmall Atildesmall Adieresissmall Aringsmall
    AEsmall Ccedillasmall Egravesmall Eacutesmall Ecircumflexsmall Edieresissmall Igravesmall
    Iacutesmall Icircumflexsmall Idieresissmall Ethsmall Ntildesmall Ogravesmall Oacutesmall
    Ocircumflexsmall Otildesmall Odieresissmall OEsmall Oslashsmall Ugravesmall Uacutesmall
    Ucircumflexsmall Udieresissmall Yacutesmall Thornsmall Ydieresissmall 001.000 001.001 001.002
    001.003 Black Bold Book Light Medium Regular Roman Semibold
"""
STANDARD_NAMES = _NAMES.split()
