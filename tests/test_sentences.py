"""What the editors, the GM's screen and the phones say of an ability or a condition."""

import pytest

from kampfrunde.core.base.records import Label
from kampfrunde.core.schema.validation import read
from kampfrunde.ennya.model.effects import EnnyaAbility, EnnyaCondition, EnnyaEffect
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.trauma.model.effects import TraumaAbility
from kampfrunde.wording.sentences import Sentences
from support.fights import WORDS

LABELS = {"brennend": Label(de="Brennend", en="Burning")}
GERMAN, ENGLISH = Sentences(WORDS["de"], LABELS), Sentences(WORDS["en"], LABELS)


def test_a_spell():
    effects = [
        {"kind": "damage", "dice": "2W4", "part": "rolled", "armour": True},
        {"kind": "condition", "name": "brennend"},
    ]
    values = {"rounds": 5, "targets": 3, "skill": "Zaubern", "against": "dodge", "uses": 1}
    spell = read(EnnyaAbility, values | {"name": "F", "cost": {"Mana": 3}, "effects": effects})
    assert GERMAN.ability(spell) == (
        "Wirkt nach 5 Runden auf bis zu 3 Gegner, wenn eine Probe auf Zaubern gegen Ausweichen"
        " gelingt: 2W4 Schaden an einem ausgewürfelten Körperteil abzüglich Rüstung und"
        " „Brennend“; kostet 3 Mana und geht 1-mal."
    )
    assert ENGLISH.ability(spell) == (
        "Works after 5 rounds on up to 3 enemies if a check of Zaubern succeeds against Dodge:"
        " 2W4 damage to a rolled body part less armour and “Burning”;"
        " it costs 3 Mana and has 1 use."
    )


def test_an_area():
    spell = read(TraumaAbility, {"name": "Nebel", "radius": 3, "range": 20, "targets": 2})
    assert ENGLISH.ability(spell) == (
        "Works on everyone within 3 m of a cell up to 20 m away"
        " (without distances, on up to 2 enemies)."
    )


def test_a_condition():
    values = {"name": "Gift", "rounds": 16, "every": 4, "modifier": -1}
    values |= {"on_tick": [{"kind": "damage", "dice": "1"}], "ended_by": ["bandage", "heal"]}
    assert GERMAN.condition(read(EnnyaCondition, values)) == (
        "Hält 16 Runden an, gibt -1 auf alle Proben, bewirkt jede 4. Runde 1 Schaden"
        " und endet durch einen Verband oder Heilung."
    )
    assert ENGLISH.condition(read(EnnyaCondition, {"name": "Nass"})) == "Lasts indefinitely."


@pytest.mark.parametrize("kind", EnnyaEffect.KEYS)
def test_each_kind_of_effect_tells_the_values_that_it_needs(kind):
    values = {"dice": "3W6", "name": "Mana", "amount": 7, "rounds": 8, "value": 9, "text": "Wer?"}
    needed, _ = EnnyaEffect.KEYS[kind]
    given = values | {"to": "dead", "item": "shield"}
    effect = read(EnnyaEffect, {"kind": kind} | {key: given[key] for key in needed})
    for told in (GERMAN.on_hit([effect]), ENGLISH.on_hit([effect])):
        assert told.endswith(".")
        assert all(str(values[key]) in told for key in needed & values.keys())


def test_only_the_gm_reads_of_a_secret_condition():
    effects = [{"kind": "damage", "dice": "1"}, {"kind": "condition", "name": "Fluch"}]
    data = {
        "system": "ennya",
        "conditions": [{"name": "Fluch", "secret": True}],
        "abilities": [{"name": "Blick", "rounds": 1, "effects": effects}],
        "fighters": [{"name": it, "side": it, "life": 9, "abilities": "Blick"} for it in "AB"],
    }
    start = build_encounter(data, "Test", "en").start
    ability = start.fighters[0].abilities[0].definition
    told = [Sentences.in_fight(start, WORDS["en"], gm).ability(ability) for gm in (True, False)]
    assert told == [
        "Works after 1 round on one enemy: 1 damage and “Fluch”.",
        "Works after 1 round on one enemy: 1 damage.",
    ]
