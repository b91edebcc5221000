"""What every request must pass before anything is done for it. docs/serving.md states these limits."""

import secrets
import time
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from navalsim.play.web.requests import Refused
from navalsim.play.web.tickets import Ticket

REQUESTS_A_SECOND, BURST = 30, 200  # for a seat
_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class _Allowance:
    """A token bucket."""

    def __init__(self) -> None:
        self._left, self._counted = float(BURST), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left, self._counted = min(BURST, self._left + (now - self._counted) * REQUESTS_A_SECOND), now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed


class Guard:
    """Lets through a request whose path begins with a seat's token, and puts her `ticket` in its scope."""

    def __init__(self, app: ASGIApp, tickets: list[Ticket], hosts: Collection[str]) -> None:
        self._app, self._hosts = app, hosts
        self._allowances = {ticket: _Allowance() for ticket in tickets}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        try:
            scope["ticket"] = self._admit(scope)
        except Refused as refusal:
            app = refusal_of(refusal, as_text=scope["method"] == "GET")
        await app(scope, receive, send_with_headers)

    def _admit(self, scope: Scope) -> Ticket:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts or any(origin != f"http://{host}" for origin in headers.getlist("origin")):
            raise Refused(403, "this table answers only its own pages, at the address in its links")
        token = scope["path"].removeprefix("/").partition("/")[0].encode(errors="replace")
        ticket = next((each for each in self._allowances if secrets.compare_digest(each.token.encode(), token)), None)
        if ticket is None:
            raise Refused(403, "this is no seat's link; ask the referee for yours")
        if not self._allowances[ticket].spend():
            raise Refused(429, "too many requests; wait a moment")
        return ticket


def refusal_of(refusal: Refused, as_text: bool = False) -> Response:
    """The connection is closed, so that what is left of a large request is never read."""
    headers = {"connection": "close"} if refusal.status in (403, 408, 413) else {}
    headers |= {"retry-after": "1"} if refusal.status == 429 else {}
    if as_text:
        return PlainTextResponse(f"Refused: {refusal}.", refusal.status, headers)
    return JSONResponse({"error": str(refusal)}, refusal.status, headers)
