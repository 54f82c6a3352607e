"""What the browser tests do on the page, over and over."""

import io
from pathlib import Path
from zipfile import ZipFile


def press(tab, name):
    tab.page.get_by_role("button", name=name, exact=True).click()


def saved(tab, act):
    """The name and bytes of the download that an act starts."""
    with tab.page.expect_download() as download:
        act()
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def download(tab, kind):
    tab.page.click(".toolbar summary")
    return saved(tab, lambda: tab.page.click(f"[data-download={kind}]"))[1]


def unzip(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edit(tab, markdown):
    press(tab, "Edit")
    tab.page.fill("#markdown", markdown)


def set_options(tab, pages="", tables="auto", page_markers=False):
    tab.page.click("header summary")
    tab.page.fill("[name=pages]", pages)
    tab.page.select_option("[name=tables]", tables)
    tab.page.set_checked("[name=page_markers]", page_markers)
    press(tab, "Apply")


def clipboard(tab):
    return tab.page.evaluate("navigator.clipboard.readText()")


def fetched(server, pack):
    return [path for _, path in server.requests if f"/packs/{pack}-" in path]
