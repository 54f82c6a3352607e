"""Typeset random tables, and get the same grid back."""

import pytest

from tables.sheets import tables
from tables.specimens import PROSE, STYLES, make_specimen, with_reportlab, with_typst
from untypeset import convert
from untypeset.document import Paragraph, plain_text

TYPESETTERS = {
    "reportlab": with_reportlab,
    "typst": with_typst,
    "tagged": lambda specimen: with_typst(specimen, tagged=True),
}


@pytest.mark.parametrize("seed", [*range(1, 6), 12, 14, 21])
@pytest.mark.parametrize("typesetter", TYPESETTERS)
@pytest.mark.parametrize("style", STYLES)
def test_the_grid_comes_back(style, typesetter, seed):
    specimen = make_specimen(seed, style)
    document = convert(TYPESETTERS[typesetter](specimen))
    [table] = tables(document)
    cells = [(c.row, c.column, c.rowspan, c.colspan, plain_text(c.spans)) for c in table.cells]
    assert cells == specimen.cells
    assert table.header_rows == specimen.header_rows
    around = [plain_text(block.spans) for block in document.blocks if isinstance(block, Paragraph)]
    assert around == [PROSE, PROSE]
