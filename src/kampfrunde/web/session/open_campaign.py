"""The campaign that the server has open, and the change to another."""

import asyncio
from contextlib import suppress
from pathlib import Path

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.folder import Folder
from kampfrunde.campaign.scenes import Scenes
from kampfrunde.campaign.storage.campaign_name import title_of
from kampfrunde.core.base.errors import StorageError
from kampfrunde.web.http.access import Keys
from kampfrunde.web.session.open_fights import OpenFights
from kampfrunde.web.session.simulation_worker import Forecaster
from kampfrunde.web.session.viewers import Viewers
from kampfrunde.wording.words import Words

OTHER_CAMPAIGN: Message = {
    "type": "websocket.close",
    "code": 4002,
}  # static/shared/campaign_stamp.js knows it


class OpenCampaign:
    """One campaign from opening to closing. A request keeps the one that it arrived in."""

    def __init__(self, campaign: Campaign, secret: str, forecaster: Forecaster) -> None:
        self.campaign = campaign
        self.keys = Keys(campaign, secret)
        self.fights = OpenFights(campaign, forecaster)
        self.scenes = Scenes(campaign)
        self.viewers = Viewers(self.fights, self.keys)
        self.refusal: StorageError | None = None  # why the campaign used last is not open
        self._ended = asyncio.Event()

    async def serve_socket(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        """Whatever its route, a socket falls silent and closes when the campaign is closed."""

        async def send_until_the_end(message: Message) -> None:
            if not self._ended.is_set():
                await send(message)

        async def close_at_the_end() -> None:
            await self._ended.wait()
            with suppress(OSError, RuntimeError):  # It has closed meanwhile.
                await send(OTHER_CAMPAIGN)

        closing = asyncio.create_task(close_at_the_end())
        try:
            await app(scope, receive, send_until_the_end)
        finally:
            closing.cancel()

    def end(self) -> None:
        self._ended.set()
        self.fights.jobs.close()
        self.campaign.close()


class Campaigns:
    """The data folder's campaigns, of which one is `current`."""

    def __init__(self, campaign: Campaign, secret: str, refusal: StorageError | None) -> None:
        self.folder = Folder(campaign.path.parent)
        self.folder_lock = asyncio.Lock()
        self.forecaster = Forecaster()
        self.current = OpenCampaign(campaign, secret, self.forecaster)
        self.current.refusal = refusal
        self._given = campaign
        self._secret = secret

    async def switch_to(self, path: Path) -> None:
        """If that campaign is refused, the current one stays open."""
        if path != self.current.campaign.path:
            campaign = await asyncio.to_thread(self.folder.switch_to, path)
            left, self.current = self.current, OpenCampaign(campaign, self._secret, self.forecaster)
            left.end()

    def stop_work(self) -> None:
        self.current.fights.jobs.close()
        self.forecaster.close()

    def close(self) -> None:
        """Whoever passed in the first campaign closes it."""
        self.stop_work()
        if self.current.campaign is not self._given:
            self.current.end()


def opening_notices(campaign: Campaign, refusal: StorageError | None, words: Words) -> list[str]:
    notices = []
    if refusal:
        instead = words.say("campaigns.stands_in", name=title_of(campaign.name, campaign.path))
        notices.append(f"{words.error(refusal)} {instead}")
    if campaign.database.backup:
        notices.append(words.say("campaigns.migrated", file=str(campaign.database.backup)))
    return notices
