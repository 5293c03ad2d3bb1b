"""Campaigns side by side in a folder, and deleted fights."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from kampfrunde.api import Fight, start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.folder import Folder
from kampfrunde.campaign.library.party import Party
from kampfrunde.core.base.errors import InputError, StorageError
from kampfrunde.formats.encounter.reading import build_encounter


@pytest.fixture
def folder(tmp_path):
    Campaign(tmp_path / "campaign.sqlite3").close()
    return Folder(tmp_path)


def problems(folder):
    return {
        each.path.name: each.problem and each.problem.message.key for each in folder.campaigns()
    }


def test_the_last_campaign_opens_again_or_else_another_with_the_cause(folder):
    path = folder.find(folder.create("Zweite"))

    def reopened():
        campaign, refusal = Folder(folder.path).open_last()
        with campaign:
            return campaign.name, refusal and refusal.message.key

    assert reopened() == (None, None)
    with folder.switch_to(path):
        assert reopened() == (None, "error.campaign_in_use")
    assert reopened() == ("Zweite", None)
    os.truncate(path, 5000)
    assert reopened() == (None, "error.campaign_damaged")
    path.unlink()
    assert reopened() == (None, None)


def test_each_unfit_campaign_is_listed_with_its_cause_and_left_untouched(folder):
    def copy(name):
        return shutil.copy(folder.path / "campaign.sqlite3", folder.path / f"{name}.sqlite3")

    os.truncate(copy("cut"), 5000)
    copy("diary").write_text("Dear diary\n" * 500)
    with closing(sqlite3.connect(copy("newer"))) as connection:
        connection.execute("PRAGMA user_version = 99")
    with closing(sqlite3.connect(source := copy("source"))) as connection:
        connection.execute("PRAGMA cache_size = 1")  # so that the file is written before the commit
        connection.execute("INSERT INTO pictures VALUES ('', '', zeroblob(100000))")
        for end in ("", "-journal"):
            shutil.copy(f"{source}{end}", folder.path / f"crashed.sqlite3{end}")
    source.unlink()
    before = {each: each.read_bytes() for each in folder.path.iterdir()}
    assert problems(folder) == {
        "campaign.sqlite3": None,
        "crashed.sqlite3": None,
        "cut.sqlite3": "error.campaign_damaged",
        "diary.sqlite3": "error.campaign_foreign",
        "newer.sqlite3": "error.campaign_newer",
    }
    for each in folder.campaigns():
        folder.delete(each.path)
    assert [each.name for each in folder.path.iterdir()] == ["deleted"]
    for each in Folder(folder.path).deleted():
        folder.restore(each.path)
    assert {each: each.read_bytes() for each in folder.path.glob("*.*")} == before


def test_a_held_campaign_is_not_deleted_and_keeps_its_lock(folder):
    path = folder.path / "campaign.sqlite3"
    opener = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0).execute('PRAGMA user_version')"
    with Campaign(path) as campaign:
        campaign.rename("Held")
        assert problems(folder) == {path.name: "error.campaign_in_use"}
        assert folder.campaigns(path)[0].title == "Held"
        with pytest.raises(StorageError, match="already open"):
            folder.delete(path)
        campaign.database.copy_to(folder.path / "copy")
        other = subprocess.run([sys.executable, "-c", opener, path], capture_output=True, text=True)
        assert "database is locked" in other.stderr


def test_deleting_and_restoring_overwrite_no_campaign_of_the_same_file_name(folder):
    path = folder.path / "campaign.sqlite3"
    for name in ("One", "Two"):
        with Campaign(path) as campaign:
            campaign.rename(name)
        folder.delete(path)
    with Campaign(path) as campaign:
        campaign.rename("Three")
    for each in folder.deleted():
        folder.restore(each.path)
    assert sorted(each.title for each in folder.campaigns()) == ["One", "Three", "Two"]


@pytest.mark.parametrize("name", ["", "  ", "x" * 101, "a\0b", "\ud800"])
def test_an_unfit_name_is_refused(folder, name):
    with pytest.raises(InputError, match="1 to 100"):
        folder.create(name)
    assert [each.name for each in folder.path.iterdir()] == ["campaign.sqlite3"]


def test_a_deleted_fight_keeps_its_wounds_and_comes_back_after_a_restart(tmp_path):
    with Campaign(tmp_path / "campaign.sqlite3") as campaign:
        library = campaign.library("ennya")
        ada = library.save("characters", {"name": "Ada", "life": 30})
        party = Party(library, "en")
        fighters = [party.entry(ada) | {"side": "Us"}, {"template": "Goblin", "side": "Them"}]
        encounter = build_encounter({"system": "ennya", "fighters": fighters}, "Test", "en")
        journal = start_journal(encounter, 1, "typed", "person")
        party.send_into(campaign.add(journal), {ada: "ada"})
        campaign.set_deleted(1, True)
        # A commit, such as that of a step which starts again, does not bring it back.
        Fight(journal).override("damage", fighter="Ada", amount=6, part="chest", armour=False)
    with Campaign(campaign.path) as campaign:
        assert (campaign.fights(), [each.id for each in campaign.fights(deleted=True)]) == ([], [1])
        assert Party(campaign.library("ennya"), "en").members()[0].sheet.life == 24
        with pytest.raises(InputError, match="has been deleted"):
            campaign.open(1)
        campaign.set_deleted(1, False)
        assert campaign.open(1).events() == journal.events()
        assert ([each.id for each in campaign.fights()], campaign.fights(deleted=True)) == ([1], [])
