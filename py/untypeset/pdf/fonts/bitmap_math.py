"""Tells TeX's math fonts by their widths, where they are bitmaps that name no font or glyph."""

import math
from typing import NamedTuple

# Each code's glyph name, and its width in hundredths of an em, in Knuth's Computer Modern.
_FONTS = {
    "CMMI10": """
        Gamma 62 Delta 83 Theta 76 Lambda 69 Xi 74 Pi 83 Sigma 78 Upsilon 58 Phi 67 Psi 61 Omega 77
        alpha 64 beta 57 gamma 52 delta 44 epsilon1 41 zeta 44 eta 50 theta 47 iota 35 kappa 58
        lambda 58 mu 60 nu 49 xi 44 pi 57 rho 52 sigma 57 tau 44 upsilon 54 phi 60 chi 63 psi 65
        omega 62 epsilon 47 theta1 59 pi1 83 rho1 52 sigma1 36 phi1 65 arrowlefttophalf 100
        arrowleftbothalf 100 arrowrighttophalf 100 arrowrightbothalf 100 arrowhookleft 28
        arrowhookright 28 triangleright 50 triangleleft 50 zerooldstyle 50 oneoldstyle 50
        twooldstyle 50 threeoldstyle 50 fouroldstyle 50 fiveoldstyle 50 sixoldstyle 50
        sevenoldstyle 50 eightoldstyle 50 nineoldstyle 50 period 28 comma 28 less 78 slash 50
        greater 78 star 50 partialdiff 53 A 75 B 76 C 71 D 83 E 74 F 64 G 79 H 83 I 44 J 55 K 85
        L 68 M 97 N 80 O 76 P 64 Q 79 R 76 S 61 T 58 U 68 V 58 W 94 X 83 Y 58 Z 68 flat 39
        natural 39 sharp 39 slurbelow 100 slurabove 100 lscript 42 a 53 b 43 c 43 d 52 e 47 f 49
        g 48 h 58 i 34 j 41 k 52 l 30 m 88 n 60 o 48 p 50 q 45 r 45 s 47 t 36 u 57 v 48 w 72 x 57
        y 49 z 47 dotlessi 32 dotlessj 38 weierstrass 64 vector 50 tie 28
    """,
    "CMSY10": """
        minus 78 periodcentered 28 multiply 78 asteriskmath 50 divide 78 diamondmath 50 plusminus 78
        minusplus 78 circleplus 78 circleminus 78 circlemultiply 78 circledivide 78 circledot 78
        circlecopyrt 100 openbullet 50 bullet 50 equivasymptotic 78 equivalence 78 reflexsubset 78
        reflexsuperset 78 lessequal 78 greaterequal 78 precedesequal 78 followsequal 78 similar 78
        approxequal 78 propersubset 78 propersuperset 78 lessmuch 100 greatermuch 100 precedes 78
        follows 78 arrowleft 100 arrowright 100 arrowup 50 arrowdown 50 arrowboth 100
        arrownortheast 100 arrowsoutheast 100 similarequal 78 arrowdblleft 100 arrowdblright 100
        arrowdblup 61 arrowdbldown 61 arrowdblboth 100 arrownorthwest 100 arrowsouthwest 100
        proportional 78 prime 27 infinity 100 element 67 owner 67 triangle 89 triangleinv 89
        negationslash 0 mapsto 0 universal 56 existential 56 logicalnot 67 emptyset 50 Rfractur 72
        Ifractur 72 latticetop 78 perpendicular 78 aleph 61 A 80 B 66 C 53 D 77 E 53 F 72 G 59 H 84
        I 54 J 68 K 76 L 69 M 120 N 82 O 80 P 70 Q 82 R 85 S 61 T 54 U 63 V 61 W 99 X 71 Y 67 Z 72
        union 67 intersection 67 unionmulti 67 logicaland 67 logicalor 67 turnstileleft 61
        turnstileright 61 floorleft 44 floorright 44 ceilingleft 44 ceilingright 44 braceleft 50
        braceright 50 angbracketleft 39 angbracketright 39 bar 28 bardbl 50 arrowbothv 50
        arrowdblbothv 61 backslash 50 wreathproduct 28 radical 83 coproduct 75 nabla 83 integral 42
        unionsq 67 intersectionsq 67 subsetsqequal 78 supersetsqequal 78 section 44 dagger 44
        daggerdbl 44 paragraph 61 club 78 diamond 78 heart 78 spade 78
    """,
    "CMEX10": """
        parenleftbig 46 parenrightbig 46 bracketleftbig 42 bracketrightbig 42 floorleftbig 47
        floorrightbig 47 ceilingleftbig 47 ceilingrightbig 47 braceleftbig 58 bracerightbig 58
        angbracketleftbig 47 angbracketrightbig 47 vextendsingle 33 vextenddouble 56 slashbig 58
        backslashbig 58 parenleftBig 60 parenrightBig 60 parenleftbigg 74 parenrightbigg 74
        bracketleftbigg 53 bracketrightbigg 53 floorleftbigg 58 floorrightbigg 58 ceilingleftbigg 58
        ceilingrightbigg 58 braceleftbigg 75 bracerightbigg 75 angbracketleftbigg 75
        angbracketrightbigg 75 slashbigg 104 backslashbigg 104 parenleftBigg 79 parenrightBigg 79
        bracketleftBigg 58 bracketrightBigg 58 floorleftBigg 64 floorrightBigg 64 ceilingleftBigg 64
        ceilingrightBigg 64 braceleftBigg 81 bracerightBigg 81 angbracketleftBigg 81
        angbracketrightBigg 81 slashBigg 128 backslashBigg 128 slashBig 81 backslashBig 81
        parenlefttp 88 parenrighttp 88 bracketlefttp 67 bracketrighttp 67 bracketleftbt 67
        bracketrightbt 67 bracketleftex 67 bracketrightex 67 bracelefttp 89 bracerighttp 89
        braceleftbt 89 bracerightbt 89 braceleftmid 89 bracerightmid 89 braceex 89 arrowvertex 67
        parenleftbt 88 parenrightbt 88 parenleftex 88 parenrightex 88 angbracketleftBig 61
        angbracketrightBig 61 unionsqtext 83 unionsqdisplay 111 contintegraltext 47
        contintegraldisplay 56 circledottext 111 circledotdisplay 151 circleplustext 111
        circleplusdisplay 151 circlemultiplytext 111 circlemultiplydisplay 151 summationtext 106
        producttext 94 integraltext 47 uniontext 83 intersectiontext 83 unionmultitext 83
        logicalandtext 83 logicalortext 83 summationdisplay 144 productdisplay 128
        integraldisplay 56 uniondisplay 111 intersectiondisplay 111 unionmultidisplay 111
        logicalanddisplay 111 logicalordisplay 111 coproducttext 94 coproductdisplay 128 hatwide 56
        hatwider 100 hatwidest 144 tildewide 56 tildewider 100 tildewidest 144 bracketleftBig 47
        bracketrightBig 47 floorleftBig 53 floorrightBig 53 ceilingleftBig 53 ceilingrightBig 53
        braceleftBig 67 bracerightBig 67 radicalbig 100 radicalBig 100 radicalbigg 100
        radicalBigg 100 radicalbt 106 radicalvertex 106 radicaltp 106 arrowvertexdbl 78 arrowtp 67
        arrowbt 67 bracehtipdownleft 45 bracehtipdownright 45 bracehtipupleft 45 bracehtipupright 45
        arrowdbltp 78 arrowdblbt 78
    """,
}
# With fewer different widths, a font of text may fit by chance; above all a word in italics.
_FEWEST_WIDTHS, _FEWEST_AMONG_LETTERS = 5, 9
# In hundredths of an em: how far a width may be off, by rounding to pixels and by design size.
_TOLERANCE = 2.5
# The same unit. The glyphs of small sizes are all wider by up to this much, for legibility.
_PADDING = (-3, 12)


class MathFont(NamedTuple):
    name: str
    glyphs: dict[int, str]
    mean_width: float  # of those glyphs, in ems


def recognise(widths: dict[int, float]) -> MathFont | None:
    """The math font whose widths these are, at any scale."""
    if not widths or min(widths) < 0 or max(widths) > 127:
        return None
    fewest = _FEWEST_AMONG_LETTERS if bytes([*widths]).isalpha() else _FEWEST_WIDTHS
    for name, source in _FONTS.items():
        words = source.split()
        known = [int(words[2 * code + 1]) for code in widths]
        if len(set(known)) >= fewest and _fit(known, [*widths.values()]):
            glyphs = {code: words[2 * code] for code in widths}
            return MathFont(name, glyphs, sum(known) / len(known) / 100)
    return None


def _fit(known: list[int], drawn: list[float]) -> bool:
    """Whether the drawn widths are the known ones, padded and scaled. By least squares."""
    mean_known, mean_drawn = sum(known) / len(known), math.fsum(drawn) / len(drawn)
    pairs = [(x - mean_known, y - mean_drawn) for x, y in zip(known, drawn, strict=True)]
    scale = math.fsum([x * y for x, y in pairs]) / math.fsum([x * x for x, _ in pairs])
    return (
        scale > 0
        and _PADDING[0] < mean_drawn / scale - mean_known < _PADDING[1]
        and all(abs(y / scale - x) < _TOLERANCE for x, y in pairs)
    )
