"""Two runs compared fight by fight."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from kampfrunde.analysis.comparison import Played, compare, difference
from kampfrunde.analysis.simulation import Situation, replay, simulate
from kampfrunde.analysis.variation import varied
from kampfrunde.formats.encounter.reading import load_encounter
from kampfrunde.reports.comparison import comparison_report
from support.fights import WORDS


def played(encounter, fights=100, seed=1, executor=None):
    endings = []
    result = simulate(Situation(encounter.start), fights, seed, executor, endings=endings)
    return Played(result, endings)


def verdict(comparison):
    return comparison_report(WORDS["en"], comparison).headline[0]


@pytest.fixture(params=["ennya", "trauma"])
def fight(request, fight_file):
    return load_encounter(fight_file(request.param), "en")


def test_ending_n_is_that_of_fight_n_on_any_number_of_workers(fight):
    with ThreadPoolExecutor(3) as pool:
        run = played(fight, 30, executor=pool)
    for number, ending in enumerate(run.endings, 1):
        end = replay(Situation(fight.start), 1, number, lambda _: None)
        down = tuple(each.id for each in end.fighters if each.status in ("down", "dead"))
        assert (ending.winner, ending.rounds, ending.down) == (end.winner, end.round, down)
    assert len(run.endings) == 30


def test_no_change_makes_exactly_no_difference(fight):
    same = varied(fight, "Hedda.life", fight.start.fighters[0].life)
    found = compare(played(fight), played(same, 60), "Heroes")
    assert (found.fights, found.is_identical) == (60, True)
    for each in (found.wins, found.rounds, found.anyone_down, found.down["Hedda"]):
        assert (each.change, each.more, each.fewer, each.is_noise()) == (0, 0, 0, True)
    assert verdict(found).startswith("No difference")


def test_a_real_change_shows_in_both_directions(fight):
    before, after = played(fight), played(varied(fight, "Imp.life", 90))
    found = compare(before, after, "Heroes")
    assert found.wins.before == before.result.sides["Heroes"].chance
    assert found.down["Hedda"].after == after.result.fighters["hedda"].down.chance
    assert found.rounds.after == after.result.mean_rounds
    assert verdict(found).startswith("Worse for the party")
    assert verdict(compare(after, before, "Heroes")).startswith("Better for the party")


def test_other_dice_alone_are_called_noise(fight_file):
    """As when a change does nothing but shift every later die."""
    fight = varied(load_encounter(fight_file(), "en"), "Imp.count", 3)
    runs = [played(fight, 40, seed) for seed in range(80)]
    found = [compare(*pair, "Heroes") for pair in zip(runs[::2], runs[1::2], strict=True)]
    assert sum(each.wins.change != 0 for each in found) > 20
    assert sum(verdict(each).startswith(("Better", "Worse")) for each in found) <= 5
    assert sum(not each.rounds.is_noise() for each in found) <= 5


@pytest.mark.parametrize(("tipping", "fewest"), [(0.01, 0), (0.1, 0.015), (0.5, 0.03)])
def test_false_alarms_come_about_once_in_twenty(tipping, fewest):
    rng, alarms = random.Random(1), 0
    for _ in range(1500):
        before = [rng.random() < 0.5 for _ in range(400)]
        after = [won != (rng.random() < tipping) for won in before]
        alarms += not difference(before, after).is_noise()
    assert fewest <= alarms / 1500 <= 0.06


def test_pairing_finds_what_two_intervals_would_hide():
    before = [1] * 500 + [0] * 500
    assert not difference(before, [1] * 506 + [0] * 494).is_noise()  # Six heads in a row: 3 %.
    assert difference(before, [1] * 505 + [0] * 495).is_noise()  # Five: 6 %.
    assert difference(before, [0] * 494 + [1] * 506).is_noise()
