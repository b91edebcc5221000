"""Running the table's server until it is stopped."""

import socket

import uvicorn

from navalsim.play.web.app import MOST_BYTES, App
from navalsim.play.web.hub import Hub
from navalsim.play.web.listening import Listening

MOST_CONNECTIONS = 500


class Server(uvicorn.Server):
    def __init__(self, hub: Hub, listening: Listening) -> None:
        self._hub, self._listening, self._app = hub, listening, App(hub, listening.hosts)
        config = uvicorn.Config(
            self._app.asgi,
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,  # it would print the tokens
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MOST_CONNECTIONS,
            h11_max_incomplete_event_size=MOST_BYTES,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def run_table(self) -> None:
        for listener in self._listening.sockets:  # or each small event would wait for the last to be acknowledged
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._hub.start()
        try:
            self.run(self._listening.sockets)
        finally:
            self._hub.stop()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._app.close_streams()
        await super().shutdown(sockets)
