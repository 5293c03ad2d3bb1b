"""E1 to E4: rounds, the end of a fight, the timer and the order in a round."""

from itertools import permutations, product

import pytest

from kampfrunde.core.model.questions import choice
from support.ennya import (
    CHEST,
    DODGE,
    HOLD,
    PARRY,
    attack,
    attacks,
    blow,
    fighter,
    hedda,
    in_hand,
    jorin,
    miss,
    now,
    ork,
    refused,
    scene,
    table,
    troll,
    why_not,
)
from support.scripted_host import Lot

SPELL = choice("action", name="Spell", rounds=5)


def test_e1_the_first_round_is_round_1():
    assert now(scene(hedda("Needle"), ork())) == (1, "hedda", "turn")


def test_e1_the_fastest_weapon_strikes_in_every_round():
    fight = scene(hedda("Needle"), ork()).play(*miss(), *miss())
    assert attacks(fight) == [(1, "hedda"), (2, "hedda")]


def test_e1_rounds_in_which_nobody_can_act_pass_without_a_question():
    fight = scene(hedda("Maul"), ork())
    assert now(fight) == (6, "hedda", "turn")
    assert now(fight.play(*miss())) == (12, "hedda", "turn")


def test_e2_ends_when_the_last_opponent_is_defeated():
    fight = scene(hedda("Needle"), ork(life=5), troll(life=5)).play(*blow(CHEST, 5))
    assert not fight.state.over
    fight.play(*blow(CHEST, 5, "Troll"))
    assert (fight.asked, fight.state.winner) == (None, "Heroes")


def test_e2_three_sides_fight_until_one_is_left():
    wolf = fighter("Wolf", "Wolves", life=5)
    fight = scene(hedda("Needle"), ork(life=5), wolf).play(*blow(CHEST, 5))
    assert now(fight) == (2, "hedda", "turn")
    assert fight.play(*blow(CHEST, 5, "Wolf")).state.winner == "Heroes"


def test_e2_the_gm_lets_a_flight_succeed():
    fight = scene(hedda(), ork("Needle")).play(choice("flee"))
    assert (fight.asked, fight.question.topic) == (("ork", "flight"), "ruling")
    fight.play(choice("escapes"))
    assert (fight["Ork"].status, fight.state.winner) == ("fled", "Heroes")


def test_e2_a_failed_flight_costs_the_round():
    fight = scene(hedda(), ork("Cudgel")).play(choice("flee"), choice("caught"))
    assert fight["Ork"].status == "fighting"
    assert now(fight) == (4, "ork", "turn")


def test_e2_yielding_takes_a_fighter_out():
    fight = scene(hedda(), ork("Needle")).play(choice("yield"))
    assert (fight["Ork"].status, fight.state.winner) == ("yielded", "Heroes")


def test_e2_ends_when_nobody_fights_any_more():
    fight = scene(hedda("Needle"), ork("Knife")).play(HOLD, HOLD)
    assert fight.asked == (None, "lull")
    fight.play(choice("end"))
    assert (fight.state.over, fight.state.winner) == (True, None)


def test_e2_the_gm_may_let_a_lull_go_on():
    fight = scene(hedda("Needle"), ork("Knife")).play(HOLD, HOLD, choice("continue"))
    assert now(fight) == (3, "hedda", "turn")


def test_e2_a_draw_is_offered_when_nobody_can_be_hurt():
    feeble = {"damage_bonus": -10}
    fight = scene(hedda("Needle", **feeble), ork("Needle", **feeble))
    assert fight.asked == (None, "harmless")
    assert fight.play(choice("end")).told("ended")[0].winner is None


def test_e2_no_side_left_is_a_draw():
    recoil = table({"kind": "wound_self", "dice": "5"})
    fight = scene(hedda("Needle", life=5), ork(life=5), critical=recoil)
    fight.play(attack(), DODGE, 8, CHEST, 5, 50, CHEST)
    assert (fight.state.winner, fight.told("ended")[0].outcome) == (None, "nobody_left")


def test_e3_a_foil_thrusts_four_times_for_one_blow_of_a_long_sword():
    fight = scene(hedda("Florett"), ork("Langschwert"))
    for _ in range(2):
        fight.play(*miss() * 4, *miss("Hedda"))
    thrusts = [(number, "hedda") for number in range(1, 9)]
    assert attacks(fight) == [*thrusts[:4], (4, "ork"), *thrusts[4:], (8, "ork")]


def test_e3_ak_3_strikes_in_every_third_round():
    fight = scene(hedda("Cudgel"), ork()).play(*miss() * 3)
    assert [number for number, _ in attacks(fight)] == [3, 6, 9]


def test_e3_ak_3_may_wait_for_round_4_and_is_then_ready_in_round_7():
    fight = scene(hedda("Cudgel"), ork()).play(choice("hold", until=4), *miss())
    assert attacks(fight) == [(4, "hedda")]
    assert now(fight) == (7, "hedda", "turn")


def test_e3_waiting_banks_nothing():
    fight = scene(hedda("Cudgel"), ork()).play(choice("hold", until=20), *miss() * 2)
    assert attacks(fight) == [(20, "hedda"), (23, "hedda")]


@pytest.mark.parametrize("level", ["W4", "W30+5"])
def test_e3_skill_does_not_change_the_pace(level):
    fight = scene(hedda("Sword", level=level), ork(dodge="W8+20")).play(*miss())
    assert now(fight) == (8, "hedda", "turn")


@pytest.mark.parametrize("dice", [(1,), (2, 3), (3, 2, CHEST, 1), (8, CHEST, 1)])
def test_e3_any_attack_restarts_the_timer(dice):
    assert scene(hedda("Cudgel"), ork()).play(attack(), DODGE, *dice)["Hedda"].ready_in == 6


@pytest.mark.parametrize("dice", [(2, 3), (3, 2, CHEST, 1), (3, 1, CHEST, 1)])
def test_e3_any_parry_restarts_the_same_timer(dice):
    fight = scene(hedda("Knife"), ork("Cudgel")).play(choice("hold", until=5), HOLD)
    assert fight.play(attack(), PARRY, *dice)["Ork"].ready_in == 8


def test_e3_a_weapon_that_has_attacked_cannot_parry_in_the_same_round():
    fight = scene(hedda("Needle"), ork("Knife")).play(*miss() * 2, attack("Hedda"))
    assert why_not(fight, "parry") == "not_ready"


def test_e3_a_hold_ends_with_an_attack_on_the_one_who_holds():
    fight = scene(hedda("Needle"), ork("Sword")).play(HOLD)
    assert now(fight) == (4, "ork", "turn")
    assert now(fight.play(*miss("Hedda"))) == (5, "hedda", "turn")


@pytest.mark.parametrize(
    ("switches", "first"),
    [({}, 4), ({"first_ready": "after_ak"}, 4), ({"first_ready": "at_once"}, 1)],
)
def test_e3_first_ready(switches, first):
    fight = scene(hedda("Sword"), ork("Maul"), **switches)
    assert now(fight) == (first, "hedda", "turn")
    assert fight.play(*miss())["Hedda"].ready_in == first + 4


@pytest.mark.parametrize(("switch", "ready_in"), [("after_ak", 5), ("at_once", 2)])
def test_e3_a_latecomer_counts_from_the_round_of_joining(switch, ready_in):
    fight = scene(hedda("Needle"), ork(), first_ready=switch).override("add", who=troll("Sword"))
    assert fight["Troll"].ready_in == ready_in


@pytest.mark.parametrize(("switch", "drawn_in"), [("after_ak", 2), ("at_once", 1)])
def test_e3_a_drawn_weapon_is_ready_after_its_own_ak(switch, drawn_in):
    fight = scene(hedda("Knife", "Sword"), ork(), first_ready=switch)
    fight.play(choice("draw", weapon="Sword"))
    assert (in_hand(fight["Hedda"]), fight["Hedda"].ready_in) == ("Sword", drawn_in + 4)


def test_e4_ready_fighters_act_by_rising_ak():
    fight = scene(hedda("Sword"), ork("Cudgel"), jorin("Needle"), first_ready="at_once")
    fight.play(*miss(), *miss("Hedda"), *miss())
    assert attacks(fight) == [(1, "jorin"), (1, "ork"), (1, "hedda")]


def test_e4_equal_aks_are_ordered_by_a_fresh_lot_each_round():
    def round_with(lot):
        fight = scene(hedda("Needle"), ork("Needle"), troll())
        first, second = miss("Troll"), miss("Troll")
        return attacks(fight.play(Lot(0), *first, *second, Lot(lot), *first, *second))

    assert round_with(0) == [(1, "hedda"), (1, "ork"), (2, "hedda"), (2, "ork")]
    assert round_with(1) == [(1, "hedda"), (1, "ork"), (2, "ork"), (2, "hedda")]


def test_e4_the_lot_gives_every_order_the_same_chance():
    orders = []
    for lots in product(range(2), range(3)):
        fight = scene(hedda("Knife"), jorin("Knife"), ork("Knife"), troll())
        fight.play(*map(Lot, lots), *miss("Troll") * 3)
        orders.append(tuple(name for _, name in attacks(fight)))
    assert sorted(orders) == sorted(permutations(["hedda", "jorin", "ork"]))


def test_e4_someone_knocked_out_before_their_turn_does_not_attack():
    fight = scene(hedda("Knife"), ork("Cudgel", life=5), troll("Sword"), first_ready="at_once")
    assert now(fight.play(*blow(CHEST, 5))) == (1, "troll", "turn")


def test_e4_someone_who_parries_before_their_turn_does_not_attack():
    fight = scene(hedda("Knife"), ork("Cudgel"), first_ready="at_once")
    assert now(fight.play(attack(), PARRY, 2, 3)) == (3, "hedda", "turn")


def test_e4_someone_who_dodges_keeps_their_turn():
    fight = scene(hedda("Knife"), ork("Cudgel"), first_ready="at_once")
    assert now(fight.play(*miss())) == (1, "ork", "turn")


def called_between_attacks():
    """Hedda has struck in round 6, and the clock has skipped to her next attack in round 12."""
    fight = scene(hedda("Maul", "Knife"), ork()).play(*miss())
    return fight.override("call", fighter="Hedda", round=8)


def test_e4_a_call_gives_a_turn_but_no_attack():
    fight = called_between_attacks()
    assert (now(fight), why_not(fight, "attack")) == ((8, "hedda", "turn"), "not_ready")
    assert now(fight.play(choice("carry_on"))) == (12, "hedda", "turn")


def test_e4_a_weapon_can_be_drawn_between_two_attacks():
    fight = called_between_attacks().play(choice("draw", weapon="Knife"))
    assert (now(fight), in_hand(fight["Hedda"])) == ((10, "hedda", "turn"), "Knife")


@pytest.mark.parametrize(
    ("script", "status"),
    [((choice("flee"), choice("escapes")), "fled"), ((choice("yield"),), "yielded")],
)
def test_e4_a_fighter_can_leave_between_two_attacks(script, status):
    fight = called_between_attacks().play(*script)
    assert (fight.state.round, fight["Hedda"].status) == (8, status)


def test_e4_an_action_can_begin_between_two_attacks():
    assert now(called_between_attacks().play(SPELL)) == (13, "hedda", "settle")


def test_e4_a_call_for_now_comes_before_the_open_turn():
    fight = scene(hedda("Knife"), ork()).override("call", fighter="Ork")
    assert now(fight) == (2, "ork", "turn")
    assert now(fight.play(choice("carry_on"))) == (2, "hedda", "turn")


def test_e4_a_call_does_not_interrupt_an_attack():
    fight = scene(hedda("Knife"), ork()).play(attack()).override("call", fighter="Ork")
    assert fight.asked == ("ork", "defence")
    assert now(fight.play(DODGE, 2, 3)) == (2, "ork", "turn")


def test_e4_a_call_can_name_a_later_round():
    fight = scene(hedda("Sword"), ork()).override("call", fighter="Ork", round=5)
    assert now(fight.play(*miss())) == (5, "ork", "turn")


def test_e4_a_call_cannot_go_back_before_the_last_action():
    fight = scene(hedda("Maul"), ork()).play(*miss())
    with refused("error.round_gone"):
        fight.override("call", fighter="Hedda", round=5)


def test_e4_nobody_is_called_after_the_fight():
    fight = scene(hedda(), ork("Needle")).play(choice("yield"))
    with refused("error.fight_over"):
        fight.override("call", fighter="Hedda")
