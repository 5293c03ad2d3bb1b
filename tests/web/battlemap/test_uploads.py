"""Uploading pictures and Universal VTT files."""

import base64
import io
import json
import random
import struct
import zlib

import pytest
from PIL import Image

from kampfrunde.core.battlemap.model import board_of
from kampfrunde.core.geometry.pathfinding import UNREACHABLE
from support.web import Script, body, problem


def picture(kind="PNG", size=(60, 40), **options):
    """Noise, with a red top left corner."""
    image = Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))
    image.paste("red", (0, 0, 20, 20))
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + picture()[24:29]
    return picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]


def line(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(width=12, height=8, **keys):
    """Two rooms with a door between them, cropped out of a larger dungeon."""
    data = {
        "resolution": {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": width, "y": height}},
        "line_of_sight": [line((7, -5), (7, 4)), line((7, 5), (7, 9)), line((50, 1), (50, 9))],
        "portals": [{"bounds": line((7, 4), (7, 5))}, {"bounds": line((50, 4), (50, 5))}],
        "image": base64.b64encode(picture()).decode(),
    }
    return json.dumps(data | keys).encode()


def upload(script, content, **query):
    return script.client.post(
        f"/fights/{script.fight['id']}/map-file", content=content, params=query
    )


def state(script):
    return script.client.app.campaigns.current.fights.get(script.fight["id"]).state


def uploaded(script, content, **query):
    response = upload(script, content, **query)
    assert response.status_code == 204, response.text
    return state(script).map


def served(script, battle_map):
    response = script.client.get(f"/fights/{script.fight['id']}/picture/{battle_map.picture.id}")
    assert response.headers["content-type"] == "image/jpeg"
    return Image.open(io.BytesIO(response.content))


def is_red(pixel):
    return pixel[0] > 230 and max(pixel[1:3]) < 30


def test_picture_walls_and_doors_land_in_the_right_place(script):
    ground = uploaded(script, uvtt(), grid="square", metres=1.5)
    assert (ground.width, ground.height) == (18, 12)
    assert ground.walls == (((7.5, 0), (7.5, 4.5)), ((7.5, 6), (7.5, 12)))
    assert [(door.bounds, door.closed) for door in ground.doors] == [(((7.5, 4.5), (7.5, 6)), True)]
    assert list(dict(ground.picture).values())[1:] == [0, 0, 18, 12]
    assert served(script, ground).size == (60, 40)
    script.do("undo")
    assert state(script).map is None


@pytest.mark.parametrize("grid", ["hex", "square"])
@pytest.mark.parametrize("metres", [1, 1.3, 1.5])
def test_no_way_leads_round_a_wall_and_nobody_is_left_inside_one(client, grid, metres):
    script = Script(client, "trauma-hinterhalt")
    board = board_of(uploaded(script, uvtt(), grid=grid, metres=metres))
    assert board.distances_to(0).cost(board.grid.size - 1) == UNREACHABLE
    places = [sheet.position for sheet in state(script).fighters]
    assert len(set(places)) == len(places)
    assert not any(board.is_shut_in(board.grid.cell(*place)) for place in places)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_however_the_file_was_saved(client, encoding):
    data = json.loads(uvtt())
    data["image"] = "data:image/png;base64," + base64.encodebytes(picture()).decode().rstrip("=\n")
    odd = ("\r\n" + json.dumps(data, indent=1)).encode(encoding)
    assert uploaded(Script(client), odd) == uploaded(Script(client), uvtt())


def test_a_map_without_a_picture_replaces_the_old_picture_too(script):
    uploaded(script, picture())
    assert uploaded(script, uvtt(image="")).picture is None


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_makes_a_map_or_goes_under_the_one_there_is(script, kind):
    first = uploaded(script, picture(kind))
    assert (first.width, first.height, first.picture.width) == (30, 20, 30)
    assert is_red(served(script, first).getpixel((8, 8)))
    script.do("override", verb="paint", details={"terrain": "cover", "cells": [[0, 0]]})
    second = uploaded(script, picture(kind, (40, 80)))
    assert (second.cover, second.picture.width, second.picture.height) == (((0, 0),), 10, 20)


def test_a_photo_is_set_upright_and_loses_its_metadata(script):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "The traitor's hiding place"})
    image = served(script, uploaded(script, picture("JPEG", exif=exif)))
    assert image.size == (40, 60)
    assert is_red(image.getpixel((32, 8)))
    assert not image.getexif()


@pytest.mark.parametrize(("mode", "colour"), [("I;16", 0x8000), ("L", 128), ("LA", (128, 255))])
def test_a_huge_grey_picture_is_shrunk_and_keeps_its_shade(script, mode, colour):
    Image.new(mode, (8192, 20), colour).save(file := io.BytesIO(), "PNG")
    image = served(script, uploaded(script, file.getvalue()))
    assert image.size == (4096, 10)
    assert image.getpixel((5, 5))[0] == pytest.approx(128, abs=3)


def test_a_tall_picture_is_shrunk_evenly(script):
    Image.linear_gradient("L").resize((30, 5000)).save(file := io.BytesIO(), "PNG")
    image = served(script, uploaded(script, file.getvalue()))
    shades = [image.getpixel((5, row))[0] for row in range(4096)]
    assert shades == pytest.approx([row / 16 for row in range(4096)], abs=4)


def test_only_the_picture_of_this_very_map_is_served(client, script):
    ground = uploaded(script, picture())
    other = Script(client)
    uploaded(other, picture(size=(30, 30)))
    response = client.get(f"/fights/{other.fight['id']}/picture/{ground.picture.id}")
    assert problem(response, 404) == "no_such_page"


BAD_FILES = {
    "empty": (lambda: b"", "empty_map_file"),
    "text": (lambda: b"Dear diary", "not_map_file"),
    "svg": (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not_map_file"),
    "gif": (lambda: picture("GIF"), "not_map_file"),
    "other json": (lambda: b'{"name": "A table"}', "not_uvtt"),
    "cut map": (lambda: uvtt()[:-500], "not_json"),
    "cut png": (lambda: picture()[:-500], "picture_damaged"),
    "cut header": (lambda: picture()[:20], "picture_damaged"),
    "cut jpeg": (lambda: picture("JPEG")[:-500], "picture_damaged"),
    "cut webp": (lambda: picture("WEBP")[:-500], "picture_damaged"),
    "cut inside": (lambda: uvtt(image=json.loads(uvtt())["image"][:-501]), "picture_damaged"),
    "no picture inside": (lambda: uvtt(image="aGVsbG8="), "not_picture"),
    "pixels": (lambda: claiming(10_001, 10_000), "too_many_pixels"),
    "bytes": (lambda: picture().ljust(50_000_001), "file_too_large"),
    "cells": (lambda: uvtt(width=501), "map_size"),
    "no cells": (lambda: uvtt(height=-3), "map_size"),
    "no room": (lambda: uvtt(1, 1), "map_full"),
    "brackets": (lambda: b'{"lights": [' + b"[]," * 1_000_000 + b"[]]}", "map_too_intricate"),
    "nesting": (lambda: b'{"resolution": ' + b"[" * 100_000 + b"]" * 100_000 + b"}", "not_uvtt"),
    "long walls": (
        lambda: uvtt(500, 500, line_of_sight=[line((2, 1), (500, 500))] * 200),
        "walls_too_long",
    ),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause_and_leaves_no_trace(campaign, script, name):
    content, cause = BAD_FILES[name]
    before = script.stored()
    assert problem(upload(script, content()), 422) == cause
    assert script.stored() == before
    assert campaign.database.rows("SELECT id FROM pictures") == []


def test_a_refusal_spares_a_picture_that_is_in_use(script):
    ground = uploaded(script, uvtt())
    assert problem(upload(script, uvtt(1, 1)), 422) == "map_full"
    assert served(script, ground).size == (60, 40)


def test_the_api_lists_the_edits_and_the_table_dialog_does_not(client, script):
    uploaded(script, uvtt())
    verbs = {option["verb"] for option in body(client.get(f"{script.url}/overrides"))}
    assert verbs >= {"map", "paint", "wall", "door", "erase"}
    dialog = client.get(f"/fights/{script.fight['id']}/dialog/table")
    assert dialog.status_code == 200
    assert "map.doors" not in dialog.text


def spot(script, position):
    """In squares of the file."""
    ground = state(script).map
    scale = ground.walls[0][0][0] / 5
    return [each / 1000 / scale for each in ground.cells().centre(ground.cells().cell(*position))]


@pytest.mark.parametrize("keys", [{}, {"image": ""}])
@pytest.mark.parametrize("grid", ["hex", "square"])
@pytest.mark.parametrize(("first", "second"), [(1, 1.5), (2, 1), (1, 3)])
def test_figures_and_terrain_keep_their_place_on_the_picture(client, keys, grid, first, second):
    script = Script(client, "trauma-taverne")
    uploaded(script, uvtt(**keys), grid=grid, metres=first)
    script.do("override", verb="paint", details={"terrain": "cover", "cells": [[10, 6]]})
    script.do("override", verb="erase", details={"walls": [[[5 * first, 7], [5 * first, 20]]]})
    before = state(script)
    cover, figures = spot(script, (10, 6)), [spot(script, s.position) for s in before.fighters]
    ground = uploaded(script, uvtt(**keys), grid=grid, metres=second)
    regions = board_of(ground).regions()
    for sheet, was in zip(state(script).fighters, figures, strict=True):
        assert spot(script, sheet.position) == pytest.approx(was, abs=0.6 if second > first else 2)
        assert (regions[ground.cells().cell(*sheet.position)] == 0) == (was[0] <= 5)
    assert ground.cover
    assert all(spot(script, cell) == pytest.approx(cover, abs=0.6) for cell in ground.cover)
    script.do("undo")
    assert state(script) == before


def test_another_map_moves_nobody_and_clears_the_terrain(client):
    script = Script(client, "trauma-taverne")
    uploaded(script, uvtt(image=""))
    script.do("override", verb="paint", details={"terrain": "cover", "cells": [[10, 6]]})
    places = [sheet.position for sheet in state(script).fighters]
    other = uvtt(24, 16, image="", line_of_sight=[line((20, 3), (22, 9))], portals=[])
    assert uploaded(script, other).cover == ()
    assert [sheet.position for sheet in state(script).fighters] == places


def test_the_sides_of_a_fight_that_gets_its_first_map_can_meet(client):
    script = Script(client, "trauma-taverne")
    uploaded(script, uvtt())
    assert state(script).sides_cut_off() == []


def test_open_portals_are_doors_unless_the_gm_says_windows(script):
    portals = [
        {"bounds": line((7, 4), (7, 5)), "closed": False},
        {"bounds": line((3, 2), (4, 2)), "closed": True},
    ]
    ground = uploaded(script, uvtt(portals=portals))
    assert ([door.closed for door in ground.doors], ground.windows) == ([False, True], ())
    ground = uploaded(script, uvtt(portals=portals), open_portals="windows")
    assert ([door.closed for door in ground.doors], ground.windows) == ([True], (((5, 3), (5, 4)),))


def house(left, top, right, bottom, door_closed=True):
    """On a map of 30 by 20, with a door in its north wall."""
    ring = line((left + 2, top), (right, top), (right, bottom), (left, bottom), (left, top))
    return uvtt(
        resolution={"map_size": {"x": 30, "y": 20}},
        line_of_sight=[ring + line((left + 1, top))],
        portals=[{"bounds": line((left + 1, top), (left + 2, top)), "closed": door_closed}],
        image="",
    )


@pytest.mark.parametrize("door_closed", [True, False])
@pytest.mark.parametrize("grid", ["hex", "square"])
@pytest.mark.parametrize("had_a_map", [True, False])
def test_the_figures_are_put_into_a_building(client, had_a_map, grid, door_closed):
    script = Script(client, "trauma-taverne")
    if had_a_map:
        script.do("override", verb="map", details={"grid": grid, "width": 10, "height": 8})
    before = state(script)
    cells = uploaded(script, house(16, 6, 28, 18, door_closed), grid=grid).cells()
    for sheet in state(script).fighters:
        x, y = cells.centre(cells.cell(*sheet.position))
        assert 16_000 < x < 28_000
        assert 6_000 < y < 18_000
    script.do("undo")
    assert state(script) == before


def test_a_hut_in_a_field_is_scenery(client):
    script = Script(client, "trauma-taverne")
    uploaded(script, house(22, 2, 28, 8), grid="square")
    assert all(sheet.position[0] < 22 for sheet in state(script).fighters)


def test_another_map_does_not_part_the_sides(client):
    script = Script(client, "trauma-taverne")
    script.do("override", verb="map", details={"grid": "square", "width": 12, "height": 8})
    uploaded(script, uvtt(), grid="square")
    assert state(script).sides_cut_off() == []
