"""What has happened at the table stays happened."""

import gc
import lzma

import pytest

import kampfrunde
from kampfrunde.api import Fight, journal_of
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.history.changes import report_at
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.model.questions import choice
from kampfrunde.trauma.model.events import Check
from kampfrunde.typed_lines.interpreter import Lines
from support.fights import WORDS, at_table, encounter
from support.fixtures import FIXTURES
from support.history import WEAPONS, answer_all, asked, brawl, duel


def told(fight):
    return [fight.describe(each) for each in fight.events if each.kind != "corrected"]


def roll_of(fight, fighter, purpose, back=0):
    rolls = fight.rolls(500)
    return [it for it in rolls if (it.roll.fighter, it.roll.purpose) == (fighter, purpose)][back]


def kinds(entry):
    return [each.kind for each in entry]


@pytest.mark.parametrize("seed", range(20))
def test_giving_everyone_to_a_person_does_not_reach_into_the_past(seed):
    fight = kampfrunde.load("ennya-woelfe", seed=seed, dice="players", lang="en")
    for _ in range(25):
        if not fight.over:
            fight.answer()
    fight.seat(actions="person", defence="person")
    before, journal = told(fight), journal_of(fight)
    past = fight.rolls(500)[-1]
    assert fight.correct(past, past.rolled.total) == kampfrunde.Update()
    step = next(each for each in journal.checkpoint.step.backwards() if each.number == past.step)
    journal.run_again_with(past.step, next(it for it in step.answers if it.key == past.key))
    assert told(fight) == before


def test_the_ticks_on_someone_who_has_yielded_keep_their_dice():
    rot = {"name": "Rot", "every": 1, "on_tick": [{"kind": "damage", "dice": "1W6"}]}
    fighters = [{"name": name, "side": name[0], "life": 900} for name in ("Ada", "Bo", "Bea")]
    fighters[2] |= {"conditions": ["Rot"]}
    fight = at_table(encounter("ennya", *fighters, conditions=[rot]), dice="digital")
    fight.override("set", fighter="Bea", key="status", value="yielded")
    while fight.state.round < 12:
        fight.answer()

    def ticks():
        return [each.rolled for each in fight.rolls(500) if each.roll.fighter == "bea"]

    before, first = ticks(), roll_of(fight, "ada", "attack", -1)
    fight.correct(first, first.rolled.total % first.roll.sides + 1)
    while journal_of(fight).checkpoint.is_replaying():
        fight.answer()
    assert len(before) > 5
    assert ticks() == before


def test_a_dodged_bite_takes_only_that_bite_away():
    fight = kampfrunde.load("ennya-woelfe", seed=28, dice="players", lang="en")
    answer_all(fight, None, 2, None, None, None, 3, None)
    attacks = [each for each in fight.events if each.kind == "attack"]
    dodge = next(
        it for it in fight.rolls(50) if (it.roll.purpose, it.rolled.total) == ("defence", 2)
    )
    update = fight.correct(dodge, 5)
    assert [each for each in fight.events if each.kind == "attack"] == attacks
    first, *following = update.changed
    assert (first.was[0].fighter, "hit" in kinds(first.was)) == ("wolf-5", True)
    assert "hit" not in kinds(first.now)
    # Later hits on the same fighter only leave more life.
    for changed in following:
        assert {it.kind for it in changed.was if it not in changed.now} == {"life_left"}


def test_an_old_block_stays_a_block_under_another_fixed_defence():
    ada = {"name": "Ada", "side": "A", "player": True, "life": 60, "weapons": ["Slow"]}
    bo = {"name": "Bo", "side": "B", "life": 60, "weapons": ["Quick"], "skills": {"Quick": "W12"}}
    shield = {"name": "Board", "pk": "D"}
    fight = at_table(
        encounter("ennya", ada | {"shield": "Board"}, bo, weapons=WEAPONS, shields=[shield])
    )
    fight.seat("Ada", defence="shield")
    answer_all(fight, "attack", 3, 6, "attack", "dodge", 3, 6, "attack", 3, 6)
    fight.seat("Ada", defence="parry")
    update = fight.correct(roll_of(fight, "bo", "attack", back=1), 2)
    contests = [each for each in fight.events if each.kind == "contest"]
    assert [each.defended_by for each in contests] == ["shield", "dodge", "shield"]
    assert [[it.attack.face for it in (each.was[1], each.now[1])] for each in update.changed] == [
        [3, 2]
    ]


def reopened_attack():
    """Ada's hit had become a miss, and then a hit on another part: the damage die is kept."""
    fight = at_table(duel(defence_declared="after_roll", table_results="ignore"))
    answer_all(fight, "attack", 12, "dodge", 10, 7, "hold")
    fight.correct(roll_of(fight, "ada", "attack"), 9)
    assert asked(fight) == [("bo", "defence")]
    return fight


@pytest.mark.parametrize(("line", "dice"), [("2", (10, 7)), ("2 14", (14, 7)), ("2 14 9", (14, 9))])
def test_dice_typed_for_a_reopened_attack_outrank_the_old_ones(line, dice):
    fight = reopened_attack()
    assert Lines(fight, WORDS["en"], lambda _: None).act(line.split()) == []
    (hit,) = (each for each in fight.events if each.kind == "hit")
    assert (hit.location_face, hit.faces) == dice
    assert "held" in kinds(fight.events)


def test_the_report_outlasts_a_restart_and_one_undo_takes_the_whole_change_back(tmp_path):
    fight = at_table(duel(table_results="ignore"))
    answer_all(fight, "attack", "dodge", 3, 6, "attack", "dodge", 4, 6)
    before = told(fight)
    with Campaign(tmp_path / "campaign", durable=False) as campaign:
        campaign.add(journal_of(fight))
        fight.correct(roll_of(fight, "ada", "attack"), 9)
        assert len(report_at(journal_of(fight).checkpoint).waiting) == 1
        assert [kinds(each.now) for each in fight.answer(10).changed] == []
    with Campaign(tmp_path / "campaign", durable=False) as campaign:
        fight = Fight(journal := campaign.open(1))
        fight.answer(7)
        (changed,) = report_at(journal.checkpoint).changed
        assert (changed.was[1].outcome, changed.now[1].outcome) == ("stopped", "hit")
        assert told(fight)[-2:] == before[-2:]
        journal.undo_change()
        assert told(fight) == before
        fight.redo()
        assert report_at(journal.checkpoint).changed == (changed,)


def test_a_turn_that_moves_to_another_round_takes_its_dice_along():
    fight = at_table(duel(table_results="ignore", first_ready="at_once"))
    # Bo's parry in round 1 puts his own attack off until round 4.
    answer_all(fight, "attack", "parry", 3, 6, "hold", "attack", "dodge", 4, 7)
    fight.correct(roll_of(fight, "ada", "attack"), 1)  # a fumble needs no parry
    attack, contest = next(
        fight.events[at : at + 2]
        for at, it in enumerate(fight.events)
        if (it.kind, it.fighter) == ("attack", "bo")
    )
    assert (attack.round, contest.attack.face, contest.defence.face) == (1, 4, 7)


def test_an_attack_that_moves_to_another_phase_takes_its_dice_along():
    fight = at_table(brawl())
    while fight.question.purpose == "declaration":
        fight.answer(choice("attack", target="Cy") if fight.question.fighter == "ada" else "wait")
    answer_all(fight, "F", 77)
    fight.correct(roll_of(fight, "ada", "initiative"), "E")
    phases = [each.phase for each in fight.events if each.kind == "phase_began"]
    assert (phases, roll_of(fight, "ada", "hit").rolled.total) == ([2], 77)


def test_an_override_that_changes_a_shown_result_says_so():
    fight = at_table(duel())
    answer_all(fight, "attack", "dodge", 5, 4)
    assert fight.override("note", text="Rain").changed == ()
    (changed,) = fight.override("modifier", fighter="Bo", value=3).changed
    assert (changed.was[1].outcome, changed.now[1].outcome) == ("hit", "stopped")


def shot_that_has_hit():
    shared = {"life": 20, "attributes": {"RA": 50, "SE": 50}}
    ada = {"name": "Ada", "side": "A", "player": True, "skills": {"Sling": 50}, "position": [0, 1]}
    fight = at_table(
        encounter(
            "trauma",
            shared | ada | {"weapons": ["Sling"]},
            shared | {"name": "Cy", "side": "B", "position": [6, 1]},
            weapons=[{"name": "Sling", "damage": "1W6", "range": 30}],
            map={"grid": "square", "width": 9, "height": 3, "doors": [DOOR]},
        )
    )
    while fight.question.purpose != "initiative":
        is_deed, is_ada = fight.question.purpose == "declaration", fight.question.fighter == "ada"
        fight.answer(("attack" if is_ada else "wait") if is_deed else "stand")
    answer_all(fight, "E", 45)
    assert asked(fight) == [("cy", "ward")]
    return fight


DOOR = {"bounds": [[3, 0], [3, 3]], "closed": False}
STROKES = [
    ("paint", {"terrain": "cover", "cells": [[6, 1]]}),
    ("door", {"at": [3, 1]}),
    ("wall", {"points": [[4, 0], [4, 3]], "window": True}),
]


@pytest.mark.parametrize(("verb", "details"), STROKES)
def test_drawing_in_mid_attack_counts_from_the_next_attack(verb, details, tmp_path):
    fight = shot_that_has_hit()
    before, question, old_map = told(fight), fight.question, fight.state.map
    with Campaign(tmp_path / "campaign", durable=False) as campaign:
        campaign.add(journal_of(fight))
        update = fight.override(verb, **details)
    assert (told(fight)[:-1], fight.question, update.changed) == (before, question, ())
    drawn = fight.state.map
    assert drawn != old_map
    with Campaign(tmp_path / "campaign", durable=False) as campaign:
        fight = Fight(campaign.open(1))
        assert (fight.state.map, fight.question) == (drawn, question)
        fight.correct(roll_of(fight, "ada", "initiative"), 30)
        assert (fight.state.map, asked(fight)) == (drawn, [("cy", "ward")])
        answer_all(fight, "none", 4)
        assert (fight.fighter("Cy").life, fight.state.map) == (16, drawn)
        assert kinds(fight.events).count(update.events[0].kind) == 1


def test_a_fight_that_is_far_too_long_is_refused_before_its_log_is_made(monkeypatch):
    def events_in_memory():
        gc.collect()
        return sum(type(each) is Check for each in gc.get_objects())

    monkeypatch.setattr(limits, "LOG_ENTRIES", 200_000)
    giant = {"life": 1_000_000, "attributes": {"RA": 50, "SE": 50}, "count": 5}
    fight = at_table(encounter("trauma", *(giant | {"name": it, "side": it} for it in "AB")))
    before, known = fight.events, events_in_memory()
    with pytest.raises(IllegalAnswer, match="200") as refusal:  # It holds on to what was made.
        fight.play()
    assert 1000 < events_in_memory() - known < 10_000, refusal
    assert fight.events == before


def test_fights_of_the_first_release_are_run_again_unchanged_under_other_seats(tmp_path):
    kept = (FIXTURES / "0.1.0" / "campaign.sqlite3.xz").read_bytes()
    (tmp_path / "campaign").write_bytes(lzma.decompress(kept))
    systems = set()
    with Campaign(tmp_path / "campaign", durable=False) as campaign:
        for listed in campaign.fights():
            fight = Fight(journal := campaign.open(listed.id))
            if not fight.rolls() or journal.checkpoint.is_replaying():
                continue
            fight.seat(actions="person", defence="person", dice="typed")
            before, past = told(fight), fight.rolls(500)[-1]
            step = next(it for it in journal.checkpoint.step.backwards() if it.number == past.step)
            journal.run_again_with(past.step, next(it for it in step.answers if it.key == past.key))
            assert told(fight) == before, listed.title
            systems.add(listed.system)
    assert systems == {"ennya", "trauma"}


@pytest.mark.parametrize("number", [1, 2, 3], ids=["plain", "declared separately", "crowd"])
def test_the_first_releases_declarations_stay_with_its_tactics_and_its_players(tmp_path, number):
    """It recorded nothing of what tactics declared, and its `balanced` chose otherwise."""
    kept = (FIXTURES.parent / "campaign" / "format_1" / "fights.sqlite3.xz").read_bytes()
    (tmp_path / "campaign").write_bytes(lzma.decompress(kept))
    with Campaign(tmp_path / "campaign", durable=False) as campaign:
        fight = Fight(journal := campaign.open(number))
        before = told(fight)
        initiatives = [it for it in fight.rolls(500) if it.roll.purpose == "initiative"]
        for past in (initiatives[-1], initiatives[0]):
            step = next(it for it in journal.checkpoint.step.backwards() if it.number == past.step)
            journal.run_again_with(past.step, next(it for it in step.answers if it.key == past.key))
            assert told(fight) == before
            fight.undo()


def test_a_mistyped_correction_can_be_corrected_and_nothing_is_lost():
    fight = at_table(duel(table_results="ignore"))
    answer_all(fight, "attack", "dodge", 9, 2, 20, 2, "attack", "dodge", 5, 3, 10, 4)
    fight.override("damage", fighter="Ada", amount=5, part="chest")
    answer_all(fight, "attack", "dodge", 3, 6)
    fight.override("set", fighter="Bo", key="level", value="W6")
    before = told(fight), fight.state
    fight.correct(roll_of(fight, "bo", "defence", back=1), 8)  # no hit at all
    fight.correct(roll_of(fight, "bo", "defence", back=1), 2)
    assert (told(fight), fight.state) == before


def test_rounds_that_an_early_end_took_away_come_back():
    fight = at_table(duel(table_results="ignore"))
    fight.override("set", fighter="Bo", key="parts.head.life", value=8)
    answer_all(fight, "attack", "dodge", 9, 2, 20, 2, "attack", "dodge", 5, 3, 10, 4)
    fight.override("damage", fighter="Ada", amount=5, part="chest")
    answer_all(fight, "attack", "dodge", 3, 6)
    before = told(fight), fight.state
    fight.correct(roll_of(fight, "ada", "damage"), 12)
    assert fight.over
    fight.correct(roll_of(fight, "ada", "damage"), 2)
    assert (told(fight), fight.state) == before
