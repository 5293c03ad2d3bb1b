"""The catalogue's editors, filled in as a browser would."""

import pytest

from kampfrunde.campaign.library.party import Party
from kampfrunde.core.schema.provenance import MARK_KEYS, marks
from kampfrunde.core.schema.set_by_path import patched
from kampfrunde.core.schema.validation import as_written
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.formats.spreadsheets.exporting import export_csv
from kampfrunde.formats.spreadsheets.importing import read_import
from kampfrunde.systems import SYSTEMS
from kampfrunde.web.library.lists import address_of
from support.forms import Form
from support.web import body, problem

ADA = {
    "name": {"de": "Ada die Kühne", "en": "Ada the Bold"},
    "life": 30,
    "skills": {"Bow": "W10", "Kochen": "W6"},
    "experience": {"Bogen": 39},
    "wounds": {"head": 2},
    "modifiers": [{"value": -1}],
    "weapons": [{"name": "Bow", "ammunition": 5}, {"name": "Dolch", "ha": 2}],
    "armour": {"all": {"name": "Leder", "ha": 3}, "Kopf": {"name": "Kette", "ha": 1}},
}
SWORD = "/library/ennya/weapons/house?name=Florett"
FUMBLES = "/library/ennya/fumble_table"


@pytest.fixture
def library(campaign):
    return campaign.library("ennya")


def in_one_language(data, language):
    if isinstance(data, dict) and data.keys() == {"de", "en"}:
        return data[language]
    if isinstance(data, dict):
        kept = (key for key in data if key not in (*MARK_KEYS, "key"))
        return {key: in_one_language(data[key], language) for key in kept}
    return [in_one_language(each, language) for each in data] if type(data) is tuple else data


def start_of_a_fight(campaign, **ada):
    fighters = [{"name": "Ada", "life": 9, "side": "Us", **ada}, {"template": "Wolf", "side": "B"}]
    data = {"system": "ennya", "fighters": fighters}
    return build_encounter(data, "Test", "en", campaign.definitions)


@pytest.mark.parametrize("system", [each.name for each in SYSTEMS])
def test_every_house_entry_survives_its_form(client, campaign, monkeypatch, system):
    library = campaign.library(system)
    saved = []
    monkeypatch.setattr(type(library), "save", lambda _, kind, data, item_id: saved.append(data))
    assert client.get(f"/library/{system}").status_code == 200
    for key, kind in library.kinds.items():
        assert client.get(f"/library/{system}/{key}").status_code == 200
        for item in library.items(key):
            form = Form(client, address_of(library, item), "de")
            form.save(opened={}, seen=form.opened)  # As if every field had been typed again.
            assert kind.model.model_validate(saved.pop()) == item.record
            # And from the form alone, with no former entry or row to fall back on.
            if not kind.single:
                form.address = f"/library/{system}/{key}/new"
            form.fields |= {name: "" for name in form.fields if name.endswith(".was")}
            form.save(opened={}, seen=form.opened)
            typed, ours = kind.model.model_validate(saved.pop()), item.record
            assert in_one_language(typed.model_dump(), "de") == in_one_language(
                ours.model_dump(), "de"
            )


def test_saving_an_untouched_house_entry_leaves_it_ours(client, library):
    assert Form(client, SWORD).save() is None
    assert library.last_change() is None


def test_only_the_changed_value_becomes_the_groups(client, campaign, library):
    item_id = Form(client, SWORD).save({"damage": "1d4"})
    whose = {"ak": "published", "pk": "house", "damage": "own", "ha": "house"}
    assert marks(library.item(item_id).record) == whose
    encounter = start_of_a_fight(campaign, weapons=["Foil"])
    carried = encounter.start.fighters[0].weapons[0]
    assert (carried.damage, carried.name.de) == ("1W4", "Florett")
    assert {key: carried.mark(key) for key in whose} == whose
    assert carried.name in encounter.system.house_rules(encounter.start)[0].values["names"]

    Form(client, SWORD).save({"ak": "2", "ha": ""})
    assert marks(library.item(item_id).record) == {"ak": "own", "pk": "house", "damage": "own"}
    Form(client, SWORD).save({"pk": "b"})
    encounter = start_of_a_fight(campaign, weapons=["Foil"])
    assert carried.name not in encounter.system.house_rules(encounter.start)[0].values["names"]


def test_the_fights_dialog_marks_value_by_value(client):
    Form(client, "/library/ennya/weapons/house?name=Faust").save({"damage": "1W4"})
    fight = body(client.post("/api/v1/fights", json={"example": "ennya-duell"}), 201)
    subject = fight["fighters"][0]["id"]
    dialog = client.get(f"/fights/{fight['id']}/dialog/fighter", params={"subject": subject}).text
    labels = dialog.split("<label>")

    def is_marked(key):
        (label,) = (each for each in labels if f'data-path="weapons.Fist.{key}"' in each)
        return "mark house" in label

    assert (is_marked("ak"), is_marked("damage")) == (True, False)


def test_wear_set_in_a_fight_replaces_no_house_value(campaign):
    foil = start_of_a_fight(campaign, weapons=["Foil"]).start.fighters[0].weapons[0]
    assert patched(foil, "ha", 1)[0].mark("max_ha") == "house"
    assert patched(foil, "max_ha", 9)[0].mark("max_ha") == "own"
    assert patched(foil, "ak", 9)[0].mark("ak") == "own"


def test_values_that_equal_ours_can_be_confirmed(client, library):
    record = library.item(Form(client, SWORD).save(confirmed=True)).record
    assert marks(record) == {"ak": "published", "pk": "own", "damage": "own", "ha": "own"}


def test_a_copy_keeps_house_marks_and_is_not_published(client, library):
    form = Form(client, "/library/ennya/weapons/new?copy=Florett")
    record = library.item(form.save({"name": "Rapier", "ha": "7", "skill": ""})).record
    assert marks(record) == {"ak": "house", "pk": "house", "damage": "house", "ha": "own"}
    assert record.name.de == record.name.en == "Rapier"


@pytest.mark.parametrize("system", ["ennya", "trauma"])
def test_a_weapons_copy_is_used_with_the_same_skill(client, campaign, system):
    for original, name in (("Dolch", "Fang"), ("Fang", "Sting")):
        form = Form(client, f"/library/{system}/weapons/new?copy={original}")
        skill = campaign.library(system).item(form.save({"name": name})).record.skill
        assert (skill.de, skill.en) == ("Dolch", "Dagger")


def test_an_opponent_is_replaced_value_by_value(client, library):
    form = Form(client, "/library/ennya/opponents/house?name=Thief")
    whose = marks(library.item(form.save({"skills.0.value": "W12"})).record)
    assert [path for path in whose if whose[path] != "house"] == ["skills.Dolch"]
    form = Form(client, "/library/ennya/characters/new?copy=Dieb")
    ada = library.item(form.save({"name": "Ada"})).record
    assert (ada.source, ada.skills) == ("own", {"Dolch": "W12", "Wurfmesser": "W10"})


@pytest.mark.parametrize(
    "opponent", ["ennya/opponents/house?name=Wolf", "trauma/opponents/house?name=Krake"]
)
def test_s4_the_editor_takes_a_size(client, opponent):
    saved = Form(client, f"/library/{opponent}").save({"size": "4"})
    assert Form(client, f"/library/{opponent.split('house')[0]}{saved}").fields["size"] == "4"


def test_a_body_is_replaced_value_by_value(client, library):
    form = Form(client, "/library/ennya/anatomies/house?name=Mensch")
    tail = {"was": "", "name": "Tail", "range": "1", "share": "10", "role": "other"}
    changes = {f"parts.6.{key}": value for key, value in tail.items()}
    record = library.item(form.save(changes | {"parts.0.range": "2-3", "parts.5.aim": "-5"})).record
    assert {path for path, mark in marks(record).items() if mark == "own"} == {
        *("parts.right_leg.range", "parts.head.aim", "parts.tail.range", "parts.tail.share")
    }
    assert record.parts[5].name.de == "Kopf"


def test_a_table_is_replaced_row_by_row(client, campaign):
    effect = {"was": "", "kind": "prone", "rounds": "2"}
    changes = {f"rows.0.effects.0.{key}": value for key, value in effect.items()}
    Form(client, FUMBLES).save(changes | {"rows.0.text": "Trips.", "rows.0.when.melee": "true"})
    encounter = start_of_a_fight(campaign)
    assert as_written(encounter.start.fumble_table.rows[0]) == {
        "source": "own",
        "range": [1, 22],
        "text": "Trips.",
        "when": ["melee"],
        "effects": [{"kind": "prone", "rounds": 2}],
    }
    live = encounter.system.restore(encounter.start).fumble_table
    assert (live.row(22).source, live.row(23).source) == ("own", "house")
    Form(client, FUMBLES).save(confirmed=True)
    assert set(marks(start_of_a_fight(campaign).start.fumble_table).values()) == {"own"}


@pytest.mark.parametrize(
    ("kind", "address", "changes"),
    [
        ("weapons", SWORD, {"damage": "1W4"}),
        ("opponents", "/library/ennya/opponents/house?name=Dieb", {"skills.0.value": "W12"}),
        ("fumble_table", FUMBLES, {"rows.0.text": "Trips."}),
    ],
)
def test_the_marks_survive_a_spreadsheet(client, library, kind, address, changes):
    record = library.item(Form(client, address).save(changes)).record
    content = export_csv(library.system, kind, [record], "de")
    (again,) = read_import(content, library.system, kind).entries
    assert marks(type(record).model_validate(again)) == marks(record)


def test_what_the_form_does_not_show_is_kept(client, library):
    item_id = library.save("characters", ADA)
    before = as_written(library.item(item_id).record)
    form = Form(client, f"/library/ennya/characters/{item_id}")
    swapped = {"weapons.0.name": "Dolch", "weapons.1.name": "Bogen"}
    outcome = form.submit({"name": "Ada the Wise", "armour.head": "Platte", **swapped})
    assert outcome["go"] == "/party/ennya"
    assert as_written(library.item(item_id).record) == before | {
        "name": {"de": "Ada die Kühne", "en": "Ada the Wise"},
        "weapons": before["weapons"][::-1],
        "armour": {"all": {"name": "Leder", "ha": 3}, "Kopf": {"name": "Platte"}},
    }


PARTS = ("right_leg", "left_leg", "right_arm", "left_arm", "chest", "head")
# As a fight leaves her: it lists the armour part by part.
BATTERED = {
    "name": "Ada",
    "life": 30,
    "weapons": [{"name": "Dolch", "ha": 0}, {"name": "Dolch", "ha": 2}],
    "shield": {"name": "Rundschild", "ha": 0},
    "armour": dict.fromkeys(PARTS, "Leder")
    | {"chest": {"name": "Leder", "ha": 0}, "left_arm": {"name": "Leder", "ha": 1}}
    | {"head": {"name": "Kette", "ha": 2}},
}


def equipment(campaign):
    """Each piece's name, and its HA unless it is whole."""
    sheet = Party(campaign.library("ennya"), "de").members()[0].sheet
    pieces = {"first": sheet.weapons[0], "second": sheet.weapons[1], "shield": sheet.shield}
    pieces |= {part.key: part.armour for part in sheet.parts}
    return {
        key: it and (it.name.de if it.ha == it.max_ha else f"{it.name.de} {it.ha}")
        for key, it in pieces.items()
    }


SUIT = [part for part in PARTS if part != "head"]
EXCHANGES = [
    ({"life": "31"}, {}),
    ({"renew.weapons.0.name": "true"}, {"first": "Dolch"}),
    ({"renew.weapons.1.name": "true"}, {"second": "Dolch"}),
    ({"weapons.0.was": ""}, {"first": "Dolch"}),
    ({"weapons.0.name": "", "weapons.2.name": "Dolch"}, {"first": "Dolch 2", "second": "Dolch"}),
    ({"renew.shield": "true"}, {"shield": "Rundschild"}),
    ({"renew.armour.chest": "true"}, {"chest": "Leder"}),
    ({"renew.armour.head": "true"}, {"head": "Kette"}),
    ({"renew.armour.all": "true"}, dict.fromkeys(SUIT, "Leder")),
    ({"armour.all": "Platte"}, dict.fromkeys(SUIT, "Platte")),
    ({"armour.all": "Kette", "armour.head": ""}, dict.fromkeys(SUIT, "Kette")),
    ({"armour.all": "", "armour.left_arm": "Leder"}, dict.fromkeys(set(SUIT) - {"left_arm"})),
    ({"armour.chest": "Leder"}, {}),
    ({"armour.head": ""}, {"head": "Leder"}),
]


@pytest.mark.parametrize(("changes", "exchanged"), EXCHANGES)
def test_only_what_is_renewed_or_exchanged_loses_its_wear(client, campaign, changes, exchanged):
    item_id = campaign.library("ennya").save("characters", BATTERED)
    before = equipment(campaign)
    Form(client, f"/library/ennya/characters/{item_id}").save(changes)
    assert equipment(campaign) == before | exchanged


def test_what_a_fight_destroyed_is_replaced(client, campaign):
    ada = {"name": "Ada", "life": 30, "weapons": ["Axt"], "shield": "Rundschild", "armour": "Leder"}
    item_id = campaign.library("ennya").save("characters", ada)
    begun = {"draft": {"opponents": [{"name": "Wolf"}]}, "dice": "typed"}
    commands = f"/api/v1/fights/{body(client.post('/builder/ennya/begin', json=begun))}/commands"
    for key in ("weapons.1.ha", "shield.ha", "parts.chest.armour.ha"):
        details = {"fighter": "ada", "key": key, "value": 0}
        body(client.post(commands, json={"do": "override", "verb": "set", "details": details}))
    body(client.post(commands, json={"do": "override", "verb": "end"}))
    form = Form(client, f"/library/ennya/characters/{item_id}")
    assert form.page.count("Destroyed") == 3
    form.save({"renew.weapons.0.name": "true", "renew.shield": "true", "armour.all": "Kette"})
    new = {"first": "Axt", "second": "Faust", "shield": "Rundschild"}
    assert equipment(campaign) == new | dict.fromkeys(PARTS, "Kette")


def test_the_form_shows_the_suit_and_what_is_worn(client, library):
    form = Form(client, f"/library/ennya/characters/{library.save('characters', BATTERED)}")
    picked = {key: it for key, it in form.fields.items() if key.startswith("armour.")}
    assert picked == {"armour.all": "Leder", "armour.head": "Kette"}
    assert form.page.count("Destroyed") == 3
    assert form.page.count("HA 2/") == 2
    assert form.page.count("Replace with new") == 7


def test_a_worn_suit_goes_onto_another_body(client, campaign, library):
    form = Form(client, f"/library/ennya/characters/{library.save('characters', BATTERED)}")
    form.save({"anatomy": library.items("anatomies")[1].record.name.de})
    parts = Party(campaign.library("ennya"), "de").members()[0].sheet.parts
    worn = {it.key: it.armour.ha for it in parts if it.armour.ha != it.armour.max_ha}
    assert worn == {"chest": 0, "head": 2}


def test_an_old_form_does_not_overwrite_a_change_from_elsewhere(client, library):
    item_id = library.save("characters", ADA)
    first, second = (Form(client, f"/library/ennya/characters/{item_id}") for _ in range(2))
    worn = [{"name": "Bow", "ammunition": 1}, ADA["weapons"][1]]
    library.save("characters", ADA | {"wounds": {"head": 5}, "life": 31, "weapons": worn}, item_id)
    first.save({"weapons.2.name": "Axt"})
    ada = library.item(item_id).record
    assert (ada.wounds, ada.life, ada.weapons[0].ammunition) == ({"head": 5}, 31, 1)

    assert "changed elsewhere" in second.submit({"life": "40"})["errors"]["life"]
    assert library.item(item_id).record == ada
    second.save()
    assert library.item(item_id).record == ada.model_copy(update={"life": 40})


NEW_ADA = {"name": "Ada", "life": "20"}
MISTAKES = [
    (SWORD, {"ak": "x", "damage": "", "pk": "7"}, {"ak": "x", "damage": "empty", "pk": "7"}),
    (SWORD, {"ammunition": "3"}, {"ammunition": "'Ammunition' is for missile"}),
    ("ennya/characters/new", {}, {"name": "empty", "life": "empty"}),
    ("ennya/characters/new", NEW_ADA | {"parts.head": "0"}, {"parts.head": "1"}),
    ("ennya/characters/new", NEW_ADA | {"skills.0.value": "W8"}, {"skills": "choose"}),
    (
        "ennya/characters/new",
        NEW_ADA | {"skills.1.was": "", "skills.1.name": "Axt", "skills.1.value": "W7"},
        {"skills.1.value": "not a level"},
    ),
    ("ennya/characters/new", NEW_ADA | {"weapons.0.name": "Gone"}, {"weapons.0.name": "unknown"}),
    (
        "trauma/characters/new",
        {"name": "Ada", "attributes.RA": "50"},
        {"life": "empty", "attributes.SE": "empty"},
    ),
    ("trauma/weapons/house?name=Dolch", {"reach": "1", "range": "9"}, {"reach": "either"}),
    ("trauma/weapons/house?name=Faust", {"delay": "5"}, {"": "natural"}),
    ("ennya/anatomies/house?name=Mensch", {"parts.0.range": "2-3"}, {"parts.0.range": "covers 1;"}),
    ("ennya/anatomies/house?name=Mensch", {"parts.2.share": ""}, {"parts.2.share": "empty"}),
    (FUMBLES, {"rows.0.range": "1-30"}, {"rows.0.range": "two rows cover 23-30"}),
    (FUMBLES, {"rows.1.range": "24"}, {"rows.1.range": "covers 23;"}),
    (FUMBLES, {"rows.1.effects.0.rounds": ""}, {"rows.1.effects.0.rounds": "empty"}),
    (
        FUMBLES,
        {"rows.1.effects.0.kind": "ignore_armour", "rows.1.effects.0.rounds": ""},
        {"rows.1.effects.0.kind": "needs a hit"},
    ),
    ("trauma/rules", {"round_seconds": "3"}, {"round_seconds": "2"}),
]


def test_an_error_is_beside_its_field(client, library):
    for address, changes, errors in MISTAKES:
        form = Form(client, address if address.startswith("/") else f"/library/{address}")
        found = form.submit(changes).get("errors", {})
        assert found.keys() == errors.keys(), changes
        assert all(errors[path] in found[path] for path in errors), found
    assert library.last_change() is None


def test_a_name_that_is_taken_and_an_entry_that_is_needed(client, library):
    new = {"name": "<b>Sling</b>", "ak": "3", "pk": "A", "damage": "W4"}
    item_id = Form(client, "/library/ennya/weapons/new").save(new)
    assert "already" in Form(client, "/library/ennya/weapons/new").submit(new)["errors"]["name"]
    library.save("characters", NEW_ADA | {"weapons": [new["name"]]})
    form = Form(client, f"/library/ennya/weapons/{item_id}")
    form.save({"name": "<b>Sling</b> 2"})
    assert library.items("characters")[0].record.weapons[0].name == "<b>Sling</b> 2"
    for page in ("", "/weapons", "/characters", "/characters/new", f"/weapons/{item_id}"):
        assert "<b>Sling" not in client.get(f"/library/ennya{page}").text


def test_taking_a_house_entrys_name_is_said_and_taken_back(client, library):
    new = {"name": "Foil", "ak": "3", "pk": "A", "damage": "W4"}
    outcome = Form(client, "/library/ennya/weapons/new").submit(new, then="next")
    assert "replaces the house entry" in outcome["told"]
    change = library.last_change().id
    assert f'id="undo" data-change="{change}"' in client.get(outcome["go"]).text
    assert "replaces" not in Form(client, SWORD).submit({"ak": "4"})["told"]
    sling = Form(client, "/library/ennya/weapons/new").submit(new | {"name": "Sling"})
    assert "replaces" not in sling["told"]
    renamed = Form(client, f"/library/ennya/weapons/{sling['id']}").submit({"name": "Axe"})
    assert "replaces the house entry" in renamed["told"]


def test_bringing_back_an_entry_of_a_taken_name_is_said_and_taken_back(client, library):
    def set_deleted(item_id, deleted):
        sent = {"item": item_id, "deleted": deleted}
        return body(client.post("/library/ennya/deleted", json=sent))

    first = library.save("characters", {"name": "Ada", "life": 10})
    assert [set_deleted(first, deleted) for deleted in (True, False, True)] == ["", "", ""]
    second = library.save("characters", {"name": "ada", "life": 20})
    assert 'Your entry of that name is now under "Deleted"' in set_deleted(first, False)
    client.post("/library/ennya/undo", json={"change": library.last_change().id})
    assert [each.id for each in library.items("characters")] == [second]


def test_house_values_are_restored_and_that_is_taken_back(client, library):
    item_id = Form(client, SWORD).save({"damage": "1W4"})
    for deleted, damage in ((True, "1W2"), (False, "1W4")):
        client.post("/library/ennya/deleted", json={"item": item_id, "deleted": deleted})
        assert Form(client, SWORD).fields["damage"] == damage
        assert ("Bring back" in client.get("/library/ennya/weapons").text) == deleted


@pytest.mark.parametrize("system", [each.name for each in SYSTEMS])
def test_every_switch_is_explained(client, campaign, system):
    explanations = Form(client, f"/library/{system}/rules").page.split('class="explained"')[1:]
    assert len(explanations) == len(campaign.library(system).kinds["rules"].model.model_fields)
    assert all('class="mark' in each.partition("</div>")[0] for each in explanations)


def test_only_the_changed_switches_are_set(client, campaign):
    Form(client, "/library/ennya/rules").save({"defender_critical": "", "failed_aim": "miss"})
    rules = campaign.library("ennya").definitions()["rules"]
    assert as_written(rules) == {"defender_critical": False, "failed_aim": "miss"}


def test_what_is_not_there(client):
    for path in ("mounts", "weapons/7", "weapons/house?name=x", "rules/x?name=x"):
        assert problem(client.get(f"/library/ennya/{path}"), 404).startswith("no_such_")
