"""The review's pages and its file. players/test_secrets.py shows that they keep secrets."""

import asyncio
import base64
import io
import json
import lzma
import re
import threading
from dataclasses import replace
from functools import partial

import pytest
from PIL import Image

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.review.curve import curve
from kampfrunde.web.review.chart import apart
from support.fixtures import FIXTURES
from support.players import open_evening
from support.web import problem

pytestmark = pytest.mark.anyio

DUEL = """
system = "ennya"
title = "The baron's trap"
{ground}
[[fighters]]
name = '''{name}'''
side = "Us"
player = true
life = 30
level = "W12"
weapons = ["Dolch"]
position = [1, 1]

[[fighters]]
name = "Baron"
alias = "Stranger"
side = "Them"
life = 12
level = "W6"
weapons = ["Dolch"]
position = [2, 1]
{more}
"""
GROUND = '[map]\ngrid = "square"\nwidth = 10\nheight = 10\n'


@pytest.fixture
def simulated(monkeypatch):
    """The stories for which a curve was made, from few fights."""
    stories = []

    def small(story, job):
        stories.append(story)
        return partial(curve, fights=100, most_points=4)(story, job)

    monkeypatch.setattr("kampfrunde.web.review.reviews.curve", small)
    return stories


async def start(evening, name="Ada"):
    await evening.start(DUEL.format(name=name, ground=GROUND, more=""), dice="digital")


async def get(evening, path=""):
    response = await evening.gm.client.get(f"/fights/{evening.fight}/review{path}")
    assert response.status_code == 200, response.text
    return response.text


async def share(evening, **wanted):
    return await evening.gm.post(f"/fights/{evening.fight}/review/sharing", wanted)


def replay_in(page):
    return json.loads(re.search('id="frames">(.*?)</script>', page, re.DOTALL)[1])


async def test_only_a_fight_that_is_over_has_a_review(evening):
    await start(evening)
    client, link = evening.gm.client, f'href="/fights/{evening.fight}/review"'
    pages = ("/", f"/fights/{evening.fight}")
    assert not [each for each in pages if link in (await client.get(each)).text]
    assert "This fight is not over" in await get(evening)
    problem(await client.get(f"/fights/{evening.fight}/review/players/file"), 404)
    problem(await share(evening, show=True), 422)
    await evening.do("play")
    for each in pages:
        assert link in (await client.get(each)).text
    assert "<h1>Victory for Us</h1>" in await get(evening)
    await evening.do("undo")
    assert "This fight is not over" in await get(evening)


async def test_the_facts_do_not_wait_for_the_curve_which_is_kept_until_a_change(evening, simulated):
    await start(evening)
    await evening.do("play")
    page = await get(evening)
    assert "damage dealt" in page
    assert "is being worked out" in page
    assert not simulated
    chart = await get(evening, "/chart")
    assert "The chance that Us would win" in chart
    assert chart in await get(evening)
    await evening.override("set", fighter="ada", key="life", value=7)
    page = await get(evening)
    assert "7 of 30 life points" in page
    assert chart in page
    assert len(simulated) == 1
    await evening.do("undo")
    await evening.do("undo")
    await evening.override("end", winner="Them")
    page = await get(evening)
    assert "<h1>Victory for Them</h1>" in page
    assert "is being worked out" in page


async def test_a_curve_that_was_cut_short_says_so_and_is_not_kept(evening, monkeypatch):
    cuts = iter([True, False])

    def hurried(story, job):
        return replace(curve(story, job, fights=20, most_points=2), cut_short=next(cuts))

    monkeypatch.setattr("kampfrunde.web.review.reviews.curve", hurried)
    await start(evening)
    await evening.do("play")
    assert "a rough curve" in await get(evening, "/chart")
    assert "is being worked out" in await get(evening)
    chart = await get(evening, "/chart")
    assert "a rough curve" not in chart
    assert chart in await get(evening)


@pytest.mark.parametrize("change", ["undo", "delete", "care"])
async def test_a_curve_under_way_stops_when_its_story_is_gone(evening, monkeypatch, change):
    jobs, begun, go_on = [], threading.Event(), threading.Event()

    def held(story, job):
        jobs.append(job)
        begun.set()
        go_on.wait()
        return curve(story, job, fights=20, most_points=2)

    monkeypatch.setattr("kampfrunde.web.review.reviews.curve", held)
    await start(evening)
    await evening.do("play")
    asked = asyncio.create_task(evening.gm.client.get(f"/fights/{evening.fight}/review/chart"))
    try:
        assert await asyncio.to_thread(begun.wait, 60)
        if change == "care":
            await evening.override("set", fighter="ada", key="life", value=7)
            go_on.set()
            assert "would win" in (await asked).text
            return
        if change == "undo":
            await evening.do("undo")
        else:
            await evening.gm.post(f"/fights/{evening.fight}/deleted", {"deleted": True})
        assert "The fight changed" in (await asyncio.wait_for(asked, 60)).text
        assert await asyncio.to_thread(jobs[0].cancelled.wait, 60)
    finally:
        go_on.set()


@pytest.mark.parametrize("height", [0, 50, 100])
def test_marks_that_are_close_do_not_cover_each_other(height):
    places = apart([(10, height), (90, height), (92, height), (94, height)])
    assert places[:2] == [(10, height), (90, height)]
    assert [x for x, _ in places] == [10, 90, 92, 94]
    low, middle, high = sorted(y for _, y in places[1:])
    assert 0 <= low <= middle - 16 <= high - 32 <= 68


async def test_a_portrait_tells_of_criticals_fumbles_and_bad_luck(evening):
    await evening.start(DUEL.format(name="Ada", ground=GROUND, more=""), dice="typed")
    attacks = [12, 1, 1, 2, 2, 2]
    while attacks:
        question = (await evening.state())["questions"][0]
        is_own_roll = question["fighter"] == "ada" and "sides" in question
        if is_own_roll and question["purpose"] == "attack":
            await evening.answer(roll=attacks.pop(0))
        else:
            await evening.answer(**({"roll": 2} if "sides" in question else {}))
    await evening.override("end", winner="Us")
    for path in ("", "/players"):
        page = await get(evening, path)
        assert "Excelled 1 time." in page
        assert "Fumbled 2 times." in page
        assert "worse than on 99 evenings" in page


async def test_a_corrected_die_changes_the_story(evening):
    await start(evening)
    while not (rolls := (await evening.state())["rolls"]):
        await evening.answer()
    await evening.override("end", winner="Us")
    before = replay_in(await get(evening))["frames"]
    await evening.do("correct", id=rolls[-1]["id"], roll=3 if rolls[-1]["rolled"] != 3 else 4)
    if not (await evening.state())["over"]:
        await evening.override("end", winner="Us")
    assert replay_in(await get(evening))["frames"] != before


async def test_players_see_it_only_while_it_is_shown_and_the_curve_only_if_chosen(
    evening, simulated
):
    await start(evening)
    phone, screen = await evening.phone("ada"), await evening.open("screen")
    await evening.do("play")

    async def is_shown():
        page = (await screen.client.get("/screen/review")).text
        file = await phone.client.get("/play/review/file")
        signs = {
            "Victory" in page,
            file.is_success,
            *(bool(it.view["review"]) for it in (phone, screen)),
        }
        assert len(signs) == 1
        return signs.pop()

    assert not await is_shown()
    await share(evening, show=True)
    assert await is_shown()
    for path in ("/play/review", "/play/review/chart", "/play/review/file"):
        text = (await phone.client.get(path)).text
        assert "the life left in Us" in text
        assert not re.search("would win|Baron|baron", text)
    assert not simulated
    await share(evening, curve=True)
    assert "would win" in (await phone.client.get("/play/review/file")).text
    await evening.do("undo")
    assert not await is_shown()
    await evening.do("redo")
    assert await is_shown()
    await share(evening, show=False)
    assert not await is_shown()
    await share(evening, show=True)
    await evening.gm.post(f"/fights/{evening.fight}/deleted", {"deleted": True})
    assert not await is_shown()
    problem(await evening.gm.client.get(f"/fights/{evening.fight}/review"), 404)


async def test_the_choices_survive_a_restart_and_the_next_fight_takes_the_screen(tmp_path):
    path = tmp_path / "own" / "campaign.sqlite3"
    with Campaign(path) as campaign:
        async with open_evening(campaign) as evening:
            await start(evening)
            await evening.do("play")
            await share(evening, show=True, curve=True)
            before = replay_in(await get(evening, "/players"))
    with Campaign(path) as campaign:
        async with open_evening(campaign) as evening:
            evening.fight = 1
            screen = await evening.open("screen")
            page = (await screen.client.get("/screen/review")).text
            assert replay_in(page) == before
            assert 'data-chart="/screen/review/chart"' in page
            await start(evening)
            await evening.do("play")
            assert screen.view["review"] is None


async def test_names_stay_text_also_in_the_embedded_data(evening):
    name = '</script><script src="/static/x.js"></script><b>'
    await start(evening, name)
    await evening.do("play")
    for path in ("", "/players", "/players/file"):
        page = await get(evening, path)
        assert '"/static/x.js"' not in page
        assert "</script><b>" not in page
        assert name in {each["name"] for each in replay_in(page)["tokens"]}
        assert "</script>" not in json.dumps(replay_in(page)["frames"] + replay_in(page)["parts"])


async def test_what_is_covered_at_the_end_is_in_no_moment_and_no_pixel_of_the_file(evening):
    await start(evening)
    picture = Image.new("RGB", (400, 400), "green")
    picture.paste("red", (0, 200, 400, 400))
    picture.save(file := io.BytesIO(), "PNG")
    await evening.gm.client.post(f"/fights/{evening.fight}/map-file", content=file.getvalue())
    await evening.override("paint", terrain="danger", cells=[[8, 8]])
    for _ in range(4):
        await evening.answer()
    await evening.override("fog", cells=[[x, y] for x in range(10) for y in range(5, 10)])
    await evening.override("end", winner="Us")

    def reds(data):
        return Image.open(io.BytesIO(data)).convert("RGB").getextrema()[0][1] > 128

    own, theirs = replay_in(await get(evening)), replay_in(await get(evening, "/players/file"))
    assert any(each["danger"] for each in own["terrains"].values())
    assert reds((await evening.gm.client.get(own["pictures"][0])).content)
    assert all(each["fog"] and not each["danger"] for each in theirs["terrains"].values())
    (address,) = theirs["pictures"]
    assert not reds(base64.b64decode(address.partition(",")[2]))


async def test_a_crowd_is_counted_together(evening):
    crowd = DUEL.format(name="Ada", ground="", more="count = 40")
    await evening.start(re.sub("position.*", "", crowd), dice="digital")
    await evening.do("play")
    for path, name in (("", "Baron"), ("/players", "Stranger")):
        page = await get(evening, path)
        assert f"<h3>{name} 1\N{EN DASH}40" in page
        assert "Ada: dies in" in page or "Ada <small>dead" in page


async def test_the_fights_of_the_first_release_have_reviews(tmp_path):
    path = tmp_path / "old.sqlite3"
    path.write_bytes(lzma.decompress((FIXTURES / "0.1.0" / "campaign.sqlite3.xz").read_bytes()))
    with Campaign(path) as campaign:
        async with open_evening(campaign) as evening:
            over = [each.id for each in campaign.fights() if each.over]
            assert over
            for evening.fight in over:
                for page in ("", "/players/file?lang=de"):
                    assert len(replay_in(await get(evening, page))["frames"]) > 1
