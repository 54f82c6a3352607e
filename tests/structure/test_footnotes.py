from random import Random

import pytest

from prose import lines, outline, paragraph, read, typeset, wrapped
from untypeset import convert
from untypeset.document import Footnote, Paragraph, plain_text


def marks(document):
    paragraphs = [block for block in document.blocks if isinstance(block, Paragraph)]
    return [span.note for block in paragraphs for span in block.spans if span.note]


@pytest.mark.parametrize("superior_figures", ["true", "false"])
@pytest.mark.parametrize("columns", [1, 2])
def test_each_note_is_tied_to_its_mark(superior_figures, columns):
    random = Random(columns)
    notes = [paragraph(random, 3) for _ in range(9)]
    source = f"#set page(columns: {columns})\n#set super(typographic: {superior_figures})\n"
    for note in notes:
        source += f"{paragraph(random)}#footnote[{note}] {paragraph(random)}\n\n"
    document = convert(typeset(source))
    found = [(b.label, plain_text(b.spans)) for b in document.blocks if isinstance(b, Footnote)]
    assert found == [(str(n), note) for n, note in enumerate(notes, 1)]
    assert marks(document) == [label for label, _ in found]


def page(mark, *note):
    sentence = f"BT /F1 12 Tf 72 400 Td (A claim.) Tj /F1 8 Tf 4 Ts ({mark}) Tj 0 Ts ET\n"
    rule = "72 112 m 200 112 l S\n"
    return wrapped(paragraph(Random(1)), y=200) + sentence + rule + lines(*note, y=700, size=9)


def test_numbers_that_start_again_get_labels_of_their_own():
    assert marks(read(page("1", "1 The first note."), page("1", "1 Another."))) == ["1", "1-2"]


def test_a_note_runs_on_to_the_next_page():
    document = read(page("1", "1 A note that is cut by the"), page("2", "page break.", "2 Next."))
    assert ("note", "1", "A note that is cut by the page break.") in outline(document.blocks)


def test_a_note_without_a_mark_stays_as_text():
    assert outline(read(page("", "4 Nothing refers here.")).blocks)[-1] == "4 Nothing refers here."
