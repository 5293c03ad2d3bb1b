"""X1 to X7 in TRAUMA."""

import pytest

from kampfrunde.core.base.errors import KampfrundeError
from kampfrunde.core.model.questions import choice
from kampfrunde.trauma.engine.effects import KINDS
from kampfrunde.trauma.model.effects import TraumaEffect
from support.effects import borne, damage, gives, pool, rolls_on, row, ticks, use, why_not
from support.scripted_host import ByTactics
from support.trauma import (
    EARLY,
    IDLE,
    MISS,
    STAND,
    WAIT,
    WEAPONS,
    at,
    attack,
    battle_map,
    blue,
    fight,
    hit,
    move,
    outcomes,
    red,
    refusal,
    strikes,
    values,
)

BLEEDING = {"name": "Bleeding", "on_tick": [damage(2)]}
STUNNED = {"name": "Stunned", "rounds": 1, "prevents": "acting"}
CONDITIONS = [BLEEDING, STUNNED]


def caster(*others, keys=None, file=None, **ability):
    """Ada has 70 in Magic and 10 Mana. Unless told otherwise, her Bolt does 5 without a check."""
    bolt = {"name": "Bolt", "effects": [damage(5)]} | ability
    own = {"abilities": ["Bolt"], "pools": {"Mana": 10}, "skills": {"Magic": 70}} | (keys or {})
    return fight(
        red(**own), *(others or (blue(),)), abilities=[bolt], conditions=CONDITIONS, **(file or {})
    )


def cast(*effects, target=None, **file):
    return caster(target or blue(), effects=list(effects), file=file).play(
        use("Bolt", "Bo"), WAIT, "E"
    )


def test_x1_every_kind_has_its_function():
    assert KINDS.keys() == TraumaEffect.KEYS.keys()


@pytest.mark.parametrize("effect", [{"kind": "prone", "rounds": 2}, damage(1, part="head")])
def test_x1_what_only_ennya_has_is_refused(effect):
    with pytest.raises(KampfrundeError, match=r"prone|part"):
        cast(effect)


@pytest.mark.parametrize(("armour", "life"), [(True, 18), (False, 15)])
def test_x1_armour_counts_only_if_the_effect_says_so(armour, life):
    assert cast(damage(5, armour=armour), target=blue(armour=3))["Bo"].life == life


def test_x1_healing_a_modifier_and_a_pool():
    effects = {"kind": "heal", "dice": "1W6"}, {"kind": "modifier", "value": -10, "rounds": 1}
    scene = cast(
        *effects,
        {"kind": "pool", "name": "Mana", "amount": -4, "who": "self"},
        target=blue(wounds=9),
    )
    scene.play(4)
    assert (scene["Bo"].life, scene["Bo"].modifiers[0].until, pool(scene["Ada"])) == (15, 2, 6)
    assert not scene["Bo"].ruled_wounds


def test_x1_down_ends_with_healing():
    scene = caster(blue(), blue("Cy"), effects=[{"kind": "status", "to": "down"}])
    scene.play(use("Bolt", "Bo"), WAIT, WAIT, "E")
    assert (scene["Bo"].status, scene["Bo"].life) == ("down", 20)
    assert scene.override("heal", fighter="Bo", amount="0")["Bo"].status == "fighting"


def test_x1_a_dropped_weapon_cancels_its_attack_and_takes_a_round_to_draw():
    scene = caster(effects=["drop_weapon"]).play(use("Bolt", "Bo"), attack("Ada"), "Ee", "E")
    assert (strikes(scene), scene["Bo"].weapon_shown().de) == ([], "Faust")
    assert scene.play(WAIT, ByTactics())["Bo"].weapon_shown().de == "Blade"


def test_x1_ask_is_ruled_as_in_t16():
    scene = cast({"kind": "ask", "text": "A curse"})
    assert scene.play(choice("wound", damage=3))["Bo"].life == 17


def test_x2_all_includes_initiative_but_not_damage():
    weak = {"name": "Weak", "modifier": -15}
    scene = fight(red(conditions=["Weak"]), blue(), conditions=[weak]).play(
        attack("Bo"), WAIT, "E", *hit(6)
    )
    assert (values(scene, "initiative"), values(scene, "hit"), scene["Bo"].life) == ([35], [45], 14)


def test_x2_preventing_actions_cancels_what_was_declared_and_the_next_round():
    scene = caster(effects=[gives("Stunned")]).play(use("Bolt", "Bo"), attack("Ada"), "Ee", "E")
    assert strikes(scene) == []
    scene.play(WAIT)
    assert (scene.state.round, scene.asked, borne(scene["Bo"])) == (3, ("ada", "declaration"), [])


def test_x2_preventing_defence_and_movement():
    bound = {"name": "Bound", "prevents": ["defending", "moving"]}
    fighters = red(**at(2, 2)), blue(conditions=["Bound"], **at(3, 2, speed=3))
    scene = fight(*fighters, conditions=[bound], map=battle_map()).play(STAND, attack("Bo"))
    assert (scene.asked, scene.option("flee").forbidden.key) == (
        ("bo", "declaration"),
        "reason.cannot_move",
    )
    scene.play(WAIT, "E", "E", 4)
    assert (scene["Bo"].life, scene["Bo"].position) == (16, (3, 2))


def test_x3_a_tick_takes_effect_at_once_before_the_declarations():
    fighters = blue(life=2, conditions=["Bleeding"]), blue("Cy"), red(conditions=["Bleeding"])
    scene = fight(*fighters, conditions=CONDITIONS)
    assert (ticks(scene), scene["Bo"].status, scene.asked) == (
        [(1, "bo"), (1, "ada")],
        "down",
        ("cy", "declaration"),
    )
    scene.play(attack("Ada"), WAIT, "E", MISS)
    assert (scene["Bo"].status, scene["Ada"].life) == ("dead", 16)


def test_x3_ticks_come_before_the_opening_attack():
    ambush = {"side": "Red", "opener": "Ada", "target": "Bo", "spotting": False}
    scene = fight(red(), blue(conditions=["Bleeding"]), conditions=CONDITIONS, ambush=ambush)
    assert (ticks(scene), scene.asked) == ([(1, "bo")], ("ada", "hit"))


def test_x3_first_aid_and_time_between_fights():
    slow = BLEEDING | {"every": 40, "lasting": True, "ended_by": "first_aid"}
    scene = fight(red(conditions=["Bleeding"]), blue(), conditions=[slow]).override("end")
    assert scene.override("time", minutes=3)["Ada"].life == 14
    with pytest.raises(KampfrundeError, match=r"Ada.*Bleeding"):
        scene.override("time", minutes=60)
    with pytest.raises(KampfrundeError):
        scene.override("bandage", fighter="Ada")
    scene.override("first_aid", fighter="Ada").override("time", minutes=60)
    assert (scene["Ada"].life, borne(scene["Ada"])) == (14, [])


@pytest.mark.parametrize(("rolled", "conditions"), [(3, []), (4, ["Stunned"])])
def test_x4_effects_follow_damage_and_count_from_the_end_of_the_phase(rolled, conditions):
    weapons = [WEAPONS[0] | {"on_hit": [gives("Stunned")]}, *WEAPONS[1:]]
    scene = fight(red(), blue(armour=3), weapons=weapons, conditions=CONDITIONS)
    scene.play(attack("Bo"), attack("Ada"), "E", "E", *hit(rolled))
    assert (scene.asked, borne(scene["Bo"])) == (("bo", "hit"), [])
    assert borne(scene.play(MISS)["Bo"]) == conditions


def test_x5_the_delay_counts_and_dice_are_rolled_once_for_all():
    scene = caster(
        blue(wounds=9),
        blue("Cy", wounds=8),
        targets=2,
        delay=15,
        effects=[damage("1W4"), {"kind": "heal", "dice": "1W8"}],
    )
    scene.play(use("Bolt", "Bo", "Cy"), WAIT, WAIT, "E", 2, 7)
    assert (values(scene, "initiative"), scene["Bo"].life, scene["Cy"].life) == ([45], 16, 17)


def test_x5_recharge():
    scene = caster(recharge=2).play(use("Bolt", "Bo"), WAIT, "E")
    assert why_not(scene, "Bolt") == "recharging"
    assert why_not(scene.play(attack("Bo"), WAIT, "E", MISS), "Bolt") is None


def test_x6_it_is_prepared_like_a_load_and_paid_once():
    scene = caster(rounds=2, cost={"Mana": 6}).play(use("Bolt", "Bo"), WAIT)
    assert (pool(scene["Ada"]), scene.question.suggestion.verb) == (4, "use")
    scene.play(attack("Bo"), WAIT, "E", MISS, use("Bolt", "Bo"), WAIT)
    assert scene["Bo"].life == 20
    scene.play(use("Bolt", "Bo"), WAIT, "E")
    assert (scene["Bo"].life, pool(scene["Ada"]), why_not(scene, "Bolt")) == (15, 4, "pool_too_low")


def test_x6_it_happens_once_even_on_ee_and_not_on_ff():
    assert caster().play(use("Bolt", "Bo"), WAIT, "EE", choice("later"))["Bo"].life == 15
    assert caster().play(use("Bolt", "Bo"), WAIT, "EE", EARLY)["Bo"].life == 15
    scene = caster(cost={"Mana": 6}).play(
        use("Bolt", "Bo"), WAIT, "FF", use("Bolt", "Bo"), WAIT, "E"
    )
    assert (scene["Bo"].life, pool(scene["Ada"])) == (15, 4)


def test_x6_declaring_anew_costs_nothing():
    scene = caster(cost={"Mana": 6}).play(use("Bolt", "Bo")).override("call", fighter="Ada")
    assert pool(scene.play(attack("Bo"), WAIT)["Ada"]) == 10


@pytest.mark.parametrize(("against", "value"), [("dodge", 40), ("ra", 60), ("Will", 20)])
@pytest.mark.parametrize(("grades", "life"), [(("Ee", "E"), 15), (("Ee", "Ee"), 20)])
def test_x6_a_target_resists_by_reaching_the_grade(against, value, grades, life):
    scene = caster(skill="Magic", against=against).play(use("Bolt", "Bo"), WAIT, "E", *grades)
    assert (values(scene, "ability"), values(scene, "resist"), scene["Bo"].life) == (
        [70],
        [value],
        life,
    )


def test_x6_a_failed_check_asks_no_resistance():
    scene = caster(skill="Magic", against="dodge").play(use("Bolt", "Bo"), WAIT, "E", MISS)
    assert (outcomes(scene, "ability_result"), scene.asked) == (["fails"], ("ada", "declaration"))


def test_x6_a_person_is_asked_again_if_a_target_has_gone():
    scene = (
        caster(blue(), blue("Cy"))
        .play(use("Bolt", "Bo"), WAIT, WAIT)
        .override("remove", fighter="Bo")
    )
    assert scene.play("E", choice("redirect", targets="Cy"))["Cy"].life == 15


def on_a_map(*others, walls=(), **ability):
    return caster(*others, keys=at(2, 2), file={"map": battle_map(walls=list(walls))}, **ability)


@pytest.mark.parametrize(("column", "life"), [(7, 15), (8, 20)])
def test_x5_range_counts_on_a_map(column, life):
    scene = on_a_map(blue(**at(column, 2)), range=5).play(STAND, use("Bolt", "Bo"), *IDLE, "E")
    assert scene["Bo"].life == life


def test_x5_a_radius_takes_everyone_in_sight_of_the_cell_friends_too():
    around = (
        blue(**at(8, 2)),
        red("Al", **at(9, 3)),
        blue("Far", **at(11, 2)),
        blue("Hid", **at(8, 4)),
    )
    scene = on_a_map(*around, walls=[[[7, 4], [9, 4]]], radius=2).play(STAND)
    assert refusal(scene, use("Bolt", cell="99,2")) == "error.cell_off_the_map"
    scene.play(use("Bolt", cell="8,2"), *IDLE * 4, "E")
    assert [each.life for each in scene.state.fighters] == [20, 15, 15, 20, 20]


def test_x5_an_empty_area_is_told_to_the_gm():
    scene = on_a_map(blue(**at(20, 2)), radius=2).play(STAND, use("Bolt", cell="8,2"), *IDLE, "E")
    assert [(it.outcome, it.concealed) for it in scene.told("ability_lost")] == [
        ("no_target", True)
    ]


def test_s4_a_radius_takes_whoever_reaches_into_it():
    around = blue(size=3, **at(11, 2)), blue("Cy", **at(8, 5))
    scene = on_a_map(*around, radius=2).play(STAND)
    area = scene.encounter.system.map_rules.area
    assert area(scene.state, "ada", 0, (8, 2)).fighters == ["bo"]
    scene.play(use("Bolt", cell="8,2"), *IDLE * 2, "E")
    assert [each.life for each in scene.state.fighters] == [20, 15, 20]


@pytest.mark.parametrize(("size", "life"), [(1, 20), (3, 15)])
def test_s4_an_ability_s_range_ends_at_the_edge(size, life):
    scene = on_a_map(blue(size=size, **at(13, 2)), range=10)
    scene.play(STAND, use("Bolt", "bo"), *IDLE, "E")
    assert scene["Bo"].life == life


def test_x6_aggressive_names_the_weakest_and_stays_where_it_can_cast():
    enemies = blue(**at(9, 2)), blue("Cy", life=9, **at(9, 4)), blue("Di", life=5, **at(25, 2))
    scene = on_a_map(*enemies, range=10).play(ByTactics())
    assert scene.question.by_tactics == choice("use", ability="Bolt", targets=("cy",))
    assert scene["Ada"].this_round.move.speed == 0
    assert on_a_map(enemies[2], range=10).question.by_tactics != move(0)


def test_x6_balanced_heals_the_fallen_and_otherwise_casts_or_strikes():
    def chosen(*others, **keys):
        user = red(
            tactics="balanced", pools={"Mana": 20}, skills={"Zaubern": 70, "Blade": 60}, **keys
        )
        return fight(user, blue(), *others).question.by_tactics

    assert chosen(abilities=["Heilzauber", "Heiltrank"]).verb == "attack"
    assert chosen(red("Al", wounds=20), abilities=["Heilzauber"]).details["targets"] == ("al",)
    assert chosen(abilities=["Flammenpfeil"], weapons=[]).details["ability"] == "Flammenpfeil"


@pytest.mark.parametrize(("walls", "verb"), [([], "attack"), ([[[3, 2], [3, 3]]], "use")])
def test_x6_a_weak_ability_beats_a_weapon_whose_only_target_is_behind_a_wall(walls, verb):
    keys = at(2, 2) | {"tactics": "balanced", "skills": {"Blade": 90}}
    enemies = blue(**at(3, 2)), blue("Cy", **at(2, 9))
    file = {"map": battle_map(walls=walls)}
    scene = caster(*enemies, keys=keys, file=file, range=10, effects=[damage(1)])
    assert scene.play(STAND).question.by_tactics.verb == verb


def test_x7_a_table_is_rolled_at_once_and_its_effects_wait():
    table = {
        "name": "Luck",
        "dice": "1W6",
        "rows": [row("1-3", "Low"), row("4+", "High", damage(4))],
    }
    scene = caster(effects=[rolls_on("Luck")], file={"tables": [table]})
    scene.play(use("Bolt", "Bo"), attack("Ada"), "E", "E", 5)
    assert (scene.told("table_result")[0].result.de, scene["Bo"].life) == ("High", 20)
    assert scene.play(MISS)["Bo"].life == 16


@pytest.mark.parametrize(
    ("column", "walls", "life"), [(3, [], 16), (4, [], 20), (3, [[[3, 2], [3, 3]]], 20)]
)
def test_x7_an_ally_is_near_if_beside_the_roller_with_no_wall_between(column, walls, life):
    rows = [row("1-2", "Together", damage(4), when="ally_near")]
    file = {
        "map": battle_map(walls=walls),
        "tables": [{"name": "Pack", "dice": "1W2", "rows": rows}],
    }
    others = blue(**at(2, 6)), red(**at(column, 2)) | {"name": "Cy"}
    scene = caster(*others, keys=at(2, 2), file=file, effects=[rolls_on("Pack")])
    scene.play(STAND, use("Bolt", "Bo"), *IDLE, *IDLE, "E", 1)
    assert scene["Bo"].life == life


def test_x1_damage_does_not_reach_a_cause_who_has_left():
    thorns = {"name": "Thorns", "on_tick": [damage(5, who="self")]}
    bolt = {"name": "Bolt", "effects": [gives("Thorns")]}
    scene = fight(red(abilities=["Bolt"]), red("Cy"), blue(), abilities=[bolt], conditions=[thorns])
    scene.play(use("Bolt", "Bo"), WAIT, WAIT, "E")
    assert scene["Ada"].life == 15
    scene.play(choice("flee"), WAIT, WAIT, choice("escapes"))
    assert (len(ticks(scene)), scene["Ada"].life) == (2, 15)


def test_x3_the_end_is_judged_after_all_that_run_out_in_the_round():
    doom = {"name": "Doom", "rounds": 1, "on_end": [{"kind": "status", "to": "dead"}]}
    scene = fight(red(conditions=["Doom"]), blue(conditions=["Doom"]), conditions=[doom])
    assert outcomes(scene.play(WAIT, WAIT), "ended") == ["nobody_left"]
