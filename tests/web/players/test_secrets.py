"""Two fights that differ only in secrets send a player and the shared screen the same bytes."""

import hashlib
import io
import random
import re

import pytest
from PIL import Image

from kampfrunde.api import Fight, journal_of, start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.visibility.fighters import Viewer, ViewerKnowledge
from kampfrunde.campaign.visibility.questions import as_seen, is_for_a_player
from kampfrunde.core.base.records import message, updated
from kampfrunde.core.hosts.interactive import InteractiveHost
from kampfrunde.core.model.answers import Answer, Key
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import Field
from kampfrunde.formats.pictures import read_portrait
from kampfrunde.web.http.access import Keys
from kampfrunde.web.players import stage, views
from kampfrunde.web.session.open_fights import OpenFights
from kampfrunde.web.session.viewers import Viewers
from kampfrunde.wording import template
from kampfrunde.wording.catalogues import catalogue
from support.fights import WORDS, at_table
from support.players import open_evening
from support.portraits import photo, portray
from support.random_fights import random_answer, random_ennya, random_trauma
from support.trauma import blue, red, trauma

pytestmark = pytest.mark.anyio

FILE = """
system = "{system}"
title = "{title}"
{rules}
[map]
grid = "hex"
width = 12
height = 8
{ground}

{lurker}
[[fighters]]
name = "{true_name}"
alias = "Stranger"
side = "Them"
life = {life}
tactics = "{tactics}"
position = [5, 3]
heading = "W"
{values}

[[fighters]]
name = "Guard"
side = "Them"
life = {other_life}
position = [8, 3]
heading = "W"
{plain}

[[fighters]]
name = "Ada"
side = "Us"
player = true
life = 90
position = [4, 3]
heading = "E"
{plain}
{own}
"""
EFFECTS = """
[[abilities]]
name = "Blast"
recharge = 2
targets = 2
radius = 2
skill = "Dolch"
cost = { Mana = 1 }
effects = [{ kind = "damage", dice = "1W6" }, { kind = "condition", name = "Singed" }]

[[abilities]]
name = "Mend"
at = "ally"
recharge = 2
effects = [{ kind = "heal", dice = "1W6" }]

[[abilities]]
name = "Doom"
recharge = 99
cost = { Malice = 1 }
effects = [{ kind = "table", name = "Omens" }]

[[conditions]]
name = "Singed"
rounds = 30

[[conditions]]
name = "Curse"
secret = true
modifier = 1
on_tick = [{ kind = "end", name = "Fury" }]

[[conditions]]
name = "Haunted"
secret = true
on_tick = [{ kind = "table", name = "Omens" }]

[[conditions]]
name = "Fury"
secret = true
rounds = 2
modifier = 2
applies = "damage"

[[tables]]
name = "Omens"
dice = "1W6"
rows = [{ range = "1-6", text = "A raven" }]
"""
CASTER = 'abilities = ["Blast", "Mend"]\npools = { Mana = 20 }\n'
PLAIN = {
    "ennya": 'level = "W12"\nweapons = ["Dolch"]',
    "trauma": 'attributes = { RA = 60, SE = 60 }\nskills = { Dolch = 60 }\nweapons = ["Dolch"]',
}
STRONGER = {
    "ennya": 'level = "W20+1"\ndodge = "W30"\narmour = "Leder"\nweapons = ["Dolch", "Speer"]',
    "trauma": "attributes = { RA = 62, SE = 90 }\nskills = { Dolch = 63 }\ndodge = 5\narmour = 1\n"
    'weapons = ["Dolch", "Speer"]',
}
LURKER = '[[fighters]]\nname = "Lurker"\nside = "{side}"\nhidden = true\nlife = 1\n{values}\n'
RULES = {"ennya": '[rules]\nfirst_ready = "at_once"', "trauma": '[rules]\nmovement = "thirds"'}
FACES = {"attack": 9, "defence": 2, "location": 8, "damage": 4, "hit": 45, "initiative": 45}
FACES |= {"table": 3, "ability": 9, "dodge": 99}
NOWHERE = ["lurker", "Lurker", "assassin-1", "f4", "f0", "Assassin", "assassin", "Lurkre", "", 7]


@pytest.fixture(autouse=True)
def _fixed_lots(monkeypatch):
    """Like the dice, the lots must fall alike in both fights."""
    keys = (Key(None, "lot", 0, sides, number) for sides in range(2, 7) for number in range(6))
    lots = [Answer(key=key, value=0, source="lot") for key in keys]

    def host(fight, recorded, *others):
        return InteractiveHost(fight, [*lots, *recorded], *others)

    monkeypatch.setattr("kampfrunde.campaign.history.runner.InteractiveHost", host)


def lurker(system, side="Them"):
    beast = '\nanatomy = "Vierbeiner"' if system == "ennya" else ""
    return LURKER.format(side=side, values=f"position = [5, 4]\n{PLAIN[system]}{beast}")


def encounter(system, **changes):
    usual = {"title": "A meeting", "true_name": "Assassin", "life": 200, "other_life": 300}
    usual |= {"tactics": "balanced", "values": PLAIN[system], "plain": PLAIN[system], "lurker": ""}
    usual |= {"own": "", "ground": "", "rules": RULES[system]}
    return FILE.format(system=system, **usual | changes)


def gm_answer(question, system, secret_plans):
    """The opponents' dice and deeds are fixed, so that the players see the same things happen."""
    purpose, fighter = question["purpose"], question["fighter"]
    if "sides" in question:
        return {"roll": FACES[purpose]}
    if (fighter, purpose) in secret_plans:
        return secret_plans[fighter, purpose]
    if purpose in ("defence", "ward"):
        return {"verb": "none"}
    if purpose == "move":
        return {"verb": "stand"}
    if fighter.startswith(("lurker", "guard")):
        return {"verb": "hold" if system == "ennya" else "wait"}
    return {"verb": "attack", "details": {"target": "ada"}}


async def pry(phone, screen):
    """All that a curious player can try, and a dropped connection."""
    question = next(iter(phone.buttons()), {"question": "none"})["question"]
    for target in NOWHERE:
        for details in ({"target": target}, {"target": "f1", "aim": "left_hind_leg"}):
            attack = {"do": "answer", "question": question, "verb": "attack", "details": details}
            assert (await phone.press(attack)).status_code in (409, 422)
        assert (await phone.press(attack | {"verb": "strike"})).status_code in (409, 422)
        for ability in ("Blast", "Mend"):
            use = attack | {"verb": "use", "details": {"ability": ability, "targets": [target]}}
            assert (await phone.press(use)).status_code in (409, 422)
    for device, base in ((phone, "/play"), (screen, "/screen")):
        for path in ("", "/terrain", "/measure?start=4,3&end=5,4", "/picture/x", "/nowhere"):
            await device.client.get(base + path)
        await pry_into_fog(device, base)
        for target in ("f1", "f2", *NOWHERE):
            await device.client.get(f"{base}/outlook", params={"attacker": "f3", "target": target})
        for user in ("f1", "f3", *NOWHERE[:4]):
            for ability in ("Blast", "Doom"):
                aim = {"user": user, "ability": ability, "cell": "5,4"}
                await device.client.get(f"{base}/area", params=aim)
        for path in ("/", "/fights/1", "/fights/2", "/api/v1/fights", "/api/v1/fights/1/events"):
            assert (await device.client.get(path)).status_code == 401
        await device.connect(f"{base}/watch")


async def pry_into_fog(device, base):
    terrain = (await device.client.get(f"{base}/terrain")).json()
    if not terrain["fog"]:
        return
    for cell in ("0,0", "2,6", "4,7", "7,6", "11,7"):
        await device.client.get(f"{base}/measure", params={"start": "4,3", "end": cell})
        await device.client.get(f"{base}/area?user=f3&ability=Blast&cell={cell}")
    address = f"{base}/picture/{terrain['picture']['id']}"
    assert (await device.client.get(address)).status_code == 404
    for tile in terrain["tiles"]:
        response = await device.client.get(f"{address}/{tile['name']}")
        device.received.append(f"tile {hashlib.sha256(response.content).hexdigest()}")
        assert response.status_code == 200


async def record(
    tmp_path,
    system,
    *,
    answers=14,
    prying=True,
    plans=None,
    meddling=(),
    blast=None,
    picture=None,
    portraits=None,
    **changes,
):
    folder = tmp_path / str(len(list(tmp_path.iterdir())))
    with Campaign(folder / "campaign.sqlite3", durable=False) as campaign:
        async with open_evening(campaign) as evening:
            await evening.start(encounter(system, **changes))
            if picture:
                await evening.gm.client.post(f"/fights/{evening.fight}/map-file", content=picture)
                await evening.override("map", picture={"width": 12.5, "height": 7.5})
            for fighter, colour in (portraits or {}).items():
                await portray(evening, fighter, colour)
            screen, phone = await evening.open("screen"), await evening.phone("ada")
            for colour in ("red", "blue", "green") if portraits else ():
                for device in (screen, phone):
                    await device.client.get(f"/portraits/{read_portrait(photo(colour)).id}")
            for number in range(answers):
                while not is_on(phone, question := (await evening.state())["questions"][0]):
                    await evening.answer(**gm_answer(question, system, plans or {}))
                if number == 1:
                    for verb, details in meddling:
                        await evening.override(verb, **details)
                if prying and number in (0, answers - 1):
                    await pry(phone, screen)
                if number < answers - 1:
                    response = await phone.press(own_answer(phone, question, blast))
                    assert response.status_code == 204, response.text
            if prying:
                await look_back(evening, phone, screen)
    return without_random_ids("\n".join([*phone.received, *screen.received]))


async def look_back(evening, phone, screen):
    """The review without its curve: both pages, and the file, which also holds the picture."""
    await evening.override("end", winner="Us")
    await evening.gm.post(f"/fights/{evening.fight}/review/sharing", {"show": True})
    for device, path in (
        (screen, "/screen/review"),
        (phone, "/play/review"),
        (phone, "/play/review/file"),
    ):
        assert "Victory for Us" in (await device.client.get(path)).text


def is_on(phone, question):
    shown = f'data-purpose="{question["purpose"]}"' in phone.view["ask"]
    return shown and question["fighter"] == "ada"


def own_answer(phone, question, blast):
    """`blast` says where to aim it, whenever it can be used."""
    buttons = phone.buttons()
    if blast and "Blast&#34;" in phone.view["ask"]:
        use = {"verb": "use", "details": {"ability": "Blast", **blast}}
        return {"do": "answer", "question": buttons[0]["question"], **use}
    if "sides" in question:
        return buttons[0] | {"roll": FACES[question["purpose"]]}
    wanted = {"move": "stand", "defence": "none", "ward": "none"}.get(question["purpose"], "attack")
    return next(each for each in buttons if each["verb"] == wanted)


def without_random_ids(text):
    """Each is replaced by its number, so that one that changes or stays still tells."""
    numbers = {}
    random_ids = r"\b[0-9a-f]{16}\b|(?<=-player=)\w+|(?<=-guest=)\w+|(?<=-screen=)\w+"
    numbered = re.sub(random_ids, lambda it: str(numbers.setdefault(it[0], len(numbers))), text)
    return re.split(r"\n|\\+n", numbered)  # Lines make a failure readable.


def secret_differences(system):
    """Several at a time, since a fight takes a while and any one leak spoils the likeness."""
    unseen = {"who": "Guard", "hidden": True, "side": "Them"}
    return {
        "a hidden fighter, values and names": {
            "lurker": lurker(system),
            "values": STRONGER[system],
            "life": 400,
            "tactics": "aggressive",
            "true_name": "Aaron's twin",
            "title": "Ambush!",
        },
        "a hidden side, and the GM's doings": {
            "lurker": lurker(system, "Others"),
            "meddling": [
                ("note", {"text": "He is the baron."}),
                ("set", {"fighter": "guard", "key": "max_life", "value": 300}),
                ("modifier", {"fighter": "guard", "value": -2, "note": "drunk"}),
                ("equip", {"fighter": "guard", "weapon": "Speer"}),
                *([("add", unseen)] if system == "ennya" else []),
            ],
        },
    }


@pytest.mark.parametrize("system", ["ennya", "trauma"])
async def test_fights_that_differ_only_in_secrets_look_the_same(tmp_path, system):
    usual = await record(tmp_path, system)
    everything = "".join(usual)
    assert "Stranger is hit" in everything
    assert "Ada is hit" in everything
    assert "ssassin" not in re.sub("'.ssassin(-1)?'", "", everything)  # own guesses
    for name, changes in secret_differences(system).items():
        assert await record(tmp_path, system, **changes) == usual, name


async def test_where_distances_count_an_opponents_pace_and_reach_and_the_hidden_are_secret(
    tmp_path,
):
    def on_foot(pace, reach, **changes):
        claw = f'[[weapons]]\nname = "Claw"\nak = 2\npk = "A"\ndamage = "1W6"\nreach = {reach}'
        values = f'level = "W12"\npace = {pace}\nweapons = ["Claw"]'
        rules = RULES["ennya"] + '\ndistance = "map"'
        return record(tmp_path, "ennya", answers=8, rules=rules, values=values, own=claw, **changes)

    usual = await on_foot(2, 1)
    assert "walk up" in "".join(usual)
    echo = "unknown answer 'strike'"  # of the phone's own attempt
    assert "strike" not in "".join(usual).replace(echo, "")
    for side in ("Them", "Us"):
        assert await on_foot(5, 2, lurker=lurker("ennya", side)) == usual


@pytest.mark.parametrize("system", ["ennya", "trauma"])
async def test_an_opponents_abilities_and_pools_and_whom_a_spell_could_reach_are_secret(
    tmp_path, system
):
    blast = {"cell": "5,3"} if system == "trauma" else {"targets": ["f1", "f2"]}
    casting = {"own": CASTER + EFFECTS, "blast": blast}
    usual = await record(tmp_path, system, **casting)
    assert "Ada uses Blast" in "".join(usual)
    assert "Stranger: Singed begins" in "".join(usual)
    gifted = 'abilities = [{ name = "Doom", uses = 2 }]\npools = { Malice = 7 }\nnotes = "A spy"'
    secrets = {
        "values": f"{PLAIN[system]}\n{gifted}",
        "lurker": lurker(system, "Us").replace("life = 1", "life = 99"),
        "meddling": [("pool", {"fighter": "assassin", "name": "Malice", "amount": -2})],
    }
    assert await record(tmp_path, system, **casting, **secrets) == usual


FOG = "fog = [[0, 5, 11, 7]]\n"  # from 4.62 m down, and between the hexagons' tips from 4.33 m
IN_THE_OPEN = FOG + "walls = [[[1, 1], [1, 6]]]\ncover = [[9, 1]]"
UNDER_THE_FOG = """
walls = [[[0, 5.2], [9, 5.2]], [[1, 7], [1, 1]], [[2, 5.5], [2, 7]]]
doors = [{ bounds = [[9, 5.5], [10, 5.5]] }]
windows = [[[10, 5.5], [12, 5.5]]]
cover = [[2, 6], [9, 1]]
obstacles = [[3, 5]]
danger = [[7, 6]]
chasm = [[6, 5]]
"""


def painting(secret, kind, pixels_a_metre):
    size = round(12.5 * pixels_a_metre), round(7.5 * pixels_a_metre)
    image = Image.frombytes("RGB", (50, 30), random.Random(1).randbytes(4500)).resize(size)
    if secret:
        image.paste("red", (0, round(4.62 * pixels_a_metre), *size))
    image.save(file := io.BytesIO(), kind)
    return file.getvalue()


@pytest.mark.parametrize(
    ("system", "rules", "kind", "pixels_a_metre"),
    [
        ("ennya", "", "PNG", 340),
        ("ennya", "\ndistance = 'map'", "PNG", 20),
        ("trauma", "", "JPEG", 80),
    ],
)
async def test_fights_that_differ_only_under_the_fog_look_the_same(
    tmp_path, system, rules, kind, pixels_a_metre
):
    both = {"own": CASTER + EFFECTS, "rules": RULES[system] + rules}
    plain, telling = (painting(each, kind, pixels_a_metre) for each in (False, True))
    usual = await record(tmp_path, system, **both, ground=IN_THE_OPEN, picture=plain)
    assert "Ada is hit" in "".join(usual)
    assert any(each.startswith("tile ") for each in usual)
    covered = lurker(system).replace("hidden = true", "").replace("[5, 4]", "[4, 5]")
    newcomer = {"who": "Guard", "side": "Them", "position": [8, 7]}
    meddling = [
        *([("add", newcomer)] if system == "ennya" else []),
        ("condition", {"name": "Singed", "fighters": "lurker"}),
        ("set", {"fighter": "lurker", "key": "position", "value": [5, 5]}),
        ("door", {"at": [9.5, 5.5]}),
    ]
    secrets = {"ground": FOG + UNDER_THE_FOG, "lurker": covered, "meddling": meddling}
    assert await record(tmp_path, system, **both, **secrets, picture=telling) == usual


async def test_no_face_tells_of_the_unseen_or_of_who_is_behind_an_alias(tmp_path):
    usual = await record(tmp_path, "ennya", answers=2, portraits={"guard": "green"})
    assert f"/portraits/{read_portrait(photo('green')).id}" in "".join(usual)
    secrets = {
        "true_name": "Dragon",
        "values": PLAIN["ennya"] + '\nid = "assassin"',
        "lurker": lurker("ennya") + waves("ennya", 'name = "Wolf"\nside = "Them"\narrives = 900'),
        "portraits": {"guard": "green", "assassin": "red", "lurker": "blue", "wolf": "red"},
    }
    assert await record(tmp_path, "ennya", answers=2, **secrets) == usual


def waves(system, *entries):
    return "\n".join(f"[[fighters]]\nlife = 50\n{PLAIN[system]}\n{each}\n" for each in entries)


@pytest.mark.parametrize("system", ["ennya", "trauma"])
async def test_s5_players_learn_nothing_of_a_wave_that_is_still_to_come(tmp_path, system):
    secrets = (
        'name = "Wolf"\nside = "Beasts"\narrives = 900\ncount = 3\nposition = [9, 6]',
        'name = "Bo"\nside = "Rivals"\nplayer = true\narrives = "gm"',
        'name = "Cleo"\nside = "Us"\nplayer = true\nhidden = true\narrives = 900',
        'name = "Stranger"\nside = "Them"\narrives = "gm"\ncount = 2\nposition = [4, 3]',
    )
    meddling = [
        ("set", {"fighter": "Cleo", "key": "hidden", "value": False}),
        ("set", {"fighter": "Wolf 1", "key": "arrives", "value": 800}),
        ("call_off", {"fighters": ["Stranger 1", "Bo"]}),
    ]
    # The second time another wave comes in both fights, whose handle and colour could tell.
    for earlier in ([], ['name = "Guard Dog"\nside = "Dogs"\narrives = 2\nposition = [9, 6]']):
        usual = await record(tmp_path, system, prying=not earlier, lurker=waves(system, *earlier))
        assert ("Guard Dog joins" in "".join(usual)) == bool(earlier)
        changes = {"lurker": waves(system, *secrets, *earlier), "meddling": meddling}
        assert await record(tmp_path, system, prying=not earlier, **changes) == usual


async def test_an_area_does_not_tell_whether_anyone_is_hidden_in_it(tmp_path):
    casting = {"own": CASTER + EFFECTS, "blast": {"cell": "5,6"}, "prying": False}
    usual = await record(tmp_path, "trauma", **casting)
    assert "Ada uses Blast" in "".join(usual)
    hiding = await record(tmp_path, "trauma", **casting, lurker=lurker("trauma"))
    assert asked_and_told(hiding) == asked_and_told(usual)


@pytest.mark.parametrize("system", ["ennya", "trauma"])
async def test_the_dice_of_a_secret_condition_are_the_gms(tmp_path, system):
    usual = await record(tmp_path, system, prying=False, own=EFFECTS)
    haunted = await record(tmp_path, system, prying=False, own=f'conditions = ["Haunted"]{EFFECTS}')
    assert asked_and_told(haunted) == asked_and_told(usual)


def asked_and_told(lines):
    """Where the GM has a real die more to roll, the players wait a moment longer."""
    return set(re.findall(r"(?:data-purpose|depth-)[^>]*>([^<]*)", "".join(lines)))


@pytest.mark.parametrize("system", ["ennya", "trauma"])
async def test_a_secret_condition_shows_in_no_sheet_prompt_odds_or_arithmetic(tmp_path, system):
    """The opponent's sheet is open, so that there are odds."""
    opened = [("set", {"fighter": "assassin", "key": "open", "value": True})]
    cursed = '\nconditions = ["Curse"]\nnotes = "A spy"\n'
    rules = RULES[system] + ('\ndefence_declared = "after_roll"' if system == "ennya" else "")
    both = {"rules": rules, "prying": False, "answers": 20, "meddling": opened}
    usual = await record(tmp_path, system, **both, own=CASTER + EFFECTS)
    assert re.search(r"<small>[^<]*%", "".join(usual))
    secret = {"values": PLAIN[system] + cursed, "own": CASTER + cursed + EFFECTS}
    assert await record(tmp_path, system, **both, **secret) == usual


@pytest.mark.parametrize("system", ["ennya", "trauma"])
async def test_a_secret_condition_that_the_gm_gives_and_ends_stays_out_of_the_damage(
    tmp_path, system
):
    both = {"own": EFFECTS, "prying": False}
    usual = await record(tmp_path, system, **both)
    meddling = [
        ("condition", {"name": "Fury", "fighters": "ada", "rounds": 99}),
        ("condition", {"name": "Marked", "fighters": "ada,guard", "secret": True}),
        ("cure", {"name": "Marked", "fighters": "guard"}),
    ]
    assert await record(tmp_path, system, **both, meddling=meddling) == usual


@pytest.mark.parametrize(
    ("system", "answers", "plans"),
    [
        (
            "trauma",
            3,
            {
                ("guard", "move"): {"verb": "move", "details": {"to": "6,3"}},
                ("guard", "declaration"): {"verb": "flee"},
            },
        ),
        ("ennya", 5, {("guard", "turn"): {"verb": "hold", "details": {"until": 40}}}),
    ],
)
async def test_a_plan_is_secret_until_it_is_carried_out(tmp_path, system, answers, plans):
    usual = await record(tmp_path, system, answers=answers)
    assert await record(tmp_path, system, answers=answers, plans=plans) == usual


@pytest.mark.parametrize("system", ["ennya", "trauma"])
async def test_no_place_or_heading_that_is_chosen_for_a_figure_betrays_a_hidden_one(
    evening, system
):
    maps = []
    for extra in ("", lurker(system), lurker(system).replace("position = [5, 4]", "")):
        unplaced = re.sub(r"position = \[., 3\]\nheading.*", "", encounter(system, lurker=extra))
        await evening.start(unplaced.replace("[5, 4]", "[0, 7]"))
        figures = (await evening.open("screen")).view["map"]["figures"]
        maps.append([(each["cell"], each["heading"]) for each in figures])
    assert maps[0] == maps[1] == maps[2]


async def test_the_comparison_notices_what_is_no_secret(tmp_path):
    usual = await record(tmp_path, "trauma", answers=9, prying=False)
    walking = {("guard", "move"): {"verb": "move", "details": {"speed": 1}}}
    opened = [("set", {"fighter": "guard", "key": "open", "value": True})]
    openly = [("set", {"key": "open_rolls", "value": True})]
    for changes in ({"plans": walking}, {"meddling": opened}, {"meddling": openly}):
        assert await record(tmp_path, "trauma", answers=9, prying=False, **changes) != usual


@pytest.mark.parametrize("generate", [random_ennya, random_trauma])
def test_random_fights_never_name_an_opponent_and_always_find_words(campaign, generate):
    fights = OpenFights(campaign)
    viewers = Viewers(fights, Keys(campaign, "secret"))
    for seed in range(8):
        rng = random.Random(seed)
        fight = Fight(journal := start_journal(generate(rng), seed, "digital", "person"))
        viewers.keys.show(fights.add(journal).id)
        opponents = [each for each in fight.state.fighters if not each.player]
        for sheet in opponents:
            fight.override("set", fighter=sheet.id, key="alias", value="Shadow")
        fight.override("set", key="open_rolls", value=seed % 2 == 0)
        for _ in range(25):
            if not fight.question:
                break
            try:
                fight.answer(random_answer(rng, fight.question))
            except ValueError:
                fight.answer()
            viewers.shown_fight().changed()
            own = fight.question and fight.question.fighter
            shown = str(views.phone(viewers, own, WORDS["en"]))
            shown += str(stage.view(viewers, WORDS["de"]))
            for sheet in opponents:
                assert sheet.name not in shown
                assert sheet.id not in shown


@pytest.mark.parametrize("generate", [random_ennya, random_trauma])
def test_every_question_but_a_ruling_can_be_put_to_a_player(generate):
    """If this fails, a new purpose, value or detail is missing from the system's `for_players`."""
    purposes = set()
    for seed in range(6):
        journal = start_journal(generate(random.Random(seed)), seed, "typed", "person")
        fight = Fight(journal=journal)
        for sheet in fight.state.fighters:
            fight.override("set", fighter=sheet.id, key="player", value=True)
        for _ in range(40):
            if (question := fight.question) and not is_the_gms(question):
                knowledge = ViewerKnowledge(
                    journal.checkpoint, Viewer(gm=True, character=question.fighter)
                )
                assert is_for_a_player(question, knowledge), question.prompt
                assert details_of(question) - details_of(as_seen(question, knowledge)) <= {
                    "modifier"
                }
                purposes.add(question.purpose)
            if question:
                fight.answer()
    assert purposes >= {"turn", "defence"} or purposes >= {"move", "declaration", "ward", "hit"}


def is_the_gms(question):
    marked = question.prompt.values.keys() & {"secret", "for_the_gm"}
    return marked or getattr(question, "topic", "") == "ruling"


def details_of(question):
    return {field.name for option in getattr(question, "options", ()) for field in option.fields}


def test_what_a_question_says_beyond_the_permitted_stays_with_the_gm():
    fight = at_table(trauma(red(player=True), blue()))
    while fight.question.fighter != "ada":
        fight.answer()
    asked, knowledge = (
        fight.question,
        ViewerKnowledge(journal_of(fight).checkpoint, Viewer(character="ada")),
    )
    assert is_for_a_player(asked, knowledge)
    telling = message(asked.prompt.key, **asked.prompt.values, enemy_life=3)
    assert not is_for_a_player(updated(asked, {"prompt": telling}), knowledge)
    assert not is_for_a_player(updated(asked, {"purpose": "bribe"}), knowledge)
    option = updated(asked.options[0], {"fields": (Field(name="weak_spot", kind="text"),)})
    assert not details_of(as_seen(updated(asked, {"options": (option,)}), knowledge))


def test_no_partial_event_needs_a_value_that_it_lacks():
    kinds = [Event]
    for kind in kinds:
        kinds += [sub for sub in kind.__subclasses__() if sub.__module__.startswith("kampfrunde")]
    for kind in kinds:
        name = kind.model_fields["kind"].default
        if not isinstance(name, str) or not (kind.OUTCOME is not None or kind.NEEDS):
            continue
        details = {field for fields in kind.DETAILS.values() for field in fields}
        assert details <= set(kind.model_fields)
        sure = {"fighter", "target", *(kind.OUTCOME or ()), *kind.DETAILS.get(kind.NEEDS, ())}
        for language in ("de", "en"):
            texts = catalogue(language)
            parts = template.parse(texts.get(f"seen.{name}", texts[f"event.{name}"]))
            needed = {each.path for each in parts if isinstance(each, template.Slot)}
            assert needed <= sure, name
