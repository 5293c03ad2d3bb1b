"""Wrote the two files beside it: a party in many states, and what release 0.1.0 showed of it.

It runs only with that release installed.
"""

import json
import lzma
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from kampfrunde.campaign.party import Party
from kampfrunde.core.questions import Choice
from kampfrunde.core.writing import as_written
from kampfrunde.formats.encounters import build_encounter

from kampfrunde.api import Fight, start_journal
from kampfrunde.campaign.store import Campaign

HERE = Path(__file__).parent
ENNYA = {
    "life": 40,
    "skills": {"bow": "W10", "Ausweichen": "W12"},
    "experience": {"Bogen": 12},
    "weapons": [{"name": "Bogen", "ammunition": 5}, "Dolch", "Dolch"],
    "armour": "Leder",
    "shield": "Rundschild",
}
TRAUMA = {"life": 14, "attributes": {"RA": 60, "SE": 50}}


def fight_of(campaign, system, name, dice="typed"):
    library = campaign.library(system)
    hero = library.save("characters", {"name": name} | (ENNYA if system == "ennya" else TRAUMA))
    party, foe = Party(library, "de"), "Goblin" if system == "ennya" else "Thug"
    fighters = [party.entry(hero) | {"side": "Wir"}, {"template": foe, "side": "Die", "count": 3}]
    encounter = build_encounter(
        {"system": system, "fighters": fighters}, name, "de", campaign.definitions
    )
    journal = start_journal(encounter, 1, dice, "person")
    number = campaign.add(journal)
    party.send_into(number, {hero: encounter.start.fighters[0].id})
    fight = Fight(journal)
    fight.override("set", fighter=name, key="life", value=11 if system == "trauma" else 37)
    return number, hero, fight


def fill(campaign):
    library = campaign.library("ennya")
    library.save("weapons", {"name": "Flegel", "damage": "2W6", "ak": 4, "pk": "A", "ha": 8})
    fight_of(campaign, "ennya", "Damaged")
    fight_of(campaign, "ennya", "Finished", "digital")[2].play()
    fight_of(campaign, "trauma", "Finished", "digital")[2].play()
    fight_of(campaign, "trauma", "Running")[2].override("modifier", fighter="Running", value=-10)
    campaign.set_deleted(fight_of(campaign, "ennya", "Deleted")[0], True)
    library.delete(fight_of(campaign, "ennya", "Retired")[1])
    _, cared_for, fight = fight_of(campaign, "ennya", "Cared")
    fight.override("end")
    care = Choice(verb="heal", details={"fighter": f"c{cared_for}", "amount": 1})
    Party(library, "de").care(care)

    number, hero, fight = fight_of(campaign, "ennya", "Running")
    edited = as_written(library.item(hero).record) | {"level": "W12"}
    library.save("characters", edited | {"weapons": ["Axt", *edited["weapons"]]}, hero)
    fight.override("damage", fighter="Running", amount=6, part="chest")
    fight.override("set", fighter="Running", key="weapons.3.ha", value=2)
    fight.override("set", fighter="Running", key="experience.Bogen", value=15)
    fight.override("equip", fighter="Running", weapon="Flegel")
    for name in ("Late", "Undone"):
        late = library.save("characters", ENNYA | {"name": name, "wounds": 2})
        Party(library, "de").bring_in(late, number, campaign.open(number))
        fight.override("damage", fighter=name, amount=7, part="head")
    fight.undo()
    fight.undo()
    library.save("characters", as_written(library.item(hero).record) | {"level": "W20"}, hero)
    library.undo(library.last_change().id)


def shown(library):
    """tests/campaign/test_format_2.py has the same."""
    party = Party(library, "de")
    return {
        "entries": [as_written(each.record) for each in library.items("characters")],
        "deleted": [as_written(each.record) for each in library.deleted()],
        "sheets": [it.sheet.model_dump(mode="json") for it in party.members()],
        "fights": [each.fight for each in library.items("characters")],
        "faults": [[each.name(), each.error.message.key] for each in party.faults],
    }


def shown_through_undo(library):
    seen = []
    while change := library.last_undone():
        library.redo(change.id)
    while change := library.last_change():
        seen.append(shown(library))
        library.undo(change.id)
    return seen


with tempfile.TemporaryDirectory() as scratch:
    path = Path(scratch, "campaign.sqlite3")
    with Campaign(path) as campaign:
        fill(campaign)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM commits WHERE fight = 1 AND number = 1")
    (HERE / "campaign.sqlite3.xz").write_bytes(lzma.compress(path.read_bytes()))
    with Campaign(path) as campaign:
        libraries = {system: campaign.library(system) for system in ("ennya", "trauma")}
        expected = {key: [shown(it), shown_through_undo(it)] for key, it in libraries.items()}
    (HERE / "shown.json.xz").write_bytes(lzma.compress(json.dumps(expected).encode()))
