import pytest

from untypeset.captions import caption_kind, is_source_line


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Figure 1: Yields", "figure"),
        ("Fig. 2. yields by year", "figure"),
        ("FIG. 12 Yields", "figure"),
        ("Figure 3.1 2020 yields", "figure"),
        ("Fig. 4 | Yields", "figure"),
        ("Fig. 4 (a) Yields", "figure"),
        ("Supplementary Figure S2. Yields", "figure"),
        ("图 2-1 产量", "figure"),
        ("图3：产量", "figure"),
        ("图3产量", "figure"),
        ("TABLE IV", "table"),
        ("Table A.1 Costs", "table"),
        ("表B．1 成本", "table"),
        ("表一 成本", "table"),
        ("Exhibit 7: Costs", "exhibit"),
        ("图表 12 成本", "exhibit"),
        ("Figure 1 shows the yields", None),
        ("Fig. 2(a) shows the yields", None),
        ("Fig. 2 (b) and the rest", None),
        ("Table 2, which", None),
        ("Figure 3). The", None),
        ("Table of Contents", None),
        ("Tables 1 and 2", None),
        ("图 3 所示，产量", None),
        ("表2给出了成本", None),
        ("表示", None),
    ],
)
def test_caption_kind(text, kind):
    assert caption_kind(text) == kind


def test_source_lines():
    assert is_source_line("Source: the authors")
    assert is_source_line("资料来源：公司公告")
    assert not is_source_line("Sources of error are many")
