"""How any migration is run. These tests supply the steps of formats that are still to come."""

import sqlite3
from contextlib import closing

import pytest

from kampfrunde.api import start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.folder import Folder
from kampfrunde.campaign.storage import migrations, schema
from kampfrunde.core.base.errors import InputError, StorageError
from kampfrunde.web.session.open_campaign import opening_notices
from support.fights import WORDS
from support.history import duel

RELEASED = list(migrations.MIGRATIONS)
NOW = migrations.current_version()


@pytest.fixture
def path(tmp_path):
    with Campaign(tmp_path / "campaign.sqlite3") as campaign:
        campaign.rename("Old")
        campaign.add(start_journal(duel(), 1, "typed", "person"))
    return campaign.path


def add_notes(connection):
    connection.execute("CREATE TABLE notes (text TEXT)")
    connection.execute("""UPDATE settings SET value = '"New"'""")


def write_a_note(connection):
    connection.execute("INSERT INTO notes VALUES ('migrated')")


@pytest.fixture
def release(monkeypatch):
    def with_migrations(*steps):
        monkeypatch.setattr(migrations, "MIGRATIONS", [*RELEASED, *steps])
        monkeypatch.setitem(schema.TABLES, "notes", "text TEXT")

    return with_migrations


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0], list(connection.iterdump())


def files(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


def test_the_steps_run_once_and_in_order_after_a_backup_that_is_named(path, release):
    before, seen = dump(path), []
    backup = path.with_name(f"campaign.sqlite3.format-{NOW}.backup")
    release(lambda _: seen.append(dump(backup)), add_notes, write_a_note)
    assert Folder(path.parent).campaigns()[0].problem is None
    assert dump(path) == before
    with Campaign(path) as campaign:
        assert (campaign.database.backup, campaign.name) == (backup, "New")
        assert str(backup) in opening_notices(campaign, None, WORDS["de"])[0]
        assert campaign.open(1).questions
        with pytest.raises(StorageError, match="already open"):
            Campaign(path)
    with Campaign(path) as campaign:
        assert campaign.database.backup is None
        assert campaign.database.rows("SELECT * FROM notes") == [(b"migrated",)]
    assert (seen, dump(backup), dump(path)[0]) == ([before], before, NOW + 3)
    assert Folder(path.parent).campaigns()[0].backups == [backup]


def test_only_the_missing_steps_run_and_no_backup_is_overwritten(path, release):
    earlier = path.with_name(f"campaign.sqlite3.format-{NOW + 1}.backup")
    earlier.write_text("kept")
    release(add_notes)
    Campaign(path).close()
    release(add_notes, write_a_note)
    with Campaign(path) as campaign:
        assert campaign.database.backup.name == f"campaign.sqlite3.format-{NOW + 1}-2.backup"
    assert earlier.read_text() == "kept"


FAILURES = {
    "bad SQL": lambda connection: connection.execute("DELETE FROM nowhere"),
    "an exception": lambda _: {}["key"],
    "a commit of its own": lambda connection: connection.executescript("SELECT 1"),
    "a wrong result": lambda connection: connection.execute("DROP TABLE notes"),
}


@pytest.mark.parametrize("failing", FAILURES.values(), ids=FAILURES)
def test_a_failure_leaves_the_file_as_it_was(path, release, failing):
    before = files(path.parent)
    release(add_notes, failing)
    with pytest.raises(StorageError, match=f"could not be brought from format {NOW}"):
        Campaign(path)
    assert files(path.parent) == before


def test_without_a_backup_there_is_no_migration(path, release):
    before = path.read_bytes()
    path.with_name(f"campaign.sqlite3.format-{NOW}.backup.part").mkdir()
    release(add_notes)
    with pytest.raises(StorageError, match="cannot be read or written"):
        Campaign(path)
    assert path.read_bytes() == before


def test_an_import_is_migrated_too(path, release):
    (folder := Folder(path.parent / "other")).path.mkdir()

    def upload():
        with folder.scratch() as scratch:
            (scratch / "upload").write_bytes(path.read_bytes())
            folder.import_(scratch / "upload", "-")

    release(add_notes, FAILURES["bad SQL"])
    with pytest.raises(InputError, match="no such table: nowhere"):
        upload()
    assert files(folder.path) == {}
    release(add_notes, write_a_note)
    upload()
    (listing,) = folder.campaigns()
    assert (listing.title, dump(listing.path)[0]) == ("New", NOW + 2)
    assert [dump(each) for each in listing.backups] == [dump(path)]
