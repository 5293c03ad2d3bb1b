"""X1 to X4 and X7 in Ennya."""

import pytest

from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.model.questions import choice
from kampfrunde.ennya.engine.effects import KINDS
from kampfrunde.ennya.model.effects import EnnyaEffect
from support.effects import (
    borne,
    damage,
    ennya_scene,
    ennya_with,
    gives,
    pool,
    rolls_on,
    row,
    ticks,
    use,
)
from support.ennya import (
    CHEST,
    DODGE,
    HEAD,
    HOLD,
    NO_DEFENCE,
    attack,
    blow,
    hedda,
    jorin,
    miss,
    now,
    ork,
    part,
    refused,
    troll,
    wound,
)

BLEEDING = {"name": "Bleeding", "every": 4, "on_tick": [damage(1)]}


def cast(*effects, target=None, **keys):
    """Hedda has just used an ability with these effects on the orc, in round 1."""
    spell = {"name": "Spell", "recharge": 99, "effects": list(effects)}
    caster = hedda("Maul", abilities=["Spell"], pools={"Mana": 10}, wounds=20, damage_bonus=5)
    return ennya_scene(caster, target or ork(), abilities=[spell], **keys).play(use("Spell", "Ork"))


def bearing(condition, *others, **keys):
    """Hedda begins with it."""
    fighters = others or (ork(),)
    return ennya_scene(
        hedda("Maul", conditions=[condition["name"]], **keys), *fighters, conditions=[condition]
    )


def test_x1_every_kind_has_its_function():
    assert KINDS.keys() == EnnyaEffect.KEYS.keys()


def test_x1_damage_takes_only_the_total_and_knows_no_bonus_or_armour():
    fight = cast(damage("1W6+1"), target=ork(armour="Mail")).play(4)
    assert fight["Ork"].life == 95
    assert all(each.life == each.max_life for each in fight["Ork"].parts)
    assert fight["Hedda"].damage_dealt == 5


@pytest.mark.parametrize(("armour", "lost", "ha"), [(True, 3, 3), (False, 6, 4)])
def test_x1_damage_to_a_rolled_part_meets_armour_only_if_it_says_so(armour, lost, ha):
    fight = cast(damage("1W6", part="rolled", armour=armour), target=ork(armour="Mail")).play(
        HEAD, 6
    )
    head = part(fight["Ork"], "head")
    assert (fight["Ork"].life, head.life, head.armour.ha) == (100 - lost, 30 - lost, ha)


def test_x1_a_named_part_is_rolled_on_a_body_that_lacks_it():
    assert part(cast(damage(7, part="Kopf"))["Ork"], "head").life == 23
    assert cast(damage(7, part="tail")).asked == ("hedda", "location")


def test_x1_a_list_applies_in_order_and_self_means_the_cause():
    heal = {"kind": "heal", "dice": "5"}
    assert cast(damage(8), heal)["Ork"].life == 97
    fight = cast(heal, damage(8), heal | {"who": "self"})
    assert (fight["Ork"].life, fight["Hedda"].life) == (92, 85)


@pytest.mark.parametrize(("amount", "left"), [(-4, 6), (-40, 0), (3, 10)])
def test_x1_a_pool_stays_within_its_bounds(amount, left):
    drain = {"kind": "pool", "name": "mana", "amount": amount}
    assert pool(cast(drain, target=ork(pools={"Mana": 10}))["Ork"]) == left


def test_x1_down_starts_no_clock_and_ends_with_any_healing():
    fight = cast({"kind": "status", "to": "down"})
    assert (fight["Ork"].status, fight["Ork"].minutes_to_live) == ("down", None)
    assert fight.override("heal", fighter="Ork", amount="0")["Ork"].status == "fighting"


def test_x1_nothing_raises_the_dead():
    after = {"kind": "status", "to": "down"}, {"kind": "heal", "dice": "9"}
    assert cast({"kind": "status", "to": "dead"}, *after)["Ork"].status == "dead"


def test_x1_ask_is_ruled_by_the_gm_and_passed_over_by_automatic_play():
    fight = cast({"kind": "ask", "text": "A curse"}, damage(1))
    assert (fight.asked, fight.question.topic) == (("hedda", "settle"), "ruling")
    fight.play(choice("damage", amount="6", part="head"))
    assert fight["Ork"].life == 93
    live = fight.encounter.system.restore(fight.encounter.start)
    while not live.round or live.attacks_made == 0:
        live.step(AutomaticHost(Rng(1)))
    assert live.snapshot().fighters[1].life == 99


@pytest.mark.parametrize(
    ("keys", "error"),
    [
        ({"conditions": [{"name": "A", "on_tick": [gives("Nothing like it")]}]}, "unknown"),
        ({"conditions": [{"name": "A", "on_end": [gives("A")]}]}, "condition_gives_itself"),
        ({"conditions": [{"name": "A", "on_tick": ["ignore_armour"]}]}, "effect_needs_hit"),
        (
            {"conditions": [{"name": "A", "on_tick": [damage(1, who="opponent")]}]},
            "effect_needs_opponent",
        ),
        (
            {"conditions": [{"name": "A", "rounds": 2, "every": 3, "on_tick": [damage(1)]}]},
            "never_ticks",
        ),
        ({"abilities": [{"name": "A"}]}, "ability_needs_pace"),
        (
            {"abilities": [{"name": "A", "rounds": 1, "effects": [damage(1, part="hit")]}]},
            "effect_needs_hit",
        ),
        (
            {"abilities": [{"name": "A", "rounds": 1, "effects": [damage(1, armour=True)]}]},
            "armour_needs_part",
        ),
        (
            {"abilities": [{"name": "A", "rounds": 1, "effects": [damage(1, part="xyz")]}]},
            "unknown",
        ),
        ({"abilities": [{"name": "A", "rounds": 1, "against": "W6"}]}, "against_needs_skill"),
        ({"abilities": [{"name": "A", "rounds": 1, "skill": "S", "against": "W7"}]}, "level"),
        ({"abilities": [{"name": "A", "rounds": 1, "cost": {"Mana": "roll"}}]}, "cost_needs_level"),
        ({"abilities": [{"name": "A", "rounds": 1, "effects": [damage(1)] * 21}]}, "too_many"),
        (
            {"tables": [{"name": "T", "rows": [row("1-2", "a"), row("4+", "b")]}]},
            "gap_between_rows",
        ),
        ({"tables": [{"name": "T", "rows": [row("1+", "a"), row(5, "b")]}]}, "table_overlap"),
        ({"tables": [{"name": "T", "rows": [row(1, "a", rolls_on("T"))]}]}, "table_without_dice"),
    ],
)
def test_x1_what_cannot_apply_is_refused_even_if_nobody_uses_it(keys, error):
    with refused(f"error.{error}"):
        ennya_with(hedda(), ork(), **keys)


def test_x1_a_cycle_is_found_through_tables_that_roll_on_each_other():
    tables = [
        {
            "name": "One",
            "dice": "W2",
            "rows": [row(1, "a", rolls_on("Two")), row(2, "b", gives("B"))],
        },
        {"name": "Two", "dice": "W2", "rows": [row(1, "c", rolls_on("One"))]},
    ]
    conditions = [
        {"name": "A", "on_tick": [rolls_on("One")]},
        {"name": "B", "on_tick": [rolls_on("Two")]},
    ]
    with refused("error.condition_gives_itself"):
        ennya_with(hedda(), ork(), tables=tables, conditions=conditions)


def test_x2_a_modifier_counts_for_checks_but_not_for_damage():
    fight = bearing({"name": "Weak", "modifier": -2}).play(*blow(CHEST, 5))
    assert (fight.told("contest")[0].attack.bonus, fight["Ork"].life) == (-2, 95)


def test_x2_preventing_actions_cancels_a_spell_and_costs_the_turns():
    stun = {"name": "Stun", "rounds": 10, "prevents": "acting"}
    slow = {"name": "Slow", "rounds": 5, "cost": {"Mana": 3}, "effects": [damage(9)]}
    caster = hedda("Knife", abilities=["Slow"], pools={"Mana": 5})
    fight = ennya_scene(caster, ork("Cudgel"), conditions=[stun], abilities=[slow])
    fight.play(use("Slow", "Ork")).override("condition", name="Stun", fighters="Hedda")
    fight.play(choice("hold", until=50))
    assert [each.outcome for each in fight.told("ability_lost")] == ["interrupted"]
    assert now(fight) == (14, "hedda", "turn")
    assert (fight["Ork"].life, pool(fight["Hedda"]), fight["Hedda"].status) == (100, 2, "fighting")


def test_x2_preventing_defence_and_movement():
    bound = {"name": "Bound", "prevents": ["defending", "moving"]}
    fight = bearing(bound, ork("Knife")).play(attack("Hedda"))
    assert fight.asked == ("ork", "attack")
    assert bearing(bound).option("flee").forbidden.key == "reason.cannot_move"


@pytest.mark.parametrize(
    ("again", "expected"), [("renew", [4, 8, 12]), ("stack", [4, 8, 10, 14]), ("ignore", [4, 8])]
)
def test_x2_getting_it_again(again, expected):
    fight = bearing(BLEEDING | {"rounds": 8, "again": again})
    fight.override("condition", name="Bleeding", fighters="Hedda").play(choice("hold", until=40))
    assert [number for number, _ in ticks(fight)] == expected


def test_x2_twenty_stack_and_one_end_takes_them_all():
    fight = bearing({"name": "Cut", "again": "stack"})
    for _ in range(22):
        fight.override("condition", name="Cut", fighters="Hedda")
    assert len(fight["Hedda"].conditions) == 20
    assert borne(fight.override("cure", name="Cut", fighters="Hedda")["Hedda"]) == []


@pytest.mark.parametrize("ending", ["first_aid", "bandage", "heal", "damage"])
def test_x2_it_is_ended_by_what_it_lists_and_nothing_else(ending):
    conditions = [
        {"name": each, "ended_by": each} for each in ("first_aid", "bandage", "heal", "damage")
    ]
    names = [each["name"] for each in conditions]
    fight = ennya_scene(hedda("Maul", conditions=names), ork(), conditions=conditions)
    fight.override(ending, fighter="Hedda", amount="1" if ending in ("heal", "damage") else None)
    assert borne(fight["Hedda"]) == [each for each in names if each != ending]


def test_x2_on_end_comes_only_when_the_time_runs_out():
    bomb = {"name": "Bomb", "rounds": 9, "on_end": [damage(7)]}
    fight = bearing(bomb).play(choice("hold", until=20))
    assert (fight["Hedda"].life, fight.told("condition_ended")[0].round) == (93, 9)
    fight = (
        bearing(bomb).override("cure", name="Bomb", fighters="Hedda").play(choice("hold", until=20))
    )
    assert fight["Hedda"].life == 100


def test_x2_a_typed_name_is_a_new_condition_for_several_at_once():
    fight = ennya_scene(hedda("Maul"), ork(), troll())
    fight.override("condition", name="Muddy", fighters=["Ork", "Troll"], rounds=3, modifier=-1)
    assert [(borne(each), each.conditions[0].until) for each in fight.state.fighters[1:]] == [
        (["Muddy"], 9)
    ] * 2
    with refused("error.condition_is_defined"):
        fight.override("condition", name="muddy", fighters="Hedda", modifier=-3)


def test_x2_a_secret_one_conceals_all_but_the_life_change():
    fight = bearing(BLEEDING | {"secret": True})
    told = {each.kind: each.concealed for each in fight.events if each.round == 4}
    assert told == {"ticked": True, "effect_damage": True, "life_now": False}


def test_x3_ticks_come_before_turns_in_the_order_of_the_file_with_the_last_round():
    short = BLEEDING | {"every": 2, "rounds": 4}
    fight = bearing(short, ork("Sword", conditions=["Bleeding"]))
    assert ticks(fight) == [(2, "hedda"), (2, "ork"), (4, "hedda"), (4, "ork")]
    assert (now(fight), borne(fight["Ork"])) == ((4, "ork", "turn"), ["Bleeding"])
    assert borne(fight.play(HOLD)["Ork"]) == []


@pytest.mark.parametrize("weapon", ["Florett", "Hellebarde"])
def test_x3_a_bleeding_does_the_same_harm_per_second_beside_any_weapon(weapon):
    bleeder = jorin(conditions=["Bleeding"])
    fight = ennya_scene(hedda(weapon), ork(), bleeder, conditions=[BLEEDING])
    while fight.state.round < 40:
        fight.play(*miss())
    seconds = 20
    assert (
        sum(each.damage for each in fight.told("effect_damage") if each.round <= 2 * seconds) == 10
    )


def test_x3_call_repeats_no_tick():
    fight = bearing(BLEEDING)
    assert (now(fight), ticks(fight)) == ((6, "hedda", "turn"), [(4, "hedda")])
    fight.override("call", fighter="Ork", round=2)
    assert now(fight) == (2, "ork", "turn")
    fight.play(choice("carry_on"))
    assert (now(fight), ticks(fight), fight["Hedda"].life) == (
        (6, "hedda", "turn"),
        [(4, "hedda")],
        99,
    )


def test_x3_call_does_not_reach_back_into_a_stun():
    fight = bearing({"name": "Stun", "rounds": 4, "prevents": "acting"})
    with refused("error.round_gone"):
        fight.override("call", fighter="Hedda", round=2)
    assert now(fight.override("call", fighter="Hedda", round=5)) == (5, "hedda", "turn")


def test_x3_the_gm_is_asked_before_someone_who_holds_bleeds_to_death():
    fight = bearing(BLEEDING, ork("Maul")).play(HOLD, HOLD)
    assert (fight.asked, fight["Hedda"].life) == ((None, "lull"), 99)


def test_x3_a_tick_that_rolls_is_a_step_of_its_own_and_the_bearer_rolls():
    fight = bearing(BLEEDING | {"on_tick": [damage("1W4")]}, ork(conditions=["Bleeding"])).play(3)
    assert fight.asked == ("ork", "damage")
    fight.override("set", fighter="Hedda", key="life", value=50).play(2)
    assert (fight["Hedda"].life, fight["Ork"].life) == (50, 98)


def test_x3_a_tick_reaches_the_fallen_and_leaves_first_aid():
    fight = bearing(BLEEDING, jorin("Cudgel"), ork())
    wound(fight, "Hedda", 30, "head").override("first_aid", fighter="Hedda").play(
        choice("hold", until=9)
    )
    assert (fight["Hedda"].life, fight["Hedda"].first_aid_minutes) == (68, 24 * 60)


def test_x3_the_end_is_judged_after_all_ticks_of_the_round():
    both = bearing(BLEEDING, ork(conditions=["Bleeding"], life=1), life=1)
    assert (both.state.over, both.state.winner) == (True, None)
    one = bearing(BLEEDING, ork(conditions=["Bleeding"], life=1))
    assert (one.state.winner, borne(one["Hedda"])) == ("Heroes", ["Bleeding"])


def test_x3_a_fight_that_only_a_tick_can_decide_is_no_draw():
    walls = {"armour": "Mail", "damage_bonus": -50, "life": 3}
    duel = ennya_with(hedda(**walls), ork(conditions=["Bleeding"], **walls), conditions=[BLEEDING])
    live = duel.system.restore(duel.start)
    live.play_out(AutomaticHost(Rng(1)))
    assert (live.winner, live.round) == ("Heroes", 12)


def test_x3_a_latecomers_condition_counts_from_their_arrival():
    fight = ennya_scene(hedda("Maul"), ork(), conditions=[BLEEDING | {"rounds": 8}])
    fight.override("add", who=troll(conditions=["Bleeding"]))
    assert (fight["Troll"].conditions[0].tick_in, fight["Troll"].conditions[0].until) == (10, 14)


def after_the_fight(**keys):
    slow = BLEEDING | {"every": 120, "lasting": True} | keys
    return bearing(slow, life=10).override("end")


def test_x3_lasting_conditions_go_on_while_time_passes():
    assert after_the_fight().override("time", minutes=4)["Hedda"].life == 6
    assert after_the_fight(lasting=False).override("time", minutes=4)["Hedda"].life == 10
    timed = after_the_fight(rounds=360).override("time", minutes=600)
    assert (timed["Hedda"].life, borne(timed["Hedda"])) == (7, [])


def test_x3_time_asks_before_anyone_falls_and_the_death_clock_runs_from_then():
    fight = after_the_fight()
    with refused("error.would_fall"):
        fight.override("time", minutes=30)
    assert fight["Hedda"].life == 10
    fight.override("time", minutes=30, deadly=True)
    assert (fight["Hedda"].status, fight["Hedda"].minutes_to_live) == ("down", 60 - 21)


@pytest.mark.parametrize(("rolled", "conditions", "life"), [(3, [], 100), (4, ["Bleeding"], 97)])
def test_x4_effects_follow_a_hit_that_gets_through_the_armour(rolled, conditions, life):
    on_hit = [gives("Bleeding"), damage(2, part="hit")]
    fang = {"name": "Fang", "ak": 3, "pk": "A", "damage": "1W6", "on_hit": on_hit}
    fight = ennya_scene(
        hedda("Fang"), ork(armour="Mail"), weapons=[fang], conditions=[BLEEDING | {"every": 50}]
    )
    fight.play(*blow(CHEST, rolled))
    assert (borne(fight["Ork"]), fight["Ork"].life, part(fight["Ork"], "chest").life) == (
        conditions,
        life,
        life - 50,
    )


LUCK = {
    "name": "Luck",
    "dice": "2W6",
    "rows": [row("4-6", "Low", damage(1)), row("7-9", "High", damage(5))],
}


@pytest.mark.parametrize(("rolled", "life"), [(2, 99), (6, 99), (7, 95), (12, 95)])
def test_x7_a_number_beyond_either_end_takes_the_nearest_row(rolled, life):
    assert cast(rolls_on("Luck"), tables=[LUCK]).play(rolled)["Ork"].life == life


def test_x7_a_roll_more_than_ten_deep_is_void():
    loop = {"name": "Loop", "dice": "1", "rows": [row("1+", "Again", damage(1), rolls_on("Loop"))]}
    fight = cast(rolls_on("Loop"), tables=[loop])
    assert (fight["Ork"].life, len(fight.told("table_void"))) == (90, 1)


def test_x7_tables_that_branch_stop_at_their_limit():
    loop = {"name": "Loop", "dice": "1", "rows": [row("1+", "Again", *[rolls_on("Loop")] * 20)]}
    assert len(cast(rolls_on("Loop"), tables=[loop]).told("table_result")) == 200


def test_x7_a_row_that_does_not_fit_has_no_effects():
    table = {"name": "T", "dice": "1", "rows": [row(1, "Dent", damage(4), when="armoured")]}
    lives = [
        cast(rolls_on("T"), target=it, tables=[table])["Ork"].life
        for it in (ork(), ork(armour="Mail"))
    ]
    assert lives == [100, 96]


def test_x7_the_critical_table_may_use_every_effect():
    critical = [row("1-100", "Deep", gives("Bleeding"), damage(2, part="hit"), rolls_on("Luck"))]
    fight = ennya_scene(
        hedda("Knife"), ork(), critical_table=critical, tables=[LUCK], conditions=[BLEEDING]
    )
    fight.play(attack(), NO_DEFENCE, 8, HEAD, 3, 50, 8)
    assert (borne(fight["Ork"]), fight["Ork"].life, part(fight["Ork"], "head").life) == (
        ["Bleeding"],
        90,
        25,
    )


def test_x7_the_gm_rolls_on_any_table_at_any_time():
    fight = ennya_scene(hedda("Knife"), ork(), tables=[LUCK]).play(attack(), DODGE)
    fight.override("table", name="Luck", result=8)
    assert (fight.told("table_result")[0].audience, fight["Ork"].life) == ("gm", 100)
    fight.override("table", name="Luck", result=8, fighter="Ork")
    assert (fight["Ork"].life, fight.asked) == (95, ("hedda", "attack"))


def test_x7_a_w100_row_takes_any_number_of_effects_as_in_the_first_release():
    many = [{"kind": "lose_rounds", "rounds": 1}] * 21
    start = ennya_with(hedda(), ork(), critical_table=[row("1-100", "Many", *many)]).start
    assert len(start.critical_table.rows[0].effects) == 21
    with refused("error.too_many"):
        ennya_with(hedda(), ork(), tables=[{"name": "Own", "rows": [row(1, "Many", *many)]}])


def test_x1_damage_does_not_reach_a_cause_who_has_left():
    thorns = {"name": "Thorns", "every": 8, "on_tick": [damage(5, who="self")]}
    spell = {"name": "Spell", "recharge": 99, "effects": [gives("Thorns")]}
    fight = ennya_scene(
        hedda("Maul", abilities=["Spell"]), jorin(), ork(), abilities=[spell], conditions=[thorns]
    )
    fight.play(use("Spell", "Ork"), choice("flee"), choice("escapes"))
    assert ticks(fight)
    assert (fight["Hedda"].status, fight["Hedda"].life) == ("fled", 100)


def test_x3_a_poison_goes_on_beside_a_slower_healing_while_time_passes():
    poison = {"name": "Poison", "on_tick": [damage(5)]}
    mending = {"name": "Mending", "every": 4, "on_tick": [{"kind": "heal", "dice": "1"}]}
    fight = ennya_scene(
        hedda("Needle", conditions=["Poison", "Mending"]), ork(), conditions=[poison, mending]
    )
    assert fight.override("time", minutes=10, deadly=True)["Hedda"].life <= 1


def test_x3_the_end_is_judged_after_all_that_run_out_in_the_round():
    doom = {"name": "Doom", "rounds": 1, "on_end": [{"kind": "status", "to": "dead"}]}
    fight = ennya_scene(hedda(conditions=["Doom"]), ork(conditions=["Doom"]), conditions=[doom])
    assert fight.told("ended")[0].outcome == "nobody_left"
