"""A fight copies a condition, ability or table when it first uses it, with all that it names."""

import tomllib

import pytest

from kampfrunde.api import Fight, start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.formats.encounter.writing import encounter_toml

FIGHTER = {"life": 900, "attributes": {"RA": 50, "SE": 50}, "weapons": ["Dolch"]}
ROLLS = {"kind": "table", "name": "Los"}
ROW = {"range": "1-2", "text": "Pech", "effects": {"kind": "condition", "name": "Jucken"}}
# Each leads to the next, and at last to the condition "Jucken".
CHAIN = {
    "tables": {"name": "Los", "dice": "1W2", "rows": [ROW]},
    "conditions": {"name": "Fäule", "every": 500, "on_tick": ROLLS},
    "abilities": {"name": "Fluch", "effects": {"kind": "condition", "name": "Fäule"}},
    "weapons": {"name": "Dorn", "damage": "1W4", "on_hit": ROLLS},
    "opponents": FIGHTER | {"name": "Hexe", "abilities": ["Fluch"]},
}
USES = {
    "add": {"who": "Hexe"},
    "equip": {"fighter": "a", "weapon": "dorn"},
    "condition": {"name": "faeule", "fighters": ["a"]},
    "table": {"name": "los"},
}


class Table:
    def __init__(self, path):
        self.campaign = Campaign(path, durable=False)

    @property
    def library(self):
        return self.campaign.library("trauma")

    def define(self):
        self.set_itch(-1)
        for kind, entry in CHAIN.items():
            self.library.save(kind, entry)

    def set_itch(self, modifier):
        self.library.save_all("conditions", [{"name": "Jucken", "modifier": modifier}])

    def begin(self, **keys):
        fighters = [FIGHTER | {"name": it, "side": it, "player": True} | keys for it in "AB"]
        data = {"system": "trauma", "fighters": fighters}
        encounter = build_encounter(data, "Test", "de", self.campaign.definitions)
        self.id = self.campaign.add(start_journal(encounter, 1, "typed", "person"))
        while not self.fight.rolls():
            self.fight.answer(50 if hasattr(self.fight.question, "sides") else None)

    @property
    def fight(self):
        return Fight(self.campaign.open(self.id))

    def restart(self):
        self.campaign.close()
        self.campaign = Campaign(self.campaign.path, durable=False)

    def itch_of_a_latecomer(self):
        self.fight.override("add", who=FIGHTER | {"name": "Spät", "conditions": ["Jucken"]})
        modifier = self.fight.state.fighters[-1].conditions[0].definition.modifier
        self.fight.undo()
        return modifier

    def check_that_it_keeps(self, modifier):
        self.set_itch(-9)
        for value in (60, 70):
            self.fight.correct(self.fight.rolls()[0], value)
            assert self.fight.state.conditions["jucken"].modifier == modifier
            assert self.itch_of_a_latecomer() == modifier
            self.restart()


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "campaign.sqlite3")
    yield table
    table.campaign.close()


@pytest.mark.parametrize(
    "keys", [{"abilities": ["Fluch"]}, {"conditions": ["Fäule"]}, {"weapons": ["Dorn"]}]
)
def test_what_is_used_at_the_start_is_copied(table, keys):
    table.define()
    table.begin(**keys)
    table.check_that_it_keeps(-1)


@pytest.mark.parametrize("made_in_mid_fight", [False, True])
@pytest.mark.parametrize("verb", USES)
def test_what_an_override_uses_is_copied_then(table, verb, made_in_mid_fight):
    for step in [table.define, table.begin][:: -1 if made_in_mid_fight else 1]:
        step()
    table.set_itch(-2)
    table.fight.override(verb, **USES[verb])
    table.set_itch(-3)
    table.fight.undo()
    assert table.itch_of_a_latecomer() == -3
    table.fight.override(verb, **USES[verb])
    table.check_that_it_keeps(-3)


def test_no_later_entry_takes_the_place_of_a_condition_that_was_typed_in(table):
    table.begin()
    table.fight.override("condition", name="Jucken", fighters=["a"], modifier=-4)
    table.check_that_it_keeps(-4)


@pytest.mark.parametrize("resolution", ["house", "tables"])
def test_a_fight_and_its_file_have_the_tables_of_its_hits(table, resolution):
    table.define()
    hits = table.library.save("hits", {"zones": "Los", "wounds": "Los"})
    table.library.save("rules", {"resolution": resolution})
    table.begin()
    table.library.delete(hits)
    table.set_itch(-9)
    table.restart()
    encounter = table.campaign.open(table.id).encounter
    written = tomllib.loads(encounter_toml(encounter))
    assert build_encounter(written, "", "de").start == encounter.start
    assert (written["hits"]["zones"], "abilities" in written) == ("Los", False)
    table.fight.override("set", key="rules.resolution", value="tables")
    assert table.fight.state.conditions["jucken"].modifier == -1


def test_a_fight_keeps_the_body_whose_part_an_effect_names(table):
    library = table.campaign.library("ennya")
    parts = [{"key": "stiel", "range": [1, 20], "share": 100, "role": "vital"}]
    library.save("anatomies", {"name": "Pilz", "parts": parts})
    effects = {"kind": "damage", "dice": "1", "part": "stiel"}
    library.save("abilities", {"name": "Ernte", "rounds": 1, "effects": effects})
    fighters = [{"name": it, "side": it, "life": 9, "abilities": "Ernte"} for it in "AB"]
    data = {"system": "ennya", "fighters": fighters}
    encounter = build_encounter(data, "Test", "de", table.campaign.definitions)
    table.id = table.campaign.add(start_journal(encounter, 1, "typed", "person"))
    table.restart()
    written = tomllib.loads(encounter_toml(table.campaign.open(table.id).encounter))
    assert build_encounter(written, "", "de").start == encounter.start
