"""Whether time and memory grow in step with the number of pages."""

import re
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pikepdf
from playwright.sync_api import Browser

from bench.in_browser import chromium, open_site, time_file
from bench.native import Cost, untypeset
from bench.report import print_table

SHORT, LONG = 300, 3000


def measure(files: list[Path]) -> None:
    with TemporaryDirectory() as scratch:
        sized = [Path(scratch, f"{pages}.pdf") for pages in (SHORT, LONG)]
        with ProcessPoolExecutor(1) as apart:  # a child's peak memory starts from its parent's
            list(apart.map(_repeat, [files[0]] * 2, (SHORT, LONG), sized))
        costs = {
            "Command": [untypeset(file) for file in sized],
            "Command, `--jobs 1`": [untypeset(file, "--jobs=1") for file in sized],
            "Site": [_in_browser(file) for file in sized],
        }
    print_table(
        ["", f"{SHORT} pages, s", f"{LONG} pages, s", "Ratio", f"Peak MB at {LONG}"],
        *[
            [name, f"{short:.1f}", f"{long:.1f}", f"{long / short:.1f}", round(peak)]
            for name, ((short, _), (long, peak)) in costs.items()
        ],
    )


def _repeat(file: Path, pages: int, out: Path) -> None:
    with pikepdf.open(file) as pdf:  # within the file, so that its links and bookmarks still work
        pdf.pages.extend(islice(cycle(list(pdf.pages)), len(pdf.pages), pages))
        del pdf.pages[pages:]
        pdf.save(out)


def _in_browser(file: Path) -> Cost:
    with chromium() as browser, open_site(browser) as tab:
        return Cost(time_file(tab, file), _peak_megabytes(browser))


def _peak_megabytes(browser: Browser) -> float:
    """Of the tab's process, which holds its workers too. Linux only."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    statuses = [Path(f"/proc/{p['id']}/status") for p in processes if p["type"] == "renderer"]
    peaks = re.findall(r"VmHWM:\s*(\d+)", "".join(status.read_text() for status in statuses))
    return max(map(int, peaks)) * 1024 / 1e6
