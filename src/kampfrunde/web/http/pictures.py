"""Reading an uploaded picture away from the event loop, and sending a stored one."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from starlette.responses import Response

from kampfrunde.core.base.errors import NotFound

Read = TypeVar("Read")

_CACHED = {"Cache-Control": "private, max-age=86400, immutable"}  # Other bytes get another address.
_reader = ThreadPoolExecutor(max_workers=1, thread_name_prefix="picture")


async def one_at_a_time(read: Callable[..., Read], *given: Any) -> Read:
    """A picture within the limits can take several hundred MB to decode."""
    return await asyncio.get_running_loop().run_in_executor(_reader, read, *given)


def picture_response(found: tuple[str, bytes] | None) -> Response:
    """One that may not be seen is passed as None, and refused like one that does not exist."""
    if found is None:
        raise NotFound("error.no_such_page")
    media_type, data = found
    return Response(data, media_type=media_type, headers=_CACHED)
