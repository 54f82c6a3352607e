"""With the server gone, and when it has a new version."""

import re
import shutil

from playwright.sync_api import expect

from browser import documents
from browser.acts import download, press, saved, unzip
from tools.driver import Tab
from tools.environment import DIST
from tools.server import Server
from untypeset import convert


def test_after_one_visit_it_converts_with_the_server_stopped(visit, save, server):
    tab = visit(service_workers="allow").open()
    tab.wait_until_offline_ready()
    server.stop()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    for reloads in (False, True):
        if reloads:
            tab.open()
        assert tab.convert(save(documents.chinese())) == convert(documents.chinese()).markdown()
        expect(tab.page.locator(".sheet canvas")).to_be_visible()
        expect(tab.page.locator(".prose")).to_contain_text(documents.CHINESE)

    tab.convert(save(documents.illustrated()))
    expect(tab.page.locator(".message")).to_contain_text("pictures could not be drawn")
    _, archive = saved(tab, lambda: press(tab, "Download all"))
    assert [name[-3:] for name in unzip(archive)] == [".md", ".md"]
    expect(tab.page.locator(".toast")).to_contain_text("pictures could not be drawn")


def test_one_button_keeps_the_optional_parts(visit, save, server):
    tab = visit(service_workers="allow").open()
    tab.page.get_by_role("button", name="Keep OCR, pictures and bookmarks").click()
    expect(tab.page.locator("footer")).to_contain_text("bookmarks included")
    server.stop()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.open().convert(save(documents.illustrated("雨量")))
    assert len(unzip(download(tab, "pictures"))) == 2
    tab.convert(save(documents.book()))
    assert download(tab, "bookmarks").startswith(b"%PDF")


def test_it_can_be_installed(visit):
    tab = visit(service_workers="allow").open()
    session = tab.page.context.new_cdp_session(tab.page)
    assert session.send("Page.getAppManifest")["errors"] == []
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_a_new_version_waits_until_no_tab_has_work(visit, save, tmp_path, hosted):
    folder = shutil.copytree(DIST, tmp_path / "site")
    with Server(folder) as server:
        idle = Tab(visit(service_workers="allow").page, server.url).open()
        idle.wait_until_offline_ready()
        working = Tab(idle.page.context.new_page(), server.url).open()
        working.convert(save(documents.book()))

        index, worker = folder / "index.html", folder / "service-worker.js"
        index.write_bytes(index.read_bytes().replace(b"<body", b"<body id='new'"))
        [old] = re.findall(r"version:\W(\w{12})", worker.read_text())
        worker.write_text(worker.read_text().replace(old, "next"))
        idle.open()
        press(idle, "Reload")
        expect(idle.page.locator(".toast")).to_contain_text("Another tab")
        assert idle.page.locator("#new").count() == working.page.locator("#new").count() == 0

        working.close_file()
        press(working, "Reload")
        for tab in (idle, working):
            expect(tab.page.locator("#new")).to_have_attribute("data-state", "ready")
        kept = "caches.keys().then(([name]) => caches.open(name)).then(store => store.keys())"
        urls = idle.page.evaluate(f"{kept}.then(keys => keys.map(key => key.url))")
        assert [url.split("?")[1] for url in urls if "index.html" in url] == ["next"]
