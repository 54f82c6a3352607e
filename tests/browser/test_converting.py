"""The main job: a file goes in, and the library's own Markdown comes out."""

import json

import pytest
from playwright.sync_api import expect

from browser import documents
from browser.acts import download, fetched, press, saved, set_options, unzip
from tools.driver import ConversionFailed
from tools.environment import DIST
from untypeset import Options, convert

DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files)
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  const event = new DragEvent("drop", { dataTransfer, bubbles: true });
  document.querySelector("header").dispatchEvent(event);
}"""


def drop(tab, *files):
    tab.page.evaluate(DROP, [[name, list(data)] for name, data in files])


def test_the_markdown_is_the_librarys_byte_for_byte(site, save, server):
    assert not fetched(server, "cmaps")
    book = documents.book()
    for data, words in [
        (book, documents.PROSE[1]),
        (documents.chinese(), documents.CHINESE),
        (documents.encrypted(book, ""), documents.PROSE[1]),
        (documents.encrypted(book, "", revision=4), documents.PROSE[1]),
        (documents.encrypted(book, "", revision=3, aes=False), documents.PROSE[1]),
    ]:
        markdown = site.convert(save(data))
        assert markdown == convert(data).markdown()
        assert words in markdown
    assert 0 < len(set(fetched(server, "cmaps"))) <= 2
    assert not fetched(server, "renderer") + fetched(server, "ocr") + fetched(server, "numpy")


@pytest.mark.parametrize("cores", [1, 4])
def test_any_number_of_workers_gives_the_same_result(visit, save, cores):
    tab = visit().open(cores)
    started = []
    tab.page.on("worker", lambda worker: started.append(worker))
    data = documents.book(200)
    assert tab.convert(save(data)) == convert(data).markdown()
    assert len(started) >= cores - 2


def test_less_than_8_mb_comes_before_the_first_conversion(site, server):
    assert server.gzipped_bytes() < 8_000_000


def test_no_file_is_too_large_for_common_hosts(hosted):
    assert max(file.stat().st_size for file in hosted.rglob("*")) < 25_000_000


def test_a_file_dropped_before_the_converter_is_ready_waits(visit):
    tab, held = visit(), []
    tab.page.route("**/stdlib.zip", lambda route: held.append(route), times=1)
    tab.page.goto(tab.url)
    expect(tab.page.locator(".startup")).to_contain_text("Downloading the converter")
    assert tab.page.get_attribute("body", "data-state") == "loading"
    drop(tab, ("early.pdf", documents.book()))
    tab.wait_for("converting")
    held[0].continue_()
    assert tab.result() == convert(documents.book()).markdown()


def test_a_failed_start_can_be_tried_again(visit):
    tab = visit()
    tab.page.route("**/pyodide.asm.wasm", lambda route: route.abort(), times=1)
    with pytest.raises(ConversionFailed, match="could not be downloaded"):
        tab.open()
    press(tab, "Try again")
    assert tab.wait_for("ready") == "ready"


def test_a_later_visit_restores_a_snapshot_and_survives_a_damaged_one(site, save):
    with_snapshot = """async act => {
      const store = await caches.open((await caches.keys())[0]);
      const key = (await store.keys()).find(({ url }) => url.includes("/snapshot/"));
      if (act === "damage") await store.put(key, new Response("damaged"));
      return (await (await store.match(key)).blob()).size;
    }"""
    data = documents.encrypted(documents.chinese(), "")
    assert site.open().convert(save(data)) == convert(data).markdown()
    site.page.evaluate(with_snapshot, "damage")
    assert site.open().convert(save(data)) == convert(data).markdown()
    assert site.page.evaluate(with_snapshot, "measure") > 1_000_000


def test_a_cmap_that_does_not_arrive_is_an_error_and_not_lost_text(visit, save):
    tab = visit()
    tab.page.context.route("**/cmaps-*/*", lambda route: route.abort())
    with pytest.raises(ConversionFailed, match="could not be downloaded"):
        tab.open().convert(save(documents.chinese()))
    tab.page.context.unroute_all()
    press(tab, "Try again")
    assert documents.CHINESE in tab.result()


def test_the_sample_converts_in_the_browsers_language(visit):
    tab = visit(locale="zh-CN").open()
    press(tab, "试试示例")
    assert tab.result().startswith("# 页面的形状")
    press(tab, "English")
    expect(tab.page.locator("html")).to_have_attribute("lang", "en")
    tab.open()
    press(tab, "Try a sample")
    assert tab.result().startswith("# The Shape of a Page")


def test_a_password_can_be_tried_again(site, save):
    with pytest.raises(ConversionFailed, match="encrypted"):
        site.convert(save(documents.encrypted(documents.book(), "密码 two")))
    site.page.get_by_label("Password").fill("one")
    press(site, "Open")
    expect(site.page.get_by_role("alert")).to_contain_text("wrong")
    site.page.get_by_label("Password").fill("密码 two")
    site.page.keyboard.press("Enter")
    assert site.result() == convert(documents.book()).markdown()
    expect(site.page.locator(".sheet canvas").first).to_be_visible()


def test_options_apply_and_a_page_range_stays_with_its_file(site, save):
    data = documents.book(5)
    set_options(site, pages="2-3", page_markers=True)
    expected = convert(data, Options(pages="2-3")).markdown(page_markers=True)
    assert site.convert(save(data)) == expected
    assert site.convert(save(data)) == convert(data).markdown(page_markers=True)
    set_options(site, pages="9")
    expect(site.page.get_by_role("alert")).to_contain_text("the last is 5")
    press(site, "Convert all pages")
    assert site.result() == convert(data).markdown()


def test_the_next_file_converts_after_an_error_or_a_dead_worker(site, save):
    data = documents.book()
    with pytest.raises(ConversionFailed, match="web page"):
        site.convert(save(b"<!doctype html><html><body>Not found</body></html>"))
    assert site.convert(save(data)) == convert(data).markdown()

    expect(site.page.locator(".sheet canvas").first).to_be_visible()
    for worker in site.page.workers:
        with worker.expect_event("close"):
            worker.evaluate("void setTimeout(close)")
    assert json.loads(download(site, "json")) == convert(data).to_dict()
    assert documents.CHINESE in site.convert(save(documents.chinese()))


def test_a_file_past_the_size_limit_is_refused_unread(site, tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(600_000_000)
    with pytest.raises(ConversionFailed, match="larger than 500 MB"):
        site.convert(tmp_path / "huge.pdf")


def test_a_long_file_shows_its_first_pages_and_can_be_cancelled(site, save):
    site.choose(save(documents.book(3000)))
    expect(site.page.locator(".prose")).to_contain_text(f"1 About {documents.word(1)}")
    expect(site.page.locator(".message")).to_contain_text("of 3000")
    press(site, "Cancel")
    assert site.page.get_attribute("body", "data-state") == "ready"
    assert documents.CHINESE in site.convert(save(documents.chinese()))


def test_a_queue_ends_in_one_zip_where_equal_names_do_not_collide(site):
    one, two = documents.book(1), documents.book(2)
    drop(site, ("a.pdf", one), ("A.PDF", two), ("empty.pdf", b""), ("..\\报告.pdf", one))
    site.wait_for("done")
    states = site.page.eval_on_selector_all(".files li", "rows => rows.map(r => r.dataset.state)")
    assert states == ["done", "done", "error", "done"]
    _, archive = saved(site, lambda: press(site, "Download all"))
    first, second = (convert(data).markdown().encode() for data in (one, two))
    assert unzip(archive) == {"a.md": first, "A (2).md": second, "_报告.md": first}
    expect(site.page.locator(".toast")).to_contain_text("1 file with no result")


def test_a_queue_on_a_phone_shows_what_each_file_needs(visit):
    tab = visit(viewport={"width": 375, "height": 700}).open()
    locked = documents.encrypted(documents.book(1), "pw")
    drop(tab, ("a.pdf", documents.book(1)), ("locked.pdf", locked), ("empty.pdf", b""))
    tab.wait_for("done")
    press(tab, "Files")
    expect(tab.page.get_by_title("locked: Needs a password")).to_be_visible()
    tab.page.get_by_title("empty: Failed").click()
    with tab.page.expect_file_chooser():
        press(tab, "Choose another file")


def test_a_folder_keeps_its_tree(site, save):
    save(documents.book(1), "in/x/a.pdf")
    save(documents.book(2), "in/y/a.pdf")
    folder = save(b"not a PDF", "in/notes.txt").parent
    with site.page.expect_file_chooser() as chooser:
        press(site, "Choose a folder")
    chooser.value.set_files(folder)
    site.wait_for("done")
    _, archive = saved(site, lambda: press(site, "Download all"))
    assert sorted(unzip(archive)) == ["in/x/a.md", "in/y/a.md"]


def test_opened_from_disk_the_page_says_what_to_do(visit):
    page = visit().page
    page.goto((DIST / "index.html").as_uri())
    expect(page.get_by_text("Browsers cannot run this app from a file")).to_be_visible()
