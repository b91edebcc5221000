"""The table's HTTP face. Under its token a seat has a page, the page's files, a stream of events, and `ask`."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from pathlib import Path

import jinja2
import msgspec
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from navalsim.errors import InputError
from navalsim.play.web.guard import Guard, refusal_of
from navalsim.play.web.hub import Hub, message
from navalsim.play.web.requests import AnyRequest, Refused
from navalsim.play.web.tickets import Ticket
from navalsim.views.page import export

ASSETS = Path(__file__).parent / "assets"
MOST_BYTES, BODY_SECONDS = 16_384, 10  # for a request's body
MOST_WAITING = 16  # a seat's requests that are not yet answered
MOST_BEHIND = 2_000  # events that a screen has not taken. It is then cut off, and catches up when it connects again
PULSE_SECONDS = 5  # a screen that hears nothing for longer knows that it has lost the table
_TYPES = {".js": "text/javascript", ".css": "text/css", "": "text/html"}


class _Stream:
    """A screen's events, on their way from the hub's thread."""

    def __init__(self, ticket: Ticket) -> None:
        self.ticket, self._loop = ticket, asyncio.get_running_loop()
        self._events: asyncio.Queue[bytes] = asyncio.Queue()
        self._closed = False

    def send(self, message: bytes) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self._put, message)

    def close(self) -> None:
        self.send(b"")

    def _put(self, event: bytes) -> None:
        if not self._closed:
            self._closed = not event or self._events.qsize() >= MOST_BEHIND
            self._events.put_nowait(b"" if self._closed else event)

    async def next(self) -> bytes:
        """Empty at the end."""
        try:
            async with asyncio.timeout(PULSE_SECONDS):
                return await self._events.get()
        except TimeoutError:
            return message("pulse", None)


class App:
    def __init__(self, hub: Hub, hosts: Collection[str]) -> None:
        self._hub, self._files = hub, _files()
        self._streams: set[_Stream] = set()
        self._waiting: Counter[Ticket] = Counter()
        routes = [
            Route("/{token}/events", self._events),
            Route("/{token}/ask", self._ask, methods=["POST"]),
            *(Route(f"/{{token}}/{name}", self._file) for name in self._files),
        ]
        self.asgi = Guard(Starlette(routes=routes), hub.table.kept.tickets, hosts)

    def close_streams(self) -> None:
        for stream in self._streams:
            stream.close()

    async def _file(self, request: Request) -> Response:
        name = request.scope["path"].rpartition("/")[2]
        return Response(self._files[name], media_type=_TYPES[Path(name).suffix])

    async def _events(self, request: Request) -> Response:
        async def events() -> AsyncIterator[bytes]:
            self._streams.add(stream := _Stream(request.scope["ticket"]))
            self._hub.join(stream)
            try:
                while event := await stream.next():
                    yield event
            finally:
                self._streams.discard(stream)
                self._hub.leave(stream)

        return StreamingResponse(events(), media_type="text/event-stream")

    async def _ask(self, request: Request) -> Response:
        ticket = request.scope["ticket"]
        self._waiting[ticket] += 1
        try:
            if self._waiting[ticket] > MOST_WAITING:
                raise Refused(429, "too many requests at once; wait a moment")
            answer = await asyncio.wrap_future(self._hub.ask(ticket, await _read(request)))
            return Response(msgspec.json.encode(answer), media_type="application/json")
        except InputError as error:
            return refusal_of(Refused(422, str(error)))
        except Refused as refusal:
            return refusal_of(refusal)
        finally:
            self._waiting[ticket] -= 1


async def _read(request: Request) -> AnyRequest:
    too_large, body = Refused(413, f"a request may have {MOST_BYTES:,} bytes"), b""
    if int(request.headers.get("content-length", 0)) > MOST_BYTES:
        raise too_large
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > MOST_BYTES:
                    raise too_large
        asked: AnyRequest = msgspec.json.decode(body, type=AnyRequest)
    except (TimeoutError, ClientDisconnect):
        raise Refused(408, "the request did not come whole") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused(400, f"not a request that the table knows: {error}") from None
    return asked


def _files() -> dict[str, str]:
    """Read once, at the start: no request ever leads to a file. They are the same for every seat and every game."""
    own = {path.name: path.read_text(encoding="utf-8") for path in ASSETS.iterdir() if path.is_file()}
    page = jinja2.Template(own["page.html"]).render(markup=export.markup())
    served = {name: text for name, text in own.items() if name.endswith((".js", ".css"))}
    return served | {"": page, "replay.js": export.script(), "replay.css": export.style()}
