"""Abilities, conditions and wounds on a phone."""

from pathlib import Path

import pytest

from support.web import body

pytestmark = pytest.mark.anyio

LINDWURM = (Path(__file__).parents[2] / "fixtures/encounters/ennya-lindwurm.toml").read_text(
    "utf-8"
)
CUT_IN = {"do": "cut_in"}
FIRE = """
system = "trauma"
title = "Fire"

[map]
grid = "square"
width = 12
height = 9
walls = [[[6, 0], [6, 9]]]

[[fighters]]
name = "Ada"
side = "Us"
player = true
attributes = { RA = 60, SE = 60 }
life = 20
abilities = ["Burst"]
conditions = ["Curse"]
position = [2, 4]

[[fighters]]
name = "Rogue"
side = "Them"
attributes = { RA = 50, SE = 50 }
life = 20
abilities = ["Burst"]
conditions = [{ name = "Benommen", rounds = 4 }]
injuries = [{ text = "Cut", zone = "Arm" }]
position = [4, 4]

[[abilities]]
name = "Burst"
range = 4
radius = 1
effects = [{ kind = "damage", dice = "1" }, { kind = "ask", text = "The roof burns." }]

[[conditions]]
name = "Curse"
secret = true
modifier = -15
"""


async def asked(evening):
    question = (await evening.state())["questions"][0]
    return question["fighter"], question["purpose"]


async def until(evening, fighter, purpose):
    while await asked(evening) != (fighter, purpose):
        await evening.answer()


async def use(phone, ability, **details):
    question = phone.buttons()[0]["question"]
    choice = {"verb": "use", "details": {"ability": ability, **details}}
    return await phone.press({"do": "answer", "question": question, **choice})


async def test_a_player_must_name_the_targets_of_all_but_their_own_potion(evening):
    await evening.start(LINDWURM)
    hedda, mirja = await evening.phone("hedda"), await evening.phone("mirja")
    await until(evening, "mirja", "turn")
    for ability in ("Funkenregen", "Wundsegen"):
        assert "targets" in body(await use(mirja, ability), 422)["error"]
    assert (await use(mirja, "Funkenregen", targets=["f9"])).status_code == 422
    assert "Hedda" in body(await use(mirja, "Funkenregen", targets=["f1"]), 422)["error"]
    assert (await use(mirja, "Funkenregen", targets=["f3", "f5"])).status_code == 204
    await until(evening, "hedda", "turn")
    assert (await use(hedda, "Heiltrank")).status_code == 204
    assert "Heiltrank 1/2" in hedda.text("own")
    assert "1/2" not in mirja.text("figures")


async def test_a_player_is_told_why_they_cannot_use_one(evening):
    await evening.start(LINDWURM)
    phone = await evening.phone("mirja")
    await evening.override("pool", fighter="mirja", name="Magiepunkte", amount=-21)
    await until(evening, "mirja", "turn")
    assert "Wundsegen needs 4 Magiepunkte, and there is 3 left" in phone.text("ask")
    assert (await use(phone, "Wundsegen", targets=["f1"])).status_code == 422


async def test_a_player_with_abilities_cuts_in_once_and_only_for_themselves(evening):
    await evening.start(LINDWURM.replace('abilities = [{ name = "Heiltrank"', "# "))
    hedda, mirja = await evening.phone("hedda"), await evening.phone("mirja")
    await until(evening, "mirja", "turn")
    for phone in (hedda, mirja):  # The one has no abilities, and the other her turn.
        assert "cut-in" not in phone.view["ask"]
        assert (await phone.press(CUT_IN)).status_code == 422
    await evening.answer(verb="carry_on")
    await until(evening, "lindwurm", "turn")
    assert (await mirja.press(CUT_IN | {"fighter": "hedda"})).status_code == 422
    assert "cut-in" in mirja.view["ask"]
    assert (await mirja.press(CUT_IN)).status_code == 204
    assert await asked(evening) == ("mirja", "turn")
    assert (await mirja.press(CUT_IN)).status_code == 422
    await evening.do("undo")
    assert await asked(evening) == ("lindwurm", "turn")


async def test_nobody_cuts_in_in_trauma(evening):
    await evening.start(FIRE)
    phone = await evening.phone("ada")
    assert (await phone.press(CUT_IN)).status_code == 422


async def test_an_area_ends_at_a_wall_and_says_whether_it_is_in_range(evening):
    await evening.start(FIRE)
    phone = await evening.phone("ada")

    async def area(cell, user="f1"):
        aim = {"user": user, "ability": "Burst", "cell": cell}
        return await phone.client.get("/play/area", params=aim)

    by_the_wall = body(await area("5,4"))
    assert {column for column, _ in by_the_wall["cells"]} == {4, 5}
    assert (by_the_wall["in_range"], by_the_wall["text"]) == (True, "In the area now: Rogue")
    beyond = body(await area("6,4"))
    assert (beyond["in_range"], beyond["text"]) == (False, "Nobody is in the area now")
    assert not (await area("40,4")).is_success
    assert not (await area("5,4", user="f2")).is_success


async def test_an_opponents_badge_tells_its_time_only_on_an_open_sheet(evening):
    await evening.start(FIRE)
    screen = await evening.open("screen")

    def on_token():
        return [[it["text"] for it in each["badges"]] for each in screen.view["map"]["figures"]]

    assert "Dazed Cut (Arm)" in screen.text("figures")
    assert on_token() == [[], ["Dazed"]]
    await evening.override("set", fighter="rogue", key="open", value=True)
    assert on_token() == [[], ["Dazed · 3 rounds"]]
    assert "Dazed · 3 rounds" in screen.text("figures")


async def test_an_ability_is_explained_without_what_it_tells_the_gm(evening):
    await evening.start(FIRE)
    own = (await evening.phone("ada")).text("own")
    assert "1 damage" in own
    assert "roof" not in own


async def test_a_secret_modifier_counts_but_no_prompt_or_correction_shows_it(evening):
    await evening.start(FIRE)
    phone = await evening.phone("ada")
    await until(evening, "ada", "declaration")
    await use(phone, "Burst", cell="4,4")
    assert "initiative against 60" in phone.text("ask")
    await phone.press(phone.buttons()[0] | {"roll": 30})
    while not (rolls := [it for it in (await evening.state())["rolls"] if it["rolled"] == 30]):
        await evening.answer()
    await evening.do("correct", id=rolls[0]["id"], roll=52)
    while "52 against" not in phone.text("log"):
        await evening.answer()
    assert "initiative against 60): 30 → 52" in phone.text("log")
    assert "W100: 52 against 60, failure" in phone.text("log")


async def test_a_sleeper_is_not_holding_and_waking_is_part_of_the_blow(evening):
    await evening.start(LINDWURM)
    screen = await evening.open("screen")
    await evening.override("condition", name="Schlaf", fighters="hedda")
    assert "Asleep" in screen.text("figures")
    assert "Holding" not in screen.text("figures")
    await evening.override("damage", fighter="hedda", amount="9", part="chest")
    latest = screen.view["log"].split("</article>")[0]
    assert "Hedda is hit" in latest
    assert "Asleep ends with damage" in latest
