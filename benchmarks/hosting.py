"""A plain static host for the built site, and a way to run Python inside that site."""

import base64
import mimetypes
import pickle
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

from playwright.sync_api import Page

from threetwofive.app.work import Work

#: The site must work under any path.
_PATH = "/games/3-2-5/"


class _Files(BaseHTTPRequestHandler):
    server: "Host"

    def _send(self, status: int, name: str = "", content: bytes = b"") -> None:
        if not self.server.is_up:
            return
        self.server.sent.append((self.command, self.path, len(content)))
        self.send_response(status)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix(_PATH) or "index.html"
        if name in self.server.instead:
            self._send(200, name, self.server.instead[name].encode())
        elif (path := self.server.folder / name) in self.server.folder.rglob("*"):
            self._send(200, name, path.read_bytes())
        else:
            self._send(404)

    def do_POST(self) -> None:
        self._send(200)

    def log_message(self, format: str, *arguments: Any) -> None:
        pass


class Host(ThreadingHTTPServer):
    """It sends no special header, compresses nothing, and lets the browser cache nothing."""

    request_queue_size = 64

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder, self.is_up = folder, True
        #: The text to send under a name, in place of any file.
        self.instead: dict[str, str] = {}
        #: The method, the path and the size of each answer.
        self.sent: list[tuple[str, str, int]] = []
        self.link = f"http://127.0.0.1:{self.server_port}{_PATH}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, *request: Any) -> None:
        """A page that is closed leaves its downloads unfinished."""


class _FromSource:
    """A function that is pickled as its source, since the browser's Python is another."""

    def __init__(self, source: str, expression: str) -> None:
        self._code = f"exec({source!r}, globals()) or (lambda _: {{'value': {expression}}})"

    def __call__(self) -> Any: ...

    def __reduce__(self) -> tuple[Any, ...]:
        return eval, (self._code, {})


def in_a_worker(page: Page, source: str, expression: str) -> Any:
    """The value of an expression, after some source has run in one of the site's own workers."""
    work = pickle.dumps(Work(_FromSource(source, expression), (), ""))
    state = page.evaluate(
        """async (work) => {
            const beside = document.querySelector("script[src$='too-old.js']").src;
            const { Python } = await import(new URL("python.js", beside));
            if (window.trial?.isSpent ?? true) window.trial = new Python();
            return (await window.trial.call("work", work)).answer;
        }""",
        base64.b64encode(work).decode(),
    )
    assert "result" in state, state
    return state["result"]["value"]
