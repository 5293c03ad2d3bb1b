"""Seats, links, and what a phone may answer."""

import io

import pytest
import zxingcpp
from PIL import Image

from kampfrunde.core.base.errors import StorageError
from support.players import Device, open_evening
from support.web import problem

pytestmark = pytest.mark.anyio

DUEL = """
system = "ennya"
rules = { first_ready = "at_once" }
fighters = [
  { name = "Ada", side = "Us", player = true, life = 50, level = "W12", weapons = ["Dolch"] },
  { name = "<b>Bo</b>", id = "bo", side = "Us", player = true, life = 50, level = "W8" },
  { name = "Ork", count = 3, side = "Them", hidden = true, life = 33, level = "W6" },
  { name = "Baron", alias = "Hooded one", side = "Them", life = 77, level = "W10" },
]
"""


async def until(evening, fighter):
    while (await evening.state())["questions"][0]["fighter"] != fighter:
        await evening.answer(verb="hold")


async def test_the_code_holds_the_players_link_and_without_lan_the_page_asks(campaign, monkeypatch):
    monkeypatch.setattr("kampfrunde.web.players.invitations.lan_addresses", lambda: ["192.0.2.7"])
    async with open_evening(campaign) as evening:
        await evening.start(DUEL)
        assert "Open the table to the local network?" in await evening.panel()
        assert "<img" not in await evening.panel()
    async with open_evening(campaign, lan=True) as evening:
        await evening.show(1)
        assert "close_lan" in await evening.panel()
        tablet = await evening.gm.client.get("/fights/1/phones", headers={"Host": "192.0.2.7"})
        assert "guest-link" in tablet.text
        assert "close_lan" not in tablet.text
        link = await evening.link("guest")
        assert link.startswith("http://192.0.2.7:8642/play?key=")
        picture = await evening.gm.client.get("/fights/1/phones/code.png?origin=http://elsewhere")
        assert zxingcpp.read_barcode(Image.open(io.BytesIO(picture.content))).text == link


async def test_a_seat_is_one_phones_until_it_is_freed(evening):
    await evening.start(DUEL)
    first, second = await evening.phone("ada"), await evening.open("guest")
    assert second.text("ask").startswith("Who are you? Ada taken <b>Bo</b>")
    for character in ("ada", "baron", "ork-1", "nobody"):
        assert problem(await second.sit(character), 422) == "seat_taken"
    assert "● connected" in await evening.panel()
    await evening.manage("free", character="ada")
    assert first.text("ask").startswith("Who are you?")
    assert first.view["own"] == first.view["log"] == ""
    assert (await second.sit("ada")).status_code == 204
    assert problem(await first.press({"do": "dice", "dice": "typed"}), 422) == "no_seat"


async def test_a_new_link_shuts_out_all_but_the_seated(evening):
    await evening.start(DUEL)
    old_link = await evening.link("guest")
    seated, guest, screen = (
        await evening.phone("ada"),
        await evening.open("guest"),
        await evening.open("screen"),
    )
    await evening.manage("renew_guest")
    assert (seated.closed_with, guest.closed_with, screen.closed_with) == (None, 4001, None)
    assert problem(await Device(evening.app).client.get(old_link), 401) == "no_invitation"
    assert (await seated.client.get(old_link)).status_code == 200
    await evening.manage("renew_screen")
    await evening.manage("free", character="ada")
    assert (seated.closed_with, screen.closed_with) == (4001, 4001)


async def test_a_seat_outlives_the_server_and_the_fight(campaign):
    async with open_evening(campaign) as evening:
        await evening.start(DUEL)
        cookies = (await evening.phone("ada")).client.cookies
    async with open_evening(campaign) as evening:
        evening.devices.append(phone := Device(evening.app))
        phone.client.cookies = cookies
        await phone.connect("/play/watch")
        assert phone.text("status").startswith("Ada 50 /50")
        await evening.start(DUEL.replace("life = 50", "life = 20"))
        assert phone.text("status").startswith("Ada 20 /20")
        await evening.manage("stop")
        assert phone.text("ask").startswith("No fight")


async def test_a_player_answers_once_for_their_own_character_and_within_the_rules(evening):
    await evening.start(DUEL)
    ada, bo = await evening.phone("ada"), await evening.phone("bo")
    await until(evening, "ada")
    assert bo.text("ask") == "Waiting for Ada"
    attack, before = ada.buttons()[0], await evening.state()
    assert problem(await bo.press(attack), 409) == "stale"
    for command in (
        attack | {"allow": True},
        attack | {"verb": None},
        attack | {"details": {"target": "nobody"}},
        attack | {"details": {"target": "baron"}},
        {"do": "undo"},
        {"do": "override", "verb": "end"},
        {"do": "dice", "dice": "typed", "fighters": ["bo"]},
    ):
        problem(await ada.press(command), 422)
    assert await evening.state() == before
    assert (await ada.press(attack)).status_code == 204
    assert problem(await ada.press(attack), 409) == "stale"
    assert "Ada attacks Hooded one" in bo.text("log")


async def test_the_gm_answers_for_a_sleeping_phone_and_makes_the_rulings(evening):
    await evening.start(DUEL)
    ada = await evening.phone("ada")
    await until(evening, "ada")
    await evening.answer(verb="flee")
    assert (await evening.state())["questions"][0]["purpose"] == "flight"
    assert (ada.text("ask"), ada.buttons()) == ("Waiting for the game master", [])
    ruling = {"do": "answer", "question": (await evening.state())["questions"][0]["id"]}
    problem(await ada.press(ruling | {"verb": "escapes"}), 409)


async def test_opponents_are_numbered_as_they_appear_and_the_gm_is_told(evening):
    await evening.start(DUEL)
    screen = await evening.open("screen")
    await evening.override("reveal", fighter="ork-3")
    assert "Ork Fist unhurt" in screen.text("figures")
    await evening.override("reveal", fighter="ork-1")
    await evening.override("damage", fighter="ork-3", amount=1, part="chest")
    assert "Ork 1 Fist hurt Ork 2 Fist unhurt" in screen.text("figures")
    assert "known as &#34;Ork 1&#34;" in await evening.panel()


async def test_an_open_sheet_and_open_rolls_show_more(evening):
    await evening.start(DUEL)
    ada = await evening.phone("ada")
    await until(evening, "ada")
    assert "%" not in ada.text("ask")
    assert "77" not in ada.text("figures")
    await evening.override("set", fighter="baron", key="open", value=True)
    assert "%" in ada.text("ask")
    assert "Hooded one (Baron) 77 /77" in ada.text("figures")
    await ada.press(ada.buttons()[0])
    await evening.answer(verb="dodge")
    for roll in (3, 7):
        await evening.answer(roll=roll)
    assert "W12: 3 against dodge, stopped" in ada.text("log")
    await evening.override("set", key="open_rolls", value=True)
    assert "W10: 7" not in ada.text("log")
    await until(evening, "baron")
    await evening.answer(verb="attack", details={"target": "ada"})
    await evening.answer(verb="dodge")
    for roll in (4, 8):
        await evening.answer(roll=roll)
    assert "W10: 4 against dodge W12: 8" in ada.text("log")


async def test_a_party_in_ambush_sees_itself(evening):
    await evening.start(DUEL.replace("player = true", "player = true, hidden = true"))
    ada, screen = await evening.phone("ada"), await evening.open("screen")
    assert "<b>Bo</b>" in ada.text("figures")
    assert "Ada" in screen.text("figures")
    await evening.override("set", fighter="bo", key="side", value="Them")
    assert "Bo" not in ada.text("figures") + screen.text("figures")


async def test_declarations_come_in_order_of_overview_and_initiative_all_at_once(evening):
    await evening.start(example="trauma-taverne", opponents="tactics")
    players = [each["id"] for each in (await evening.state())["fighters"] if each["player"]]
    phones = {each: await evening.phone(each) for each in players}
    for overview, player in enumerate(reversed(players)):
        await evening.override("set", fighter=player, key="overview", value=overview)
    for player in reversed(players):
        assert [each for each in players if phones[each].buttons()] == [player]
        await phones[player].press(phones[player].buttons()[0])
    rolls = [phone.buttons()[0] for phone in phones.values()]
    assert len(rolls) > 1
    for phone, roll in reversed(list(zip(phones.values(), rolls, strict=True))):
        assert (await phone.press(roll | {"roll": "E"})).status_code == 204


async def test_a_failed_commit_tells_a_player_nothing_of_the_gms_files(
    evening, campaign, monkeypatch
):
    await evening.start(DUEL)
    ada = await evening.phone("ada")
    await until(evening, "ada")

    def fail():
        raise StorageError("error.disk_full", file=str(campaign.path))

    monkeypatch.setattr(campaign.database, "transaction", fail)
    response = await ada.press(ada.buttons()[0])
    assert problem(response, 507) == "ask_the_gm"
    assert "sqlite" not in response.text


async def test_a_question_keeps_its_id_through_secret_changes_but_not_into_the_next_round(evening):
    await evening.start(DUEL)
    ada = await evening.phone("ada")
    await until(evening, "ada")
    heard, hold = len(ada.received), next(each for each in ada.buttons() if each["verb"] == "hold")
    await evening.override("add", who="Goblin", hidden=True)
    await evening.do("undo")
    assert len(ada.received) == heard
    await ada.disconnect()
    assert (await ada.press(hold | {"details": {"until": 2}})).status_code == 204
    await until(evening, "ada")
    await evening.override("note", text="The same question, a round later.")
    assert problem(await ada.press(hold), 409) == "stale"


async def test_a_seat_needs_the_current_link_and_a_character_whom_everyone_sees(evening):
    await evening.start(DUEL)
    ada = await evening.phone("ada")
    await evening.manage("renew_guest")
    assert problem(await ada.sit("bo"), 422) == "no_invitation"
    for key, value in (("side", "Them"), ("hidden", True)):
        await evening.override("set", fighter="bo", key=key, value=value)
    guest = await evening.open("guest")
    assert "Bo" not in guest.text("ask")
    assert problem(await guest.sit("bo"), 422) == "seat_taken"


async def test_a_view_that_fails_closes_the_socket(evening, monkeypatch):
    await evening.start(DUEL)
    screen = await evening.open("screen")
    monkeypatch.setattr("kampfrunde.web.players.stage.view", lambda *_: {}["fault"])
    await evening.override("note", text="Anything")
    assert screen.closed_with == 1011


async def test_a_player_sees_their_own_damage_dice_but_not_what_armour_leaves_of_them(evening):
    armoured = DUEL.replace('level = "W10"', 'level = "W10", armour = "Kette"')
    await evening.start(armoured.replace('level = "W12"', 'level = "W12", damage_bonus = 1'))
    ada = await evening.phone("ada")
    await until(evening, "ada")
    await ada.press(ada.buttons()[0])
    await evening.answer(verb="none")
    for roll in (9, 8, 4):
        await evening.answer(roll=roll)
    assert "Hooded one is hit: chest (W20: 8). 1W4: 4 + 1." in ada.text("log")
    assert "RS" not in ada.text("log")


async def test_the_shared_screen_keeps_rolls_deeds_and_the_fallen_apart(evening):
    await evening.start(example="trauma-taverne", opponents="tactics")
    screen = await evening.open("screen")
    await evening.answer(verb="attack", details={"target": "schlaeger-1"})
    assert "Attack Thug 1" in screen.text("detailed")
    await evening.answer(verb="attack", details={"target": "schlaeger-1"})
    while (await evening.state())["questions"][0]["purpose"] == "initiative":
        await evening.answer(roll=10)
    deeds = screen.view["log"].split("<article")
    (rolls,) = (each for each in deeds if "initiative" in each)
    assert "attack" not in rolls
    await evening.override("set", fighter="schlaeger-1", key="status", value="down")
    assert screen.text("rough").endswith("Thug 1 down")
    assert "Attack" in screen.text("detailed")
    await evening.override("end")
    assert "Attack" not in screen.text("detailed")


async def test_in_a_crowd_those_who_look_alike_share_a_line(evening):
    await evening.start(example="trauma-taverne", opponents="tactics")
    await evening.override("add", who="Thug", count=17)
    await evening.override("set", fighter="schlaeger-5", key="status", value="down")
    lines = (await evening.open("screen")).text("rough")
    assert lines == "Brawlers Thug 1–4, 6–21 Club unhurt Thug 5 down"
