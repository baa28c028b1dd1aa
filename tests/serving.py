"""The app as a process of its own. THREETWOFIVE_COMMAND may name an installed command to test."""

import json
import os
import re
import subprocess
import sys
import time
from http.client import HTTPConnection

COMMAND = os.environ.get("THREETWOFIVE_COMMAND")


class Served:
    def __init__(self, folder, *flags):
        self.folder, self._flags, self.port = folder, flags, 0
        self.start()

    def start(self):
        command = [COMMAND] if COMMAND else [sys.executable, "-m", "threetwofive"]
        flags = ["--no-browser", "--port", str(self.port), "--data", str(self.folder), *self._flags]
        self.process = subprocess.Popen(
            [*command, "serve", *flags], stdout=subprocess.PIPE, text=True
        )
        self.link = self.process.stdout.readline().split()[-1]
        self.host, port = re.match(r"http://(.*):(\d+)", self.link).groups()
        self.port = int(port)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def request(self, method, path, body=None, **headers):
        connection = HTTPConnection(self.host, self.port, timeout=120)
        connection.request(method, path, body, {"Content-Type": "application/json", **headers})
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def ask(self, question, /, **content):
        return json.loads(self.request("POST", f"/api/{question}", json.dumps(content)).text)

    def work(self, question, /, **content):
        """As `ask`, but it waits for long work."""
        answer = self.ask(question, **content)
        job = answer.get("job")
        while job and "error" not in answer and "result" not in answer:
            time.sleep(0.05)
            answer = self.ask("job", job=job)
        return answer.get("result", answer)
