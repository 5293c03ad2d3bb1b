"""Preparing a turn while waiting, and taking an entry back."""

import asyncio
import html
import json
import re

import pytest

from kampfrunde.web.players.updates import changes

pytestmark = pytest.mark.anyio

VALUES = {
    "ennya": 'level = "W12"',
    "trauma": "attributes = { RA = 60, SE = 60 }\nskills = { Dolch = 60 }",
}
PLACES = {"Ork": [5, 3], "Wolf": [4, 2], "Ada": [4, 3], "Bo": [1, 1]}
TAKE_BACK, PREPARE = {"do": "take_back"}, {"do": "prepare"}


def encounter(system="trauma", rules="", lurker=None, on_a_map=True):
    text = f'system = "{system}"\n[rules]\n{rules}\n'
    text += '[map]\ngrid = "hex"\nwidth = 12\nheight = 8\n' if on_a_map else ""
    for name, place in (({"Lurker": lurker} if lurker else {}) | PLACES).items():
        side = 'side = "Us"\nplayer = true' if name in ("Ada", "Bo") else 'side = "Them"'
        text += f'[[fighters]]\nname = "{name}"\n{side}\nlife = 90\nweapons = ["Dolch"]\n'
        text += f"{VALUES[system]}\nhidden = {json.dumps(name == 'Lurker')}\n"
        text += f"position = {place}\n" if on_a_map else ""
    return text


async def asked(evening):
    question = (await evening.state())["questions"][0]
    return question["fighter"], question["purpose"]


async def go_on_until(evening, *wanted):
    for _ in range(40):
        if (now := await asked(evening)) == wanted:
            return
        verb = {"move": "stand", "declaration": "wait", "turn": "hold"}.get(now[1])
        await evening.answer(**({"verb": verb} if verb else {}))
    pytest.fail(f"{wanted} was never asked.")


async def reply(phone, status=204, **answer):
    question = re.search(r'<h2 data-question="([^"]*)"', phone.view["ask"])[1]
    response = await phone.press({"do": "answer", "question": question, **answer})
    assert response.status_code == status, response.text
    return response


async def prepare(phone, to="4,4", target="f1"):
    assert (await phone.press(PREPARE)).status_code == 204
    if to:
        await reply(phone, verb="move", details={"to": to})
    await reply(phone, verb="attack", details={"target": target})


async def confirm(phone):
    command = re.search(r'id="confirm" data-command="([^"]*)"', phone.view["ask"])[1]
    assert (await phone.press(json.loads(html.unescape(command)))).status_code == 204


async def gm_log(evening):
    return (await evening.gm.client.get(f"/fights/{evening.fight}/screen")).json()["regions"]["log"]


async def test_a_prepared_turn_reaches_nobody_and_is_declared_in_its_place_with_one_tap(evening):
    await evening.start(encounter())
    ada, bo = await evening.phone("ada"), await evening.phone("bo")
    screen, before = await evening.open("screen"), await evening.state()
    heard = len(bo.received), len(screen.received)
    await prepare(ada)
    assert "Attack: Ork" in ada.text("ask")
    assert next(it for it in ada.view["map"]["figures"] if it["name"] == "Ada")["path"]
    assert (len(bo.received), len(screen.received)) == heard
    assert await evening.state() == before
    assert (await ada.press({"do": "confirm", "question": "early"})).status_code == 409

    await ada.connect("/play/watch")
    await go_on_until(evening, "ada", "move")
    assert "Ada" not in bo.text("log")
    await confirm(ada)
    assert await asked(evening) == ("bo", "move")
    assert re.search("Ada.*Ork", bo.text("log"))
    assert not ada.offers("prepare")

    await ada.press(TAKE_BACK)
    assert await asked(evening) == ("ada", "move")
    assert "Ada" not in bo.text("log")
    assert "Ada took back an entry on the phone: move, attack" in await gm_log(evening)


async def test_moves_that_are_declared_apart_keep_the_deed_for_its_own_turn(evening):
    await evening.start(encounter(rules='declarations = "separate"'))
    ada = await evening.phone("ada")
    await prepare(ada)
    for purpose in ("move", "declaration"):
        await go_on_until(evening, "ada", purpose)
        await confirm(ada)
        assert await asked(evening) == ("bo", purpose)


async def test_a_plan_that_has_become_impossible_says_so_and_the_rest_of_it_holds(evening):
    await evening.start(encounter())
    ada = await evening.phone("ada")
    await prepare(ada)
    await evening.override("remove", fighter="ork")
    assert "No longer possible: Attack: Ork" in ada.text("ask")
    await go_on_until(evening, "ada", "move")
    await confirm(ada)
    assert await asked(evening) == ("ada", "declaration")
    assert "No longer possible" in ada.text("ask")
    assert not ada.offers("confirm")


async def test_what_the_rules_forbid_cannot_be_prepared(evening):
    await evening.start(encounter())
    ada = await evening.phone("ada")
    await ada.press(PREPARE)
    assert "11,7" in (await reply(ada, 422, verb="move", details={"to": "11,7"})).text
    await reply(ada, 422, verb="attack", details={"target": "f1"})
    await ada.press({"do": "discard"})
    assert ada.offers("prepare")
    await evening.start(encounter("ennya"))
    assert not ada.offers("prepare")
    assert (await ada.press(PREPARE)).status_code == 422


async def test_a_plan_lapses_with_its_turn_and_with_its_seat(evening):
    await evening.start(encounter(on_a_map=False), dice="digital")
    ada = await evening.phone("ada")
    await prepare(ada, to=None)
    await ada.disconnect()
    await go_on_until(evening, "ada", "declaration")
    await evening.answer(verb="attack", details={"target": "wolf"})
    await go_on_until(evening, "ork", "declaration")
    await ada.connect("/play/watch")
    assert "Prepared" not in ada.text("ask")
    await prepare(ada, to=None)
    await ada.sit(None)
    assert "Prepared" not in (await evening.phone("ada")).text("ask")


async def test_after_an_undo_a_plan_does_not_turn_against_a_newcomer(evening):
    await evening.start(encounter(lurker=[1, 1], on_a_map=False))
    ada = await evening.phone("ada")
    await evening.override("set", fighter="lurker", key="hidden", value=False)
    await prepare(ada, to=None, target="f5")
    await evening.do("undo")
    assert "No longer possible: Attack: Lurker" in ada.text("ask")
    await evening.override("add", who="Ork", side="Them")
    assert "Attack: Ork 2" not in ada.text("ask")
    assert ada.offers("prepare")


async def test_preparing_tells_nothing_of_the_hidden_or_of_the_gms_plans(evening):
    records = []
    for lurker, move in ((None, {}), ([4, 4], {"speed": 1})):
        await evening.start(encounter(lurker=lurker))
        ada = await evening.phone("ada")
        await go_on_until(evening, "wolf", "move")
        await evening.answer(verb="move", details=move)
        ada.received.clear()
        await prepare(ada)
        records.append(re.sub(r"\b[0-9a-f]{16}\b", "", "".join(ada.received)))
        await ada.sit(None)
    assert records[0] == records[1]


async def test_an_entry_stands_once_another_person_has_answered(evening):
    await evening.start(encounter(on_a_map=False))
    ada, bo = await evening.phone("ada"), await evening.phone("bo")
    await go_on_until(evening, "ada", "declaration")
    await reply(ada, verb="wait")
    assert ada.offers("take-back")
    assert (await bo.press(TAKE_BACK)).status_code == 422
    await reply(bo, verb="wait")
    assert not ada.offers("take-back")
    assert (await ada.press(TAKE_BACK)).status_code == 422


@pytest.mark.parametrize("first", ["ada", "bo"])
async def test_of_taking_back_and_the_next_answer_at_once_only_one_counts(evening, first):
    await evening.start(encounter(on_a_map=False))
    ada, bo = await evening.phone("ada"), await evening.phone("bo")
    await go_on_until(evening, "ada", "declaration")
    await reply(ada, verb="wait")
    question = re.search(r'<h2 data-question="([^"]*)"', bo.view["ask"])[1]
    presses = [
        ada.press(TAKE_BACK),
        bo.press({"do": "answer", "question": question, "verb": "wait"}),
    ]
    responses = await asyncio.gather(*(presses if first == "ada" else presses[::-1]))
    assert [each.is_success for each in responses] == [True, False]
    assert (await asked(evening) == ("ada", "declaration")) == (first == "ada")
    assert ("took back" in await gm_log(evening)) == (first == "ada")


async def test_a_secret_step_ends_the_right_to_take_back_but_sends_nothing(evening):
    await evening.start(encounter(lurker=[9, 6]))
    ada = await evening.phone("ada")
    await go_on_until(evening, "ada", "move")
    await reply(ada, verb="stand")
    heard = len(ada.received)
    await evening.override("set", fighter="lurker", key="life", value=5)
    assert ada.offers("take-back")
    assert len(ada.received) == heard
    before = await evening.state()
    assert "no longer be taken back" in (await ada.press(TAKE_BACK)).text
    assert await evening.state() == before
    assert not ada.offers("take-back")


@pytest.mark.parametrize(("roll", "may"), [({"roll": 54}, True), ({}, False)])
async def test_a_typed_die_can_be_taken_back_and_a_digital_one_cannot(evening, roll, may):
    await evening.start(encounter(on_a_map=False))
    ada = await evening.phone("ada")
    await go_on_until(evening, "ada", "declaration")
    await reply(ada, verb="attack", details={"target": "f1"})
    await evening.answer(verb="attack", details={"target": "ork"})
    await reply(ada, **roll)
    assert ada.offers("take-back") == may
    await ada.press(TAKE_BACK)
    assert ('data-purpose="initiative"' in ada.view["ask"]) == may
    assert ("on the phone: 54" in await gm_log(evening)) == may


async def test_a_declaration_stands_once_digital_dice_have_followed_it(evening):
    await evening.start(encounter(on_a_map=False), dice="digital")
    bo = await evening.phone("bo")
    await go_on_until(evening, "bo", "declaration")
    await reply(bo, verb="attack", details={"target": "f1"})
    assert not bo.offers("take-back")
    assert (await bo.press(TAKE_BACK)).status_code == 422


async def test_a_die_stands_once_it_has_shown_how_the_opponents_fell(evening):
    await evening.start(encounter("ennya", 'first_ready = "at_once"', on_a_map=False))
    ada = await evening.phone("ada")
    await go_on_until(evening, "ada", "turn")
    await evening.do("seat", fighters=["ork"], dice="digital", defence="dodge")
    await reply(ada, verb="attack", details={"target": "f1"})
    assert ada.offers("take-back")
    await reply(ada, roll=11)
    assert not ada.offers("take-back")


def test_a_phone_is_sent_only_the_tokens_that_have_changed():
    one, two, moved = {"handle": "f1"}, {"handle": "f2"}, {"handle": "f2", "cell": [1, 1]}
    old = {"log": "", "map": {"figures": [one, two], "own": "f1"}}
    new = {"log": "", "map": {"figures": [one, moved], "own": "f1"}}
    assert changes(old, new, by_token=True) == {"map": {"changed": {1: moved}, "own": "f1"}}
    fewer = {"map": {"figures": [moved], "own": "f1"}}
    assert changes(old, fewer, by_token=True) == fewer


async def test_a_targets_button_tells_that_it_is_hurt_but_not_its_life(evening):
    await evening.start(encounter(on_a_map=False))
    ada = await evening.phone("ada")
    await evening.do("override", verb="damage", details={"fighter": "wolf", "amount": "7"})
    await go_on_until(evening, "ada", "declaration")
    assert re.findall(r"<span>(\w+)</span><small>hurt<", ada.view["ask"]) == ["Wolf"]
    assert "83" not in ada.text("ask")


async def accept_all(evening):
    return (await evening.gm.post(f"/fights/{evening.fight}/screen", {"do": "accept_all"})).json()


async def test_the_button_for_all_declarations_waits_once_for_each_phone(evening):
    await evening.start(encounter())
    ada, _ = await evening.phone("ada"), await evening.phone("bo")
    await prepare(ada)
    await ada.disconnect()
    assert "Waiting for Ada's phone" in (await accept_all(evening))["notices"][0]
    assert await asked(evening) == ("ada", "move")
    await ada.connect("/play/watch")
    assert ada.offers("confirm")
    assert "Waiting for Bo's phone" in (await accept_all(evening))["notices"][0]
    assert await asked(evening) == ("bo", "move")
    assert (await accept_all(evening))["notices"] == []
    assert (await asked(evening))[1] == "initiative"


async def test_it_does_not_wait_for_a_phone_that_is_gone_or_follows_another_fight(evening):
    await evening.start(encounter())
    first, ada = evening.fight, await evening.phone("ada")
    await evening.start(encounter())
    shown, evening.fight = evening.fight, first
    await accept_all(evening)
    assert (await asked(evening))[1] == "initiative"
    evening.fight = shown
    await ada.disconnect()
    await accept_all(evening)
    assert (await asked(evening))[1] == "initiative"


async def test_a_prepared_move_is_told_in_metres_and_outlasts_a_change_of_the_action(evening):
    await evening.start(encounter())
    ada = await evening.phone("ada")
    await prepare(ada)
    assert "✓ Move: 1 m ✓ Attack: Ork" in ada.text("ask")
    await ada.press(PREPARE)
    await reply(ada, verb="attack", details={"target": "f2"})
    assert "✓ Move: 1 m ✓ Attack: Wolf" in ada.text("ask")
    for _ in range(2):
        await ada.press(PREPARE)
    assert "✓" not in ada.text("ask")


async def test_in_german_a_cell_does_not_read_as_a_decimal(evening):
    await evening.start(encounter())
    await evening.answer(verb="move", details={"to": "5,4"})
    evening.gm.client.headers["Accept-Language"] = "de"
    assert "nach (5|4) mit" in await gm_log(evening)
