"""What players see as the fog lifts. test_secrets.py shows that they learn nothing before."""

import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from kampfrunde.campaign.visibility.uncovered_map import uncovered
from kampfrunde.core.base.records import updated
from kampfrunde.core.battlemap import fog
from kampfrunde.core.battlemap.model import Map
from kampfrunde.formats.encounter.reading import parse_encounter

pytestmark = pytest.mark.anyio

VALUES = {
    "ennya": 'level = "W12"\nweapons = ["Speer"]',
    "trauma": 'attributes = { RA = 60, SE = 60 }\nskills = { Speer = 60 }\nweapons = ["Speer"]',
}
FIGHTERS = (("Ada", "Us", 3, 1), ("Ork 1", "Them", 10, 1), ("Ork 2", "Them", 4, 1))


def dungeon(system, walls="[[[8, 0], [8, 6]]]"):
    text = f'system = "{system}"\n[map]\ngrid = "square"\nwidth = 12\nheight = 6\n'
    text += f"walls = {walls}\nfog = [[4, 0, 11, 5]]\n"
    for name, side, column, row in FIGHTERS:
        text += f'[[fighters]]\nname = "{name}"\nside = "{side}"\nlife = 90\n{VALUES[system]}\n'
        text += f"position = [{column}, {row}]\nplayer = {str(side == 'Us').lower()}\n"
        text += f'heading = "{"E" if side == "Us" else "W"}"\n'
    return text


def figures(device):
    return {each["name"]: each["cell"] for each in device.view["map"]["figures"]}


async def test_opponents_are_numbered_as_they_are_found_and_characters_always_show(evening):
    await evening.start(dungeon("ennya"))
    screen = await evening.open("screen")
    await evening.override("damage", fighter="ork-2", amount=3)
    await evening.override("uncover", room=[5, 1])
    assert figures(screen) == {"Ada": [3, 1], "Ork": [4, 1]}
    assert "Ork" not in screen.text("log")
    await evening.override("uncover", room=[9, 1])
    assert figures(screen) == {"Ada": [3, 1], "Ork 1": [4, 1], "Ork 2": [10, 1]}
    await evening.override("fog", all=True)
    assert figures(screen) == {"Ada": [3, 1]}


@pytest.mark.parametrize("system", VALUES)
async def test_one_who_strikes_out_of_the_fog_shows_until_they_move(evening, system):
    await evening.start(dungeon(system), dice="digital")
    screen = await evening.open("screen")
    idle = {"move": "stand", "turn": "hold", "declaration": "wait"}
    for _ in range(30):
        if "Ork" in screen.text("log"):
            break
        assert figures(screen) == {"Ada": [3, 1]}
        question = (await evening.state())["questions"][0]
        if question["fighter"] == "ork-2" and question["purpose"] in ("turn", "declaration"):
            await evening.answer(verb="attack", details={"target": "ada"})
        else:
            await evening.answer(verb=idle.get(question["purpose"]))
    assert figures(screen) == {"Ada": [3, 1], "Ork": [4, 1]}
    while (await evening.state())["questions"][0]["purpose"] not in idle:
        await evening.answer()
    await evening.override("set", fighter="ork-2", key="position", value=[6, 4])
    assert figures(screen) == {"Ada": [3, 1]}


async def test_a_character_who_walks_into_the_fog_stops_at_its_wall(evening):
    await evening.start(dungeon("trauma", "[[[5, 0], [5, 6]]]"), dice="digital")
    phone = await evening.phone("ada")
    while not phone.view["map"]["choice"]:
        purpose = (await evening.state())["questions"][0]["purpose"]
        await evening.answer(verb={"move": "stand", "declaration": "wait"}.get(purpose))
    choice = phone.view["map"]["choice"]
    move = {"do": "answer", "question": choice["question"], "verb": "move"}
    assert (await phone.press(move | {"details": {"to": "11,5"}})).status_code == 422
    assert "5,2" in choice["cells"]
    assert (await phone.press(move | {"details": {"to": "5,2"}})).status_code == 204
    assert "Ada" not in phone.text("log")  # Its line would say where the way ends.
    assert phone.view["map"]["figures"][0]["path"][-1][:2] == [5, 2]
    while (await evening.state())["round"] < 2:
        await evening.answer()
    assert figures(phone)["Ada"][0] < 5


async def test_the_picture_comes_in_tiles_and_only_while_they_are_uncovered(evening):
    await evening.start(dungeon("ennya"))
    image = Image.new("RGB", (1200, 600), "blue")
    image.paste("red", (400, 0, 1200, 600))
    image.save(file := io.BytesIO(), "PNG")
    await evening.gm.client.post("/fights/1/map-file", content=file.getvalue())
    true_id = (await evening.gm.client.get("/fights/1/terrain")).json()["picture"]["id"]
    get = (await evening.open("screen")).client.get

    async def first_tile():
        terrain = (await get("/screen/terrain")).json()
        address = f"/screen/picture/{terrain['picture']['id']}/{terrain['tiles'][0]['name']}"
        return address, Image.open(io.BytesIO((await get(address)).content))

    _, tile = await first_tile()
    assert tile.getchannel("R").getextrema()[1] < 20
    assert tile.getpixel((399, 99))[2] > 200  # right up to the fog
    assert (await get(f"/screen/picture/{true_id}")).status_code == 404
    await evening.override("uncover", room=[5, 1])
    address, tile = await first_tile()
    assert tile.getpixel((450, 99))[0] > 200
    await evening.do("undo")
    assert (await get(address)).status_code == 404


@pytest.mark.parametrize("grid", ["square", "hex"])
@given(
    st.floats(3, 5).map(lambda it: round(it, 2)),
    st.sampled_from([(3.5, 3.5), (8.5, 8.5)]),
    st.booleans(),
)
def test_a_room_shows_its_door_and_no_wall_behind_it(grid, at, spot, level):
    def line(*points):
        return tuple(point[::-1] if level else point for point in points)

    walls = line((at + 1, 0), (at + 1, 4)), line((at + 1, 6), (at + 1, 13))
    doors = [{"bounds": line((at + 1, 4), (at + 1, 6))}]
    rooms = Map(grid=grid, width=12, height=12, walls=walls, doors=doors)
    room = fog.room_at(rooms, (int(spot[0]), int(spot[1])))
    rest = fog.as_blocks(map(int.__xor__, room, fog.all_cells(rooms)))
    seen = uncovered(updated(rooms, {"fog": rest}))
    assert seen.doors
    behind = at + (2.2 if spot[0] < 4 else -0.2)
    more = {"fog": rest, "walls": (*walls, line((behind, 1), (behind, 9)))}
    assert uncovered(updated(rooms, more)) == seen


@pytest.mark.parametrize("system", VALUES)
@pytest.mark.parametrize(("covered", "heading"), [("4, 0, 11, 5", "E"), ("0, 0, 2, 5", "W")])
def test_nobody_begins_facing_an_enemy_under_the_fog(system, covered, heading):
    text = re.sub("heading = .*", "", dungeon(system)).replace("4, 0, 11, 5", covered)
    column = 4 if heading == "E" else 2
    for row in (0, 5):
        moved = text.replace("[3, 1]", "[3, 2]").replace("[10, 1]", f"[{column}, {row}]")
        moved = moved.replace("[4, 1]", f"[{column}, {abs(row - 1)}]")
        ada, orc, _ = parse_encounter(moved, "", "en").start.fighters
        assert ada.heading == heading
        assert ("N" if row else "S") in orc.heading
