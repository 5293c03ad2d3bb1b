"""The fighters' cards. Few change with an answer, so the others are not rendered again."""

from typing import Any

from kampfrunde.campaign.visibility.viewer import shown_names
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.wording.words import Words


def cards(fight: OpenFight, words: Words, glances: dict[str, dict[str, Any]]) -> dict[str, str]:
    """Each card's HTML, by the id of its place. Of the fight it may read the names and `over`."""
    snapshot = fight.state
    # Hashed, so that 500 cards do not each compare 500 names.
    shared = snapshot.over, hash(tuple(sheet.name for sheet in snapshot.fighters))
    known_as = shown_names(fight.journal.checkpoint)
    rendered = {}
    for number, sheet in enumerate(snapshot.fighters):
        if sheet.status == "removed":
            continue
        values = {
            "sheet": sheet,
            "seat": fight.journal.seats[sheet.id],
            "glance": {key: value for key, value in glances[sheet.id].items() if key != "due"},
            "known_as": known_as.get(sheet.id, sheet.name),
        }
        slot = words.language, sheet.id
        if slot not in fight.cards or fight.cards[slot][0] != (values, shared):
            fight.cards[slot] = (
                (values, shared),
                render("card.html", words, state=snapshot, **values),
            )
        rendered[f"card-{number}"] = fight.cards[slot][1]
    return rendered
