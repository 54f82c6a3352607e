import pytest

from untypeset.ocr.spelling import tidy
from untypeset.ocr.words import TextLine, Word


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("第一,第二;对吗?", "第一，第二；对吗？"),
        ("共1,200人(含）", "共1,200人（含）"),
        ("见 f(x), 10:30", "见 f(x), 10:30"),
        ('“Yes," he said, "go."', "“Yes,” he said, “go.”"),
        ('a "plain" page', 'a "plain" page'),
        ("in 2oo7, 8oz on the 5oth", "in 2007, 8oz on the 50th"),
    ],
)
def test_look_alikes_follow_their_context(read, meant):
    line = TextLine([Word(text, 0, 0, spaced=True) for text in read.split()], 0, 10, 0, 0, 1)
    tidy([line])
    assert [word.text for word in line.words] == meant.split()
