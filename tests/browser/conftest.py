"""The built site, served from a sub-path of a plain static host, and tabs that show it."""

import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tools.browsers import launch_chromium
from tools.driver import PATIENCE, Tab
from tools.environment import DIST, ROOT, run
from tools.server import Server

SUB_PATH = "some/path/"

expect.set_options(timeout=PATIENCE / 3)


@pytest.fixture(scope="session")
def hosted(tmp_path_factory):
    """A folder with the site at its sub-path. The build is quick when nothing has changed."""
    run(sys.executable, ROOT / "build.py")
    folder = tmp_path_factory.mktemp("host")
    shutil.copytree(DIST, folder / SUB_PATH)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def server(hosted):
    with Server(hosted) as server:
        server.url += SUB_PATH
        yield server


# Not for the session: Playwright's event loop would outlive it, and get in the way of asyncio.run.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def visit(browser, server):
    """Makes a tab in a new profile, given Playwright's options. None may have an uncaught error."""
    contexts, errors = [], []

    def visit(service_workers="block", **options):
        options.setdefault("permissions", ["clipboard-read", "clipboard-write"])
        contexts.append(browser.new_context(service_workers=service_workers, **options))
        contexts[-1].on("weberror", lambda event: errors.append(event.error))
        return Tab(contexts[-1].new_page(), server.url)

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def site(visit):
    """A tab that is ready. It has no service worker, which would fetch much in the background."""
    return visit().open()


@pytest.fixture
def save(tmp_path):
    """Writes a file for the page to open."""

    def save(content, name="file.pdf"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return save
