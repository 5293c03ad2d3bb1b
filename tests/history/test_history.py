import pytest

import kampfrunde
from kampfrunde import IllegalAnswer, StaleQuestion
from kampfrunde.api import journal_of
from support.fights import at_table
from support.history import answer_all, asked, brawl, duel

A_HIT_FOR_7 = ("attack", "dodge", 9, 4, 8, "3 4")


def contests(fight):
    return [event for event in fight.events if event.kind == "contest"]


def test_undo_takes_back_one_entry_or_the_whole_attack():
    fight = at_table(duel())
    start = fight.state
    answer_all(fight, *A_HIT_FOR_7)
    assert fight.fighter("Bo").life == 53
    fight.undo()
    assert (asked(fight), fight.fighter("Bo").life) == ([("ada", "damage")], 60)
    fight.redo()
    fight.undo(whole_action=True)
    assert [event.kind for event in journal_of(fight).undone().events][:3] == [
        "attack",
        "contest",
        "hit",
    ]
    assert (asked(fight), fight.state) == ([("ada", "turn")], start)
    fight.redo()
    assert fight.fighter("Bo").life == 53
    fight.undo()
    assert asked(fight) == [("ada", "damage")]


def test_a_whole_attack_includes_its_roll_on_the_critical_table():
    fight = at_table(duel())
    start = fight.state
    answer_all(fight, "attack", "dodge", 12, 8, 7, 20, None, 1)
    assert asked(fight) == [("bo", "turn")]
    fight.undo(whole_action=True)
    assert fight.state == start


def test_undo_passes_over_automatic_play_and_waits_at_the_last_human_decision():
    fight = at_table(duel(table_results="ignore"), dice="digital", opponents="tactics")
    fight.seat("Ada", defence="tactics")
    start = fight.state
    fight.answer()
    assert len(contests(fight)) == 2
    fight.seat("Ada", actions="tactics")
    assert fight.over
    fight.undo()
    fight.undo()
    assert (asked(fight), fight.state) == ([("ada", "turn")], start)


def test_undo_gives_no_second_try_at_digital_dice():
    fight = at_table(duel(), dice="digital", opponents="tactics")
    first = fight.answer().events
    fight.undo()
    assert fight.answer().events == first


def test_a_new_answer_ends_redo():
    fight = at_table(duel())
    fight.answer("attack")
    fight.undo()
    fight.answer("hold")
    with pytest.raises(IllegalAnswer):
        fight.redo()


def test_a_digital_roll_stays_the_same_while_its_step_is_run_again():
    fight = at_table(duel(table_results="ignore"), seed=4)
    fight.seat("Ada", dice="digital")
    answer_all(fight, "attack", "dodge")
    (attack,) = fight.rolls()
    assert asked(fight) == [("bo", "defence")]
    fight.override("note", text="a pause")
    fight.answer(8)
    assert contests(fight)[0].attack.face == attack.rolled.total


def test_a_corrected_die_keeps_the_other_answers():
    fight = at_table(duel())
    answer_all(fight, *A_HIT_FOR_7)
    _, location, _, _ = fight.rolls()
    update = fight.correct(location, 20)
    bo = fight.fighter("Bo")
    assert {
        part.key: part.max_life - part.life for part in bo.parts if part.life < part.max_life
    } == {"head": 7}
    assert (update.retracted, update.dropped) == (2, ())
    assert fight.describe(update.events[0]) == "GM corrects a roll (Ada, hit location): 8 → 20"
    assert fight.describe(fight.rolls()[0].roll) == "Ada, damage (head): 2W6"
    with pytest.raises(StaleQuestion):
        fight.correct(location, 19)


def test_answers_that_a_correction_makes_needless_are_shown():
    fight = at_table(duel())
    answer_all(fight, *A_HIT_FOR_7)
    update = fight.correct(fight.rolls()[-1], 3)
    assert [answer.key.purpose for answer in update.dropped] == ["location", "damage"]
    assert fight.fighter("Bo").life == 60
    fight.undo()
    assert fight.fighter("Bo").life == 53


def test_later_attacks_and_overrides_outlive_a_correction_that_needs_more_dice():
    fight = at_table(duel())
    answer_all(fight, "attack", "dodge", 3, 4)
    fight.override("set", fighter="Ada", key="life", value=40)
    answer_all(fight, "attack", "dodge", 9, 2, 8, 5)
    assert fight.fighter("Ada").life == 35
    update = fight.correct(fight.rolls()[-1], 9)
    assert (asked(fight), update.dropped) == ([("ada", "location")], ())
    answer_all(fight, 8, 7)
    assert (fight.fighter("Ada").life, fight.fighter("Bo").life) == (35, 53)
    assert asked(fight) == [("ada", "turn")]


def test_an_impossible_correction_changes_nothing():
    fight = at_table(duel())
    answer_all(fight, *A_HIT_FOR_7)
    before = fight.state, fight.questions
    with pytest.raises(IllegalAnswer):
        fight.correct(fight.rolls()[-1], 13)
    assert (fight.state, fight.questions) == before


def test_a_later_override_waits_for_its_own_moment():
    fight = at_table(duel())
    answer_all(fight, "attack", "dodge", 3, 4, "attack", "dodge", 9, 2, 8, 5)
    fight.override("set", fighter="Ada", key="life", value=58)
    fight.override("end")
    fight.correct(fight.rolls()[-1], 9)
    assert (fight.over, fight.fighter("Ada").life) == (False, 60)
    answer_all(fight, 8, 7)
    assert (fight.over, fight.fighter("Ada").life, len(contests(fight))) == (True, 58, 2)


def test_a_later_attack_is_asked_for_again_if_a_correction_fells_its_target():
    fight = at_table(duel())
    fight.override("add", who="Bo")
    fight.override("set", fighter="Bo", key="life", value=8)
    answer_all(fight, *A_HIT_FOR_7)
    damage = fight.rolls()[0]
    fight.answer("hold")
    fight.answer("attack", target="Bo")
    assert asked(fight) == [("bo", "defence")]
    update = fight.correct(damage, 8)
    assert asked(fight) == [("ada", "turn")]
    assert "attack" in [answer.value.verb for answer in update.dropped]


def test_undoing_a_change_of_seat_gives_the_seat_back():
    fight = at_table(duel(), dice="digital")
    fight.seat("Ada", actions="tactics")
    assert asked(fight) == [("bo", "defence")]
    fight.undo()
    fight.override("note", text="still Ada's turn")
    assert asked(fight) == [("ada", "turn")]


def test_automatic_play_must_be_undone_before_an_earlier_die_is_corrected():
    fight = at_table(duel())
    answer_all(fight, *A_HIT_FOR_7)
    past = fight.rolls()[0]
    fight.play()
    with pytest.raises(StaleQuestion):
        fight.correct(past, 8)
    assert fight.over


def test_undoing_one_roll_leaves_the_other_open_rolls_valid():
    fight = at_table(brawl())
    answer_all(fight, None, None, None, "F")
    still_open = fight.questions
    fight.undo()
    assert fight.questions[1:] == still_open


def test_a_question_that_has_changed_gets_a_new_id():
    fight = at_table(duel())
    first = fight.question
    fight.override("note", text="nothing changes")
    assert fight.question == first
    fight.override("add", who="Bo")
    assert fight.question.id != first.id


def test_answers_on_one_line_do_not_split_their_attack():
    fight = at_table(duel())
    before = fight.state, asked(fight)
    answer_all(fight, "attack", "dodge")
    with journal_of(fight).together():
        answer_all(fight, 9, 4)
    fight.answer(14)
    fight.undo(whole_action=True)
    assert (fight.state, asked(fight)) == before


def test_what_was_undone_and_done_otherwise_is_kept_beside_the_log():
    fight = at_table(duel())
    held = fight.answer("hold").events
    fight.undo()
    fight.answer("yield")
    steps = journal_of(fight).checkpoint.step.backwards()
    assert [step.taken_back for step in steps if step.taken_back] == [held]
    assert held[0].kind == "held"
    assert held[0] not in fight.events


@pytest.mark.parametrize("example", ["ennya-duell", "trauma-taverne"])
def test_care_for_a_loser_stays_after_the_end_when_a_die_is_corrected(example):
    fight = kampfrunde.load(example, seed=1, lang="en", opponents="person")
    while fight.question:
        fight.answer()
    winner = fight.winner
    loser = next(it for it in fight.state.fighters if it.status == "down" and it.side != winner)
    fight.override("heal", fighter=loser.id, amount=30)
    healed, (last,) = fight.fighter(loser.id), fight.rolls(1)
    fight.correct(last, last.rolled.total)
    assert (fight.over, fight.winner, fight.fighter(loser.id)) == (True, winner, healed)


def won_and_then_corrected(afterwards):
    """Ada fells Bo with one blow, which turns out to have been a miss."""
    fight = at_table(duel())
    fight.override("set", fighter="Bo", key="life", value=7)
    answer_all(fight, *A_HIT_FOR_7)
    assert fight.winner == "A"
    afterwards(fight)
    return fight, fight.correct(fight.rolls()[-1], 3)


def test_an_arrival_after_the_end_still_comes_if_a_correction_prolongs_the_fight():
    fight, _ = won_and_then_corrected(lambda fight: fight.override("add", who="Bo"))
    fight.override("add", who="Bo")
    while fight.state.round < 6:
        fight.answer("hold")
    assert list(journal_of(fight).seats) == [each.id for each in fight.state.fighters]
    assert len(fight.state.fighters) == 4


def test_care_after_the_end_is_shown_as_dropped_if_a_correction_prolongs_the_fight():
    fight, update = won_and_then_corrected(lambda it: it.override("heal", fighter="Bo", amount=9))
    dropped = [*update.dropped]
    while fight.state.round < 6:
        dropped += answer_all(fight, "attack", "dodge", 3, 4).dropped
    assert "heal" in [getattr(each.value, "verb", None) for each in dropped]
    assert (fight.fighter("Bo").life, journal_of(fight).checkpoint.later_overrides) == (7, ())
    struck_out = [
        it for step in journal_of(fight).checkpoint.step.backwards() for it in step.taken_back
    ]
    assert "9" in fight.describe(struck_out[0])


def test_an_undone_arrival_is_struck_out_under_its_name():
    fight = kampfrunde.load("ennya-orks", seed=1, lang="en")
    fight.override("add", who="Orc")
    fight.undo()
    fight.override("note", text="Rain")
    (struck_out,) = journal_of(fight).checkpoint.step.taken_back
    assert fight.describe(struck_out) == "Orc 7 joins the side Orcs."


@pytest.mark.parametrize("seed", ["a", 1.5])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(kampfrunde.InputError, match="seed"):
        kampfrunde.load("ennya-duell", seed=seed)
