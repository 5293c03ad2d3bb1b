"""A walk outlasts a corrected die and a restart."""

import pytest

from kampfrunde.campaign.campaign import Campaign
from support.fixtures import FIXTURES
from support.players import open_evening

pytestmark = pytest.mark.anyio

BRIDGE = (FIXTURES / "encounters/ennya-bruecke.toml").read_text("utf-8")


async def ways(evening):
    await evening.manage("show")
    screen = await evening.open("screen")
    return {each["name"]: each["path"] for each in screen.view["map"]["figures"] if each["path"]}


async def test_a_walk_outlasts_a_corrected_die_and_a_restart(tmp_path):
    with Campaign(tmp_path / "campaign.sqlite3", durable=False) as campaign:
        async with open_evening(campaign) as evening:
            await evening.start(BRIDGE, dice="players", opponents="tactics")
            await evening.answer(verb="walk", details={"to": "0,0"})
            await evening.answer(verb="attack", details={"target": "ork-1"})
            await evening.answer(roll=19)
            before, fight = await ways(evening), evening.fight
            assert list(before) == ["Hedda"]
            roll = next(it for it in (await evening.state())["rolls"] if str(it["rolled"]) == "19")
            await evening.do("correct", id=roll["id"], roll=18)
            assert await ways(evening) == before
    with Campaign(tmp_path / "campaign.sqlite3", durable=False) as campaign:
        async with open_evening(campaign) as evening:
            evening.fight = fight
            assert await ways(evening) == before
            page = (await evening.gm.client.get(f"/fights/{fight}")).text
            assert "on the way" in page
            settings = (await evening.gm.client.get(f"/fights/{fight}/dialog/table")).text
            assert 'data-path="rules.distance"' in settings
            assert 'data-path="rules.cover_penalty"' in settings


@pytest.mark.parametrize(
    ("kind", "keys"), [("weapons", ["reach", "range"]), ("opponents", ["pace"])]
)
def test_the_editors_have_the_values_for_distance(client, kind, keys):
    page = client.get(f"/library/ennya/{kind}/new").text
    assert [key for key in keys if f'name="{key}"' in page] == keys
