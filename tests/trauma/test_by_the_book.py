"""T16 with `resolution = "gm"`: only the GM puts anyone down."""

import pytest

from kampfrunde.api import journal_of
from kampfrunde.campaign.visibility.fighters import SHARED_SCREEN, ViewerKnowledge
from kampfrunde.core.model.questions import choice
from kampfrunde.typed_lines.interpreter import Lines
from kampfrunde.wording import phrases
from support.fights import WORDS, at_table
from support.trauma import IDLE, WAIT, at, attack, battle_map, blue, fight, move, red, trauma

GM = {"resolution": "gm"}
HIT = (attack("Bo"), WAIT, "E", "E")


def after_a_hit(line):
    game = at_table(trauma(red(), blue(), rules=GM))
    for answer in HIT:
        game.answer(answer)
    Lines(game, WORDS["en"], lambda _: None).act(phrases.split(line))
    return game


def seen(game):
    return ViewerKnowledge(journal_of(game).checkpoint, SHARED_SCREEN).figures["bo"].state


@pytest.mark.parametrize("damage", [20, 25, 1000])
def test_ruled_damage_fells_nobody(damage):
    scene = fight(rules=GM).play(*HIT, choice("wound", damage=damage))
    assert (scene["Bo"].status, scene["Bo"].life) == ("fighting", max(-20, 20 - damage))
    assert [(each.rule, each.penalty) for each in scene.told("life_changed")] == [("T16", 0)]


def test_setting_and_healing_life_fell_nobody():
    scene = fight(rules=GM).override("set", fighter="Bo", key="life", value=-20)
    scene.override("heal", fighter="Bo", amount=3).override("heal", fighter="Bo", amount=20)
    assert not scene.told("status")
    assert [(each.life, each.penalty) for each in scene.told("life_changed")] == [(-17, 0), (3, 0)]


@pytest.mark.parametrize(
    ("verb", "details"), [("set", {"key": "status", "value": "fighting"}), ("heal", {"amount": 1})]
)
def test_the_gm_stands_up_a_fighter_without_life_points(verb, details):
    scene = fight(red(), blue(wounds=30, status="down"), blue("Cy"), rules=GM)
    assert scene.override(verb, fighter="Bo", **details)["Bo"].status == "fighting"


def test_a_fall_fells_nobody():
    pit = battle_map(danger=[[3, 2]])
    scene = fight(red(**at(2, 2)), blue(**at(9, 9)), map=pit, rules=GM)
    scene.play(move(1, "E"), WAIT, *IDLE, choice("wound", damage=50))
    assert (scene["Ada"].status, scene["Ada"].life) == ("fighting", -20)


def test_a_correction_fells_nobody():
    game = after_a_hit("wound 30")
    journal = journal_of(game)
    journal.correct(next(journal.past_rolls()), "Ee")
    assert (game.fighter("Bo").status, game.fighter("Bo").life) == ("fighting", -10)


def test_automatic_play_fells_whoever_was_left_standing():
    game = after_a_hit("wound 30")
    known = len(game.events)
    game.play()
    first = game.events[known]
    assert (first.kind, first.fighter, first.outcome, first.rule) == ("status", "bo", "down", "T18")


@pytest.mark.parametrize("line", ['wound -10 "cut"', 'wound "cut"', "wound -10", "wound"])
def test_a_ruled_wound_shows_as_hurt_until_it_is_lifted(line):
    game = after_a_hit(line)
    assert seen(game) == "hurt"
    game.override("set", fighter="Bo", key="modifiers.1.value", value=-5)
    assert seen(game) == "hurt"
    game.override("lift", fighter="Bo")
    game.override("modifier", fighter="Bo", value=-5)
    assert seen(game) == "unhurt"


def test_a_character_is_still_hurt_in_the_next_fight():
    wounded = blue(player=True, modifiers=[{"value": -10, "note": "cut"}])
    assert seen(at_table(trauma(red(), wounded, rules=GM))) == "hurt"


@pytest.mark.parametrize("outcome", ["down", "dead"])
def test_a_wound_can_fell_by_the_gms_word(outcome):
    game = after_a_hit(f'wound 7 {outcome} "throat"')
    (ruled,) = (each for each in game.events if each.kind == "ruled")
    assert (ruled.outcome, ruled.note, ruled.damage) == (outcome, "throat", 7)
    assert (game.fighter("Bo").status, game.fighter("Bo").life) == (outcome, 13)


@pytest.mark.parametrize(("rules", "status"), [({}, "down"), (GM, "fighting")])
def test_the_gms_damage_comes_off_at_once_and_by_the_book_fells_nobody(rules, status):
    scene = fight(red(), blue(armour=3), blue("Cy"), rules=rules)
    assert scene.override("damage", fighter="Bo", amount=5)["Bo"].life == 15
    assert scene.override("damage", fighter="Bo", amount="2W2+13")["Bo"].status == status


def test_healing_takes_dice():
    scene = fight(red(), blue(wounds=15)).override("heal", fighter="Bo", amount="2W2+6")
    assert 13 <= scene["Bo"].life <= 15
