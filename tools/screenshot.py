"""Retakes the README's picture from dist/: .venv/bin/python -m tools.screenshot"""

from playwright.sync_api import sync_playwright

from tools.browsers import launch_chromium
from tools.driver import Tab
from tools.environment import DIST, ROOT
from tools.server import Server

with Server(DIST) as server, sync_playwright() as playwright:
    page = launch_chromium(playwright).new_page(
        viewport={"width": 1400, "height": 860}, device_scale_factor=1.5, service_workers="block"
    )
    Tab(page, server.url).open()
    page.get_by_role("button", name="Try a sample").click()
    page.wait_for_selector(".prose img")
    page.locator(".outline .row", has_text="2 Paper sizes").click()
    page.locator(".prose td").first.click()
    page.eval_on_selector(".preview", "pane => pane.scrollTop += 120")
    page.wait_for_selector(".sheet canvas")
    page.screenshot(path=ROOT / "docs/screenshot.png")
