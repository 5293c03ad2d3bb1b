"""Pools, uses, conditions and TRAUMA's wounds outlast a fight."""

import pytest

from kampfrunde import IllegalAnswer
from kampfrunde.core.model.questions import Choice
from kampfrunde.core.schema.validation import as_written
from support.party import Group

HURTS = [{"kind": "damage", "dice": "1"}]
CONDITIONS = [
    {"name": "Fieber", "rounds": 500, "every": 100, "on_tick": HURTS, "lasting": True},
    {"name": "Riss", "on_tick": HURTS, "again": "stack", "ended_by": "bandage", "lasting": True},
    {"name": "Schreck", "modifier": -1},
]
SPARK = {"name": "Funke", "rounds": 1, "uses": 3, "cost": {"Mana": 2}, "effects": HURTS}
HELD = {"life": 400, "pools": {"Mana": 9}, "abilities": ["Funke"]}
BO = {"name": "Bo", "attributes": {"RA": 50, "SE": 50}} | HELD
HEROES = {"ennya": {"name": "Ada"} | HELD, "trauma": BO}


def group_of(campaign, system):
    campaign.library(system).save_all("conditions", CONDITIONS)
    campaign.library(system).save("abilities", SPARK)
    return Group(campaign, system, HEROES[system])


@pytest.fixture(params=HEROES)
def group(campaign, request):
    return group_of(campaign, request.param)


def borne(sheet):
    return [(each.name.de, each.until, each.tick_in) for each in sheet.conditions]


def held(sheet):
    return sheet.pools[0].left, sheet.abilities[0].left


def give(fight, *names, **details):
    for name in names:
        fight.override("condition", name=name, fighters=[fight.state.fighters[0].id], **details)


def play_until(fight, round_number):
    while fight.state.round < round_number:
        fight.answer()


def own(group, kind):
    return {it.record.name.de: it for it in group.library.items(kind) if it.id}


def test_what_an_ability_costs_stays_spent_until_it_is_refilled(group):
    fight = group.fight()
    while held(fight.state.fighters[0]) == (9, 3):
        can_use = any(each.verb == "use" for each in fight.question.options)
        mine = can_use and fight.question.fighter == fight.state.fighters[0].id
        fight.answer("use", ability="Funke") if mine else fight.answer()
    assert held(group.sheet()) == (7, 2)
    fight.undo()
    assert group.entry().keys().isdisjoint(["spent", "used"])
    fight.redo()
    group.edit(pools={"Mana": 20})
    fight.override("end")
    fight = group.fight()
    assert held(fight.state.fighters[0]) == (18, 2)
    fight.override("end")
    assert held(group.care("refill")) == (20, 3)
    assert held(group.undo()) == (18, 2)


def test_everyone_is_refilled_at_once_but_for_those_who_still_fight(group):
    spent = HEROES[group.system] | {"spent": {"Mana": 5}, "used": {"Funke": 1}}
    group.edit(**spent)
    group.fight()
    group.library.save_all("characters", [spent | {"name": name} for name in ("Cy", "Di")])
    group.party().care(Choice(verb="refill"))
    assert [held(each.sheet) for each in group.party().members()] == [(4, 2), (9, 3), (9, 3)]
    with pytest.raises(IllegalAnswer, match="nobody"):
        group.party().care(Choice(verb="refill"))
    group.undo()
    assert {held(each.sheet) for each in group.party().members()} == {(4, 2)}


def test_lasting_conditions_keep_their_time_and_stacks_and_others_end(group):
    fight = group.fight()
    began = fight.state.round
    give(fight, "Fieber", "Riss", "Riss", "Schreck")
    play_until(fight, began + 3)
    gone = fight.state.round - began
    expected = [("Fieber", 500 - gone, 100 - gone), ("Riss", None, 1), ("Riss", None, 1)]
    assert borne(group.sheet()) == expected
    fight.override("end")
    assert borne(group.fight(trial=True).state.fighters[0])[0] == expected[0]
    while fight.state.fighters[0].conditions:
        fight.undo()
    assert "conditions" not in group.entry()


def test_a_condition_that_does_not_last_ends_with_the_next_fight(group):
    assert borne(group.care("condition", name="Schreck")) == [("Schreck", None, None)]
    fight = group.fight()
    assert borne(fight.state.fighters[0]) == [("Schreck", None, None)]
    fight.override("end")
    assert borne(group.sheet()) == []


@pytest.mark.parametrize(
    ("edited", "cured", "left"),
    [
        ([], False, []),
        ([{"name": "Fieber", "rounds": 900}], False, [("Fieber", 900, 100)]),
        ([{"name": "Fieber", "rounds": 900}], True, []),
        (["Fieber", "Riss"], True, [("Riss", None, 1)]),
    ],
)
def test_an_edit_of_a_condition_survives_the_fights_clock(group, edited, cured, left):
    group.edit(conditions=["Fieber"])
    fight = group.fight()
    group.edit(conditions=edited)
    play_until(fight, fight.state.round + 2)
    if cured:
        fight.override("cure", name="Fieber", fighters=[fight.state.fighters[0].id])
    assert borne(group.sheet()) == left


def test_a_condition_that_does_not_stack_is_not_doubled_by_an_edit(group):
    fight = group.fight()
    group.edit(conditions=["Fieber", "Riss"])
    give(fight, "Fieber", "Riss")
    assert [name for name, *_ in borne(group.sheet())] == ["Fieber", "Riss", "Riss"]


ROT = {"name": "Fäule", "lasting": True, "every": 50, "on_tick": {"kind": "table", "name": "Los"}}
ITCHES = {"range": "1-2", "text": "-", "effects": {"kind": "condition", "name": "Jucken"}}
OF_THE_FILE = {
    "conditions": [ROT, {"name": "Jucken"}, {"name": "Unbenutzt"}],
    "tables": [{"name": "Los", "dice": "1W2", "rows": [ITCHES]}],
}


def test_a_condition_of_the_file_or_typed_in_joins_the_catalogue_with_all_that_it_names(group):
    fight = group.fight(**OF_THE_FILE)
    give(fight, "Fäule")
    give(fight, "Nass", modifier=-2, lasting=True)
    give(fight, "Müde")
    assert own(group, "conditions").keys() - {"Fieber", "Riss", "Schreck"} == {
        "Fäule",
        "Jucken",
        "Nass",
    }
    assert own(group, "tables").keys() == {"Los"}
    lasting = [each.definition for each in fight.state.fighters[0].conditions[:2]]
    assert [each.definition for each in group.sheet().conditions] == lasting


def test_one_whose_effects_the_catalogue_cannot_take_is_kept_without_them(group):
    group.library.save("tables", {"name": "Los", "rows": [{"range": "1+", "text": "-"}]})
    give(group.fight(**OF_THE_FILE), "Fäule")
    assert borne(group.sheet()) == [("Fäule", None, None)]
    assert group.library.faults() == []


def test_a_gained_weapon_brings_the_condition_that_it_gives(group):
    keys = {"ennya": {"ak": 3, "pk": "B"}, "trauma": {}}[group.system]
    thorn = {"name": "Dorn", "damage": "1W4", "on_hit": ITCHES["effects"]} | keys
    fight = group.fight(weapons=[thorn], **OF_THE_FILE)
    fight.override("equip", fighter=fight.state.fighters[0].id, weapon="Dorn")
    assert group.sheet().weapons[0].on_hit[0].name == "Jucken"
    assert "Jucken" in own(group, "conditions")


def test_undoing_a_cure_brings_back_a_condition_that_was_deleted_since(group):
    group.edit(conditions=["Fieber"])
    fight = group.fight()
    fight.override("cure", name="Fieber", fighters=[fight.state.fighters[0].id])
    group.library.delete(own(group, "conditions")["Fieber"].id)
    fight.undo()
    assert group.sheet().conditions[0].definition.every == 100


def test_a_new_name_given_between_fights_makes_a_lasting_condition(group):
    (cursed,) = group.care("condition", name="Verhext", rounds=9).conditions
    assert (cursed.until, cursed.definition.lasting) == (9, True)
    assert borne(group.undo()) == []
    assert "Verhext" not in own(group, "conditions")


def test_conditions_go_on_while_time_passes_and_the_gm_is_asked_before_a_fall(group):
    group.edit(conditions=["Fieber"])
    ticks = {"ennya": 3, "trauma": 1}[group.system]  # in 360 and 120 rounds
    sheet = group.care("time", minutes=3)
    assert (sheet.life, borne(sheet)) == (
        400 - ticks,
        [("Fieber", 500 - 120 * ticks, 100 - 20 * ticks)],
    )
    group.care("condition", name="Riss")
    before = group.entry()
    with pytest.raises(IllegalAnswer, match="would fall of Riss"):
        group.care("time", minutes=20)
    assert group.entry() == before
    assert group.care("time", minutes=20, deadly=True).life <= 0
    group.undo()
    group.care("bandage")
    sheet = group.care("time", minutes=20)
    assert (sheet.life, borne(sheet)) == (395, [])


def test_whoever_confirms_a_fall_is_told_of_the_death_that_follows(group):
    group.care("condition", name="Riss")
    with pytest.raises(
        IllegalAnswer, match=r"fall of Riss\. Dead by the end of that time: (Ada|Bo)"
    ):
        group.care("time", minutes=480)
    assert group.care("time", minutes=480, deadly=True).status == "dead"


@pytest.fixture
def by_tables(campaign):
    group = group_of(campaign, "trauma")
    zones = {"name": "Zonen", "dice": "1W2", "rows": [{"range": "1-2", "text": "Kopf"}]}
    wounds = {"name": "Wunden", "rows": [{"range": "1+", "text": "Beule"}]}
    group.library.save_all("tables", [zones, wounds])
    group.library.save("hits", {"zones": "Zonen", "wounds": "Wunden", "dead_at": -50})
    group.library.save("rules", {"resolution": "tables"})
    group.edit(armour={"all": 2, "Kopf": {"all": 0, "Stich": 4}})
    return group


def test_wounds_by_the_tables_last_until_they_are_taken_off(by_tables):
    armour = by_tables.sheet().armour, by_tables.sheet().protection
    fight = by_tables.fight()
    while len(fight.state.fighters[0].injuries) < 2:
        fight.answer()
    fight.override("end")
    injuries = as_written(by_tables.sheet().injuries)
    assert injuries == [{"text": "Beule", "zone": "Kopf"}] * len(fight.state.fighters[0].injuries)
    sheet = by_tables.care("mend", number=2)
    assert (as_written(sheet.injuries), sheet.armour, sheet.protection) == (injuries[1:], *armour)


def test_armour_by_zone_that_is_set_in_a_fight_stays(by_tables):
    by_tables.fight().override("set", fighter="bo", key="protection.2.armour", value=1)
    assert [each.armour for each in by_tables.sheet().protection] == [0, 1]


def test_care_goes_by_the_campaigns_hits(by_tables):
    by_tables.care("condition", name="Riss")
    sheet = by_tables.care("time", minutes=60, deadly=True)
    assert (sheet.status, sheet.life) == ("dead", -200)
