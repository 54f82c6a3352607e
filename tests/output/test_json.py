import json

from untypeset.document import Cell, Document, Item, List, Paragraph, Place, Removed, Span, Table
from untypeset.geometry import Box
from untypeset.output.json import write_json

PLACE = Place(2, Box(-0.01, 20.26, 30, 40))


def test_blocks_carry_their_page_box_and_marks():
    paragraph = Paragraph([Span("a "), Span("b", bold=True)], places=[PLACE])
    [block] = Document([List([Item("(a)", [paragraph])])]).to_dict()["blocks"]
    place = {"page": 2, "box": [0.0, 20.3, 30.0, 40.0]}
    assert block["items"][0]["marker"] == "(a)"
    assert block["items"][0]["blocks"] == [
        {
            "type": "paragraph",
            **place,
            "places": [place],
            "text": "a b",
            "spans": [{"text": "a "}, {"text": "b", "bold": True}],
        }
    ]


def test_tables_have_their_grid_and_removed_text_is_listed():
    table = Table([Cell(0, 0, [Span("x")], colspan=2)], 1, 2)
    described = Document([table], removed=[Removed("header", "ACME", PLACE)]).to_dict()
    [cell] = described["blocks"][0]["cells"]
    assert cell == {"row": 0, "column": 0, "rowspan": 1, "colspan": 2, "text": "x"}
    assert [(r["kind"], r["text"], r["page"]) for r in described["removed"]] == [
        ("header", "ACME", 2)
    ]


def test_chinese_is_readable_and_controls_are_escaped():
    text = write_json("中\x1b\x9b\ud800")
    assert text == '"中\\u001b\\u009b\\ud800"\n'
    assert json.loads(text) == "中\x1b\x9b\ud800"


def test_a_box_is_written_on_one_line():
    assert write_json({"box": [-1.5, 2.0, 3.0, 4.0]}) == '{\n "box": [-1.5, 2.0, 3.0, 4.0]\n}\n'
