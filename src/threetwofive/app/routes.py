"""The server's addresses: the pages' own files, and one for each question."""

import asyncio
import json
import mimetypes
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from threetwofive.app.guard import Door, Guard
from threetwofive.app.jobs import Jobs
from threetwofive.app.lanes import LANES, asked_in, lane_of, most_bytes
from threetwofive.app.messages import refusal_json
from threetwofive.app.questions import Asked
from threetwofive.app.store import Store
from threetwofive.app.work import Work, passing_failure
from threetwofive.common.errors import InputError, ThreeTwoFiveError
from threetwofive.common.frozen import Json
from threetwofive.display import html

WEB = Path(__file__).parent / "web"
_MOST_WAITING = 32
#: Python asks the system for these. Windows often says text/plain, and a browser refuses that.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


def _json(content: Json, status: int = 200) -> Response:
    return Response(json.dumps(content), status, media_type="application/json")


async def _asked(name: str, request: Request) -> Asked:
    # A form on another site cannot send this type, even from a browser that names no origin.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise InputError("A request must be JSON.")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes(name):
            break
    return asked_in(name, bytes(body))


class _Answering:
    def __init__(self, store: Store) -> None:
        self._store, self._jobs = store, Jobs()
        self._threads = {lane: ThreadPoolExecutor(1, lane) for lane in LANES}
        self._waiting = dict.fromkeys(LANES, 0)

    async def question(self, request: Request) -> Response:
        name = request.path_params["name"]
        asked = await _asked(name, request)
        if name == "job":
            return _json(self._jobs.state_of(asked.text("job")))
        if name == "cancel":
            self._jobs.cancel(asked.text("job"))
            return _json({})
        if self._waiting[lane := lane_of(name)] >= _MOST_WAITING:
            return _json(passing_failure("The app is busy."), 429)
        self._waiting[lane] += 1
        try:
            work = self._threads[lane].submit(LANES[lane][name], self._store, asked)
            answer = await asyncio.wrap_future(work)
        finally:
            self._waiting[lane] -= 1
        return _json(self._jobs.start(answer) if isinstance(answer, Work) else answer)

    @asynccontextmanager
    async def lifespan(self, app: Starlette) -> AsyncIterator[None]:
        async def watch() -> None:
            while True:
                await asyncio.sleep(5)
                self._jobs.stop_the_overdue()

        watching = asyncio.create_task(watch())
        try:
            yield
        finally:
            watching.cancel()
            self._jobs.stop_all()
            for thread in self._threads.values():
                thread.shutdown(wait=False, cancel_futures=True)


async def _index(request: Request) -> Response:
    return FileResponse(WEB / "index.html")


async def _frame(request: Request) -> Response:
    """It has a policy of its own inside it, to which only this can be added."""
    policy = {"Content-Security-Policy": "frame-ancestors 'self'"}
    return FileResponse(WEB / "frame.html", headers=policy)


async def _refusal(request: Request, error: Exception) -> Response:
    assert isinstance(error, ThreeTwoFiveError)
    return _json(refusal_json(error), 400)


async def _to_nobody(request: Request, error: Exception) -> Response:
    return Response(status_code=400)


def app_for(store: Store, door: Door) -> Starlette:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    answering = _Answering(store)
    return Starlette(
        routes=[
            Route("/", _index),
            Route("/api/{name}", answering.question, methods=["POST"]),
            Route("/app/web/frame.html", _frame),
            Mount("/app/web", StaticFiles(directory=WEB)),
            Mount("/display/web", StaticFiles(directory=html.WEB)),
        ],
        middleware=[Middleware(Guard, door=door)],
        exception_handlers={ThreeTwoFiveError: _refusal, ClientDisconnect: _to_nobody},
        lifespan=answering.lifespan,
    )
