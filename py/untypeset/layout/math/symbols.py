"""A character's LaTeX, as KaTeX knows it, and its part in a formula."""

import unicodedata
from enum import Enum, auto
from functools import lru_cache

# Stands in the LaTeX for anything that could not be read, and so spoils every formula around it.
UNSURE = "\ufffd"


class Kind(Enum):
    LETTER = auto()  # a variable
    NUMBER = auto()
    WORD = auto()  # letters as prose has them, and any sign that mathematics doesn't use
    NAME = auto()  # of a function: sin, lim
    SIGN = auto()  # stands like a letter: ∞, ∂, /
    BINARY = auto()
    RELATION = auto()
    LARGE = auto()  # an operator that takes limits
    OPEN = auto()
    CLOSE = auto()
    BAR = auto()  # opens or closes
    STOP = auto()  # punctuation
    ACCENT = auto()
    ROOT = auto()
    GROUP = auto()  # a fraction, root or matrix


OPERATORS = (Kind.BINARY, Kind.RELATION)
FENCES = (Kind.OPEN, Kind.CLOSE, Kind.BAR)
GROWING = (*FENCES, Kind.LARGE)  # those that come in several sizes

# Each entry is a character, followed by its LaTeX where that differs.
_TABLES = {
    Kind.LETTER: r"""
        α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta
        ι\iota κ\kappa ϰ\varkappa λ\lambda μ\mu µ\mu ν\nu ξ\xi οo π\pi ϖ\varpi ρ\rho ϱ\varrho
        σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta
        ∆\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon ϒ\Upsilon Φ\Phi Ψ\Psi Ω\Omega Ω\Omega
        ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX ℓ\ell ℏ\hbar ħ\hbar ℘\wp ℜ\Re ℑ\Im ℵ\aleph
        ℎh ı\imath ȷ\jmath 𝚤\imath 𝚥\jmath ⅆd ⅇe ⅈi""",
    Kind.SIGN: r"""
        ∞\infty ∂\partial ∇\nabla ∀\forall ∃\exists ∄\nexists ¬\neg ∅\emptyset ⌀\emptyset ⊤\top
        ′\prime ″\prime\prime ‴\prime\prime\prime / ⁄/ ∕/ ! %\% #\# …\ldots ⋯\cdots ⋮\vdots
        ⋱\ddots †\dagger ‡\ddagger ∠\angle △\triangle □\square ■\blacksquare ♯\sharp ♭\flat
        ♮\natural ⊺\intercal ∁\complement °{^\circ} ∴\therefore ∵\because""",
    Kind.BINARY: r"""
        + −- ±\pm ∓\mp ×\times ÷\div ·\cdot ⋅\cdot ∙\cdot ∗* ⋆\star ∘\circ ◦\circ •\bullet ∩\cap
        ∪\cup ∧\wedge ∨\vee ⊕\oplus ⊖\ominus ⊗\otimes ⊘\oslash ⊙\odot ⊎\uplus ⊓\sqcap ⊔\sqcup
        ∖\setminus ⧵\setminus \\setminus ⋄\diamond ≀\wr ⋉\ltimes ⋊\rtimes ⊞\boxplus ⊠\boxtimes
        ◁\triangleleft ▷\triangleright ⊛\circledast ⨿\amalg""",
    Kind.RELATION: r"""
        = < > ≤\le ≥\ge ⩽\leqslant ⩾\geqslant ≦\leqq ≧\geqq ≠\ne ≡\equiv ≈\approx ∼\sim ≃\simeq
        ≅\cong ≍\asymp ∝\propto ≪\ll ≫\gg ≲\lesssim ≳\gtrsim ≺\prec ≻\succ ⪯\preceq ⪰\succeq
        ≼\preccurlyeq ≽\succcurlyeq ≜\triangleq ≐\doteq ≔:= ∶: ∈\in ∊\in ∉\notin ∋\ni ⊂\subset
        ⊃\supset ⊆\subseteq ⊇\supseteq ⊊\subsetneq ⊋\supsetneq ⊄\not\subset ⊈\nsubseteq
        ⊑\sqsubseteq ⊒\sqsupseteq ⊏\sqsubset ⊐\sqsupset ⋐\Subset ⊥\perp ⟂\perp ⊢\vdash ⊣\dashv
        ⊨\models ⊩\Vdash ∤\nmid ≢\not\equiv ≰\nleq ≱\ngeq ≁\nsim ≇\ncong ⊴\trianglelefteq
        →\to ←\leftarrow ↔\leftrightarrow ⇒\Rightarrow ⇐\Leftarrow ⇔\Leftrightarrow ↦\mapsto
        ⟶\longrightarrow ⟵\longleftarrow ⟷\longleftrightarrow ⟹\Longrightarrow ⟸\Longleftarrow
        ⟺\Longleftrightarrow ⟼\longmapsto ↪\hookrightarrow ↩\hookleftarrow ↠\twoheadrightarrow
        ↑\uparrow ↓\downarrow ⇑\Uparrow ⇓\Downarrow ↗\nearrow ↘\searrow ⇀\rightharpoonup
        ⇌\rightleftharpoons ⇝\rightsquigarrow ⇉\rightrightarrows ↾\restriction ↛\nrightarrow""",
    Kind.LARGE: r"""
        ∑\sum ∏\prod ∐\coprod ∫\int ∬\iint ∭\iiint ∮\oint ∯\oiint ⋃\bigcup ⋂\bigcap ⋀\bigwedge
        ⋁\bigvee ⨁\bigoplus ⨂\bigotimes ⨀\bigodot ⨄\biguplus ⨆\bigsqcup""",
    Kind.OPEN: r"( [ {\{ ⟨\langle 〈\langle ⌊\lfloor ⌈\lceil ⟦\llbracket",
    Kind.CLOSE: r") ] }\} ⟩\rangle 〉\rangle ⌋\rfloor ⌉\rceil ⟧\rrbracket",
    Kind.BAR: r"| ∣| ‖\| ∥\|",
    Kind.STOP: ", ; : .",
    Kind.ROOT: f"√{UNSURE}",
    Kind.ACCENT: r"""
        ˆ\hat ˜\tilde ¯\bar ˉ\bar ˙\dot ¨\ddot ˇ\check ˘\breve ´\acute ˚\mathring
        ⏞\overbrace ⏟\underbrace """
    + "\u0302\\hat \u0303\\tilde \u0304\\bar \u0305\\bar \u0307\\dot \u0308\\ddot \u030c\\check "
    + "\u0306\\breve \u0301\\acute \u0300\\grave \u030a\\mathring \u20d7\\vec \u20d1\\vec "
    + "\u20d6\\overleftarrow",
}
_SYMBOLS = {
    entry[0]: (entry[1:] or entry, kind)
    for kind, table in _TABLES.items()
    for entry in table.split()
}

_NAMES = """arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim
    liminf limsup ln log max min Pr sec sin sinh sup tan tanh"""
FUNCTIONS = {name: "\\" + name for name in _NAMES.split()} | {
    "mod": r"\bmod",
    "argmax": r"\operatorname*{argmax}",
    "argmin": r"\operatorname*{argmin}",
}

# By the words in a character's Unicode name; the first that fits.
_ALPHABETS = {
    "DOUBLE-STRUCK": r"\mathbb",
    "SCRIPT": r"\mathcal",
    "FRAKTUR": r"\mathfrak",
    "BLACK-LETTER": r"\mathfrak",
    "MONOSPACE": r"\mathtt",
    "BOLD ITALIC": r"\boldsymbol",
    "BOLD": r"\mathbf",
    "SANS-SERIF": r"\mathsf",
}


@lru_cache(2048)
def read_symbol(character: str) -> tuple[str, Kind]:
    """The LaTeX is empty for what is no symbol."""
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    # One step only: NFKC would go on from ϵ to ε.
    form, _, code = unicodedata.decomposition(character).partition(" ")
    if form == "<font>":
        plain, name = chr(int(code, 16)), unicodedata.name(character)
        latex, kind = _SYMBOLS.get(plain) or (plain, Kind.LETTER)
        if plain.isascii() or plain in _SYMBOLS:
            alphabet = next((command for key, command in _ALPHABETS.items() if key in name), "")
            return (in_alphabet(alphabet, latex) if alphabet else latex), kind
    return "", Kind.WORD


def in_alphabet(command: str, latex: str) -> str:
    if command == r"\mathbf" and not latex.isalnum():
        command = r"\boldsymbol"  # \mathbf leaves small Greek and signs as they are
    return f"{command}{{{latex}}}"


_OPERATORS = tuple(latex for latex, kind in _SYMBOLS.values() if kind in OPERATORS)


def is_unfinished(latex: str) -> bool:
    """Whether it ends in an operator, and not in a script such as the star of x^*."""
    return latex.rpartition(" ")[2] in _OPERATORS
