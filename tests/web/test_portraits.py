"""Portraits from the upload to every page, and the emblems that stand in for them."""

import base64
import io
import random

import pytest
from PIL import Image

from kampfrunde.api import journal_of
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.folder import Folder
from kampfrunde.campaign.visibility.fighters import GM, SHARED_SCREEN, ViewerKnowledge
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.model.questions import Choice
from kampfrunde.formats.encounter.reading import parse_encounter
from kampfrunde.formats.encounter.writing import encounter_toml
from kampfrunde.formats.pictures import read_portrait
from kampfrunde.web.faces.looks import looks
from kampfrunde.wording.words import Words
from support.forms import Form
from support.party import Group
from support.portraits import photo, portray
from support.web import Script, body, client_for, problem

pytestmark = pytest.mark.anyio

FILE = """
system = "ennya"
map = { grid = "square", width = 12, height = 8 }
fighters = [
  { template = "Ritter", name = "Ada", side = "Us", player = true, position = [1, 1] },
  { template = "Ork", side = "Them", count = 2, positions = [[4, 1], [4, 2]] },
  { template = "Wolf", name = "Fang", alias = "Shape", side = "Them", position = [4, 4] },
  { template = "Riesenskorpion", name = "Sting", side = "Them", position = [9, 5] },
]
"""
ADA = {"name": "Ada", "life": 30, "weapons": ["Dolch"]}


def stored(client, content):
    return body(client.post("/portrait-files", content=content))


def tokens(device):
    return {each["name"]: each for each in device.view["map"]["figures"]}


def test_a_portrait_is_small_square_and_without_metadata(client):
    exif = Image.Exif()
    exif[0x010E] = "The baron"
    content = photo("red", (3000, 2000), "JPEG", exif=exif)
    served = client.get(stored(client, content)["address"]).content
    assert Image.open(io.BytesIO(served)).size == (256, 256)
    preview = client.post("/portrait-files/preview", content=content).content
    assert Image.open(io.BytesIO(preview)).size == (1536, 1024)
    assert b"baron" not in served + preview


@pytest.mark.parametrize("side", [256, 600])
def test_a_photo_that_was_taken_sideways_stands_upright(side):
    exif, written = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6  # Its left edge is the top.
    image = Image.new("L", (side, side))
    image.paste(255, (0, 0, side // 2, side))
    image.save(written, "JPEG", exif=exif)
    upright = Image.open(io.BytesIO(read_portrait(written.getvalue()).data)).convert("L")
    assert [upright.getpixel(at) > 128 for at in ((230, 20), (20, 230))] == [True, False]


@pytest.mark.parametrize("path", ["/portrait-files", "/portrait-files/preview"])
def test_a_bad_file_is_refused_with_its_cause(client, path):
    for content, cause in (
        (b"", "not_picture"),
        (b"<svg/>", "not_picture"),
        (photo("red")[:200], "picture_damaged"),
    ):
        assert problem(client.post(path, content=content), 422) == cause


def test_an_entrys_portrait_survives_renaming_export_and_import_and_can_be_removed(
    client, campaign, tmp_path
):
    portrait, library = stored(client, photo("red"))["id"], campaign.library("ennya")
    ada = library.save("characters", ADA)
    address = f"/library/ennya/characters/{ada}"
    assert "portrait" in Form(client, address).submit({"portrait": "ada.png"})["errors"]
    Form(client, address).save({"portrait": portrait})
    Form(client, address).save({"name": "Bea"})
    (listed,) = Folder(campaign.path.parent).campaigns(campaign.path)
    exported = client.get(f"/campaigns/{listed.id}/export")
    with Campaign(tmp_path / "new" / "campaign.sqlite3") as other, client_for(other) as there:
        new = body(there.post("/campaigns/import", content=exported.content))
    with Campaign(Folder(tmp_path / "new").find(new)) as imported:
        assert imported.library("ennya").item(ada).record.portrait == portrait
        assert imported.pictures.get(portrait) == campaign.pictures.get(portrait)
    Form(client, address).save({"portrait": ""})
    assert library.item(ada).record.portrait is None


def test_a_house_opponent_with_a_portrait_still_has_only_house_values(client, campaign):
    portrait = stored(client, photo("red"))["id"]
    orc = Form(client, "/library/ennya/opponents/house?name=Ork").save({"portrait": portrait})
    record = campaign.library("ennya").item(orc).record
    assert (record.source, record.own) == ("house", ())
    script = Script(client, None, encounter=FILE)
    text = client.get(f"/fights/{script.fight['id']}/encounter.toml").text
    assert text.count(base64.b64encode(campaign.pictures.get(portrait)[1]).decode()) == 1
    with Campaign(campaign.path.parent / "far" / "c.sqlite3") as other, client_for(other) as there:
        again = other.open(Script(there, None, encounter=text).fight["id"]).checkpoint.snapshot
        assert [each.portrait for each in again.fighters] == [None, portrait, portrait, None, None]
        assert there.get(f"/portraits/{portrait}").status_code == 200


def with_portrait(text):
    data = base64.b64encode(photo("red")).decode()
    return text.replace('"Ada",', '"Ada", portrait = "ada",') + f'[portraits]\nada = "{data}"\n'


@pytest.mark.parametrize("word", ["fighters", "portrait ", "portraits", '"ada"'])
def test_a_files_portrait_is_found_in_any_letter_case(word):
    kept = []
    text = with_portrait(FILE).replace(word, word.upper())
    ada = parse_encounter(text, "", "en", keep_picture=kept.append).start.fighters[0]
    assert [ada.portrait] == [each.id for each in kept] == [read_portrait(photo("red")).id]


def test_a_portrait_that_the_file_does_not_hold_is_refused():
    with pytest.raises(InputError) as misspelt:
        parse_encounter(with_portrait(FILE).replace('"ada"', '"adda"'), "", "en")
    assert "did you mean 'ada'" in Words("en").error(misspelt.value)
    with pytest.raises(InputError) as cut_off:
        parse_encounter(FILE.replace('"Ada",', f'"Ada", portrait = "{"0" * 64}",'), "", "en")
    assert "does not hold the portrait" in Words("en").error(cut_off.value)


def test_a_file_with_many_large_portraits_can_be_read_again():
    text, table = 'system = "ennya"\n', "[portraits]\n"
    for number in range(20):
        noise, written = random.Random(number).randbytes(4 * 256 * 256), io.BytesIO()
        Image.frombytes("RGBA", (256, 256), noise).save(written, "PNG")
        text += f'[[fighters]]\ntemplate = "Ork"\nname = "N{number}"\nside = "S{number % 2}"\n'
        text += f'portrait = "p{number}"\n'
        table += f'p{number} = "{base64.b64encode(written.getvalue()).decode()}"\n'
    kept = []
    encounter = parse_encounter(text + table, "", "en", keep_picture=kept.append)
    exported = encounter_toml(encounter, portraits={each.id: each.data for each in kept})
    assert len(exported.encode()) < limits.FILE_BYTES < sum(len(each.data) for each in kept)
    again = parse_encounter(exported, "", "en").start.fighters
    assert len({each.portrait for each in again}) == 20


def test_a_character_keeps_the_portrait_from_a_fight_unless_it_is_undone(campaign):
    group, portrait = Group(campaign, "ennya", ADA), read_portrait(photo("red")).id
    journal = journal_of(group.fight())
    journal.override(Choice(verb="portrait", details={"fighters": "Ada", "portrait": portrait}))
    assert group.sheet().portrait == portrait
    journal.undo()
    assert group.sheet().portrait is None
    group.edit(portrait=portrait)
    journal.override(Choice(verb="heal", details={"fighter": "Ada", "amount": 1}))
    assert group.sheet().portrait == portrait


async def test_those_of_one_name_share_a_portrait_also_latecomers(evening):
    await evening.start(FILE)
    screen = await evening.open("screen")
    address = await portray(evening, "ork-2", "red", alike=True)
    log = (await evening.gm.client.get(f"/fights/{evening.fight}/log.md")).text
    assert [it for it in log.splitlines() if "portrait" in it] == [
        "- GM: Orc 2 and 1 more, portrait changed"
    ]
    await evening.override("add", who="Ork")
    shown = [name for name, each in tokens(screen).items() if each["portrait"] == address]
    assert shown == ["Orc 1", "Orc 2", "Orc 3"]
    await portray(evening, "ork-1", None)
    assert [tokens(screen)[f"Orc {it}"]["portrait"] for it in "12"] == [None, address]
    unknown = {"fighter": "ada", "portrait": "0" * 64}
    problem(await evening.gm.post(f"/fights/{evening.fight}/portrait", unknown), 404)


async def test_a_latecomer_does_not_take_the_portrait_of_a_players_character(evening):
    await evening.start(FILE.replace('"Ada"', '"Knight"'))
    screen = await evening.open("screen")
    address = await portray(evening, "knight", "red")
    await evening.override("add", who="Ritter", side="Them")
    knights = [each for each in screen.view["map"]["figures"] if each["name"] == "Knight"]
    assert [each["portrait"] for each in knights] == [address, None]


async def test_players_get_a_portrait_only_while_they_may_see_it(evening):
    await evening.start(FILE)
    devices = await evening.open("screen"), await evening.phone("ada")

    async def is_served(address):
        assert (await evening.gm.client.get(address)).status_code == 200
        (status,) = {(await each.client.get(address)).status_code for each in devices}
        assert {address in str(each.view) for each in devices} == {status == 200}
        return status == 200

    fang, sting = await portray(evening, "fang", "red"), await portray(evening, "sting", "blue")
    assert (await is_served(fang), await is_served(sting)) == (False, True)
    await evening.override("set", fighter="fang", key="open", value=True)
    await evening.override("set", fighter="sting", key="hidden", value=True)
    assert (await is_served(fang), await is_served(sting)) == (True, False)
    await evening.override("map", fog=[[7, 3, 11, 7]])
    await evening.override("set", fighter="sting", key="hidden", value=False)
    assert not await is_served(sting)


async def test_a_token_has_the_life_only_of_those_whose_wounds_are_known(evening):
    await evening.start(FILE)
    shown = tokens(await evening.open("screen"))
    ada = (await evening.state())["fighters"][0]
    assert (shown["Ada"]["life"], shown["Orc 1"]["life"]) == ([ada["life"], ada["max_life"]], None)


async def test_a_reviews_file_holds_the_last_permitted_portraits_and_no_others(evening, campaign):
    await evening.start(FILE)
    replaced = await portray(evening, "ada", "green")
    for _ in range(6):
        await evening.answer()
    ada, fang = await portray(evening, "ada", "red"), await portray(evening, "fang", "blue")
    await evening.override("end", winner="Us")
    file = (await evening.gm.client.get(f"/fights/{evening.fight}/review/players/file")).text
    for address in (ada, fang, replaced):
        data = base64.b64encode(campaign.pictures.get(address.split("/")[-1])[1]).decode()
        assert (address in file, data in file) == (address == ada,) * 2
    assert '<img src="/portraits' not in file


def test_an_emblem_goes_by_name_body_and_weapon_but_behind_an_alias_not_by_the_body(
    client, campaign
):
    text = FILE.replace('"Shape",', '"Shape", weapons = ["Dolch"],').replace("Ada", "Lindwurm")
    checkpoint = campaign.open(Script(client, None, encounter=text).fight["id"]).checkpoint
    gms, players = (
        [looks(each)[1:] for each in ViewerKnowledge(checkpoint, viewer).figures.values()]
        for viewer in (GM, SHARED_SCREEN)
    )
    assert gms == [("dragon", ""), ("axe", "1"), ("axe", "2"), ("beast", ""), ("creature", "")]
    assert players == [*gms[:3], ("dagger", ""), gms[4]]
