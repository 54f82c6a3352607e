import pytest

from untypeset import OptionError, Options


@pytest.mark.parametrize("pages", ["1-2,4-", " 1 - 2 , 4- ", "１～２、４－", "4-99,2,1"])
def test_pages_as_people_type_them(pages):
    assert Options(pages=pages).page_numbers(5) == [1, 2, 4, 5]


@pytest.mark.parametrize("pages", ["0", "-3", "2-1", "1 2", "iv", 0, 3, [1, 2]])
def test_other_pages_are_refused(pages):
    with pytest.raises(OptionError):
        Options(pages=pages)
