"""What every request must pass: its Host, its Origin, its role, its campaign and its size."""

import ipaddress
import re
import socket
from urllib.parse import quote, urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.web.http.access import Keys, area_of, is_let_in
from kampfrunde.web.http.error_responses import refusal, wants_page
from kampfrunde.web.http.local_network import LocalNetwork
from kampfrunde.web.http.rendering import campaign_stamp, words_for
from kampfrunde.web.session.open_campaign import OTHER_CAMPAIGN, Campaigns

_UPLOAD_BYTES = {
    re.compile("/fights/file|/api/v1/fights|/import/.*"): limits.FILE_BYTES + 1_000_000,
    re.compile("/library/[a-z]+/[a-z]+_table/house"): 1_000_000,
    re.compile("/(fights|scene)/[0-9]+/map-file"): limits.MAP_FILE_BYTES + 1_000_000,
    re.compile("/portrait-files(/preview)?"): limits.MAP_FILE_BYTES,
}
_COMMAND_BYTES = 100_000
_STREAMED = "/campaigns/import"  # Too large to hold, so its route keeps to a limit itself.
_HOST = re.compile(r"(?:\[([0-9a-f:]+)\]|([a-z0-9.-]+))(?::[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, campaigns: Campaigns, network: LocalNetwork) -> None:
        self.app = app
        self.campaigns = campaigns
        self.network = network

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        open_campaign = scope["open_campaign"] = self.campaigns.current
        objection = self._objection(request, open_campaign.keys)
        if scope["type"] == "websocket":
            if objection:
                await send({"type": "websocket.close"})
            elif _is_stale(request, open_campaign.keys):
                await receive()
                await send({"type": "websocket.accept"})  # Only then is the page told the code.
                await send(OTHER_CAMPAIGN)
            else:
                await open_campaign.serve_socket(self.app, scope, receive, send)
            return
        campaign_stamp.set(open_campaign.keys.stamp)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                # Safari 15 does not count the page's own socket as 'self'.
                own_socket = "" if objection else f" ws://{request.headers['host']}"
                headers["Content-Security-Policy"] = _POLICY + own_socket
                if message["status"] == 401:
                    headers["WWW-Authenticate"] = "Bearer"
                # Briefly, so that an upgrade leaves no old script behind.
                is_asset = area_of(request) == "static" and not objection
                headers.setdefault("Cache-Control", "max-age=60" if is_asset else "no-store")
            await send(message)

        if objection:
            await _turn_away(request, *objection)(scope, receive, send_with_headers)
        elif "key" in request.query_params and scope["method"] == "GET":
            await _key_into_cookie(request, open_campaign.keys)(scope, receive, send_with_headers)
        elif _is_stale(request, open_campaign.keys):
            stale = refusal(request, 409, InputError("error.other_campaign"))
            await stale(scope, receive, send_with_headers)
        elif "campaign" in request.query_params and scope["method"] == "GET":
            await _without_stamp(request)(scope, receive, send_with_headers)
        elif scope["path"] == _STREAMED:
            await self.app(scope, receive, send_with_headers)
        else:
            await self._pass_on(request, receive, send_with_headers)

    def _objection(self, request: HTTPConnection, keys: Keys) -> tuple[int, str] | None:
        host = request.headers.get("host", "").lower()
        if not self._is_own(host):
            return 403, "error.foreign_host"
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return 403, "error.foreign_origin"
        if is_let_in(request, keys):
            return None
        for_players = area_of(request) in ("play", "screen")
        return 401, "error.no_invitation" if for_players else "error.no_secret"

    def _is_own(self, host: str) -> bool:
        """Guards against DNS rebinding: such a page still sends its own name as the Host."""
        match = _HOST.fullmatch(host)
        name = (match[1] or match[2]) if match else ""
        lan = self.network.is_open
        try:
            return ipaddress.ip_address(name).is_loopback or lan
        except ValueError:
            own = socket.gethostname().lower()
            return name == "localhost" or (lan and name in (own, f"{own}.local"))

    async def _pass_on(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        """The body is read here, since its declared length may be missing or untrue."""
        path = request.scope["path"]
        larger = (size for paths, size in _UPLOAD_BYTES.items() if paths.fullmatch(path))
        limit = next(larger, _COMMAND_BYTES)
        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > limit:
                too_large = InputError("error.body_too_large", limit=limit // 1000)
                await refusal(request, 413, too_large)(request.scope, receive, send)
                return
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self.app(request.scope, replay, send)


def _is_stale(request: HTTPConnection, keys: Keys) -> bool:
    """A page names its campaign. A script need not, and then gets the one that is open."""
    named = request.headers.get("x-campaign") or request.query_params.get("campaign")
    return bool(named) and named != keys.stamp


def _own_path(request: HTTPConnection) -> str:
    return "/" + quote(request.scope["path"].lstrip("/"))


def _key_into_cookie(request: HTTPConnection, keys: Keys) -> Response:
    """The key moves from the address bar into a cookie."""
    response = RedirectResponse(_own_path(request), 303)
    keys.remember(response, request.query_params["key"])
    return response


def _without_stamp(request: HTTPConnection) -> Response:
    """A link has named the right campaign, which the address bar need not show."""
    kept = [each for each in request.query_params.multi_items() if each[0] != "campaign"]
    query = urlencode(kept)
    return RedirectResponse(_own_path(request) + (query and f"?{query}"), 303)


def _turn_away(request: HTTPConnection, status: int, key: str) -> Response:
    """Browsers get plain text, since they may not load a page's style sheet either."""
    if wants_page(request):
        return PlainTextResponse(words_for(request).say(key), status)
    return refusal(request, status, InputError(key))
