"""From a glyph's name to its text: the Adobe Glyph List, and the names in TeX's fonts."""

import re
from functools import lru_cache

from untypeset.pdf.fonts.characters import is_meaningful, plain
from untypeset.pdf.fonts.encodings import STANDARD, STANDARD_NAMES
from untypeset.pdf.fonts.symbols import as_math_letter

_PAIRS = """
    Delta Δ Omega Ω mu μ dotlessj ȷ epsilon1 ϵ theta1 ϑ pi1 ϖ rho1 ϱ sigma1 ς kappa1 ϰ
    lscript ℓ partialdiff ∂ weierstrass ℘ vector \u20d7 tie ⁀ star ⋆ flat ♭ natural ♮ sharp ♯
    slurbelow ⌣ slurabove ⌢ triangleleft ◁ triangleright ▷ arrowhookleft ↪ arrowhookright ↩
    arrowlefttophalf ↼ arrowleftbothalf ↽ arrowrighttophalf ⇀ arrowrightbothalf ⇁
    diamondmath ⋄ minusplus ∓ circleminus ⊖ circledivide ⊘ circledot ⊙ circlecopyrt ◯
    openbullet ∘ equivasymptotic ≍ precedesequal ⪯ followsequal ⪰ lessmuch ≪ greatermuch ≫
    follows ≻ arrownortheast ↗ arrowsoutheast ↘ arrownorthwest ↖ arrowsouthwest ↙ similarequal ≃
    prime ′ owner ∋ triangle △ triangleinv ▽ negationslash \u0338 mapsto ↦ Rfractur ℜ Ifractur ℑ
    latticetop ⊤ unionmulti ⊎ turnstileleft ⊢ turnstileright ⊣ floorleft ⌊ floorright ⌋
    ceilingleft ⌈ ceilingright ⌉ angbracketleft ⟨ angbracketright ⟩ angleleft ⟨ angleright ⟩
    bardbl ‖ arrowbothv ↕ arrowdblbothv ⇕ wreathproduct ≀ coproduct ∐ unionsq ⊔ intersectionsq ⊓
    subsetsqequal ⊑ supersetsqequal ⊒ contintegral ∮ visiblespace ␣ suppress \u0337
    vextendsingle ∣ vextenddouble ∥ radicalbt ⎷ radicalvertex ⏐ radicaltp ⏐ arrowvertexdbl ∥
    arrowtp ↑ arrowbt ↓ arrowdbltp ⇑ arrowdblbt ⇓ bracehtipdownleft ⏞ bracehtipdownright ⏞
    bracehtipupleft ⏟ bracehtipupright ⏟ hatwide ˆ hatwider ˆ hatwidest ˆ tildewide ˜
    tildewider ˜ tildewidest ˜ square □ squaresolid ■ squaredot ⊡ squareplus ⊞ squareminus ⊟
    squaremultiply ⊠ squaresmallsolid ▪ diamondsolid ◆ check ✓ maltesecross ✠ circleR ® circleS Ⓢ
    lessorequalslant ⩽ greaterorequalslant ⩾ lessorsimilar ≲ greaterorsimilar ≳ lessdblequal ≦
    greaterdblequal ≧ lessorapproxeql ⪅ greaterorapproxeql ⪆ precedesorcurly ≼ followsorcurly ≽
    defines ≜ forces ⊩ satisfies ⊨ dblarrowheadright ↠ dblarrowheadleft ↞ dblarrowright ⇉
    dblarrowleft ⇇ squiggleright ⇝ harpoonupright ↾ harpoonleftright ⇌ harpoonrightleft ⇋
    arrowtailright ↣ arrowparrleftright ⇆ arrowparrrightleft ⇄ trianglesolid ▲ triangledownsld ▼
    trianglerightsld ▶ triangleleftsld ◀ triangleleftequal ⊴ trianglerightequal ⊵ complement ∁
    measuredangle ∡ intercal ⊺ circleasterisk ⊛ circlering ⊚ subsetdbl ⋐ supersetdbl ⋑
    squareimage ⊏ squareoriginal ⊐ muchless ⋘ muchgreater ⋙ multimap ⊸ clockwise ↻ anticlockwise ↺
    notlessequal ≰ notgreaterequal ≱ subsetnoteql ⊊ supersetnoteql ⊋ subsetornoteql ⊊
    supersetornoteql ⊋ notsubseteql ⊈ notsuperseteql ⊉ notbar ∤ notsimilar ≁ notapproxequal ≇
    notexistential ∄ notarrowright ↛ notarrowleft ↚ notdblarrowright ⇏ notturnstile ⊬
    notsatisfies ⊭ multicloseleft ⋉ multicloseright ⋊ integerdivide ∖ approxorequal ≊
    planckover2pi ℏ planckover2pi1 ℏ kappa κ upslope ╱ downslope ╲ archrightdown ↷ archleftdown ↶
    dblarrowup ⇈ dblarrowdwn ⇊ harpoondownright ⇂ harpoonupleft ↿ harpoondownleft ⇃ smile ⌣ frown ⌢
    squiggleleftright ↭ circleequal ≗ followsorequal ≿ precedesorequal ≾ equaldotleftright ≒
    lessequalgreater ⋚ greaterlessequal ⋛ orunderscore ⊻ sphericalangle ∢ uniondbl ⋓ fork ⋔ Yen ¥
    intersectiondbl ⋒ subsetdblequal ⫅ supersetdblequal ⫆ dotplus ∔ revsimilar ∽ primereverse ‵
    notfollows ⊁ lessnotequal ⪇ greaternotequal ⪈ notlessorslnteql ≰ notgreaterorslnteql ≱ beth ℶ
    notshortbar ∤ notshortparallel ∦ barshort ∣ parallelshort ∥ notforces ⊮ notdblarrowboth ⇎
    notarrowboth ↮ lessdot ⋖ greaterdot ⋗ daleth ℸ Gmir ⅁ Omegainv ℧ Digamma ϝ equalorsimilar ≂
    nequal ≠ nelement ∉ nowner ∌ nequivalence ≢ nsimilar ≁ napproxequal ≉ nsimilarequal ≄ doteq ≐
    npropersubset ⊄ npropersuperset ⊅ nparallel ∦ colonequal ≔ equalcolon ≕ mapsfrom ↤ leadsto ⇝
    medcircle ○ medbullet ● Diamond ◇ Perpendicular ⫫ dblbracketleft ⟦ dblbracketright ⟧ iinteg ∬
    iiinteg ∭ dblcontinteg ∯ g1 g y1 y v1 v w1 w
"""
_WORDS = _PAIRS.split()
# With the commonest names of the Adobe Glyph List, so that most files need not load the rest.
_KNOWN = dict(zip(STANDARD_NAMES[1:], STANDARD.values(), strict=False))
_KNOWN |= zip(_WORDS[::2], _WORDS[1::2], strict=True)
# The forms that an operator takes when it is set large.
_LARGE = str.maketrans("∪∩∧∨⊎⊔⊙⊕⊗", "⋃⋂⋀⋁⨄⨆⨀⨁⨂")
_SIZED = re.compile(r"(.+?)(?:[bB]ig+|BIG|text|display)")
# Glyphs of expert fonts, some of which the list sends to the private area.
_EXPERT = re.compile(r"(.+)(?:small|oldstyle|superior|inferior)")
_UNICODE = re.compile(r"uni((?:[0-9A-Fa-f]{4})+)|u([0-9A-F]{4,5})")
# In ems: how far the glyphs of TeX's extension fonts hang below their origins, by name.
_DEPTHS = {
    r".+big": 1.2,
    r".+Big": 1.8,
    r".+bigg": 2.4,
    r".+Bigg": 3.0,
    r".*integ(?:ral)?text": 1.11,
    r".*integ(?:ral)?display": 2.22,
    r".+text|radical": 1.0,
    r".+display": 1.4,
    r"(?:paren|bracket)\w+(?:tp|bt)|brace\w+mid|radicalbt": 1.8,
    r"brace\w+(?:tp|bt)": 0.9,
    r"braceex": 0.3,
    r"(?:paren|bracket)\w+ex|vextend\w+|radical(?:vertex|tp)|arrowvertex\w*": 0.6,
}


def hanging_depth(name: str) -> float:
    return next((depth for names, depth in _DEPTHS.items() if re.fullmatch(names, name)), 0.0)


@lru_cache(4096)
def text_of_glyph(name: str) -> str | None:
    name = name.partition(".")[0]
    if name in _KNOWN:
        return _KNOWN[name]
    from pdfminer.glyphlist import glyphname2unicode

    if text := glyphname2unicode.get(name):
        variant = not is_meaningful(plain(text)) and _EXPERT.fullmatch(name)
        return text_of_glyph(variant[1].lower()) if variant else text
    if coded := _UNICODE.fullmatch(name):
        if coded[1]:
            return bytes.fromhex(coded[1]).decode("utf-16-be", "replace")
        return chr(int(coded[2], 16))
    if re.fullmatch("bb[A-Z]", name):
        return as_math_letter(name[2], "DOUBLE-STRUCK")
    if "_" in name:
        parts = [text_of_glyph(part) or "" for part in name.split("_")]
        return "".join(parts) if all(parts) else None
    if (sized := _SIZED.fullmatch(name)) and (text := text_of_glyph(sized[1])):
        return text.translate(_LARGE)
    return None
