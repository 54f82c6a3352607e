import pytest

from untypeset.pdf.objects import UNCLOSED, Ref
from untypeset.pdf.parser import Parser

ENTRIES = {
    rb"/A 1/B -2.5/C/D/E true/F null": {"A": 1, "B": -2.5, "C": "D", "E": True, "F": None},
    rb"/A#20B/C#2F/Empty/ /Ref 12 0 R/Old 3 1 R": {
        "A B": "C/",
        "Empty": "",
        "Ref": "#12",
        "Old": "#3",
    },
    rb"/S(a/b\)>>)/H<41 4>/N(a(b)c)": {"S": b"a/b)>>", "H": b"A@", "N": b"a(b)c"},
    rb"/A[1 2.5 -.5]/B[1 0 R 2 0 R]/C[/X(])]": {
        "A": [1, 2.5, -0.5],
        "B": ["#1", "#2"],
        "C": ["X", b"]"],
    },
    rb"/A<</B<</C[<<>>]/H<41>>>>>/Z 0": {"A": {"B": {"C": [{}], "H": b"A"}}, "Z": 0},
    rb"/A 1 2/B[--5 1.5.2 -]": {"A": 1, "B": [-5, 1.5, 0]},
    b"/A\0001\0/B\0/C": {"A": 1, "B": "C"},
}


def spelled(value):
    if isinstance(value, dict):
        return {key: spelled(item) for key, item in value.items()}
    if isinstance(value, list):
        return [*map(spelled, value)]
    return f"#{value.number}" if isinstance(value, Ref) else value


@pytest.mark.parametrize("source", ENTRIES)
@pytest.mark.parametrize("opening", [b"<<", b"<<%a comment makes it go token by token\n"])
def test_entries(opening, source):
    data = opening + source + b">>"
    value, end = Parser().parse(data + b" endobj")
    assert (spelled(value), end) == (ENTRIES[source], len(data))


def test_a_dictionary_that_is_never_closed_ends_with_its_object():
    assert Parser().parse(b"<</A[1 endobj 2 0 obj /B]/C 1>>")[0] == {"A": [1], UNCLOSED: True}
