"""Who may talk to the app. It is for one person's own browser, so it trusts no other site."""

import ipaddress
import secrets
import socket
from dataclasses import dataclass

import psutil
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
_LOCAL_NAMES = (LOOPBACK, "localhost")
PAGE_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'"
_HEADERS = {
    "Content-Security-Policy": f"{PAGE_POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def _own_addresses() -> list[str]:
    """This machine's addresses on its networks."""
    found = (
        a for each in psutil.net_if_addrs().values() for a in each if a.family == socket.AF_INET
    )
    return [each.address for each in found if not ipaddress.ip_address(each.address).is_loopback]


@dataclass(frozen=True)
class Door:
    """The names by which the app is reached, and the key to it if other machines can reach it."""

    names: tuple[str, ...]  # The first is for this machine's own browser.
    port: int
    key: str = ""

    @classmethod
    def at(cls, host: str, address: str, port: int) -> "Door":
        """`host` is as it was typed, and `address` the one that is listened on."""
        if address == LOOPBACK:
            return cls(_LOCAL_NAMES, port)
        is_everywhere = ipaddress.ip_address(address).is_unspecified
        names = (*_LOCAL_NAMES, *_own_addresses()) if is_everywhere else (host.lower(), address)
        return cls(tuple(dict.fromkeys(names)), port, secrets.token_urlsafe(16))

    def link(self, name: str) -> str:
        return f"http://{name}:{self.port}/" + f"?key={self.key}" * bool(self.key)

    @property
    def links_for_others(self) -> list[str]:
        return [self.link(name) for name in self.names if name not in _LOCAL_NAMES]

    def is_named(self, host: str) -> bool:
        name, _, port = host.lower().partition(":")
        return name in self.names and (port or "80") == str(self.port)

    def is_key(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self.key.encode())


class Guard:
    def __init__(self, app: ASGIApp, door: Door) -> None:
        self._app, self._door, self._cookie = app, door, f"threetwofive-{door.port}"

    def _instead(self, request: Request) -> Response | None:
        """The answer to a request that is not let through."""
        door, host = self._door, request.headers.get("host", "")
        is_foreign = request.headers.get("origin", f"http://{host}") != f"http://{host}"
        if is_foreign or not door.is_named(host):
            return PlainTextResponse("This app answers only its own pages.", 403)
        if door.key and door.is_key(request.query_params.get("key", "")):
            response = RedirectResponse("/", 303)  # So that the key leaves the address bar.
            response.set_cookie(self._cookie, door.key, httponly=True, samesite="lax")
            return response
        if door.key and not door.is_key(request.cookies.get(self._cookie, "")):
            return PlainTextResponse(
                "Open the whole link that `threetwofive serve` printed, and allow its cookie.", 403
            )
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        instead = self._instead(Request(scope)) if scope["type"] == "http" else None
        await (instead or self._app)(scope, receive, with_headers)
