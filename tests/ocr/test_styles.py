from untypeset.ocr.styles import subdue_doubtful
from untypeset.ocr.words import TextLine, Word


def line(text, em, confidence):
    return TextLine([Word(text, 0, 0, spaced=True, bold=True)], 0, em, 0, 0, confidence)


def test_large_lettering_that_reads_poorly_looks_like_body_text():
    body, title, logo = line("a" * 60, 10, 0.99), line("Title", 20, 0.99), line("ECi", 20, 0.6)
    subdue_doubtful([body, title, logo])
    assert [(x.em, x.words[0].bold) for x in (title, logo)] == [(20, True), (10, False)]
