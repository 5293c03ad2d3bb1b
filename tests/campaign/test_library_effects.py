"""The library keeps conditions, abilities and tables fitting each other."""

import pytest

from kampfrunde import InputError
from kampfrunde.campaign.library.party import Party
from kampfrunde.core.schema.validation import as_written


def gives(name):
    return [{"kind": "condition", "name": name}]


def rolls_on(name):
    return [{"kind": "table", "name": name}]


def table(name, effects=(), text="Rumpf"):
    rows = [{"range": "1-6", "text": text, "effects": list(effects)}]
    return {"name": name, "dice": "1W6", "rows": rows}


def everything(library):
    own = (item for kind in library.kinds for item in library.items(kind) if item.id)
    return {item.id: as_written(item.record) for item in own}


@pytest.fixture
def ennya(campaign):
    return campaign.library("ennya")


@pytest.fixture
def trauma(campaign):
    return campaign.library("trauma")


MARIT = {"name": "Marit", "life": 18, "attributes": {"RA": 70, "SE": 60}}
BLADE = {"name": "Klinge", "ak": 3, "pk": "B", "damage": "1W8"}
SPELL = {"name": "Fluch", "rounds": 1}
W100 = {"rows": [{"range": "1-100", "text": "Au", "effects": gives("Juckreiz")}]}
USERS = {
    "conditions": {"name": "Ausschlag", "rounds": 2, "on_end": gives("Juckreiz")},
    "abilities": SPELL | {"effects": [{"kind": "end", "name": "juckreiz"}]},
    "tables": table("Pech", gives("Juckreiz")),
    "weapons": BLADE | {"on_hit": gives("Juckreiz")},
    "fumble_table": W100,
    "characters": {"name": "Ada", "life": 9, "conditions": ["Juckreiz"]},
    "opponents": {"name": "Wicht", "life": 9, "conditions": ["Juckreiz"]},
}


@pytest.mark.parametrize("skill", ["Dolch", "Fechten"])
def test_a_poisoned_weapon_that_nobody_carries_hinders_nothing(ennya, skill):
    ennya.save("conditions", {"name": "Juckreiz"})
    ennya.save("conditions", USERS["conditions"])
    ennya.save("weapons", BLADE | {"skill": skill, "on_hit": gives("Ausschlag")})
    ennya.save("characters", {"name": "Ada", "life": 9, "skills": {skill: "W12"}})
    assert ennya.item(ennya.save("abilities", SPELL)).record.name.de == "Fluch"
    assert ennya.faults() == []


@pytest.mark.parametrize("kind", USERS)
def test_an_unknown_condition_is_refused_with_the_likely_one(ennya, kind):
    ennya.save("conditions", {"name": "Juckreitz"})
    before = everything(ennya)
    for save in (lambda it: ennya.save(kind, it), lambda it: ennya.save_all(kind, [it])):
        with pytest.raises(InputError, match=r"(?i)'Juckreiz'.*did you mean 'Juckreitz'"):
            save(USERS[kind])
    assert everything(ennya) == before


@pytest.mark.parametrize("kind", USERS)
def test_what_is_named_cannot_be_deleted_and_passes_its_new_name_on(ennya, kind):
    itch = ennya.save("conditions", {"name": "Juckreiz"})
    user = ennya.save(kind, USERS[kind])
    before = everything(ennya)
    with pytest.raises(InputError, match=f"(?i){USERS[kind].get('name', 'fumble')}.*'Juckreiz'"):
        ennya.delete(itch)
    ennya.save("conditions", {"name": "Kribbeln"}, itch)
    assert "Kribbeln" in str(everything(ennya)[user])
    assert "uckreiz" not in str(everything(ennya))
    ennya.undo(ennya.last_change().id)
    assert everything(ennya) == before


def test_a_new_name_reaches_only_what_means_that_entry(ennya):
    ennya.save("conditions", {"name": "Pech"})
    luck = ennya.save("tables", table("Pech", [*rolls_on("Pech"), *gives("Pech")], text="Pech"))
    ennya.save("tables", everything(ennya)[luck] | {"name": "Los"}, luck)
    (row,) = ennya.item(luck).record.rows
    assert [row.text.de, *(each.name for each in row.effects)] == ["Pech", "Los", "Pech"]


def test_a_renamed_ability_keeps_its_uses_and_follows_a_renamed_weapon(ennya):
    blade = ennya.save("weapons", BLADE)
    spell = ennya.save("abilities", SPELL | {"uses": 3, "skill": "Klinge"})
    ennya.save("characters", {"name": "Ada", "life": 9, "abilities": "Fluch", "used": {"Fluch": 2}})
    ennya.save("weapons", BLADE | {"name": "Schneide"}, blade)
    ennya.save("abilities", everything(ennya)[spell] | {"name": "Bann"}, spell)
    (known,) = Party(ennya, "de").members()[0].sheet.abilities
    assert (known.name.de, known.left, known.definition.skill.de) == ("Bann", 1, "Schneide")


def test_a_change_is_refused_for_what_it_does_to_an_entry_that_names_it(ennya):
    inner = ennya.save("tables", table("Innen"))
    ennya.save("tables", table("Außen", rolls_on("Innen")))
    ennya.save("conditions", {"name": "Juckreiz", "on_tick": rolls_on("Außen")})
    for changed, cause in (
        (table("Innen", gives("Juckreiz")), "'Juckreiz' gives itself"),
        (table("Innen", [{"kind": "ignore_armour"}]), "Juckreiz.*ignore_armour"),
        (table("Innen") | {"dice": None}, "'Innen' cannot be rolled on"),
        (table("Innen") | {"rows": [{"range": n, "text": "-"} for n in "13"]}, "no row covers 2"),
    ):
        with pytest.raises(InputError, match=cause):
            ennya.save("tables", changed, inner)
    assert everything(ennya)[inner]["rows"][0]["effects"] == []


@pytest.mark.parametrize("order", [1, -1])
def test_imported_entries_may_name_each_other_in_any_order(ennya, order):
    chain = [{"name": "A", "on_tick": gives("B")}, {"name": "B", "on_tick": gives("C")}]
    ennya.save_all("conditions", [*chain, {"name": "C"}][::order])
    ennya.save_all("tables", [table("X", rolls_on("Y")), table("Y", rolls_on("X"))][::order])
    with pytest.raises(InputError, match="gives itself"):
        ennya.save_all("conditions", [{"name": "D"}, {"name": "C", "on_tick": gives("A")}])
    assert len(everything(ennya)) == 5


def test_an_effect_may_name_a_part_of_a_body_that_nobody_has(ennya):
    parts = [{"key": "stiel", "range": [1, 20], "share": 100, "role": "vital"}]
    body = ennya.save("anatomies", {"name": "Pilz", "parts": parts})
    ennya.save("abilities", SPELL | {"effects": {"kind": "damage", "dice": "1", "part": "stiel"}})
    ennya.save("characters", {"name": "Ada", "life": 9, "abilities": "Fluch"})
    assert len(Party(ennya, "de").members()) == 1
    with pytest.raises(InputError, match="'Fluch' needs 'Pilz'"):
        ennya.delete(body)


def test_traumas_hits_hold_on_to_their_tables_and_zones(trauma):
    hits = {"zones": "Zonen", "wounds": [{"zone": "Rumpf", "table": "Wunden"}]}
    zones = trauma.save("tables", table("Zonen"))
    with pytest.raises(InputError, match="unknown table 'Wunden'"):
        trauma.save("hits", hits)
    wounds, saved = trauma.save("tables", table("Wunden")), trauma.save("hits", hits)
    for each in (zones, wounds):
        with pytest.raises(InputError, match="needs"):
            trauma.delete(each)
    with pytest.raises(InputError, match="unknown zone 'Rumpf'"):
        trauma.save("tables", table("Zonen", text="Leib"), zones)
    trauma.save("tables", table("Wo"), zones)
    trauma.save("tables", table("Was"), wounds)
    assert everything(trauma)[saved] == {
        "zones": "Wo",
        "wounds": [{"zone": "Rumpf", "table": "Was"}],
    }


def test_armour_in_an_unknown_zone_is_refused_once_the_tables_count(trauma):
    trauma.save("tables", table("Zonen"))
    trauma.save("hits", {"zones": "Zonen"})
    marit = trauma.save("characters", MARIT | {"armour": {"Rumf": 2}})
    with pytest.raises(InputError, match=r"Marit.*'Rumf'"):
        trauma.save("rules", {"resolution": "tables"})
    trauma.save("characters", MARIT | {"armour": {"Rumpf": 2}}, marit)
    trauma.save("rules", {"resolution": "tables"})
    for kind in ("characters", "opponents"):
        with pytest.raises(InputError, match=r"Ole.*'Rumf'"):
            trauma.save(kind, MARIT | {"name": "Ole", "armour": {"Rumf": 2}})
