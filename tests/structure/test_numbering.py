import pytest

from untypeset.structure.numbering import Reading, read_number


@pytest.mark.parametrize(
    ("text", "scheme", "path", "title"),
    [
        ("1.2.3 Scope", "1.1.1", (1, 2, 3), "Scope"),
        ("4．1构成", "1.1", (4, 1), "构成"),
        ("2.0 Aims", "1", (2,), "Aims"),
        ("3 年度报告", "1", (3,), "年度报告"),
        ("Chapter Twelve: Winter", "chapter", (12,), "Winter"),
        ("PART IV", "part", (4,), ""),
        ("Item 1A. Risk Factors", "article", (1,), "Risk Factors"),
        ("Appendix B Tables", "appendix", (2,), "Tables"),
        ("第二十三章 附则", "chapter", (23,), "附则"),
        ("第 2 节 方法", "section", (2,), "方法"),
        ("十一、其他", "一、", (11,), "其他"),
        ("（二）收入", "一()", (2,), "收入"),
    ],
)
def test_numbers_are_read(text, scheme, path, title):
    number = read_number(text)
    assert (number.readings[0], text[number.length :]) == (Reading(scheme, path), title)


@pytest.mark.parametrize("text", ["2021 in review", "12 apples", "第三方服务", "Part of the whole"])
def test_other_figures_are_not(text):
    assert read_number(text) is None


def test_a_number_encloses_those_that_extend_it():
    def encloses(outer, inner):
        return read_number(outer).readings[0].encloses(read_number(inner).readings[0])

    assert encloses("Chapter 3", "3.2 Rivers")
    assert encloses("Appendix B", "B.1 Rivers")
    assert not encloses("Appendix B", "A.1 Rivers")
    assert not encloses("3.1 Lakes", "3.2.1 Rivers")
