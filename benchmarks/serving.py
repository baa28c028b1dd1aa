"""The app as a process of its own. THREETWOFIVE_COMMAND may name an installed command to run."""

import json
import os
import re
import subprocess
import sys
import time
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path
from typing import Any, NamedTuple, Self

COMMAND = os.environ.get("THREETWOFIVE_COMMAND")


class Response(NamedTuple):
    status: int
    headers: HTTPMessage
    text: str


class Served:
    def __init__(self, folder: Path, *flags: str) -> None:
        self.folder, self._flags, self.port = folder, flags, 0
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.kill()

    def start(self) -> None:
        command = [COMMAND] if COMMAND else [sys.executable, "-m", "threetwofive"]
        flags = ["--no-browser", "--port", str(self.port), "--data", str(self.folder), *self._flags]
        self.process = subprocess.Popen(
            [*command, "serve", *flags], stdout=subprocess.PIPE, text=True
        )
        assert self.process.stdout is not None
        self.link = self.process.stdout.readline().split()[-1]
        ((self.host, port),) = re.findall(r"http://(.*):(\d+)", self.link)
        self.port = int(port)

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def request(self, method: str, path: str, body: str | None = None, **headers: str) -> Response:
        connection = HTTPConnection(self.host, self.port, timeout=120)
        connection.request(method, path, body, {"Content-Type": "application/json", **headers})
        with connection.getresponse() as got:
            response = Response(got.status, got.headers, got.read().decode())
        connection.close()
        return response

    def ask(self, question: str, /, **content: object) -> Any:
        return json.loads(self.request("POST", f"/api/{question}", json.dumps(content)).text)

    def work(self, question: str, /, **content: object) -> Any:
        """As `ask`, but it waits for long work."""
        answer = self.ask(question, **content)
        job = answer.get("job")
        while job and "error" not in answer and "result" not in answer:
            time.sleep(0.05)
            answer = self.ask("job", job=job)
        return answer.get("result", answer)
