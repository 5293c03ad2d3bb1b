"""X8: hits by a group's own tables."""

import pytest

from kampfrunde.core.base.errors import KampfrundeError
from kampfrunde.core.model.questions import choice
from support.effects import borne, damage, gives, row
from support.trauma import MISS, PARRY, UNDEFENDED, WAIT, WEAPONS, attack, blue, fight, red, values

LEG, BODY, HEAD = 1, 3, 6
SABRE = {
    "name": "Sabre",
    "skill": "Blade",
    "damage": "1W20+1",
    "type": "Cut",
    "parry": 5,
    "modes": [
        "Slash",
        {"name": "Thrust", "damage": "1W8", "type": "Stab", "pierce": 2, "delay": 25},
    ],
}
TABLES = [
    {
        "name": "Zones",
        "dice": "1W6",
        "rows": [row("1-2", "Leg"), row("3-5", "Body"), row(6, "Head")],
    },
    {
        "name": "Skull",
        "rows": [
            row("1-4", "Bump", gives("Benommen")),
            row("5+", "Out", {"kind": "status", "to": "down"}),
        ],
    },
    {"name": "Stabs", "dice": "1W4", "rows": [row("2-7", "Prick"), row("8+", "Hole", damage(1))]},
]
WOUNDS = [{"zone": "head", "table": "Skull"}, {"type": "stab", "table": "Stabs"}]


def duel(target=None, attended=True, **hits):
    keys = {"rules": {"resolution": "tables"}, "weapons": [*WEAPONS, SABRE], "tables": TABLES}
    hits = {"zones": "Zones", "wounds": WOUNDS, "defence": "none"} | hits
    return fight(
        red(weapons=["Sabre"]), target or blue(), blue("Cy"), attended=attended, hits=hits, **keys
    )


def struck(*dice, grade="E", manner=None, **keys):
    return duel(**keys).play(attack("Bo", manner=manner), WAIT, WAIT, "E", grade, *dice)


def injuries(scene):
    return [(each.text.de, each.zone and each.zone.de) for each in scene["Bo"].injuries]


@pytest.mark.parametrize(("grade", "lost"), [("E", 3), ("Ee", 5), ("EE", 13)])
def test_x8_add_and_multiply_go_by_the_grade_before_armour(grade, lost):
    scene = struck(LEG, 4, grade=grade, target=blue(armour=2), add={"Ee": 2}, multiply={"EE": 3})
    assert scene["Bo"].life == 20 - lost


def test_x8_nothing_of_t18_applies():
    scene = struck(LEG, 14, grade="EE")
    assert scene["Bo"].life == 5
    assert values(scene.play(WAIT, attack("Ada"), WAIT, "E", MISS), "hit")[-1] == 60


@pytest.mark.parametrize(
    ("hits", "status"), [({}, "down"), ({"dead_at": -100}, "dead"), ({"dead_at": -200}, "down")]
)
def test_x8_down_at_0_and_dead_only_by_dead_at(hits, status):
    assert struck(LEG, 20, target=blue(life=10), **hits)["Bo"].status == status


ARMOUR = {"all": 1, "Body": {"all": 5, "Stab": 3}, "Leg": {"Stab": 4}}


@pytest.mark.parametrize(
    ("zone", "manner", "armour", "pierce"),
    [
        (BODY, None, 5, 0),
        (BODY, "thrust", 3, 2),
        (HEAD, None, 1, 0),
        (HEAD, "Thrust", 1, 1),
        (LEG, None, 0, 0),
    ],
)
def test_x8_armour_goes_by_zone_and_type_and_pierce_lowers_it_to_0_at_most(
    zone, manner, armour, pierce
):
    scene = struck(zone, 1, manner=manner, target=blue(armour=ARMOUR), wounds=[])
    (hit,) = scene.told("table_hit")
    assert (hit.armour, hit.pierce, hit.damage) == (
        armour,
        pierce,
        max(0, 1 + hit.bonus - armour + pierce),
    )


def test_x8_a_mode_has_its_own_dice_and_delay_and_tactics_take_the_first():
    thrust, plain = struck(LEG, manner="Thrust"), struck(LEG)
    assert (thrust.question.sides, values(thrust, "initiative")) == (8, [35])
    assert (plain.question.sides, values(plain, "initiative")) == (20, [60])


def test_x8_the_first_wound_table_that_fits_is_looked_up_with_the_damage():
    scene = struck(HEAD, 4, manner="Thrust")
    assert (injuries(scene), borne(scene["Bo"])) == ([("Bump", "Head")], ["Benommen"])
    scene = struck(HEAD, 4)
    assert (injuries(scene), scene["Bo"].status, scene["Bo"].life) == (
        [("Out", "Head")],
        "down",
        15,
    )


@pytest.mark.parametrize(("die", "wound", "life"), [(2, "Prick", 15), (3, "Hole", 14)])
def test_x8_a_wound_tables_dice_are_added(die, wound, life):
    scene = struck(BODY, 5, die, manner="Thrust")
    assert (injuries(scene), scene["Bo"].life) == ([(wound, "Body")], life)


def test_x8_without_damage_or_a_fitting_table_there_is_no_wound():
    assert injuries(struck(HEAD, 2, target=blue(armour=3))) == []
    assert (injuries(scene := struck(LEG, 9)), scene["Bo"].life) == ([], 10)


def test_x8_without_life_only_a_damage_effect_takes_any():
    assert struck(BODY, 8, 4, manner="Thrust", life=False)["Bo"].life == 19


def test_x8_without_zones_none_is_rolled():
    scene = struck(5, 1, manner="Thrust", zones=None, wounds=WOUNDS[1:])
    assert injuries(scene) == [("Prick", None)]


def test_x8_all_of_it_counts_from_the_end_of_the_phase():
    scene = duel().play(attack("Bo"), attack("Ada"), WAIT, "E", "E", "E", HEAD, 9)
    assert (scene.asked, scene["Bo"].status, injuries(scene)) == (("bo", "hit"), "fighting", [])
    assert scene.play(MISS)["Bo"].status == "down"


def test_x8_the_house_defence_adds_the_weapons_parry():
    scene = struck(PARRY, "E", target=blue(weapons=["Sabre"]), defence="house")
    assert (values(scene, "parry"), scene["Bo"].life) == ([65], 20)


def test_x8_the_gm_is_asked_about_the_defence_and_automatic_play_takes_t17():
    assert struck(choice("warded"), defence="gm")["Bo"].life == 20
    assert struck(choice("lands"), LEG, 3, defence="gm")["Bo"].life == 16
    assert struck(UNDEFENDED, LEG, 3, defence="gm", attended=False)["Bo"].life == 16


def test_x8_one_line_gives_the_arithmetic():
    scene = struck(
        BODY, 5, 2, grade="EE", manner="Thrust", target=blue(armour=ARMOUR), multiply={"EE": 2}
    )
    line = "3: Body. 1W8: (5) × 2 - armour 3 + pierce 2 = 9 damage to Bo. Wound (+ 1W4: 2): Hole."
    assert line in scene.log()


def test_x8_a_wound_lasts_until_the_gm_takes_it_off():
    scene = struck(HEAD, 1).override("heal", fighter="Bo", amount="20")
    assert (injuries(scene), scene["Bo"].is_hurt()) == ([("Bump", "Head")], True)
    assert injuries(scene.override("mend", fighter="Bo")) == []


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"zones": "Skull"}, "Skull"),
        ({"wounds": [{"table": "Burns"}]}, "Burns"),
        ({"wounds": [{"zone": "Neck", "table": "Skull"}]}, "Neck"),
        ({"zones": None}, "head"),
        ({"multiply": {"ee": 2}}, "ee"),
        ({"target": blue(armour={"Bdoy": 2})}, "Bdoy"),
    ],
)
def test_x8_what_does_not_fit_together_is_refused_by_name(keys, named):
    with pytest.raises(KampfrundeError, match=named):
        duel(**keys)
