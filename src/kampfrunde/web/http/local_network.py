"""Whether the table is open to the local network. It is not stored, so a restart closes it."""

import asyncio
from collections.abc import Awaitable, Callable


class LocalNetwork:
    def __init__(self, is_open: bool) -> None:
        self.is_open = is_open
        # Set by the server that has the port. If it raises, nothing has changed.
        self.move_port: Callable[[bool], Awaitable[None]] | None = None
        self._switching = asyncio.Lock()

    async def switch(self, is_open: bool) -> None:
        async with self._switching:
            if self.move_port and is_open != self.is_open:
                await self.move_port(is_open)
            self.is_open = is_open
