"""What the GM's dialogs, the API and the terminal show of abilities and conditions."""

from pathlib import Path

import pytest

from support.web import Script, body

ENCOUNTERS = Path(__file__).parents[2] / "fixtures" / "encounters"


def begin(client, name):
    text = (ENCOUNTERS / f"{name}.toml").read_text(encoding="utf-8")
    return Script(client, example=None, encounter=text)


def override(script, verb, **details):
    script.do("override", verb=verb, details=details)


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("name", ["ennya-lindwurm", "trauma-tabellen"])
def test_every_fighter_has_a_dialog_with_every_condition(client, name, language):
    script = begin(client, name)
    everyone = [each["id"] for each in script.fight["fighters"]]
    giving = next(
        it for it in body(client.get(f"{script.url}/overrides")) if it["verb"] == "condition"
    )
    for condition in giving["fields"][0]["candidates"]:
        override(script, "condition", name=condition["value"], fighters=everyone[1:])
    for fighter in script.fight["fighters"]:
        address = f"/fights/{script.fight['id']}/dialog/fighter?subject={fighter['id']}"
        page = client.get(f"{address}&lang={language}").text
        assert f'value="{fighter["id"]}" checked' in page
        assert all(f"<b>{each['name']}</b>" in page for each in fighter["abilities"])


def test_a_script_reads_an_ability_and_uses_it(client):
    script = begin(client, "ennya-lindwurm")
    override(script, "call", fighter="mirja")
    use = next(each for each in script.question["options"] if each["verb"] == "use")
    ability, targets = use["fields"]
    assert (targets["kind"], targets["maximum"]) == ("picks", 3)
    assert ability["candidates"][1] == {
        "value": "Wundsegen",
        "label": "Wundsegen",
        "forbidden": None,
        "only_for": ["hedda", "mirja"],
        "most": 1,
        "note": "4 Magiepunkte, 4 rounds",
    }
    script.answer(verb="use", details={"ability": "Wundsegen", "targets": ["hedda"]})
    override(script, "condition", name="Wurmgift", fighters=["hedda"])
    override(script, "set", fighter="hedda", key="notes", value="Owes Mirja money")
    hedda, mirja = script.fight["fighters"][:2]
    assert mirja["pools"] == [{"name": "Magiepunkte", "left": 20, "full": 24}]
    assert hedda["conditions"] == [{"name": "Wurmgift", "until": 17, "tick_in": 5}]
    assert hedda["abilities"][0] == {"name": "Heiltrank", "uses": 2, "left": 2, "ready_in": 0}
    assert (hedda["notes"], hedda["injuries"]) == ("Owes Mirja money", [])


def test_each_mode_has_its_own_odds(client):
    script = begin(client, "trauma-tabellen")
    override(script, "set", fighter="schauermann-1", key="life", value=9)
    override(script, "call", fighter="marit")
    address = f"/fights/{script.fight['id']}/odds?revision={script.fight['revision']}"
    cut, _, thrust, _ = body(client.get(address))
    assert cut != thrust
