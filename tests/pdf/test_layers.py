import pytest

from handmade import read_page, text, words_of

OFF, ON = "7 0 R", "8 0 R"


@pytest.mark.parametrize(
    ("entries", "is_shown"),
    [
        (f"/OCGs[{OFF} {ON}]", True),
        (f"/OCGs[{OFF} null]", False),
        (f"/OCGs[{OFF} {ON}]/P/AllOff", False),
        (f"/OCGs {OFF}/VE[/Not {OFF}]", True),
        (f"/VE[/And {ON}[/Or {OFF}[/Not {ON}]]]", False),
        ("/VE 9 0 R", True),
    ],
)
def test_memberships(entries, is_shown):
    page = read_page(
        f"/OC /M BDC {text('word')} EMC",
        resources=f"/Properties<</M<</Type/OCMD{entries}>>>>",
        catalog=f"/OCProperties<</D<</OFF[{OFF}]>>>>",
        objects={7: "<</Type/OCG>>", 8: "<</Type/OCG>>", 9: "[/And 9 0 R 9 0 R]"},
    )
    assert words_of(page) == ["word"] * is_shown
