"""The start page of a returning GM, and who gets the hints."""

import re

import pytest

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.drafts import Draft, Drafts
from kampfrunde.web import campaign_routes
from kampfrunde.web.views.start_page import games
from support.drafts import HOSTILE, character, draft, post
from support.web import body, client_for


def start_example(client, name="trauma-hinterhalt"):
    return client.post("/fights/example", json={"example": name, "dice": "typed"})


def end(client, fight):
    body(client.post(f"/api/v1/fights/{fight}/commands", json={"do": "override", "verb": "end"}))


def listed(campaign):
    return games(campaign, campaign.fights(), "en")


def test_in_an_empty_campaign_the_examples_lead(client):
    page = client.get("/").text
    assert "data-system" not in page
    assert page.index("data-example") < page.index("/party/ennya") < page.index("/party/trauma")


def test_the_game_its_party_and_its_fights_come_before_the_examples(client, campaign):
    character(campaign, "Ada", wounds=7)
    character(campaign, "Bo", wounds=20, status="down")
    post(client, "saved", draft(title=HOSTILE, count=3))
    body(post(client, "begin", draft(title="Bridge")))
    body(start_example(client))
    page = client.get("/").text
    parts = ['data-system="ennya"', "13<small>/20", "<strong>down", "Bridge", "3 × Goblin"]
    places = [page.index(each) for each in (*parts, 'data-system="trauma"', "data-example")]
    assert places == sorted(places)
    assert "<xss" not in page


def test_without_a_party_the_game_played_last_leads(client, campaign):
    for name in ("ennya-orks", "trauma-hinterhalt"):
        body(start_example(client, name))
        assert name.startswith(listed(campaign)[0].system)


def test_the_partys_fight_is_the_one_to_go_on_with_until_it_is_over(client, campaign):
    character(campaign, "Ada")
    theirs = body(post(client, "begin", draft()))
    trials = [body(post(client, "begin", draft(), trial=True)) for _ in range(3)]
    assert [each.id for each in listed(campaign)[0].fights()] == [theirs, trials[2], trials[1]]
    end(client, theirs)
    assert [each.id for each in listed(campaign)[0].fights()] == [trials[2], trials[1]]
    for each in trials:
        end(client, each)
    assert listed(campaign)[0].to_go_on is None


def test_it_opens_no_fight_and_lists_the_oldest_only_when_asked(client, campaign, monkeypatch):
    monkeypatch.setattr(campaign_routes, "_MOST_IN_A_FOLD", 2)
    character(campaign, "Ada")
    for _ in range(6):
        body(post(client, "begin", draft(), anyway=True))
    monkeypatch.setattr(Campaign, "_journal", lambda *_: pytest.fail("A fight was opened."))
    monkeypatch.setattr(campaign.library("ennya"), "open_fight", campaign._journal)
    for address, expected in (("/", "65432"), ("/?every=true", "654321")):
        page = client.get(address).text
        assert "".join(re.findall(r'href="/fights/(\d)"', page)) == expected
        assert ("Show all 3" in page) == (address == "/")


def test_a_damaged_character_does_not_lock_the_gm_out(client, campaign):
    character(campaign, "Ada")
    damaged = character(campaign, "Bo")
    body(start_example(client))
    with campaign.database.transaction() as connection:
        connection.execute("UPDATE entries SET data = '{' WHERE id = ?", [damaged])
    campaign.close()
    with Campaign(campaign.path) as reopened, client_for(reopened) as again:
        page = again.get("/").text
    assert 'href="/fights/1"' in page
    assert "needs putting right" in page


def test_only_the_first_example_in_a_data_folder_gets_hints(client, campaign):
    assert not start_example(client, "no such").is_success
    assert ["X-First-Example" in start_example(client).headers for _ in range(2)] == [True, False]
    with Campaign(campaign.path.with_name("other.sqlite3")) as other, client_for(other) as later:
        assert "X-First-Example" not in start_example(later).headers


def test_whoever_has_played_before_gets_no_hints(client):
    body(post(client, "begin", draft()))
    assert "X-First-Example" not in start_example(client).headers


def test_a_fight_built_on_another_scene_loses_the_old_title(client, campaign):
    first, second = (body(client.post("/scenes", json={})) for _ in range(2))
    Drafts(campaign, "ennya").keep(Draft(title="At the ford", scene=first))
    assert "At the ford" in client.get(f"/builder/ennya?scene={first}").text
    assert "At the ford" not in client.get(f"/builder/ennya?scene={second}").text


def test_the_party_shows_what_the_running_fight_has_done_to_it(client, campaign):
    character(campaign, "Ada")
    commands = f"/api/v1/fights/{body(post(client, 'begin', draft(), dice='typed'))}/commands"
    blow = {"fighter": "ada", "amount": 4, "part": "Kopf"}
    body(client.post(commands, json={"do": "override", "verb": "damage", "details": blow}))
    assert "<span>head 2/6</span>" in client.get("/").text.lower()
    body(client.post(commands, json={"do": "undo"}))
    assert '<span class="troubles"></span>' in client.get("/").text
