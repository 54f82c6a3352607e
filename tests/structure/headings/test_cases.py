from random import Random

import pytest

from handmade import make_pdf, text
from prose import lines, outline, paragraph, read, typeset, wrapped
from untypeset import Options, convert
from untypeset.document import Heading, plain_text

PROSE = (
    "The committee met in the early evening to consider the measurement of the river, and reported "
    "that the harbour remained open for the season, as it had for most of the century before."
)
CHINESE = "本公司在报告期内持续加强内部管理和风险控制，各项业务平稳发展，经营业绩保持增长。"


def headings(document):
    return [(b.level, plain_text(b.spans)) for b in document.blocks if isinstance(b, Heading)]


def titles(document):
    return [title for _, title in headings(document)]


def page(*rows):
    """Rows one below another: PROSE, or a line with an optional style."""
    content, y = "", 100
    for row in rows:
        if row is PROSE:
            content, y = content + wrapped(PROSE, y=y), y + 52
        else:
            words, style = row if isinstance(row, tuple) else (row, {})
            content, y = content + text(words, y=y + 6, **style), y + 30
    return content


def bold(words, size=12, **style):
    return words, {"font": "F2", "size": size, **style}


@pytest.mark.parametrize(
    "line",
    [
        "This sentence is in bold only for emphasis.",
        "Table 2 Yields by season",
        "(in millions)",
        "March 3, 2021",
        "jane@example.org",
        "单位：万元",
    ],
)
def test_what_is_never_a_heading(line):
    content = page(PROSE, bold("Methods used"), PROSE, bold(line), PROSE, bold("Findings"), PROSE)
    assert titles(read(content)) == ["Methods used", "Findings"]


def test_a_label_that_recurs_is_not_a_heading():
    assert titles(read(page(*[PROSE, bold("Example:")] * 3, PROSE))) == []


def test_the_title_stands_alone_and_authors_are_text():
    content = page(
        bold("Rivers and Harbours of the North", 22, x=120),
        bold("Jane Roe, John Doe", 14, x=230),
        *(bold("Setting", 14), PROSE, bold("Findings", 14), PROSE),
    )
    document = read(content)
    assert headings(document) == [
        (1, "Rivers and Harbours of the North"),
        (2, "Setting"),
        (2, "Findings"),
    ]
    assert [(entry.level, entry.title) for entry in document.toc] == [
        (1, "Setting"),
        (1, "Findings"),
    ]


def test_pages_from_the_middle_have_no_title():
    pdf = make_pdf(page(PROSE), page(bold("Findings", 20), PROSE))
    assert [entry.title for entry in convert(pdf, Options(pages="2")).toc] == ["Findings"]


def test_levels_do_not_skip():
    rows = [bold("North", 20), bold("Rivers"), PROSE, bold("South", 20), bold("Coast", 16)]
    found = headings(read(page(*rows, bold("Harbours"), PROSE)))
    assert found == [(1, "North"), (2, "Rivers"), (1, "South"), (2, "Coast"), (3, "Harbours")]


@pytest.mark.parametrize(("threshold", "level"), [(0.5, 2), (2, 1)])
def test_the_threshold_tells_sizes_apart(threshold, level):
    pdf = make_pdf(
        page(bold("North", 17), PROSE, bold("Rivers", 16), PROSE, bold("South", 17), PROSE)
    )
    assert headings(convert(pdf, Options(threshold=threshold)))[1] == (level, "Rivers")


@pytest.mark.parametrize(
    "pieces",
    [
        ["Chapter 2", "The Long Winter"],
        ["CHAPTER", "TWO", "The Long Winter"],
        ["Annex B", "(informative)", "The Long Winter"],
        ["The Long Winter and", "What Came After"],
    ],
)
def test_a_heading_in_pieces_is_one(pieces):
    opening = lines(*pieces, pitch=26, size=20, font="F2")
    assert titles(read(page(PROSE), opening + wrapped(PROSE, y=220))) == [" ".join(pieces)]


def test_a_contract_has_articles_but_its_clauses_are_text():
    def article(number, numeral, name):
        return [
            bold(f"ARTICLE {numeral}", x=268),
            bold(name, x=300 - 4.1 * len(name)),
            f"{number}.1 The seller shall deliver the goods on time.",
            f"{number}.2 The buyer shall pay for them:",
            "(a) on delivery; or",
            "(b) within thirty days.",
        ]

    content = page(*article(1, "I", "DELIVERY"), *article(2, "II", "PAYMENT"), PROSE)
    assert headings(read(content)) == [(1, "ARTICLE I DELIVERY"), (1, "ARTICLE II PAYMENT")]


def test_numbers_alone_mark_headings_but_not_list_items():
    content = page(
        *("1 Scope", PROSE, "1.1 Rivers", PROSE, "1. Depth", "2. Width", "3. Speed", PROSE),
        *("1.2 Harbours", PROSE, "2 Terms", PROSE),
    )
    assert headings(read(content)) == [
        (1, "1 Scope"),
        (2, "1.1 Rivers"),
        (2, "1.2 Harbours"),
        (1, "2 Terms"),
    ]


def test_a_continued_heading_is_said_once():
    first = page("一、基本情况", CHINESE, "二、会计政策", "1．会计期间", CHINESE)
    second = page("二、会计政策（续）", "2．记账本位币", CHINESE, "三、税项", CHINESE)
    assert headings(read(first, second)) == [
        (1, "一、基本情况"),
        (1, "二、会计政策"),
        (2, "1．会计期间"),
        (2, "2．记账本位币"),
        (1, "三、税项"),
    ]


def sections(*parts):
    random = Random(1)
    return "\n\n".join(part.replace("...", paragraph(random)) for part in parts)


def test_run_in_headings_are_parted_from_their_text():
    source = sections(
        "= Methods", "*Design.* ...", "*Sample size.* ...", "= Results", "*Yield.* ..."
    )
    document = convert(typeset(source))
    assert headings(document) == [
        (1, "Methods"),
        (2, "Design"),
        (2, "Sample size"),
        (1, "Results"),
        (2, "Yield"),
    ]
    assert outline(document.blocks)[2] in source


def test_lead_ins_stay_bold_where_there_are_subheadings():
    leads = ["*Design.* ...", "*Sample size.* ...", "*Yield.* ..."]
    source = sections("= Methods", "== Field", *leads, "== Bench", "...", "= Results", "...")
    assert titles(convert(typeset(source))) == ["Methods", "Field", "Bench", "Results"]


def test_a_numbered_run_in_heading():
    source = sections("= 1 Methods", "_1.1 Design:_ ...", "_1.2 Sample size:_ ...")
    assert headings(convert(typeset(source)))[1:] == [(2, "1.1 Design"), (2, "1.2 Sample size")]


def test_each_slide_has_its_title_whatever_its_size():
    slides = [
        f"#text({size}pt, strong[{title}])\n\n- A point to make\n- *Another point*\n- And a last"
        for title, size in [
            ("Aims", 40),
            ("A title shrunk to fit", 28),
            ("Plans", 40),
            ("Plans", 40),
        ]
    ]
    setting = '#set page(paper: "presentation-16-9")\n#set text(24pt)\n'
    found = headings(convert(typeset(setting + "\n#pagebreak()\n".join(slides))))
    assert found == [(1, "Aims"), (1, "A title shrunk to fit"), (1, "Plans"), (1, "Plans")]


PLAIN_HEADINGS = "#show heading: it => par(text(11pt, weight: 400, it.body))\n"
TREE = sections("...", "= North", "...", "== Rivers", "...", "= South", "...")


@pytest.mark.parametrize(
    ("setting", "tagged", "infer"),
    [("", False, False), ("#set heading(bookmarked: false)\n", True, True)],
)
def test_bookmarks_or_tags_mark_headings_that_nothing_else_does(setting, tagged, infer):
    document = convert(typeset(PLAIN_HEADINGS + setting + TREE, tagged), Options(infer=infer))
    assert headings(document) == [(1, "North"), (2, "Rivers"), (1, "South")]


def test_inference_ignores_bookmarks():
    assert headings(convert(typeset(PLAIN_HEADINGS + TREE), Options(infer=True))) == []


def test_headings_go_on_below_the_bookmarks():
    source = "#show heading.where(level: 2): set heading(bookmarked: false)\n" + TREE
    assert headings(convert(typeset(source))) == [(1, "North"), (2, "Rivers"), (1, "South")]


def test_where_all_levels_look_alike_references_close_them_and_other_titles_are_minor():
    rows = [bold("1 Methods"), bold("1.1 Rivers"), PROSE, bold("Odd cases"), PROSE]
    found = headings(read(page(PROSE, *rows, bold("References"), PROSE)))
    assert found == [(1, "1 Methods"), (2, "1.1 Rivers"), (3, "Odd cases"), (1, "References")]


def test_a_plain_number_is_a_heading_above_its_subsection():
    content = page(PROSE, "7 Rivers", bold("7.1 Depth"), PROSE)
    assert headings(read(content)) == [(1, "7 Rivers"), (2, "7.1 Depth")]


def test_a_bold_phrase_inside_a_sentence_is_not_a_heading():
    name = text("The Harbour Board", y=128, font="F2")
    rest = wrapped(f"and its heirs, who agree that {PROSE}", y=142)
    assert titles(read(lines("This deed is made", "between", y=100) + name + rest)) == []


def test_white_alone_marks_typewritten_headings():
    names = ["The first year", "Trouble at the docks", "What came after"]
    content = wrapped(PROSE, y=80)
    for number, name in enumerate(names, 1):
        content += text(name, y=60 + 100 * number) + wrapped(PROSE, y=80 + 100 * number)
    assert titles(read(content)) == names


def test_a_signature_is_no_title():
    assert (
        titles(read(page("Dear Jane,", PROSE, "Yours sincerely", bold("John Doe"), "Clerk"))) == []
    )


def test_sections_of_short_lines_are_headed_like_the_one_with_prose():
    content = page(
        *[bold("Jane Roe", 24), bold("EXPERIENCE", 15), PROSE],
        *[bold("EDUCATION", 15), "Leeds", bold("SKILLS", 15), "Python"],
    )
    assert titles(read(content)) == ["Jane Roe", "EXPERIENCE", "EDUCATION", "SKILLS"]


def test_a_numbered_heading_of_one_chinese_character():
    names = ["1 范围", "2 量", "3 单位"]
    content = page(*[row for name in names for row in ((name, {"size": 16}), CHINESE)])
    assert titles(read(content)) == names


def test_notes_and_warnings_open_no_section():
    rows = [bold("Rivers", 14), PROSE, bold("Note", 14), PROSE, bold("Warning", 14), PROSE]
    document = read(page(*rows, bold("Tip", 14), PROSE, bold("Hills", 14), PROSE))
    assert titles(document) == ["Rivers", "Hills"]


def test_a_contract_has_exhibits_for_headings_and_not_its_signatories():
    signed = page(bold("1. Supply"), PROSE, bold("2. Price"), PROSE, bold("ALDER CORP."), "By: ___")
    exhibits = [page(bold(f"EXHIBIT {letter}"), PROSE) for letter in "AB"]
    assert titles(read(signed, *exhibits)) == ["1. Supply", "2. Price", "EXHIBIT A", "EXHIBIT B"]


def test_a_heading_loses_its_bullet_and_keeps_a_space_after_its_number():
    large = {"size": 20}
    rows = [("第一章", large), ("总则", large), PROSE, ("● 附则", large), PROSE]
    assert titles(read(page(*rows))) == ["第一章 总则", "附则"]


def test_the_title_is_the_line_of_the_cover_that_an_inner_page_repeats():
    cover = page(bold("National Standard of the Realm", 24), "ISO 1", bold("Book Numbers", 24))
    inner = page(bold("Book Numbers", 16), PROSE, bold("1 Scope"), PROSE)
    assert headings(read(cover, inner, page(bold("2 Terms"), PROSE)))[0] == (1, "Book Numbers")
