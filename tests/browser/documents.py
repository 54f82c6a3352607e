"""PDFs for the browser tests."""

import io

import pikepdf

from handmade import HEIGHT, make_pdf, text

PROSE = [
    "The committee met in the spring and went through the accounts of the past year, line",
    "by line, until every member was content that nothing had been left out of them.",
]
CHINESE = "这份文件的字体没有嵌入，文字要靠预定义的编码表才能读出来。"


def paragraph(y, opening=""):
    lines = [opening + PROSE[0], PROSE[1]]
    return "".join(text(line, y=y + 14 * row, size=11) for row, line in enumerate(lines))


def heading(words, y=90):
    return text(words, y=y, size=18, font="F2")


def word(number):
    """A word of its own for each number: lines that differ only in digits look like headers."""
    return "Item" + "".join(chr(ord("a") + int(digit)) for digit in str(number))


def chapter(number):
    paragraphs = [paragraph(130 + 60 * row, f"{word(10 * number + row)}: ") for row in range(9)]
    return heading(f"{number} About {word(number)}") + "".join(paragraphs)


def book(pages=3, **options):
    return make_pdf(*map(chapter, range(1, pages + 1)), **options)


def chinese():
    return make_pdf(heading("第一章 总则") + text(CHINESE, y=130))


def table(rows):
    """A ruled table below a paragraph."""
    cells = [
        f"{72 + 120 * column} {HEIGHT - 224 - 24 * row} 120 24 re S\n"
        + text(words, x=78 + 120 * column, y=216 + 24 * row, size=11)
        for row, values in enumerate(rows)
        for column, words in enumerate(values)
    ]
    return make_pdf(paragraph(130) + "".join(cells) + paragraph(400))


def illustrated(label="Rainfall"):
    """A red curve with a label and a caption, between paragraphs."""
    chart = (
        "q 1 0 0 RG 3 w 100 400 m 150 600 250 600 300 450 c 330 380 380 560 420 580 c S Q\n"
        "100 390 m 430 390 l S 100 390 m 100 600 l S\n"
    )
    caption = text("Figure 1: Rain through the year.", x=170, y=440, size=10)
    return make_pdf(
        paragraph(130) + chart + text(label, x=170, y=380, size=14) + caption + paragraph(490)
    )


def encrypted(data, password, revision=6, aes=True):
    out = io.BytesIO()
    encryption = pikepdf.Encryption(user=password, owner="owner", R=revision, aes=aes, metadata=aes)
    with pikepdf.open(io.BytesIO(data)) as pdf:
        pdf.save(out, encryption=encryption)
    return out.getvalue()
