"""Work that ends when its page no longer waits for it."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from fastapi import Request


async def while_wanted(
    request: Request, work: Coroutine[Any, Any, dict[str, Any]]
) -> dict[str, Any]:
    """The page hangs up when its draft changes or it is left, and that ends the work."""
    working, hanging_up = asyncio.create_task(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait((working, hanging_up), return_when=asyncio.FIRST_COMPLETED)
        return working.result() if working.done() else {}
    finally:
        working.cancel()
        hanging_up.cancel()
