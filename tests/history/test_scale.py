"""Crowds and limits. Work is counted here; benchmarks/scale.py measures time and memory."""

from dataclasses import replace

import pytest

from kampfrunde import IllegalAnswer, StaleQuestion
from kampfrunde.api import journal_of
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.core.base import limits
from kampfrunde.core.battlemap.model import board_of
from kampfrunde.core.geometry.grid import Grid
from kampfrunde.core.geometry.pathfinding import UNREACHABLE
from kampfrunde.core.live import question_builders
from support.fights import at_table, encounter

KEYS = {
    "ennya": {"life": 300},
    "trauma": {"life": 300, "attributes": {"RA": 50, "SE": 50}, "skills": {"Faust": 50}},
}
both_systems = pytest.mark.parametrize("system", KEYS)


def crowd(system, fighters, **keys):
    """One player, whom nobody attacks."""
    sides = {"Foe": ("B", fighters // 2), "Ally": ("A", fighters // 2 - 1), "Hero": ("A", 1)}
    entries = (
        KEYS[system] | {"name": name, "side": side, "count": count, "player": name == "Hero"}
        for name, (side, count) in sides.items()
        if count
    )
    return encounter(system, *entries, **keys)


def after_a_round(system, fighters):
    fight = at_table(crowd(system, fighters), dice="digital", opponents="tactics")
    first = fight.state.round
    while fight.state.round == first:
        fight.answer()
    return fight


def steps_of(fight):
    return list(journal_of(fight).checkpoint.step.backwards())


@both_systems
def test_a_round_costs_no_more_for_each_fighter_in_a_larger_crowd(system, monkeypatch, tmp_path):
    listings, targets = [], question_builders.targets
    monkeypatch.setattr(
        question_builders, "targets", lambda *given: listings.append(1) or targets(*given)
    )
    fight = after_a_round(system, 64)
    steps = steps_of(fight)
    assert len(steps) > 50
    assert len({id(step.start) for step in steps}) < len(steps) / 2
    assert len(listings) < 10, "only a person is offered all the targets"
    with Campaign(tmp_path / "campaign.sqlite3") as campaign:
        for each in (after_a_round(system, 16), fight):
            campaign.add(journal_of(each))
        sizes = campaign.database.rows("SELECT length(lines) FROM commits ORDER BY fight")
    (few,), (many,) = sizes
    assert many < 4 * few


@both_systems
def test_a_die_in_the_middle_of_a_crowd_can_be_corrected_after_reopening(system, tmp_path):
    fight = after_a_round(system, 32)
    behind = {step.number for step in steps_of(fight) if step.behind > 1}
    with Campaign(tmp_path / "campaign.sqlite3") as campaign:
        fight_id = campaign.add(journal_of(fight))
    with Campaign(campaign.path) as campaign:
        journal = campaign.open(fight_id)
        past = next(each for each in journal.past_rolls() if each.step in behind)
        journal.correct(past, past.rolled)
        assert journal.checkpoint.snapshot == fight.state
        assert [each for each in journal.events() if each.kind != "corrected"] == fight.events


def test_a_die_is_not_corrected_if_the_steps_before_it_no_longer_fit_the_rules():
    fight = after_a_round("ennya", 32)
    journal = journal_of(fight)
    step = next(each for each in steps_of(fight) if each.behind and each.previous.answers)
    without_dice = replace(step, previous=replace(step.previous, answers=()))
    journal.checkpoint = replace(journal.checkpoint, step=without_dice)
    with pytest.raises(StaleQuestion):
        fight.correct(fight.rolls()[0], 1)


def test_all_open_rolls_are_made_in_one_run_with_the_dice_of_single_ones():
    together, singly = (at_table(crowd("trauma", 6), opponents="tactics") for _ in range(2))
    for fight in (together, singly):
        fight.answer()
    before = together.state
    journal_of(together).answer_all(dict.fromkeys(each.id for each in together.questions))
    for question in singly.questions:
        singly.answer(question=question)
    assert together.events == singly.events
    together.undo()
    assert (together.state, len(together.questions)) == (before, 6)


@pytest.mark.parametrize("keys", [{}, {"map": {"grid": "hex", "width": 12, "height": 12}}])
def test_a_round_of_suggestions_is_taken_in_one_run_like_single_ones(keys):
    purposes = {"declaration", "move"}
    together, singly = (at_table(crowd("trauma", 24, **keys), dice="digital") for _ in range(2))
    before = together.state
    journal_of(together).accept_suggestions(purposes)
    while singly.question.purpose in purposes and singly.state.round == 1:
        singly.answer()
    assert (together.state, together.events) == (singly.state, singly.events)
    first_round = (step for step in steps_of(together) if step.start.round == 1)
    declarations = [step for step in first_round if step.name.startswith("declare")]
    assert len(declarations) == 24
    assert len({id(step.start) for step in declarations}) == 8
    together.undo()
    assert together.state == before


@both_systems
def test_copies_of_a_fighter_are_outfitted_once(system):
    one, other = crowd(system, 4).start.fighters[:2]
    assert (one.id, other.id, other.name) == ("foe-1", "foe-2", "Foe 2")
    assert one.weapons is other.weapons


def test_tactics_explore_the_map_only_as_far_as_the_nearest_enemy():
    places = {"Ally": [0, 0], "Near": [4, 0], "Far": [60, 0], "Hero": [0, 5]}
    fighters = (
        KEYS["trauma"]
        | {"name": name, "side": "B" if name in ("Near", "Far") else "A", "position": position}
        | {"player": name != "Ally"}
        for name, position in places.items()
    )
    field = encounter("trauma", *fighters, map={"grid": "square", "width": 61, "height": 7})
    at_table(field, dice="digital", opponents="tactics")
    way = board_of(field.start.map).distances_to(0)
    assert (way.cost_so_far(4), way.cost_so_far(60)) == (8, UNREACHABLE)


def test_a_grid_holds_each_cell_number_once():
    grid = Grid(False, 40, 40)
    assert len(set(map(id, grid.all_neighbours()))) <= grid.size + 1


def test_a_figure_moves_in_the_far_corner_of_the_largest_map():
    ada, bo = (
        KEYS["trauma"] | {"name": name, "side": name, "position": [column, 499]}
        for name, column in (("Ada", 497), ("Bo", 490))
    )
    fight = at_table(encounter("trauma", ada, bo, map={"grid": "hex", "width": 500, "height": 500}))
    fight.answer("move", speed=2, to="499,499")
    while fight.state.round == 1:
        fight.answer()
    assert fight.fighter("Ada").position == (499, 499)


def test_latecomers_fill_a_fight_to_the_limit_and_the_removed_make_room():
    fight = at_table(crowd("trauma", 2))
    fight.override("add", who="Foe", count=limits.FIGHTERS - 2)
    with pytest.raises(IllegalAnswer) as refusal:
        fight.override("add", who="Foe")
    assert "501 fighters are too many; the limit is 500" in fight.describe(refusal.value)
    fight.override("remove", fighter="Foe 2")
    fight.override("add", who="Foe")
    assert fight.state.fighters[-1].name == "Foe 500"


@both_systems
def test_round_10_000_is_played_and_then_a_draw_is_offered(system):
    late = crowd(system, 2)
    late.start = late.start.model_copy(update={"round": limits.ROUNDS - 1})
    fight = at_table(late, dice="digital")
    while fight.question.purpose != "too_long":
        fight.answer()
    assert fight.state.round == limits.ROUNDS
    fight.answer("continue")
    assert (fight.over, fight.state.round > limits.ROUNDS) == (False, True)
    for _ in range(2):
        fight.undo()
    fight.play()
    ending = fight.events[-1]
    assert (ending.outcome, ending.winner, ending.rounds) == ("too_long", None, limits.ROUNDS)


@pytest.mark.parametrize("watched", [False, True])
def test_a_change_that_would_flood_the_log_is_refused(monkeypatch, watched):
    monkeypatch.setattr(limits, "LOG_ENTRIES", 100)
    fight = at_table(crowd("trauma", 2), dice="digital")
    before = fight.state, fight.questions, dict(journal_of(fight).seats)
    with pytest.raises(IllegalAnswer) as refusal:
        fight.seat(actions="tactics", defence="tactics") if watched else fight.play()
    assert "more than 100 entries" in fight.describe(refusal.value)
    assert (fight.state, fight.questions, journal_of(fight).seats) == before


def test_only_the_fight_that_is_opened_has_its_history_read(tmp_path):
    with Campaign(tmp_path / "campaign.sqlite3") as campaign:
        ids = [campaign.add(journal_of(at_table(crowd("trauma", 2)))) for _ in range(3)]
    with Campaign(campaign.path) as campaign:
        queries = []
        campaign.database.connection.set_trace_callback(queries.append)
        assert [each.id for each in campaign.fights()] == ids[::-1]
        assert len(queries) == 1
        campaign.open(ids[1])
        (history,) = (each for each in queries if "commits" in each)
        assert f"WHERE fight = {ids[1]}" in history
