"""The port, and a server that can move it between loopback and the local network."""

import asyncio
import socket
from collections.abc import Callable

import uvicorn

from kampfrunde.core.base.errors import InputError

LOOPBACK = "127.0.0.1"
_PORTS_TRIED = 20


def listen_near(port: int, lan: bool) -> socket.socket:
    """On that port, or else on the next free one."""
    cause = ""
    for candidate in (*range(port, min(port + _PORTS_TRIED, 65536)), 0):
        try:
            return _listen(candidate, lan)
        except OSError as error:
            cause = error.strerror or ""
    raise InputError("error.cannot_listen", cause=cause)


def _listen(port: int, lan: bool) -> socket.socket:
    listener = socket.create_server(("0.0.0.0" if lan else LOOPBACK, port))
    # Connections inherit this; without it a small reply can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, stop_work: Callable[[], None]) -> None:
        super().__init__(config)
        self._stop_work = stop_work

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        """Windows' usual loop closes the port for good if a connection is reset during accept."""
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Open requests are waited for, so their long work is stopped first."""
        self._stop_work()
        await super().shutdown(sockets)

    async def move_port(self, lan: bool) -> None:
        """Connections through loopback go on. Leaving the local network ends all others."""
        (old,) = self.servers
        port = old.sockets[0].getsockname()[1]
        old.close()  # First, since Linux lets only one of the two have the port.
        try:
            listener = _listen(port, lan)
        except OSError as error:
            await self._accept_on(_listen(port, not lan))
            raise InputError("error.port_taken", port=port, cause=error.strerror) from None
        await self._accept_on(listener)
        if not lan:
            for connection in list(self.server_state.connections):
                if connection.transport.get_extra_info("sockname")[0] != LOOPBACK:
                    connection.transport.abort()  # Closing would wait for a phone that sleeps.

    async def _accept_on(self, listener: socket.socket) -> None:
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        accepting = await asyncio.get_running_loop().create_server(
            lambda: protocol(self.config, self.server_state, self.lifespan.state),
            sock=listener,
            backlog=self.config.backlog,
        )
        self.servers = [accepting]
