"""The shared screen: its timeline, the last result with its dice, and the moments."""

import re

import pytest

pytestmark = pytest.mark.anyio

FILE = """
system = "{system}"
title = "Two"
{rules}
[[fighters]]
name = "Ada"
side = "Us"
player = true
life = 90
weapons = ["Dolch"]
{values}

[[fighters]]
name = "Thief"
side = "Them"
life = 90
weapons = ["Dolch"]
{values}
"""
ENNYA = FILE.format(
    system="ennya", rules='[rules]\nfirst_ready = "at_once"', values='level = "W12"'
)
TRAUMA = FILE.format(
    system="trauma", rules="", values="attributes = { RA = 60, SE = 60 }\nskills = { Dolch = 60 }"
)


async def play(evening, until, **faces):
    """Both attack and dodge. `faces` are by fighter and purpose, as in `ada_attack`."""
    usual = {"attack": 9, "defence": 2, "location": 8, "damage": 3, "critical": 1, "fumble": 1}
    usual |= {"initiative": 45, "hit": 45, "dodge": 99, "parry": 99}
    for _ in range(40):
        question = (await evening.state())["questions"][0]
        who, purpose = question["fighter"], question["purpose"]
        if until(who, purpose):
            return
        if "sides" in question:
            await evening.answer(roll=faces.get(f"{who}_{purpose}", usual.get(purpose, 1)))
        elif purpose == "move":
            await evening.answer(verb="stand", details={"heading": "E" if who == "ada" else "W"})
        elif purpose in ("turn", "declaration"):
            target = "thief" if who == "ada" else "ada"
            await evening.answer(verb="attack", details={"target": target})
        else:
            await evening.answer(**({"verb": "dodge"} if purpose == "defence" else {}))
    pytest.fail("The fight never got there.")


def lanes(screen):
    """The names in each, by its title, which has a star if it is the current one."""
    found = {}
    for lane in screen.view["timeline"].split('<li class="stretch')[1:]:
        title = re.search("<h2>(.*)</h2>", lane)[1] + ("*" if "aria-current" in lane else "")
        found[title] = re.findall('class="name">([^<]*)', lane)
    return found


def dice(screen):
    return re.findall(r"</svg><b>(\d+)</b>", screen.view["result"])


def moments(screen):
    shown = (re.sub("<[^>]*>", " ", each.get("html", "")).split() for each in screen.view["cues"])
    return [" ".join(each) for each in shown if each]


def shows(screen, *texts):
    return lambda *_: all(each in screen.text("result") for each in texts)


async def test_ennyas_timeline_has_an_opponent_only_once_it_has_acted(evening):
    await evening.start(ENNYA)
    await evening.override("set", fighter="thief", key="ready_in", value=2)
    screen = await evening.open("screen")
    assert {title: names for title, names in lanes(screen).items() if names} == {"Now*": ["Ada"]}
    assert screen.text("ask") == "Ada is up"
    await play(evening, lambda who, purpose: (who, purpose) == ("thief", "turn"))
    assert "Thief" not in screen.view["timeline"]
    assert (screen.text("status"), screen.text("ask")) == ("Round 1", "The GM is up")
    await play(evening, lambda who, purpose: (who, purpose) == ("ada", "defence"))
    assert (lanes(screen)["1"], screen.text("status")) == (["Ada"], "Round 2")
    assert [title for title, names in lanes(screen).items() if "Thief" in names] == ["Now*"]
    assert screen.text("ask") == "Ada is under attack"
    assert "Thief attacks Ada" in screen.text("begun")
    assert "Ada attacks Thief" in screen.text("result")


async def test_traumas_timeline_has_an_opponents_phase_only_once_it_is_carried_out(evening):
    seen = []
    for initiative in (20, 45, 80):
        await evening.start(TRAUMA)
        screen = await evening.open("screen")
        rolls = {"ada_initiative": 80, "thief_initiative": initiative}
        await play(evening, lambda _, purpose: purpose == "hit", **rolls)
        seen.append({title: names for title, names in lanes(screen).items() if names})
    assert seen == [
        {"Phase 1*": ["Thief"], "Phase 3": ["Ada"]},
        {"Phase 2*": ["Thief"], "Phase 3": ["Ada"]},
        {"Phase 3*": ["Ada"]},
    ]


@pytest.mark.parametrize(
    ("file", "openly", "own", "theirs"),
    [
        (ENNYA, False, ["9", "8", "3"], ["2"]),
        (ENNYA, True, ["9", "2", "8", "3"], ["9", "2", "8", "3"]),
        (TRAUMA, False, ["45", "3"], ["99"]),
        (TRAUMA, True, ["45", "99", "3"], ["45", "99", "3"]),
    ],
    ids=["ennya", "ennya openly", "trauma", "trauma openly"],
)
async def test_the_result_has_only_the_dice_that_the_players_may_see(
    evening, file, openly, own, theirs
):
    await evening.start(file)
    await evening.override("set", key="open_rolls", value=openly)
    screen, seen = await evening.open("screen"), {}

    def has_both(*_):
        text = screen.text("result")
        seen.update({text.split()[0]: (dice(screen), text)} if "attacks" in text else {})
        return len(seen) == 2 and " damage" in seen["Thief"][1] and "3" in seen["Ada"][0]

    await play(evening, has_both)
    assert (seen["Ada"][0], seen["Thief"][0]) == (own, theirs)
    assert (" damage" in seen["Ada"][1]) == openly


@pytest.mark.parametrize(
    ("file", "faces", "verdict", "moment"),
    [
        (ENNYA, {"ada_attack": 12}, "Critical hit", "Ada ✦ Critical!"),
        (ENNYA, {"thief_attack": 1}, "Fumble", "Thief ↯ Fumble!"),
        (TRAUMA, {"ada_hit": 1}, "Critical hit", "Ada ✦ Critical!"),
        (TRAUMA, {"ada_hit": 100}, "Fumble", "Ada ↯ Fumble!"),
    ],
    ids=["ennya critical", "ennya fumble", "trauma critical", "trauma fumble"],
)
async def test_a_critical_or_a_fumble_has_one_moment(evening, file, faces, verdict, moment):
    await evening.start(file)
    screen = await evening.open("screen")
    await play(evening, shows(screen, verdict), **faces)
    await evening.answer(
        **({"roll": 2} if "sides" in (await evening.state())["questions"][0] else {})
    )
    assert moments(screen) == [moment]


async def test_an_opponents_secret_grade_has_no_moment(evening):
    await evening.start(TRAUMA)
    screen = await evening.open("screen")
    await play(evening, shows(screen, "Thief attacks", "Miss"), thief_hit=100)
    assert moments(screen) == []


@pytest.mark.parametrize("by_a_blow", [True, False])
async def test_a_fall_has_one_moment_whatever_caused_it(evening, by_a_blow):
    await evening.start(ENNYA)
    screen = await evening.open("screen")
    if by_a_blow:
        await evening.override("damage", fighter="thief", amount="45", part="chest")
    else:
        await evening.override("set", fighter="thief", key="status", value="down")
    assert moments(screen) == ["Thief ✕ Down"]
    assert screen.text("ask") == "Victory for Us"


async def test_the_partys_deed_is_sent_large_although_a_later_one_came_with_it(evening):
    await evening.start(TRAUMA)
    screen = await evening.open("screen")
    rolls = {"ada_initiative": 20, "thief_initiative": 80}
    await play(evening, lambda _, purpose: purpose == "hit", **rolls)
    await evening.do(
        "seat", dice="digital", actions="tactics", defence="tactics", fighters=["thief"]
    )
    await play(evening, shows(screen, "Thief attacks"), ada_hit=90)
    (deed,) = [each["result"] for each in screen.view["cues"] if "result" in each]
    assert "Ada attacks Thief" in deed
    assert "<b>90</b>" in deed


@pytest.mark.parametrize("file", [ENNYA, TRAUMA], ids=["ennya", "trauma"])
async def test_the_map_marks_attacker_and_defender_but_no_secret_plan(evening, file):
    placed = file.replace('"Us"', '"Us"\nposition = [1, 1]').replace(
        '"Them"', '"Them"\nposition = [2, 1]'
    )
    await evening.start(placed + '[map]\ngrid = "hex"\nwidth = 6\nheight = 4')
    screen, before = await evening.open("screen"), set()

    def marks():
        return {each["name"]: each["role"] for each in screen.view["map"]["figures"]}

    def ada_defends(who, purpose):
        if "attacks" not in screen.text("begun") + screen.text("result"):
            before.update(marks().values())
        return who == "ada" and purpose in ("defence", "ward")

    await play(evening, ada_defends)
    assert (before, marks()) == ({None}, {"Ada": "defender", "Thief": "attacker"})
    await play(evening, lambda who, purpose: who == "ada" and purpose in ("turn", "move"))
    assert marks() == {"Ada": None, "Thief": None}


async def test_those_who_declare_stand_in_their_order_without_the_surprised(evening):
    fighter = '[[fighters]]\nname = "{}"\nside = "Us"\nplayer = true\nlife = 9\noverview = {}\n'
    values = "attributes = { RA = 60, SE = 60 }\n"
    party = [fighter.format(*each) + values for each in (("Bo", 3), ("Cy", 2), ("Di", 1))]
    await evening.start(
        TRAUMA.replace("player = true", "player = true\noverview = 4") + "".join(party)
    )
    await evening.override("set", fighter="cy", key="surprised", value=True)
    screen = await evening.open("screen")
    await play(evening, lambda who, _: who == "di")
    assert lanes(screen)["Declarations*"] == ["Di", "Bo", "Ada"]


@pytest.mark.parametrize("file", [ENNYA, TRAUMA], ids=["ennya", "trauma"])
async def test_the_damage_die_has_its_bonus_and_sum(evening, file):
    await evening.start(file)
    await evening.override("set", fighter="ada", key="weapons.Dolch.damage", value="1W6+2")
    screen = await evening.open("screen")
    await play(evening, shows(screen, "Ada attacks", "3 Damage"))
    assert "3 Damage 1W6 +2 = 5" in screen.text("result")
