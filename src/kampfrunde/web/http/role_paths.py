"""Which roles may use which paths."""

from starlette.requests import HTTPConnection

from kampfrunde.web.http.keys import Keys, Role

# By a path's first part. Whatever is not listed here is the GM's alone.
_OPEN_TO: dict[str, set[Role]] = {
    "static": {"gm", "guest", "player", "screen"},
    "play": {"gm", "guest", "player"},
    "screen": {"gm", "screen"},
}


def area_of(request: HTTPConnection) -> str:
    """Empty for the paths that are the GM's alone."""
    first: str = request.scope["path"].removeprefix("/").partition("/")[0]
    return first if first in _OPEN_TO else ""


def is_let_in(request: HTTPConnection, keys: Keys) -> bool:
    return not keys.roles(request).isdisjoint(_OPEN_TO.get(area_of(request), {"gm"}))
