"""A draft on a scene: places, waves and a third side."""

from itertools import combinations

import pytest

from kampfrunde.campaign.drafts import Drafts
from kampfrunde.formats.encounter.reading import parse_encounter
from kampfrunde.web.builder import difficulty
from support.web import body

TWO_ROOMS = {
    "grid": "square",
    "width": 12,
    "height": 6,
    "walls": [[[6, 0], [6, 2]], [[6, 3], [6, 6]]],
    "doors": [{"bounds": [[6, 2], [6, 3]]}],
    "obstacles": [[0, 0]],
    "chasm": [[0, 5]],
    "fog": [[6, 0, 11, 5]],
}
NAMES = {"ennya": ("Knight", "Orc"), "trauma": ("Mercenary", "Thug")}


@pytest.fixture
def scene(client):
    scene = body(client.post("/scenes", json={}))
    for command in (
        {"do": "override", "verb": "map", "details": TWO_ROOMS},
        {"do": "describe", "name": "Crypt", "notes": "The chest bites."},
    ):
        body(client.post(f"/scene/{scene}", json=command))
    return scene


def draft(scene, system="ennya", places=None, **keys):
    friend, foe = NAMES[system]
    opponents = [{"name": foe, "count": 3, "places": places or {}}]
    return {"scene": scene, "allies": [{"name": friend}], "opponents": opponents} | keys


def post(client, path, draft, system="ennya"):
    return client.post(f"/builder/{system}/{path}", json={"draft": draft})


def begin(client, campaign, draft, system="ennya"):
    return campaign.open(body(post(client, "begin", draft, system))).encounter


def cells(client, draft, system="ennya"):
    figures = body(post(client, "layout", draft, system))["figures"]
    return {each["name"]: tuple(each["cell"]) for each in figures}


@pytest.mark.parametrize(("system", "large"), [("ennya", "Troll"), ("trauma", "Kraken")])
@pytest.mark.parametrize("places", [{}, {1: [9, 2], 2: [10, 2]}])
def test_s4_large_figures_get_room(client, campaign, scene, system, large, places):
    opponents = [{"name": large, "count": 2, "places": places}, {"name": NAMES[system][1]}]
    start = begin(client, campaign, draft(scene, system, opponents=opponents), system).start
    assert not any(a.overlaps(b, start.map.cells()) for a, b in combinations(start.fighters, 2))


@pytest.mark.parametrize("system", NAMES)
def test_the_fight_begins_as_the_builder_shows_it(client, campaign, scene, system):
    foe = NAMES[system][1]
    groups = [
        {"name": foe, "arrives": "gm", "places": {1: [11, 0]}},
        {"name": foe, "count": 2, "arrives": "4"},
        {"name": foe},
        {"name": foe, "side": "third"},
    ]
    wanted = draft(scene, system, {2: [9, 4]}, groups=groups, third_side="Rivals")
    encounter = begin(client, campaign, wanted, system)
    start = encounter.start
    assert {each.name: each.position for each in start.fighters} == cells(client, wanted, system)
    assert {each.name: each.arrives for each in start.fighters if each.arrives} == {
        f"{foe} 5": 4,
        f"{foe} 6": 4,
        f"{foe} 7": "gm",
    }
    assert (start.fighters[2].position, start.fighters[-1].position) == ((9, 4), (11, 0))
    assert start.sides() == ["Party", "Opponents", "Rivals"]
    assert (encounter.file.notes, start.map.fog) == ("The chest bites.", ((6, 0, 11, 5),))
    exported = post(client, "encounter.toml", wanted, system).text
    again = parse_encounter(exported, "", "en")
    assert (again.start, again.file.notes) == (start, "The chest bites.")


def test_the_party_begins_outside_the_fog_and_a_troop_follows_its_first(client, scene):
    usual = cells(client, draft(scene))
    assert [column >= 6 for column, _ in usual.values()] == [False, True, True, True]
    moved = cells(client, draft(scene, places={1: [5, 0]}))
    assert moved.pop("Knight") == usual["Knight"]
    assert all(column in (4, 5) and row <= 1 for column, row in moved.values())


def test_a_troop_stays_where_it_was_dragged_without_the_one_who_led_it(client, campaign, scene):
    library = campaign.library("ennya")
    library.save("characters", {"name": "Bo", "life": 20})
    ada = library.save("characters", {"name": "Ada", "life": 20, "wounds": 20})
    picks = [{"id": ada, "name": "Ada", "places": {1: [10, 4]}}]
    found = cells(client, draft(scene, places={4: [3, 0]}, characters=picks))
    assert (found.get("Ada"), found["Bo"], found["Orc 1"]) == (None, (10, 4), (3, 0))


@pytest.mark.parametrize("unfit", [[0, 0], [0, 5], [12, 0], [-1, 0]])
def test_a_place_that_is_unfit_is_passed_over(client, scene, unfit):
    assert cells(client, draft(scene, places={1: unfit})) == cells(client, draft(scene))


def test_nobody_begins_inside_a_large_figure(client, campaign, scene):
    campaign.library("ennya").save("opponents", {"name": "Troll", "life": 50, "size": 3})
    groups = [{"name": "Troll", "count": 2, "places": {1: [9, 2]}}]
    start = begin(client, campaign, draft(scene, places={1: [9, 3]}, groups=groups)).start
    grid = start.map.cells()
    pairs = [(one, other) for one in start.fighters for other in start.fighters if one != other]
    assert not any(one.overlaps(other, grid) for one, other in pairs)


def test_parted_sides_are_warned_of_and_simulated_with_open_doors(client, campaign, scene):
    warning = body(post(client, "layout", draft(scene)))["warning"]
    assert all(each in warning for each in ("Party", "Opponents", "all doors open"))
    together = {1: [4, 4]}

    def wave(arrives):
        return [{"name": "Wolf", "arrives": arrives, "places": {1: [9, 4]}}]

    for keys, closed in (
        ({}, False),
        ({"places": together}, True),
        ({"places": together | {2: [9, 4]}}, False),  # or else no side could ever win
        ({"places": together, "groups": wave(9)}, False),
        ({"places": together, "groups": wave("gm")}, True),
        ({"map_rules": False}, True),
    ):
        start = begin(client, campaign, draft(scene, **keys)).start
        assert difficulty._situation(start).snapshot.map.doors[0].closed == closed
        warning = body(post(client, "layout", draft(scene, **keys)))["warning"]
        assert warning == "" if closed else "all doors open" in warning


def test_a_map_makes_distance_count_in_ennya_unless_the_gm_declines(client, campaign, scene):
    for keys, expected in (
        ({}, "map"),
        ({"scene": None, "grid": "hex"}, "map"),
        ({"map_rules": False}, "ignore"),
        ({"scene": None}, "ignore"),
    ):
        assert begin(client, campaign, draft(scene) | keys).start.rules.distance == expected
    assert "house rule S1" in client.get("/builder/ennya").text


def test_a_saved_fight_keeps_it_all_even_if_its_scene_is_deleted(client, campaign, scene):
    wanted = draft(scene, places={1: [9, 4]}, groups=[{"name": "Wolf", "arrives": 9}])
    expected = begin(client, campaign, wanted).start
    assert post(client, "saved", wanted).is_success
    body(client.post(f"/scene/{scene}", json={"do": "delete"}))
    (saved,) = Drafts(campaign, "ennya").saved()
    assert begin(client, campaign, saved.draft.model_dump(mode="json")).start == expected
    body(client.post("/builder/ennya/open", json={"saved": saved.id}))
    page = client.get("/builder/ennya").text
    assert " selected>Crypt<" in page
    assert "[9,4]" in page
    assert "[9,4]" not in client.get(f"/builder/ennya?scene={scene + 1}").text
