"""Corrections in random fights, with seats, tactics and values changed on the way."""

import os
import random
from contextlib import suppress

import pytest

from kampfrunde.api import journal_of
from kampfrunde.campaign.history import shared_snapshots
from kampfrunde.campaign.history.changes import report_at
from kampfrunde.campaign.history.shared_snapshots import with_own_start
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.asking import Waiting
from kampfrunde.core.hosts.interactive import InteractiveHost
from kampfrunde.core.model.answers import ASKED_EVERYTHING
from kampfrunde.core.model.questions import Choice
from support.fights import at_table
from support.random_fights import RANDOM_ENCOUNTERS, random_answer, random_details

SEEDS = range(12 * int(os.environ.get("CONFORMANCE_SCALE", 1)))


def meddle(rng, fight):
    """What a GM does between answers."""
    sheet, system = rng.choice(fight.state.fighters), journal_of(fight).encounter.system
    luck = rng.random()
    if luck < 0.45:
        fight.seat(
            *rng.choice([[sheet.id], [sheet.id], []]),
            dice=rng.choice(["digital", "typed"]),
            actions="person" if sheet.player else rng.choice(["person", "person", "tactics"]),
            defence=rng.choice(["person", "tactics", *system.defences]),
        )
    elif luck < 0.6:
        tactics = rng.choice(["balanced", "aggressive"])
        fight.override("set", fighter=sheet.id, key="tactics", value=tactics)
    elif luck < 0.7:
        life = rng.randint(1, sheet.max_life)
        fight.override("set", fighter=sheet.id, key="life", value=life)
    elif luck < 0.78:
        cell = [rng.randrange(6), rng.randrange(6)]
        fight.override("paint", terrain=rng.choice(["cover", "obstacles"]), cells=[cell])
    elif luck < 0.82:
        fight.override("add", who="Fighter A")
    else:
        option = rng.choice([it for it in fight.overrides if it.verb not in ("set", "add", "end")])
        fight.override(option.verb, **random_details(rng, option) or {})


def answer(rng, fight):
    question = rng.choice(fight.questions)
    with suppress(IllegalAnswer):
        fight.answer(random_answer(rng, question), question=question)


def played(system, seed):
    rng = random.Random(f"{system}{seed}")
    seats = rng.choice(["players", "typed"]), rng.choice(["tactics", "person"])
    fight = at_table(RANDOM_ENCOUNTERS[system](rng), *seats, seed)
    for _ in range(45):
        if rng.random() < 0.25:
            with suppress(IllegalAnswer):
                meddle(rng, fight)
        elif not fight.over:
            answer(rng, fight)
    return rng, fight


def some_rolls(rng, fight):
    rolls = fight.rolls(300)
    return rng.sample(rolls, min(len(rolls), 6))


def steps_of(fight):
    return list(journal_of(fight).checkpoint.step.backwards())[::-1]


def seen(fight):
    asked = [each.model_copy(update={"id": ""}) for each in fight.questions]
    return fight.events, fight.state, asked


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", RANDOM_ENCOUNTERS)
def test_correcting_a_die_to_its_own_value_changes_nothing(system, seed):
    rng, fight = played(system, seed)
    journal, before = journal_of(fight), seen(fight)
    for past in some_rolls(rng, fight):
        checkpoint = journal.checkpoint
        fight.correct(past, past.rolled)
        assert journal.checkpoint is checkpoint
        # That took a short cut. Running the whole fight again must change nothing either.
        (step,) = (each for each in steps_of(fight) if each.number == past.step)
        (same,) = (each for each in step.answers if each.key == past.key)
        update = journal.run_again_with(past.step, same)
        assert seen(fight) == before
        assert (update.events, update.retracted, update.changed) == ((), 0, ())
        fight.undo()


def answers_by_place(steps, system):
    """Each with its step. A place that occurs twice in a round is left out."""
    found = {}
    for step in steps:
        shared = system.restore.shares_answers(step.name)
        name = step.name.split("/")[0] if shared else step.name
        for each in step.answers:
            if each.source != "lot":
                found.setdefault((step.start.round, name, each.key), []).append((step, each))
    return {place: only[0] for place, only in found.items() if len(only) == 1}


def is_legal(system, step, old):
    """Whether the step would take the old choice, with all whom it names still fighting."""
    fight = system.restore(with_own_start(system, step).start)
    others = [each for each in step.answers if each.key != old.key]
    seats = dict.fromkeys(fight.by_id, ASKED_EVERYTHING)
    host = InteractiveHost(fight, [*others, old], seats, Rng(0))
    with suppress(Waiting):
        fight.step(host)
    return any(each.key == old.key for each in host.used)


def is_brought_forward(fight, step, old_step):
    """Whether the old step now comes sooner, with its dice. Then this one is another."""
    rolled = {each.key: each.value for each in old_step.answers if each.roll}
    for earlier in steps_of(fight):
        if earlier.name == step.name and earlier.start.round < step.start.round:
            again = {each.key: each.value for each in earlier.answers if each.roll}
            if rolled and rolled.items() <= again.items():
                return True
    return False


def check_choices_and_dice(fight, old, corrected):
    system, checkpoint = journal_of(fight).encounter.system, journal_of(fight).checkpoint
    compared = 0
    for place, (step, new) in answers_by_place(steps_of(fight), system).items():
        if place in old and (step.number, new.key) != (corrected.step, corrected.key):
            was = old[place][1]
            compared += 1
            if isinstance(was.value, Choice) and new.value.verb == was.value.verb:
                same = was.value.details.items() <= new.value.details.items()
            else:
                same = new.value == was.value
            same = same or is_brought_forward(fight, step, old[place][0])
            assert same or (not was.roll and not is_legal(system, step, was)), (place, was, new)
    step = checkpoint.step
    for key in checkpoint.questions:
        if (place := (step.start.round, step.name, key)) in old:
            is_used = is_brought_forward(fight, step, old[place][0])
            assert is_used or not is_legal(system, step, old[place][1]), place
    return compared


def shown(*logs):
    return [each.model_dump() for log in logs for each in log if each.kind != "corrected"]


def check_report(fight, log):
    report = report_at(journal_of(fight).checkpoint)
    log, now = shown(log), shown(fight.events)
    told = shown(*(each.was for each in report.changed), *report.waiting)
    assert [each for each in log if each not in now and each not in told] == []
    # What is new before something that was seen already is a change too.
    announced = shown(*(each.now for each in report.changed))
    last_seen = max(at for at, it in enumerate(now) if it in log and it not in told)
    new = (it for it in now[:last_seen] if it not in log)
    assert [each for each in new if each not in announced] == []
    assert all(each.was != each.now for each in report.changed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", RANDOM_ENCOUNTERS)
def test_a_correction_keeps_what_is_legal_and_reports_what_it_changes(system, seed):
    rng, fight = played(system, seed)
    journal, before = journal_of(fight), seen(fight)
    if journal.checkpoint.is_replaying():
        return
    old = answers_by_place(steps_of(fight), journal.encounter.system)
    for past in some_rolls(rng, fight):
        checkpoint = journal.checkpoint
        fight.correct(past, random_answer(rng, past.roll))
        if journal.checkpoint is checkpoint:
            continue
        for _ in range(8):
            check_choices_and_dice(fight, old, past)
            check_report(fight, before[0])
            if not journal.checkpoint.is_replaying():
                break
            answer(rng, fight)
        reported = journal.checkpoint.before is not None
        journal.undo_change()
        assert seen(fight) == before or not reported
        while journal.checkpoint.step is not checkpoint.step:
            fight.undo()


@pytest.mark.parametrize("seed", SEEDS[::4])
@pytest.mark.parametrize("system", RANDOM_ENCOUNTERS)
def test_corrections_do_not_depend_on_whether_steps_share_snapshots(system, seed, monkeypatch):
    def corrected(sheets_per_step):
        monkeypatch.setattr(shared_snapshots, "SHEETS_PER_STEP", sheets_per_step)
        rng, fight = played(system, seed)
        logs = []
        for place in range(0, 12, 4):
            for past in fight.rolls(300)[place:][:1]:
                fight.correct(past, random_answer(rng, past.roll))
                logs.append(seen(fight))
        return logs

    assert corrected(1) == corrected(1000)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", RANDOM_ENCOUNTERS)
def test_a_die_that_is_corrected_back_brings_its_attacks_dice_back(system, seed):
    rng, fight = played(system, seed)
    journal = journal_of(fight)
    for past in some_rolls(rng, fight):
        checkpoint = journal.checkpoint
        (step,) = (each for each in steps_of(fight) if each.number == past.step)
        fight.correct(past, random_answer(rng, past.roll))
        same = (it for it in fight.rolls(999) if (it.step, it.key) == (past.step, past.key))
        fight.correct(next(same), past.rolled)
        (again,) = (each for each in steps_of(fight) if each.number == past.step)
        assert shown(again.events) == shown(step.events)
        while journal.checkpoint.step is not checkpoint.step:
            fight.undo()
