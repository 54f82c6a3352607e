"""Tables over several pages."""

from handmade import text
from tables.sheets import across, document, down, grids, lines, ruled, tables

XS = [70, 200, 340, 470]
HEAD = ["City", "Men", "Women"]
FIRST = [HEAD, ["Oslo", "1,204", "1,310"], ["Bergen", "804", "790"]]
REST = [["Narvik", "95", "102"], ["Alta", "31", "29"]]
LOW, HIGH = 660, 70


def test_a_repeated_header_and_its_caption_go():
    second = text("Table 1 (continued)", 70, 90, 10) + ruled([HEAD, *REST], XS, 100)
    converted = document(ruled(FIRST, XS, LOW), second)
    [table] = tables(converted)
    assert (table.rows, [place.page for place in table.places]) == (5, [1, 2])
    assert "continued" not in converted.markdown()


def test_data_stays_data_under_mirrored_margins():
    assert grids(ruled(FIRST, XS, LOW), ruled(REST, [x + 30 for x in XS], HIGH)) == [FIRST + REST]


def test_a_row_split_within_its_label_and_its_figures():
    upper = [*FIRST, ["归属于上市公司股东的扣除", "1,126,240,", "5"]]
    lower = [["非经常性损益", "241.00", ""], *REST]
    [grid] = grids(ruled(upper, XS, LOW), ruled(lower, XS, HIGH))
    assert grid[3:] == [["归属于上市公司股东的扣除非经常性损益", "1,126,240,241.00", "5"], *REST]


def test_a_row_without_figures_is_not_the_rest_of_the_last():
    lower = [["Northern towns", "", ""], *REST]
    assert grids(ruled(FIRST, XS, LOW), ruled(lower, XS, HIGH)) == [FIRST + lower]


def test_a_tall_heading_at_the_foot_of_a_page_does_not_reach_into_the_body():
    head = lines([["City", "People"], ["", "Men", "Women"]], [74, 204, 344], LOW + 12, 18)
    head += across(LOW) + across(LOW + 18, 200) + across(LOW + 36) + down(340, LOW + 18, LOW + 36)
    head += "".join(down(x, LOW, LOW + 36) for x in (70, 200, 470))
    [table] = tables(document(head, ruled([["", "1", "2"], *REST], XS, HIGH)))
    assert (table.rows, table.header_rows, table.cells[0].rowspan) == (5, 2, 2)


def test_other_columns_or_another_header_make_another_table():
    narrow = [["Port", "Ships"], ["Vik", "12"]]
    assert grids(ruled(FIRST, XS, LOW), ruled(narrow, [70, 270, 470], HIGH)) == [FIRST, narrow]
    other = [["Port", "Ships", "Boats"], *REST]
    assert grids(ruled(FIRST, XS, LOW), ruled(other, XS, HIGH)) == [FIRST, other]


def test_a_table_that_ends_high_on_its_page_is_finished():
    assert grids(ruled(FIRST, XS, 200), ruled(REST, XS, HIGH)) == [FIRST, REST]


def test_a_running_header_drawn_as_a_table_is_removed():
    pages = [
        ruled([["Acme", "Safety manual", f"Page {n}"], ["Plant B", "Issue A", "Draft"]], XS, 30)
        + lines([[words]], [70], 300)
        for n, words in enumerate(["Wear gloves.", "Mind the step.", "Lock the gate."], 1)
    ]
    converted = document(*pages)
    assert "Acme" not in converted.markdown()
    assert [(removed.kind, removed.place.page) for removed in converted.removed] == [
        ("header", page) for page in (1, 2, 3)
    ]


def test_a_last_row_without_rules_alone_on_its_page():
    first = lines(FIRST, XS, 720, bold=1)
    assert grids(first, lines(REST[:1], XS, 120)) == [FIRST + REST[:1]]
    assert grids(first, lines([["Draft", "of", "today"]], XS, 120)) == [FIRST]
    assert grids(lines(FIRST, XS, 300, bold=1), lines(REST[:1], XS, 120)) == [FIRST]


def test_two_columns_of_words_go_on_without_their_header():
    rows = [["Town", "County"], ["Oslo", "Viken"], ["Bergen", "Vestland"], ["Alta", "Finnmark"]]
    rest = [["Narvik", "Nordland"], ["Molde", "Romsdal"], ["Hamar", "Innlandet"]]
    assert grids(lines(rows, XS, 710, bold=1), lines(rest, XS, HIGH)) == [rows + rest]


def test_a_part_under_a_row_of_one_cell_brings_its_own_columns():
    title = ruled([["Ports"]], [70, 470], LOW + 54)
    rest = [["Vik", "12"], ["Moss", "7"], ["Alta", "3"]]
    [table] = tables(document(ruled(FIRST, XS, LOW) + title, ruled(rest, [70, 270, 470], HIGH)))[
        -1:
    ]
    assert [place.page for place in table.places] == [1, 2]


def test_the_rest_of_a_cell_without_its_label_rejoins_the_row():
    upper = [*FIRST, ["Alta", "Counted in the spring", "5"]]
    [grid] = grids(ruled(upper, XS, LOW), ruled([["", "of that year", ""], *REST], XS, HIGH))
    assert grid[3:] == [["Alta", "Counted in the spring of that year", "5"], *REST]


def test_a_bold_header_after_the_break_makes_another_table():
    first = [["Town", "County", "Coast"], ["Oslo", "Viken", "South"], ["Alta", "Finnmark", "North"]]
    other = [["Ship", "Owner", "Flag"], ["Fram", "State", "Red"], ["Maud", "Museum", "Blue"]]
    assert grids(lines(first, XS, 720, bold=1), lines(other, XS, 100, bold=1)) == [first, other]
