"""The pages stay small, and every entry can be found, however long the catalogue is."""

import re

import pytest

from kampfrunde.campaign.campaign import Campaign
from support.web import Script, body, client_for

COUNT = 1500
LARGEST_PAGE = 200_000


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    values = {
        "weapons": {"ak": 2, "pk": "B", "damage": "1W6"},
        "armours": {"rs": 1},
        "opponents": {"life": 9},
    }
    with Campaign(tmp_path_factory.mktemp("large") / "c.sqlite3") as campaign:
        for kind, rest in values.items():
            names = ({"de": f"Größe {n} {kind}", "en": f"Size {n} {kind}"} for n in range(COUNT))
            campaign.library("ennya").save_all(kind, [{"name": each, **rest} for each in names])
        with client_for(campaign) as client:
            yield client


def listed(client, **query):
    page = client.get("/library/ennya/weapons", params=query).text
    return re.findall(r'<th scope="row"><a [^>]*>([^<]*)', page)


def offered(client, address, **query):
    return re.findall(r'<option value="([^"]*)"', client.get(address, params=query).text)


def test_no_page_grows_with_the_catalogue(client):
    fight = Script(client).fight
    dialog = f"/fights/{fight['id']}/dialog"
    pages = ["", "/weapons", "/opponents", "/weapons/new", "/opponents/new", "/characters/new"]
    addresses = [f"/library/ennya{each}" for each in pages] + ["/builder/ennya", f"{dialog}/add"]
    for address in (*addresses, f"{dialog}/fighter?subject={fight['fighters'][0]['id']}"):
        page = client.get(address)
        assert page.status_code == 200
        assert len(page.content) < LARGEST_PAGE, address
        assert f" {COUNT // 2} " not in page.text, address


def test_the_pages_of_a_list_have_every_match_once(client):
    pages = [listed(client, search="size 1", page=number) for number in range(1, 9)]
    assert {len(each) for each in pages[:-1]} == {100}
    wanted = [f"Size {n} weapons" for n in range(COUNT) if "1" in str(n)]
    assert sorted(name for each in pages for name in each) == sorted(wanted)
    assert listed(client, search="size 1", page=99) == pages[-1]
    assert listed(client, search="size 1", page=-1) == pages[0]


def test_a_search_takes_words_in_any_order_spelling_and_language(client):
    assert listed(client, search="1499 GROESSE") == ["Size 1499 weapons"]
    assert listed(client, search="size 14 weapons")[0] == "Size 14 weapons"
    nothing = client.get("/library/ennya/weapons", params={"search": "<b>x"}).text
    assert "No name matches" in nothing
    assert "<b>x" not in nothing


def test_an_editor_takes_typed_names(client):
    offers = "/library/ennya/offers"
    assert offered(client, offers, source="armours", search="1234") == ["Size 1234 armours"]
    assert offered(client, offers, source="skills", search="1234") == ["Size 1234 weapons"]
    fields = {"name": "Ada", "life": "9", "anatomy": "Mensch", "armour.all": "size 7 armours"}
    fields |= {"weapons.0.was": "", "weapons.0.name": "Size 1234 weapon"}
    address = "/library/ennya/characters/new"
    refused = body(client.post(address, json={"fields": fields, "opened": {}}))
    assert "did you mean 'Size 1234 weapons'" in refused["errors"]["weapons.0.name"]
    fields["weapons.0.name"] += "s"
    saved = body(client.post(address, json={"fields": fields, "opened": {}}))
    page = client.get(f"/library/ennya/characters/{saved['id']}").text
    assert 'name="weapons.0.name" value="Size 1234 weapons"' in page
    assert 'name="armour.all" value="Size 7 armours"' in page


def test_the_builder_lists_its_draft_and_the_matches(client):
    draft = {"opponents": [{"name": "Größe 999 opponents", "count": 2}]}
    client.post("/builder/ennya/draft", json={"draft": draft})
    page = client.get("/builder/ennya", params={"search": "1234"}).text
    names = re.findall(r'data-opponent="([^"]*)"', page)
    assert names == ["Size 1234 opponents", "Size 999 opponents"]


def test_a_fights_dialogs_find_opponents_and_weapons(client):
    script = Script(client)
    dialog = f"/fights/{script.fight['id']}/dialog"
    page = client.get(f"{dialog}/add", params={"subject": "1234"}).text
    assert re.findall(r'name="who" value="([^"]*)"', page) == ["Size 1234 opponents"]
    (weapon,) = offered(client, f"{dialog}/weapons", subject="1234")
    details = {"fighter": script.fight["fighters"][0]["id"], "weapon": weapon}
    assert script.do("override", verb="equip", details=details)["events"]


def test_an_imports_preview_names_only_the_first_that_it_replaces(client):
    rows = "".join(f"Größe {n} weapons;3;B;1W8\n" for n in range(COUNT))
    content = f"Waffe;AK;PK;Schaden\n{rows}".encode()
    page = client.post("/import/ennya/preview?kind=weapons", content=content).text
    assert f"and {COUNT - 50:,} more" in page
    assert f" {COUNT // 2} " not in page
