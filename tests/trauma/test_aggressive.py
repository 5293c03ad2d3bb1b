"""The tactics `aggressive`, which are specified exactly for fights without a map."""

import pytest

from kampfrunde.core.model.questions import choice
from support.scripted_host import ByTactics
from support.trauma import MISS, WAIT, attack, blue, fight, hit, red, strikes

TACTICS = ByTactics()


def declared(scene):
    return [(each.deed, each.target) for each in scene.told("declared") if each.fighter == "ada"]


@pytest.mark.parametrize(
    ("enemies", "target"),
    [
        ([blue(), blue("Cy", life=19, armour=30)], "cy"),
        ([blue(life=12), blue("Cy", life=40, wounds=29)], "cy"),
        ([blue(life=12), blue("Cy", life=40, wounds=27)], "bo"),
        ([blue(), blue("Cy", life=9), blue("Di", life=9)], "cy"),
        ([red("Cy", life=1), blue()], "bo"),
        ([blue(), blue("Cy", life=5) | {"side": "Green"}], "cy"),
    ],
)
def test_attacks_the_enemy_with_the_fewest_life_points_and_the_first_on_a_tie(enemies, target):
    assert declared(fight(red(), *enemies).play(TACTICS)) == [("attack", target)]


def test_passes_over_enemies_who_are_out_of_the_fight():
    scene = fight(red(), blue(life=3), blue("Cy", life=4), blue("Di"))
    scene.play(TACTICS, WAIT, choice("yield"), WAIT, "E", *hit(3), TACTICS)
    assert declared(scene) == [("attack", "bo"), ("attack", "di")]


def test_loads_an_empty_weapon_although_another_is_at_hand():
    scene = fight(red(weapons=["Arbalest", "Blade"]), blue())
    scene.play(TACTICS, WAIT, "E", MISS, TACTICS, WAIT, TACTICS, WAIT, TACTICS)
    assert [deed for deed, _ in declared(scene)] == ["attack", "load", "load", "attack"]


def test_draws_the_next_weapon_when_the_ammunition_is_gone():
    scene = fight(red(weapons=[{"name": "Sling", "ammunition": 0}, "Maul", "Blade"]), blue())
    assert [event.weapon.en for event in scene.play(TACTICS, WAIT).told("readied")] == ["Maul"]


@pytest.mark.parametrize(
    ("weapon", "phases"),
    [
        ("Blade", [1, 3]),
        ("Sling", [1, 3]),
        ("Arbalest", [0]),
        ({"name": "Sling", "ammunition": 1}, [0]),
    ],
)
def test_takes_both_attacks_on_ee_or_phase_0_with_only_one(weapon, phases):
    scene = fight(red(weapons=[weapon]), blue())
    scene.play(TACTICS, WAIT, "EE", TACTICS, *[MISS] * len(phases))
    assert (strikes(scene), scene.state.round) == ([(phase, "ada") for phase in phases], 2)


@pytest.mark.parametrize(
    ("own", "against", "dodge", "defence"),
    [
        ("Blade", "Blade", 59, "parry"),
        ("Blade", "Blade", 61, "dodge"),
        ("Blade", "Sling", 0, "dodge"),
        ("Sling", "Blade", 0, "dodge"),
    ],
)
def test_always_defends_with_the_higher_of_parry_and_dodge(own, against, dodge, defence):
    scene = fight(red(weapons=[own], dodge=dodge), blue(weapons=[against]))
    assert scene.play(WAIT, attack("Ada"), "E", "EE", TACTICS).asked == ("ada", defence)


def test_never_flees():
    scene = fight(red(wounds=19), blue(count=8, armour=99)).play(TACTICS)
    assert [each.deed for each in scene.told("declared")] == ["attack"]
