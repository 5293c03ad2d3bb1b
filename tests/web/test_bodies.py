"""Which anatomy gets which silhouette, and what a body shows."""

import re
from types import SimpleNamespace

import pytest

from kampfrunde.core.base.records import Label
from kampfrunde.web.faces.silhouettes import silhouette
from kampfrunde.web.http.rendering import macros
from kampfrunde.wording.words import Words

HUMAN = ("Kopf", "Rumpf", "Linker Arm", "Rechter Arm", "linkes Bein", "rechtes Bein")
LEGS = ("left foreleg", "right foreleg", "left hind leg", "right hind leg")


def parts(names):
    return [
        SimpleNamespace(key=f"p{at}", name=Label(de=it, en=it), life=at, max_life=9, armour=None)
        for at, it in enumerate(names)
    ]


def test_a_groups_own_anatomy_is_known_by_the_names_of_its_parts():
    shapes = ("head", "chest", "left_arm", "right_arm", "left_leg", "right_leg")
    assert silhouette(parts(HUMAN)) == ("human", shapes)
    assert silhouette(parts(("head", "chest", "flank", *LEGS))).kind == "beast"


@pytest.mark.parametrize("names", [HUMAN[:-1], (*HUMAN, "Schwanz"), (*HUMAN, "Brust"), ("Kopf",)])
def test_any_other_has_its_parts_labelled_and_can_be_aimed_at(names):
    sheet = SimpleNamespace(id="it", parts=parts(names))
    html = str(macros("ennya/body.html", Words("de")).body(sheet, "It", [3] * len(names)))
    assert "<svg" not in html
    assert tuple(re.findall("<span>(.*?)</span>", html)) == names
    assert html.count("data-zone") == html.count("RS3") == len(names)


@pytest.mark.parametrize(("who", "kind"), [("Bandit", "human"), ("Wolf", "beast")])
def test_the_ready_made_anatomies_are_drawn(client, who, kind):
    fighters = (f'{{ template = "{who}", name = "{side}", side = "{side}" }}' for side in "AB")
    text = f'system = "ennya"\nfighters = [{", ".join(fighters)}]'
    fight = client.post("/api/v1/fights", json={"encounter": text}).json()
    assert client.get(f"/fights/{fight['id']}/sheets").text.count(f'class="body {kind}"') == 2
