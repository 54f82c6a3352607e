"""What it costs to open the site: time and bytes."""

import json
import statistics
from collections.abc import Callable
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from bench.in_browser import STOPWATCH, chromium
from bench.report import print_table
from bench.rivals import browser_peers
from tools.browsers import chromium_on_path
from tools.driver import Tab
from tools.environment import DIST
from tools.server import Server
from tools.site import MANIFEST

LATER_VISITS = 5
PAUSE = 3000  # milliseconds, in which the browser stores what it has compiled


def compare_startup() -> None:
    def site(page: Page, url: str) -> float:
        page.add_init_script(STOPWATCH)
        Tab(page, url).open().wait_until_offline_ready()
        return float(page.evaluate("window.ready"))

    def shipped(page: Page, url: str) -> float:
        page.goto(url)
        return float(page.evaluate("startPdfminer().then(() => performance.now())"))

    with Server(DIST) as ours, Server(browser_peers()) as theirs:
        times = {
            "untypeset": _visits(site, ours.url),
            "Pyodide as shipped, with pdfminer.six": _visits(shipped, theirs.url),
        }
    later = {name: statistics.median(each[1:]) for name, each in times.items()}
    print_table(
        ["Until ready", "First visit, ms", "Later visits, median ms", "× untypeset"],
        *[
            [name, round(times[name][0]), round(time), f"{time / later['untypeset']:.2f}"]
            for name, time in later.items()
        ],
    )


def _visits(visit: Callable[[Page, str], float], url: str) -> list[float]:
    """With a profile on disk, as a private window keeps less."""
    times = []
    with TemporaryDirectory() as profile, sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=chromium_on_path()
        )
        for _ in range(1 + LATER_VISITS):
            with context.new_page() as page:
                times.append(visit(page, url))
                page.wait_for_timeout(PAUSE)
        context.close()
    return times


def show_size() -> None:
    with chromium() as browser, Server(DIST) as server:
        Tab(browser.new_page(service_workers="block"), server.url).open()
        size = server.gzipped_bytes()
    packs = json.loads(MANIFEST.read_text())
    print_table(
        ["Download", "MB, gzipped"],
        ["Before the first conversion", f"{size / 1e6:.2f}"],
        *[[f"`{name}` pack", f"{pack['download'] / 1e6:.2f}"] for name, pack in packs.items()],
    )
