"""A fight that is closed and opened again is the same fight."""

import random
from itertools import islice

import pytest

from kampfrunde.api import start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.storage import fight_codec
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.model.answers import UNATTENDED, Seat
from kampfrunde.core.model.questions import choice
from support.random_fights import RANDOM_ENCOUNTERS, random_answer


def everything(journal):
    checkpoint = journal.checkpoint
    return (
        checkpoint.snapshot,
        checkpoint.step.start,
        checkpoint.step.answers,
        [question.model_copy(update={"id": ""}) for question in journal.questions],
        journal.events(),
        list(journal.past_rolls()),
        (checkpoint.deferred, checkpoint.later_overrides, checkpoint.dice_position),
        (dict(journal.seats), journal.seed, journal.can_undo, journal.can_redo),
    )


def random_change(rng, journal):
    """Something to do to a journal, and to its twin."""
    fighter = rng.choice(journal.checkpoint.snapshot.fighters).id
    rolls = list(islice(journal.past_rolls(), 12))
    luck = rng.random()
    if luck < 0.1 and journal.can_undo:
        return lambda each: each.undo(whole_action=luck < 0.05)
    if luck < 0.4 and journal.can_redo:
        return lambda each: each.redo()
    if 0.4 < luck < 0.48 and rolls:
        past = rng.choice(rolls)
        faces = random_answer(rng, past.roll)
        return lambda each: each.correct(past, faces)
    if 0.5 < luck < 0.56:
        seat = rng.choice([Seat(), Seat(dice="typed"), UNATTENDED])
        return lambda each: each.change_seats({fighter: seat})
    if luck > 0.88 or not journal.questions:
        override = rng.choice(
            [
                choice("set", fighter=fighter, key="life", value=rng.randint(1, 4)),
                choice("set", fighter=fighter, key="name", value="Jörg ⚔"),
                choice("modifier", fighter=fighter, value=2),
                choice("note", text="Rain"),
                choice("add", who="Fighter B"),
            ]
        )
        return lambda each: each.override(override)
    place = rng.randrange(len(journal.questions))
    given = rng.choice([None, random_answer(rng, journal.questions[place])])
    return lambda each: each.answer(each.questions[place].id, given)


def outcome(change, journal):
    try:
        return change(journal)
    except IllegalAnswer as refusal:
        return refusal.message


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", RANDOM_ENCOUNTERS)
def test_a_twin_reopened_after_every_change_ends_the_same(tmp_path, system, seed):
    rng = random.Random(f"{system}{seed}")
    encounter = RANDOM_ENCOUNTERS[system](rng)
    seats = [("typed", "person"), ("digital", "tactics")][seed % 2]
    original, twin = (start_journal(encounter, seed, *seats) for _ in range(2))
    path = tmp_path / "campaign.db"
    with Campaign(path) as campaign:
        fight_id = campaign.add(twin)

    def on_both(change):
        nonlocal twin
        with Campaign(path) as campaign:
            questions, twin = twin.questions, campaign.open(fight_id)
            assert (twin.questions, twin.notices) == (questions, [])
            assert everything(twin) == everything(original)
            assert outcome(change, twin) == outcome(change, original)

    for _ in range(40):
        on_both(random_change(rng, original))
    on_both(lambda each: each.play_out())
    with Campaign(path) as campaign:
        twin = campaign.open(fight_id)
        assert twin.checkpoint.snapshot.over
        while original.can_undo:
            assert twin.undo(whole_action=True) == original.undo(whole_action=True)
            assert everything(twin) == everything(original)
    with Campaign(path) as campaign:
        twin = campaign.open(fight_id)
        while original.can_redo:
            assert twin.redo() == original.redo()
        assert everything(twin) == everything(original)


@pytest.mark.parametrize("system", RANDOM_ENCOUNTERS)
def test_moments_that_were_shed_from_memory_come_back(tmp_path, monkeypatch, system):
    monkeypatch.setattr(fight_codec, "MOST_IN_MEMORY", 150)
    rng = random.Random(system)
    encounter = RANDOM_ENCOUNTERS[system](rng)
    original, twin = (start_journal(encounter, 1, "typed", "person") for _ in range(2))
    with Campaign(tmp_path / "campaign.db") as campaign:
        campaign.add(twin)
        for _ in range(80):
            change = random_change(rng, original)
            assert outcome(change, twin) == outcome(change, original)
        while original.can_undo:
            assert twin.undo() == original.undo()
            assert everything(twin) == everything(original)
