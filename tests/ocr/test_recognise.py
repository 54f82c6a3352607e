"""The real models, on generated scans."""

from io import BytesIO

import pikepdf
import pytest
from PIL import ImageFilter

from scanned import BILINGUAL, CHINESE, ENGLISH, as_pdf, photographs, scan, typeset
from untypeset import Options, convert
from untypeset.document import Heading
from untypeset.errors import NoTextError
from untypeset.ocr import recogniser
from untypeset.page import Page
from untypeset.pdf import PdfFile

OCR = Options(ocr=True)


def recognised(pdf):
    return recogniser(pdf, Options(ocr_all=True))(PdfFile(pdf).page(1))


def squashed(document):
    return document.markdown().replace("*", "").replace(" ", "")


@pytest.mark.parametrize("angle", [0, 2, -9, 90, 180, 273])
def test_a_bilingual_scan_reads_the_same_at_any_angle(angle):
    document = convert(scan(BILINGUAL, angle), OCR)
    assert isinstance(document.blocks[0], Heading)
    assert document.markdown().strip("# \n").split("\n\n") == ["Harbour notice", ENGLISH, CHINESE]
    assert document.notices == []


def test_words_have_the_places_and_styles_that_they_were_typeset_with():
    pdf = typeset(f"= Harbour notice\n*Opening hours.* {ENGLISH} {ENGLISH}")
    true, found = PdfFile(pdf).page(1).runs, recognised(as_pdf(photographs(pdf))).runs
    assert [run.text for run in found] == [run.text for run in true]
    for ours, theirs in zip(found, true, strict=True):
        assert (ours.x0, ours.x1, ours.baseline) == pytest.approx(
            (theirs.x0, theirs.x1, theirs.baseline), abs=1.5
        )
        assert ours.style.size == pytest.approx(theirs.style.size, rel=0.12)
        assert ours.style.bold == theirs.style.bold
    assert len({run.style.size for run in found}) == 2


def test_a_ruled_table_keeps_lone_figures_dashes_and_long_numbers():
    table = """#table(columns: 3, [Berth], [Ships], [Tonnes], [North], [1], [1000000],
        [South], [–], [22200], [East], [7], [300.5])"""
    markdown = squashed(convert(scan(table, 1), OCR))
    for row in ("|Berth|Ships|Tonnes|", "|North|1|1000000|", "|South|–|22200|", "|East|7|300.5|"):
        assert row in markdown


def test_repeated_digits_survive_in_a_long_line():
    line = "In all it is 1000000 lire, or 9999 in bills, till it falls to 5000."
    assert convert(scan(line), OCR).markdown().strip() == line


def test_a_superscript_is_not_part_of_the_number_before_it():
    page = recognised(scan("Built in 2022#super[15] and dredged#super[3] on the 21#super[st]."))
    baseline = page.runs[0].baseline
    assert [run.text for run in page.runs if run.baseline < baseline] == ["15", "3"]


def test_shading_is_found_behind_text():
    [fill] = recognised(
        scan(f"#block(fill: luma(210), width: 200pt, height: 80pt, inset: 4pt)[{ENGLISH}]")
    ).fills
    assert fill[:4] == pytest.approx((28, 28, 228, 108), abs=2)


def test_columns_are_read_one_after_the_other():
    first, second = f"{ENGLISH} " * 3, "Pilots board at the outer buoy in all weathers. " * 5
    source = f"#set par(justify: true)\n#columns(2, gutter: 1.2em)[{first}#colbreak(){second}]"
    assert convert(scan(source), OCR).markdown().split() == (first + second).split()


def test_bullets_make_a_list():
    markdown = convert(
        scan(f"{ENGLISH}\n- Fresh water\n- Diesel oil\n- Dry stores"), OCR
    ).markdown()
    assert "- Fresh water\n- Diesel oil\n- Dry stores" in markdown


def test_light_text_on_a_dark_page():
    pdf = scan(f"#set page(fill: black)\n#set text(fill: white)\n{ENGLISH}")
    assert convert(pdf, OCR).markdown().strip() == ENGLISH


def test_vertical_writing_is_not_taken_for_a_turned_page():
    columns = ["港口办公室九点开始办公", "所有船只必须申报货物"]
    stacks = ", ".join(f'stack(spacing: 0.3em, .."{text}".clusters())' for text in columns)
    page = recognised(scan(f"#stack(dir: rtl, spacing: 1em, {stacks})"))
    assert page.turn == 0
    assert all(run.vertical for run in page.runs)
    assert [run.text for run in sorted(page.runs, key=lambda run: -run.x0)] == columns


def test_a_picture_is_found_where_it_is():
    squares = "..range(144).map(n => square(size: 8pt, fill: luma(calc.rem(n * 97, 200))))"
    page = recognised(scan(f"#grid(columns: 12, {squares})\n\n{ENGLISH}"))
    [picture] = page.pictures
    assert picture[:4] == pytest.approx((28, 28, 124, 124), abs=4)


def test_a_blurred_page_gets_a_notice():
    [image] = photographs(typeset(f"{ENGLISH} " * 4))
    page = recognised(as_pdf([image.filter(ImageFilter.GaussianBlur(4.5))]))
    assert [notice.kind for notice in page.notices] == ["ocr-doubtful"]


def test_only_the_pages_that_need_it_are_recognised():
    pdf = pikepdf.open(BytesIO(typeset(ENGLISH)))
    pdf.pages.extend(pikepdf.open(BytesIO(scan(CHINESE))).pages)
    pdf.save(file := BytesIO())
    data = file.getvalue()
    for options, expected in ((OCR, [False, True]), (Options(ocr_all=True), [True, True])):
        pages = [recogniser(data, options)(PdfFile(data).page(number)) for number in (1, 2)]
        assert [page.recognised for page in pages] == expected


def test_a_blank_scan_has_no_text():
    with pytest.raises(NoTextError):
        convert(scan(""), OCR)


def test_a_page_that_cannot_be_drawn_keeps_its_text_and_says_so():
    pdf = typeset(ENGLISH)
    runs = PdfFile(pdf).page(1).runs
    page = recogniser(pdf, Options(ocr_all=True))(Page(2, 100, 100, runs))
    assert page.runs == runs
    assert [notice.kind for notice in page.notices] == ["ocr-not-drawn"]
