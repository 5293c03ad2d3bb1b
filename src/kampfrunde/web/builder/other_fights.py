"""The warning, before a fight begins, that its characters are still in another."""

from kampfrunde.campaign.library.party import Member, Party
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.records import message


def refuse_if_in_another_fight(party: Party, members: list[Member]) -> None:
    running = [(each, fight) for each in members if (fight := party.running_fight(each.id))]
    if not running:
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
