"""The guided page for TRAUMA's hits (X8), through its routes."""

import html
import re

import pytest

from kampfrunde.core.schema.validation import as_written
from support.web import body, problem

GUIDE = "/import/trauma/hits"
ZONES = "1-18 Rumpf\n19-20 Kopf"


def paste(client, content, step, kind="tables", **query):
    return client.post(
        "/import/trauma", content=content, params={"kind": kind, "step": step, **query}
    )


def save(client, step, fields):
    listed = {name: value if isinstance(value, list) else [value] for name, value in fields.items()}
    return client.post(GUIDE, json={"step": step, "fields": listed})


def page(client, **query):
    response = client.get(GUIDE, params=query)
    assert response.status_code == 200, response.text
    return html.unescape(response.text)


@pytest.fixture
def library(campaign):
    return campaign.library("trauma")


def hits(library):
    return as_written(library.items("hits")[0].record)


def test_only_a_game_with_such_hits_has_it(client):
    assert GUIDE in client.get("/library/trauma").text
    assert "hit-guide" not in client.get("/library/ennya").text
    assert client.get("/import/ennya/hits").status_code == 404


def test_it_goes_on_where_it_was_left_and_one_undo_takes_a_step_back(client, library):
    assert "Where does a blow land?" in page(client)
    assert body(paste(client, ZONES, "zones")) == f"{GUIDE}?step=zones"
    assert hits(library) == {"zones": "Trefferzonen"}
    assert "Who is armoured where?" in page(client)
    assert "19-20" in page(client, step="zones")
    library.undo(library.last_change().id)
    assert (hits(library), library.items("tables")) == ({}, [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1-5 Rumpf\n6-7 Kopf", "no dice"),
        ("A\n1-20 Kopf\nB\n1-20 Kopf", "several: A, B"),
        ("1-20 Rumpf", "unknown zone 'Kopf'"),
    ],
)
def test_zones_that_cannot_be_used_are_refused_in_the_preview(client, library, content, cause):
    paste(client, ZONES, "zones")
    paste(client, "1+ Beule", "wounds", zone="Kopf")
    before = hits(library), library.items("tables")
    preview = client.post("/import/trauma/preview?kind=tables&step=zones", content=content)
    assert cause in html.unescape(preview.text)
    problem(paste(client, content, "zones"), 422)
    assert (hits(library), library.items("tables")) == before


def test_armour_needs_only_a_name_and_knows_the_zones(client, library):
    paste(client, ZONES, "zones")
    body(paste(client, "Name;Kopf;Rumpf\nSöldner;0;3 (Stich: 1)", "armour", "opponents"))
    (mercenary,) = (item.record for item in library.items("opponents") if item.id)
    assert (mercenary.life, len(mercenary.protection)) == (16, 3)
    assert "Kopf: 0, Rumpf: 3, Rumpf (Stich: 1)" in page(client, step="armour")
    for content, cause in (
        ("Name;Kopf\nSöldnr;1", "'Söldner'"),
        ("Name;RS\nSöldner;Arm: 1", "'Arm'"),
    ):
        assert cause in paste(client, content, "armour", "opponents").json()["error"]


def test_a_wound_table_goes_before_wider_rules_and_can_be_moved(client, library):
    paste(client, ZONES, "zones")
    paste(client, "1-6 Kratzer\n7-12 Riss", "wounds")
    paste(client, "Kopfwunden\n1+ Beule", "wounds", zone="Kopf")
    paste(client, "Kopfwunden\n1+ Riss", "wounds")
    head, rest = {"zone": "Kopf", "table": "Kopfwunden"}, {"table": "Wunden"}
    assert hits(library)["wounds"] == [head, rest]
    assert [each.record.dice for each in library.items("tables")].count(None) == 2
    assert "Never applies" not in page(client, step="wounds")
    form = {"zone": ["Kopf", "", ""], "type": ["", " ", "x"], "table": ["Kopfwunden", "Wunden", ""]}
    save(client, "wounds", form | {"up": "1"})
    assert hits(library)["wounds"] == [rest, head]
    shown = page(client, step="wounds")
    assert "Never applies" in shown
    editor = re.search(r'href="([^"]+)">Give the rows effects', shown)[1]
    assert "Kratzer" in client.get(editor).text


def test_the_sample_hit_follows_all_that_was_entered(client, library):
    paste(client, "W20;Zone\n1-20;Kopf", "zones")
    paste(client, "Name;Kopf\nSöldner;5 (Hacken: 3)", "armour", "opponents")
    paste(client, "Waffe;Schaden;Typ;Durchschlag\n<Beil>;4;Hacken;1", "weapons", "weapons")
    paste(client, "Schaden;Wunde;Effekt\n1-7;a;-\n8;Riss;Blutung\n9+;b;-", "wounds", type="Hacken")
    grades = ("E", "Ee", "EE")
    save(
        client,
        "grades",
        {f"add.{it}": "1" for it in grades} | {f"multiply.{it}": "2" for it in grades},
    )
    save(client, "defence", {"defence": "none"})
    save(client, "death", {"life": "on", "dead_at": "-100"})
    assert "&lt;Beil&gt;" in client.get(GUIDE).text
    sample = " ".join(re.findall("<li>(.*?)</li>", page(client)))
    assert "Kopf. (4 + 1) × 2 - armour 3 + pierce 1 = 8 damage" in sample
    assert all(each in sample for each in ("Riss", "Bleeding", "8/16"))
    assert library.items("rules")[0].record.resolution != "tables"
    save(client, "finish", {})
    assert library.items("rules")[0].record.resolution == "tables"
    assert "New fights are played by your tables" in page(client)


@pytest.mark.parametrize(
    ("step", "fields"),
    [
        ("zones", {"zones": "Nirgends"}),
        ("grades", {"multiply.EE": "1,5"}),
        ("defence", {"defence": "immer"}),
        ("death", {"dead_at": "100"}),
        ("wounds", {"zone": "", "type": "", "table": "Nirgends"}),
    ],
)
def test_a_bad_value_is_named_and_nothing_is_stored(client, library, step, fields):
    response = save(client, step, fields)
    problem(response, 422)
    assert "".join(fields.values()) in response.json()["error"]
    assert "key '" not in response.json()["error"]
    assert hits(library) == {}


def test_a_zone_that_a_wound_table_needs_stays_and_the_form_says_where(client, library):
    body(paste(client, ZONES, "zones"))
    body(paste(client, "Kopfwunden\n1+ Beule", "wounds", zone="Kopf"))
    error = save(client, "wounds", {"zone": "Ohr", "type": "", "table": "Kopfwunden"}).json()
    assert error["error"].startswith("Hits by tables, Wound tables, entry 1: ")


def test_names_that_the_catalogue_lacks_leave_their_column_unused(client, library):
    content = "Name;LP;RA;SE;Zauber;Notizen\nAda;9;50;50;Lichtlein;klug"
    preview = client.post("/import/trauma/preview?kind=characters", content=content).text
    assert re.search("'Zauber' was not read as.*'Lichtlein'", html.unescape(preview))
    problem(client.post("/import/trauma?kind=characters&column=4:abilities", content=content), 422)
    body(client.post("/import/trauma?kind=characters", content=content))
    (ada,) = library.items("characters")
    assert (ada.record.abilities, ada.record.notes) == ((), "klug")


def test_another_refusal_is_not_blamed_on_them(client):
    content = "Name;LP;RA;SE;Zauber;Waffen\nAda;9;50;50;Heiltrank;Löffel"
    preview = client.post("/import/trauma/preview?kind=characters", content=content).text
    assert "Löffel&#39;" in preview
    assert "was not read as" not in preview


def test_a_wound_table_named_after_a_zone_warns_before_it_holds_for_all(client):
    def warns(name, **query):
        query |= {"kind": "tables", "step": "wounds"}
        shown = client.post("/import/trauma/preview", content=f"{name}\n1+ Beule", params=query)
        assert shown.status_code == 200
        return "only meant for “Kopf”" in shown.text

    body(paste(client, ZONES, "zones"))
    assert warns("Kopfwunden")
    assert not warns("Kopfwunden", zone="Kopf")
    assert not warns("Andere Wunden")
    body(paste(client, "Kopfwunden\n1+ Beule", "wounds", zone="Kopf"))
    assert not warns("Kopfwunden")
