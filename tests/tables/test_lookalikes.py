"""Aligned or boxed text that is no table."""

import pytest

from handmade import text
from tables.sheets import across, down, grids, lines, ruled, shade

SENTENCE = "the quick brown fox jumps over the lazy dog"
TITLES = ["Scope", "Terms and meanings", "Duties", "Penalties", "Annex"]

LOOKALIKES = {
    "columns of prose": across(188)
    + "".join(lines([[SENTENCE[:28]]] * 20, [x]) for x in (70, 210, 350))
    + across(434),
    "a numbered list": lines([[f"{n}.", title] for n, title in enumerate(TITLES, 1)], [70, 100]),
    "references": lines([[f"[{n}]", SENTENCE] for n in range(10, 16)], [70, 105]),
    "a contents page": lines(
        [[f"{n}", title, f"{7 * n}"] for n, title in enumerate(TITLES, 1)], [70, 100, 450]
    ),
    "a contents page with leaders": "".join(
        shade(70, 190 + 24 * n, 470, 202 + 24 * n) for n in range(3)
    )
    + lines([[f"{title} {'.' * 50} {3 * n}"] for n, title in enumerate(TITLES, 1)], [74]),
    "a numbered listing": "".join(
        text(f"{n}", 74, 188 + 12 * n, 8) + text(f"total += item[{n}]", 100, 188 + 12 * n, 10, "F4")
        for n in range(1, 6)
    )
    + across(188)
    + across(254),
    "equations": lines([[name, "=", "b + c", "(1)"] for name in "xyz"], [200, 220, 240, 450]),
    "a bar chart": "".join(across(y, 100, 400) for y in range(200, 301, 25))
    + down(100, 200, 300)
    + lines([[f"{value}"] for value in range(40, -1, -10)], [80], 203, 25)
    + "".join(
        shade(120 + 70 * n, top, 150 + 70 * n, 300) + text(f"{300 - top}", 128 + 70 * n, top - 3, 9)
        for n, top in enumerate((220, 218, 240, 243))
    ),
    "a framed paragraph": ruled([["\n".join([SENTENCE] * 4)]], [70, 470]),
    "a boxed title": ruled([["Part 2", "Duties of the seller"]], [70, 130, 470]),
    "a boxed caption": ruled([["Figure 2", "Yield by season"]], [70, 130, 470]),
    "a comment in a program": lines([["/*", title, "*/"] for title in TITLES], [70, 100, 400]),
    "an algorithm": lines(
        [[f"{n}:", title, "Step"] for n, title in enumerate(TITLES, 1)], [70, 100, 400]
    ),
    "parties that sign": lines([[f"{title}: Ann", f"{title}: Bo"] for title in TITLES], [70, 300]),
    "prose beside a note": lines(
        [[SENTENCE.title()[n:], title] for n, title in enumerate(TITLES)], [70, 380]
    ),
    "ticked boxes": lines([["一、重大事项"], ["□适用", "√不适用"]] * 4, [70, 115]),
}


@pytest.mark.parametrize("name", LOOKALIKES)
def test_is_no_table(name):
    assert grids(LOOKALIKES[name]) == []


def test_prose_between_two_tables_of_one_width_is_left_out():
    rows = [["City", "Men"], ["Oslo", "1,204"], ["Bergen", "804"]]
    content = lines([[f"{SENTENCE} and {SENTENCE}"], ["and then it rests."]], [70], 250)
    for y in (200, 290):
        content += lines(rows, [74, 400], y) + "".join(across(y + dy) for dy in (-10, 3, 28))
    assert grids(content) == [rows, rows]
