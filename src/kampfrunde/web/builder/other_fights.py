"""The warning, before a fight begins, that its characters are still in another."""

import time
from weakref import WeakKeyDictionary

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.library.party import Member, Party
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.records import message

# A press that comes earlier is a double tap, and one that comes later gets the warning again.
HEEDED_SECONDS = (0.7, 120.0)
_warned: WeakKeyDictionary[Campaign, tuple[dict[int, int], float]] = WeakKeyDictionary()


def warn_once(campaign: Campaign, party: Party, members: list[Member]) -> None:
    """Refuses the first press of "Begin", and lets the second through."""
    running = [(each, fight) for each in members if (fight := party.running_fight(each.id))]
    if not running:
        return
    whereabouts, now = {each.id: fight.id for each, fight in running}, time.monotonic()
    warned_of, since = _warned.get(campaign, ({}, now))
    earliest, latest = HEEDED_SECONDS
    if warned_of != whereabouts or now - since > latest:
        _warned[campaign] = whereabouts, now
    elif now - since >= earliest:
        del _warned[campaign]
        return
    places = [
        message(
            "builder.in_fight",
            names=[each.sheet.name for each, theirs in running if theirs.id == fight_id],
            title=title,
        )
        for fight_id, title in {fight.id: fight.title for _, fight in running}.items()
    ]
    raise IllegalAnswer("error.in_another_fight", places=places)
