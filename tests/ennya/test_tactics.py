"""The fixed tactics, `aggressive` and `guarded`."""

import pytest

from kampfrunde.core.model.questions import choice
from support.ennya import (
    CHEST,
    DODGE,
    RIGHT_ARM,
    attack,
    attacks,
    blow,
    fighter,
    hedda,
    in_hand,
    jorin,
    now,
    ork,
    scene,
    troll,
)
from support.scripted_host import ByTactics

both = pytest.mark.parametrize("tactics", ["aggressive", "guarded"])
WORN_SWORD = {"name": "Sword", "ha": 1}


@both
def test_they_attack_whenever_the_weapon_is_ready(tactics):
    fight = scene(hedda("Cudgel", tactics=tactics), ork()).play(*(ByTactics(), DODGE, 2, 3) * 3)
    assert attacks(fight) == [(3, "hedda"), (6, "hedda"), (9, "hedda")]


@both
def test_they_never_aim_or_flee(tactics):
    doomed = hedda("Knife", tactics=tactics, wounds={"total": 99})
    tempting = ork(life=500, armour={"chest": "Mail"}, parts={"head": 1})
    assert scene(doomed, tempting).question.by_tactics == attack("ork")


@both
@pytest.mark.parametrize(
    ("others", "target"),
    [
        ([ork(life=50), troll(life=49)], "troll"),
        ([ork(life=50), troll(life=50)], "ork"),
        ([troll(life=50), ork(life=50)], "troll"),
        ([ork(life=50), troll(life=200, wounds={"total": 151})], "troll"),
        ([ork(life=50), troll(life=200, wounds={"total": 149})], "ork"),
        ([ork(life=10, wounds={"head": 3}), troll()], "troll"),
        ([jorin(life=1), ork()], "ork"),
        ([ork(), fighter("Wolf", "Wolves", life=99)], "wolf"),
    ],
)
def test_their_target_has_the_fewest_life_points_left(tactics, others, target):
    assert scene(hedda("Knife", tactics=tactics), *others).question.by_tactics == attack(target)


@both
def test_they_leave_someone_who_has_yielded(tactics):
    fight = scene(hedda("Knife", tactics=tactics), ork("Needle", life=1), troll())
    assert fight.play(choice("yield")).question.by_tactics == attack("troll")


@pytest.mark.parametrize(
    ("weapon", "defender", "aggressive", "guarded"),
    [
        ("Flail", ork("Sword", shield="Targe"), "shield", "shield"),
        ("Flail", ork("Sword", shield="Lid"), "dodge", "parry"),
        ("Flail", ork("Sword", shield={"name": "Targe", "ha": 0}), "dodge", "parry"),
        ("Flail", ork("Sword", shield="Targe", wounds={"left_arm": 30}), "dodge", "parry"),
        ("Flail", ork("Sword", skills={"Sword": "W4"}, dodge="W30"), "dodge", "parry"),
        ("Flail", ork("Fuß"), "dodge", "dodge"),
        ("Sling", ork("Sword", shield="Targe"), "shield", "shield"),
        ("Sling", ork("Sword"), "dodge", "dodge"),
    ],
)
def test_their_defence(weapon, defender, aggressive, guarded):
    for tactics, defence in (("aggressive", aggressive), ("guarded", guarded)):
        fight = scene(hedda(weapon), defender | {"tactics": tactics}, first_ready="at_once")
        assert fight.play(attack()).question.by_tactics == choice(defence)


def test_guarded_dodges_while_the_weapon_is_not_ready():
    fight = scene(hedda("Knife"), ork("Sword", tactics="guarded")).play(attack())
    assert fight.question.by_tactics == DODGE


@pytest.mark.parametrize("face", [2, 7, 8])
@pytest.mark.parametrize(
    ("keys", "defence"), [({"tactics": "guarded"}, "parry"), ({"shield": "Targe"}, "shield")]
)
def test_their_defence_disregards_the_attack_roll(face, keys, defence):
    switches = {"first_ready": "at_once", "defence_declared": "after_roll"}
    fight = scene(hedda("Knife"), ork("Sword", **keys), **switches).play(attack(), face)
    assert fight.question.by_tactics == choice(defence)


@both
@pytest.mark.parametrize(
    ("spares", "wounds", "drawn", "ak"),
    [
        (["Maul", "Needle"], {}, "Maul", 6),
        (["Maul", "Needle"], {"left_arm": 30}, "Needle", 1),
        (
            [{"name": "Knife", "ha": 0}, {"name": "Sling", "ammunition": 0}, "Cudgel"],
            {},
            "Cudgel",
            3,
        ),
        ([], {}, "Faust", 2),
    ],
)
def test_they_draw_the_first_usable_weapon_in_the_next_round(tactics, spares, wounds, drawn, ak):
    fight = scene(hedda(WORN_SWORD, *spares, tactics=tactics, wounds=wounds), ork())
    assert now(fight.play(ByTactics(), DODGE, 1)) == (5, "hedda", "turn")
    fight.play(ByTactics())
    assert (in_hand(fight["Hedda"]), now(fight)) == (drawn, (5 + ak, "hedda", "turn"))


@both
def test_they_change_hands_in_the_round_after_the_arm_is_disabled(tactics):
    victim = ork("Sword", "Knife", tactics=tactics, parts={"right_arm": 1})
    fight = scene(hedda("Cudgel"), victim, first_ready="at_once").play(*blow(RIGHT_ARM, 1))
    assert now(fight) == (2, "ork", "turn")
    assert (in_hand(fight.play(ByTactics())["Ork"]), fight["Ork"].ready_in) == ("Sword", 6)


@both
def test_without_arms_they_use_their_feet(tactics):
    fight = scene(hedda("Sword", tactics=tactics, wounds={"left_arm": 30, "right_arm": 30}), ork())
    fight.play(ByTactics(), ByTactics(), DODGE, 3, 2, CHEST, 1)
    assert [(event.round, event.weapon.de) for event in fight.told("attack")] == [(4, "Fuß")]
