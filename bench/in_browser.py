"""The site in Chromium: from the drop of a file until its Markdown is in the page."""

import math
import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Error, sync_playwright

from bench.report import page_count, print_table, print_times
from bench.rivals import browser_peers
from tools.browsers import launch_chromium
from tools.driver import ConversionFailed, Tab
from tools.environment import DIST
from tools.server import Server
from untypeset import UntypesetError, convert

# Timed inside the page, so that the driver's own delays don't count.
STOPWATCH = """
addEventListener("change", () => (window.dropped = performance.now()), true);
new MutationObserver(() => (window[document.body.dataset.state] = performance.now()))
  .observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""
SETTLE = 2000  # milliseconds for the second worker to start, as it does while a user finds a file


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@contextmanager
def open_site(browser: Browser, cores: int | None = None) -> Iterator[Tab]:
    with Server(DIST) as server, browser.new_context(service_workers="block") as context:
        context.add_init_script(STOPWATCH)
        tab = Tab(context.new_page(), server.url).open(cores)
        tab.page.set_default_timeout(0)
        tab.page.wait_for_timeout(SETTLE)
        yield tab


def time_file(tab: Tab, file: Path) -> float:
    """Seconds, or NaN for a file that fails."""
    tab.choose(file)
    state = tab.wait_for("done", "error")
    milliseconds: float = tab.page.evaluate("window.done - window.dropped")
    tab.close_file()
    return milliseconds / 1000 if state == "done" else math.nan


def compare(files: list[Path]) -> None:
    times: dict[str, list[float]] = {}
    with chromium() as browser:
        for name, cores in (("untypeset", None), ("untypeset, one worker", 1)):
            with open_site(browser, cores) as tab:
                times[name] = [time_file(tab, file) for file in files]
        for peer in ("liteparse", "pdf2md", "extract_text"):
            print(f"Timing {peer}", flush=True)
            times[peer] = _time_peer(browser, peer, files)

    common = [i for i in range(len(files)) if not math.isnan(sum(t[i] for t in times.values()))]
    pages = {index: page_count(files[index]) or 1 for index in common}
    for name, each in times.items():
        if failed := [f.name for f, time in zip(files, each, strict=True) if math.isnan(time)]:
            print(f"Left out, as {name} fails on them: {', '.join(failed)}")
    print(f"{len(common)} files, {sum(pages.values())} pages")
    print_times({name: sum(t[i] for i in common) for name, t in times.items()}, sum(pages.values()))

    paces = {files[i].name: 1000 * times["untypeset, one worker"][i] / pages[i] for i in common}
    median = statistics.median(paces.values())
    slowest = sorted(paces.items(), key=lambda pace: -pace[1])[:5]
    print_table(
        ["Slowest, one worker", "ms a page", "× the median"],
        *[[name, f"{pace:.1f}", f"{pace / median:.1f}"] for name, pace in slowest],
    )


def _time_peer(browser: Browser, peer: str, files: list[Path]) -> list[float]:
    times: list[float] = []
    with Server(browser_peers()) as server, browser.new_context() as context:
        page = context.new_page()
        for index, file in enumerate(files):
            if not index or math.isnan(times[-1]):  # a failure may have left it broken
                page.goto(server.url)
                page.evaluate("name => startPeer(name)", peer)
            page.set_input_files("input", file)
            try:
                times.append(page.evaluate("timeFile()") / 1000)
            except Error:
                times.append(math.nan)
    return times


def check_parity(files: list[Path]) -> None:
    differing = 0
    with chromium() as browser, open_site(browser) as tab:
        for file in files:
            if _outcome(tab.convert, file) != _outcome(lambda f: convert(f).markdown(), file):
                differing += 1
                print(f"Differs: {file}", flush=True)
            tab.close_file()
    print(f"{len(files) - differing} of {len(files)} files give the same result.")
    sys.exit(differing > 0)


def _outcome(converter: Callable[[Path], str], file: Path) -> str | None:
    try:
        return converter(file)
    except (ConversionFailed, UntypesetError):
        return None
