import pickle
import random
from collections import Counter
from itertools import combinations

import pytest

from handmade import HEIGHT, make_pdf, read_page, stream, text
from untypeset import Options, convert
from untypeset.document import Figure, Paragraph, plain_text, walk
from untypeset.geometry import Box
from untypeset.layout import lay_out
from untypeset.layout.figures import find_figures
from untypeset.layout.figures.nearby import cluster, gap
from untypeset.layout.lines import find_lines
from untypeset.layout.text import LineReader

PHOTO = stream(
    b"\x00\x80\x80\xc0", "/Subtype/Image/Width 2/Height 2/ColorSpace/DeviceGray/BitsPerComponent 8"
)
SENTENCE = "the harvest was weighed at the mill and then carted to the barns by the river"


def prose(y, lines=4, x=72):
    rows = [SENTENCE.capitalize(), *[SENTENCE] * (lines - 2), "where it stayed."]
    return "".join(text(row, x, y + 13 * n, 11) for n, row in enumerate(rows))


def photo(x, top, width, height):
    return f"q {width} 0 0 {height} {x} {HEIGHT - top - height} cm /Photo Do Q\n"


def box(x, top, width, height, paint="S", grey=0.8):
    return f"q {grey} g {x} {HEIGHT - top - height} {width} {height} re {paint} Q\n"


def stroke(*points):
    steps = [f"{x} {HEIGHT - y} {'l' if n else 'm'}" for n, (x, y) in enumerate(points)]
    return " ".join(steps) + " S\n"


def chart(x, top, bars=False):
    """150 by 100 points, with its ticks and an axis title outside that."""
    base = top + 100
    content = stroke((x, top), (x, base), (x + 150, base))
    if bars:
        content += "".join(box(x + 20 + 45 * n, base - h, 20, h, "f") for n, h in enumerate(BARS))
    else:
        content += stroke((x + 5, base - 10), (x + 60, top + 20), (x + 140, top + 50))
    for n in range(3):
        content += text(str(50 * n), x - 18, base - 45 * n, 8)
        content += text(str(2020 + n), x + 20 + 45 * n, base + 11, 8)
    return content + text("Season", x + 60, base + 24, 8)


BARS = [30, 90, 60]
CHART_LABELS = ["0", "100", "2020", "2021", "2022", "50", "Season"]


def pdf_of(*pages):
    return make_pdf(*pages, resources="/XObject<</Photo 3 0 R>>", objects={3: PHOTO})


def document_of(*pages):
    return convert(pdf_of(*pages))


def figures_of(*pages):
    return [block for block in walk(document_of(*pages).blocks) if isinstance(block, Figure)]


def captions_by_top(figures):
    return {round(f.places[0].box.top, -1): plain_text(f.caption) for f in figures}


@pytest.mark.parametrize("bars", [False, True])
@pytest.mark.parametrize("caption", ["Figure 1. Yield by season", ""])
def test_a_chart_keeps_its_labels_out_of_the_prose(bars, caption):
    content = prose(120) + chart(200, 200, bars) + text(caption, 200, 345, 9) + prose(380)
    before, figure, after = document_of(content).blocks
    assert sorted(figure.labels) == CHART_LABELS
    assert plain_text(figure.caption) == caption
    assert before.spans == after.spans


def test_a_caption_ends_where_the_prose_resumes():
    caption = text("Figure 2: The yield of each field in the valley, by season and by", 72, 345, 9)
    caption += text("the kind of grain.", 72, 356, 9)
    figure, after = document_of(photo(72, 200, 250, 130) + caption + prose(372)).blocks
    assert plain_text(figure.caption).endswith("by season and by the kind of grain.")
    assert plain_text(after.spans).startswith("The harvest")


def test_a_caption_goes_on_in_a_second_column():
    rows = ["Fig. 1 | Every field that was sown in the first year, with", *[SENTENCE[:58]] * 3]
    content = photo(72, 120, 460, 150) + prose(340)
    for n, row in enumerate(rows):
        content += text(row, 72 + 235 * (n // 2), 285 + 10 * (n % 2), 8)
    content += text("in the autumn.", 307, 305, 8)
    (figure,) = figures_of(content)
    assert plain_text(figure.caption).endswith("in the autumn.")


@pytest.mark.parametrize("offset", [-10, 115])
def test_stacked_figures_take_the_captions_on_one_side(offset):
    content = "".join(
        photo(150, top, 300, 100) + text(f"Figure {n}. A field", 150, top + offset, 10)
        for n, top in enumerate([120, 260, 400], 1)
    )
    assert captions_by_top(figures_of(content + prose(560))) == {
        120: "Figure 1. A field",
        260: "Figure 2. A field",
        400: "Figure 3. A field",
    }


def test_panels_are_one_figure_and_their_own_captions_stay_visible():
    content = chart(100, 120) + chart(340, 120) + chart(100, 290) + chart(340, 290)
    content += text("(a) Wheat", 150, 262, 9) + text("(b) Barley", 390, 262, 9)
    content += text("Figure 3. Yield by season", 230, 440, 9) + prose(480)
    figure, *rest = document_of(content).blocks
    assert sorted(figure.labels) == sorted(4 * CHART_LABELS)
    assert [plain_text(block.spans) for block in rest[:2]] == ["(a) Wheat", "(b) Barley"]


def test_a_grid_of_photographs_keeps_the_names_of_its_columns():
    content = text("Figure 1. Two fields", 220, 320, 9) + prose(120)
    for x, name in [(150, "Spring"), (280, "Autumn")]:
        content += text(name, x + 40, 195, 11) + photo(x, 200, 120, 100)
    (figure,) = figures_of(content)
    assert figure.labels == ["Spring", "Autumn"]


def test_neighbours_in_a_chinese_report_keep_their_own_captions_and_sources():
    content = stroke((72, 206), (540, 206)) + prose(120)
    for x, caption, source in [(72, "图表 1 产量", "来源：甲"), (320, "图表 2 价格", "来源：乙")]:
        content += text(caption, x, 200, 10) + chart(x + 30, 212) + text(source, x, 352, 8)
    blocks = document_of(content).blocks[1:]
    assert [plain_text(b.caption if isinstance(b, Figure) else b.spans) for b in blocks] == [
        "图表 1 产量",
        "来源：甲",
        "图表 2 价格",
        "来源：乙",
    ]


def test_the_translation_of_a_caption_follows_it():
    content = photo(200, 200, 200, 100) + text("图 1 各季产量", 265, 315, 9) + prose(120)
    _, figure, english = document_of(content + text("Fig. 1 Yield", 272, 327, 9)).blocks
    assert (plain_text(figure.caption), plain_text(english.spans)) == (
        "图 1 各季产量",
        "Fig. 1 Yield",
    )


def test_a_caption_may_stand_beside_its_figure():
    (figure,) = figures_of(photo(72, 200, 300, 150) + text("Fig. 4 A mill", 390, 345, 9))
    assert plain_text(figure.caption) == "Fig. 4 A mill"


def test_a_caption_at_the_margin_belongs_to_a_centred_picture():
    (figure,) = figures_of(photo(260, 200, 80, 60) + text("Fig. 4 A mill", 72, 275, 9))
    assert plain_text(figure.caption) == "Fig. 4 A mill"


def test_a_frame_round_figure_and_caption_is_left_off():
    content = box(72, 190, 450, 160) + photo(200, 200, 200, 120) + prose(120)
    (figure,) = figures_of(content + text("Fig. 1 A mill", 80, 340, 9))
    assert figure.places[0].box == pytest.approx((200, 200, 400, 320))


def test_a_sentence_that_mentions_a_figure_is_no_caption():
    content = photo(72, 120, 300, 100) + text("Figure 1 shows the mill by the river.", 72, 240, 11)
    figure, sentence = document_of(content).blocks
    assert not figure.caption
    assert isinstance(sentence, Paragraph)


@pytest.mark.parametrize(
    "setting",
    [
        box(60, 180, 450, 80, "f"),
        photo(60, 180, 450, 80),
        photo(0, 0, 600, 800),
        "".join(photo(0, top, 600, 100) for top in range(0, 800, 100)),
    ],
    ids=["shading", "picture behind", "page background", "background in strips"],
)
def test_the_setting_of_prose_is_no_figure(setting):
    assert document_of(setting + prose(200)).markdown() == document_of(prose(200)).markdown()


def test_bullets_and_pictures_within_a_line_are_no_figures():
    bullets = "".join(photo(58, 192 + 13 * n, 8, 8) for n in range(4))
    assert not figures_of(bullets + prose(200) + photo(155, 229, 70, 13))


def test_a_listing_with_a_figure_caption_stays_text():
    code = "".join(text(f"total += row[{n}]", 80, 215 + 12 * n, 10, "F4") for n in range(4))
    content = box(72, 200, 130, 60, "B") + box(72, 200, 130, 60) + code
    assert not figures_of(content + text("Figure 5. The sum", 72, 275, 9) + prose(120))


def test_boxes_of_words_on_a_slide_stay_text():
    content = ""
    for n, word in enumerate(["Sow", "Reap", "Thresh"]):
        x = 80 + 150 * n
        content += box(x, 300, 120, 80, "f") + text(word, x + 20, 345, 24)
        content += stroke((x + 122, 330), (x + 148, 340), (x + 122, 350))
    assert not figures_of(content)


def test_a_checklist_in_a_frame_stays_text():
    content = box(72, 200, 300, 100, "f") + prose(120)
    for n, word in enumerate(["Sow", "Reap", "Thresh"]):
        y = 230 + 25 * n
        content += stroke((90, y - 4), (93, y), (99, y - 8)) + text(word, 105, y, 10)
    assert not figures_of(content)


def test_a_diagram_needs_no_caption():
    content = prose(120)
    for n, word in enumerate(["Sow", "Reap", "Thresh", "Mill"]):
        y = 200 + 45 * n
        content += box(200, y, 80, 25) + text(word, 220, y + 16, 9)
        content += stroke((240, y + 25), (240, y + 45)) * (n < 3)
        content += stroke((237, y + 40), (240, y + 45), (243, y + 40)) * (n < 3)
    (figure,) = figures_of(content)
    assert figure.labels == ["Sow", "Reap", "Thresh", "Mill"]


def test_sentences_in_a_figure_stay_visible():
    content = photo(72, 200, 450, 200) + stroke((80, 210), (200, 390)) + prose(120)
    for n, row in enumerate(
        ["Grain is dried for a week", "before it goes to the mill,", "or it rots."]
    ):
        content += text(row, 300, 250 + 9 * n, 8)
    *_, figure, note = document_of(content + text("Figure 1. Drying", 72, 415, 9)).blocks
    assert not figure.labels
    assert plain_text(note.spans).endswith("to the mill, or it rots.")


def test_a_watermark_is_no_label():
    watermark = "BT /F1 70 Tf 0.7 0.7 -0.7 0.7 200 420 Tm (Draft) Tj ET\n"
    content = prose(120) + chart(200, 200) + text("Figure 1. Yield", 200, 345, 9) + watermark
    (figure,) = figures_of(content)
    assert sorted(figure.labels) == CHART_LABELS


def test_a_picture_that_the_pages_repeat_is_no_figure():
    pages = [photo(400, 600, 100, 60) + prose(200 + 20 * n) for n in range(3)]
    pages[1] += photo(100, 400, 300, 100)
    assert [figure.places[0].page for figure in figures_of(*pages)] == [2]


def test_a_screenshot_that_is_shown_twice_is_kept():
    pages = [photo(100, 400, 300, 200) * (n < 2) + prose(200 + 20 * n) for n in range(5)]
    assert len(figures_of(*pages)) == 2


def test_without_images_a_figure_is_a_comment_and_with_them_a_link():
    pdf = pdf_of(prose(120) + photo(72, 200, 300, 100) + text("Figure 1. A mill", 72, 315, 9))
    assert convert(pdf).markdown().endswith("<!-- figure -->\n\nFigure 1. A mill\n")
    linked = convert(pdf, Options(images=True)).markdown(image_folder="pics")
    assert linked.endswith("](pics/page-1-figure-1.png)\n\nFigure 1. A mill\n")


def test_a_figure_crosses_between_processes():
    layout = lay_out(read_page(chart(200, 200) + text("Figure 1. Yield", 200, 345, 9)))
    assert pickle.loads(pickle.dumps(layout)) == layout


@pytest.mark.parametrize("seed", range(40))
def test_no_word_is_lost_or_repeated_on_a_jumbled_page(seed):
    chance = random.Random(seed)
    content = ""
    for n in range(14):
        x, y = chance.randrange(60, 380), 170 + 33 * n
        start = chance.choice(["Figure 1. Mill", "Source: mill", "(a) Mill", "Mill", SENTENCE[:40]])
        content += text(f"{start} w{n}w.", x, y, chance.choice([8, 10]))
        draw = chance.choice([photo, box, lambda x, y, w, h: stroke((x, y), (x + w, y + h))])
        content += draw(
            chance.randrange(60, 380), y, chance.randrange(5, 150), chance.randrange(5, 90)
        )
    markdown = document_of(content).markdown()
    assert Counter(markdown.count(f"w{n}w") for n in range(14)) == {1: 14}


@pytest.mark.parametrize("seed", range(10))
def test_clusters_hold_every_box_and_stand_apart(seed):
    chance = random.Random(seed)
    corners = [(chance.uniform(0, 600), chance.uniform(0, 800)) for _ in range(150)]
    boxes = [Box(x, y, x + chance.uniform(0, 25), y + chance.uniform(0, 25)) for x, y in corners]
    groups = cluster(boxes, 5)
    assert sorted(item for group in groups for item in group.members) == sorted(boxes)
    assert all(gap(a, b) > 5 for a, b in combinations(groups, 2))


def test_a_caption_keeps_its_mathematics():
    caption = (
        "BT /F1 10 Tf 150 380 Td (Figure 1. Growth of ) Tj /M 10 Tf (x) Tj"
        " /F1 10 Tf ( = ) Tj /M 10 Tf (y) Tj /F1 10 Tf ( in time.) Tj ET"
    )
    data = make_pdf(
        "q 300 0 0 200 150 400 cm /Photo Do Q " + caption,
        fonts="/M<</BaseFont/CMMI10/Encoding/WinAnsiEncoding>>",
        resources="/XObject<</Photo 5 0 R>>",
        objects={5: stream("x", "/Subtype/Image")},
    )
    assert "Growth of $x = y$ in time." in convert(data).markdown()


@pytest.mark.parametrize("caption", ["Figure 1. Yield by field", ""])
def test_numbers_on_a_picture_stay_visible_where_no_table_was_found(caption):
    cells = [text("12,345.67", 105 + 60 * x, 215 + 16 * y, 11) for x in range(3) for y in range(4)]
    content = photo(100, 200, 180, 70) + "".join(cells) + text(caption, 100, 285, 9)
    page = read_page(pdf_of(content))
    lines = find_lines(page.runs)
    assert find_figures(page, lines, LineReader(page), []) == ([], lines)


def test_text_may_overlap_the_blank_edge_of_a_picture():
    (figure,) = figures_of(photo(72, 150, 300, 200) + prose(120))
    assert 160 < figure.places[0].box.top < 165


def test_a_caption_whose_words_stand_apart_from_its_number():
    caption = text("Figure 1.", 72, 345, 9) + text("Yield by season", 135, 345, 9)
    (figure,) = figures_of(photo(72, 200, 250, 130) + caption)
    assert plain_text(figure.caption).split() == ["Figure", "1.", "Yield", "by", "season"]


def test_a_caption_whose_words_stand_under_its_number():
    caption = text("Figure 1", 72, 175, 9) + text("Yield by season", 72, 191, 9)
    (figure,) = figures_of(caption + photo(72, 200, 250, 130))
    assert plain_text(figure.caption) == "Figure 1 Yield by season"


def test_a_heading_close_under_a_chart_is_no_label():
    content = prose(120) + chart(100, 200) + text("2.1 Barley", 110, 337, 11) + prose(360)
    (figure,) = figures_of(content)
    assert sorted(figure.labels) == CHART_LABELS
