"""Scenes, through their routes: drawn with a fight's edits, stored, and handed on."""

import base64
import io
import random

import pytest
import tomli_w
from PIL import Image

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.folder import Folder
from kampfrunde.campaign.scenes import Scenes
from kampfrunde.campaign.storage import import_export
from kampfrunde.core.base import limits
from kampfrunde.formats.encounter.reading import parse_encounter
from support.web import Script, body, problem

NOTES = "Room 1: a <trap>\nRoom 2: the chest"
MAP = {"grid": "hex", "width": 9, "height": 7, "cover": [[1, 1]], "walls": [[[4, 0], [4, 3]]]}


def picture(kind="PNG", side=64, **options):
    written = io.BytesIO()
    pixels = random.Random(1).randbytes(3 * side * side)
    Image.frombytes("RGB", (side, side), pixels).save(written, kind, **options)
    return written.getvalue()


def encounter(image=None, **keys):
    fighters = [{"template": "Ork", "side": "A"}, {"template": "Wolf", "side": "B"}]
    box = {"image": {"width": 9, "height": 9, "x": 1, "data": image}} if image else {}
    file = {"system": "ennya", "title": "Gruft", "fighters": fighters, "map": MAP | box}
    return tomli_w.dumps(file | keys)


def in_base64(content):
    return base64.b64encode(content).decode()


def start(client, text):
    return f"/fights/{body(client.post('/fights/file?name=a.toml', content=text))}"


def terrain(client, address):
    return body(client.get(f"{address}/terrain"))


def picture_of(client, address):
    response = client.get(f"{address}/picture/{terrain(client, address)['picture']['id']}")
    assert response.status_code == 200
    return response.content


def draw(client, scene, verb, **details):
    return client.post(scene, json={"do": "override", "verb": verb, "details": details})


@pytest.fixture
def scene(client):
    return f"/scene/{body(client.post('/scenes', json={}))}"


def test_the_same_strokes_give_the_same_map_as_in_a_fight(client, scene):
    fight = Script(client, "trauma-taverne")
    strokes = [
        ("map", {"grid": "square", "width": 40, "height": 40}),
        ("wall", {"points": [[3, 0], [3, 6]]}),
        ("wall", {"points": [[3, 2], [3, 3]], "door": True}),
        ("wall", {"points": [[3, 4], [3, 5]], "window": True}),
        ("door", {"at": [3, 2.5]}),
        ("paint", {"terrain": "chasm", "cells": [[0, 0], [1, 0]]}),
        ("erase", {"cells": [[0, 0]]}),
    ]
    for verb, details in strokes:
        fight.do("override", verb=verb, details=details)
        body(draw(client, scene, verb, **details))
        assert terrain(client, scene) == terrain(client, f"/fights/{fight.fight['id']}")


def test_undo_and_redo_go_stroke_by_stroke_and_leave_the_notes(client, scene, campaign):
    seen = [terrain(client, scene)]
    for column in (1, 2):
        body(draw(client, scene, "paint", terrain="cover", cells=[[column, 1]]))
        seen.append(terrain(client, scene))
    body(client.post(scene, json={"do": "describe", "name": "Gruft", "notes": NOTES}))
    for do, expected in (("undo", 1), ("undo", 0), ("redo", 1)):
        assert body(client.post(scene, json={"do": do}))["terrain"] == seen[expected]["version"]
    assert not body(draw(client, scene, "paint", terrain="danger", cells=[[0, 0]]))["redo"]
    problem(client.post(scene, json={"do": "redo"}), 422)
    assert [each.notes for each in Scenes(campaign).all().values()] == [NOTES]


def test_what_is_refused_changes_nothing(client, scene):
    before = terrain(client, scene)
    for refused in (
        draw(client, scene, "paint", terrain="cover", cells=[[99, 0]]),
        draw(client, scene, "set", key="life"),
        draw(client, scene, "wall", points=[[0, 0], [0, 1]], door="maybe"),
        draw(client, scene, "wall", points=[[0, 0], [0, 1]], window="maybe"),
        draw(client, scene, "door", at=[0, 0], closed="maybe"),
        client.post(scene, json={"do": "undo"}),
        client.post(scene, json={"do": "describe", "name": " "}),
        client.post(f"{scene}/map-file", content=b"grid = 'round'"),
        client.post(f"{scene}/map-file", content=encounter("no picture")),
        client.post("/fights/file?name=a.toml", content=encounter(in_base64(b"<svg/>"))),
        client.post("/fights/file?name=a.toml", content=encounter(7)),
    ):
        problem(refused, 409, 422)
    problem(client.get("/scene/999/terrain"), 404)
    assert terrain(client, scene) == before


def test_scenes_and_pictures_survive_an_export_and_import(client, scene, campaign, tmp_path):
    body(client.post(f"{scene}/map-file", content=tomli_w.dumps(MAP)))
    body(client.post(f"{scene}/map-file", content=picture()))
    exported, imported = tmp_path / "exported", tmp_path / "imported"
    (listed,) = Folder(campaign.path.parent).campaigns(campaign.path)
    exported.write_bytes(client.get(f"/campaigns/{listed.id}/export").content)
    import_export.read_upload(exported, imported)
    with Campaign(imported) as other:
        (found,) = Scenes(other).all().values()
        assert found.map.model_dump(mode="json").items() <= terrain(client, scene).items()
        assert found.map.cover == ((1, 1),)
        assert other.pictures.get(found.map.picture.id)[1] == picture_of(client, scene)


def test_a_fights_map_is_kept_with_its_notes(client, campaign):
    fight = start(client, encounter(in_base64(picture()), notes=NOTES))
    assert "Room 1: a &lt;trap&gt;\nRoom 2" in client.get(fight).text
    told = [body(client.post(f"{fight}/scene", json={})) for _ in range(2)]
    assert told == ['Kept as the scene "Gruft".', 'Kept as the scene "Gruft 2".']
    scene_id, kept = next(iter(Scenes(campaign).all().items()))
    assert kept.notes == NOTES
    assert terrain(client, f"/scene/{scene_id}") == terrain(client, fight)
    for system in ("ennya", "trauma"):
        assert "Gruft 2" in client.get(f"/scenes/{system}").text
        assert "&lt;trap&gt;" in client.get(f"/scenes/{system}/{scene_id}").text


def test_a_deleted_scene_can_be_brought_back(client, scene, campaign):
    for do, listed in (("delete", 0), ("restore", 1)):
        body(client.post(scene, json={"do": do}))
        assert len(Scenes(campaign).all()) == listed


def test_an_exported_encounter_gives_the_very_same_picture(client, scene):
    fight = start(client, encounter(in_base64(picture())))
    file = client.get(f"{fight}/encounter.toml").text
    body(client.post(f"{scene}/map-file", content=file))
    for again in (start(client, file), scene):
        assert terrain(client, again) == terrain(client, fight)
        assert picture_of(client, again) == picture_of(client, fight)
    without_a_campaign = parse_encounter(file, "", "en").start.map
    assert (without_a_campaign.picture, without_a_campaign.cover) == (None, ((1, 1),))


def test_a_picture_in_a_file_loses_its_metadata(client):
    fight = start(client, encounter(in_base64(picture("WEBP", xmp=b"taken at home"))))
    assert b"taken at home" not in picture_of(client, fight)


def test_a_large_picture_is_shrunk_so_that_the_file_can_be_read(client, monkeypatch):
    fight = start(client, encounter(in_base64(picture(side=600))))
    monkeypatch.setattr(limits, "FILE_BYTES", 300_000)
    again = start(client, client.get(f"{fight}/encounter.toml").text)
    assert len(picture_of(client, again)) < 75_000 < len(picture_of(client, fight))
    assert terrain(client, again)["picture"]["width"] == 9


@pytest.mark.anyio
async def test_players_never_get_the_notes(evening):
    await evening.start(encounter=encounter(notes=NOTES))
    screen = await evening.open("screen")
    for path in ("/screen", "/screen/terrain"):
        assert "the chest" not in (await screen.client.get(path)).text
    assert "the chest" in (await evening.gm.client.get("/fights/1")).text


def test_an_imported_encounter_names_a_new_scene_and_gives_its_notes(client, scene, campaign):
    def imported(address, **keys):
        told = body(client.post(f"{address}/map-file", content=encounter(**keys)))
        kept = Scenes(campaign).find(int(address.rpartition("/")[2]))
        assert (told["name"], told["notes"]) == (kept.name, kept.notes)
        return kept.name, kept.notes

    second = f"/scene/{body(client.post('/scenes', json={}))}"
    assert imported(scene, notes=NOTES) == ("Gruft", NOTES)
    assert imported(scene, title="Turm", notes="Others", map=MAP | {"width": 8}) == ("Gruft", NOTES)
    assert imported(second, title={"de": "Grab", "en": "Gruft"}) == ("Gruft 2", "")


def test_an_exported_cell_takes_one_line(client):
    file = client.get(f"{start(client, encounter())}/encounter.toml").text
    assert "cover = [\n    [1, 1],\n]" in file
    assert "[4.0, 3.0]," in file
    assert parse_encounter(file, "", "en").start.map.cover == ((1, 1),)


def test_the_list_shows_a_scenes_fog(client, scene):
    body(draw(client, scene, "fog", cells=[[2, 3], [3, 3]]))
    assert 'class="fog" x="2" y="3.0" width="2" height="1.0"' in client.get("/scenes/ennya").text
