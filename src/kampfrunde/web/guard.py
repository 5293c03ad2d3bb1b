"""What every request must pass: its Host, its Origin, its role and a limit on its size."""

import ipaddress
import re
import socket
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kampfrunde.core import limits
from kampfrunde.web.keys import Keys, Role
from kampfrunde.web.language import words_for

# By a path's first part. Whatever is not listed here is the GM's alone.
_OPEN_TO: dict[str, set[Role]] = {
    "static": {"gm", "guest", "player", "screen"},
    "play": {"gm", "guest", "player"},
    "screen": {"gm", "screen"},
}
_UPLOAD_BYTES = {
    re.compile("/fights/file|/api/v1/fights"): limits.FILE_BYTES + 1_000_000,
    re.compile("/fights/[0-9]+/map-file"): limits.MAP_FILE_BYTES + 1_000_000,
}
_COMMAND_BYTES = 100_000
_HOST = re.compile(r"(?:\[([0-9a-f:]+)\]|([a-z0-9.-]+))(?::[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def area_of(request: HTTPConnection) -> str:
    """Empty for the paths that are the GM's alone."""
    first: str = request.scope["path"].removeprefix("/").partition("/")[0]
    return first if first in _OPEN_TO else ""


def is_let_in(request: HTTPConnection, keys: Keys) -> bool:
    return not keys.roles(request).isdisjoint(_OPEN_TO.get(area_of(request), {"gm"}))


class Guard:
    def __init__(self, app: ASGIApp, keys: Keys, lan: bool) -> None:
        self._app = app
        self._keys = keys
        self._lan = lan

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        objection = self._objection(request)
        if scope["type"] == "websocket":
            await (
                send({"type": "websocket.close"}) if objection else self._app(scope, receive, send)
            )
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        if objection:
            await _refusal(request, *objection)(scope, receive, send_with_headers)
        elif "key" in request.query_params and scope["method"] == "GET":
            await self._welcome(request)(scope, receive, send_with_headers)
        else:
            await self._pass_on(request, receive, send_with_headers)

    def _objection(self, request: HTTPConnection) -> tuple[int, str] | None:
        host = request.headers.get("host", "").lower()
        if not self._is_own(host):
            return 403, "error.foreign_host"
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return 403, "error.foreign_origin"
        if is_let_in(request, self._keys):
            return None
        for_players = area_of(request) in ("play", "screen")
        return 401, "error.no_invitation" if for_players else "error.no_secret"

    def _is_own(self, host: str) -> bool:
        """A page that rebinds its own name to this machine still sends that name."""
        match = _HOST.fullmatch(host)
        name = (match[1] or match[2]) if match else ""
        try:
            return ipaddress.ip_address(name).is_loopback or self._lan
        except ValueError:
            own = socket.gethostname().lower()
            return name == "localhost" or (self._lan and name in (own, f"{own}.local"))

    def _welcome(self, request: HTTPConnection) -> Response:
        """The key moves from the address bar into a cookie."""
        response = RedirectResponse("/" + quote(request.scope["path"].lstrip("/")), 303)
        self._keys.remember(response, request.query_params["key"])
        return response

    async def _pass_on(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        """The body is read here, since its declared length may be missing or untrue."""
        path = request.scope["path"]
        roomier = (size for paths, size in _UPLOAD_BYTES.items() if paths.fullmatch(path))
        limit = next(roomier, _COMMAND_BYTES)
        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > limit:
                refusal = _refusal(request, 413, "error.body_too_large", limit=limit // 1000)
                await refusal(request.scope, receive, send)
                return
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(request.scope, replay, send)


def _refusal(request: HTTPConnection, status: int, key: str, **values: int) -> Response:
    text = words_for(request).say(key, **values)
    if "text/html" in request.headers.get("accept", ""):
        return PlainTextResponse(text, status)
    return JSONResponse({"error": text, "code": key.removeprefix("error.")}, status)
