"""The application: its routes, and how an error becomes a response."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from kampfrunde.campaign.store import Campaign
from kampfrunde.core.errors import InputError, KampfrundeError, StaleQuestion, StorageError
from kampfrunde.core.names import quoted
from kampfrunde.web import (
    api_v1,
    builder,
    campaigns,
    catalogue,
    gallery_routes,
    imports,
    invitations,
    log_file,
    map_files,
    map_routes,
    pages,
    party,
)
from kampfrunde.web.guard import Guard, area_of
from kampfrunde.web.language import words_for
from kampfrunde.web.rendering import render
from kampfrunde.web.sitting import Sittings

_PRIVATE_ROUTES = (
    imports,
    pages,
    map_routes,
    map_files,
    invitations,
    gallery_routes,
    party,
    catalogue,
    campaigns,
    log_file,
    builder,
)
_NOT_FOUND = (
    "error.no_such_fight",
    "error.fight_deleted",
    "error.no_such_page",
    "error.no_such_entry",
    "error.no_such_campaign",
)
_DESCRIPTION = "Send the key of the game master's link as a bearer token. `?lang=de` gives German."


def create_app(
    campaign: Campaign, secret: str, lan: bool = False, refusal: StorageError | None = None
) -> ASGIApp:
    """Changing to a campaign beside this one closes it. `refusal` is why it is not the last one."""
    sittings = Sittings(campaign, secret, refusal)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        sittings.close()

    # FastAPI's own documentation pages load from a CDN, so they are off.
    app = FastAPI(
        title="Kampfrunde",
        version="1",
        description=_DESCRIPTION,
        openapi_url="/api/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.sittings, app.state.lan = sittings, lan
    # This only describes the token; the guard checks it.
    app.include_router(api_v1.router, dependencies=[Depends(HTTPBearer(auto_error=False))])
    for private in _PRIVATE_ROUTES:
        app.include_router(private.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("kampfrunde.web", "static")]))
    for kind in (KampfrundeError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    return Guard(app, sittings, lan)


async def _explain(request: Request, failure: Exception) -> Response:
    if isinstance(failure, HTTPException):
        key = "error.no_such_page" if failure.status_code == 404 else "error.bad_request"
        error: KampfrundeError = InputError(key, where=request.method, cause=failure.detail)
    elif isinstance(failure, RequestValidationError):
        details = failure.errors()[0]
        cause = details.get("ctx", {}).get("error")
        where = quoted(".".join(map(str, details["loc"])))
        malformed = InputError("error.bad_request", where=where, cause=quoted(details["msg"]))
        error = cause if isinstance(cause, KampfrundeError) else malformed
    else:
        assert isinstance(failure, KampfrundeError)
        error = failure
    status = failure.status_code if isinstance(failure, HTTPException) else _status(error)
    if isinstance(error, StorageError) and area_of(request):
        error = StorageError("error.ask_the_gm")  # The true cause names the GM's files.
    words = words_for(request)
    if "text/html" in request.headers.get("accept", ""):
        home = f"/{area_of(request)}"
        page = render("problem.html", words, problem=words.error(error), home=home)
        return HTMLResponse(page, status)
    return JSONResponse(
        {"error": words.error(error), "code": error.message.key.partition(".")[2]}, status
    )


def _status(error: KampfrundeError) -> int:
    if isinstance(error, StorageError):
        return 507
    if isinstance(error, StaleQuestion):
        return 409
    return 404 if error.message.key in _NOT_FOUND else 422
