"""Full disks, damaged files and second openers."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from kampfrunde.api import start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.storage.migrations import current_version
from kampfrunde.core.base.errors import StorageError
from kampfrunde.core.model.answers import UNATTENDED
from kampfrunde.core.model.questions import choice
from support.fights import WORDS
from support.history import duel

PAGE = 4096


@pytest.fixture
def path(tmp_path):
    """A campaign with two fights, each in mid-attack."""
    with Campaign(tmp_path / "campaign.db") as campaign:
        for _ in range(2):
            journal = start_journal(duel(), 1, "typed", "person")
            campaign.add(journal)
            while not list(journal.past_rolls()):
                journal.answer(journal.questions[0].id, None)
    return campaign.path


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def refused(action, path):
    with pytest.raises(StorageError) as refusal:
        action()
    for words in WORDS.values():
        assert str(path) in words.error(refusal.value)
    return refusal.value.message.key


def files(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


def two_notes(journal):
    with journal.together():
        journal.override(choice("note", text="One"))
        journal.override(choice("note", text="Two"))


CHANGES = {
    "answer": lambda journal: journal.answer(journal.questions[0].id, None),
    "override": lambda journal: journal.override(choice("add", who="Bo")),
    "correct": lambda journal: journal.correct(next(journal.past_rolls()), 1),
    "seats": lambda journal: journal.change_seats({"ada": UNATTENDED, "bo": UNATTENDED}),
    "play_out": lambda journal: journal.play_out(),
    "undo": lambda journal: journal.undo(),
    "redo": lambda journal: journal.redo(),
    "together": two_notes,
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_full_disk_changes_nothing_and_is_survived(path, change):
    with Campaign(path) as campaign:
        journal, connection = campaign.open(1), campaign.database.connection
        journal.override(choice("note", text="To be redone"))
        journal.undo()
        # Even the smallest commit now needs a new page, and there is none.
        connection.executescript(
            """CREATE TABLE ballast (weight);
            CREATE TRIGGER heavy AFTER INSERT ON commits
            BEGIN INSERT INTO ballast VALUES (zeroblob(20000)); END;
            PRAGMA max_page_count = 1"""
        )
        before = journal.state(), campaign.fights()
        assert refused(lambda: change(journal), path) == "error.disk_full"
        newcomer = start_journal(duel(), 1, "typed", "person")
        assert refused(lambda: campaign.add(newcomer), path) == "error.disk_full"
        assert (journal.state(), campaign.fights()) == before
        assert refused(lambda: Campaign(path), path) == "error.campaign_in_use"
        connection.execute("PRAGMA max_page_count = 100000")
        change(journal)
    with Campaign(path) as campaign:
        twin = campaign.open(1)
        assert (twin.events(), twin.questions) == (journal.events(), journal.questions)
        assert (twin.seats, twin.can_redo) == (journal.seats, journal.can_redo)


def rewritten(edit):
    return lambda path: path.write_bytes(edit(path.read_bytes()))


def of_another_program(path):
    path.unlink()
    run_sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (rewritten(lambda _: b"Dear diary\n" * 500), "foreign"),
        (rewritten(lambda _: b"\n"), "foreign"),
        (of_another_program, "foreign"),
        (rewritten(lambda data: data[: 5 * PAGE]), "damaged"),
        (rewritten(lambda data: data[:-10]), "damaged"),
        (rewritten(lambda data: data[:200]), "damaged"),
        (rewritten(lambda data: data[:PAGE] + bytes(PAGE) + data[2 * PAGE :]), "damaged"),
        (rewritten(lambda data: data.replace(b"CREATE TABLE", b"CREATE \xffABLE")), "damaged"),
        (lambda path: run_sql(path, "DROP TABLE commits"), "damaged"),
        (lambda path: run_sql(path, f"PRAGMA user_version = {current_version() + 1}"), "newer"),
    ],
)
def test_an_unfit_file_is_refused_untouched(path, spoil, problem):
    spoil(path)
    before = files(path.parent)
    for _ in range(2):  # A refusal leaves no lock.
        assert refused(lambda: Campaign(path), path) == f"error.campaign_{problem}"
    assert files(path.parent) == before


def test_a_path_that_cannot_be_a_file_is_refused(path):
    for unfit in (path.parent, path / "below.db"):
        assert refused(lambda unfit=unfit: Campaign(unfit), unfit) == "error.campaign_access"


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE commits SET lines = replace(lines, '60', '61') WHERE fight = 1",
        "UPDATE commits SET lines = x'ff00' WHERE fight = 1 AND number = 1",
        "DELETE FROM commits WHERE fight = 1 AND number > 0",
        "DELETE FROM commits WHERE fight = 1",
    ],
)
def test_a_damaged_fight_spares_the_others(path, damage):
    run_sql(path, f"{damage}; UPDATE fights SET summary = x'ff' WHERE id = 1")
    before = files(path.parent)
    with Campaign(path) as campaign:
        assert [each.title.en for each in campaign.fights()] == ["Test", "#1"]
        assert refused(lambda: campaign.open(1), path) == "error.fight_damaged"
        assert campaign.open(2).questions
    assert files(path.parent) == before
    with Campaign(path) as campaign:
        campaign.open(2).play_out()


def test_a_commit_that_was_cut_short_is_rolled_back(path, tmp_path):
    crashed = tmp_path / "crashed.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA cache_size = 1")  # so that the file is written before the commit
        connection.execute("UPDATE commits SET lines = zeroblob(100000)")
        shutil.copy(path, crashed)
        shutil.copy(f"{path}-journal", f"{crashed}-journal")
    assert crashed.read_bytes() != path.read_bytes()
    with Campaign(crashed) as campaign:
        assert campaign.open(1).questions


HOLDER = """
import sys
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.core.base.errors import StorageError
try:
    campaign = Campaign(sys.argv[1])
except StorageError as error:
    sys.exit(error.message.key)
print("open", flush=True)
input()
"""


def test_a_second_opener_is_refused_and_a_killed_one_leaves_no_lock(path):
    command = [sys.executable, "-c", HOLDER, str(path)]
    with Campaign(path):
        assert refused(lambda: Campaign(path), path) == "error.campaign_in_use"
        # That attempt must not have freed the lock.
        other = subprocess.run(command, input="\n", capture_output=True, text=True, check=False)
        assert other.stderr.strip() == "error.campaign_in_use"
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"open"
        assert refused(lambda: Campaign(path), path) == "error.campaign_in_use"
        holder.kill()
    with Campaign(path) as campaign:
        assert len(campaign.fights()) == 2
