"""Where a table with few rules or none starts and ends, and what its header is."""

import pytest

from handmade import text
from tables.sheets import across, document, down, grids, lines, tables, texts

XS = [74, 254, 364]
HEAD = ["City", "Men", "Women"]
BODY = [["Oslo", "1,204", "1,310"], ["Bergen", "804", "790"], ["Narvik", "95", "102"]]
KEYS = [["Colour", "Grey"], ["Housing", "Steel"], ["Plug", "Type C"], ["Maker", "Acme Ltd"]]


def test_keys_beside_their_values():
    assert grids(lines(KEYS, XS)) == [KEYS]
    assert grids(lines(KEYS[:3], XS)) == []


def test_a_term_that_wraps_stays_out_of_its_meaning():
    term = lines([["Business"], ["Day"]], [74], 260)
    meaning = lines(
        [["A day on which the banks in the city are open"], ["for business."]], [140], 260
    )
    [grid] = grids(lines(KEYS[:3], [74, 140], pitch=20) + term + meaning)
    assert grid[-1] == [
        "Business Day",
        "A day on which the banks in the city are open for business.",
    ]


def test_two_rows_of_words_over_figures_are_not_one_header():
    rows = [["Model", "XR-200"], ["Power supply", "Mains"], ["Power", "1,800"], ["Mass", "3.25"]]
    assert grids(lines([*rows, ["Width", "320.5"]], XS, pitch=18))[0][:2] == rows[:2]


def test_a_header_keeps_its_figures_across_numbered_titles():
    head = ["", "2024", "2023"]
    content = lines([head], XS, 130)
    for n, y in enumerate((200, 290), 1):
        content += lines([[f"{n}.", "Towns"]], [54, 74], y - 30) + lines(BODY, XS, y)
    assert grids(content) == [[head, ["1. Towns", "", ""], *BODY, ["2. Towns", "", ""], *BODY]]


def test_addresses_above_a_bold_header_are_no_rows():
    addresses = lines([["Ann Lee"], ["4 Mill Lane"]], [74], 160)
    addresses += lines([["Dock Four"], ["Tacoma"]], [254], 160)
    assert grids(addresses + lines([HEAD, *BODY], XS, 198, bold=1)) == [[HEAD, *BODY]]


def test_a_bold_header_under_a_table_of_words_starts_another():
    other = [["Part", "Stock"], ["Lid", "Low"], ["Hose", "None"]]
    assert grids(lines(KEYS, XS) + lines(other, XS, 262, bold=1)) == [KEYS, other]


def test_a_last_row_in_the_margin_is_no_footer():
    assert grids(lines([HEAD, *BODY], XS, 690, pitch=24, bold=1)) == [[HEAD, *BODY]]


def test_falling_numbers_in_a_full_table_are_no_axis():
    rows = [[f"{90 - n}", f".0{n + 3}1", f".1{n * n}"] for n in range(6)]
    assert grids(lines(rows, XS)) == [rows]


def test_two_boxed_tables_one_under_the_other():
    rows = [["Saw", "Hand", "Cuts"], ["Awl", "Hand", "Bores"], ["Ax", "Arm", "Fells"]]
    content = ""
    for y in (200, 270):
        content += lines([["Tool", "Kind", "Use"], *rows], XS, y, 14)
        content += "".join(across(y + dy) for dy in (-11, 4, 47))
        content += down(70, y - 11, y + 47) + down(470, y - 11, y + 47)
    assert [grid[1:] for grid in grids(content)] == [rows, rows]


def test_headings_that_repeat_show_what_the_one_above_them_spans():
    xs = [74, 200, 260, 340, 400]
    rows = [["", "Men", "", "Women"], ["City", "Old", "Young", "Old", "Young"]]
    rows += [[name, "1,204", "1,310", "1,420", "1,530"] for name in ("Oslo", "Bergen", "Alta")]
    [table] = tables(document(lines(rows, xs)))
    assert [cell.colspan for cell in table.cells if cell.row == 0] == [1, 2, 2]


def test_numbered_columns_are_a_header():
    [table] = tables(
        document(lines([["Week", "1", "2", "3"], *[[*r, "7"] for r in BODY]], [*XS, 440]))
    )
    assert table.header_rows == 1


def test_cells_that_nearly_touch_are_parted_at_the_gutter():
    rows = [["Town", "County", *HEAD[1:]], *[[name, "Viken", *rest] for name, *rest in BODY]]
    tight = ["Sandnessjoen og Mo", "Nordland", "12", "14"]
    assert grids(lines([*rows, tight], [74, 171, 300, 360], bold=1)) == [[*rows, tight]]


@pytest.mark.parametrize("line", ["Unit: persons", "As follows:"])
def test_a_line_that_introduces_the_table_is_no_heading(line):
    converted = document(text(line, 364, 189, 10) + lines([HEAD, *BODY], XS))
    assert [texts(table) for table in tables(converted)] == [[HEAD, *BODY]]


def test_leaders_that_touch_the_words_go():
    rows = [[name + "." * 30, men, women] for name, men, women in BODY]
    assert grids(lines([HEAD, *rows], XS)) == [[HEAD, *BODY]]


def test_a_paragraph_that_stops_short_of_the_figures_ends_the_table():
    rows = [["Room", "360.00"], ["Breakfast", "45.00"], ["Total", "405.00"]]
    note = text(
        "The sum is due in thirty days, and a late payment bears interest at 4%.", 74, 244, 10
    )
    signed = lines([["Ann Lee", "1 May"]], [74, 450], 264)
    assert grids(lines(rows, [74, 450]) + note + signed) == [rows]


def test_the_rule_over_a_total_makes_no_header():
    rows = [
        ["Room", "360.00"],
        ["Breakfast", "45.00"],
        ["Net", "405"],
        ["Tax", "81"],
        ["Due", "486"],
    ]
    assert grids(lines(rows, XS, pitch=16) + across(220)) == [rows]


def test_a_field_in_bold_is_no_header():
    rows = [["To:", "All staff"], ["From:", "Finance"], ["Date:", "Today"], ["Subject:", "Leave"]]
    [table] = tables(document(lines(rows, XS)))
    assert table.header_rows == 0


def test_a_title_between_rules_spans_the_labels_too():
    content = text("Towns", 256, 184, 10) + lines([HEAD, *BODY], XS, pitch=15)
    [table] = tables(document(content + "".join(across(y) for y in (173, 188, 204, 250))))
    assert (table.cells[0].colspan, texts(table)[1]) == (3, HEAD)
