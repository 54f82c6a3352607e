"""Properties of the whole pipeline, over generated documents."""

import re
from collections import Counter
from random import Random

import pytest

from handmade import make_pdf, text
from prose import WORDS, chinese_sentence, outline, paragraph, sentence, typeset
from untypeset import convert
from untypeset.pdf import PdfFile


def manuscript(random):
    """Typst markup, and the blocks that it stands for."""
    source, blocks = [], []
    for section in range(1, 5):
        title = " ".join(random.sample(WORDS.split()[20:], 2)).capitalize()
        source.append(f"= {title}")
        blocks.append(("heading", f"{section} {title}"))
        for _ in range(random.randint(2, 3)):
            for _ in range(random.randint(1, 3)):
                source.append(paragraph(random))
                blocks.append(source[-1])
            kind = random.choice(["bullets", "numbers", "code", "none"])
            items = [sentence(random) for _ in range(random.randint(2, 4))]
            if kind == "code":
                code = "for x in xs:\n    if x:\n        run(x)\ndone()"
                source.append(f"```\n{code}\n```")
                blocks.append(("code", code))
            elif kind == "bullets":
                source.append("\n".join(f"- {item}" for item in items))
                blocks.append(("list", *[("", item) for item in items]))
            elif kind == "numbers":
                source.append("\n".join(f"+ {item}" for item in items))
                blocks.append(("list", *[(f"{n}.", item) for n, item in enumerate(items, 1)]))
    return "\n\n".join(source), blocks


def design(random):
    leading = random.choice([0.5, 0.65, 0.9, 1.2])
    indented = random.random() < 0.5
    return f"""
#set page(columns: {random.randint(1, 3)}, numbering: "1", header: [_Annals of Testing_])
#set text(font: "{random.choice(["Libertinus Serif", "New Computer Modern"])}",
  size: {random.choice([9, 10, 11])}pt)
#set par(justify: {random.choice(["true", "false"])}, leading: {leading}em,
  spacing: {leading + 0.7 * (not indented)}em, first-line-indent: {1.5 * indented}em)
#set heading(numbering: "1")
"""


def assert_same_blocks(document, blocks):
    """Where a sentence ends flush with the foot of a column, the page may not show whether its
    paragraph does. So a paragraph may be cut or joined there, and only there."""
    found = outline(document.blocks)
    ends = {p.box.bottom for block in document.blocks for p in block.places}
    foot = max(ends) - 45
    doubtful = sum(
        isinstance(described, str) and any(place.box.bottom > foot for place in block.places)
        for block, described in zip(document.blocks, found, strict=True)
        if described not in blocks
    )
    wrong = [block for block in found if block not in blocks]
    if wrong and doubtful == 1 and len(wrong) <= 2:
        assert re.sub(r"\W", "", str(found)) == re.sub(r"\W", "", str(blocks))
    else:
        assert found == blocks


@pytest.mark.parametrize("seed", range(24))
def test_typeset_english_comes_back_as_its_blocks(seed):
    random = Random(seed)
    source, blocks = manuscript(random)
    document = convert(typeset(design(random) + source, tagged=seed % 4 == 0))
    assert_same_blocks(document, blocks)


@pytest.mark.parametrize("seed", range(6))
def test_typeset_chinese_comes_back_as_its_paragraphs(seed):
    random = Random(seed)
    paragraphs = [
        "".join(chinese_sentence(random) for _ in range(random.randint(2, 8))) for _ in range(40)
    ]
    leading = random.choice([0.6, 1.0, 1.5])
    setting = f"""
#set page(columns: {seed % 2 + 1}, numbering: "- 1 -")
#set text(font: "Noto Serif CJK SC", lang: "zh")
#set par(justify: true, leading: {leading}em, spacing: {leading}em,
  first-line-indent: (amount: 2em, all: true))
"""
    assert outline(convert(typeset(setting + "\n\n".join(paragraphs))).blocks) == paragraphs


def scattered_page(random):
    """Words, numbers, markers and rules in no sensible order, some turned or overlapping."""
    pieces = [*WORDS.split(), "1.", "2.", "(a)", "12", "7", "Figure 1.", "Table 2", "3.5", "x-"]
    content = ""
    for _ in range(random.randint(1, 12)):
        x, y = random.choice([40, 72, 90, 310]), random.uniform(30, 640)
        size, font = (
            random.choice([7, 10, 10, 10, 14]),
            random.choice(["F1", "F1", "F2", "F3", "F4"]),
        )
        for row in range(random.randint(1, 8)):
            words = " ".join(random.choices(pieces, k=random.randint(1, 3)))
            content += text(words, x + random.choice([0, 0, 15]), y + row * 1.2 * size, size, font)
        if random.random() < 0.3:
            content += f"{x} {800 - y + size} {random.choice([60, 200])} -40 re S\n"
        if random.random() < 0.1:
            content += f"BT /F1 9 Tf 0 1 -1 0 {x - 12} {y} Tm (turned words) Tj ET\n"
    return content


def written(value):
    """All the document's text in a part of the JSON."""
    if isinstance(value, list):
        return "".join(map(written, value))
    if not isinstance(value, dict):
        return value if isinstance(value, str) else ""
    own = "text" if "text" in value else "spans"
    keys = [own, "marker", "label", "number", "labels", "caption", "items", "blocks", "cells"]
    return "".join(written(value.get(key)) for key in keys)


@pytest.mark.parametrize("seed", range(60))
def test_every_visible_character_is_in_a_block_or_listed_as_removed(seed):
    random = Random(seed)
    data = make_pdf(*(scattered_page(random) for _ in range(random.randint(1, 4))))
    file = PdfFile(data)
    drawn = [run.text for n in range(file.page_count) for run in file.page(n + 1).runs]
    result = convert(data).to_dict()
    kept = written(result["blocks"]) + written(result["removed"])
    # Hyphens and leaders may go by design.
    assert not Counter(filter(str.isalnum, "".join(drawn))) - Counter(kept)
    assert Counter(filter(str.isalpha, kept)) == Counter(filter(str.isalpha, "".join(drawn)))
