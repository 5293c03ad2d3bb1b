"""Which key gives which role, and which paths each role may use."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, get_args

from pydantic import Field, ValidationError
from starlette.requests import HTTPConnection
from starlette.responses import Response

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.storage.schema import INVITATIONS
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.records import Record

# A guest has the players' link, and becomes a player by taking a character.
Role = Literal["gm", "guest", "player", "screen"]

# By a path's first part. Whatever is not listed here is the GM's alone.
_OPEN_TO: dict[str, set[Role]] = {
    "static": {"gm", "guest", "player", "screen"},
    "portraits": {"gm", "guest", "player", "screen"},  # Its route asks who may see which.
    "play": {"gm", "guest", "player"},
    "screen": {"gm", "screen"},
}
_BEARER = re.compile("^bearer +", re.IGNORECASE)
_YEAR = 365 * 24 * 3600


def _link_key() -> str:
    """Some have to type it on a television, so it is short and has no look-alike signs."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(12))


class Invitations(Record):
    """`seats` maps a character's id to its phone's key, and so carries over to the next fight."""

    fight: int | None = None
    review: bool = False  # whether that fight's review takes its place, once it is over
    review_curve: bool = False
    guest: str = Field(default_factory=_link_key)
    screen: str = Field(default_factory=_link_key)
    seats: dict[str, str] = {}


class Keys:
    def __init__(self, campaign: Campaign, secret: str) -> None:
        self._campaign = campaign
        self._secret = secret
        # Identifies this campaign, also among those of other data folders.
        self.stamp = _digest(f"{secret}/{campaign.path.name}")
        # Cookies ignore the port. With names of their own, each campaign's keys stay on a phone.
        self._cookies = {role: f"kampfrunde-{self.stamp}-{role}" for role in get_args(Role)}
        self._cookies["gm"] = f"kampfrunde-{_digest(secret)}-gm"
        self.invitations = Invitations()
        with suppress(ValidationError):  # If they are damaged, the players scan again.
            self.invitations = Invitations.model_validate_json(
                campaign.setting(INVITATIONS) or "{}"
            )

    def role_of(self, key: str) -> Role | None:
        return next((role for role, known in self._known() if _equal(key, known)), None)

    def roles(self, request: HTTPConnection) -> set[Role]:
        """A wrong key in the address does not undo a good cookie, as after renewing a link."""
        offered = [request.cookies.get(name, "") for name in self._cookies.values()]
        offered.append(request.query_params.get("key", ""))
        offered.append(_BEARER.sub("", request.headers.get("authorization", "")))
        return {role for key in offered if key and (role := self.role_of(key))}

    def character_of(self, request: HTTPConnection) -> str | None:
        offered = request.cookies.get(self._cookies["player"], "")
        seats = self.invitations.seats
        return next((character for character, key in seats.items() if _equal(offered, key)), None)

    def remember(self, response: Response, key: str) -> None:
        if role := self.role_of(key):
            response.set_cookie(self._cookies[role], key, _YEAR, httponly=True, samesite="lax")

    def show(self, fight_id: int | None) -> None:
        self._store(fight=fight_id, review=False)

    def show_review(self, fight_id: int) -> None:
        self._store(fight=fight_id, review=True)

    def share_curve(self, shared: bool) -> None:
        self._store(review_curve=shared)

    def renew(self, link: Literal["guest", "screen"]) -> None:
        self._store(**{link: _link_key()})

    def take_seat(self, character: str, leaving: str | None) -> str:
        """Gives the phone's new key."""
        seats = {each: key for each, key in self.invitations.seats.items() if each != leaving}
        if character in seats:
            raise InputError("error.seat_taken")
        self._store(seats=seats | {character: (key := secrets.token_hex(16))})
        return key

    def free_seat(self, character: str) -> None:
        seats = self.invitations.seats
        self._store(seats={each: key for each, key in seats.items() if each != character})

    def _store(self, **values: Any) -> None:
        changed = self.invitations.model_copy(update=values)
        self._campaign.store_setting(INVITATIONS, changed.model_dump_json())
        self.invitations = changed

    def _known(self) -> Iterator[tuple[Role, str]]:
        yield "gm", self._secret
        yield "guest", self.invitations.guest
        yield "screen", self.invitations.screen
        for key in self.invitations.seats.values():
            yield "player", key


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def _equal(offered: str, known: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), known.encode())


def area_of(request: HTTPConnection) -> str:
    """The path's first part, such as "play". Empty for the paths that are the GM's alone."""
    first: str = request.scope["path"].removeprefix("/").partition("/")[0]
    return first if first in _OPEN_TO else ""


def is_let_in(request: HTTPConnection, keys: Keys) -> bool:
    return not keys.roles(request).isdisjoint(_OPEN_TO.get(area_of(request), {"gm"}))
