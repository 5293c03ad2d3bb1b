"""The map's data, for the GM and for a player."""

import json

import pytest

from kampfrunde.api import journal_of
from kampfrunde.campaign.visibility.fighters import GM, Viewer, ViewerKnowledge
from kampfrunde.campaign.visibility.questions import as_seen
from kampfrunde.core.base.errors import InputError
from kampfrunde.web.battlemap.measuring import measure, outlook, outlook_lines
from kampfrunde.web.battlemap.scene import scene, terrain
from support.fights import WORDS, at_table
from support.trauma import at, battle_map, blue, red, trauma
from support.web import Script, body, problem

ADA = Viewer(character="ada")
ENGLISH = WORDS["en"]


def ambush(speed=6, lurker=(20, 2), weapon="Blade"):
    """The GM has declared; the player Ada is asked for her move."""
    fight = at_table(
        trauma(
            blue("Lurker", hidden=True, **at(*lurker)),
            blue(**at(7, 5, "W", 3)),
            red(player=True, weapons=[weapon], **at(2, 5)),
            map=battle_map(cover=[[7, 5]], obstacles=[[2, 7]]),
            rules={"movement": "thirds"},
        )
    )
    fight.answer("stand")
    fight.answer("wait")
    fight.answer("move", speed=speed)
    fight.answer("attack", target="ada")
    return fight


def seen_by(fight, viewer):
    knowledge = ViewerKnowledge(journal_of(fight).checkpoint, viewer)
    return knowledge, scene(
        knowledge,
        fight.question if viewer.gm else as_seen(fight.question, knowledge),
        WORDS["en"],
        (),
        fight.state.round,
    )


def test_s4_everyone_sees_a_figure_s_size_and_the_metres_to_its_edge():
    fighters = red(player=True, **at(2, 5)), blue(size=5, **at(9, 5))
    fight = at_table(trauma(*fighters, map=battle_map()))
    for viewer in (GM, ADA):
        knowledge, shown = seen_by(fight, viewer)
        assert [each["size"] for each in shown["figures"]] == [1, 5]
        handles = [each["handle"] for each in shown["figures"]]
        assert outlook(knowledge, ENGLISH, *handles)["distance"] == 5
        assert outlook_lines(knowledge, ENGLISH, "ada", ["bo"])["bo"].text.startswith("5 m")


def test_the_gm_sees_plans_and_the_cells_on_offer():
    _, shown = seen_by(ambush(), GM)
    lurker, bo, ada = shown["figures"]
    assert (lurker["hidden"], ada["asked"], bo["asked"]) == (True, True, False)
    assert (bo["path"][-1], bo["target"]) == ((1, 5, 3), "ada")
    cells = shown["choice"]["cells"]
    assert (cells["5,5"]["speed"], list(cells["5,5"]["path"])) == (3, ["E", "E", "E"])
    assert not {"6,5", "2,7"} & cells.keys()


def test_only_the_gm_who_can_undo_moves_with_one_tap():
    cells = [seen_by(ambush(), each)[1]["choice"]["cells"]["5,5"] for each in (GM, ADA)]
    assert [each["at_once"] for each in cells] == [True, False]


def test_secrets_change_nothing_that_a_player_gets():
    views = []
    for fight in (ambush(), ambush(speed=1, lurker=(4, 5))):
        _, moving = seen_by(fight, ADA)
        fight.answer("stand")
        knowledge, aiming = seen_by(fight, ADA)
        for each in (moving, aiming):
            del each["choice"]["question"]
        assert aiming["choice"]["targets"] == {"f1": {"enemy": True, "at_once": False}}
        ahead = outlook(knowledge, ENGLISH, "f2", "f1")
        assert ahead["notes"] == ["If Bo keeps speed and heading."]
        views.append(json.dumps([moving, aiming, ahead]))
    assert views[0] == views[1]
    assert not any(secret in views[0] for secret in ("urker", '"bo"', '"ada"'))


def test_a_player_learns_neither_of_the_hidden_nor_an_opponents_reach():
    knowledge, _ = seen_by(ambush(), ADA)
    assert "reach" not in outlook(knowledge, ENGLISH, "f1", "f2")
    for target in ("lurker", "bo", "f3"):
        with pytest.raises(InputError) as refusal:
            outlook(knowledge, ENGLISH, "f2", target)
        assert ENGLISH.error(refusal.value) == "no such figure is on the map"


def test_the_outlook_in_words():
    fight = ambush()
    fight.answer("stand")
    knowledge, _ = seen_by(fight, GM)
    assert outlook_lines(knowledge, ENGLISH, "ada", ["bo", "lurker"]) == {
        "bo": ("5 m · in reach in phase 2, 3", False),
        "lurker": ("19 m · out of reach", True),
    }
    shot = outlook(seen_by(ambush(weapon="Sling"), GM)[0], ENGLISH, "ada", "bo")
    assert shot["text"] == "5 m · line of sight · in cover · range 10 m"
    assert [each["text"] for each in shot["phases"][:2]] == ["Phase 0 ✓ -20", "Phase 1 ✓"]


def test_the_ruler_counts_diagonals_and_sees_obstacles():
    knowledge, _ = seen_by(ambush(), ADA)
    assert measure(knowledge, ENGLISH, "10,0", "14,4")["text"] == "6 m · line of sight"
    assert measure(knowledge, ENGLISH, "2,5", "2,9")["text"] == "4 m · no line of sight"


def test_the_terrains_version_follows_its_content():
    one, same = ambush().state.map, ambush().state.map
    other = one.model_copy(update={"cover": ()})
    assert terrain(one)["version"] == terrain(same)["version"] != terrain(other)["version"]


def test_the_routes_name_the_cause_of_a_refusal(client):
    with_map, without = (
        f"/fights/{Script(client, name).fight['id']}"
        for name in ("trauma-hinterhalt", "ennya-duell")
    )
    assert body(client.get(f"{with_map}/terrain"))["grid"] == "hex"
    assert body(client.get(f"{with_map}/measure?start=0,0&end=3,0"))["distance"] == 3
    assert problem(client.get(f"{with_map}/measure?start=0,0&end=30,0"), 422) == "off_map"
    assert problem(client.get(f"{with_map}/measure?start=here&end=3,0"), 422)
    assert problem(client.get(f"{without}/terrain"), 422) == "nothing_to_measure"
    assert body(client.get(f"{without}/screen"))["map"] is None
