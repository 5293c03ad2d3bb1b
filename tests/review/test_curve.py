"""The win chance over a fight, and the moments on which it turned."""

import asyncio
from functools import partial
from itertools import count

import pytest

from kampfrunde.analysis.results import share
from kampfrunde.analysis.simulation import Situation, simulate
from kampfrunde.campaign.visibility.fighters import SHARED_SCREEN
from kampfrunde.review.curve import SEED, Curve, Point, curve
from kampfrunde.review.turning import turning_moments
from kampfrunde.web.session.simulation_worker import Forecaster
from support.fights import at_table, encounter
from support.history import duel
from support.review import Here, story_of


@pytest.fixture(scope="module")
def fight():
    fight = at_table(duel(), "digital", "tactics", seed=2)
    fight.play()
    return fight


def test_each_point_is_the_simulation_of_its_moment_with_the_same_dice(fight):
    story = story_of(fight)
    found = curve(story, Here(), fights=30, most_points=6)
    assert len(found.points) == 6 < len(story.moments)
    assert (found.points[0].moment, found.fights) == (0, 30)
    for point in found.points[:-1]:
        situation = Situation(story.moments[point.moment].snapshot)
        assert point.chance == simulate(situation, 30, SEED).sides["A"].chance
    won = float(fight.winner == "A")
    assert found.points[-1] == Point(len(story.moments) - 1, won, won, won)


def test_it_ends_with_what_it_has_when_the_job_is_over(fight):
    story, asked = story_of(fight), count()
    assert curve(story, Here(lambda: True)).points == ()
    found = curve(story, Here(lambda: next(asked) > 12), fights=2)
    assert 2 <= len(found.points) < 8
    assert found.cut_short
    assert not curve(story, Here(), fights=2, most_points=4).cut_short


def test_the_forecaster_runs_it(fight):
    story, forecaster = story_of(fight, SHARED_SCREEN), Forecaster()
    work = partial(curve, story, fights=20, most_points=4)
    try:
        assert asyncio.run(forecaster.in_spare_time(work, 300)) == work(Here())
    finally:
        forecaster.close()


def test_a_fight_that_is_called_off_does_not_turn_at_its_end():
    fight = at_table(duel())
    fight.override("end")
    story = story_of(fight)
    found = curve(story, Here(), fights=20)
    assert fight.over
    assert all(each.moment < len(story.moments) - 1 for each in found.points)
    assert turning_moments(story, found) == ()


def test_closed_doors_are_opened_as_for_the_live_chance():
    hero = {"name": "Ada", "side": "A", "player": True, "life": 60, "position": [0, 0]}
    rat = {"name": "Rat", "side": "B", "life": 2, "position": [4, 0]}
    doors = [{"bounds": [[3, 0], [3, 1]], "closed": True}]
    battle_map = {"grid": "square", "width": 6, "height": 1, "doors": doors}
    fight = at_table(encounter("ennya", hero, rat, map=battle_map, rules={"distance": "map"}))
    found = curve(story_of(fight), Here(), fights=20)
    assert found.doors_opened
    assert found.points[0].chance > 0.8


def drawn(chances, fights):
    shares = (share(round(each * fights), fights) for each in chances)
    points = (Point(number, it.chance, it.low, it.high) for number, it in enumerate(shares))
    return Curve("A", tuple(points), fights, False, ())


def test_the_turning_moments_are_the_three_largest_swings_in_order(fight):
    found = turning_moments(story_of(fight), drawn([0.5, 0.7, 0.6, 0.6, 0.2, 0.9, 0.8], 1000))
    swings = [(each.moment.number, each.before, each.after) for each in found]
    assert swings == [(1, 0.5, 0.7), (4, 0.6, 0.2), (5, 0.2, 0.9)]


def test_noise_is_no_turning_moment(fight):
    chances = [0.5, 0.62, 0.5, 0.9]
    turns = turning_moments(story_of(fight), drawn(chances, 100))
    assert [it.moment.number for it in turns if it.after is not None] == [3]


def test_the_weightiest_deeds_make_up_for_too_few_swings(fight):
    story = story_of(fight)
    assert turning_moments(story, drawn([0.5, 0.5], 100)) == turning_moments(story)
    turns = turning_moments(story, drawn([0.1, 0.9], 100))
    assert [it.after for it in turns] == [0.9, None, None]
    assert len({it.moment.number for it in turns}) == 3


def test_a_swing_is_told_by_a_deed_that_pulls_its_way(fight):
    story = story_of(fight)
    sides = {story.knowledge.names[key]: it.side for key, it in story.knowledge.sheets.items()}
    for end in (0.1, 0.9):
        points = (Point(0, 0.5, 0.5, 0.5), Point(len(story.moments) - 1, end, end, end))
        turns = turning_moments(story, Curve(story.party, points, 1000, False, ()))
        (turn,) = (each for each in turns if each.after is not None)
        loser = turn.by if turn.reason == "fumble" else turn.on
        assert (sides[loser] == story.party) == (end < 0.5)
