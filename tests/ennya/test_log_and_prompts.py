"""What the log and the questions say, and that the events are those of the manual."""

import re
from pathlib import Path

import pytest

from kampfrunde.core.model.events import Event, SubEvent
from kampfrunde.core.model.questions import choice
from kampfrunde.ennya.dialogue.gm_commands import commands
from kampfrunde.ennya.engine.fight import EnnyaEngine
from kampfrunde.ennya.model import events
from kampfrunde.ennya.model.effects import EnnyaEffect
from support.ennya import CHEST, DODGE, HOLD, attack, hedda, ork, scene, table, wound
from support.fights import WORDS

MANUAL = Path(__file__).parents[2] / "docs" / "ennya.md"


def question(played, language="en"):
    names = played.state.names()
    return WORDS[language].question(played.question, names)


def test_the_manual_lists_every_event_with_its_fields():
    section = MANUAL.read_text(encoding="utf-8").partition("\n## Events\n")[2]
    rows = re.findall(r"^\| `(\w+)` \|([^|]*)\|", section, re.MULTILINE)
    kinds = (*Event.__subclasses__(), *SubEvent.__subclasses__())
    classes = [each for each in kinds if each.__module__ == events.__name__]
    assert {kind: set(re.findall(r"`(\w+)`", fields)) for kind, fields in rows} == {
        each.model_fields["kind"].default: each.model_fields.keys() - Event.model_fields.keys()
        for each in classes
    }


@pytest.mark.parametrize(
    ("weapon", "aim", "rule"),
    [("Needle", None, "E6"), ("Sling", None, "E10"), ("Needle", "head", "E9")],
)
def test_an_attack_leads_to_the_rule_of_its_manner(weapon, aim, rule):
    assert scene(hedda(weapon), ork()).play(attack(aim=aim)).told("attack")[0].rule == rule


def test_the_damage_roll_names_the_part_and_takes_each_kind_of_die():
    fight = scene(hedda("Flail"), ork()).play(attack(), DODGE, 5, 2, CHEST)
    assert question(fight) == "Hedda, damage (chest): 2W6"
    assert fight.play(7)["Ork"].life == 92


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ({"kind": "extra_damage", "dice": "1W6+1"}, "1W6+1 extra damage"),
        ({"kind": "lose_rounds", "rounds": 1}, "Ork loses 1 round"),
        ({"kind": "wear", "item": "shield", "amount": 2}, "Ork's shield loses 2 HA"),
        ({"kind": "prone", "rounds": 4, "value": -2}, "Ork is on the ground for 4 rounds at -2"),
        ({"kind": "modifier", "who": "self", "value": 2, "rounds": 8}, "+2 for Hedda for 8 rounds"),
    ],
)
def test_the_gm_is_told_what_a_result_would_do(effect, said):
    fight = scene(hedda("Needle"), ork(), critical=table(effect), table_results="ask")
    fight.play(attack(), DODGE, 8, CHEST, 1, 50)
    assert question(fight) == f"""GM: does Hedda's result apply? "Result" ({said})"""


def test_every_kind_of_effect_has_words():
    assert all(WORDS["en"].has(f"effect.{kind}") for kind in EnnyaEffect.keys_by_kind())


def test_a_wound_that_undoes_first_aid_says_so():
    fight = scene(hedda("Needle"), ork(count=2))
    wound(fight, "Ork 1", 30, "head").override("first_aid", fighter="Ork 1")
    for _ in range(2):
        wound(fight, "Ork 1", 1, "chest")
    assert [each.outcome for each in fight.told("death_clock")] == ["dying", "first_aid", "dying"]


def test_an_open_ended_hold_is_a_flag_that_the_gm_can_lift():
    fight = scene(hedda("Needle"), ork("Cudgel")).play(HOLD)
    assert (fight["Hedda"].holding, fight["Hedda"].holding_until) == (True, 0)
    fight.override("set", fighter="Hedda", key="holding", value=False).play(choice("hold"))
    assert fight.asked == ("hedda", "turn")


def test_repair_offers_what_wears_and_says_whose_it_is():
    fight = scene(hedda("Needle", armour={"head": "Mail"}), ork("Needle", shield="Targe"))
    repair = next(
        each for each in commands(EnnyaEngine(fight.state)) if each.option.verb == "repair"
    )
    assert {each.value: each.only_for for each in repair.option.fields[1].candidates} == {
        "Needle": None,
        "Mail": ("hedda",),
        "head": ("hedda",),
        "Targe": ("ork",),
    }


def test_the_gms_damage_says_whom_it_affects_even_if_the_armour_holds():
    fight = scene(hedda("Needle"), ork(armour="Mail"))
    fight.override("damage", fighter="Ork", amount=2, part="head")
    assert fight.log()[-2:] == ["The GM deals damage to Ork.", "Part: head. 2 - RS 3 = 0 damage."]
