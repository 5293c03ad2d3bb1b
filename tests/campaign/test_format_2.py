"""A party that release 0.1.0 wrote is, after the migration, as that release showed it."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kampfrunde.api import Fight
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.folder import Folder
from kampfrunde.campaign.library.party import Party
from kampfrunde.core.schema.validation import as_written
from support.fixtures import differences

KEPT = Path(__file__).parent / "format_1"
OLD_FILE = lzma.decompress((KEPT / "campaign.sqlite3.xz").read_bytes())
SHOWN = json.loads(lzma.decompress((KEPT / "shown.json.xz").read_bytes()))


@pytest.fixture(params=["opened", "imported"])
def migrated(request, tmp_path):
    folder, path = Folder(tmp_path), tmp_path / "campaign.sqlite3"
    if request.param == "opened":
        path.write_bytes(OLD_FILE)
    else:
        with folder.scratch() as scratch:
            (scratch / "upload").write_bytes(OLD_FILE)
            path = folder.find(folder.import_(scratch / "upload", "-"))
    with Campaign(path, durable=False) as campaign:
        yield campaign


def shown(library):
    party = Party(library, "de")
    return {
        "entries": [as_written(each.record) for each in library.items("characters")],
        "deleted": [as_written(each.record) for each in library.deleted()],
        "sheets": [it.sheet.model_dump(mode="json") for it in party.members()],
        "fights": [each.fight for each in library.items("characters")],
        "faults": [[each.name(), each.error.message.key] for each in party.faults],
    }


def assert_as_shown(library, expected):
    """Sheets have gained fields since. The order of the deleted goes by the clock."""
    found = shown(library)
    assert not list(differences(expected["sheets"], found["sheets"]))
    assert sorted(found["deleted"], key=str) == sorted(expected["deleted"], key=str)
    for key in ("entries", "fights", "faults"):
        assert found[key] == expected[key]


def sheets(campaign):
    return {it.sheet.name: it.sheet for it in Party(campaign.library("ennya"), "de").members()}


@pytest.mark.parametrize("system", SHOWN)
def test_every_character_is_as_shown_also_at_each_step_of_undo(migrated, system):
    library, (now, through_undo) = migrated.library(system), SHOWN[system]
    assert_as_shown(library, now)
    while change := library.last_undone():
        library.redo(change.id)
    for expected in through_undo:
        assert_as_shown(library, expected)
        library.undo(library.last_change().id)
    assert library.items("characters") == []


def test_the_backup_is_the_old_file_and_no_fight_is_rewritten(migrated):
    (backup,) = Folder(migrated.path.parent).campaigns(own=migrated.path)[0].backups
    with closing(sqlite3.connect(backup)) as old:
        old.text_factory, query = bytes, "SELECT * FROM commits ORDER BY fight, number"
        assert old.execute("PRAGMA user_version").fetchone() == (1,)
        assert old.execute(query).fetchall() == migrated.database.rows(query)


def test_a_running_fight_goes_on_counting_both_ways(migrated):
    before = sheets(migrated)
    (running,) = (
        it for it in migrated.fights() if (it.system, it.title.de) == ("ennya", "Running")
    )
    fight = Fight(migrated.open(running.id))
    fight.redo()
    fight.redo()
    assert sheets(migrated)["Undone"].life == fight.fighter("Undone").life < before["Undone"].life
    fight.override("set", fighter="Running", key="weapons.2.ha", value=1)
    weapons = [(each.name.de, each.ha) for each in sheets(migrated)["Running"].weapons]
    assert weapons[2:5] == [("Dolch", 1), ("Dolch", 2), ("Flegel", 8)]
    while migrated.open(running.id).can_undo:
        fight.undo()
    running, late = (sheets(migrated)[name] for name in ("Running", "Late"))
    assert (running.life, running.level, running.experience) == (40, "W12", {"Bogen": 12})
    assert [each.name.de for each in running.weapons[:5]] == [
        "Axt",
        "Bogen",
        "Dolch",
        "Dolch",
        "Faust",
    ]
    assert late.life == 38


def test_one_whose_fight_was_damaged_is_named_until_they_are_saved(migrated):
    library = migrated.library("ennya")
    (fault,) = library.faults()
    library.save("characters", fault.row.data, fault.row.id)
    assert (fault.name(), library.faults()) == ("Damaged", [])
