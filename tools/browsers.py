"""Finds, installs and starts the browsers that the tests and benchmarks drive."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from tools.environment import run

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Playwright


def _on_path(*names: str) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


def chromium_on_path() -> str | None:
    return _on_path("chromium", "chromium-browser", "google-chrome")


def firefox_on_path() -> str | None:
    return _on_path("firefox-esr", "firefox")


def launch_chromium(playwright: "Playwright") -> "Browser":
    return playwright.chromium.launch(executable_path=chromium_on_path())


def install_chromium() -> None:
    """Make sure of one: that on PATH, else Playwright's own, else the system's package."""
    from playwright.sync_api import sync_playwright

    if chromium_on_path():
        return
    with sync_playwright() as playwright:
        if Path(playwright.chromium.executable_path).exists():
            return
    if subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]) == 0:
        return
    if not shutil.which("apt-get"):
        sys.exit("The browser tests need Chromium or Chrome on PATH.")
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    run(*as_root, "apt-get", "update")
    run(*as_root, "apt-get", "install", "--yes", "--no-install-recommends", "chromium")
