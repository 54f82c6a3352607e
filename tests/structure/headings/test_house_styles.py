"""Documents typeset in many house styles give back the outline that they were written with."""

from random import Random

import pytest
import typst

from prose import HANZI, WORDS, chinese_sentence, paragraph, sentence
from untypeset import Options, convert
from untypeset.document import Heading, plain_text

# For each level: size in ems, and a wrapper for the text.
BOLD, ITALIC, PLAIN = "strong({})", "emph({})", "{}"
SANS = 'text(font: "Noto Sans CJK SC", weight: "bold", {})'
LOOKS = {
    "sizes": [(1.6, BOLD), (1.3, BOLD), (1.0, BOLD)],
    "light": [(1.8, PLAIN), (1.45, PLAIN), (1.2, PLAIN)],
    "weight": [(1.0, "strong(upper({}))"), (1.0, BOLD), (1.0, ITALIC)],
    "centred": [(1.0, "align(center, strong({}))"), (1.0, BOLD), (1.0, "strong(emph({}))")],
    "colour": [(1.3, "text(blue, {})"), (1.1, "text(blue, {})"), (1.0, "text(red, emph({}))")],
    "underlined": [(1.2, BOLD), (1.0, "underline({})")],
}
NUMBERED_LOOKS = {"same": [(1.0, BOLD)] * 3, "plain": [(1.0, PLAIN)] * 3}
CHINESE_LOOKS = {
    "sizes": [(1.5, f"align(center, {SANS})"), (1.25, SANS), (1.0, SANS)],
    "same": [(1.0, SANS)] * 3,
    "plain": [(1.0, PLAIN)] * 3,
}
SPACING = "above: 1.6em, below: 1em, sticky: true, width: 100%"
NUMERALS = "〇一二三四五六七八九"
ROMAN = ["", "I", "II", "III", "IV", "V"]
SCHEMES = {
    "dotted": lambda path: ".".join(map(str, path)) + " ",
    "chapters": lambda path: ".".join(map(str, path)) + " " if path[1:] else f"Chapter {path[0]}: ",
    "legal": lambda path: [ROMAN, " ABCD", "01234"][len(path) - 1][path[-1]] + ". ",
}
CHINESE_SCHEMES = {
    "dotted": SCHEMES["dotted"],
    "official": lambda path: ["{0}、", "（{0}）", "{1}. "][len(path) - 1].format(
        NUMERALS[path[-1]], path[-1]
    ),
    "chapters": lambda path: ["第{}章 ", "第{}节 ", "{}、"][len(path) - 1].format(
        NUMERALS[path[-1]]
    ),
}


class Author:
    def __init__(self, seed):
        self.random = random = Random(seed)
        self.chinese = seed % 3 == 2
        schemes = CHINESE_SCHEMES if self.chinese else {**SCHEMES, "none": lambda path: ""}
        scheme = random.choice(list(schemes))
        looks = (
            CHINESE_LOOKS if self.chinese else LOOKS | ({} if scheme == "none" else NUMBERED_LOOKS)
        )
        look = random.choice(list(looks))
        self.name = f"{look}, {scheme}"
        self.number, self.looks = schemes[scheme], looks[look]
        self.outline = []

    def title(self):
        if self.chinese:
            return "".join(self.random.choices(HANZI, k=self.random.randint(4, 12)))
        words = self.random.choices(WORDS.split()[20:], k=self.random.randint(1, 5))
        return " ".join(words).capitalize()

    def prose(self):
        if self.chinese:
            return "".join(chinese_sentence(self.random) for _ in range(self.random.randint(3, 7)))
        return paragraph(self.random)

    def distraction(self):
        said = (chinese_sentence if self.chinese else sentence)(self.random)
        return self.random.choice(
            [
                f"#strong[{said}]",
                "\n".join(f"+ {self.title()}" for _ in range(3)),
                "\n".join(f"- #strong[{self.title()}]" for _ in range(3)),
                f"#align(center, strong[{'表' if self.chinese else 'Table'} 1 {self.title()}])",
                f"#strong[{'注意：' if self.chinese else 'Warning:'}] {said}",
            ]
        )

    def section(self, path):
        title = self.number(path) + self.title()
        self.outline.append((len(path) + 1, title))
        size, wrapper = self.looks[len(path) - 1]
        styled = wrapper.format(f'"{title}"')
        yield f"#block({SPACING}, text({size}em, {styled}))"
        divided = len(path) < len(self.looks) and self.random.random() < 0.6
        if not divided or self.random.random() < 0.6:
            yield self.prose()
            if self.random.random() < 0.4:
                yield from (self.distraction(), self.prose())
        for number in range(1, self.random.randint(3, 4)) if divided else ():
            yield from self.section((*path, number))

    def source(self):
        random = self.random
        title = self.title() + ("的研究报告" if self.chinese else " in review")
        self.outline.append((1, title))
        face = '"Noto Serif CJK SC", lang: "zh"' if self.chinese else '"Libertinus Serif"'
        size = random.choice([9, 10, 11, 12, 20])
        parts = [
            f'#set page(numbering: "1", header: text(0.8em)[{self.title()}])',
            f"#set text({size}pt, font: {face})",
            f"#set par(justify: {random.choice(['true', 'false'])})",
            f"#align(center, text(2.1em, strong[{title}]))",
            f"#align(center, text(1.2em)[{'张三  李四' if self.chinese else 'Jane Roe'}])",
            f"#show: columns.with({random.choice([1, 2]) if size < 12 else 1})",
        ]
        for number in range(1, random.randint(4, 5)):
            parts += self.section((number,))
        return "\n\n".join(parts)


def squeezed(outline):
    return [(level, "".join(title.split()).lower()) for level, title in outline]


def found_and_written(seed):
    author = Author(seed)
    pdf = typst.compile(
        author.source().encode(), ignore_system_fonts=not author.chinese, pdf_tags=False
    )
    blocks = convert(pdf, Options(infer=True)).blocks
    found = [(b.level, plain_text(b.spans)) for b in blocks if isinstance(b, Heading)]
    return squeezed(found), squeezed(author.outline), author.name


@pytest.mark.parametrize("seed", range(1, 25))
def test_the_outline_comes_back(seed):
    found, written, style = found_and_written(seed)
    assert found == written, style
