"""The main and offline flows in a stock Firefox, over WebDriver BiDi: Playwright needs its own."""

import json
import subprocess
import time
from itertools import count

import pytest
from websockets.sync.client import connect

from browser import documents
from tools.browsers import firefox_on_path
from tools.driver import PATIENCE
from untypeset import convert

pytestmark = pytest.mark.skipif(not firefox_on_path(), reason="Firefox is not installed")

# What works offline must be the service worker's doing, and Firefox shouldn't call home.
PREFERENCES = """
user_pref("network.dns.disabled", true);
user_pref("browser.cache.disk.enable", false);
user_pref("browser.cache.memory.enable", false);
"""


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE / 1000))).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def _evaluate(self, expression):
        target = {"context": self._context}
        reply = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        return reply["result"]

    def wait_for(self, selector):
        deadline = time.monotonic() + PATIENCE / 1000
        while self._evaluate(f"document.querySelector('{selector}')")["type"] == "null":
            assert time.monotonic() < deadline, self._evaluate("document.body.innerText")
            time.sleep(0.2)

    def open(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")
        self.wait_for("body[data-state=ready]")

    def convert(self, file):
        element = {"sharedId": self._evaluate("document.querySelector('[type=file]')")["sharedId"]}
        self._send("input.setFiles", context=self._context, element=element, files=[str(file)])
        self.wait_for(f'body[data-state=done] h1[title="{file.name}"]')
        self.wait_for(".sheet canvas")
        self.wait_for(".prose p")
        return self._evaluate("document.querySelector('#markdown').value")["value"]


@pytest.fixture
def firefox(tmp_path):
    profile = tmp_path / "profile"
    profile.mkdir()
    (profile / "user.js").write_text(PREFERENCES)
    command = [firefox_on_path(), "--headless", "--remote-debugging-port=0", "--profile", profile]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line for line in process.stderr if "ws://" in line).split()[-1]
            with connect(f"{address}/session", proxy=None, ping_interval=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_it_converts_and_goes_on_with_the_server_stopped(firefox, server, save):
    locked, chinese = documents.encrypted(documents.book(8), ""), documents.chinese()
    firefox.open(server.url)
    firefox.wait_for("[data-offline=ready]")
    assert firefox.convert(save(locked, "locked.pdf")) == convert(locked).markdown()
    firefox.convert(save(documents.illustrated(), "chart.pdf"))
    firefox.wait_for(".prose img")

    server.stop()
    assert firefox.convert(save(chinese, "now.pdf")) == convert(chinese).markdown()
    firefox.open(server.url)
    assert firefox.convert(save(chinese, "later.pdf")) == convert(chinese).markdown()
