"""Care through the party's page, and the sheets to print."""

import json
import re
from html import unescape

import pytest

from kampfrunde.campaign.campaign import Campaign
from support.forms import Form
from support.party import Group
from support.web import Script, body, client_for, problem

ADA = {"name": "<i>Ada</i>", "life": 30, "weapons": ["Dolch"], "wounds": {"head": 9}}


def revision(client):
    return re.search(r'data-revision="(\w+)"', client.get("/party/ennya").text)[1]


def test_care_counts_once_and_time_asks_before_it_kills(client, campaign):
    fighter = f"c{campaign.library('ennya').save('characters', ADA)}"
    day = {"verb": "time", "details": {"minutes": "1 day"}}
    assert (
        problem(client.post("/party/ennya", json=day | {"revision": revision(client)}), 422)
        == "would_die"
    )
    aid = {"verb": "first_aid", "details": {"fighter": fighter}, "revision": revision(client)}
    reply = body(client.post("/party/ennya", json=aid))
    assert reply["told"].startswith("<i>Ada</i>: first aid holds for 24 h")
    assert "first aid holds for 24 h, then dies in 1 h" in reply["members"]
    assert "Only a healer or a healing spell" in reply["members"]
    assert 'aria-label="Where to heal"' in reply["members"]
    assert "<i>" not in reply["members"]
    problem(client.post("/party/ennya", json=aid), 409)
    body(client.post("/party/ennya", json=day | {"revision": revision(client)}))
    assert "dies in 1 h" in client.get("/party/ennya/sheets").text


@pytest.mark.parametrize(
    ("example", "words"), [("ennya-orks", "HA"), ("trauma-hinterhalt", "<span>RA</span> <b>68</b>")]
)
def test_a_fights_sheets_have_everyone(client, example, words):
    script = Script(client, example)
    for language in ("de", "en"):
        page = client.get(f"/fights/{script.fight['id']}/sheets?lang={language}").text
        assert page.count("<article>") == len(script.fight["fighters"])
        assert words in page


def test_an_unknown_system_has_no_page(client):
    problem(client.get("/party/dsa"), 404)


def test_the_pages_offer_to_redo_what_was_undone(client, campaign):
    library = campaign.library("ennya")
    library.save("characters", ADA)
    change = {"change": library.last_change().id}
    assert client.post("/library/ennya/undo", json=change).status_code == 204
    for page in ("/party/ennya", "/library/ennya", "/library/ennya/weapons"):
        text = client.get(page).text
        assert "↷ Redo: saving" in text
        assert "<i>" not in text
    assert client.post("/library/ennya/redo", json=change).status_code == 204
    assert 'data-told="Undone: saving' in client.get("/party/ennya").text
    problem(client.post("/library/ennya/redo", json=change), 409)


def test_the_pages_buttons_refill_and_take_wounds_off(client, campaign):
    hurt = {"life": 9, "attributes": {"RA": 50, "SE": 50}, "injuries": ["<i>Beule", "Riss"]}
    hurt |= {"pools": {"Mut": 5}, "spent": {"Mut": 3}}
    campaign.library("trauma").save_all("characters", [hurt | {"name": it} for it in "ABC"])

    def press(label):
        page = client.get("/party/trauma").text
        assert "<i>" not in page
        command = json.loads(unescape(re.search(f'data-command="([^"]*)">{label}<', page)[1]))
        command["revision"] = re.search(r'data-revision="(\w+)"', page)[1]
        return body(client.post("/party/trauma", json=command))["members"]

    assert press("Refill all").count("Mut 2/5") == 2
    assert press("Refill everyone").count("Mut 5/5") == 3
    page = press("Healed: Riss")
    assert (page.count("Healed: Riss"), page.count("Beule</button>")) == (2, 3)
    assert "Refill" not in page


def test_an_open_editor_undoes_nothing_that_a_fight_does_meanwhile(client, campaign):
    bo = {"name": "Bo", "life": 90, "attributes": {"RA": 50, "SE": 50}, "pools": {"Mut": 5}}
    bo |= {"abilities": [{"name": "Heiltrank", "uses": 3}], "armour": {"Kopf": 2}}
    group = Group(campaign, "trauma", bo | {"conditions": [{"name": "Blutung", "tick_in": 3}]})
    fight = group.fight()
    form = Form(client, f"/library/trauma/characters/{group.ids[0]}")
    for key, value in {"pools.1.left": 1, "abilities.1.left": 2, "injuries": ["Beule"]}.items():
        fight.override("set", fighter="bo", key=key, value=value)
    fight.override("condition", name="Blutung", fighters=["bo"])
    before = group.entry()
    form.save({"dodge": "33"})
    assert group.entry() == before | {"dodge": 33}
    Form(client, f"/library/trauma/characters/{group.ids[0]}").save({"dodge": "44"})
    assert group.entry() == before | {"dodge": 44}
    fight.undo()
    assert (len(before["conditions"]), group.entry()["conditions"]) == (2, before["conditions"][:1])


def test_a_change_whose_description_was_altered_can_still_be_undone(tmp_path):
    with Campaign(tmp_path / "c.sqlite3") as campaign:
        campaign.library("ennya").save("characters", ADA)
        campaign.database.rows("UPDATE changes SET what = ?", '{"key": "nonsense"}')
    with Campaign(tmp_path / "c.sqlite3") as campaign, client_for(campaign) as client:
        assert 'id="undo" data-change="1"' in client.get("/party/ennya").text
