"""Drives the built site as a user would, for the tests and the benchmarks."""

from pathlib import Path
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from playwright.sync_api import Page

PATIENCE = 180_000  # milliseconds: only a hang takes this long, even on a busy machine


class ConversionFailed(Exception):
    """The page showed an error in place of a result."""


class Tab:
    def __init__(self, page: "Page", url: str) -> None:
        self.page = page
        self.url = url
        page.set_default_timeout(PATIENCE)

    def open(self, cores: int | None = None) -> Self:
        """Load the page, as if on a machine with so many cores, and wait until it is ready."""
        if cores:
            self.page.add_init_script(
                f"Object.defineProperty(navigator, 'hardwareConcurrency', {{ value: {cores} }})"
            )
        self.page.goto(self.url)
        if self.wait_for("ready", "error") == "error":
            raise ConversionFailed(self.alert)
        return self

    def wait_for(self, *states: str) -> str | None:
        """Wait for `body[data-state]` to be one of the states, and say which it is."""
        body = self.page.locator(", ".join(f"body[data-state={state}]" for state in states))
        return body.get_attribute("data-state")

    def wait_until_offline_ready(self) -> None:
        self.page.wait_for_selector("[data-offline=ready]")

    def choose(self, *files: Path) -> None:
        self.page.set_input_files("input[type=file]", files)

    def convert(self, file: Path) -> str:
        self.choose(file)
        return self.result()

    def result(self) -> str:
        if self.wait_for("done", "error") == "error":
            raise ConversionFailed(self.alert)
        return self.markdown

    def close_file(self) -> None:
        self.page.click(".toolbar .name button")

    @property
    def markdown(self) -> str:
        return self.page.input_value("textarea#markdown")

    @property
    def alert(self) -> str:
        return self.page.inner_text(".message p, [role=alert]")
