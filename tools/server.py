"""A plain static host on localhost. It sets no special headers, as the site needs none."""

import gzip
import re
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any, Self


class Handler(SimpleHTTPRequestHandler):
    server: "Server"
    # Some systems' tables lack these, and browsers refuse modules of any other type.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def log_request(self, *_: Any, **__: Any) -> None:
        self.server.requests.append((self.command, self.path))

    def log_message(self, *_: Any, **__: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    """Serves a folder. As a context manager, it does so in the background."""

    request_queue_size = 64  # a browser opens many connections at once

    def __init__(self, folder: Path, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), partial(Handler, directory=str(folder)))
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.requests: list[tuple[str, str]] = []  # method and path

    def __enter__(self) -> Self:
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self.shutdown()
        self.server_close()

    def gzipped_bytes(self) -> int:
        """What the files requested so far would cost from a host that compresses."""
        paths = {re.sub("/$", "/index.html", path) for _, path in self.requests}
        return sum(len(gzip.compress((self.folder / path[1:]).read_bytes(), 6)) for path in paths)

    def handle_error(self, *arguments: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # as when a tab closes
            super().handle_error(*arguments)


def serve(folder: Path, port: int) -> None:
    try:
        server = Server(folder, port)
    except OSError as error:
        sys.exit(f"Cannot serve on port {port}: {error.strerror}. Choose another with --port.")
    print(f"Serving {server.url} (Ctrl+C stops)", flush=True)
    server.serve_forever()
