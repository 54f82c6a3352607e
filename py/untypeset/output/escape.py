"""Keeping a PDF's text as text inside Markdown, with no more backslashes than it needs.

Text is escaped a paragraph at a time, with placeholders where its markup will go, because
whether a character is special depends on its neighbours and on whether it has a partner.
"""

import re
from collections.abc import Iterable

MARKUP = "\x00"  # stands for any markup but the next two
LINK = "\x01"  # stands for the "[" that opens a link
NOTE = "\x02"  # stands for a whole footnote reference
PLACEHOLDER = re.compile("[\x00-\x02]")

BREAKS = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# Terminals obey control characters, and lone surrogates have no UTF-8 form.
UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")

SUSPECT = re.compile(r"[\\<&\[\]^!*_`~$\x02]")  # text without these needs no closer look
# These only mean something in pairs. GitHub strikes through between single tildes, too.
PAIRED = re.compile(r"([*_`~$])\1*")
SPECIAL = re.compile(
    r"""
      \\(?=[!-/:-@\[-`{-~\x00-\x02\n]|\Z)
    | <(?=[A-Za-z/!?]|[^\s<>@]*@)           # a tag or an autolink
    | &(?=\#?[A-Za-z0-9]+;)
    | \](?=\()                              # a link
    | \[(?=\^) | \^(?=[\[\x01\x02]) | \^(?<=\x01\^)   # footnotes
    | \[(?<=\[\[)                           # a wiki link
    | !(?=[\x01\x02])                       # would make a picture of our link
    | \((?<=\x02\()                          # would make a link of our footnote reference
    """,
    re.VERBOSE,
)
BLOCK_START = re.compile(
    r"""
    ^(?: (?= \#{1,6}(?:\ |$) | > | [-+*](?:\ |$) | ``` | ~~~ | \$\$
           | [|:\ ]*+-[-|:\ ]*+$ | =+\ *$ | [*\ ]+$ | (?:_\ *){3,}$    # rules and underlines
           | \[[\ xX]\]\  | \[!\w+\] )      # tasks and alerts
       | [0-9]{1,9}(?=[.)](?:\ |$))
       | \x02(?=:) )
    """,
    re.VERBOSE | re.MULTILINE,
)
UNSAFE_IN_URL = re.compile(r"""[\s<>()\[\]\\`"|$*\x00-\x1f\x7f-\x9f]""")
TAG_START = re.compile(r"<(?=\S)")
ENTITY_START = re.compile(r"&(?=#?[A-Za-z0-9]+;)")


def printable(text: str) -> str:
    """The text without control characters, apart from tabs and newlines."""
    return text if text.isprintable() else UNPRINTABLE.sub("", BREAKS.sub("\n", text))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def escape(text: str, markup: Iterable[str] = ()) -> str:
    """Escape inline syntax. `markup` is what the placeholders stand for."""
    if not SUSPECT.search(text):
        return text
    text = SPECIAL.sub(r"\\\g<0>", text)
    runs = "".join([run[0] for run in PAIRED.findall(text.replace(" * ", " "))])
    if not runs:
        return text
    around = "".join([part for part in markup if not part.startswith("](")])
    partnered = {c for c in set(runs) if runs.count(c) > 1 or c in around}

    def escape_run(match: re.Match[str]) -> str:
        run, (start, end) = match[0], match.span()
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        inert = (
            run[0] not in partnered
            or (run[0] in "*_~" and before == after == " ")
            or (run[0] == "_" and before.isalnum() and after.isalnum())
        )
        return run if inert else ("\\" + run[0]) * len(run)

    return PAIRED.sub(escape_run, text)


def escape_line_starts(text: str, markup: str = "") -> str:
    """Keep the lines of an escaped paragraph from starting other blocks."""
    if text.startswith("[") and "]:" in text + markup:  # a link definition
        text = "\\" + text
    starts_block = "\n" in text or BLOCK_START.match(text)
    return BLOCK_START.sub(r"\g<0>\\", text) if starts_block else text


def escape_brackets(text: str) -> str:
    """Make escaped text fit to stand between the brackets of a link."""
    return re.sub(r"(\\.)|[\[\]]", lambda match: match[1] or "\\" + match[0], text)


def escape_html(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def escape_url(url: str) -> str:
    """A destination that means the same in a Markdown link and in an HTML attribute."""
    url = UNSAFE_IN_URL.sub(lambda match: "%" + match[0].encode().hex("%").upper(), printable(url))
    return ENTITY_START.sub("&amp;", url)


def escape_math(latex: str) -> str:
    """Add spaces, which LaTeX ignores, so that a viewer without math sees no tag or link."""
    return TAG_START.sub("< ", latex).replace("](", "] (")


def comment(text: str) -> str:
    """An HTML comment that nothing in the text can end early."""
    return "<!-- " + re.sub("-(?=-)", "- ", one_line(text)).replace("<", "&lt;") + " -->"


def fence_for(code: str, shortest: int) -> str:
    """A run of backticks longer than any in the code."""
    runs = re.findall("`+", code) if "`" in code else ()
    return "`" * (max(shortest, len(max(runs)) + 1) if runs else shortest)
