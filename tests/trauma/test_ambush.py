"""T3 to T5, mostly on the chapter's example: three travellers, and four bandits in wait."""

import pytest

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.model.questions import choice
from support.fights import Scene, at_table
from support.scripted_host import ByTactics
from support.trauma import (
    CONTINUE,
    EARLY,
    IDLE,
    MISS,
    PARRY,
    STAND,
    TWICE,
    WAIT,
    at,
    attack,
    battle_map,
    blue,
    checks,
    ending,
    fight,
    move,
    outcomes,
    red,
    strikes,
    trauma,
    values,
)

SEARCH = "Suchen/Verstecken"
# The bandits hide against 60, and the worst of their grades is E.
HIDING = (5, 25, 60, 40)
# Knight and servant need Ee on SE 50; the squire keeps a lookout and needs E on 45.
ALL_SPOT = (25, 45, 1)
SQUIRE_SPOTS = (26, 45, 50)
NOBODY_SPOTS = (26, 46, 100)
BANDITS_WAIT = (WAIT,) * 4


def forest():
    hiding = {"Blade": 60, "Arbalest": 70, SEARCH: 60}
    return trauma(
        red("Knight", player=True, mount="Pony", armour=4),
        red("Squire", player=True, mount="Pony", lookout=True, skills={"Blade": 60, SEARCH: 45}),
        red("Servant", player=True, mount="Pony"),
        blue("Sniper", weapons=["Arbalest"], skills=hiding),
        blue("Bandit", count=3, skills=hiding),
        ambush={"side": "Blue", "opener": "Sniper", "target": "Knight"},
    )


def waylaid(victim=None, lurker=None, rules=None, **ambush):
    return fight(
        victim or red(), lurker or blue(), ambush={"side": "Blue", **ambush}, rules=rules or {}
    )


def surprised(scene):
    return [sheet.id for sheet in scene.state.fighters if sheet.surprised]


def hidden(scene):
    return [sheet.id for sheet in scene.state.fighters if sheet.hidden]


def declarers(scene):
    return [event.fighter for event in scene.told("declared")]


def test_t3_ambushers_hide_and_victims_look():
    scene = Scene(forest()).play(*HIDING, *ALL_SPOT)
    assert [(each.fighter, each.purpose, each.value) for each in scene.told("check")] == [
        ("sniper", "hide", 60),
        ("bandit-1", "hide", 60),
        ("bandit-2", "hide", 60),
        ("bandit-3", "hide", 60),
        ("knight", "sight", 50),
        ("squire", "search", 45),
        ("servant", "sight", 50),
    ]


@pytest.mark.parametrize(
    ("skills", "hiding", "searching"),
    [
        ({"Verstecken": 55, "Suchen": 65}, 55, 65),
        ({"hide": 55, "Search": 65}, 55, 65),
        ({"Verstecken": 55, "Suchen": 65, SEARCH: 75}, 75, 75),
    ],
)
def test_t3_the_skill_may_be_listed_as_its_check_is_called(skills, hiding, searching):
    scene = waylaid(red(lookout=True, skills=skills), blue(skills=skills)).play("E", "F")
    told = [(each.purpose, each.value) for each in scene.told("check")]
    assert told == [("hide", hiding), ("search", searching)]


def test_t3_the_worst_hiding_sets_the_bar():
    (bar,) = Scene(forest()).play(*HIDING).told("ambush_laid")
    assert (bar.sight_grade, bar.search_grade) == ("Ee", "E")


@pytest.mark.parametrize(
    ("hiding", "enough", "too_little"),
    [("EE", "EE", "Ee"), ("Ee", "EE", "Ee"), ("E", "Ee", "E"), ("F", "E", "F"), ("FF", "F", "FF")],
)
def test_t3_sight_must_beat_the_bar_but_ee_always_suffices(hiding, enough, too_little):
    assert surprised(waylaid().play(hiding, enough)) == []
    assert surprised(waylaid().play(hiding, too_little)) == ["ada"]


@pytest.mark.parametrize(
    ("hiding", "too_little"), [("EE", "Ee"), ("Ee", "E"), ("E", "F"), ("F", "FF")]
)
def test_t3_searching_must_match_the_bar(hiding, too_little):
    lookout = red(lookout=True, skills={SEARCH: 70})
    assert surprised(waylaid(lookout).play(hiding, hiding)) == []
    assert surprised(waylaid(lookout).play(hiding, too_little)) == ["ada"]


def test_t3_a_lookout_cannot_miss_the_worst_hiding():
    assert surprised(waylaid(red(lookout=True)).play("FF", "FF")) == []


@pytest.mark.parametrize(
    ("hiding", "skill", "check"),
    [
        ("E", 26, "search"),  # SE 50 gives Ee on 25 rolls
        ("E", 24, "sight"),
        ("Ee", 12, "search"),  # SE 50 gives EE on 5 rolls
        ("Ee", 9, "sight"),
        ("EE", 60, "search"),
        ("EE", 49, "sight"),
    ],
)
def test_t3_a_lookout_takes_the_better_chance(hiding, skill, check):
    scene = waylaid(red(lookout=True, skills={SEARCH: skill})).play(hiding)
    assert scene.asked == ("ada", check)


def test_t3_only_a_lookout_may_search():
    assert waylaid(red(skills={SEARCH: 99})).play("E").asked == ("ada", "sight")


def test_t3_a_played_fight_asks_for_all_rolls_of_a_kind_at_once():
    game = at_table(forest())
    assert [each.purpose for each in game.questions] == ["hide"] * 4
    for roll in HIDING:
        game.answer(roll)
    assert [each.fighter for each in game.questions] == ["knight", "squire", "servant"]
    for roll in reversed(SQUIRE_SPOTS):
        game.answer(roll, question=game.questions[-1])
    assert surprised(game) == ["knight", "servant"]


def test_t3_the_players_learn_nothing_of_the_hiding():
    scene = Scene(forest()).play(*HIDING)
    assert {each.audience for each in [*checks(scene, "hide"), *scene.told("ambush_laid")]} == {
        "gm"
    }


def test_t3_a_newcomer_on_the_ambushing_side_is_no_victim():
    scene = waylaid().override("add", who=blue("Cy")).play("E", "F")
    assert outcomes(scene, "ambush_sprung") == ["unnoticed"]
    assert surprised(scene) == ["ada"]


def test_t4_all_spot_and_everyone_declares():
    scene = Scene(forest()).play(*HIDING, *ALL_SPOT)
    assert (outcomes(scene, "ambush_sprung"), surprised(scene), hidden(scene)) == (["all"], [], [])
    scene.play(*BANDITS_WAIT, WAIT, WAIT, WAIT)
    assert len(declarers(scene)) == 7
    assert strikes(scene) == []


def test_t4_some_spot_and_the_others_declare_nothing_for_one_round():
    scene = Scene(forest()).play(*HIDING, *SQUIRE_SPOTS)
    assert (outcomes(scene, "ambush_sprung"), surprised(scene)) == (["some"], ["knight", "servant"])
    assert hidden(scene) == []
    scene.play(*BANDITS_WAIT, attack("Sniper"), "E", MISS)
    assert declarers(scene)[4:] == ["squire"]
    assert (scene.state.round, surprised(scene)) == (2, [])
    assert scene.play(*BANDITS_WAIT).asked == ("knight", "declaration")


def test_t4_the_surprised_do_not_defend_but_a_spotter_does():
    scene = Scene(forest()).play(*HIDING, *SQUIRE_SPOTS)
    scene.play(WAIT, attack("Servant"), attack("Squire"), WAIT, WAIT, "E", "E", "E")
    assert scene.asked == ("bandit-1", "damage")
    assert scene.play(5, "E").asked == ("squire", "ward")


def test_t4_the_surprised_defend_again_in_round_2():
    scene = waylaid().play("E", "F", attack("Ada"), "E", MISS)
    scene.play(WAIT, attack("Ada"), "E", "E", PARRY, "E")
    assert outcomes(scene, "no_hit") == ["missed", "warded_off"]


@pytest.mark.parametrize(
    ("decision", "phase"), [(EARLY, 0), (choice("later"), 1), (ByTactics(), 0)]
)
def test_t4_a_spotter_attacks_once_at_most(decision, phase):
    scene = waylaid().play("E", "Ee", attack("Bo"), WAIT, "EE", decision, MISS)
    assert (strikes(scene), scene.state.round) == ([(phase, "ada")], 2)


def test_t4_the_limit_binds_neither_ambushers_nor_round_2():
    scene = waylaid().play("E", "Ee", WAIT, attack("Ada"), "EE", TWICE, MISS, MISS)
    scene.play(attack("Bo"), WAIT, "EE", TWICE, MISS, MISS)
    assert strikes(scene) == [(1, "bo"), (3, "bo"), (1, "ada"), (3, "ada")]


def test_t4_the_surprised_keep_their_speed_and_heading():
    scene = fight(
        red(**at(2, 2, "S", speed=4)), blue(**at(9, 9)), ambush={"side": "Blue"}, map=battle_map()
    )
    ada = scene.play("E", "F", *IDLE)["Ada"]
    assert (ada.position, ada.heading, ada.speed) == ((2, 6), "S", 4)


def test_t4_a_sheet_can_start_surprised_without_an_ambush():
    scene = fight(red(surprised=True), blue()).play(attack("Ada"), "E", "E", 3)
    assert (scene["Ada"].life, scene.asked) == (17, ("ada", "declaration"))


def test_t5_unnoticed_the_fight_opens_with_the_hit_roll():
    scene = Scene(forest()).play(*HIDING, *NOBODY_SPOTS)
    assert (outcomes(scene, "ambush_sprung"), scene.asked) == (["unnoticed"], ("sniper", "hit"))
    assert scene.play(70).asked == ("sniper", "damage")
    scene.play(10)
    assert (values(scene, "hit"), checks(scene, "initiative")) == ([70], [])
    assert scene["Knight"].life == 14
    assert not scene["Sniper"].weapons[0].loaded
    assert scene.asked == (None, "after_opening")


def test_t5_round_1_follows_without_the_opener_and_with_all_victims_surprised():
    scene = Scene(forest()).play(*HIDING, *NOBODY_SPOTS, MISS, CONTINUE)
    assert (scene.state.round, surprised(scene)) == (1, ["knight", "squire", "servant"])
    scene.play(WAIT, WAIT, WAIT)
    assert declarers(scene) == ["bandit-1", "bandit-2", "bandit-3"]
    assert (scene.state.round, scene.asked) == (2, ("sniper", "declaration"))


def test_t5_the_knight_falls_and_the_gm_ends_the_fight():
    scene = Scene(forest()).play(*HIDING, *NOBODY_SPOTS, 7, 12)
    assert (scene["Knight"].status, scene["Knight"].mount) == ("down", None)
    assert ending(scene.play(choice("end"))) == ("Blue", "called_off")


def test_t5_the_opening_attack_can_decide_the_fight_unasked():
    scene = waylaid(opener="Bo").play("E", "F", attack("Ada"), "E", 20)
    assert (ending(scene), scene.state.round) == (("Blue", "victory"), 1)


def test_t5_if_anyone_noticed_the_opener_declares_like_everyone_else():
    scene = Scene(forest()).play(*HIDING, *SQUIRE_SPOTS)
    assert (scene.asked, strikes(scene)) == (("sniper", "declaration"), [])
    assert scene.play(attack("Knight"), *BANDITS_WAIT).asked == ("sniper", "initiative")


def test_t5_an_assassination_has_no_spotting():
    scene = waylaid(red(lookout=True), opener="Bo", target="Ada", spotting=False)
    assert (scene.asked, scene.told("check")) == (("bo", "hit"), [])
    assert scene.play("E", 8)["Ada"].life == 12


def test_t5_without_an_opener_round_1_begins_at_once():
    scene = waylaid().play("E", "F")
    assert (scene.asked, surprised(scene)) == (("bo", "declaration"), ["ada"])


@pytest.mark.parametrize(("target", "lapsed"), [({}, []), ({"target": "Ada"}, ["out_of_reach"])])
def test_t5_an_opener_out_of_reach_declares_as_usual(target, lapsed):
    ambush = {"side": "Blue", "opener": "Bo", "spotting": False} | target
    scene = fight(red(**at(2, 2)), blue(**at(9, 2)), ambush=ambush, map=battle_map())
    assert (outcomes(scene, "lapsed"), scene.asked) == (lapsed, ("bo", "move"))


def assassination(**opener):
    victims = red(**at(2, 2)), red("Cy", life=9, **at(4, 2)), red("Di", life=5, **at(9, 9))
    ambush = {"side": "Blue", "opener": "Bo", "spotting": False}
    return trauma(*victims, blue(**at(3, 2), **opener), ambush=ambush, map=battle_map())


def test_t5_the_gm_picks_the_victim_within_reach_even_for_an_opener_on_tactics():
    game = at_table(assassination(), opponents="tactics")
    asked = game.question
    assert (asked.purpose, asked.suggestion) == ("opening", attack("cy"))
    assert [each.value for each in asked.options[0].fields[0].candidates] == ["ada", "cy"]
    game.answer("attack", target="Ada", manner="from behind", modifier=20)
    assert game.question.prompt.values == {"value": 80}
    game.answer("E")
    game.answer(7)
    assert (game.fighter("Ada").life, game.question.purpose) == (13, "after_opening")


def test_t5_a_player_picks_their_own_victim_or_holds_back():
    scene = Scene(assassination(player=True))
    assert (scene.asked, scene.question.topic) == (("bo", "opening"), "action")
    assert (scene.play(WAIT).asked, strikes(scene)) == (("bo", "move"), [])


def test_t4_the_log_holds_ids_and_shows_names():
    scene = Scene(forest()).play(*HIDING, *SQUIRE_SPOTS)
    (sprung,) = scene.told("ambush_sprung")
    assert (sprung.spotters, sprung.surprised) == (("squire",), ("knight", "servant"))
    assert "The ambush is spotted by Squire. Surprised: Knight, Servant." in scene.log()


def test_t5_ambushers_come_into_view_by_acting_and_after_round_1_at_the_latest():
    scene = Scene(forest()).play(*HIDING, *NOBODY_SPOTS, MISS, CONTINUE)
    assert hidden(scene) == ["bandit-1", "bandit-2", "bandit-3"]
    scene.play(attack("Knight"), WAIT, WAIT, "E")
    assert hidden(scene) == ["bandit-2", "bandit-3"]
    assert hidden(scene.play(MISS)) == []


def test_t5_moving_gives_an_ambusher_away():
    scene = fight(
        red(**at(2, 2)),
        blue(**at(9, 2)),
        blue("Cy", weapons=["Sling"], **at(6, 2)),
        ambush={"side": "Blue"},
        map=battle_map(),
        rules={"movement": "thirds"},
    )
    scene.play("E", "E", "F", move(3), WAIT, STAND, attack("Ada"), "F")
    assert [event.fighter for event in scene.told("revealed")] == ["bo", "cy"]


@pytest.mark.parametrize(
    "ambush", [{"opener": "Ada"}, {"opener": "Bo", "target": "Bo"}, {"spotting": False}]
)
def test_t5_an_opening_needs_an_ambusher_and_a_victim(ambush):
    with pytest.raises(InputError):
        waylaid(**ambush)
