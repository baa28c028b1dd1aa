"""Long work, each piece in a process of its own, so that it holds up no move and can be stopped."""

import json
import math
import os
import pickle
import secrets
import subprocess
import sys
import threading
from contextlib import suppress
from time import monotonic

import psutil

from threetwofive.app.work import Work, passing_failure
from threetwofive.common.frozen import Json

MOST_RUNNING, _MOST_REMEMBERED = 4, 40
#: In seconds. A tab in the background may ask only once a minute.
LONGEST_RUN, _LONGEST_UNWATCHED = 15 * 60, 150
_BETWEEN_LOOKS = 3  # By a page that is in sight.
#: A page that still wants the work asks for it again.
_LOST: Json = {"isLost": True}


class _Job:
    def __init__(self, work: Work) -> None:
        self.state: Json = {"done": 0, "total": None}
        self.began = monotonic()
        self.watched: dict[str, float] = {}  # When each ticket was last shown.
        command = [sys.executable, "-P", "-m", "threetwofive.app.worker", str(os.getpid())]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        task = pickle.dumps(work)
        threading.Thread(target=self._follow, args=(task,), daemon=True).start()

    @property
    def is_running(self) -> bool:
        return "done" in self.state

    @property
    def unwatched(self) -> float:
        return monotonic() - max(self.watched.values(), default=-math.inf)

    def _follow(self, task: bytes) -> None:
        with suppress(OSError, ValueError), self._process as process:
            assert process.stdin is not None
            assert process.stdout is not None
            process.stdin.write(task)
            process.stdin.close()
            for line in process.stdout:
                if self.is_running:
                    self.state = json.loads(line)
        if self.is_running:
            self.state = passing_failure("The work stopped before it was done.")

    def stop(self, state: Json) -> None:
        if self.is_running:
            self.state = state
            with suppress(psutil.Error):
                worker = psutil.Process(self._process.pid)
                for process in (*worker.children(recursive=True), worker):
                    with suppress(psutil.Error):
                        process.kill()


class Jobs:
    """Pages share a job, each by its own ticket. Only the event loop's thread may call these."""

    def __init__(self) -> None:
        self._jobs: dict[str, _Job] = {}

    def start(self, work: Work) -> Json:
        job = self._jobs.get(work.key)
        if job and work.is_remembered and "result" in job.state:
            return dict(job.state["result"])
        if not (job and job.is_running):
            if sum(each.is_running for each in self._jobs.values()) >= MOST_RUNNING:
                return passing_failure("Too much is being worked out. Wait, or cancel something.")
            finished = [key for key, each in self._jobs.items() if not each.is_running]
            for key in finished[:-_MOST_REMEMBERED]:
                del self._jobs[key]
            job = self._jobs[work.key] = _Job(work)
        job.watched[ticket := secrets.token_hex(8)] = monotonic()
        return {"job": ticket}

    def _job_of(self, ticket: str) -> _Job | None:
        return next((job for job in self._jobs.values() if ticket in job.watched), None)

    def state_of(self, ticket: str) -> Json:
        if (job := self._job_of(ticket)) is None:
            return _LOST
        job.watched[ticket] = monotonic()
        return job.state

    def cancel(self, ticket: str) -> None:
        """The work goes on if another page is waiting for it."""
        if job := self._job_of(ticket):
            del job.watched[ticket]
            if job.unwatched > _BETWEEN_LOOKS:
                job.stop(_LOST)

    def stop_the_overdue(self) -> None:
        for job in self._jobs.values():
            if monotonic() - job.began > LONGEST_RUN:
                job.stop({"error": f"The app stops any work after {LONGEST_RUN // 60} minutes."})
            elif job.unwatched > _LONGEST_UNWATCHED:
                job.stop(_LOST)

    def stop_all(self) -> None:
        for job in self._jobs.values():
            job.stop(_LOST)
