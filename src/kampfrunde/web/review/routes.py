"""The routes of a fight's review: the GM's, their preview, the phones' and the shared screen's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from kampfrunde.campaign.visibility.fighters import GM, SHARED_SCREEN
from kampfrunde.core.base.errors import InputError, NotFound
from kampfrunde.web.http.access import area_of
from kampfrunde.web.http.downloads import download
from kampfrunde.web.http.rendering import render
from kampfrunde.web.review import page
from kampfrunde.web.review.backdrop import MEDIA_TYPE
from kampfrunde.web.review.reviews import Review
from kampfrunde.web.session.dependencies import (
    RequestBody,
    RequestWords,
    TheFight,
    TheFights,
    TheViewers,
)

router = APIRouter()


@dataclass(frozen=True)
class _Asked:
    """`review` is None while there is none. `home` is the page of the fight itself."""

    review: Review | None
    with_curve: bool
    place: str  # "gm", "preview", "play" or "screen"
    home: str
    revision: str | None = None  # of the fight, for the GM's pages to follow it

    def existing(self) -> Review:
        if self.review is None:
            raise NotFound(
                "story.not_over" if self.place in ("gm", "preview") else "story.not_shown"
            )
        return self.review


async def _by_the_gm(fight: TheFight, fights: TheFights) -> _Asked:
    review = Review(fight, fights, GM) if fight.over else None
    return _Asked(review, True, "gm", f"/fights/{fight.id}", fight.revision)


async def _as_a_preview(fight: TheFight, fights: TheFights, viewers: TheViewers) -> _Asked:
    review = Review(fight, fights, SHARED_SCREEN) if fight.over else None
    with_curve = viewers.keys.invitations.review_curve
    return _Asked(review, with_curve, "preview", f"/fights/{fight.id}", fight.revision)


async def _by_a_player(request: Request, fights: TheFights, viewers: TheViewers) -> _Asked:
    """All players get the same, with what the shared screen knows, since they may pass it on."""
    area = area_of(request)
    character = viewers.keys.character_of(request) if area == "play" else None
    if area == "play" and character is None:
        raise InputError("error.no_seat")
    await viewers.open_shown_fight()
    fight = viewers.reviewed_fight() if viewers.knowledge(character) else None
    review = Review(fight, fights, SHARED_SCREEN) if fight else None
    return _Asked(review, viewers.keys.invitations.review_curve, area, f"/{area}")


def _add_routes(prefix: str, asking: Callable[..., Any], with_file: bool) -> None:
    wanted = Depends(asking)

    @router.get(prefix)
    async def review(
        request: Request, viewers: TheViewers, words: RequestWords, asked: _Asked = wanted
    ) -> Response:
        frame: dict[str, Any] = {"place": asked.place, "home": asked.home}
        if asked.revision:
            frame["revision"] = asked.revision
        if asked.review is None:
            if area_of(request):
                return RedirectResponse(asked.home, 303)
            return HTMLResponse(render("review/not_over.html", words, **frame))
        if not area_of(request):
            frame["is_shown"] = viewers.reviewed_fight() is asked.review.fight
            frame["shares_curve"] = viewers.keys.invitations.review_curve
        address = request.scope["path"]
        return HTMLResponse(
            await page.page(asked.review, asked.with_curve, words, address, **frame)
        )

    @router.get(f"{prefix}/chart")
    async def chart(words: RequestWords, asked: _Asked = wanted) -> HTMLResponse:
        return HTMLResponse(await asked.existing().chart(asked.with_curve, words))

    @router.get(f"{prefix}/picture/{{number}}")
    async def picture(number: int, words: RequestWords, asked: _Asked = wanted) -> Response:
        review = asked.existing()
        backdrops = (await review.replay(words)).backdrops
        if not 0 <= number < len(backdrops):
            raise NotFound("error.no_such_page")
        return Response(await review.picture(backdrops[number]), media_type=MEDIA_TYPE)

    async def file(words: RequestWords, asked: _Asked = wanted) -> Response:
        review = asked.existing()
        title = words.say("page.over", winner=review.fight.state.winner)
        text = await page.as_file(review, asked.with_curve, words)
        return download(text, title, "html", "text/html")

    if with_file:
        router.get(f"{prefix}/file")(file)


_add_routes("/fights/{fight_id}/review", _by_the_gm, with_file=False)
_add_routes("/fights/{fight_id}/review/players", _as_a_preview, with_file=True)
_add_routes("/play/review", _by_a_player, with_file=True)
_add_routes("/screen/review", _by_a_player, with_file=False)


class Sharing(RequestBody):
    """What is left out stays as it is."""

    show: bool | None = None
    curve: bool | None = None


@router.post("/fights/{fight_id}/review/sharing", status_code=204)
async def share(body: Sharing, fight: TheFight, viewers: TheViewers) -> None:
    if body.show and not fight.over:
        raise InputError("story.not_over")
    keys = viewers.keys
    if body.curve is not None:
        keys.share_curve(body.curve)
    if body.show:
        keys.show_review(fight.id)
    elif body.show is False and keys.invitations.fight == fight.id:
        keys.show(fight.id)
    viewers.seats_changed()
