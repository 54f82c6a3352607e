"""Edits, and the forms in which a result leaves the page."""

import io
import json

import pikepdf
import pytest
from PIL import Image
from playwright.sync_api import expect

from browser import documents
from browser.acts import clipboard, download, edit, fetched, press, set_options, unzip
from untypeset import Options, convert
from untypeset.output.split import split_markdown


def test_copy_and_downloads_are_the_librarys_until_edited(site, save):
    document = convert(documents.book())
    markdown = site.convert(save(documents.book()))
    assert download(site, "markdown").decode() == markdown
    assert json.loads(download(site, "json")) == document.to_dict()
    chapters = {name: text.encode() for name, text in split_markdown(document, 1)}
    assert len(chapters) == 3
    assert unzip(download(site, "chapters")) == chapters

    edited = markdown.replace("Itemcb:", "Mended.\n\nItemcb:")
    edit(site, edited)
    press(site, "Copy")
    expect(site.page.locator(".toast")).to_have_text("Markdown copied")
    assert clipboard(site) == download(site, "markdown").decode() == edited
    assert unzip(download(site, "chapters")) == {
        name: text.replace(b"Itemcb:", b"Mended.\n\nItemcb:") for name, text in chapters.items()
    }


def test_edits_are_never_lost_without_asking(site, save):
    original = site.convert(save(documents.book(), "first.pdf"))
    edit(site, "Mine.")
    site.convert(save(documents.chinese()))
    site.page.locator(".files .row", has_text="first").click()
    assert site.markdown == "Mine."
    for act in (site.close_file, lambda: press(site, "Clear"), lambda: set_options(site)):
        act()
        press(site, "Keep my edits")
        assert site.markdown == "Mine."
    with site.page.expect_event("dialog") as leaving:
        site.page.close(run_before_unload=True)
    leaving.value.dismiss()
    set_options(site)
    press(site, "Discard")
    expect(site.page.locator("#markdown")).to_have_value(original)


def test_a_table_is_copied_as_edited_and_no_cell_is_a_formula(site, save):
    rows = [["Item", "Sum"], ["Tea", "=1+1"], ["Milk", "-2.5"]]
    markdown = site.convert(save(documents.table(rows)))
    edit(site, markdown.replace("Tea", "Coffee"))
    expect(site.page.locator(".prose table")).to_contain_text("Coffee")
    press(site, "Copy table")
    expect(site.page.locator(".toast")).to_contain_text("Table copied")
    assert clipboard(site) == "Item\tSum\nCoffee\t'=1+1\nMilk\t-2.5\n"


@pytest.mark.parametrize("encryption", [None, {}, {"revision": 3, "aes": False}])
def test_an_edited_outline_leaves_as_text_and_as_bookmarks(site, save, encryption):
    data = documents.book()
    site.convert(save(data if encryption is None else documents.encrypted(data, "", **encryption)))
    press(site, "Edit outline")
    site.page.get_by_label("Title").fill("开头")
    press(site, "Add an entry below")
    press(site, "Move down a level")
    site.page.locator(".outline .row", has_text="2 About").click()
    press(site, "Delete this entry")

    outline = "# 开头 (Page 1)\n## New heading (Page 1)\n# 3 About Itemd (Page 3)\n"
    assert download(site, "outline").decode() == outline
    assert json.loads(download(site, "outlineJson"))[0]["children"][0]["title"] == "New heading"
    with pikepdf.open(io.BytesIO(download(site, "bookmarks"))) as pdf:
        assert pdf.is_encrypted == (encryption is not None)
        assert [item.title for item in pdf.open_outline().root] == ["开头", "3 About Itemd"]


def test_pictures_come_after_the_text_and_leave_in_a_zip(visit, save, server):
    data, tab, held = documents.illustrated(), visit(), []
    tab.page.route("**/pypdfium2.zip", lambda route: held.append(route), times=1)
    assert tab.open().convert(save(data, "rain fall.pdf")) == convert(data).markdown()
    expect(tab.page.locator(".prose")).to_contain_text("Rain through the year")
    while not held:
        tab.page.wait_for_timeout(50)
    held[0].continue_()
    expect(tab.page.locator(".prose img")).to_be_visible()
    assert not fetched(server, "font")

    edit(tab, "Mine.\n\n" + tab.markdown)
    files = unzip(download(tab, "pictures"))
    linked = convert(data, Options(images=True)).markdown(image_folder="rain fall_images")
    assert files.pop("rain fall.md").decode() == "Mine.\n\n" + linked
    picture = Image.open(io.BytesIO(files.pop("rain fall_images/page-1-figure-1.png")))
    assert (255, 0, 0) in {color for _, color in picture.getcolors(1 << 24)}
    assert not files


def test_pictures_that_were_left_for_another_file_are_drawn_on_coming_back(visit, save):
    tab, held = visit(), []
    tab.page.route("**/pypdfium2.zip", lambda route: held.append(route), times=1)
    tab.open().convert(save(documents.illustrated(), "rain.pdf"))
    while not held:
        tab.page.wait_for_timeout(50)
    tab.convert(save(documents.book()))
    held[0].continue_()
    tab.page.locator(".files .row", has_text="rain").click()
    expect(tab.page.locator(".prose img")).to_be_visible()


def test_a_chinese_label_is_drawn_though_the_renderer_started_without_its_font(visit, save):
    tab = visit().open(cores=1)

    def black_pixels(label):
        tab.convert(save(documents.illustrated(label)))
        *_, picture = unzip(download(tab, "pictures")).values()
        return sum(Image.open(io.BytesIO(picture)).convert("L").histogram()[:40])

    without_label = black_pixels(" ")
    assert black_pixels("全年降雨量") > without_label + 200
