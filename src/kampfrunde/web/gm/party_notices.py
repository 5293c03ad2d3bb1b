"""What a fight does not pass on to the party, for its screen."""

from kampfrunde.core.base.records import message
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.wording.words import Words


def party_notices(fight: OpenFight, words: Words) -> str:
    participants = fight.campaign.library(fight.system.name).participants
    not_counted = participants.not_counted(fight.id)
    overruled = [
        (name, [message(f"field.{key}") for key in keys])
        for name, keys in participants.overruled(fight.id)
    ]
    return render("gm/party_notices.html", words, not_counted=not_counted, overruled=overruled)
