from rendered import Seen, render
from untypeset.document import Cell, Document, Footnote, Span, Table
from untypeset.output.tables import write_table, write_tsv


def simple(*rows, header_rows=1):
    cells = [Cell(r, c, [Span(text)]) for r, row in enumerate(rows) for c, text in enumerate(row)]
    return Table(cells, len(rows), len(rows[0]), header_rows)


MERGED = Table(
    [
        Cell(0, 0, [Span("Item")], rowspan=2),
        Cell(0, 1, [Span("Year", bold=True)], colspan=2),
        Cell(1, 1, [Span("2023")]),
        Cell(1, 2, [Span("2024")]),
        Cell(2, 0, [Span("Assets")], colspan=3),
        Cell(3, 0, [Span("Cash", bold=True)], rowspan=2),
        Cell(3, 1, [Span("1")]),
        Cell(3, 2, [Span("<2")]),
        Cell(4, 1, [Span("3")], colspan=2),
    ],
    rows=5,
    columns=3,
    header_rows=2,
)


def test_columns_line_up_in_the_source():
    assert write_table(simple(["名称", "n"], ["a|b", "1\n2"]), "auto") == (
        "| 名称 | n      |\n| ---- | ------ |\n| a\\|b | 1<br>2 |"
    )


def test_data_never_becomes_a_header():
    seen = Seen(write_table(simple(["1", "2"], header_rows=0), "auto"))
    assert [c for c, tags in seen.characters if "td" in tags] == ["1", "2"]


def test_merged_cells_are_written_as_html():
    assert write_table(MERGED, "auto").split("\n") == [
        "<table>",
        '<tr><th rowspan="2">Item</th><th colspan="2">Year</th></tr>',
        "<tr><th>2023</th><th>2024</th></tr>",
        '<tr><td colspan="3">Assets</td></tr>',
        '<tr><td rowspan="2"><b>Cash</b></td><td>1</td><td>&lt;2</td></tr>',
        '<tr><td colspan="2">3</td></tr>',
        "</table>",
    ]


def test_in_a_pipe_table_each_row_stands_alone():
    assert write_table(MERGED, "pipe").split("\n") == [
        "| Item     | Year / 2023 | Year / 2024 |",
        "| -------- | ----------- | ----------- |",
        "| Assets   |             |             |",
        "| **Cash** | 1           | <2          |",
        "| **Cash** | 3           | 3           |",
    ]


def test_math_and_footnotes_work_in_html_cells():
    table = Table([Cell(0, 0, [Span("x^2", math=True), Span("a", note="a")])], 1, 1, 0)
    html = render(Document([table, Footnote("a", [Span("Note.")])]).markdown(tables="html"))
    assert '<td>\n<p><span class="math inline">x^2</span><note>†</note></p>\n</td>' in html


def test_a_spreadsheet_gets_numbers_but_no_formulas():
    table = simple(["=1+1", "-1,200.5", "-2+3", "@a"], ['"=1"', "a\tb\nc", "-", " +x"])
    assert write_tsv(table) == "'=1+1\t-1,200.5\t'-2+3\t'@a\n'\"=1\"\ta b c\t-\t'+x\n"


def test_raised_digits_stay_apart_from_a_number_in_a_spreadsheet():
    spans = [Span("10"), Span("3", script="super"), Span("1", note="1")]
    assert write_tsv(Table([Cell(0, 0, spans)], 1, 1)) == "10^3 [1]\n"
