"""Conditions, abilities, tables and TRAUMA's hits, entered in the editors."""

import re

import pytest

from kampfrunde.core.schema.validation import as_written
from support.forms import Form
from support.web import Script


def rows(key, *given):
    cells = (({"was": ""} | row).items() for row in given)
    return {f"{key}.{n}.{name}": it for n, row in enumerate(cells) for name, it in row}


def stored(campaign, system, item_id):
    return as_written(campaign.library(system).item(item_id).record)


def offered(form, name):
    options = re.search(rf'<select name="{name}">(.*?)</select>', form.page, re.DOTALL)[1]
    return re.findall(r'value="([^"]+)"', options)


SPARK = {"name": "Funke", "rounds": "2", "skill": "Spellcasting", "against": "W6"}
DAMAGE = rows("effects", {"kind": "damage", "dice": "1W6"})


def test_each_kind_has_its_own_field_for_a_name(client, campaign):
    table = {"name": "Laune", "dice": "1W2"} | rows("rows", {"range": "1-2", "text": "Nichts"})
    Form(client, "/library/ennya/tables/new").save(table)
    effects = rows(
        "effects",
        {"kind": "condition", "name": "Brennend", "condition_rounds": "3"},
        {"kind": "table", "table_name": "Laune"},
        {"kind": "pool", "pool_name": "Wut", "pool_amount": "-2", "who": "self"},
        {"kind": "heal", "dice": "2", "heal_part": "head"},
    )
    typed = SPARK | effects | rows("cost", {"name": "Mana", "value": "roll"})
    item_id = Form(client, "/library/ennya/abilities/new").save(typed)
    data = stored(campaign, "ennya", item_id)
    assert data["cost"] == {"Mana": "roll"}
    assert data["effects"] == [
        {"kind": "condition", "name": "Brennend", "rounds": 3},
        {"kind": "table", "name": "Laune"},
        {"kind": "pool", "name": "Wut", "amount": -2, "who": "self"},
        {"kind": "heal", "dice": "2", "part": "head"},
    ]
    again = Form(client, f"/library/ennya/abilities/{item_id}")
    assert effects.keys() <= again.fields.keys()
    again.save({"effects.1.kind": "end", "effects.1.name": "Schlaf", "effects.1.table_name": ""})
    changed = stored(campaign, "ennya", item_id)["effects"]
    assert changed == [data["effects"][0], {"kind": "end", "name": "Schlaf"}, *data["effects"][2:]]


def test_only_what_can_apply_is_offered(client):
    weapon, condition = (
        Form(client, f"/library/ennya/{it}/new") for it in ("weapons", "conditions")
    )
    assert {"extra_damage", "damage"} <= set(offered(weapon, "on_hit.new.kind"))
    assert {"extra_damage", "wound_self"}.isdisjoint(offered(condition, "on_tick.new.kind"))
    assert offered(weapon, "on_hit.new.part")[:2] == ["rolled", "hit"]
    assert "hit" not in offered(condition, "on_tick.new.part")
    assert "rolled" not in offered(weapon, "on_hit.new.heal_part")
    assert "Vergiftet" in offered(weapon, "on_hit.new.name")


def test_a_table_is_sorted_and_keeps_its_open_end(client, campaign):
    ranges = ("15+", "10-14", "2-9")
    typed = rows("rows", *({"range": each, "text": "Au"} for each in ranges))
    item_id = Form(client, "/library/trauma/tables/new").save({"name": "Wunden"} | typed)
    fields = Form(client, f"/library/trauma/tables/{item_id}").fields
    assert [fields[f"rows.{n}.range"] for n in range(3)] == ["2-9", "10-14", "15+"]
    assert "2-9 Au, 10-14 Au, 15+ Au" in client.get("/library/trauma/tables").text


def test_hits_modes_and_armour_by_zone(client, campaign):
    zones = rows("rows", {"range": "1", "text": "Kopf"}, {"range": "2-6", "text": "Rumpf"})
    Form(client, "/library/trauma/tables/new").save({"name": "Zonen", "dice": "1W6"} | zones)
    hits = {"zones": "Zonen"} | rows("wounds", {"zone": "Kpof", "table": "Zonen"})
    hits |= rows("multiply", {"name": "Ee", "value": "2"}, {"name": "EE", "value": "3"})
    form = Form(client, "/library/trauma/hits")
    [(path, text)] = form.submit(hits)["errors"].items()
    assert (path, "Kpof" in text) == ("wounds.0.zone", True)
    assert stored(campaign, "trauma", form.save({"wounds.0.zone": "Kopf"})) == {
        "zones": "Zonen",
        "multiply": {"Ee": 2, "EE": 3},
        "wounds": [{"zone": "Kopf", "table": "Zonen"}],
    }
    sabre = {"name": "Pallasch", "damage": "1W8"} | rows("modes", {"name": "Stoß", "pierce": "2"})
    item_id = Form(client, "/library/trauma/weapons/new").save(sabre)
    assert stored(campaign, "trauma", item_id)["modes"] == [{"name": "Stoß", "pierce": 2}]
    ada = {"name": "Ada", "life": "9", "attributes.RA": "50", "attributes.SE": "50"}
    ada |= {"notes": "Lügt oft."} | rows("protection", {"zone": "Kopf", "armour": "2"})
    item_id = Form(client, "/library/trauma/characters/new").save(ada)
    Form(client, f"/library/trauma/characters/{item_id}").save({"life": "10"})
    data = stored(campaign, "trauma", item_id)
    assert (data["protection"], data["notes"]) == ([{"zone": "Kopf", "armour": 2}], "Lügt oft.")


def second_effect(**effect):
    return SPARK | rows("effects", {"kind": "damage", "dice": "1"}, effect)


@pytest.mark.parametrize(
    ("editor", "typed", "path", "words"),
    [
        ("abilities/new", second_effect(kind="end", name="Pest"), "effects.1.name", "Pest"),
        ("abilities/new", second_effect(kind="table"), "effects.1.table_name", "empty"),
        ("abilities/new", second_effect(kind="ignore_armour"), "effects.1.kind", "Armour"),
        (
            "abilities/new",
            second_effect(kind="damage", dice="1", armour="true"),
            "effects.1.part",
            "Rolled",
        ),
        ("abilities/new", {"name": "Funke"}, "rounds", "In place of an attack"),
        ("abilities/new", SPARK | rows("cost", {"name": "", "value": "3"}), "cost", "'3'"),
        (
            "abilities/new",
            SPARK | rows("cost", {"name": "Mana", "value": "x"}),
            "cost.0.value",
            "x",
        ),
        (
            "abilities/new",
            SPARK | rows("cost", {"name": "Mana", "value": ""}),
            "cost.0.value",
            "empty",
        ),
        (
            "conditions/house?name=Vergiftet",
            rows("on_end", {"kind": "condition", "name": "Vergiftet"}),
            "on_end.0.name",
            "itself",
        ),
        (
            "tables/new",
            {"name": "T"}
            | rows("rows", {"range": "1-3", "text": "a"}, {"range": "6+", "text": "b"}),
            "rows.0.range",
            "4-5",
        ),
        (
            "characters/new",
            {"name": "Ada", "life": "9"}
            | rows("abilities", {"name": "Feuerball"})
            | rows("pools", {"name": "Mana"}),
            "pools.0.value",
            "empty",
        ),
        (
            "characters/new",
            {"name": "Ada", "life": "9"} | rows("abilities", {"name": "Feuerball"}),
            "abilities.0.name",
            "Pools",
        ),
    ],
)
def test_an_error_is_beside_its_field(client, campaign, editor, typed, path, words):
    errors = Form(client, f"/library/ennya/{editor}").submit(typed)["errors"]
    assert list(errors) == [path]
    assert words in errors[path]
    assert campaign.library("ennya").last_change() is None


def test_a_cycle_is_shown_where_this_condition_enters_it(client):
    gives = rows("on_end", {"kind": "condition", "name": "Vergiftet"})
    Form(client, "/library/ennya/conditions/new").save({"name": "Fieber", "rounds": "2"} | gives)
    back = rows("on_end", {"kind": "condition", "name": "Fieber"})
    errors = Form(client, "/library/ennya/conditions/house?name=Vergiftet").submit(back)["errors"]
    assert "Fieber" in errors["on_end.0.name"]


def test_a_form_is_read_back_before_it_has_a_name(client):
    form = Form(client, "/library/ennya/abilities/new", "de")
    assert "Dauer (Runden): bitte" in form.read_back()["missing"]
    assert (
        "Würfel" in form.read_back({"rounds": "2"} | rows("effects", {"kind": "heal"}))["missing"]
    )
    assert form.read_back(DAMAGE) == {
        "sentence": "Wirkt nach 2 Runden auf einen Gegner: 1W6 Schaden."
    }


def test_trying_gives_exact_odds_and_saves_nothing(client, campaign):
    library = campaign.library("ennya")
    library.save("characters", {"name": "Ada", "life": 9, "level": "W4"})
    library.save("opponents", {"name": "Sack", "life": 5})
    before = library.last_change()
    form = Form(client, "/library/ennya/abilities/new")
    typed = SPARK | DAMAGE | {"skill": "Singen", "against": "", "trial.user": "Ada"}
    told = form.read_back(typed | {"trial.target": "Sack"}, tried=True)
    # Only a 1 on the W4 fails, and a 5 or a 6 on the W6 fells the target.
    assert [number for _, number in told["figures"]] == ["75.0 %", "2.6", "25.0 %"]
    assert told["remarks"][0] == "Ada is untrained in Singen."
    healed = form.read_back({"at": "self", "skill": "", "effects.0.kind": "heal"}, tried=True)
    assert healed["figures"] == [["Works", "100 %"], ["Mean healing", "3.5"]]
    assert "Niemand" in form.read_back({"trial.user": "Niemand"}, tried=True)["remarks"][0]
    assert library.last_change() == before


@pytest.mark.parametrize("system", ["ennya", "trauma"])
def test_every_house_ability_can_be_tried(client, campaign, system):
    for item in campaign.library(system).items("abilities"):
        form = Form(client, f"/library/{system}/abilities/house?name={item.record.name.de}")
        told = form.read_back(tried=True)
        assert told["figures"], told


def test_a_fighter_is_untrained_until_the_skill_has_a_value(client):
    form = Form(client, "/library/ennya/characters/new", "de")
    assert "Zaubern" in offered(form, "skills.0.name")
    notes = form.read_back(rows("abilities", {"name": "Feuerball"}, {"name": "Heiltrank"}))["notes"]
    assert "Ungeübt: Zaubern" in notes["abilities.0"]["warning"]
    assert notes["abilities.1"]["warning"] == ""
    notes = form.read_back(rows("skills", {"name": "Zaubern", "value": "W10"}))["notes"]
    assert notes["abilities.0"]["warning"] == ""


@pytest.mark.parametrize("example", ["ennya-hexer", "trauma-krake"])
def test_a_fights_values_can_all_be_set_and_leave_effects_out(client, example):
    script, found = Script(client, example), set()
    everyone = [each["id"] for each in script.fight["fighters"]]
    script.do("override", verb="condition", details={"name": "Brennend", "fighters": everyone})
    for fighter in everyone:
        page = client.get(
            f"/fights/{script.fight['id']}/dialog/fighter", params={"subject": fighter}
        )
        for tag in re.findall(r"<input [^>]*data-path[^>]*>", page.text):
            path, value = (re.search(rf' {it}="([^"]*)"', tag)[1] for it in ("data-path", "value"))
            assert "on_hit" not in path
            if path.startswith(("conditions.", "abilities.", "pools.")):
                found.add(path.rpartition(".")[2])
                script.do(
                    "override",
                    verb="set",
                    details={"fighter": fighter, "key": path, "value": value or "none"},
                )
    assert {"until", "tick_in", "left"} <= found


def test_a_cost_keeps_its_mark_until_it_is_changed(client):
    address = "/library/ennya/abilities/house?name=Feuerball"
    marked = r'data-path="cost"[^>]*>\s*<legend>Cost <small class="mark (\w+)"'
    assert re.findall(marked, Form(client, address).page) == ["house"]
    Form(client, address).save({"cost.0.value": "7"})
    assert re.findall(marked, Form(client, address).page) == ["own"]


def test_a_wound_and_a_zones_armour_are_set_in_a_fight(client):
    encounter = 'system = "trauma"\n' + "".join(
        f'[[fighters]]\ntemplate = "Söldner"\nname = "{side}"\nside = "{side}"\n'
        'injuries = ["Kratzer"]\narmour = { Kopf = 2 }\n'
        for side in "ab"
    )
    script = Script(client, None, encounter=encounter)
    for key, value in (("injuries.1.text", "Narbe"), ("protection.1.armour", "4")):
        script.do("override", verb="set", details={"fighter": "a", "key": key, "value": value})
        page = client.get(f"/fights/{script.fight['id']}/dialog/fighter", params={"subject": "a"})
        [tag] = re.findall(rf'<input [^>]*data-path="{key}"[^>]*>', page.text)
        assert f'value="{value}"' in tag
