"""The application: its routes, behind the guard."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from kampfrunde.campaign.store import Campaign
from kampfrunde.core.errors import KampfrundeError, StorageError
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
    refusals,
)
from kampfrunde.web.guard import Guard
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
    app.exception_handler(KampfrundeError)(refusals.explain_error)
    app.exception_handler(RequestValidationError)(refusals.explain_invalid)
    app.exception_handler(HTTPException)(refusals.explain_http)
    return Guard(app, sittings, lan)
