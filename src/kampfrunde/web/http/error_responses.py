"""How an error becomes a response."""

from typing import Literal

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Match

from kampfrunde.core.base.errors import (
    IllegalAnswer,
    InputError,
    KampfrundeError,
    NotFound,
    StaleQuestion,
    StorageError,
)
from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import Record
from kampfrunde.web.http.access import area_of
from kampfrunde.web.http.rendering import render, words_for

Code = Literal["malformed", "illegal", "not_let_in", "not_found", "stale", "too_large", "storage"]

_CODES: dict[int, Code] = {
    401: "not_let_in",
    403: "not_let_in",
    404: "not_found",
    409: "stale",
    413: "too_large",
    507: "storage",
}


class Problem(Record):
    error: str
    code: Code


def wants_page(request: HTTPConnection) -> bool:
    return "text/html" in request.headers.get("accept", "") and not _is_api(request)


def _is_api(request: HTTPConnection) -> bool:
    path: str = request.scope["path"]
    return path.startswith("/api/")


def refusal(request: HTTPConnection, status: int, error: KampfrundeError) -> Response:
    words = words_for(request)
    text = words.error(error)
    if wants_page(request):
        page = render("shared/error_page.html", words, problem=text, home=f"/{area_of(request)}")
        return HTMLResponse(page, status)
    if not _is_api(request):
        # Our own pages get the text's key. It may change, so scripts get a fixed code instead.
        return JSONResponse({"error": text, "code": error.message.key.partition(".")[2]}, status)
    code = _CODES.get(status, "illegal" if isinstance(error, IllegalAnswer) else "malformed")
    return JSONResponse(Problem(error=text, code=code).model_dump(), status)


async def explain_error(request: HTTPConnection, error: KampfrundeError) -> Response:
    if isinstance(error, StorageError):
        # Players are not told the cause, which names the GM's files.
        shown = StorageError("error.ask_the_gm") if area_of(request) else error
        return refusal(request, 507, shown)
    if isinstance(error, StaleQuestion):
        return refusal(request, 409, error)
    return refusal(request, 404 if isinstance(error, NotFound) else 422, error)


async def explain_invalid(request: HTTPConnection, failure: RequestValidationError) -> Response:
    details = failure.errors()[0]
    cause = details.get("ctx", {}).get("error")
    if not isinstance(cause, KampfrundeError):
        where = quoted(".".join(map(str, details["loc"])))
        cause = InputError("error.bad_request", where=where, cause=quoted(details["msg"]))
    return await explain_error(request, cause)


async def explain_http(request: HTTPConnection, failure: HTTPException) -> Response:
    key = "error.no_such_page" if failure.status_code == 404 else "error.bad_request"
    error = InputError(key, where=request.scope.get("method"), cause=failure.detail)
    response = refusal(request, failure.status_code, error)
    if failure.status_code == 405:
        response.headers["Allow"] = ", ".join(_methods_of(request))
    return response


def _methods_of(request: HTTPConnection) -> list[str]:
    """Starlette would name only those of the path's first route."""
    return [
        method
        for method in ("GET", "POST", "PUT", "DELETE")
        if any(
            route.matches({**request.scope, "method": method})[0] is Match.FULL
            for route in request.app.routes
        )
    ]
