"""What a campaign lists, commits and remembers."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from kampfrunde.api import start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.core.base.errors import IllegalAnswer, InputError, StorageError
from kampfrunde.core.model.answers import UNATTENDED
from kampfrunde.core.model.questions import choice
from kampfrunde.ennya.setup import sheet_builder
from support.fights import WORDS, encounter
from support.history import brawl, duel


@pytest.fixture
def campaign(tmp_path):
    with Campaign(tmp_path / "new folder" / "campaign.db") as opened:
        yield opened


def typed(an_encounter):
    return start_journal(an_encounter, 1, "typed", "person")


def answer(journal, *answers):
    for given in answers:
        journal.answer(journal.questions[0].id, given)


def commits(campaign):
    return [size for (size,) in campaign.database.rows("SELECT length(lines) FROM commits")]


def test_fights_are_listed_latest_first(campaign):
    first, second = typed(duel()), typed(brawl())
    ids = [campaign.add(first), campaign.add(second)]
    assert [each.id for each in campaign.fights()] == ids[::-1]
    first.override(choice("end", winner="B"))
    latest, other = campaign.fights()
    assert (latest.id, latest.title.en, latest.system) == (ids[0], "Test", "ennya")
    assert (latest.round, latest.over, latest.winner) == (2, True, "B")
    assert (other.over, other.fighters) == (False, ["Ada", "Bo", "Cy"])
    assert abs(datetime.now(UTC) - latest.updated) < timedelta(hours=1)


@pytest.mark.parametrize("fight_id", [0, -1, 2, 10**30])
def test_an_unknown_fight_is_refused(campaign, fight_id):
    campaign.add(typed(duel()))
    with pytest.raises(InputError) as refusal:
        campaign.open(fight_id)
    assert refusal.value.message.key == "error.no_such_fight"


def test_a_fight_has_one_journal_in_any_thread(campaign):
    journal = typed(duel())
    fight_id = campaign.add(journal)
    with ThreadPoolExecutor(1) as other_thread:
        assert other_thread.submit(campaign.open, fight_id).result() is journal
        other_thread.submit(answer, journal, None).result()
    assert campaign.add(journal) == fight_id


def test_a_closed_campaign_refuses_changes(campaign):
    journal = typed(duel())
    campaign.add(journal)
    before = journal.state()
    campaign.close()
    with pytest.raises(StorageError, match=r"campaign\.db"):
        answer(journal, None)
    assert journal.state() == before


def test_changes_made_together_are_one_commit_and_one_undo(campaign):
    journal = typed(duel())
    fight_id = campaign.add(journal)
    answer(journal, None)
    before, seats = journal.events(), dict(journal.seats)
    with journal.together():
        answer(journal, None)
        with journal.together():
            journal.override(choice("note", text="Rain"))
            journal.change_seats({journal.questions[0].fighter: UNATTENDED})
        answer(journal, None)
    after, later_seats = journal.events(), dict(journal.seats)
    assert len(commits(campaign)) == 3
    campaign.close()
    with Campaign(campaign.path) as reopened:
        journal = reopened.open(fight_id)
        journal.undo(whole_action=True)
        assert (journal.events(), journal.seats, journal.can_undo) == (before, seats, True)
        journal.redo()
        assert (journal.events(), journal.seats, journal.can_redo) == (after, later_seats, False)


def test_changes_before_an_exception_are_kept(campaign):
    journal = typed(duel())
    fight_id = campaign.add(journal)
    with pytest.raises(IllegalAnswer), journal.together():
        answer(journal, None, None, "nonsense")
    with pytest.raises(IllegalAnswer), journal.together():
        answer(journal, "nonsense")
    assert len(commits(campaign)) == 2
    campaign.close()
    with Campaign(campaign.path) as reopened:
        assert reopened.open(fight_id).questions == journal.questions


def test_a_long_history_is_stored_whole_and_commits_stay_small(campaign):
    fighters = ({"name": name, "side": name, "life": 9000} for name in "AB")
    journal = start_journal(encounter("ennya", *fighters), 1, "digital", "person")
    while journal.checkpoint.step.number < 1100:  # beyond Python's limit of recursion
        answer(journal, journal.questions[0].by_tactics)
    fight_id = campaign.add(journal)
    answer(journal, None, None, None)
    assert max(commits(campaign)[1:]) < 4000
    campaign.close()
    with Campaign(campaign.path) as reopened:
        twin = reopened.open(fight_id)
        assert twin.events() == journal.events()
        assert twin.checkpoint.snapshot.critical_table is twin.encounter.start.critical_table


def test_a_changed_catalogue_alters_nothing_and_own_definitions_stay(campaign, monkeypatch):
    weapon = sheet_builder.starter().weapons[-1]
    own = {"name": "Quick", "ak": 2, "pk": "A", "ha": 5, "damage": "2W6"}
    ada = {"name": "Ada", "side": "A", "life": 9, "weapons": [weapon.name.de]}
    bo = {"name": "Bo", "side": "B", "life": 9, "weapons": ["Quick"]}
    journal = typed(encounter("ennya", ada, bo, weapons=[own]))
    fight_id = campaign.add(journal)
    campaign.close()
    poorer = sheet_builder.starter().model_copy(
        update={"weapons": sheet_builder.starter().weapons[:-1]}
    )
    monkeypatch.setattr(sheet_builder, "starter", lambda: poorer)
    with Campaign(campaign.path) as reopened:
        twin = reopened.open(fight_id)
        assert twin.checkpoint.snapshot == journal.checkpoint.snapshot
        twin.override(choice("equip", fighter="Ada", weapon="Quick"))
        twin.override(choice("add", who="Bo"))
        ada, _, newcomer = twin.checkpoint.snapshot.fighters
        assert ada.weapons[-1].name.de == newcomer.weapons[0].name.de == "Quick"


def test_a_step_whose_answers_no_longer_fit_starts_again(campaign):
    journal = typed(duel())
    fresh = journal.events()
    answer(journal, None)
    while not journal.checkpoint.step.answers:
        answer(journal, None)
    step = journal.checkpoint.step
    outdated = step.answers[0].model_copy(update={"value": choice("abolished")})
    journal.checkpoint = replace(journal.checkpoint, step=replace(step, answers=(outdated,)))
    fight_id = campaign.add(journal)
    campaign.close()
    with Campaign(campaign.path) as reopened:
        twin = reopened.open(fight_id)
        assert "starts again" in WORDS["en"].message(*twin.notices)
        assert (twin.checkpoint.step.number, twin.checkpoint.step.answers) == (step.number, ())
        assert twin.events()[: len(fresh)] == fresh
    with Campaign(campaign.path) as reopened:
        again = reopened.open(fight_id)
        assert (again.notices, again.questions) == ([], twin.questions)
