"""Damage and healing by dice, repairs, and a new maximum of life points."""

import pytest

from kampfrunde.api import journal_of
from kampfrunde.campaign.visibility.fighters import GM, ViewerKnowledge
from kampfrunde.core.base.records import updated
from kampfrunde.core.model.questions import choice
from kampfrunde.core.overrides.apply import apply_override
from kampfrunde.web.views.decision_buttons import decision_view
from support.ennya import DODGE, attack, ennya, hedda, miss, ork, part, refused, scene, table, wound
from support.fights import WORDS, at_table


def hits(game):
    return [(it.part.en, it.location_face, it.faces) for it in game.events if it.kind == "hit"]


def test_e12_the_gms_damage_rolls_its_dice_and_its_part():
    game = at_table(ennya(hedda("Sword"), ork()))
    for _ in range(12):
        game.override("damage", fighter="Ork", amount="1W4")
    parts, locations, faces = zip(*hits(game), strict=True)
    assert all(locations)
    assert len(set(parts)) > 1
    assert {1, 2, 3, 4} >= set(faces) != {faces[0]}
    assert game.fighter("Ork").life == 100 - sum(faces)


def test_e12_the_gms_dice_outlast_a_correction():
    game = at_table(ennya(hedda("Sword"), ork()))
    for answer in miss():
        game.answer(answer)
    game.override("damage", fighter="Ork", amount="5W10")
    game.override("heal", fighter="Ork", amount="1W4")
    before, journal = (hits(game), game.fighter("Ork").life), journal_of(game)
    journal.correct(next(journal.past_rolls()), 5)
    assert (hits(game), game.fighter("Ork").life) == before


@pytest.mark.parametrize("amount", [5, 5.0, "5", "+5"])
def test_e12_a_plain_amount_is_taken_as_it_is(amount):
    assert wound(scene(hedda("Sword"), ork()), "Ork", amount, "head")["Ork"].life == 95


@pytest.mark.parametrize(("verb", "amount"), [("damage", 0), ("damage", "1W4-9"), ("heal", -1)])
def test_an_amount_that_is_too_small_is_refused(verb, amount):
    with refused("error.too_small"):
        scene(hedda("Sword"), ork()).override(verb, fighter="Ork", amount=amount)


@pytest.mark.parametrize(
    ("before", "item", "after"),
    [
        ([1, 2], "Knife", [3, 2]),
        ([1, 2], "Knife (2)", [1, 4]),
        ([5, 2], "Knife", [5, 4]),
        ([0, 2], "Knife", [0, 4]),
    ],
)
def test_e15_one_of_two_knives_is_repaired(before, item, after):
    played = scene(hedda("Sword", *({"name": "Knife", "ha": ha} for ha in before)), ork())
    played.override("repair", fighter="Hedda", item=item, amount=2)
    assert [each.ha for each in played["Hedda"].weapons[1:3]] == after


def lives(sheet):
    return [(part(sheet, key).life, part(sheet, key).max_life) for key in ("chest", "head")]


def test_e11_parts_follow_a_new_total_and_keep_their_wounds():
    played = wound(scene(hedda("Sword", life=30), ork()), "Hedda", 4, "head")
    played.override("set", fighter="Hedda", key="max_life", value="60")
    assert lives(played["Hedda"]) == [(30, 30), (14, 18)]
    played.override("set", fighter="Hedda", key="max_life", value=30)
    assert lives(played["Hedda"]) == [(15, 15), (5, 9)]


def test_e11_parts_given_by_hand_stay():
    played = scene(hedda("Sword", life=30, parts={"head": 9}), ork())
    played.override("set", fighter="Hedda", key="parts.chest.max_life", value=20)
    played.override("set", fighter="Hedda", key="max_life", value=60)
    assert lives(played["Hedda"]) == [(15, 20), (9, 9)]
    assert part(played["Hedda"], "left_leg").max_life == 24


def test_e11_parts_stored_without_their_shares_follow_too():
    encounter = ennya(hedda("Sword", life=30, parts={"head": 9}), ork())
    sheet, other = encounter.start.fighters
    old = updated(sheet, {"parts": tuple(updated(it, {"share": None}) for it in sheet.parts)})
    start = updated(encounter.start, {"fighters": (old, other)})
    given = choice("set", fighter="Hedda", key="max_life", value=60)
    after, _ = apply_override(encounter, start, given, mid_step=False)
    assert lives(after.fighters[0]) == [(30, 30), (9, 9)]


def test_e19_a_mishap_has_one_button_which_asks():
    slip = table({"kind": "lose_rounds", "rounds": 1})
    game = at_table(ennya(hedda("Sword"), ork(), fumble=slip, table_results="ask"))
    for answer in (attack(), DODGE, 1, 50):
        game.answer(answer)
    knowledge = ViewerKnowledge(journal_of(game).checkpoint, GM)
    view = decision_view(knowledge, game.question, WORDS["en"], every_odds=False)
    assert [each.command["verb"] for each in view.buttons] == ["drop"]
    assert [each.verb for each in view.forms] == ["mishap"]
