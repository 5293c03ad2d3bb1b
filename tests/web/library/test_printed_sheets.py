"""Whatever a fight goes by is on the printed sheets."""

import re

import pytest

from support.web import Script

CHANGES = {
    "ennya-orks": {
        "left_handed": True,
        "changed_hands": True,
        "in_hand": 2,
        "level": "W20",
        "dodge": "W20",
        "toughness_bonus": 7,
        "damage_bonus": 7,
        "pace": 7,
        "size": 2,
        "prone_until": 9,
        "ready_in": 9,
        "shield.pk": "Z",
        "shield.ha": 1,
        "weapons.1.two_handed": True,
        "weapons.1.missile": True,
        "weapons.1.range": 97,
        "weapons.1.ammunition": 7,
        "weapons.1.ak": 17,
        "weapons.1.pk": "Z",
        "weapons.1.damage": "7W7",
        "weapons.1.ha": 1,
        "parts.chest.aim": 17,
        "parts.chest.armour.rs": 17,
        "parts.chest.armour.ha": 1,
        "parts.chest.bandaged": True,
    },
    "trauma-hinterhalt": {
        "in_hand": 2,
        "overview": 97,
        "dodge": 97,
        "armour": 17,
        "attributes.SE": 97,
        "lookout": True,
        "weapons.1.damage": "7W7",
        "weapons.1.delay": 17,
        "weapons.1.reach": None,
        "weapons.1.range": 97,
        "weapons.1.load": 7,
        "weapons.1.loaded": False,
        "weapons.1.ammunition": 7,
    },
}
FIGHTER = {
    "ennya-orks": {"weapons": ["Axt"], "shield": "Rundschild", "armour": "Kette"},
    "trauma-hinterhalt": {"weapons": ["Dolch"], "attributes": {"RA": 50, "SE": 50}},
}


@pytest.mark.parametrize("example", CHANGES)
def test_every_value_shows(client, example):
    script = Script(client, example)
    script.do(
        "override", verb="add", details={"who": {"name": "Zed", "life": 30} | FIGHTER[example]}
    )

    def sheet():
        page = client.get(f"/fights/{script.fight['id']}/sheets").text
        return page.split("<h2>Zed")[1].split("</article>")[0]

    for key, value in CHANGES[example].items():
        before = sheet()
        script.do("override", verb="set", details={"fighter": "zed", "key": key, "value": value})
        assert sheet() != before or value is None, key


@pytest.mark.parametrize("example", ["ennya-orks", "trauma-hinterhalt", "trauma-lagerhalle"])
def test_a_running_fight_prints_what_comes_next(client, example):
    script = Script(client, example, dice="digital")
    for _ in range(25):
        if not script.fight["questions"]:
            break
        address = f"/fights/{script.fight['id']}/sheets"
        assert "Als Nächstes" in client.get(f"{address}?lang=de").text
        page = client.get(address).text
        assert "<b>Next:</b>" in page
        assert "Rule switches" in page
        assert ("Embarrassing, but harmless" in page) == example.startswith("ennya")
        script.answer()


def test_effects_are_printed_and_secrets_only_from_a_fight(client, campaign):
    library = campaign.library("trauma")
    gives = {"kind": "condition", "name": "Bann"}
    rows = [{"range": "1+", "text": "Schramme", "effects": gives}]
    library.save_all("conditions", [{"name": "Bann", "secret": True}, {"name": "Ruß", "rounds": 7}])
    library.save("tables", {"name": "Wunden", "rows": rows})
    library.save("hits", {"wounds": {"type": "Stich", "table": "Wunden"}})
    library.save("rules", {"resolution": "tables"})
    spark = {"name": "Funke", "uses": 3, "effects": {"kind": "damage", "dice": "7W7"}}
    library.save("abilities", spark)
    ada = {"name": "Ada", "life": 9, "attributes": {"RA": 50, "SE": 50}, "notes": "Spionin"}
    ada |= {"abilities": "Funke", "used": {"Funke": 1}, "pools": {"Mut": 5}, "injuries": "Beule"}
    ada |= {"conditions": ["Bann", "Ruß"], "armour": {"Kopf": {"Stich": 4}}}
    character = library.save("characters", ada)
    between = client.get("/party/trauma/sheets").text
    draft = {"characters": [{"id": character, "name": "Ada"}], "opponents": [{"name": "Thug"}]}
    fight = client.post("/builder/trauma/begin", json={"draft": draft}).json()
    during = client.get(f"/fights/{fight}/sheets").text
    shown = (
        "Funke 2/3",
        "7W7",
        "Mut 5/5",
        "Beule",
        "Ruß · ",
        "Armour Kopf against Stich</span> <b>4",
    )
    for each in (*shown, "Wound table 1, Stich", "<td>1+</td>", "Schramme"):
        assert (each in between, each in during) == (True, True), each
    for each in ("Bann", "Spionin", "Ends after round 7"):
        assert (each in between, each in during) == (False, True), each


def test_attacks_are_counted_only_for_whoever_has_two_phases(client):
    script = Script(client, "trauma-taverne", dice="typed", opponents="person")

    def printed():
        page = client.get(f"/fights/{script.fight['id']}/sheets").text
        return re.findall(r"Attacks left</span> <b>(\d)", page)

    while script.question["purpose"] != "initiative":
        script.answer()
    script.answer(roll="EE")
    while script.question["purpose"] == "initiative":
        script.answer(roll="F")
    script.answer(verb="twice")
    assert printed() == ["2"]
    script.answer(roll="F")
    assert printed() == ["1"]


@pytest.mark.parametrize(("shots", "loaded"), [(1, True), (0, False)])
@pytest.mark.parametrize("page", ["/party/trauma", "/party/trauma/sheets"])
def test_a_weapon_without_ammunition_is_not_called_loaded(client, campaign, page, shots, loaded):
    ada = {"name": "Ada", "life": 9, "attributes": {"RA": 50, "SE": 50}}
    ada["weapons"] = [{"name": "Armbrust", "ammunition": shots}]
    campaign.library("trauma").save("characters", ada)
    assert bool(re.search(r"\b[Ll]oaded\b", client.get(page).text)) == loaded
