"""What the clever tactics and the steering must achieve, whatever their details."""

import pytest

from kampfrunde.analysis.simulation import Situation, simulate
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.formats.encounter.reading import examples, load_encounter
from support.fights import Scene, encounter

SOLDIER = {"life": 14, "attributes": {"RA": 55, "SE": 50}, "skills": {"Schwert": 60, "Bogen": 60}}


def soldier(name, weapon="Schwert", **keys):
    return SOLDIER | {"name": name, "side": name, "weapons": [weapon], **keys}


def played(fight, seed):
    events = []
    fight.system.restore(fight.start).play_out(AutomaticHost(Rng(seed), events.append))
    return events


@pytest.mark.parametrize("name", examples().spellings())
def test_the_examples_are_close_fights(name):
    result = simulate(Situation(load_encounter(name, "en").start), 150, seed=1)
    assert all(0.25 < side.chance < 0.75 for side in result.sides.values())


@pytest.mark.parametrize("fixed", ["aggressive", "guarded"])
def test_ruthless_beats_ennyas_fixed_tactics(fixed):
    keys = {"life": 30, "level": "W12", "dodge": "W8", "weapons": ["Langschwert"], "count": 2}
    fighters = (
        keys | {"name": each, "side": each, "tactics": each} for each in ("ruthless", fixed)
    )
    assert (
        simulate(Situation(encounter("ennya", *fighters).start), 200, 1).sides["ruthless"].low > 0.5
    )


@pytest.mark.parametrize("clever", ["balanced", "ruthless"])
def test_a_whole_side_is_not_wasted_on_one_weak_enemy(clever):
    def targets(tactics):
        fighters = soldier("A", count=4, tactics=tactics), soldier("B", count=4, life=3)
        declared = [
            each for each in played(encounter("trauma", *fighters), 1) if each.kind == "declared"
        ]
        return {each.target for each in declared[:4]}

    assert (len(targets("aggressive")), len(targets(clever))) == (1, 4)


def test_balanced_aims_at_a_weak_spot_and_flees_a_lost_fight():
    hero = {"name": "Ada", "side": "A", "life": 30, "weapons": ["Dolch"]}
    knight = {"name": "Bo", "side": "B", "life": 40, "weapons": ["Axt"], "count": 2}
    armour = {"all": "Platte", "head": "Stoff"}
    assert (
        Scene(encounter("ennya", hero, knight | {"armour": armour})).question.by_tactics.details[
            "aim"
        ]
        == "head"
    )
    assert (
        Scene(encounter("ennya", hero | {"wounds": 26}, knight)).question.by_tactics.verb == "flee"
    )


@pytest.mark.parametrize("grid", ["hex", "square"])
@pytest.mark.parametrize("movement", ["end", "thirds"])
@pytest.mark.parametrize("gap", [2, 3, 7, 24])
def test_two_who_run_at_each_other_come_to_blows(grid, movement, gap):
    fighters = soldier("A", position=[4, 5]), soldier("B", position=[4 + gap, 5])
    field = {"grid": grid, "width": 33, "height": 11}
    events = played(encounter("trauma", *fighters, map=field, rules={"movement": movement}), 1)
    assert next(each.round for each in events if each.kind == "strike") <= 7


@pytest.mark.parametrize("grid", ["hex", "square"])
def test_a_rider_goes_around_obstacles_and_danger_and_brakes_in_time(grid):
    field = {
        "grid": grid,
        "width": 40,
        "height": 12,
        "obstacles": [[20, row] for row in range(8)],
        "danger": [[20, 8], [20, 9]],
    }
    fighters = (
        soldier("A", position=[1, 2], mount="Reitpferd"),
        soldier("B", position=[38, 2], top_speed=0),
    )
    events = played(encounter("trauma", *fighters, map=field), 1)
    assert any(each.kind == "strike" for each in events)
    assert {each.stopped_by for each in events if each.kind == "moved"} == {None}
    assert not any(each.kind == "danger" for each in events)


def test_a_shooter_keeps_the_distance():
    fighters = soldier("A", "Bogen", position=[20, 5]), soldier("B", position=[25, 5])
    events = played(
        encounter("trauma", *fighters, map={"grid": "hex", "width": 40, "height": 11}), 1
    )
    assert next(each.to for each in events if each.kind == "moved" and each.fighter == "a")[0] < 20
