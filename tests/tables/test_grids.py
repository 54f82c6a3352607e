"""Rows, columns and spans on one page."""

from dataclasses import replace
from random import Random

import pytest

from handmade import read_page, text
from tables.sheets import across, document, down, grids, lines, ruled, shade, tables, texts
from untypeset.layout import lay_out
from untypeset.options import Options
from untypeset.page import FileInfo
from untypeset.structure import build_document

XS = [70, 250, 360, 470]
STARTS = [74, 254, 364]
ROWS = [
    ["City", "Men", "Women"],
    ["Oslo", "1,204", "1,310"],
    ["Bergen", "804", "790"],
    ["Narvik", "95", "102"],
]


def test_rules_drawn_as_dashes():
    content = "".join(
        across(y, x, x + 3) for y in range(188, 270, 18) for x in range(70, 470, 5)
    ) + "".join(down(x, y, y + 3) for x in XS for y in range(188, 260, 5))
    rows = [["Name", "", "Note"], ["", "", "late"], ["Ada", "", ""], ["Bo", "", "early"]]
    assert grids(content + lines(rows, STARTS, pitch=18)) == [rows]


def test_cells_that_are_patches_of_colour():
    patches = "".join(
        shade(x, y, x + 108, y + 16) for x in (70, 180, 290) for y in range(188, 250, 18)
    )
    rows = [["Tool", "Kind", "Use"], ["Saw", "", "Cuts"], ["Awl", "Hand", ""], ["Ax", "", "Fells"]]
    assert grids(patches + lines(rows, [74, 184, 294], pitch=18)) == [rows]


def test_column_rules_without_row_rules():
    rules = "".join(down(x, 190, 240) for x in XS) + across(190) + across(203) + across(240)
    assert grids(rules + lines(ROWS, STARTS)) == [ROWS]


def test_labels_outside_the_rules():
    figures = ruled([row[1:] for row in ROWS], XS[1:])
    labels = lines([row[:1] for row in ROWS], [74], y=212, pitch=18)
    assert grids(labels + figures) == [ROWS]


@pytest.mark.parametrize(
    ("printed", "whole"),
    [
        ("-\n3,180,603.71", "-3,180,603.71"),
        ("1,126,240,\n241.00", "1,126,240,241.00"),
        ("881,008,893.4\n7", "881,008,893.47"),
        ("1,200\n3,400", "1,200\n3,400"),
        ("2024年1月16日\n2月26日", "2024年1月16日\n2月26日"),
        ("0.092***\n(0.004)", "0.092*** (0.004)"),
    ],
)
def test_lines_of_figures_in_one_cell(printed, whole):
    [grid] = grids(ruled([*ROWS, ["Tax", printed, "5"]], XS))
    assert grid[-1] == ["Tax", whole, "5"]


def test_currency_signs_and_leaders():
    rows = [
        ["", "", "2024", "", "2023"],
        ["Sales " + "." * 40, "$", "1,178", "$", "1,141"],
        ["Costs " + "." * 40, "", "(423)", "", "(532)"],
        ["Profit " + "." * 40, "$", "755", "$", "609"],
    ]
    assert grids(lines(rows, [74, 250, 280, 350, 380])) == [
        [
            ["", "2024", "2023"],
            ["Sales", "$ 1,178", "$ 1,141"],
            ["Costs", "(423)", "(532)"],
            ["Profit", "$ 755", "$ 609"],
        ]
    ]


def test_wrapped_labels_and_sections_at_one_pitch():
    rows = [
        ["", "2024", "2023"],
        ["Current assets:"],
        ["Cash held in banks and in the hands"],
        ["of agents", "1,100", "1,200"],
        ["Stock", "300", "400"],
        ["Other assets"],
        ["Land", "500", "600"],
    ]
    [grid] = grids(lines(rows, STARTS))
    assert [row[:2] for row in grid[1:]] == [
        ["Current assets:", ""],
        ["Cash held in banks and in the hands of agents", "1,100"],
        ["Stock", "300"],
        ["Other assets", ""],
        ["Land", "500"],
    ]


def test_a_wrapped_chinese_label():
    rows = [
        ["项目", "本期", "上期"],
        ["以公允价值计量且其变动计入当期"],
        ["损益的金融资产", "1,100", "1,200"],
        ["存货", "300", "400"],
        ["合计", "1,400", "1,600"],
    ]
    [grid] = grids(lines(rows, STARTS))
    assert [row[0] for row in grid[1:3]] == ["以公允价值计量且其变动计入当期损益的金融资产", "存货"]


def test_short_rules_group_the_columns_and_a_centred_label_its_rows():
    xs = [74, 140, 220, 280, 340, 400]
    rows = [["Data", "Model", "EM", "F1", "Top", "All"]]
    rows += [["", name, "80.1", "88.5", "81.1", "88.9"] for name in ("Tiny", "Base", "Large", "XL")]
    content = lines([["Dev", "Test"]], [220, 340], 186) + lines(rows, xs, pitch=14)
    content += text("News", 74, 221, 10) + text("Web", 74, 249, 10)
    content += across(190, 218, 305) + across(190, 338, 425)
    [table] = tables(document(content + "".join(across(y) for y in (174, 204, 232, 260))))
    merged = {
        cell.spans[0].text: (cell.rowspan, cell.colspan)
        for cell in table.cells
        if cell.rowspan * cell.colspan > 1
    }
    tall = dict.fromkeys(["Data", "Model", "News", "Web"], (2, 1))
    assert merged == {"Dev": (1, 2), "Test": (1, 2), **tall}
    assert table.header_rows == 2


def test_tables_side_by_side():
    content = ""
    for x in (70, 320):
        content += lines(ROWS, [x + 4, x + 80, x + 140])
        content += "".join(across(y, x, x + 200) for y in (190, 203, 240))
    assert grids(content) == [ROWS, ROWS]


def test_a_new_header_starts_a_new_table():
    first = [["", "2024", "2023"], *ROWS[1:]]
    assert grids(lines(first, STARTS) + lines(first, STARTS, 262)) == [first, first]


def test_a_sideways_table_among_upright_text():
    prose = [["Upright prose takes up the greater part of this page, line after line."]] * 6
    content = lines(prose, [70], 90) + f"q 0 1 -1 0 800 50 cm {ruled(ROWS, XS)} Q"
    assert grids(content) == [ROWS]


def test_a_caption_inside_the_frame_stays_a_paragraph():
    frame = across(180) + down(70, 180, 200) + down(470, 180, 200)
    converted = document(frame + text("Table 1. People", 74, 194, 10) + ruled(ROWS, XS))
    assert [texts(table) for table in tables(converted)] == [ROWS]
    assert "Table 1. People\n\n| City" in converted.markdown()


def test_tables_that_share_a_frame_are_parted():
    lower = [["Holder", "Shares"], ["Ada", "1,000"], ["Bo", "2,000"]]
    content = ruled(ROWS, XS) + ruled([["Holders"]], [70, 470], 272)
    assert grids(content + ruled(lower, [70, 300, 470], 290)) == [ROWS, [["Holders"], *lower]]


def test_a_first_row_of_data_is_no_header():
    [table] = tables(document(ruled(ROWS[1:], XS)))
    assert table.header_rows == 0


def test_figures_that_could_not_be_parted_get_a_notice():
    rows = [*ROWS, ["Bod\xf8", "1.5 2.5", "3"], ["Alta", "17,000.25", "4"]]
    assert not document(lines(ROWS, STARTS)).notices
    assert [(n.kind, n.page) for n in document(lines(rows, STARTS)).notices] == [
        ("doubtful-table", 1)
    ]


def test_a_scan_with_wobbly_text_and_a_missing_piece_of_rule():
    page = read_page(ruled(ROWS, XS))
    random = Random(1)
    page.recognised = True
    page.rules = [rule._replace(x0=250) if 235 < rule.top < 237 else rule for rule in page.rules]
    for index, run in enumerate(page.runs):
        dy = random.uniform(-1.5, 1.5)
        page.runs[index] = replace(
            run, top=run.top + dy, bottom=run.bottom + dy, baseline=run.baseline + dy
        )
    [table] = tables(build_document([lay_out(page)], FileInfo(1), Options()))
    assert texts(table) == ROWS


def test_a_column_without_a_heading_gets_a_notice():
    rows = [["City", "Men", ""], *ROWS[1:]]
    [notice] = document(lines(rows, STARTS, bold=1)).notices
    assert notice.kind == "doubtful-table"


def test_a_label_joined_only_for_its_length_gets_a_notice():
    converted = document(lines([*ROWS, ["北部地区各城市人口"], ["合计", "12", "14"]], STARTS))
    assert texts(*tables(converted))[-1] == ["北部地区各城市人口合计", "12", "14"]
    assert [notice.kind for notice in converted.notices] == ["doubtful-table"]


def test_a_line_with_a_hanging_one_under_it_starts_a_label():
    rows = [*ROWS, ["现金及存放中央银行款项", "5", "6"], ["应收同业和其他金融机构"]]
    content = lines(rows, STARTS) + lines([["款项", "12", "14"]], [84, 254, 364], 272)
    assert grids(content) == [[*rows[:-1], ["应收同业和其他金融机构款项", "12", "14"]]]


def test_an_address_beside_a_table_is_no_column_of_it():
    address = [["Mr John Doe"], ["12 High Street"], ["Leeds"], ["LS1 4AB"]]
    facts = [["Sort code", "20-11-45"], ["Paid in", "1,200.00"], ["Paid out", "410.22"]]
    assert grids(lines(address, [70]) + lines(facts, [300, 420])) == [facts]


def test_a_header_may_stand_well_above_its_figures():
    head = ["", "Men", "Women"]
    assert grids(lines([head], STARTS, 158) + lines(ROWS[1:], STARTS)) == [[head, *ROWS[1:]]]


def test_a_small_grid_does_not_grow_into_the_text_above_it():
    rows = [["Auditor", "None"], ["Adviser", "None"]]
    above = lines([["Northern Bank", "Chapter Six"], ["Annual Report", "Events"]], STARTS, 180)
    assert grids(above + ruled(rows, [70, 250, 470])) == [rows]


def test_a_long_label_between_rules_does_not_cut_the_table():
    label = "Income of the bank and of its branches before all of the payments to"
    content = "".join(across(y) for y in (188, 204, 220, 248, 264, 280))
    xs = [74, 400, 435]
    content += lines(ROWS[:2], xs, 200, 16) + lines([[label], ["the state", "12", "14"]], xs, 232)
    [grid] = grids(content + lines(ROWS[2:], xs, 260, 16))
    assert grid == [*ROWS[:2], [f"{label} the state", "12", "14"], *ROWS[2:]]


def test_a_patch_of_colour_shows_what_a_heading_spans():
    content = shade(70, 188, 249, 220) + shade(250, 188, 470, 203, 0.7) + shade(250, 204, 470, 220)
    content += lines(
        [["", "", "Year"], ["City", "2021", "2022", "2023"]], [74, 260, 340, 420], 200, 15
    )
    rows = [[name, "1,204", "1,310", "1,420"] for name in ("Oslo", "Bergen", "Narvik")]
    content += lines(rows, [74, 260, 340, 420], 232)
    [table] = tables(document(content + "".join(across(y) for y in (188, 220, 262))))
    assert [(cell.column, cell.colspan) for cell in table.cells if cell.row == 0] == [
        (0, 1),
        (1, 3),
    ]


def test_two_tables_without_rules_side_by_side():
    right = [["Port", "Ships"], ["Vik", "12"], ["Moss", "7"]]
    assert grids(lines(ROWS, [70, 150, 210], bold=1) + lines(right, [320, 420], bold=1)) == [
        ROWS,
        right,
    ]


def test_headings_set_flush_left_over_figures_set_flush_right():
    head = ["", "2024", "2023"]
    content = lines([head], [74, 130, 300], 188, bold=1) + lines(ROWS[1:], [74, 260, 440])
    assert grids(content) == [[head, *ROWS[1:]]]


def test_the_first_of_a_run_of_times_is_no_header():
    rows = [["09:00", "Welcome", "Ann"], ["09:15", "Budget", "Bob"], ["10:30", "Close", "Cy"]]
    [table] = tables(document(ruled(rows, XS)))
    assert table.header_rows == 0


def test_amounts_in_yuan_drawn_after_their_labels():
    rows = [["收盘价", "5.65元"], ["总市值", "27136万元"], ["成交额", "363.96万元"]]
    content = lines([row[:1] for row in rows], [70]) + lines([row[1:] for row in rows], [200])
    assert grids(content) == [rows]


def test_a_note_inside_the_frame_stays_a_paragraph():
    converted = document(ruled(ROWS, XS) + ruled([["Source: the census"]], [70, 470], 272))
    assert [texts(table) for table in tables(converted)] == [ROWS]
    assert "Source: the census" in converted.markdown()


def test_figures_that_share_a_box_for_want_of_a_rule_are_parted():
    total = ["All", "2,103", "2,202"]
    content = ruled(ROWS, XS) + ruled([[""]], [70, 470], 272) + lines([total], STARTS, 284)
    assert grids(content) == [[*ROWS, total]]


def test_figures_outside_the_rules_on_the_right():
    content = ruled([row[:2] for row in ROWS], XS[:3])
    assert grids(content + lines([row[2:] for row in ROWS], [370], y=212, pitch=18)) == [ROWS]


def test_a_ruled_list_is_a_table_of_one_column():
    rows = [row[:1] for row in ROWS]
    assert grids(ruled(rows, XS[:2])) == [rows]


@pytest.mark.parametrize(("patch", "header_rows"), [(shade(70, 200, 470, 218), 1), ("", 0)])
def test_shading_makes_a_header_of_a_long_first_row(patch, header_rows):
    rows = [["The name of the part in full", "What it is used for"], ["Lid", "Closing"]]
    [table] = tables(document(patch + ruled([*rows, ["Hose", "Filling"]], [70, 250, 470])))
    assert table.header_rows == header_rows


def test_the_items_of_a_list_in_a_cell_keep_their_lines():
    [grid] = grids(ruled([*ROWS, ["Alta", "1) Counted in March;\n2) Checked in May", "5"]], XS))
    assert grid[-1][1] == "1) Counted in March;\n2) Checked in May"
