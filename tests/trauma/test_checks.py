"""T1: the grades of a check."""

import pytest

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.rules.checks import grade_of
from support.trauma import DODGE, WAIT, attack, blue, checks, fight, red, strikes, values


def rolls(first, last):
    return set(range(first, last + 1))


def rolls_by_grade(value, doubles):
    found = {name: set() for name in ("EE", "Ee", "E", "F", "FF")}
    for roll in range(1, 101):
        found[grades.NAMES[grade_of(roll, value, doubles)]].add(roll)
    return list(found.values())


def hit_roll(answer, skill=60, **keys):
    scene = fight(
        red(skills={"Blade": skill, "Claws": 60}, weapons=["Blade", "Claws"]), blue(), **keys
    )
    (check,) = checks(scene.play(attack("Bo"), WAIT, "E", answer), "hit")
    return check


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (35, [rolls(1, 3), rolls(4, 17), rolls(18, 35), rolls(36, 93), rolls(94, 100)]),
        (60, [rolls(1, 6), rolls(7, 30), rolls(31, 60), rolls(61, 96), rolls(97, 100)]),
        (130, [rolls(1, 13), rolls(14, 65), rolls(66, 99), set(), {100}]),
        (-5, [set(), set(), set(), rolls(1, 90), rolls(91, 100)]),
        (0, [set(), set(), set(), rolls(1, 90), rolls(91, 100)]),
        (1, [set(), set(), {1}, rolls(2, 90), rolls(91, 100)]),
        (9, [set(), rolls(1, 4), rolls(5, 9), rolls(10, 90), rolls(91, 100)]),
        (89, [rolls(1, 8), rolls(9, 44), rolls(45, 89), rolls(90, 98), {99, 100}]),
        (90, [rolls(1, 9), rolls(10, 45), rolls(46, 90), rolls(91, 99), {100}]),
        (100, [rolls(1, 10), rolls(11, 50), rolls(51, 99), set(), {100}]),
        (1000, [rolls(1, 99), set(), set(), set(), {100}]),
    ],
)
def test_t1_grade_table(value, expected):
    assert rolls_by_grade(value, doubles=False) == expected


def test_t1_doubles_are_special_and_the_good_success_is_unchanged():
    special, fumbled = {11, 22, 33, 44, 55}, {66, 77, 88, 99, 100}
    assert rolls_by_grade(60, doubles=True) == [
        special,
        rolls(1, 30) - special,
        rolls(31, 60) - special,
        rolls(61, 100) - fumbled,
        fumbled,
    ]


def test_t1_with_doubles_100_still_fails_against_any_value():
    assert rolls_by_grade(130, doubles=True)[3:] == [set(), {100}]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, ["EE", "E", "F", "FF"]),
        ({"special": "tenth"}, ["EE", "E", "F", "FF"]),
        ({"special": "doubles"}, ["Ee", "EE", "FF", "F"]),
    ],
)
def test_t1_switch_special(rules, expected):
    assert [hit_roll(roll, rules=rules).grade for roll in (3, 44, 77, 98)] == expected


def test_t1_00_is_100_and_always_fails():
    check = hit_roll("00", skill=130)
    assert (check.roll, check.grade) == (100, "FF")


def test_t1_the_grade_goes_by_the_value_after_modifiers():
    scene = fight().play(attack("Bo", modifier=-25), WAIT, "E", 18)
    (check,) = checks(scene, "hit")
    assert (check.value, check.grade) == (35, "E")


@pytest.mark.parametrize(("weapon", "grade"), [("Blade", "F"), ("Maul", "FF")])
def test_t1_a_heavier_weapon_makes_the_special_failure_likelier(weapon, grade):
    scene = fight(red(weapons=[weapon]), blue()).play(attack("Bo"), WAIT, 94)
    assert checks(scene, "initiative")[0].grade == grade


@pytest.mark.parametrize(("rules", "value"), [({}, 20), ({"untrained": 35}, 35)])
def test_t1_a_skill_that_is_not_listed_is_untrained(rules, value):
    no_dodge = blue()
    del no_dodge["dodge"]
    scene = fight(red(skills={}), no_dodge, rules=rules)
    scene.play(attack("Bo"), WAIT, "E", "E", DODGE, "F")
    assert values(scene, "hit") == values(scene, "dodge") == [value]


@pytest.mark.parametrize("grade", ["EE", "Ee", "E", "F", "FF"])
def test_t1_a_typed_grade_stands_whatever_the_value(grade):
    check = hit_roll(grade, skill=0)
    assert (check.roll, check.grade) == (None, grade)


def test_t1_a_typed_grade_acts_like_a_rolled_one():
    typed, rolled = (fight().play(attack("Bo"), WAIT, answer, "F") for answer in ("Ee", 25))
    assert strikes(typed) == strikes(rolled) == [(1, "ada")]


@pytest.mark.parametrize(("typed", "grade"), [("e", "E"), ("f", "F"), ("ff", "FF")])
def test_t1_letter_case_is_free_where_it_cannot_mislead(typed, grade):
    assert hit_roll(typed).grade == grade


@pytest.mark.parametrize("answer", ["ee", "G", 101, -1])
def test_t1_anything_else_is_refused(answer):
    with pytest.raises(IllegalAnswer):
        hit_roll(answer)
