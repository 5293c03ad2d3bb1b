"""The application: its routes, behind the guard."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Query
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.core.base.errors import KampfrundeError, StorageError
from kampfrunde.core.base.records import LANGUAGES
from kampfrunde.web import api_v1, campaign_routes
from kampfrunde.web.battlemap import routes as map_routes
from kampfrunde.web.builder import routes as builder_routes
from kampfrunde.web.evening import routes as evening_routes
from kampfrunde.web.gm import job_routes
from kampfrunde.web.gm import routes as gm_routes
from kampfrunde.web.http import error_responses
from kampfrunde.web.http.local_network import LocalNetwork
from kampfrunde.web.library import hit_guide_routes, import_routes, party_routes
from kampfrunde.web.library import routes as library_routes
from kampfrunde.web.players import invitations
from kampfrunde.web.players import routes as player_routes
from kampfrunde.web.portraits import routes as portrait_routes
from kampfrunde.web.review import routes as review_routes
from kampfrunde.web.scenes import routes as scene_routes
from kampfrunde.web.session.guard import Guard
from kampfrunde.web.session.open_campaign import Campaigns

_PRIVATE_ROUTES = (
    gm_routes,
    import_routes,
    hit_guide_routes,
    map_routes,
    portrait_routes,
    invitations,
    player_routes,
    review_routes,
    party_routes,
    library_routes,
    campaign_routes,
    builder_routes,
    evening_routes,
    scene_routes,
    job_routes,
)
_DESCRIPTION = "Send the key of the game master's link as a bearer token. `?lang=de` gives German."
_LANGUAGE = f"The texts' language: {' or '.join(LANGUAGES)}. By default as in `Accept-Language`."
# Python would ask Windows' registry, where `.js` may be plain text, which no browser runs.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


async def _describe_language(lang: Annotated[str, Query(description=_LANGUAGE)] = "") -> None:
    pass


@cache
def _router() -> APIRouter:
    """Routes hold no state and are slow to prepare, so all applications of a process share them."""
    router = APIRouter()
    # These only describe the token and the language; the guard and `words_for` read them.
    described = [Depends(HTTPBearer(auto_error=False)), Depends(_describe_language)]
    router.include_router(api_v1.router, dependencies=described)
    for private in _PRIVATE_ROUTES:
        router.include_router(private.router, include_in_schema=False)
    return router


def create_app(
    campaign: Campaign, secret: str, lan: bool = False, refusal: StorageError | None = None
) -> Guard:
    """`refusal` says why the campaign used last could not be opened, if this one replaces it."""
    campaigns = Campaigns(campaign, secret, refusal)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        campaigns.close()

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
    app.state.campaigns, app.state.network = campaigns, LocalNetwork(lan)
    app.router.routes += _router().routes
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(packages=[("kampfrunde.web", "static")]))
    app.exception_handler(KampfrundeError)(error_responses.explain_error)
    app.exception_handler(RequestValidationError)(error_responses.explain_invalid)
    app.exception_handler(HTTPException)(error_responses.explain_http)
    return Guard(app, campaigns, app.state.network)
