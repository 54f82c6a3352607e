"""Generated prose, and ways to set it and read it back."""

import typst
from reportlab.lib.utils import simpleSplit

from handmade import make_pdf, text
from untypeset import convert
from untypeset.document import Code, Footnote, Heading, List, Paragraph, Quote, plain_text

WORDS = (
    "the of and to in a is that for with as on by from at which this are was not "
    "river harbour measurement particular government temperature observation structure evening "
    "necessary development information mountain different committee reported language material "
    "between important considered together experiment remained century population results water "
    "small early long model value system market field light paper method season common public"
)
HANZI = "的一是在不了有和人这中大为上个国我以要他时来用们生到作地于出就分对成会可主发年动同工"


def sentence(random):
    words = random.choices(WORDS.split(), k=random.randint(7, 20))
    if random.random() < 0.4:
        words[len(words) // 2] += ","
    return " ".join([*words, random.choice(WORDS.split()[20:])]).capitalize() + "."


def chinese_sentence(random):
    clauses = range(random.randint(1, 3))
    return (
        "，".join("".join(random.choices(HANZI, k=random.randint(7, 16))) for _ in clauses) + "。"
    )


def paragraph(random, most=6):
    return " ".join(sentence(random) for _ in range(random.randint(2, most)))


def typeset(source, tagged=False):
    return typst.compile(source.encode(), ignore_system_fonts=source.isascii(), pdf_tags=tagged)


def lines(*rows, x=72, y=100, pitch=14, **style):
    """Operators that draw rows one below another."""
    return "".join(text(row, x, y + index * pitch, **style) for index, row in enumerate(rows))


def wrap(words, ems):
    return simpleSplit(words, "Helvetica", 1, ems)


def wrapped(words, ems=36, **place):
    return lines(*wrap(words, ems), **place)


def read(*contents, **options):
    return convert(make_pdf(*contents, **options))


def outline(blocks):
    """The blocks as plain values: a string for a paragraph, and a tuple for any other kind."""
    described = []
    for block in blocks:
        match block:
            case Paragraph():
                described.append(plain_text(block.spans))
            case Heading():
                described.append(("heading", plain_text(block.spans)))
            case Footnote():
                described.append(("note", block.label, plain_text(block.spans)))
            case Code():
                described.append(("code", block.text))
            case Quote():
                described.append(("quote", *outline(block.blocks)))
            case List():
                described.append(("list", *[(i.marker, *outline(i.blocks)) for i in block.items]))
            case _:
                described.append((type(block).__name__.lower(),))
    return described
